/* builder.h: building and evaluating a host's own program, without source text or the front end.
 *
 * A builder creates types, declarations and trees, validates each on creation, and evaluates them.
 * Arguments are borrowed for the call; names and arrays are copied.
 *
 * An invalid call fails and sets cx_last_error. From then until cx_builder_clear, every call on
 * that builder does nothing and returns NULL or CX_INVALID_ARGUMENT, so one check at the end, such
 * as the status of cx_evaluate, is enough. A call that exceeds a limit fails in the same way, but
 * the diagnostic's reason is "limit".
 *
 * Types, members, functions and globals belong to the context, and any of its builders may use
 * them. Expressions and statements belong to their builder, until it is cleared or freed. An
 * expression may be used many times, a statement once.
 *
 * An expression is a value (a prvalue), or a place (a glvalue) that designates an object. Types
 * must match exactly, except for three implicit conversions: a place of scalar type is read where a
 * value is required; a place may bind to a more qualified reference; and an object is converted to
 * the base class whose member is named. */
#ifndef CXEVAL_BUILDER_H
#define CXEVAL_BUILDER_H

#include "value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cx_builder cx_builder;
typedef struct cx_expr cx_expr;
typedef struct cx_stmt cx_stmt;

/* Returns NULL if out of memory. cx_context_free also frees the context's builders. */
cx_builder *cx_builder_new(cx_context *context);
void cx_builder_free(cx_builder *builder);
/* Frees the builder's expressions and statements, invalidating their handles, and clears its error.
 * Results and definitions remain valid: nodes created before the last function definition stay with
 * the context. This function and cx_builder_free do nothing when called from a callback of the
 * builder's own evaluation. */
void cx_builder_clear(cx_builder *builder);
/* Returns the message for the first invalid call, or NULL if there was none. */
const char *cx_builder_error(const cx_builder *builder);
/* Sets the location, in the host's source, of the nodes and declarations created afterwards. */
void cx_builder_locate(cx_builder *builder, const char *path, uint32_t line, uint32_t column);

/* Types. */

const cx_type *cx_type_basic(cx_builder *builder, cx_basic basic);
/* Returns the first standard integer type of `width` bits, or else a _BitInt. `width` is 1 to 128.
 * Flags: CX_SIGNED. */
const cx_type *cx_type_integer(cx_builder *builder, unsigned width, cx_flags flags);
/* Returns `type` with exactly the qualifiers in `flags`: CX_CONST, CX_VOLATILE. */
const cx_type *cx_type_qualified(cx_builder *builder, const cx_type *type, cx_flags flags);
const cx_type *cx_type_pointer(cx_builder *builder, const cx_type *pointee);
/* Flags: CX_RVALUE. */
const cx_type *cx_type_reference(cx_builder *builder, const cx_type *referent, cx_flags flags);
const cx_type *cx_type_member_pointer(cx_builder *builder, const cx_type *record,
                                      const cx_type *pointee);
/* A `length` of UINT64_MAX makes an array of unknown bound. */
const cx_type *cx_type_array(cx_builder *builder, const cx_type *element, uint64_t length);
/* Complex types have no arithmetic operators; access their components with CX_INDEX. */
const cx_type *cx_type_complex(cx_builder *builder, const cx_type *element);
/* Flags: CX_VARIADIC, CX_NOEXCEPT, and a method's CX_CONST and CX_VOLATILE. */
const cx_type *cx_type_function(cx_builder *builder, const cx_type *result,
                                const cx_type *const *parameters, size_t count, cx_flags flags);
/* Creates a distinct enumeration type. Flags: CX_SCOPED, CX_UNFIXED. */
const cx_type *cx_type_enum(cx_builder *builder, const char *name, const cx_type *underlying,
                            const char *const *names, const int64_t *values, size_t count,
                            cx_flags flags);
/* Defines `name` as an alias of `type`, or looks it up if `type` is NULL. Returns the aliased
 * type's own handle. */
const cx_type *cx_type_typedef(cx_builder *builder, const char *name, const cx_type *type);

/* Records are declared, given bases, fields, virtual methods and a destructor, then completed. */

/* Flags: CX_UNION, CX_POD, CX_PACKED. */
const cx_type *cx_record_declare(cx_builder *builder, const char *name, cx_flags flags);
/* Flags: CX_VIRTUAL, CX_PRIVATE. */
const cx_member *cx_record_add_base(cx_builder *builder, const cx_type *record, const cx_type *base,
                                    cx_flags flags);
/* `name` may be NULL. Flags: CX_MUTABLE, CX_PACKED, CX_NO_UNIQUE_ADDRESS, CX_PRIVATE. */
const cx_member *cx_record_add_field(cx_builder *builder, const cx_type *record, const char *name,
                                     const cx_type *type, cx_flags flags);

/* A record with host-specified offsets has alignment 1 by default, and cannot have virtual bases.
 * It may have virtual methods, but the host must lay out and initialize any vtable pointer. */
typedef enum cx_layout {
    CX_LAYOUT_ALIGN = 0,      /* the minimum alignment of a record or field */
    CX_LAYOUT_PACK = 1,       /* a record's #pragma pack value */
    CX_LAYOUT_SIZE = 2,       /* a record's size; the host then specifies its member offsets */
    CX_LAYOUT_BIT_OFFSET = 3, /* a member's offset in such a record; 0 by default */
    CX_LAYOUT_BIT_WIDTH = 4   /* a field's width, which makes it a bit-field */
} cx_layout;

void cx_record_set(cx_builder *builder, const cx_type *record, cx_layout what, uint64_t value);
void cx_member_set(cx_builder *builder, const cx_member *member, cx_layout what, uint64_t value);
/* Computes the layout of `record`. Defines an implicit destructor if it has none and a subobject
 * needs destruction. */
void cx_record_complete(cx_builder *builder, const cx_type *record);

/* Functions and globals. */

/* `owner` is the record of a method, constructor or destructor; otherwise NULL. `parameter_names`
 * may be NULL. Flags: CX_CONSTRUCTOR, CX_DESTRUCTOR, CX_VIRTUAL, CX_PURE, CX_RUN_TIME. */
cx_function *cx_function_declare(cx_builder *builder, const char *name, const cx_type *type,
                                 const cx_type *owner, const char *const *parameter_names,
                                 cx_flags flags);
/* Makes `method` override `overridden`, a virtual method of a base. Destructors override
 * implicitly. */
void cx_function_override(cx_builder *builder, cx_function *method, cx_function *overridden);
/* Adds a member initializer to `constructor`; call it before cx_function_define. If `member` is
 * NULL, `value` constructs the complete object or one of its virtual bases. Initializers run in the
 * order that C++ specifies. */
void cx_function_initialize(cx_builder *builder, cx_function *constructor, const cx_member *member,
                            cx_expr *value);
/* After the body of a destructor, the members of its record are destroyed. */
void cx_function_define(cx_builder *builder, cx_function *function, cx_stmt *body);

/* Called each time an evaluation needs `function` while it is undefined. The callback may build and
 * evaluate with any builder. */
typedef void (*cx_function_supplier)(void *user, cx_function *function);
void cx_function_defer(cx_builder *builder, cx_function *function, cx_function_supplier supplier,
                       void *user);

/* A function implemented in C. A method's first argument is `this`. It returns its result as a
 * constant expression created with `builder`, or cx_expr_zero of void for no result. Returning NULL
 * makes the call non-constant; cx_expr_fail does so with a message. `builder` and `arguments` are
 * valid until it returns. It can read through its arguments, but cannot modify any object. */
typedef cx_expr *(*cx_native)(void *user, cx_builder *builder, cx_value *const *arguments,
                              size_t count);
void cx_function_implement(cx_builder *builder, cx_function *function, cx_native native,
                           void *user);

/* Declares a variable that evaluations may read but not write. Flags: CX_RUN_TIME. */
cx_global *cx_global_declare(cx_builder *builder, const char *name, const cx_type *type,
                             cx_flags flags);
/* Evaluates `value` as the initializer of `global`. May be called again after a failure. */
cx_status cx_global_initialize(cx_builder *builder, cx_global *global, cx_expr *value);
/* Called when an evaluation reads `global` while it is uninitialized. */
typedef void (*cx_global_supplier)(void *user, cx_global *global);
void cx_global_defer(cx_builder *builder, cx_global *global, cx_global_supplier supplier,
                     void *user);

/* Expressions. */

/* `type` is a bool, integer or enumeration type; `value` is truncated to its width. */
cx_expr *cx_expr_integer(cx_builder *builder, const cx_type *type, int64_t value);
cx_expr *cx_expr_integer128(cx_builder *builder, const cx_type *type, uint64_t high, uint64_t low);
cx_expr *cx_expr_float(cx_builder *builder, const cx_type *type, double value);
/* Takes the target's bit representation, for values that a double cannot hold. */
cx_expr *cx_expr_float_bits(cx_builder *builder, const cx_type *type, uint64_t high, uint64_t low);
/* A zero-initialized value of `type`. */
cx_expr *cx_expr_zero(cx_builder *builder, const cx_type *type);
/* An object with an indeterminate value: reading it before an assignment fails. */
cx_expr *cx_expr_uninitialized(cx_builder *builder, const cx_type *type);
/* An array value of `count` integers of 1, 2 or 4 bytes. `units` is in the host's byte order. */
cx_expr *cx_expr_data(cx_builder *builder, const cx_type *element, const void *units, size_t count);
/* As cx_expr_data, but a const place with the lifetime of the context. `count` includes the null
 * terminator. */
cx_expr *cx_expr_string(cx_builder *builder, const cx_type *element, const void *units,
                        size_t count);
/* A copy of a result or of one of its subobjects. A reference yields a place. */
cx_expr *cx_expr_value(cx_builder *builder, const cx_value *value);
/* An expression whose evaluation fails as not constant, with `message`. It is a place if `type` is
 * a reference type. */
cx_expr *cx_expr_fail(cx_builder *builder, const cx_type *type, const char *message);

/* Creates a local variable. Outside the scope of its declaration, its value is unknown. */
cx_expr *cx_expr_local(cx_builder *builder, const char *name, const cx_type *type);
cx_expr *cx_expr_parameter(cx_builder *builder, cx_function *function, size_t index);
cx_expr *cx_expr_this(cx_builder *builder, cx_function *method);
cx_expr *cx_expr_global(cx_builder *builder, cx_global *global);
/* A free function yields a place; a method yields a member pointer. */
cx_expr *cx_expr_function(cx_builder *builder, cx_function *function);
/* Member access. If `object` is NULL, yields a member pointer to the field `member`. */
cx_expr *cx_expr_member(cx_builder *builder, cx_expr *object, const cx_member *member);

typedef enum cx_unary {
    CX_NEGATE = 0,
    CX_COMPLEMENT = 1,
    CX_NOT = 2,
    CX_PRE_INCREMENT = 3,
    CX_PRE_DECREMENT = 4,
    CX_POST_INCREMENT = 5,
    CX_POST_DECREMENT = 6,
    CX_ADDRESS = 7,
    CX_DEREFERENCE = 8,
    CX_READ = 9,         /* place to value; a trivial copy for a record or array */
    CX_DECAY = 10,       /* array place to a pointer to its first element */
    CX_MATERIALIZE = 11, /* value to a temporary that lives until the end of the full-expression */
    CX_EXTEND = 12,      /* as CX_MATERIALIZE, with the lifetime of the variable it initializes */
    CX_DESTROY = 13,     /* ends the lifetime of the object in a place */
    CX_DELETE = 14,
    CX_DELETE_ARRAY = 15,
    CX_THROW = 16 /* throws a value; a NULL operand rethrows */
} cx_unary;

cx_expr *cx_expr_unary(cx_builder *builder, cx_unary op, cx_expr *operand);

/* Both operands must have the same type, and are not promoted. A shift count or pointer offset may
 * have any integer type. Signed overflow fails; unsigned arithmetic wraps. */
typedef enum cx_binary {
    CX_ADD = 0,
    CX_SUBTRACT = 1,
    CX_MULTIPLY = 2,
    CX_DIVIDE = 3,
    CX_REMAINDER = 4,
    CX_SHIFT_LEFT = 5,
    CX_SHIFT_RIGHT = 6,
    CX_BIT_AND = 7,
    CX_BIT_OR = 8,
    CX_BIT_XOR = 9,
    CX_EQUAL = 10,
    CX_NOT_EQUAL = 11,
    CX_LESS = 12,
    CX_GREATER = 13,
    CX_LESS_EQUAL = 14,
    CX_GREATER_EQUAL = 15,
    CX_AND = 16, /* bool operands; short-circuits */
    CX_OR = 17,
    CX_ASSIGN = 18,
    CX_COMMA = 19,
    CX_INDEX = 20, /* subscripts an array, a complex number or a pointer */
    CX_APPLY = 21  /* object .* pointer to a field */
} cx_binary;

cx_expr *cx_expr_binary(cx_builder *builder, cx_binary op, cx_expr *left, cx_expr *right);
/* place op= value, for CX_ADD to CX_BIT_XOR. Arithmetic is done in the type of `value`. */
cx_expr *cx_expr_compound(cx_builder *builder, cx_binary op, cx_expr *place, cx_expr *value);
/* Either branch may be a CX_THROW expression. */
cx_expr *cx_expr_conditional(cx_builder *builder, cx_expr *condition, cx_expr *if_true,
                             cx_expr *if_false);

typedef enum cx_cast {
    CX_CAST_STATIC = 0, /* also adds or removes qualifiers */
    CX_CAST_DYNAMIC = 1,
    CX_CAST_BITS = 2,
    CX_CAST_REINTERPRET = 3 /* constant only under CX_EVAL_ADDRESSES */
} cx_cast;

/* Behaves as the corresponding C++ cast. If `type` is a reference, `operand` and the result are
 * places. */
cx_expr *cx_expr_cast(cx_builder *builder, cx_cast cast, const cx_type *type, cx_expr *operand);

typedef enum cx_call_flag { CX_CALL_DIRECT = 1 << 0 /* no virtual dispatch */ } cx_call_flag;

/* `object` is NULL unless `function` is a method. A constructor call yields a value of its
 * record. */
cx_expr *cx_expr_call(cx_builder *builder, cx_function *function, cx_expr *object,
                      cx_expr *const *arguments, size_t count, uint32_t flags);
/* Calls through a function pointer or, if `object` is not NULL, through a member pointer. */
cx_expr *cx_expr_call_indirect(cx_builder *builder, cx_expr *callee, cx_expr *object,
                               cx_expr *const *arguments, size_t count);
/* Calls a builtin. `name` is its GCC and Clang spelling, such as "__builtin_popcount". */
cx_expr *cx_expr_builtin(cx_builder *builder, const char *name, cx_expr *const *arguments,
                         size_t count);

/* Creates an array, complex number or record from its elements or members, skipping unnamed
 * bit-fields. Those beyond `count` are zero-initialized. */
cx_expr *cx_expr_aggregate(cx_builder *builder, const cx_type *type, cx_expr *const *parts,
                           size_t count);
cx_expr *cx_expr_union(cx_builder *builder, const cx_member *active, cx_expr *value);
/* An array of `length` elements, each initialized by a separate evaluation of `element`. `index` is
 * NULL, or an undeclared local of type CX_SIZE that receives the element's index. */
cx_expr *cx_expr_repeat(cx_builder *builder, uint64_t length, cx_expr *index, cx_expr *element);
/* A new-expression initialized by `value`. With `count`, it allocates an array, initialized as in
 * cx_expr_repeat. With `placement`, it constructs one object at that pointer. Both may be NULL. */
cx_expr *cx_expr_new(cx_builder *builder, cx_expr *value, cx_expr *count, cx_expr *placement);
/* Runs `statements` in a new scope, then evaluates `result` in that scope. */
cx_expr *cx_expr_block(cx_builder *builder, cx_stmt *const *statements, size_t count,
                       cx_expr *result);

/* Statements. Conditions are bools. Each branch and body is a scope. */

cx_stmt *cx_stmt_block(cx_builder *builder, cx_stmt *const *statements, size_t count);
cx_stmt *cx_stmt_expression(cx_builder *builder, cx_expr *expression);
/* `local` comes from cx_expr_local. If `value` is NULL, the variable is uninitialized. */
cx_stmt *cx_stmt_declare(cx_builder *builder, cx_expr *local, cx_expr *value);
/* `if_false` may be NULL. */
cx_stmt *cx_stmt_if(cx_builder *builder, cx_expr *condition, cx_stmt *if_true, cx_stmt *if_false);
/* for (; condition; step) body. Either expression may be NULL. */
cx_stmt *cx_stmt_for(cx_builder *builder, cx_expr *condition, cx_expr *step, cx_stmt *body);
cx_stmt *cx_stmt_do(cx_builder *builder, cx_stmt *body, cx_expr *condition);
cx_stmt *cx_stmt_switch(cx_builder *builder, cx_expr *value, cx_stmt *body);
/* A case label for the integer literal `first`, or for the range `first` to `last`. If both are
 * NULL, the default label. */
cx_stmt *cx_stmt_case(cx_builder *builder, cx_expr *first, cx_expr *last);
cx_stmt *cx_stmt_break(cx_builder *builder);
cx_stmt *cx_stmt_continue(cx_builder *builder);
/* `value` is NULL if `function` returns void. */
cx_stmt *cx_stmt_return(cx_builder *builder, cx_function *function, cx_expr *value);
/* handlers[i] catches an exception that can bind to caught[i], an undeclared local of reference
 * type. If caught[i] is NULL, it catches every exception. */
cx_stmt *cx_stmt_try(cx_builder *builder, cx_stmt *body, cx_expr *const *caught,
                     cx_stmt *const *handlers, size_t count);

/* Evaluation. */

typedef enum cx_eval_flag {
    CX_EVAL_QUIET = 1 << 0, /* no diagnostic is formatted or reported on failure */
    CX_EVAL_FOLD = 1 << 1,  /* implies QUIET, and __builtin_is_constant_evaluated fails */
    /* As C compilers allow: integers and pointers may be reinterpreted, floating operations may
     * divide by zero or give a NaN, and an enumeration may take a value outside its range. */
    CX_EVAL_ADDRESSES = 1 << 2
} cx_eval_flag;

/* Evaluates a constant expression. A place of scalar type is read; any other place yields a
 * reference. On CX_OK the caller owns *result, which outlives the tree; free it with cx_value_free.
 * Otherwise *result is NULL and the diagnostic handler has received the error. `result` may be
 * NULL. */
cx_status cx_evaluate(cx_builder *builder, cx_expr *expression, uint32_t flags, cx_value **result);
/* As cx_evaluate, as if inside a call to `function` with `object` and `arguments`. An argument that
 * is NULL or not constant is unknown, and only using its value fails. `function` needs no body. */
cx_status cx_evaluate_within(cx_builder *builder, cx_function *function, cx_expr *object,
                             cx_expr *const *arguments, size_t count, cx_expr *expression,
                             uint32_t flags, cx_value **result);

#ifdef __cplusplus
}
#endif

#endif
