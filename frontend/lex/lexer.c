#include "frontend/lex/lexer.h"

#include "frontend/lex/messages.def"
#include "frontend/lex/unicode.h"

#include <stdio.h>
#include <string.h>

#define ALWAYS_INLINE inline __attribute__((always_inline))

typedef enum CharacterClass {
    HORIZONTAL_SPACE = 1 << 0,
    LETTER = 1 << 1,
    DIGIT = 1 << 2,
    STOPS_LINE_SKIP = 1 << 3,       /* may end a line, or start a comment or literal */
    MAY_EXTEND_IDENTIFIER = 1 << 4, /* a quote after an encoding prefix, or a non-ASCII character */
} CharacterClass;

static const uint8_t classes[256] = {
    [' '] = HORIZONTAL_SPACE,
    ['\t'] = HORIZONTAL_SPACE,
    ['\v' ... '\r'] = HORIZONTAL_SPACE,
    ['a' ... 'z'] = LETTER,
    ['A' ... 'Z'] = LETTER,
    ['_'] = LETTER,
    ['$'] = LETTER,
    ['0' ... '9'] = DIGIT,
    ['\0'] = STOPS_LINE_SKIP,
    ['\n'] = STOPS_LINE_SKIP,
    ['/'] = STOPS_LINE_SKIP,
    ['"'] = STOPS_LINE_SKIP | MAY_EXTEND_IDENTIFIER,
    ['\''] = STOPS_LINE_SKIP | MAY_EXTEND_IDENTIFIER,
    ['\\'] = MAY_EXTEND_IDENTIFIER,
    [0x80 ... 0xff] = MAY_EXTEND_IDENTIFIER,
};

enum { MAX_RAW_DELIMITER_LENGTH = 16 };

static ALWAYS_INLINE bool is_in_class(char character, unsigned class_set) {
    return classes[(unsigned char)character] & class_set;
}

Lexer lexer_create_for_fragment(Context *context, Language language, const char *text) {
    return (Lexer){.cursor = text,
                   .is_quiet = true,
                   .language = language,
                   .logical.text = text,
                   .context = context};
}

Lexer lexer_create_for_source(Context *context, Language language, const Source *source) {
    LogicalText logical =
        logical_text_new(&context->memory, source->text, source->length, has_trigraphs(language));
    bool is_script = logical.text[0] == '#' && logical.text[1] == '!';
    return (Lexer){.cursor = is_script ? strchrnul(logical.text, '\n') : logical.text,
                   .origin = source->start,
                   .spacing = TOKEN_STARTS_LINE,
                   .flags = source->is_system ? TOKEN_IN_SYSTEM_HEADER : 0,
                   .language = language,
                   .logical = logical,
                   .context = context,
                   .source = source};
}

void lexer_release(Lexer *lexer) { logical_text_free(&lexer->context->memory, &lexer->logical); }

/* `cursor` must not decrease between calls. */
static ALWAYS_INLINE uint32_t get_location(Lexer *lexer, const char *cursor) {
    uint32_t offset = (uint32_t)(cursor - lexer->logical.text);
    const Splice *splices = lexer->logical.splices.items;
    while (lexer->splices_passed < lexer->logical.splices.count &&
           UNLIKELY(splices[lexer->splices_passed].offset <= offset))
        lexer->origin = lexer->source->start + splices[lexer->splices_passed++].removed;
    return lexer->origin + offset;
}

uint32_t lexer_get_location(Lexer *lexer) { return get_location(lexer, lexer->cursor); }

static COLD void report_diagnostic(Lexer *lexer, const char *cursor,
                                   const PartialDiagnostic *partial) {
    if (lexer->is_quiet) return;
    Context *context = lexer->context;
    context_report(context, diagnostic_new(&context->memory, get_location(lexer, cursor), partial));
}

static const Name *intern_range(const Lexer *lexer, const char *start, const char *end) {
    return name_intern(&lexer->context->names, start, (size_t)(end - start));
}

static bool is_one_of(const char *start, const char *end, const char *const *spellings,
                      size_t count) {
    size_t length = (size_t)(end - start);
    for (size_t i = 0; i < count; ++i)
        if (strlen(spellings[i]) == length && !memcmp(spellings[i], start, length)) return true;
    return false;
}

/* ---- Whitespace and comments ---- */

static ALWAYS_INLINE bool starts_comment(const char *cursor) {
    return cursor[0] == '/' && (cursor[1] == '/' || cursor[1] == '*');
}

static const char *find_comment_end(Lexer *lexer, const char *start) {
    if (start[1] == '/') return strchrnul(start, '\n');
    const char *cursor = start + 2;
    while (*cursor && *(cursor = strchrnul(cursor + 1, '/')))
        if (cursor[-1] == '*') return cursor + 1;
    report_diagnostic(lexer, start, PARTIAL_DIAGNOSTIC(msg_unterminated_comment));
    return cursor;
}

static ALWAYS_INLINE const char *skip_whitespace(Lexer *lexer) {
    const char *cursor = lexer->cursor;
    uint16_t spacing = lexer->spacing;
    for (;; spacing |= TOKEN_AFTER_SPACE) {
        if (is_in_class(*cursor, HORIZONTAL_SPACE)) {
            while (is_in_class(*++cursor, HORIZONTAL_SPACE)) {
            }
        } else if (*cursor == '\n' && !lexer->stops_at_newline) {
            spacing |= TOKEN_STARTS_LINE;
            ++cursor;
        } else if (starts_comment(cursor)) {
            cursor = find_comment_end(lexer, cursor);
        } else {
            lexer->spacing = spacing;
            return lexer->cursor = cursor;
        }
    }
}

char lexer_peek(Lexer *lexer) { return *skip_whitespace(lexer); }

/* ---- Identifiers and numbers ---- */

/* Returns the end of the UTF-8 or universal-character-name identifier character at `cursor`, or
 * NULL if there is none. */
static const char *find_extended_character_end(const char *cursor, uint32_t *code_point) {
    const char *end = NULL;
    if (cursor[0] == '\\' && (cursor[1] == 'u' || cursor[1] == 'U')) {
        size_t digits = cursor[1] == 'u' ? 4 : 8;
        uint64_t value;
        end = unicode_read_escape_digits(cursor + 2, 16, digits, digits, &value);
        *code_point = value <= UINT32_MAX ? (uint32_t)value : 0;
    } else if (*cursor & 0x80) {
        end = unicode_read_utf8(cursor, code_point);
    }
    return end && unicode_is_identifier_part(*code_point) ? end : NULL;
}

static const char *find_identifier_end(const char *cursor) {
    for (;;) {
        while (is_in_class(*cursor, LETTER | DIGIT)) ++cursor;
        uint32_t code_point;
        const char *end = find_extended_character_end(cursor, &code_point);
        if (!end) return cursor;
        cursor = end;
    }
}

/* Interns an identifier with its universal character names converted to UTF-8. */
static const Name *intern_extended_identifier(const Lexer *lexer, const char *cursor,
                                              const char *end) {
    StringBuffer text = {.memory = &lexer->context->memory};
    while (cursor < end) {
        uint32_t code_point;
        const char *next = find_extended_character_end(cursor, &code_point);
        string_buffer_append_utf8(&text, next ? code_point : (uint32_t)*cursor);
        cursor = next ? next : cursor + 1;
    }
    const Name *name = name_from(&lexer->context->names, string_buffer_c_str(&text));
    string_buffer_free(&text);
    return name;
}

/* [lex.ppnumber] */
static const char *find_number_end(const Lexer *lexer, const char *cursor) {
    bool has_separators = lexer->language.year >= (lexer->language.is_c ? 2023 : 2014);
    for (;; ++cursor) {
        cursor = find_identifier_end(cursor);
        if (*cursor == '+' || *cursor == '-') {
            if (((cursor[-1] | 0x20) != 'e' && (cursor[-1] | 0x20) != 'p') || cursor[-2] == '\'')
                return cursor;
        } else if (*cursor != '.' &&
                   !(*cursor == '\'' && has_separators && is_in_class(cursor[1], LETTER | DIGIT))) {
            return cursor;
        }
    }
}

/* ---- Characters and strings ---- */

/* An identifier that is not a valid ud-suffix is a separate token, as in "%"PRId64. */
static const char *find_suffix_end(const Lexer *lexer, const char *cursor) {
    static const char *const standard[] = {"s",  "sv", "h", "min", "ms", "us",
                                           "ns", "d",  "y", "i",   "if", "il"};
    if (lexer->language.is_c || is_in_class(*cursor, DIGIT)) return cursor;
    const char *end = find_identifier_end(cursor);
    if (end == cursor || *cursor == '_') return end;
    return cursor[-1] == '"' && is_one_of(cursor, end, standard, COUNT_OF(standard)) ? end : cursor;
}

static void scan_quoted(Lexer *lexer, const char *quote, Token *token) {
    const char *cursor = quote + 1;
    while (*cursor != *quote && *cursor && *cursor != '\n')
        cursor += *cursor == '\\' && cursor[1] && cursor[1] != '\n' ? 2 : 1;
    if (*cursor == *quote) {
        token->kind = *quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        cursor = find_suffix_end(lexer, cursor + 1);
    } else {
        token->kind = TOKEN_OTHER;
    }
    token->spelling = intern_range(lexer, lexer->cursor, cursor);
    lexer->cursor = cursor;
}

/* Maps `end` in the physical text to the logical text. No splice may straddle it. */
static const char *to_logical_position(Lexer *lexer, const char *end) {
    if (!lexer->source) return end;
    uint32_t offset = (uint32_t)(end - lexer->source->text);
    uint32_t removed = lexer->origin - lexer->source->start;
    for (uint32_t i = lexer->splices_passed; i < lexer->logical.splices.count; ++i) {
        Splice splice = lexer->logical.splices.items[i];
        if (splice.offset + splice.removed > offset) break;
        removed = splice.removed;
    }
    return lexer->logical.text + offset - removed;
}

/* Returns the end of the raw string whose opening `quote` is at `logical_quote` in the logical
 * text, or NULL after an error. */
static const char *find_raw_string_end(Lexer *lexer, const char *logical_quote, const char *quote) {
    size_t length = strcspn(quote + 1, "() \\\t\v\f\r\n");
    if (length > MAX_RAW_DELIMITER_LENGTH || quote[1 + length] != '(') {
        report_diagnostic(lexer, logical_quote, PARTIAL_DIAGNOSTIC(msg_raw_delimiter));
        return NULL;
    }
    const char *cursor = quote + 1 + length;
    while (*(cursor = strchrnul(cursor + 1, ')')))
        if (!strncmp(cursor + 1, quote + 1, length) && cursor[1 + length] == '"')
            return cursor + length + 2;
    const Name *delimiter = intern_range(lexer, quote + 1, quote + 1 + length);
    report_diagnostic(lexer, logical_quote,
                      PARTIAL_DIAGNOSTIC(msg_unterminated_raw_string, arg_name(delimiter)));
    lexer->cursor = strchrnul(logical_quote, '\0');
    return NULL;
}

/* [lex.pptoken]: splices are reverted between the quotes, so the contents are read from the
 * physical text. */
static void scan_raw_string(Lexer *lexer, const char *logical_quote, Token *token) {
    const Source *source = lexer->source;
    const char *start = lexer->cursor;
    const char *quote = source ? source->text + (get_location(lexer, logical_quote) - source->start)
                               : logical_quote;
    lexer->cursor = logical_quote + 1;
    const char *end = find_raw_string_end(lexer, logical_quote, quote);
    if (!end) {
        lexer->cursor = strchrnul(lexer->cursor, '\n');
        token->kind = source ? TOKEN_STRING : TOKEN_OTHER;
        token->spelling = name_from(&lexer->context->names, "\"\"");
        return;
    }
    StringBuffer text = {.memory = &lexer->context->memory};
    string_buffer_append_bytes(&text, start, (size_t)(logical_quote - start));
    for (const char *cursor = quote; cursor < end; ++cursor)
        if (cursor[0] != '\r' || cursor[1] != '\n')
            string_buffer_append_char(&text, *cursor == '\r' ? (char)'\n' : *cursor);
    const char *suffix = to_logical_position(lexer, end);
    lexer->cursor = find_suffix_end(lexer, suffix);
    string_buffer_append_bytes(&text, suffix, (size_t)(lexer->cursor - suffix));
    token->kind = TOKEN_STRING;
    token->spelling = intern_range(lexer, text.bytes, text.bytes + text.length);
    string_buffer_free(&text);
}

/* Returns how many of the prefixes "", L, u, U and u8 are valid before `quote`. */
static size_t count_encodings(Language language, char quote) {
    if (!language.is_c || language.year >= 2023) return 5;
    if (language.year < (language.is_gnu ? 1999 : 2011)) return 2;
    return quote == '"' ? 5 : 4;
}

/* Scans a token whose ASCII identifier part ends at `end`, before a quote or an extended
 * character. */
static COLD void scan_prefixed_or_extended(Lexer *lexer, const char *end, Token *token) {
    static const char *const encodings[] = {"", "L", "u", "U", "u8"};
    const char *start = lexer->cursor;
    if (*end == '"' || *end == '\'') {
        bool has_raw_strings = !lexer->language.is_c || lexer->language.is_gnu;
        bool is_raw = has_raw_strings && *end == '"' && end[-1] == 'R';
        if (is_one_of(start, end - is_raw, encodings, count_encodings(lexer->language, *end))) {
            (is_raw ? scan_raw_string : scan_quoted)(lexer, end, token);
            return;
        }
    }
    bool has_universal_names = !lexer->language.is_c || lexer->language.year >= 1999;
    lexer->cursor =
        has_universal_names || *end != '\\' || end == start ? find_identifier_end(end) : end;
    token->kind = TOKEN_IDENTIFIER;
    token->spelling = intern_extended_identifier(lexer, start, lexer->cursor);
}

static COLD void scan_other(Lexer *lexer, Token *token) {
    const char *start = lexer->cursor;
    uint32_t code_point;
    if (find_extended_character_end(start, &code_point)) {
        scan_prefixed_or_extended(lexer, start, token);
        return;
    }
    const char *end = unicode_read_utf8(start, &code_point);
    lexer->cursor = end ? end : start + 1;
    token->kind = TOKEN_OTHER;
    token->spelling = intern_range(lexer, start, lexer->cursor);
}

/* ---- Punctuators ---- */

typedef struct Punctuator {
    uint8_t kind; /* TokenKind */
    uint8_t length;
    bool is_digraph;
} Punctuator;

#define PLAIN(kind, length) ((Punctuator){TOKEN_##kind, length, false})
#define DIGRAPH(kind, length) ((Punctuator){TOKEN_##kind, length, true})
#define OR_ASSIGN(kind, length) \
    (cursor[length] == '=' ? PLAIN(kind##_EQUAL, (length) + 1) : PLAIN(kind, length))

static ALWAYS_INLINE Punctuator match_less_punctuator(const char *cursor, Language language) {
    switch (cursor[1]) {
    case '<': return OR_ASSIGN(SHIFT_LEFT, 2);
    case '%': return DIGRAPH(LEFT_BRACE, 2);
    case '=':
        if (cursor[2] == '>' && language_is_cxx_since(language, 2020)) return PLAIN(SPACESHIP, 3);
        return PLAIN(LESS_EQUAL, 2);
    case ':': /* [lex.pptoken]: vector<::T> contains no digraph */
        if (!language.is_c && cursor[2] == ':' && cursor[3] != ':' && cursor[3] != '>')
            return PLAIN(LESS, 1);
        return DIGRAPH(LEFT_BRACKET, 2);
    default: return PLAIN(LESS, 1);
    }
}

static ALWAYS_INLINE Punctuator match_punctuator(const char *cursor, Language language) {
    switch (*cursor) {
    case '(': return PLAIN(LEFT_PAREN, 1);
    case ')': return PLAIN(RIGHT_PAREN, 1);
    case '[': return PLAIN(LEFT_BRACKET, 1);
    case ']': return PLAIN(RIGHT_BRACKET, 1);
    case '{': return PLAIN(LEFT_BRACE, 1);
    case '}': return PLAIN(RIGHT_BRACE, 1);
    case ';': return PLAIN(SEMICOLON, 1);
    case ',': return PLAIN(COMMA, 1);
    case '?': return PLAIN(QUESTION, 1);
    case '~': return PLAIN(TILDE, 1);
    case '*': return OR_ASSIGN(STAR, 1);
    case '/': return OR_ASSIGN(SLASH, 1);
    case '^': return OR_ASSIGN(CARET, 1);
    case '!': return OR_ASSIGN(BANG, 1);
    case '=': return OR_ASSIGN(EQUAL, 1);
    case '&': return cursor[1] == '&' ? PLAIN(AMP_AMP, 2) : OR_ASSIGN(AMP, 1);
    case '|': return cursor[1] == '|' ? PLAIN(PIPE_PIPE, 2) : OR_ASSIGN(PIPE, 1);
    case '+': return cursor[1] == '+' ? PLAIN(PLUS_PLUS, 2) : OR_ASSIGN(PLUS, 1);
    case '#': return cursor[1] == '#' ? PLAIN(HASH_HASH, 2) : PLAIN(HASH, 1);
    case '>': return cursor[1] == '>' ? OR_ASSIGN(SHIFT_RIGHT, 2) : OR_ASSIGN(GREATER, 1);
    case '<': return match_less_punctuator(cursor, language);
    case '-':
        if (cursor[1] != '>') return cursor[1] == '-' ? PLAIN(MINUS_MINUS, 2) : OR_ASSIGN(MINUS, 1);
        return cursor[2] == '*' && !language.is_c ? PLAIN(ARROW_STAR, 3) : PLAIN(ARROW, 2);
    case ':':
        if (cursor[1] == '>') return DIGRAPH(RIGHT_BRACKET, 2);
        return cursor[1] == ':' ? PLAIN(COLON_COLON, 2) : PLAIN(COLON, 1);
    case '.':
        if (is_in_class(cursor[1], DIGIT)) return PLAIN(NUMBER, 0);
        if (cursor[1] == '.' && cursor[2] == '.') return PLAIN(ELLIPSIS, 3);
        return cursor[1] == '*' && !language.is_c ? PLAIN(DOT_STAR, 2) : PLAIN(DOT, 1);
    case '%':
        if (cursor[1] != ':')
            return cursor[1] == '>' ? DIGRAPH(RIGHT_BRACE, 2) : OR_ASSIGN(PERCENT, 1);
        return cursor[2] == '%' && cursor[3] == ':' ? DIGRAPH(HASH_HASH, 4) : DIGRAPH(HASH, 2);
    default: return PLAIN(OTHER, 0);
    }
}

/* ---- Tokens ---- */

static void scan_literal_or_end(Lexer *lexer, Token *token) {
    const char *start = lexer->cursor;
    if (is_in_class(*start, DIGIT) || *start == '.') {
        lexer->cursor = find_number_end(lexer, start + 1);
        token->kind = TOKEN_NUMBER;
        token->spelling = intern_range(lexer, start, lexer->cursor);
    } else if (*start == '"' || *start == '\'') {
        scan_quoted(lexer, start, token);
    } else if (!*start || *start == '\n') {
        token->kind = TOKEN_END;
        token->spelling = NULL;
    } else {
        scan_other(lexer, token);
    }
}

void lexer_next(Lexer *lexer, Token *token) {
    const char *start = skip_whitespace(lexer);
    token->loc = get_location(lexer, start);
    token->flags = lexer->spacing | lexer->flags;
    lexer->spacing = 0;
    if (is_in_class(*start, LETTER)) {
        const char *end = start;
        while (is_in_class(*++end, LETTER | DIGIT)) {
        }
        if (UNLIKELY(is_in_class(*end, MAY_EXTEND_IDENTIFIER))) {
            scan_prefixed_or_extended(lexer, end, token);
            return;
        }
        lexer->cursor = end;
        token->kind = TOKEN_IDENTIFIER;
        token->spelling = intern_range(lexer, start, end);
        return;
    }
    Punctuator punctuator = match_punctuator(start, lexer->language);
    if (!punctuator.length) {
        scan_literal_or_end(lexer, token);
        return;
    }
    lexer->cursor = start + punctuator.length;
    token->kind = punctuator.kind;
    token->spelling =
        UNLIKELY(punctuator.is_digraph) ? intern_range(lexer, start, lexer->cursor) : NULL;
}

const Name *lexer_read_header_name(Lexer *lexer) {
    char open = lexer_peek(lexer);
    if (open != '<' && open != '"') return NULL;
    const char *start = lexer->cursor;
    const char *close = start + 1 + strcspn(start + 1, open == '<' ? ">\n" : "\"\n");
    if (!*close || *close == '\n') return NULL;
    lexer->cursor = close + 1;
    return intern_range(lexer, start, lexer->cursor);
}

/* ---- Skipping ---- */

/* Relexes from the identifier or number before `quote`, which may start a raw string, as in R"(, or
 * be a digit separator, as in 1'000. */
static const char *skip_literal(Lexer *lexer, const char *run, const char *quote) {
    lexer->cursor = quote;
    while (lexer->cursor > run && is_in_class(lexer->cursor[-1], LETTER | DIGIT)) --lexer->cursor;
    for (Token token; lexer->cursor <= quote;) lexer_next(lexer, &token);
    return lexer->cursor;
}

void lexer_skip_line(Lexer *lexer) {
    for (const char *cursor = lexer->cursor;;) {
        const char *run = cursor;
        while (!is_in_class(*cursor, STOPS_LINE_SKIP)) ++cursor;
        if (*cursor == '/') {
            cursor = starts_comment(cursor) ? find_comment_end(lexer, cursor) : cursor + 1;
        } else if (*cursor == '"' || *cursor == '\'') {
            cursor = skip_literal(lexer, run, cursor);
        } else {
            lexer->cursor = cursor;
            return;
        }
    }
}

bool lexer_skip_to_directive(Lexer *lexer, Token *hash) {
    lexer->stops_at_newline = false;
    for (;;) {
        lexer_skip_line(lexer);
        char first = lexer_peek(lexer);
        if (!first) return false;
        if (first != '#' && first != '%') continue;
        lexer_next(lexer, hash);
        if (hash->kind == TOKEN_HASH) return true;
    }
}

Diagnostic *lexer_diagnose_invalid_token(Memory *memory, const Token *token) {
    const char *text = token->spelling->text, *quote = strpbrk(text, "\"'");
    char spelling[sizeof "U+FFFFFFFF"] = {quote ? *quote : *text};
    const Message *message = quote ? &msg_unterminated_literal : &msg_stray_character;
    uint32_t code_point;
    if (!unicode_read_utf8(text, &code_point)) {
        (void)snprintf(spelling, sizeof spelling, "0x%02X", (unsigned char)*text);
        message = &msg_stray_byte;
    } else if (code_point < ' ' || code_point > '~') {
        (void)snprintf(spelling, sizeof spelling, "U+%04X", code_point);
        message = &msg_stray_code_point;
    }
    return diagnostic_new(memory, token->loc, PARTIAL_DIAGNOSTIC(*message, arg_string(spelling)));
}
