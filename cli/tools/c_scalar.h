/* c_scalar.h: identifiers, numbers and strings, spelled to mean the same in C and C++. */
#ifndef CLI_TOOLS_C_SCALAR_H
#define CLI_TOOLS_C_SCALAR_H

#include "cli/collection.h"

#include <cxeval/value.h>

/* Whether the byte may be part of an identifier or a number. */
bool is_identifier_byte(char byte);
/* Joins the words of `text` with underscores into an identifier that neither language reserves. */
const char *make_c_identifier(StringPool *strings, const char *text);
/* Returns the spelling of `type` without a leading const or volatile. */
const char *get_unqualified_spelling(const cx_type *type);
/* Whether `type` is declared in namespace std. */
bool is_standard_type(const cx_type *type);
/* Returns the C spelling of a bool, integer or floating-point type, or NULL if C and C++ have no
 * common equivalent. */
const char *get_c_arithmetic_type(const cx_type *type);
bool is_plain_char(const cx_type *type);
/* `value` has an arithmetic or enumeration type. `is_big_endian` describes the target. */
void write_c_number(FILE *out, cx_value *value, bool is_big_endian);
/* Splits a long string into adjacent literals, one per line. */
void write_c_string(FILE *out, const char *bytes, size_t length, int indent);

#endif
