/* redeclare.c: for every kind of template, finding its earlier declaration and merging a later one
 * with that, or else creating and binding it, [basic.link], [temp.over.link]. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/templated_declaration.h"

static Binding *find_template(const Scope *scope, const Name *name, TemplateKind kind,
                              bool searches_inline_namespaces) {
    Binding *binding = find_own_binding(scope, name, ENTITY_TEMPLATE);
    if (binding && binding->entity->template_kind == kind) return binding;
    if (!searches_inline_namespaces) return NULL;
    for (const UsingDirective *using = scope->directives; using; using = using->next) {
        if (!using->is_inline) continue;
        binding = find_template(using->nominated->members, name, kind, true);
        if (binding) return binding;
    }
    return NULL;
}

Binding *templated_declaration_find(const TemplatedDeclaration *templated, TemplateKind kind) {
    return find_template(templated_declaration_get_target(templated), templated->name, kind,
                         templated->owner != NULL);
}

Template *templated_declaration_require_primary(Sema *sema, const TemplatedDeclaration *templated,
                                                TemplateKind kind) {
    const Binding *binding =
        find_template(templated_declaration_get_target(templated), templated->name, kind, true);
    if (binding) return binding->entity->template_;
    /* Clang and GCC let a qualified name find the template through a using-declaration. */
    binding =
        templated->owner ? scope_get_bindings(templated->owner->members, templated->name) : NULL;
    if (binding && entity_is_template(binding->entity, kind)) return binding->entity->template_;
    sema_error(sema, templated->loc, PARTIAL_DIAGNOSTIC(msg_no_primary, arg_name(templated->name)));
    return NULL;
}

bool templated_declaration_report_no_member(Sema *sema, const TemplatedDeclaration *templated) {
    if (templated->owner->is_invalid) return sema_fail(sema);
    sema_error(sema, templated->loc,
               PARTIAL_DIAGNOSTIC(msg_no_such_declaration, arg_name(templated->name),
                                  arg_entity(templated->owner)));
    for (const Binding *binding = scope_get_bindings(templated->owner->members, templated->name);
         binding; binding = binding->next)
        sema_note(sema, entity_get_loc(sema, binding->entity),
                  PARTIAL_DIAGNOSTIC(note_near_declaration, arg_signature(binding->entity)));
    return false;
}

bool templated_declaration_report_redefinition(Sema *sema, const TemplatedDeclaration *templated,
                                               const Entity *earlier) {
    return report_conflict(sema, templated->loc,
                           PARTIAL_DIAGNOSTIC(msg_redefinition, arg_entity(earlier)), earlier);
}

Template *templated_declaration_new_template(Sema *sema, const TemplatedDeclaration *templated,
                                             TemplateKind kind) {
    Template *template_ =
        template_new(sema, kind, templated->name, templated->id->at, &templated->own);
    Entity *entity = template_->entity;
    entity->parent = templated_declaration_get_target(templated)->entity;
    if (templated->is_friend) entity->access = ACCESS_PUBLIC;
    entity->is_static = (get_specifier_flags(templated->own.specifiers) & SYN_STATIC) ||
                        (entity_is_member(entity) && is_allocation_name(sema, entity->name));
    if (kind != TEMPLATE_FUNCTION && templated_declaration_is_checked(sema, templated))
        check_parameter_order(sema, template_prepare(sema, template_));
    return template_;
}

bool templated_declaration_bind(Sema *sema, const TemplatedDeclaration *templated,
                                Template *template_) {
    Entity *entity = template_->entity;
    Scope *target = templated_declaration_get_target(templated);
    bool is_checked = entity->template_kind != TEMPLATE_FUNCTION ||
                      templated_declaration_is_checked(sema, templated);
    if (is_checked && !check_name_is_free(sema, target, entity, templated->loc)) return false;
    Binding *binding = scope_bind(sema, target, entity->name, entity);
    binding->is_hidden = templated->is_friend;
    const Syntax *declarator = templated->own.declarator;
    if (declarator->kind == SYNTAX_DECLARATOR) binding->visible_from = declarator->range.end;
    return true;
}

void mark_explicit_member(Sema *sema, Entity *member) {
    map_put(sema->arena, &sema->templates->explicit_members, member, member);
}

/* [temp.param] */
static bool merge_default_template_arguments(Sema *sema, const TemplatedDeclaration *templated,
                                             Template *earlier, const TemplateDeclaration *added) {
    uint32_t index = 0;
    for (const Syntax *syntax = added->head->head.parameters; syntax;
         syntax = syntax->next, ++index) {
        const Syntax *default_argument = get_parameter_default(syntax);
        if (!default_argument) continue;
        TemplateParameter *parameter = &template_prepare(sema, earlier)->parameters.items[index];
        if (parameter->default_argument && parameter->default_argument != default_argument)
            return report_conflict(sema, templated->loc,
                                   PARTIAL_DIAGNOSTIC(msg_default_template_argument_redefined,
                                                      arg_parameter(parameter)),
                                   earlier->entity);
        parameter->default_argument = default_argument;
        parameter->default_from = added;
    }
    return true;
}

static bool have_same_parameter_kinds(const Syntax *first_head, const Syntax *second_head) {
    const Syntax *first = first_head->head.parameters, *second = second_head->head.parameters;
    for (; first && second; first = first->next, second = second->next)
        if (first->kind != second->kind || ((first->flags ^ second->flags) & SYN_PACK))
            return false;
    return !first && !second;
}

static bool are_heads_equivalent(Sema *sema, const TemplatedDeclaration *templated,
                                 Template *earlier) {
    const Syntax *head = templated->own.head;
    if (!have_same_parameter_kinds(head, earlier->first.head)) return false;
    if (!templated_declaration_is_checked(sema, templated) || earlier->entity->is_system)
        return true;
    return head_get_signature(sema, template_prepare(sema, earlier)->open, true) ==
           head_get_signature(sema, head_open(sema, head, templated->own.enclosing), true);
}

bool check_heads_match(Sema *sema, const TemplatedDeclaration *templated, Template *earlier) {
    return are_heads_equivalent(sema, templated, earlier) ||
           report_conflict(sema, templated->loc,
                           PARTIAL_DIAGNOSTIC(msg_heads_differ, arg_entity(earlier->entity)),
                           earlier->entity);
}

/* [temp.expl.spec]: a member template that is specialized for one instantiation of its class does
 * not use the pattern's definition or partial specializations. */
static void specialize_member_template(Sema *sema, Template *member) {
    if (is_explicitly_specialized(sema, member->entity)) return;
    mark_explicit_member(sema, member->entity);
    member->definition = NULL;
    member->partials.count = 0;
}

bool templated_declaration_redeclare(Sema *sema, const TemplatedDeclaration *templated,
                                     Template *earlier, bool is_definition) {
    if (!check_heads_match(sema, templated, earlier)) return false;
    if (templated_declaration_owner_is_pattern(templated)) {
        if (!is_definition) return true;
        if (earlier->definition)
            return templated_declaration_report_redefinition(sema, templated, earlier->entity);
        return templated_declaration_add_out_of_line(sema, templated, earlier->entity, false);
    }
    if (templated->class_heads.count) specialize_member_template(sema, earlier);
    const TemplateDeclaration *added =
        arena_copy(sema->arena, &templated->own, sizeof templated->own);
    if (!merge_default_template_arguments(sema, templated, earlier, added)) return false;
    if (!is_definition) return true;
    if (earlier->definition)
        return templated_declaration_report_redefinition(sema, templated, earlier->entity);
    earlier->definition = added;
    return true;
}

bool templated_declaration_add_out_of_line(Sema *sema, const TemplatedDeclaration *templated,
                                           const Entity *member, bool is_partial) {
    return out_of_line_add(
        sema, member,
        (OutOfLine){templated->class_heads, templated->lexical_scope, templated->own, is_partial});
}

void add_templated_friend(Sema *sema, const TemplatedDeclaration *templated, Entity *friend_) {
    Entity *granting_class = scope_get_class(templated->lexical_scope);
    if (!granting_class)
        sema_error(sema, templated->loc,
                   PARTIAL_DIAGNOSTIC(msg_specifier_not_allowed, arg_string("friend"),
                                      arg_string("a template outside a class")));
    else if (friend_)
        vec_push(sema->arena, &granting_class->class_->friends, friend_);
}
