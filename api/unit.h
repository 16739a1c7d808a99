/* unit.h: the state behind a cx_unit handle. */
#ifndef API_UNIT_H
#define API_UNIT_H

#include "api/context.h"
#include "frontend/unit.h"

struct cx_unit {
    cx_context *context;
    UnitOptions options;
    Unit *unit; /* created when the first source is read */
    cx_file_filter filter;
    void *filter_user;
    Reason inconclusive_reason; /* reason of the first limit, cancellation or unsupported error */
};

/* As unit_read_isolated, for the public function `name`. Records an error and returns NULL if the
 * call would interrupt the preprocessor. */
struct Sema *api_unit_read_isolated(const char *name, cx_unit *unit, const char *text,
                                    size_t length, TokenRange *range);

#endif
