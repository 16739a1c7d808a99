/* static_assert.c: assertions, [dcl.pre]. */
#include "frontend/sema/c/constant.h"
#include "frontend/sema/expr/false_condition.h"
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/template/template.h"
#include "interp/value.h"

/* M.size() and M.data() of a message that is no string literal. */
typedef struct ComputedMessage {
    Expr *size, *data;
} ComputedMessage;

static Expr *call_message_member(Sema *sema, Operand message, const char *name, const Type *type,
                                 CallSite site) {
    return convert_for_constant(
        sema,
        call_member_by_name(sema, message, sema_intern_name(sema, name), (OperandList){0}, site),
        type);
}

static bool elaborate_message(Sema *sema, const Syntax *syntax, ComputedMessage *computed) {
    CallSite site = {sema_loc(sema, syntax), syntax->at};
    Operand message = operand_resolve(sema, elaborate_expression(sema, syntax));
    if (operand_failed(message)) return false;
    const Type *text =
        type_get_pointer(type_add_qualifiers(sema_get_basic_type(sema, BASIC_CHAR), QUAL_CONST));
    computed->size =
        call_message_member(sema, message, "size", type_get_size_t(sema->program), site);
    computed->data = computed->size ? call_message_member(sema, message, "data", text, site) : NULL;
    return computed->data != NULL;
}

/* The characters are copied out within the full-expression that creates them. */
static const char *compute_message(Sema *sema, ComputedMessage computed) {
    const Expr *size = require_constant(sema, computed.size, "size of the assertion's message");
    if (!size || !size->integer) return size ? "" : NULL;
    Loc loc = computed.data->loc;
    if (size->integer > INT64_MAX)
        return sema_error(
                   sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_not_a_constant, arg_string("assertion's message"))),
               NULL;
    Local *data = declare_operand_local(sema, computed.data),
          *index = declare_operand_local(sema, size);
    uint64_t largest = type_get_max_size(sema->program),
             length = size->integer < largest ? (uint64_t)size->integer : largest;
    Expr *copy =
        expr_new(EXPR_ARRAY_INIT_LOOP,
                 type_get_array(sema_get_basic_type(sema, BASIC_CHAR), length), false, loc);
    copy->init_loop.local = index;
    copy->init_loop.body = expr_make_load(
        expr_make_deref(expr_make_binary(OP_ADD, expr_make_load(expr_make_local(data, loc)),
                                         expr_make_load(expr_make_local(index, loc)), loc),
                        loc));
    Value *value;
    Failure failure = vm_evaluate(sema->vm, expr_make_let(data, computed.data, copy), 0, &value);
    if (failure.reason) {
        sema_error_caused(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_not_a_constant, arg_string("assertion's message")),
                          failure);
        return NULL;
    }
    char *text = arena_alloc(sema->arena, (size_t)size->integer + 1);
    for (uint64_t i = 0; i < size->integer; ++i)
        text[i] = (char)view_get_integer(view_get_element(value_get_view(value), i));
    value_release(value);
    return text;
}

static bool is_plain_message(const Sema *sema, const Syntax *message) {
    if (message->kind != SYNTAX_LITERAL || message->op != TOKEN_STRING) return false;
    const Name *last = sema_token(sema, message->range.end - 1)->spelling;
    return last->text[last->length - 1] == '"';
}

static void check_assertion(Sema *sema, const Syntax *assertion) {
    Expr *condition = operand_to_bool(sema, elaborate_expression(sema, assertion->pair.left));
    const Syntax *message = assertion->pair.right;
    ComputedMessage computed = {0};
    if (!condition || (message && !is_plain_message(sema, message) &&
                       !elaborate_message(sema, message, &computed)))
        return;
    Loc loc = sema_loc(sema, assertion);
    Uint128 holds;
    Failure failure = vm_evaluate_integer(sema->vm, condition, get_evaluation_flags(sema), &holds);
    const Expr *wrapped = fold_with_wrapping(sema, condition, "assertion's condition", &failure);
    if (wrapped) holds = wrapped->integer;
    if (failure.reason)
        sema_error_caused(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_not_a_constant, arg_string("assertion's condition")),
            failure);
    if (failure.reason || holds) return;
    const char *text = computed.data ? compute_message(sema, computed) : "";
    if (!text || (message && !computed.data && !read_plain_string(sema, message, &text))) return;
    Explanation why = explain_false_condition(sema, assertion->pair.left, condition);
    sema_error(sema, loc,
               *text ? PARTIAL_DIAGNOSTIC(msg_assertion_failed_with, arg_string(text))
                     : PARTIAL_DIAGNOSTIC(msg_assertion_failed));
    if (!constraint_explain(sema, assertion->pair.left) && why.partial.message)
        sema_note(sema, why.loc, &why.partial);
}

void elaborate_static_assert(Sema *sema, const Syntax *assertion) {
    /* In a template's definition it must be a constant, but may be false, [dcl.pre]. */
    bool holds = false;
    if (sema->env.definition_check)
        elaborate_bool_constant(sema, assertion->pair.left, false, "assertion's condition", &holds);
    if (sema->env.scope->is_dependent) return;
    EvaluationContext outer = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_CONSTANT;
    check_assertion(sema, assertion);
    sema->env.evaluation = outer;
}
