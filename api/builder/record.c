/* record.c: record declaration, members and layout. */
#include "api/builder/internal.h"

#include <stdlib.h>

enum { MAX_ALIGNMENT = 1 << 28, MAX_BIT_FIELD_WIDTH = 1 << 16 };

void require_incomplete_record(cx_builder *builder, const Record *record) {
    require_host_declared(builder, &record->origin, record->name);
    if (record->is_complete)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_completed, arg_type(record->type)));
}

static Record *require_incomplete_record_handle(cx_builder *builder, const cx_type *handle) {
    Record *record = require_record_handle(builder, handle, "the record");
    require_incomplete_record(builder, record);
    return record;
}

const cx_type *cx_record_declare(cx_builder *builder, const char *name, cx_flags flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags, CX_UNION | CX_POD | CX_PACKED);
    Record *record = record_declare(builder->program, intern_optional_name(builder, name),
                                    flags & CX_UNION, builder->loc);
    record->origin.host_data = builder->context;
    record->is_pod_for_layout = flags & CX_POD;
    record->is_packed = flags & CX_PACKED;
    record->has_trivial_default_constructor = true;
    return return_type_handle(builder, record->type);
}

static const char *get_base_error(const Record *derived, const Record *base) {
    if (derived->is_union || base->is_union) return "a union cannot have or be a base class";
    for (uint32_t i = 0; i < derived->bases.count; ++i)
        if (derived->bases.items[i]->record == base) return "it is already a direct base class";
    return NULL;
}

const cx_member *cx_record_add_base(cx_builder *builder, const cx_type *record, const cx_type *base,
                                    cx_flags flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags, CX_VIRTUAL | CX_PRIVATE);
    Record *derived = require_incomplete_record_handle(builder, record),
           *added = require_record_handle(builder, base, "the base");
    require_object(builder, added->type, "the base");
    const char *error = get_base_error(derived, added);
    if (error)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_bad_base, arg_type(added->type),
                                                 arg_type(derived->type), arg_string(error)));
    const Base *member = record_add_base(
        derived, added, flags & CX_PRIVATE ? ACCESS_PRIVATE : ACCESS_PUBLIC, flags & CX_VIRTUAL);
    builder_leave(builder);
    return wrap_base(member);
}

const cx_member *cx_record_add_field(cx_builder *builder, const cx_type *record, const char *name,
                                     const cx_type *type, cx_flags flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags, CX_MUTABLE | CX_PACKED | CX_NO_UNIQUE_ADDRESS | CX_PRIVATE);
    Record *owner = require_incomplete_record_handle(builder, record);
    const Type *field_type = require_type_handle(builder, type, "the field's type");
    if (owner->is_union || (!type_is_reference(field_type) && !type_is_unbounded_array(field_type)))
        require_object(builder, field_type, "the field");
    if (owner->fields.count && type_is_unbounded_array(vec_last(&owner->fields)->type))
        require_object(builder, vec_last(&owner->fields)->type, "the previous field");
    Field *field =
        record_add_field(owner, intern_optional_name(builder, name), field_type, builder->loc);
    field->access = flags & CX_PRIVATE ? ACCESS_PRIVATE : ACCESS_PUBLIC;
    field->is_mutable = flags & CX_MUTABLE;
    field->is_packed = flags & CX_PACKED;
    field->may_overlap = flags & CX_NO_UNIQUE_ADDRESS;
    builder_leave(builder);
    return wrap_field(field);
}

static uint32_t require_alignment(cx_builder *builder, uint64_t value) {
    require_number(builder, is_power_of_two(value) && value <= MAX_ALIGNMENT, value, "alignment");
    return (uint32_t)value;
}

void cx_record_set(cx_builder *builder, const cx_type *record, cx_layout what, uint64_t value) {
    BUILDER_ENTER(builder, );
    Record *changed = require_incomplete_record_handle(builder, record);
    switch (what) {
    case CX_LAYOUT_ALIGN: changed->required_align = require_alignment(builder, value); break;
    case CX_LAYOUT_PACK: changed->max_field_align = require_alignment(builder, value); break;
    case CX_LAYOUT_SIZE:
        changed->size = value;
        changed->has_external_layout = true;
        break;
    default: require_number(builder, false, what, "cx_layout for a record");
    }
    builder_leave(builder);
}

static void make_bit_field(cx_builder *builder, Field *field, uint64_t width) {
    require_integral(builder, field->type, "a bit-field");
    require_number(builder, width <= MAX_BIT_FIELD_WIDTH && (width || !field->name), width,
                   "width");
    field->is_bit_field = true;
    field->bit_width = (uint32_t)width;
}

void cx_member_set(cx_builder *builder, const cx_member *member, cx_layout what, uint64_t value) {
    BUILDER_ENTER(builder, );
    require_incomplete_record(builder, require_member_handle(builder, member));
    Field *field = unwrap_field(member);
    if (!field) {
        require_number(builder, what == CX_LAYOUT_BIT_OFFSET, what, "cx_layout for a base");
        require_number(builder, value % 8 == 0, value, "bit offset for a base");
        unwrap_base(member)->offset = value / 8;
    } else if (what == CX_LAYOUT_BIT_OFFSET) {
        field->bit_offset = value;
    } else if (what == CX_LAYOUT_ALIGN) {
        field->required_align = require_alignment(builder, value);
    } else {
        require_number(builder, what == CX_LAYOUT_BIT_WIDTH, what, "cx_layout for a field");
        make_bit_field(builder, field, value);
    }
    builder_leave(builder);
}

/* The bit range of member number `index`. */
typedef struct Span {
    Uint128 begin, end;
    size_t index;
} Span;

static Span get_member_span(const Record *record, size_t index) {
    const cx_member *member = cx_type_member(wrap_type(record->type), index);
    const Field *field = unwrap_field(member);
    Uint128 offset = cx_member_bit_offset(member);
    Uint128 width = !field                ? 8 * (Uint128)unwrap_base(member)->record->base_size
                    : field->is_bit_field ? field->bit_width
                                          : 8 * (Uint128)type_get_size(field->type);
    return (Span){offset, offset + width, index};
}

static bool member_fits(const Record *record, size_t index) {
    const Field *field = unwrap_field(cx_type_member(wrap_type(record->type), index));
    Span span = get_member_span(record, index);
    return ((field && field->is_bit_field) || span.begin % 8 == 0) &&
           span.end <= 8 * (Uint128)record->size;
}

/* The bits that no other member may overlap, which exclude empty classes and tail padding. */
static Span get_data_span(const Record *record, size_t index) {
    const Type *type = unwrap_type(cx_member_type(cx_type_member(wrap_type(record->type), index)));
    Span span = get_member_span(record, index);
    if (type->kind != TYPE_RECORD) return span;
    Uint128 end = span.begin + (type->record->is_empty ? 0 : 8 * (Uint128)type->record->data_size);
    if (end < span.end) span.end = end;
    return span;
}

static int compare_span_starts(const void *left, const void *right) {
    const Span *a = left, *b = right;
    if (a->begin != b->begin) return a->begin < b->begin ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void check_overlaps(cx_builder *builder, const Record *record, size_t count) {
    Span *spans = ARENA_ARRAY(&builder->arena, Span, count), last = {0};
    for (size_t i = 0; i < count; ++i) spans[i] = get_data_span(record, i);
    qsort(spans, count, sizeof *spans, compare_span_starts);
    for (const Span *span = spans; span < spans + count; ++span) {
        if (span->begin == span->end) continue;
        if (span->begin < last.end)
            builder_fail(builder,
                         PARTIAL_DIAGNOSTIC(msg_members_overlap, arg_unsigned(last.index),
                                            arg_unsigned(span->index), arg_type(record->type)));
        last = *span;
    }
}

static void check_host_layout(cx_builder *builder, Record *record) {
    const cx_type *handle = wrap_type(record->type);
    record->align = record->required_align ? record->required_align : 1;
    require_number(builder, record->size % record->align == 0, record->size,
                   "size for this alignment");
    for (size_t i = 0; i < cx_type_count(handle); ++i) {
        const Base *base = unwrap_base(cx_type_member(handle, i));
        if (base && (base->is_virtual || base->record->virtual_bases.count))
            builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_has_virtual_base, arg_type(record->type),
                                                     arg_string("it must use the ABI's layout")));
        if (!member_fits(record, i))
            builder_fail(builder,
                         PARTIAL_DIAGNOSTIC(msg_outside_record, arg_unsigned(i),
                                            arg_type(record->type), arg_unsigned(record->size)));
    }
    if (!record->is_union && cx_type_count(handle) > 1)
        check_overlaps(builder, record, cx_type_count(handle));
}

static bool has_subobject_destructor(const Record *record) {
    const cx_type *handle = wrap_type(record->type);
    for (size_t i = 0; i < cx_type_count(handle) && !record->is_union; ++i) {
        const Type *part =
            type_get_innermost_element(unwrap_type(cx_member_type(cx_type_member(handle, i))));
        if (part->kind == TYPE_RECORD && part->record->destructor) return true;
    }
    return false;
}

static Function *define_implicit_destructor(cx_builder *builder, Record *record) {
    Signature signature = {type_get_basic(builder->program, BASIC_VOID), .is_noexcept = true};
    StringBuffer name = {.memory = builder->arena.memory};
    string_buffer_format(&name, "~%s", record->name ? record->name->text : "");
    Function *destructor = declare_host_function(
        builder, FUNCTION_DESTRUCTOR, intern_optional_name(builder, string_buffer_c_str(&name)),
        type_get_function(&signature), record, NULL);
    string_buffer_free(&name);
    destructor->is_implicit = true;
    destructor->body = ARENA_NEW(&builder->program->arena, Stmt);
    *destructor->body = (Stmt){STMT_BLOCK, record->loc, .block.end_loc = record->loc};
    return destructor;
}

static void resolve_destructor(cx_builder *builder, Record *record) {
    if (!record->destructor && has_subobject_destructor(record))
        record->destructor = define_implicit_destructor(builder, record);
    Function *destructor = record->destructor;
    for (uint32_t i = 0; destructor && i < record->bases.count; ++i) {
        Function *overridden = record->bases.items[i]->record->destructor;
        if (!overridden || !overridden->is_virtual) continue;
        vec_push(&builder->program->arena, &destructor->overrides, overridden);
        if (!destructor->is_virtual) record_add_virtual(record, destructor);
    }
}

void cx_record_complete(cx_builder *builder, const cx_type *record) {
    BUILDER_ENTER(builder, );
    Record *completed = require_incomplete_record_handle(builder, record);
    if (completed->has_external_layout) check_host_layout(builder, completed);
    resolve_destructor(builder, completed);
    bool fits = record_complete(completed);
    const Function *ambiguous = record_find_ambiguous_overrider(completed);
    if (!fits || ambiguous) {
        completed->is_complete = false;
        completed->virtual_bases.count = 0;
        DiagnosticArg type = arg_type(completed->type);
        builder_fail(builder, fits ? PARTIAL_DIAGNOSTIC(msg_ambiguous_overrider,
                                                        arg_function(ambiguous), type)
                                   : PARTIAL_DIAGNOSTIC(msg_too_large, type));
    }
    builder_leave(builder);
}
