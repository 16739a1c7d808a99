/* json.h: an in-place pull parser for JSON (RFC 8259).
 *
 * Strings are decoded into the input buffer and share its lifetime. After the first syntax error
 * every call fails, and `cursor` stays at the error. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <stdbool.h>

typedef struct JsonReader {
    char *cursor; /* points into a null-terminated buffer */
    bool has_failed;
} JsonReader;

/* Consumes `opener`, which is `[` or `{`. */
bool json_open(JsonReader *reader, char opener);
/* Returns whether another item follows. If not, consumes `closer`. */
bool json_has_item(JsonReader *reader, char closer);
/* Both return NULL on a syntax error. json_read_key also consumes the colon. */
char *json_read_string(JsonReader *reader);
char *json_read_key(JsonReader *reader);
void json_skip_value(JsonReader *reader);

#endif
