/* job.h: processes the inputs according to the parsed options. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/options.h"

/* `stack_size` is the number of bytes of the calling thread's stack that the library may use. */
ExitStatus job_run(const Options *options, size_t stack_size);

#endif
