/* predefined.c: the macros that describe the language, the compiler and the target.
 *
 * cxeval identifies as Clang, for which glibc and the C++ libraries require the fewest extensions.
 * A replacement list is not lexed until its first use. */
#include "frontend/preprocess/internal.h"

#include <string.h>

enum { MAX_NAME_LENGTH = 64 };

/* `value` must outlive the preprocessor. */
static Macro *define_macro(Preprocessor *pp, const char *name, const char *value) {
    Macro macro = {.name = pp_intern(pp, name), .unlexed = value, .form = MACRO_UNLEXED};
    return pp_get_symbol(pp, macro.name)->macro = arena_copy(pp->arena, &macro, sizeof macro);
}

/* Defines __STEM_PROPERTY__. */
static Macro *define_property(Preprocessor *pp, const char *stem, const char *property,
                              const char *value) {
    char name[MAX_NAME_LENGTH];
    stpcpy(stpcpy(stpcpy(stpcpy(stpcpy(name, "__"), stem), "_"), property), "__");
    return define_macro(pp, name, value);
}

/* Each of `rows` is a null-terminated NAME=VALUE, or NAME for the value 1. `prefix` is prepended to
 * each name. */
static void define_rows(Preprocessor *pp, const char *prefix, const char *rows) {
    char name[MAX_NAME_LENGTH], *rest = stpcpy(name, prefix);
    for (; *rows; rows += strlen(rows) + 1) {
        const char *equals = strchrnul(rows, '=');
        *(char *)mempcpy(rest, rows, (size_t)(equals - rows)) = '\0';
        define_macro(pp, name, *equals ? equals + 1 : "1");
    }
}

static const char *format_integer(Preprocessor *pp, uint64_t value, const char *suffix) {
    char digits[sizeof "18446744073709551615ULL"], *first = digits + 20;
    const char *end = stpcpy(first, suffix);
    do *--first = (char)('0' + value % 10);
    while (value /= 10);
    return arena_string(pp->arena, first, (size_t)(end - first));
}

/* __OPTIMIZE_SIZE__ makes libraries omit their SIMD code, which cannot be evaluated. */
static void define_compiler(Preprocessor *pp) {
    define_rows(pp, "__",
                "cxeval__\0clang__\0clang_major__=22\0clang_minor__=1\0clang_patchlevel__=0\0"
                "clang_version__=\"22.1.0 (cxeval)\"\0VERSION__=\"cxeval, as Clang 22.1.0\"\0"
                "clang_literal_encoding__=\"UTF-8\"\0clang_wide_literal_encoding__=\"UTF-32\"\0"
                "GNUC__=4\0GNUC_MINOR__=2\0GNUC_PATCHLEVEL__=1\0GXX_ABI_VERSION=1002\0"
                "STDC__\0STDC_HOSTED__\0STDC_UTF_16__\0STDC_UTF_32__\0STDC_EMBED_NOT_FOUND__=0\0"
                "STDC_EMBED_FOUND__=1\0STDC_EMBED_EMPTY__=2\0NO_INLINE__\0OPTIMIZE_SIZE__\0FINITE_"
                "MATH_ONLY__=0\0"
                "USER_LABEL_PREFIX__=\0REGISTER_PREFIX__=\0CHAR_BIT__=8\0BOOL_WIDTH__=1\0"
                "BITINT_MAXWIDTH__=128\0ORDER_LITTLE_ENDIAN__=1234\0ORDER_BIG_ENDIAN__=4321\0"
                "ORDER_PDP_ENDIAN__=3412\0GCC_CONSTRUCTIVE_SIZE=64\0GCC_DESTRUCTIVE_SIZE=64\0"
                "FLT_RADIX__=2\0FLT_EVAL_METHOD__=0\0DECIMAL_DIG__=__LDBL_DECIMAL_DIG__\0");
    define_rows(pp, "__ATOMIC_",
                "RELAXED=0\0CONSUME=1\0ACQUIRE=2\0RELEASE=3\0ACQ_REL=4\0SEQ_CST=5\0");
    static const char lock_free[] =
        "BOOL_LOCK_FREE=2\0CHAR_LOCK_FREE=2\0CHAR8_T_LOCK_FREE=2\0CHAR16_T_LOCK_FREE=2\0"
        "CHAR32_T_LOCK_FREE=2\0WCHAR_T_LOCK_FREE=2\0SHORT_LOCK_FREE=2\0INT_LOCK_FREE=2\0"
        "LONG_LOCK_FREE=2\0LLONG_LOCK_FREE=2\0POINTER_LOCK_FREE=2\0";
    define_rows(pp, "__GCC_ATOMIC_", lock_free);
    define_rows(pp, "__CLANG_ATOMIC_", lock_free);
    define_macro(pp, "__GCC_ATOMIC_TEST_AND_SET_TRUEVAL", "1");
    define_rows(pp, "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_",
                "1\0"
                "2\0"
                "4\0"
                "8\0");
}

/* Returns the value of __cplusplus or __STDC_VERSION__; NULL for C89, which has none. */
static const char *get_version_value(Language language) {
    switch (language.year) {
    case 1994: return "199409L";
    case 1999: return "199901L";
    case 1998: return "199711L";
    case 2011: return language.is_c ? "201112L" : "201103L";
    case 2014: return "201402L";
    case 2017: return language.is_c ? "201710L" : "201703L";
    case 2020: return "202002L";
    case 2023: return language.is_c ? "202311L" : "202302L";
    case 2026: return "202400L";
    default: return NULL;
    }
}

static void define_language(Preprocessor *pp) {
    static const struct {
        char name[38];
        uint16_t year;
        char value[sizeof "202302L"];
    } feature_tests[] = {
#define FEATURE_TEST(name, year, value) {"__cpp_" #name, year, #value},
#include "frontend/preprocess/feature_tests.def"
    };
    Language language = pp->language;
    const char *version = get_version_value(language);
    if (version) define_macro(pp, language.is_c ? "__STDC_VERSION__" : "__cplusplus", version);
    if (!language.is_gnu) define_macro(pp, "__STRICT_ANSI__", "1");
    define_macro(
        pp, language.is_c && language.year >= 1999 ? "__GNUC_STDC_INLINE__" : "__GNUC_GNU_INLINE__",
        "1");
    if (language.is_c) return;
    define_rows(pp, "_",
                "GNU_SOURCE\0_GNUG__=4\0_GXX_WEAK__\0_GXX_RTTI\0_GXX_EXPERIMENTAL_CXX0X__\0"
                "_EXCEPTIONS\0_DEPRECATED\0_STDCPP_THREADS__\0");
    define_macro(pp, "__STDCPP_DEFAULT_NEW_ALIGNMENT__",
                 pp->target->pointer.size == 8 ? "16UL" : "8U");
    if (language.is_gnu && pp->target->has_int128)
        define_rows(pp, "__GLIBCXX_", "TYPE_INT_N_0=__int128\0BITSIZE_INT_N_0=128\0");
    for (size_t i = 0; i < COUNT_OF(feature_tests); ++i)
        if (feature_tests[i].year <= language.year)
            define_macro(pp, feature_tests[i].name, feature_tests[i].value);
}

/* Defines no SIMD extension macro, since code would then use unsupported intrinsics. */
static const char *get_architecture_rows(Architecture architecture) {
    switch (architecture) {
    case ARCH_X86_64: return "x86_64__\0x86_64\0amd64__\0amd64\0SIZEOF_FLOAT128__=16\0FLOAT128__\0";
    case ARCH_I386: return "i386__\0i386\0SIZEOF_FLOAT128__=16\0FLOAT128__\0";
    case ARCH_AARCH64: return "aarch64__\0AARCH64EL__\0ARM_64BIT_STATE\0ARM_ARCH=8\0";
    case ARCH_ARM: return "arm__\0ARMEL__\0ARM_EABI__\0ARM_PCS_VFP\0VFP_FP__\0ARM_ARCH=7\0";
    default: return "";
    }
}

static void define_target(Preprocessor *pp) {
    const Target *target = pp->target;
    define_rows(pp, "__", get_architecture_rows(target->architecture));
    define_rows(pp, "__",
                target->is_big_endian ? "BIG_ENDIAN__\0BYTE_ORDER__=__ORDER_BIG_ENDIAN__\0"
                                      : "LITTLE_ENDIAN__\0BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__\0");
    if (target->is_linux)
        define_rows(
            pp, "__",
            "linux__\0linux\0gnu_linux__\0unix__\0unix\0ELF__\0PIC__=2\0pic__=2\0PIE__=2\0pie__=2\0"
            "PRAGMA_REDEFINE_EXTNAME\0");
    if (target->is_linux && pp->language.is_gnu) define_rows(pp, "", "linux\0unix\0");
    if (target->basics[BASIC_LONG].size == target->pointer.size)
        define_rows(pp, "_", target->pointer.size == 8 ? "LP64\0_LP64__\0" : "ILP32\0_ILP32__\0");
    if (!target->char_is_signed) define_macro(pp, "__CHAR_UNSIGNED__", "1");
    if (target->has_int128) define_macro(pp, "__SIZEOF_INT128__", "16");
    define_macro(pp, "__BIGGEST_ALIGNMENT__", format_integer(pp, target->max_alignment, ""));
    define_macro(pp, "__POINTER_WIDTH__", format_integer(pp, target->pointer.size * 8ULL, ""));
    define_macro(pp, "__SIZEOF_POINTER__", format_integer(pp, target->pointer.size, ""));
}

/* ---- Types ---- */

typedef enum Property {
    TYPE = 1 << 0,
    MAX = 1 << 1,
    WIDTH = 1 << 2,
    CONSTANT = 1 << 3, /* __X_C(value) and __X_C_SUFFIX__ */
} Property;

/* Indexed from BASIC_SIGNED_CHAR; each signed type is followed by its unsigned counterpart. */
static const struct {
    char spelling[sizeof "long long unsigned int"], suffix[sizeof "ULL"];
} integers[] = {
    {"signed char", ""},
    {"unsigned char", ""},
    {"short", ""},
    {"unsigned short", ""},
    {"int", ""},
    {"unsigned int", "U"},
    {"long int", "L"},
    {"long unsigned int", "UL"},
    {"long long int", "LL"},
    {"long long unsigned int", "ULL"},
};

static bool is_signed(Basic type) { return (type - BASIC_SIGNED_CHAR) % 2 == 0; }

static void define_constant_macro(Preprocessor *pp, const char *stem, const char *suffix) {
    define_property(pp, stem, "C_SUFFIX", suffix);
    char name[MAX_NAME_LENGTH], definition[sizeof "(value) value##ULL"];
    stpcpy(stpcpy(stpcpy(name, "__"), stem), "_C");
    const char *end =
        stpcpy(stpcpy(stpcpy(definition, "(value) value"), *suffix ? "##" : ""), suffix);
    define_macro(pp, name, arena_string(pp->arena, definition, (size_t)(end - definition)))
        ->has_unlexed_parameters = true;
}

static void define_integer(Preprocessor *pp, const char *stem, Basic type, unsigned properties) {
    const char *suffix = integers[type - BASIC_SIGNED_CHAR].suffix;
    unsigned width = pp->target->basics[type].size * 8U;
    uint64_t max_value = UINT64_MAX >> (64 - width + is_signed(type));
    if (properties & TYPE)
        define_property(pp, stem, "TYPE", integers[type - BASIC_SIGNED_CHAR].spelling);
    if (properties & MAX) define_property(pp, stem, "MAX", format_integer(pp, max_value, suffix));
    if (properties & WIDTH) define_property(pp, stem, "WIDTH", format_integer(pp, width, ""));
    if (properties & CONSTANT) define_constant_macro(pp, stem, suffix);
}

/* Defines the macros for the type `family``bits` and for its unsigned counterpart. */
static void define_pair(Preprocessor *pp, const char *family, const char *bits, Basic signed_type,
                        unsigned properties) {
    char stem[MAX_NAME_LENGTH];
    stpcpy(stpcpy(stpcpy(stem, "U"), family), bits);
    define_integer(pp, stem + 1, signed_type, properties);
    define_integer(pp, stem, signed_type + 1, properties);
}

static void define_integers(Preprocessor *pp) {
    const Target *target = pp->target;
    Basic int64 = target->basics[BASIC_LONG].size == 8 ? BASIC_LONG : BASIC_LONG_LONG;
    const Basic exact[] = {BASIC_SIGNED_CHAR, BASIC_SHORT, BASIC_INT, int64};
    for (size_t i = 0; i < COUNT_OF(exact); ++i) {
        const char *bits = format_integer(pp, 8U << i, "");
        define_pair(pp, "INT", bits, exact[i], TYPE | MAX | CONSTANT);
        define_pair(pp, "INT_LEAST", bits, exact[i], TYPE | MAX);
        define_pair(pp, "INT_FAST", bits, exact[i], TYPE | MAX);
    }
    define_pair(pp, "INTMAX", "", int64, TYPE | MAX | WIDTH | CONSTANT);
    define_pair(pp, "INTPTR", "", target->ptrdiff_type, TYPE | MAX | WIDTH);
    define_integer(pp, "SCHAR", BASIC_SIGNED_CHAR, MAX);
    define_integer(pp, "SHRT", BASIC_SHORT, MAX | WIDTH);
    define_integer(pp, "INT", BASIC_INT, MAX | WIDTH);
    define_integer(pp, "LONG", BASIC_LONG, MAX | WIDTH);
    define_integer(pp, "LONG_LONG", BASIC_LONG_LONG, MAX);
    define_integer(pp, "LLONG", BASIC_LONG_LONG, WIDTH);
    define_integer(pp, "SIZE", target->size_type, TYPE | MAX | WIDTH);
    define_integer(pp, "PTRDIFF", target->ptrdiff_type, TYPE | MAX | WIDTH);
    define_integer(pp, "WCHAR", target->wchar_underlying, TYPE | MAX | WIDTH);
    define_integer(pp, "WINT", BASIC_UNSIGNED, TYPE | MAX | WIDTH);
    define_integer(pp, "SIG_ATOMIC", BASIC_INT, MAX | WIDTH);
    define_integer(pp, "CHAR16", BASIC_UNSIGNED_SHORT, TYPE);
    define_integer(pp, "CHAR32", BASIC_UNSIGNED, TYPE);
    if (pp->language.is_c) define_integer(pp, "CHAR8", BASIC_UNSIGNED_CHAR, TYPE);
    define_rows(pp, "__",
                is_signed(target->wchar_underlying)
                    ? "WINT_UNSIGNED__\0WCHAR_MIN__=(-__WCHAR_MAX__ - 1)\0"
                    : "WINT_UNSIGNED__\0WCHAR_UNSIGNED__\0WCHAR_MIN__=0U\0");
}

static void define_sizes(Preprocessor *pp) {
    const struct {
        const char *name;
        Basic type;
    } types[] = {
        {"SHORT", BASIC_SHORT},
        {"INT", BASIC_INT},
        {"LONG", BASIC_LONG},
        {"LONG_LONG", BASIC_LONG_LONG},
        {"FLOAT", BASIC_FLOAT},
        {"DOUBLE", BASIC_DOUBLE},
        {"LONG_DOUBLE", BASIC_LONG_DOUBLE},
        {"WCHAR_T", BASIC_WCHAR},
        {"WINT_T", BASIC_UNSIGNED},
        {"SIZE_T", pp->target->size_type},
        {"PTRDIFF_T", pp->target->ptrdiff_type},
    };
    for (size_t i = 0; i < COUNT_OF(types); ++i)
        define_property(pp, "SIZEOF", types[i].name,
                        format_integer(pp, pp->target->basics[types[i].type].size, ""));
}

#define FLOAT_ROWS(suffix, mantissa, digits, decimal_digits, min_exp, max_exp, min_10_exp,     \
                   max_10_exp, max, min, epsilon, denorm_min)                                  \
    "MANT_DIG__=" #mantissa "\0DIG__=" #digits "\0DECIMAL_DIG__=" #decimal_digits              \
    "\0MIN_EXP__=(" #min_exp ")\0MAX_EXP__=" #max_exp "\0MIN_10_EXP__=(" #min_10_exp           \
    ")\0MAX_10_EXP__=" #max_10_exp "\0MAX__=" #max suffix "\0NORM_MAX__=" #max suffix          \
    "\0MIN__=" #min suffix "\0EPSILON__=" #epsilon suffix "\0DENORM_MIN__=" #denorm_min suffix \
    "\0HAS_DENORM__\0HAS_INFINITY__\0HAS_QUIET_NAN__\0"

#define BINARY64_ROWS(suffix)                                                       \
    FLOAT_ROWS(suffix, 53, 15, 17, -1021, 1024, -307, 308, 1.7976931348623157e+308, \
               2.2250738585072014e-308, 2.2204460492503131e-16, 4.9406564584124654e-324)

static const char *get_long_double_rows(FloatFormat format) {
    switch (format) {
    case FLOAT_X87:
        return FLOAT_ROWS("L", 64, 18, 21, -16381, 16384, -4931, 4932, 1.18973149535723176502e+4932,
                          3.36210314311209350626e-4932, 1.08420217248550443401e-19,
                          3.64519953188247460253e-4951);
    case FLOAT_BINARY128:
        return FLOAT_ROWS("L", 113, 33, 36, -16381, 16384, -4931, 4932,
                          1.18973149535723176508575932662800702e+4932,
                          3.36210314311209350626267781732175260e-4932,
                          1.92592994438723585305597794258492732e-34,
                          6.47517511943802511092443895822764655e-4966);
    default: return BINARY64_ROWS("L");
    }
}

void pp_predefine(Preprocessor *pp) {
    define_compiler(pp);
    define_language(pp);
    define_target(pp);
    define_integers(pp);
    define_sizes(pp);
    define_rows(pp, "__FLT_",
                FLOAT_ROWS("F", 24, 6, 9, -125, 128, -37, 38, 3.40282347e+38, 1.17549435e-38,
                           1.19209290e-7, 1.40129846e-45));
    define_rows(pp, "__FLT16_",
                FLOAT_ROWS("F16", 11, 3, 5, -13, 16, -4, 4, 6.5504e+4, 6.103515625e-5, 9.765625e-4,
                           5.9604644775390625e-8));
    define_rows(pp, "__DBL_", BINARY64_ROWS(""));
    define_rows(pp, "__LDBL_", get_long_double_rows(pp->target->long_double_format));
}
