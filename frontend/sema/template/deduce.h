/* deduce.h: deduction of template arguments and placeholders, and partial ordering, [temp.deduct].
 *
 * A failure is an error of the current environment: overload resolution calls these under a
 * SfinaeTrap, and keeps its diagnostic as the reason that the candidate is not viable. */
#ifndef FRONTEND_SEMA_TEMPLATE_DEDUCE_H
#define FRONTEND_SEMA_TEMPLATE_DEDUCE_H

#include "frontend/sema/init/initialize.h"
#include "frontend/sema/template/term.h"

/* Each returns the specialization, a function entity with its constraints satisfied, or NULL.
 * `name` is a NAME that may have explicit arguments, or has NULL syntax. For an explicit object
 * parameter, the object is the first of `args`. */
Entity *deduce_from_call(Sema *sema, Entity *function_template, ScopedSyntax name, OperandList args,
                         Loc loc);
/* [temp.deduct.funcaddr]; with a NULL type, from the explicit and default arguments alone. */
Entity *deduce_from_type(Sema *sema, Entity *function_template, ScopedSyntax name,
                         const Type *function_type, Loc loc);
Entity *deduce_from_conversion(Sema *sema, Entity *function_template, Operand object,
                               const Type *target, Loc loc);

typedef enum Order { ORDER_SECOND = -1, ORDER_TIE, ORDER_FIRST } Order;

typedef enum OrderingContext { ORDERING_CALL, ORDERING_CONVERSION, ORDERING_TYPE } OrderingContext;

typedef struct Ordering {
    OrderingContext context;
    uint32_t argument_count; /* of a call, an implied object included */
    bool first_is_reversed, second_is_reversed;
} Ordering;

/* Of two specializations: the one whose template is more specialized, or else more constrained. */
Order order_by_template(Sema *sema, Entity *first, Entity *second, Ordering ordering);
/* Of two functions that are not specializations, [over.match.best.general]. */
Order order_by_constraints(Sema *sema, Entity *first, Entity *second);

/* The type of a PLACEHOLDER, or of a class or alias template named without arguments. */
const Type *make_placeholder_type(Sema *sema, const Syntax *placeholder);
const Type *make_template_placeholder(Sema *sema, Entity *template_entity);
bool type_has_placeholder(const Type *type);
/* Whether it has a placeholder for a deduced class type. */
bool type_has_class_placeholder(const Type *type);
/* Reports if `type` is derived from decltype(auto) or adds qualifiers to it. */
bool check_decltype_auto_is_alone(Sema *sema, const Type *type, Loc loc);
/* `declared` with its placeholder deduced from the initializer and its constraint checked:
 * [dcl.type.auto.deduct] and [dcl.type.class.deduct]. `replacement`, if not NULL, receives the type
 * deduced for the placeholder itself. A void operand deduces a plain `auto` as void. */
const Type *deduce_placeholder(Sema *sema, const Type *declared, Initializer initializer,
                               const Type **replacement);

#endif
