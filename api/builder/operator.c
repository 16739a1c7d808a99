/* operator.c: unary, binary and conditional operators. */
#include "api/builder/internal.h"

_Static_assert(CX_OR - CX_ADD == OP_LOGICAL_OR - OP_ADD && CX_EQUAL - CX_ADD == OP_EQUAL - OP_ADD,
               "Operator must follow the order of the public enum cx_binary");

static Operator to_operator(cx_binary op) { return OP_ADD + (op - CX_ADD); }

static bool is_number(const Type *type) {
    return type->kind == TYPE_INTEGER || type->kind == TYPE_FLOAT;
}

static void require_integer(cx_builder *builder, const Type *type, const char *role) {
    require_kind(builder, type->kind == TYPE_INTEGER, type, role, "an integer");
}

static void require_number_type(cx_builder *builder, const Type *type, const char *role) {
    require_kind(builder, is_number(type), type, role, "an integer or floating-point value");
}

static Expr *require_pointer_handle(cx_builder *builder, const cx_expr *handle) {
    Expr *pointer = require_value_handle(builder, handle, "the operand");
    const Type *type = pointer->type;
    require_kind(builder, type->kind == TYPE_POINTER && type->pointee->kind != TYPE_VOID, type,
                 "the operand", "a pointer to an object or function");
    return pointer;
}

static Expr *require_modifiable_handle(cx_builder *builder, const cx_expr *handle) {
    Expr *place = require_place_handle(builder, handle, "the modified operand");
    require_object(builder, place->type, "the modified operand");
    if (place->type->qualifiers & QUAL_CONST)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_const_place, arg_type(place->type)));
    return place;
}

static Expr *build_arithmetic_unary(cx_builder *builder, Operator op, const cx_expr *handle) {
    Expr *operand = require_value_handle(builder, handle, "the operand");
    if (op == OP_NEGATE) require_number_type(builder, operand->type, "the operand");
    if (op == OP_COMPLEMENT) require_integer(builder, operand->type, "the operand");
    if (op == OP_NOT)
        require_type(builder, operand->type, type_get_basic(builder->program, BASIC_BOOL),
                     "the operand");
    return expr_make_unary(op, operand, builder->loc);
}

static Expr *build_increment(cx_builder *builder, ExprKind kind, Operator op,
                             const cx_expr *handle) {
    Expr *place = require_modifiable_handle(builder, handle);
    if (place->type->kind == TYPE_POINTER)
        require_object(builder, place->type->pointee, "the pointee");
    else
        require_number_type(builder, place->type, "the operand");
    return expr_make_inc_dec(kind, op, place, builder->loc);
}

static Expr *build_load(cx_builder *builder, const cx_expr *handle) {
    Expr *place = require_place_handle(builder, handle, "the operand");
    require_object(builder, place->type, "the operand");
    require_no_virtual_base(builder, place->type, "it is not trivially copyable");
    Expr *load = expr_make_load(place);
    load->loc = builder->loc;
    return load;
}

static Expr *build_decay(cx_builder *builder, Expr *array) {
    const Type *type = array->type;
    require_kind(builder, type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX, type,
                 "the operand", "an array");
    return expr_make_decay(array->is_glvalue ? array : expr_make_temporary(type, array));
}

static Expr *build_temporary(cx_builder *builder, const cx_expr *handle, Duration duration) {
    Expr *value = require_value_handle(builder, handle, "the operand");
    require_object(builder, value->type, "the operand");
    Expr *temporary = expr_make_temporary(value->type, value);
    temporary->temporary.duration = duration;
    return temporary;
}

static Expr *build_void_node(cx_builder *builder, ExprKind kind) {
    return expr_new(kind, type_get_basic(builder->program, BASIC_VOID), false, builder->loc);
}

static Expr *build_destruction(cx_builder *builder, cx_unary op, const cx_expr *handle) {
    bool is_delete = op != CX_DESTROY;
    Expr *operand = is_delete ? require_pointer_handle(builder, handle)
                              : require_place_handle(builder, handle, "the operand");
    const Type *type = is_delete ? operand->type->pointee : operand->type;
    require_object(builder, type, "the destroyed object");
    Expr *expr = build_void_node(builder, is_delete ? EXPR_DELETE : EXPR_DESTROY);
    expr->destroy.operand = operand;
    expr->destroy.is_array = op == CX_DELETE_ARRAY;
    expr->is_virtual = type->kind == TYPE_RECORD && type->record->destructor &&
                       type->record->destructor->is_virtual;
    return expr;
}

static Expr *build_throw(cx_builder *builder, const cx_expr *handle) {
    Expr *expr = build_void_node(builder, EXPR_THROW);
    expr->throw_.is_allowed = true;
    if (!handle) return expr;
    expr->throw_.operand = require_value_handle(builder, handle, "the operand");
    require_object(builder, expr->throw_.operand->type, "the operand");
    return expr;
}

static Expr *build_unary(cx_builder *builder, cx_unary op, const cx_expr *operand) {
    switch (op) {
    case CX_NEGATE: return build_arithmetic_unary(builder, OP_NEGATE, operand);
    case CX_COMPLEMENT: return build_arithmetic_unary(builder, OP_COMPLEMENT, operand);
    case CX_NOT: return build_arithmetic_unary(builder, OP_NOT, operand);
    case CX_PRE_INCREMENT: return build_increment(builder, EXPR_PRE_INC_DEC, OP_ADD, operand);
    case CX_PRE_DECREMENT: return build_increment(builder, EXPR_PRE_INC_DEC, OP_SUBTRACT, operand);
    case CX_POST_INCREMENT: return build_increment(builder, EXPR_POST_INC_DEC, OP_ADD, operand);
    case CX_POST_DECREMENT:
        return build_increment(builder, EXPR_POST_INC_DEC, OP_SUBTRACT, operand);
    case CX_ADDRESS:
        return expr_make_address(
            require_addressable(builder, require_place_handle(builder, operand, "the operand"),
                                "the operand"),
            builder->loc);
    case CX_DEREFERENCE:
        return expr_make_deref(require_pointer_handle(builder, operand), builder->loc);
    case CX_READ: return build_load(builder, operand);
    case CX_DECAY:
        return build_decay(builder, require_place_handle(builder, operand, "the operand"));
    case CX_MATERIALIZE: return build_temporary(builder, operand, DURATION_FULL_EXPRESSION);
    case CX_EXTEND: return build_temporary(builder, operand, DURATION_SCOPE);
    case CX_DESTROY:
    case CX_DELETE:
    case CX_DELETE_ARRAY: return build_destruction(builder, op, operand);
    case CX_THROW: return build_throw(builder, operand);
    }
    builder_fail(builder,
                 PARTIAL_DIAGNOSTIC(msg_bad_number, arg_signed(op), arg_string("cx_unary")));
}

cx_expr *cx_expr_unary(cx_builder *builder, cx_unary op, cx_expr *operand) {
    BUILDER_ENTER(builder, NULL);
    return return_expr_handle(builder, build_unary(builder, op, operand));
}

static bool is_shift(Operator op) { return op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT; }

static bool is_offset(Operator op, const Type *pointer, const Type *offset) {
    return (op == OP_ADD || op == OP_SUBTRACT) && pointer->kind == TYPE_POINTER &&
           offset->kind == TYPE_INTEGER;
}

static void check_operand_kind(cx_builder *builder, Operator op, const Type *type) {
    const char *role = "the left operand";
    if (op >= OP_LOGICAL_AND)
        require_type(builder, type, type_get_basic(builder->program, BASIC_BOOL), role);
    else if (op >= OP_LESS)
        require_kind(builder,
                     type_is_arithmetic(type_get_representation(type)) ||
                         type->kind == TYPE_POINTER,
                     type, role, "a number, enumeration or pointer");
    else if (op >= OP_EQUAL)
        require_kind(builder, type_is_scalar(type), type, role, "a scalar");
    else if (op >= OP_REMAINDER)
        require_integer(builder, type, role);
    else if (op == OP_SUBTRACT && type->kind == TYPE_POINTER)
        require_object(builder, type->pointee, "the pointee");
    else
        require_number_type(builder, type, role);
}

static void check_operands(cx_builder *builder, Operator op, const Type *left, const Type *right) {
    if (is_offset(op, left, right) || (op == OP_ADD && is_offset(op, right, left))) {
        require_object(builder, (left->kind == TYPE_POINTER ? left : right)->pointee,
                       "the pointee");
        return;
    }
    check_operand_kind(builder, op, left);
    if (is_shift(op))
        require_integer(builder, right, "the count");
    else
        require_type(builder, right, left, "the right operand");
}

static Expr *build_arithmetic_binary(cx_builder *builder, Operator op, Expr *left,
                                     const cx_expr *right_handle) {
    Expr *right = require_value_handle(builder, right_handle, "the right operand");
    check_operands(builder, op, left->type, right->type);
    return expr_make_binary(op, left, right, builder->loc);
}

static Expr *build_assignment(cx_builder *builder, const cx_expr *left, const cx_expr *right) {
    Expr *place = require_modifiable_handle(builder, left);
    require_no_virtual_base(builder, place->type, "it is not trivially copyable");
    return expr_make_assign(
        place, require_typed_value_handle(builder, right, place->type, "the right operand"),
        builder->loc);
}

static Expr *build_subscript(cx_builder *builder, const cx_expr *left, const cx_expr *right) {
    Expr *start = require_expr_handle(builder, left, "the array");
    start = start->type->kind == TYPE_POINTER ? convert_to_value(builder, start, "the array")
                                              : build_decay(builder, start);
    require_object(builder, start->type->pointee, "the element");
    Expr *index = require_value_handle(builder, right, "the index");
    require_integer(builder, index->type, "the index");
    return expr_make_deref(expr_make_binary(OP_ADD, start, index, builder->loc), builder->loc);
}

static Expr *build_member_pointer_access(cx_builder *builder, const cx_expr *left,
                                         const cx_expr *right) {
    Expr *member = require_value_handle(builder, right, "the right operand");
    const Type *type = member->type;
    require_kind(builder, type->kind == TYPE_MEMBER_POINTER && type->pointee->kind != TYPE_FUNCTION,
                 type, "the right operand", "a pointer to a field");
    Expr *object = require_object_handle(builder, left, type->owner->record);
    Expr *expr =
        expr_new(EXPR_MEMBER_POINTER_ACCESS,
                 type_add_qualifiers(type->pointee, object->type->qualifiers), true, builder->loc);
    expr->binary.left = object;
    expr->binary.right = member;
    return expr;
}

static Expr *build_binary(cx_builder *builder, cx_binary op, const cx_expr *left,
                          const cx_expr *right) {
    require_number(builder, (unsigned)op <= CX_APPLY, op, "cx_binary");
    switch (op) {
    case CX_ASSIGN: return build_assignment(builder, left, right);
    case CX_INDEX: return build_subscript(builder, left, right);
    case CX_APPLY: return build_member_pointer_access(builder, left, right);
    case CX_COMMA: {
        Expr *first = require_expr_handle(builder, left, "the left operand");
        return expr_make_comma(first, require_expr_handle(builder, right, "the right operand"),
                               builder->loc);
    }
    default:
        return build_arithmetic_binary(builder, to_operator(op),
                                       require_value_handle(builder, left, "the left operand"),
                                       right);
    }
}

cx_expr *cx_expr_binary(cx_builder *builder, cx_binary op, cx_expr *left, cx_expr *right) {
    BUILDER_ENTER(builder, NULL);
    return return_expr_handle(builder, build_binary(builder, op, left, right));
}

static Expr *build_compound_assignment(cx_builder *builder, Operator op, Expr *place, Expr *value) {
    const Type *computation = place->type->unqualified;
    if (!is_offset(op, computation, value->type)) {
        require_number_type(builder, computation, "the modified operand");
        require_number_type(builder, value->type, "the value");
        if (!is_shift(op)) computation = value->type;
        if (op >= OP_REMAINDER) require_integer(builder, place->type, "the modified operand");
    }
    check_operands(builder, op, computation, value->type);
    return expr_make_compound_assign(op, place, value, computation, builder->loc);
}

cx_expr *cx_expr_compound(cx_builder *builder, cx_binary op, cx_expr *place, cx_expr *value) {
    BUILDER_ENTER(builder, NULL);
    require_number(builder, (unsigned)op <= CX_BIT_XOR, op, "cx_binary for a compound assignment");
    Expr *modified = require_modifiable_handle(builder, place);
    return return_expr_handle(
        builder, build_compound_assignment(builder, to_operator(op), modified,
                                           require_value_handle(builder, value, "the value")));
}

static Expr *build_conditional(cx_builder *builder, Expr *condition, Expr *first, Expr *second) {
    if (first->kind != EXPR_THROW && second->kind != EXPR_THROW) {
        require_type(builder, second->type, first->type, "the false branch");
        if (!first->is_glvalue || !second->is_glvalue || first->type != second->type) {
            first = convert_to_value(builder, first, "the true branch");
            second = convert_to_value(builder, second, "the false branch");
        }
    }
    return expr_make_conditional(condition, first, second, builder->loc);
}

cx_expr *cx_expr_conditional(cx_builder *builder, cx_expr *condition, cx_expr *if_true,
                             cx_expr *if_false) {
    BUILDER_ENTER(builder, NULL);
    Expr *test = require_typed_value_handle(
        builder, condition, type_get_basic(builder->program, BASIC_BOOL), "the condition");
    Expr *first = require_expr_handle(builder, if_true, "the true branch");
    return return_expr_handle(
        builder, build_conditional(builder, test, first,
                                   require_expr_handle(builder, if_false, "the false branch")));
}
