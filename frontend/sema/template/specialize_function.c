/* specialize_function.c: explicit specializations of function templates, and of the member
 * functions of class templates, [temp.expl.spec]. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/template/function_declaration.h"

/* [temp.expl.spec]: the first declaration precedes any use that instantiates `function`. */
static bool is_specialized_after_use(const Entity *function, const Entity *declared) {
    if (function->callable->body >= BODY_IN_PROGRESS) return true;
    return function->callable->is_used && !declared->is_system && !function->is_system;
}

/* Why `declared` cannot explicitly specialize `function` here, or NULL. */
static const Message *get_specialization_error(const Sema *sema,
                                               const TemplatedDeclaration *templated,
                                               const Entity *function, const Entity *declared) {
    if (!is_explicitly_specialized(sema, function))
        return is_specialized_after_use(function, declared)
                   ? &msg_specialization_after_instantiation
                   : NULL;
    const Callable *earlier = function->callable;
    if (earlier->source.definition.syntax && is_function_definition(templated->own.declarator))
        return &msg_redefinition;
    bool is_constexpr = templated->own.specifiers->flags & (SYN_CONSTEXPR | SYN_CONSTEVAL);
    if (is_constexpr != earlier->node->is_constexpr) return &msg_specifier_mismatch;
    return declared->callable->is_deleted ? &msg_deleted_late : NULL;
}

static bool check_specialization(Sema *sema, const TemplatedDeclaration *templated,
                                 Entity *function, Entity *declared) {
    if (!check_adds_no_default(sema, templated)) return false;
    const Message *error = get_specialization_error(sema, templated, function, declared);
    if (error)
        return report_conflict(
            sema, templated->loc,
            PARTIAL_DIAGNOSTIC(*error, arg_entity(function), arg_string("constexpr")), function);
    if (function->is_system || !templated_declaration_is_checked(sema, templated)) return true;
    if (!check_specialization_attributes(sema, function, declared)) return false;
    return exception_specifications_match(sema, function, declared) ||
           report_conflict(sema, templated->loc,
                           PARTIAL_DIAGNOSTIC(msg_specifier_mismatch, arg_entity(function),
                                              arg_string("noexcept")),
                           function);
}

/* [temp.expl.spec]: it is constexpr, inline or deleted only if it says so itself. */
static void adopt_specialization(Sema *sema, const TemplatedDeclaration *templated,
                                 Entity *function, const Entity *declared) {
    Callable *callable = function->callable;
    const Callable *added = declared->callable;
    SyntaxFlags flags = templated->own.specifiers->flags;
    if (function->specialization)
        get_specialization_entry(function)->is_explicit = true;
    else
        mark_explicit_member(sema, function);
    callable->source.definition = added->source.definition;
    callable->body = added->body;
    callable->is_inline = added->is_inline;
    callable->is_deleted = added->is_deleted;
    callable->defaulting.is_user_provided = !added->is_deleted;
    callable->is_templated = sema->instantiation != NULL;
    callable->node->is_constexpr = (flags & (SYN_CONSTEXPR | SYN_CONSTEVAL)) != 0;
    callable->node->is_consteval = (flags & SYN_CONSTEVAL) != 0;
    callable->node->is_system = function->is_system = declared->is_system;
    callable->node->loc = templated->loc;
    if (added->defaulting.is_defaulted != callable->defaulting.is_defaulted) {
        callable->defaulting.is_defaulted = added->defaulting.is_defaulted;
        callable->defaulting.is_resolved = false;
        callable->synthesize = NULL;
        function_classify(sema, function);
    }
}

/* A body in a class is checked once that class is complete. */
static void check_specialization_body(Sema *sema, const TemplatedDeclaration *templated,
                                      Entity *function) {
    if (!function->callable->source.definition.syntax ||
        !templated_declaration_is_checked(sema, templated))
        return;
    if (templated->lexical_scope->kind == SCOPE_CLASS)
        vec_push(sema->arena, &sema->uses.functions, function);
    else
        function_require_body(sema, function, NO_LOC);
}

Entity *specialize_function(Sema *sema, const TemplatedDeclaration *templated) {
    Entity *declared = NULL;
    Entity *function = find_specialized_function(sema, templated, &declared);
    if (!function || !check_specialization(sema, templated, function, declared)) return NULL;
    if (is_explicitly_specialized(sema, function) &&
        !is_function_definition(templated->own.declarator))
        return function;
    adopt_specialization(sema, templated, function, declared);
    check_specialization_body(sema, templated, function);
    return function;
}
