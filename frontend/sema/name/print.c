/* print.c: entities as diagnostics and __PRETTY_FUNCTION__ spell them. */
#include "frontend/sema/name/scope.h"
#include "frontend/sema/template/term.h"

/* NULL for an enumeration in a pattern. */
static const Sema *get_sema_of_tag(const Entity *tag) {
    if (tag->kind == ENTITY_CLASS) return (const Sema *)tag->class_->record->origin.supplier;
    bool has_node = tag->type && tag->type->kind == TYPE_ENUM;
    return has_node ? (const Sema *)tag->type->enumeration->origin.supplier : NULL;
}

static void print_unnamed_tag(StringBuffer *text, const Entity *tag) {
    if (tag->kind == ENTITY_ENUM)
        string_buffer_append(text, "(unnamed enum");
    else if (tag->class_->lambda)
        string_buffer_append(text, "(lambda");
    else
        string_buffer_format(text, "(%s %s", tag->class_->is_anonymous ? "anonymous" : "unnamed",
                             token_kind_name(tag->class_->key));
    const Sema *sema = get_sema_of_tag(tag);
    if (sema && sema->prints_tag_locations) {
        Position position = source_position(&sema->context->sources, entity_get_loc(sema, tag));
        if (position.path)
            string_buffer_format(text, " at %s:%u:%u", position.path, position.line,
                                 position.column);
    }
    string_buffer_append_char(text, ')');
}

static void print_unnamed(StringBuffer *text, const Entity *entity) {
    if (entity_is_tag(entity))
        print_unnamed_tag(text, entity);
    else
        string_buffer_append(text, entity->kind == ENTITY_NAMESPACE ? "(anonymous namespace)"
                                                                    : "(unnamed)");
}

static void print_simple_name(StringBuffer *text, const Entity *entity) {
    if (entity->name)
        string_buffer_append(text, entity->name->text);
    else
        print_unnamed(text, entity);
}

/* The special names are the sema's own, which a class reaches through its record. */
static const SpecialNames *get_special_names(const Entity *member) {
    if (!entity_is_member(member) || !member->parent->class_->record) return NULL;
    const Sema *sema = (const Sema *)member->parent->class_->record->origin.supplier;
    return sema ? &sema->names : NULL;
}

static bool has_signature(const Entity *entity) {
    return entity->type && entity->type->kind == TYPE_FUNCTION;
}

static bool has_result_in_name(const Entity *function) {
    const SpecialNames *names = get_special_names(function);
    return names && (function->name == names->constructor || function->name == names->destructor ||
                     function->name == names->conversion);
}

static void print_own_name(StringBuffer *text, const Entity *entity) {
    if (!has_result_in_name(entity)) {
        print_simple_name(text, entity);
    } else if (entity->name == get_special_names(entity)->conversion) {
        string_buffer_append(text, "operator ");
        if (has_signature(entity))
            type_print(text, entity->type->signature->result);
        else
            string_buffer_append(text, "(conversion)");
        return;
    } else {
        if (entity->name == get_special_names(entity)->destructor)
            string_buffer_append_char(text, '~');
        print_simple_name(text, entity->parent);
    }
    if (!entity->specialization) return;
    TermList arguments = entity->specialization->arguments;
    if (entity->kind == ENTITY_CLASS) arguments.count -= entity->specialization->defaulted;
    term_print_arguments(text, arguments);
}

void print_tokens(const Sema *sema, StringBuffer *text, TokenRange range, size_t max_length) {
    size_t start = text->length;
    for (TokenIndex at = range.begin; at < range.end; ++at) {
        const Token *token = sema_token(sema, at);
        if (at > range.begin && (token->flags & (TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE)))
            string_buffer_append_char(text, ' ');
        if (text->length - start > max_length) {
            string_buffer_append(text, "...");
            return;
        }
        string_buffer_append(text, token_spelling(token));
    }
}

/* Prints a named type under pointers and references, up to the derivation `end`. Returns false,
 * with nothing printed, for any other form. */
static bool print_written_type(const Sema *sema, StringBuffer *text, const Syntax *specifiers,
                               const Syntax *declarator, const Syntax *end) {
    const Syntax *name = sema && specifiers ? specifiers->specifiers.type : NULL;
    const Syntax *derivations = declarator ? declarator->declarator.derivations : NULL;
    if (!name || (name->kind != SYNTAX_NAME && name->kind != SYNTAX_PLACEHOLDER)) return false;
    for (const Syntax *derivation = derivations; derivation != end; derivation = derivation->next)
        if (derivation->kind != SYNTAX_POINTER && derivation->kind != SYNTAX_REFERENCE)
            return false;
    if (specifiers->flags & SYN_CONST) string_buffer_append(text, "const ");
    if (specifiers->flags & SYN_VOLATILE) string_buffer_append(text, "volatile ");
    if (name->kind == SYNTAX_PLACEHOLDER)
        string_buffer_append(text, name->op == TOKEN_DECLTYPE ? "decltype(auto)" : "auto");
    else if (name->range.begin < name->range.end)
        print_tokens(sema, text, name->range, SIZE_MAX);
    else
        string_buffer_append(text, "auto"); /* an invented parameter */
    for (const Syntax *derivation = derivations; derivation != end; derivation = derivation->next) {
        if (text->bytes[text->length - 1] != '*') string_buffer_append_char(text, ' ');
        string_buffer_append(
            text, derivation->kind == SYNTAX_POINTER ? "*" : token_kind_name(derivation->op));
        if (derivation->flags & SYN_CONST) string_buffer_append(text, "const");
    }
    return true;
}

static bool print_written_result(const Sema *sema, StringBuffer *text, const Entity *function) {
    const Syntax *declarator = sema ? function->callable->source.declaration.syntax : NULL;
    const Syntax *derivation = declarator ? syntax_get_function(declarator) : NULL;
    if (!derivation) return false;
    const Syntax *trailing = derivation->function.trailing_type;
    return trailing ? print_written_type(sema, text, trailing->typed.specifiers,
                                         trailing->typed.declarator, NULL)
                    : print_written_type(sema, text, function->callable->source.specifiers,
                                         declarator, derivation);
}

static void print_parameters(const Sema *sema, StringBuffer *text, const Entity *function) {
    const Signature *signature = function->type->signature;
    string_buffer_append_char(text, '(');
    for (uint32_t i = 0; i < signature->param_count; ++i) {
        if (i) string_buffer_append(text, ", ");
        const Syntax *parameter = sema && i < function->callable->params.count
                                      ? function->callable->params.items[i].syntax
                                      : NULL;
        if (!parameter || (parameter->flags & SYN_PACK) ||
            !print_written_type(sema, text, parameter->typed.specifiers,
                                parameter->typed.declarator, NULL))
            type_print(text, signature->params[i]);
    }
    if (signature->is_variadic)
        string_buffer_append(text, signature->param_count ? ", ..." : "...");
    string_buffer_append_char(text, ')');
}

static bool is_omitted_scope(const Entity *scope) {
    if (scope->kind == ENTITY_NAMESPACE) return !scope->parent || scope->is_inline;
    return scope->kind == ENTITY_ENUM && scope->type && scope->type->kind == TYPE_ENUM &&
           !scope->type->enumeration->is_scoped;
}

/* An entity that is local to a function is printed without qualification. */
static void print_scopes(StringBuffer *text, const Entity *scope) {
    if (!scope || scope->kind == ENTITY_FUNCTION) return;
    print_scopes(text, scope->parent);
    if (is_omitted_scope(scope)) return;
    print_own_name(text, scope);
    string_buffer_append(text, "::");
}

void entity_print(StringBuffer *text, const Entity *entity) {
    if (entity->kind == ENTITY_NAMESPACE && !entity->parent) {
        string_buffer_append(text, "::");
        return;
    }
    print_scopes(text, entity->parent);
    print_own_name(text, entity);
}

static void print_entity_arg(StringBuffer *text, const DiagnosticArg *arg) {
    entity_print(text, arg->subject);
}

DiagnosticArg arg_entity(const Entity *entity) {
    return (DiagnosticArg){print_entity_arg, .subject = entity};
}

/* With no `sema`, every type is printed in its canonical form. */
void entity_print_written_signature(const Sema *sema, StringBuffer *text, const Entity *function) {
    if (!has_signature(function)) {
        entity_print(text, function);
        return;
    }
    const Signature *signature = function->type->signature;
    if (!has_result_in_name(function)) {
        if (!print_written_result(sema, text, function)) type_print(text, signature->result);
        char last = text->bytes[text->length - 1];
        if (last != '*' && last != '&') string_buffer_append_char(text, ' ');
    }
    entity_print(text, function);
    print_parameters(sema, text, function);
    if (signature->this_qualifiers & QUAL_CONST) string_buffer_append(text, " const");
    if (signature->this_qualifiers & QUAL_VOLATILE) string_buffer_append(text, " volatile");
    if (signature->ref != REF_NONE)
        string_buffer_append(text, signature->ref == REF_LVALUE ? " &" : " &&");
}

static void print_signature_arg(StringBuffer *text, const DiagnosticArg *arg) {
    entity_print_written_signature(NULL, text, arg->subject);
}

DiagnosticArg arg_signature(const Entity *function) {
    return (DiagnosticArg){print_signature_arg, .subject = function};
}
