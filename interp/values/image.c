#include "interp/values/image.h"

#include "bytecode/ast/real.h"
#include "interp/object.h"

#include <stdlib.h>

BitRange image_get_bit_range(const Type *scalar, const Field *field, uint64_t bit_offset) {
    const Type *type = type_get_representation(scalar);
    unsigned storage = 8 * (unsigned)type_get_size(type), width = storage;
    if (type->kind == TYPE_FLOAT) width = real_get_width(type->format);
    if (type->kind == TYPE_INTEGER) width = type->width;
    if (field && field->is_bit_field)
        return (BitRange){bit_offset, field->bit_width < width ? field->bit_width : width};
    return (BitRange){bit_offset + (type->program->target.is_big_endian ? storage - width : 0),
                      width};
}

/* The part of a range that lies in one byte. */
typedef struct ByteSlice {
    uint64_t byte;
    unsigned width, shift_in_byte, shift_in_value;
    uint8_t mask;
} ByteSlice;

/* A big-endian target numbers bits from the most significant. */
static ByteSlice get_byte_slice(const Image *image, BitRange range, unsigned done) {
    uint64_t position = range.start + done;
    unsigned skipped = position % 8, remaining_bits = range.width - done;
    ByteSlice slice = {position / 8, remaining_bits < 8 - skipped ? remaining_bits : 8 - skipped,
                       skipped, done};
    if (image->target->is_big_endian) {
        slice.shift_in_byte = 8 - skipped - slice.width;
        slice.shift_in_value = remaining_bits - slice.width;
    }
    slice.mask = (uint8_t)(((1U << slice.width) - 1) << slice.shift_in_byte);
    return slice;
}

static void store_bits(Image *image, BitRange range, Uint128 bits, bool is_padding) {
    for (unsigned done = 0; done < range.width;) {
        ByteSlice slice = get_byte_slice(image, range, done);
        image->bytes[slice.byte] |=
            (uint8_t)(bits >> slice.shift_in_value << slice.shift_in_byte) & slice.mask;
        if (!is_padding) image->known[slice.byte] |= slice.mask;
        done += slice.width;
    }
}

static void write_bits(Image *image, BitRange range, Uint128 bits) {
    store_bits(image, range, bits, false);
}

/* Compilers extend the sign of a _BitInt through its padding. */
static void write_integer(Image *image, View view, const Field *field, uint64_t bit_offset) {
    BitRange range = image_get_bit_range(view_get_type(view), field, bit_offset);
    BitRange storage = {bit_offset, 8 * (unsigned)type_get_size(view_get_type(view))};
    write_bits(image, range, view_get_integer(view));
    if (range.width < storage.width && !(field && field->is_bit_field))
        store_bits(image, storage, view_get_integer(view), true);
}

bool image_read(const Image *image, BitRange range, Uint128 *bits) {
    *bits = 0;
    for (unsigned done = 0; done < range.width;) {
        ByteSlice slice = get_byte_slice(image, range, done);
        if (~image->known[slice.byte] & slice.mask) return false;
        *bits |= (Uint128)((image->bytes[slice.byte] & slice.mask) >> slice.shift_in_byte)
                 << slice.shift_in_value;
        done += slice.width;
    }
    return true;
}

static void write_word(Image *image, uint64_t offset, uint64_t value) {
    write_bits(image, (BitRange){8 * offset, 8U * image->target->pointer.size}, value);
}

static void add_relocation(Image *image, Relocation relocation) {
    vec_push(image->memory, &image->relocations, relocation);
}

static void write_pointer(Image *image, View view, uint64_t offset) {
    Address address = view_get_address(view);
    if (address.kind == ADDRESS_NULL || address.kind == ADDRESS_INTEGER)
        write_word(image, offset, address.offset);
    else
        add_relocation(image, (Relocation){RELOCATION_ADDRESS, offset, address});
}

/* Returns the offset of `field` in `record` or its anonymous members, or UINT64_MAX if it is in
 * neither. */
static uint64_t find_field_offset(const Record *record, const Field *field) {
    if (field->owner == record) return field->bit_offset / 8;
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *anonymous_member = record->fields.items[i];
        if (anonymous_member->name || anonymous_member->type->kind != TYPE_RECORD) continue;
        uint64_t offset = find_field_offset(anonymous_member->type->record, field);
        if (offset != UINT64_MAX) return anonymous_member->bit_offset / 8 + offset;
    }
    return UINT64_MAX;
}

static int64_t get_member_adjustment(const MemberPointer *member) {
    int64_t adjustment = 0;
    for (; member->from; member = member->from)
        adjustment +=
            member->is_to_base ? -(int64_t)member->base->offset : (int64_t)member->base->offset;
    return adjustment +
           (member->field ? (int64_t)find_field_offset(member->owner, member->field) : 0);
}

/* Itanium ABI 2.3. The Arm variant marks a virtual function in the adjustment's low bit. */
static void write_member_pointer(Image *image, View view, uint64_t offset) {
    const MemberPointer *member = view_get_member_pointer(view);
    int64_t adjustment = member ? get_member_adjustment(member) : 0;
    if (view_get_type(view)->pointee->kind != TYPE_FUNCTION) {
        write_word(image, offset, member ? (uint64_t)adjustment : UINT64_MAX);
        return;
    }
    if (member) {
        Architecture architecture = image->target->architecture;
        bool is_virtual = member->function->is_virtual;
        if (architecture == ARCH_ARM || architecture == ARCH_AARCH64)
            adjustment = 2 * adjustment + is_virtual;
        add_relocation(image,
                       (Relocation){is_virtual ? RELOCATION_VIRTUAL_SLOT : RELOCATION_ADDRESS,
                                    offset,
                                    {ADDRESS_FUNCTION, .function = member->function}});
    }
    write_word(image, offset + image->target->pointer.size, (uint64_t)adjustment);
}

static void write_object(Image *image, View view, const Field *field, uint64_t bit_offset);

/* The non-virtual part of a class, `offset` bytes into a `complete` one that starts at `origin`. */
static void write_class(Image *image, View view, const Record *complete, uint64_t origin,
                        uint64_t offset) {
    const Record *record = view_get_type(view)->record;
    if (record->is_dynamic && !record->has_external_layout)
        add_relocation(
            image, (Relocation){RELOCATION_VTABLE, origin + offset, {.offset = offset}, complete});
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *base = record->bases.items[i];
        if (!base->is_virtual)
            write_class(image, view_get_base(view, base), complete, origin, offset + base->offset);
    }
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        if (!field_is_padding(field))
            write_object(image, view_get_field(view, field), field,
                         8 * (origin + offset) + field->bit_offset);
    }
}

static void write_record(Image *image, View view, uint64_t offset) {
    const Record *record = view_get_type(view)->record;
    write_class(image, view, record, offset, 0);
    for (uint32_t i = 0; i < record->virtual_bases.count; ++i) {
        const Base *base = record->virtual_bases.items[i];
        write_class(image, view_get_base(view, base), record, offset, base->offset);
    }
}

static void write_array(Image *image, View view, uint64_t bit_offset) {
    uint64_t stride = 8 * type_get_size(view_get_type(view)->element),
             length = view_get_length(view);
    for (uint64_t i = 0; i < length; ++i)
        write_object(image, view_get_element(view, i), NULL, bit_offset + i * stride);
}

static void write_object(Image *image, View view, const Field *field, uint64_t bit_offset) {
    if (view_get_state(view) != VIEW_READY) return;
    const Type *type = view_get_type(view);
    switch (type->kind) {
    case TYPE_BOOL:
    case TYPE_INTEGER:
    case TYPE_ENUM: write_integer(image, view, field, bit_offset); break;
    case TYPE_FLOAT:
        write_bits(image, image_get_bit_range(type, field, bit_offset),
                   real_encode(type->format, view_get_real(view)));
        break;
    case TYPE_POINTER:
    case TYPE_LVALUE_REFERENCE:
    case TYPE_RVALUE_REFERENCE: write_pointer(image, view, bit_offset / 8); break;
    case TYPE_MEMBER_POINTER: write_member_pointer(image, view, bit_offset / 8); break;
    case TYPE_ARRAY:
    case TYPE_COMPLEX: write_array(image, view, bit_offset); break;
    case TYPE_RECORD: write_record(image, view, bit_offset / 8); break;
    default: break; /* a nullptr_t is all padding */
    }
}

static int compare_relocation_offsets(const void *left, const void *right) {
    const Relocation *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* A class and its primary base share one virtual pointer. */
static void sort_relocations(Image *image) {
    if (!image->relocations.count) return;
    Relocation *items = image->relocations.items;
    qsort(items, image->relocations.count, sizeof *items, compare_relocation_offsets);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < image->relocations.count; ++i)
        if (items[i].offset != items[kept - 1].offset) items[kept++] = items[i];
    image->relocations.count = kept;
}

Image image_from_view(View view) {
    const Type *type = view_get_type(view);
    Image image = {&view.vm->program->target, view.vm->memory};
    image.size = type->kind == TYPE_ARRAY ? view_get_length(view) * type_get_size(type->element)
                                          : type_get_size(type);
    image.bytes = memory_alloc(image.memory, 2 * image.size);
    image.known = image.bytes + image.size;
    write_object(&image, view, NULL, 0);
    sort_relocations(&image);
    return image;
}

void image_release(Image *image) {
    memory_free(image->memory, image->bytes);
    vec_free(image->memory, &image->relocations);
}
