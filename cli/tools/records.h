/* records.h: properties of classes and members that the tools derive from the public API. */
#ifndef CLI_TOOLS_RECORDS_H
#define CLI_TOOLS_RECORDS_H

#include <cxeval/types.h>

#include <stdbool.h>

/* An empty class as the Itanium ABI defines it: it occupies no storage as a base. */
bool is_empty_class(const cx_type *type);
/* [intro.object]: an empty base or [[no_unique_address]] member. Also a member whose type has size
 * zero, such as a flexible array or an empty C struct. */
bool has_zero_size(const cx_member *member);
bool is_unnamed_bit_field(const cx_member *member);
/* [class.bit]: the bits beyond the width of its type are padding. Returns 0 for a member that is
 * not a bit-field. */
unsigned get_value_bit_count(const cx_member *bit_field);
/* The last member of a record, if it is an array of unknown bound; otherwise NULL. */
const cx_member *get_flexible_member(const cx_type *type);
/* A GNU vector, which the API presents as a record around an array. */
bool is_vector_type(const cx_type *type);

#endif
