#include "frontend/preprocess/file.h"

#include "frontend/headers/headers.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static File *find_built_in(FileTable *table, const char *name) {
    const char *text = built_in_header(name);
    if (!text) return NULL;
    File file = {.bytes = text, .size = strlen(text), .is_complete = true};
    return arena_copy(table->arena, &file, sizeof file);
}

static bool is_same_file(const void *item, const void *key) {
    const File *file = item, *other = key;
    return file->device == other->device && file->inode == other->inode;
}

static File *find_on_disk(FileTable *table, const char *path) {
    const PreprocessorOptions *options = table->options;
    if (options->may_read && !options->may_read(options->may_read_user, path)) return NULL;
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode)) return NULL;
    File key = {
        .device = status.st_dev, .inode = status.st_ino, .size_hint = (uint64_t)status.st_size};
    uint64_t hash = hash_mix(key.device, key.inode);
    File *file = hash_set_find(&table->by_identity, hash, is_same_file, &key);
    if (file) return file;
    file = arena_copy(table->arena, &key, sizeof key);
    hash_set_add(table->arena, &table->by_identity, hash, file);
    return file;
}

File *file_find(FileTable *table, const Name *path) {
    static const char built_in[] = BUILT_IN_DIRECTORY "/";
    File *file = map_get(&table->by_path, path);
    if (file) return file == &table->missing ? NULL : file;
    file = strncmp(path->text, built_in, sizeof built_in - 1)
               ? find_on_disk(table, path->text)
               : find_built_in(table, path->text + sizeof built_in - 1);
    map_put(table->arena, &table->by_path, path, file ? file : &table->missing);
    return file;
}

/* Reads from the start until `buffer` is full or the file ends. It allocates nothing, so no longjmp
 * can leak the descriptor. O_NONBLOCK prevents a hang on a pipe. */
static int read_into_buffer(const char *path, char *buffer, size_t capacity, size_t *size) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0) return errno;
    int error = 0;
    for (*size = 0; *size < capacity && !error;) {
        ssize_t count = read(descriptor, buffer + *size, capacity - *size);
        if (!count) break;
        if (count > 0) *size += (size_t)count;
        if (count < 0 && errno != EINTR) error = errno;
    }
    close(descriptor);
    return error;
}

int file_read(FileTable *table, File *file, const Name *path, uint64_t min_size) {
    enum { INITIAL_CAPACITY = 1 << 16 };
    if (file->is_complete || (file->bytes && file->size >= min_size)) return 0;
    Memory *memory = &table->context->memory;
    /* Request one extra byte, so that a short read detects the end of the file. */
    for (uint64_t capacity = file->size_hint ? file->size_hint + 1 : INITIAL_CAPACITY;;
         capacity *= 4) {
        if (capacity > min_size) capacity = min_size;
        char *buffer = memory_resize(memory, NULL, capacity + 1);
        size_t size = 0;
        int error = read_into_buffer(path->text, buffer, capacity, &size);
        if (!error && (size < capacity || capacity == min_size)) {
            buffer[size] = '\0';
            file->bytes = buffer;
            file->size = size;
            file->is_complete = size < capacity;
            return 0;
        }
        memory_free(memory, buffer);
        if (error) return error;
    }
}
