/* define.c: #define and #undef, [cpp.replace]. */
#include "frontend/preprocess/internal.h"

typedef struct Definition {
    Preprocessor *pp;
    Lexer *lexer;
    Token token; /* the lookahead token */
    Macro macro;
    TokenList parameters;
} Definition;

static void advance_token(Definition *definition) {
    lexer_next(definition->lexer, &definition->token);
}

static bool accept_token(Definition *definition, TokenKind kind) {
    if (definition->token.kind != kind) return false;
    advance_token(definition);
    return true;
}

static bool report_expected(const Definition *definition, const char *what) {
    return pp_report_expected(definition->pp, &definition->token, what);
}

const Name *pp_read_macro_name(Preprocessor *pp, Token *token) {
    pp_next_unexpanded(pp, token);
    if (token->kind == TOKEN_IDENTIFIER) return token->spelling;
    pp_report_expected(pp, token, "a macro name");
    return NULL;
}

static const Name *read_definable_name(Preprocessor *pp, Token *token) {
    const Name *name = pp_read_macro_name(pp, token);
    if (!name) return NULL;
    uint16_t keyword = pp_get_symbol(pp, name)->keyword;
    bool is_operator = keyword && keyword <= TOKEN_HASH_HASH && !pp->input->source->is_system;
    if (name != pp->defined && name != pp->va_args && name != pp->va_opt && !is_operator)
        return name;
    pp_report(pp, token->loc, PARTIAL_DIAGNOSTIC(msg_reserved_macro_name, arg_name(name)));
    return NULL;
}

static bool read_parameters(Definition *definition) {
    Preprocessor *pp = definition->pp;
    if (accept_token(definition, TOKEN_RIGHT_PAREN)) return true;
    do {
        Token name = definition->token;
        if (name.kind == TOKEN_ELLIPSIS)
            name.spelling = pp->va_args;
        else if (!accept_token(definition, TOKEN_IDENTIFIER))
            return report_expected(definition, "a parameter name");
        Symbol *symbol = pp_get_symbol(pp, name.spelling);
        if (symbol->parameter)
            return pp_report(
                pp, name.loc,
                PARTIAL_DIAGNOSTIC(msg_duplicate_macro_parameter, arg_name(name.spelling)));
        vec_push(pp->memory, &definition->parameters, name);
        symbol->parameter = ++definition->macro.parameter_count;
        definition->macro.is_variadic = accept_token(definition, TOKEN_ELLIPSIS);
    } while (!definition->macro.is_variadic && accept_token(definition, TOKEN_COMMA));
    return accept_token(definition, TOKEN_RIGHT_PAREN) ||
           report_expected(definition, definition->macro.is_variadic ? "')'" : "',' or ')'");
}

static ReplacementItem make_item(const Definition *definition) {
    ReplacementItem item = {.token = definition->token};
    if (item.token.kind != TOKEN_IDENTIFIER || !definition->macro.parameter_count) return item;
    uint32_t parameter = pp_get_symbol(definition->pp, item.token.spelling)->parameter;
    if (parameter) {
        item.kind = ITEM_PARAMETER;
        item.number = parameter - 1;
    } else if (definition->macro.is_variadic && item.token.spelling == definition->pp->va_opt) {
        item.kind = ITEM_VA_OPT;
    }
    return item;
}

static bool read_items(Definition *definition, TokenKind end);

static bool read_item(Definition *definition, bool is_in_va_opt) {
    Preprocessor *pp = definition->pp;
    uint16_t spacing = definition->token.flags & TOKEN_AFTER_SPACE;
    bool is_stringized =
        definition->macro.form == MACRO_FUNCTION && accept_token(definition, TOKEN_HASH);
    ReplacementItem item = make_item(definition);
    if (is_stringized && item.kind == ITEM_TOKEN)
        return report_expected(definition, "a macro parameter after '#'");
    item.is_stringized = is_stringized;
    item.token.flags = pp->items.count ? spacing : 0;
    uint32_t index = pp->items.count;
    vec_push(pp->memory, &pp->items, item);
    advance_token(definition);
    if (item.kind != ITEM_VA_OPT) return true;

    if (is_in_va_opt) return pp_report(pp, item.token.loc, PARTIAL_DIAGNOSTIC(msg_nested_va_opt));
    if (!accept_token(definition, TOKEN_LEFT_PAREN))
        return report_expected(definition, "'(' after __VA_OPT__");
    if (!read_items(definition, TOKEN_RIGHT_PAREN)) return false;
    pp->items.items[index].number = pp->items.count - index - 1;
    advance_token(definition);
    return true;
}

/* Reads items up to `end`: the end of the line, or the ')' of a __VA_OPT__. */
static bool read_items(Definition *definition, TokenKind end) {
    Preprocessor *pp = definition->pp;
    bool is_in_va_opt = end == TOKEN_RIGHT_PAREN;
    uint32_t depth = 0, first = pp->items.count, last = first;
    while (definition->token.kind != end || depth) {
        Token token = definition->token;
        if (token.kind == TOKEN_END) return report_expected(definition, "')' to close __VA_OPT__");
        if (accept_token(definition, TOKEN_HASH_HASH)) {
            if (pp->items.count == first || (definition->token.kind == end && !depth))
                return pp_report(pp, token.loc, PARTIAL_DIAGNOSTIC(msg_paste_at_edge));
            pp->items.items[last].pastes_next = true;
            continue;
        }
        if (is_in_va_opt)
            depth += (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        last = pp->items.count;
        if (!read_item(definition, is_in_va_opt)) return false;
    }
    return true;
}

/* Reads the parameters and replacement list after the macro's name. */
static bool read_definition(Definition *definition) {
    Preprocessor *pp = definition->pp;
    Macro *macro = &definition->macro;
    definition->parameters = pp_acquire_buffer(pp);
    pp->items.count = 0;
    advance_token(definition);
    bool has_parameters = (macro->form != MACRO_UNLEXED || macro->has_unlexed_parameters) &&
                          !(definition->token.flags & TOKEN_AFTER_SPACE) &&
                          accept_token(definition, TOKEN_LEFT_PAREN);
    macro->form = has_parameters ? MACRO_FUNCTION : MACRO_OBJECT;
    bool is_valid =
        (!has_parameters || read_parameters(definition)) && read_items(definition, TOKEN_END);
    for (uint32_t i = 0; i < definition->parameters.count; ++i)
        pp_get_symbol(pp, definition->parameters.items[i].spelling)->parameter = 0;
    if (macro->parameter_count)
        macro->parameters = arena_copy(pp->arena, definition->parameters.items,
                                       macro->parameter_count * sizeof(Token));
    pp_release_buffer(pp, definition->parameters);
    macro->item_count = pp->items.count;
    macro->items =
        arena_copy(pp->arena, pp->items.items, pp->items.count * sizeof(ReplacementItem));
    return is_valid;
}

void pp_lex_predefined(Preprocessor *pp, Macro *macro) {
    Lexer lexer = lexer_create_for_fragment(pp->context, pp->language, macro->unlexed);
    Definition definition = {.pp = pp, .lexer = &lexer, .macro = *macro};
    read_definition(&definition);
    *macro = definition.macro;
}

static bool is_same_item(const ReplacementItem *a, const ReplacementItem *b) {
    return a->token.kind == b->token.kind && a->token.spelling == b->token.spelling &&
           a->token.flags == b->token.flags && a->kind == b->kind && a->number == b->number &&
           a->is_stringized == b->is_stringized && a->pastes_next == b->pastes_next;
}

static bool is_same_macro(const Macro *a, const Macro *b) {
    if (a->form != b->form || a->parameter_count != b->parameter_count ||
        a->is_variadic != b->is_variadic || a->item_count != b->item_count)
        return false;
    for (uint32_t i = 0; i < a->item_count; ++i)
        if (!is_same_item(&a->items[i], &b->items[i])) return false;
    return true;
}

void pp_handle_define(Preprocessor *pp) {
    Token name;
    if (!read_definable_name(pp, &name)) return;
    Definition definition = {
        .pp = pp, .lexer = &pp->input->lexer, .macro = {.name = name.spelling, .loc = name.loc}};
    if (!read_definition(&definition)) return;
    if (!pp_charge_tokens(pp, definition.macro.item_count, name.loc)) return;
    Macro *old = pp_get_symbol(pp, name.spelling)->macro;
    if (old && old->form == MACRO_UNLEXED) pp_lex_predefined(pp, old);
    if (old && !is_same_macro(old, &definition.macro))
        pp_report_with_macro(pp, name.loc,
                             PARTIAL_DIAGNOSTIC(msg_macro_redefined, arg_name(name.spelling)), old);
    Macro *macro = arena_copy(pp->arena, &definition.macro, sizeof *macro);
    pp_get_symbol(pp, name.spelling)->macro = macro;
    if (macro->form == MACRO_OBJECT && !pp->input->is_command_line)
        vec_push(pp->arena, &pp->input_macros, macro);
}

void pp_handle_undef(Preprocessor *pp) {
    Token name;
    if (!read_definable_name(pp, &name)) return;
    pp_get_symbol(pp, name.spelling)->macro = NULL;
    pp_expect_end_of_line(pp);
}
