/* btf.h: --emit=btf: types in the BPF Type Format, as a raw blob in the target's byte order. */
#ifndef CLI_TOOLS_BTF_H
#define CLI_TOOLS_BTF_H

#include "cli/workspace.h"

/* Describes each -e operand: a variable, a type or any expression. Nothing is evaluated. */
bool btf_write(FILE *out, Workspace *workspace);

#endif
