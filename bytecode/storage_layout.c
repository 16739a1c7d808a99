#include "bytecode/storage_layout.h"

#include <string.h>

CellKind cell_get_kind(const Type *type) {
    switch (type->kind) {
    case TYPE_ARRAY:
    case TYPE_COMPLEX:
    case TYPE_RECORD: return CELL_NONE;
    case TYPE_NULLPTR:
    case TYPE_BOOL: return CELL_U8;
    case TYPE_ENUM: return cell_get_kind(type_get_representation(type));
    case TYPE_INTEGER:
        if (type->width <= 8) return type->is_signed ? CELL_I8 : CELL_U8;
        if (type->width <= 16) return type->is_signed ? CELL_I16 : CELL_U16;
        if (type->width <= 32) return type->is_signed ? CELL_I32 : CELL_U32;
        break;
    case TYPE_FLOAT:
        if (type->format == FLOAT_BINARY32) return CELL_U32;
        break;
    default: break;
    }
    return count_type_slots(type) == 2 ? CELL_128 : CELL_64;
}

unsigned cell_get_value_size(CellKind kind) {
    static const uint8_t sizes[] = {1, 1, 2, 2, 4, 4, 8, 16, 0};
    return sizes[kind];
}

typedef union CellValue {
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    Slot slots[MAX_SCALAR_SLOTS];
} CellValue;

void cell_read(CellKind kind, const uint8_t *cell, Slot *value) {
    CellValue stored = {.slots = {{0}}};
    memcpy(&stored, cell + STATE_SIZE, cell_get_value_size(kind));
    switch (kind) {
    case CELL_I8: value->i64 = (int64_t)stored.i8; break;
    case CELL_U8: value->u64 = stored.u8; break;
    case CELL_I16: value->i64 = stored.i16; break;
    case CELL_U16: value->u64 = stored.u16; break;
    case CELL_I32: value->i64 = stored.i32; break;
    case CELL_U32: value->u64 = stored.u32; break;
    default: memcpy(value, stored.slots, cell_get_value_size(kind));
    }
}

void cell_write(CellKind kind, uint8_t *cell, const Slot *value) {
    CellValue stored;
    unsigned size = cell_get_value_size(kind);
    switch (size) {
    case 1: stored.u8 = (uint8_t)value->u64; break;
    case 2: stored.u16 = (uint16_t)value->u64; break;
    case 4: stored.u32 = (uint32_t)value->u64; break;
    default: memcpy(stored.slots, value, size);
    }
    cell[0] = STATE_READY;
    memcpy(cell + STATE_SIZE, &stored, size);
}

/* Extends `parent` by `count` subobjects of `size` bytes each, which need `id_count` subobject IDs
 * in total. */
static void append_subobjects(StorageLayout *parent, const StorageLayout *subobject, uint64_t count,
                              uint32_t size, uint32_t id_count) {
    parent->has_const |= subobject->has_const;
    parent->has_mutable |= subobject->has_mutable;
    parent->has_pointer |= subobject->has_pointer;
    if (subobject->depth >= parent->depth) parent->depth = subobject->depth + 1;
    Uint128 total = parent->size + (Uint128)count * size;
    parent->is_too_large |= subobject->is_too_large || total > MAX_OBJECT_SIZE ||
                            parent->subobject_count + id_count >= MAX_SUBOBJECTS;
    if (parent->is_too_large) return;
    parent->size = (uint32_t)total;
    parent->subobject_count += id_count;
}

static void build_array(StorageLayout *layout, const Type *type) {
    const StorageLayout *element = layout->element = storage_layout_get(type->element);
    uint64_t length = type->kind == TYPE_COMPLEX ? 2 : type->length;
    if (length == UNKNOWN_LENGTH) length = 0;
    append_subobjects(layout, element, length, element->size, element->subobject_count);
    layout->length = layout->is_too_large ? 0 : (uint32_t)length;
    layout->has_destructor = element->has_destructor;
}

static LayoutMember append_base(StorageLayout *layout, const Base *base) {
    const StorageLayout *subobject = storage_layout_get(base->record->type);
    LayoutMember member = {subobject, .base = base, .offset = layout->size,
                           .subobject_id = layout->subobject_count};
    append_subobjects(layout, subobject, 1, subobject->base_size, subobject->base_subobject_count);
    return member;
}

static LayoutMember append_field(StorageLayout *layout, const Field *field) {
    if (field_is_padding(field)) return (LayoutMember){.field = field};
    const StorageLayout *subobject = storage_layout_get(field->type);
    LayoutMember member = {subobject, .field = field, .offset = layout->size,
                           .subobject_id = layout->subobject_count};
    append_subobjects(layout, subobject, 1, subobject->size, subobject->subobject_count);
    layout->has_mutable |= field->is_mutable;
    return member;
}

static void build_record(StorageLayout *layout, const Record *record) {
    layout->first_field = record->bases.count;
    layout->first_virtual_base = layout->first_field + record->fields.count;
    layout->member_count = layout->first_virtual_base + record->virtual_bases.count;
    LayoutMember *member =
        ARENA_ARRAY(&record->type->program->arena, LayoutMember, layout->member_count);
    layout->members = member;
    layout->has_destructor = record->destructor != NULL;
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *base = record->bases.items[i];
        *member++ = base->is_virtual ? (LayoutMember){.base = base} : append_base(layout, base);
    }
    for (uint32_t i = 0; i < record->fields.count; ++i)
        *member++ = append_field(layout, record->fields.items[i]);
    layout->base_size = layout->size;
    layout->base_subobject_count = layout->subobject_count;
    for (uint32_t i = 0; i < record->virtual_bases.count; ++i)
        *member++ = append_base(layout, record->virtual_bases.items[i]);
}

static bool is_layout_final(const Type *type) {
    return type_is_reference(type) || type_is_complete(type_get_innermost_element(type));
}

const StorageLayout *storage_layout_build(const Type *type) {
    const Context *context = type->program->context;
    StorageLayout *layout = ARENA_NEW(&type->program->arena, StorageLayout);
    *layout =
        (StorageLayout){.cell = cell_get_kind(type), .size = STATE_SIZE, .subobject_count = 1};
    if (layout->cell != CELL_NONE) {
        layout->size += cell_get_value_size(layout->cell);
        layout->has_pointer = type_is_any_pointer(type) || type_is_reference(type);
    } else if (context_stack_is_low(context)) {
        layout->is_too_large = true;
    } else if (type->kind != TYPE_RECORD) {
        build_array(layout, type);
    } else if (type != type->unqualified) {
        *layout = *storage_layout_get(type->unqualified);
        layout->root_subobject_id = 0;
    } else {
        build_record(layout, type->record);
    }
    if (type->kind != TYPE_RECORD) {
        layout->base_size = layout->size;
        layout->base_subobject_count = layout->subobject_count;
    }
    layout->type = type;
    layout->has_const |= (type->qualifiers & QUAL_CONST) != 0;
    layout->is_too_large |= layout->depth > context->limits.nesting;
    /* A closure type gains members while its body is checked, and that body may be evaluated. */
    if (is_layout_final(type)) ((Type *)type)->storage_layout = layout;
    return layout;
}

const StorageLayout *storage_layout_with_flexible_array(const Type *type, const Type *array) {
    const StorageLayout *declared_layout = storage_layout_get(type);
    if (declared_layout->is_too_large) return declared_layout;
    Arena *arena = &type->program->arena;
    StorageLayout *layout = arena_copy(arena, declared_layout, sizeof *layout);
    LayoutMember *members = arena_copy(arena, declared_layout->members,
                                       declared_layout->member_count * sizeof *members);
    LayoutMember *last = &members[layout->member_count - 1];
    last->layout = storage_layout_get(type_get_array(last->field->type->element, array->length));
    append_subobjects(layout, last->layout, 1, last->layout->size - STATE_SIZE, 0);
    layout->members = members;
    layout->root_subobject_id = 0;
    return layout;
}

static const LayoutMember *get_member_at(const StorageLayout *owner, uint32_t index) {
    static const LayoutMember empty_member;
    return owner->members ? &owner->members[index] : &empty_member;
}

const LayoutMember *storage_layout_find_field(const Field *field) {
    const StorageLayout *owner = storage_layout_get(field->owner->type);
    return get_member_at(owner, owner->first_field + field->index);
}

const LayoutMember *storage_layout_find_base(const Base *base) {
    return get_member_at(storage_layout_get(base->owner->type), base->index);
}

const LayoutMember *storage_layout_find_virtual_base(const StorageLayout *complete,
                                                     const Record *base) {
    for (uint32_t i = complete->first_virtual_base; i < complete->member_count; ++i)
        if (complete->members[i].base->record == base) return &complete->members[i];
    return NULL;
}

void replicate_bytes(uint8_t *bytes, size_t size, size_t count) {
    enum { CACHED_SIZE = 16384 };
    size_t total = size * count, chunk_size = size;
    for (size_t done = size; done < total;) {
        size_t next = chunk_size < total - done ? chunk_size : total - done;
        memcpy(bytes + done, bytes, next);
        done += next;
        if (chunk_size < CACHED_SIZE) chunk_size = done;
    }
}

void storage_layout_zero_initialize(const StorageLayout *layout, uint8_t *bytes, bool is_base) {
    if (layout->cell != CELL_NONE) {
        memset(bytes, 0, layout->size);
        bytes[0] = STATE_READY;
        return;
    }
    bytes[0] = STATE_ALIVE;
    if (layout->length) {
        storage_layout_zero_initialize(layout->element, bytes + STATE_SIZE, false);
        replicate_bytes(bytes + STATE_SIZE, layout->element->size, layout->length);
    }
    uint32_t count = storage_layout_count_members(layout, is_base);
    for (const LayoutMember *member = layout->members; count--; ++member) {
        if (!member->layout) continue;
        storage_layout_zero_initialize(member->layout, bytes + member->offset, member->base);
        if (layout->type->record->is_union) break;
    }
}

void storage_layout_begin_lifetime(const StorageLayout *layout, uint8_t *bytes, bool is_base) {
    bytes[0] |= STATE_ALIVE;
    const StorageLayout *element = layout->element;
    uint8_t *element_bytes = bytes + STATE_SIZE;
    for (uint32_t remaining_count = layout->length; remaining_count--;
         element_bytes += element->size) {
        if (element->cell != CELL_NONE)
            *element_bytes |= STATE_ALIVE;
        else
            storage_layout_begin_lifetime(element, element_bytes, false);
    }
    if (!layout->member_count || layout->type->record->is_union) return;
    uint32_t count = storage_layout_count_members(layout, is_base);
    for (const LayoutMember *member = layout->members; count--; ++member)
        if (member->layout)
            storage_layout_begin_lifetime(member->layout, bytes + member->offset, member->base);
}
