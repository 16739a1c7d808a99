/* operand.c: literals, names, aggregates and new-expressions. */
#include "api/builder/internal.h"
#include "api/value.h"
#include "bytecode/ast/real.h"

#include <string.h>

static Expr *build_integer_literal(cx_builder *builder, const cx_type *handle, Uint128 value) {
    const Type *type = require_type_handle(builder, handle, "the type");
    require_integral(builder, type, "the type");
    return expr_make_integer(type, value, builder->loc);
}

cx_expr *cx_expr_integer(cx_builder *builder, const cx_type *type, int64_t value) {
    BUILDER_ENTER(builder, NULL);
    return return_expr_handle(builder, build_integer_literal(builder, type, (Uint128)value));
}

cx_expr *cx_expr_integer128(cx_builder *builder, const cx_type *type, uint64_t high, uint64_t low) {
    BUILDER_ENTER(builder, NULL);
    return return_expr_handle(builder,
                              build_integer_literal(builder, type, (Uint128)high << 64 | low));
}

static const Type *require_float_type_handle(cx_builder *builder, const cx_type *handle) {
    const Type *type = require_type_handle(builder, handle, "the type");
    require_kind(builder, type->kind == TYPE_FLOAT, type, "the type", "a floating-point type");
    return type;
}

cx_expr *cx_expr_float(cx_builder *builder, const cx_type *type, double value) {
    BUILDER_ENTER(builder, NULL);
    return return_expr_handle(
        builder, expr_make_real(require_float_type_handle(builder, type), value, builder->loc));
}

cx_expr *cx_expr_float_bits(cx_builder *builder, const cx_type *type, uint64_t high, uint64_t low) {
    BUILDER_ENTER(builder, NULL);
    const Type *real = require_float_type_handle(builder, type);
    return return_expr_handle(
        builder,
        expr_make_real(real, real_decode(real->format, (Uint128)high << 64 | low), builder->loc));
}

static const Type *require_object_type_handle(cx_builder *builder, const cx_type *handle) {
    const Type *type = require_type_handle(builder, handle, "the type");
    require_object(builder, type, "the object");
    return type->unqualified;
}

cx_expr *cx_expr_zero(cx_builder *builder, const cx_type *type) {
    BUILDER_ENTER(builder, NULL);
    const Type *zero = require_type_handle(builder, type, "the type")->unqualified;
    if (zero->kind != TYPE_VOID) require_object(builder, zero, "the object");
    return return_expr_handle(builder, expr_make_zero(zero, builder->loc));
}

cx_expr *cx_expr_uninitialized(cx_builder *builder, const cx_type *type) {
    BUILDER_ENTER(builder, NULL);
    return return_expr_handle(
        builder, expr_make_indeterminate(require_object_type_handle(builder, type), builder->loc));
}

/* The returned node borrows `units`. */
static Expr build_data_node(cx_builder *builder, const cx_type *element, const void *units,
                            size_t count) {
    const Type *type = require_type_handle(builder, element, "the element");
    require_kind(builder, type->kind == TYPE_INTEGER && type_get_size(type) <= 4, type,
                 "the element", "an integer of at most 4 bytes");
    require_list(builder, units, count, "the data");
    return (Expr){EXPR_DATA, .loc = builder->loc,
                  .type = build_array_type(builder, type->unqualified, count),
                  .data = {count ? units : "", count, (uint8_t)type_get_size(type)}};
}

cx_expr *cx_expr_data(cx_builder *builder, const cx_type *element, const void *units,
                      size_t count) {
    BUILDER_ENTER(builder, NULL);
    Expr data = build_data_node(builder, element, units, count);
    data.data.units = arena_copy(&builder->arena, data.data.units, type_get_size(data.type));
    return return_expr_handle(builder, arena_copy(&builder->arena, &data, sizeof data));
}

static bool is_same_string(const void *item, const void *key) {
    const Expr *a = ((const Global *)item)->initializer, *b = key;
    return a->type == b->type && memcmp(a->data.units, b->data.units, type_get_size(a->type)) == 0;
}

static Global *intern_string(cx_builder *builder, const Expr *data) {
    Arena *arena = &builder->program->arena;
    size_t size = type_get_size(data->type);
    uint64_t hash = hash_bytes(data->data.units, size);
    Global *string = hash_set_find(&builder->context->strings, hash, is_same_string, data);
    if (string) return string;
    string = global_declare_string(builder->program, data->type->element,
                                   arena_copy(arena, data->data.units, size), data->data.count,
                                   builder->loc);
    hash_set_add(arena, &builder->context->strings, hash, string);
    return string;
}

cx_expr *cx_expr_string(cx_builder *builder, const cx_type *element, const void *units,
                        size_t count) {
    BUILDER_ENTER(builder, NULL);
    Expr data = build_data_node(builder, element, units, count);
    return return_expr_handle(builder,
                              expr_make_global(intern_string(builder, &data), builder->loc));
}

cx_expr *cx_expr_fail(cx_builder *builder, const cx_type *type, const char *message) {
    BUILDER_ENTER(builder, NULL);
    const Type *result = require_type_handle(builder, type, "the type")->unqualified;
    if (result->kind != TYPE_VOID && !type_is_reference(result))
        require_object(builder, result, "the result");
    require_non_null(builder, message, "the message");
    return return_expr_handle(
        builder, expr_make_fail(
                     type_without_reference(result), type_is_reference(result), REASON_NOT_CONSTANT,
                     arena_string(&builder->arena, message, strlen(message)), builder->loc));
}

cx_expr *cx_expr_value(cx_builder *builder, const cx_value *value) {
    BUILDER_ENTER(builder, NULL);
    require_non_null(builder, value, "the value");
    const Type *type = require_type_handle(builder, cx_value_type(value), "the value");
    if (!cx_value_is_ready(value)) builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_not_ready));
    if (!type_is_reference(type)) require_object(builder, type, "the value");
    require_no_virtual_base(builder, type, "it requires a constructor");
    return return_expr_handle(builder, view_to_constant(value->view, builder->loc));
}

cx_expr *cx_expr_local(cx_builder *builder, const char *name, const cx_type *type) {
    BUILDER_ENTER(builder, NULL);
    const Type *declared = require_type_handle(builder, type, "the type");
    if (!type_is_reference(declared)) require_object(builder, declared, "the variable");
    Local *local = local_declare(builder->program, intern_optional_name(builder, name), declared,
                                 builder->loc);
    cx_expr *handle = return_expr_handle(builder, expr_make_local(local, builder->loc));
    handle->is_new_local = true;
    return handle;
}

cx_expr *cx_expr_parameter(cx_builder *builder, cx_function *function, size_t index) {
    BUILDER_ENTER(builder, NULL);
    const Function *owner = require_function_handle(builder, function, "the function");
    require_number(builder, index < owner->params.count, index, "parameter index");
    require_enclosing_function(builder, owner);
    return return_expr_handle(builder, expr_make_local(owner->params.items[index], builder->loc));
}

cx_expr *cx_expr_this(cx_builder *builder, cx_function *method) {
    BUILDER_ENTER(builder, NULL);
    const Function *function = require_function_handle(builder, method, "the method");
    if (function->kind == FUNCTION_FREE)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_bad_function, arg_function(function),
                                                 arg_string("has no 'this'")));
    require_enclosing_function(builder, function);
    const Type *object =
        type_with_qualifiers(function->owner->type, function->type->signature->this_qualifiers);
    return return_expr_handle(builder, expr_make_this(type_get_pointer(object), builder->loc));
}

cx_expr *cx_expr_global(cx_builder *builder, cx_global *global) {
    BUILDER_ENTER(builder, NULL);
    return return_expr_handle(
        builder, expr_make_global(require_global_handle(builder, global), builder->loc));
}

static Expr *build_member_pointer(cx_builder *builder, const Field *field, Function *method) {
    const Type *type = field ? type_get_member_pointer(field->owner->type, field->type)
                             : type_get_member_pointer(method->owner->type, method->type);
    Expr *expr = expr_new(EXPR_MEMBER_POINTER, type, false, builder->loc);
    expr->member.field = field;
    expr->member.function = method;
    return expr;
}

cx_expr *cx_expr_function(cx_builder *builder, cx_function *function) {
    BUILDER_ENTER(builder, NULL);
    Function *named = require_function_handle(builder, function, "the function");
    if (named->kind == FUNCTION_FREE)
        return return_expr_handle(builder, expr_make_function(named, builder->loc));
    if (named->kind != FUNCTION_METHOD)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(
                                  msg_bad_function, arg_function(named),
                                  arg_string("is a constructor or destructor and has no address")));
    return return_expr_handle(builder, build_member_pointer(builder, NULL, named));
}

static void require_not_padding(cx_builder *builder, const Field *field) {
    if (field_is_padding(field))
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_null, arg_string("the bit-field's name")));
}

static Expr *select_member(cx_builder *builder, const cx_expr *object, const cx_member *member) {
    const Record *owner = require_member_handle(builder, member);
    const Field *field = unwrap_field(member);
    require_object(builder, owner->type, "the member's record");
    if (field) require_not_padding(builder, field);
    if (!object && field && !field->is_bit_field && !type_is_reference(field->type))
        return build_member_pointer(builder, field, NULL);
    Expr *place = require_object_handle(builder, object, owner);
    if (field) return expr_make_field(place, field, builder->loc);
    BasePath path = {0};
    vec_push(&builder->arena, &path, unwrap_base(member));
    return expr_make_base_cast(place, path, builder->loc);
}

cx_expr *cx_expr_member(cx_builder *builder, cx_expr *object, const cx_member *member) {
    BUILDER_ENTER(builder, NULL);
    return return_expr_handle(builder, select_member(builder, object, member));
}

static void require_part_count(cx_builder *builder, const Type *type, uint64_t capacity,
                               size_t count) {
    if (count > capacity)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_count, arg_type(type), arg_unsigned(capacity),
                                                 arg_string("initializer"), arg_unsigned(count)));
}

static Expr *build_array(cx_builder *builder, const Type *type, cx_expr *const *parts,
                         size_t count) {
    require_part_count(builder, type, type->length, count);
    Expr *array = expr_new(EXPR_ARRAY, type, false, builder->loc);
    vec_reserve(&builder->arena, &array->array.elements, count);
    for (size_t i = 0; i < count; ++i)
        vec_push(&builder->arena, &array->array.elements,
                 require_typed_value_handle(builder, parts[i], type->element, "an element"));
    if (count < type->length) array->array.filler = expr_make_zero(type->element, builder->loc);
    return array;
}

static Expr *build_record(cx_builder *builder, const Type *type, cx_expr *const *parts,
                          size_t count) {
    require_kind(builder, type->kind == TYPE_RECORD && !type->record->is_union, type, "the type",
                 "an array, a complex type or a non-union record");
    require_no_virtual_base(builder, type, "it requires a constructor");
    Expr *record = expr_new(EXPR_AGGREGATE, type, false, builder->loc);
    size_t used = 0;
    for (size_t i = 0; i < cx_type_count(wrap_type(type)); ++i) {
        const cx_member *member = cx_type_member(wrap_type(type), i);
        const Type *part = unwrap_type(cx_member_type(member));
        Expr *value = NULL;
        if (!unwrap_field(member) || !field_is_padding(unwrap_field(member))) {
            bool is_zero = used >= count && !type_is_reference(part);
            value = is_zero ? expr_make_zero(part, builder->loc)
                            : require_initializer_handle(builder, used < count ? parts[used] : NULL,
                                                         part, "a member's value");
            ++used;
        }
        vec_push(&builder->arena, &record->aggregate.elements, value);
    }
    require_part_count(builder, type, used, count);
    return record;
}

cx_expr *cx_expr_aggregate(cx_builder *builder, const cx_type *type, cx_expr *const *parts,
                           size_t count) {
    BUILDER_ENTER(builder, NULL);
    const Type *aggregate_type = require_object_type_handle(builder, type);
    require_list(builder, (const void *)parts, count, "the list of initializers");
    bool has_elements = aggregate_type->kind == TYPE_ARRAY || aggregate_type->kind == TYPE_COMPLEX;
    return return_expr_handle(builder, (has_elements ? build_array : build_record)(
                                           builder, aggregate_type, parts, count));
}

cx_expr *cx_expr_union(cx_builder *builder, const cx_member *active, cx_expr *value) {
    BUILDER_ENTER(builder, NULL);
    const Record *owner = require_member_handle(builder, active);
    require_kind(builder, owner->is_union, owner->type, "the member's record", "a union");
    require_object(builder, owner->type, "the member's record");
    const Field *field = unwrap_field(active);
    require_not_padding(builder, field);
    Expr *expr = expr_new(EXPR_AGGREGATE, owner->type, false, builder->loc);
    expr->aggregate.active = field;
    vec_push(&builder->arena, &expr->aggregate.elements,
             require_typed_value_handle(builder, value, field->type, "the value"));
    return return_expr_handle(builder, expr);
}

static Expr *build_filled_array(cx_builder *builder, uint64_t length, Expr *element) {
    Expr *array =
        expr_new(EXPR_ARRAY, build_array_type(builder, element->type, length), false, builder->loc);
    array->array.filler = length ? element : NULL;
    return array;
}

cx_expr *cx_expr_repeat(cx_builder *builder, uint64_t length, cx_expr *index, cx_expr *element) {
    BUILDER_ENTER(builder, NULL);
    require_number(builder, length != UNKNOWN_LENGTH, length, "length");
    Expr *body = require_value_handle(builder, element, "the element");
    if (!index) return return_expr_handle(builder, build_filled_array(builder, length, body));
    Expr *each = expr_new(EXPR_ARRAY_INIT_LOOP, build_array_type(builder, body->type, length),
                          false, builder->loc);
    each->init_loop.local = require_new_local_handle(builder, index, "the index");
    each->init_loop.body = body;
    require_type(builder, each->init_loop.local->type, type_get_size_t(builder->program),
                 "the index");
    return return_expr_handle(builder, each);
}

cx_expr *cx_expr_new(cx_builder *builder, cx_expr *value, cx_expr *count, cx_expr *placement) {
    BUILDER_ENTER(builder, NULL);
    Expr *object = require_value_handle(builder, value, "the value");
    require_object(builder, object->type, "the value");
    Expr *expr = expr_new(EXPR_NEW, type_get_pointer(object->type), false, builder->loc);
    expr->allocation.value = count ? build_filled_array(builder, UNKNOWN_LENGTH, object) : object;
    if (placement)
        expr->allocation.placement =
            require_typed_value_handle(builder, placement, expr->type, "the placement");
    if (count) {
        expr->allocation.count = require_value_handle(builder, count, "the count");
        const Type *type = expr->allocation.count->type;
        require_kind(builder, type->kind == TYPE_INTEGER && !placement, type, "the count",
                     placement ? "null with a placement" : "an integer");
    }
    return return_expr_handle(builder, expr);
}
