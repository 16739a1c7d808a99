#include "bytecode/ast/target.h"

#include <string.h>

/* The built-in targets differ only in word size, the alignment of 64-bit types, and long double. */
#define BASICS(word, align64, long_double_size, long_double_align)                            \
    .pointer = {word, word}, .basics = {                                                      \
                                 [BASIC_VOID] = {1, 1},                                       \
                                 [BASIC_NULLPTR] = {word, word},                              \
                                 [BASIC_BOOL] = {1, 1},                                       \
                                 [BASIC_CHAR] = {1, 1},                                       \
                                 [BASIC_WCHAR] = {4, 4},                                      \
                                 [BASIC_CHAR8] = {1, 1},                                      \
                                 [BASIC_CHAR16] = {2, 2},                                     \
                                 [BASIC_CHAR32] = {4, 4},                                     \
                                 [BASIC_SIGNED_CHAR] = {1, 1},                                \
                                 [BASIC_UNSIGNED_CHAR] = {1, 1},                              \
                                 [BASIC_SHORT] = {2, 2},                                      \
                                 [BASIC_UNSIGNED_SHORT] = {2, 2},                             \
                                 [BASIC_INT] = {4, 4},                                        \
                                 [BASIC_UNSIGNED] = {4, 4},                                   \
                                 [BASIC_LONG] = {word, word},                                 \
                                 [BASIC_UNSIGNED_LONG] = {word, word},                        \
                                 [BASIC_LONG_LONG] = {8, align64},                            \
                                 [BASIC_UNSIGNED_LONG_LONG] = {8, align64},                   \
                                 [BASIC_INT128] = {16, 16},                                   \
                                 [BASIC_UNSIGNED_INT128] = {16, 16},                          \
                                 [BASIC_FLOAT] = {4, 4},                                      \
                                 [BASIC_DOUBLE] = {8, align64},                               \
                                 [BASIC_LONG_DOUBLE] = {long_double_size, long_double_align}, \
                                 [BASIC_FLOAT128] = {16, 16},                                 \
                                 [BASIC_FLOAT16] = {2, 2},                                    \
    }

static const Target targets[] = {
    {
        .triple = "x86_64-linux-gnu",
        .architecture = ARCH_X86_64,
        BASICS(8, 8, 16, 16),
        .long_double_format = FLOAT_X87,
        .size_type = BASIC_UNSIGNED_LONG,
        .ptrdiff_type = BASIC_LONG,
        .wchar_underlying = BASIC_INT,
        .max_alignment = 16,
        .char_is_signed = true,
        .has_int128 = true,
        .is_linux = true,
    },
    {
        .triple = "aarch64-linux-gnu",
        .architecture = ARCH_AARCH64,
        BASICS(8, 8, 16, 16),
        .long_double_format = FLOAT_BINARY128,
        .size_type = BASIC_UNSIGNED_LONG,
        .ptrdiff_type = BASIC_LONG,
        .wchar_underlying = BASIC_UNSIGNED,
        .max_alignment = 16,
        .has_int128 = true,
        .is_linux = true,
        .unnamed_bit_fields_align = true,
    },
    {
        .triple = "i386-linux-gnu",
        .architecture = ARCH_I386,
        BASICS(4, 4, 12, 4),
        .long_double_format = FLOAT_X87,
        .size_type = BASIC_UNSIGNED,
        .ptrdiff_type = BASIC_INT,
        .wchar_underlying = BASIC_INT,
        .max_alignment = 16,
        .char_is_signed = true,
        .is_linux = true,
    },
    {
        .triple = "arm-none-eabi",
        .architecture = ARCH_ARM,
        BASICS(4, 8, 8, 8),
        .long_double_format = FLOAT_BINARY64,
        .size_type = BASIC_UNSIGNED,
        .ptrdiff_type = BASIC_INT,
        .wchar_underlying = BASIC_UNSIGNED,
        .max_alignment = 8,
        .unnamed_bit_fields_align = true,
    },
};

const Target *target_get_default(void) { return &targets[0]; }

static bool starts_with_any(const char *text, const char *prefixes) {
    for (; *prefixes; prefixes += strlen(prefixes) + 1)
        if (strncmp(text, prefixes, strlen(prefixes)) == 0) return true;
    return false;
}

static bool matches_system(const char *system, const Target *target) {
    if (!target->is_linux)
        return strcmp(system, "-none-eabi") == 0 || strcmp(system, "-none-eabihf") == 0;
    return strcmp(system, "-linux") == 0 || strcmp(system, "-linux-gnu") == 0 ||
           strcmp(system, "-linux-musl") == 0;
}

/* A triple may name a vendor and a model: "i686-pc-linux-gnu", "thumbv7em-none-eabihf". */
static bool matches_target(const char *triple, const Target *target) {
    static const char *const processors[] = {[ARCH_X86_64] = "x86_64-\0amd64-\0",
                                             [ARCH_AARCH64] = "aarch64-\0arm64-\0",
                                             [ARCH_I386] = "i386-\0i486-\0i586-\0i686-\0",
                                             [ARCH_ARM] = "arm-\0armv\0thumb-\0thumbv\0"};
    const char *system = strchr(triple, '-');
    if (!system || !starts_with_any(triple, processors[target->architecture])) return false;
    const char *after_vendor = strchr(system + 1, '-');
    return matches_system(system, target) || (after_vendor && matches_system(after_vendor, target));
}

const Target *target_find(const char *triple) {
    for (size_t i = 0; i < COUNT_OF(targets); ++i)
        if (matches_target(triple, &targets[i])) return &targets[i];
    return NULL;
}
