/* declare_member_function.c: a member function of a class template that is no template itself,
 * defined outside the class or named as a friend, [temp.mem.func], [temp.friend]. */
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/function_declaration.h"

static bool may_be_member(const TemplatedDeclaration *templated, const Binding *binding) {
    const Entity *member = binding->entity;
    if (binding->is_using || member->kind != ENTITY_FUNCTION) return false;
    const Syntax *declarator =
        member->lazy ? member->lazy->declarator : member->callable->source.declaration.syntax;
    return declarator && function_declarators_may_match(declarator, templated->own.declarator);
}

Entity *find_corresponding_member(Sema *sema, const TemplatedDeclaration *templated,
                                  const Entity *declared) {
    bool with_result = templated->name == sema->names.conversion;
    const TemplateTerm *signature = get_function_signature(sema, declared, with_result);
    for (const Binding *binding = scope_get_bindings(templated->owner->members, templated->name);
         binding; binding = binding->next)
        if (may_be_member(templated, binding) &&
            entity_resolve(sema, binding->entity, templated->loc) &&
            get_function_signature(sema, binding->entity, with_result) == signature)
            return binding->entity;
    return NULL;
}

/* The member that `templated` declares, if the syntax leaves exactly one candidate; else NULL. */
static Entity *find_sole_candidate(const TemplatedDeclaration *templated) {
    Entity *candidate = NULL;
    for (const Binding *binding = scope_get_bindings(templated->owner->members, templated->name);
         binding; binding = binding->next) {
        if (!may_be_member(templated, binding)) continue;
        if (candidate) return NULL;
        candidate = binding->entity;
    }
    return candidate;
}

static bool check_member_definition(Sema *sema, const TemplatedDeclaration *templated,
                                    Entity *member, Entity *declared) {
    if (member->type->signature->result != declared->type->signature->result)
        return report_conflict(sema, templated->loc,
                               PARTIAL_DIAGNOSTIC(msg_different_result, arg_entity(member)),
                               member);
    return templated->is_friend || check_redeclared_function(sema, templated, member, declared);
}

/* Reports and returns NULL unless `templated` is a valid redeclaration of a member. */
static Entity *find_redeclared_member(Sema *sema, const TemplatedDeclaration *templated) {
    bool is_checked = templated_declaration_is_checked(sema, templated);
    Entity *member = is_checked ? NULL : find_sole_candidate(templated);
    if (member) return member;

    Entity *declared = elaborate_unbound_function(sema, templated);
    if (!declared) return NULL;
    member = find_corresponding_member(sema, templated, declared);
    if (!member) {
        templated_declaration_report_no_member(sema, templated);
        return NULL;
    }
    if (is_checked && !check_member_definition(sema, templated, member, declared)) return NULL;
    return member;
}

static bool define_member(Sema *sema, const TemplatedDeclaration *templated, const Entity *member) {
    if (!is_function_definition(templated->own.declarator))
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_member_redeclared, arg_entity(member)));
    if (!member->lazy && is_function_definition(member->callable->source.declaration.syntax))
        return templated_declaration_report_redefinition(sema, templated, member);
    return templated_declaration_add_out_of_line(sema, templated, member, false);
}

Entity *declare_pattern_member(Sema *sema, const TemplatedDeclaration *templated) {
    Entity *member = find_redeclared_member(sema, templated);
    if (!member) return NULL;
    if (!templated->is_friend) return define_member(sema, templated, member) ? member : NULL;
    add_templated_friend(sema, templated, member);
    return member;
}
