/* The string and memory builtins. They work on whole objects, under the rules of ordinary reads
 * and writes. */
#include "interp/address.h"
#include "interp/builtins/internal.h"

#include <string.h>

enum { UNITS_PER_STEP = 16 };
#define UNBOUNDED UINT64_MAX

/* The characters from `start` on. Initialized cells within the array are read directly; any other
 * read goes through access.h, which produces the diagnostic. */
typedef struct CharacterRange {
    Vm *vm;
    Pointer start;
    const uint8_t *cells;
    uint64_t available;
    uint32_t stride;
} CharacterRange;

/* A void pointer to an array is also one to its first element. */
static Pointer get_first_scalar(const Vm *vm, Pointer pointer) {
    while (pointer_designates(pointer) && object_get_type(vm, pointer)->kind == TYPE_ARRAY)
        pointer = object_get_element(vm, pointer, 0);
    return pointer;
}

static uint64_t count_remaining_elements(const Vm *vm, Pointer pointer) {
    return object_get_bound(vm, pointer) - pointer_get_index(pointer);
}

static bool get_character_range(const Invocation *invocation, uint32_t index,
                                CharacterRange *characters) {
    Vm *vm = invocation->vm;
    Pointer start = get_pointer_argument(invocation, index);
    if (!access_require_object(vm, &start, "read of")) return false;
    start = get_first_scalar(vm, start);
    const uint8_t *cells = access_for_read(vm, start);
    if (!cells) return false;
    const StorageLayout *layout = object_get_node(vm, start)->layout;
    const Type *type = type_get_representation(layout->type);
    bool is_wide = get_argument_type(invocation, index)->pointee->basic == BASIC_WCHAR;
    if (type->kind != TYPE_INTEGER || (is_wide ? type->basic != BASIC_WCHAR : type->width != 8))
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_not_characters, arg_builtin_name(invocation),
                                              arg_type(layout->type)));
    *characters =
        (CharacterRange){vm, start, cells, count_remaining_elements(vm, start), layout->size};
    return true;
}

bool read_character(Vm *vm, Pointer start, uint64_t index, uint32_t *unit) {
    Slot value[MAX_SCALAR_SLOTS];
    if (!pointer_add(vm, &start, index, NULL) || !access_load(vm, start, value)) return false;
    *unit = (uint32_t)value[0].u64;
    if (type_get_size(object_get_type(vm, start)) == 1) *unit &= UINT8_MAX;
    return true;
}

static bool read_character_at(const CharacterRange *characters, uint64_t index, uint32_t *unit) {
    if (index % UNITS_PER_STEP == UNITS_PER_STEP - 1 && !vm_charge_steps(characters->vm, 1))
        return false;
    const uint8_t *cell =
        index < characters->available ? characters->cells + index * characters->stride : NULL;
    if (!cell || *cell != STATE_READY || characters->stride != STATE_SIZE + 1)
        return read_character(characters->vm, characters->start, index, unit);
    *unit = cell[STATE_SIZE];
    return true;
}

static bool set_position_result(const Invocation *invocation, const CharacterRange *characters,
                                uint64_t index) {
    Pointer pointer = characters->start;
    if (index == UNBOUNDED) return set_pointer_result(invocation, (Pointer){0});
    return pointer_add(invocation->vm, &pointer, index, NULL) &&
           set_pointer_result(invocation, pointer);
}

static bool measure_string(const CharacterRange *string, uint64_t *length) {
    uint32_t unit;
    for (*length = 0; read_character_at(string, *length, &unit); ++*length)
        if (!unit) return true;
    return false;
}

static bool evaluate_strlen(const Invocation *invocation) {
    CharacterRange string;
    uint64_t length;
    return get_character_range(invocation, 0, &string) && measure_string(&string, &length) &&
           set_integer_result(invocation, length);
}

static uint64_t get_count_argument(const Invocation *invocation) {
    return get_argument_count(invocation) > 2 ? (uint64_t)get_integer_argument(invocation, 2)
                                              : UNBOUNDED;
}

static bool compare_characters(const Invocation *invocation, bool ends_at_zero) {
    uint64_t count = get_count_argument(invocation);
    if (!count) return set_integer_result(invocation, 0);
    CharacterRange left, right;
    if (!get_character_range(invocation, 0, &left) || !get_character_range(invocation, 1, &right))
        return false;
    uint32_t a = 0, b = 0;
    for (uint64_t i = 0; i < count; ++i) {
        if (!read_character_at(&left, i, &a) || !read_character_at(&right, i, &b)) return false;
        if (a != b || (ends_at_zero && !a)) break;
    }
    const Type *unit = get_argument_type(invocation, 0)->pointee;
    bool is_less = unit->basic == BASIC_WCHAR && unit->is_signed ? (int32_t)a < (int32_t)b : a < b;
    return set_integer_result(invocation, is_less ? -1 : a != b);
}

static bool find_character(const Invocation *invocation, bool ends_at_zero) {
    uint64_t count = get_count_argument(invocation), found = UNBOUNDED;
    if (!count) return set_pointer_result(invocation, (Pointer){0});
    CharacterRange characters;
    if (!get_character_range(invocation, 0, &characters)) return false;
    uint32_t target_unit = (uint32_t)get_integer_argument(invocation, 1), unit;
    if (get_argument_type(invocation, 1)->basic != BASIC_WCHAR) target_unit &= UINT8_MAX;
    for (uint64_t i = 0; i < count; ++i) {
        if (!read_character_at(&characters, i, &unit)) return false;
        if (unit == target_unit) found = i;
        if ((unit == target_unit && invocation->id != BUILTIN_STRRCHR) || (ends_at_zero && !unit))
            break;
    }
    return set_position_result(invocation, &characters, found);
}

/* After measure_string, both strings are runs of STATE_READY cells, so memcmp on the cells compares
 * their characters. */
static bool find_string(const Invocation *invocation) {
    CharacterRange haystack, needle;
    uint64_t haystack_length, needle_length;
    if (!get_character_range(invocation, 0, &haystack) ||
        !get_character_range(invocation, 1, &needle) ||
        !measure_string(&haystack, &haystack_length) || !measure_string(&needle, &needle_length))
        return false;
    for (uint64_t i = 0; i + needle_length <= haystack_length; ++i) {
        if (memcmp(haystack.cells + i * haystack.stride, needle.cells,
                   needle_length * needle.stride) == 0)
            return set_position_result(invocation, &haystack, i);
        if (!vm_charge_steps(invocation->vm, needle_length / BYTES_PER_STEP)) return false;
    }
    return set_position_result(invocation, &haystack, UNBOUNDED);
}

static bool check_copy_bounds(const Invocation *invocation, Pointer pointer, uint64_t count,
                              const char *role) {
    uint64_t available = count_remaining_elements(invocation->vm, pointer);
    return count <= available ||
           vm_fail(invocation->vm,
                   PARTIAL_DIAGNOSTIC(msg_copy_too_many, arg_builtin_name(invocation),
                                      arg_unsigned(count), arg_string(role),
                                      arg_unsigned(available)));
}

/* Converts `*count` from the size argument to an element count. Fails unless both sides have the
 * same trivially copyable type. */
static bool count_objects(const Invocation *invocation, Pointer *to, Pointer *from,
                          uint64_t *count) {
    Vm *vm = invocation->vm;
    if (object_get_type(vm, *to)->unqualified != object_get_type(vm, *from)->unqualified ||
        *count < type_get_size(object_get_type(vm, *to))) {
        *to = get_first_scalar(vm, *to);
        *from = get_first_scalar(vm, *from);
    }
    const Type *type = object_get_type(vm, *to)->unqualified,
               *source = object_get_type(vm, *from)->unqualified;
    DiagnosticArg name = arg_builtin_name(invocation);
    if (type != source)
        return vm_fail(
            vm, PARTIAL_DIAGNOSTIC(msg_copy_other_type, name, arg_type(source), arg_type(type)));
    if (storage_layout_get(type)->has_destructor ||
        (type->kind == TYPE_RECORD && type->record->is_dynamic))
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_copy_not_trivial, name, arg_type(type)));
    uint64_t size =
        get_argument_type(invocation, 0)->pointee->kind == TYPE_VOID ? type_get_size(type) : 1;
    if (!size || *count % size)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_copy_part, name, arg_unsigned(*count),
                                              arg_type(type), arg_unsigned(size)));
    *count /= size;
    return check_copy_bounds(invocation, *from, *count, "source") &&
           check_copy_bounds(invocation, *to, *count, "destination");
}

static bool evaluate_copy(const Invocation *invocation, bool may_overlap) {
    Vm *vm = invocation->vm;
    Pointer to = get_pointer_argument(invocation, 0), from = get_pointer_argument(invocation, 1);
    uint64_t count = get_count_argument(invocation);
    set_pointer_result(invocation, to);
    if (!count) return true;
    if (!access_require_object(vm, &from, "read of") ||
        !access_require_object(vm, &to, "assignment to") ||
        !count_objects(invocation, &to, &from, &count) || !vm_charge_steps(vm, count))
        return false;
    int64_t distance = (int64_t)pointer_get_offset(to) - pointer_get_offset(from);
    uint64_t span = count * object_get_size(vm, to);
    if (!may_overlap && pointers_share_storage(to, from) &&
        (uint64_t)(distance < 0 ? -distance : distance) < span)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_copy_overlaps, arg_builtin_name(invocation)));
    for (uint64_t done = 0; done < count; ++done) {
        uint64_t index = distance > 0 ? count - 1 - done : done;
        Pointer target = to, source = from;
        if (!pointer_add(vm, &target, index, NULL) || !pointer_add(vm, &source, index, NULL) ||
            !access_assign(vm, target, source))
            return false;
    }
    return true;
}

bool evaluate_memory_builtin(const Invocation *invocation) {
    switch (invocation->id) {
    case BUILTIN_STRLEN:
    case BUILTIN_WCSLEN: return evaluate_strlen(invocation);
    case BUILTIN_STRCMP:
    case BUILTIN_WCSCMP:
    case BUILTIN_STRNCMP:
    case BUILTIN_WCSNCMP: return compare_characters(invocation, true);
    case BUILTIN_MEMCMP:
    case BUILTIN_BCMP:
    case BUILTIN_WMEMCMP: return compare_characters(invocation, false);
    case BUILTIN_STRCHR:
    case BUILTIN_STRRCHR:
    case BUILTIN_WCSCHR: return find_character(invocation, true);
    case BUILTIN_MEMCHR:
    case BUILTIN_CHAR_MEMCHR:
    case BUILTIN_WMEMCHR: return find_character(invocation, false);
    case BUILTIN_STRSTR: return find_string(invocation);
    case BUILTIN_MEMCPY:
    case BUILTIN_WMEMCPY: return evaluate_copy(invocation, false);
    default: return evaluate_copy(invocation, true);
    }
}
