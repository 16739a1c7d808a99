/* member_rules.c: checking the member declarations of a user's templated class, which are otherwise
 * elaborated only when they are named, [temp.inst]. */
#include "frontend/sema/bind/check.h"
#include "frontend/sema/class/internal.h"
#include "frontend/sema/enable_if/condition.h"
#include "frontend/sema/template/templated_declaration.h"

Entity *find_declared_member(Sema *sema, const Entity *class_entity, const Syntax *specifiers,
                             const Syntax *declarator) {
    const Name *name = get_declarator_name(sema, specifiers, declarator, class_entity);
    const Syntax *id = declarator->declarator.name;
    for (const Binding *binding = name ? scope_get_bindings(class_entity->members, name) : NULL;
         binding; binding = binding->next)
        if (!binding->is_using && binding->entity->at == id->at) return binding->entity;
    return NULL;
}

static void check_not_redeclared(Sema *sema, const Entity *class_entity, Entity *function) {
    bool with_result = function->name == sema->names.conversion;
    const Type *type = get_corresponding_type(sema, function, with_result);
    for (const Binding *binding = scope_get_bindings(class_entity->members, function->name);
         binding; binding = binding->next) {
        Entity *earlier = binding->entity;
        if (binding->is_using || earlier->kind != ENTITY_FUNCTION || earlier->at >= function->at ||
            earlier->lazy || earlier->is_invalid || !earlier->callable->source.declaration.syntax ||
            earlier->callable->is_implicit ||
            get_corresponding_type(sema, earlier, with_result) != type)
            continue;
        /* Constraints that differ in the pattern still do once they are substituted. */
        const Syntax *constraint =
            function->callable->source.declaration.syntax->declarator.constraint;
        if ((!constraint || class_entity->class_->is_pattern) &&
            enable_if_conditions_match(sema, earlier, function) &&
            function_constraints_match(sema, earlier, function))
            report_conflict(
                sema, entity_get_loc(sema, function),
                PARTIAL_DIAGNOSTIC(msg_member_redeclared_in_class, arg_signature(function)),
                earlier);
    }
}

/* [dcl.fct.def.default] */
static void check_defaulted_name(Sema *sema, const Entity *function) {
    const SpecialNames *names = &sema->names;
    const Name *name = function->name;
    if (function->callable->defaulting.is_defaulted && name != names->constructor &&
        name != names->destructor && name != names->operators[TOKEN_EQUAL] &&
        !is_comparison_name(sema, name))
        sema_error(sema, entity_get_loc(sema, function),
                   PARTIAL_DIAGNOSTIC(msg_not_defaultable, arg_entity(function)));
}

/* The rules that are otherwise checked when the AST node is created. A pattern's members have
 * none. */
static void check_pattern_member(Sema *sema, const Entity *member, const Syntax *specifiers,
                                 const Syntax *declarator) {
    if (member->kind == ENTITY_FIELD) check_pattern_field(sema, member, specifiers, declarator);
    if (member->kind == ENTITY_VARIABLE && (specifiers->flags & SYN_CONSTEXPR) &&
        !declarator->declarator.initializer && type_is_scalar(member->type))
        sema_error(sema, entity_get_loc(sema, member),
                   PARTIAL_DIAGNOSTIC(msg_variable_template_needs_initializer, arg_entity(member)));
    if (member->kind != ENTITY_FUNCTION) return;
    check_defined_function_types(sema, member, declarator);
    check_defaulted_name(sema, member);
}

static void check_member(Sema *sema, Entity *member, const Syntax *specifiers,
                         const Syntax *declarator) {
    if (!member || (member->lazy && member->lazy->in_progress) || member->is_invalid) return;
    if (entity_is_template(member, TEMPLATE_FUNCTION)) {
        template_get_function_pattern(sema, member);
    } else if (entity_resolve(sema, member, NO_LOC)) {
        if (member->kind == ENTITY_FUNCTION) check_not_redeclared(sema, member->parent, member);
        if (!member->parent->class_->is_pattern) return;
        Scope *scope = sema->env.scope;
        sema->env.scope = member->parent->members;
        check_pattern_member(sema, member, specifiers, declarator);
        sema->env.scope = scope;
    }
}

static void check_enumerators(Sema *sema, const Entity *class_entity, const Syntax *tag) {
    const Binding *named =
        tag->tag.name ? find_own_binding(class_entity->members, tag->tag.name->name, ENTITY_ENUM)
                      : NULL;
    Scope *scope = named ? named->entity->members : class_entity->members;
    FOR_SYNTAX (enumerator, tag->tag.members)
        check_dependent_declaration(sema, &(TemplateDeclaration){NULL, scope, NULL, enumerator},
                                    NULL);
}

/* A member declaration with no declarator. */
static void check_member_type(Sema *sema, const Entity *class_entity, const Syntax *head,
                              const Syntax *specifiers) {
    const Syntax *tag = specifiers->specifiers.type;
    if (!tag) return;
    TemplateDeclaration declaration = {head, class_entity->members, specifiers, tag};
    if (!head && (specifiers->flags & SYN_FRIEND)) declaration.declarator = specifiers;
    if (declaration.declarator == specifiers || tag->kind == SYNTAX_CLASS ||
        tag->kind == SYNTAX_ELABORATED)
        check_dependent_declaration(sema, &declaration, NULL);
    if (head || !class_entity->class_->is_pattern) return;
    if (tag->kind == SYNTAX_ENUM) check_enumerators(sema, class_entity, tag);
    const Binding *nested =
        tag->kind == SYNTAX_CLASS && tag->tag.name
            ? find_own_binding(class_entity->members, tag->tag.name->name, ENTITY_CLASS)
            : NULL;
    if (nested) check_member_declarations(sema, nested->entity, tag);
}

/* [class.derived.general], [class.mi], [class.union.general] */
static void check_dependent_bases(Sema *sema, const Entity *class_entity,
                                  const Syntax *definition) {
    const Class *class_ = class_entity->class_;
    if (!definition->tag.bases) return;
    Loc loc = sema_loc(sema, definition->tag.bases);
    if (class_->key == TOKEN_UNION)
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_union_cannot_have, arg_string("a base")));
    for (uint32_t i = 0; i < class_->bases.count; ++i) {
        const Type *base = class_->bases.items[i].type;
        if (base == class_entity->type)
            sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_own_base, arg_type(base)));
        /* A pack may be empty. */
        for (uint32_t j = 0; j < i && !syntax_list_has_expansion(definition->tag.bases); ++j)
            if (class_->bases.items[j].type == base)
                sema_error(sema, loc,
                           PARTIAL_DIAGNOSTIC(msg_base_repeated, arg_type(base),
                                              arg_entity(class_entity)));
    }
}

static void check_member_declaration(Sema *sema, const Entity *class_entity, const Syntax *member) {
    const Syntax *head = member->kind == SYNTAX_TEMPLATE ? member : NULL;
    const Syntax *declaration = head ? head->head.declaration : member;
    TemplateDeclaration checked = {head, class_entity->members, NULL, declaration};
    if (declaration->kind == SYNTAX_STATIC_ASSERT)
        check_dependent_declaration(sema, &checked, NULL);
    if (declaration->kind != SYNTAX_DECLARATION) return;
    const Syntax *specifiers = checked.specifiers = declaration->typed.specifiers;
    if (!declaration->typed.declarator) check_member_type(sema, class_entity, head, specifiers);
    FOR_SYNTAX (declarator, declaration->typed.declarator) {
        uint64_t failures = sema->errors.failure_count;
        Entity *entity = specifiers->flags & SYN_FRIEND
                             ? NULL
                             : find_declared_member(sema, class_entity, specifiers, declarator);
        check_member(sema, entity, specifiers, declarator);
        checked.declarator = declarator;
        if (sema->errors.failure_count == failures && !(entity && entity->is_invalid))
            check_dependent_declaration(sema, &checked, entity);
    }
}

void check_member_declarations(Sema *sema, const Entity *class_entity, const Syntax *definition) {
    if (class_entity->is_system || class_entity->is_invalid ||
        !sema_can_recurse(sema, sema_loc(sema, definition)))
        return;
    if (class_entity->class_->is_pattern) check_dependent_bases(sema, class_entity, definition);
    FOR_SYNTAX (member, definition->tag.members)
        check_member_declaration(sema, class_entity, member);
}
