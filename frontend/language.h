/* language.h: which language, and which edition of it, a translation unit is written in. */
#ifndef FRONTEND_LANGUAGE_H
#define FRONTEND_LANGUAGE_H

#include "support/base.h"

typedef struct Language {
    bool is_c;
    bool is_gnu; /* a gnu++NN or gnuNN mode */
    int year;    /* C: 1989, 1994, 1999, 2011, 2017, 2023. C++: 1998, then 2011 to 2026 by threes */
} Language;

/* Parses the value of -std=. Returns false if `name` is unknown. */
bool language_parse(const char *name, Language *language);

/* Also implies implicit function declarations. */
static inline bool has_implicit_int(Language language) {
    return language.is_c && language.year < 1999;
}

static inline bool has_trigraphs(Language language) {
    return !language.is_gnu && language.year < (language.is_c ? 2023 : 2017);
}

static inline bool language_is_cxx_since(Language language, int year) {
    return !language.is_c && language.year >= year;
}

#endif
