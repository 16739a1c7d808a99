#include "cli/prompt.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Global because a signal handler has no context argument. */
static volatile sig_atomic_t is_interrupted;

static void handle_interrupt(int signal) {
    (void)signal;
    is_interrupted = true;
}

bool consume_interrupt(void) {
    if (!is_interrupted) return false;
    is_interrupted = false;
    return true;
}

Prompt prompt_open(void) {
    Prompt prompt = {isatty(STDIN_FILENO)};
    if (prompt.is_terminal)
        sigaction(SIGINT, &(struct sigaction){.sa_handler = handle_interrupt}, NULL);
    return prompt;
}

PromptResult prompt_read(Prompt *prompt, const char *prompt_text) {
    consume_interrupt();
    if (prompt->is_terminal) fputs(prompt_text, stdout);
    fflush(stdout);
    ssize_t length = getline(&prompt->line, &prompt->capacity, stdin);
    if (length < 0) {
        bool can_continue = !feof(stdin) && consume_interrupt();
        if (can_continue) clearerr(stdin);
        if (prompt->is_terminal) putchar('\n');
        return can_continue ? PROMPT_INTERRUPT : PROMPT_EOF;
    }
    while (length && strchr("\r\n", prompt->line[length - 1])) prompt->line[--length] = 0;
    return PROMPT_LINE;
}

void prompt_close(Prompt *prompt) { free(prompt->line); }

char *split_first_word(char **text) {
    char *word = *text + strspn(*text, " \t"), *rest = word + strcspn(word, " \t");
    if (*rest) *rest++ = 0;
    *text = rest += strspn(rest, " \t");
    for (size_t length = strlen(rest); length && strchr(" \t", rest[length - 1]);)
        rest[--length] = 0;
    return word;
}
