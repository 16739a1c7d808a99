/* handles.h: casts between public handles and the typed AST nodes that they point to. */
#ifndef API_HANDLES_H
#define API_HANDLES_H

#include "api/context.h"
#include "cxeval/value.h"

static inline const Type *unwrap_type(const cx_type *handle) { return (const Type *)handle; }
static inline const cx_type *wrap_type(const Type *type) { return (const cx_type *)type; }
static inline Function *unwrap_function(const cx_function *handle) { return (Function *)handle; }
static inline cx_function *wrap_function(Function *function) { return (cx_function *)function; }
static inline Global *unwrap_global(const cx_global *handle) { return (Global *)handle; }
static inline cx_global *wrap_global(Global *global) { return (cx_global *)global; }

static inline cx_context *get_type_context(const Type *type) {
    return (cx_context *)((char *)type->program - offsetof(cx_context, program));
}

static inline cx_flags qualifiers_to_flags(Qualifiers qualifiers) {
    return (qualifiers & QUAL_CONST ? CX_CONST : 0) |
           (qualifiers & QUAL_VOLATILE ? CX_VOLATILE : 0);
}

/* The low bit of a cx_member handle is set for a Base and clear for a Field. */
static inline const cx_member *wrap_field(const Field *field) { return (const cx_member *)field; }
static inline const cx_member *wrap_base(const Base *base) {
    return (const cx_member *)((const char *)base + 1);
}
static inline Field *unwrap_field(const cx_member *handle) {
    return (uintptr_t)handle % 2 ? NULL : (Field *)handle;
}
static inline Base *unwrap_base(const cx_member *handle) {
    return (uintptr_t)handle % 2 ? (Base *)((char *)handle - 1) : NULL;
}
static inline Record *get_member_owner(const cx_member *handle) {
    return (uintptr_t)handle % 2 ? unwrap_base(handle)->owner : unwrap_field(handle)->owner;
}

_Static_assert(CX_FLOAT128 == (int)BASIC_FLOAT128,
               "Basic must start with the values of the public enum cx_basic");

static inline const Type *unwrap_basic(const Program *program, cx_basic basic) {
    if (basic == CX_SIZE) return type_get_size_t(program);
    return basic == CX_PTRDIFF ? type_get_ptrdiff_t(program)
                               : type_get_basic(program, (Basic)basic);
}

#endif
