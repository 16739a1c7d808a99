#include "frontend/lex/literal.h"

#include "frontend/lex/messages.def"
#include "frontend/lex/number.h"
#include "frontend/lex/unicode.h"

#include <string.h>

typedef enum Encoding { ORDINARY, WIDE, UTF8, UTF16, UTF32 } Encoding;

/* The parts of a character or string literal's spelling. */
typedef struct LiteralParts {
    Encoding encoding;
    bool is_raw;
    const char *begin, *end; /* the contents, without delimiters */
    const char *suffix;
} LiteralParts;

typedef struct Encoder {
    const LiteralReader *reader;
    const Token *token;
    unsigned unit_size;
    bool keeps_invalid_bytes; /* an ordinary literal keeps bytes that are invalid UTF-8 */
    char *units;
    size_t count;
    size_t characters;
} Encoder;

static COLD bool report_diagnostic(const Encoder *encoder, const PartialDiagnostic *partial) {
    Context *context = encoder->reader->context;
    context_report(context, diagnostic_new(&context->memory, encoder->token->loc, partial));
    return false;
}

static LiteralParts split_literal(const Token *token) {
    const char *text = token->spelling->text, *quote = strpbrk(text, "\"'");
    LiteralParts parts = {.is_raw = quote > text && quote[-1] == 'R', .begin = quote + 1};
    if (text[0] == 'L') parts.encoding = WIDE;
    if (text[0] == 'U') parts.encoding = UTF32;
    if (text[0] == 'u') parts.encoding = text[1] == '8' ? UTF8 : UTF16;
    parts.end = memrchr(text, *quote, token->spelling->length);
    parts.suffix = parts.end + 1;
    if (parts.is_raw) {
        size_t delimiter = strcspn(parts.begin, "(") + 1;
        parts.begin += delimiter;
        parts.end -= delimiter;
    }
    return parts;
}

/* In C, the character types are typedefs of integer types. */
static Basic get_unit_type(const LiteralReader *reader, Encoding encoding) {
    Language language = reader->language;
    switch (encoding) {
    case WIDE: return language.is_c ? reader->target->wchar_underlying : BASIC_WCHAR;
    case UTF16: return language.is_c ? BASIC_UNSIGNED_SHORT : BASIC_CHAR16;
    case UTF32: return language.is_c ? BASIC_UNSIGNED : BASIC_CHAR32;
    case UTF8:
        if (language.is_c) return language.year >= 2023 ? BASIC_UNSIGNED_CHAR : BASIC_CHAR;
        return language.year >= 2020 ? BASIC_CHAR8 : BASIC_CHAR;
    default: return BASIC_CHAR;
    }
}

/* A spelling never yields more code units than its length in bytes. */
static Encoder encoder_new(const LiteralReader *reader, Encoding encoding, size_t spelled_bytes) {
    unsigned unit_size = reader->target->basics[get_unit_type(reader, encoding)].size;
    return (Encoder){.reader = reader,
                     .unit_size = unit_size,
                     .keeps_invalid_bytes = encoding == ORDINARY,
                     .units = arena_alloc(reader->arena, (spelled_bytes + 1) * unit_size)};
}

static void add_unit(Encoder *encoder, uint32_t unit) {
    void *to = encoder->units + encoder->count++ * encoder->unit_size;
    switch (encoder->unit_size) {
    case 1: *(uint8_t *)to = (uint8_t)unit; break;
    case 2: *(uint16_t *)to = (uint16_t)unit; break;
    default: *(uint32_t *)to = unit;
    }
}

static uint32_t get_unit(const Encoder *encoder, size_t index) {
    const void *from = encoder->units + index * encoder->unit_size;
    if (encoder->unit_size == 1) return *(const uint8_t *)from;
    return encoder->unit_size == 2 ? *(const uint16_t *)from : *(const uint32_t *)from;
}

static void add_code_point(Encoder *encoder, uint32_t code_point) {
    if (encoder->unit_size == 1 && code_point >= 0x80) {
        int trailing = 1 + (code_point >= 0x800) + (code_point >= 0x10000);
        add_unit(encoder, 0xff80U >> trailing | code_point >> 6 * trailing);
        while (trailing--) add_unit(encoder, 0x80 | (code_point >> 6 * trailing & 0x3f));
    } else if (encoder->unit_size == 2 && code_point >= 0x10000) {
        add_unit(encoder, 0xd800 + ((code_point - 0x10000) >> 10));
        add_unit(encoder, 0xdc00 + (code_point & 0x3ff));
    } else {
        add_unit(encoder, code_point);
    }
}

/* Each of these encodes the character or escape at `*cursor` and advances past it. */

static bool add_source_character(Encoder *encoder, const char **cursor) {
    uint32_t code_point;
    const char *end = unicode_read_utf8(*cursor, &code_point);
    if (end) {
        add_code_point(encoder, code_point);
        *cursor = end;
        return true;
    }
    add_unit(encoder, (unsigned char)*(*cursor)++);
    return encoder->keeps_invalid_bytes ||
           report_diagnostic(encoder, PARTIAL_DIAGNOSTIC(msg_literal_not_utf8));
}

static bool add_numeric_escape(Encoder *encoder, const char **cursor) {
    char letter = **cursor;
    uint64_t value;
    const char *digits = *cursor + (letter == 'x' || letter == 'o');
    *cursor = letter == 'x'
                  ? unicode_read_escape_digits(digits, 16, 1, SIZE_MAX, &value)
                  : unicode_read_escape_digits(digits, 8, 1, letter == 'o' ? 0 : 3, &value);
    if (!*cursor) {
        const char *expected = letter == 'x' ? "hexadecimal digits" : "octal digits in braces";
        return report_diagnostic(encoder,
                                 PARTIAL_DIAGNOSTIC(msg_malformed_escape, arg_string(expected)));
    }
    unsigned bits = 8 * encoder->unit_size;
    if (value >> bits)
        return report_diagnostic(encoder,
                                 PARTIAL_DIAGNOSTIC(msg_escape_out_of_range, arg_unsigned(bits)));
    add_unit(encoder, (uint32_t)value);
    return true;
}

static bool add_universal_character(Encoder *encoder, const char **cursor) {
    size_t digits = **cursor == 'u' ? 4 : 8;
    uint64_t value;
    *cursor = unicode_read_escape_digits(*cursor + 1, 16, digits, digits, &value);
    if (!*cursor) {
        const char *expected = digits == 4 ? "four hexadecimal digits" : "eight hexadecimal digits";
        return report_diagnostic(encoder,
                                 PARTIAL_DIAGNOSTIC(msg_malformed_escape, arg_string(expected)));
    }
    if (!unicode_is_scalar(value))
        return report_diagnostic(encoder, PARTIAL_DIAGNOSTIC(msg_invalid_code_point));
    add_code_point(encoder, (uint32_t)value);
    return true;
}

static bool add_named_character(Encoder *encoder, const char **cursor) {
    const char *name = *cursor + 2;
    size_t length =
        (*cursor)[1] == '{' ? strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 -") : 0;
    if (!length || name[length] != '}')
        return report_diagnostic(
            encoder, PARTIAL_DIAGNOSTIC(msg_malformed_escape,
                                        arg_string("an uppercase character name in braces")));
    uint32_t code_point = 0;
    if (!unicode_find_name(name, length, &code_point))
        return report_diagnostic(encoder, PARTIAL_DIAGNOSTIC(msg_named_escape));
    add_code_point(encoder, code_point);
    *cursor = name + length + 1;
    return true;
}

static bool add_escape(Encoder *encoder, const char **cursor) {
    static const char letters[] = "abfnrtveE\\'\"?", values[] = "\a\b\f\n\r\t\v\033\033\\'\"?";
    char letter = *++*cursor;
    const char *simple = memchr(letters, letter, sizeof letters - 1);
    if (simple) {
        add_unit(encoder, (uint32_t)values[simple - letters]);
        ++*cursor;
        return true;
    }
    if (letter == 'x' || letter == 'o' || get_digit_value(letter) < 8)
        return add_numeric_escape(encoder, cursor);
    if (letter == 'u' || letter == 'U') return add_universal_character(encoder, cursor);
    if (letter == 'N') return add_named_character(encoder, cursor);
    report_diagnostic(encoder, PARTIAL_DIAGNOSTIC(msg_unknown_escape));
    return add_source_character(encoder, cursor);
}

static bool add_contents(Encoder *encoder, const Token *token, LiteralParts parts) {
    encoder->token = token;
    for (const char *cursor = parts.begin; cursor < parts.end; ++encoder->characters) {
        bool is_escape = *cursor == '\\' && !parts.is_raw;
        if (!(is_escape ? add_escape(encoder, &cursor) : add_source_character(encoder, &cursor)))
            return false;
    }
    return true;
}

static const Name *get_suffix(const LiteralReader *reader, LiteralParts parts) {
    return *parts.suffix ? name_from(&reader->context->names, parts.suffix) : NULL;
}

static bool is_signed_unit(const Target *target, Basic type) {
    if (type == BASIC_WCHAR) type = target->wchar_underlying;
    if (type == BASIC_CHAR) return target->char_is_signed;
    return type == BASIC_SHORT || type == BASIC_INT || type == BASIC_LONG;
}

/* [lex.ccon] */
static bool read_character(const LiteralReader *reader, const Token *token, ScalarLiteral *out) {
    LiteralParts parts = split_literal(token);
    Encoder encoder = encoder_new(reader, parts.encoding, token->spelling->length);
    if (!add_contents(&encoder, token, parts)) return false;
    if (!encoder.count) return report_diagnostic(&encoder, PARTIAL_DIAGNOSTIC(msg_empty_character));
    bool is_multicharacter = parts.encoding == ORDINARY && encoder.count == encoder.characters;
    if (encoder.count > 1 && !is_multicharacter)
        return report_diagnostic(
            &encoder, PARTIAL_DIAGNOSTIC(msg_character_too_wide, arg_name(token->spelling)));

    Basic type = encoder.count > 1 ? BASIC_INT : get_unit_type(reader, parts.encoding);
    uint32_t value = 0;
    for (size_t i = 0; i < encoder.count; ++i) value = value << 8 | get_unit(&encoder, i);
    Uint128 sign = (Uint128)1 << (8 * reader->target->basics[type].size - 1);
    out->integer = is_signed_unit(reader->target, type) ? (value ^ sign) - sign : value;
    out->type = reader->language.is_c && parts.encoding == ORDINARY ? BASIC_INT : type;
    out->suffix = get_suffix(reader, parts);
    out->length = (size_t)(parts.suffix - token->spelling->text);
    return true;
}

bool literal_read_scalar(const LiteralReader *reader, const Token *token, ScalarLiteral *out) {
    *out = (ScalarLiteral){0};
    return token->kind == TOKEN_NUMBER ? number_read(reader, token, out)
                                       : read_character(reader, token, out);
}

/* [lex.string] */
bool literal_read_string(const LiteralReader *reader, const Token *tokens, size_t count,
                         StringLiteral *out) {
    Encoding encoding = ORDINARY;
    const Name *suffix = NULL;
    size_t spelled_bytes = 0;
    for (size_t i = 0; i < count; ++i) {
        Encoder error_encoder = {.reader = reader, .token = &tokens[i]};
        LiteralParts parts = split_literal(&tokens[i]);
        const Name *token_suffix = get_suffix(reader, parts);
        if (encoding != ORDINARY && parts.encoding != ORDINARY && parts.encoding != encoding)
            return report_diagnostic(&error_encoder, PARTIAL_DIAGNOSTIC(msg_mixed_encodings));
        if (suffix && token_suffix && token_suffix != suffix)
            return report_diagnostic(
                &error_encoder,
                PARTIAL_DIAGNOSTIC(msg_mixed_suffixes, arg_name(suffix), arg_name(token_suffix)));
        if (parts.encoding != ORDINARY) encoding = parts.encoding;
        if (token_suffix) suffix = token_suffix;
        spelled_bytes += (size_t)(parts.end - parts.begin);
    }
    Encoder encoder = encoder_new(reader, encoding, spelled_bytes);
    for (size_t i = 0; i < count; ++i)
        if (!add_contents(&encoder, &tokens[i], split_literal(&tokens[i]))) return false;
    *out =
        (StringLiteral){get_unit_type(reader, encoding), encoder.units, encoder.count + 1, suffix};
    return true;
}
