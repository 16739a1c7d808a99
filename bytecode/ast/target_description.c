/* target_description.c: a named target with changes, as in "arm-none-eabi,int=2,endian=big". */
#include "bytecode/ast/target.h"

#include <stdio.h>
#include <string.h>

typedef struct SizedType {
    const char *key;
    Basic first, last;
    uint8_t min_size, max_size;
} SizedType;

/* Pointers use the entry of nullptr_t, which has the same storage. */
static const SizedType sized_types[] = {
    {"short", BASIC_SHORT, BASIC_UNSIGNED_SHORT, 2, 8},
    {"int", BASIC_INT, BASIC_UNSIGNED, 2, 8},
    {"long", BASIC_LONG, BASIC_UNSIGNED_LONG, 4, 8},
    {"long-long", BASIC_LONG_LONG, BASIC_UNSIGNED_LONG_LONG, 8, 8},
    {"int128", BASIC_INT128, BASIC_UNSIGNED_INT128, 16, 16},
    {"wchar", BASIC_WCHAR, BASIC_WCHAR, 2, 4},
    {"char16", BASIC_CHAR16, BASIC_CHAR16, 2, 2},
    {"char32", BASIC_CHAR32, BASIC_CHAR32, 4, 4},
    {"float", BASIC_FLOAT, BASIC_FLOAT, 4, 4},
    {"double", BASIC_DOUBLE, BASIC_DOUBLE, 8, 8},
    {"long-double", BASIC_LONG_DOUBLE, BASIC_LONG_DOUBLE, 8, 16},
    {"pointer", BASIC_NULLPTR, BASIC_NULLPTR, 2, 8},
};

/* `value` is SIZE or SIZE:ALIGN. */
static bool set_storage(Target *target, const SizedType *type, const char *value) {
    unsigned size = 0, align = 0;
    int end = 0;
    int count = sscanf(value, "%2u%n:%2u%n", &size, &end, &align, &end);
    if (count == 1) align = size;
    if (count < 1 || value[end] || size < type->min_size || size > type->max_size) return false;
    if (!is_power_of_two(align) || size % align) return false;
    if (!is_power_of_two(size) && !(type->first == BASIC_LONG_DOUBLE && size == 12)) return false;
    for (Basic basic = type->first; basic <= type->last; ++basic)
        target->basics[basic] = (Storage){(uint8_t)size, (uint8_t)align};
    target->has_int128 |= type->first == BASIC_INT128;
    return true;
}

static bool parse_binary_choice(bool *is_first, const char *value, const char *first,
                                const char *second) {
    *is_first = strcmp(value, first) == 0;
    return *is_first || strcmp(value, second) == 0;
}

static bool set_format(Target *target, const char *value) {
    bool is_x87 = false, is_wide = parse_binary_choice(&is_x87, value, "x87", "binary128");
    target->long_double_format = !is_wide ? FLOAT_BINARY64 : is_x87 ? FLOAT_X87 : FLOAT_BINARY128;
    return is_wide || strcmp(value, "binary64") == 0;
}

static bool apply_override(Target *target, bool *wchar_is_signed, char *key) {
    char *value = strchr(key, '=');
    if (!value) return false;
    *value++ = '\0';
    for (const SizedType *type = sized_types; type < sized_types + COUNT_OF(sized_types); ++type)
        if (strcmp(key, type->key) == 0) return set_storage(target, type, value);
    if (strcmp(key, "char-sign") == 0)
        return parse_binary_choice(&target->char_is_signed, value, "signed", "unsigned");
    if (strcmp(key, "wchar-sign") == 0)
        return parse_binary_choice(wchar_is_signed, value, "signed", "unsigned");
    if (strcmp(key, "endian") == 0)
        return parse_binary_choice(&target->is_big_endian, value, "big", "little");
    return strcmp(key, "long-double-format") == 0 && set_format(target, value);
}

/* The signed type of that size, with int before long and short; its unsigned one follows it. */
static Basic find_integer_of_size(const Target *target, unsigned size) {
    static const Basic order[] = {BASIC_INT, BASIC_LONG, BASIC_LONG_LONG, BASIC_SHORT};
    for (size_t i = 0; i < COUNT_OF(order); ++i)
        if (target->basics[order[i]].size == size) return order[i];
    return BASIC_NONE;
}

/* Computes the properties of `target` that depend on type sizes. Returns false if the sizes are
 * inconsistent. */
static bool derive_dependent_properties(Target *target, bool wchar_is_signed) {
    const Storage *basics = target->basics;
    target->pointer = basics[BASIC_NULLPTR];
    Basic word = find_integer_of_size(target, target->pointer.size);
    Basic wide = find_integer_of_size(target, basics[BASIC_WCHAR].size);
    target->ptrdiff_type = word;
    target->size_type = word + 1;
    target->wchar_underlying = wide + !wchar_is_signed;
    unsigned size = basics[BASIC_LONG_DOUBLE].size;
    FloatFormat format = target->long_double_format;
    return word != BASIC_NONE && wide != BASIC_NONE &&
           basics[BASIC_SHORT].size <= basics[BASIC_INT].size &&
           basics[BASIC_INT].size <= basics[BASIC_LONG].size &&
           (format == FLOAT_X87 ? size > 8 : size == (format == FLOAT_BINARY64 ? 8 : 16));
}

bool target_parse_description(const char *description, Target *target) {
    bool wchar_is_signed = false;
    for (const char *cursor = description;; ++cursor) {
        char item[64] = "";
        size_t length = strcspn(cursor, ",");
        if (length >= sizeof item) return false;
        memcpy(item, cursor, length);
        if (cursor == description) {
            if (!target_find(item)) return false;
            *target = *target_find(item);
            wchar_is_signed = target->wchar_underlying == BASIC_INT;
        } else if (!apply_override(target, &wchar_is_signed, item)) {
            return false;
        }
        cursor += length;
        if (!*cursor) return derive_dependent_properties(target, wchar_is_signed);
    }
}
