#include "cli/tools/c_scalar.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_LITERAL_WIDTH = 88 };

/* The names that C reserves for <stdint.h>, which the generated file includes. */
static bool is_stdint_name(const char *word) {
    static const char *const patterns[] = {"int*_t",
                                           "uint*_t",
                                           "INT*_M[AI][XN]",
                                           "UINT*_MAX",
                                           "INT*_WIDTH",
                                           "UINT*_WIDTH",
                                           "SIZE_MAX",
                                           "PTRDIFF_M[AI][XN]",
                                           "WCHAR_M[AI][XN]",
                                           "WINT_M[AI][XN]",
                                           "SIG_ATOMIC_M[AI][XN]"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; ++i)
        if (fnmatch(patterns[i], word, 0) == 0) return true;
    return false;
}

static bool is_reserved(const char *word) {
    /* The keywords of both languages, the macros of the GNU modes, and the names of <stddef.h>. */
    static const char words[] =
        " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t"
        " char32_t char8_t class co_await co_return co_yield compl concept const const_cast"
        " consteval constexpr constinit continue decltype default delete do double dynamic_cast"
        " else enum explicit export extern false float for friend goto i386 if inline int linux"
        " long mutable namespace new noexcept not not_eq nullptr operator or or_eq private"
        " protected public register reinterpret_cast requires restrict return short signed sizeof"
        " static static_assert static_cast struct switch template this thread_local throw true try"
        " typedef typeid typename typeof typeof_unqual union unix unsigned using virtual void"
        " volatile wchar_t while xor xor_eq _Bool NULL offsetof max_align_t nullptr_t ptrdiff_t"
        " size_t unreachable ";
    size_t length = strlen(word);
    for (const char *cursor = words; length && (cursor = strstr(cursor, word)); ++cursor)
        if (cursor[-1] == ' ' && cursor[length] == ' ') return true;
    return is_stdint_name(word);
}

bool is_identifier_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || (byte & 0x80);
}

const char *make_c_identifier(StringPool *strings, const char *text) {
    char *name = string_pool_format(strings, "%s", text), *end = name;
    for (const char *cursor = text; *cursor; ++cursor) {
        if (!is_identifier_byte(*cursor)) continue;
        if (end != name && !is_identifier_byte(cursor[-1])) *end++ = '_';
        *end++ = *cursor;
    }
    *end = 0;
    if (!*name || isdigit((unsigned char)*name))
        return string_pool_format(strings, "value_%s", name);
    return is_reserved(name) ? string_pool_format(strings, "%s_", name) : name;
}

const char *get_unqualified_spelling(const cx_type *type) {
    const char *spelling = CHECK_ALLOC(cx_type_spelling(type));
    if (cx_type_flags(type) & CX_CONST) spelling += strlen("const ");
    return cx_type_flags(type) & CX_VOLATILE ? spelling + strlen("volatile ") : spelling;
}

bool is_standard_type(const cx_type *type) {
    return strncmp(get_unqualified_spelling(type), "std::", strlen("std::")) == 0;
}

bool is_plain_char(const cx_type *type) { return cx_type_is_basic(type, CX_CHAR); }

const char *get_c_arithmetic_type(const cx_type *type) {
    static const char *const integers[][2] = {{"uint8_t", "int8_t"},
                                              {"uint16_t", "int16_t"},
                                              {"uint32_t", "int32_t"},
                                              {"uint64_t", "int64_t"},
                                              {"__uint128_t", "__int128_t"}};
    unsigned width = cx_type_width(type), rank = 0;
    if (cx_type_kind(type) == CX_KIND_BOOL) return "bool";
    if (cx_type_kind(type) == CX_KIND_FLOAT)
        return width == 16                              ? "_Float16"
               : width == 32                            ? "float"
               : width == 64                            ? "double"
               : cx_type_is_basic(type, CX_LONG_DOUBLE) ? "long double"
                                                        : NULL;
    while (8U << rank < width) ++rank;
    return is_plain_char(type) ? "char" : integers[rank][(cx_type_flags(type) & CX_SIGNED) != 0];
}

/* Octal escapes always have three digits, so that a following digit is not absorbed. */
static int write_escaped_byte(FILE *out, unsigned char byte, char quote) {
    static const char unescaped[] = "\n\t\r\\", escaped[] = "ntr\\";
    const char *match = byte ? strchr(unescaped, byte) : NULL;
    if (match || byte == (unsigned char)quote)
        return fprintf(out, "\\%c", match ? escaped[match - unescaped] : quote);
    return fprintf(out, byte < ' ' || byte > '~' ? "\\%03o" : "%c", byte);
}

void write_c_string(FILE *out, const char *bytes, size_t length, int indent) {
    fputc('"', out);
    int columns = 0;
    for (size_t i = 0; i < length; ++i) {
        if (columns >= MAX_LITERAL_WIDTH - indent)
            fprintf(out, "\"\n%*s\"", indent, ""), columns = 0;
        /* Two question marks may start a trigraph. */
        if (i && bytes[i] == '?' && bytes[i - 1] == '?') fputc('\\', out);
        columns += write_escaped_byte(out, (unsigned char)bytes[i], '"');
    }
    fputc('"', out);
}

/* Returns bit `index` of the representation of `value`, counted from the least significant. */
static bool get_float_bit(cx_value *value, unsigned index, bool is_big_endian) {
    const unsigned char *bytes = CHECK_ALLOC(cx_value_bytes(value));
    uint64_t byte = is_big_endian ? cx_type_size(cx_value_type(value)) - 1 - index / 8 : index / 8;
    return bytes[byte] >> index % 8 & 1;
}

typedef struct FloatSpelling {
    unsigned width, quiet_bit; /* a NaN's payload is the bits below `quiet_bit` */
    const char *builtin_suffix, *literal_prefix, *literal_suffix;
} FloatSpelling;

static const FloatSpelling *get_float_spelling(unsigned width) {
    static const FloatSpelling spellings[] = {{16, 9, "f16", "(_Float16)", ""},
                                              {32, 22, "f", "", "f"},
                                              {64, 51, "", "", ""},
                                              {80, 62, "l", "", "L"},
                                              {128, 111, "l", "", "L"}};
    const FloatSpelling *spelling = spellings;
    while (spelling->width < width) ++spelling;
    return spelling;
}

static void write_nan(FILE *out, cx_value *value, const FloatSpelling *spelling,
                      bool is_big_endian) {
    fprintf(out, "%s__builtin_nan%s%s(\"",
            get_float_bit(value, spelling->width - 1, is_big_endian) ? "-" : "",
            get_float_bit(value, spelling->quiet_bit, is_big_endian) ? "" : "s",
            spelling->builtin_suffix);
    bool has_digits = false;
    for (unsigned index = spelling->quiet_bit, digit = 0; index-- > 0;) {
        digit = digit << 1 | get_float_bit(value, index, is_big_endian);
        if (index % 4 || (!digit && !has_digits)) continue;
        fprintf(out, has_digits ? "%x" : "0x%x", digit);
        has_digits = true;
        digit = 0;
    }
    fputs("\")", out);
}

/* A finite value's text has the fewest digits that round-trip. If FLT_EVAL_METHOD is 2, a compiler
 * rounds a literal to long double first, and then a few doubles need all 17 digits. */
static void write_float(FILE *out, cx_value *value, bool is_big_endian) {
    const FloatSpelling *spelling = get_float_spelling(cx_type_width(cx_value_type(value)));
    const char *text = CHECK_ALLOC(cx_value_text(value));
    if (strstr(text, "nan"))
        write_nan(out, value, spelling, is_big_endian);
    else if (strstr(text, "inf"))
        fprintf(out, "%s__builtin_inf%s()", *text == '-' ? "-" : "", spelling->builtin_suffix);
    else if (spelling->width == 64 && (double)strtold(text, NULL) != cx_value_float(value))
        fprintf(out, "%.16e", cx_value_float(value));
    else
        fprintf(out, "%s%s%s", spelling->literal_prefix, text, spelling->literal_suffix);
}

static void write_integer(FILE *out, const cx_value *value) {
    const cx_type *type = cx_value_type(value);
    int64_t low = cx_value_integer(value), high = cx_value_integer_high(value);
    bool is_signed = (cx_type_flags(type) & CX_SIGNED) != 0;
    if (high != (is_signed && low < 0 ? -1 : 0))
        fprintf(out, "%s((__uint128_t)0x%" PRIx64 "u << 64 | 0x%" PRIx64 "u)",
                is_signed ? "(__int128_t)" : "", (uint64_t)high, (uint64_t)low);
    else if (!is_signed)
        fprintf(out, "%" PRIu64 "%s", (uint64_t)low, cx_type_width(type) < 32 ? "" : "u");
    else if (low == INT64_MIN)
        fputs("INT64_MIN", out);
    else
        fprintf(out, "%" PRId64, low);
}

void write_c_number(FILE *out, cx_value *value, bool is_big_endian) {
    const cx_type *type = cx_value_type(value);
    if (cx_type_kind(type) == CX_KIND_FLOAT) {
        write_float(out, value, is_big_endian);
    } else if (cx_type_kind(type) == CX_KIND_BOOL) {
        fputs(cx_value_integer(value) ? "true" : "false", out);
    } else if (is_plain_char(type)) {
        fputc('\'', out);
        write_escaped_byte(out, (unsigned char)cx_value_integer(value), '\'');
        fputc('\'', out);
    } else {
        write_integer(out, value);
    }
}
