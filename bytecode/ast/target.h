/* target.h: the properties of the target machine, as data. No result depends on the host. */
#ifndef BYTECODE_AST_TARGET_H
#define BYTECODE_AST_TARGET_H

#include "support/base.h"

/* The fundamental types. Each is distinct, even where two have one representation. */
typedef enum Basic {
    BASIC_VOID,
    BASIC_NULLPTR,
    BASIC_BOOL,
    BASIC_CHAR,
    BASIC_WCHAR,
    BASIC_CHAR8,
    BASIC_CHAR16,
    BASIC_CHAR32,
    BASIC_SIGNED_CHAR,
    BASIC_UNSIGNED_CHAR,
    BASIC_SHORT,
    BASIC_UNSIGNED_SHORT,
    BASIC_INT,
    BASIC_UNSIGNED,
    BASIC_LONG,
    BASIC_UNSIGNED_LONG,
    BASIC_LONG_LONG,
    BASIC_UNSIGNED_LONG_LONG,
    BASIC_INT128,
    BASIC_UNSIGNED_INT128,
    BASIC_FLOAT,
    BASIC_DOUBLE,
    BASIC_LONG_DOUBLE,
    BASIC_FLOAT128,
    BASIC_FLOAT16,
    BASIC_COUNT,
    BASIC_NONE = BASIC_COUNT, /* any other type, _BitInt included */
} Basic;

/* The first two are computed by the host; the others in software. */
typedef enum FloatFormat {
    FLOAT_BINARY32,
    FLOAT_BINARY64,
    FLOAT_X87,
    FLOAT_BINARY128,
    FLOAT_BINARY16
} FloatFormat;

typedef enum Architecture {
    ARCH_X86_64,
    ARCH_AARCH64,
    ARCH_I386,
    ARCH_ARM,
    ARCH_OTHER
} Architecture;

/* In bytes. */
typedef struct Storage {
    uint8_t size, align;
} Storage;

typedef struct Target {
    const char *triple;
    Architecture architecture;
    Storage basics[BASIC_COUNT];
    Storage pointer;
    FloatFormat long_double_format;
    Basic size_type, ptrdiff_type, wchar_underlying; /* the last gives wchar_t its sign */
    uint8_t max_alignment;
    bool char_is_signed, is_big_endian, has_int128, is_linux;
    bool unnamed_bit_fields_align; /* they raise the record's alignment, as on Arm */
} Target;

/* Returns x86_64-linux-gnu. */
const Target *target_get_default(void);
/* Returns NULL if `triple` is unknown. */
const Target *target_find(const char *triple);
/* Parses `description`: a triple, then any overrides as ",key=value". Returns false if it is
 * malformed or inconsistent. */
bool target_parse_description(const char *description, Target *target);

#endif
