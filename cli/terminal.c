#include "cli/terminal.h"

#include <locale.h>
#include <stdarg.h>
#include <string.h>
#include <wchar.h>

enum { TAB_WIDTH = 4, INVALID_CODE_POINT = -1 };

typedef struct Character {
    long code; /* INVALID_CODE_POINT for one byte of invalid UTF-8 */
    size_t length;
} Character;

static Character decode_character(const char *text, size_t length) {
    if ((unsigned char)*text < 0x80) return (Character){*text, 1};
    /* Loading a locale is slow, so defer it until the first non-ASCII byte. */
    if (strcmp(setlocale(LC_CTYPE, NULL), "C") == 0) setlocale(LC_CTYPE, "C.UTF-8");
    wchar_t code = 0;
    size_t used = mbrtowc(&code, text, length, &(mbstate_t){0});
    return used > length || code > 0x10ffff ? (Character){INVALID_CODE_POINT, 1}
                                            : (Character){code, used};
}

/* Bidirectional control characters would reorder the line on screen. */
static bool is_bidi_control(long code) {
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

size_t write_escaped_text(FILE *out, const char *text, size_t length) {
    size_t columns = 0;
    for (size_t offset = 0; offset < length;) {
        Character character = decode_character(text + offset, length - offset);
        int width = character.code > 0 ? wcwidth((wchar_t)character.code) : -1;
        char escaped[32];
        if (character.code == '\t')
            width = snprintf(escaped, sizeof escaped, "%*s", TAB_WIDTH - (int)(columns % TAB_WIDTH),
                             "");
        else if (character.code == INVALID_CODE_POINT)
            width = snprintf(escaped, sizeof escaped, "<%02X>", (unsigned char)text[offset]);
        else if (width < 0 || is_bidi_control(character.code))
            width = snprintf(escaped, sizeof escaped, "<U+%04lX>", character.code);
        else
            snprintf(escaped, sizeof escaped, "%.*s", (int)character.length, text + offset);
        if (out) fputs(escaped, out);
        columns += (size_t)width;
        offset += character.length;
    }
    return columns;
}

void write_json_string(FILE *out, const char *text) {
    if (!text) {
        fputs("null", out);
        return;
    }
    fputc('"', out);
    for (const char *end = text + strlen(text); text < end;) {
        Character character = decode_character(text, (size_t)(end - text));
        if (character.code == '"' || character.code == '\\')
            fprintf(out, "\\%c", *text);
        else if (character.code == INVALID_CODE_POINT)
            fputs("\\ufffd", out);
        else if (character.code < ' ' || (character.code >= 0x7f && character.code < 0xa0))
            fprintf(out, "\\u%04lx", character.code);
        else
            fwrite(text, 1, character.length, out);
        text += character.length;
    }
    fputc('"', out);
}

bool print_error(const char *format, ...) {
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fputs("cxeval: error: ", stderr);
    write_escaped_text(stderr, message, strlen(message));
    fputc('\n', stderr);
    return false;
}
