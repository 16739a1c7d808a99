/* cast.c: the conversions other than arithmetic ones. */
#include "bytecode/compile/internal.h"

static void emit_to_base(Compiler *compiler, const Expr *expr) {
    uint8_t flags = expr->is_glvalue ? 0 : FLAG_NULLABLE;
    for (uint32_t i = 0; i < expr->cast.path.count; ++i) {
        const Base *base = expr->cast.path.items[i];
        if (base->is_virtual)
            emit(compiler, (Instr){OPC_VirtualBase, flags, .base = base});
        else
            emit_member(compiler, base->owner, storage_layout_find_base(base), base->offset, flags);
    }
}

static void emit_to_bool(Compiler *compiler, const Type *from) {
    if (from->kind == TYPE_POINTER) {
        emit_op(compiler, OPC_PointerTest);
    } else {
        emit_constant(compiler, 0);
        emit_op(compiler, OPC_Ne);
    }
}

/* Whether every bit pattern of `type` is a value and one slot holds exactly those bits. */
static bool has_unique_slot_representation(const Type *type) {
    if (type->kind == TYPE_FLOAT) return type->format <= FLOAT_BINARY64;
    return type->kind == TYPE_INTEGER && type->basic != BASIC_NONE && type->width <= 64;
}

static void compile_bit_cast(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    const Expr *from = expr->cast.operand;
    if (has_unique_slot_representation(from->type) && has_unique_slot_representation(expr->type)) {
        compile_value(compiler, from);
        if (cell_get_kind(expr->type) < CELL_64)
            emit_op(compiler, OPC_WrapI8 + cell_get_kind(expr->type));
        emit_to_destination(compiler, expr, destination);
        return;
    }
    compile_address(compiler, from);
    if (destination.kind != DESTINATION_OBJECT) {
        StorageDescriptor descriptor = {storage_layout_get(expr->type), STORAGE_TEMPORARY,
                                        .loc = expr->loc};
        destination.address = open_storage(compiler, descriptor, DURATION_FULL_EXPRESSION);
    }
    emit_on_object(compiler, destination.address, (Instr){OPC_BitCast});
    if (destination.kind != DESTINATION_VALUE) return;
    emit_subobject_address(compiler, destination.address);
    emit_load(compiler, expr->type);
}

static void emit_checked_cast(Compiler *compiler, const Expr *expr) {
    emit_widen(compiler, count_expr_slots(expr->cast.operand));
    emit(compiler, (Instr){OPC_Cast, .expr = expr});
    emit_narrow(compiler, count_expr_slots(expr));
}

static void compile_scalar_cast(Compiler *compiler, const Expr *expr) {
    const Expr *operand = expr->cast.operand;
    (expr->is_glvalue ? compile_address : compile_value)(compiler, operand);
    switch (expr->cast.kind) {
    case CAST_TO_BOOL: emit_to_bool(compiler, operand->type); break;
    case CAST_TO_BASE: emit_to_base(compiler, expr); break;
    case CAST_DYNAMIC: emit(compiler, (Instr){OPC_DynamicCast, .expr = expr}); break;
    case CAST_MEMBER_TO_DERIVED:
    case CAST_MEMBER_TO_BASE: emit(compiler, (Instr){OPC_MemberCast, .expr = expr}); break;
    case CAST_TO_VOID_POINTER: break;
    default: emit_checked_cast(compiler, expr);
    }
}

/* `cast` is a CAST_NO_OP, which needs no instruction unless it removes volatile. */
static bool drops_volatile(const Expr *cast) {
    const Type *from = cast->cast.operand->type, *to = cast->type;
    if (!cast->is_glvalue && (from->kind != TYPE_POINTER || to->kind != TYPE_POINTER)) return false;
    if (!cast->is_glvalue) from = from->pointee, to = to->pointee;
    return (from->qualifiers & ~to->qualifiers & QUAL_VOLATILE) != 0;
}

void compile_cast(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    switch (expr->cast.kind) {
    case CAST_NO_OP:
        if (drops_volatile(expr)) {
            compile_scalar_cast(compiler, expr);
            break;
        }
        compile_expr(compiler, expr->cast.operand, destination);
        return;
    case CAST_TO_VOID: compile_discarded(compiler, expr->cast.operand); return;
    case CAST_BIT_CAST: compile_bit_cast(compiler, expr, destination); return;
    case CAST_ARITHMETIC: compile_operator(compiler, expr); break;
    default: compile_scalar_cast(compiler, expr);
    }
    emit_to_destination(compiler, expr, destination);
}
