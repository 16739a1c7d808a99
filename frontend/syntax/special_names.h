/* special_names.h: the names that no identifier can spell, and those that the language itself looks
 * up. A unit interns each once, so they compare as pointers. */
#ifndef FRONTEND_SYNTAX_SPECIAL_NAMES_H
#define FRONTEND_SYNTAX_SPECIAL_NAMES_H

#include "frontend/lex/token.h"

typedef struct SpecialNames {
    const Name *constructor, *destructor;
    const Name *conversion;      /* of every conversion function */
    const Name *deduction_guide; /* of a guide's entity; its template holds it */
    const Name *call, *subscript, *new_, *new_array, *delete_, *delete_array;
    const Name *operators[TOKEN_KIND_COUNT]; /* "operator+" by its token, or NULL */
    const Name *std;
} SpecialNames;

#endif
