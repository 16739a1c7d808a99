#include "frontend/lex/unicode.h"

#include <string.h>

const char *unicode_read_utf8(const char *cursor, uint32_t *code_point) {
    static const uint32_t min_code_points[] = {0, 0x80, 0x800, 0x10000};
    uint32_t value = (unsigned char)*cursor++;
    if (value >= 0x80) {
        if (value < 0xc0 || value >= 0xf8) return NULL;
        int trailing = 1 + (value >= 0xe0) + (value >= 0xf0);
        value &= 0x3fU >> trailing;
        for (int i = 0; i < trailing; ++i) {
            if ((*cursor & 0xc0) != 0x80) return NULL;
            value = value << 6 | (*cursor++ & 0x3f);
        }
        if (value < min_code_points[trailing] || !unicode_is_scalar(value)) return NULL;
    }
    *code_point = value;
    return cursor;
}

const char *unicode_read_escape_digits(const char *cursor, unsigned base, size_t min_digits,
                                       size_t max_digits, uint64_t *value) {
    bool is_delimited = *cursor == '{';
    size_t count = 0;
    *value = 0;
    for (cursor += is_delimited;
         get_digit_value(*cursor) < base && (is_delimited || count < max_digits); ++cursor) {
        if (*value <= UINT32_MAX) *value = *value * base + get_digit_value(*cursor);
        ++count;
    }
    if (is_delimited) return count && *cursor == '}' ? cursor + 1 : NULL;
    return count >= min_digits ? cursor : NULL;
}

/* The ranges of C11 Annex D, a superset of what later standards allow. */
bool unicode_is_identifier_part(uint64_t code_point) {
    static const uint16_t ranges[][2] = {
        {0xa8, 0xa8},     {0xaa, 0xaa},     {0xad, 0xad},     {0xaf, 0xaf},     {0xb2, 0xb5},
        {0xb7, 0xba},     {0xbc, 0xbe},     {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x167f},
        {0x1681, 0x180d}, {0x180f, 0x1fff}, {0x200c, 0x200d}, {0x203f, 0x2040}, {0x2054, 0x2054},
        {0x2070, 0x218f}, {0x2460, 0x24ff}, {0x2776, 0x2793}, {0x2c00, 0x2dff}, {0x2e80, 0x2fff},
        {0x3004, 0x3007}, {0x3021, 0x302f}, {0x3031, 0xd7ff}, {0xf900, 0xfd3d}, {0xfd40, 0xfdcf},
        {0xfdf0, 0xfe44}, {0xfe47, 0xfefe}, {0xff00, 0xfffd},
    };
    if (code_point > 0xffff) return code_point < 0xf0000 && (code_point & 0xffff) <= 0xfffd;
    for (size_t i = 0; i < COUNT_OF(ranges); ++i)
        if (code_point <= ranges[i][1]) return code_point >= ranges[i][0];
    return false;
}

bool unicode_find_name(const char *name, size_t length, uint32_t *code_point) {
    static const char ideograph[] = "CJK UNIFIED IDEOGRAPH-";
    static const struct {
        uint32_t first;
        const char *names;
    } runs[] = {
#define NAMES(first, names) {first, names},
#include "frontend/lex/character_names.def"
#undef NAMES
    };
    uint64_t value = 0;
    if (strncmp(name, ideograph, strlen(ideograph)) == 0 &&
        unicode_read_escape_digits(name + strlen(ideograph), 16, 4, 4, &value) == name + length) {
        *code_point = (uint32_t)value;
        return value >= 0x4e00 && value <= 0x9fff;
    }
    for (size_t i = 0; i < COUNT_OF(runs); ++i) {
        *code_point = runs[i].first;
        for (const char *cursor = runs[i].names; *cursor;
             cursor += strcspn(cursor, ",") + 1, ++*code_point)
            if (strcspn(cursor, ",") == length && memcmp(cursor, name, length) == 0) return true;
    }
    return false;
}
