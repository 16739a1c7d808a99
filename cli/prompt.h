/* prompt.h: line input from a terminal or a script, and Ctrl-C handling. */
#ifndef CLI_PROMPT_H
#define CLI_PROMPT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Prompt {
    bool is_terminal;
    char *line; /* the last line read, without its line terminator */
    size_t capacity;
} Prompt;

typedef enum PromptResult { PROMPT_LINE, PROMPT_INTERRUPT, PROMPT_EOF } PromptResult;

/* On a terminal, installs a SIGINT handler: Ctrl-C then only makes consume_interrupt return
 * true. */
Prompt prompt_open(void);
/* `prompt_text` is shown only on a terminal. */
PromptResult prompt_read(Prompt *prompt, const char *prompt_text);
void prompt_close(Prompt *prompt);
bool consume_interrupt(void);
/* Null-terminates and returns the first word of `*text`, and advances `*text` to the trimmed
 * rest. */
char *split_first_word(char **text);

#endif
