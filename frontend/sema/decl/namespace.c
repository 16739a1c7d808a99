/* namespace.c: namespace definitions, aliases and using-directives, [basic.namespace]. */
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/name/search.h"

/* An original namespace of this name in the scope or its inline namespace set. */
static Entity *find_original_namespace(const Scope *scope, const Name *name) {
    const Binding *binding = find_own_binding(scope, name, ENTITY_NAMESPACE);
    if (binding && binding->entity->name == name && binding->entity->parent == scope->entity)
        return binding->entity;
    for (const UsingDirective *using = scope->directives; using; using = using->next) {
        Entity *nominated = using->nominated;
        if (!name && !nominated->name && nominated->parent == scope->entity) return nominated;
        Entity *inner =
            name && using->is_inline ? find_original_namespace(nominated->members, name) : NULL;
        if (inner) return inner;
    }
    return NULL;
}

/* Lookup recurses through inline namespaces, and `a::b::c` nests with no brackets to count. */
static bool check_depth(Sema *sema, const Scope *outer, Loc loc) {
    uint64_t depth = 0, limit = sema->context->limits.nesting;
    for (; outer; outer = outer->parent) ++depth;
    return depth <= limit ||
           sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_namespaces_too_deep, arg_unsigned(limit)));
}

void namespace_enter(Sema *sema, const Name *name, bool is_inline, TokenIndex at) {
    Scope *outer = sema->env.scope;
    Loc loc = sema_token(sema, at)->loc;
    Entity *entity = find_original_namespace(outer, name);
    if (entity && is_inline && !entity->is_inline)
        report_conflict(sema, loc, PARTIAL_DIAGNOSTIC(msg_namespace_not_inline, arg_entity(entity)),
                        entity);
    if (!entity) {
        if (!check_depth(sema, outer, loc)) return;
        entity = entity_new(sema, ENTITY_NAMESPACE, name, at);
        entity->is_inline = is_inline;
        entity->members = scope_new(sema, SCOPE_NAMESPACE, outer, entity);
        if (check_name_is_free(sema, outer, entity, loc)) scope_bind(sema, outer, name, entity);
        if (is_inline || !name)
            scope_add_directive(sema, outer, (UsingDirective){entity, at, is_inline});
    }
    sema->env.scope = entity->members;
}

static Entity *resolve_namespace_name(Sema *sema, const Syntax *name) {
    Qualifier qualifier = {0};
    LookupResult found = lookup_name(sema, name, NULL, LOOKUP_NAMESPACE, &qualifier);
    if (found.kind == LOOKUP_FOUND || found.kind == LOOKUP_ERROR) return lookup_get_entity(&found);
    if (classify_name(sema, name, NULL, LOOKUP_ANY) == NAME_UNDECLARED)
        report_undeclared(sema, name, qualifier.owner);
    else
        sema_error(sema, sema_loc(sema, name),
                   PARTIAL_DIAGNOSTIC(msg_not_a_namespace, arg_name(name->name)));
    return NULL;
}

void declare_namespace_alias(Sema *sema, const Syntax *declaration) {
    Entity *target = resolve_namespace_name(sema, declaration->operand);
    if (!target) return;
    Scope *decl_scope = scope_get_declaration_target(sema->env.scope);
    const Binding *earlier = scope_get_bindings(decl_scope, declaration->name);
    if (!earlier)
        scope_bind(sema, decl_scope, declaration->name, target)->visible_from =
            declaration->operand->at;
    else if (earlier->entity != target)
        report_conflict(sema, sema_loc(sema, declaration),
                        PARTIAL_DIAGNOSTIC(msg_redefinition, arg_name(declaration->name)),
                        earlier->entity);
}

/* The compilers accept `using namespace std` before any header has declared it. */
static void declare_std_if_missing(Sema *sema, const Syntax *name) {
    if (name->name != sema->names.std || name->id.qualifier ||
        classify_name(sema, name, NULL, LOOKUP_NAMESPACE) != NAME_UNDECLARED)
        return;
    Scope *scope = sema->env.scope;
    sema->env.scope = sema->global_namespace->members;
    namespace_enter(sema, name->name, false, name->at - 1);
    sema->env.scope = scope;
}

void declare_using_directive(Sema *sema, const Syntax *declaration) {
    declare_std_if_missing(sema, declaration->operand);
    Entity *nominated = resolve_namespace_name(sema, declaration->operand);
    if (nominated)
        scope_add_directive(sema, scope_get_declaration_target(sema->env.scope),
                            (UsingDirective){nominated, declaration->operand->at + 1});
}
