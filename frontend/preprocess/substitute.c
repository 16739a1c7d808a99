/* substitute.c: argument substitution, [cpp.subst], [cpp.stringize] and [cpp.concat]. */
#include "frontend/preprocess/internal.h"

#include <string.h>

/* Represents an empty argument until pasting is done. */
enum { PLACEMARKER = TOKEN_END };

static Argument *get_argument(Preprocessor *pp, const Invocation *invocation, uint32_t number) {
    return &pp->arguments.items[invocation->first_argument + number];
}

static TokenRange get_expanded_argument(Preprocessor *pp, Invocation *invocation, uint32_t number) {
    Argument argument = *get_argument(pp, invocation, number);
    if (argument.is_expanded || argument.unexpanded.begin == argument.unexpanded.end)
        return argument.expanded;
    argument.expanded.begin = invocation->expanded.count;
    pp_expand_list(pp, invocation->unexpanded.items + argument.unexpanded.begin,
                   argument.unexpanded.end - argument.unexpanded.begin, &invocation->expanded);
    argument.expanded.end = invocation->expanded.count;
    argument.is_expanded = true;
    *get_argument(pp, invocation, number) = argument;
    return argument.expanded;
}

static void add_argument(Preprocessor *pp, Invocation *invocation, uint32_t number,
                         bool is_unexpanded, TokenList *out) {
    TokenRange range = is_unexpanded ? get_argument(pp, invocation, number)->unexpanded
                                     : get_expanded_argument(pp, invocation, number);
    const TokenList *from = is_unexpanded ? &invocation->unexpanded : &invocation->expanded;
    uint32_t count = range.end - range.begin;
    if (!count || !pp_charge_tokens(pp, count, invocation->name.loc)) return;
    vec_reserve(pp->memory, out, (size_t)out->count + count);
    memcpy(out->items + out->count, from->items + range.begin, count * sizeof(Token));
    out->count += count;
}

/* Gives `token`, from the replacement list, the location of `invocation`. */
static Token relocate_token(const Invocation *invocation, Token token) {
    token.loc = invocation->name.loc;
    token.flags = (token.flags & TOKEN_AFTER_SPACE) | TOKEN_FROM_MACRO |
                  (invocation->name.flags & TOKEN_IN_SYSTEM_HEADER);
    return token;
}

static void remove_placemarkers(TokenList *tokens, uint32_t from) {
    uint32_t kept_count = from;
    uint16_t spacing = 0;
    for (uint32_t i = from; i < tokens->count; ++i) {
        Token token = tokens->items[i];
        token.flags |= spacing;
        spacing = token.kind == PLACEMARKER ? token.flags & TOKEN_AFTER_SPACE : 0;
        if (token.kind != PLACEMARKER) tokens->items[kept_count++] = token;
    }
    tokens->count = kept_count;
}

void pp_append_escaped(StringBuffer *text, const char *string) {
    for (;; ++string) {
        size_t run_length = strcspn(string, "\"\\\n");
        string_buffer_append_bytes(text, string, run_length);
        string += run_length;
        if (!*string) return;
        string_buffer_append_char(text, '\\');
        string_buffer_append_char(text, *string == '\n' ? (char)'n' : *string);
    }
}

/* If `text` lexes as exactly one token, copies its kind and spelling to `token` and returns
 * true. */
static bool relex(Preprocessor *pp, const StringBuffer *text, Token *token) {
    Lexer lexer = lexer_create_for_fragment(pp->context, pp->language, string_buffer_c_str(text));
    Token lexed;
    lexer_next(&lexer, &lexed);
    if (*lexer.cursor || lexed.flags || lexed.kind == TOKEN_OTHER) return false;
    token->kind = lexed.kind;
    token->spelling = lexed.spelling;
    token->flags &= ~TOKEN_NEVER_EXPANDS;
    return true;
}

/* Replaces the tokens of `out` from index `from` on with one string literal. */
static void stringize(Preprocessor *pp, const Invocation *invocation, TokenList *out,
                      uint32_t from) {
    Token string = relocate_token(invocation, (Token){.kind = TOKEN_STRING});
    remove_placemarkers(out, from);
    StringBuffer *text = pp_get_scratch_buffer(pp);
    string_buffer_append_char(text, '"');
    for (uint32_t i = from; i < out->count && !pp->is_aborted; ++i) {
        const Token *token = &out->items[i];
        size_t before = text->length;
        if (i > from && token->flags & TOKEN_AFTER_SPACE) string_buffer_append_char(text, ' ');
        bool is_quoted = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
        (is_quoted ? pp_append_escaped : string_buffer_append)(text, token_spelling(token));
        pp_charge_tokens(pp, text->length - before, string.loc);
    }
    string_buffer_append_char(text, '"');
    if (!relex(pp, text, &string)) {
        pp_report(pp, string.loc,
                  PARTIAL_DIAGNOSTIC(msg_invalid_stringizing, arg_string(text->bytes)));
        string.spelling = pp_intern(pp, "\"\"");
    }
    out->count = from;
    vec_push(pp->memory, out, string);
}

/* Pastes the token at `index` onto the preceding token. */
static void paste_tokens(Preprocessor *pp, const Invocation *invocation, TokenList *out,
                         uint32_t index) {
    Token *left = &out->items[index - 1], *right = &out->items[index];
    if (left->kind == PLACEMARKER) {
        right->flags = (right->flags & ~TOKEN_AFTER_SPACE) | (left->flags & TOKEN_AFTER_SPACE);
        *left = *right;
    } else if (right->kind != PLACEMARKER) {
        StringBuffer *text = pp_get_scratch_buffer(pp);
        string_buffer_append(text, token_spelling(left));
        string_buffer_append(text, token_spelling(right));
        if (!pp_charge_tokens(pp, text->length / sizeof(uint64_t), invocation->name.loc)) return;
        if (!relex(pp, text, left)) {
            pp_report_with_macro(pp, invocation->name.loc,
                                 PARTIAL_DIAGNOSTIC(msg_invalid_paste, arg_string(text->bytes)),
                                 invocation->macro);
            return;
        }
        *left = relocate_token(invocation, *left);
    }
    memmove(right, right + 1, (--out->count - index) * sizeof *right);
}

/* GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if the arguments are omitted. */
static bool follows_gnu_comma(const Macro *macro, const ReplacementItem *item) {
    return macro->is_variadic && item->kind == ITEM_PARAMETER && !item->is_stringized &&
           item->number == macro->parameter_count - 1 && item[-1].token.kind == TOKEN_COMMA;
}

static void add_items(Preprocessor *pp, Invocation *invocation, const ReplacementItem *item,
                      const ReplacementItem *end, TokenList *out);

static void add_operand(Preprocessor *pp, Invocation *invocation, const ReplacementItem *item,
                        bool is_pasted, TokenList *out) {
    uint32_t start = out->count;
    if (item->kind == ITEM_PARAMETER) {
        add_argument(pp, invocation, item->number,
                     is_pasted || item->pastes_next || item->is_stringized, out);
    } else {
        TokenRange rest =
            get_expanded_argument(pp, invocation, invocation->macro->parameter_count - 1);
        if (rest.begin != rest.end)
            add_items(pp, invocation, item + 1, item + 1 + item->number, out);
    }
    if (item->is_stringized) stringize(pp, invocation, out, start);
    if (out->count == start) vec_push(pp->memory, out, (Token){.kind = PLACEMARKER});
    Token *first = &out->items[start];
    first->flags = (first->flags & ~TOKEN_AFTER_SPACE) | (item->token.flags & TOKEN_AFTER_SPACE);
}

static void add_items(Preprocessor *pp, Invocation *invocation, const ReplacementItem *item,
                      const ReplacementItem *end, TokenList *out) {
    for (bool is_pasted = false; item < end && !pp->is_aborted; ++item) {
        uint32_t start = out->count;
        if (item->kind == ITEM_TOKEN)
            vec_push(pp->memory, out, relocate_token(invocation, item->token));
        else
            add_operand(pp, invocation, item, is_pasted, out);
        if (is_pasted && !follows_gnu_comma(invocation->macro, item))
            paste_tokens(pp, invocation, out, start);
        else if (is_pasted && invocation->omits_variadic)
            out->items[start - 1].kind = PLACEMARKER;
        is_pasted = item->pastes_next;
        if (item->kind == ITEM_VA_OPT) item += item->number;
    }
}

void pp_substitute(Preprocessor *pp, Invocation *invocation, TokenList *out) {
    const Macro *macro = invocation->macro;
    if (!macro->item_count || !pp_charge_tokens(pp, macro->item_count, invocation->name.loc))
        return;
    add_items(pp, invocation, macro->items, macro->items + macro->item_count, out);
    if (macro->parameter_count) remove_placemarkers(out, 0);
}
