/* pragma.c: the pragmas that affect a program's meaning. All others are ignored, [cpp.pragma]. */
#include "frontend/preprocess/internal.h"

#include <stdlib.h>

typedef struct PushedMacro {
    Macro *macro; /* NULL if the name was not defined */
    struct PushedMacro *previous;
} PushedMacro;

static void warn_malformed_pragma(Preprocessor *pp, Loc loc, const char *pragma,
                                  const char *expected) {
    pp_report(pp, loc,
              PARTIAL_DIAGNOSTIC(msg_malformed_pragma, arg_string(pragma), arg_string(expected)));
}

static void handle_pragma_once(Preprocessor *pp) {
    File *file = pp->input->file;
    if (!file) file = file_find(&pp->files, pp_intern(pp, pp->input->source->path));
    if (file) file->is_read_once = true;
}

/* Returns the contents of `("text")` or `"text"`, or NULL. */
static const Name *read_quoted(Preprocessor *pp, Lexer *lexer) {
    Token token;
    lexer_next(lexer, &token);
    if (token.kind == TOKEN_LEFT_PAREN) lexer_next(lexer, &token);
    if (token.kind != TOKEN_STRING || token.spelling->text[0] != '"') return NULL;
    return name_intern(&pp->context->names, token.spelling->text + 1, token.spelling->length - 2);
}

static void push_or_pop_macro(Preprocessor *pp, Lexer *lexer, const Token *action, Loc loc) {
    const Name *name = read_quoted(pp, lexer);
    if (!name) {
        warn_malformed_pragma(pp, loc, action->spelling->text, "a quoted macro name");
        return;
    }
    PushedMacro *top = map_get(&pp->pushed_macros, name);
    if (token_is_identifier(action, "push_macro")) {
        PushedMacro pushed = {pp_get_symbol(pp, name)->macro, top};
        map_put(pp->arena, &pp->pushed_macros, name, arena_copy(pp->arena, &pushed, sizeof pushed));
    } else if (top) {
        pp_get_symbol(pp, name)->macro = top->macro;
        map_put(pp->arena, &pp->pushed_macros, name, top->previous);
    }
}

/* ---- pack([push | pop] [, label] [, alignment]) ---- */

typedef struct PackRequest {
    bool pushes, pops, sets;
    const Name *label;
    uint32_t alignment;
} PackRequest;

static bool read_pack_request(const TokenList *tokens, PackRequest *request) {
    const Token *items = tokens->items;
    if (tokens->count < 2 || items[0].kind != TOKEN_LEFT_PAREN ||
        vec_last(tokens).kind != TOKEN_RIGHT_PAREN)
        return false;
    request->pushes = token_is_identifier(&items[1], "push");
    request->pops = token_is_identifier(&items[1], "pop");
    request->sets = tokens->count == 2;
    bool uses_stack = request->pushes || request->pops;
    for (uint32_t i = 1 + uses_stack; i + 1 < tokens->count; ++i) {
        if (items[i].kind == TOKEN_NUMBER) {
            unsigned long alignment = strtoul(items[i].spelling->text, NULL, 0);
            if (alignment > 16 || alignment & (alignment - 1)) return false;
            request->alignment = (uint32_t)alignment;
            request->sets = true;
        } else if (items[i].kind == TOKEN_IDENTIFIER && uses_stack) {
            request->label = items[i].spelling;
        } else if (items[i].kind != TOKEN_COMMA) {
            return false;
        }
    }
    return true;
}

/* Returns the restored alignment, or `current` if no entry matches `label`. */
static uint32_t pop_packing(Preprocessor *pp, const Name *label, uint32_t current) {
    for (uint32_t i = pp->pushed_packings.count; i--;) {
        if (label && pp->pushed_packings.items[i].label != label) continue;
        pp->pushed_packings.count = i;
        return pp->pushed_packings.items[i].alignment;
    }
    return current;
}

static void handle_pragma_pack(Preprocessor *pp, Lexer *lexer, Loc loc) {
    TokenList unexpanded = pp_acquire_buffer(pp), expanded = pp_acquire_buffer(pp);
    for (Token token; lexer_next(lexer, &token), token.kind != TOKEN_END;) {
        token.loc = (uint32_t)loc;
        vec_push(pp->memory, &unexpanded, token);
    }
    pp_expand_list(pp, unexpanded.items, unexpanded.count, &expanded);
    PackRequest request = {0};
    if (read_pack_request(&expanded, &request)) {
        uint32_t alignment = preprocessor_get_packing(pp, pp->output.count);
        if (request.pushes)
            vec_push(pp->arena, &pp->pushed_packings, (PushedPacking){request.label, alignment});
        if (request.pops) alignment = pop_packing(pp, request.label, alignment);
        if (request.sets) alignment = request.alignment;
        vec_push(pp->arena, &pp->packings, (Packing){pp->output.count, alignment});
    } else {
        warn_malformed_pragma(pp, loc, "pack",
                              "push, pop or an alignment of 1, 2, 4, 8 or 16 in parentheses");
    }
    pp_release_buffer(pp, expanded);
    pp_release_buffer(pp, unexpanded);
}

uint32_t preprocessor_get_packing(const Preprocessor *pp, TokenIndex index) {
    uint32_t low = 0;
    for (uint32_t high = pp->packings.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (pp->packings.items[middle].from <= index)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? pp->packings.items[low - 1].alignment : 0;
}

/* Reports `pragma` as unsupported if it contains `word`, which makes it change record layout. */
static void reject_layout_pragma(Preprocessor *pp, Lexer *lexer, const Token *pragma,
                                 const char *word, Loc loc) {
    for (Token token; lexer_next(lexer, &token), token.kind != TOKEN_END;)
        if (token_is_identifier(&token, word))
            pp_report(pp, loc,
                      PARTIAL_DIAGNOSTIC(msg_unsupported_pragma, arg_name(pragma->spelling),
                                         arg_string(word)));
}

static void poison_identifiers(Preprocessor *pp, Lexer *lexer) {
    for (Token token; lexer_next(lexer, &token), token.kind != TOKEN_END;) {
        if (token.kind != TOKEN_IDENTIFIER) {
            pp_report_expected(pp, &token, "an identifier to poison");
            return;
        }
        pp_get_symbol(pp, token.spelling)->is_poisoned = pp->has_poisoned = true;
    }
}

static void handle_compiler_pragma(Preprocessor *pp, Lexer *lexer, Loc loc) {
    Token token;
    lexer_next(lexer, &token);
    if (token_is_identifier(&token, "system_header")) {
        if (pp->input->file) pp_mark_system_header(pp);
    } else if (token_is_identifier(&token, "attribute")) {
        reject_layout_pragma(pp, lexer, &token, "ms_struct", loc);
    } else if (token_is_identifier(&token, "dependency")) {
        lexer_next(lexer, &token);
        if (token.kind != TOKEN_STRING && token.kind != TOKEN_LESS)
            pp_report(pp, loc, PARTIAL_DIAGNOSTIC(msg_dependency_needs_file));
    } else if (token_is_identifier(&token, "poison")) {
        poison_identifiers(pp, lexer);
    } else if (token_is_identifier(&token, "error") || token_is_identifier(&token, "warning")) {
        const Message *message =
            token_is_identifier(&token, "error") ? &msg_error_directive : &msg_warning_directive;
        const Name *text = read_quoted(pp, lexer);
        if (text) pp_report(pp, loc, PARTIAL_DIAGNOSTIC(*message, arg_name(text)));
    }
}

static void check_message(Preprocessor *pp, Lexer *lexer, Loc loc) {
    for (Token token; lexer_next(lexer, &token), token.kind != TOKEN_END;) {
        token.loc = (uint32_t)loc;
        if (token.kind == TOKEN_OTHER)
            context_report(pp->context, lexer_diagnose_invalid_token(pp->memory, &token));
    }
}

void pp_handle_pragma(Preprocessor *pp, Lexer *lexer, Loc loc) {
    Token token;
    lexer_next(lexer, &token);
    if (token_is_identifier(&token, "GCC") || token_is_identifier(&token, "clang"))
        handle_compiler_pragma(pp, lexer, loc);
    else if (token_is_identifier(&token, "message"))
        check_message(pp, lexer, loc);
    else if (token_is_identifier(&token, "once"))
        handle_pragma_once(pp);
    else if (token_is_identifier(&token, "pack"))
        handle_pragma_pack(pp, lexer, loc);
    else if (token_is_identifier(&token, "ms_struct"))
        reject_layout_pragma(pp, lexer, &token, "on", loc);
    else if (token_is_identifier(&token, "options") || token_is_identifier(&token, "align"))
        reject_layout_pragma(pp, lexer, &token, "packed", loc);
    else if (token_is_identifier(&token, "scalar_storage_order") && pp->language.is_c)
        reject_layout_pragma(pp, lexer, &token, pp->target->is_big_endian ? "little" : "big", loc);
    else if (token_is_identifier(&token, "push_macro") || token_is_identifier(&token, "pop_macro"))
        push_or_pop_macro(pp, lexer, &token, loc);
}
