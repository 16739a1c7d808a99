/* attribute_table.h: the attributes that cxeval knows, from attributes.def.
 *
 * The parser keeps an ATTRIBUTE node only for one that is known in the syntax that spells it. */
#ifndef FRONTEND_SYNTAX_ATTRIBUTE_TABLE_H
#define FRONTEND_SYNTAX_ATTRIBUTE_TABLE_H

#include "frontend/language.h"
#include "frontend/syntax/syntax.h"

typedef enum AttributeKind {
#define ATTRIBUTE(id, ...) ATTRIBUTE_##id,
#include "frontend/syntax/attributes.def"
#undef ATTRIBUTE
    ATTRIBUTE_UNKNOWN
} AttributeKind;

typedef enum AttributeSpelling {
    SPELLING_NONE = 0,             /* in the namespace of another vendor */
    SPELLING_KEYWORD = 1 << 0,     /* __attribute__((name)) */
    SPELLING_GNU_SCOPE = 1 << 1,   /* [[gnu::name]] */
    SPELLING_CLANG_SCOPE = 1 << 2, /* [[clang::name]] */
    SPELLING_STANDARD = 1 << 3,    /* [[name]] */
} AttributeSpelling;

typedef enum AttributeEffect {
    ATTRIBUTE_EFFECT_NONE, /* none but what sema does for its AttributeKind */
    ATTRIBUTE_EFFECT_CONVENTION,
    ATTRIBUTE_EFFECT_UNSUPPORTED,
    ATTRIBUTE_EFFECT_UNSUPPORTED_IN_C, /* C++ compilers ignore it, or it changes nothing there */
} AttributeEffect;

typedef struct AttributeInfo {
    const char *name, *arguments;
    unsigned spellings; /* AttributeSpellings, apart from the standard one */
    AttributeEffect effect;
    long cxx_version, c_version;
} AttributeInfo;

const AttributeInfo *attribute_get_info(AttributeKind kind);
/* `name` and `scope` may have two underscores at each end. */
AttributeKind attribute_find(const char *name, AttributeSpelling spelling, Language language);
AttributeSpelling attribute_get_scope_spelling(const char *scope, size_t length);
/* Whether `text` is `bare` or `__bare__`. */
bool attribute_word_is(const char *text, const char *bare);
/* The value of __has_attribute, or else of __has_cpp_attribute or __has_c_attribute. */
long attribute_probe(const char *name, bool is_keyword_syntax, Language language);

static inline AttributeKind attribute_get_kind(const Syntax *attribute) {
    return (AttributeKind)attribute->op;
}
/* Of a declaration's SPECIFIERS and DECLARATOR. Either may be NULL. */
static inline bool declaration_has_attributes(const Syntax *specifiers, const Syntax *declarator) {
    return (specifiers && specifiers->specifiers.attributes) ||
           (declarator && declarator->declarator.attributes);
}
/* The first ATTRIBUTE of this kind in a list, or NULL. */
const Syntax *attribute_list_find(const Syntax *list, AttributeKind kind);
/* The same in a declaration's SPECIFIERS and then its DECLARATOR. Either may be NULL. */
const Syntax *declaration_find_attribute(const Syntax *specifiers, const Syntax *declarator,
                                         AttributeKind kind);

#endif
