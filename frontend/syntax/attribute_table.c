#include "frontend/syntax/attribute_table.h"

#include <stdlib.h>
#include <string.h>

enum {
    VENDOR_NO_VENDOR = SPELLING_NONE,
    VENDOR_KEYWORD = SPELLING_KEYWORD,
    VENDOR_GNU = SPELLING_KEYWORD | SPELLING_GNU_SCOPE,
    VENDOR_CLANG = SPELLING_KEYWORD | SPELLING_CLANG_SCOPE,
    VENDOR_BOTH = VENDOR_GNU | VENDOR_CLANG,
};

static const AttributeInfo attributes[] = {
#define ATTRIBUTE(id, name, vendor, arguments, effect, cxx_version, c_version) \
    {name, arguments, VENDOR_##vendor, ATTRIBUTE_EFFECT_##effect, cxx_version, c_version},
#include "frontend/syntax/attributes.def"
#undef ATTRIBUTE
};

const AttributeInfo *attribute_get_info(AttributeKind kind) { return &attributes[kind]; }

typedef struct Word {
    const char *text;
    size_t length;
} Word;

static Word strip_underscores(const char *text, size_t length) {
    bool is_wrapped = length > 4 && !strncmp(text, "__", 2) && !strncmp(text + length - 2, "__", 2);
    return is_wrapped ? (Word){text + 2, length - 4} : (Word){text, length};
}

static int compare_word(Word word, const char *bare) {
    int order = strncmp(word.text, bare, word.length);
    return order ? order : -(bare[word.length] != 0);
}

bool attribute_word_is(const char *text, const char *bare) {
    return !compare_word(strip_underscores(text, strlen(text)), bare);
}

static int compare_row(const void *word, const void *row) {
    return compare_word(*(const Word *)word, ((const AttributeInfo *)row)->name);
}

static long get_standard_version(const AttributeInfo *info, Language language) {
    return language.is_c ? info->c_version : info->cxx_version;
}

AttributeKind attribute_find(const char *name, AttributeSpelling spelling, Language language) {
    Word word = strip_underscores(name, strlen(name));
    const AttributeInfo *info =
        bsearch(&word, attributes, COUNT_OF(attributes), sizeof *info, compare_row);
    bool is_known = info && (spelling == SPELLING_STANDARD ? get_standard_version(info, language)
                                                           : info->spellings & spelling);
    return is_known ? (AttributeKind)(info - attributes) : ATTRIBUTE_UNKNOWN;
}

AttributeSpelling attribute_get_scope_spelling(const char *scope, size_t length) {
    Word word = strip_underscores(scope, length);
    if (!compare_word(word, "gnu")) return SPELLING_GNU_SCOPE;
    bool is_clang = !compare_word(word, "clang") || !compare_word(word, "_Clang");
    return is_clang ? SPELLING_CLANG_SCOPE : SPELLING_NONE;
}

long attribute_probe(const char *name, bool is_keyword_syntax, Language language) {
    const char *separator = strstr(name, "::");
    AttributeSpelling spelling = is_keyword_syntax ? SPELLING_KEYWORD : SPELLING_STANDARD;
    if (separator) spelling = attribute_get_scope_spelling(name, (size_t)(separator - name));
    AttributeKind kind = attribute_find(separator ? separator + 2 : name, spelling, language);
    if (kind == ATTRIBUTE_UNKNOWN || attributes[kind].effect >= ATTRIBUTE_EFFECT_UNSUPPORTED)
        return 0;
    return spelling == SPELLING_STANDARD ? get_standard_version(&attributes[kind], language) : 1;
}

const Syntax *attribute_list_find(const Syntax *list, AttributeKind kind) {
    while (list && attribute_get_kind(list) != kind) list = list->next;
    return list;
}

const Syntax *declaration_find_attribute(const Syntax *specifiers, const Syntax *declarator,
                                         AttributeKind kind) {
    const Syntax *found =
        specifiers ? attribute_list_find(specifiers->specifiers.attributes, kind) : NULL;
    return found || !declarator ? found
                                : attribute_list_find(declarator->declarator.attributes, kind);
}
