#include "frontend/language.h"

#include <string.h>

typedef struct Edition {
    const char *suffix; /* after "c" or "gnu"; or an ISO name in full */
    int year;
} Edition;

static const Edition editions[] = {
    {"++98", 1998}, {"++03", 1998}, {"9x", 1999},   {"1x", 2011},   {"++11", 2011}, {"++0x", 2011},
    {"++14", 2014}, {"++1y", 2014}, {"++17", 2017}, {"++1z", 2017}, {"++20", 2020}, {"++2a", 2020},
    {"++23", 2023}, {"++2b", 2023}, {"++26", 2026}, {"++2c", 2026}, {"89", 1989},   {"90", 1989},
    {"99", 1999},   {"11", 2011},   {"17", 2017},   {"18", 2017},   {"23", 2023},   {"2x", 2023},
};

/* The ISO names of C's editions. */
static const Edition iso_editions[] = {
    {"iso9899:1990", 1989}, {"iso9899:199409", 1994}, {"iso9899:1999", 1999},
    {"iso9899:199x", 1999}, {"iso9899:2011", 2011},   {"iso9899:2017", 2017},
    {"iso9899:2018", 2017}, {"iso9899:2024", 2023},
};

bool language_parse(const char *name, Language *language) {
    for (size_t i = 0; i < COUNT_OF(iso_editions); ++i) {
        if (strcmp(name, iso_editions[i].suffix) != 0) continue;
        *language = (Language){.is_c = true, .year = iso_editions[i].year};
        return true;
    }
    bool is_gnu = strncmp(name, "gnu", strlen("gnu")) == 0;
    if (!is_gnu && name[0] != 'c') return false;
    const char *suffix = name + strlen(is_gnu ? "gnu" : "c");
    for (size_t i = 0; i < COUNT_OF(editions); ++i) {
        if (strcmp(suffix, editions[i].suffix) != 0) continue;
        *language =
            (Language){.is_c = suffix[0] != '+', .is_gnu = is_gnu, .year = editions[i].year};
        return true;
    }
    return false;
}
