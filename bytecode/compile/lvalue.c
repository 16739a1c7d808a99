/* lvalue.c: naming objects, and modifying them. */
#include "bytecode/compile/internal.h"

/* Returns the slot of the variable that `expr` names, or NO_SLOT if it has storage. */
static int32_t find_value_slot(const Compiler *compiler, const Expr *expr) {
    const Binding *binding =
        expr->kind == EXPR_LOCAL ? map_get(&compiler->bindings, expr->local) : NULL;
    return binding && binding->kind == BINDING_VALUE ? binding->slot : NO_SLOT;
}

static void emit_global(Compiler *compiler, Global *global) {
    emit(compiler, (Instr){OPC_Global, .global = global});
    if (type_is_reference(global->type)) emit_load(compiler, global->type);
}

/* A scalar is assumed to need no address. If it does, the function is recompiled. */
static void emit_local_address(Compiler *compiler, Local *local) {
    const Binding *binding = map_get(&compiler->bindings, local);
    if (!binding && (local->constant || local->address_placeholder)) {
        emit_global(compiler, local->constant ? local->constant : local->address_placeholder);
    } else if (!binding) {
        emit(compiler, (Instr){OPC_Unknown, .local = local});
    } else if (binding->kind == BINDING_ADDRESS) {
        emit_get(compiler, binding->slot, POINTER_SLOTS);
    } else {
        if (type_is_reference(local->type)) {
            emit_failure(compiler,
                         PARTIAL_DIAGNOSTIC(msg_unbound_reference, arg_name(local->name)));
        } else {
            map_put(compiler->scratch, &compiler->address_taken, local, local);
            compiler->must_restart = true;
        }
        emit_get(compiler, binding->slot, POINTER_SLOTS);
    }
}

void emit_decay(Compiler *compiler, const Type *array) {
    if (array->kind == TYPE_ARRAY && (!array->length || array->length == UNKNOWN_LENGTH))
        emit_op(compiler, OPC_Decay);
    else
        emit(compiler, (Instr){OPC_Member, .offset = STATE_SIZE, .subobject_id = 1,
                               .length = storage_layout_get(array)->length});
}

void emit_member(Compiler *compiler, const Record *owner, const LayoutMember *member,
                 uint64_t target_offset, uint8_t flags) {
    if (storage_layout_get(owner->type)->is_too_large)
        emit(compiler, (Instr){OPC_LargeMember, flags, .constant.u64 = target_offset});
    else
        emit(compiler, (Instr){OPC_Member, flags, .b = (int32_t)target_offset,
                               .offset = member->offset, .subobject_id = member->subobject_id});
}

static void emit_field(Compiler *compiler, const Field *field) {
    emit_member(compiler, field->owner, storage_layout_find_field(field), field->bit_offset / 8, 0);
    if (type_is_reference(field->type)) emit_load(compiler, field->type);
}

SubobjectAddress compile_temporary(Compiler *compiler, const Type *type, const Expr *value,
                                   Duration duration) {
    StorageDescriptor descriptor = {storage_layout_get(type), STORAGE_TEMPORARY,
                                    .loc = compiler->loc};
    if (duration == DURATION_SCOPE && compiler->is_static) {
        SubobjectAddress address =
            subobject_address_from_slot(reserve_slots(compiler, POINTER_SLOTS));
        emit(compiler, (Instr){OPC_OpenStatic, .to = address.slot,
                               .storage = copy_storage_descriptor(compiler, descriptor)});
        compile_initializer(compiler, address, type, value);
        return address;
    }
    SubobjectAddress address = open_storage(compiler, descriptor, duration);
    compile_initializer(compiler, address, type, value);
    push_destructor_cleanup(compiler, address, type, duration);
    return address;
}

static void emit_address(Compiler *compiler, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_LOCAL: emit_local_address(compiler, expr->local); break;
    case EXPR_GLOBAL: emit_global(compiler, expr->global); break;
    case EXPR_FUNCTION: emit(compiler, (Instr){OPC_Function, .function = expr->function}); break;
    case EXPR_FIELD:
        compile_address(compiler, expr->select.object);
        emit_field(compiler, expr->select.field);
        repair_named_member(compiler, expr);
        break;
    case EXPR_DEREF: compile_value(compiler, expr->operand); break;
    case EXPR_TEMPORARY:
        emit_subobject_address(compiler,
                               compile_temporary(compiler, expr->type, expr->temporary.value,
                                                 expr->temporary.duration));
        break;
    case EXPR_MEMBER_POINTER_ACCESS:
        compile_address(compiler, expr->binary.left);
        compile_value(compiler, expr->binary.right);
        emit_op(compiler, OPC_Apply);
        break;
    case EXPR_TYPEID:
        compile_address(compiler, expr->type_id.operand);
        emit(compiler, (Instr){OPC_TypeId, .expr = expr});
        break;
    default:
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_cannot_evaluate, arg_type(expr->type)));
        compiler->depth += POINTER_SLOTS;
    }
}

void compile_glvalue(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    bool is_name = expr->kind == EXPR_LOCAL || expr->kind == EXPR_GLOBAL;
    if (is_name && destination.kind == DESTINATION_DISCARD) return;
    if (destination.kind == DESTINATION_VALUE && find_value_slot(compiler, expr) != NO_SLOT) {
        emit_get(compiler, find_value_slot(compiler, expr), count_type_slots(expr->type));
    } else if (destination.kind == DESTINATION_VALUE && expr->kind == EXPR_TEMPORARY) {
        compile_value(compiler, expr->temporary.value);
    } else {
        emit_address(compiler, expr);
        emit_to_destination(compiler, expr, destination);
    }
}

static bool may_be_bit_field(const Expr *expr) {
    for (;;) {
        switch (expr->kind) {
        case EXPR_FIELD: return expr->select.field->is_bit_field;
        case EXPR_ASSIGN:
        case EXPR_COMPOUND_ASSIGN: expr = expr->binary.left; break;
        case EXPR_PRE_INC_DEC: expr = expr->operand; break;
        case EXPR_CAST: expr = expr->cast.operand; break;
        case EXPR_CONDITIONAL:
        case EXPR_COMMA:
        case EXPR_LET: return true;
        default: return false;
        }
    }
}

/* Truncates for an lvalue that may be a bit-field, which is known only at run time from the pointer
 * in slot `address`. */
static void emit_dynamic_bit_field_truncation(Compiler *compiler, const Type *type,
                                              int32_t address) {
    emit_widen(compiler, count_type_slots(type));
    emit_get(compiler, address, POINTER_SLOTS);
    emit_op(compiler, OPC_FitField);
    emit_narrow(compiler, count_type_slots(type));
}

void emit_bit_field_truncation(Compiler *compiler, const Field *field) {
    const Type *type = type_get_representation(field->type);
    if (field->bit_width >= type->width) return;
    if (!type->is_signed) {
        emit_integer(compiler, type, ((Uint128)1 << field->bit_width) - 1);
        emit_binary(compiler, OP_AND, type, type);
        return;
    }
    const Type *wide = type->width > 64 ? type : type_get_bit_int(compiler->program, 64, true);
    const Type *count = type_get_basic(compiler->program, BASIC_INT);
    emit_integer(compiler, count, wide->width - field->bit_width);
    emit_binary(compiler, OP_SHIFT_LEFT, wide, count);
    emit_integer(compiler, count, wide->width - field->bit_width);
    emit_binary(compiler, OP_SHIFT_RIGHT, wide, count);
}

/* Returns `array` if `pointer` is the address computation of array[index]; otherwise NULL. */
static const Expr *find_subscripted_array(const Expr *pointer) {
    if (pointer->kind != EXPR_BINARY || pointer->op != OP_ADD) return NULL;
    pointer = pointer->binary.left->type->kind == TYPE_POINTER ? pointer->binary.left
                                                               : pointer->binary.right;
    return pointer->kind == EXPR_DECAY ? pointer->operand : NULL;
}

/* [class.union.general]: returns the nesting distance from `target` to the outermost union member
 * that it names, or 0. */
static uint8_t count_union_levels(const Expr *target) {
    unsigned levels = 0;
    for (unsigned ancestor_count = 0; target && ancestor_count < UINT8_MAX;) {
        if (target->kind == EXPR_FIELD && !type_is_reference(target->select.field->type)) {
            ++ancestor_count;
            if (target->select.field->owner->is_union) levels = ancestor_count;
            target = target->select.object;
        } else if (target->kind == EXPR_DEREF) {
            ++ancestor_count;
            target = find_subscripted_array(target->operand);
        } else if (target->kind == EXPR_CAST && target->cast.kind == CAST_TO_BASE) {
            ancestor_count += target->cast.path.count;
            target = target->cast.operand;
        } else if (target->kind == EXPR_CAST && target->cast.kind == CAST_NO_OP) {
            target = target->cast.operand;
        } else {
            break;
        }
    }
    return (uint8_t)levels;
}

static void compile_class_assignment(Compiler *compiler, const Expr *expr,
                                     ExprDestination destination) {
    const Expr *left = expr->binary.left, *right = expr->binary.right;
    bool has_value = !type_has_only_empty_subobjects(left->type);
    const Expr *source = right->kind == EXPR_LOAD ? right->operand : right;
    if (has_value)
        compile_address(compiler, source);
    else
        compile_unread_source(compiler, source, true);
    compile_address(compiler, left);
    int32_t address = emit_spill(compiler, POINTER_SLOTS);
    /* With nothing to read, the target is its own source. */
    if (!has_value) emit_subobject_address(compiler, subobject_address_from_slot(address));
    emit_on_object(compiler, subobject_address_from_slot(address),
                   (Instr){OPC_Assign, has_value ? 0 : FLAG_NO_VALUE,
                           .levels = count_union_levels(left),
                           .layout = storage_layout_get(left->type)});
    if (destination.kind != DESTINATION_DISCARD) emit_get(compiler, address, POINTER_SLOTS);
}

/* A scalar that is being modified: a variable in `slot`, or an object whose address is there. */
typedef struct AssignmentTarget {
    const Expr *expr;
    int32_t slot;
    bool is_direct;
} AssignmentTarget;

static AssignmentTarget compile_assignment_target(Compiler *compiler, const Expr *expr,
                                                  ExprDestination destination) {
    int32_t slot =
        destination.kind == DESTINATION_ADDRESS ? NO_SLOT : find_value_slot(compiler, expr);
    if (slot != NO_SLOT) return (AssignmentTarget){expr, slot, true};
    compile_address(compiler, expr);
    return (AssignmentTarget){expr, emit_spill(compiler, POINTER_SLOTS), false};
}

static void emit_read(Compiler *compiler, AssignmentTarget target) {
    const Type *type = target.expr->type;
    emit_get(compiler, target.slot, target.is_direct ? count_type_slots(type) : POINTER_SLOTS);
    if (!target.is_direct) emit_load(compiler, type);
}

/* Pops the new value into `target`, then pushes the result that `destination` requires. */
static void emit_write(Compiler *compiler, AssignmentTarget target, uint8_t levels,
                       ExprDestination destination) {
    const Type *type = target.expr->type;
    unsigned count = count_type_slots(type);
    int32_t value = target.slot;
    if (target.is_direct) {
        emit_set(compiler, target.slot, count);
    } else {
        if (may_be_bit_field(target.expr) && target.expr->kind == EXPR_FIELD)
            emit_bit_field_truncation(compiler, target.expr->select.field);
        else if (may_be_bit_field(target.expr))
            emit_dynamic_bit_field_truncation(compiler, type, target.slot);
        if (destination.kind == DESTINATION_VALUE)
            emit_get(compiler, value = emit_spill(compiler, count), count);
        emit_get(compiler, target.slot, POINTER_SLOTS);
        emit_store(compiler, type)->levels = levels;
    }
    if (destination.kind == DESTINATION_VALUE) emit_get(compiler, value, count);
    if (destination.kind == DESTINATION_ADDRESS) emit_get(compiler, target.slot, POINTER_SLOTS);
}

static void compile_assignment(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    const Expr *left = expr->binary.left;
    compile_value(compiler, expr->binary.right);
    if (destination.kind == DESTINATION_DISCARD && find_value_slot(compiler, left) == NO_SLOT &&
        !may_be_bit_field(left)) {
        compile_address(compiler, left);
        repair_assignment_target(compiler);
        emit_store(compiler, left->type)->levels = count_union_levels(left);
        return;
    }
    emit_write(compiler, compile_assignment_target(compiler, left, destination),
               count_union_levels(left), destination);
}

static void compile_compound_assignment(Compiler *compiler, const Expr *expr,
                                        ExprDestination destination) {
    const Expr *left = expr->binary.left, *right = expr->binary.right;
    const Type *computation =
        left->type->kind == TYPE_POINTER ? left->type : expr->binary.computation;
    compile_value(compiler, right);
    int32_t operand = emit_spill(compiler, count_type_slots(right->type));
    AssignmentTarget target = compile_assignment_target(compiler, left, destination);
    emit_read(compiler, target);
    emit_conversion(compiler, left->type, computation);
    emit_get(compiler, operand, count_type_slots(right->type));
    emit_binary(compiler, expr->op, computation, right->type);
    emit_conversion(compiler, computation, left->type);
    emit_write(compiler, target, 0, destination);
}

/* The type that x + 1 is computed in. */
static const Type *get_inc_dec_type(const Compiler *compiler, const Expr *operand) {
    const Type *type = type_get_representation(operand->type),
               *promoted = type_get_basic(compiler->program, BASIC_INT);
    if (!type_is_integral(type)) return type;
    bool is_bit_field = operand->kind == EXPR_FIELD && operand->select.field->is_bit_field;
    /* [conv.prom] leaves out _BitInt. */
    if (type->kind == TYPE_INTEGER && type->basic == BASIC_NONE && !is_bit_field) return type;
    unsigned width = is_bit_field ? operand->select.field->bit_width : type->width;
    return width < promoted->width ? promoted : type;
}

static void compile_inc_dec(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    const Type *type = expr->operand->type,
               *computation = get_inc_dec_type(compiler, expr->operand);
    const Type *increment_type =
        type->kind == TYPE_POINTER ? type_get_basic(compiler->program, BASIC_INT) : computation;
    AssignmentTarget target = compile_assignment_target(compiler, expr->operand, destination);
    if (expr->kind == EXPR_POST_INC_DEC && destination.kind == DESTINATION_VALUE) {
        emit_read(compiler, target);
        destination.kind = DESTINATION_DISCARD;
    }
    emit_read(compiler, target);
    emit_conversion(compiler, type, computation);
    if (increment_type->kind == TYPE_FLOAT)
        emit_real(compiler, increment_type, 1);
    else
        emit_integer(compiler, increment_type, 1);
    emit_binary(compiler, expr->op, computation, increment_type);
    emit_conversion(compiler, computation, type);
    emit_write(compiler, target, 0, destination);
}

void compile_update(Compiler *compiler, const Expr *expr, ExprDestination destination) {
    bool is_inc_dec = expr->kind == EXPR_PRE_INC_DEC || expr->kind == EXPR_POST_INC_DEC;
    const Type *type = (is_inc_dec ? expr->operand : expr->binary.left)->type;
    if (type->qualifiers & QUAL_VOLATILE)
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_volatile_access, arg_string("modifying"),
                                                  arg_type(type)));
    else if (is_inc_dec)
        compile_inc_dec(compiler, expr, destination);
    else if (expr->kind == EXPR_COMPOUND_ASSIGN)
        compile_compound_assignment(compiler, expr, destination);
    else if (type_is_compound(type))
        compile_class_assignment(compiler, expr, destination);
    else
        compile_assignment(compiler, expr, destination);
}
