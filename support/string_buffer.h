/* string_buffer.h: a growable string. Initialize with `(StringBuffer){.memory = memory}`; release
 * with string_buffer_free or string_buffer_finish. */
#ifndef SUPPORT_STRING_BUFFER_H
#define SUPPORT_STRING_BUFFER_H

#include "support/memory.h"

typedef struct StringBuffer {
    Memory *memory;
    char *bytes; /* NULL until the first append; then null-terminated */
    size_t length, capacity;
} StringBuffer;

void string_buffer_append(StringBuffer *text, const char *string);
void string_buffer_append_bytes(StringBuffer *text, const char *bytes, size_t length);
void string_buffer_append_char(StringBuffer *text, char character);
/* Truncates to at most `limit` bytes, at a UTF-8 character boundary, and appends "...". */
void string_buffer_ellipsize(StringBuffer *text, size_t limit);
void string_buffer_append_utf8(StringBuffer *text, uint32_t code_point);
void string_buffer_append_signed(StringBuffer *text, Int128 value);
void string_buffer_append_unsigned(StringBuffer *text, Uint128 value);
void string_buffer_format(StringBuffer *text, const char *format, ...) PRINTF_LIKE(2, 3);
void string_buffer_truncate(StringBuffer *text, size_t length);
/* The result is valid until `text` is modified. */
const char *string_buffer_c_str(const StringBuffer *text);
/* Copies the string into `arena` and frees `text`. */
const char *string_buffer_finish(StringBuffer *text, Arena *arena);
void string_buffer_free(StringBuffer *text);

#endif
