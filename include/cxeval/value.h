/* value.h: querying results.
 *
 * A returned object belongs to the result that it came from, and is valid until cx_value_free of
 * that result; a subobject handle may also be freed earlier. Queries return 0 or NULL for a NULL
 * handle, for a value of the wrong kind or one that is not ready, and when out of memory. */
#ifndef CXEVAL_VALUE_H
#define CXEVAL_VALUE_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cx_global cx_global;

/* Both return the unqualified name, or NULL for a literal or a temporary. */
const char *cx_function_name(const cx_function *function);
const char *cx_global_name(const cx_global *global);
/* Returns the qualified name with template arguments. The context owns the string. */
const char *cx_function_spelling(const cx_function *function);
const cx_type *cx_function_type(const cx_function *function);
const cx_type *cx_global_type(const cx_global *global);
/* Returns the record that `this` points to, or NULL if `function` has no `this`. */
const cx_type *cx_function_owner(const cx_function *function);
/* Returns a combination of CX_CONSTRUCTOR, CX_DESTRUCTOR, CX_VIRTUAL, CX_PURE and CX_RUN_TIME. */
cx_flags cx_function_flags(const cx_function *function);

const cx_type *cx_value_type(const cx_value *value);
/* Whether `value` is within its lifetime and, if it is a scalar, has a known value. */
int cx_value_is_ready(const cx_value *value);

/* Return the low and high halves of a bool, integer or enumeration value extended to 128 bits. */
int64_t cx_value_integer(const cx_value *value);
int64_t cx_value_integer_high(const cx_value *value);
/* Rounds a wider type to double; cx_value_bytes has the exact value. Preserves a signaling NaN. */
double cx_value_float(const cx_value *value);

uint64_t cx_value_length(const cx_value *array);
cx_value *cx_value_element(cx_value *array, uint64_t index);
/* `member` must come from cx_type_member for the type of `record`. */
cx_value *cx_value_member(cx_value *record, const cx_member *member);
/* The active member of a union, or the field that a member pointer names. */
const cx_member *cx_value_which_member(const cx_value *value);

typedef enum cx_address_kind {
    CX_ADDRESS_NULL = 0,
    CX_ADDRESS_GLOBAL = 1,   /* `offset` bytes into `global` */
    CX_ADDRESS_FUNCTION = 2, /* `function` */
    CX_ADDRESS_INTEGER = 3,  /* the number in `offset` */
    CX_ADDRESS_LOCAL = 4,    /* `offset` bytes into an object that has no address at run time */
    CX_ADDRESS_VTABLE = 5,   /* the vtable for the subobject at `offset` of a complete `record` */
    CX_ADDRESS_VIRTUAL = 6   /* the vtable slot of `function`, in a member pointer */
} cx_address_kind;

/* Selects the base or field `member` or, if that is NULL, the array element `index`. */
typedef struct cx_step {
    const cx_member *member;
    uint64_t index;
} cx_step;

/* Only the library creates this struct, so later releases may append members. */
typedef struct cx_address {
    cx_address_kind kind;
    cx_global *global;
    cx_function *function;
    const cx_type *record;
    uint64_t offset;
    const cx_step *path; /* starts at the complete object; empty in a relocation */
    size_t path_length;
    int is_past_end;
} cx_address;

/* `pointer` is a pointer, a reference, or a pointer to a method. */
const cx_address *cx_value_address(cx_value *pointer);
/* Returns the object that a pointer or reference designates, offset by `index` elements, or NULL if
 * there is no such object. May run the initializer of a global. */
cx_value *cx_value_referent(cx_value *pointer, int64_t index);

/* Returns the object representation on the target, cx_type_size bytes long. Padding is zero, as is
 * each pointer-sized word that has a relocation; a _BitInt is sign-extended into its padding. */
const unsigned char *cx_value_bytes(cx_value *value);
/* Enumerates the relocations of those bytes by increasing offset, which *offset receives. Returns
 * NULL if `index` is out of range. */
const cx_address *cx_value_relocation(cx_value *value, size_t index, uint64_t *offset);

#ifdef __cplusplus
}
#endif

#endif
