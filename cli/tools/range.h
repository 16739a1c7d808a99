/* range.h: reads the elements of a library range, such as a vector, a string or a view.
 *
 * The elements are obtained by evaluating its public interface. A class whose data members are all
 * public is not treated as a range, unless it only wraps an array. */
#ifndef CLI_TOOLS_RANGE_H
#define CLI_TOOLS_RANGE_H

#include "cli/collection.h"
#include "cli/workspace.h"

/* Caches the access method that worked for each type. */
typedef struct RangeReader {
    Workspace *workspace;
    Table methods;
    bool has_collector;
} RangeReader;

typedef struct Range {
    const cx_type *element;
    uint64_t count, next_index;
    cx_value *storage;   /* a pointer to the first element, or a linked list of copies */
    cx_value *next_node; /* in a linked list, the pointer to the next node */
} Range;

/* Returns false if `value` is not a range. Otherwise, close `range` before freeing `value`. */
bool range_open(RangeReader *reader, cx_value *value, Range *range);
/* Returns the next element, which the caller may free, or NULL if there is no such object. */
cx_value *range_next(Range *range);
void range_close(Range *range);
/* Returns the only member of `type` if it is an array of the same size; otherwise NULL. */
const cx_member *get_wrapped_array(const cx_type *type);

#endif
