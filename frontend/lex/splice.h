/* splice.h: translation phases 1 and 2, performed before lexing.
 *
 * A LogicalText has no trigraphs or line splices, and every line ends with a line feed. It borrows
 * the physical text if that needs no change, and otherwise owns a copy until logical_text_free. */
#ifndef FRONTEND_LEX_SPLICE_H
#define FRONTEND_LEX_SPLICE_H

#include "support/vector.h"

typedef struct Splice {
    uint32_t offset;  /* logical offset of the character after the splice */
    uint32_t removed; /* total bytes removed by this splice and all earlier ones */
} Splice;

typedef struct LogicalText {
    const char *text;
    char *copy;
    VEC(Splice) splices;
} LogicalText;

/* physical[length] must be the only null character. */
LogicalText logical_text_new(Memory *memory, const char *physical, size_t length,
                             bool has_trigraphs);
void logical_text_free(Memory *memory, LogicalText *logical);

#endif
