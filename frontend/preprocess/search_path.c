#include "frontend/preprocess/search_path.h"

#include "frontend/preprocess/file.h"

#include <dirent.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Builder {
    Arena *arena;
    const Target *target;
    SearchPath search;
    bool is_system; /* applies to the directories being added */
    bool prefers_libcxx;
} Builder;

/* Returns whether to append `added`. A directory is searched once; if it is listed as both a user
 * and a system directory, the user entry is removed. */
static bool resolve_duplicate_directory(Builder *builder, Directory added) {
    SearchPath *search = &builder->search;
    for (uint32_t i = search->first_angled; i < search->directories.count; ++i) {
        Directory *old = &search->directories.items[i];
        if (old->device != added.device || old->inode != added.inode) continue;
        if (old->is_system || !added.is_system) return false;
        memmove(old, old + 1, (--search->directories.count - i) * sizeof *old);
        break;
    }
    return true;
}

/* Returns whether the directory exists. */
static PRINTF_LIKE(2, 3) bool add_directory(Builder *builder, const char *format, ...) {
    char path[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    struct stat status;
    if (length >= sizeof path || stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) return false;
    while (length > 1 && path[length - 1] == '/') --length;
    Directory directory = {arena_string(builder->arena, path, length), builder->is_system,
                           status.st_dev, status.st_ino};
    if (resolve_duplicate_directory(builder, directory))
        vec_push(builder->arena, &builder->search.directories, directory);
    return true;
}

static void add_directories(Builder *builder, const StringList *paths) {
    for (uint32_t i = 0; i < paths->count; ++i) add_directory(builder, "%s", paths->items[i]);
}

/* Returns the highest-versioned entry of `path` that starts with one of `initials` and contains
 * `substring`, or NULL. */
static const char *find_newest_entry(Arena *arena, const char *path, const char *initials,
                                     const char *substring) {
    char newest[NAME_MAX + 1] = "";
    DIR *directory = opendir(path);
    if (!directory) return NULL;
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (strchr(initials, entry->d_name[0]) && strstr(entry->d_name, substring) &&
            strverscmp(entry->d_name, newest) > 0)
            (void)snprintf(newest, sizeof newest, "%s", entry->d_name);
    closedir(directory);
    return *newest ? arena_string(arena, newest, strlen(newest)) : NULL;
}

static const char *concatenate(Arena *arena, const char *first, const char *second,
                               const char *third) {
    StringBuffer text = {.memory = arena->memory};
    string_buffer_format(&text, "%s%s%s", first, second, third);
    return string_buffer_finish(&text, arena);
}

/* Adds libstdc++'s target-specific directory: beside the library on Debian, and otherwise inside it
 * under the system's own triple. Returns whether it exists. */
static bool add_target_directory(Builder *builder, const char *include, const char *version,
                                 const char *triple, const char *variant) {
    if (add_directory(builder, "%s/%s/c++/%s%s", include, triple, version, variant)) return true;
    const char *library = concatenate(builder->arena, include, "/c++/", version);
    const char *inner = find_newest_entry(builder->arena, library, (char[]){triple[0], '\0'},
                                          builder->target->is_linux ? "-linux" : "-none-");
    return inner && add_directory(builder, "%s/%s%s", library, inner, variant);
}

/* Adds the newest libstdc++ under `include`, or else libc++. Returns whether either exists. */
static bool add_cxx_library(Builder *builder, const char *include) {
    Arena *arena = builder->arena;
    const char *version =
        find_newest_entry(arena, concatenate(arena, include, "/c++", ""), "123456789", "");
    if (!version || builder->prefers_libcxx) return add_directory(builder, "%s/c++/v1", include);
    add_directory(builder, "%s/c++/%s", include, version);
    if (!add_target_directory(builder, include, version, builder->target->triple, "") &&
        builder->target->architecture == ARCH_I386)
        add_target_directory(builder, include, version, "x86_64-linux-gnu", "/32");
    add_directory(builder, "%s/c++/%s/backward", include, version);
    return true;
}

/* Returns the candidate C library directories, in search order. A bare-metal target omits the
 * host's. */
static StringList get_c_library_directories(Arena *arena, const Target *target, const char *root) {
    StringList list = {0};
    bool has_system = target->is_linux || *root;
    if (target->is_linux)
        vec_push(arena, &list, concatenate(arena, root, "/usr/local/include", ""));
    vec_push(arena, &list,
             concatenate(arena, concatenate(arena, root, "/usr/", target->triple), "/include", ""));
    vec_push(
        arena, &list,
        concatenate(arena, root, "/usr/include/", target->is_linux ? target->triple : "newlib"));
    if (has_system) vec_push(arena, &list, concatenate(arena, root, "/include", ""));
    if (has_system) vec_push(arena, &list, concatenate(arena, root, "/usr/include", ""));
    return list;
}

static void add_standard_cxx(Builder *builder, const char *root) {
    Arena *arena = builder->arena;
    const Target *target = builder->target;
    const char *cross =
        concatenate(arena, concatenate(arena, root, "/usr/", target->triple), "/include", "");
    if (add_cxx_library(builder, cross) ||
        add_cxx_library(builder,
                        concatenate(arena, root,
                                    target->is_linux ? "/usr/include" : "/usr/include/newlib", "")))
        return;
    if (*root) add_cxx_library(builder, concatenate(arena, root, "/include", ""));
}

SearchPath search_path_new(Arena *arena, const Target *target, const PreprocessorOptions *options) {
    Builder builder = {.arena = arena, .target = target, .prefers_libcxx = options->prefers_libcxx};
    add_directories(&builder, &options->quote_paths);
    builder.search.first_angled = builder.search.directories.count;
    add_directories(&builder, &options->include_paths);
    builder.is_system = true;
    add_directories(&builder, &options->system_paths);

    const char *root = options->sysroot ? options->sysroot : "";
    bool is_hosted = !options->no_standard_includes;
    if (is_hosted && !options->language.is_c && !options->no_standard_cxx_includes)
        add_standard_cxx(&builder, root);
    /* Always searched, even with -nostdinc, since no option could add it back. */
    vec_push(arena, &builder.search.directories,
             (Directory){.path = BUILT_IN_DIRECTORY, .is_system = true});
    StringList libraries = get_c_library_directories(arena, target, root);
    if (is_hosted) add_directories(&builder, &libraries);
    add_directories(&builder, &options->after_paths);
    return builder.search;
}
