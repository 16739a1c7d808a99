#include "frontend/sema/expr/false_condition.h"

#include "frontend/sema/expr/internal.h"
#include "frontend/sema/expr/show.h"
#include "frontend/sema/template/internal.h"
#include "interp/value.h"

enum { MAX_VALUE_LENGTH = 200, MAX_OPERAND_DEPTH = 6 };

/* Appends the value of `expr`. Returns false, and appends nothing, if it is not a constant by
 * itself. */
static bool add_value(Sema *sema, StringBuffer *text, const Expr *expr) {
    EvalFlags flags = get_evaluation_flags(sema) | EVAL_QUIET | EVAL_ANY_RESULT;
    const Expr *show =
        expr->is_glvalue ? NULL : sema->supplier.show_object(&sema->supplier, expr->type);
    Value *value;
    if (show && vm_evaluate_and_show(sema->vm, NULL, expr, show, flags, &value).reason) show = NULL;
    if (!show && vm_evaluate(sema->vm, expr, flags, &value).reason) return false;
    size_t end = text->length + MAX_VALUE_LENGTH;
    if (show)
        value_print(text, value);
    else
        view_print(text, value_get_view(value), MAX_VALUE_LENGTH);
    if (show && text->length > end) string_buffer_ellipsize(text, end);
    value_release(value);
    return true;
}

static bool is_true(Sema *sema, const Expr *condition) {
    Uint128 value;
    return condition &&
           !vm_evaluate_integer(sema->vm, condition, get_evaluation_flags(sema) | EVAL_QUIET,
                                &value)
                .reason &&
           value;
}

/* NULL if it is not a valid expression by itself, as for a braced list. */
static Expr *elaborate_part(Sema *sema, const Syntax *part, Expr *(*finish)(Sema *, Operand)) {
    if (part->kind == SYNTAX_EXPANSION) return NULL;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    Expr *expr = finish(sema, elaborate_expression(sema, part));
    return sfinae_trap_end(sema, &trap) ? expr : NULL;
}

static void add_as_written(Sema *sema, StringBuffer *text, const Syntax *part) {
    excerpt_print(text, excerpt_new(sema, part));
}

/* An operand of empty class type, such as a closure or a tag, is more informative as written. */
static void add_operand(Sema *sema, StringBuffer *text, const Syntax *operand) {
    const Expr *expr = elaborate_part(sema, operand, build_value_to_show);
    bool is_informative = expr && expr->type->kind != TYPE_VOID &&
                          (expr->type->kind != TYPE_RECORD || !expr->type->record->is_empty);
    if (!is_informative || !add_value(sema, text, expr)) add_as_written(sema, text, operand);
}

static bool is_operation(const Syntax *syntax, SyntaxKind kind, TokenKind op) {
    return syntax->kind == kind && syntax->op == op;
}

static void add_call(Sema *sema, StringBuffer *text, const Syntax *call) {
    const Syntax *callee = call->pair.left;
    bool has_object = is_operation(callee, SYNTAX_MEMBER, TOKEN_DOT);
    if (has_object) {
        add_operand(sema, text, callee->pair.left);
        string_buffer_append_char(text, '.');
    }
    add_as_written(sema, text, has_object ? callee->pair.right : callee);
    string_buffer_append_char(text, '(');
    FOR_SYNTAX (argument, call->pair.right) {
        add_operand(sema, text, argument);
        if (argument->next) string_buffer_append(text, ", ");
    }
    string_buffer_append_char(text, ')');
}

static void add_condition(Sema *sema, StringBuffer *text, const Syntax *part, int depth) {
    if (depth > MAX_OPERAND_DEPTH) {
        string_buffer_append(text, "...");
    } else if (part->kind == SYNTAX_GROUP || is_operation(part, SYNTAX_PREFIX, TOKEN_BANG)) {
        string_buffer_append(text, part->kind == SYNTAX_GROUP ? "(" : "!");
        add_condition(sema, text, part->operand, depth + 1);
        string_buffer_append(text, part->kind == SYNTAX_GROUP ? ")" : "");
    } else if (part->kind == SYNTAX_BINARY) {
        bool is_logical = part->op == TOKEN_AMP_AMP || part->op == TOKEN_PIPE_PIPE;
        const Syntax *sides[] = {part->pair.left, part->pair.right};
        for (size_t i = 0; i < COUNT_OF(sides); ++i) {
            if (i) string_buffer_format(text, " %s ", token_kind_name(part->op));
            if (is_logical)
                add_condition(sema, text, sides[i], depth + 1);
            else
                add_operand(sema, text, sides[i]);
        }
    } else if (part->kind == SYNTAX_CALL) {
        add_call(sema, text, part);
    } else {
        add_operand(sema, text, part);
    }
}

static const Syntax *find_false_conjunct(Sema *sema, const Syntax *part) {
    VEC(const Syntax *) later = {0};
    for (;;) {
        if (part->kind == SYNTAX_GROUP) {
            part = part->operand;
        } else if (is_operation(part, SYNTAX_BINARY, TOKEN_AMP_AMP)) {
            vec_push(sema->arena, &later, part->pair.right);
            part = part->pair.left;
        } else if (later.count && is_true(sema, elaborate_part(sema, part, operand_to_bool))) {
            part = vec_pop(&later);
        } else {
            return part;
        }
    }
}

/* A fold's operands have no syntax of their own, so the false one is found in the tree. */
static const Expr *find_false_element(Sema *sema, const Expr *fold) {
    while (fold->kind == EXPR_BINARY && fold->op == OP_LOGICAL_AND)
        fold = is_true(sema, fold->binary.left) ? fold->binary.right : fold->binary.left;
    return fold;
}

static bool is_comparison(const Syntax *part) {
    return part->kind == SYNTAX_BINARY && part->op >= TOKEN_EQUAL_EQUAL &&
           part->op <= TOKEN_GREATER_EQUAL;
}

Explanation explain_false_condition(Sema *sema, const Syntax *written, const Expr *condition) {
    const Syntax *part = find_false_conjunct(sema, written);
    Loc loc = sema_loc(sema, part);
    if (part->kind == SYNTAX_BINARY || part->kind == SYNTAX_PREFIX ||
        (part->kind == SYNTAX_CALL &&
         (part->pair.right || part->pair.left->kind == SYNTAX_MEMBER))) {
        StringBuffer text = {.memory = &sema->context->memory};
        add_condition(sema, &text, part, 0);
        return (Explanation){
            loc, *PARTIAL_DIAGNOSTIC(*(is_comparison(part) ? &note_compared : &note_with_values),
                                     arg_string(string_buffer_finish(&text, sema->arena)))};
    }
    if (part != written) condition = elaborate_part(sema, part, operand_to_bool);
    const Expr *element = condition ? find_false_element(sema, condition) : NULL;
    if (element && element->kind == EXPR_LOAD && element->operand->kind == EXPR_GLOBAL)
        return (Explanation){
            element->loc,
            *PARTIAL_DIAGNOSTIC(note_false_constant, arg_global(element->operand->global))};
    return part == written ? (Explanation){0}
                           : (Explanation){loc, *PARTIAL_DIAGNOSTIC(note_false_part)};
}
