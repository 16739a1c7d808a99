/* check.c: the arguments of attributes, and the declarations that they apply to. What only one of
 * GCC and Clang reports as an error is accepted. */
#include "frontend/sema/attribute/attribute.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/overload/overload.h"
#include "frontend/sema/template/term.h"

#include <string.h>

#include "frontend/sema/attribute/messages.def"

enum { MAX_CHECKED_ARGUMENTS = 8 };

typedef struct AttributeUse {
    Sema *sema;
    const AttributeInfo *info;
    Entity *entity;
    Loc loc;
    TokenRange arguments[MAX_CHECKED_ARGUMENTS];
    uint32_t argument_count;
} AttributeUse;

/* False if a comma may belong to a template-id, so that the arguments are not known. */
static bool split_arguments(AttributeUse *use, TokenRange range) {
    int depth = 0;
    TokenIndex begin = range.begin;
    for (TokenIndex at = begin; at <= range.end && range.begin < range.end; ++at) {
        TokenKind kind = sema_token(use->sema, at)->kind;
        if (at == range.end || (kind == TOKEN_COMMA && !depth)) {
            if (use->argument_count == MAX_CHECKED_ARGUMENTS) return false;
            use->arguments[use->argument_count++] = (TokenRange){begin, at};
            begin = at + 1;
        }
        if (kind == TOKEN_LESS && !depth) return false;
        depth += kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET || kind == TOKEN_LEFT_BRACE;
        depth -=
            kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE;
    }
    return true;
}

static bool report_argument(const AttributeUse *use, uint32_t index, const char *expected) {
    return sema_error(use->sema, use->loc,
                      PARTIAL_DIAGNOSTIC(msg_attribute_argument, arg_unsigned(index + 1),
                                         arg_string(use->info->name), arg_string(expected)));
}

static bool require_subject(const AttributeUse *use, bool is_suitable, const char *expected) {
    return is_suitable ||
           sema_error(use->sema, use->loc,
                      PARTIAL_DIAGNOSTIC(msg_attribute_subject, arg_string(use->info->name),
                                         arg_string(expected)));
}

static const Token *get_first_token(const AttributeUse *use, uint32_t index) {
    return sema_token(use->sema, use->arguments[index].begin);
}

/* Leaves `*value` alone if the argument is dependent. */
static bool evaluate_argument(const AttributeUse *use, uint32_t index, int64_t *value) {
    const Syntax *syntax = parse_tokens(use->sema, use->arguments[index], FRAGMENT_EXPRESSION);
    if (!syntax || syntax_is_dependent(use->sema, syntax)) return syntax != NULL;
    const Expr *constant =
        elaborate_integer_constant(use->sema, syntax, NULL, "argument of the attribute");
    if (constant) *value = (int64_t)constant->integer;
    return constant != NULL;
}

static bool check_expression_argument(const AttributeUse *use, uint32_t index) {
    const Syntax *syntax = parse_tokens(use->sema, use->arguments[index], FRAGMENT_EXPRESSION);
    if (!syntax) return false;
    return syntax_is_dependent(use->sema, syntax) ||
           !operand_failed(elaborate_unevaluated(use->sema, syntax));
}

static bool check_argument(const AttributeUse *use, uint32_t index, char kind) {
    if (kind == 'x') return check_expression_argument(use, index);
    int64_t value;
    if (kind == 'i') return evaluate_argument(use, index, &value);
    TokenKind first = get_first_token(use, index)->kind;
    return kind != 's' || first == TOKEN_STRING || first == TOKEN_LEFT_PAREN ||
           report_argument(use, index, "a string literal");
}

static bool check_arguments(const AttributeUse *use) {
    const char *kinds = use->info->arguments;
    DiagnosticArg name = arg_string(use->info->name);
    size_t required_count = strcspn(kinds, "|");
    if (use->argument_count < required_count)
        return sema_error(use->sema, use->loc,
                          PARTIAL_DIAGNOSTIC(msg_too_few_attribute_arguments, name,
                                             arg_unsigned(required_count)));
    for (uint32_t i = 0; i < use->argument_count; ++i) {
        kinds += *kinds == '|';
        if (!*kinds)
            return sema_error(
                use->sema, use->loc,
                PARTIAL_DIAGNOSTIC(msg_too_many_attribute_arguments, name, arg_unsigned(i)));
        if (!check_argument(use, i, *kinds)) return false;
        kinds += kinds[1] != '*';
    }
    return true;
}

static bool is_one_of(const Token *token, const char *const *words) {
    for (; *words; ++words)
        if (attribute_word_is(token_spelling(token), *words)) return true;
    return false;
}

/* Of the function that the entity is or points to; NULL if there is none, or it is dependent. */
static const Signature *get_signature(const Entity *entity) {
    const Type *type = entity->type;
    if (type && type->kind == TYPE_POINTER) type = type->pointee;
    return type && type->kind == TYPE_FUNCTION && !type->has_term ? type->signature : NULL;
}

/* The argument at `index` counts parameters from 1, with `this` as the first. */
static bool check_format_string(const AttributeUse *use, uint32_t index) {
    const Signature *signature = get_signature(use->entity);
    int64_t position = INT64_MIN;
    if (!evaluate_argument(use, index, &position)) return false;
    if (!signature || signature->lacks_prototype || position == INT64_MIN) return true;
    if (position < 0) position = 0;
    const Entity *entity = use->entity;
    bool may_have_this = entity->kind == ENTITY_FUNCTION && function_has_implicit_object(entity);
    /* An out-of-class definition does not repeat `static`, so there either count is accepted. */
    bool may_be_static = !may_have_this || entity->parent->class_->state == CLASS_COMPLETE;
    for (int64_t at = position - 1 - may_have_this; at < position - !may_be_static; ++at)
        if (at >= 0 && at < signature->param_count && signature->params[at]->kind == TYPE_POINTER)
            return true;
    return report_argument(use, index, "the position of a parameter that is a string");
}

static bool check_format(const AttributeUse *use) {
    static const char *const time_formats[] = {"strftime", "gnu_strftime", NULL};
    if (get_first_token(use, 0)->kind != TOKEN_IDENTIFIER)
        return report_argument(use, 0, "an identifier");
    int64_t first_checked = 0;
    if (!check_format_string(use, 1) || !evaluate_argument(use, 2, &first_checked)) return false;
    return !first_checked || !is_one_of(get_first_token(use, 0), time_formats) ||
           report_argument(use, 2, "0 for strftime");
}

static bool check_cleanup(const AttributeUse *use) {
    Sema *sema = use->sema;
    const Entity *variable = use->entity;
    if (variable->kind != ENTITY_VARIABLE || !variable->variable->local ||
        variable->type->has_term || type_is_unbounded_array(variable->type))
        return true;
    const Syntax *syntax = parse_tokens(sema, use->arguments[0], FRAGMENT_EXPRESSION);
    Operand callee = syntax ? elaborate_expression(sema, syntax) : operand_error();
    if (operand_failed(callee)) return false;
    if (callee.kind != OPERAND_FUNCTIONS) return report_argument(use, 0, "the name of a function");
    Operand address =
        make_declval_operand(type_get_pointer(type_without_reference(variable->type)), use->loc);
    return !operand_failed(call_operand(sema, callee, (OperandList){&address, 1, 1},
                                        (CallSite){use->loc, syntax->at}));
}

static bool is_function_or_variable(const Entity *entity) {
    return entity->kind == ENTITY_FUNCTION || entity->kind == ENTITY_VARIABLE;
}

static bool is_automatic_variable(const Entity *entity) {
    return entity->kind == ENTITY_VARIABLE &&
           (entity->variable->local || entity->variable->is_parameter);
}

static bool has_internal_linkage(const Entity *entity) {
    return is_function_or_variable(entity) && entity->is_static && !entity_is_member(entity);
}

/* The x86 handler takes the stack frame, and for some exceptions an error code. */
static bool check_interrupt(const AttributeUse *use) {
    Architecture architecture = use->sema->program->target.architecture;
    const Signature *signature = get_signature(use->entity);
    if ((architecture != ARCH_X86_64 && architecture != ARCH_I386) || !signature) return true;
    return require_subject(use,
                           !use->argument_count && signature->result->kind == TYPE_VOID &&
                               (signature->param_count == 1 || signature->param_count == 2) &&
                               signature->params[0]->kind == TYPE_POINTER,
                           "a void function of a pointer and an optional integer");
}

static bool check_subject(const AttributeUse *use, AttributeKind kind) {
    static const char *const tls_models[] = {"\"global-dynamic\"", "\"local-dynamic\"",
                                             "\"initial-exec\"", "\"local-exec\"", NULL};
    const Entity *entity = use->entity;
    switch (kind) {
    case ATTRIBUTE_CLEANUP: return check_cleanup(use);
    case ATTRIBUTE_FORMAT: return check_format(use);
    case ATTRIBUTE_FORMAT_ARG: return check_format_string(use, 0);
    case ATTRIBUTE_INTERRUPT: return check_interrupt(use);
    case ATTRIBUTE_TLS_MODEL:
        return is_one_of(get_first_token(use, 0), tls_models) ||
               report_argument(use, 0, "the name of a thread-local storage model");
    case ATTRIBUTE_SECTION:
        return require_subject(use,
                               is_function_or_variable(entity) && !is_automatic_variable(entity),
                               "a function or a variable with static storage duration");
    case ATTRIBUTE_WEAK:
        return require_subject(use, !has_internal_linkage(entity), "external linkage");
    case ATTRIBUTE_WEAKREF:
        return require_subject(use, !is_function_or_variable(entity) || entity->is_static,
                               "internal linkage");
    case ATTRIBUTE_MODE:
        return require_subject(use, entity->kind != ENTITY_FUNCTION, "an object or a type");
    default: return true;
    }
}

bool attribute_check(Sema *sema, const Syntax *attribute, Entity *entity) {
    AttributeKind kind = attribute_get_kind(attribute);
    if (kind == ATTRIBUTE_ALIGNAS ||
        (sema_token(sema, attribute->at)->flags & TOKEN_IN_SYSTEM_HEADER))
        return true;
    AttributeUse use = {sema, attribute_get_info(kind), entity, sema_loc(sema, attribute)};
    if (attribute->operand && !split_arguments(&use, attribute->operand->range)) return true;
    return check_arguments(&use) && check_subject(&use, kind);
}
