/* tag_rules.c: what classes and enumerations share in how they may be declared, [dcl.pre],
 * [class.pre], [dcl.enum], [dcl.type.elab]. */
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/name/search.h"

Entity *find_tag_owner(Sema *sema, const Syntax *id) {
    Loc loc = sema_loc(sema, id);
    Qualifier qualifier = elaborate_declarative_qualifier(sema, id->id.qualifier);
    Entity *owner = qualifier.owner;
    if (!owner && qualifier.type)
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_dependent_owner, arg_type(qualifier.type)));
    /* An instantiation elaborates the definition in the scope of its class. */
    if (!owner || (sema->instantiation && !sema->env.body)) return owner;
    const Scope *decl_scope = scope_get_declaration_target(sema->env.scope);
    if (decl_scope->kind == SCOPE_CLASS && decl_scope->entity == owner)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_extra_qualification, arg_name(id->name))),
               NULL;
    if (decl_scope->kind == SCOPE_BLOCK && decl_scope->is_dependent)
        return owner; /* it has no function yet */
    if (!entity_encloses(decl_scope->kind == SCOPE_BLOCK ? sema->env.function : decl_scope->entity,
                         owner))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_qualified_here, arg_entity(owner))),
               NULL;
    return owner;
}

static bool is_allowed_in_anonymous_class(const Syntax *member) {
    if (member->kind != SYNTAX_DECLARATION) return member->kind != SYNTAX_TEMPLATE;
    const Syntax *specifiers = member->typed.specifiers, *type = specifiers->specifiers.type;
    if (specifiers->flags & (SYN_TYPEDEF | SYN_STATIC)) return false;
    if (type && (type->flags & SYN_HAS_BODY) && type->tag.name) return false;
    FOR_SYNTAX (declarator, member->typed.declarator)
        if (syntax_get_function(declarator)) return false;
    return true;
}

void check_anonymous_class(Sema *sema, const Entity *anonymous, const Syntax *definition) {
    if (anonymous->is_system || sema->language.is_c) return;
    FOR_SYNTAX (member, definition->tag.members)
        if (!is_allowed_in_anonymous_class(member))
            sema_error(sema, sema_loc(sema, member), PARTIAL_DIAGNOSTIC(msg_anonymous_member));
    const EntityList *fields = &anonymous->class_->fields;
    for (uint32_t i = 0; i < fields->count; ++i)
        if (fields->items[i]->access != ACCESS_PUBLIC)
            sema_error(sema, entity_get_loc(sema, fields->items[i]),
                       PARTIAL_DIAGNOSTIC(msg_anonymous_member));
}

void check_declares_tag(Sema *sema, const Syntax *specifiers) {
    if (sema_token(sema, specifiers->at)->flags & TOKEN_IN_SYSTEM_HEADER) return;
    const Syntax *tag = specifiers->specifiers.type;
    Loc loc = sema_loc(sema, specifiers);
    if (!tag ||
        (tag->kind != SYNTAX_CLASS && tag->kind != SYNTAX_ENUM && tag->kind != SYNTAX_ELABORATED)) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_declares_nothing));
        return;
    }
    const Syntax *id = tag->tag.name;
    bool is_member = sema->env.scope->kind == SCOPE_CLASS;
    if (!id && tag->kind == SYNTAX_CLASS && tag->op != TOKEN_UNION && !is_member &&
        !(specifiers->flags & SYN_TYPEDEF))
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_anonymous_struct_outside_class));
    if (tag->flags & SYN_HAS_BODY) return;
    if (id->id.qualifier)
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_qualified_forward_declaration, arg_name(id->name)));
}
