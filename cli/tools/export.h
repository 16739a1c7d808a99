/* export.h: writes the values of the -e expressions as C definitions or as the target's bytes.
 *
 * A value that cannot be written is an error that names the path of the offending subobject. */
#ifndef CLI_TOOLS_EXPORT_H
#define CLI_TOOLS_EXPORT_H

#include "cli/tools/range.h"

typedef struct NamedValue {
    const char *name;
    cx_value *value;
    uint64_t alignment; /* declared alignment of the variable or member named; 0 if unknown */
} NamedValue;

typedef LIST(NamedValue) NamedValues;

/* The path of a subobject: the member `name` of `outer` or, if `name` is NULL, its element
 * `index`. */
typedef struct Path {
    const struct Path *outer;
    const char *name;
    uint64_t index;
} Path;

/* Prints why the subobject at `path` cannot be written. Always returns false. */
bool report_export_error(const Path *path, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

bool export_c(FILE *out, RangeReader *ranges, const NamedValues *values);
bool export_bytes(FILE *out, RangeReader *ranges, const NamedValues *values);

#endif
