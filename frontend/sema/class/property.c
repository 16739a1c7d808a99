/* property.c: the properties of classes and other types, [class.prop], [basic.types.general]. */
#include "frontend/sema/class/internal.h"

#include "frontend/sema/lambda/lambda.h"
#include "frontend/sema/overload/overload.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/template.h"

bool class_has_property(Sema *sema, Entity *class_entity, Property property, ClassTest *test) {
    ClassDefinitionData *definition_data = get_definition_data(class_entity);
    uint8_t bit = (uint8_t)(1 << property);
    if (definition_data->known_properties & bit) return (definition_data->properties & bit) != 0;
    Loc loc = class_get_record(class_entity)->loc;
    if (!type_try_complete(sema, class_entity->type, loc) || !sema_can_recurse(sema, loc))
        return false;
    if (test(sema, class_entity)) definition_data->properties |= bit;
    definition_data->known_properties |= bit;
    return (definition_data->properties & bit) != 0;
}

bool type_is_abstract(Sema *sema, const Type *type) {
    return type->kind == TYPE_RECORD && type_try_complete(sema, type, type->record->loc) &&
           record_get_pure_overrider(type->record);
}

/* Before C++20 a defaulted or deleted constructor did not count, unless it was explicit. */
static bool constructor_prevents_aggregate(Sema *sema, const Entity *class_entity) {
    if (!get_definition_data(class_entity)->declares_constructor) return false;
    if (sema->language.year >= 2020) return true;
    for (const Binding *binding =
             scope_get_bindings(class_entity->members, sema->names.constructor);
         binding; binding = binding->next) {
        Entity *constructor = binding->entity;
        if (constructor->kind == ENTITY_TEMPLATE)
            constructor = template_get_function_pattern(sema, constructor);
        if (!constructor || !entity_resolve(sema, constructor, NO_LOC) ||
            constructor->callable->defaulting.is_user_provided ||
            constructor->callable->is_explicit)
            return true;
    }
    return false;
}

bool type_is_aggregate(Sema *sema, const Type *type) {
    if (type->kind != TYPE_RECORD) return type->kind == TYPE_ARRAY;
    const Record *record = type->record;
    const Entity *class_entity = get_class_entity(type);
    if (!type_try_complete(sema, type, record->loc) || record->is_dynamic ||
        class_entity->class_->lambda || get_definition_data(class_entity)->inherited.count ||
        constructor_prevents_aggregate(sema, class_entity))
        return false;
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (record->bases.items[i]->access != ACCESS_PUBLIC) return false;
    for (uint32_t i = 0; i < record->fields.count; ++i)
        if (record->fields.items[i]->access != ACCESS_PUBLIC &&
            !field_is_padding(record->fields.items[i]))
            return false;
    return true;
}

static bool has_constexpr_constructor(Sema *sema, Entity *class_entity) {
    LookupResult found =
        lookup_in(sema, class_entity, sema->names.constructor, ANYWHERE, LOOKUP_ANY, NO_LOC);
    for (uint32_t i = 0; i < found.matches.count; ++i) {
        Entity *constructor = found.matches.items[i].entity;
        if (constructor->kind == ENTITY_TEMPLATE)
            constructor = template_get_function_pattern(sema, constructor);
        if (!constructor) continue;
        const Callable *callable = constructor->callable;
        if (callable->special == SPECIAL_COPY_CONSTRUCTOR ||
            callable->special == SPECIAL_MOVE_CONSTRUCTOR)
            continue;
        if (callable->node ? callable->node->is_constexpr
                           : get_specifier_flags(callable->source.specifiers) &
                                 (SYN_CONSTEXPR | SYN_CONSTEVAL))
            return true;
    }
    return false;
}

static bool is_literal_subobject(Sema *sema, const Type *type) {
    return !(type_get_innermost_element(type)->qualifiers & QUAL_VOLATILE) &&
           type_is_literal(sema, type);
}

static bool is_literal_class(Sema *sema, Entity *class_entity) {
    const Record *record = class_get_record(class_entity);
    if (record->virtual_bases.count && sema->language.year < 2026) return false;
    if (record->destructor && !record->destructor->is_constexpr) return false;
    SubobjectList subobjects = class_get_subobjects(sema, class_entity);
    bool has_variants = false, has_literal_variant = false;
    for (uint32_t i = 0; i < subobjects.count; ++i) {
        bool is_literal = is_literal_subobject(sema, subobjects.items[i].type);
        if (!subobjects.items[i].variant_of && !is_literal) return false;
        has_variants |= subobjects.items[i].variant_of != NULL;
        has_literal_variant |= subobjects.items[i].variant_of && is_literal;
    }
    if (class_entity->class_->lambda) return true;
    if (type_is_aggregate(sema, class_entity->type)) return !has_variants || has_literal_variant;
    return has_constexpr_constructor(sema, class_entity);
}

bool type_is_literal(Sema *sema, const Type *type) {
    Entity *class_entity = get_element_class(type);
    if (!class_entity) return type->kind != TYPE_FUNCTION;
    return sema->language.is_c || class_entity->is_invalid ||
           class_has_property(sema, class_entity, PROPERTY_LITERAL, is_literal_class);
}

static bool is_structural_class(Sema *sema, Entity *class_entity) {
    const Lambda *lambda = class_entity->class_->lambda;
    if (lambda && lambda_has_capture_clause(lambda)) return false;
    SubobjectList subobjects = class_get_subobjects(sema, class_entity);
    for (uint32_t i = 0; i < subobjects.count; ++i) {
        const Subobject *subobject = &subobjects.items[i];
        if ((subobject->base ? subobject->base->access : subobject->field->access) !=
                ACCESS_PUBLIC ||
            (subobject->field && subobject->field->field.node->is_mutable) ||
            !type_is_structural(sema, type_get_innermost_element(subobject->type)))
            return false;
    }
    return type_is_literal(sema, class_entity->type);
}

bool type_is_structural(Sema *sema, const Type *type) {
    if (type->kind == TYPE_RECORD)
        return class_has_property(sema, get_class_entity(type), PROPERTY_STRUCTURAL,
                                  is_structural_class);
    return type_is_scalar(type) || type->kind == TYPE_LVALUE_REFERENCE;
}

static bool is_own_special(const Entity *function, const Entity *class_entity) {
    return function->kind == ENTITY_FUNCTION && function->parent == class_entity &&
           function->callable->special;
}

/* [special]: eligible, unless it is deleted. */
static bool is_most_constrained(Sema *sema, Entity *function, const LookupResult *overloads) {
    if (!special_is_satisfied(sema, function)) return false;
    resolve_defaulted_function(sema, function);
    for (uint32_t i = 0; i < overloads->matches.count; ++i) {
        Entity *other = overloads->matches.items[i].entity;
        if (other == function || !is_own_special(other, function->parent) ||
            other->callable->special != function->callable->special)
            continue;
        if (function->callable->special != SPECIAL_DEFAULT_CONSTRUCTOR &&
            special_get_source_type(other) != special_get_source_type(function))
            continue;
        if (special_is_satisfied(sema, other) &&
            order_by_constraints(sema, other, function) == ORDER_FIRST)
            return false;
    }
    return true;
}

static bool has_trivially_copyable_subobjects(Sema *sema, Entity *class_entity) {
    SubobjectList subobjects = class_get_subobjects(sema, class_entity);
    for (uint32_t i = 0; i < subobjects.count; ++i)
        if (get_element_class(subobjects.items[i].type) &&
            !type_is_trivially_copyable(sema, subobjects.items[i].type))
            return false;
    return true;
}

/* Whether the default constructors, or the other special members of that name, are all trivial.
 * Counts the eligible ones. As in the compilers, one that would not be trivial disqualifies the
 * class even if it is deleted. */
static bool are_trivial(Sema *sema, Entity *class_entity, const Name *name, bool selects_default,
                        uint32_t *count) {
    LookupResult found = lookup_in(sema, class_entity, name, ANYWHERE, LOOKUP_ANY, NO_LOC);
    for (uint32_t i = 0; i < found.matches.count; ++i) {
        Entity *function = found.matches.items[i].entity;
        if (!is_own_special(function, class_entity) ||
            selects_default != (function->callable->special == SPECIAL_DEFAULT_CONSTRUCTOR) ||
            !is_most_constrained(sema, function, &found))
            continue;
        const Callable *callable = function->callable;
        if (callable->is_deleted ? callable->defaulting.is_defaulted &&
                                       !has_trivially_copyable_subobjects(sema, class_entity)
                                 : !callable->defaulting.is_trivial)
            return false;
        *count += !callable->is_deleted;
    }
    return true;
}

bool class_has_trivial_specials(Sema *sema, const Type *type, SpecialMember kind,
                                bool only_nothrow) {
    Entity *class_entity = get_class_entity(type);
    const Name *name = kind >= SPECIAL_COPY_ASSIGNMENT ? sema->names.operators[TOKEN_EQUAL]
                                                       : sema->names.constructor;
    LookupResult found = lookup_in(sema, class_entity, name, ANYWHERE, LOOKUP_ANY, NO_LOC);
    bool has_one = false;
    for (uint32_t i = 0; i < found.matches.count; ++i) {
        Entity *function = found.matches.items[i].entity;
        if (!is_own_special(function, class_entity) || function->callable->special != kind)
            continue;
        resolve_defaulted_function(sema, function);
        const Callable *callable = function->callable;
        bool is_trivial = callable->defaulting.is_trivial ||
                          (callable->is_deleted && !class_get_record(class_entity)->is_dynamic &&
                           has_trivially_copyable_subobjects(sema, class_entity));
        if (!is_trivial && !(only_nothrow && function_is_noexcept(sema, function, NO_LOC)))
            return false;
        has_one = true;
    }
    return has_one;
}

/* Like the compilers, this accepts a class whose copy and move functions are all deleted. */
static bool is_trivially_copyable_class(Sema *sema, Entity *class_entity) {
    uint32_t count = 0;
    return get_definition_data(class_entity)->has_trivial_destructor &&
           !class_get_record(class_entity)->is_dynamic &&
           are_trivial(sema, class_entity, sema->names.constructor, false, &count) &&
           are_trivial(sema, class_entity, sema->names.operators[TOKEN_EQUAL], false, &count);
}

static bool is_scalar_or_complex(const Type *type) {
    type = type_get_innermost_element(type);
    return type_is_scalar(type) || type->kind == TYPE_COMPLEX;
}

bool type_is_trivially_copyable(Sema *sema, const Type *type) {
    Entity *class_entity = get_element_class(type);
    if (!class_entity) return is_scalar_or_complex(type);
    return sema->language.is_c ||
           class_has_property(sema, class_entity, PROPERTY_TRIVIALLY_COPYABLE,
                              is_trivially_copyable_class);
}

static bool is_trivial_class(Sema *sema, Entity *class_entity) {
    uint32_t count = 0;
    return type_is_trivially_copyable(sema, class_entity->type) &&
           are_trivial(sema, class_entity, sema->names.constructor, true, &count) && count;
}

bool type_is_trivial(Sema *sema, const Type *type) {
    Entity *class_entity = get_element_class(type);
    if (!class_entity) return is_scalar_or_complex(type);
    return sema->language.is_c ||
           class_has_property(sema, class_entity, PROPERTY_TRIVIAL, is_trivial_class);
}

static bool has_trivial_constructor(Sema *sema, Entity *class_entity) {
    LookupResult found =
        lookup_in(sema, class_entity, sema->names.constructor, ANYWHERE, LOOKUP_ANY, NO_LOC);
    for (uint32_t i = 0; i < found.matches.count; ++i) {
        Entity *function = found.matches.items[i].entity;
        if (is_own_special(function, class_entity) && is_most_constrained(sema, function, &found) &&
            function->callable->defaulting.is_trivial && !function->callable->is_deleted)
            return true;
    }
    return false;
}

bool type_is_implicit_lifetime(Sema *sema, const Type *type) {
    if (type->kind != TYPE_RECORD) return type->kind == TYPE_ARRAY || is_scalar_or_complex(type);
    const Entity *destructor = class_get_destructor(sema, type);
    if (!destructor || destructor->callable->defaulting.is_user_provided) return false;
    Entity *class_entity = get_class_entity(type);
    return type_is_aggregate(sema, type) ||
           (get_definition_data(class_entity)->has_trivial_destructor &&
            !destructor->callable->is_deleted && has_trivial_constructor(sema, class_entity));
}

/* The one class of a standard-layout hierarchy that declares data members, or NULL. */
static const Record *find_record_with_fields(const Record *record) {
    for (uint32_t i = 0; i < record->bases.count && !record->fields.count; ++i) {
        const Record *holder = find_record_with_fields(record->bases.items[i]->record);
        if (holder) return holder;
    }
    return record->fields.count ? record : NULL;
}

/* Whether a member that may lie at offset zero of `record` has the type of a base of `derived`. */
static bool starts_with_base_of(const Record *record, const Record *derived) {
    record = find_record_with_fields(record);
    for (uint32_t i = 0; record && i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        const Entity *subobject = get_element_class(field->type);
        if (!subobject || (i && !record->is_union &&
                           !(field->may_overlap && field->type->kind == TYPE_RECORD &&
                             class_get_record(subobject)->is_empty)))
            continue;
        if (record_derives_from(derived, class_get_record(subobject)) ||
            starts_with_base_of(class_get_record(subobject), derived))
            return true;
    }
    return false;
}

static bool repeats_a_base(Sema *sema, const Record *record, Map *seen) {
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        Record *base = record->bases.items[i]->record;
        if (map_get(seen, base)) return true;
        map_put(sema->arena, seen, base, base);
        if (repeats_a_base(sema, base, seen)) return true;
    }
    return false;
}

static bool is_standard_layout_class(Sema *sema, Entity *class_entity) {
    const Record *record = class_get_record(class_entity);
    uint32_t holders = record->fields.count != 0;
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Record *base = record->bases.items[i]->record;
        if (!type_is_standard_layout(sema, base->type)) return false;
        holders += find_record_with_fields(base) != NULL;
    }
    const Field *first = NULL;
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        if (field_is_padding(field)) continue;
        if (!first) first = field;
        if (field->access != first->access || !type_is_standard_layout(sema, field->type))
            return false;
    }
    Map seen = {0};
    return !record->is_dynamic && holders <= 1 &&
           (!record->bases.count ||
            (!repeats_a_base(sema, record, &seen) && !starts_with_base_of(record, record)));
}

bool type_is_standard_layout(Sema *sema, const Type *type) {
    Entity *class_entity = get_element_class(type);
    return class_entity ? class_has_property(sema, class_entity, PROPERTY_STANDARD_LAYOUT,
                                             is_standard_layout_class)
                        : is_scalar_or_complex(type);
}

/* [dcl.init.general] */
static bool is_const_default_constructible_class(Sema *sema, Entity *class_entity) {
    FoundDecl chosen = {0};
    if (choose_constructor(sema, class_entity->type, (OperandList){0},
                           class_get_record(class_entity)->loc, &chosen) != OVERLOAD_SUCCESS ||
        (chosen.entity->callable->defaulting.is_user_provided &&
         chosen.entity->parent == class_entity))
        return true;
    SubobjectList subobjects = class_get_subobjects(sema, class_entity);
    for (uint32_t i = 0; i < subobjects.count; ++i) {
        const Subobject *subobject = &subobjects.items[i];
        bool is_initialized =
            subobject->variant_of
                ? get_definition_data(subobject->variant_of)->has_member_initializer
                : (subobject->field && subobject->field->field.initializer.syntax) ||
                      type_is_const_default_constructible(sema, subobject->type);
        if (!is_initialized) return false;
    }
    return true;
}

bool type_is_const_default_constructible(Sema *sema, const Type *type) {
    Entity *class_entity = get_element_class(type);
    return class_entity &&
           (class_entity->is_invalid ||
            class_has_property(sema, class_entity, PROPERTY_CONST_DEFAULT_CONSTRUCTIBLE,
                               is_const_default_constructible_class));
}
