/* include.c: header search and the include stack, [cpp.include]. */
#include "frontend/preprocess/internal.h"

#include <fnmatch.h>
#include <string.h>

/* The minimum bytes charged to the source size limit for an included file, so that empty files
 * count. */
enum { MIN_FILE_CHARGE = 256 };

bool pp_charge_bytes(Preprocessor *pp, uint64_t count, Loc loc) {
    if (count > pp->bytes_left)
        return pp_report_fatal(pp, loc,
                               PARTIAL_DIAGNOSTIC(msg_source_size_limit,
                                                  arg_unsigned(pp->context->limits.source_size)));
    pp->bytes_left -= count;
    return true;
}

static bool check_encoding(Preprocessor *pp, const char *path, const char *text, size_t length,
                           Loc loc) {
    const char *null_byte = memchr(text, '\0', length);
    bool has_utf16_bom = !strncmp(text, "\xff\xfe", 2) || !strncmp(text, "\xfe\xff", 2);
    bool looks_wide =
        length >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3];
    if (has_utf16_bom || looks_wide)
        return pp_report_fatal(pp, loc, PARTIAL_DIAGNOSTIC(msg_file_is_wide, arg_string(path)));
    return !null_byte || pp_report_fatal(pp, loc,
                                         PARTIAL_DIAGNOSTIC(msg_file_is_binary, arg_string(path),
                                                            arg_signed(null_byte - text)));
}

bool pp_push_input(Preprocessor *pp, const char *path, const char *text, size_t length, Loc from) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (!pp_charge_bytes(pp, from && length < MIN_FILE_CHARGE ? MIN_FILE_CHARGE : length, from))
        return false;
    size_t skipped = strncmp(text, byte_order_mark, 3) ? 0 : 3;
    Source *source = source_add(&pp->context->sources, path, text + skipped, length - skipped);
    if (!source) return pp_report_fatal(pp, from, PARTIAL_DIAGNOSTIC(msg_source_space_limit));
    if (!check_encoding(pp, path, text, length, from ? from : source->start)) return false;
    vec_push(pp->memory, &pp->inputs,
             (Input){.lexer = lexer_create_for_source(pp->context, pp->language, source),
                     .source = source,
                     .outer_conditionals = pp->conditionals.count,
                     .depth = from ? pp->input->depth + 1 : 0});
    pp->input = &vec_last(&pp->inputs);
    lexer_peek(&pp->input->lexer);
    pp->input->first_loc = lexer_get_location(&pp->input->lexer);
    return true;
}

void pp_pop_input(Preprocessor *pp) {
    for (uint32_t i = pp->input->outer_conditionals; i < pp->conditionals.count; ++i)
        pp_report(pp, pp->conditionals.items[i].loc,
                  PARTIAL_DIAGNOSTIC(msg_unterminated_conditional));
    pp->conditionals.count = pp->input->outer_conditionals;
    lexer_release(&pp->input->lexer);
    pp->input = --pp->inputs.count ? &vec_last(&pp->inputs) : NULL;
}

void pp_mark_system_header(Preprocessor *pp) {
    pp->input->source->is_system = true;
    pp->input->lexer.flags |= TOKEN_IN_SYSTEM_HEADER;
}

/* Reads a header name from the tokens after a '<' that came from a macro. */
static const Name *read_angled_tokens(Preprocessor *pp) {
    StringBuffer text = {.memory = pp->memory};
    string_buffer_append_char(&text, '<');
    Token token;
    do {
        pp_next(pp, &token);
        bool is_inner = text.length > 1 && token.kind != TOKEN_GREATER;
        if (is_inner && token.flags & TOKEN_AFTER_SPACE) string_buffer_append_char(&text, ' ');
        string_buffer_append(&text, token_spelling(&token));
        pp_charge_tokens(pp, strlen(token_spelling(&token)), token.loc);
    } while (token.kind != TOKEN_GREATER && token.kind != TOKEN_END);
    const Name *header = token.kind == TOKEN_GREATER ? pp_intern(pp, text.bytes) : NULL;
    string_buffer_free(&text);
    if (!header) pp_report_expected(pp, &token, "'>' after the file name");
    return header;
}

const Name *pp_read_header_name(Preprocessor *pp, Loc *loc) {
    if (pp_reads_input(pp)) {
        lexer_peek(&pp->input->lexer);
        *loc = lexer_get_location(&pp->input->lexer);
        const Name *header = lexer_read_header_name(&pp->input->lexer);
        if (header) return header;
    }
    Token token;
    pp_next(pp, &token);
    *loc = token.loc;
    if (token.kind == TOKEN_LESS) return read_angled_tokens(pp);
    if (token.kind == TOKEN_STRING && token.spelling->text[0] == '"') return token.spelling;
    pp_report_expected(pp, &token, "\"FILE\" or <FILE>");
    return NULL;
}

typedef struct Search {
    Preprocessor *pp;
    const Name *header;
    StringBuffer *searched;
    FoundFile found;
} Search;

/* An empty `directory` is the working directory. */
static bool search_directory(Search *search, const char *directory, size_t length) {
    Preprocessor *pp = search->pp;
    if (search->searched) {
        if (search->searched->length) string_buffer_append(search->searched, ", ");
        string_buffer_append_bytes(search->searched, length ? directory : ".", length ? length : 1);
    }
    StringBuffer *path = pp_get_scratch_buffer(pp);
    string_buffer_append_bytes(path, directory, length);
    if (length && directory[length - 1] != '/') string_buffer_append_char(path, '/');
    string_buffer_append_bytes(path, search->header->text + 1, search->header->length - 2);
    search->found.path = name_intern(&pp->context->names, string_buffer_c_str(path), path->length);
    search->found.file = file_find(&pp->files, search->found.path);
    return search->found.file;
}

static bool search_includer_directory(Search *search) {
    const char *path = search->pp->input->source->path, *slash = strrchr(path, '/');
    return search_directory(search, path, slash ? (size_t)(slash - path) + (slash == path) : 0);
}

static const SearchPath *get_search_path(Preprocessor *pp) {
    if (!pp->search_path.directories.count)
        pp->search_path = search_path_new(pp->arena, pp->target, pp->options);
    return &pp->search_path;
}

static void search_include_path(Search *search, uint32_t first) {
    const SearchPath *path = get_search_path(search->pp);
    for (uint32_t i = first; i < path->directories.count; ++i) {
        const Directory *directory = &path->directories.items[i];
        if (!search_directory(search, directory->path, strlen(directory->path))) continue;
        search->found.next_directory = i + 1;
        search->found.is_system |= directory->is_system;
        return;
    }
}

static FoundFile search_for_file(Preprocessor *pp, Directive directive, const Name *header,
                                 StringBuffer *searched) {
    Search search = {pp, header, searched, {.is_system = pp->input->source->is_system}};
    bool is_quoted = header->text[0] == '"';
    if (header->text[1] == '/') {
        search.searched = NULL;
        search_directory(&search, "", 0);
    } else if (directive == DIRECTIVE_INCLUDE_NEXT && pp->input->next_directory) {
        search_include_path(&search, pp->input->next_directory);
    } else if (is_quoted && directive != DIRECTIVE_INCLUDE_NEXT &&
               search_includer_directory(&search)) {
        search.found.next_directory = pp->input->next_directory;
    } else {
        const StringList *paths = &pp->options->embed_paths;
        for (uint32_t i = 0; directive == DIRECTIVE_EMBED && i < paths->count; ++i)
            if (search_directory(&search, paths->items[i], strlen(paths->items[i])))
                return search.found;
        search_include_path(&search, is_quoted ? 0 : get_search_path(pp)->first_angled);
    }
    return search.found;
}

/* A built-in header has no inode, and is not recorded. */
FoundFile pp_find_file(Preprocessor *pp, Directive directive, const Name *header,
                       StringBuffer *searched) {
    FoundFile found = search_for_file(pp, directive, header, searched);
    if (found.file && found.file->inode && !map_get(&pp->found_paths, found.path)) {
        map_put(pp->arena, &pp->found_paths, found.path, found.file);
        vec_push(pp->arena, &pp->files_read, (FileRead){found.path->text, found.is_system});
    }
    return found;
}

/* Whether `header`, with its delimiters, is one that GCC and Clang provide themselves. */
static bool is_compiler_header(const Name *header) {
    static const char *const patterns[] = {"?*intrin.h?", "?arm_acle.h?", "?arm_neon.h?",
                                           "?cpuid.h?",   "?unwind.h?",   "?mm_malloc.h?"};
    for (size_t i = 0; i < COUNT_OF(patterns); ++i)
        if (!fnmatch(patterns[i], header->text, 0)) return true;
    return false;
}

FoundFile pp_require_file(Preprocessor *pp, Directive directive, const Name *header, Loc loc) {
    FoundFile found = pp_find_file(pp, directive, header, NULL);
    if (found.file || pp->is_aborted) return found;
    StringBuffer searched = {.memory = pp->memory};
    pp_find_file(pp, directive, header, &searched);
    const Message *message =
        is_compiler_header(header) ? &msg_unsupported_header : &msg_file_not_found;
    Diagnostic *error =
        diagnostic_new(pp->memory, loc, PARTIAL_DIAGNOSTIC(*message, arg_name(header)));
    if (searched.length)
        diagnostic_note(error, NO_LOC,
                        PARTIAL_DIAGNOSTIC(msg_looked_in, arg_string(searched.bytes)));
    string_buffer_free(&searched);
    context_report(pp->context, error);
    pp->is_aborted = true;
    return found;
}

bool pp_read_file(Preprocessor *pp, FoundFile found, uint64_t max_size, Loc loc) {
    if (max_size > pp->bytes_left) {
        if (found.file->size_hint > pp->bytes_left) return pp_charge_bytes(pp, max_size, loc);
        max_size = pp->bytes_left + 1;
    }
    int error = file_read(&pp->files, found.file, found.path, max_size);
    return !error || pp_report_fatal(pp, loc,
                                     PARTIAL_DIAGNOSTIC(msg_file_unreadable, arg_name(found.path),
                                                        arg_string(strerror(error))));
}

void pp_handle_include(Preprocessor *pp, Directive directive) {
    Loc loc;
    const Name *header = pp_read_header_name(pp, &loc);
    if (header) pp_expect_end_of_line(pp);
    pp_end_directive(pp);
    if (!header) return;
    FoundFile found = pp_require_file(pp, directive, header, loc);
    File *file = found.file;
    if (!file || file->is_read_once) return;
    /* After GNU's #import, a file is never read a second time. */
    file->is_read_once = directive == DIRECTIVE_IMPORT;
    if ((file->is_read_once && file->was_included) ||
        (file->guard && pp_get_symbol(pp, file->guard)->macro))
        return;
    file->was_included = true;
    uint64_t max_depth = pp->context->limits.include_depth;
    if (pp->input->depth >= max_depth) {
        pp_report_fatal(pp, loc,
                        PARTIAL_DIAGNOSTIC(msg_include_depth_limit, arg_unsigned(max_depth)));
        return;
    }
    if (!pp_read_file(pp, found, UINT64_MAX, loc) ||
        !pp_push_input(pp, found.path->text, file->bytes, file->size, loc))
        return;
    pp->input->file = file;
    pp->input->next_directory = found.next_directory;
    if (found.is_system) pp_mark_system_header(pp);
}

StringList preprocessor_get_search_path(Preprocessor *pp) {
    const SearchPath *path = get_search_path(pp);
    StringList list = {0};
    for (uint32_t i = path->first_angled; i < path->directories.count; ++i)
        vec_push(pp->arena, &list, path->directories.items[i].path);
    return list;
}
