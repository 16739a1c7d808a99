#include "frontend/headers/headers.h"

#include <string.h>

const char *built_in_header(const char *name) {
#define HEADER(file_name, text) \
    if (!strcmp(name, file_name)) return text;
#include "header_texts.def"
    return NULL;
}
