/* check_local.c: the dependent declarations and the mem-initializers in the body of a template's
 * definition. */
#include "frontend/sema/bind/internal.h"

#include "frontend/sema/bind/local.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/expression.h"

#include "frontend/sema/class/messages.def"

void check_local_tag(Sema *sema, const Syntax *specifiers) {
    const Syntax *tag = specifiers->specifiers.type;
    if (!tag || (tag->kind != SYNTAX_CLASS && tag->kind != SYNTAX_ENUM)) return;
    elaborate_specifiers(sema, specifiers);
    const Entity *entity = sema_find_memo(sema, tag->at);
    if (!entity || sema->env.definition_check != CHECK_DEFINITION) return;
    if (tag->kind == SYNTAX_CLASS) {
        check_dependent_declaration(sema, &(TemplateDeclaration){NULL, sema->env.scope, NULL, tag},
                                    NULL);
        check_member_declarations(sema, entity, tag);
        return;
    }
    FOR_SYNTAX (enumerator, tag->tag.members)
        check_dependent_declaration(
            sema, &(TemplateDeclaration){NULL, entity->members, NULL, enumerator}, NULL);
}

/* A function, an `extern` variable and a typedef may be declared again. */
static void check_name_is_new(Sema *sema, const Syntax *specifiers, const Syntax *declarator,
                              const Syntax *name) {
    Entity declared = {ENTITY_VARIABLE, .at = name->at, .name = name->name,
                       .variable = &(Variable){0}};
    if (name_is(name->name, "_")) return;
    if (syntax_get_function(declarator) || (specifiers->flags & (SYN_EXTERN | SYN_TYPEDEF)))
        check_hides_no_template_parameter(sema, &declared);
    else
        check_name_is_free(sema, sema->env.scope, &declared, sema_loc(sema, name));
}

static bool is_bound_earlier(const Syntax *id, const Syntax *name) {
    for (const Syntax *earlier = id->kind == SYNTAX_BINDINGS ? id->operand : name; earlier != name;
         earlier = earlier->next)
        if (earlier->name == name->name) return !name_is(name->name, "_");
    return false;
}

/* The rules of a declaration that hold whatever type its SPECIFIERS give. */
static void check_declarator_form(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name;
    Loc loc = sema_loc(sema, id);
    bool is_alias = specifiers->flags & SYN_TYPEDEF, is_function = syntax_get_function(declarator);
    const Message *error = NULL;
    if (is_alias)
        error = &msg_alias_initializer;
    else if (is_function)
        error = &msg_nested_function;
    else if (specifiers->flags & SYN_EXTERN)
        error = &msg_extern_initialized;
    if (error && declarator->declarator.initializer && id->name)
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(*error, arg_name(id->name)));
    if (!is_alias && !is_function)
        check_variable_specifiers(sema, &(DeclaratorInfo){specifiers, declarator, .at = id->at,
                                                          .decl_scope = sema->env.scope});
    if (declarator->declarator.derivations && !is_function)
        elaborate_declared_type(sema, specifiers, declarator);
}

void check_reference_is_initialized(Sema *sema, const Syntax *specifiers,
                                    const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name, *last = declarator->declarator.derivations;
    while (last && last->next) last = last->next;
    if (id && id->name && last && last->kind == SYNTAX_REFERENCE &&
        !declarator->declarator.initializer && !(specifiers->flags & (SYN_EXTERN | SYN_TYPEDEF)))
        sema_error(
            sema, sema_loc(sema, id),
            PARTIAL_DIAGNOSTIC(msg_needs_initializer, arg_string("reference"), arg_name(id->name)));
}

void check_dependent_local(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    Syntax type_id = {SYNTAX_TYPE_ID, .at = declarator->at,
                      .typed = {(Syntax *)specifiers, (Syntax *)declarator}};
    const Syntax *id = declarator->declarator.name;
    /* In an alias-declaration, the name comes before a type-only context. */
    bool is_type_only_context = id && id->at < specifiers->at;
    if (check_dependent_syntax(sema, &type_id) &&
        (is_type_only_context || check_typename_keyword(sema, specifiers)) && id)
        check_declarator_form(sema, specifiers, declarator);
    if (id && id->kind == SYNTAX_NAME && id->id.qualifier)
        sema_error(sema, sema_loc(sema, id),
                   PARTIAL_DIAGNOSTIC(msg_member_qualified, arg_name(id->name)));
    FOR_SYNTAX (name, id && id->kind == SYNTAX_BINDINGS ? id->operand : id)
        if (is_bound_earlier(id, name))
            sema_error(sema, sema_loc(sema, name),
                       PARTIAL_DIAGNOSTIC(msg_redefinition, arg_name(name->name)));
        else if (name->name)
            check_name_is_new(sema, specifiers, declarator, name);
    const Syntax *initializer =
        syntax_get_function(declarator) ? NULL : declarator->declarator.initializer;
    if (declarator->flags & SYN_RANGE) check_unconverted(sema, initializer);
    declare_dependent_local(sema, specifiers, declarator);
    if (!initializer || (declarator->flags & SYN_RANGE)) return;
    EvaluationContext evaluation = sema->env.evaluation;
    if (specifiers->flags & SYN_CONSTEXPR) sema->env.evaluation = EVALUATION_CONSTANT;
    check_unconverted(sema, initializer);
    sema->env.evaluation = evaluation;
    if (!(specifiers->flags & (SYN_STATIC | SYN_THREAD_LOCAL)))
        barrier_add(sema, "an initialized variable", sema_loc(sema, declarator));
}

static void check_field_initializer(Sema *sema, Entity *field, const Syntax *initializer) {
    Loc loc = sema_loc(sema, initializer);
    if (!entity_resolve(sema, field, loc) || !field->type || field->type->has_term) {
        check_unconverted(sema, initializer->pair.right);
        return;
    }
    initialize(sema, field->type, elaborate_initializer(sema, initializer->pair.right, false, loc));
}

static bool may_name_type(Sema *sema, const Syntax *name) {
    LookupResult found = lookup_unqualified(sema, name->name, name->at, LOOKUP_TYPE);
    const Entity *entity = lookup_get_entity(&found);
    return found.kind != LOOKUP_NOT_FOUND && !(entity && entity->kind == ENTITY_TEMPLATE);
}

/* [class.base.init]: a plain name is a field of the class, or a type that lookup finds. */
static void check_mem_initializer(Sema *sema, const Syntax *initializer, Map *initialized) {
    const Syntax *name = initializer->pair.left;
    const Entity *owner = sema->env.function->parent;
    Loc loc = sema_loc(sema, name);
    if (name->kind != SYNTAX_NAME) {
        check_dependent_syntax(sema, name);
    } else if (name->id.qualifier || (name->flags & SYN_HAS_ARGUMENTS)) {
        check_name_lookup(sema, name, NAME_ROLE_CLASS);
    } else if (find_own_binding(owner->members, name->name, ENTITY_FIELD)) {
        Entity *field = find_own_binding(owner->members, name->name, ENTITY_FIELD)->entity;
        if (map_get(initialized, field))
            sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_initialized_twice, arg_entity(field)));
        map_put(&sema->transient_arena, initialized, field, field);
        check_field_initializer(sema, field, initializer);
        return;
    } else if (!may_name_type(sema, name) && !owner->is_invalid) {
        sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_not_initializable, arg_name(name->name), arg_entity(owner)));
    }
    check_unconverted(sema, initializer->pair.right);
}

static void check_delegation_is_alone(Sema *sema, const Syntax *initializers) {
    if (!initializers || !initializers->next) return;
    FOR_SYNTAX (initializer, initializers) {
        if (initializer->kind != SYNTAX_MEM_INITIALIZER) continue;
        const Syntax *name = initializer->pair.left;
        if (name->kind == SYNTAX_NAME && name->name == sema->env.function->parent->name &&
            !name->id.qualifier && !(name->flags & SYN_HAS_ARGUMENTS))
            sema_error(sema, sema_loc(sema, name), PARTIAL_DIAGNOSTIC(msg_delegates_not_alone));
    }
}

void check_mem_initializers(Sema *sema, const Syntax *initializers) {
    ScopedSyntaxList elements = {0};
    expand_list(sema, initializers, &elements);
    Scope *scope = sema->env.scope;
    Map initialized = {0};
    check_delegation_is_alone(sema, initializers);
    for (uint32_t i = 0; i < elements.count; ++i) {
        sema->env.scope = elements.items[i].scope;
        check_mem_initializer(sema, elements.items[i].syntax, &initialized);
    }
    sema->env.scope = scope;
}
