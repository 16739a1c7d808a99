/* switch.c: switch statements, as a table of jumps. */
#include "bytecode/compile/internal.h"

#include <stdlib.h>

/* A dense table is used if it needs at most DENSE_ENTRIES_PER_CASE entries per case, plus
 * DENSE_EXTRA_ENTRIES. */
enum { DENSE_ENTRIES_PER_CASE = 8, DENSE_EXTRA_ENTRIES = 256 };

static Label get_case_label(const Compiler *compiler, const Stmt *stmt) {
    return *(const Label *)map_get(&compiler->case_labels, stmt);
}

static int compare_case_ranges(const void *left, const void *right) {
    const CaseRange *a = left, *b = right;
    return (a->low > b->low) - (a->low < b->low);
}

static void build_dense_table(Compiler *compiler, CaseTable *table) {
    if (!table->range_count) return;
    int64_t low = table->ranges[0].low;
    uint64_t span = (uint64_t)table->ranges[table->range_count - 1].high - (uint64_t)low;
    if (span >= (uint64_t)table->range_count * DENSE_ENTRIES_PER_CASE + DENSE_EXTRA_ENTRIES) return;
    uint32_t *dense = ARENA_ARRAY(compiler->arena, uint32_t, span + 1);
    for (const CaseRange *range = table->ranges; table->range_count; ++range, --table->range_count)
        for (uint64_t index = range->low - low;
             index <= (uint64_t)(range->high - low) && index <= span; ++index)
            dense[index] = range->entry;
    table->dense = dense;
    table->dense_low = low;
    table->dense_count = (uint32_t)span + 1;
}

/* Values are ordered as signed 64-bit patterns, so an unsigned range may become two. */
static const CaseTable *build_case_table(Compiler *compiler, const StmtList *cases,
                                         bool is_signed) {
    CaseTable *table = ARENA_NEW(compiler->arena, CaseTable);
    CaseRange *ranges = ARENA_ARRAY(compiler->arena, CaseRange, 2 * (size_t)cases->count),
              *end = ranges;
    table->entry_count = 1;
    for (uint32_t i = 0; i < cases->count; ++i) {
        const Stmt *label = cases->items[i];
        if (label->label.is_default) continue;
        CaseRange range = {(int64_t)label->label.low, (int64_t)label->label.high,
                           table->entry_count++};
        if (is_signed ? range.low > range.high : label->label.low > label->label.high) continue;
        if (range.low > range.high) {
            *end++ = (CaseRange){range.low, INT64_MAX, range.entry};
            range.low = INT64_MIN;
        }
        *end++ = range;
    }
    table->ranges = ranges;
    table->range_count = (uint32_t)(end - ranges);
    qsort(ranges, table->range_count, sizeof *ranges, compare_case_ranges);
    build_dense_table(compiler, table);
    return table;
}

static void emit_jump_table(Compiler *compiler, const Type *type, const StmtList *cases,
                            Label else_target) {
    emit(compiler,
         (Instr){OPC_Switch, .cases = build_case_table(compiler, cases, type->is_signed)});
    emit_jump(compiler, OPC_Case, else_target);
    for (uint32_t i = 0; i < cases->count; ++i)
        if (!cases->items[i]->label.is_default)
            emit_jump(compiler, OPC_Case, get_case_label(compiler, cases->items[i]));
}

static void emit_bound_comparison(Compiler *compiler, const Type *type, int32_t value, Operator op,
                                  Uint128 bound) {
    emit_get(compiler, value, count_type_slots(type));
    emit_integer(compiler, type, bound);
    emit_binary(compiler, op, type, type);
}

/* For values too wide for a table. */
static void emit_comparison_chain(Compiler *compiler, const Type *type, const StmtList *cases,
                                  Label else_target) {
    int32_t value = emit_spill(compiler, count_type_slots(type));
    for (uint32_t i = 0; i < cases->count; ++i) {
        const Stmt *label = cases->items[i];
        if (label->label.is_default) continue;
        emit_bound_comparison(compiler, type, value, OP_GREATER_EQUAL, label->label.low);
        emit_bound_comparison(compiler, type, value, OP_LESS_EQUAL, label->label.high);
        emit_op(compiler, OPC_And);
        emit_jump(compiler, OPC_JumpIf, get_case_label(compiler, label));
    }
    emit_jump(compiler, OPC_Jump, else_target);
}

/* Binds each of `labels` to a stub that has an observation point, which fallthrough skips, and
 * replaces it with the stub's target. Returns the new end label of the switch. */
static Label emit_case_points(Compiler *compiler, const Stmt *stmt, Label *labels, Label done,
                              bool lacks_default) {
    uint32_t count = stmt->selection.cases.count, outcomes = count + lacks_default;
    Label end_label = label_new(compiler);
    label_redirect(compiler, done, end_label);
    for (uint32_t i = 0; i < outcomes; ++i) {
        label_bind(compiler, i < count ? labels[i] : done);
        emit_observation_point(compiler,
                               (ObservationPoint){OBSERVATION_CASE, stmt->loc, 0, i, outcomes});
        if (i < count) label_redirect(compiler, labels[i] = label_new(compiler), end_label);
        emit_jump(compiler, OPC_Jump, i < count ? labels[i] : end_label);
    }
    return end_label;
}

void compile_switch(Compiler *compiler, const Stmt *stmt) {
    const StmtList *cases = &stmt->selection.cases;
    const Type *type = type_get_representation(stmt->selection.value->type);
    Scope scope = scope_begin(compiler);
    compile_value(compiler, stmt->selection.value);
    scope_end(compiler, scope, NO_LOC);
    Label done = label_new(compiler), else_target = done;
    Label *labels = ARENA_ARRAY(compiler->scratch, Label, cases->count);
    for (uint32_t i = 0; i < cases->count; ++i) {
        labels[i] = label_new(compiler);
        label_redirect(compiler, labels[i], done);
        map_put(compiler->scratch, &compiler->case_labels, cases->items[i], &labels[i]);
        if (cases->items[i]->label.is_default) else_target = labels[i];
    }
    (count_type_slots(type) == 1 ? emit_jump_table : emit_comparison_chain)(compiler, type, cases,
                                                                            else_target);
    if (compiler->program->is_observed)
        done = emit_case_points(compiler, stmt, labels, done, else_target == done);

    JumpTarget jump_target = {done, compiler->cleanup_stack.count, compiler->depth},
               *outer_break = compiler->break_to;
    uint32_t outer_cleanup_depth = compiler->switch_cleanup_depth;
    compiler->break_to = &jump_target;
    compiler->switch_cleanup_depth = jump_target.cleanup_depth;
    scope = scope_begin(compiler);
    compile_statement(compiler, stmt->selection.body);
    scope_end(compiler, scope, NO_LOC);
    compiler->break_to = outer_break;
    compiler->switch_cleanup_depth = outer_cleanup_depth;
    label_bind(compiler, done);
}

/* A jump past a declaration still begins the lifetime of its variable, [stmt.dcl]. */
void compile_case(Compiler *compiler, const Stmt *stmt) {
    if (!map_get(&compiler->case_labels, stmt)) return;
    Label entered = label_new(compiler);
    if (compiler->cleanup_stack.count > compiler->switch_cleanup_depth)
        emit_jump(compiler, OPC_Jump, entered);
    label_bind(compiler, get_case_label(compiler, stmt));
    for (uint32_t i = compiler->switch_cleanup_depth; i < compiler->cleanup_stack.count; ++i) {
        const ActiveCleanup *skipped = &compiler->cleanup_stack.items[i];
        if (skipped->cleanup.kind != CLEANUP_STORAGE) continue;
        emit(compiler, skipped->open);
        emit_on_object(compiler, skipped->cleanup.object,
                       (Instr){OPC_Vacuous, .layout = storage_layout_get(skipped->type)});
    }
    label_bind(compiler, entered);
}
