/* print.c: prints tokens and macros as text, for -E. */
#include "frontend/preprocess/internal.h"

#include <ctype.h>
#include <string.h>

/* A longer run of blank lines is replaced by a line marker. */
enum { MAX_BLANK_LINES = 8 };

typedef struct Printer {
    StringBuffer *out;
    bool has_line_markers;
    bool is_in_line;
    const char *path;
    uint32_t line;
    uint32_t packing;
    bool is_system;
} Printer;

static void end_line(Printer *printer) {
    if (!printer->is_in_line) return;
    string_buffer_append_char(printer->out, '\n');
    printer->is_in_line = false;
    ++printer->line;
}

static void move_to_position(Printer *printer, Position position, const Token *token) {
    bool is_same_file = position.path == printer->path;
    bool is_later = position.line > printer->line;
    if (printer->is_in_line && is_same_file && !is_later && !(token->flags & TOKEN_STARTS_LINE))
        return;
    end_line(printer);
    bool is_system = token->flags & TOKEN_IN_SYSTEM_HEADER;
    uint32_t gap = position.line - printer->line;
    if (printer->has_line_markers) {
        if (is_same_file && is_system == printer->is_system && gap <= MAX_BLANK_LINES) {
            while (gap--) string_buffer_append_char(printer->out, '\n');
        } else {
            string_buffer_format(printer->out, "# %u \"", position.line);
            pp_append_escaped(printer->out, position.path);
            string_buffer_append(printer->out, is_system ? "\" 3\n" : "\"\n");
        }
    }
    printer->path = position.path;
    printer->line = position.line;
    printer->is_system = is_system;
    for (uint32_t i = 0; i + 1 < position.column && isblank((unsigned char)position.line_text[i]);
         ++i)
        string_buffer_append_char(printer->out, position.line_text[i]);
}

static bool is_word_like(const Token *token) {
    return token->kind < TOKEN_LEFT_PAREN || token->kind > TOKEN_HASH_HASH ||
           isalpha((unsigned char)token_spelling(token)[0]);
}

/* Whether `left` and `right` might lex differently without a space between them. */
static bool might_concatenate(const Token *left, const Token *right) {
    static const char joining[] = "+-*/%^&|<>=!.:#";
    const char *before = token_spelling(left), *after = token_spelling(right);
    bool were_adjacent = !((left->flags | right->flags) & TOKEN_FROM_MACRO) &&
                         left->loc + strlen(before) == right->loc;
    if (were_adjacent) return false;
    if (is_word_like(left))
        return is_word_like(right) || (left->kind != TOKEN_IDENTIFIER &&
                                       left->kind <= TOKEN_EMBED && strchr(".+-", *after));
    if (is_word_like(right)) return left->kind == TOKEN_DOT && right->kind != TOKEN_IDENTIFIER;
    return strchr(joining, *before) && strchr(joining, *after);
}

static void print_token(Printer *printer, const Token *token) {
    if (token->kind == TOKEN_EMBED) {
        for (size_t i = 0; i < token->embedded->size; ++i) {
            if (i) string_buffer_append_char(printer->out, ',');
            string_buffer_append_unsigned(printer->out, token->embedded->bytes[i]);
        }
        return;
    }
    const char *spelling = token_spelling(token);
    string_buffer_append(printer->out, spelling);
    for (const char *cursor = spelling; (cursor = strchr(cursor, '\n')); ++cursor) ++printer->line;
}

static void print_packing(Printer *printer, uint32_t packing) {
    if (packing == printer->packing) return;
    end_line(printer);
    string_buffer_format(printer->out, "#pragma pack(%.0u)\n", packing);
    printer->packing = packing;
    ++printer->line;
}

void preprocessor_print(Preprocessor *pp, TokenRange range, bool line_markers, StringBuffer *out) {
    Printer printer = {.out = out, .has_line_markers = line_markers};
    for (TokenIndex i = range.begin; i < range.end; ++i) {
        const Token *token = &pp->output.items[i];
        if (token->kind == TOKEN_END) continue;
        print_packing(&printer, preprocessor_get_packing(pp, i));
        move_to_position(&printer, source_position(&pp->context->sources, token->loc), token);
        if (printer.is_in_line &&
            (token->flags & TOKEN_AFTER_SPACE || might_concatenate(token - 1, token)))
            string_buffer_append_char(out, ' ');
        print_token(&printer, token);
        printer.is_in_line = true;
    }
    end_line(&printer);
}

static void print_parameters(const Preprocessor *pp, const Macro *macro, StringBuffer *out) {
    string_buffer_append_char(out, '(');
    for (uint32_t i = 0; i < macro->parameter_count; ++i) {
        const Name *name = macro->parameters[i].spelling;
        if (i) string_buffer_append_char(out, ',');
        if (name != pp->va_args) string_buffer_append(out, name->text);
    }
    string_buffer_append(out, macro->is_variadic ? "...)" : ")");
}

static void print_items(const ReplacementItem *items, uint32_t count, StringBuffer *out) {
    for (const ReplacementItem *item = items; item < items + count; ++item) {
        if (item->token.flags & TOKEN_AFTER_SPACE) string_buffer_append_char(out, ' ');
        if (item->is_stringized) string_buffer_append_char(out, '#');
        string_buffer_append(out, token_spelling(&item->token));
        bool pastes_next = item->pastes_next;
        if (item->kind == ITEM_VA_OPT) {
            string_buffer_append_char(out, '(');
            print_items(item + 1, item->number, out);
            string_buffer_append_char(out, ')');
            item += item->number;
        }
        if (pastes_next)
            string_buffer_append(out, item[1].token.flags & TOKEN_AFTER_SPACE ? " ##" : "##");
    }
}

void preprocessor_print_macros(Preprocessor *pp, StringBuffer *out) {
    pp_ensure_predefined_macros(pp);
    for (uint32_t i = 0; i < pp->symbols.count; ++i) {
        Macro *macro = pp->symbols.items[i].macro;
        if (!macro || macro->form == MACRO_BUILT_IN) continue;
        if (macro->form == MACRO_UNLEXED) pp_lex_predefined(pp, macro);
        string_buffer_format(out, "#define %s", macro->name->text);
        if (macro->form == MACRO_FUNCTION) print_parameters(pp, macro, out);
        string_buffer_append_char(out, ' ');
        print_items(macro->items, macro->item_count, out);
        string_buffer_append_char(out, '\n');
    }
}
