/* print.c: terms, arguments and quoted syntax, as diagnostics spell them. */
#include "bytecode/ast/constant.h"
#include "frontend/sema/template/internal.h"

/* Arguments can share subtrees, so that their spelling is exponentially longer than the source. */
enum { MAX_TEXT_LENGTH = 1 << 16, MAX_EXCERPT_LENGTH = 160 };

const Excerpt *excerpt_new(Sema *sema, const Syntax *syntax) {
    return arena_copy(sema->arena, &(Excerpt){sema, {syntax, sema->env.scope}}, sizeof(Excerpt));
}

void excerpt_print(StringBuffer *text, const Excerpt *excerpt) {
    print_tokens(excerpt->sema, text, excerpt->source.syntax->range, MAX_EXCERPT_LENGTH);
}

static void print_flattened_terms(StringBuffer *text, TermList terms, bool *is_first) {
    for (uint32_t i = 0; i < terms.count; ++i) {
        const TemplateTerm *term = terms.items[i];
        if (!term) continue;
        if (term->kind == TERM_PACK) {
            print_flattened_terms(text, term->children, is_first);
            continue;
        }
        if (!*is_first) string_buffer_append(text, ", ");
        *is_first = false;
        if (text->length > MAX_TEXT_LENGTH) {
            string_buffer_append(text, "...");
            return;
        }
        term_print(text, term);
    }
}

void term_print_arguments(StringBuffer *text, TermList arguments) {
    bool is_first = true;
    string_buffer_append_char(text, '<');
    print_flattened_terms(text, arguments, &is_first);
    string_buffer_append_char(text, '>');
}

static void print_placeholder(StringBuffer *text, const TemplateTerm *term) {
    if (term->entity) {
        entity_print(text, term->entity);
        return;
    }
    if (term->excerpt) {
        excerpt_print(text, term->excerpt);
        string_buffer_append_char(text, ' ');
    }
    string_buffer_append(text, term->tag == TOKEN_DECLTYPE ? "decltype(auto)" : "auto");
}

void term_print(StringBuffer *text, const TemplateTerm *term) {
    TermList children = term->children;
    switch (term->kind) {
    case TERM_TYPE: type_print(text, term->type); break;
    case TERM_VALUE: constant_print(text, term->value); break;
    case TERM_TEMPLATE: entity_print(text, term->entity); break;
    case TERM_PACK: term_print_arguments(text, children); break;
    case TERM_PARAMETER:
        string_buffer_append(text, term->name ? term->name->text : "(unnamed)");
        break;
    case TERM_SPECIALIZATION:
        term_print(text, children.items[0]);
        term_print_arguments(text, (TermList){children.items + 1, children.count - 1});
        break;
    case TERM_MEMBER:
        type_print(text, term->type);
        string_buffer_format(text, "::%s", term->name->text);
        break;
    case TERM_EXPANSION:
        term_print(text, children.items[0]);
        string_buffer_append(text, "...");
        break;
    case TERM_EXPRESSION:
        if (term->excerpt)
            excerpt_print(text, term->excerpt);
        else
            string_buffer_append(text, term->name ? term->name->text : "(dependent)");
        break;
    case TERM_PLACEHOLDER: print_placeholder(text, term); break;
    }
}

/* The argument of an `auto` parameter shows its type too, or 1 and 1U would print identically. */
static void print_typed_argument(StringBuffer *text, const TemplateTerm *argument) {
    static const char *const suffixes[BASIC_UNSIGNED_LONG_LONG + 1] = {
        [BASIC_INT] = "",         [BASIC_UNSIGNED] = "U",
        [BASIC_LONG] = "L",       [BASIC_UNSIGNED_LONG] = "UL",
        [BASIC_LONG_LONG] = "LL", [BASIC_UNSIGNED_LONG_LONG] = "ULL"};
    const Type *type = argument->kind == TERM_VALUE ? argument->value->type : NULL;
    bool is_number = type && type->kind == TYPE_INTEGER && !type_is_text_character(type);
    const char *suffix =
        is_number && type->basic < COUNT_OF(suffixes) ? suffixes[type->basic] : NULL;
    if (is_number && !suffix) {
        string_buffer_append_char(text, '(');
        type_print(text, type);
        string_buffer_append_char(text, ')');
    }
    term_print(text, argument);
    if (suffix) string_buffer_append(text, suffix);
}

static bool has_placeholder_type(const Syntax *parameter) {
    const Syntax *type =
        parameter->kind == SYNTAX_PARAMETER ? parameter->typed.specifiers->specifiers.type : NULL;
    return type && type->kind == SYNTAX_PLACEHOLDER;
}

static void print_scope_bindings(StringBuffer *text, const Scope *scope, size_t start) {
    while (scope && scope->kind != SCOPE_TEMPLATE) scope = scope->parent;
    if (!scope) return;
    print_scope_bindings(text, scope->parent, start);
    const Syntax *parameter = scope->head.syntax->head.parameters;
    for (uint32_t i = 0; i < scope->head.parameters.count; ++i, parameter = parameter->next) {
        if (!parameter->name) continue;
        string_buffer_format(text, "%s%s = ", text->length > start ? ", " : "",
                             parameter->name->text);
        const TemplateTerm *argument = get_bound_argument(scope->head.parameters.items[i]);
        (has_placeholder_type(parameter) ? print_typed_argument : term_print)(text, argument);
    }
}

void term_print_bindings(StringBuffer *text, const Scope *scope) {
    print_scope_bindings(text, scope, text->length);
}

static void print_term_arg(StringBuffer *text, const DiagnosticArg *arg) {
    term_print(text, arg->subject);
}

DiagnosticArg arg_term(const TemplateTerm *term) {
    return (DiagnosticArg){print_term_arg, .subject = term};
}

static void print_specialization_arg(StringBuffer *text, const DiagnosticArg *arg) {
    const Specialization *specialization = arg->subject;
    entity_print(text, specialization->primary);
    term_print_arguments(text, specialization->arguments);
}

DiagnosticArg arg_specialization(const Specialization *specialization) {
    return (DiagnosticArg){print_specialization_arg, .subject = specialization};
}

void template_apply_parameter_names(const Template *template_) {
    for (uint32_t i = 0; template_ && i < template_->parameters.count; ++i) {
        const TemplateParameter *parameter = &template_->parameters.items[i];
        ((TemplateTerm *)parameter->self)->name = parameter->syntax->name;
    }
}

static void apply_parameter_names_arg(MAYBE_UNUSED StringBuffer *text, const DiagnosticArg *arg) {
    template_apply_parameter_names(arg->subject);
}

DiagnosticArg arg_parameter_names(const Template *template_) {
    return (DiagnosticArg){apply_parameter_names_arg, .subject = template_};
}

DiagnosticArg arg_parameter(const TemplateParameter *parameter) {
    if (!parameter->syntax) return arg_string("auto");
    return parameter->syntax->name ? arg_name(parameter->syntax->name) : arg_string("(unnamed)");
}
