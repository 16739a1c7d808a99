/* Integers, characters, enumerators and floating values as source. */
#include "bytecode/ast/constant.h"
#include "bytecode/ast/real.h"

#include <string.h>

const char *get_character_prefix(const Type *type) {
    switch (type->basic) {
    case BASIC_WCHAR: return "L";
    case BASIC_CHAR8: return "u8";
    case BASIC_CHAR16: return "u";
    case BASIC_CHAR32: return "U";
    default: return "";
    }
}

static bool is_surrogate(uint32_t unit) { return unit >= 0xd800 && unit <= 0xdfff; }

/* Excludes control characters, line separators and bidirectional overrides. */
static bool is_printable(uint32_t code_point) {
    if (code_point < 0xa0) return code_point >= ' ' && code_point <= '~';
    return code_point <= 0x10ffff && !is_surrogate(code_point) &&
           !(code_point >= 0x2028 && code_point <= 0x202e) &&
           !(code_point >= 0x2066 && code_point <= 0x2069);
}

/* Returns the number of `units` that encode the first code point, or 0 if they are invalid. */
static size_t decode_code_point(uint64_t unit_size, const uint32_t *units, size_t count,
                                uint32_t *code_point) {
    static const uint32_t min_code_points[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = *code_point = units[0];
    if (unit_size == 2 && count > 1 && lead >> 10 == 0x36 && units[1] >> 10 == 0x37) {
        *code_point = 0x10000 + ((lead & 0x3ff) << 10 | (units[1] & 0x3ff));
        return 2;
    }
    if (unit_size > 1 || lead < 0x80) return 1;
    size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead >= 0xf8 || length > count) return 0;
    *code_point = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; ++i) {
        if (units[i] >> 6 != 2) return 0;
        *code_point = *code_point << 6 | (units[i] & 0x3f);
    }
    return *code_point >= min_code_points[length] ? length : 0;
}

static bool is_one_of(uint32_t unit, const char *characters) {
    return unit && unit < 0x80 && strchr(characters, (int)unit);
}

/* `next` is the following unit, which must not become part of a numeric escape. */
static void print_escape(StringBuffer *text, uint32_t unit, uint32_t next) {
    static const char controls[] = "\a\b\f\n\r\t\v", letters[] = "abfnrtv";
    bool digit_follows = is_one_of(next, "0123456789abcdefABCDEF");
    if (is_one_of(unit, controls))
        string_buffer_format(text, "\\%c", letters[strchr(controls, (int)unit) - controls]);
    else if (!unit && !is_one_of(next, "01234567"))
        string_buffer_append(text, "\\0");
    else if (digit_follows && unit <= 0777)
        string_buffer_format(text, "\\%03o", unit);
    else
        string_buffer_format(text, digit_follows ? "\\x%02x\" \"" : "\\x%02x", unit);
}

void print_code_units(StringBuffer *text, const Type *type, const uint32_t *units, size_t count,
                      char quote) {
    uint64_t unit_size = type_get_size(type);
    for (size_t index = 0, length; index < count; index += length) {
        uint32_t code_point;
        length = decode_code_point(unit_size, units + index, count - index, &code_point);
        if (length && is_printable(code_point)) {
            if (code_point == '\\' || code_point == (uint32_t)quote)
                string_buffer_append_char(text, '\\');
            string_buffer_append_utf8(text, code_point);
        } else {
            print_escape(text, units[index], index + 1 < count ? units[index + 1] : 0);
            length = 1;
        }
    }
}

static void print_number(StringBuffer *text, const Type *type, Uint128 value) {
    type = type_get_representation(type);
    if (type->kind == TYPE_ENUM || type->is_signed)
        string_buffer_append_signed(text, (Int128)value);
    else
        string_buffer_append_unsigned(text, value);
}

/* An unscoped enumerator is named through the scope around its enumeration. */
static void print_enumerator_scope(StringBuffer *text, const Enum *enumeration) {
    if (!enumeration->name) return;
    type_print(text, enumeration->type);
    size_t length = enumeration->name->length;
    bool ends_with_name = text->length >= length &&
                          strcmp(text->bytes + text->length - length, enumeration->name->text) == 0;
    if (enumeration->is_scoped || !ends_with_name)
        string_buffer_append(text, "::");
    else
        string_buffer_truncate(text, text->length - length);
}

static void print_enumerator(StringBuffer *text, const Enum *enumeration, Uint128 value) {
    for (uint32_t i = 0; i < enumeration->enumerators.count; ++i) {
        const Enumerator *enumerator = &enumeration->enumerators.items[i];
        if (enumerator->value != value) continue;
        print_enumerator_scope(text, enumeration);
        string_buffer_append(text, enumerator->name->text);
        return;
    }
    string_buffer_append_char(text, '(');
    type_print(text, enumeration->type);
    string_buffer_append_char(text, ')');
    print_number(text, enumeration->type, value);
}

/* signed char and unsigned char are mostly int8_t and uint8_t, so they show as numbers. */
void print_integer(StringBuffer *text, const Type *type, Uint128 value) {
    if (type->kind == TYPE_BOOL) {
        string_buffer_append(text, value ? "true" : "false");
    } else if (type->kind == TYPE_ENUM) {
        print_enumerator(text, type->enumeration, value);
    } else if (type->basic >= BASIC_CHAR && type->basic <= BASIC_CHAR32) {
        uint32_t unit = (uint32_t)(value & (((Uint128)1 << type->width) - 1));
        string_buffer_format(text, "%s'", get_character_prefix(type));
        print_code_units(text, type, &unit, 1, '\'');
        string_buffer_append_char(text, '\'');
    } else {
        print_number(text, type, value);
    }
}

void print_real(StringBuffer *text, const Type *type, Real value) {
    real_print(text, type->format, value);
}
