/* conditional.c: conditional inclusion, #if to #endif, and include guard detection. */
#include "frontend/preprocess/internal.h"

static bool opens_conditional(Directive directive) {
    return directive >= DIRECTIVE_IF && directive <= DIRECTIVE_IFNDEF;
}

static bool evaluate_condition(Preprocessor *pp, Directive directive) {
    if (directive == DIRECTIVE_ELSE) return true;
    if (directive == DIRECTIVE_IF || directive == DIRECTIVE_ELIF) {
        ConditionValue value;
        return pp_evaluate(pp, TOKEN_END, &value) && value.bits;
    }
    Token name;
    if (!pp_read_macro_name(pp, &name)) return false;
    pp_expect_end_of_line(pp);
    bool is_defined = pp_get_symbol(pp, name.spelling)->macro;
    return is_defined == (directive == DIRECTIVE_IFDEF || directive == DIRECTIVE_ELIFDEF);
}

/* Returns X if the directive being read is `#ifndef X` or `#if !defined X`; otherwise NULL. */
static const Name *peek_guard_macro(const Preprocessor *pp, Directive directive) {
    Lexer lookahead = pp->input->lexer;
    lookahead.is_quiet = true;
    Token token;
    lexer_next(&lookahead, &token);
    if (directive == DIRECTIVE_IFNDEF)
        return token.kind == TOKEN_IDENTIFIER ? token.spelling : NULL;
    if (directive != DIRECTIVE_IF || token.kind != TOKEN_BANG) return NULL;
    lexer_next(&lookahead, &token);
    if (token.spelling != pp->defined) return NULL;
    const Name *guard = NULL;
    while (lexer_next(&lookahead, &token), token.kind != TOKEN_END) {
        if (token.kind == TOKEN_LEFT_PAREN || token.kind == TOKEN_RIGHT_PAREN) continue;
        if (guard || token.kind != TOKEN_IDENTIFIER) return NULL;
        guard = token.spelling;
    }
    return guard;
}

static void close_conditional(Preprocessor *pp) {
    const Name *guard = vec_pop(&pp->conditionals).guard;
    pp_end_directive(pp);
    if (guard && pp->input->file && !lexer_peek(&pp->input->lexer)) pp->input->file->guard = guard;
}

/* Skips to the directive that ends the current group, and reads its name into `name`. */
static Directive skip_group(Preprocessor *pp, Token *name) {
    Token hash;
    for (uint32_t depth = 0; lexer_skip_to_directive(&pp->input->lexer, &hash);) {
        Directive directive = pp_read_directive_name(pp, name);
        if (opens_conditional(directive))
            ++depth;
        else if (depth)
            depth -= directive == DIRECTIVE_ENDIF;
        else if (directive >= DIRECTIVE_ELIF && directive <= DIRECTIVE_ENDIF)
            return directive;
    }
    return DIRECTIVE_NONE;
}

/* Executes a directive that starts a group, and returns whether that group is included. */
static bool start_group(Preprocessor *pp, Directive directive, const Token *name) {
    Conditional *conditional = &vec_last(&pp->conditionals);
    if (conditional->has_else)
        pp_report(pp, name->loc,
                  PARTIAL_DIAGNOSTIC(msg_group_after_else, arg_name(name->spelling)));
    if (!opens_conditional(directive)) conditional->guard = NULL;
    conditional->has_else |= directive == DIRECTIVE_ELSE;
    bool is_taken = !conditional->was_taken && evaluate_condition(pp, directive);
    conditional->was_taken |= is_taken;
    pp_end_directive(pp);
    return is_taken;
}

void pp_handle_conditional(Preprocessor *pp, Directive directive, const Token *hash,
                           const Token *name) {
    if (opens_conditional(directive)) {
        const Name *guard =
            hash->loc == pp->input->first_loc ? peek_guard_macro(pp, directive) : NULL;
        vec_push(pp->memory, &pp->conditionals, (Conditional){.loc = name->loc, .guard = guard});
    } else if (pp->conditionals.count == pp->input->outer_conditionals) {
        pp_report(pp, name->loc,
                  PARTIAL_DIAGNOSTIC(msg_no_open_conditional, arg_name(name->spelling)));
        pp_end_directive(pp);
        return;
    }
    for (Token current = *name; directive != DIRECTIVE_ENDIF; directive = skip_group(pp, &current))
        if (directive == DIRECTIVE_NONE || start_group(pp, directive, &current)) return;
    close_conditional(pp);
}
