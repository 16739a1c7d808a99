#include "cli/dependencies.h"

#include "cli/file.h"

#include <string.h>

void add_dependency(Dependencies *dependencies, const char *path, DependencyKind kind) {
    uint64_t *index = table_get_string_slot(&dependencies->indices, path, 0);
    if (*index) {
        Dependency *existing = &dependencies->list.items[*index - 1];
        if (kind < existing->kind) existing->kind = kind;
    } else if (is_regular_file(path)) {
        list_add(&dependencies->list, (Dependency){CHECK_ALLOC(strdup(path)), kind});
        *index = dependencies->list.count;
    }
}

bool check_output_is_not_dependency(const Dependencies *dependencies, const char *output) {
    for (size_t i = 0; i < dependencies->list.count; ++i)
        if (!check_output_is_not_input(output, dependencies->list.items[i].path)) return false;
    return true;
}

bool save_output(OutputBuffer *buffer, const char *path, const Dependencies *dependencies) {
    if (check_output_is_not_dependency(dependencies, path)) return output_buffer_save(buffer, path);
    output_buffer_discard(buffer);
    return false;
}

void free_dependencies(Dependencies *dependencies) {
    for (size_t i = 0; i < dependencies->list.count; ++i) free(dependencies->list.items[i].path);
    list_free(&dependencies->list);
    table_free(&dependencies->indices);
}
