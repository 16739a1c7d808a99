/* formatting.h: formats functions, locations and calls for the tools. Untrusted text is escaped. */
#ifndef CLI_TOOLS_FORMATTING_H
#define CLI_TOOLS_FORMATTING_H

#include <cxeval/observe.h>

#include <stdio.h>

/* A value printed inline is truncated at about this many characters. */
enum { MAX_INLINE_VALUE_LENGTH = 60 };

/* Writes nothing if `text` is NULL, as after an allocation failure. */
void write_text(FILE *out, const char *text);
/* Writes file:line. */
void write_location(FILE *out, cx_context *context, cx_location location);
/* Writes name(a = 1, b = "two"). */
void write_call(FILE *out, cx_frame *frame);
/* Edits `name` in place: Stack<int>::push<long> becomes Stack::push. */
char *drop_template_arguments(char *name);

#endif
