/* file.h: the file cache of a translation unit.
 *
 * Each path is looked up once, and each file is read once, into memory with the lifetime of the
 * context. Paths that resolve to the same file share one File. This module reports no
 * diagnostics. */
#ifndef FRONTEND_PREPROCESS_FILE_H
#define FRONTEND_PREPROCESS_FILE_H

#include "frontend/preprocess/preprocessor.h"

/* The search path entry for the headers that are built into the library. */
#define BUILT_IN_DIRECTORY "<cxeval>"

typedef struct File {
    uint64_t device, inode;
    uint64_t size_hint;
    const char *bytes; /* NULL until read; then null-terminated */
    size_t size;
    bool is_complete;  /* `bytes` holds the whole file */
    bool is_read_once; /* #pragma once */
    bool was_included;
    const Name *guard; /* the include guard: the file is skipped while it is defined */
} File;

typedef struct FileTable {
    Context *context;
    Arena *arena;
    const PreprocessorOptions *options;
    Map by_path;
    HashSet by_identity;
    File missing; /* the sentinel in `by_path` for a path that does not exist */
} FileTable;

/* Returns NULL if `path` does not exist or the host's file filter rejects it. */
File *file_find(FileTable *table, const Name *path);
/* Reads at least `min_size` bytes, or the whole file if it is shorter. Returns 0 or an errno
 * value. */
int file_read(FileTable *table, File *file, const Name *path, uint64_t min_size);

#endif
