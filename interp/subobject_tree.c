#include "interp/vm.h"

static void add_subobject_nodes(Vm *vm, SubobjectNode subobject) {
    uint32_t subobject_id = vm->subobjects.count++;
    const StorageLayout *layout = subobject.layout;
    if (subobject.kind != SUBOBJECT_BASE) subobject.most_derived = subobject_id;
    subobject.is_const |= (layout->type->qualifiers & QUAL_CONST) != 0;
    vm->subobjects.items[subobject_id] = subobject;

    SubobjectNode child = {
        .length = 1, .parent = subobject_id, .most_derived = subobject.most_derived};
    uint32_t count = storage_layout_count_members(layout, subobject.kind == SUBOBJECT_BASE);
    for (const LayoutMember *member = layout->members; count--; ++member) {
        if (!member->layout) continue;
        bool is_mutable = member->field && member->field->is_mutable;
        child.kind = member->field ? SUBOBJECT_FIELD : SUBOBJECT_BASE;
        child.layout = member->layout;
        child.field = member->field;
        child.base = member->base;
        child.offset = member->offset;
        child.first_offset = subobject.first_offset + member->offset;
        child.is_const = subobject.is_const && !is_mutable;
        child.is_mutable = subobject.is_mutable || is_mutable;
        add_subobject_nodes(vm, child);
    }
    if (!layout->element) return;
    bool is_unbounded = subobject.kind == SUBOBJECT_ROOT && storage_layout_is_unbounded(layout);
    add_subobject_nodes(
        vm, (SubobjectNode){is_unbounded ? LENGTH_IN_BLOCK : layout->length, subobject_id,
                            STATE_SIZE, subobject.first_offset + STATE_SIZE, layout->element,
                            .kind = SUBOBJECT_ELEMENT, .is_const = subobject.is_const,
                            .is_mutable = subobject.is_mutable});
}

uint32_t subobject_tree_get_root(Vm *vm, const StorageLayout *layout) {
    if (layout->root_subobject_id) return layout->root_subobject_id;
    if (layout->is_too_large || vm->subobjects.count + layout->subobject_count > MAX_SUBOBJECTS)
        return 0;
    uint32_t root = vm->subobjects.count;
    vec_reserve(vm->memory, &vm->subobjects, root + layout->subobject_count);
    add_subobject_nodes(vm, (SubobjectNode){.length = 1, .layout = layout, .kind = SUBOBJECT_ROOT});
    return ((StorageLayout *)layout)->root_subobject_id = root;
}
