/* dependencies.h: the files that a run has read. A depfile lists them, and no output may overwrite
 * one. */
#ifndef CLI_DEPENDENCIES_H
#define CLI_DEPENDENCIES_H

#include "cli/collection.h"

typedef enum DependencyKind {
    DEPENDENCY_INPUT,
    DEPENDENCY_USER_FILE, /* a header, an embedded file, a response file or a database */
    DEPENDENCY_SYSTEM_HEADER
} DependencyKind;

typedef struct Dependency {
    char *path;
    DependencyKind kind;
} Dependency;

/* Zero-initialize for an empty set. */
typedef struct Dependencies {
    LIST(Dependency) list;
    Table indices; /* maps a path to its index in `list`, plus 1 */
} Dependencies;

/* Copies `path`. Ignores a duplicate, and a pipe, a device or a built-in header. */
void add_dependency(Dependencies *dependencies, const char *path, DependencyKind kind);
/* Prints an error and returns false if writing `output`, which may be NULL, would overwrite a
 * dependency. */
bool check_output_is_not_dependency(const Dependencies *dependencies, const char *output);
/* As output_buffer_save, after check_output_is_not_dependency. */
bool save_output(OutputBuffer *buffer, const char *path, const Dependencies *dependencies);
void free_dependencies(Dependencies *dependencies);

#endif
