/* run_cases.c: runs files of cases through the command. tests/README.md has the format.
 *
 * Usage: run_cases COMMAND [FLAG...] -- FILE... */
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 64, SECONDS_PER_CASE = 120 };

static const char header_mark[] = "//== ", tag_mark[] = "// error: ",
                  assertion[] = "static_assert(";

typedef struct Command {
    const char *words[MAX_ARGUMENTS];
    size_t count;
} Command;

typedef struct Case {
    const char *path, *name;
    const char *source; /* the file that it is written to */
    Command command;
    char **lines;
    size_t line_count;
} Case;

static _Noreturn void exit_with_error(const char *what) {
    perror(what);
    exit(2);
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void add_word(Command *command, const char *word) {
    if (command->count + 1 < MAX_ARGUMENTS) command->words[command->count++] = word;
}

/* The lines of a stream, without their ends, and then NULL. */
static char **read_lines(FILE *stream) {
    char **lines = NULL;
    for (size_t count = 0;; ++count) {
        char **grown = realloc((void *)lines, (count + 1) * sizeof *lines);
        if (!grown) exit_with_error("realloc");
        lines = grown;
        lines[count] = NULL;
        size_t capacity = 0;
        if (getline(&lines[count], &capacity, stream) < 0) {
            free(lines[count]);
            lines[count] = NULL;
            return lines;
        }
        lines[count][strcspn(lines[count], "\n")] = 0;
    }
}

static void free_lines(char **lines) {
    for (char **line = lines; *line; ++line) free(*line);
    free((void *)lines);
}

/* Returns the exit status, or 128 plus the signal. */
static int execute(const Case *test, FILE *errors) {
    FILE *source = fopen(test->source, "w");
    if (!source) exit_with_error(test->source);
    for (size_t i = 0; i < test->line_count; ++i) fprintf(source, "%s\n", test->lines[i]);
    if (fclose(source) != 0) exit_with_error(test->source);
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        dup2(fileno(errors), STDERR_FILENO);
        alarm(SECONDS_PER_CASE);
        execvp(test->command.words[0], (char *const *)test->command.words);
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) exit_with_error("fork");
    remove(test->source);
    rewind(errors);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* The reasons that a line is tagged with, between bars; or NULL. */
static const char *tag_of(const Case *test, size_t number) {
    const char *tag =
        number - 1 < test->line_count ? strstr(test->lines[number - 1], tag_mark) : NULL;
    return tag ? tag + strlen(tag_mark) : NULL;
}

/* Of "FILE:LINE:COL: error: MESSAGE [REASON]"; 0 for an error in another file. */
static size_t line_of_error(const Case *test, const char *error) {
    /* A line marker names the case's file without its directory. */
    const char *path = error[0] == '/' ? test->source : strrchr(test->source, '/') + 1;
    return starts_with(error, path) ? strtoul(error + strlen(path) + 1, NULL, 10) : 0;
}

static bool is_error(const char *line) { return line[0] != ' ' && strstr(line, ": error: "); }

static bool has_reason(const char *error, const char *reasons) {
    const char *reason = strrchr(error, '[');
    if (!reason++) return false;
    for (size_t length = strcspn(reason, "]"); *reasons; reasons += *reasons != 0) {
        if (strcspn(reasons, "| ") == length && strncmp(reasons, reason, length) == 0) return true;
        reasons += strcspn(reasons, "|");
    }
    return false;
}

static bool is_reported(const Case *test, char *const *output, size_t number, const char *reasons) {
    for (; *output; ++output)
        if (is_error(*output) && line_of_error(test, *output) == number &&
            has_reason(*output, reasons))
            return true;
    return false;
}

static bool has_tag(const Case *test) {
    for (size_t number = 1; number <= test->line_count; ++number)
        if (tag_of(test, number)) return true;
    return false;
}

/* NULL if all is as tagged. */
static const char *judge(const Case *test, int status, char *const *output) {
    if (status != has_tag(test)) return "wrong exit status";
    for (char *const *line = output; *line; ++line)
        if (is_error(*line) && !tag_of(test, line_of_error(test, *line)))
            return "an error on a line with no tag";
    for (size_t number = 1; number <= test->line_count; ++number)
        if (tag_of(test, number) && !is_reported(test, output, number, tag_of(test, number)))
            return "a tagged line has no error with its reason";
    return NULL;
}

static bool passes_as_written(const Case *test, const char *variant) {
    FILE *errors = tmpfile();
    if (!errors) exit_with_error("tmpfile");
    int status = execute(test, errors);
    char **output = read_lines(errors);
    fclose(errors);
    const char *problem = judge(test, status, output);
    if (problem)
        printf("FAIL %s: %s%s: %s (status %d)\n", test->path, test->name, variant, problem, status);
    for (char **line = output; problem && *line; ++line) printf("    %s\n", *line);
    free_lines(output);
    return !problem;
}

/* A case with no tag must fail once its last assertion is negated, so that skipping cannot pass. */
static bool passes(Case *test) {
    if (!passes_as_written(test, "")) return false;
    for (size_t i = has_tag(test) ? 0 : test->line_count; i-- > 0;) {
        char *line = test->lines[i];
        size_t length = strlen(line);
        if (!starts_with(line, assertion) || strcmp(line + length - 2, ");") != 0) continue;
        int condition_length = (int)(length - strlen(assertion) - 2);
        if (asprintf(&test->lines[i], "%s!(%.*s)); %sstatic-assert", assertion, condition_length,
                     line + strlen(assertion), tag_mark) < 0)
            exit_with_error("asprintf");
        free(line);
        return passes_as_written(test, ", its last assertion negated");
    }
    return true;
}

static bool is_c_file(const char *path) { return strcmp(strrchr(path, '.'), ".c") == 0; }

static Case read_case(const char *path, const char *source, Command command, char **header) {
    add_word(&command, is_c_file(path) ? "-std=c23" : "-std=c++23");
    Case test = {path, strtok(*header + strlen(header_mark), " "), source, command, header + 1};
    for (const char *flag = NULL; (flag = strtok(NULL, " "));) add_word(&test.command, flag);
    add_word(&test.command, source);
    while (test.lines[test.line_count] && !starts_with(test.lines[test.line_count], header_mark))
        ++test.line_count;
    return test;
}

static bool run_file(const char *path, const char *directory, Command command) {
    char source[PATH_MAX];
    snprintf(source, sizeof source, "%s/case.%s", directory, is_c_file(path) ? "c" : "cpp");
    FILE *file = fopen(path, "r");
    if (!file) exit_with_error(path);
    char **lines = read_lines(file);
    fclose(file);
    int count = 0, failures = 0;
    for (char **line = lines; *line; ++line) {
        if (!starts_with(*line, header_mark)) continue;
        Case test = read_case(path, source, command, line);
        ++count;
        failures += !passes(&test);
    }
    free_lines(lines);
    printf("%s: %d passed, %d failed\n", path, count - failures, failures);
    return count && !failures;
}

int main(int argc, char **argv) {
    Command command = {0};
    int at = 1;
    for (; at < argc && strcmp(argv[at], "--") != 0; ++at) add_word(&command, argv[at]);
    if (!command.count || at + 1 >= argc) {
        fputs("usage: run_cases COMMAND [FLAG...] -- FILE...\n", stderr);
        return 2;
    }
    bool is_well = true;
    char directory[] = P_tmpdir "/cxeval-cases-XXXXXX";
    if (!mkdtemp(directory)) exit_with_error(directory);
    while (++at < argc) is_well &= run_file(argv[at], directory, command);
    rmdir(directory);
    return is_well ? 0 : 1;
}
