#include "api/value.h"

#include "bytecode/ast/real.h"
#include "interp/observe.h"

#include <string.h>

static cx_value *new_handle(cx_context *context, View view) {
    Memory *memory = &context->context.memory;
    cx_value *handle = memory_resize(memory, NULL, sizeof *handle);
    *handle = (cx_value){context,
                         view,
                         .previous = handle,
                         .next = handle,
                         .text.memory = memory,
                         .excerpt.memory = memory};
    return handle;
}

cx_value *api_value_new(cx_context *context, Value *value) {
    cx_value *root = new_handle(context, value ? value_get_view(value) : (View){0});
    root->owned = value;
    return root;
}

cx_value *api_value_new_part(cx_value *relative, View view) {
    cx_value *part = new_handle(relative->context, view);
    part->is_part = true;
    part->previous = relative;
    part->next = relative->next;
    part->next->previous = relative->next = part;
    return part;
}

static void free_handle(cx_value *value) {
    Memory *memory = value->text.memory;
    value->previous->next = value->next;
    value->next->previous = value->previous;
    if (value->image.bytes) image_release(&value->image);
    string_buffer_free(&value->text);
    string_buffer_free(&value->excerpt);
    memory_free(memory, value->address);
    memory_free(memory, value->relocations);
    memory_free(memory, value);
}

void api_value_release(cx_value *value) {
    while (!value->is_part && value->next != value) free_handle(value->next);
    value_release(value->owned);
    free_handle(value);
}

/* After an allocation failure the VM's tables may be inconsistent, so nothing is released. */
void cx_value_free(cx_value *value) {
    if (value && !value->context->is_out_of_memory) api_value_release(value);
}

static const Type *get_value_type(const cx_value *value) {
    return value->view.vm ? view_get_type(value->view)
                          : type_get_basic(&value->context->program, BASIC_VOID);
}

const cx_type *cx_value_type(const cx_value *value) {
    return value && !value->context->is_out_of_memory ? wrap_type(get_value_type(value)) : NULL;
}

const char *cx_value_text(cx_value *value) {
    if (!value) return NULL;
    if (!value->view.vm) return "void()";
    API_ENTER(value->context, NULL);
    if (!value->text.length && value->owned) value_print(&value->text, value->owned);
    if (!value->text.length) view_show(&value->text, value->view, 0);
    api_leave(value->context, &call);
    return string_buffer_c_str(&value->text);
}

const char *cx_value_excerpt(cx_value *value, size_t limit) {
    if (!value || !value->view.vm) return cx_value_text(value);
    API_ENTER(value->context, NULL);
    string_buffer_truncate(&value->excerpt, 0);
    view_show(&value->excerpt, value->view, limit);
    api_leave(value->context, &call);
    return string_buffer_c_str(&value->excerpt);
}

int cx_value_is_ready(const cx_value *value) {
    return cx_value_type(value) && get_value_type(value)->kind != TYPE_VOID &&
           view_get_state(value->view) == VIEW_READY;
}

/* Returns CX_KIND_NONE unless `value` is ready. */
static cx_kind get_ready_kind(const cx_value *value) {
    return cx_value_is_ready(value) ? cx_type_kind(cx_value_type(value)) : CX_KIND_NONE;
}

static Uint128 get_integer(const cx_value *value) {
    cx_kind kind = get_ready_kind(value);
    return kind == CX_KIND_BOOL || kind == CX_KIND_INTEGER || kind == CX_KIND_ENUM
               ? view_get_integer(value->view)
               : 0;
}

int64_t cx_value_integer(const cx_value *value) { return (int64_t)get_integer(value); }

int64_t cx_value_integer_high(const cx_value *value) { return (int64_t)(get_integer(value) >> 64); }

/* Encodes the bits directly, because the host's conversion would quiet a signaling NaN. */
double cx_value_float(const cx_value *value) {
    if (get_ready_kind(value) != CX_KIND_FLOAT) return 0;
    uint64_t bits = (uint64_t)real_encode(FLOAT_BINARY64, view_get_real(value->view));
    double result = 0;
    memcpy(&result, &bits, sizeof result);
    return result;
}

uint64_t cx_value_length(const cx_value *array) {
    cx_kind kind = get_ready_kind(array);
    return kind == CX_KIND_ARRAY || kind == CX_KIND_COMPLEX ? view_get_length(array->view) : 0;
}

static cx_value *return_part_handle(cx_value *value, View view) {
    API_ENTER(value->context, NULL);
    cx_value *part = api_value_new_part(value, view);
    api_leave(value->context, &call);
    return part;
}

cx_value *cx_value_element(cx_value *array, uint64_t index) {
    return index < cx_value_length(array)
               ? return_part_handle(array, view_get_element(array->view, index))
               : NULL;
}

cx_value *cx_value_member(cx_value *record, const cx_member *member) {
    if (get_ready_kind(record) != CX_KIND_RECORD || !member ||
        get_member_owner(member) != get_value_type(record)->record)
        return NULL;
    const Field *field = unwrap_field(member);
    if (!field) return return_part_handle(record, view_get_base(record->view, unwrap_base(member)));
    return field_is_padding(field)
               ? NULL
               : return_part_handle(record, view_get_field(record->view, field));
}

const cx_member *cx_value_which_member(const cx_value *value) {
    if (get_ready_kind(value) == CX_KIND_RECORD && get_value_type(value)->record->is_union)
        return wrap_field(view_get_active_member(value->view));
    const MemberPointer *member = get_ready_kind(value) == CX_KIND_MEMBER_POINTER
                                      ? view_get_member_pointer(value->view)
                                      : NULL;
    return member ? wrap_field(member->field) : NULL;
}

static bool is_pointer(const cx_value *value) {
    return get_ready_kind(value) == CX_KIND_POINTER || get_ready_kind(value) == CX_KIND_REFERENCE;
}

cx_value *cx_value_referent(cx_value *pointer, int64_t index) {
    if (!is_pointer(pointer)) return NULL;
    API_ENTER(pointer->context, NULL);
    View object;
    cx_value *part = view_dereference(pointer->view, index, &object)
                         ? api_value_new_part(pointer, object)
                         : NULL;
    api_leave(pointer->context, &call);
    return part;
}

static cx_address to_public_address(Address address) {
    static const cx_address_kind kinds[] = {
        [ADDRESS_NULL] = CX_ADDRESS_NULL,         [ADDRESS_GLOBAL] = CX_ADDRESS_GLOBAL,
        [ADDRESS_FUNCTION] = CX_ADDRESS_FUNCTION, [ADDRESS_INTEGER] = CX_ADDRESS_INTEGER,
        [ADDRESS_LOCAL] = CX_ADDRESS_LOCAL,       [ADDRESS_DANGLING] = CX_ADDRESS_LOCAL,
    };
    return (cx_address){kinds[address.kind], wrap_global(address.global),
                        wrap_function(address.function), .offset = address.offset,
                        .is_past_end = address.is_past_end};
}

static cx_address *new_object_address(Memory *memory, View object) {
    Address found = address_of(object);
    SubobjectPath path =
        found.kind == ADDRESS_DANGLING ? (SubobjectPath){0} : view_get_path(object);
    cx_address *address = memory_alloc(memory, sizeof *address + path.count * sizeof(cx_step));
    cx_step *steps = (cx_step *)(address + 1);
    for (uint32_t i = 0; i < path.count; ++i) {
        const PathEntry *step = &path.items[i];
        steps[i].member = step->base ? wrap_base(step->base) : wrap_field(step->field);
        steps[i].index = steps[i].member ? 0 : step->index;
    }
    *address = to_public_address(found);
    address->path = steps;
    address->path_length = path.count;
    vec_free(memory, &path);
    return address;
}

static cx_address *new_method_address(Memory *memory, const MemberPointer *member) {
    cx_address *address = memory_alloc(memory, sizeof *address);
    if (!member) return address;
    address->kind = member->function->is_virtual ? CX_ADDRESS_VIRTUAL : CX_ADDRESS_FUNCTION;
    address->function = wrap_function(member->function);
    return address;
}

const cx_address *cx_value_address(cx_value *pointer) {
    bool is_method = get_ready_kind(pointer) == CX_KIND_MEMBER_POINTER &&
                     get_value_type(pointer)->pointee->kind == TYPE_FUNCTION;
    if (!is_method && !is_pointer(pointer)) return NULL;
    if (pointer->address) return pointer->address;
    API_ENTER(pointer->context, NULL);
    Memory *memory = pointer->text.memory;
    pointer->address = is_method
                           ? new_method_address(memory, view_get_member_pointer(pointer->view))
                           : new_object_address(memory, view_get_referent(pointer->view));
    api_leave(pointer->context, &call);
    return pointer->address;
}

static void make_image(cx_value *value) {
    value->image = image_from_view(value->view);
    value->relocations =
        memory_alloc(value->text.memory, value->image.relocations.count * sizeof(cx_address));
    for (uint32_t i = 0; i < value->image.relocations.count; ++i) {
        const Relocation *relocation = &value->image.relocations.items[i];
        cx_address *address = &value->relocations[i];
        *address = to_public_address(relocation->address);
        if (relocation->kind == RELOCATION_VIRTUAL_SLOT) address->kind = CX_ADDRESS_VIRTUAL;
        if (relocation->kind != RELOCATION_VTABLE) continue;
        address->kind = CX_ADDRESS_VTABLE;
        address->record = wrap_type(relocation->record->type);
    }
}

const unsigned char *cx_value_bytes(cx_value *value) {
    if (!cx_value_is_ready(value)) return NULL;
    if (value->image.bytes) return value->image.bytes;
    API_ENTER(value->context, NULL);
    make_image(value);
    api_leave(value->context, &call);
    return value->image.bytes;
}

const cx_address *cx_value_relocation(cx_value *value, size_t index, uint64_t *offset) {
    if (!cx_value_bytes(value) || index >= value->image.relocations.count) return NULL;
    if (offset) *offset = value->image.relocations.items[index].offset;
    return &value->relocations[index];
}
