/* declare_variable.c: variable templates, and static members of class templates outside them. */
#include "frontend/sema/template/templated_declaration.h"

static bool is_defining_declaration(const TemplatedDeclaration *templated) {
    SyntaxFlags flags = templated->own.specifiers->flags;
    if (templated->own.declarator->declarator.initializer) return true;
    bool is_in_class =
        !templated->owner && templated_declaration_get_target(templated)->kind == SCOPE_CLASS;
    return is_in_class ? (flags & (SYN_INLINE | SYN_CONSTEXPR)) != 0 : !(flags & SYN_EXTERN);
}

/* An array's bound may be left out, and constexpr implies const. */
static const Type *get_comparable_type(const Type *type, const Syntax *specifiers) {
    type = type_get_innermost_element(type);
    return specifiers->flags & SYN_CONSTEXPR ? type_add_qualifiers(type, QUAL_CONST) : type;
}

bool check_variable_redeclared(Sema *sema, const TemplatedDeclaration *templated,
                               const Entity *earlier, const Type *earlier_type) {
    if (!templated_declaration_is_checked(sema, templated) || earlier->is_system || !earlier_type)
        return true;
    const Syntax *specifiers = templated->own.specifiers;
    const Type *type = elaborate_templated_type(sema, &templated->own);
    if (!type) return false;
    if (type_has_placeholder(type) || type_has_placeholder(earlier_type) ||
        get_comparable_type(type, specifiers) == type_get_innermost_element(earlier_type))
        return true;
    return report_conflict(sema, templated->loc,
                           PARTIAL_DIAGNOSTIC(msg_different_type, arg_entity(earlier),
                                              arg_type(type), arg_type(earlier_type)),
                           earlier);
}

static bool check_member_redeclared(Sema *sema, const TemplatedDeclaration *templated,
                                    Entity *member) {
    if (!templated_declaration_is_checked(sema, templated) || member->is_system) return true;
    SyntaxFlags flags = templated->own.specifiers->flags;
    if (!entity_resolve(sema, member, templated->loc)) return false;
    if (member->declaration_syntax &&
        ((member->declaration_syntax->specifiers->flags ^ flags) & SYN_THREAD_LOCAL))
        return report_conflict(sema, templated->loc,
                               PARTIAL_DIAGNOSTIC(msg_specifier_mismatch, arg_entity(member),
                                                  arg_string("thread_local")),
                               member);
    return check_variable_redeclared(sema, templated, member, member->type);
}

/* [dcl.constexpr], [dcl.spec.auto.general], [class.static.data] */
static bool check_template_declaration(Sema *sema, const TemplatedDeclaration *templated) {
    const TemplateDeclaration *own = &templated->own;
    bool is_in_class =
        !templated->owner && templated_declaration_get_target(templated)->kind == SCOPE_CLASS;
    if (is_in_class && !(own->specifiers->flags & SYN_STATIC) &&
        !templated_declaration_is_explicit(templated))
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_field_template, arg_name(templated->name)));
    if (!templated_declaration_is_checked(sema, templated)) return true;
    if (!specifiers_forbid(sema, own->specifiers,
                           SYN_VIRTUAL | SYN_EXPLICIT | SYN_FRIEND | SYN_CONSTEVAL,
                           "a variable template", templated->loc))
        return false;
    if (!specifiers_name_type(own->specifiers))
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_needs_type, arg_name(templated->name)));
    const Type *type = elaborate_templated_type(sema, own);
    if (!type) return false;
    if (type->kind == TYPE_VOID)
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_void_variable, arg_name(templated->name)));
    bool needs_initializer =
        (type_has_placeholder(type) && !type_has_class_placeholder(type)) ||
        (own->specifiers->flags & (SYN_CONSTEXPR | SYN_EXTERN)) == (SYN_CONSTEXPR | SYN_EXTERN);
    return !needs_initializer || own->declarator->declarator.initializer || templated->owner ||
           sema_error(sema, templated->loc,
                      PARTIAL_DIAGNOSTIC(msg_variable_template_needs_initializer,
                                         arg_name(templated->name)));
}

Entity *find_static_member(Sema *sema, const TemplatedDeclaration *templated) {
    const Binding *binding = templated->owner ? find_own_binding(templated->owner->members,
                                                                 templated->name, ENTITY_VARIABLE)
                                              : NULL;
    if (binding) return binding->entity;
    if (templated->owner) return templated_declaration_report_no_member(sema, templated), NULL;
    return sema_error(
               sema, templated->loc,
               PARTIAL_DIAGNOSTIC(msg_specialization_needs_arguments, arg_name(templated->name))),
           NULL;
}

static Entity *specialize_member(Sema *sema, const TemplatedDeclaration *templated) {
    Entity *member = find_static_member(sema, templated);
    if (!member || !entity_resolve(sema, member, templated->loc) ||
        !check_member_redeclared(sema, templated, member))
        return NULL;
    Variable *info = member->variable;
    if (info->global->initializer) {
        const Message *message = is_explicitly_specialized(sema, member)
                                     ? &msg_redefinition
                                     : &msg_specialization_after_instantiation;
        return report_conflict(sema, templated->loc,
                               PARTIAL_DIAGNOSTIC(*message, arg_entity(member)), member),
               NULL;
    }
    mark_explicit_member(sema, member);
    if (!templated->own.declarator->declarator.initializer) return member;
    info->initializer = (ScopedSyntax){templated->own.declarator, templated->own.enclosing};
    info->is_constexpr |= (templated->own.specifiers->flags & SYN_CONSTEXPR) != 0;
    variable_set_type(member, member->type);
    if (!member->is_system) variable_require_initializer(sema, member, NO_LOC);
    return member;
}

static Entity *specialize_template(Sema *sema, const TemplatedDeclaration *templated) {
    Template *primary = templated_declaration_require_primary(sema, templated, TEMPLATE_VARIABLE);
    SpecializationEntry *entry = primary ? resolve_template_id(sema, primary, templated->id) : NULL;
    if (!entry || !specialization_entry_constraints_hold(sema, entry, templated->loc)) return NULL;
    const Entity *earlier = entry->entity;
    if (earlier && (!entry->is_explicit || earlier->variable->is_defined)) {
        const Message *message =
            entry->is_explicit ? &msg_redefinition : &msg_specialization_after_instantiation;
        return report_conflict(sema, templated->loc,
                               PARTIAL_DIAGNOSTIC(*message, arg_entity(earlier)), earlier),
               NULL;
    }
    entry->is_explicit = true;
    Entity *variable = specialization_entry_define_variable(sema, entry, &templated->own,
                                                            templated->own.enclosing, NO_LOC);
    /* [temp.expl.spec]: without an initializer, that of a static data member is no definition. */
    if (variable && templated->owner && entity_is_member(variable) &&
        !templated->own.declarator->declarator.initializer) {
        variable->variable->initializer.syntax = NULL;
        variable->variable->is_defined = false;
    }
    if (variable && templated_declaration_is_checked(sema, templated))
        variable_require_initializer(sema, variable, NO_LOC);
    return variable;
}

static Entity *declare_partial(Sema *sema, const TemplatedDeclaration *templated) {
    Template *primary = templated_declaration_require_primary(sema, templated, TEMPLATE_VARIABLE);
    if (!primary) return NULL;
    if (templated_declaration_owner_is_pattern(templated))
        templated_declaration_add_out_of_line(sema, templated, primary->entity, true);
    bool is_definition = is_defining_declaration(templated) &&
                         (!templated->owner || templated->own.declarator->declarator.initializer);
    Template *partial = partial_declare(sema, primary, &templated->own, is_definition);
    return partial ? partial->entity : NULL;
}

static const Type *get_template_type(Sema *sema, const Template *template_) {
    const Type *type = elaborate_templated_type(sema, &template_->first);
    return type ? get_comparable_type(type, template_->first.specifiers) : NULL;
}

static Entity *declare_primary(Sema *sema, const TemplatedDeclaration *templated) {
    const Binding *earlier = templated_declaration_find(templated, TEMPLATE_VARIABLE);
    if (earlier) {
        Template *template_ = earlier->entity->template_;
        if (!check_heads_match(sema, templated, template_) ||
            (templated_declaration_is_checked(sema, templated) &&
             !check_variable_redeclared(sema, templated, earlier->entity,
                                        get_template_type(sema, template_))))
            return NULL;
        bool is_definition = is_defining_declaration(templated) &&
                             !(templated->owner && template_->definition &&
                               !templated->own.declarator->declarator.initializer);
        return templated_declaration_redeclare(sema, templated, template_, is_definition)
                   ? earlier->entity
                   : NULL;
    }
    if (templated->owner) return templated_declaration_report_no_member(sema, templated), NULL;
    Template *template_ = templated_declaration_new_template(sema, templated, TEMPLATE_VARIABLE);
    if (is_defining_declaration(templated)) template_->definition = &template_->first;
    return templated_declaration_bind(sema, templated, template_) ? template_->entity : NULL;
}

/* A static data member of a class template, declared outside it. */
static bool redeclare_pattern_member(Sema *sema, const TemplatedDeclaration *templated,
                                     Entity *member) {
    if (!check_member_redeclared(sema, templated, member)) return false;
    bool has_initializer = templated->own.declarator->declarator.initializer != NULL;
    if (templated_declaration_is_checked(sema, templated) && member->variable->initializer.syntax &&
        has_initializer)
        return templated_declaration_report_redefinition(sema, templated, member);
    /* [depr.static.constexpr]: that is not a definition, and may be repeated. */
    bool is_constexpr = member->lazy ? (member->lazy->specifiers->flags & SYN_CONSTEXPR) != 0
                                     : member->variable->is_constexpr;
    if (is_constexpr && !has_initializer) return true;
    return templated_declaration_add_out_of_line(sema, templated, member, false);
}

Entity *declare_templated_variable(Sema *sema, const TemplatedDeclaration *templated) {
    if (!check_name_is_identifier(sema, templated->id)) return NULL;
    if (templated->own.head && !check_template_declaration(sema, templated)) return NULL;
    if (templated_declaration_is_explicit(templated)) return specialize_template(sema, templated);
    if (templated->own.head)
        return templated->id->flags & SYN_HAS_ARGUMENTS ? declare_partial(sema, templated)
                                                        : declare_primary(sema, templated);
    if (!templated_declaration_owner_is_pattern(templated))
        return specialize_member(sema, templated);
    Entity *member = find_static_member(sema, templated);
    return member && redeclare_pattern_member(sema, templated, member) ? member : NULL;
}
