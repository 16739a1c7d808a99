/* type.h: uniqued types. Equal types are one pointer; there is no sugar.
 *
 * A qualified type is a Type of its own with the same members as its `unqualified`. An array's
 * qualifiers are its element's. The constructors take well-formed requests; checking that is the
 * job of the front end or of the builder. A Type belongs to its Program. */
#ifndef BYTECODE_AST_TYPE_H
#define BYTECODE_AST_TYPE_H

#include "bytecode/ast/program.h"

typedef enum TypeKind {
    TYPE_VOID,
    TYPE_NULLPTR,
    TYPE_BOOL,
    TYPE_INTEGER, /* characters and _BitInt too */
    TYPE_FLOAT,
    TYPE_ENUM,
    TYPE_POINTER,
    TYPE_MEMBER_POINTER,
    TYPE_LVALUE_REFERENCE,
    TYPE_RVALUE_REFERENCE,
    TYPE_ARRAY,
    TYPE_COMPLEX, /* stored, initialized and subscripted as an array of two `element`s */
    TYPE_FUNCTION,
    TYPE_RECORD,
    TYPE_TERM, /* a front end's dependent or placeholder type; never in an expression */
} TypeKind;

typedef enum Qualifiers {
    QUAL_NONE = 0,
    QUAL_CONST = 1 << 0,
    QUAL_VOLATILE = 1 << 1,
    QUAL_ATOMIC = 1 << 2,
    QUAL_RESTRICT = 1 << 3, /* of a pointer */
} Qualifiers;

typedef enum RefQualifier { REF_NONE, REF_LVALUE, REF_RVALUE } RefQualifier;

#define UNKNOWN_LENGTH UINT64_MAX
/* Of an array whose bound is known only at run time. No such object is ever evaluated. */
#define VARIABLE_LENGTH (UINT64_MAX - 1)

typedef struct Signature {
    const Type *result;
    const Type *const *params; /* already adjusted, [dcl.fct] */
    uint32_t param_count;
    Qualifiers this_qualifiers;
    RefQualifier ref;
    bool is_variadic, is_noexcept;
    bool lacks_prototype;              /* C before C23; it is then variadic, with no parameters */
    const TemplateTerm *noexcept_term; /* the condition, while it is dependent */
    const Name *convention;            /* as "ms_abi" or "regparm(2)"; NULL for the target's own */
} Signature;

typedef struct Enumerator {
    const Name *name;
    Uint128 value;
} Enumerator;

struct Enum {
    const Name *name;
    const Type *type;
    const Type *underlying; /* NULL until known */
    Origin origin;
    bool is_scoped, is_fixed;
    uint8_t value_bits; /* unless fixed, the values are those of such a bit-field, [dcl.enum] */
    bool has_negative;
    uint32_t align; /* if not 0, it replaces that of the underlying type */
    VEC(Enumerator) enumerators;
};

typedef struct StorageLayout StorageLayout; /* see bytecode/storage_layout.h */

struct Type {
    TypeKind kind;
    Qualifiers qualifiers;
    Basic basic;
    bool has_term; /* a TYPE_TERM or TemplateTerm is somewhere in it */
    const Type *unqualified;
    Program *program;
    union {
        struct { /* TYPE_BOOL, TYPE_INTEGER */
            uint8_t width;
            bool is_signed;
        };
        FloatFormat format;
        Enum *enumeration;
        struct { /* pointers, member pointers and references */
            const Type *pointee;
            const Type *owner; /* a member pointer's class */
        };
        struct { /* TYPE_ARRAY, TYPE_COMPLEX */
            const Type *element;
            uint64_t length;
            const TemplateTerm *length_term; /* the bound, while it is dependent */
        };
        const Signature *signature;
        Record *record;
        struct {
            const TemplateTerm *term;
            Supplier *term_supplier;
        };
    };
    StorageLayout *storage_layout;
};

static inline const Type *type_get_basic(const Program *program, Basic basic) {
    return program->basics[basic];
}
const Type *type_get_size_t(const Program *program);
const Type *type_get_ptrdiff_t(const Program *program);
/* _BitInt(width), 1 to 128. */
const Type *type_get_bit_int(Program *program, unsigned width, bool is_signed);
/* Replace, or add to, the qualifiers of `type`. References and functions are unchanged. */
const Type *type_with_qualifiers(const Type *type, Qualifiers qualifiers);
const Type *type_add_qualifiers(const Type *type, Qualifiers qualifiers);
const Type *type_get_pointer(const Type *pointee);
/* These collapse references, [dcl.ref]. */
const Type *type_get_lvalue_reference(const Type *referent);
const Type *type_get_rvalue_reference(const Type *referent);
const Type *type_get_member_pointer(const Type *owner, const Type *pointee);
const Type *type_get_array(const Type *element, uint64_t length);
const Type *type_get_array_of_term(const Type *element, const TemplateTerm *length);
const Type *type_get_complex(const Type *element);
/* Copies the signature and its parameters. */
const Type *type_get_function(const Signature *signature);
const Type *type_get_dependent(Program *program, Supplier *supplier, const TemplateTerm *term);

/* Declares an enumeration. It is complete immediately if it has a `fixed` underlying type. */
Enum *enum_declare(Program *program, const Name *name, bool is_scoped, const Type *fixed);
void enum_append_enumerator(Enum *enumeration, const Name *name, Uint128 value);
/* Sets the underlying type and value range of `enumeration`, unless its underlying type is
 * fixed. */
void enum_complete(Enum *enumeration, const Type *underlying);

static inline bool type_is_reference(const Type *type) {
    return type->kind == TYPE_LVALUE_REFERENCE || type->kind == TYPE_RVALUE_REFERENCE;
}
static inline const Type *type_without_reference(const Type *type) {
    return type_is_reference(type) ? type->pointee : type;
}
static inline bool type_is_integral(const Type *type) {
    return type->kind == TYPE_BOOL || type->kind == TYPE_INTEGER;
}
static inline bool type_is_arithmetic(const Type *type) {
    return type_is_integral(type) || type->kind == TYPE_FLOAT;
}
/* Returns the floating-point conversion rank of `type`, [conv.rank]. */
static inline int type_get_float_rank(const Type *type) {
    return type->basic == BASIC_FLOAT16 ? 0 : (int)type->basic;
}
static inline bool type_is_scalar(const Type *type) {
    return type->kind >= TYPE_NULLPTR && type->kind <= TYPE_MEMBER_POINTER;
}
static inline bool type_is_object(const Type *type) {
    return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION && !type_is_reference(type);
}
/* A pointer or a pointer to member. */
static inline bool type_is_any_pointer(const Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER;
}
/* An array of unknown bound. */
static inline bool type_is_unbounded_array(const Type *type) {
    return type->kind == TYPE_ARRAY && type->length == UNKNOWN_LENGTH;
}
/* The element types of string literals: char, wchar_t and charN_t. */
static inline bool type_is_text_character(const Type *type) {
    return type->basic >= BASIC_CHAR && type->basic <= BASIC_CHAR32;
}
/* char, signed char, unsigned char, wchar_t and charN_t. */
bool type_is_character(const Type *type);
bool type_is_complete(const Type *type);
bool type_has_variable_length(const Type *type);
/* Whether `type` contains a variable-length array, also through pointers and return types. */
bool type_is_variably_modified(const Type *type);
/* Strips all array extents from `type`. */
const Type *type_get_innermost_element(const Type *type);
/* Returns the number of array dimensions of `type`. */
uint64_t type_get_rank(const Type *type);
/* Returns the underlying type of an enumeration, or else `type` unqualified. */
const Type *type_get_representation(const Type *type);
/* The target size and alignment of the complete `type`. A reference counts as a pointer. The size
 * saturates on overflow. */
uint64_t type_get_size(const Type *type);
uint32_t type_align(const Type *type);
/* Returns the maximum object size on the target, in bytes. */
uint64_t type_get_max_size(const Program *program);
/* `value` reduced to an integral or enumeration type, then sign- or zero-extended. */
Uint128 type_wrap(const Type *type, Uint128 value);
/* `value` rounded to a floating type. */
Real type_round(const Type *type, Real value);

/* As Clang spells it: "const char *", "int (*)[3]". With a `declarator`: "int name[3]". */
void type_print(StringBuffer *text, const Type *type);
void type_print_declaration(StringBuffer *text, const Type *type, const char *declarator);
DiagnosticArg arg_type(const Type *type);

#endif
