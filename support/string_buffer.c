#include "support/string_buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Grows `text` by `length` bytes and returns a pointer to them. */
static char *extend(StringBuffer *text, size_t length) {
    size_t needed = text->length + length + 1;
    if (needed > text->capacity) {
        size_t capacity = needed < 32 ? 64 : 2 * needed;
        text->bytes = memory_resize(text->memory, text->bytes, capacity);
        text->capacity = capacity;
    }
    char *added = text->bytes + text->length;
    text->length += length;
    text->bytes[text->length] = '\0';
    return added;
}

void string_buffer_append_bytes(StringBuffer *text, const char *bytes, size_t length) {
    if (length) memcpy(extend(text, length), bytes, length);
}

void string_buffer_append(StringBuffer *text, const char *string) {
    string_buffer_append_bytes(text, string, strlen(string));
}

void string_buffer_append_char(StringBuffer *text, char character) { *extend(text, 1) = character; }

void string_buffer_append_utf8(StringBuffer *text, uint32_t code_point) {
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    string_buffer_append_char(text, (char)(leads[trailing] | code_point >> (6 * trailing)));
    while (trailing--)
        string_buffer_append_char(text, (char)(0x80 | (code_point >> (6 * trailing) & 0x3f)));
}

void string_buffer_append_unsigned(StringBuffer *text, Uint128 value) {
    if (value >= 10) string_buffer_append_unsigned(text, value / 10);
    string_buffer_append_char(text, (char)('0' + value % 10));
}

void string_buffer_append_signed(StringBuffer *text, Int128 value) {
    if (value < 0) string_buffer_append_char(text, '-');
    string_buffer_append_unsigned(text, value < 0 ? -(Uint128)value : (Uint128)value);
}

void string_buffer_format(StringBuffer *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0) return;
    char *added = extend(text, (size_t)length);
    va_start(arguments, format);
    vsnprintf(added, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void string_buffer_truncate(StringBuffer *text, size_t length) {
    text->length = length;
    if (text->bytes) text->bytes[length] = '\0';
}

const char *string_buffer_c_str(const StringBuffer *text) { return text->bytes ? text->bytes : ""; }

const char *string_buffer_finish(StringBuffer *text, Arena *arena) {
    const char *string = arena_string(arena, text->bytes, text->length);
    string_buffer_free(text);
    return string;
}

void string_buffer_free(StringBuffer *text) {
    memory_free(text->memory, text->bytes);
    *text = (StringBuffer){.memory = text->memory};
}

void string_buffer_ellipsize(StringBuffer *text, size_t limit) {
    if (text->length > limit) {
        while (limit && (text->bytes[limit] & 0xc0) == 0x80) --limit;
        text->length = limit;
    }
    string_buffer_append(text, "...");
}
