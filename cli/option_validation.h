/* option_validation.h: validation of option combinations. */
#ifndef CLI_OPTION_VALIDATION_H
#define CLI_OPTION_VALIDATION_H

#include "cli/options.h"

/* Prints an error and returns false if `options` conflict. */
bool validate_options(const Options *options);

#endif
