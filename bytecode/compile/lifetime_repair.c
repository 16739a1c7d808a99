/* lifetime_repair.c: begins the lifetimes that a function with a LifetimeRepair fails to begin. */
#include "bytecode/compile/internal.h"

static void begin_lifetime_at_stack_top(Compiler *compiler) {
    SubobjectAddress object = subobject_address_from_slot(emit_spill(compiler, POINTER_SLOTS));
    emit_constant(compiler, 1);
    emit_on_object(compiler, object, (Instr){OPC_BeginLifetime});
    emit_subobject_address(compiler, object);
}

void repair_named_member(Compiler *compiler, const Expr *member) {
    if (has_repair(compiler, REPAIR_NAMED_ARRAYS) && member->select.field->owner->is_union &&
        member->type->kind == TYPE_ARRAY && !(member->type->element->qualifiers & QUAL_CONST))
        begin_lifetime_at_stack_top(compiler);
}

void repair_assignment_target(Compiler *compiler) {
    if (has_repair(compiler, REPAIR_ASSIGNED_SCALARS)) begin_lifetime_at_stack_top(compiler);
}

void repair_parameter_range(Compiler *compiler) {
    if (!has_repair(compiler, REPAIR_PARAMETER_RANGE) || compiler->function->params.count != 2)
        return;
    Local *first = compiler->function->params.items[0],
          *count = compiler->function->params.items[1];
    if (!first || !count || first->type->kind != TYPE_POINTER ||
        count->type->unqualified != type_get_size_t(compiler->program))
        return;
    compile_value(compiler, expr_make_local(count, NO_LOC));
    compile_value(compiler, expr_make_local(first, NO_LOC));
    emit_op(compiler, OPC_BeginLifetime);
}

void repair_pointer_variable(Compiler *compiler, Local *variable) {
    if (!has_repair(compiler, REPAIR_POINTER_VARIABLES) || variable->type->kind != TYPE_POINTER)
        return;
    emit_constant(compiler, 1);
    compile_value(compiler, expr_make_local(variable, NO_LOC));
    emit_op(compiler, OPC_BeginLifetime);
}
