/* declare_class.c: class templates, their specializations, and member classes outside them. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/template/templated_declaration.h"

static bool is_defining_declaration(const TemplatedDeclaration *templated) {
    return templated->own.declarator->kind == SYNTAX_CLASS;
}

/* [dcl.type.elab] */
static bool check_class_key(Sema *sema, const TemplatedDeclaration *templated,
                            const Template *primary) {
    return (templated->own.declarator->op == TOKEN_UNION) ==
               (primary->first.declarator->op == TOKEN_UNION) ||
           report_conflict(sema, templated->loc,
                           PARTIAL_DIAGNOSTIC(msg_class_key_differs, arg_entity(primary->entity)),
                           primary->entity);
}

static Entity *begin_pattern(Sema *sema, const TemplatedDeclaration *templated,
                             Template *template_) {
    const TemplateDeclaration *own = &templated->own;
    Scope *open = template_->first.head == own->head ? template_prepare(sema, template_)->open
                                                     : head_open(sema, own->head, own->enclosing);
    return pattern_class_new(sema, template_, own->declarator, open);
}

/* [namespace.memdef]: the lookup of a friend stops at the innermost enclosing namespace. */
static Template *find_friend_template(Sema *sema, const TemplatedDeclaration *templated) {
    LookupResult found = lookup_unqualified(sema, templated->name, templated->id->at, LOOKUP_TYPE);
    Entity *named =
        lookup_get_entity(&found) ? get_named_template(lookup_get_entity(&found)) : NULL;
    if (lookup_get_entity(&found) && !named && entity_is_member(lookup_get_entity(&found)))
        report_conflict(sema, templated->loc,
                        PARTIAL_DIAGNOSTIC(msg_different_kind, arg_name(templated->name)),
                        lookup_get_entity(&found));
    if (!named || named->template_kind != TEMPLATE_CLASS) return NULL;
    const Entity *enclosing = named->parent;
    while (enclosing && (enclosing->kind != ENTITY_NAMESPACE || enclosing->is_inline) &&
           enclosing != templated_declaration_get_target(templated)->entity)
        enclosing = enclosing->parent;
    return enclosing == templated_declaration_get_target(templated)->entity || named->is_system
               ? named->template_
               : NULL;
}

static bool check_friend_redeclaration(Sema *sema, const TemplatedDeclaration *templated,
                                       Template *earlier) {
    if (templated_declaration_is_in_system_header(sema, templated)) return true;
    return check_heads_match(sema, templated, earlier) && check_class_key(sema, templated, earlier);
}

static bool redeclare_primary(Sema *sema, const TemplatedDeclaration *templated, Binding *earlier) {
    Template *template_ = earlier->entity->template_;
    bool is_definition = is_defining_declaration(templated);
    if (!check_class_key(sema, templated, template_)) return false;
    if (templated->owner && !templated->class_heads.count && !is_definition)
        return sema_error(
            sema, templated->loc,
            PARTIAL_DIAGNOSTIC(msg_qualified_class_template, arg_entity(template_->entity)));
    if (earlier->is_hidden) earlier->visible_from = templated->id->at + 1;
    earlier->is_hidden = false;
    return templated_declaration_redeclare(sema, templated, template_, is_definition);
}

static Template *declare_primary(Sema *sema, const TemplatedDeclaration *templated) {
    Template *template_ =
        templated->is_friend && !templated->owner ? find_friend_template(sema, templated) : NULL;
    Binding *earlier = templated_declaration_find(templated, TEMPLATE_CLASS);
    if (!template_ && earlier && templated->is_friend) template_ = earlier->entity->template_;
    if (template_) return check_friend_redeclaration(sema, templated, template_) ? template_ : NULL;
    if (earlier)
        return redeclare_primary(sema, templated, earlier) ? earlier->entity->template_ : NULL;
    if (templated->owner) return templated_declaration_report_no_member(sema, templated), NULL;
    template_ = templated_declaration_new_template(sema, templated, TEMPLATE_CLASS);
    if (is_defining_declaration(templated)) template_->definition = &template_->first;
    return templated_declaration_bind(sema, templated, template_) ? template_ : NULL;
}

static Template *declare_partial(Sema *sema, const TemplatedDeclaration *templated) {
    Template *primary = templated_declaration_require_primary(sema, templated, TEMPLATE_CLASS);
    if (!primary || !check_class_key(sema, templated, primary)) return NULL;
    if (templated_declaration_owner_is_pattern(templated))
        templated_declaration_add_out_of_line(sema, templated, primary->entity, true);
    return partial_declare(sema, primary, &templated->own, is_defining_declaration(templated));
}

/* Attaches the definition of a class that is not a pattern. Unless `is_parsing`, it is deferred. */
static Entity *attach_definition(Sema *sema, const TemplatedDeclaration *templated, Entity *entity,
                                 bool is_explicit, bool is_parsing) {
    Class *class_ = entity->class_;
    if (class_->state != CLASS_DECLARED && (!is_explicit || is_defining_declaration(templated))) {
        const Message *message =
            is_explicit ? &msg_redefinition : &msg_specialization_after_instantiation;
        return report_conflict(sema, templated->loc,
                               PARTIAL_DIAGNOSTIC(*message, arg_entity(entity)), entity),
               NULL;
    }
    class_->is_templated = sema->instantiation != NULL;
    class_->definition = (ScopedSyntax){0};
    if (!is_defining_declaration(templated)) return entity;
    const Syntax *tag = templated->own.declarator;
    entity->at = templated->id->at;
    entity->is_system = (sema_token(sema, tag->at)->flags & TOKEN_IN_SYSTEM_HEADER) != 0;
    class_->key = tag->op;
    class_->record->is_union = tag->op == TOKEN_UNION;
    entity->members->parent = templated->own.enclosing;
    if (!is_parsing) class_->definition = (ScopedSyntax){tag, templated->own.enclosing};
    return entity;
}

static Entity *declare_explicit_specialization(Sema *sema, const TemplatedDeclaration *templated,
                                               bool is_parsing) {
    if (!(templated->id->flags & SYN_HAS_ARGUMENTS) ||
        templated_declaration_owner_is_pattern(templated))
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_specialization_needs_arguments,
                                             arg_name(templated->name))),
               NULL;
    Template *primary = templated_declaration_require_primary(sema, templated, TEMPLATE_CLASS);
    if (!primary || !check_class_key(sema, templated, primary)) return NULL;
    bool saved_skips_access = sema->env.skips_access_checks;
    sema->env.skips_access_checks = true;
    const Type *type = elaborate_template_type(sema, primary->entity, templated->id);
    sema->env.skips_access_checks = saved_skips_access;
    if (!type || type->kind != TYPE_RECORD) return NULL;
    Entity *entity = get_class_entity(type);
    if (!attach_definition(sema, templated, entity, get_specialization_entry(entity)->is_explicit,
                           is_parsing))
        return NULL;
    get_specialization_entry(entity)->is_explicit = true;
    return entity;
}

static Entity *declare_member_class(Sema *sema, const TemplatedDeclaration *templated,
                                    bool is_parsing) {
    const Binding *binding =
        find_own_binding(templated->owner->members, templated->name, ENTITY_CLASS);
    if (!binding) return templated_declaration_report_no_member(sema, templated), NULL;
    Entity *member = binding->entity;
    if (templated->is_friend) return add_templated_friend(sema, templated, member), member;
    if (!templated_declaration_owner_is_pattern(templated)) {
        if (!attach_definition(sema, templated, member, is_explicitly_specialized(sema, member),
                               is_parsing))
            return NULL;
        mark_explicit_member(sema, member);
        return member;
    }
    if (!is_defining_declaration(templated) ||
        !templated_declaration_add_out_of_line(sema, templated, member, false))
        return NULL;
    if (member->class_->state != CLASS_DECLARED)
        return templated_declaration_report_redefinition(sema, templated, member), NULL;
    member->members->parent = templated->own.enclosing;
    return member;
}

Entity *declare_templated_class(Sema *sema, const TemplatedDeclaration *templated,
                                bool is_parsing) {
    if (!templated->own.head) return declare_member_class(sema, templated, is_parsing);
    if (templated_declaration_is_explicit(templated))
        return declare_explicit_specialization(sema, templated, is_parsing);
    bool is_partial = (templated->id->flags & SYN_HAS_ARGUMENTS) != 0;
    if (templated->is_friend && (is_partial || is_defining_declaration(templated)))
        return sema_error(sema, templated->loc, PARTIAL_DIAGNOSTIC(msg_friend_class_template)),
               NULL;
    Template *template_ =
        is_partial ? declare_partial(sema, templated) : declare_primary(sema, templated);
    if (!template_) return NULL;
    if (templated->is_friend) add_templated_friend(sema, templated, template_->entity);
    if (!is_parsing) return template_->entity;
    return !is_partial || partial_prepare(sema, template_)
               ? begin_pattern(sema, templated, template_)
               : NULL;
}
