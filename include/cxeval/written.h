/* written.h: types as written in the source, for a host that describes types to other tools.
 *
 * A cx_type has no typedefs or attributes. A cx_written is a parallel tree that has them. The tree
 * may end at any node, as at `auto`; the node's cx_type then describes the rest. It has the
 * lifetime of its context. Queries on a NULL handle return 0 or NULL. */
#ifndef CXEVAL_WRITTEN_H
#define CXEVAL_WRITTEN_H

#include "unit.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cx_written cx_written;

typedef enum cx_written_kind {
    CX_WRITTEN_NONE = 0,
    CX_WRITTEN_TYPE = 1,    /* inner: the pointee, element or return type */
    CX_WRITTEN_ALIAS = 2,   /* a use of a typedef name; inner: that typedef */
    CX_WRITTEN_TYPEDEF = 3, /* this and the next two declare a name; inner: its type */
    CX_WRITTEN_VARIABLE = 4,
    CX_WRITTEN_FIELD = 5,
    CX_WRITTEN_DEFINITION = 6 /* a record definition */
} cx_written_kind;

/* Looks up `name` in the global scope. Returns NULL unless it is a variable or typedef. */
const cx_written *cx_written_find(cx_unit *unit, const char *name);
/* Both return NULL unless the declaration comes from a unit. */
const cx_written *cx_written_field(const cx_member *field);
const cx_written *cx_written_definition(const cx_type *record);

cx_written_kind cx_written_kind_of(const cx_written *written);
const cx_type *cx_written_type(const cx_written *written);
/* Returns the declared name. For a record or enumeration that is its own name, or NULL if only a
 * typedef names it. */
const char *cx_written_name(const cx_written *written);
/* Returns the CX_CONST, CX_VOLATILE and CX_RESTRICT written at this node, not inside a typedef. */
cx_flags cx_written_qualifiers(const cx_written *written);
const cx_written *cx_written_inner(const cx_written *written);
const cx_written *cx_written_parameter(const cx_written *function, size_t index);
/* Enumerates the btf_type_tag attributes of a pointer's pointee, or the btf_decl_tag attributes of
 * a declaration or definition. Returns NULL if `index` is out of range. */
const char *cx_written_tag(const cx_written *written, size_t index);

#ifdef __cplusplus
}
#endif

#endif
