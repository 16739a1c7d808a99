#include "bytecode/ast/declaration.h"

#include "bytecode/ast/expr.h"

Local *local_declare(Program *program, const Name *name, const Type *type, Loc loc) {
    Local *local = ARENA_NEW(program->node_arena, Local);
    *local = (Local){.name = name, .type = type, .loc = loc};
    return local;
}

Global *global_declare(Program *program, GlobalKind kind, const Name *name, const Type *type,
                       Loc loc) {
    Global *global = ARENA_NEW(&program->arena, Global);
    *global = (Global){.name = name, .type = type, .loc = loc, .kind = kind};
    return global;
}

Global *global_declare_string(Program *program, const Type *element, const void *units,
                              size_t count, Loc loc) {
    const Type *type = type_get_array(type_add_qualifiers(element, QUAL_CONST), count);
    Global *global = global_declare(program, GLOBAL_STRING, NULL, type, loc);
    global->is_readable = true;
    global->initializer = ARENA_NEW(&program->arena, Expr);
    *global->initializer = (Expr){.kind = EXPR_DATA,
                                  .loc = loc,
                                  .type = type->unqualified,
                                  .data = {units, count, (uint8_t)type_get_size(element)}};
    return global;
}

Function *function_declare(Program *program, FunctionKind kind, const Name *name, const Type *type,
                           Record *owner, Loc loc) {
    Function *function = ARENA_NEW(&program->arena, Function);
    *function = (Function){.name = name, .type = type, .loc = loc, .kind = kind, .owner = owner};
    return function;
}

static bool has_full_name(const Origin *origin) {
    return origin->entity && origin->supplier && origin->supplier->print_entity;
}

void origin_print_name(StringBuffer *text, const Origin *origin, const Name *name) {
    if (has_full_name(origin))
        origin->supplier->print_entity(text, origin->entity);
    else
        string_buffer_append(text, name ? name->text : "(unnamed)");
}

static void print_function(StringBuffer *text, const DiagnosticArg *arg) {
    const Function *function = arg->subject;
    if (function->owner && !has_full_name(&function->origin)) {
        type_print(text, function->owner->type);
        string_buffer_append(text, "::");
    }
    origin_print_name(text, &function->origin, function->name);
}

static void print_global(StringBuffer *text, const DiagnosticArg *arg) {
    const Global *global = arg->subject;
    origin_print_name(text, &global->origin, global->name);
}

DiagnosticArg arg_function(const Function *function) {
    return (DiagnosticArg){print_function, .subject = function};
}

DiagnosticArg arg_global(const Global *global) {
    return (DiagnosticArg){print_global, .subject = global};
}
