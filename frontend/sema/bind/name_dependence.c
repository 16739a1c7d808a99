/* name_dependence.c: the dependence of names, `this` and members, from their declarations. */
#include "frontend/sema/bind/dependence_query.h"

#include "frontend/sema/expr/function_name.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/internal.h"

/* Entities, in the template's definition. */

static Dependence get_parameter_dependence(Sema *sema, const Scope *head, const Name *name) {
    FOR_SYNTAX (parameter, head->head.syntax->head.parameters) {
        if (parameter->name != name || parameter->kind != SYNTAX_PARAMETER) continue;
        const Syntax *specifiers = parameter->typed.specifiers;
        Scope *scope = sema->env.scope;
        sema->env.scope = (Scope *)head;
        DependenceQuery query = {sema, .is_nested = true};
        bool has_dependent_type = compute_syntax(query, specifiers) ||
                                  compute_syntax(query, parameter->typed.declarator) ||
                                  may_be_deduced(sema, specifiers, NULL);
        sema->env.scope = scope;
        return has_dependent_type ? DEPENDENCE_TYPE : DEPENDENCE_VALUE;
    }
    return DEPENDENCE_TYPE;
}

/* One that is not resolved yet has only its syntax. A static data member's initializer is parsed
 * only if its dependence is asked for. */
static Dependence get_declared_dependence(Sema *sema, const Entity *entity) {
    Lazy *lazy = entity->lazy;
    if (!lazy && entity->kind == ENTITY_VARIABLE && entity_is_member(entity))
        lazy = (Lazy *)entity->declaration_syntax;
    if (!lazy) return entity->dependence;
    Scope *scope = sema->env.scope;
    sema->env.scope = lazy->scope;
    bool has_value = entity->kind == ENTITY_VARIABLE && !entity->variable->is_parameter;
    /* The parse of a deferred initializer may look the entity up; a second query ends here. */
    bool was_queried = lazy->is_queried;
    lazy->is_queried = true;
    Dependence dependence =
        (has_value && !was_queried ? get_variable_dependence
                                   : get_type_dependence)(sema, lazy->specifiers, lazy->declarator);
    lazy->is_queried = was_queried;
    sema->env.scope = scope;
    return dependence;
}

/* Of a templated class's functions. One that is not static is called on a dependent `this`. */
static Dependence get_overloads_dependence(Sema *sema, const Binding *binding) {
    Scope *scope = sema->env.scope;
    bool is_dependent = false;
    for (; binding && !is_dependent; binding = binding->next) {
        const Entity *function = binding->entity;
        is_dependent = function->kind != ENTITY_FUNCTION || !entity_is_member(function) ||
                       !function->is_static || binding->is_using;
        if (is_dependent) break;
        const FunctionSource *source = &function->callable->source;
        Lazy declared = function->lazy ? *function->lazy
                                       : (Lazy){source->specifiers, source->declaration.syntax,
                                                source->declaration.scope};
        is_dependent = !declared.declarator || declared.in_progress;
        if (is_dependent) break;
        sema->env.scope = declared.scope;
        is_dependent = may_be_deduced(sema, declared.specifiers, NULL) ||
                       get_type_dependence(sema, declared.specifiers, declared.declarator);
    }
    sema->env.scope = scope;
    return is_dependent ? DEPENDENCE_TYPE : DEPENDENCE_VALUE;
}

/* A declaration outside the scope chain, such as a member of `Same<int>`, is never dependent. */
static Dependence get_entity_dependence(Sema *sema, LocalName found, const Name *name) {
    if (found.link->kind == SCOPE_TEMPLATE) return get_parameter_dependence(sema, found.link, name);
    if (!is_templated_scope(found.link)) return DEPENDENCE_NONE;
    if (found.binding->is_using) return to_type_dependence(found.binding->is_dependent);
    switch (found.entity->kind) {
    case ENTITY_NAMESPACE: return DEPENDENCE_NONE;
    case ENTITY_FUNCTION: return get_overloads_dependence(sema, found.binding);
    case ENTITY_FIELD:
        return get_max_dependence(DEPENDENCE_VALUE, get_declared_dependence(sema, found.entity));
    case ENTITY_ALIAS:
    case ENTITY_BINDING:
    case ENTITY_VARIABLE: return get_declared_dependence(sema, found.entity);
    default: return DEPENDENCE_TYPE;
    }
}

/* Entities, under the current template arguments. */

static Dependence get_remaining_member_dependence(DependenceQuery query, Entity *member, Loc loc) {
    Sema *sema = query.sema;
    /* The injected-class-name of a member template, whose enclosing class may be no pattern. */
    if (member->kind == ENTITY_CLASS && member->class_->is_pattern) return DEPENDENCE_TYPE;
    if (!member->parent->class_->is_pattern || is_pattern_constant(sema, member))
        return DEPENDENCE_NONE;
    if (query.is_boolean || entity_is_tag(member)) return DEPENDENCE_TYPE;
    if (member->lazy && !member->lazy->in_progress) entity_resolve(sema, member, loc);
    return member->type && !member->type->has_term &&
                   !(member->kind == ENTITY_VARIABLE && type_is_unbounded_array(member->type))
               ? DEPENDENCE_VALUE
               : DEPENDENCE_TYPE;
}

/* The constant of a local variable is invalid if its initializer is dependent. */
static Dependence get_remaining_local_dependence(const Entity *entity) {
    if (entity->kind == ENTITY_BINDING) entity = entity->binding.variable;
    if (!entity) return DEPENDENCE_TYPE;
    if (entity->kind != ENTITY_VARIABLE) return DEPENDENCE_NONE;
    const Variable *variable = entity->variable;
    if (variable->is_parameter || !variable->scope->is_dependent) return DEPENDENCE_NONE;
    if (entity->is_invalid) return DEPENDENCE_TYPE;
    const Global *value = variable->local ? variable->local->constant : variable->global;
    return to_value_dependence(value && value->is_invalid);
}

/* Of an entity whose type cannot be elaborated yet. */
static Dependence get_unknown_type_dependence(const Entity *entity) {
    return entity->has_nondependent_type ? DEPENDENCE_VALUE : DEPENDENCE_TYPE;
}

static Dependence get_remaining_entity_dependence(DependenceQuery query, Entity *entity, Loc loc) {
    switch (entity->kind) {
    case ENTITY_DEPENDENT: return get_unknown_type_dependence(entity);
    case ENTITY_NAMESPACE: return DEPENDENCE_NONE;
    case ENTITY_TEMPLATE:
        return to_type_dependence(entity->template_kind == TEMPLATE_PARAMETER ||
                                  entity->template_->first.enclosing->is_dependent);
    case ENTITY_PACK:
        for (uint32_t i = 0; i < entity->pack.elements.count; ++i)
            if (get_remaining_entity_dependence(query, entity->pack.elements.items[i], loc))
                return DEPENDENCE_TYPE;
        return to_type_dependence(!pack_has_known_length(entity));
    case ENTITY_CONSTANT:
        if (entity->constant.value) return DEPENDENCE_NONE;
        return entity->type && !entity->type->has_term ? DEPENDENCE_VALUE : DEPENDENCE_TYPE;
    case ENTITY_ALIAS: break;
    default:
        if (entity_is_member(entity)) return get_remaining_member_dependence(query, entity, loc);
    }
    if (entity->lazy && !entity->lazy->scope->is_dependent) return DEPENDENCE_NONE;
    if (entity->lazy) entity_resolve(query.sema, entity, loc);
    if (entity->type && type_is_dependent(entity->type)) return get_unknown_type_dependence(entity);
    return get_remaining_local_dependence(entity);
}

/* [class.mfct.non.static] */
bool needs_dependent_this(Sema *sema, const Syntax *name) {
    const Type *pointer = scope_get_this_type(sema->env.scope);
    const Entity *owner = pointer && pointer->has_term ? scope_get_class(sema->env.scope) : NULL;
    if (!owner || !name->name) return false;
    if (!name->id.qualifier && !owner->class_->record->bases.count && !owner->class_->lambda)
        return false;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    LookupResult found = name->id.qualifier
                             ? lookup_name(sema, name, NULL, LOOKUP_ANY, NULL)
                             : lookup_unqualified(sema, name->name, name->at, LOOKUP_ANY);
    sfinae_trap_end(sema, &trap);
    for (uint32_t i = 0; found.kind == LOOKUP_FOUND && i < found.matches.count; ++i)
        if (entity_needs_object(found.matches.items[i].entity)) return true;
    return false;
}

/* [temp.dep.expr]: a data member that lookup finds at the definition has its declared type, though
 * its object or its qualifier is dependent. `object` is the type of the former, or NULL. */
static Dependence get_found_member_dependence(DependenceQuery query, const Syntax *name,
                                              const Type *object) {
    Sema *sema = query.sema;
    if (!query.is_remaining || query.is_boolean) return DEPENDENCE_TYPE;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    LookupResult found = lookup_name(sema, name, object, LOOKUP_ANY, NULL);
    sfinae_trap_end(sema, &trap);
    Entity *member = lookup_get_entity(&found);
    if (!member || !entity_is_member(member) ||
        (member->kind != ENTITY_FIELD && member->kind != ENTITY_VARIABLE))
        return DEPENDENCE_TYPE;
    return get_max_dependence(DEPENDENCE_VALUE,
                              get_remaining_member_dependence(query, member, sema_loc(sema, name)));
}

/* Syntax. */

static Dependence compute_unqualified(DependenceQuery query, const Syntax *name) {
    Sema *sema = query.sema;
    LocalName found = resolve_local_name(sema, name);
    if (!found.entity && query.is_remaining && needs_dependent_this(sema, name))
        return get_found_member_dependence(query, name, NULL);
    if (!found.entity) return to_type_dependence(is_function_name_variable(name->name));
    if (!query.is_remaining) return get_entity_dependence(sema, found, name->name);
    if (found.binding && found.binding->is_using && entity_needs_object(found.entity))
        return get_found_member_dependence(query, name, NULL);
    Entity *element = found.entity->kind == ENTITY_PACK && !query.is_expanded
                          ? pack_find_current_element(sema, found.entity)
                          : NULL;
    return get_remaining_entity_dependence(query, element ? element : found.entity,
                                           sema_loc(sema, name));
}

/* In the definition, of a NAME that is looked up in `class_entity`, which may be NULL. A data
 * member of the current instantiation has its declared type, [temp.dep.expr]. */
static Dependence get_own_member_dependence(Sema *sema, const Entity *class_entity,
                                            const Syntax *name) {
    const Binding *binding =
        class_entity ? scope_get_bindings(class_entity->members, name->name) : NULL;
    if (!binding || binding->is_using ||
        (binding->entity->kind != ENTITY_FIELD && binding->entity->kind != ENTITY_VARIABLE))
        return DEPENDENCE_TYPE;
    return get_max_dependence(DEPENDENCE_VALUE, get_declared_dependence(sema, binding->entity));
}

/* The enclosing class whose injected-class-name is all of `qualifier`, or NULL. */
static const Entity *get_injected_class(Sema *sema, const Syntax *qualifier) {
    if (qualifier->kind != SYNTAX_NAME || qualifier->id.qualifier ||
        (qualifier->flags & SYN_HAS_ARGUMENTS))
        return NULL;
    LocalName found = resolve_local_name(sema, qualifier);
    return found.entity && found.entity->kind == ENTITY_CLASS && found.entity == found.link->entity
               ? found.entity
               : NULL;
}

Dependence compute_name_dependence(DependenceQuery query, const Syntax *name) {
    if (query.is_remaining && name->id.qualifier && names_pattern_constant(query.sema, name))
        return DEPENDENCE_NONE;
    Dependence dependence =
        name->name && !name->id.qualifier ? compute_unqualified(query, name) : DEPENDENCE_NONE;
    if (is_decided(query, dependence)) return dependence;
    if (!compute_children(make_boolean_query(query), name)) return dependence;
    if (!name->id.qualifier) return DEPENDENCE_TYPE;
    return query.is_remaining
               ? get_found_member_dependence(query, name, NULL)
               : get_own_member_dependence(
                     query.sema, get_injected_class(query.sema, name->id.qualifier), name);
}

Dependence compute_this_dependence(DependenceQuery query) {
    const Type *pointer = scope_get_this_type(query.sema->env.scope);
    if (!pointer || pointer->has_term) return DEPENDENCE_TYPE;
    return to_type_dependence(!query.is_remaining && get_class(pointer->pointee)->is_templated);
}

/* The parser asks about a trailing return type before it knows whether the function has `this`. */
static const Type *get_possible_this_type(const Sema *sema) {
    const Type *pointer = scope_get_this_type(sema->env.scope);
    const Entity *owner = pointer ? NULL : scope_get_declaring_class(sema->env.scope);
    return owner && !owner->class_->lambda ? type_get_pointer(owner->type) : pointer;
}

/* The declared type of a variable or a field of the current instantiation, or NULL. */
static const Type *get_declared_type(Sema *sema, const Syntax *expression) {
    expression = syntax_skip_parentheses(expression);
    if (expression->kind == SYNTAX_THIS) return get_possible_this_type(sema);
    Entity *entity = NULL;
    if (expression->kind == SYNTAX_NAME && !expression->id.qualifier) {
        entity = resolve_local_name(sema, expression).entity;
    } else if (expression->kind == SYNTAX_PREFIX && expression->op == TOKEN_STAR &&
               expression->operand->kind == SYNTAX_THIS) {
        const Type *pointer = get_possible_this_type(sema);
        return pointer ? pointer->pointee : NULL;
    }
    if (!entity || (entity->kind != ENTITY_VARIABLE && entity->kind != ENTITY_FIELD)) return NULL;
    if (entity->lazy) entity_resolve(sema, entity, sema_loc(sema, expression));
    return entity->type ? type_without_reference(entity->type) : NULL;
}

const Type *get_current_instantiation_object(Sema *sema, const Syntax *access) {
    const Type *type = get_declared_type(sema, access->pair.left);
    if (type && access->op == TOKEN_ARROW) type = type->kind == TYPE_POINTER ? type->pointee : NULL;
    return type && find_current_instantiation(sema, type, false) ? type : NULL;
}

Dependence compute_member_dependence(DependenceQuery query, const Syntax *access) {
    Sema *sema = query.sema;
    const Syntax *name = access->pair.right;
    if (!query.is_remaining) {
        const Syntax *object = syntax_skip_parentheses(access->pair.left);
        if (object->kind == SYNTAX_PREFIX && object->op == TOKEN_STAR) object = object->operand;
        const Type *pointer = object->kind == SYNTAX_THIS && !name->id.qualifier
                                  ? scope_get_this_type(sema->env.scope)
                                  : NULL;
        const Entity *owner = !pointer ? NULL
                              : pointer->has_term
                                  ? find_current_instantiation(sema, pointer->pointee, false)
                                  : get_class_entity(pointer->pointee);
        return get_own_member_dependence(sema, owner, name);
    }
    const Type *object = query.is_boolean ? NULL : get_current_instantiation_object(sema, access);
    return object ? get_found_member_dependence(query, name, object) : DEPENDENCE_TYPE;
}
