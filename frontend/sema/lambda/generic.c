/* generic.c: a generic lambda's implicit captures, [expr.prim.lambda.capture].
 *
 * The closure type must be complete before any specialization of the body exists, so they come from
 * the body's dependent form. A variable is captured if the body potentially references it. A scalar
 * constant is captured only if the check of the body finds that it may be odr-used. */
#include "frontend/sema/bind/check.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/lambda/closure.h"
#include "frontend/sema/template/internal.h"

typedef struct CaptureSearch {
    Lambda *lambda;
    bool captures; /* otherwise the walk only looks for a constant */
} CaptureSearch;

static bool is_constant_scalar(const Entity *entity) {
    return entity->kind == ENTITY_VARIABLE &&
           local_is_frame_independent_constant(entity->variable->local) &&
           type_is_scalar(entity->type);
}

/* What cannot be captured is reported by the specialization that odr-uses it. */
static void try_capture(Sema *sema, const CaptureSearch *search, Entity *entity, Loc loc) {
    if (!search->captures) return;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    capture_implicitly(sema, search->lambda, entity, loc);
    sfinae_trap_end(sema, &trap);
}

static bool visit_variable(Sema *sema, const CaptureSearch *search, Entity *entity, Loc loc) {
    if (!entity_needs_capture(entity)) return false;
    if (is_constant_scalar(entity)) return !search->captures;
    try_capture(sema, search, entity, loc);
    return false;
}

/* Whether a NAME finds a non-static member of the class of `this`, or of a base. */
static bool names_member_of_this(Sema *sema, const Syntax *name) {
    const Type *pointer = scope_get_this_type(sema->env.scope);
    if (!pointer || pointer->has_term) return false;
    Loc loc = sema_loc(sema, name);
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Type *qualifier = elaborate_qualifier(sema, name->id.qualifier, NULL).type;
    LookupResult found = {0};
    if (!name->id.qualifier ||
        (qualifier && (qualifier == pointer->pointee->unqualified ||
                       type_is_base_of(sema, qualifier, pointer->pointee, loc))))
        found = lookup_name(sema, name, NULL, LOOKUP_ANY, NULL);
    sfinae_trap_end(sema, &trap);
    for (uint32_t i = 0; found.kind == LOOKUP_FOUND && i < found.matches.count; ++i)
        if (entity_needs_object(found.matches.items[i].entity)) return true;
    return false;
}

static bool visit_reference(Sema *sema, void *state, const Syntax *name, bool is_expanded) {
    const CaptureSearch *search = state;
    Loc loc = sema_loc(sema, name);
    if (name->kind == SYNTAX_THIS) try_capture(sema, search, NULL, loc);
    if (name->kind != SYNTAX_NAME) return false;
    Entity *entity = name->id.qualifier ? NULL : resolve_local_name(sema, name).entity;
    if (!entity || entity_is_member(entity)) {
        if (search->captures && names_member_of_this(sema, name))
            try_capture(sema, search, NULL, loc);
        return false;
    }
    if (entity->kind != ENTITY_PACK) return visit_variable(sema, search, entity, loc);
    Entity *picked = is_expanded ? NULL : pack_find_current_element(sema, entity);
    if (picked) return visit_variable(sema, search, picked, loc);
    for (uint32_t i = 0; i < entity->pack.elements.count; ++i)
        if (visit_variable(sema, search, entity->pack.elements.items[i], loc)) return true;
    return false;
}

void bind_generic_lambda(Sema *sema, Lambda *lambda) {
    const Entity *pattern = template_get_function_pattern(sema, lambda->call);
    const Syntax *declaration = lambda_get_declaration(lambda);
    Syntax *tokens = declaration->typed.declarator->declarator.initializer;
    bool is_definition = !is_templated_scope(lambda->scope);
    /* The parser did not have the init-captures. */
    if (is_definition) tokens->deferred.scope = pattern->callable->source.prototype;
    bool has_default = lambda_has_default(lambda);
    CaptureSearch search = {lambda};
    if ((is_definition && !lambda->closure->is_system) ||
        (has_default && visit_referenced_names(sema, lambda->syntax, visit_reference, &search))) {
        sema->env.scope = lambda->call->template_->open;
        check_generic_lambda(sema, lambda, declaration, pattern->type);
        sema->env.scope = lambda->scope;
    }
    search.captures = true;
    if (has_default) visit_referenced_names(sema, lambda->syntax, visit_reference, &search);
}
