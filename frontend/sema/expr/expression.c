/* expression.c: dispatch on the kind of expression; expression lists; decltype. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/expr/traits.h"
#include "frontend/sema/lambda/lambda.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/template.h"

static Operand elaborate_in_scope(Sema *sema, const Syntax *syntax, Scope *scope) {
    Scope *outer = sema->env.scope;
    sema->env.scope = scope;
    Operand operand = elaborate_expression(sema, syntax);
    sema->env.scope = outer;
    return operand;
}

static bool append_operand(Sema *sema, OperandList *operands, Operand operand) {
    vec_push(sema->arena, operands, operand);
    return !operand_failed(operand);
}

static bool has_item(const Syntax *list, SyntaxKind kind) {
    FOR_SYNTAX (item, list)
        if (item->kind == kind) return true;
    return false;
}

static bool should_continue(const Sema *sema, bool is_valid) {
    return is_valid || !sema_stops_at_failure(sema);
}

bool elaborate_arguments(Sema *sema, const Syntax *list, OperandList *operands) {
    bool is_valid = true;
    if (!has_item(list, SYNTAX_EXPANSION)) {
        vec_reserve(&sema->transient_arena, operands, operands->count + syntax_count_list(list));
        for (; list && should_continue(sema, is_valid); list = list->next)
            is_valid &= append_operand(sema, operands, elaborate_expression(sema, list));
        return is_valid;
    }
    ScopedSyntaxList items = {0};
    if (!expand_list(sema, list, &items)) return false;
    vec_reserve(&sema->transient_arena, operands, operands->count + items.count);
    for (uint32_t i = 0; i < items.count && (is_valid || sema->env.definition_check); ++i)
        is_valid &= append_operand(
            sema, operands, elaborate_in_scope(sema, items.items[i].syntax, items.items[i].scope));
    /* In a definition, the number of operands is not known. */
    return sema->env.definition_check ? sema_fail(sema) : is_valid;
}

static bool elaborate_designated(Sema *sema, const Syntax *list, BracedList *braced) {
    ScopedSyntaxList items = {0};
    if (!expand_list(sema, list, &items)) return false;
    bool is_valid = true;
    for (uint32_t i = 0; i < items.count && should_continue(sema, is_valid); ++i) {
        ScopedSyntax *item = &items.items[i];
        bool is_designated = item->syntax->kind == SYNTAX_DESIGNATED;
        const Syntax *value = is_designated ? item->syntax->pair.right : item->syntax;
        is_valid &=
            append_operand(sema, &braced->elements, elaborate_in_scope(sema, value, item->scope));
        if (!is_designated) item->syntax = NULL;
    }
    braced->designators = items.items;
    if (sema->env.definition_check && has_item(list, SYNTAX_EXPANSION)) return sema_fail(sema);
    return is_valid;
}

static Operand elaborate_braces(Sema *sema, const Syntax *braces) {
    BracedList *list = ARENA_NEW(sema->arena, BracedList);
    Loc loc = sema_loc(sema, braces);
    list->end_loc = braces->range.end ? sema_token(sema, braces->range.end - 1)->loc : loc;
    bool is_valid = has_item(braces->operand, SYNTAX_DESIGNATED)
                        ? elaborate_designated(sema, braces->operand, list)
                        : elaborate_arguments(sema, braces->operand, &list->elements);
    return is_valid ? (Operand){OPERAND_LIST, .loc = loc, .list = list} : operand_error();
}

static Operand elaborate_group(Sema *sema, const Syntax *group) {
    while (group->kind == SYNTAX_GROUP) group = group->operand;
    Operand operand = elaborate_bare(sema, group);
    operand.is_parenthesized = true;
    return operand;
}

static Operand elaborate_plain_name(Sema *sema, const Syntax *name) {
    return elaborate_name(sema, name, NAME_AS_VALUE);
}

static Operand elaborate_this(Sema *sema, const Syntax *syntax) {
    return build_this(sema, sema_loc(sema, syntax));
}

static Elaborator *const elaborators[] = {
    [SYNTAX_NAME] = elaborate_plain_name,
    [SYNTAX_PACK_INDEX] = elaborate_pack_expression,
    [SYNTAX_TRAIT] = elaborate_value_trait,
    [SYNTAX_LITERAL] = elaborate_literal,
    [SYNTAX_THIS] = elaborate_this,
    [SYNTAX_GROUP] = elaborate_group,
    [SYNTAX_PREFIX] = elaborate_prefix,
    [SYNTAX_POSTFIX] = elaborate_postfix,
    [SYNTAX_BINARY] = elaborate_binary,
    [SYNTAX_CONDITIONAL] = elaborate_conditional,
    [SYNTAX_CALL] = elaborate_call,
    [SYNTAX_SUBSCRIPT] = elaborate_subscript,
    [SYNTAX_MEMBER] = elaborate_member,
    [SYNTAX_CAST] = elaborate_cast,
    [SYNTAX_CONSTRUCT] = elaborate_construct,
    [SYNTAX_QUERY] = elaborate_query,
    [SYNTAX_PACK_SIZE] = elaborate_pack_expression,
    [SYNTAX_OFFSETOF] = elaborate_offsetof,
    [SYNTAX_NEW] = elaborate_new,
    [SYNTAX_DELETE] = elaborate_delete,
    [SYNTAX_THROW] = elaborate_throw,
    [SYNTAX_FOLD] = elaborate_pack_expression,
    [SYNTAX_BRACES] = elaborate_braces,
    [SYNTAX_GENERIC] = elaborate_generic,
    [SYNTAX_STATEMENTS] = elaborate_statement_expression,
    [SYNTAX_LAMBDA] = elaborate_lambda,
    [SYNTAX_REQUIRES] = elaborate_requires_expression,
};

Operand elaborate_bare(Sema *sema, const Syntax *syntax) {
    Loc loc = sema_loc(sema, syntax);
    if (!sema_can_recurse(sema, loc)) return operand_error();
    Elaborator *elaborate = syntax->kind < COUNT_OF(elaborators) ? elaborators[syntax->kind] : NULL;
    if (!elaborate)
        return report_invalid_expression(sema, loc, PARTIAL_DIAGNOSTIC(msg_not_an_expression));
    if (sema->env.definition_check) return check_expression(sema, syntax, elaborate);
    Operand operand = elaborate(sema, syntax);
    if (!sema->language.is_c || operand.kind != OPERAND_VALUE) return operand;
    if (operand.expr->kind == EXPR_INTEGER) operand.is_null_constant = !operand.expr->integer;
    if (operand.category == PRVALUE) operand.type = operand.type->unqualified; /* C 6.7.4.1 */
    return operand;
}

/* [expr.call], [class.temporary] */
Operand require_result_object(Sema *sema, Operand operand) {
    if (!operand_has_kind(operand, TYPE_RECORD) || operand.category != PRVALUE) return operand;
    bool is_valid = type_require_object(sema, operand.type, operand.loc) &&
                    require_destructible(sema, operand.type, operand.loc);
    return is_valid ? operand : operand_error();
}

Operand elaborate_expression(Sema *sema, const Syntax *syntax) {
    return require_result_object(sema, elaborate_bare(sema, syntax));
}

Operand elaborate_unevaluated(Sema *sema, const Syntax *syntax) {
    EvaluationContext outer = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    Operand operand = elaborate_expression(sema, syntax);
    sema->env.evaluation = outer;
    return operand;
}

/* [dcl.type.decltype] */
const Type *operand_get_decltype(Sema *sema, Operand operand) {
    if (operand.kind != OPERAND_VALUE) {
        bool is_name = !operand.is_parenthesized;
        operand = operand_resolve(sema, operand);
        if (operand_failed(operand)) return NULL;
        if (is_name) return operand.type;
    } else if (operand.named && !operand.is_parenthesized) {
        /* The expression's type has only the array bound that the name could reach. */
        bool is_global_array =
            operand.expr->kind == EXPR_GLOBAL && operand.named->type->kind == TYPE_ARRAY;
        return is_global_array ? operand.expr->type : operand.named->type;
    }
    if (operand.category == PRVALUE) return operand.type;
    return (operand.category == LVALUE ? type_get_lvalue_reference
                                       : type_get_rvalue_reference)(operand.type);
}

const Type *elaborate_decltype(Sema *sema, const Syntax *expression) {
    EvaluationContext outer = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    const Type *type = operand_get_decltype(sema, elaborate_bare(sema, expression));
    sema->env.evaluation = outer;
    return type;
}

Operand operand_move_implicitly(Sema *sema, Operand operand) {
    if (operand.kind != OPERAND_VALUE || operand.expr->kind != EXPR_LOCAL || sema->language.is_c)
        return operand;
    const Entity *named = operand.named, *function = sema->env.function;
    if (!named || named->kind != ENTITY_VARIABLE || named->variable->function != function)
        return operand;
    if (named->type->kind == TYPE_LVALUE_REFERENCE || !type_is_object(operand.type) ||
        (operand.type->qualifiers & QUAL_VOLATILE))
        return operand;
    /* Before C++23 it is an rvalue only for choosing a constructor. */
    if (sema->language.year < 2023 && function &&
        (operand.type->kind != TYPE_RECORD || type_is_reference(function->type->signature->result)))
        return operand;
    operand.category = XVALUE;
    return operand;
}
