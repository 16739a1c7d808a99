#include "frontend/unit.h"

#include "bytecode/ast/dump.h"
#include "frontend/inspect/query.h"
#include "frontend/sema/bind/body.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/enable_if/parameter_context.h"
#include "frontend/sema/expr/builtin_call.h"
#include "frontend/sema/expr/show.h"
#include "frontend/sema/expr/traits.h"
#include "frontend/syntax/attribute_table.h"

#include <string.h>

#include "frontend/sema/messages.def"

struct Unit {
    Program *program;
    Vm *vm;
    UnitOptions options;
    Preprocessor *preprocessor;
    Sema *sema; /* created on first use: -E does not need one */
    bool has_read_source;
};

static long probe_feature(Probe question, const char *name, Language language) {
    if (question != PROBE_BUILTIN)
        return attribute_probe(name, question == PROBE_GNU_ATTRIBUTE, language);
    return is_builtin_available(name, language) || is_builtin_keyword(name, language);
}

Unit *unit_new(Program *program, Vm *vm, const UnitOptions *options) {
    Unit *unit = ARENA_NEW(&program->arena, Unit);
    *unit = (Unit){.program = program, .vm = vm, .options = *options};
    unit->options.preprocessor.probe = probe_feature;
    unit->preprocessor = preprocessor_new(program->context, &program->arena, &program->target,
                                          &unit->options.preprocessor);
    return unit;
}

static Sema *require_sema(Unit *unit) {
    if (!unit->sema) {
        unit->sema = sema_new(unit->program, unit->vm, unit->preprocessor,
                              unit->options.preprocessor.language);
        unit->sema->checks_system_bodies = unit->options.checks_system_bodies;
        unit->sema->supplier.show_object = inspect_show_object;
    }
    unit->sema->errors.is_stopped = false;
    return unit->sema;
}

/* The range leaves out the final END. */
static bool read_tokens(Unit *unit, const char *path, const char *text, size_t length,
                        TokenRange *range) {
    unit->has_read_source = true;
    if (!preprocessor_run(unit->preprocessor, path, text ? text : "", length, range)) return false;
    unit->options.preprocessor.is_reentered = true; /* an error may have to show a library value */
    const Token *tokens = preprocessor_get_tokens(unit->preprocessor)->items;
    if (range->end > range->begin && tokens[range->end - 1].kind == TOKEN_END) --range->end;
    return true;
}

static bool mentions_printing(Sema *sema, TokenRange range) {
    uint32_t name_count = sema->context->names.names.count;
    const Name *print = sema_intern_name(sema, "__builtin_cx_print");
    if (print->id >= name_count) return false; /* no token has had that spelling */
    for (TokenIndex at = range.begin; at < range.end; ++at)
        if (sema_token(sema, at)->spelling == print) return true;
    return false;
}

bool unit_load(Unit *unit, const char *path, const char *text, size_t length) {
    uint64_t errors = unit->program->context->error_count;
    TokenRange range;
    bool is_read = read_tokens(unit, path, text, length, &range);
    Sema *sema = require_sema(unit);
    sema->error_filter.has_fatal_source_error = !is_read;
    if (!is_read) return false;
    uint64_t failures = sema->errors.failure_count;
    if (mentions_printing(sema, range)) show_prepare(sema);
    parse_declarations(&sema->parse_unit, &sema->transient_arena, range);
    sema_finish(sema);
    return unit->program->context->error_count == errors && sema->errors.failure_count == failures;
}

static bool read_expression_tokens(Unit *unit, const char *path, const char *text, size_t length,
                                   TokenRange *range) {
    /* The forced includes hold declarations, so they cannot come with the expression. */
    bool has_prologue = !unit->has_read_source && unit->options.preprocessor.forced_includes.count;
    return (!has_prologue || unit_load(unit, "<command line>", "", 0)) &&
           read_tokens(unit, path, text, length, range);
}

static Operand elaborate_tokens(Sema *sema, TokenRange range) {
    if (mentions_printing(sema, range)) show_prepare(sema);
    EvaluationContext outer = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_CONSTANT;
    const Syntax *syntax = parse_tokens(sema, range, FRAGMENT_EXPRESSION);
    Operand operand = syntax ? elaborate_expression(sema, syntax) : operand_error();
    sema->env.evaluation = outer;
    return operand;
}

static Expr *elaborate_text(Unit *unit, const char *text, size_t length) {
    TokenRange range;
    if (!read_expression_tokens(unit, "<expression>", text, length, &range)) return NULL;
    Sema *sema = require_sema(unit);
    Expr *expr = build_value_to_show(sema, elaborate_tokens(sema, range));
    sema_finish(sema);
    return expr;
}

/* `call` may be NULL. */
static bool evaluate_and_show(Sema *sema, const CallBindings *call, const Expr *expr,
                              Value **result) {
    EvalFlags flags = EVAL_ANY_RESULT | EVAL_CONSTEVAL_RESULT;
    if (sema->language.is_c) flags |= EVAL_FOLD_ADDRESSES;
    if (expr->type->kind == TYPE_VOID) result = NULL;
    const Expr *show = result ? show_result(sema, expr) : NULL;
    Failure failure = vm_evaluate_and_show(sema->vm, call, expr, show, flags, result);
    if (failure.reason && show && failure.failed_in_show && failure.reason != REASON_CANCELLED) {
        /* The type's interface is not constexpr, so show its data members instead. */
        diagnostic_free(failure.diagnostic);
        failure = vm_evaluate_and_show(sema->vm, call, expr, NULL, flags, result);
    }
    if (failure.reason)
        sema_error_caused(sema, expr->loc, PARTIAL_DIAGNOSTIC(msg_expression_not_constant),
                          failure);
    sema_finish(sema);
    return !failure.reason;
}

bool unit_evaluate(Unit *unit, const char *text, size_t length, Value **result) {
    *result = NULL;
    const Expr *expr = elaborate_text(unit, text, length);
    return expr && evaluate_and_show(unit->sema, NULL, expr, result);
}

bool unit_evaluate_within(Unit *unit, const char *call, const char *text, size_t length,
                          Value **result) {
    *result = NULL;
    TokenRange range;
    if (!read_expression_tokens(unit, "<call>", call, strlen(call), &range)) return false;
    Sema *sema = require_sema(unit);
    ParameterContext parameters;
    CallBindings bindings;
    bool is_resolved = parameter_context_declare_for_call(sema, elaborate_tokens(sema, range),
                                                          &parameters, &bindings);
    sema_finish(sema);
    if (!is_resolved) return false;
    Environment outer = parameter_context_enter(sema, &parameters);
    const Expr *expr = elaborate_text(unit, text, length);
    sema->env = outer;
    return expr && evaluate_and_show(sema, &bindings, expr, result);
}

Sema *unit_read_isolated(Unit *unit, const char *text, size_t length, TokenRange *range) {
    if (!read_expression_tokens(unit, "<expression>", text, length, range)) return NULL;
    return unit->sema ? unit->sema : require_sema(unit);
}

Sema *unit_get_sema(const Unit *unit) { return unit->sema; }

FileReadList unit_get_files(const Unit *unit) {
    return preprocessor_get_files_read(unit->preprocessor);
}

StringList unit_get_macros(Unit *unit) { return preprocessor_get_input_macros(unit->preprocessor); }

/* NULL for a macro that expands to a comma-separated list, a statement or a function name. */
static const Expr *elaborate_macro(Unit *unit, const char *name) {
    TokenRange range;
    if (!read_expression_tokens(unit, "<macro>", name, strlen(name), &range)) return NULL;
    Sema *sema = require_sema(unit);
    Operand operand = elaborate_tokens(sema, range);
    if (operand.kind != OPERAND_VALUE || !type_is_object(operand.type) ||
        operand.expr->kind == EXPR_COMMA)
        return NULL;
    return build_value_to_show(sema, operand);
}

Value *unit_evaluate_macro(Unit *unit, const char *name) {
    Context *context = unit->program->context;
    DiagnosticSink *sink = context->sink;
    uint64_t errors = context->error_count;
    context->sink = NULL;
    Value *value = NULL;
    const Expr *expr = elaborate_macro(unit, name);
    if (expr) evaluate_and_show(unit->sema, NULL, expr, &value);
    if (unit->sema) sema_finish(unit->sema);
    if (context->error_count != errors) value_release(value), value = NULL;
    context->sink = sink;
    context->error_count = errors;
    return value;
}

void unit_preprocess(Unit *unit, const char *path, const char *text, size_t length,
                     Preprocessed form, StringBuffer *out) {
    TokenRange range;
    if (!read_tokens(unit, path, text, length, &range)) return;
    if (form == PREPROCESSED_MACROS)
        preprocessor_print_macros(unit->preprocessor, out);
    else
        preprocessor_print(unit->preprocessor, range, form == PREPROCESSED_MARKED, out);
}

void unit_print_search_path(Unit *unit, StringBuffer *out) {
    StringList path = preprocessor_get_search_path(unit->preprocessor);
    for (uint32_t i = 0; i < path.count; ++i) string_buffer_format(out, "%s\n", path.items[i]);
}

static void dump_definition(const Unit *unit, DumpKind kind, const Entity *entity,
                            StringBuffer *out) {
    if (entity->is_system || entity->is_invalid) return;
    if (entity->kind == ENTITY_FUNCTION) {
        Function *function = entity->callable->node;
        if (!function || !function->body) return;
        if (kind == DUMP_AST) dump_function(out, function);
        if (kind == DUMP_BYTECODE) vm_dump_function(unit->vm, function, out);
    } else if (entity->kind == ENTITY_VARIABLE && entity->variable->global) {
        const Global *global = entity->variable->global;
        if (kind == DUMP_AST) dump_global(out, global);
        if (kind == DUMP_BYTECODE && global->initializer) {
            entity_print(out, entity);
            string_buffer_append(out, " = ");
            vm_dump_expr(unit->vm, global->initializer, out);
        }
    } else if (entity->kind == ENTITY_CLASS && kind == DUMP_AST) {
        dump_record(out, entity->class_->record);
    }
}

bool unit_dump(Unit *unit, DumpKind kind, const char *expression, StringBuffer *out) {
    if (!expression) {
        for (uint32_t i = 0; unit->sema && i < unit->sema->inspection.definitions.count; ++i)
            dump_definition(unit, kind, unit->sema->inspection.definitions.items[i], out);
        return true;
    }
    const Expr *expr = elaborate_text(unit, expression, strlen(expression));
    if (expr && expr->kind == EXPR_ADDRESS && expr->operand->kind == EXPR_FUNCTION &&
        expr->operand->function->body) {
        dump_definition(unit, kind, expr->operand->function->origin.entity, out);
        return true;
    }
    if (expr && kind == DUMP_AST) dump_expr(out, expr);
    if (expr && kind == DUMP_BYTECODE) vm_dump_expr(unit->vm, expr, out);
    return expr != NULL;
}
