/* value.h: the state behind a cx_value handle: a result, or a subobject of one.
 *
 * A result owns its storage and every subobject handle derived from it. Text, address and byte
 * image are computed on first request and cached in the handle. */
#ifndef API_VALUE_H
#define API_VALUE_H

#include "api/handles.h"
#include "interp/values/image.h"

struct cx_value {
    cx_context *context;
    View view;                 /* `view.vm` is NULL for a void result */
    Value *owned;              /* NULL if `is_part` */
    cx_value *previous, *next; /* circular list of a result and its parts */
    bool is_part;
    StringBuffer text, excerpt;
    Image image;
    cx_address *address;     /* the cx_step array of its path follows in the same allocation */
    cx_address *relocations; /* parallel to `image.relocations` */
};

/* Returns a handle for `view`, owned by the result that `relative` belongs to. */
cx_value *api_value_new_part(cx_value *relative, View view);
void api_value_release(cx_value *value);

#endif
