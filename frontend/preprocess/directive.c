/* directive.c: directive dispatch, and #line, #error and #warning. */
#include "frontend/preprocess/internal.h"

#include "frontend/lex/literal.h"

#include <string.h>

Directive pp_read_directive_name(Preprocessor *pp, Token *name) {
    pp->input->lexer.stops_at_newline = true;
    lexer_next(&pp->input->lexer, name);
    if (name->kind != TOKEN_IDENTIFIER) return DIRECTIVE_NONE;
    return pp_get_symbol(pp, name->spelling)->directive;
}

void pp_expect_end_of_line(Preprocessor *pp) {
    Token token;
    pp_next_unexpanded(pp, &token);
    if (token.kind != TOKEN_END) pp_report(pp, token.loc, PARTIAL_DIAGNOSTIC(msg_extra_tokens));
}

void pp_end_directive(Preprocessor *pp) {
    pp_drop_expansions(pp);
    lexer_skip_line(&pp->input->lexer);
    pp->input->lexer.stops_at_newline = false;
}

/* The number is decimal, even with a leading zero. */
static bool read_line_number(const Token *token, uint32_t *line) {
    if (token->kind != TOKEN_NUMBER) return false;
    uint64_t value = 0;
    for (const char *cursor = token->spelling->text; *cursor; ++cursor) {
        if (*cursor == '\'') continue;
        value = value * 10 + (uint64_t)(*cursor - '0');
        if (*cursor < '0' || *cursor > '9' || value > UINT32_MAX) return false;
    }
    *line = (uint32_t)value;
    return true;
}

static const char *read_file_name(Preprocessor *pp, const Token *token) {
    if (token->kind != TOKEN_STRING || token->spelling->text[0] != '"') {
        pp_report_expected(pp, token, "a file name in double quotes");
        return NULL;
    }
    LiteralReader reader = {pp->context, pp->target, pp->language, pp->arena};
    StringLiteral name;
    return literal_read_string(&reader, token, 1, &name) ? pp_intern(pp, name.units)->text : NULL;
}

/* Handles #line, [cpp.line], and the line marker `# 12 "file" 3` that -E writes, where flag 3 means
 * a system header. */
static void renumber_lines(Preprocessor *pp, Token token, bool is_marker) {
    Source *source = pp->input->source;
    LineMark mark = {.path = source->marks.count ? vec_last(&source->marks).path : source->path};
    if (!read_line_number(&token, &mark.line)) {
        pp_report_expected(pp, &token, "a line number below 4294967296");
        return;
    }
    pp_next(pp, &token);
    if (token.kind != TOKEN_END && !(mark.path = read_file_name(pp, &token))) return;
    Lexer *lexer = &pp->input->lexer;
    if (is_marker && token.kind != TOKEN_END) {
        lexer->flags &= ~TOKEN_IN_SYSTEM_HEADER;
        for (uint32_t flag = 0; pp_next(pp, &token), token.kind != TOKEN_END;) {
            if (!read_line_number(&token, &flag) || flag < 1 || flag > 4)
                pp_report_expected(pp, &token, "a line marker flag from 1 to 4");
            else if (flag == 3)
                lexer->flags |= TOKEN_IN_SYSTEM_HEADER;
        }
    }
    mark.is_system = lexer->flags & TOKEN_IN_SYSTEM_HEADER;
    pp_expect_end_of_line(pp);
    pp_end_directive(pp);
    mark.offset = lexer_get_location(lexer) - source->start + 1;
    source_mark_line(&pp->context->sources, source, mark);
}

/* Reports #error or #warning with the line as written, even in a system header. */
static void report_directive_message(Preprocessor *pp, const Message *message, const Token *name) {
    Lexer *lexer = &pp->input->lexer;
    StringBuffer *text = pp_get_scratch_buffer(pp);
    string_buffer_format(text, "#%s", name->spelling->text);
    for (Token token; lexer_next(lexer, &token), token.kind != TOKEN_END;) {
        if (token.flags & TOKEN_AFTER_SPACE) string_buffer_append_char(text, ' ');
        string_buffer_append(text, token_spelling(&token));
    }
    string_buffer_truncate(text, strcspn(text->bytes, "\r"));
    context_report(pp->context,
                   diagnostic_new(pp->memory, name->loc,
                                  PARTIAL_DIAGNOSTIC(*message, arg_string(text->bytes))));
}

void pp_handle_directive(Preprocessor *pp, const Token *hash) {
    Token name;
    TokenList replacement = {0};
    Directive directive = pp_read_directive_name(pp, &name);
    switch (directive) {
    case DIRECTIVE_DEFINE: pp_handle_define(pp); break;
    case DIRECTIVE_UNDEF: pp_handle_undef(pp); break;
    case DIRECTIVE_IMPORT:
    case DIRECTIVE_INCLUDE:
    case DIRECTIVE_INCLUDE_NEXT: pp_handle_include(pp, directive); return;
    case DIRECTIVE_EMBED: replacement = pp_handle_embed(pp); break;
    case DIRECTIVE_ERROR: report_directive_message(pp, &msg_error_directive, &name); break;
    case DIRECTIVE_WARNING: report_directive_message(pp, &msg_warning_directive, &name); break;
    case DIRECTIVE_PRAGMA: pp_handle_pragma(pp, &pp->input->lexer, name.loc); break;
    case DIRECTIVE_IDENT:
    case DIRECTIVE_SCCS: break;
    case DIRECTIVE_LINE:
        pp_next(pp, &name);
        renumber_lines(pp, name, false);
        break;
    case DIRECTIVE_NONE:
        if (name.kind == TOKEN_NUMBER)
            renumber_lines(pp, name, true);
        else if (name.kind != TOKEN_END)
            pp_report(pp, name.loc,
                      PARTIAL_DIAGNOSTIC(msg_unknown_directive, arg_string(token_spelling(&name))));
        break;
    default: pp_handle_conditional(pp, directive, hash, &name); return;
    }
    pp_end_directive(pp);
    pp_push_tokens(pp, replacement, NULL);
}
