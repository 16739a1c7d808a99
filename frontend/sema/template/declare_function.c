/* declare_function.c: declarations and redeclarations of function templates, [temp.fct]. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/enable_if/condition.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/function_declaration.h"

/* Each instantiation defines its friends again. A constraint may make those distinct,
 * [temp.friend].
 */
static bool is_redefinition_checked(Sema *sema, const TemplatedDeclaration *templated) {
    const TemplateDeclaration *own = &templated->own;
    return templated_declaration_is_checked(sema, templated) ||
           (templated->is_friend && !templated_declaration_is_in_system_header(sema, templated) &&
            !own->declarator->declarator.constraint && !head_get_constraints(sema, own->head));
}

static bool may_redeclare(Sema *sema, const TemplatedDeclaration *templated,
                          const Binding *binding) {
    if (binding->is_using || !entity_is_template(binding->entity, TEMPLATE_FUNCTION)) return false;
    const Template *earlier = binding->entity->template_;
    bool both_define = earlier->definition && is_function_definition(templated->own.declarator) &&
                       !templated->class_heads.count;
    if (both_define && (!is_redefinition_checked(sema, templated) || binding->entity->is_system))
        return false;
    return template_declarations_may_match(&earlier->first, &templated->own);
}

/* The template of `scope` itself that `declared` redeclares, or NULL. */
static Template *find_redeclared_in_scope(Sema *sema, const TemplatedDeclaration *templated,
                                          const Scope *scope, Template *declared) {
    Template *candidate = NULL;
    uint32_t candidate_count = 0;
    for (const Binding *binding = scope_get_bindings(scope, templated->name); binding;
         binding = binding->next) {
        if (!may_redeclare(sema, templated, binding)) continue;
        candidate = binding->entity->template_;
        ++candidate_count;
    }
    if (!candidate_count) return NULL;
    /* A system header is assumed valid, so its member definition matches some declaration. */
    bool is_system_member =
        templated->owner && scope->kind == SCOPE_CLASS && declared->entity->is_system;
    if (candidate_count == 1 && is_system_member) return candidate;

    const TemplateTerm *signature = get_function_template_signature(sema, declared);
    if (!signature) return NULL;
    for (const Binding *binding = scope_get_bindings(scope, templated->name); binding;
         binding = binding->next) {
        if (!may_redeclare(sema, templated, binding)) continue;
        candidate = binding->entity->template_;
        if (get_function_template_signature(sema, candidate) == signature &&
            enable_if_conditions_match(sema, template_get_function_pattern(sema, candidate->entity),
                                       template_get_function_pattern(sema, declared->entity)))
            return candidate;
    }
    return NULL;
}

/* A qualified name or a friend may also redeclare a member of the inline namespace set. */
static Template *find_redeclared(Sema *sema, const TemplatedDeclaration *templated,
                                 const Scope *scope, Template *declared) {
    Template *earlier = find_redeclared_in_scope(sema, templated, scope, declared);
    if (!templated->owner && !templated->is_friend) return earlier;
    for (const UsingDirective *using = scope->directives; using && !earlier; using = using->next)
        if (using->is_inline)
            earlier = find_redeclared(sema, templated, using->nominated->members, declared);
    return earlier;
}

/* Many instantiations may each declare a friend of one name, so these are indexed by signature. */
static Template *find_hidden_friend(Sema *sema, Template *declared) {
    const Map *hidden_friends = &sema->templates->hidden_friends;
    if (!map_get(hidden_friends, declared->entity->name)) return NULL;
    const TemplateTerm *signature = get_function_template_signature(sema, declared);
    return signature ? map_get(hidden_friends, signature) : NULL;
}

static void add_hidden_friend(Sema *sema, Template *declared) {
    const TemplateTerm *signature = get_function_template_signature(sema, declared);
    if (!signature) return;
    Map *hidden_friends = &sema->templates->hidden_friends;
    declared->previous_friend = map_get(hidden_friends, declared->entity->name);
    map_put(sema->arena, hidden_friends, signature, declared);
    map_put(sema->arena, hidden_friends, declared->entity->name, declared);
}

static Entity *declare_new_friend(Sema *sema, const TemplatedDeclaration *templated,
                                  Template *declared) {
    bool is_instantiated_definition = declared->definition && sema->instantiation;
    if (!is_instantiated_definition || is_redefinition_checked(sema, templated))
        add_hidden_friend(sema, declared);
    add_templated_friend(sema, templated, declared->entity);
    return declared->entity;
}

/* `declared` redeclares nothing. */
static Entity *declare_new_template(Sema *sema, const TemplatedDeclaration *templated,
                                    Template *declared) {
    if (templated->owner) {
        templated_declaration_report_no_member(sema, templated);
        return NULL;
    }
    if (templated->is_friend) return declare_new_friend(sema, templated, declared);
    if (templated_declaration_is_checked(sema, templated) &&
        !check_no_using_conflict(sema, templated_declaration_get_target(templated),
                                 declared->entity, false, templated->loc))
        return NULL;
    return templated_declaration_bind(sema, templated, declared) ? declared->entity : NULL;
}

/* [class.mem.general]: a member cannot be redeclared in its class. */
static Entity *declare_member_template(Sema *sema, const TemplatedDeclaration *templated,
                                       Template *declared) {
    const Template *earlier = NULL;
    if (templated_declaration_is_checked(sema, templated))
        earlier =
            find_redeclared(sema, templated, templated_declaration_get_target(templated), declared);
    if (!earlier) return declare_new_template(sema, templated, declared);
    templated_declaration_report_redefinition(sema, templated, earlier->entity);
    return NULL;
}

static bool check_redeclaration(Sema *sema, const TemplatedDeclaration *templated,
                                const Template *earlier, const Template *declared) {
    bool specializes_member =
        templated->class_heads.count && !templated_declaration_owner_is_pattern(templated);
    if (specializes_member) return check_adds_no_default(sema, templated);
    if (!earlier->pattern) return true;
    return check_redeclared_function(sema, templated, earlier->pattern,
                                     templated->is_friend ? NULL : declared->pattern);
}

static Entity *redeclare_template(Sema *sema, const TemplatedDeclaration *templated,
                                  Template *earlier, const Template *declared) {
    bool is_definition = declared->definition != NULL;
    if (templated->is_friend) {
        add_templated_friend(sema, templated, earlier->entity);
        if (!is_definition) return earlier->entity;
    }
    if (!check_redeclaration(sema, templated, earlier, declared)) return NULL;
    if (!templated_declaration_redeclare(sema, templated, earlier, is_definition)) return NULL;
    return earlier->entity;
}

/* The description of a function that [temp.mem] or [dcl.fct.def.default] forbids to be a template,
 * or NULL. */
static const char *describe_non_template(const Sema *sema, const TemplatedDeclaration *templated) {
    if (templated->name == sema->names.destructor) return "a destructor";
    if (templated->own.specifiers->flags & SYN_VIRTUAL) return "a virtual function";
    if (templated->own.declarator->flags & SYN_DEFAULTED) return "a defaulted function";
    return NULL;
}

static bool check_may_be_template(Sema *sema, const TemplatedDeclaration *templated) {
    if (templated->id->flags & SYN_HAS_ARGUMENTS)
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_function_partial, arg_name(templated->name)));
    const char *description = describe_non_template(sema, templated);
    return !description ||
           sema_error(sema, templated->loc,
                      PARTIAL_DIAGNOSTIC(msg_cannot_be_template, arg_string(description)));
}

/* The template as this declaration alone gives it, bound to no name. NULL if a qualified name's
 * signature is in error, since that can match no earlier declaration. */
static Template *create_function_template(Sema *sema, const TemplatedDeclaration *templated) {
    Template *declared = templated_declaration_new_template(sema, templated, TEMPLATE_FUNCTION);
    if (is_function_definition(templated->own.declarator)) declared->definition = &declared->first;
    if (!templated_declaration_is_checked(sema, templated)) return declared;
    const Entity *pattern = template_get_function_pattern(sema, declared->entity);
    if (!pattern) return templated->owner ? NULL : declared;
    check_function_template_pattern(sema, templated, pattern);
    return declared;
}

static Entity *declare_function_template(Sema *sema, const TemplatedDeclaration *templated) {
    if (!check_may_be_template(sema, templated)) return NULL;
    Template *declared = create_function_template(sema, templated);
    if (!declared) return NULL;
    const Scope *target = templated_declaration_get_target(templated);
    if (target->kind == SCOPE_CLASS && !templated->owner)
        return declare_member_template(sema, templated, declared);

    Template *earlier = find_redeclared(sema, templated, target, declared);
    if (!earlier && target->kind != SCOPE_CLASS) {
        earlier = find_hidden_friend(sema, declared);
        /* [namespace.memdef]: a declaration in its namespace makes a friend visible. */
        if (earlier && !templated->is_friend) templated_declaration_bind(sema, templated, earlier);
    }
    if (earlier) return redeclare_template(sema, templated, earlier, declared);
    return declare_new_template(sema, templated, declared);
}

Entity *declare_templated_function(Sema *sema, const TemplatedDeclaration *templated) {
    if (templated->own.head && !templated_declaration_is_explicit(templated))
        return declare_function_template(sema, templated);
    if (!templated_declaration_owner_is_pattern(templated))
        return specialize_function(sema, templated);
    if (!templated->own.head) return declare_pattern_member(sema, templated);
    sema_error(sema, templated->loc,
               PARTIAL_DIAGNOSTIC(msg_specialized_in_pattern, arg_entity(templated->owner)));
    return NULL;
}
