/* jump.c: switches, labels, and the statements that jump to them, [stmt.switch], [stmt.jump]. */
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/stmt/statement.h"

#include <stdlib.h>

#include "frontend/sema/stmt/messages.def"

Targets loop_begin(Sema *sema) {
    Targets *targets = &sema->env.body->targets;
    Targets outer = *targets;
    targets->can_break = targets->can_continue = true;
    return outer;
}

void emit_jump_statement(Sema *sema, StmtKind kind, Loc loc) {
    const Targets *targets = &sema->env.body->targets;
    if (kind == STMT_BREAK ? targets->can_break : targets->can_continue)
        body_emit(sema, stmt_new(sema->program, kind, loc));
    else
        sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(*(kind == STMT_BREAK ? &msg_break_outside : &msg_continue_outside)));
}

static bool can_be_switched_on(const Type *type) {
    return type_is_integral(type) || type->kind == TYPE_ENUM;
}

Expr *build_switch_value(Sema *sema, Operand operand) {
    operand = operand_convert_contextually(sema, operand, can_be_switched_on);
    if (operand_failed(operand)) return NULL;
    if (!can_be_switched_on(operand.type))
        return sema_error(sema, operand.loc,
                          PARTIAL_DIAGNOSTIC(msg_switch_type, arg_type(operand.type))),
               NULL;
    return finish_full_expression(sema, operand_promote(sema, operand).expr);
}

Targets switch_begin(Sema *sema, Operand value, Loc loc) {
    Body *body = sema->env.body;
    Targets outer = body->targets;
    Stmt *selection = stmt_new(sema->program, STMT_SWITCH, loc);
    selection->selection.value = build_switch_value(sema, value);
    body->targets = (Targets){selection, body->barrier, true, outer.can_continue};
    return outer;
}

/* Reports the innermost barrier around the label that is not also around the jump. */
static void check_jump(Sema *sema, const Barrier *at_jump, const Barrier *at_label, Loc loc) {
    while (at_jump && at_jump != at_label) at_jump = at_jump->outer;
    if (at_jump == at_label) return;
    sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_jump_past, arg_string(at_label->what)));
    sema_note(sema, at_label->loc, PARTIAL_DIAGNOSTIC(note_scope_begins));
}

static bool evaluate_case_value(Sema *sema, const Syntax *syntax, const Expr *subject,
                                Uint128 *value) {
    const Type *type = subject && !sema->language.is_c ? subject->type->unqualified : NULL;
    if (!subject && sema->env.definition_check) elaborate_unevaluated(sema, syntax);
    const Expr *constant =
        subject ? elaborate_integer_constant(sema, syntax, type, "case value") : NULL;
    if (constant) *value = type_wrap(subject->type, constant->integer);
    return constant != NULL;
}

void emit_case(Sema *sema, const Syntax *low, const Syntax *high, Loc loc) {
    Body *body = sema->env.body;
    Stmt *selection = body->targets.selection;
    if (!selection) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_case_outside));
        return;
    }
    check_jump(sema, body->targets.at_selection, body->barrier, loc);
    Stmt *label = stmt_new(sema->program, STMT_CASE, loc);
    const Expr *subject = selection->selection.value;
    label->label.is_default = !low;
    if (low && !evaluate_case_value(sema, low, subject, &label->label.low)) return;
    label->label.high = label->label.low;
    if (high && !evaluate_case_value(sema, high, subject, &label->label.high)) return;
    vec_push(sema->arena, &selection->selection.cases, label);
    body_emit(sema, label);
}

/* A label's values, ordered as unsigned numbers whatever their type. */
typedef struct CaseSpan {
    Uint128 low, high;
    const Stmt *label;
} CaseSpan;

static int compare_spans(const void *first, const void *second) {
    const CaseSpan *a = first;
    const CaseSpan *b = second;
    if (a->label->label.is_default != b->label->label.is_default)
        return a->label->label.is_default ? 1 : -1;
    if (a->low != b->low) return a->low < b->low ? -1 : 1;
    return (a->label->loc > b->label->loc) - (a->label->loc < b->label->loc);
}

static void check_cases_differ(Sema *sema, const Stmt *selection) {
    const StmtList *cases = &selection->selection.cases;
    if (cases->count < 2) return;
    Uint128 bias = (Uint128)type_get_representation(selection->selection.value->type)->is_signed
                   << 127;
    CaseSpan *spans = ARENA_ARRAY(sema->arena, CaseSpan, cases->count);
    for (uint32_t i = 0; i < cases->count; ++i) {
        const Stmt *label = cases->items[i];
        spans[i] = (CaseSpan){label->label.low ^ bias, label->label.high ^ bias, label};
    }
    qsort(spans, cases->count, sizeof *spans, compare_spans);
    for (const CaseSpan *span = spans + 1; span < spans + cases->count; ++span) {
        bool is_default = span->label->label.is_default;
        if (is_default != span[-1].label->label.is_default || span->low > span[-1].high) continue;
        sema_error(sema, span->label->loc,
                   PARTIAL_DIAGNOSTIC(*(is_default ? &msg_repeated_default : &msg_repeated_case)));
        sema_note(sema, span[-1].label->loc, PARTIAL_DIAGNOSTIC(note_earlier_label));
    }
}

void switch_end(Sema *sema, Targets outer, Stmt *body) {
    Stmt *selection = sema->env.body->targets.selection;
    sema->env.body->targets = outer;
    if (!selection->selection.value) return;
    selection->selection.body = body;
    check_cases_differ(sema, selection);
    body_emit(sema, selection);
}

/* The name contains spaces, so it cannot collide with an identifier. */
static const Name *make_label_name(Sema *sema, const Name *label, const char *prefix,
                                   TokenIndex number) {
    StringBuffer text = {.memory = &sema->context->memory};
    string_buffer_format(&text, "%s %s %u", prefix, label->text, number);
    const Name *name = sema_intern_name(sema, string_buffer_c_str(&text));
    string_buffer_free(&text);
    return name;
}

void declare_local_label(Sema *sema, const Name *label, TokenIndex at) {
    if (scope_get_bindings(sema->env.scope, make_label_name(sema, label, "label", 0)))
        sema_error(sema, sema_token(sema, at)->loc,
                   PARTIAL_DIAGNOSTIC(msg_repeated_label, arg_name(label)));
    Entity *entity =
        entity_new(sema, ENTITY_DEPENDENT, make_label_name(sema, label, "local", at), at);
    scope_bind(sema, sema->env.scope, make_label_name(sema, label, "label", 0), entity);
    sema->env.body->has_local_labels = true;
}

/* Each declaration of a local label gives it a name of its own. */
static const Name *resolve_label(Sema *sema, const Name *label) {
    if (!sema->env.body->has_local_labels) return label;
    const Name *key = make_label_name(sema, label, "label", 0);
    for (const Scope *scope = sema->env.scope; scope; scope = scope->parent)
        if (scope_get_bindings(scope, key)) return scope_get_bindings(scope, key)->entity->name;
    return label;
}

void define_label(Sema *sema, const Name *label, Loc loc) {
    Body *body = sema->env.body;
    label = resolve_label(sema, label);
    const JumpEnd *earlier = map_get(&body->labels, label);
    if (earlier) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_repeated_label, arg_name(label)));
        sema_note(sema, earlier->loc, PARTIAL_DIAGNOSTIC(note_earlier_label));
        return;
    }
    JumpEnd target = {label, loc, body->barrier};
    map_put(sema->arena, &body->labels, label, arena_copy(sema->arena, &target, sizeof target));
}

void emit_goto(Sema *sema, const Name *label, Loc loc) {
    Body *body = sema->env.body;
    vec_push(sema->arena, &body->gotos, (JumpEnd){resolve_label(sema, label), loc, body->barrier});
    emit_not_constant(sema, "a goto statement cannot be evaluated in a constant expression", loc);
}

bool use_label_address(Sema *sema, const Name *label, Loc loc) {
    Body *body = sema->env.body;
    if (!body)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_label_outside_function, arg_name(label)));
    vec_push(sema->arena, &body->gotos,
             (JumpEnd){resolve_label(sema, label), loc, .is_address = true});
    return true;
}

void check_gotos(Sema *sema) {
    const Body *body = sema->env.body;
    for (uint32_t i = 0; i < body->gotos.count; ++i) {
        const JumpEnd *jump = &body->gotos.items[i];
        const JumpEnd *target = map_get(&body->labels, jump->label);
        if (!target)
            sema_error(sema, jump->loc,
                       PARTIAL_DIAGNOSTIC(msg_undefined_label, arg_name(jump->label)));
        else if (!jump->is_address)
            check_jump(sema, jump->barrier, target->barrier, jump->loc);
    }
}
