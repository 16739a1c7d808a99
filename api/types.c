/* types.c: the public API for querying types and layouts. */
#include "api/handles.h"
#include "bytecode/ast/real.h"

cx_kind cx_type_kind(const cx_type *handle) {
    static const cx_kind kinds[] = {
        [TYPE_VOID] = CX_KIND_VOID,
        [TYPE_NULLPTR] = CX_KIND_NULLPTR,
        [TYPE_BOOL] = CX_KIND_BOOL,
        [TYPE_INTEGER] = CX_KIND_INTEGER,
        [TYPE_FLOAT] = CX_KIND_FLOAT,
        [TYPE_ENUM] = CX_KIND_ENUM,
        [TYPE_POINTER] = CX_KIND_POINTER,
        [TYPE_MEMBER_POINTER] = CX_KIND_MEMBER_POINTER,
        [TYPE_LVALUE_REFERENCE] = CX_KIND_REFERENCE,
        [TYPE_RVALUE_REFERENCE] = CX_KIND_REFERENCE,
        [TYPE_ARRAY] = CX_KIND_ARRAY,
        [TYPE_COMPLEX] = CX_KIND_COMPLEX,
        [TYPE_FUNCTION] = CX_KIND_FUNCTION,
        [TYPE_RECORD] = CX_KIND_RECORD,
        [TYPE_TERM] = CX_KIND_NONE,
    };
    return handle ? kinds[unwrap_type(handle)->kind] : CX_KIND_NONE;
}

static cx_flags select_flag(bool is_set, cx_flag flag) { return is_set ? flag : 0; }

static cx_flags get_kind_flags(const Type *type) {
    switch (type->kind) {
    case TYPE_INTEGER: return select_flag(type->is_signed, CX_SIGNED);
    case TYPE_RVALUE_REFERENCE: return CX_RVALUE;
    case TYPE_ENUM:
        return select_flag(type->enumeration->is_scoped, CX_SCOPED) |
               select_flag(!type->enumeration->is_fixed, CX_UNFIXED) |
               (type_is_complete(type) ? get_kind_flags(type_get_representation(type)) : 0);
    case TYPE_FUNCTION:
        return select_flag(type->signature->is_variadic, CX_VARIADIC) |
               select_flag(type->signature->is_noexcept, CX_NOEXCEPT) |
               qualifiers_to_flags(type->signature->this_qualifiers);
    case TYPE_RECORD:
        return select_flag(type->record->is_union, CX_UNION) |
               select_flag(type->record->is_dynamic && !type->record->has_external_layout,
                           CX_VIRTUAL) |
               select_flag(type->record->is_pod_for_layout, CX_POD) |
               select_flag(type->record->is_packed, CX_PACKED);
    default: return 0;
    }
}

cx_flags cx_type_flags(const cx_type *handle) {
    const Type *type = unwrap_type(handle);
    return type ? qualifiers_to_flags(type->qualifiers) | get_kind_flags(type) : 0;
}

int cx_type_is_basic(const cx_type *handle, cx_basic basic) {
    const Type *type = unwrap_type(handle);
    return type && (unsigned)basic <= CX_PTRDIFF &&
           type->unqualified == unwrap_basic(&get_type_context(type)->program, basic);
}

static const char *intern_spelling(cx_context *context, DiagnosticArg argument) {
    API_ENTER(context, NULL);
    StringBuffer text = {.memory = &context->context.memory};
    argument.print(&text, &argument);
    const Name *spelling = name_from(&context->context.names, string_buffer_c_str(&text));
    string_buffer_free(&text);
    api_leave(context, &call);
    return spelling->text;
}

const char *cx_type_spelling(const cx_type *handle) {
    return handle ? intern_spelling(get_type_context(unwrap_type(handle)),
                                    arg_type(unwrap_type(handle)))
                  : NULL;
}

const cx_type *cx_type_unqualified(const cx_type *handle) {
    return handle ? wrap_type(unwrap_type(handle)->unqualified) : NULL;
}

static bool has_layout(const Type *type) {
    return type && type->kind != TYPE_FUNCTION && type_is_complete(type);
}

uint64_t cx_type_size(const cx_type *handle) {
    return has_layout(unwrap_type(handle)) ? type_get_size(unwrap_type(handle)) : 0;
}

uint64_t cx_type_align(const cx_type *handle) {
    return has_layout(unwrap_type(handle)) ? type_align(unwrap_type(handle)) : 0;
}

unsigned cx_type_width(const cx_type *handle) {
    if (!handle) return 0;
    const Type *type = type_get_representation(unwrap_type(handle));
    if (type->kind == TYPE_FLOAT) return real_get_width(type->format);
    return type_is_integral(type) ? type->width : 0;
}

const cx_type *cx_type_inner(const cx_type *handle) {
    const Type *type = unwrap_type(handle);
    switch (cx_type_kind(handle)) {
    case CX_KIND_POINTER:
    case CX_KIND_MEMBER_POINTER:
    case CX_KIND_REFERENCE: return wrap_type(type->pointee);
    case CX_KIND_ARRAY:
    case CX_KIND_COMPLEX: return wrap_type(type->element);
    case CX_KIND_ENUM: return wrap_type(type->enumeration->underlying);
    case CX_KIND_FUNCTION: return wrap_type(type->signature->result);
    default: return NULL;
    }
}

const cx_type *cx_type_owner(const cx_type *handle) {
    if (cx_type_kind(handle) != CX_KIND_MEMBER_POINTER) return NULL;
    return wrap_type(unwrap_type(handle)->owner);
}

uint64_t cx_type_count(const cx_type *handle) {
    const Type *type = unwrap_type(handle);
    switch (cx_type_kind(handle)) {
    case CX_KIND_ARRAY:
    case CX_KIND_COMPLEX: return type->length;
    case CX_KIND_FUNCTION: return type->signature->param_count;
    case CX_KIND_RECORD: return (uint64_t)type->record->bases.count + type->record->fields.count;
    default: return 0;
    }
}

const cx_type *cx_type_parameter(const cx_type *function, size_t index) {
    if (cx_type_kind(function) != CX_KIND_FUNCTION || index >= cx_type_count(function)) return NULL;
    return wrap_type(unwrap_type(function)->signature->params[index]);
}

const char *cx_type_ref_qualifier(const cx_type *function) {
    static const char *const spellings[] = {[REF_LVALUE] = "&", [REF_RVALUE] = "&&"};
    if (cx_type_kind(function) != CX_KIND_FUNCTION) return NULL;
    return spellings[unwrap_type(function)->signature->ref];
}

const cx_member *cx_type_member(const cx_type *handle, size_t index) {
    if (cx_type_kind(handle) != CX_KIND_RECORD || index >= cx_type_count(handle)) return NULL;
    const Record *record = unwrap_type(handle)->record;
    if (index < record->bases.count) return wrap_base(record->bases.items[index]);
    return wrap_field(record->fields.items[index - record->bases.count]);
}

static const char *get_name_text(const Name *name) { return name ? name->text : NULL; }

const char *cx_type_name(const cx_type *handle) {
    if (cx_type_kind(handle) == CX_KIND_ENUM)
        return get_name_text(unwrap_type(handle)->enumeration->name);
    return cx_type_kind(handle) == CX_KIND_RECORD ? get_name_text(unwrap_type(handle)->record->name)
                                                  : NULL;
}

const char *cx_type_enumerator(const cx_type *handle, size_t index, int64_t *value) {
    const Enum *enumeration =
        cx_type_kind(handle) == CX_KIND_ENUM ? unwrap_type(handle)->enumeration : NULL;
    if (!enumeration || index >= enumeration->enumerators.count) return NULL;
    if (value) *value = (int64_t)enumeration->enumerators.items[index].value;
    return get_name_text(enumeration->enumerators.items[index].name);
}

static const Record *unwrap_record(const cx_type *handle) {
    return cx_type_kind(handle) == CX_KIND_RECORD ? unwrap_type(handle)->record : NULL;
}

const cx_member *cx_type_virtual_base(const cx_type *handle, size_t index) {
    const Record *record = unwrap_record(handle);
    return record && index < record->virtual_bases.count
               ? wrap_base(record->virtual_bases.items[index])
               : NULL;
}

cx_function *cx_type_virtual_function(const cx_type *handle, size_t index) {
    const Record *record = unwrap_record(handle);
    return record && index < record->virtuals.count ? wrap_function(record->virtuals.items[index])
                                                    : NULL;
}

static Function *find_final_overrider(Arena *arena, const Record *record,
                                      const cx_member *const *path, size_t length,
                                      const Function *function) {
    BasePath bases = {0}, unused = {0};
    const Record *current = record;
    for (size_t i = 0; i < length; ++i) {
        const Base *base = unwrap_base(path[i]);
        if (!base || base->owner != current) return NULL;
        vec_push(arena, &bases, base);
        current = base->record;
    }
    bool is_declared_there = function->is_virtual && function->owner == current;
    return is_declared_there ? record_find_final_overrider(arena, record, bases, function, &unused)
                             : NULL;
}

cx_function *cx_type_final_overrider(const cx_type *handle, const cx_member *const *path,
                                     size_t length, const cx_function *function) {
    if (!unwrap_record(handle) || !unwrap_record(handle)->is_complete || !function ||
        (length && !path))
        return NULL;
    cx_context *context = get_type_context(unwrap_type(handle));
    API_ENTER(context, NULL);
    Arena arena = {.memory = &context->context.memory};
    Function *overrider = find_final_overrider(&arena, unwrap_record(handle), path, length,
                                               unwrap_function(function));
    arena_free(&arena);
    api_leave(context, &call);
    return wrap_function(overrider);
}

const char *cx_member_name(const cx_member *member) {
    return unwrap_field(member) ? get_name_text(unwrap_field(member)->name) : NULL;
}

const cx_type *cx_member_type(const cx_member *member) {
    if (unwrap_base(member)) return wrap_type(unwrap_base(member)->record->type);
    return member ? wrap_type(unwrap_field(member)->type) : NULL;
}

cx_flags cx_member_flags(const cx_member *member) {
    const Base *base = unwrap_base(member);
    const Field *field = unwrap_field(member);
    if (base)
        return CX_BASE | select_flag(base->is_virtual, CX_VIRTUAL) |
               select_flag(base->access != ACCESS_PUBLIC, CX_PRIVATE);
    if (!field) return 0;
    return select_flag(field->is_bit_field, CX_BIT_FIELD) |
           select_flag(field->access != ACCESS_PUBLIC, CX_PRIVATE) |
           select_flag(field->is_mutable, CX_MUTABLE) | select_flag(field->is_packed, CX_PACKED) |
           select_flag(field->may_overlap, CX_NO_UNIQUE_ADDRESS);
}

uint64_t cx_member_bit_offset(const cx_member *member) {
    if (unwrap_base(member)) return 8 * unwrap_base(member)->offset;
    return member ? unwrap_field(member)->bit_offset : 0;
}

unsigned cx_member_bit_width(const cx_member *bit_field) {
    return unwrap_field(bit_field) ? unwrap_field(bit_field)->bit_width : 0;
}

const char *cx_function_name(const cx_function *function) {
    return function ? get_name_text(unwrap_function(function)->name) : NULL;
}

const char *cx_function_spelling(const cx_function *function) {
    if (!function) return NULL;
    return intern_spelling(get_type_context(unwrap_function(function)->type),
                           arg_function(unwrap_function(function)));
}

const cx_type *cx_function_type(const cx_function *function) {
    return function ? wrap_type(unwrap_function(function)->type) : NULL;
}

const cx_type *cx_function_owner(const cx_function *handle) {
    const Function *function = unwrap_function(handle);
    return function && function->owner ? wrap_type(function->owner->type) : NULL;
}

cx_flags cx_function_flags(const cx_function *handle) {
    const Function *function = unwrap_function(handle);
    if (!function) return 0;
    return select_flag(function->kind == FUNCTION_CONSTRUCTOR, CX_CONSTRUCTOR) |
           select_flag(function->kind == FUNCTION_DESTRUCTOR, CX_DESTRUCTOR) |
           select_flag(function->is_virtual, CX_VIRTUAL) | select_flag(function->is_pure, CX_PURE) |
           select_flag(!function->is_constexpr, CX_RUN_TIME);
}

const char *cx_global_name(const cx_global *global) {
    return global ? get_name_text(unwrap_global(global)->name) : NULL;
}

const cx_type *cx_global_type(const cx_global *global) {
    return global ? wrap_type(unwrap_global(global)->type) : NULL;
}
