/* using.c: using-declarations, [namespace.udecl] and [enum.udecl]. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/template.h"

/* What one using-declarator of a class named. */
typedef struct UsedMember {
    const Type *qualifier; /* NULL for a namespace */
    const Entity *entity;  /* NULL if it is dependent */
    const Name *name;
    const struct UsedMember *earlier;
} UsedMember;

static Entity *get_scope_owner_class(const Scope *decl_scope) {
    return decl_scope->kind == SCOPE_CLASS ? decl_scope->entity : NULL;
}

static bool is_bound(const Scope *decl_scope, const Name *name, const Entity *entity) {
    for (const Binding *binding = scope_get_bindings(decl_scope, name); binding;
         binding = binding->next)
        if (binding->entity == entity && !binding->is_hidden) return true;
    return false;
}

static bool functions_conflict(Sema *sema, Entity *a, Entity *b) {
    if (a->kind != b->kind) return false;
    if (a->kind == ENTITY_TEMPLATE) return function_templates_are_equivalent(sema, a, b);
    return !(a->is_extern_c && b->is_extern_c) &&
           signatures_share_parameters(a->type->signature, b->type->signature);
}

bool check_no_using_conflict(Sema *sema, const Scope *decl_scope, Entity *function, bool is_used,
                             Loc loc) {
    if (!entity_is_overloadable(function) || get_scope_owner_class(decl_scope) ||
        function->is_system || is_templated_scope(decl_scope) || function->is_invalid)
        return true;
    for (const Binding *binding = scope_get_bindings(decl_scope, function->name); binding;
         binding = binding->next) {
        Entity *other = binding->entity;
        if (binding->is_using == is_used || binding->is_hidden || other == function ||
            !entity_is_overloadable(other) || other->is_invalid || other->is_system ||
            !functions_conflict(sema, other, function))
            continue;
        return report_conflict(sema, loc,
                               PARTIAL_DIAGNOSTIC(msg_using_conflict,
                                                  arg_signature(is_used ? other : function),
                                                  arg_signature(is_used ? function : other)),
                               other);
    }
    return true;
}

static bool bind_used(Sema *sema, Scope *decl_scope, Entity *entity, const Syntax *at) {
    if (is_bound(decl_scope, entity->name, entity)) return true;
    if (!check_name_is_free(sema, decl_scope, entity, sema_loc(sema, at))) return false;
    if (!check_no_using_conflict(sema, decl_scope, entity, true, sema_loc(sema, at))) return false;
    Binding *binding = scope_bind(sema, decl_scope, entity->name, entity);
    binding->is_using = true;
    binding->is_dependent =
        get_dependence(sema, at->id.qualifier) ||
        (entity->kind == ENTITY_CONSTANT && !at->id.qualifier && get_dependence(sema, at));
    binding->visible_from = at->at + 1;
    binding->access = get_scope_owner_class(decl_scope) ? decl_scope->entity->class_->current_access
                                                        : ACCESS_PUBLIC;
    return true;
}

static void use_dependent(Sema *sema, Scope *decl_scope, const Syntax *name,
                          const Type *qualifier) {
    bool is_type = qualifier && (name->flags & SYN_TYPENAME);
    Entity *entity = entity_new(sema, is_type ? ENTITY_ALIAS : ENTITY_DEPENDENT,
                                get_lookup_key(sema, name), name->at);
    if (is_type) entity->type = make_dependent_member_type(sema, qualifier, name);
    entity->is_invalid = is_type && !entity->type;
    Binding *binding = scope_bind(sema, decl_scope, entity->name, entity);
    binding->is_using = binding->is_dependent = true;
}

/* [class.qual]: `B::B`, by the class's own name or by the one that the qualifier used. */
static bool names_constructors(const Syntax *name, Qualifier qualifier) {
    const Syntax *last = name->id.qualifier;
    if (name->flags & SYN_TYPENAME) return false;
    return (last->kind == SYNTAX_NAME && last->name == name->name) ||
           (qualifier.owner && qualifier.owner->name == name->name);
}

static bool check_placement(Sema *sema, const Scope *decl_scope, const LookupResult *found,
                            Entity *owner, Loc loc) {
    Entity *derived = get_scope_owner_class(decl_scope), *first = lookup_get_entity(found);
    if (first->kind == ENTITY_NAMESPACE)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_using_namespace, arg_entity(first)));
    if (first->parent && first->parent->kind == ENTITY_ENUM) return true;
    if (!derived)
        return owner->kind != ENTITY_CLASS ||
               sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_using_member_outside, arg_entity(first)));
    if (derived->class_->is_pattern) return true;
    return (owner->kind == ENTITY_CLASS &&
            record_derives_from(derived->class_->record, owner->class_->record)) ||
           sema_error(
               sema, loc,
               PARTIAL_DIAGNOSTIC(msg_using_not_base, arg_entity(owner), arg_entity(derived)));
}

static LookupResult find_unresolved(Sema *sema, const Syntax *name, Entity *owner,
                                    LookupFilter filter) {
    if (name->id.type) return lookup_name(sema, name, NULL, filter, NULL);
    Search search;
    search_begin(&search, sema, get_lookup_key(sema, name), name->at, filter);
    search_in(&search, owner);
    return search_finish(&search, true);
}

static void use_found(Sema *sema, Scope *decl_scope, const Syntax *name,
                      const LookupResult *found) {
    for (uint32_t i = 0; i < found->matches.count; ++i) {
        FoundDecl match = found->matches.items[i];
        access_check_member(sema, match, found->naming_class, NULL, sema_loc(sema, name));
        if (!bind_used(sema, decl_scope, match.entity, name)) return;
    }
}

/* A using-declaration may be repeated only in a namespace or a block. */
static bool is_repeated(Sema *sema, const Scope *decl_scope, UsedMember added) {
    Map *seen = &get_declaration_state(sema)->used_members;
    if (!get_scope_owner_class(decl_scope) || decl_scope->entity->is_system) return false;
    for (const UsedMember *used = map_get(seen, decl_scope); used; used = used->earlier)
        if (used->qualifier == added.qualifier && used->entity == added.entity &&
            used->name == added.name)
            return true;
    added.earlier = map_get(seen, decl_scope);
    map_put(sema->arena, seen, decl_scope, arena_copy(sema->arena, &added, sizeof added));
    return false;
}

static bool check_using_declarator(Sema *sema, const Syntax *name) {
    Loc loc = sema_loc(sema, name);
    if (!name->id.qualifier)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_using_unqualified));
    if (name->flags & SYN_HAS_ARGUMENTS)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_using_arguments, arg_name(name->name)));
    if (name->flags & SYN_DESTRUCTOR)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_using_destructor));
    if (name->flags & SYN_TEMPLATE_KEYWORD)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_using_template_keyword));
    return !(name->flags & SYN_TYPENAME) || check_name_is_identifier(sema, name);
}

/* A using-declarator also introduces a class or enumeration that `first` hides in its scope. */
static void use_hidden_tag(Sema *sema, Scope *decl_scope, const Syntax *name, FoundDecl first,
                           Entity *owner) {
    if (entity_is_type(first.entity) || name->id.type) return;
    LookupResult hidden_tag =
        find_unresolved(sema, name, first.found_in ? first.found_in : owner, LOOKUP_TYPE);
    if (hidden_tag.kind == LOOKUP_FOUND && hidden_tag.matches.items[0].found_in == first.found_in &&
        lookup_get_entity(&hidden_tag) != first.found_in)
        use_found(sema, decl_scope, name, &hidden_tag);
}

static void use_name(Sema *sema, Scope *decl_scope, const Syntax *name) {
    Loc loc = sema_loc(sema, name);
    if (!check_using_declarator(sema, name)) return;
    Qualifier qualifier = elaborate_qualifier(sema, name->id.qualifier, NULL);
    if (!qualifier.owner && !qualifier.type) return;
    Entity *derived = get_scope_owner_class(decl_scope), *owner = qualifier.owner;
    if (derived && qualifier.type && names_constructors(name, qualifier)) {
        if (!derived->class_->is_pattern)
            class_inherit_constructors(sema, derived, qualifier.type, loc);
        return;
    }
    LookupResult found = owner ? find_unresolved(sema, name, owner, LOOKUP_ANY)
                               : (LookupResult){.kind = LOOKUP_DEPENDENT};
    if (found.kind == LOOKUP_DEPENDENT) use_dependent(sema, decl_scope, name, qualifier.type);
    if (found.kind == LOOKUP_NOT_FOUND) report_undeclared(sema, name, owner);
    bool is_named = found.kind == LOOKUP_FOUND ||
                    (found.kind == LOOKUP_DEPENDENT && name->name && !name->id.type);
    if (is_named &&
        is_repeated(sema, decl_scope,
                    (UsedMember){qualifier.type, lookup_get_entity(&found), name->name}))
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_using_repeated, arg_name(name->name)));
    if (found.kind != LOOKUP_FOUND || !check_placement(sema, decl_scope, &found, owner, loc))
        return;
    use_found(sema, decl_scope, name, &found);
    use_hidden_tag(sema, decl_scope, name, found.matches.items[0], owner);
}

static void use_expansion(Sema *sema, Scope *decl_scope, const Syntax *name) {
    ScopedSyntaxList elements = {0};
    if (expand_pattern(sema, name, &elements) == EXPANSION_FAILED) return;
    Scope *outer = sema->env.scope;
    for (uint32_t i = 0; i < elements.count; ++i) {
        sema->env.scope = elements.items[i].scope;
        use_name(sema, decl_scope, name);
    }
    sema->env.scope = outer;
}

static void use_enum(Sema *sema, Scope *decl_scope, const Syntax *name) {
    const Type *type = elaborate_base_name(sema, name);
    if (!type) return;
    /* [enum.udecl]: its enumerators would be unknown in the template's definition. */
    if (type->kind == TYPE_TERM) {
        sema_error(sema, sema_loc(sema, name),
                   PARTIAL_DIAGNOSTIC(msg_using_dependent_enum, arg_type(type)));
        return;
    }
    if (type->kind != TYPE_ENUM) {
        sema_error(sema, sema_loc(sema, name), PARTIAL_DIAGNOSTIC(msg_not_an_enum, arg_type(type)));
        return;
    }
    const Enum *enumeration = type->enumeration;
    const Entity *entity = enumeration->origin.entity;
    if (!entity->has_enumerator_list && !is_templated_scope(entity->members))
        sema_error(sema, sema_loc(sema, name),
                   PARTIAL_DIAGNOSTIC(msg_incomplete_type, arg_type(type)));
    else if (is_repeated(sema, decl_scope, (UsedMember){type, entity}))
        sema_error(sema, sema_loc(sema, name),
                   PARTIAL_DIAGNOSTIC(msg_using_repeated, arg_type(type)));
    for (uint32_t i = 0; i < enumeration->enumerators.count; ++i) {
        const Binding *binding = scope_get_bindings(enumeration->origin.entity->members,
                                                    enumeration->enumerators.items[i].name);
        if (!bind_used(sema, decl_scope, binding->entity, name)) return;
    }
}

void declare_using(Sema *sema, const Syntax *declaration) {
    Scope *decl_scope = scope_get_declaration_target(sema->env.scope);
    FOR_SYNTAX (name, declaration->operand) {
        if (declaration->kind == SYNTAX_USING_ENUM)
            use_enum(sema, decl_scope, name);
        else if (name->kind == SYNTAX_EXPANSION)
            use_expansion(sema, decl_scope, name->operand);
        else
            use_name(sema, decl_scope, name);
    }
}
