/* types.h: querying types and layouts, whether from a builder or from source text.
 *
 * Types and members belong to their context and share its lifetime. Equal types have the same
 * handle. Queries on a NULL handle, or on a type of the wrong kind, return 0 or NULL. */
#ifndef CXEVAL_TYPES_H
#define CXEVAL_TYPES_H

#include "cxeval.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cx_type cx_type;
/* A direct base or a field of a record. */
typedef struct cx_member cx_member;
typedef struct cx_function cx_function;

typedef enum cx_kind {
    CX_KIND_NONE = 0,
    CX_KIND_VOID = 1,
    CX_KIND_NULLPTR = 2,
    CX_KIND_BOOL = 3,
    CX_KIND_INTEGER = 4,
    CX_KIND_FLOAT = 5,
    CX_KIND_ENUM = 6,
    CX_KIND_POINTER = 7,
    CX_KIND_MEMBER_POINTER = 8,
    CX_KIND_REFERENCE = 9,
    CX_KIND_ARRAY = 10,
    CX_KIND_COMPLEX = 11,
    CX_KIND_FUNCTION = 12,
    CX_KIND_RECORD = 13 /* also a GNU vector, whose one field is an array */
} cx_kind;

typedef enum cx_basic {
    CX_VOID = 0,
    CX_NULLPTR = 1,
    CX_BOOL = 2,
    CX_CHAR = 3,
    CX_WCHAR = 4,
    CX_CHAR8 = 5,
    CX_CHAR16 = 6,
    CX_CHAR32 = 7,
    CX_SIGNED_CHAR = 8,
    CX_UNSIGNED_CHAR = 9,
    CX_SHORT = 10,
    CX_UNSIGNED_SHORT = 11,
    CX_INT = 12,
    CX_UNSIGNED = 13,
    CX_LONG = 14,
    CX_UNSIGNED_LONG = 15,
    CX_LONG_LONG = 16,
    CX_UNSIGNED_LONG_LONG = 17,
    CX_INT128 = 18,
    CX_UNSIGNED_INT128 = 19,
    CX_FLOAT = 20,
    CX_DOUBLE = 21,
    CX_LONG_DOUBLE = 22,
    CX_FLOAT128 = 23,
    CX_SIZE = 24, /* an alias of the target's size_t */
    CX_PTRDIFF = 25
} cx_basic;

/* Each function that takes flags documents which of these it accepts. */
typedef enum cx_flag {
    CX_CONST = 1 << 0,
    CX_VOLATILE = 1 << 1,
    CX_SIGNED = 1 << 2,
    CX_RVALUE = 1 << 3,   /* T && */
    CX_VARIADIC = 1 << 4, /* extra arguments are evaluated and discarded */
    CX_NOEXCEPT = 1 << 5,
    CX_SCOPED = 1 << 6,  /* enumerators print qualified by the enumeration's name */
    CX_UNFIXED = 1 << 7, /* no fixed underlying type: the enumerators determine the value range */
    CX_UNION = 1 << 8,
    CX_POD = 1 << 9, /* a derived class does not reuse its tail padding */
    CX_PACKED = 1 << 10,
    CX_BASE = 1 << 11,
    CX_VIRTUAL = 1 << 12,
    CX_PRIVATE = 1 << 13, /* not public: dynamic casts and catch handlers ignore such a base */
    CX_BIT_FIELD = 1 << 14,
    CX_MUTABLE = 1 << 15,
    CX_NO_UNIQUE_ADDRESS = 1 << 16,
    CX_CONSTRUCTOR = 1 << 17,
    CX_DESTRUCTOR = 1 << 18,
    CX_PURE = 1 << 19,
    CX_RUN_TIME = 1 << 20, /* the address is a constant, but a read or call is not */
    CX_RESTRICT = 1 << 21  /* only in a cx_written; it does not form a distinct type */
} cx_flag;
typedef uint32_t cx_flags;

cx_kind cx_type_kind(const cx_type *type);
/* Returns the flags that `type` was created with, plus CX_SIGNED for any signed integer or
 * enumeration, and CX_VIRTUAL for a record that starts with a vtable pointer. */
cx_flags cx_type_flags(const cx_type *type);
/* Whether `type`, ignoring qualifiers, is `basic`. */
int cx_type_is_basic(const cx_type *type, cx_basic basic);
const cx_type *cx_type_unqualified(const cx_type *type);
/* Returns the C++ spelling of `type`, which the context owns, or NULL if out of memory. */
const char *cx_type_spelling(const cx_type *type);
/* Returns the name of a record or enumeration, without scope or template arguments, or NULL. */
const char *cx_type_name(const cx_type *type);
/* Both are in bytes, and 0 for an incomplete type. */
uint64_t cx_type_size(const cx_type *type);
uint64_t cx_type_align(const cx_type *type);
/* Returns the width in bits of an integer, enumeration or floating-point type. */
unsigned cx_type_width(const cx_type *type);
/* Returns the pointee, referent, element, underlying or return type of `type`. */
const cx_type *cx_type_inner(const cx_type *type);
/* Returns the class of `member_pointer`. */
const cx_type *cx_type_owner(const cx_type *member_pointer);
/* Returns the number of array elements, function parameters or record members. UINT64_MAX for an
 * array of unknown bound. */
uint64_t cx_type_count(const cx_type *type);
const cx_type *cx_type_parameter(const cx_type *function, size_t index);
/* Returns "&" or "&&" for a method type with a ref-qualifier; otherwise NULL. */
const char *cx_type_ref_qualifier(const cx_type *function);
/* The bases come first, then the fields. */
const cx_member *cx_type_member(const cx_type *record, size_t index);
/* Enumerates the direct and indirect virtual bases of `record`, with their offsets in a complete
 * object. Returns NULL if `index` is out of range. */
const cx_member *cx_type_virtual_base(const cx_type *record, size_t index);
/* Enumerates the virtual functions that `record` itself declares. Returns NULL if `index` is out of
 * range. */
cx_function *cx_type_virtual_function(const cx_type *record, size_t index);
/* Returns the final overrider of `function` in a complete object of `record`. `path` is the
 * sequence of `length` direct bases from `record` to the subobject that declares `function`. */
cx_function *cx_type_final_overrider(const cx_type *record, const cx_member *const *path,
                                     size_t length, const cx_function *function);
/* Returns the name of enumerator number `index`, or NULL if out of range. `value`, if not NULL,
 * receives the low 64 bits of its value. */
const char *cx_type_enumerator(const cx_type *enumeration, size_t index, int64_t *value);

/* NULL for a base and for an unnamed field. */
const char *cx_member_name(const cx_member *member);
const cx_type *cx_member_type(const cx_member *member);
cx_flags cx_member_flags(const cx_member *member);
/* Returns the offset within a complete object of the member's record. Bits are numbered in the
 * target's byte order. */
uint64_t cx_member_bit_offset(const cx_member *member);
unsigned cx_member_bit_width(const cx_member *bit_field);

#ifdef __cplusplus
}
#endif

#endif
