#include "interp/access.h"

#include "interp/failure.h"
#include "interp/global.h"
#include "interp/opaque.h"

#include <string.h>

bool access_require_object(Vm *vm, Pointer *pointer, const char *action) {
    if (!pointer_designates(*pointer)) *pointer = pointer_resolve_opaque(vm, *pointer);
    return pointer_designates(*pointer) || fail_without_storage(vm, *pointer, action);
}

static bool is_external_global(const Vm *vm, const Block *block) {
    return block->kind == BLOCK_GLOBAL && block->owner != vm->run.serial;
}

uint8_t *access_for_state(Vm *vm, Pointer pointer, const char *action) {
    const Block *block = block_find(vm, pointer);
    if (block && is_external_global(vm, block) && !pointer_is_past_end(pointer) &&
        (pointer_get_subobject_id(pointer) != SUBOBJECT_ID_RAW ||
         opaque_find_variable(vm, pointer)) &&
        block->read_key == NO_ACCESS && !global_make_readable(vm, block->global, action))
        return NULL;
    if (!access_require_object(vm, &pointer, action)) return NULL;
    uint8_t *bytes = object_get_bytes(vm, pointer);
    if (!bytes) fail_without_storage(vm, pointer, action);
    return bytes;
}

bool access_require_unprotected(Vm *vm, Pointer pointer, const char *action) {
    if (!vm->observation.is_write_protecting || block_find(vm, pointer)->owner == vm->run.serial)
        return true;
    return vm_fail(
        vm, PARTIAL_DIAGNOSTIC(msg_modify_observed, arg_string(action), ARG_OBJECT(vm, pointer)));
}

/* Returns the bytes of an object that this evaluation created. */
static uint8_t *get_modifiable_bytes(Vm *vm, Pointer pointer, const char *action) {
    if (!opaque_find_variable(vm, pointer) && !access_require_object(vm, &pointer, action))
        return NULL;
    const Block *block = block_find(vm, pointer);
    if (block && !access_require_unprotected(vm, pointer, action)) return NULL;
    if (block && is_external_global(vm, block)) {
        if (block->global->is_invalid) vm_fail_silently(vm);
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_modify_outside, arg_string(action),
                                       ARG_OBJECT(vm, pointer)));
        note_object_origin(vm, pointer);
        return NULL;
    }
    uint8_t *bytes = object_get_bytes(vm, pointer);
    if (!bytes) fail_without_storage(vm, pointer, action);
    return bytes;
}

static uint8_t *require_alive(Vm *vm, Pointer pointer, uint8_t *bytes, const char *action) {
    if (!bytes || (*bytes & STATE_ALIVE)) return bytes;
    fail_not_alive(vm, pointer_resolve_opaque(vm, pointer), action);
    return NULL;
}

static bool is_volatile(const Vm *vm, Pointer pointer) {
    for (;; pointer = object_get_parent(vm, pointer)) {
        if (object_get_type(vm, pointer)->qualifiers & QUAL_VOLATILE) return true;
        if (object_get_node(vm, pointer)->kind == SUBOBJECT_ROOT) return false;
    }
}

void access_protect_volatile(Vm *vm, Pointer pointer) {
    if (!object_get_bytes(vm, pointer) || !is_volatile(vm, pointer)) return;
    object_mark_unreadable(vm,
                           object_get_node(vm, pointer)->kind == SUBOBJECT_ELEMENT
                               ? object_get_parent(vm, pointer)
                               : pointer,
                           true);
    block_find(vm, pointer)->write_key = NO_ACCESS;
}

static bool fail_volatile(Vm *vm, Pointer pointer, const char *action) {
    vm_fail(vm,
            PARTIAL_DIAGNOSTIC(msg_volatile_object, arg_string(action), ARG_OBJECT(vm, pointer)));
    return note_object_origin(vm, pointer);
}

const uint8_t *access_for_read(Vm *vm, Pointer pointer) {
    const uint8_t *bytes =
        require_alive(vm, pointer, access_for_state(vm, pointer, "read of"), "read of");
    pointer = pointer_resolve_opaque(vm, pointer);
    if (!bytes || *bytes == STATE_READY || object_get_node(vm, pointer)->layout->cell == CELL_NONE)
        return bytes;
    if (is_volatile(vm, pointer)) return fail_volatile(vm, pointer, "read of"), NULL;
    vm_fail(vm, PARTIAL_DIAGNOSTIC(
                    *(*bytes & STATE_UNREADABLE ? &msg_read_mutable : &msg_uninitialized),
                    ARG_OBJECT(vm, pointer)));
    note_object_origin(vm, pointer);
    return NULL;
}

/* [class.ctor.general], [class.dtor]: const does not apply to an object under construction or
 * destruction. That object must be the one declared const, or lie between it and `pointer`. */
static bool is_const_protected(const Vm *vm, Pointer pointer) {
    for (bool is_in_ctor_or_dtor = false; object_get_node(vm, pointer)->is_const;
         pointer = object_get_parent(vm, pointer)) {
        const SubobjectNode *subobject = object_get_node(vm, pointer);
        is_in_ctor_or_dtor |= (*object_get_bytes(vm, pointer) & STATE_IN_CTOR_OR_DTOR) != 0;
        if (!is_in_ctor_or_dtor && (subobject->layout->type->qualifiers & QUAL_CONST)) return true;
        if (is_in_ctor_or_dtor || subobject->kind == SUBOBJECT_ROOT) break;
    }
    return false;
}

static bool is_variant_member(const SubobjectNode *subobject) {
    return subobject->field && subobject->field->owner->is_union;
}

void object_activate_member(Vm *vm, Pointer member) {
    if (*object_get_bytes(vm, member) & STATE_ALIVE) return;
    Pointer parent = object_get_parent(vm, member);
    vm_charge_bytes_deferred(vm, object_get_size(vm, parent));
    memset(object_get_bytes(vm, parent) + STATE_SIZE, 0, object_get_size(vm, parent) - STATE_SIZE);
}

static void begin_lifetime(Vm *vm, Pointer pointer) {
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    if (is_variant_member(subobject)) object_activate_member(vm, pointer);
    storage_layout_begin_lifetime(subobject->layout, object_get_bytes(vm, pointer),
                                  subobject->kind == SUBOBJECT_BASE);
}

static bool fail_const(Vm *vm, Pointer pointer, const char *action) {
    vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_modify_const, arg_string(action), ARG_OBJECT(vm, pointer)));
    return note_object_origin(vm, pointer);
}

uint8_t *access_for_write(Vm *vm, Pointer pointer) {
    static const char action[] = "assignment to";
    uint8_t *bytes = get_modifiable_bytes(vm, pointer, action);
    if (!require_alive(vm, pointer, bytes, action)) return NULL;
    if ((*bytes & STATE_UNREADABLE) && is_volatile(vm, pointer))
        return fail_volatile(vm, pointer, action), NULL;
    return !is_const_protected(vm, pointer) || fail_const(vm, pointer, action) ? bytes : NULL;
}

uint8_t *access_for_initialization(Vm *vm, Pointer pointer) {
    return get_modifiable_bytes(vm, pointer, "initialization of");
}

bool access_load(Vm *vm, Pointer from, Slot *value) {
    const Block *block = block_find(vm, from);
    if (block && is_external_global(vm, block) && type_is_reference(block->global->type)) {
        Pointer referent;
        if (!global_get_referent(vm, block->global, &referent)) return false;
        slot_set_pointer(value, referent);
        return true;
    }
    const uint8_t *cell = access_for_read(vm, from);
    if (cell)
        cell_read(object_get_node(vm, pointer_resolve_opaque(vm, from))->layout->cell, cell, value);
    return cell;
}

bool access_store(Vm *vm, Pointer to, const Slot *value) {
    uint8_t *cell = access_for_write(vm, to);
    if (cell) cell_write(object_get_node(vm, to)->layout->cell, cell, value);
    return cell;
}

/* A copy reads every mutable member. Run-time code may have made an inactive one active. */
static bool check_members_readable(Vm *vm, Pointer pointer) {
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    const StorageLayout *layout = subobject->layout;
    if (*object_get_bytes(vm, pointer) & STATE_UNREADABLE) return access_for_read(vm, pointer);
    if (!subobject->is_mutable && !layout->has_mutable) return true;
    for (uint32_t i = 0; i < layout->length; ++i)
        if (!check_members_readable(vm, object_get_element(vm, pointer, i))) return false;
    for (uint32_t i = 0; i < layout->first_virtual_base; ++i) {
        const LayoutMember *member = &layout->members[i];
        if (!member->layout) continue;
        Pointer member_object = object_get_member(pointer, member);
        if (type_is_union(layout->type) && member->field->is_mutable)
            return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_read_mutable, ARG_OBJECT(vm, member_object)));
        if (!check_members_readable(vm, member_object)) return false;
    }
    return true;
}

const uint8_t *access_for_copy(Vm *vm, Pointer from) {
    const uint8_t *bytes = access_for_read(vm, from);
    if (!bytes) return NULL;
    from = pointer_resolve_opaque(vm, from);
    return !is_external_global(vm, block_find(vm, from)) || check_members_readable(vm, from) ? bytes
                                                                                             : NULL;
}

static const uint8_t *get_copy_source(Vm *vm, Pointer from) {
    const uint8_t *bytes = access_for_copy(vm, from);
    if (!bytes) return NULL;
    size_t size = object_get_size(vm, pointer_resolve_opaque(vm, from));
    return vm_charge_steps(vm, size / BYTES_PER_STEP) ? bytes : NULL;
}

/* The construction phase is a property of the object, so it is not copied. */
static void copy_value(const Vm *vm, Pointer to, uint8_t *bytes, const uint8_t *source,
                       uint8_t state) {
    const SubobjectNode *subobject = object_get_node(vm, to);
    bool may_be_flexible = subobject->kind == SUBOBJECT_ROOT && subobject->layout->members;
    memmove(bytes, source,
            may_be_flexible ? storage_layout_get(subobject->layout->type)->size
                            : object_get_size(vm, to));
    if (subobject->layout->cell == CELL_NONE) *bytes = state;
}

bool access_assign(Vm *vm, Pointer to, Pointer from) {
    const uint8_t *source = get_copy_source(vm, from);
    uint8_t *bytes = source ? access_for_write(vm, to) : NULL;
    if (bytes) copy_value(vm, to, bytes, source, *bytes);
    return bytes;
}

bool access_assign_activating(Vm *vm, Pointer to, Pointer from, unsigned levels) {
    const uint8_t *source = get_copy_source(vm, from);
    if (!source) return false;
    /* The source may be inside the member that becomes inactive. */
    ArenaMark mark = arena_mark(&vm->scratch);
    source =
        arena_copy(&vm->scratch, source, object_get_size(vm, pointer_resolve_opaque(vm, from)));
    uint8_t *bytes = access_activate_members(vm, to, levels) ? access_for_write(vm, to) : NULL;
    if (bytes) copy_value(vm, to, bytes, source, *bytes);
    arena_rewind(&vm->scratch, mark);
    return bytes;
}

bool access_copy(Vm *vm, Pointer to, Pointer from) {
    const uint8_t *source = get_copy_source(vm, from);
    uint8_t *bytes = source ? access_for_initialization(vm, to) : NULL;
    if (bytes) copy_value(vm, to, bytes, source, STATE_ALIVE);
    return bytes;
}

bool access_for_call(Vm *vm, Pointer pointer) {
    static const char action[] = "member call on";
    if (pointer_get_subobject_id(pointer) == SUBOBJECT_ID_OPAQUE ||
        opaque_has_byte_at(vm, pointer, 0))
        return true;
    if (!access_require_object(vm, &pointer, action)) return false;
    const Block *block = block_find(vm, pointer);
    if (!block) return fail_without_storage(vm, pointer, action);
    if (is_external_global(vm, block) && !global_has_value(vm, block->global)) return true;
    uint8_t *bytes = object_get_bytes(vm, pointer);
    return !bytes || require_alive(vm, pointer, bytes, action);
}

bool access_for_dynamic_type(Vm *vm, Pointer pointer, const char *action, bool may_be_unknown) {
    if (!access_require_object(vm, &pointer, action)) return false;
    const Block *block = block_find(vm, pointer);
    bool is_global = block && is_external_global(vm, block);
    if (is_global ? global_has_value(vm, block->global) : !block || block->kind != BLOCK_UNKNOWN)
        return require_alive(vm, pointer, access_for_state(vm, pointer, action), action);
    if (is_global && block_find(vm, pointer)->global->is_invalid) return vm_fail_silently(vm);
    if (may_be_unknown) return true;
    vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_dynamic_type_unknown, arg_string(action),
                                   ARG_OBJECT(vm, pointer)));
    return note_object_origin(vm, pointer);
}

uint8_t *access_for_destruction(Vm *vm, Pointer pointer) {
    uint8_t *bytes = require_alive(vm, pointer, get_modifiable_bytes(vm, pointer, "destruction of"),
                                   "destruction of");
    if (!bytes || !(*bytes & STATE_DESTROYING)) return bytes;
    vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_destroyed_twice, ARG_OBJECT(vm, pointer)));
    return NULL;
}

bool access_reuse_storage(Vm *vm, Pointer pointer) {
    static const char action[] = "construction of";
    uint8_t *bytes = get_modifiable_bytes(vm, pointer, action);
    if (!bytes) return false;
    const SubobjectNode *subobject = object_get_node(vm, pointer);
    if (subobject->kind != SUBOBJECT_ROOT &&
        !(*object_get_bytes(vm, object_get_parent(vm, pointer)) & STATE_ALIVE))
        return fail_not_alive(vm, pointer, action);
    /* [basic.life]: only the storage of a const complete object that is not on the heap cannot be
     * reused. */
    const Block *block = block_find(vm, pointer);
    if (!block_is_allocation(block) && vm->subobjects.items[block->root].is_const &&
        is_const_protected(vm, pointer))
        return fail_const(vm, pointer, action);
    vm_charge_bytes_deferred(vm, object_get_size(vm, pointer));
    memset(bytes, 0, object_get_size(vm, pointer));
    if (is_variant_member(subobject)) object_activate_member(vm, pointer);
    return true;
}

static bool has_trivial_default_constructor(const Type *type) {
    type = type_get_innermost_element(type);
    return type->kind != TYPE_RECORD || type->record->has_trivial_default_constructor;
}

bool access_activate_members(Vm *vm, Pointer target, unsigned levels) {
    const uint8_t *bytes = levels ? object_get_bytes(vm, target) : NULL;
    const SubobjectNode *subobject = bytes ? object_get_node(vm, target) : NULL;
    if (!bytes || (*bytes & STATE_ALIVE) || subobject->kind == SUBOBJECT_ROOT) return true;
    Pointer parent = object_get_parent(vm, target);
    if (!access_activate_members(vm, parent, levels - 1)) return false;
    if (!is_variant_member(subobject) || !(*object_get_bytes(vm, parent) & STATE_ALIVE) ||
        !has_trivial_default_constructor(subobject->layout->type))
        return true;
    if (!access_for_write(vm, parent)) return false;
    begin_lifetime(vm, target);
    return true;
}

/* Outermost first. If the complete object is outside its lifetime, nothing changes. */
static void begin_lifetime_with_parents(Vm *vm, Pointer pointer) {
    const uint8_t *state = object_get_bytes(vm, pointer);
    if ((*state & STATE_ALIVE) || object_get_node(vm, pointer)->kind == SUBOBJECT_ROOT) return;
    Pointer parent = object_get_parent(vm, pointer);
    begin_lifetime_with_parents(vm, parent);
    if (!(*state & STATE_ALIVE) && (*object_get_bytes(vm, parent) & STATE_ALIVE))
        begin_lifetime(vm, pointer);
}

void access_begin_lifetimes(Vm *vm, Pointer first, uint64_t count) {
    uint8_t *bytes = object_get_bytes(vm, first);
    if (!bytes || !count || block_find(vm, first)->owner != vm->run.serial) return;
    begin_lifetime_with_parents(vm, first);
    const StorageLayout *layout = object_get_node(vm, first)->layout;
    uint64_t available = object_get_bound(vm, first) - pointer_get_index(first);
    for (uint64_t i = 1; i < count && i < available && (*bytes & STATE_ALIVE); ++i)
        storage_layout_begin_lifetime(layout, bytes + i * layout->size, false);
}
