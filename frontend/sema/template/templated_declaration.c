/* templated_declaration.c: assigns a declaration's template heads to the classes in its qualifier
 * and to the declaration itself, [temp.mem], [temp.expl.spec]. */
#include "frontend/sema/template/templated_declaration.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/name/search.h"

static uint32_t count_required_heads(const Sema *sema, const Entity *owner) {
    uint32_t count = 0;
    for (; owner && owner->kind == ENTITY_CLASS && !is_explicitly_specialized(sema, owner);
         owner = owner->parent)
        count += class_requires_head(owner);
    return count;
}

bool check_needs_no_head(Sema *sema, const Entity *owner, Loc loc) {
    return !count_required_heads(sema, owner) ||
           sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_member_needs_head, arg_entity(owner)));
}

/* In `template <class T> void A<T>::f(auto)`, the invented parameter has a head of its own. Moves
 * the invented parameters of the last head to a new one. False if there are none. */
static bool split_invented_head(Sema *sema, HeadList *heads) {
    Syntax *explicit_head = syntax_copy(sema->arena, vec_last(heads));
    Syntax **tail = &explicit_head->head.parameters;
    const Syntax *parameter = explicit_head->head.parameters;
    for (; parameter && !parameter_is_invented(parameter); parameter = parameter->next) {
        *tail = syntax_copy(sema->arena, parameter);
        tail = &(*tail)->next;
    }
    if (!parameter) return false;
    *tail = NULL;
    Syntax *invented_head = syntax_new(sema->arena, SYNTAX_TEMPLATE, parameter->at);
    invented_head->head.parameters = (Syntax *)parameter;
    vec_last(heads) = explicit_head;
    vec_push(get_scratch_arena(sema), heads, invented_head);
    return true;
}

/* A pattern needs a head equivalent to that of its definition; an instantiation, `template <>`. */
static bool head_matches_class(Sema *sema, const TemplatedDeclaration *templated,
                               const Syntax *head, const Entity *class_entity) {
    uint32_t parameter_count = syntax_count_list(head->head.parameters);
    if (!class_entity->class_->is_pattern) return parameter_count == 0;
    Scope *class_head = class_entity->members->parent;
    if (parameter_count != class_head->head.parameters.count) return false;
    if (class_entity->is_system || !templated_declaration_is_checked(sema, templated)) return true;
    return head_get_signature(sema, class_head, true) ==
           head_get_signature(sema, head_open(sema, head, class_head->parent), true);
}

/* Checks the first `count` of `heads` against the classes of the qualifier, innermost first. */
static bool check_class_heads(Sema *sema, const TemplatedDeclaration *templated, HeadList heads,
                              uint32_t count) {
    for (const Entity *owner = templated->owner; count; owner = owner->parent) {
        if (!class_requires_head(owner)) continue;
        if (!head_matches_class(sema, templated, heads.items[--count], owner))
            return report_conflict(sema, templated->loc,
                                   PARTIAL_DIAGNOSTIC(msg_heads_differ, arg_entity(owner)), owner);
    }
    return true;
}

/* [dcl.meaning.general]: only a friend may name a scope that the current one does not enclose. */
static bool may_declare_in_owner(const TemplatedDeclaration *templated) {
    if (templated->owner->kind == ENTITY_ENUM) return false;
    return templated->is_friend ||
           entity_encloses(scope_get_declaration_target(templated->lexical_scope)->entity,
                           templated->owner);
}

/* Sets `templated->owner` to what the qualifier names in the current scope. */
static bool resolve_owner(Sema *sema, TemplatedDeclaration *templated) {
    Qualifier qualifier = elaborate_declarative_qualifier(sema, templated->id->id.qualifier);
    Entity *owner = templated->owner = qualifier.owner;
    if (!owner && !qualifier.type) return false;
    if (!owner)
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_dependent_owner, arg_type(qualifier.type)));
    if (!may_declare_in_owner(templated))
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_qualified_here, arg_entity(owner)));
    if (owner->kind != ENTITY_CLASS || owner->class_->is_pattern) return true;
    return type_require_complete(sema, owner->type, templated->loc);
}

/* An explicit instantiation has no heads, and a friend has none for an instantiated class. */
static uint32_t count_class_heads(const Sema *sema, const TemplatedDeclaration *templated,
                                  HeadList heads) {
    if (!heads.count) return 0;
    if (templated->is_friend && !templated_declaration_owner_is_pattern(templated)) return 0;
    return count_required_heads(sema, templated->owner);
}

/* The first `class_head_count` of `heads`, which are all open, belong to the qualifier's classes.
 */
static void assign_heads(Sema *sema, TemplatedDeclaration *templated, HeadList heads,
                         uint32_t class_head_count) {
    templated->class_heads =
        (HeadList){arena_copy(sema->arena, heads.items, class_head_count * sizeof(Syntax *)),
                   class_head_count, class_head_count};
    TemplateDeclaration *own = &templated->own;
    own->head = heads.count > class_head_count ? vec_last(&heads) : NULL;
    if (own->head) sema->env.scope = sema->env.scope->parent;
    const Syntax *specifiers = own->declarator->kind == SYNTAX_DECLARATOR ? own->specifiers : NULL;
    own->enclosing = scope_reenter_after(sema, templated->owner->members, specifiers);
}

/* Changes the current scope. */
static bool read_qualifier(Sema *sema, TemplatedDeclaration *templated, HeadList heads) {
    Scope *scope = templated->lexical_scope;
    for (uint32_t i = 0; i < heads.count; ++i) scope = head_open(sema, heads.items[i], scope);
    sema->env.scope = scope;
    if (!resolve_owner(sema, templated)) return false;

    uint32_t class_head_count = count_class_heads(sema, templated, heads);
    bool lacks_own_head = class_head_count && heads.count == class_head_count;
    if (lacks_own_head && split_invented_head(sema, &heads))
        return read_qualifier(sema, templated, heads);
    if (heads.count < class_head_count || heads.count > class_head_count + 1)
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_head_count, arg_entity(templated->owner),
                                             arg_unsigned(class_head_count),
                                             arg_unsigned(heads.count)));
    if (!check_class_heads(sema, templated, heads, class_head_count)) return false;
    assign_heads(sema, templated, heads, class_head_count);
    return true;
}

static const Name *get_declared_name(Sema *sema, const TemplatedDeclaration *templated) {
    const TemplateDeclaration *own = &templated->own;
    if (own->declarator->kind != SYNTAX_DECLARATOR) return templated->id->name;
    const Entity *owner = templated->owner
                              ? templated->owner
                              : scope_get_declaration_target(templated->lexical_scope)->entity;
    return get_declarator_name(sema, own->specifiers, own->declarator, owner);
}

bool templated_declaration_read(Sema *sema, TemplatedDeclaration *templated, HeadList heads,
                                const Syntax *specifiers, const Syntax *declarator) {
    Scope *lexical_scope = sema->env.scope;
    *templated = (TemplatedDeclaration){
        .lexical_scope = lexical_scope,
        .own = {heads.count ? vec_last(&heads) : NULL, lexical_scope, specifiers, declarator},
        .is_friend = (get_specifier_flags(specifiers) & SYN_FRIEND) != 0};
    const Syntax *id = templated->id = get_declaration_id(&templated->own);
    templated->loc = sema_loc(sema, id ? id : declarator);
    if (!id || id->kind != SYNTAX_NAME)
        return sema_error(sema, templated->loc, PARTIAL_DIAGNOSTIC(msg_needs_name));

    bool is_valid = true;
    if (id->id.qualifier)
        is_valid = read_qualifier(sema, templated, heads);
    else if (heads.count > 1)
        is_valid = sema_error(sema, templated->loc, PARTIAL_DIAGNOSTIC(msg_extra_head));
    sema->env.scope = lexical_scope;
    templated->name = get_declared_name(sema, templated);
    return is_valid && (!heads.count || check_templated_declaration(sema, templated));
}

Scope *templated_declaration_get_target(const TemplatedDeclaration *templated) {
    if (templated->owner) return templated->owner->members;
    return templated->is_friend ? scope_get_namespace(templated->lexical_scope)->members
                                : scope_get_declaration_target(templated->lexical_scope);
}

bool templated_declaration_is_in_system_header(const Sema *sema,
                                               const TemplatedDeclaration *templated) {
    return (sema_token(sema, templated->id->at)->flags & TOKEN_IN_SYSTEM_HEADER) != 0;
}

bool templated_declaration_is_checked(const Sema *sema, const TemplatedDeclaration *templated) {
    return !templated_declaration_is_in_system_header(sema, templated) && !sema->instantiation;
}
