#include "cli/tools/c_layout.h"

#include "cli/tools/range.h"
#include "cli/tools/records.h"

/* Padding that alignment does not produce is declared one byte at a time. */
enum { MAX_PADDING_BITS = 8 << 16 };

static uint64_t round_up(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit * unit; }

static void set_layout_error(CTypes *types, const cx_type *type, const char *reason) {
    if (!types->layout_error)
        types->layout_error =
            string_pool_format(&types->strings, "'%s' %s", get_unqualified_spelling(type), reason);
}

bool is_omitted_from_c(const cx_member *member) {
    return is_unnamed_bit_field(member) || has_zero_size(member);
}

static bool is_bit_field(const CField *field) {
    return (cx_member_flags(field->member) & CX_BIT_FIELD) != 0;
}

static uint64_t get_bit_size(const CField *field) {
    return is_bit_field(field) ? get_value_bit_count(field->member) : 8 * field->storage.size;
}

/* The <stdint.h> type may differ in alignment from a _BitInt or enumeration of the same size. */
static CStorage get_integer_storage(CTypes *types, const cx_type *type) {
    static const cx_basic candidates[] = {CX_SIGNED_CHAR, CX_INT,       CX_SHORT,
                                          CX_LONG,        CX_LONG_LONG, CX_INT128};
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; ++i) {
        const cx_type *integer = cx_type_basic(types->builder, candidates[i]);
        if (cx_type_size(integer) == cx_type_size(type))
            return (CStorage){cx_type_size(integer), cx_type_align(integer), true};
    }
    set_layout_error(types, type, "has a size that no C integer type has on this target");
    return (CStorage){cx_type_size(type), 1, true};
}

CStorage get_c_storage(CTypes *types, const cx_type *type) {
    CStorage storage = {cx_type_size(type), cx_type_align(type), true};
    cx_kind kind = cx_type_kind(type);
    Representation representation = c_type_get_representation(types, type);
    if (representation == REPRESENTATION_BYTES) return (CStorage){storage.size, 1, true};
    if (representation == REPRESENTATION_ARRAY)
        return get_c_storage(types, cx_member_type(get_wrapped_array(type)));
    if (representation == REPRESENTATION_STRING || representation == REPRESENTATION_SPAN)
        return (CStorage){0, cx_type_align(cx_type_basic(types->builder, CX_NULLPTR)), false};
    if (kind == CX_KIND_RECORD) return get_c_layout(types, type)->storage;
    if (kind == CX_KIND_INTEGER || kind == CX_KIND_ENUM) return get_integer_storage(types, type);
    if (kind != CX_KIND_ARRAY && kind != CX_KIND_COMPLEX) return storage;
    CStorage element = get_c_storage(types, cx_type_inner(type));
    return (CStorage){storage.size, element.alignment, element.is_exact};
}

static void collect_fields(CTypes *types, CLayout *layout, const cx_type *record,
                           uint64_t bit_offset) {
    for (size_t i = 0; i < cx_type_count(record); ++i) {
        const cx_member *member = cx_type_member(record, i);
        const cx_type *type = cx_member_type(member);
        CField field = {member, bit_offset + cx_member_bit_offset(member)};
        if (is_omitted_from_c(member)) continue;
        if (cx_member_flags(member) & CX_BASE) {
            collect_fields(types, layout, type, field.bit_offset);
            continue;
        }
        if (!cx_member_name(member)) field.inline_layout = get_c_layout(types, type);
        field.storage =
            field.inline_layout ? field.inline_layout->storage : get_c_storage(types, type);
        layout->storage.is_exact &= field.storage.is_exact;
        list_add(&layout->fields, field);
    }
}

static const CLayout *plan_layout(CTypes *types, const cx_type *record, uint64_t size,
                                  uint64_t alignment);

/* Members cannot overlap in C, so a field loses any tail padding that the next field occupies. */
static void truncate_overlapping_fields(CTypes *types, CLayout *layout, const cx_type *record) {
    for (size_t i = 0; i < layout->fields.count; ++i) {
        CField *field = &layout->fields.items[i];
        const cx_type *type = cx_member_type(field->member);
        bool has_next = !layout->is_union && i + 1 < layout->fields.count;
        uint64_t end = has_next ? field[1].bit_offset : 8 * layout->storage.size;
        if (field->bit_offset + get_bit_size(field) <= end) continue;
        if (cx_type_kind(type) != CX_KIND_RECORD || end < field->bit_offset + 8 ||
            (!field->inline_layout &&
             c_type_get_representation(types, type) != REPRESENTATION_RECORD)) {
            set_layout_error(types, record, "has members that overlap");
            return;
        }
        field->inline_layout = plan_layout(types, type, (end - field->bit_offset) / 8, 1);
        field->storage = field->inline_layout->storage;
    }
}

/* Returns the bit offset that C assigns to `field` if the previous field ends at `bit_offset`. */
static uint64_t get_natural_offset(const CField *field, uint64_t bit_offset, bool is_packed) {
    uint64_t unit = is_packed ? 8 : 8 * field->storage.alignment;
    bool fits_in_unit = bit_offset % unit + get_bit_size(field) <= 8 * field->storage.size;
    return is_bit_field(field) && (is_packed || fits_in_unit) ? bit_offset
                                                              : round_up(bit_offset, unit);
}

static bool needs_packing(const CLayout *layout) {
    for (size_t i = 0; i < layout->fields.count; ++i) {
        const CField *field = &layout->fields.items[i];
        if (field->storage.alignment > layout->storage.alignment ||
            get_natural_offset(field, field->bit_offset, false) != field->bit_offset)
            return true;
    }
    return false;
}

static bool accepts_alignment_attribute(const CField *field) {
    return !is_bit_field(field) && cx_member_name(field->member);
}

/* Returns the smallest alignment that moves `field` from `bit_offset` to its source offset, or
 * 0. */
static uint64_t find_alignment(const CLayout *layout, const CField *field, uint64_t bit_offset) {
    for (uint64_t alignment = 2; alignment <= layout->storage.alignment; alignment *= 2)
        if (round_up(bit_offset, 8 * alignment) == field->bit_offset) return alignment;
    return 0;
}

static uint64_t get_natural_alignment(const CLayout *layout) {
    uint64_t alignment = 1;
    for (size_t i = 0; i < layout->fields.count; ++i) {
        const CField *field = &layout->fields.items[i];
        if (!layout->is_packed && field->storage.alignment > alignment)
            alignment = field->storage.alignment;
        if (field->alignment_attribute > alignment) alignment = field->alignment_attribute;
    }
    return alignment;
}

static void position_fields(CTypes *types, CLayout *layout, const cx_type *record) {
    /* A class without fields gets one char member. */
    uint64_t end = layout->fields.count ? 0 : 8, largest_padding = 0;
    for (size_t i = 0; i < layout->fields.count; ++i) {
        CField *field = &layout->fields.items[i];
        uint64_t start = layout->is_union ? 0 : end;
        if (get_natural_offset(field, start, layout->is_packed) != field->bit_offset) {
            if (accepts_alignment_attribute(field))
                field->alignment_attribute = find_alignment(layout, field, start);
            if (!field->alignment_attribute) field->padding_bits = field->bit_offset - start;
        }
        if (field->padding_bits > largest_padding) largest_padding = field->padding_bits;
        if (field->bit_offset + get_bit_size(field) > end)
            end = field->bit_offset + get_bit_size(field);
    }
    if (round_up(end, 8 * layout->storage.alignment) < 8 * layout->storage.size)
        layout->tail_padding_bits = 8 * layout->storage.size - end;
    if (largest_padding > MAX_PADDING_BITS || layout->tail_padding_bits > MAX_PADDING_BITS)
        set_layout_error(types, record, "has more than 64 KiB of contiguous padding");
}

/* Offsets cannot be preserved here, but each field of an over-aligned class keeps its alignment. */
static void keep_field_alignments(CLayout *layout) {
    uint64_t natural_alignment = get_natural_alignment(layout);
    if (layout->storage.alignment <= natural_alignment) {
        layout->storage.alignment = natural_alignment;
        return;
    }
    for (size_t i = 0; i < layout->fields.count; ++i) {
        CField *field = &layout->fields.items[i];
        uint64_t offset_bits = field->bit_offset / 8 | layout->storage.alignment;
        uint64_t alignment = offset_bits & -offset_bits;
        if (accepts_alignment_attribute(field) && alignment > field->storage.alignment)
            field->alignment_attribute = alignment;
    }
}

static const CLayout *plan_layout(CTypes *types, const cx_type *record, uint64_t size,
                                  uint64_t alignment) {
    CLayout *layout = CHECK_ALLOC(calloc(1, sizeof *layout));
    list_add(&types->layouts, layout);
    layout->storage = (CStorage){size, alignment, true};
    layout->is_union = (cx_type_flags(record) & CX_UNION) != 0;
    if (!size) set_layout_error(types, record, "has size 0, which is not possible in C++");
    collect_fields(types, layout, record, 0);
    if (layout->storage.is_exact) {
        truncate_overlapping_fields(types, layout, record);
        layout->is_packed = needs_packing(layout);
        position_fields(types, layout, record);
    } else {
        keep_field_alignments(layout);
    }
    layout->has_alignment_attribute = get_natural_alignment(layout) < layout->storage.alignment;
    return layout;
}

const CLayout *get_c_layout(CTypes *types, const cx_type *record) {
    uintptr_t key = (uintptr_t)cx_type_unqualified(record);
    const CLayout *layout =
        (const CLayout *)(uintptr_t)*table_get_slot(&types->layouts_by_type, key, 0);
    if (layout) return layout;
    layout = plan_layout(types, record, cx_type_size(record), cx_type_align(record));
    *table_get_slot(&types->layouts_by_type, key, 0) = (uintptr_t)layout;
    return layout;
}

void free_c_layouts(CTypes *types) {
    for (size_t i = 0; i < types->layouts.count; ++i) {
        list_free(&types->layouts.items[i]->fields);
        free(types->layouts.items[i]);
    }
    list_free(&types->layouts);
    table_free(&types->layouts_by_type);
}
