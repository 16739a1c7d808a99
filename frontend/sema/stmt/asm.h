/* asm.h: the operands of GNU's extended asm. They are checked and then dropped, since assembly
 * code is never evaluated. The letters of a constraint belong to the target and are not checked. */
#ifndef FRONTEND_SEMA_STMT_ASM_H
#define FRONTEND_SEMA_STMT_ASM_H

#include "frontend/sema/expr/expression.h"

/* Of an ASM, in a block or a namespace. */
void check_asm(Sema *sema, const Syntax *syntax);

#endif
