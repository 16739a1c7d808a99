/* declare_alias.c: alias templates, [temp.alias]. */
#include "frontend/sema/template/templated_declaration.h"

/* Elaborates the type-id with each parameter bound to itself. It must give the same type as
 * `earlier`, unless that is NULL. */
static void check_aliased_type(Sema *sema, const TemplatedDeclaration *templated, Template *alias,
                               Entity *earlier) {
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    TermList parameters = head_get_arguments(sema, alias->open);
    SpecializationEntry *entry = specialization_entry_get(sema, alias, parameters, templated->loc);
    const Type *type = entry ? specialization_entry_get_type(sema, entry, NO_LOC) : NULL;
    const Type *earlier_type =
        type && earlier ? template_apply(sema, earlier, parameters, templated->loc) : NULL;
    if (earlier_type && type_strip_alias(type) != type_strip_alias(earlier_type))
        templated_declaration_report_redefinition(sema, templated, earlier);
    arena_rewind(get_scratch_arena(sema), mark);
    alias->entity->is_invalid = !type;
}

Entity *declare_alias_template(Sema *sema, const TemplatedDeclaration *templated) {
    bool is_specialization = templated->owner || templated_declaration_is_explicit(templated) ||
                             (templated->id->flags & SYN_HAS_ARGUMENTS);
    if (is_specialization) {
        sema_error(sema, templated->loc,
                   PARTIAL_DIAGNOSTIC(msg_cannot_specialize, arg_string("an alias template")));
        return NULL;
    }
    const Binding *binding = templated_declaration_find(templated, TEMPLATE_ALIAS);
    Template *alias = templated_declaration_new_template(sema, templated, TEMPLATE_ALIAS);
    /* A member cannot be redeclared, [class.mem.general], which binding its name reports. */
    Entity *earlier = binding && !entity_is_member(alias->entity) ? binding->entity : NULL;
    if (!earlier && !templated_declaration_bind(sema, templated, alias)) return NULL;

    if (!templated_declaration_is_checked(sema, templated) || alias->first.enclosing->is_dependent)
        return alias->entity;
    if (earlier && !check_heads_match(sema, templated, earlier->template_)) return NULL;
    check_aliased_type(sema, templated, alias, earlier);
    return alias->entity;
}
