/* c_layout.h: plans a C declaration that reproduces the layout of a class.
 *
 * The plan depends only on offsets, size and alignment, not on the attributes or ABI rules that
 * produced them. It uses `packed`, `aligned` or padding only where the natural layout would differ.
 * `types` owns each plan. */
#ifndef CLI_TOOLS_C_LAYOUT_H
#define CLI_TOOLS_C_LAYOUT_H

#include "cli/tools/c_type.h"

/* The size and alignment of the C type generated for a source type. */
typedef struct CStorage {
    uint64_t size, alignment;
    /* False if it contains a range emitted as a pointer; the source layout and `size` then do not
     * apply. */
    bool is_exact;
} CStorage;

typedef struct CField {
    const cx_member *member;
    uint64_t bit_offset;
    CStorage storage;
    /* Set for an anonymous member, and for one truncated because its tail padding is reused. */
    const CLayout *inline_layout;
    uint64_t padding_bits;        /* explicit padding before the field */
    uint64_t alignment_attribute; /* 0 for no attribute */
} CField;

struct CLayout {
    LIST(CField) fields; /* base class fields first; no zero-size members or unnamed bit-fields */
    CStorage storage;
    bool is_union, is_packed, has_alignment_attribute;
    uint64_t tail_padding_bits;
};

/* Both set types->layout_error if the layout cannot be reproduced. */
const CLayout *get_c_layout(CTypes *types, const cx_type *record);
CStorage get_c_storage(CTypes *types, const cx_type *type);

/* Whether a member is absent from both the declaration and the initializer. */
bool is_omitted_from_c(const cx_member *member);
void free_c_layouts(CTypes *types);

#endif
