#include "frontend/preprocess/internal.h"

#include <string.h>

bool pp_report_with_macro(Preprocessor *pp, Loc loc, const PartialDiagnostic *partial,
                          const Macro *macro) {
    if (pp->is_aborted) return false;
    bool is_warning = partial->message->reason == REASON_NONE;
    if (is_warning && source_is_system(&pp->context->sources, loc)) return false;
    Diagnostic *diagnostic = diagnostic_new(pp->memory, loc, partial);
    if (macro && macro->loc)
        diagnostic_note(diagnostic, macro->loc,
                        PARTIAL_DIAGNOSTIC(msg_macro_defined_here, arg_name(macro->name)));
    context_report(pp->context, diagnostic);
    return false;
}

bool pp_report(Preprocessor *pp, Loc loc, const PartialDiagnostic *partial) {
    return pp_report_with_macro(pp, loc, partial, NULL);
}

bool pp_report_expected(Preprocessor *pp, const Token *found, const char *what) {
    const Message *message = found->kind == TOKEN_END ? &msg_pp_expected : &msg_pp_expected_instead;
    return pp_report(
        pp, found->loc,
        PARTIAL_DIAGNOSTIC(*message, arg_string(what), arg_string(token_spelling(found))));
}

bool pp_report_fatal(Preprocessor *pp, Loc loc, const PartialDiagnostic *partial) {
    pp_report(pp, loc, partial);
    pp->is_aborted = true;
    return false;
}

bool pp_stack_is_low(Preprocessor *pp, Loc loc, const char *what) {
    if (!context_stack_is_low(pp->context)) return false;
    pp_report_fatal(pp, loc, PARTIAL_DIAGNOSTIC(msg_pp_stack_limit, arg_string(what)));
    return true;
}

bool pp_report_token_limit(Preprocessor *pp, Loc loc) {
    pp->tokens_left = 0;
    return pp_report_fatal(
        pp, loc, PARTIAL_DIAGNOSTIC(msg_token_limit, arg_unsigned(pp->context->limits.tokens)));
}

void pp_add_symbols(Preprocessor *pp) {
    enum { BATCH = 256 };
    uint32_t count = pp->context->names.names.count + BATCH;
    vec_reserve(pp->memory, &pp->symbols, count);
    memset(pp->symbols.items + pp->symbols.count, 0, (count - pp->symbols.count) * sizeof(Symbol));
    pp->symbols.count = count;
}

bool preprocessor_is_keyword(Preprocessor *pp, const Name *name) {
    return pp_get_symbol(pp, name)->keyword != 0;
}

static void register_keywords(Preprocessor *pp) {
    enum { ALL = 1, C = 2, C23 = 4, CXX = 8, CXX20 = 16, GNU = 32, C99 = 64 };
    static const struct {
        char spelling[30];
        uint8_t kind, languages;
    } keywords[] = {
#define KEYWORD(kind, spelling, languages) {spelling, TOKEN_##kind, languages},
#define ALIAS KEYWORD
#include "frontend/lex/tokens.def"
    };
    Language language = pp->language;
    unsigned active = ALL | (language.is_c ? C : CXX) | (language.is_gnu ? GNU : 0);
    if (language.is_c && language.year >= 1999) active |= C99;
    if (language.is_c && language.year >= 2023) active |= C23;
    if (language_is_cxx_since(language, 2020)) active |= CXX20;
    for (size_t i = 0; i < COUNT_OF(keywords); ++i)
        if (keywords[i].languages & active)
            pp_get_symbol(pp, pp_intern(pp, keywords[i].spelling))->keyword = keywords[i].kind;
}

static void register_directives(Preprocessor *pp) {
#define DIRECTIVE(id, spelling) \
    pp_get_symbol(pp, pp_intern(pp, spelling))->directive = DIRECTIVE_##id;
#include "frontend/preprocess/directives.def"
}

Preprocessor *preprocessor_new(Context *context, Arena *arena, const Target *target,
                               const PreprocessorOptions *options) {
    Preprocessor *pp = ARENA_NEW(arena, Preprocessor);
    *pp = (Preprocessor){
        .context = context,
        .memory = &context->memory,
        .arena = arena,
        .target = target,
        .options = options,
        .language = options->language,
        .defined = name_from(&context->names, "defined"),
        .va_args = name_from(&context->names, "__VA_ARGS__"),
        .va_opt = name_from(&context->names, "__VA_OPT__"),
        .scratch.memory = &context->memory,
        .files = {.context = context, .arena = arena, .options = options},
    };
    register_keywords(pp);
    register_directives(pp);
    vec_push(pp->memory, &pp->output, (Token){.kind = TOKEN_END});
    return pp;
}

/* The blank line keeps a trailing backslash from splicing the next option. */
static void add_macro_option(StringBuffer *text, MacroOption option) {
    int name_length = (int)strcspn(option.text, "=\r\n");
    const char *value = option.text[name_length] == '=' ? option.text + name_length + 1 : "1";
    if (option.action == MACRO_UNDEFINE)
        string_buffer_format(text, "#undef %.*s\n\n", name_length, option.text);
    else
        string_buffer_format(text, "#define %.*s %.*s\n\n", name_length, option.text,
                             (int)strcspn(value, "\r\n"), value);
}

static void enter_command_line(Preprocessor *pp) {
    const PreprocessorOptions *options = pp->options;
    StringBuffer *text = pp_get_scratch_buffer(pp);
    for (uint32_t i = 0; i < options->macros.count; ++i)
        add_macro_option(text, options->macros.items[i]);
    for (uint32_t i = 0; i < options->forced_includes.count; ++i)
        string_buffer_format(text, "#include \"%s\"\n", options->forced_includes.items[i]);
    if (!text->length) return;
    const char *copy = arena_string(&pp->context->arena, text->bytes, text->length);
    if (pp_push_input(pp, "<command line>", copy, text->length, NO_LOC))
        pp->input->is_command_line = true;
}

/* Predefined macro names are reserved, except `linux` and `unix`, and any other macro needs a
 * directive. So plain arithmetic can skip defining them. */
static bool may_name_predefined_macros(const Preprocessor *pp, const char *text) {
    return strpbrk(text, "_#%\\") || pp->language.is_gnu || pp->options->macros.count ||
           pp->options->forced_includes.count;
}

void pp_ensure_predefined_macros(Preprocessor *pp) {
    if (pp->has_predefined_macros) return;
    pp->has_predefined_macros = true;
    pp_define_built_in_macros(pp);
    pp_predefine(pp);
}

static void start_run(Preprocessor *pp, const char *path, const char *text, size_t length) {
    Context *context = pp->context;
    pp->is_aborted = false;
    pp->tokens_left = context->limits.tokens;
    pp->bytes_left = context->limits.source_size;
    if (length > pp->bytes_left && !pp_charge_bytes(pp, length, NO_LOC)) return;
    text = arena_string(&context->arena, text, length);
    if (!pp->has_predefined_macros && may_name_predefined_macros(pp, text))
        pp_ensure_predefined_macros(pp);
    if (!pp_push_input(pp, pp_intern(pp, path)->text, text, length, NO_LOC)) return;
    if (!pp->has_run) enter_command_line(pp);
    pp->has_run = true;
}

bool preprocessor_run(Preprocessor *pp, const char *path, const char *text, size_t length,
                      TokenRange *appended) {
    appended->begin = pp->output.count;
    start_run(pp, path, text, length);
    Token end = {.kind = TOKEN_END, .flags = TOKEN_STARTS_LINE};
    while (pp->input) {
        pp_read_input(pp);
        end.loc = lexer_get_location(&pp->input->lexer);
        pp_drop_expansions(pp);
        pp_pop_input(pp);
    }
    vec_push(pp->memory, &pp->output, end);
    appended->end = pp->output.count;
    return !pp->is_aborted;
}

const TokenList *preprocessor_get_tokens(const Preprocessor *pp) { return &pp->output; }

FileReadList preprocessor_get_files_read(const Preprocessor *pp) { return pp->files_read; }

const Name *preprocessor_get_macro_spelling(Preprocessor *pp, const Name *name) {
    const Macro *macro = pp_get_symbol(pp, name)->macro;
    bool is_one_token = macro && macro->form == MACRO_OBJECT && macro->item_count == 1;
    return is_one_token ? macro->items[0].token.spelling : NULL;
}

StringList preprocessor_get_input_macros(Preprocessor *pp) {
    StringList names = {0};
    for (uint32_t i = 0; i < pp->input_macros.count; ++i) {
        const Macro *macro = pp->input_macros.items[i];
        if (pp_get_symbol(pp, macro->name)->macro == macro)
            vec_push(pp->arena, &names, macro->name->text);
    }
    return names;
}
