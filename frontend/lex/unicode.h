/* unicode.h: decoding of code points in source text. Every input must be null-terminated. */
#ifndef FRONTEND_LEX_UNICODE_H
#define FRONTEND_LEX_UNICODE_H

#include "support/base.h"

enum { NOT_A_DIGIT = 16 };

static inline unsigned get_digit_value(char character) {
    if (character >= '0' && character <= '9') return (unsigned)(character - '0');
    unsigned letter = (unsigned)((character | 0x20) - 'a');
    return letter < 6 ? letter + 10 : NOT_A_DIGIT;
}

static inline bool unicode_is_scalar(uint64_t value) {
    return value <= 0x10ffff && (value < 0xd800 || value > 0xdfff);
}

/* Both readers return the end of the input consumed, or NULL if it is malformed. */
const char *unicode_read_utf8(const char *cursor, uint32_t *code_point);
/* Reads `min_digits` to `max_digits` digits, or any number of them in braces. `*value`
 * saturates. */
const char *unicode_read_escape_digits(const char *cursor, unsigned base, size_t min_digits,
                                       size_t max_digits, uint64_t *value);

/* Looks up `name` in character_names.def and among the CJK ideographs. */
bool unicode_find_name(const char *name, size_t length, uint32_t *code_point);

/* Whether the non-ASCII `code_point` is allowed in an identifier. */
bool unicode_is_identifier_part(uint64_t code_point);

#endif
