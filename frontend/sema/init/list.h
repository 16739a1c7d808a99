/* list.h: what the kinds of initialization share: braced lists, aggregates, strings and
 * constructors. Each call reports a failure and gives NULL, except for the can_ and is_
 * predicates. */
#ifndef FRONTEND_SEMA_INIT_LIST_H
#define FRONTEND_SEMA_INIT_LIST_H

#include "frontend/sema/class/class.h"
#include "frontend/sema/overload/invoke.h"

Operand make_empty_list(Loc loc);
/* These two treat each byte of an #embed as an element. */
uint64_t list_get_length(const BracedList *list);
OperandList list_get_elements(Sema *sema, const BracedList *list);
Operand get_embedded_byte(Sema *sema, const Operand *data, size_t index);
bool list_is_designated(const BracedList *list);
/* Its element, if it has exactly one and no designator; else NULL. */
const Operand *list_get_sole_element(const BracedList *list);

/* [dcl.init.list]; `initializer` has the list as its one operand. */
Expr *initialize_from_list(Sema *sema, const Type *type, Initializer initializer);
/* Copy-initialization from an element of a list, which must not narrow. */
Expr *initialize_element(Sema *sema, const Type *type, Operand operand);
/* [dcl.init.aggr] */
Expr *initialize_aggregate(Sema *sema, const Type *type, const Operand *list);
bool can_initialize_aggregate(Sema *sema, const Type *type, const Operand *list);
Expr *initialize_aggregate_from_parentheses(Sema *sema, const Type *type, OperandList args,
                                            Loc loc);
/* More initializers than elements: in C just a warning, as with GCC and Clang. False after an
 * error. */
bool diagnose_excess_initializers(Sema *sema, Loc loc, const PartialDiagnostic *partial);
/* [dcl.init.string] */
bool is_string_initializer(Sema *sema, const Type *array, const Operand *operand);
Expr *initialize_from_string(Sema *sema, const Type *array, const Operand *string);

/* Any initialization of a class but that from a list. With CONVERT_NO_USER it is the second step of
 * a copy-initialization. */
Expr *initialize_class(Sema *sema, const Type *type, Initializer initializer, ConvertFlags flags);
/* Initializes by the selected constructor; `flags` apply to its arguments. */
Expr *construct_by_best(OverloadCandidateSet *candidate_set, Initializer initializer,
                        ConvertFlags flags);
/* Reports a failed overload resolution among constructors. */
void report_constructor_failure(const OverloadCandidateSet *candidate_set, OverloadResult outcome);
/* An array whose every element is initialized by `element`. */
Expr *make_filled_array(const Type *type, Expr *element);

#endif
