#include "frontend/sema/init/elements.h"

const Field *aggregate_get_field(const Type *type, uint64_t position) {
    if (type->kind != TYPE_RECORD || position < type->record->bases.count) return NULL;
    return type->record->fields.items[position - type->record->bases.count];
}

const Type *aggregate_get_element_type(const Type *type, uint64_t position) {
    if (type->kind != TYPE_RECORD) return type->element;
    const Field *field = aggregate_get_field(type, position);
    return field ? field->type : type->record->bases.items[position]->record->type;
}

uint64_t aggregate_skip_padding(const Type *type, uint64_t position) {
    while (position < aggregate_get_element_count(type) && aggregate_get_field(type, position) &&
           field_is_padding(aggregate_get_field(type, position)))
        ++position;
    return position;
}

Expr *elements_open(Sema *sema, const Type *type, Expr *earlier, Loc loc) {
    if (earlier && type_is_unbounded_array(type)) earlier->type = type->unqualified;
    if (earlier && (earlier->kind == EXPR_ARRAY || earlier->kind == EXPR_AGGREGATE)) return earlier;
    Expr *node = expr_new(type->kind == TYPE_RECORD ? EXPR_AGGREGATE : EXPR_ARRAY,
                          type->unqualified, false, loc);
    if (type->kind == TYPE_RECORD && !type_is_union(type)) {
        uint32_t count = (uint32_t)aggregate_get_element_count(type);
        node->aggregate.elements =
            (ExprList){ARENA_ARRAY(sema->arena, Expr *, count), count, count};
    }
    for (uint64_t i = 0; earlier && earlier->kind == EXPR_DATA && i < earlier->data.count; ++i)
        vec_push(sema->arena, &node->array.elements,
                 expr_make_integer(type->element, expr_get_data_unit(earlier, i), loc));
    return node;
}

Expr **elements_get_slot(Sema *sema, Expr *node, uint64_t position) {
    if (node->kind == EXPR_ARRAY) {
        ExprList *elements = &node->array.elements;
        vec_reserve(sema->arena, elements, position + 1);
        while (elements->count <= position) elements->items[elements->count++] = NULL;
        return &elements->items[position];
    }
    if (!type_is_union(node->type)) return &node->aggregate.elements.items[position];
    const Field *field = aggregate_get_field(node->type, position);
    if (node->aggregate.active != field)
        node->aggregate.elements = (ExprList){ARENA_NEW(sema->arena, Expr *), 1, 1};
    node->aggregate.active = field;
    return node->aggregate.elements.items;
}

static Expr *initialize_omitted(Sema *sema, const Type *type, Omission omission, Loc loc) {
    if (type_is_scalar(type) || sema->language.is_c) return expr_make_zero(type->unqualified, loc);
    if (omission == OMIT_VERIFY_ONLY)
        return can_convert_implicitly(sema, make_empty_list(loc), type) ? expr_make_zero(type, loc)
                                                                        : NULL;
    if (omission == OMIT_AS_VALUE)
        return initialize(sema, type, (Initializer){INIT_DIRECT, .loc = loc});
    return initialize_by_copy(sema, type, make_empty_list(loc));
}

static Entity *find_defaulted_field(const Field *field) {
    Entity *entity = get_class(field->owner->type)->fields.items[field->index];
    return entity->field.initializer.syntax || entity->field.initial_value ? entity : NULL;
}

static Expr *build_default_init(Sema *sema, Entity *field, Loc loc) {
    Expr *value = field_get_default_value(sema, field, loc);
    if (!value || value->kind == EXPR_INTEGER || value->kind == EXPR_REAL ||
        value->kind == EXPR_ZERO)
        return value;
    Expr *node = expr_new(EXPR_DEFAULT_INIT, value->type, value->is_glvalue, loc);
    node->operand = value;
    return node;
}

static Expr *initialize_omitted_member(Sema *sema, const Type *type, uint64_t position,
                                       Omission omission, Loc loc) {
    const Field *field = aggregate_get_field(type, position);
    Entity *defaulted = field ? find_defaulted_field(field) : NULL;
    bool is_verify_only = omission == OMIT_VERIFY_ONLY;
    if (defaulted)
        return is_verify_only ? expr_make_zero(type, loc)
                              : build_default_init(sema, defaulted, loc);
    if (field && type_is_reference(field->type)) {
        if (!is_verify_only)
            sema_error(sema, loc,
                       PARTIAL_DIAGNOSTIC(msg_member_uninitialized, arg_name(field->name),
                                          arg_type(type)));
        return NULL;
    }
    Expr *value =
        initialize_omitted(sema, aggregate_get_element_type(type, position), omission, loc);
    if (!value && !is_verify_only && field && field->name)
        sema_note(sema, field->loc, PARTIAL_DIAGNOSTIC(note_omitted_member, arg_name(field->name)));
    return value;
}

static bool has_default_value(const Field *field) {
    if (field->name || field->type->kind != TYPE_RECORD) return find_defaulted_field(field) != NULL;
    const Record *anonymous = field->type->record;
    for (uint32_t i = 0; i < anonymous->fields.count; ++i)
        if (has_default_value(anonymous->fields.items[i])) return true;
    return false;
}

static Expr *close_union(Sema *sema, Expr *node, Omission omission) {
    const Type *type = node->type;
    uint64_t first = aggregate_skip_padding(type, 0), chosen = first;
    if (node->aggregate.active || first == aggregate_get_element_count(type)) return node;
    for (uint64_t i = first; i < aggregate_get_element_count(type); ++i)
        if (has_default_value(aggregate_get_field(type, i))) chosen = i;
    Expr *value = initialize_omitted_member(sema, type, chosen, omission, node->loc);
    if (!value) return NULL;
    if (chosen == first && value->kind == EXPR_ZERO) return expr_make_zero(type, node->loc);
    *elements_get_slot(sema, node, chosen) = value;
    return node;
}

static Expr *close_class(Sema *sema, Expr *node, Omission omission) {
    const Type *type = node->type;
    Expr **elements = node->aggregate.elements.items;
    bool is_zero = true;
    for (uint64_t i = aggregate_skip_padding(type, 0); i < aggregate_get_element_count(type);
         i = aggregate_skip_padding(type, i + 1)) {
        if (type_is_unbounded_array(aggregate_get_element_type(type, i))) {
            if (elements[i] && !elements[i]->type->length) elements[i] = NULL;
            is_zero &= !elements[i];
            continue;
        }
        if (!elements[i])
            elements[i] = initialize_omitted_member(sema, type, i, omission, node->loc);
        if (!elements[i]) return NULL;
        is_zero &= elements[i]->kind == EXPR_ZERO;
    }
    return is_zero ? expr_make_zero(type, node->loc) : node;
}

static Expr *close_array(Sema *sema, Expr *node, uint32_t first_unchecked, Omission omission) {
    ExprList *elements = &node->array.elements;
    if (type_is_unbounded_array(node->type))
        node->type = type_get_array(node->type->element, elements->count);
    bool has_rest = elements->count < node->type->length;
    uint32_t gap = first_unchecked;
    while (gap < elements->count && elements->items[gap]) ++gap;
    node->array.filler = NULL;
    if (!has_rest && gap == elements->count) return node;
    Expr *filler = initialize_omitted(sema, node->type->element, omission, node->loc);
    if (!filler || !elements->count) return make_filled_array(node->type, filler);
    for (; gap < elements->count; ++gap)
        if (!elements->items[gap]) elements->items[gap] = filler;
    if (has_rest) node->array.filler = filler;
    return node;
}

/* Each element's destructor is potentially invoked. */
static bool check_destructors(Sema *sema, const Type *type, Loc loc) {
    if (type->kind != TYPE_RECORD)
        return type_is_scalar(type->element) || require_destructible(sema, type->element, loc);
    for (uint64_t i = 0; i < aggregate_get_element_count(type) && !type_is_union(type); ++i) {
        const Field *field = aggregate_get_field(type, i);
        if (field && field->name && field->type->kind == TYPE_RECORD &&
            !require_destructible(sema, field->type, loc))
            return false;
    }
    return true;
}

Expr *elements_close(Sema *sema, Expr *node, uint32_t first_unchecked, Omission omission) {
    if (omission != OMIT_VERIFY_ONLY && !sema->language.is_c &&
        !check_destructors(sema, node->type, node->loc))
        return NULL;
    if (node->kind == EXPR_ARRAY) return close_array(sema, node, first_unchecked, omission);
    return (type_is_union(node->type) ? close_union : close_class)(sema, node, omission);
}

Expr *initialize_aggregate_from_parentheses(Sema *sema, const Type *type, OperandList args,
                                            Loc loc) {
    Expr *node = elements_open(sema, type, NULL, loc);
    uint64_t position = aggregate_skip_padding(type, 0);
    for (uint32_t i = 0; i < args.count;
         ++i, position = aggregate_skip_padding(type, position + 1)) {
        if (position >= aggregate_get_element_count(type) || (i && type_is_union(type))) {
            sema_error(sema, args.items[i].loc,
                       PARTIAL_DIAGNOSTIC(msg_too_many_initializers, arg_type(type)));
            return NULL;
        }
        Expr *value =
            initialize_by_copy(sema, aggregate_get_element_type(type, position), args.items[i]);
        if (!value) return NULL;
        /* Through a pointer, since these references extend no lifetime, [class.temporary]. */
        if (value->is_glvalue)
            value = expr_make_deref(expr_make_address(value, value->loc), value->loc);
        *elements_get_slot(sema, node, position) = value;
    }
    return elements_close(sema, node, 0, OMIT_AS_VALUE);
}
