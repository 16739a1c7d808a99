/* internal.h: the state and functions that the preprocessor's files share. Private to this
 * directory.
 *
 * Tokens come from the innermost Expansion, or else from the innermost Input, whose directives are
 * executed as they are reached. The end of an input, of a directive's line and of an argument being
 * expanded each yield TOKEN_END repeatedly. So does every read after pp_report_fatal. */
#ifndef FRONTEND_PREPROCESS_INTERNAL_H
#define FRONTEND_PREPROCESS_INTERNAL_H

#include "frontend/lex/lexer.h"
#include "frontend/preprocess/file.h"
#include "frontend/preprocess/messages.def"
#include "frontend/preprocess/search_path.h"

enum { TOKEN_SPACING = TOKEN_STARTS_LINE | TOKEN_AFTER_SPACE };

typedef enum Directive {
    DIRECTIVE_NONE,
#define DIRECTIVE(id, spelling) DIRECTIVE_##id,
#include "frontend/preprocess/directives.def"
} Directive;

typedef enum ReplacementItemKind { ITEM_TOKEN, ITEM_PARAMETER, ITEM_VA_OPT } ReplacementItemKind;

/* One element of a replacement list, with any preceding # and following ## recorded as flags. */
typedef struct ReplacementItem {
    Token token;
    uint8_t kind; /* ReplacementItemKind */
    bool is_stringized, pastes_next;
    uint32_t number; /* the parameter index, or the number of items in a __VA_OPT__ */
} ReplacementItem;

/* Replaces `token`, the macro's name, with its value. Returns false if the macro expands to
 * nothing. */
typedef bool BuiltInMacro(Preprocessor *pp, Token *token);

typedef enum MacroForm {
    MACRO_OBJECT,
    MACRO_FUNCTION,
    MACRO_BUILT_IN,
    MACRO_UNLEXED, /* a predefined macro before its first use */
} MacroForm;

typedef struct Macro {
    const Name *name;
    union {
        const ReplacementItem *items;
        BuiltInMacro *compute;
        const char *unlexed;
    };
    const Token *parameters;
    uint32_t item_count;
    uint32_t parameter_count; /* includes the variadic parameter */
    uint32_t loc;
    uint8_t form; /* MacroForm */
    bool is_variadic;
    bool is_expanding;
    bool has_unlexed_parameters;
} Macro;

/* The preprocessor's data for one Name. */
typedef struct Symbol {
    Macro *macro;
    uint32_t parameter; /* 1-based parameter index while a definition is read, or 0 */
    uint16_t keyword;   /* TokenKind, or 0 */
    uint8_t directive;  /* Directive */
    bool is_poisoned;
} Symbol;

typedef struct Expansion {
    const Token *next, *end;
    Macro *macro;     /* may be NULL */
    TokenList buffer; /* the owned storage, if any */
    bool is_barrier;  /* its end yields TOKEN_END instead of popping it */
} Expansion;

typedef struct Argument {
    TokenRange unexpanded, expanded;
    bool is_expanded;
} Argument;

/* One macro invocation. Its arguments start at `first_argument` in Preprocessor.arguments. */
typedef struct Invocation {
    Macro *macro;
    Token name;
    TokenList unexpanded, expanded; /* the tokens of all arguments */
    uint32_t first_argument;
    bool omits_variadic;
} Invocation;

typedef struct Conditional {
    uint32_t loc;
    bool was_taken, has_else;
    const Name *guard; /* the candidate include guard macro, or NULL */
} Conditional;

typedef struct Input {
    Lexer lexer;
    Source *source;
    File *file;              /* NULL for text that the caller supplied */
    uint32_t next_directory; /* where #include_next resumes; 0 if not found by a search */
    uint32_t first_loc;      /* location of the first token */
    uint32_t outer_conditionals;
    uint32_t depth;
    bool is_command_line;
} Input;

/* The result of a header search. */
typedef struct FoundFile {
    File *file; /* NULL if not found */
    const Name *path;
    uint32_t next_directory;
    bool is_system;
} FoundFile;

typedef struct Packing {
    TokenIndex from;
    uint32_t alignment;
} Packing;

typedef struct PushedPacking {
    const Name *label;
    uint32_t alignment;
} PushedPacking;

struct Preprocessor {
    Context *context;
    Memory *memory;
    Arena *arena;
    const Target *target;
    const PreprocessorOptions *options;
    Language language;
    const Name *defined, *va_args, *va_opt;

    /* Allocated from `memory`. */
    TokenList output;
    VEC(Symbol) symbols; /* indexed by Name.id */
    VEC(Input) inputs;
    VEC(Conditional) conditionals;
    VEC(Expansion) expansions;
    VEC(Argument) arguments;
    VEC(TokenList) free_buffers;
    VEC(ReplacementItem) items; /* the replacement list being read */
    StringBuffer scratch;       /* clobbered by reading a token */

    /* Allocated from `arena`. */
    FileTable files;
    FileReadList files_read; /* each distinct path that a search has found */
    Map found_paths;
    SearchPath search_path; /* empty until first use */
    VEC(Macro *) input_macros;
    Map pushed_macros;
    VEC(Packing) packings;
    VEC(PushedPacking) pushed_packings;

    Input *input; /* the last of `inputs` */
    uint64_t tokens_left, bytes_left;
    int64_t start_time; /* 0 until first use */
    uint32_t counter;
    uint32_t argument_depth;
    uint16_t pending_spacing; /* spacing flags of a macro's name, for the next token */
    bool has_run, has_predefined_macros, is_aborted;
    bool has_poisoned; /* #pragma GCC poison has been used */
};

/* ---- preprocessor.c ---- */

/* These always return false. A warning in a system header is suppressed. */
bool pp_report(Preprocessor *pp, Loc loc, const PartialDiagnostic *partial);
bool pp_report_with_macro(Preprocessor *pp, Loc loc, const PartialDiagnostic *partial,
                          const Macro *macro);
bool pp_report_expected(Preprocessor *pp, const Token *found, const char *what);
/* Reports an error and aborts the run. Always returns false. */
bool pp_report_fatal(Preprocessor *pp, Loc loc, const PartialDiagnostic *partial);
/* If the stack is low, aborts the run and returns true. `what` begins the message, such as "macros
 * nest". */
bool pp_stack_is_low(Preprocessor *pp, Loc loc, const char *what);
bool pp_report_token_limit(Preprocessor *pp, Loc loc);
void pp_add_symbols(Preprocessor *pp);
void pp_ensure_predefined_macros(Preprocessor *pp);

/* Charges `count` to the token limit. All work is charged, so a run terminates even if it yields no
 * tokens. */
static inline bool pp_charge_tokens(Preprocessor *pp, uint64_t count, Loc loc) {
    if (UNLIKELY(count > pp->tokens_left)) return pp_report_token_limit(pp, loc);
    pp->tokens_left -= count;
    return true;
}

/* The pointer is valid until the next call. */
static inline Symbol *pp_get_symbol(Preprocessor *pp, const Name *name) {
    if (UNLIKELY(name->id >= pp->symbols.count)) pp_add_symbols(pp);
    return &pp->symbols.items[name->id];
}

static inline const Name *pp_intern(Preprocessor *pp, const char *text) {
    return name_from(&pp->context->names, text);
}

static inline StringBuffer *pp_get_scratch_buffer(Preprocessor *pp) {
    string_buffer_truncate(&pp->scratch, 0);
    return &pp->scratch;
}

static inline bool token_is_identifier(const Token *token, const char *word) {
    return token->kind == TOKEN_IDENTIFIER && name_is(token->spelling, word);
}

/* ---- expand.c ---- */

void pp_next(Preprocessor *pp, Token *token);
void pp_next_unexpanded(Preprocessor *pp, Token *token);
/* Appends tokens to the output until an input ends. */
void pp_read_input(Preprocessor *pp);
/* Reads a token without expanding it, and reports an error unless it is of `kind`. */
bool pp_expect(Preprocessor *pp, TokenKind kind);
/* Appends to `out` the tokens up to the ')' that matches the '(' just read, marked
 * TOKEN_NEVER_EXPANDS. */
bool pp_read_parenthesized(Preprocessor *pp, TokenList *out);
/* Whether the next token comes directly from the input's lexer. */
bool pp_reads_input(Preprocessor *pp);
/* Appends to `out` the full expansion of `count` tokens, which must not move during the call. */
void pp_expand_list(Preprocessor *pp, const Token *tokens, size_t count, TokenList *out);
/* Takes ownership of `buffer`, whose tokens are read next. `macro`, if not NULL, is disabled until
 * they end. */
void pp_push_tokens(Preprocessor *pp, TokenList buffer, Macro *macro);
void pp_drop_expansions(Preprocessor *pp);
TokenList pp_acquire_buffer(Preprocessor *pp);
void pp_release_buffer(Preprocessor *pp, TokenList buffer);

/* ---- substitute.c ---- */

/* Fills `out`, which must be empty, with the macro's replacement, ready for rescanning. */
void pp_substitute(Preprocessor *pp, Invocation *invocation, TokenList *out);
/* Appends `string`, escaped for use in a string literal. */
void pp_append_escaped(StringBuffer *text, const char *string);

/* ---- define.c ---- */

void pp_handle_define(Preprocessor *pp);
void pp_handle_undef(Preprocessor *pp);
/* Reads the macro name of a directive. Returns NULL after an error. */
const Name *pp_read_macro_name(Preprocessor *pp, Token *token);
void pp_lex_predefined(Preprocessor *pp, Macro *macro);

/* ---- built_in_macro.c, predefined.c ---- */

void pp_define_built_in_macros(Preprocessor *pp);
void pp_predefine(Preprocessor *pp);

/* ---- directive.c ---- */

/* Executes the directive whose `#` was just read. */
void pp_handle_directive(Preprocessor *pp, const Token *hash);
/* Reads the name after a `#`. From then on, the end of the line yields TOKEN_END. */
Directive pp_read_directive_name(Preprocessor *pp, Token *name);
/* Warns if the directive has more tokens. */
void pp_expect_end_of_line(Preprocessor *pp);
/* Skips the rest of the directive. */
void pp_end_directive(Preprocessor *pp);

/* ---- conditional.c, condition.c ---- */

void pp_handle_conditional(Preprocessor *pp, Directive directive, const Token *hash,
                           const Token *name);

typedef struct ConditionValue {
    uint64_t bits;
    bool is_unsigned;
} ConditionValue;

/* Reads an expression and the `end` token after it. */
bool pp_evaluate(Preprocessor *pp, TokenKind end, ConditionValue *value);

/* ---- include.c ---- */

/* Pushes `text` on the include stack. `path` and `text` must outlive the context. Returns false
 * after a fatal error. */
bool pp_push_input(Preprocessor *pp, const char *path, const char *text, size_t length, Loc from);
void pp_pop_input(Preprocessor *pp);
void pp_mark_system_header(Preprocessor *pp);
void pp_handle_include(Preprocessor *pp, Directive directive);
/* Reads <name> or "name" with its delimiters, expanding macros. Returns NULL after an error. */
const Name *pp_read_header_name(Preprocessor *pp, Loc *loc);
/* `directive` is #include, #include_next or #embed. Appends each directory searched to `searched`,
 * which may be NULL. */
FoundFile pp_find_file(Preprocessor *pp, Directive directive, const Name *header,
                       StringBuffer *searched);
/* As pp_find_file, but a missing file is a fatal error. */
FoundFile pp_require_file(Preprocessor *pp, Directive directive, const Name *header, Loc loc);
/* Reads up to `max_size` bytes, or one more than the source size limit allows. A failure is
 * fatal. */
bool pp_read_file(Preprocessor *pp, FoundFile found, uint64_t max_size, Loc loc);
bool pp_charge_bytes(Preprocessor *pp, uint64_t count, Loc loc);

/* ---- embed.c, pragma.c ---- */

typedef enum EmbedStatus { EMBED_NOT_FOUND, EMBED_FOUND, EMBED_EMPTY } EmbedStatus;

/* Returns a buffer with the tokens that replace the #embed directive. */
TokenList pp_handle_embed(Preprocessor *pp);
/* Reads the operand of __has_embed and its closing parenthesis. */
EmbedStatus pp_has_embed(Preprocessor *pp);
/* Executes the pragma in the rest of the current line of `lexer`. */
void pp_handle_pragma(Preprocessor *pp, Lexer *lexer, Loc loc);

#endif
