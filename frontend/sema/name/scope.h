/* scope.h: creating entities and scopes, and binding names. No rule of redeclaration is
 * checked here. */
#ifndef FRONTEND_SEMA_NAME_SCOPE_H
#define FRONTEND_SEMA_NAME_SCOPE_H

#include "frontend/sema/sema.h"

/* Its parent and access are those of a declaration in the current scope. A function gets its empty
 * Callable, a variable its Variable and a class its Class. */
Entity *entity_new(Sema *sema, EntityKind kind, const Name *name, TokenIndex at);
/* Keeps the syntax of its declaration in the current scope, for inspect/written.h. */
void entity_keep_syntax(Sema *sema, Entity *entity, const Syntax *specifiers,
                        const Syntax *declarator);
/* With its scopes and template arguments, as Clang shows it: ns::A<int>::f. */
void entity_print(StringBuffer *text, const Entity *entity);
DiagnosticArg arg_entity(const Entity *entity);
/* Spaced as in the source. Once more than `max_length` bytes are printed, it ends with "...". */
void print_tokens(const Sema *sema, StringBuffer *text, TokenRange range, size_t max_length);
/* A function or function template with its parameters: int ns::f(long) const. */
DiagnosticArg arg_signature(const Entity *function);
/* The same, but with the names of its types as they are written, typedefs included. */
void entity_print_written_signature(const Sema *sema, StringBuffer *text, const Entity *function);
/* Whether it is declared directly in namespace std, inline namespaces aside, under this name. */
bool entity_is_std(const Entity *entity, const char *name);
/* The same for a class or enumeration; false for any other type. */
bool type_is_std(const Type *type, const char *name);

static inline bool function_has_implicit_object(const Entity *function) {
    return entity_is_member(function) && !function->is_static &&
           !function->callable->has_explicit_object;
}

Scope *scope_new(Sema *sema, ScopeKind kind, Scope *parent, Entity *entity);
/* Allocated in the transient arena, so freed by transient_end. */
Scope *scope_new_transient(Sema *sema, ScopeKind kind, Scope *parent, Entity *entity);
/* Makes a child of the current scope current. */
Scope *scope_push(Sema *sema, ScopeKind kind, Entity *entity);
void scope_pop(Sema *sema);
/* The environment of a declarator whose name is a member of `target`: the current template heads
 * and `target`'s classes and namespaces, in the order of [temp.local]. */
Scope *scope_reenter(Sema *sema, Scope *target);
/* The same for a whole declaration, whose specifiers do not see `target`, [basic.scope.class]. */
Scope *scope_reenter_after(Sema *sema, Scope *target, const Syntax *specifiers);
/* Where a declaration in `scope` puts its name: past template, expansion and proxy scopes. */
Scope *scope_get_declaration_target(Scope *scope);
/* The innermost ones around `scope`, seeing through proxies; the class may be NULL. */
Entity *scope_get_namespace(const Scope *scope);
Entity *scope_get_class(const Scope *scope);
/* The class whose member is declared in `scope`, past its parameters and template heads; or NULL.
 */
Entity *scope_get_declaring_class(const Scope *scope);
/* The outermost class whose member-specification directly contains `scope`. NULL in a template,
 * whose initializers and default arguments are instantiated on demand. */
const Entity *scope_get_outermost_class(const Scope *scope);
/* NULL where `this` cannot be used. */
const Type *scope_get_this_type(const Scope *scope);

/* Visible from the token after entity->at, with the entity's access; the caller may change both. */
Binding *scope_bind(Sema *sema, Scope *scope, const Name *name, Entity *entity);
/* A SCOPE_TEMPLATE has no bindings for its parameters: there is one for every specialization. */
static inline Entity *scope_find_template_parameter(const Scope *scope, const Name *name) {
    const Syntax *parameter = scope->head.syntax->head.parameters;
    for (uint32_t i = 0; i < scope->head.parameters.count; ++i, parameter = parameter->next)
        if (parameter->name == name) return scope->head.parameters.items[i];
    return NULL;
}
static inline Binding *scope_get_bindings(const Scope *scope, const Name *name) {
    return map_get(&scope->bindings, name);
}

#endif
