#include "frontend/lex/number.h"

#include "bytecode/ast/real.h"

#include "frontend/lex/messages.def"
#include "frontend/lex/unicode.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#ifdef __clang__ /* glibc declares it only for GCC */
Real strtof128(const char *restrict text, char **restrict end);
#endif

typedef struct Number {
    const LiteralReader *reader;
    const Token *token;
    unsigned base;
    bool is_floating;
    const char *digits, *suffix;
} Number;

typedef enum IntegerSize {
    SIZE_INT,
    SIZE_LONG,
    SIZE_LONG_LONG,
    SIZE_SIZE_T,
    SIZE_BITS
} IntegerSize;

typedef struct IntegerSuffix {
    IntegerSize size;
    bool is_unsigned, is_imaginary;
} IntegerSuffix;

static COLD bool report_diagnostic(const Number *number, const PartialDiagnostic *partial) {
    Context *context = number->reader->context;
    context_report(context, diagnostic_new(&context->memory, number->token->loc, partial));
    return false;
}

static DiagnosticArg get_spelling_arg(const Number *number) {
    return arg_name(number->token->spelling);
}

static const char *find_digits_end(const char *start, unsigned base) {
    const char *cursor = start;
    while (get_digit_value(*cursor) < base ||
           (*cursor == '\'' && cursor > start && get_digit_value(cursor[1]) < base))
        ++cursor;
    return cursor;
}

/* Finds the base, the digits and the suffix. */
static bool split_number(Number *number) {
    const char *cursor = number->token->spelling->text;
    int prefix = cursor[0] == '0' ? cursor[1] | 0x20 : 0;
    number->base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 10;
    number->digits = cursor += number->base == 10 ? 0 : 2;
    unsigned scanned_base = number->base == 16 ? 16 : 10;
    cursor = find_digits_end(cursor, scanned_base);
    bool has_point = *cursor == '.' && number->base != 2;
    if (has_point) cursor = find_digits_end(cursor + 1, scanned_base);
    if (cursor == number->digits + has_point)
        return report_diagnostic(number,
                                 PARTIAL_DIAGNOSTIC(msg_no_digits, get_spelling_arg(number)));

    bool has_exponent = number->base != 2 && (*cursor | 0x20) == (number->base == 16 ? 'p' : 'e');
    if (has_exponent) {
        const char *exponent = cursor + 1 + (cursor[1] == '+' || cursor[1] == '-');
        cursor = find_digits_end(exponent, 10);
        if (cursor == exponent)
            return report_diagnostic(
                number, PARTIAL_DIAGNOSTIC(msg_no_exponent_digits, get_spelling_arg(number)));
    } else if (has_point && number->base == 16) {
        return report_diagnostic(
            number, PARTIAL_DIAGNOSTIC(msg_no_binary_exponent, get_spelling_arg(number)));
    }
    if (*cursor == '\'')
        return report_diagnostic(number, PARTIAL_DIAGNOSTIC(msg_misplaced_separator));
    number->is_floating = has_point || has_exponent;
    if (!number->is_floating && number->base == 10 && number->digits[0] == '0') number->base = 8;
    number->suffix = cursor;
    return true;
}

/* <complex> declares literal operators for these suffixes, which are otherwise GNU imaginary
 * suffixes. */
static bool is_library_suffix(const Number *number) {
    const char *suffix = number->suffix;
    return *suffix == 'i' && language_is_cxx_since(number->reader->language, 2014) &&
           (!suffix[1] || !strcmp(suffix, "if") || !strcmp(suffix, "il"));
}

static bool is_imaginary_suffix(char mark) { return (mark | 0x20) == 'i' || (mark | 0x20) == 'j'; }

static bool set_user_suffix(const Number *number, ScalarLiteral *out) {
    if (number->reader->language.is_c || strpbrk(number->suffix, ".+-'"))
        return report_diagnostic(
            number, PARTIAL_DIAGNOSTIC(msg_invalid_number_suffix, arg_string(number->suffix)));
    out->suffix = name_from(&number->reader->context->names, number->suffix);
    return true;
}

/* ---- Integers ---- */

static bool read_integer_suffix(const char *cursor, IntegerSuffix *suffix) {
    for (; *cursor; ++cursor) {
        if ((*cursor | 0x20) == 'u' && !suffix->is_unsigned) {
            suffix->is_unsigned = true;
        } else if (is_imaginary_suffix(*cursor) && !suffix->is_imaginary) {
            suffix->is_imaginary = true;
        } else if (suffix->size != SIZE_INT) {
            return false;
        } else if ((*cursor | 0x20) == 'l') {
            suffix->size = cursor[1] == cursor[0] ? SIZE_LONG_LONG : SIZE_LONG;
            cursor += suffix->size == SIZE_LONG_LONG;
        } else if ((*cursor | 0x20) == 'z') {
            suffix->size = SIZE_SIZE_T;
        } else {
            if (strncmp(cursor, "wb", 2) != 0 && strncmp(cursor, "WB", 2) != 0) return false;
            suffix->size = SIZE_BITS;
            ++cursor;
        }
    }
    return true;
}

/* Returns the first type in the table of [lex.icon] that holds `bits` bits. In Basic, each unsigned
 * type follows its signed counterpart. */
static Basic select_integer_type(const Number *number, IntegerSuffix suffix, unsigned bits) {
    const Target *target = number->reader->target;
    Basic first = BASIC_INT + 2 * suffix.size, last = BASIC_LONG_LONG;
    if (suffix.size == SIZE_SIZE_T) first = last = target->size_type - 1;
    for (Basic type = first; type <= last; type += 2) {
        unsigned width = target->basics[type].size * 8U;
        if (!suffix.is_unsigned && bits < width) return type;
        if (bits > width) continue;
        bool is_c89_long = type == BASIC_LONG && number->reader->language.year < 1999;
        if (suffix.is_unsigned || number->base != 10 || is_c89_long) return type + 1;
        if (type != last) continue;
        if (!(number->token->flags & TOKEN_IN_SYSTEM_HEADER))
            report_diagnostic(number, PARTIAL_DIAGNOSTIC(msg_integer_taken_as_unsigned,
                                                         get_spelling_arg(number)));
        return type + 1;
    }
    return BASIC_NONE;
}

static bool read_integer(const Number *number, ScalarLiteral *out) {
    bool overflows = false;
    for (const char *cursor = number->digits; cursor < number->suffix; ++cursor) {
        if (*cursor == '\'') continue;
        if (get_digit_value(*cursor) >= number->base)
            return report_diagnostic(
                number, PARTIAL_DIAGNOSTIC(msg_invalid_digit,
                                           arg_string(number->base == 2 ? "binary" : "octal"),
                                           get_spelling_arg(number)));
        overflows |= __builtin_mul_overflow(out->integer, number->base, &out->integer);
        overflows |= __builtin_add_overflow(out->integer, get_digit_value(*cursor), &out->integer);
    }
    unsigned bits = significant_bits(out->integer | 1); /* zero also needs one bit */
    IntegerSuffix suffix = {0};
    if (is_library_suffix(number) || !read_integer_suffix(number->suffix, &suffix)) {
        out->type = BASIC_UNSIGNED_LONG_LONG;
        out->is_too_large = overflows || bits > 64;
        return set_user_suffix(number, out);
    }
    out->is_imaginary = suffix.is_imaginary;
    if (suffix.size == SIZE_BITS) {
        out->type = suffix.is_unsigned ? BASIC_UNSIGNED : BASIC_INT;
        out->bit_width = (uint8_t)(bits + !suffix.is_unsigned);
        overflows |= out->bit_width > 128;
    } else if (!overflows) {
        out->type = select_integer_type(number, suffix, bits);
        overflows = out->type == BASIC_NONE;
    }
    return !overflows || report_diagnostic(number, PARTIAL_DIAGNOSTIC(msg_integer_too_large,
                                                                      get_spelling_arg(number)));
}

/* ---- Floating-point literals ---- */

/* Returns BASIC_NONE for an unsupported type, and BASIC_VOID if `suffix` is not a floating-point
 * suffix. */
static Basic get_floating_type(const char *suffix, size_t length) {
    static const struct {
        char suffix[sizeof "bf16"];
        Basic type;
    } types[] = {
        {"", BASIC_DOUBLE},       {"f", BASIC_FLOAT},     {"l", BASIC_LONG_DOUBLE},
        {"q", BASIC_FLOAT128},    {"f16", BASIC_FLOAT16}, {"f32", BASIC_NONE},
        {"f128", BASIC_FLOAT128}, {"f64", BASIC_NONE},    {"bf16", BASIC_NONE},
        {"f32x", BASIC_NONE},     {"f64x", BASIC_NONE},   {"df", BASIC_NONE},
        {"dd", BASIC_NONE},       {"dl", BASIC_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(types); ++i)
        if (strlen(types[i].suffix) == length && !strncasecmp(types[i].suffix, suffix, length))
            return types[i].type;
    return BASIC_VOID;
}

static Real parse_rounded(const Target *target, Basic type, const char *text) {
    if (type == BASIC_FLOAT) return strtof(text, NULL);
    if (type == BASIC_FLOAT16) return real_round(FLOAT_BINARY16, strtof128(text, NULL));
    FloatFormat format = type == BASIC_DOUBLE     ? FLOAT_BINARY64
                         : type == BASIC_FLOAT128 ? FLOAT_BINARY128
                                                  : target->long_double_format;
    if (format == FLOAT_BINARY64) return strtod(text, NULL);
    return format == FLOAT_X87 ? strtold(text, NULL) : strtof128(text, NULL);
}

static Real parse_floating_value(const Number *number, Basic type) {
    StringBuffer text = {.memory = &number->reader->context->memory};
    for (const char *cursor = number->token->spelling->text; cursor < number->suffix; ++cursor)
        if (*cursor != '\'') string_buffer_append_char(&text, *cursor);
    /* The host's locale may use a different decimal point. */
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    if (!c_locale) memory_exhausted(text.memory);
    locale_t host_locale = uselocale(c_locale);
    Real value = parse_rounded(number->reader->target, type, string_buffer_c_str(&text));
    uselocale(host_locale);
    freelocale(c_locale);
    string_buffer_free(&text);
    return value;
}

static bool read_floating(const Number *number, ScalarLiteral *out) {
    const char *suffix = number->suffix;
    size_t length = strlen(suffix);
    bool is_imaginary =
        length && (is_imaginary_suffix(suffix[0]) || is_imaginary_suffix(suffix[length - 1]));
    out->type = get_floating_type(suffix + is_imaginary_suffix(suffix[0]), length - is_imaginary);
    if (out->type == BASIC_NONE)
        return report_diagnostic(
            number, PARTIAL_DIAGNOSTIC(msg_unsupported_float_suffix, arg_string(suffix)));
    if (out->type == BASIC_VOID || is_library_suffix(number)) {
        out->type = BASIC_LONG_DOUBLE;
        if (!set_user_suffix(number, out)) return false;
    } else {
        out->is_imaginary = is_imaginary;
    }
    out->real = parse_floating_value(number, out->type);
    if (out->real == (Real)__builtin_inf() && !out->suffix)
        report_diagnostic(number,
                          PARTIAL_DIAGNOSTIC(msg_float_too_large, get_spelling_arg(number)));
    return true;
}

bool number_read(const LiteralReader *reader, const Token *token, ScalarLiteral *out) {
    Number number = {.reader = reader, .token = token};
    if (!split_number(&number)) return false;
    out->length = (size_t)(number.suffix - token->spelling->text);
    return number.is_floating ? read_floating(&number, out) : read_integer(&number, out);
}
