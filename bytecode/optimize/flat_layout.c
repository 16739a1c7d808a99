#include "bytecode/optimize/flat_layout.h"

typedef struct FlatLayoutBuilder {
    uint32_t count;
    FlatSubobject items[MAX_FLAT_SUBOBJECTS];
} FlatLayoutBuilder;

static bool flatten_subobject(FlatLayoutBuilder *builder, FlatSubobject subobject) {
    const StorageLayout *layout = subobject.layout;
    if (builder->count == MAX_FLAT_SUBOBJECTS || layout->is_too_large ||
        layout->base_size != layout->size || storage_layout_is_unbounded(layout))
        return false;
    uint8_t index = (uint8_t)builder->count++;
    subobject.is_const |= (layout->type->qualifiers & QUAL_CONST) != 0;
    FlatSubobject child = {
        layout->element, subobject.offset + STATE_SIZE,  subobject.subobject_id + 1,
        index,           .is_const = subobject.is_const, .is_in_union = subobject.is_in_union};
    for (uint32_t i = 0; i < layout->length; ++i, child.offset += layout->element->size)
        if (!flatten_subobject(builder, child)) return false;
    for (const LayoutMember *member = layout->members;
         member && member < layout->members + layout->member_count; ++member) {
        if (!member->layout) continue;
        child.layout = member->layout;
        child.offset = (uint16_t)(subobject.offset + member->offset);
        child.subobject_id = (uint16_t)(subobject.subobject_id + member->subobject_id);
        child.is_const = subobject.is_const && !(member->field && member->field->is_mutable);
        child.is_variant = layout->type->record->is_union;
        child.is_in_union = subobject.is_in_union || child.is_variant;
        if (!flatten_subobject(builder, child)) return false;
    }
    subobject.end = (uint8_t)builder->count;
    builder->items[index] = subobject;
    return true;
}

const FlatLayout *flat_layout_get(Optimizer *optimizer, const StorageLayout *layout) {
    FlatLayout *flat_layout = map_get(&optimizer->flat_layouts, layout);
    if (!flat_layout) {
        FlatLayoutBuilder builder = {0};
        if (!flatten_subobject(&builder, (FlatSubobject){layout, .parent = NO_PARENT}))
            builder.count = 0;
        flat_layout = arena_alloc(optimizer->arena,
                                  sizeof *flat_layout + builder.count * sizeof(FlatSubobject));
        flat_layout->count = builder.count;
        memcpy(flat_layout->items, builder.items, builder.count * sizeof(FlatSubobject));
        map_put(optimizer->arena, &optimizer->flat_layouts, layout, flat_layout);
    }
    return flat_layout->count ? flat_layout : NULL;
}

const FlatSubobject *flat_layout_find(const FlatLayout *flat_layout, uint32_t offset) {
    for (const FlatSubobject *subobject = flat_layout->items;
         subobject < flat_layout->items + flat_layout->count; ++subobject)
        if (subobject->offset == offset) return subobject;
    return NULL;
}
