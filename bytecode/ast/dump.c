#include "bytecode/ast/dump.h"

#include "bytecode/ast/constant.h"

/* Deeper nodes keep this indentation, so that a long chain takes linear space. */
enum { MAX_INDENT = 40 };

typedef struct Dumper {
    StringBuffer *text;
    const Context *context;
    int depth;
} Dumper;

static const char *const expr_names[] = {
    [EXPR_INTEGER] = "Integer",
    [EXPR_REAL] = "Real",
    [EXPR_ZERO] = "Zero",
    [EXPR_INDETERMINATE] = "Indeterminate",
    [EXPR_DATA] = "Data",
    [EXPR_MEMBER_POINTER] = "MemberPointer",
    [EXPR_LOCAL] = "Local",
    [EXPR_GLOBAL] = "Global",
    [EXPR_FUNCTION] = "Function",
    [EXPR_FIELD] = "Field",
    [EXPR_DEREF] = "Deref",
    [EXPR_TEMPORARY] = "Temporary",
    [EXPR_MEMBER_POINTER_ACCESS] = "Apply",
    [EXPR_TYPEID] = "Typeid",
    [EXPR_ASSIGN] = "Assign",
    [EXPR_COMPOUND_ASSIGN] = "Compound",
    [EXPR_PRE_INC_DEC] = "PreStep",
    [EXPR_POST_INC_DEC] = "PostStep",
    [EXPR_THIS] = "This",
    [EXPR_LOAD] = "Load",
    [EXPR_ADDRESS] = "Address",
    [EXPR_DECAY] = "Decay",
    [EXPR_UNARY] = "Unary",
    [EXPR_BINARY] = "Binary",
    [EXPR_NEW] = "New",
    [EXPR_DELETE] = "Delete",
    [EXPR_DESTROY] = "Destroy",
    [EXPR_THROW] = "Throw",
    [EXPR_CONSTRUCT] = "Construct",
    [EXPR_AGGREGATE] = "Aggregate",
    [EXPR_ARRAY] = "Array",
    [EXPR_ARRAY_INIT_LOOP] = "ArrayEach",
    [EXPR_CAST] = "Cast",
    [EXPR_CALL] = "Call",
    [EXPR_BUILTIN] = "Builtin",
    [EXPR_CONDITIONAL] = "Conditional",
    [EXPR_COMMA] = "Comma",
    [EXPR_LET] = "Let",
    [EXPR_DEFAULT_INIT] = "DefaultInit",
    [EXPR_STATEMENTS] = "Statements",
    [EXPR_FAIL] = "Fail",
};

static const char *const cast_names[] = {
    [CAST_NO_OP] = "retype",
    [CAST_ARITHMETIC] = "arithmetic",
    [CAST_TO_BOOL] = "to-bool",
    [CAST_TO_VOID] = "to-void",
    [CAST_TO_BASE] = "to-base",
    [CAST_TO_DERIVED] = "to-derived",
    [CAST_DYNAMIC] = "dynamic",
    [CAST_TO_VOID_POINTER] = "to-void-pointer",
    [CAST_FROM_VOID_POINTER] = "from-void-pointer",
    [CAST_MEMBER_TO_DERIVED] = "member-to-derived",
    [CAST_MEMBER_TO_BASE] = "member-to-base",
    [CAST_BIT_CAST] = "bits",
    [CAST_REINTERPRET] = "reinterpret",
};

static const char *const stmt_names[] = {
    [STMT_BLOCK] = "Block",
    [STMT_EXPRESSION] = "Expression",
    [STMT_DECLARATION] = "Declaration",
    [STMT_IF] = "If",
    [STMT_LOOP] = "Loop",
    [STMT_SWITCH] = "Switch",
    [STMT_CASE] = "Case",
    [STMT_BREAK] = "Break",
    [STMT_CONTINUE] = "Continue",
    [STMT_RETURN] = "Return",
    [STMT_TRY] = "Try",
};

static void add_attribute(const Dumper *dumper, DiagnosticArg attribute) {
    string_buffer_append_char(dumper->text, ' ');
    attribute.print(dumper->text, &attribute);
}

static void add_flag(const Dumper *dumper, bool is_set, const char *name) {
    if (is_set) add_attribute(dumper, arg_string(name));
}

static void add_type(const Dumper *dumper, const Type *type) {
    string_buffer_append(dumper->text, " '");
    type_print(dumper->text, type);
    string_buffer_append_char(dumper->text, '\'');
}

static void add_local(const Dumper *dumper, const Local *local) {
    add_attribute(dumper, arg_name(local->name));
    add_type(dumper, local->type);
}

/* Starts a node's line, and returns the dumper for its children. */
static Dumper open_node(const Dumper *dumper, const char *title) {
    int indent = dumper->depth < MAX_INDENT ? dumper->depth : MAX_INDENT;
    string_buffer_format(dumper->text, "%s%*s%s", dumper->depth ? "\n" : "", 2 * indent, "", title);
    return (Dumper){dumper->text, dumper->context, dumper->depth + 1};
}

static void add_details(const Dumper *dumper, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_REAL:
    case EXPR_MEMBER_POINTER:
        string_buffer_append_char(dumper->text, ' ');
        constant_print(dumper->text, expr);
        break;
    case EXPR_DATA: add_attribute(dumper, arg_unsigned(expr->data.count)); break;
    case EXPR_LOCAL: add_attribute(dumper, arg_name(expr->local->name)); break;
    case EXPR_GLOBAL: add_attribute(dumper, arg_global(expr->global)); break;
    case EXPR_FUNCTION: add_attribute(dumper, arg_function(expr->function)); break;
    case EXPR_FIELD: add_attribute(dumper, arg_name(expr->select.field->name)); break;
    case EXPR_TEMPORARY:
        add_flag(dumper, expr->temporary.duration == DURATION_SCOPE, "extended");
        break;
    case EXPR_CONSTRUCT: add_attribute(dumper, arg_function(expr->construct.constructor)); break;
    case EXPR_CAST: add_attribute(dumper, arg_string(cast_names[expr->cast.kind])); break;
    case EXPR_BUILTIN: add_attribute(dumper, arg_string(builtin_get_name(expr->builtin.id))); break;
    case EXPR_LET:
    case EXPR_ARRAY_INIT_LOOP: add_attribute(dumper, arg_name(expr->let.local->name)); break;
    case EXPR_FAIL: add_attribute(dumper, arg_string(reason_name(expr->failure.reason))); break;
    default: add_flag(dumper, expr->op != OP_NONE, operator_get_spelling(expr->op));
    }
}

static bool is_too_deep(const Dumper *dumper) {
    if (!context_stack_is_low(dumper->context)) return false;
    open_node(dumper, "...");
    return true;
}

static void add_stmt(Dumper *dumper, const Stmt *stmt);

static void add_expr(void *state, const Expr *expr) {
    const Dumper *dumper = state;
    if (!expr || is_too_deep(dumper)) return;
    Dumper inner = open_node(dumper, expr_names[expr->kind]);
    add_details(dumper, expr);
    add_type(dumper, expr->type);
    add_flag(dumper, expr->is_glvalue, "glvalue");
    add_flag(dumper, expr->is_virtual, "virtual");
    if (expr->kind == EXPR_STATEMENTS) add_stmt(&inner, expr->statements.block);
    expr_visit_operands(expr, add_expr, &inner);
}

static void add_label(const Dumper *dumper, const Stmt *stmt) {
    add_flag(dumper, stmt->label.is_default, "default");
    if (stmt->label.is_default) return;
    string_buffer_append_char(dumper->text, ' ');
    string_buffer_append_signed(dumper->text, (Int128)stmt->label.low);
    if (stmt->label.high == stmt->label.low) return;
    string_buffer_append(dumper->text, " ... ");
    string_buffer_append_signed(dumper->text, (Int128)stmt->label.high);
}

static void add_handlers(const Dumper *dumper, const Stmt *stmt) {
    for (uint32_t i = 0; i < stmt->try_block.handlers.count; ++i) {
        const Handler *handler = &stmt->try_block.handlers.items[i];
        Dumper inner = open_node(dumper, "Catch");
        if (handler->type) add_type(dumper, handler->type);
        add_stmt(&inner, handler->body);
    }
}

static void add_stmt(Dumper *dumper, const Stmt *stmt) {
    if (!stmt || is_too_deep(dumper)) return;
    Dumper inner = open_node(dumper, stmt_names[stmt->kind]);
    switch (stmt->kind) {
    case STMT_BLOCK:
        for (uint32_t i = 0; i < stmt->block.statements.count; ++i)
            add_stmt(&inner, stmt->block.statements.items[i]);
        break;
    case STMT_EXPRESSION:
    case STMT_RETURN: add_expr(&inner, stmt->expr); break;
    case STMT_DECLARATION:
        add_local(dumper, stmt->declaration.local);
        add_expr(&inner, stmt->declaration.value);
        break;
    case STMT_IF:
        add_expr(&inner, stmt->branch.condition);
        add_stmt(&inner, stmt->branch.if_true);
        add_stmt(&inner, stmt->branch.if_false);
        break;
    case STMT_LOOP:
        add_flag(dumper, stmt->loop.is_do_while, "tests-last");
        add_stmt(&inner, stmt->loop.condition_declaration);
        add_expr(&inner, stmt->loop.condition);
        add_stmt(&inner, stmt->loop.body);
        add_expr(&inner, stmt->loop.step);
        break;
    case STMT_SWITCH:
        add_expr(&inner, stmt->selection.value);
        add_stmt(&inner, stmt->selection.body);
        break;
    case STMT_CASE: add_label(dumper, stmt); break;
    case STMT_TRY:
        add_stmt(&inner, stmt->try_block.body);
        add_handlers(&inner, stmt);
        break;
    default: break;
    }
}

static Dumper make_dumper(StringBuffer *text, const Type *type) {
    return (Dumper){text, type->program->context};
}

void dump_expr(StringBuffer *text, const Expr *expr) {
    Dumper dumper = make_dumper(text, expr->type);
    add_expr(&dumper, expr);
    string_buffer_append_char(text, '\n');
}

void dump_function(StringBuffer *text, const Function *function) {
    Dumper dumper = make_dumper(text, function->type), inner = open_node(&dumper, "Function");
    add_attribute(&dumper, arg_function(function));
    add_type(&dumper, function->type);
    add_flag(&dumper, function->is_constexpr, function->is_consteval ? "consteval" : "constexpr");
    add_flag(&dumper, function->is_virtual, "virtual");
    for (uint32_t i = 0; i < function->params.count; ++i) {
        open_node(&inner, "Parameter");
        add_local(&inner, function->params.items[i]);
    }
    for (uint32_t i = 0; i < function->inits.count; ++i) {
        const MemberInit *init = &function->inits.items[i];
        Dumper value = open_node(&inner, "Initialize");
        if (init->base) add_type(&inner, init->base->record->type);
        if (init->fields.count) add_attribute(&inner, arg_name(vec_last(&init->fields)->name));
        add_expr(&value, init->value);
    }
    add_stmt(&inner, function->body);
    string_buffer_append_char(text, '\n');
}

void dump_global(StringBuffer *text, const Global *global) {
    Dumper dumper = make_dumper(text, global->type), inner = open_node(&dumper, "Global");
    add_attribute(&dumper, arg_global(global));
    add_type(&dumper, global->type);
    add_flag(&dumper, global->is_constexpr, "constexpr");
    add_expr(&inner, global->initializer);
    string_buffer_append_char(text, '\n');
}

static void add_numeric_attribute(const Dumper *dumper, const char *name, uint64_t value) {
    string_buffer_format(dumper->text, " %s=", name);
    string_buffer_append_unsigned(dumper->text, value);
}

static void add_base(const Dumper *dumper, const Base *base) {
    open_node(dumper, base->is_virtual ? "VirtualBase" : "Base");
    add_type(dumper, base->record->type);
    add_numeric_attribute(dumper, "offset", base->offset);
}

void dump_record(StringBuffer *text, const Record *record) {
    Dumper dumper = make_dumper(text, record->type);
    Dumper inner = open_node(&dumper, record->is_union ? "Union" : "Record");
    add_type(&dumper, record->type);
    add_numeric_attribute(&dumper, "size", record->size);
    add_numeric_attribute(&dumper, "align", record->align);
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (!record->bases.items[i]->is_virtual) add_base(&inner, record->bases.items[i]);
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        open_node(&inner, "Field");
        add_attribute(&inner, arg_name(field->name));
        add_type(&inner, field->type);
        add_numeric_attribute(&inner, "offset", field->bit_offset / 8);
        if (!field->is_bit_field) continue;
        add_numeric_attribute(&inner, "bit", field->bit_offset % 8);
        add_numeric_attribute(&inner, "width", field->bit_width);
    }
    for (uint32_t i = 0; i < record->virtual_bases.count; ++i)
        add_base(&inner, record->virtual_bases.items[i]);
    for (uint32_t i = 0; i < record->virtuals.count; ++i) {
        open_node(&inner, "Virtual");
        add_attribute(&inner, arg_function(record->virtuals.items[i]));
    }
    string_buffer_append_char(text, '\n');
}
