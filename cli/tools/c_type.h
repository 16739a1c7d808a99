/* c_type.h: the type definitions of a generated header.
 *
 * A record becomes a struct with its bases' fields and its own, at their source offsets. An
 * enumeration becomes a typedef of its underlying type, plus constants. Each definition has its own
 * include guard, so that several generated headers can be used together. */
#ifndef CLI_TOOLS_C_TYPE_H
#define CLI_TOOLS_C_TYPE_H

#include "cli/tools/c_scalar.h"

#include <cxeval/builder.h>

/* How a class is represented in C, determined from its values. */
typedef enum Representation {
    REPRESENTATION_RECORD,
    REPRESENTATION_ARRAY,  /* its only member, an array */
    REPRESENTATION_STRING, /* const char * */
    REPRESENTATION_SPAN,   /* struct { const T *data; size_t size; } */
    REPRESENTATION_BYTES,  /* unsigned char[], for a type with no C equivalent in an inactive union
                              member */
} Representation;

typedef struct CLayout CLayout;

typedef struct CTypes {
    FILE *out;           /* receives the type definitions */
    cx_builder *builder; /* supplies the target's basic types */
    Table properties, names;
    StringPool strings;
    LIST(CLayout *) layouts;
    Table layouts_by_type;
    const char *layout_error; /* the first layout error, or NULL */
    bool has_assertion_macro, has_diagnostic_pragma;
} CTypes;

void c_type_set_representation(CTypes *types, const cx_type *type, Representation representation,
                               const cx_type *element);
/* Call it after all values have been read. Also returns REPRESENTATION_RECORD for most non-class
 * types. */
Representation c_type_get_representation(CTypes *types, const cx_type *type);
/* Returns why `record` cannot be written member by member, or NULL if it can. */
const char *get_c_record_error(CTypes *types, const cx_type *record);
/* Reserves `name` at file scope. Returns false if it is already reserved. */
bool reserve_c_name(CTypes *types, const char *name);
/* Returns the name of the constant for `value` in the enumeration `type`, or NULL. */
const char *get_c_enumerator(CTypes *types, const cx_type *type, int64_t value);
/* Returns "const T declarator", aligned to at least `alignment`, after writing the type definitions
 * that it needs. Check `layout_error` afterwards. */
const char *make_c_declaration(CTypes *types, const cx_type *type, const char *declarator,
                               uint64_t alignment);
/* Ends the definitions, and frees `types` and its builder. */
void c_types_finish(CTypes *types);

#endif
