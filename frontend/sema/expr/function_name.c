/* function_name.c: __func__, [dcl.fct.def.general], and its GNU variants. */
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/template/template.h"

typedef struct FunctionNames {
    Global *plain, *pretty;
} FunctionNames;

/* As Clang has it, since programs take the names of types from it: T f(T) [T = int]. */
static void print_pretty_name(Sema *sema, StringBuffer *text, const Entity *function) {
    const Entity *pattern =
        function->specialization
            ? template_get_function_pattern(sema, function->specialization->primary)
            : NULL;
    if (function->callable->node && function->callable->node->is_virtual)
        string_buffer_append(text, "virtual ");
    if (function->is_static && entity_is_member(function)) string_buffer_append(text, "static ");
    entity_print_written_signature(sema, text, pattern ? pattern : function);
    size_t length = text->length;
    string_buffer_append(text, " [");
    term_print_bindings(text, function->callable->source.declaration.scope);
    if (text->length == length + 2)
        string_buffer_truncate(text, length);
    else
        string_buffer_append_char(text, ']');
}

const char *format_function_name(Sema *sema, const Entity *function, bool is_pretty) {
    if (!function) return is_pretty ? "top level" : "";
    StringBuffer text = {.memory = &sema->context->memory};
    if (is_pretty) {
        sema->prints_tag_locations = true;
        print_pretty_name(sema, &text, function);
        sema->prints_tag_locations = false;
    } else if (function->name == sema->names.constructor ||
               function->name == sema->names.destructor) {
        if (function->name == sema->names.destructor) string_buffer_append_char(&text, '~');
        if (function->parent->name) string_buffer_append(&text, function->parent->name->text);
    } else if (function->name == sema->names.conversion) {
        string_buffer_append(&text, "operator ");
        type_print(&text, function->type->signature->result);
    } else {
        string_buffer_append(&text, function->name->text);
    }
    return string_buffer_finish(&text, sema->arena);
}

/* A local class or a static variable's initializer still belongs to its enclosing function. */
static const Entity *find_enclosing_function(const Sema *sema) {
    if (sema->env.function) return sema->env.function;
    for (const Scope *scope = sema->env.scope; scope; scope = scope->parent)
        if (scope->kind == SCOPE_FUNCTION && scope->entity) return scope->entity;
    return NULL;
}

bool is_function_name_variable(const Name *name) {
    return name->text[0] == '_' && name->text[1] == '_' &&
           (name_is(name, "__func__") || name_is(name, "__FUNCTION__") ||
            name_is(name, "__PRETTY_FUNCTION__"));
}

Operand elaborate_function_name(Sema *sema, const Name *name, Loc loc) {
    bool is_pretty = name_is(name, "__PRETTY_FUNCTION__");
    const Entity *function = find_enclosing_function(sema);
    const Entity *key = function ? function : sema->global_namespace;
    Map *known = &get_expression_state(sema)->function_names;
    FunctionNames *names = map_get(known, key);
    if (!names) map_put(sema->arena, known, key, names = ARENA_NEW(sema->arena, FunctionNames));
    Global **global = is_pretty ? &names->pretty : &names->plain;
    if (!*global)
        *global =
            build_string(sema, format_function_name(sema, function, is_pretty), loc).expr->global;
    Operand result = make_operand(expr_make_global(*global, loc), LVALUE);
    result.is_string_literal = true;
    return result;
}
