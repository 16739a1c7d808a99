/* exception_support.h: what the library's exception support requires of constant evaluation,
 * [support.exception]. Each part works only in C++26, and only where the class concerned is a
 * literal type. */
#ifndef FRONTEND_SEMA_EXPR_EXCEPTION_SUPPORT_H
#define FRONTEND_SEMA_EXPR_EXCEPTION_SUPPORT_H

#include "frontend/sema/operand.h"

/* For a class that is being completed. If it is std::exception or one that the language itself
 * throws, makes its members constexpr as C++26 requires, whatever the age of the headers, and
 * defines those that they leave to the run-time library. */
void adopt_if_standard_exception(Sema *sema, Entity *class_entity, EntityList members);
/* For Supplier.standard_exception. Reports nothing. */
Expr *build_standard_exception(Sema *sema, StandardException which, Loc loc);
/* The std::exception_ptr that takes over `handle`, the call of BUILTIN_CURRENT_EXCEPTION. */
Operand build_exception_pointer(Sema *sema, Expr *handle);
/* Gives a function its body if it is std::rethrow_exception, which the library only declares. */
void define_if_rethrow_exception(Sema *sema, Entity *function);

#endif
