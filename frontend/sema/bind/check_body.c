/* check_body.c: the bodies of templated functions, at their definition. */
#include "frontend/sema/bind/internal.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/transient.h"

struct CheckState *get_check_state(Sema *sema) {
    if (!sema->checks) sema->checks = ARENA_NEW(sema->arena, struct CheckState);
    return sema->checks;
}

DefinitionCheck definition_check_begin(Sema *sema, Scope *scope) {
    DefinitionCheck check = {sema->env, sema->errors.failure_count, sema->errors.reported_count};
    sema->env = (Environment){scope, .definition_check = has_template_arguments(scope)
                                                             ? CHECK_PARTIAL_INSTANTIATION
                                                             : CHECK_DEFINITION};
    return check;
}

void definition_check_end(Sema *sema, const DefinitionCheck *check) {
    sema->errors.failure_count =
        check->failures + (sema->errors.reported_count - check->reported_errors);
    sema->env = check->saved;
}

Entity *make_checked_function(Sema *sema, Entity *parent, const Name *name, const Type *type,
                              TokenIndex at) {
    Signature signature = {.result = sema_get_basic_type(sema, BASIC_VOID)};
    Entity *function =
        function_new_implicit(sema, parent, name, FUNCTION_FREE, type_get_function(&signature), at);
    function->callable->is_templated = true;
    signature.result = get_unknown_type(sema);
    function->type = type ? type : type_get_function(&signature);
    return function;
}

void check_statements(Sema *sema, const Syntax *declarator, const Type *this_type, Body body) {
    const Syntax *tokens = declarator->declarator.initializer;
    if (sema->program->is_observed && sema->env.definition_check == CHECK_DEFINITION)
        vec_push(sema->arena, &get_check_state(sema)->checked, (ScopedSyntax){declarator});
    get_dependent_form(sema, tokens);
    Environment saved = sema->env;
    uint32_t operand_count = get_check_state(sema)->operands.count;
    scope_push(sema, SCOPE_FUNCTION, sema->env.function)->this_type = this_type;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    ParameterList params = {0};
    bool has_parameters = declare_body_parameters(sema, declarator, &params);
    sfinae_trap_end(sema, &trap);
    sema->env.body = &body;
    sema->env.evaluation = EVALUATION_POTENTIAL;
    if (has_parameters) elaborate_body(sema, tokens);
    sema->checks->operands.count = operand_count;
    sema->env = saved;
}

const Type *get_result_type(Sema *sema, const Type *type) {
    return type ? type->signature->result : get_unknown_type(sema);
}

const Type *elaborate_checked_type(Sema *sema, const Syntax *specifiers, const Syntax *declarator,
                                   const Name *name, const Entity *this_class) {
    DeclaratorInfo declared = {specifiers, declarator, name, declarator->at};
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    elaborate_declarator_info(sema, &declared, elaborate_specifiers(sema, specifiers), this_class);
    return sfinae_trap_end(sema, &trap) ? declared.type : NULL;
}

/* The specifiers of a member that is defined outside its class do not see the class. */
static void hide_owner_from(Scope *scope, const Syntax *specifiers) {
    for (; scope->kind == SCOPE_PROXY || scope->kind == SCOPE_TEMPLATE; scope = scope->parent)
        if (scope->kind == SCOPE_PROXY) scope->skipped_by = specifiers->range;
}

static const Type *get_this_type(const Entity *owner, const Syntax *specifiers,
                                 const Syntax *function) {
    const Syntax *first = function->function.parameters;
    if (!owner || (specifiers->flags & (SYN_STATIC | SYN_FRIEND)) ||
        (first && (first->flags & SYN_THIS)))
        return NULL;
    return type_get_pointer(type_add_qualifiers(owner->type, get_flag_qualifiers(function->flags)));
}

static void check_function_definition(Sema *sema, const Syntax *specifiers,
                                      const Syntax *declarator) {
    Scope *scope = declarator->declarator.initializer->deferred.scope->parent;
    const Syntax *id = declarator->declarator.name;
    Entity *owner = scope_get_declaring_class(scope);
    hide_owner_from(scope, specifiers);
    DefinitionCheck check = definition_check_begin(sema, scope);
    TransientMark transient = transient_begin(sema);
    const Name *name = get_declarator_name(sema, specifiers, declarator, owner);
    const Type *this_type = get_this_type(owner, specifiers, syntax_get_function(declarator));
    const Type *type =
        elaborate_checked_type(sema, specifiers, declarator, name, this_type ? owner : NULL);
    sema->env.function = make_checked_function(
        sema, owner && !(specifiers->flags & SYN_FRIEND) ? owner : scope_get_namespace(scope), name,
        type, id->at);
    check_statements(
        sema, declarator, this_type,
        (Body){get_result_type(sema, type), get_function_kind(sema, name),
               .is_constexpr = (specifiers->flags & (SYN_CONSTEXPR | SYN_CONSTEVAL)) != 0});
    transient_end(sema, transient);
    definition_check_end(sema, &check);
}

void queue_definition_check(Sema *sema, const Syntax *declaration) {
    vec_push(sema->arena, &get_check_state(sema)->queue, declaration);
}

/* Where the qualifier of a definition named no scope, the body would miss that scope's names. */
static bool lacks_owner(const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name;
    if (!id || id->kind != SYNTAX_NAME) return true;
    const Syntax *qualifier = id->id.qualifier;
    const Scope *scope = declarator->declarator.initializer->deferred.scope->parent;
    return qualifier && qualifier->kind == SYNTAX_NAME && (qualifier->flags & SYN_HAS_ARGUMENTS) &&
           !scope_get_declaring_class(scope);
}

void check_queued_definitions(Sema *sema) {
    struct CheckState *state = sema->checks;
    if (!state || state->is_draining) return;
    state->is_draining = true;
    for (uint32_t i = 0; i < state->queue.count && !sema->errors.is_stopped; ++i) {
        const Syntax *declaration = state->queue.items[i];
        const Syntax *declarator = declaration->typed.declarator;
        if ((declarator->flags & SYN_HAS_BODY) && !lacks_owner(declarator))
            check_function_definition(sema, declaration->typed.specifiers, declarator);
    }
    for (uint32_t i = 0; i < state->contexts.count && !sema->errors.is_stopped; ++i)
        check_queued_context(sema, state->contexts.items[i]);
    state->queue.count = state->contexts.count = 0;
    state->is_draining = false;
}

ScopedSyntaxList get_checked_definitions(Sema *sema) { return get_check_state(sema)->checked; }
