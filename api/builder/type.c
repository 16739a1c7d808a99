/* type.c: construction of types other than records. */
#include "api/builder/internal.h"

static Qualifiers flags_to_qualifiers(cx_flags flags) {
    return (flags & CX_CONST ? QUAL_CONST : QUAL_NONE) |
           (flags & CX_VOLATILE ? QUAL_VOLATILE : QUAL_NONE);
}

const cx_type *cx_type_basic(cx_builder *builder, cx_basic basic) {
    BUILDER_ENTER(builder, NULL);
    require_number(builder, (unsigned)basic <= CX_PTRDIFF, basic, "cx_basic");
    return return_type_handle(builder, unwrap_basic(builder->program, basic));
}

static const Type *get_integer_type(Program *program, unsigned width, bool is_signed) {
    Basic last = program->target.has_int128 ? BASIC_UNSIGNED_INT128 : BASIC_UNSIGNED_LONG_LONG;
    for (Basic basic = BASIC_SIGNED_CHAR; basic <= last; ++basic) {
        const Type *type = type_get_basic(program, basic);
        if (type->width == width && type->is_signed == is_signed) return type;
    }
    return type_get_bit_int(program, width, is_signed);
}

const cx_type *cx_type_integer(cx_builder *builder, unsigned width, cx_flags flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags, CX_SIGNED);
    require_number(builder, width >= 1 && width <= 128, width, "width");
    return return_type_handle(builder, get_integer_type(builder->program, width, flags));
}

const cx_type *cx_type_qualified(cx_builder *builder, const cx_type *type, cx_flags flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags, CX_CONST | CX_VOLATILE);
    return return_type_handle(builder,
                              type_with_qualifiers(require_type_handle(builder, type, "the type"),
                                                   flags_to_qualifiers(flags)));
}

static const Type *require_pointee_handle(cx_builder *builder, const cx_type *handle) {
    const Type *type = require_type_handle(builder, handle, "the pointee");
    require_kind(builder, !type_is_reference(type), type, "the pointee", "other than a reference");
    return type;
}

const cx_type *cx_type_pointer(cx_builder *builder, const cx_type *pointee) {
    BUILDER_ENTER(builder, NULL);
    return return_type_handle(builder, type_get_pointer(require_pointee_handle(builder, pointee)));
}

const cx_type *cx_type_reference(cx_builder *builder, const cx_type *referent, cx_flags flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags, CX_RVALUE);
    const Type *type = require_type_handle(builder, referent, "the referent");
    require_kind(builder, type->kind != TYPE_VOID, type, "the referent", "an object or function");
    return return_type_handle(builder, flags ? type_get_rvalue_reference(type)
                                             : type_get_lvalue_reference(type));
}

const cx_type *cx_type_member_pointer(cx_builder *builder, const cx_type *record,
                                      const cx_type *pointee) {
    BUILDER_ENTER(builder, NULL);
    const Record *owner = require_record_handle(builder, record, "the owner");
    const Type *type = require_pointee_handle(builder, pointee);
    require_kind(builder, type->kind != TYPE_VOID, type, "the pointee", "an object or function");
    return return_type_handle(builder, type_get_member_pointer(owner->type, type));
}

const Type *build_array_type(cx_builder *builder, const Type *element, uint64_t length) {
    require_object(builder, element, "the element");
    uint64_t nesting = builder->context->context.limits.nesting;
    if (type_get_rank(element) >= nesting)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_too_many_bounds, arg_unsigned(nesting)));
    const Type *array = type_get_array(element, length);
    if (type_get_size(array) > type_get_max_size(builder->program))
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_too_large, arg_type(array)));
    return array;
}

const cx_type *cx_type_array(cx_builder *builder, const cx_type *element, uint64_t length) {
    BUILDER_ENTER(builder, NULL);
    return return_type_handle(
        builder,
        build_array_type(builder, require_type_handle(builder, element, "the element"), length));
}

const cx_type *cx_type_complex(cx_builder *builder, const cx_type *element) {
    BUILDER_ENTER(builder, NULL);
    const Type *type = require_type_handle(builder, element, "the element");
    require_kind(builder, type->kind == TYPE_FLOAT || type->kind == TYPE_INTEGER, type,
                 "the element", "a number");
    return return_type_handle(builder, type_get_complex(type));
}

static const Type *require_signature_type_handle(cx_builder *builder, const cx_type *handle,
                                                 bool is_result) {
    const char *role = is_result ? "the result" : "a parameter";
    const Type *type = require_type_handle(builder, handle, role);
    bool can_pass = type->kind != TYPE_ARRAY && type->kind != TYPE_FUNCTION &&
                    (is_result || type->kind != TYPE_VOID);
    require_kind(builder, can_pass, type, role, "a scalar, record or reference");
    return type->unqualified;
}

static TypeList require_parameter_type_handles(cx_builder *builder, const cx_type *const *handles,
                                               size_t count) {
    require_list(builder, (const void *)handles, count, "the list of parameters");
    TypeList types = {0};
    for (size_t i = 0; i < count; ++i)
        vec_push(&builder->arena, &types,
                 require_signature_type_handle(builder, handles[i], false));
    return types;
}

const cx_type *cx_type_function(cx_builder *builder, const cx_type *result,
                                const cx_type *const *parameters, size_t count, cx_flags flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags, CX_VARIADIC | CX_NOEXCEPT | CX_CONST | CX_VOLATILE);
    TypeList params = require_parameter_type_handles(builder, parameters, count);
    Signature signature = {require_signature_type_handle(builder, result, true),
                           params.items,
                           params.count,
                           flags_to_qualifiers(flags),
                           .is_variadic = flags & CX_VARIADIC,
                           .is_noexcept = flags & CX_NOEXCEPT};
    return return_type_handle(builder, type_get_function(&signature));
}

static void add_enumerators(cx_builder *builder, Enum *enumeration, const Type *underlying,
                            const char *const *names, const int64_t *values, size_t count) {
    require_list(builder, (const void *)names, count, "the list of names");
    require_list(builder, values, count, "the list of values");
    for (size_t i = 0; i < count; ++i) {
        require_non_null(builder, names[i], "an enumerator's name");
        enum_append_enumerator(enumeration, intern_optional_name(builder, names[i]),
                               type_wrap(underlying, (Uint128)values[i]));
    }
    enum_complete(enumeration, underlying);
}

const cx_type *cx_type_enum(cx_builder *builder, const char *name, const cx_type *underlying,
                            const char *const *names, const int64_t *values, size_t count,
                            cx_flags flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags, CX_SCOPED | CX_UNFIXED);
    const Type *type = require_type_handle(builder, underlying, "the underlying type");
    require_kind(builder, type_is_integral(type), type, "the underlying type", "an integer");
    Enum *enumeration = enum_declare(builder->program, intern_optional_name(builder, name),
                                     flags & CX_SCOPED, flags & CX_UNFIXED ? NULL : type);
    add_enumerators(builder, enumeration, type, names, values, count);
    return return_type_handle(builder, enumeration->type);
}

const cx_type *cx_type_typedef(cx_builder *builder, const char *name, const cx_type *type) {
    BUILDER_ENTER(builder, NULL);
    require_non_null(builder, name, "the name");
    const Name *key = intern_optional_name(builder, name);
    const Type *existing = map_get(&builder->context->typedefs, key);
    if (!type && !existing)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_unknown_typedef, arg_name(key)));
    if (!type) return return_type_handle(builder, existing);
    const Type *named = require_type_handle(builder, type, "the type");
    if (existing && existing != named)
        builder_fail(builder,
                     PARTIAL_DIAGNOSTIC(msg_redefined_typedef, arg_name(key), arg_type(existing)));
    map_put(&builder->program->arena, &builder->context->typedefs, key, (void *)named);
    return return_type_handle(builder, named);
}
