#include "frontend/sema/bind/local.h"

#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/internal.h"

static Entity *bind_lazily(Sema *sema, EntityKind kind, const Syntax *name, Lazy declaration) {
    Entity *entity = entity_new(sema, kind, name->name, name->at);
    if (name->flags & SYN_PACK) {
        entity->type = get_unknown_type(sema);
        Entity *element = entity;
        entity = entity_new(sema, ENTITY_PACK, name->name, name->at);
        entity->pack.pattern = element;
    } else if (kind != ENTITY_DEPENDENT) {
        entity->lazy = arena_copy(sema->arena, &declaration, sizeof declaration);
    }
    scope_bind(sema, sema->env.scope, name->name, entity)->visible_from =
        declaration.declarator->range.end;
    return entity;
}

/* Binds a name that is never elaborated in the definition. */
static void bind_unelaborated(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    Entity *entity = bind_lazily(sema, ENTITY_DEPENDENT, declarator->declarator.name,
                                 (Lazy){.declarator = declarator});
    entity->has_nondependent_type =
        !syntax_is_dependent(sema, specifiers) && !syntax_is_dependent(sema, declarator);
}

/* A function or an `extern` variable would become a member of the namespace. */
static bool has_linkage(const Syntax *specifiers, const Syntax *declarator) {
    return !(specifiers->flags & SYN_TYPEDEF) &&
           (syntax_get_function(declarator) || (specifiers->flags & SYN_EXTERN));
}

void declare_dependent_local(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name;
    Lazy declaration = {specifiers, declarator, sema->env.scope};
    if (!id) return;
    if (id->kind == SYNTAX_BINDINGS)
        FOR_SYNTAX (name, id->operand) bind_lazily(sema, ENTITY_VARIABLE, name, declaration);
    else if (has_linkage(specifiers, declarator))
        bind_unelaborated(sema, specifiers, declarator);
    else
        bind_lazily(sema, specifiers->flags & SYN_TYPEDEF ? ENTITY_ALIAS : ENTITY_VARIABLE, id,
                    declaration);
}

static void declare_variant_members(Sema *sema, const Syntax *specifiers) {
    const Syntax *definition = specifiers->specifiers.type;
    if (!definition || definition->kind != SYNTAX_CLASS || definition->tag.name) return;
    FOR_SYNTAX (member, definition->tag.members) {
        if (member->kind != SYNTAX_DECLARATION) continue;
        if (!member->typed.declarator) declare_variant_members(sema, member->typed.specifiers);
        FOR_SYNTAX (declarator, member->typed.declarator)
            if (declarator->declarator.name)
                bind_unelaborated(sema, member->typed.specifiers, declarator);
    }
}

void declare_dependent_tag(Sema *sema, const Syntax *specifiers) {
    declare_variant_members(sema, specifiers);
    const Syntax *tag = specifiers->specifiers.type;
    if (!tag || tag->kind != SYNTAX_ELABORATED) return;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    elaborate_specifiers(sema, specifiers);
    sfinae_trap_end(sema, &trap);
}

/* [expr.prim.lambda.capture]: as `auto name = initializer;`, but in the scope around the lambda. */
static void declare_init_capture(Sema *sema, const Syntax *capture) {
    Syntax *specifiers = syntax_new(sema->arena, SYNTAX_SPECIFIERS, capture->at);
    specifiers->specifiers.type = syntax_new(sema->arena, SYNTAX_PLACEHOLDER, capture->at);
    specifiers->specifiers.type->op = TOKEN_AUTO;
    Syntax *declarator = syntax_new(sema->arena, SYNTAX_DECLARATOR, capture->at);
    declarator->range = capture->range;
    declarator->flags = capture->flags & SYN_EQUALS;
    declarator->declarator.initializer = capture->operand;
    if (capture->op == TOKEN_AMP) {
        declarator->declarator.derivations = syntax_new(sema->arena, SYNTAX_REFERENCE, capture->at);
        declarator->declarator.derivations->op = TOKEN_AMP;
    }
    Syntax *name = declarator->declarator.name = syntax_new(sema->arena, SYNTAX_NAME, capture->at);
    name->name = capture->name;
    name->flags = capture->flags & SYN_PACK;
    bind_lazily(sema, ENTITY_VARIABLE, name,
                (Lazy){specifiers, declarator, sema->env.scope->parent});
}

void open_dependent_captures(Sema *sema, const Syntax *lambda) {
    scope_push(sema, SCOPE_BLOCK, NULL)->lambda = lambda;
    FOR_SYNTAX (capture, lambda->lambda.captures)
        if (capture->operand) declare_init_capture(sema, capture);
}

bool can_elaborate_local(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    if (has_linkage(specifiers, declarator)) return false;
    const Syntax *id = declarator->declarator.name;
    FOR_SYNTAX (name, id && id->kind == SYNTAX_BINDINGS ? id->operand : NULL)
        if (name->flags & SYN_PACK) return false;
    return !variable_type_is_dependent(sema, specifiers, declarator);
}

/* Declares it in a scope of its own, with the statements that this makes dropped. */
static const Entity *elaborate_isolated(Sema *sema, const Name *name, const Lazy *lazy) {
    Environment saved = sema->env;
    Body body = {0};
    sema->env =
        (Environment){scope_new(sema, SCOPE_BLOCK, lazy->scope, NULL), .function = saved.function,
                      .body = &body, .definition_check = CHECK_PARTIAL_INSTANTIATION};
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    elaborate_local_declarator(sema, &(DeclGroupState){lazy->specifiers}, lazy->declarator);
    const Binding *binding = scope_get_bindings(sema->env.scope, name);
    sema->env = saved;
    return binding ? binding->entity : NULL;
}

bool resolve_dependent_local(Sema *sema, Entity *variable, const Lazy *lazy) {
    variable->dependence = get_variable_dependence(sema, lazy->specifiers, lazy->declarator);
    bool can_elaborate = can_elaborate_local(sema, lazy->specifiers, lazy->declarator);
    if (can_elaborate) {
        const Entity *elaborated = elaborate_isolated(sema, variable->name, lazy);
        if (elaborated && !elaborated->is_invalid) {
            Entity *parent = variable->parent;
            *variable = *elaborated;
            variable->parent = parent;
            return true;
        }
    }
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Type *type = elaborate_declared_type(sema, lazy->specifiers, lazy->declarator);
    sfinae_trap_end(sema, &trap);
    variable->has_nondependent_type =
        can_elaborate || (type && !type->has_term && !type_is_unbounded_array(type));
    variable->type = type && type_is_dependent(type) && !type_has_placeholder(type)
                         ? type
                         : get_unknown_type(sema);
    return true;
}
