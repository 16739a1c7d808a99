/* order.c: partial ordering of function templates, [temp.func.order], [temp.deduct.partial]. */
#include "frontend/sema/template/guide.h"

/* One of the two templates, with the types by which it is ordered. */
typedef struct OrderingOperand {
    Template *template_;
    const Entity *function;
    TypeList types;
} OrderingOperand;

static bool has_implicit_object(const Sema *sema, const Entity *function) {
    return entity_is_member(function) && !function->is_static &&
           !function->callable->has_explicit_object && function->name != sema->names.constructor &&
           !function->callable->is_deduction_guide;
}

static bool has_rvalue_first_parameter(const Entity *function) {
    const Signature *signature = function->type->signature;
    return signature->param_count && signature->params[0]->kind == TYPE_RVALUE_REFERENCE;
}

static const Type *make_object_parameter(const Entity *method, const Entity *other) {
    const Signature *signature = method->type->signature;
    const Type *object = type_add_qualifiers(method->parent->type, signature->this_qualifiers);
    bool is_rvalue = signature->ref == REF_RVALUE ||
                     (signature->ref == REF_NONE && has_rvalue_first_parameter(other));
    return is_rvalue ? type_get_rvalue_reference(object) : type_get_lvalue_reference(object);
}

static void gather_call_types(Sema *sema, OrderingOperand *own, const OrderingOperand *other,
                              Ordering ordering, bool is_reversed) {
    const Entity *function = own->function, *other_function = other->function;
    const Signature *signature = function->type->signature;
    bool has_object = has_implicit_object(sema, function),
         other_has_object = has_implicit_object(sema, other_function);
    bool differ_in_static = entity_is_member(function) && entity_is_member(other_function) &&
                            function->is_static != other_function->is_static;
    bool needs_object =
        !differ_in_static && (has_object != other_has_object ||
                              ordering.first_is_reversed != ordering.second_is_reversed);
    uint32_t count = ordering.argument_count,
             skipped = differ_in_static && function->callable->has_explicit_object;
    if (has_object && needs_object)
        vec_push(get_scratch_arena(sema), &own->types,
                 make_object_parameter(function, other_function));
    else if (count && (has_object || skipped ||
                       (entity_is_member(function) && function->is_static &&
                        !function->callable->is_deduction_guide)))
        --count;
    for (uint32_t i = skipped; i < signature->param_count; ++i) {
        if (own->types.count >= count) break;
        vec_push(get_scratch_arena(sema), &own->types, signature->params[i]);
    }
    if (is_reversed && own->types.count == 2) {
        const Type *first = own->types.items[0];
        own->types.items[0] = own->types.items[1];
        own->types.items[1] = first;
    }
}

static void gather_types(Sema *sema, OrderingOperand *own, const OrderingOperand *other,
                         Ordering ordering, bool is_reversed) {
    const Signature *signature = own->function->type->signature;
    if (ordering.context == ORDERING_CALL) {
        gather_call_types(sema, own, other, ordering, is_reversed);
    } else if (ordering.context == ORDERING_CONVERSION) {
        vec_push(get_scratch_arena(sema), &own->types, signature->result);
    } else {
        Signature without_noexcept = *signature;
        without_noexcept.is_noexcept = false;
        without_noexcept.noexcept_term = NULL;
        vec_push(get_scratch_arena(sema), &own->types, type_get_function(&without_noexcept));
    }
}

static const Type *strip_expansion(const Type *type) {
    const TemplateTerm *expansion = type_as_term(type, TERM_EXPANSION);
    return expansion ? expansion->children.items[0]->type : type;
}

static bool unify_for_ordering(Deduction *deduction, const Type *parameter_type,
                               const Type *argument_type) {
    parameter_type = type_without_reference(strip_expansion(parameter_type))->unqualified;
    argument_type = type_without_reference(strip_expansion(argument_type))->unqualified;

    return unify_types(deduction, parameter_type, argument_type, DEDUCE_EXACTLY);
}

/* Of two references to types that deduce each other, an lvalue reference is the more specialized,
 * and then the one with more qualifiers. */
static bool is_less_specialized_reference(Sema *sema, const OrderingOperand *own,
                                          const Type *argument_type, const Type *parameter_type,
                                          Loc loc) {
    if (strip_expansion(parameter_type) != parameter_type &&
        strip_expansion(argument_type) == argument_type)
        return false;
    argument_type = strip_expansion(argument_type);
    parameter_type = strip_expansion(parameter_type);
    if (!type_is_reference(argument_type) || !type_is_reference(parameter_type)) return false;
    Qualifiers parameter_qualifiers = parameter_type->pointee->qualifiers,
               argument_qualifiers = argument_type->pointee->qualifiers;
    bool is_less_specialized = parameter_type->kind != argument_type->kind
                                   ? parameter_type->kind == TYPE_LVALUE_REFERENCE
                                   : parameter_qualifiers != argument_qualifiers &&
                                         !(argument_qualifiers & ~parameter_qualifiers);
    if (!is_less_specialized) return false;
    Deduction reverse = deduction_begin(sema, own->template_, loc);
    return unify_for_ordering(&reverse, argument_type, parameter_type);
}

static bool used_parameters_have_values(Deduction *deduction, TypeList types) {
    for (uint32_t i = 0; i < deduction->parameters.count; ++i) {
        const TemplateParameter *parameter = &deduction->parameters.items[i];
        for (uint32_t j = 0; !deduction->values.items[i] && j < types.count; ++j)
            if (term_mentions(term_make_type(deduction->sema, types.items[j]), parameter->self,
                              false))
                return false;
    }
    return true;
}

static bool is_at_least_as_specialized(Sema *sema, const OrderingOperand *own,
                                       const OrderingOperand *other) {
    Loc loc = entity_get_loc(sema, own->function);
    Deduction deduction = deduction_begin(sema, other->template_, loc);
    TypeList argument_types = own->types, parameter_types = other->types;
    for (uint32_t i = 0; i < parameter_types.count; ++i) {
        const TemplateTerm *expansion = type_as_term(parameter_types.items[i], TERM_EXPANSION);
        if (!expansion) {
            if (i >= argument_types.count ||
                type_as_term(argument_types.items[i], TERM_EXPANSION) ||
                !unify_for_ordering(&deduction, parameter_types.items[i],
                                    argument_types.items[i]) ||
                is_less_specialized_reference(sema, own, argument_types.items[i],
                                              parameter_types.items[i], loc))
                return false;
            continue;
        }
        PackDeduction packs = pack_deduction_begin(&deduction, expansion);
        for (uint32_t j = i; j < argument_types.count; ++j) {
            if (!unify_for_ordering(&deduction, parameter_types.items[i],
                                    argument_types.items[j]) ||
                is_less_specialized_reference(sema, own, argument_types.items[j],
                                              parameter_types.items[i], loc))
                return false;
            pack_deduction_next(&deduction, &packs,
                                type_as_term(argument_types.items[j], TERM_EXPANSION));
        }
        if (!pack_deduction_end(&deduction, &packs)) return false;
        break;
    }
    return used_parameters_have_values(&deduction, parameter_types);
}

static bool ends_in_pack(const Entity *function) {
    const Signature *signature = function->type->signature;
    return signature->param_count &&
           type_as_term(signature->params[signature->param_count - 1], TERM_EXPANSION);
}

static bool have_same_types(TypeList a, TypeList b) {
    for (uint32_t i = 0; i < a.count && a.count == b.count; ++i)
        if (a.items[i] != b.items[i]) return false;
    return a.count == b.count;
}

static bool have_same_parameters(const Template *a, const Template *b) {
    for (uint32_t i = 0; i < a->parameters.count && a->parameters.count == b->parameters.count;
         ++i) {
        const TemplateTerm *first = a->parameters.items[i].self,
                           *second = b->parameters.items[i].self;
        bool are_placeholders = first->type && second->type && first->tag == second->tag &&
                                type_has_placeholder(first->type) &&
                                type_has_placeholder(second->type);
        if (first != second && !are_placeholders) return false;
    }
    return a->parameters.count == b->parameters.count;
}

static Order compare_templates(Sema *sema, OrderingOperand *first, OrderingOperand *second,
                               Ordering ordering) {
    gather_types(sema, first, second, ordering, ordering.first_is_reversed);
    gather_types(sema, second, first, ordering, ordering.second_is_reversed);
    bool is_first_as_specialized = is_at_least_as_specialized(sema, first, second);
    bool is_second_as_specialized = is_at_least_as_specialized(sema, second, first);
    if (is_first_as_specialized != is_second_as_specialized)
        return is_first_as_specialized ? ORDER_FIRST : ORDER_SECOND;
    bool first_has_pack = ends_in_pack(first->function);
    if (is_first_as_specialized && first_has_pack != ends_in_pack(second->function))
        return first_has_pack ? ORDER_SECOND : ORDER_FIRST;
    /* Types that mention `C auto` parameters differ as those do, and are equivalent if they deduce
     * each other. */
    bool are_equivalent = have_same_types(first->types, second->types) ||
                          (is_first_as_specialized && (has_constrained_value(first->template_) ||
                                                       has_constrained_value(second->template_)));
    if (!are_equivalent || !have_same_parameters(first->template_, second->template_))
        return ORDER_TIE;
    return order_templates_by_constraints(sema, first->template_, second->template_);
}

typedef struct CachedOrder {
    const Template *first, *second;
    Ordering ordering;
    Order order;
} CachedOrder;

static bool is_same_ordering(const void *item, const void *key) {
    const CachedOrder *a = item, *b = key;
    return a->first == b->first && a->second == b->second &&
           a->ordering.context == b->ordering.context &&
           a->ordering.argument_count == b->ordering.argument_count &&
           a->ordering.first_is_reversed == b->ordering.first_is_reversed &&
           a->ordering.second_is_reversed == b->ordering.second_is_reversed;
}

static OrderingOperand make_ordering_operand(Sema *sema, const Entity *function) {
    Template *template_ = function->specialization->primary->template_;
    if (template_->guide && template_->guide->kind == GUIDE_IN_CLASS)
        template_ = template_->guide->source;
    return (OrderingOperand){template_, template_get_function_pattern(sema, template_->entity)};
}

Order order_by_template(Sema *sema, Entity *first, Entity *second, Ordering ordering) {
    OrderingOperand a = make_ordering_operand(sema, first), b = make_ordering_operand(sema, second);
    if (!a.function || !b.function) return ORDER_TIE;
    CachedOrder query = {a.template_, b.template_, ordering};
    uint64_t hash = hash_pointer(hash_pointer(ordering.argument_count, a.template_), b.template_);
    const CachedOrder *cached =
        hash_set_find(&sema->templates->orderings, hash, is_same_ordering, &query);
    if (cached) return cached->order;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    query.order = compare_templates(sema, &a, &b, ordering);
    arena_rewind(get_scratch_arena(sema), mark);
    hash_set_add(sema->arena, &sema->templates->orderings, hash,
                 arena_copy(sema->arena, &query, sizeof query));
    return query.order;
}
