#include "bytecode/ast/expr.h"

Expr *expr_new(ExprKind kind, const Type *type, bool is_glvalue, Loc loc) {
    Expr *expr = ARENA_NEW(type->program->node_arena, Expr);
    expr->kind = kind;
    expr->type = type;
    expr->is_glvalue = is_glvalue;
    expr->loc = loc;
    return expr;
}

static Expr *set_operand(Expr *expr, Operator op, Expr *operand) {
    expr->op = op;
    expr->operand = operand;
    return expr;
}

static Expr *set_operands(Expr *expr, Operator op, Expr *left, Expr *right) {
    expr->op = op;
    expr->binary.left = left;
    expr->binary.right = right;
    return expr;
}

Expr *expr_make_integer(const Type *type, Uint128 value, Loc loc) {
    Expr *expr = expr_new(EXPR_INTEGER, type->unqualified, false, loc);
    expr->integer = type_wrap(type, value);
    return expr;
}

Expr *expr_make_real(const Type *type, Real value, Loc loc) {
    Expr *expr = expr_new(EXPR_REAL, type->unqualified, false, loc);
    expr->real = type_round(type, value);
    return expr;
}

Expr *expr_make_zero(const Type *type, Loc loc) { return expr_new(EXPR_ZERO, type, false, loc); }

Expr *expr_make_indeterminate(const Type *type, Loc loc) {
    return expr_new(EXPR_INDETERMINATE, type, false, loc);
}

Expr *expr_make_local(Local *local, Loc loc) {
    Expr *expr = expr_new(EXPR_LOCAL, type_without_reference(local->type), true, loc);
    expr->local = local;
    return expr;
}

Expr *expr_make_global(Global *global, Loc loc) {
    Expr *expr = expr_new(EXPR_GLOBAL, type_without_reference(global->type), true, loc);
    expr->global = global;
    return expr;
}

Expr *expr_make_function(Function *function, Loc loc) {
    Expr *expr = expr_new(EXPR_FUNCTION, function->type, true, loc);
    expr->function = function;
    return expr;
}

Expr *expr_make_this(const Type *pointer_type, Loc loc) {
    return expr_new(EXPR_THIS, pointer_type, false, loc);
}

Expr *expr_make_field(Expr *object, const Field *field, Loc loc) {
    Qualifiers inherited = field->is_mutable ? QUAL_VOLATILE : QUAL_CONST | QUAL_VOLATILE;
    const Type *type = type_add_qualifiers(field->type, object->type->qualifiers & inherited);
    Expr *expr = expr_new(EXPR_FIELD, type_without_reference(type), true, loc);
    expr->select.object = object;
    expr->select.field = field;
    return expr;
}

Expr *expr_make_deref(Expr *pointer, Loc loc) {
    return set_operand(expr_new(EXPR_DEREF, pointer->type->pointee, true, loc), OP_NONE, pointer);
}

Expr *expr_make_element(Expr *array, Expr *index, Loc loc) {
    return expr_make_deref(expr_make_binary(OP_ADD, expr_make_decay(array), index, loc), loc);
}

Expr *expr_make_temporary(const Type *type, Expr *value) {
    Expr *expr = expr_new(EXPR_TEMPORARY, type, true, value->loc);
    expr->temporary.value = value;
    return expr;
}

Expr *expr_make_load(Expr *glvalue) {
    Expr *expr = expr_new(EXPR_LOAD, glvalue->type->unqualified, false, glvalue->loc);
    return set_operand(expr, OP_NONE, glvalue);
}

Expr *expr_make_address(Expr *glvalue, Loc loc) {
    Expr *expr = expr_new(EXPR_ADDRESS, type_get_pointer(glvalue->type), false, loc);
    return set_operand(expr, OP_NONE, glvalue);
}

Expr *expr_make_decay(Expr *array) {
    const Type *element = type_add_qualifiers(array->type->element, array->type->qualifiers);
    Expr *expr = expr_new(EXPR_DECAY, type_get_pointer(element), false, array->loc);
    return set_operand(expr, OP_NONE, array);
}

Expr *expr_make_unary(Operator op, Expr *operand, Loc loc) {
    return set_operand(expr_new(EXPR_UNARY, operand->type->unqualified, false, loc), op, operand);
}

static const Type *get_binary_result_type(Operator op, const Type *left, const Type *right) {
    if (op >= OP_EQUAL) return type_get_basic(left->program, BASIC_BOOL);
    if (right->kind != TYPE_POINTER) return left->unqualified;
    return left->kind == TYPE_POINTER ? type_get_ptrdiff_t(left->program) : right->unqualified;
}

Expr *expr_make_binary(Operator op, Expr *left, Expr *right, Loc loc) {
    const Type *type = get_binary_result_type(op, left->type, right->type);
    return set_operands(expr_new(EXPR_BINARY, type, false, loc), op, left, right);
}

Expr *expr_make_assign(Expr *left, Expr *right, Loc loc) {
    return set_operands(expr_new(EXPR_ASSIGN, left->type, true, loc), OP_NONE, left, right);
}

Expr *expr_make_compound_assign(Operator op, Expr *left, Expr *right, const Type *computation,
                                Loc loc) {
    Expr *expr =
        set_operands(expr_new(EXPR_COMPOUND_ASSIGN, left->type, true, loc), op, left, right);
    expr->binary.computation = computation;
    return expr;
}

Expr *expr_make_inc_dec(ExprKind kind, Operator op, Expr *operand, Loc loc) {
    bool is_prefix = kind == EXPR_PRE_INC_DEC;
    const Type *type = is_prefix ? operand->type : operand->type->unqualified;
    return set_operand(expr_new(kind, type, is_prefix, loc), op, operand);
}

Expr *expr_make_cast(CastKind kind, Expr *operand, const Type *type, Loc loc) {
    bool is_glvalue = operand->is_glvalue && kind != CAST_TO_VOID && kind != CAST_BIT_CAST;
    Expr *expr = expr_new(EXPR_CAST, type, is_glvalue, loc);
    expr->cast.kind = kind;
    expr->cast.operand = operand;
    return expr;
}

Expr *expr_make_base_cast(Expr *operand, BasePath path, Loc loc) {
    if (!path.count) return operand;
    bool is_pointer = operand->type->kind == TYPE_POINTER;
    const Type *derived = is_pointer ? operand->type->pointee : operand->type;
    const Type *base = type_with_qualifiers(vec_last(&path)->record->type, derived->qualifiers);
    Expr *expr =
        expr_make_cast(CAST_TO_BASE, operand, is_pointer ? type_get_pointer(base) : base, loc);
    expr->cast.path = path;
    return expr;
}

Expr *expr_make_call(Expr *object, Expr *callee, ExprList args, Loc loc) {
    const Type *function =
        callee->type->kind == TYPE_FUNCTION ? callee->type : callee->type->pointee;
    const Type *result = function->signature->result;
    if (result->kind != TYPE_RECORD) result = result->unqualified;
    Expr *expr =
        expr_new(EXPR_CALL, type_without_reference(result), type_is_reference(result), loc);
    expr->call.object = object;
    expr->call.callee = callee;
    expr->call.args = args;
    return expr;
}

Expr *expr_make_construct(Function *constructor, ExprList args, Loc loc) {
    Expr *expr = expr_new(EXPR_CONSTRUCT, constructor->owner->type, false, loc);
    expr->construct.constructor = constructor;
    expr->construct.args = args;
    return expr;
}

Expr *expr_make_conditional(Expr *condition, Expr *if_true, Expr *if_false, Loc loc) {
    const Expr *result = if_true->type->kind == TYPE_VOID ? if_false : if_true;
    Expr *expr = expr_new(EXPR_CONDITIONAL, result->type, result->is_glvalue, loc);
    expr->conditional.condition = condition;
    expr->conditional.if_true = if_true;
    expr->conditional.if_false = if_false;
    return expr;
}

Expr *expr_make_comma(Expr *left, Expr *right, Loc loc) {
    Expr *expr = expr_new(EXPR_COMMA, right->type, right->is_glvalue, loc);
    return set_operands(expr, OP_NONE, left, right);
}

Expr *expr_make_let(Local *local, Expr *value, Expr *body) {
    Expr *expr = expr_new(EXPR_LET, body->type, body->is_glvalue, body->loc);
    expr->let.local = local;
    expr->let.value = value;
    expr->let.body = body;
    return expr;
}

Expr *expr_make_fail(const Type *type, bool is_glvalue, Reason reason, const char *message,
                     Loc loc) {
    Expr *expr = expr_new(EXPR_FAIL, type, is_glvalue, loc);
    expr->failure.reason = reason;
    expr->failure.message = message;
    return expr;
}

const Expr *expr_get_flexible_array_init(const Expr *value) {
    if (value->kind != EXPR_AGGREGATE) return NULL;
    const Record *record = value->type->record;
    if (!record->fields.count || !value->aggregate.elements.count) return NULL;
    const Field *last = record->is_union ? value->aggregate.active : vec_last(&record->fields);
    return type_is_unbounded_array(last->type)
               ? value->aggregate.elements
                     .items[record->is_union ? 0 : record->bases.count + record->fields.count - 1]
               : NULL;
}

const char *operator_get_spelling(Operator op) {
    static const char *const spellings[] = {
        [OP_NONE] = "",          [OP_NEGATE] = "-",
        [OP_COMPLEMENT] = "~",   [OP_NOT] = "!",
        [OP_ADD] = "+",          [OP_SUBTRACT] = "-",
        [OP_MULTIPLY] = "*",     [OP_DIVIDE] = "/",
        [OP_REMAINDER] = "%",    [OP_SHIFT_LEFT] = "<<",
        [OP_SHIFT_RIGHT] = ">>", [OP_AND] = "&",
        [OP_OR] = "|",           [OP_XOR] = "^",
        [OP_EQUAL] = "==",       [OP_NOT_EQUAL] = "!=",
        [OP_LESS] = "<",         [OP_GREATER] = ">",
        [OP_LESS_EQUAL] = "<=",  [OP_GREATER_EQUAL] = ">=",
        [OP_LOGICAL_AND] = "&&", [OP_LOGICAL_OR] = "||",
    };
    return spellings[op];
}

/* Every node's operands are up to three single ones, a list, and one more. Any may be NULL. */
typedef struct Operands {
    const Expr *first[3];
    ExprList list;
    const Expr *last;
} Operands;

static Operands get_operands(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_DEREF:
    case EXPR_PRE_INC_DEC:
    case EXPR_POST_INC_DEC:
    case EXPR_LOAD:
    case EXPR_ADDRESS:
    case EXPR_DECAY:
    case EXPR_UNARY:
    case EXPR_DEFAULT_INIT: return (Operands){{expr->operand}};
    case EXPR_FIELD: return (Operands){{expr->select.object}};
    case EXPR_TEMPORARY: return (Operands){{expr->temporary.value}};
    case EXPR_TYPEID: return (Operands){{expr->type_id.operand}};
    case EXPR_ASSIGN:
    case EXPR_COMPOUND_ASSIGN: return (Operands){{expr->binary.right, expr->binary.left}};
    case EXPR_MEMBER_POINTER_ACCESS:
    case EXPR_BINARY:
    case EXPR_COMMA: return (Operands){{expr->binary.left, expr->binary.right}};
    case EXPR_NEW:
        return (Operands){
            {expr->allocation.placement, expr->allocation.count, expr->allocation.value}};
    case EXPR_DELETE:
    case EXPR_DESTROY: return (Operands){{expr->destroy.operand}};
    case EXPR_THROW: return (Operands){{expr->throw_.operand}};
    case EXPR_CONSTRUCT: return (Operands){.list = expr->construct.args};
    case EXPR_AGGREGATE: return (Operands){.list = expr->aggregate.elements};
    case EXPR_ARRAY: return (Operands){.list = expr->array.elements, .last = expr->array.filler};
    case EXPR_ARRAY_INIT_LOOP: return (Operands){{expr->init_loop.body}};
    case EXPR_CAST: return (Operands){{expr->cast.operand}};
    case EXPR_CALL: return (Operands){{expr->call.object, expr->call.callee}, expr->call.args};
    case EXPR_BUILTIN: return (Operands){.list = expr->builtin.args};
    case EXPR_CONDITIONAL:
        return (Operands){
            {expr->conditional.condition, expr->conditional.if_true, expr->conditional.if_false}};
    case EXPR_LET: return (Operands){{expr->let.value, expr->let.body}};
    case EXPR_STATEMENTS: return (Operands){{expr->statements.result}};
    default: return (Operands){0};
    }
}

static const Expr *get_operand_at(const Operands *operands, size_t index) {
    if (index < COUNT_OF(operands->first)) return operands->first[index];
    index -= COUNT_OF(operands->first);
    return index < operands->list.count ? operands->list.items[index] : operands->last;
}

void expr_visit_operands(const Expr *expr, ExprVisitor *visit, void *state) {
    Operands operands = get_operands(expr);
    bool is_reversed =
        expr->right_to_left && expr->kind != EXPR_ASSIGN && expr->kind != EXPR_COMPOUND_ASSIGN;
    size_t last = COUNT_OF(operands.first) + operands.list.count;
    for (size_t i = 0; i <= last; ++i) {
        const Expr *operand = get_operand_at(&operands, is_reversed ? last - i : i);
        if (operand) visit(state, operand);
    }
}

bool expr_is_in_temporary(const Expr *glvalue) {
    for (;;) {
        if (glvalue->kind == EXPR_CAST && glvalue->is_glvalue)
            glvalue = glvalue->cast.operand;
        else if (glvalue->kind == EXPR_FIELD && !type_is_reference(glvalue->select.field->type))
            glvalue = glvalue->select.object;
        else
            return glvalue->kind == EXPR_TEMPORARY;
    }
}
