/* traits.h: the type-trait builtins, from one table. They are not keywords: the parser takes such
 * a name for a trait only before `(`. */
#ifndef FRONTEND_SEMA_EXPR_TRAITS_H
#define FRONTEND_SEMA_EXPR_TRAITS_H

#include "frontend/sema/expr/expression.h"

typedef enum TraitResult { NOT_A_TRAIT, TRAIT_GIVES_VALUE, TRAIT_GIVES_TYPE } TraitResult;

TraitResult find_trait_result(const char *name);
/* For __has_builtin: a trait, a builtin template, or a builtin with a grammar of its own. */
bool is_builtin_keyword(const char *name, Language language);
/* Of a TRAIT that is not dependent. Its operands are TYPE_IDs or their EXPANSIONs; __array_extent's
 * second is an expression. */
Operand elaborate_value_trait(Sema *sema, const Syntax *trait);
const Type *elaborate_type_trait(Sema *sema, const Syntax *trait);

#endif
