/* linkage.c: declarations in different scopes or linkage-specifications that name one entity,
 * [basic.link], [dcl.link]. C's rules are not here. */
#include "frontend/sema/decl/internal.h"

/* Names with internal linkage have no language linkage. A block-scope declaration takes that of the
 * linkage-specification around its function, which is not recorded. */
static bool has_known_language_linkage(const Entity *entity) {
    if (entity->is_static || entity->is_system || entity_is_member(entity)) return false;
    bool is_function = entity->kind == ENTITY_FUNCTION;
    if (is_function ? entity->callable->is_implicit
                    : (type_get_innermost_element(entity->type)->qualifiers & QUAL_CONST) != 0)
        return false;
    if (!is_function) return entity->declaration_syntax != NULL; /* which a block does not keep */
    for (const Scope *scope = entity->callable->source.declaration.scope; scope;
         scope = scope->parent)
        if (scope->kind == SCOPE_BLOCK) return false;
    return true;
}

bool check_language_linkage(Sema *sema, const Entity *earlier, Loc loc) {
    bool differs = earlier->is_extern_c ? sema->env.is_extern_cxx : sema->env.is_extern_c;
    if (!differs || sema->env.scope->kind != SCOPE_NAMESPACE ||
        !has_known_language_linkage(earlier))
        return true;
    return report_conflict(sema, loc,
                           PARTIAL_DIAGNOSTIC(msg_linkage_differs, arg_entity(earlier),
                                              arg_string(earlier->is_extern_c ? "C" : "C++")),
                           earlier);
}

static bool conflicts_by_linkage(const Entity *a, const Entity *b) {
    if (entity_is_type(a) || a->kind == ENTITY_CONSTANT || a->kind == ENTITY_BINDING) return false;
    return entity_is_overloadable(a) ? !entity_is_overloadable(b) : a->kind != b->kind;
}

bool check_no_linkage_conflict(Sema *sema, const Entity *entity) {
    if (entity->is_system || sema->language.is_c) return true;
    for (const Binding *binding = scope_get_bindings(entity->parent->members, entity->name);
         binding; binding = binding->next)
        if (!binding->is_using && conflicts_by_linkage(binding->entity, entity))
            return report_conflict(sema, entity_get_loc(sema, entity),
                                   PARTIAL_DIAGNOSTIC(msg_different_kind, arg_name(entity->name)),
                                   binding->entity);
    return true;
}

/* A class local to an inline or templated function is the same in every translation unit. */
static const Type *find_type_without_linkage(const Type *type) {
    while (type->kind == TYPE_POINTER || type_is_reference(type)) type = type->pointee;
    if (type->kind != TYPE_RECORD) return NULL;
    const Entity *parent = get_class_entity(type)->parent;
    while (parent && parent->kind == ENTITY_CLASS) parent = parent->parent;
    if (!parent || parent->kind != ENTITY_FUNCTION) return NULL;
    return parent->callable->is_inline || parent->callable->is_templated ? NULL : type->unqualified;
}

void check_used_function_is_definable(Sema *sema, const Entity *function) {
    const Callable *callable = function->callable;
    if (callable->body != BODY_ABSENT || callable->defaulting.is_defaulted ||
        function->is_invalid || function->is_extern_c || function->is_system ||
        sema->language.is_c || callable->node->is_virtual || callable->is_implicit)
        return;
    if (sema->errors.failure_count) return; /* error recovery may have skipped its definition */
    const Signature *signature = function->type->signature;
    const Type *local = find_type_without_linkage(signature->result);
    for (uint32_t i = 0; i < signature->param_count && !local; ++i)
        local = find_type_without_linkage(signature->params[i]);
    bool is_local_member =
        entity_is_member(function) && find_type_without_linkage(function->parent->type);
    if (local && !is_local_member)
        sema_error(sema, entity_get_loc(sema, function),
                   PARTIAL_DIAGNOSTIC(msg_undefined_without_linkage, arg_entity(function),
                                      arg_type(local)));
}

void record_inline_variable_use(Sema *sema, Entity *variable) {
    if (sema->env.evaluation == EVALUATION_UNEVALUATED || sema->env.scope->is_dependent) return;
    if (variable->specialization || entity_is_member(variable)) return;
    EntityList *used = &get_declaration_state(sema)->used_inline_variables;
    for (uint32_t i = 0; i < used->count; ++i)
        if (used->items[i] == variable) return;
    vec_push(sema->arena, used, variable);
}

void check_inline_variables_are_defined(Sema *sema) {
    EntityList *used = &get_declaration_state(sema)->used_inline_variables;
    for (uint32_t i = 0; i < used->count; ++i) {
        const Entity *variable = used->items[i];
        if (!variable->variable->is_defined && !variable->is_invalid)
            sema_error(sema, entity_get_loc(sema, variable),
                       PARTIAL_DIAGNOSTIC(msg_undefined_inline_variable, arg_entity(variable)));
    }
    used->count = 0;
}
