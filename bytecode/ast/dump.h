/* dump.h: the typed AST as indented text, for --dump-ast and tests. The form is not stable. */
#ifndef BYTECODE_AST_DUMP_H
#define BYTECODE_AST_DUMP_H

#include "bytecode/ast/stmt.h"

void dump_expr(StringBuffer *text, const Expr *expr);
void dump_function(StringBuffer *text, const Function *function);
void dump_global(StringBuffer *text, const Global *global);
void dump_record(StringBuffer *text, const Record *record);

#endif
