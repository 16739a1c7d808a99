/* repl_input.h: lexical classification of the text typed so far at the REPL prompt. */
#ifndef CLI_TOOLS_REPL_INPUT_H
#define CLI_TOOLS_REPL_INPUT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct ReplInput {
    bool is_empty;
    bool is_unclosed;   /* inside brackets, a comment, a raw string or an #if */
    bool is_incomplete; /* ends with an operator, or is a declaration without its terminator */
    bool has_directive;
    bool is_declaration;     /* starts with tokens that only a declaration can start with */
    size_t semicolon_offset; /* offset of the last token if it is a semicolon; otherwise 0 */
    /* Offset of an expression after declarations, as in `int n; sizeof n`; or 0. */
    size_t expression_offset;
} ReplInput;

ReplInput repl_input_scan(const char *text);

#endif
