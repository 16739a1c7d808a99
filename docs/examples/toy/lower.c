/* lower.c: all that the compiler asks of cxeval. */
#include "toy.h"

#include <string.h>

static cx_builder *builder_at(const Program *program, Position at) {
    cx_builder_locate(program->builder, program->path, at.line, at.column);
    return program->builder;
}

/* An object is passed by reference. */
static const cx_type *type_for(cx_builder *b, const Decl *class) {
    return class ? cx_type_reference(b, class->record, 0) : cx_type_basic(b, CX_LONG_LONG);
}

static cx_expr *is_true(cx_builder *b, cx_expr *integer) {
    return cx_expr_cast(b, CX_CAST_STATIC, cx_type_basic(b, CX_BOOL), integer);
}

static cx_expr *self(cx_builder *b, const Decl *method) {
    return cx_expr_unary(b, CX_DEREFERENCE, cx_expr_this(b, method->function));
}

static cx_expr *lower_name(cx_builder *b, const Decl *decl, const Decl *function) {
    if (decl->kind == CONSTANT) return cx_expr_global(b, decl->global);
    if (decl->kind == FIELD) return cx_expr_member(b, self(b, function), decl->field);
    return cx_expr_parameter(b, function->function, decl->index);
}

static cx_expr *lower_operator(cx_builder *b, char spelling, cx_expr *const *operands) {
    static const char spellings[] = "+-*/<>";
    static const cx_binary operators[] = {CX_ADD,    CX_SUBTRACT, CX_MULTIPLY,
                                          CX_DIVIDE, CX_LESS,     CX_GREATER};
    cx_expr *result = cx_expr_binary(b, operators[strchr(spellings, spelling) - spellings],
                                     operands[0], operands[1]);
    return cx_expr_cast(b, CX_CAST_STATIC, type_for(b, NULL), result);
}

/* The base, then the class's own fields. */
static cx_expr *lower_object(cx_builder *b, const Decl *class, cx_expr *const *fields) {
    cx_expr *parts[MAX_ITEMS + 1];
    size_t count = 0;
    if (class->class) parts[count++] = lower_object(b, class->class, fields);
    for (size_t i = 0; i < class->item_count; ++i)
        if (class->items[i]->owner == class) parts[count++] = fields[i];
    return cx_expr_aggregate(b, class->record, parts, count);
}

static cx_expr *lower(const Program *program, const Node *node, const Decl *function);

/* Returns the object of a method's call. */
static cx_expr *lower_operands(const Program *program, const Node *node, const Decl *function,
                               cx_expr **operands) {
    for (size_t i = 0; i < node->operand_count; ++i) {
        operands[i] = lower(program, node->operands[i], function);
        if (!node->operands[i]->class) continue;
        const cx_type *expected = type_for(program->builder, node->decl->items[i]->class);
        operands[i] = cx_expr_cast(program->builder, CX_CAST_STATIC, expected, operands[i]);
    }
    return node->object ? lower(program, node->object, function) : NULL;
}

/* `function` is the one that the node is in. */
static cx_expr *lower(const Program *program, const Node *node, const Decl *function) {
    cx_expr *operands[MAX_ITEMS], *object = lower_operands(program, node, function, operands);
    cx_builder *b = builder_at(program, node->at);
    switch (node->kind) {
    case NUMBER: return cx_expr_integer(b, type_for(b, NULL), node->number);
    case INPUT: return cx_expr_fail(b, type_for(b, NULL), "'input' is known only at run time");
    case NAME: return lower_name(b, node->decl, function);
    case THIS: return self(b, function);
    case OPERATOR: return lower_operator(b, (char)node->number, operands);
    case IF: return cx_expr_conditional(b, is_true(b, operands[0]), operands[1], operands[2]);
    case NEW: return cx_expr_unary(b, CX_MATERIALIZE, lower_object(b, node->class, operands));
    default: return cx_expr_call(b, node->decl->function, object, operands, node->operand_count, 0);
    }
}

/* A body is lowered only if an evaluation reaches it. */
static void supply_body(void *user, cx_function *function) {
    const Program *program = user;
    const Decl *decl = program->decls;
    while (decl->kind != FUNCTION || decl->function != function) decl = decl->next;
    cx_builder *b = program->builder;
    cx_expr *result = lower(program, decl->body, decl);
    if (decl->precondition) {
        cx_expr *holds = is_true(b, lower(program, decl->precondition, decl));
        result = cx_expr_conditional(
            b, holds, result, cx_expr_fail(b, type_for(b, NULL), "the precondition is false"));
    }
    cx_function_define(b, function, cx_stmt_return(b, function, result));
}

static void declare_function(Program *program, Decl *decl) {
    cx_builder *b = builder_at(program, decl->at);
    const cx_type *types[MAX_ITEMS];
    const char *names[MAX_ITEMS];
    for (size_t i = 0; i < decl->item_count; ++i) {
        types[i] = type_for(b, decl->items[i]->class);
        names[i] = decl->items[i]->name;
    }
    const Decl *class = decl->owner;
    const cx_type *type = cx_type_function(b, type_for(b, NULL), types, decl->item_count, 0);
    decl->function = cx_function_declare(b, decl->name, type, class ? class->record : NULL, names,
                                         class ? CX_VIRTUAL : 0);
    const Decl *overridden = class && class->class ? find(program, class->class, decl->name) : NULL;
    if (overridden) cx_function_override(b, decl->function, overridden->function);
    cx_function_defer(b, decl->function, supply_body, program);
}

static void declare_class(Program *program, Decl *class) {
    cx_builder *b = builder_at(program, class->at);
    class->record = cx_record_declare(b, class->name, 0);
    if (class->class) cx_record_add_base(b, class->record, class->class->record, 0);
    for (Decl *member = class->next; member && member->owner; member = member->next) {
        if (member->kind == FUNCTION) declare_function(program, member);
        if (member->kind == FIELD)
            member->field =
                cx_record_add_field(b, class->record, member->name, type_for(b, NULL), 0);
    }
    cx_record_complete(b, class->record);
}

void lower_program(Program *program) {
    for (Decl *decl = program->decls; decl; decl = decl->next) {
        if (decl->kind == CLASS) declare_class(program, decl);
        if (decl->kind == FUNCTION && !decl->owner) declare_function(program, decl);
        if (decl->kind != CONSTANT) continue;
        cx_builder *b = builder_at(program, decl->at);
        decl->global = cx_global_declare(b, decl->name, type_for(b, NULL), 0);
        cx_global_initialize(b, decl->global, lower(program, decl->body, NULL));
    }
}

/* Releases the result, and the trees that gave it. */
static bool take_integer(Program *program, cx_value *result, int64_t *value) {
    bool is_known = result != NULL;
    *value = cx_value_integer(result);
    cx_value_free(result);
    cx_builder_clear(program->builder);
    return is_known;
}

bool try_to_fold(Program *program, const Node *node, const Decl *function, int64_t *value) {
    cx_value *result;
    cx_evaluate(program->builder, lower(program, node, function), CX_EVAL_FOLD, &result);
    return take_integer(program, result, value);
}

/* Arguments that are not constant matter only if the precondition reads them. */
void check_precondition(Program *program, const Node *call, const Decl *function) {
    const Decl *callee = call->decl;
    if (!callee->precondition) return;
    cx_expr *arguments[MAX_ITEMS], *object = lower_operands(program, call, function, arguments);
    cx_value *result;
    int64_t holds;
    cx_evaluate_within(program->builder, callee->function, object, arguments, call->operand_count,
                       lower(program, callee->precondition, callee), CX_EVAL_QUIET, &result);
    if (take_integer(program, result, &holds) && !holds)
        report_error(program, call->at, "this call breaks the precondition of", callee->name);
}
