/* constant.h: constant expression trees, as view_to_constant builds them.
 *
 * They hold literals, aggregates, arrays, member pointers, and addresses as paths from a global or
 * function. Two are equal if they are template-argument-equivalent, [temp.type]. */
#ifndef BYTECODE_AST_CONSTANT_H
#define BYTECODE_AST_CONSTANT_H

#include "bytecode/ast/expr.h"

bool constant_equal(const Expr *a, const Expr *b);
uint64_t constant_hash(const Expr *constant);
/* As Clang shows a template argument: 3, 'a', true, Color::red, (Color)7, Point{1, 2}, &x. */
void constant_print(StringBuffer *text, const Expr *constant);

/* Scalar formatting, shared by all value printers. */
void print_integer(StringBuffer *text, const Type *type, Uint128 value);
/* Returns the encoding prefix, such as "u8" or "L", of a literal of character type `type`. */
const char *get_character_prefix(const Type *type);
/* Prints `count` code units of `type`, escaped for a literal delimited by `quote`. */
void print_code_units(StringBuffer *text, const Type *type, const uint32_t *units, size_t count,
                      char quote);
/* Prints the shortest decimal that round-trips to `value` in `type`. */
void print_real(StringBuffer *text, const Type *type, Real value);

#endif
