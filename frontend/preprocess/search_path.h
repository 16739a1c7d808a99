/* search_path.h: the #include search path, determined without running a compiler. */
#ifndef FRONTEND_PREPROCESS_SEARCH_PATH_H
#define FRONTEND_PREPROCESS_SEARCH_PATH_H

#include "frontend/preprocess/preprocessor.h"

typedef struct Directory {
    const char *path;
    bool is_system;
    uint64_t device, inode;
} Directory;

/* Contains only directories that exist, and is never empty. */
typedef struct SearchPath {
    VEC(Directory) directories;
    uint32_t first_angled; /* earlier directories apply only to #include "..." */
} SearchPath;

SearchPath search_path_new(Arena *arena, const Target *target, const PreprocessorOptions *options);

#endif
