#include "cli/json.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static char peek_character(JsonReader *reader) {
    if (reader->has_failed) return 0;
    reader->cursor += strspn(reader->cursor, " \t\r\n");
    return *reader->cursor;
}

static bool consume_character(JsonReader *reader, char expected) {
    if (peek_character(reader) != expected) return false;
    ++reader->cursor;
    return true;
}

static bool expect_character(JsonReader *reader, char expected) {
    reader->has_failed = !consume_character(reader, expected);
    return !reader->has_failed;
}

bool json_open(JsonReader *reader, char opener) { return expect_character(reader, opener); }

bool json_has_item(JsonReader *reader, char closer) {
    consume_character(reader, ',');
    return !consume_character(reader, closer) && !reader->has_failed;
}

static uint32_t read_code_unit(JsonReader *reader) {
    unsigned unit = 0;
    reader->has_failed |= strspn(reader->cursor, "0123456789abcdefABCDEF") < 4 ||
                          sscanf(reader->cursor, "%4x", &unit) != 1;
    if (!reader->has_failed) reader->cursor += 4;
    return unit;
}

/* Decodes the escape whose `\u` has been consumed, and writes it to `out` as UTF-8. */
static char *decode_code_point(JsonReader *reader, char *out) {
    uint32_t code_point = read_code_unit(reader);
    if (code_point >> 10 == 0xd800 >> 10 && strncmp(reader->cursor, "\\u", 2) == 0) {
        reader->cursor += 2;
        code_point = 0x10000 + ((code_point & 0x3ff) << 10) + (read_code_unit(reader) & 0x3ff);
    }
    int continuation_count = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    *out++ = (char)((continuation_count ? 0xff80 >> continuation_count : 0) |
                    code_point >> 6 * continuation_count);
    while (continuation_count--)
        *out++ = (char)(0x80 | (code_point >> 6 * continuation_count & 0x3f));
    return out;
}

char *json_read_string(JsonReader *reader) {
    static const char escapes[] = "\"\\/bfnrt", decoded[] = "\"\\/\b\f\n\r\t";
    if (!expect_character(reader, '"')) return NULL;
    char *start = reader->cursor, *out = start;
    while (*reader->cursor && *reader->cursor != '"' && !reader->has_failed) {
        if (*reader->cursor != '\\') {
            *out++ = *reader->cursor++;
            continue;
        }
        char letter = reader->cursor[1];
        const char *escape = letter ? strchr(escapes, letter) : NULL;
        if (!escape && letter != 'u') break;
        reader->cursor += 2;
        if (escape)
            *out++ = decoded[escape - escapes];
        else
            out = decode_code_point(reader, out);
    }
    if (!expect_character(reader, '"')) return NULL;
    *out = 0;
    return start;
}

char *json_read_key(JsonReader *reader) {
    char *key = json_read_string(reader);
    return expect_character(reader, ':') ? key : NULL;
}

void json_skip_value(JsonReader *reader) {
    size_t depth = 0;
    do {
        char first = peek_character(reader);
        size_t literal_length = strspn(reader->cursor, "+-.0123456789Eaeflnrstu");
        if (first == '"') {
            json_read_string(reader);
        } else if (first == '[' || first == '{') {
            ++depth, ++reader->cursor;
        } else if (first && depth && strchr("]},:", first)) {
            depth -= first == ']' || first == '}';
            ++reader->cursor;
        } else {
            reader->cursor += literal_length;
            reader->has_failed |= !literal_length;
        }
    } while (depth && !reader->has_failed);
}
