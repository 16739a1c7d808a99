/* expand.c: token reading, macro invocation and rescanning, [cpp.rescan]. */
#include "frontend/preprocess/internal.h"

#include <string.h>

TokenList pp_acquire_buffer(Preprocessor *pp) {
    return pp->free_buffers.count ? vec_pop(&pp->free_buffers) : (TokenList){0};
}

void pp_release_buffer(Preprocessor *pp, TokenList buffer) {
    buffer.count = 0;
    if (buffer.items) vec_push(pp->memory, &pp->free_buffers, buffer);
}

void pp_push_tokens(Preprocessor *pp, TokenList buffer, Macro *macro) {
    if (!buffer.count) {
        pp_release_buffer(pp, buffer);
        return;
    }
    vec_push(pp->memory, &pp->expansions,
             (Expansion){buffer.items, buffer.items + buffer.count, macro, buffer});
    if (macro) macro->is_expanding = true;
}

static void pop_expansion(Preprocessor *pp) {
    Expansion expansion = vec_pop(&pp->expansions);
    if (expansion.macro) expansion.macro->is_expanding = false;
    pp_release_buffer(pp, expansion.buffer);
}

void pp_drop_expansions(Preprocessor *pp) {
    while (pp->expansions.count) pop_expansion(pp);
    pp->pending_spacing = 0;
}

/* Returns the expansion that supplies the next token, or NULL if the input does. */
static inline Expansion *get_current_expansion(Preprocessor *pp) {
    for (; pp->expansions.count; pop_expansion(pp)) {
        Expansion *expansion = &vec_last(&pp->expansions);
        if (expansion->next != expansion->end || expansion->is_barrier) return expansion;
    }
    return NULL;
}

bool pp_reads_input(Preprocessor *pp) { return !get_current_expansion(pp); }

/* Reports `token` if it is poisoned. If it starts a directive, executes that and returns true. Out
 * of line so that read_token stays small enough to inline. */
static COLD bool inspect_input_token(Preprocessor *pp, const Token *token) {
    if (token->kind == TOKEN_IDENTIFIER && pp_get_symbol(pp, token->spelling)->is_poisoned)
        pp_report(pp, token->loc,
                  PARTIAL_DIAGNOSTIC(msg_poisoned_identifier, arg_name(token->spelling)));
    if (token->kind != TOKEN_HASH || !(token->flags & TOKEN_STARTS_LINE)) return false;
    pp_handle_directive(pp, token);
    return true;
}

static inline void read_token(Preprocessor *pp, Token *token) {
    for (;;) {
        if (UNLIKELY(pp->is_aborted)) {
            *token = (Token){.kind = TOKEN_END};
            return;
        }
        Expansion *expansion = get_current_expansion(pp);
        if (expansion) {
            bool has_ended = expansion->next == expansion->end;
            *token = has_ended ? (Token){.kind = TOKEN_END, .loc = expansion->end[-1].loc}
                               : *expansion->next++;
            return;
        }
        lexer_next(&pp->input->lexer, token);
        if ((token->kind != TOKEN_HASH && !pp->has_poisoned) || !inspect_input_token(pp, token))
            return;
    }
}

void pp_next_unexpanded(Preprocessor *pp, Token *token) { read_token(pp, token); }

bool pp_expect(Preprocessor *pp, TokenKind kind) {
    Token token;
    pp_next_unexpanded(pp, &token);
    if (token.kind == kind) return true;
    StringBuffer *quoted = pp_get_scratch_buffer(pp);
    string_buffer_format(quoted, "'%s'", token_kind_name(kind));
    return pp_report_expected(pp, &token, string_buffer_c_str(quoted));
}

bool pp_read_parenthesized(Preprocessor *pp, TokenList *out) {
    for (uint32_t depth = 0;;) {
        Token token;
        pp_next(pp, &token);
        if (token.kind == TOKEN_END) return pp_report_expected(pp, &token, "')'");
        if (token.kind == TOKEN_RIGHT_PAREN && !depth--) return true;
        depth += token.kind == TOKEN_LEFT_PAREN;
        token.flags |= TOKEN_NEVER_EXPANDS;
        vec_push(pp->memory, out, token);
    }
}

static bool next_is_left_paren(Preprocessor *pp) {
    const Expansion *expansion = get_current_expansion(pp);
    if (!expansion) return lexer_peek(&pp->input->lexer) == '(';
    return expansion->next != expansion->end && expansion->next->kind == TOKEN_LEFT_PAREN;
}

/* Returns the macro that `token` may invoke, or NULL. A name found inside its own expansion is
 * marked TOKEN_NEVER_EXPANDS. */
static inline Macro *get_expandable_macro(Preprocessor *pp, Token *token) {
    Macro *macro = pp_get_symbol(pp, token->spelling)->macro;
    if (LIKELY(!macro)) return NULL;
    if (macro->is_expanding) token->flags |= TOKEN_NEVER_EXPANDS;
    return token->flags & TOKEN_NEVER_EXPANDS ? NULL : macro;
}

static bool check_argument_count(Preprocessor *pp, Invocation *invocation) {
    const Macro *macro = invocation->macro;
    uint32_t argument_count = pp->arguments.count - invocation->first_argument;
    bool is_empty = argument_count == 1 && !invocation->unexpanded.count;
    if (macro->is_variadic && argument_count + 1 == macro->parameter_count) {
        vec_push(pp->memory, &pp->arguments, (Argument){0});
        invocation->omits_variadic = true;
        return true;
    }
    /* F() omits the variable arguments in GNU modes and C++, but passes one empty argument in
     * standard C. */
    invocation->omits_variadic = is_empty && (pp->language.is_gnu || !pp->language.is_c);
    if (argument_count == macro->parameter_count || (is_empty && !macro->parameter_count))
        return true;
    return pp_report_with_macro(
        pp, invocation->name.loc,
        PARTIAL_DIAGNOSTIC(msg_macro_argument_count, arg_name(macro->name),
                           arg_string(macro->is_variadic ? "at least " : ""),
                           arg_unsigned(macro->parameter_count - macro->is_variadic),
                           arg_unsigned(is_empty ? 0 : argument_count)),
        macro);
}

static bool read_arguments(Preprocessor *pp, Invocation *invocation) {
    const Macro *macro = invocation->macro;
    TokenList *unexpanded = &invocation->unexpanded;
    Token token;
    pp_next_unexpanded(pp, &token);
    for (uint32_t depth = 0, begin = 0, number = 1;;) {
        read_token(pp, &token);
        if (token.kind == TOKEN_END)
            return pp_report(
                pp, invocation->name.loc,
                PARTIAL_DIAGNOSTIC(msg_unterminated_invocation, arg_name(macro->name)));
        bool takes_commas = macro->is_variadic && number == macro->parameter_count;
        if (!depth &&
            (token.kind == TOKEN_RIGHT_PAREN || (token.kind == TOKEN_COMMA && !takes_commas))) {
            vec_push(pp->memory, &pp->arguments,
                     (Argument){.unexpanded = {begin, unexpanded->count}});
            if (token.kind == TOKEN_RIGHT_PAREN) break;
            begin = unexpanded->count;
            ++number;
            continue;
        }
        depth += (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        if (token.kind == TOKEN_IDENTIFIER) get_expandable_macro(pp, &token);
        if (token.flags & TOKEN_STARTS_LINE)
            token.flags = (token.flags & ~TOKEN_STARTS_LINE) | TOKEN_AFTER_SPACE;
        pp_charge_tokens(pp, 1, token.loc);
        vec_push(pp->memory, unexpanded, token);
    }
    return check_argument_count(pp, invocation);
}

static void invoke_macro(Preprocessor *pp, Macro *macro, const Token *name) {
    Invocation invocation = {.macro = macro, .name = *name, .first_argument = pp->arguments.count};
    if (macro->form == MACRO_FUNCTION) {
        invocation.unexpanded = pp_acquire_buffer(pp);
        invocation.expanded = pp_acquire_buffer(pp);
    }
    if (macro->form != MACRO_FUNCTION || read_arguments(pp, &invocation)) {
        TokenList replacement = pp_acquire_buffer(pp);
        pp_substitute(pp, &invocation, &replacement);
        pp_push_tokens(pp, replacement, macro);
    }
    pp->arguments.count = invocation.first_argument;
    pp_release_buffer(pp, invocation.expanded);
    pp_release_buffer(pp, invocation.unexpanded);
}

/* Returns true if `token` was consumed; otherwise it remains, possibly modified. */
static __attribute__((noinline)) bool expand_macro(Preprocessor *pp, Macro *macro, Token *token) {
    if (macro->form == MACRO_UNLEXED) pp_lex_predefined(pp, macro);
    if (macro->form == MACRO_FUNCTION && !next_is_left_paren(pp)) return false;
    if (pp_stack_is_low(pp, token->loc, "macros nest")) return true;
    if (macro->form != MACRO_BUILT_IN)
        invoke_macro(pp, macro, token);
    else if (macro->compute(pp, token))
        return false;
    pp->pending_spacing = token->flags & TOKEN_SPACING;
    return true;
}

static inline __attribute__((always_inline)) void read_expanded(Preprocessor *pp, Token *token) {
    for (;;) {
        read_token(pp, token);
        token->flags |= pp->pending_spacing;
        pp->pending_spacing = 0;
        if (token->kind != TOKEN_IDENTIFIER) return;
        Macro *macro = get_expandable_macro(pp, token);
        if (!macro || !expand_macro(pp, macro, token)) return;
    }
}

void pp_next(Preprocessor *pp, Token *token) { read_expanded(pp, token); }

void pp_expand_list(Preprocessor *pp, const Token *tokens, size_t count, TokenList *out) {
    if (!count) return;
    uint32_t outer = pp->expansions.count;
    vec_push(pp->memory, &pp->expansions,
             (Expansion){.next = tokens, .end = tokens + count, .is_barrier = true});
    ++pp->argument_depth;
    for (Token token; read_expanded(pp, &token), token.kind != TOKEN_END;)
        vec_push(pp->memory, out, token);
    --pp->argument_depth;
    while (pp->expansions.count > outer) pop_expansion(pp);
}

/* Also reserves space for TOKEN_END. If `is_reentered`, the old array stays valid until the context
 * is freed. */
static void grow_output(Preprocessor *pp) {
    TokenList old = pp->output;
    if (pp->options->is_reentered) pp->output = (TokenList){.count = old.count};
    vec_reserve(pp->memory, &pp->output, 2 * (size_t)old.count + 2);
    if (pp->options->is_reentered && old.count)
        memcpy(pp->output.items, old.items, old.count * sizeof(Token));
}

void pp_read_input(Preprocessor *pp) {
    for (;;) {
        if (pp->output.count + 1 >= pp->output.capacity) grow_output(pp);
        Token *token = &pp->output.items[pp->output.count];
        read_expanded(pp, token);
        if (token->kind == TOKEN_END || !pp_charge_tokens(pp, 1, token->loc)) return;
        if (token->kind == TOKEN_IDENTIFIER) {
            uint16_t keyword = pp->symbols.items[token->spelling->id].keyword;
            token->kind = keyword ? keyword : TOKEN_IDENTIFIER;
        }
        ++pp->output.count;
    }
}
