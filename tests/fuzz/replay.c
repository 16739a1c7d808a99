/* replay.c: runs a fuzz target without a fuzzing engine.
 *
 *     TARGET FILE...                  each file
 *     TARGET -runs=N [-seed=S] FILE...   N mutations of the files; with none, N random inputs
 *
 * The input that is running is kept in TARGET.input, so a crash leaves it there. */
#include "tests/fuzz/choices.h"
#include "tests/fuzz/fuzzer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_INPUT = 1 << 20, RANDOM_SIZE = 4096, SECONDS_FOR_EACH = 60 };

static size_t read_input(const char *path, uint8_t *bytes) {
    FILE *file = fopen(path, "rb");
    if (!file) perror(path), exit(2);
    size_t size = fread(bytes, 1, LARGEST_INPUT, file);
    fclose(file);
    return size;
}

/* Moves on to the edge of a word, so that text stays made of tokens. */
static size_t pick_edge(const uint8_t *bytes, size_t size, size_t at) {
    while (at < size && (bytes[at] >= 'a' || bytes[at] == '_')) ++at;
    return at < size ? at : size;
}

/* Replaces a short piece with one from elsewhere in the input. */
static size_t splice(uint8_t *bytes, size_t size, uint64_t *random) {
    uint8_t piece[64];
    size_t from = pick_edge(bytes, size, next_random(random) % (size + 1));
    size_t length = pick_edge(bytes, size, from + next_random(random) % 16) - from;
    size_t start = pick_edge(bytes, size, next_random(random) % (size + 1));
    size_t end = pick_edge(bytes, size, start + next_random(random) % 8);
    if (length > sizeof piece || size + length > LARGEST_INPUT) return size;
    memcpy(piece, bytes + from, length);
    memmove(bytes + start + length, bytes + end, size - end);
    memcpy(bytes + start, piece, length);
    return size - (end - start) + length;
}

static size_t make_input(uint8_t *bytes, uint64_t random, char **files, size_t file_count) {
    if (!file_count) return fill_from_seed(bytes, RANDOM_SIZE, random), RANDOM_SIZE;
    size_t size = read_input(files[next_random(&random) % file_count], bytes);
    for (uint64_t count = 1 + next_random(&random) % 3; count--;)
        size = splice(bytes, size, &random);
    return size;
}

static void run(FILE *record, const uint8_t *bytes, size_t size) {
    if (pwrite(fileno(record), bytes, size, 0) < 0 || ftruncate(fileno(record), (off_t)size))
        fuzz_fail("cannot record the input");
    uint8_t *exact =
        memcpy(malloc(size ? size : 1), bytes, size); /* so that a sanitizer sees its end */
    alarm(SECONDS_FOR_EACH);
    LLVMFuzzerTestOneInput(exact, size);
    free(exact);
}

int main(int argc, char **argv) {
    static uint8_t bytes[LARGEST_INPUT];
    unsigned long runs = 0, seed = 0;
    char path[4096], **files = argv + 1;
    while (*files && (sscanf(*files, "-runs=%lu", &runs) || sscanf(*files, "-seed=%lu", &seed)))
        ++files;
    size_t file_count = (size_t)(argv + argc - files);
    snprintf(path, sizeof path, "%s.input", argv[0]);
    FILE *record = fopen(path, "ab+");
    if (!record || !freopen(path, "rb+", record)) return perror(path), 2;
    for (size_t i = 0; i < (runs ? runs : file_count); ++i)
        run(record, bytes,
            runs ? make_input(bytes, seed + i, files, file_count) : read_input(files[i], bytes));
    fclose(record);
    return remove(path) ? 2 : 0;
}
