/* main.c: the cxeval command: parses the options and runs the job on a thread with a large
 * stack. */
#include "cli/flags.h"
#include "cli/job.h"
#include "cli/terminal.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* The stack only reserves address space; pages are touched as the source nests. The library checks
 * its depth between calls, so it needs STACK_MARGIN extra bytes. */
enum { DEFAULT_STACK_SIZE = 256 << 20, MIN_STACK_SIZE = 64 << 10, STACK_MARGIN = 256 << 10 };

typedef struct JobThread {
    const Options *options;
    size_t stack_size;
    ExitStatus status;
} JobThread;

static void *run_job_thread(void *argument) {
    JobThread *job = argument;
    job->status = job_run(job->options, job->stack_size);
    return NULL;
}

/* Blocks SIGINT here so that it is delivered to `thread`, which may be reading at a prompt. */
static bool join_thread(pthread_t thread) {
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    pthread_sigmask(SIG_BLOCK, &interrupt, NULL);
    return pthread_join(thread, NULL) == 0;
}

static bool run_on_thread(JobThread *job) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0) return false;
    bool has_run = pthread_attr_setstacksize(&attributes, job->stack_size + STACK_MARGIN) == 0 &&
                   pthread_create(&thread, &attributes, run_job_thread, job) == 0 &&
                   join_thread(thread);
    pthread_attr_destroy(&attributes);
    return has_run;
}

static ExitStatus run_on_large_stack(const Options *options) {
    uint64_t requested_size = options_get_limit(options, "native_stack", DEFAULT_STACK_SIZE);
    JobThread job = {options, requested_size && requested_size < SIZE_MAX / 2 ? requested_size
                                                                              : SIZE_MAX / 2};
    mallopt(M_ARENA_MAX, 1); /* a per-thread malloc arena grows one page at a time */
    while (!run_on_thread(&job)) {
        job.stack_size /= 4;
        if (job.stack_size >= MIN_STACK_SIZE) continue;
        print_error("cannot allocate a stack");
        return EXIT_USAGE;
    }
    return job.status;
}

static ExitStatus run_command(Options *options) {
    if (options->shows_help) {
        flags_print_help(stdout);
    } else if (options->shows_version) {
        printf("cxeval %s\n", cx_version());
    } else if (options->input_count || options->expression_count || options->layout_count ||
               options->lists_macros || options->dumps_macros || options->is_verbose ||
               options->is_interactive) {
        return run_on_large_stack(options);
    } else if (isatty(STDIN_FILENO) && !options->debugs && !options->emit_format &&
               !options->preprocesses) {
        options->is_interactive = true;
        return run_on_large_stack(options);
    } else {
        print_error("no input: specify a FILE or -e EXPR; see cxeval --help");
        return EXIT_USAGE;
    }
    return EXIT_OK;
}

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    ArgumentVector arguments = {0};
    for (int i = 0; i < argc; ++i) argument_vector_add(&arguments, argv[i]);
    Options options = {0};
    bool is_read = argument_vector_expand(&arguments, NULL) && options_read(&options, &arguments);
    ExitStatus status = is_read ? run_command(&options) : EXIT_USAGE;
    options_free(&options);
    argument_vector_free(&arguments);
    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)status;
    print_error("cannot write the output%s%s", errno ? ": " : "", errno ? strerror(errno) : "");
    return EXIT_USAGE;
}
