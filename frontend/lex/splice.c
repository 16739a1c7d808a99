#include "frontend/lex/splice.h"

#include <string.h>

/* Returns the end of the line splice at `backslash`, or NULL. [lex.phases] allows whitespace after
 * the backslash. */
static const char *find_splice_end(const char *backslash) {
    const char *cursor = backslash + 1;
    while (*cursor == ' ' || *cursor == '\t' || *cursor == '\f' || *cursor == '\v') ++cursor;
    if (*cursor == '\r') return cursor + 1 + (cursor[1] == '\n');
    return *cursor == '\n' ? cursor + 1 : NULL;
}

/* Returns the replacement for the trigraph at `cursor`, or 0. */
static char decode_trigraph(const char *cursor) {
    static const char thirds[] = "=/'()!<>-", replacements[] = "#\\^[]|{}~";
    const char *third =
        cursor[0] == '?' && cursor[1] == '?' && cursor[2] ? strchr(thirds, cursor[2]) : NULL;
    return third ? replacements[third - thirds] : '\0';
}

/* Returns the next splice or trigraph, or NULL. */
static const char *find_splice_or_trigraph(const char *cursor, const char *end,
                                           bool has_trigraphs) {
    if (has_trigraphs) {
        while ((cursor = strpbrk(cursor, "\\?")) &&
               !(*cursor == '?' ? decode_trigraph(cursor) : !!find_splice_end(cursor)))
            ++cursor;
        return cursor;
    }
    while ((cursor = memchr(cursor, '\\', (size_t)(end - cursor))) && !find_splice_end(cursor))
        ++cursor;
    return cursor;
}

static void replace_lone_carriage_returns(char *cursor, const char *end) {
    for (; (cursor = memchr(cursor, '\r', (size_t)(end - cursor))); ++cursor)
        if (cursor[1] != '\n') *cursor = '\n';
}

LogicalText logical_text_new(Memory *memory, const char *physical, size_t length,
                             bool has_trigraphs) {
    const char *from = physical, *end = physical + length;
    const char *splice = find_splice_or_trigraph(from, end, has_trigraphs);
    if (!splice && !memchr(physical, '\r', length)) return (LogicalText){.text = physical};

    char *to = memory_resize(memory, NULL, length + 1);
    LogicalText logical = {.text = to, .copy = to};
    for (; splice; splice = find_splice_or_trigraph(from, end, has_trigraphs)) {
        to = mempcpy(to, from, (size_t)(splice - from));
        char replacement = decode_trigraph(splice);
        const char *last = replacement ? splice + 2 : splice;
        from = !replacement || replacement == '\\' ? find_splice_end(last) : NULL;
        if (!from) {
            *to++ = replacement;
            from = last + 1;
        }
        uint32_t offset = (uint32_t)(to - logical.copy);
        vec_push(memory, &logical.splices, (Splice){offset, (uint32_t)(from - physical) - offset});
    }
    to = mempcpy(to, from, (size_t)(end - from));
    *to = '\0';
    replace_lone_carriage_returns(logical.copy, to);
    return logical;
}

void logical_text_free(Memory *memory, LogicalText *logical) {
    memory_free(memory, logical->copy);
    vec_free(memory, &logical->splices);
}
