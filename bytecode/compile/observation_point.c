/* observation_point.c: the instructions and tables of an observed program. Otherwise these do
 * nothing. */
#include "bytecode/compile/internal.h"

static bool has_source(const Compiler *compiler, Loc loc) {
    return loc && compiler->function && !compiler->function->is_implicit;
}

void emit_observation_point(Compiler *compiler, ObservationPoint observation_point) {
    if (!compiler->program->is_observed) return;
    bool is_in_body = observation_point.kind >= OBSERVATION_STATEMENT &&
                      observation_point.kind <= OBSERVATION_CASE;
    if (is_in_body && !has_source(compiler, observation_point.loc)) return;
    const ObservationPoint *copy =
        arena_copy(compiler->arena, &observation_point, sizeof observation_point);
    emit(compiler, (Instr){OPC_Observe, .observation_point = copy});
    vec_last(&compiler->metadata).loc = observation_point.loc;
}

void emit_statement_point(Compiler *compiler, Loc loc) {
    emit_observation_point(compiler, (ObservationPoint){OBSERVATION_STATEMENT, loc});
}

void emit_branch_point(Compiler *compiler, const Expr *condition) {
    emit_observation_point(compiler, (ObservationPoint){OBSERVATION_BRANCH, condition->loc,
                                                        compiler->depth - 1, .outcome_count = 2});
}

void emit_return_point(Compiler *compiler, unsigned result_slots) {
    emit_observation_point(compiler, (ObservationPoint){OBSERVATION_RETURN, compiler->loc,
                                                        compiler->depth - result_slots});
}

void record_variable_location(Compiler *compiler, const Binding *binding) {
    if (!compiler->program->is_observed || binding->kind == BINDING_PENDING) return;
    vec_push(compiler->scratch, &compiler->variable_locations,
             (VariableLocation){binding->local, binding->slot, binding->kind == BINDING_VALUE,
                                compiler->variable_location});
    compiler->variable_location = compiler->variable_locations.count;
}
