#include "cli/tools/repl_input.h"

#include "cli/tools/c_scalar.h"

#include <ctype.h>
#include <string.h>

typedef struct Token {
    const char *start;
    size_t length;
} Token;

typedef struct Scanner {
    const char *cursor;
    int bracket_depth, conditional_depth;
    bool is_unterminated;
} Scanner;

static bool is_one_of(Token token, const char *spellings) {
    for (size_t length = 0; *spellings; spellings += length + (spellings[length] == ' ')) {
        length = strcspn(spellings, " ");
        if (length == token.length && strncmp(spellings, token.start, length) == 0) return true;
    }
    return false;
}

static void skip_past(Scanner *scanner, const char *terminator, size_t length) {
    const char *found = memmem(scanner->cursor, strlen(scanner->cursor), terminator, length);
    scanner->is_unterminated = !found;
    scanner->cursor = found ? found + length : strchr(scanner->cursor, 0);
}

static void skip_line(Scanner *scanner) {
    for (; *scanner->cursor && *scanner->cursor != '\n'; ++scanner->cursor)
        if (scanner->cursor[0] == '\\' && scanner->cursor[1] == '\n')
            scanner->is_unterminated = !(++scanner->cursor)[1];
}

static void skip_quoted(Scanner *scanner) {
    char quote = *scanner->cursor++;
    while (*scanner->cursor && *scanner->cursor != '\n' && *scanner->cursor++ != quote)
        if (scanner->cursor[-1] == '\\' && *scanner->cursor) ++scanner->cursor;
}

static void skip_raw_string(Scanner *scanner) {
    char terminator[20] = ")";
    size_t length = strcspn(++scanner->cursor, "(\n");
    if (length > sizeof terminator - 3) return;
    memcpy(terminator + 1, scanner->cursor, length);
    terminator[length + 1] = '"';
    skip_past(scanner, terminator, length + 2);
}

static void skip_directive(Scanner *scanner) {
    const char *name = scanner->cursor + 1 + strspn(scanner->cursor + 1, " \t");
    scanner->conditional_depth +=
        (strncmp(name, "if", 2) == 0) - (strncmp(name, "endif", strlen("endif")) == 0);
    skip_line(scanner);
}

/* Returns an identifier, a literal or one punctuation character; an empty token at the end. */
static Token read_token(Scanner *scanner, ReplInput *input) {
    for (;;) {
        const char *start = scanner->cursor += strspn(scanner->cursor, " \t\r\n");
        if (*start == '#') {
            input->has_directive = true;
            skip_directive(scanner);
        } else if (strncmp(start, "//", 2) == 0) {
            skip_line(scanner);
        } else if (strncmp(start, "/*", 2) == 0) {
            scanner->cursor += 2;
            skip_past(scanner, "*/", 2);
        } else {
            bool is_number = isdigit((unsigned char)*start);
            while (is_identifier_byte(*scanner->cursor) ||
                   (is_number && *scanner->cursor && strchr("'.", *scanner->cursor)))
                ++scanner->cursor;
            if (*scanner->cursor == '"' &&
                is_one_of((Token){start, (size_t)(scanner->cursor - start)}, "R LR uR UR u8R"))
                skip_raw_string(scanner);
            else if (*scanner->cursor == '"' || *scanner->cursor == '\'')
                skip_quoted(scanner);
            else if (scanner->cursor == start && *start)
                ++scanner->cursor;
            return (Token){start, (size_t)(scanner->cursor - start)};
        }
    }
}

static bool is_identifier(Token token) {
    return token.length && is_identifier_byte(*token.start) &&
           !isdigit((unsigned char)*token.start) &&
           is_identifier_byte(token.start[token.length - 1]) &&
           !is_one_of(token,
                      "sizeof new delete throw not and or xor compl bitand bitor not_eq template");
}

/* Sets `expression_offset` to the start of the last of several statements. */
static ReplInput scan_input(const char *text) {
    static const char declaration_keywords[] =
        "template namespace using typedef struct class union enum constexpr consteval constinit"
        " static extern inline const static_assert";
    ReplInput input = {0};
    Scanner scanner = {text};
    Token first = read_token(&scanner, &input), last = {text, 0};
    input.is_declaration = is_one_of(first, declaration_keywords);
    /* Adjacent identifiers inside template arguments are a type, not a declaration. */
    int angle_depth = 0;
    for (Token token = first; token.length; last = token, token = read_token(&scanner, &input)) {
        if (!scanner.bracket_depth)
            angle_depth += (is_identifier(last) && is_one_of(token, "<")) -
                           (angle_depth && is_one_of(token, ">"));
        if (!scanner.bracket_depth && is_one_of(last, ";"))
            input.expression_offset = (size_t)(token.start - text);
        if (!scanner.bracket_depth && !angle_depth && is_identifier(last) && is_identifier(token) &&
            *first.start != '[')
            input.is_declaration = true;
        scanner.bracket_depth += is_one_of(token, "( [ {") - is_one_of(token, ") ] }");
    }
    /* A class definition is submitted at its closing brace, so its semicolon may arrive alone. */
    bool is_lone_semicolon = is_one_of(first, ";") && last.start == first.start;
    input.is_empty = (!first.length || is_lone_semicolon) && !input.has_directive;
    /* The '[' in an arrow key's escape sequence is not an opening bracket. */
    input.is_unclosed = (scanner.bracket_depth > 0 && !strchr(text, '\033')) ||
                        scanner.conditional_depth > 0 || scanner.is_unterminated;
    input.semicolon_offset = is_one_of(last, ";") ? (size_t)(last.start - text) : 0;

    bool is_increment =
        last.start > text && is_one_of(last, "+ -") && last.start[-1] == *last.start;
    input.is_incomplete = input.is_declaration
                              ? !is_one_of(last, "; }") && !is_one_of(first, "static_assert")
                              : is_one_of(last, "+ - * / % = , < ? : & | ^ . \\") && !is_increment;
    return input;
}

ReplInput repl_input_scan(const char *text) {
    ReplInput input = scan_input(text), last = scan_input(text + input.expression_offset);
    if (input.has_directive || input.semicolon_offset || last.is_declaration)
        input.expression_offset = 0;
    if (input.expression_offset) input.is_incomplete = last.is_incomplete;
    return input;
}
