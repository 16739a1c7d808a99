/* preprocessor.h: translation phases 1 to 4, from files to the unit's array of tokens.
 *
 * A Preprocessor belongs to one translation unit and is freed with its context. Macros stay defined
 * between runs, so that later input (-e) sees them. Errors are reported to the context, and
 * preprocessing continues unless the error is fatal. */
#ifndef FRONTEND_PREPROCESS_PREPROCESSOR_H
#define FRONTEND_PREPROCESS_PREPROCESSOR_H

#include "bytecode/ast/target.h"
#include "frontend/language.h"
#include "frontend/lex/token.h"
#include "support/context.h"

typedef VEC(const char *) StringList;

typedef struct FileRead {
    const char *path;
    bool is_system;
} FileRead;

typedef VEC(FileRead) FileReadList;

typedef enum MacroAction { MACRO_DEFINE, MACRO_UNDEFINE } MacroAction;

typedef struct MacroOption {
    MacroAction action;
    const char *text; /* the argument of -D or -U */
} MacroOption;

/* Feature queries that only semantic analysis can answer. */
typedef enum Probe { PROBE_BUILTIN, PROBE_GNU_ATTRIBUTE, PROBE_STANDARD_ATTRIBUTE } Probe;

typedef struct PreprocessorOptions {
    Language language;
    StringList quote_paths, include_paths, system_paths, after_paths, embed_paths;
    StringList forced_includes;
    VEC(MacroOption) macros;
    const char *sysroot;
    bool no_standard_includes, no_standard_cxx_includes;
    bool prefers_libcxx; /* even if libstdc++ is installed */
    /* A run may start while the tokens are being parsed, so a reallocation must keep the old array
     * valid. */
    bool is_reentered;
    /* Returns the value of __has_builtin(name) or an attribute query. An attribute `name` may be
     * scoped, as in "gnu::packed". */
    long (*probe)(Probe probe, const char *name, Language language);
    /* If set, a file for which it returns false is treated as missing. */
    bool (*may_read)(void *user, const char *path);
    void *may_read_user;
} PreprocessorOptions;

typedef struct Preprocessor Preprocessor;

/* `options` and `target` must outlive the preprocessor. */
Preprocessor *preprocessor_new(Context *context, Arena *arena, const Target *target,
                               const PreprocessorOptions *options);

/* Appends the tokens of `text`, with keywords recognized, followed by one TOKEN_END. The first run
 * starts with the forced includes. `path` and `text` are copied. Returns false after a fatal error,
 * such as a missing header or an exceeded limit. */
bool preprocessor_run(Preprocessor *preprocessor, const char *path, const char *text, size_t length,
                      TokenRange *appended);
/* Token 0 is a TOKEN_END with no location. A later run may reallocate the items. */
const TokenList *preprocessor_get_tokens(const Preprocessor *preprocessor);
/* Returns the #pragma pack alignment in effect at token `index`, or 0. */
uint32_t preprocessor_get_packing(const Preprocessor *preprocessor, TokenIndex index);

/* Writes `range` as -E does: text that preprocesses to the same tokens. */
void preprocessor_print(Preprocessor *preprocessor, TokenRange range, bool line_markers,
                        StringBuffer *out);
/* Writes a #define for each currently defined macro, as -dM does. */
void preprocessor_print_macros(Preprocessor *preprocessor, StringBuffer *out);
/* Returns the directories that #include <...> searches, in order. */
StringList preprocessor_get_search_path(Preprocessor *preprocessor);
/* Whether `name` is a keyword in the unit's language. */
bool preprocessor_is_keyword(Preprocessor *pp, const Name *name);
/* Returns the spelling of the replacement if `name` is an object-like macro with exactly one token;
 * otherwise NULL. */
const Name *preprocessor_get_macro_spelling(Preprocessor *pp, const Name *name);
/* Returns the files read so far, in order. */
FileReadList preprocessor_get_files_read(const Preprocessor *preprocessor);
/* Returns the object-like macros that the input defined and that are still defined, in order of
 * definition. Excludes predefined and command-line macros. */
StringList preprocessor_get_input_macros(Preprocessor *preprocessor);

#endif
