/* differential.c: generated programs, run natively and by an evaluator.
 *
 *     differential DIRECTORY FIRST_SEED COUNT c++23|c++26 COMPILER EVALUATOR...
 *
 * The native run finds each program's value, and whether it reaches its planted fault. Each
 * EVALUATOR is a shell command that is given a file which asserts that value. It must succeed; or,
 * if the fault is reached, fail, and if it is cxeval, name the reason. A program on which one
 * disagrees is shrunk, and left in DIRECTORY. */
#include "tests/fuzz/generator/generate.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { CHOICE_COUNT = 3000, BATCH_SIZE = 100, MOST_SHRINKS = 600 };

typedef struct Setup {
    const char *directory, *compiler;
    char **evaluators;
    bool uses_cxx26;
} Setup;

typedef struct Program {
    uint8_t choices[CHOICE_COUNT];
    size_t size;
    unsigned long long value;
    int reaches_fault;
} Program;

static _Noreturn void exit_with_error(const char *what) {
    fprintf(stderr, "differential: %s\n", what);
    exit(2);
}

static FILE *create(const Setup *setup, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", setup->directory, name);
    FILE *file = fopen(path, "w");
    if (!file) exit_with_error("cannot write in the directory");
    return file;
}

static const char *generate(const Setup *setup, FILE *out, const Program *program) {
    return generate_program(out, (Choices){program->choices, program->size}, setup->uses_cxx26);
}

/* The commands find the directory in $WORK. */
static FILE *start(const char *command, const char *arguments) {
    char line[8192];
    snprintf(line, sizeof line, "%s %s", command, arguments);
    FILE *output = popen(line, "r");
    if (!output) exit_with_error("cannot start a command");
    return output;
}

/* One compilation serves many programs. */
static void run_natively(const Setup *setup, Program *programs, size_t count) {
    FILE *out = create(setup, "native.cpp");
    fputs("extern \"C\" int printf(const char *, ...);\nstatic volatile int reached;\n#define "
          "CX\n#define FAULT(...) reached = 1;\n",
          out);
    fputs(common_declarations, out);
    for (size_t i = 0; i < count; ++i) {
        fprintf(out, "namespace p%zu {\n", i);
        generate(setup, out, &programs[i]);
        fputs("}\n", out);
    }
    fputs("int main() {\n", out);
    for (size_t i = 0; i < count; ++i)
        fprintf(out, "reached = 0; printf(\"%%llu \", p%zu::run()); printf(\"%%d\\n\", reached);\n",
                i);
    fputs("}\n", out);
    fclose(out);
    FILE *results =
        start(setup->compiler,
              "-std=c++20 -w \"$WORK/native.cpp\" -o \"$WORK/native\" && \"$WORK/native\"");
    for (size_t i = 0; i < count; ++i)
        if (fscanf(results, "%llu %d", &programs[i].value, &programs[i].reaches_fault) != 2)
            exit_with_error("the native run failed");
    pclose(results);
}

/* Returns the reason that is expected, or NULL. */
static const char *write_assertion(const Setup *setup, const char *name, const Program *program) {
    FILE *out = create(setup, name);
    fputs(EVALUATED_PRELUDE, out);
    fputs(common_declarations, out);
    const char *planted = generate(setup, out, program);
    if (program->reaches_fault)
        fprintf(out, "constexpr word value = run(); // must fail: %s\n", planted);
    else
        fprintf(out, "static_assert(run() == %lluu);\n", program->value);
    fclose(out);
    return program->reaches_fault ? planted : NULL;
}

static bool agrees(const char *evaluator, const char *reason) {
    char line[4096], tag[64];
    snprintf(tag, sizeof tag, "[%s]", reason ? reason : "");
    bool names_reason = !strstr(evaluator, "cxeval");
    FILE *output = start(evaluator, "\"$WORK/program.cpp\" 2>&1");
    while (fgets(line, sizeof line, output)) names_reason |= strstr(line, tag) != NULL;
    int status = pclose(output);
    if (WIFEXITED(status) && WEXITSTATUS(status) == 127)
        exit_with_error("the evaluator was not found");
    return reason ? WIFEXITED(status) && WEXITSTATUS(status) == 1 && names_reason : status == 0;
}

/* The first evaluator that disagrees, or NULL. */
static const char *dissenter(const Setup *setup, const Program *program) {
    const char *reason = write_assertion(setup, "program.cpp", program);
    for (char **evaluator = setup->evaluators; *evaluator; ++evaluator)
        if (!agrees(*evaluator, reason)) return *evaluator;
    return NULL;
}

/* Any choices make a valid program, so it is they that are shrunk: by cutting out a run of them, or
 * making it all zero. */
static void shrink(const Setup *setup, Program *program) {
    unsigned attempts = 0;
    for (size_t length = program->size / 2; length; length /= 2) {
        for (size_t end = program->size; end >= length && attempts < MOST_SHRINKS; end -= length) {
            for (int cuts = 1; cuts >= 0; --cuts, ++attempts) {
                Program smaller = *program;
                memset(smaller.choices + end - length, 0, length);
                if (cuts)
                    memcpy(smaller.choices + end - length, program->choices + end,
                           program->size - end);
                smaller.size -= cuts * length;
                run_natively(setup, &smaller, 1);
                if (!dissenter(setup, &smaller)) continue;
                *program = smaller;
                break;
            }
        }
    }
}

static bool check(const Setup *setup, Program *program, unsigned long seed, bool shrinks) {
    const char *evaluator = dissenter(setup, program);
    if (!evaluator) return true;
    char name[32];
    snprintf(name, sizeof name, "seed-%lu.cpp", seed);
    printf("seed %lu: '%s' disagrees; see %s/%s\n", seed, evaluator, setup->directory, name);
    fflush(stdout);
    write_assertion(setup, name, program);
    if (shrinks) shrink(setup, program), write_assertion(setup, name, program);
    return false;
}

int main(int argc, char **argv) {
    if (argc < 7)
        exit_with_error(
            "usage: differential DIRECTORY FIRST_SEED COUNT c++23|c++26 COMPILER EVALUATOR...");
    Setup setup = {argv[1], argv[5], argv + 6, strcmp(argv[4], "c++26") == 0};
    setenv("WORK", setup.directory, 1);
    unsigned long first = strtoul(argv[2], NULL, 10), total = strtoul(argv[3], NULL, 10),
                  faults = 0, mismatches = 0;
    static Program batch[BATCH_SIZE];
    for (unsigned long done = 0; done < total; done += BATCH_SIZE) {
        size_t count = total - done < BATCH_SIZE ? total - done : BATCH_SIZE;
        for (size_t i = 0; i < count; ++i)
            fill_from_seed(batch[i].choices, batch[i].size = CHOICE_COUNT, first + done + i);
        run_natively(&setup, batch, count);
        for (size_t i = 0; i < count; ++i) {
            faults += batch[i].reaches_fault;
            /* Shrinking is slow, and later mismatches often have the same cause. */
            mismatches +=
                !check(&setup, &batch[i], first + done + i, !mismatches && !getenv("NO_SHRINK"));
        }
    }
    printf("differential: %lu programs, of which %lu reach a fault; %lu mismatches\n", total,
           faults, mismatches);
    return mismatches != 0;
}
