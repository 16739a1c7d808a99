/* list.c: list-initialization, [dcl.init.list]. */
#include "frontend/sema/init/list.h"

Operand make_empty_list(Loc loc) {
    static const BracedList empty;
    return (Operand){OPERAND_LIST, .loc = loc, .list = &empty};
}

uint64_t list_get_length(const BracedList *list) {
    uint64_t length = 0;
    for (uint32_t i = 0; i < list->elements.count; ++i)
        length += list->elements.items[i].kind == OPERAND_DATA
                      ? list->elements.items[i].embedded->size
                      : 1;
    return length;
}

Operand get_embedded_byte(Sema *sema, const Operand *data, size_t index) {
    return make_operand(expr_make_integer(sema_get_basic_type(sema, BASIC_INT),
                                          data->embedded->bytes[index], data->loc),
                        PRVALUE);
}

static bool has_embedded_data(const BracedList *list) {
    for (uint32_t i = 0; i < list->elements.count; ++i)
        if (list->elements.items[i].kind == OPERAND_DATA) return true;
    return false;
}

OperandList list_get_elements(Sema *sema, const BracedList *list) {
    if (!has_embedded_data(list)) return list->elements;
    OperandList elements = {0};
    for (uint32_t i = 0; i < list->elements.count; ++i) {
        const Operand *element = &list->elements.items[i];
        if (element->kind != OPERAND_DATA) vec_push(sema->arena, &elements, *element);
        for (size_t j = 0; element->kind == OPERAND_DATA && j < element->embedded->size; ++j)
            vec_push(sema->arena, &elements, get_embedded_byte(sema, element, j));
    }
    return elements;
}

bool list_is_designated(const BracedList *list) { return list->designators != NULL; }

const Operand *list_get_sole_element(const BracedList *list) {
    const Operand *first = list->elements.items;
    if (list->elements.count != 1 || list_is_designated(list)) return NULL;
    return first->kind != OPERAND_DATA || first->embedded->size == 1 ? first : NULL;
}

const Type *get_initializer_list_element(const Type *type) {
    const Entity *primary = NULL;
    TermList arguments = {0};
    if (type->kind == TYPE_RECORD && get_class_entity(type)->specialization) {
        primary = get_class_entity(type)->specialization->primary;
        arguments = get_class_entity(type)->specialization->arguments;
    } else if (type->kind == TYPE_TERM && type->term->kind == TERM_SPECIALIZATION) {
        primary = type->term->children.items[0]->entity;
        arguments = type->term->children;
    }
    if (!primary || !arguments.count || !entity_is_std(primary, "initializer_list")) return NULL;
    return vec_last(&arguments)->kind == TERM_TYPE ? vec_last(&arguments)->type : NULL;
}

static bool has_usual_members(const Record *record) {
    if (record->bases.count || record->fields.count != 2) return false;
    return record->fields.items[0]->type->kind == TYPE_POINTER &&
           record->fields.items[1]->type->kind == TYPE_INTEGER;
}

/* Each element takes one initializer: no brace is elided. */
static Expr *build_backing_array(Sema *sema, const Type *element, const Operand *list) {
    const Type *type =
        type_get_array(type_add_qualifiers(element, QUAL_CONST), list_get_length(list->list));
    if (type_is_scalar(element)) return initialize_aggregate(sema, type, list);
    OperandList elements = list_get_elements(sema, list->list);
    Expr *array = expr_new(EXPR_ARRAY, type->unqualified, false, list->loc);
    vec_reserve(sema->arena, &array->array.elements, elements.count);
    for (uint32_t i = 0; i < elements.count; ++i) {
        Expr *value = initialize_element(sema, element, elements.items[i]);
        if (!value) return NULL;
        vec_push(sema->arena, &array->array.elements, value);
    }
    return array;
}

static Expr *make_initializer_list(Sema *sema, const Type *type, const Type *element,
                                   const Operand *list) {
    Loc loc = list->loc;
    if (!has_usual_members(type->record)) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_unsupported_initializer_list, arg_type(type)));
        return NULL;
    }
    if (!list->list->elements.count) return expr_make_zero(type->unqualified, loc);
    if (!type_require_complete(sema, element, loc)) return NULL;
    Operand array = make_operand(build_backing_array(sema, element, list), PRVALUE);
    if (operand_failed(array)) return NULL;
    array.type = type_add_qualifiers(array.type, element->qualifiers | QUAL_CONST);
    Expr *begin = operand_to_prvalue(sema, array).expr;
    if (!begin) return NULL;
    Expr *result = expr_new(EXPR_AGGREGATE, type->unqualified, false, loc);
    vec_push(sema->arena, &result->aggregate.elements, begin);
    vec_push(sema->arena, &result->aggregate.elements,
             expr_make_integer(type->record->fields.items[1]->type, array.type->length, loc));
    return result;
}

static Expr *construct_from_list(Sema *sema, const Type *type, Initializer initializer) {
    OverloadCandidateSet candidate_set;
    OverloadResult outcome = resolve_list_constructor(&candidate_set, sema, type, initializer);
    Expr *value = NULL;
    if (outcome != OVERLOAD_SUCCESS) {
        report_constructor_failure(&candidate_set, outcome);
    } else if (initializer.style == INIT_COPY &&
               candidate_set.best->function->callable->is_explicit) {
        sema_error(
            sema, candidate_set.loc,
            PARTIAL_DIAGNOSTIC(msg_explicit_in_copy, arg_signature(candidate_set.best->function)));
    } else {
        value = construct_by_best(&candidate_set, initializer, CONVERT_NO_NARROWING);
    }
    candidate_set_end(&candidate_set);
    return value;
}

static Expr *initialize_class_from_list(Sema *sema, const Type *type, Initializer initializer) {
    const Operand *list = initializer.args.items, *sole = list_get_sole_element(list->list);
    if (!type_require_complete(sema, type, list->loc)) return NULL;
    bool is_c = sema->language.is_c;
    if (is_c || type_is_aggregate(sema, type)) {
        if (is_c || !sole || !operand_is_class(sole) ||
            !type_is_same_or_base(sema, type, sole->type, list->loc))
            return initialize_aggregate(sema, type, list);
        initializer.args.items = (Operand *)sole;
        if (initializer.style == INIT_DIRECT_LIST) initializer.style = INIT_DIRECT;
        return initialize_class(sema, type, initializer, CONVERT_IMPLICITLY);
    }
    if (list_is_designated(list->list)) {
        sema_error(sema, list->loc,
                   PARTIAL_DIAGNOSTIC(msg_designators_need_aggregate, arg_type(type)));
        return NULL;
    }
    const Type *element = get_initializer_list_element(type);
    if (element && !(sole && operand_is_class(sole) && sole->type->record == type->record))
        return make_initializer_list(sema, type, element, list);
    return construct_from_list(sema, type, initializer);
}

static Expr *bind_to_list(Sema *sema, const Type *reference, Initializer initializer,
                          ConvertFlags flags) {
    const Operand *list = initializer.args.items, *sole = list_get_sole_element(list->list);
    const Type *to = reference->pointee;
    if (sole && (sole->kind == OPERAND_VALUE
                     ? type_is_reference_related(sema, to, sole->type, list->loc)
                     : sole->kind == OPERAND_FUNCTIONS && to->kind == TYPE_FUNCTION))
        return convert_operand(sema, *sole, reference, flags);
    if (reference->kind == TYPE_LVALUE_REFERENCE && to->qualifiers != QUAL_CONST) {
        sema_error(
            sema, list->loc,
            PARTIAL_DIAGNOSTIC(msg_binds_only_lvalue, arg_operand(list), arg_type(reference)));
        return NULL;
    }
    initializer.style = INIT_COPY;
    Operand value = make_operand(initialize(sema, to, initializer), PRVALUE);
    if (operand_failed(value)) return NULL;
    value.type = type_add_qualifiers(value.type, to->qualifiers);
    Expr *referent = operand_to_glvalue(sema, value).expr;
    return !referent || referent->type == to ? referent
                                             : expr_make_cast(CAST_NO_OP, referent, to, list->loc);
}

static Expr *initialize_scalar_from_list(Sema *sema, const Type *type, const Operand *list,
                                         ConvertFlags flags) {
    if (!list->list->elements.count) return expr_make_zero(type->unqualified, list->loc);
    const Operand *sole = list_get_sole_element(list->list);
    if ((!sole || sole->kind == OPERAND_LIST) && type->kind == TYPE_COMPLEX)
        return initialize_aggregate(sema, type, list);
    if (!sole && !list_is_designated(list->list)) {
        if (!diagnose_excess_initializers(
                sema, vec_last(&list->list->elements).loc,
                PARTIAL_DIAGNOSTIC(msg_too_many_initializers, arg_type(type))))
            return NULL;
        sole = list->list->elements.items;
    }
    if (!sole || (sole->kind == OPERAND_LIST && !sema->language.is_c)) {
        const Message *problem = sole ? &msg_braces_around_scalar : &msg_designators_need_aggregate;
        sema_error(sema, vec_last(&list->list->elements).loc,
                   PARTIAL_DIAGNOSTIC(*problem, arg_type(type)));
        return NULL;
    }
    Operand value = sole->kind == OPERAND_DATA ? get_embedded_byte(sema, sole, 0) : *sole;
    if (type->kind == TYPE_ENUM && type->enumeration->is_fixed && (flags & CONVERT_DIRECTLY) &&
        value.kind == OPERAND_VALUE && type_is_scalar(value.type) &&
        value.type->unqualified != type->unqualified &&
        can_convert_implicitly(sema, value, type->enumeration->underlying))
        return convert_arithmetic(
            sema, convert_operand(sema, value, type->enumeration->underlying, flags), type);
    return convert_operand(sema, value, type, flags);
}

Expr *initialize_from_list(Sema *sema, const Type *type, Initializer initializer) {
    const Operand *list = initializer.args.items, *sole = list_get_sole_element(list->list);
    if (!sema_can_recurse(sema, list->loc)) return NULL;
    ConvertFlags flags =
        CONVERT_NO_NARROWING | (initializer.style == INIT_DIRECT_LIST ? CONVERT_DIRECTLY : 0);
    if (type_is_reference(type)) return bind_to_list(sema, type, initializer, flags);
    if (type->kind == TYPE_RECORD) return initialize_class_from_list(sema, type, initializer);
    if (type->kind != TYPE_ARRAY) return initialize_scalar_from_list(sema, type, list, flags);
    if (sole && is_string_initializer(sema, type, sole))
        return initialize_from_string(sema, type, sole);
    return type_require_complete(sema, type->element, list->loc)
               ? initialize_aggregate(sema, type, list)
               : NULL;
}

Expr *initialize_element(Sema *sema, const Type *type, Operand operand) {
    if (type->kind == TYPE_ARRAY) return initialize_by_copy(sema, type, operand);
    return convert_operand(sema, operand, type, CONVERT_NO_NARROWING);
}
