/* expr.h: typed expressions.
 *
 * Everything is resolved and every conversion is a node. No expression has reference type: naming
 * a reference, or calling a function that returns one, gives a glvalue of the referent; and what
 * initializes a reference (variable, member, parameter or result) is a glvalue. What initializes an
 * object is a prvalue of its type, qualifiers aside; one of class or array type is built in that
 * object. An object is destroyed by its record's destructor. Operands run in the order of the
 * members here unless `right_to_left` is set. A tree may be shared between parents.
 *
 * The constructors do not check their operands, and copy no list. */
#ifndef BYTECODE_AST_EXPR_H
#define BYTECODE_AST_EXPR_H

#include "bytecode/ast/builtin.h"
#include "bytecode/ast/declaration.h"

typedef enum ExprKind {
    /* Constants. */
    EXPR_INTEGER,        /* integer: of bool, integer or enumeration type, extended to 128 bits */
    EXPR_REAL,           /* real */
    EXPR_ZERO,           /* zero-initialization of any type, so null pointers too; void() */
    EXPR_INDETERMINATE,  /* vacuous initialization: all subobjects but variant members are alive */
    EXPR_DATA,           /* data: an array of integers; the elements after them are zero */
    EXPR_MEMBER_POINTER, /* member: a field (maybe of an anonymous member) or a function */

    /* Glvalues. */
    EXPR_LOCAL,                 /* local */
    EXPR_GLOBAL,                /* global */
    EXPR_FUNCTION,              /* function */
    EXPR_FIELD,                 /* select: of a glvalue */
    EXPR_DEREF,                 /* operand; a[i] is *(decay(a) + i) */
    EXPR_TEMPORARY,             /* temporary */
    EXPR_MEMBER_POINTER_ACCESS, /* binary: glvalue .* pointer to data member */
    EXPR_TYPEID,                /* type_id: of a polymorphic glvalue's dynamic type */
    EXPR_ASSIGN, /* binary: right, then left. Of a class, a trivial assignment. A left side of
                    the form that [class.union.general] names activates its members */
    EXPR_COMPOUND_ASSIGN, /* binary: right, then left = left op right, computed in `computation` */
    EXPR_PRE_INC_DEC,     /* operand, op: OP_ADD or OP_SUBTRACT */

    /* Prvalues. */
    EXPR_POST_INC_DEC,
    EXPR_THIS,
    EXPR_LOAD,    /* operand: lvalue-to-rvalue. Of a class or array, a trivial copy */
    EXPR_ADDRESS, /* operand */
    EXPR_DECAY,   /* operand: an array (or complex) glvalue, to a pointer to its first element */
    EXPR_UNARY,   /* operand, op */
    EXPR_BINARY,  /* binary, op: see Operator */
    EXPR_NEW,     /* allocation */
    EXPR_DELETE,  /* destroy: of a pointer */
    EXPR_DESTROY, /* destroy: an explicit or pseudo-destructor call on a glvalue, trivial or not */
    EXPR_THROW,   /* throw_: of type void */
    EXPR_CONSTRUCT,       /* construct */
    EXPR_AGGREGATE,       /* aggregate */
    EXPR_ARRAY,           /* array */
    EXPR_ARRAY_INIT_LOOP, /* init_loop: element i is `body`, with the size_t `local` holding i */

    /* Glvalues or prvalues. */
    EXPR_CAST,         /* cast */
    EXPR_CALL,         /* call */
    EXPR_BUILTIN,      /* builtin */
    EXPR_CONDITIONAL,  /* conditional; a branch may instead be an EXPR_THROW or EXPR_FAIL */
    EXPR_COMMA,        /* binary: the left one, of any category, is discarded without a load */
    EXPR_LET,          /* let: `local` is initialized by `value` and lives as a temporary would */
    EXPR_DEFAULT_INIT, /* operand: a default member initializer under an EXPR_AGGREGATE, in which
                          EXPR_THIS points to that aggregate, or if it is an unnamed field, its
                          owner */
    EXPR_STATEMENTS,   /* statements: GNU's ({ ...; result; }) */
    EXPR_FAIL,         /* failure: an operation that is never a constant expression */
} ExprKind;

/* The operands have one type, which is the result's, except that: a shift's may differ; a
 * comparison gives bool; a pointer, on either side, is added to any integer, or has one subtracted
 * from it; and two pointers subtract to ptrdiff_t. Scalars of every kind compare for equality;
 * arithmetic values, enumerations and pointers for order. An integer narrower than int is computed
 * in its own width, overflow included: the caller applies the integral promotions. */
typedef enum Operator {
    OP_NONE,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_NOT, /* of a bool */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_GREATER,
    OP_LESS_EQUAL,
    OP_GREATER_EQUAL,
    OP_LOGICAL_AND, /* of bools; short-circuit */
    OP_LOGICAL_OR,
} Operator;

/* Those marked * convert a pointer to a pointer, preserving null, or a glvalue to a glvalue. */
typedef enum CastKind {
    CAST_NO_OP,      /* the same value or object: qualifiers, noexcept, an array's bound, lvalue to
                         xvalue */
    CAST_ARITHMETIC, /* among bool, integer, enumeration and floating types */
    CAST_TO_BOOL,    /* of a pointer, member pointer or nullptr_t */
    CAST_TO_VOID,    /* discards a prvalue or glvalue */
    CAST_TO_BASE,    /* * along `path` */
    CAST_TO_DERIVED, /* * against `path`, which has no virtual base */
    CAST_DYNAMIC,    /* * to a class, or a pointer to void */
    CAST_TO_VOID_POINTER,
    CAST_FROM_VOID_POINTER, /* checked against the object's type; before C++26 the caller sets
                               `needs_allocator` and it is valid under ROLE_ALLOCATE alone */
    CAST_MEMBER_TO_DERIVED, /* of a member pointer; `path` leads from the derived class */
    CAST_MEMBER_TO_BASE,
    CAST_BIT_CAST,    /* __builtin_bit_cast of a glvalue */
    CAST_REINTERPRET, /* not constant. Where folding is allowed: an integer to a pointer and back,
                         with offsets in between, and a pointer to another pointer type */
} CastKind;

typedef enum Duration {
    DURATION_FULL_EXPRESSION,
    DURATION_SCOPE, /* extended to the lifetime of the variable that it initializes */
} Duration;

struct Expr {
    ExprKind kind : 8;
    Operator op : 8;
    bool is_glvalue;
    bool right_to_left;
    bool is_virtual; /* EXPR_CALL, EXPR_DESTROY: dispatch on the dynamic type. EXPR_DELETE and a
                        call through a member pointer always do */
    Loc loc;
    const Type *type;
    union {
        Uint128 integer;
        Real real;
        Local *local;
        Global *global;
        Function *function;
        Expr *operand;
        struct {
            const void *units; /* in the host's byte order */
            uint64_t count;
            uint8_t unit_size; /* each is zero-extended, then reduced to the element type */
        } data;
        struct {
            const Field *field;
            Function *function;
        } member;
        struct {
            Expr *object;
            const Field *field;
        } select;
        struct {
            Expr *value;
            Duration duration; /* DURATION_SCOPE in a global's initializer makes it static */
        } temporary;
        struct {
            Expr *left, *right;
            const Type *computation; /* `right` has it too, unless it is a count or an offset */
        } binary;
        struct {
            Expr *operand;
            Supplier *supplier;
        } type_id;
        struct {
            Expr *operand;
            BasePath path;
            CastKind kind;
            bool needs_allocator;
        } cast;
        struct {
            Expr *condition, *if_true, *if_false;
        } conditional;
        struct {
            Expr *object;  /* a glvalue of the method's own class, or NULL */
            Expr *callee;  /* an EXPR_FUNCTION, a function pointer or a member function pointer */
            ExprList args; /* those beyond the parameters of a variadic function are dropped */
        } call;
        struct {
            Function *constructor;
            ExprList args;
            bool requires_zero_init; /* value-initialization, [dcl.init.general] */
        } construct;
        struct {
            /* Every direct base, then every field; NULL for a virtual base or an unnamed bit-field.
             * In a complete object, all the virtual bases follow. */
            ExprList elements;
            const Field *active; /* of a union: the one element's field, or NULL with none */
        } aggregate;
        struct {
            ExprList elements;
            Expr *filler; /* evaluated for each element after them; NULL if there is none */
        } array;
        struct {
            Local *local;
            Expr *value; /* EXPR_LET */
            Expr *body;
        } let, init_loop;
        struct {
            Expr *placement; /* a pointer to the storage, in its own type; or NULL */
            Expr *count;     /* an integer of any type, for new[]; or NULL */
            Expr *value;     /* with a count: an EXPR_ARRAY (which needs its filler), EXPR_DATA,
                                EXPR_ZERO or EXPR_INDETERMINATE, of an array of unknown length */
            bool is_nothrow;
        } allocation;
        struct {
            Expr *operand;
            bool is_array;
            bool is_global; /* ::delete, which ignores a class-specific operator delete */
        } destroy;
        struct {
            Expr *operand;   /* a prvalue; NULL rethrows */
            bool is_allowed; /* false before C++26 */
            /* The operand points to an existing exception object, which is rethrown. */
            bool is_exception_handle;
        } throw_;
        struct {
            Builtin id;
            ExprList args;
        } builtin;
        struct {
            Stmt *block;
            Expr *result; /* evaluated in the block's scope; or NULL */
        } statements;
        struct {
            Reason reason;
            const char *message; /* NULL if the error was already reported */
        } failure;
    };
};

/* The argument bindings of a call that has been resolved but is not executed. */
typedef struct CallBindings {
    const Function *function;
    const Expr *object; /* a glvalue; NULL if there is none or it is unknown */
    Local *const *params;
    Expr *const *args; /* each initializes its parameter; NULL is unknown */
    uint32_t count;
} CallBindings;

/* Allocates a node with only these members set, for the kinds that have no constructor below. */
Expr *expr_new(ExprKind kind, const Type *type, bool is_glvalue, Loc loc);

/* `value` is reduced or rounded to the type. */
Expr *expr_make_integer(const Type *type, Uint128 value, Loc loc);
Expr *expr_make_real(const Type *type, Real value, Loc loc);
Expr *expr_make_zero(const Type *type, Loc loc);
Expr *expr_make_indeterminate(const Type *type, Loc loc);
Expr *expr_make_local(Local *local, Loc loc);
Expr *expr_make_global(Global *global, Loc loc);
Expr *expr_make_function(Function *function, Loc loc);
Expr *expr_make_this(const Type *pointer_type, Loc loc);
/* The result type inherits the qualifiers of `object`, [expr.ref]. */
Expr *expr_make_field(Expr *object, const Field *field, Loc loc);
Expr *expr_make_deref(Expr *pointer, Loc loc);
/* array[index], for an array glvalue. */
Expr *expr_make_element(Expr *array, Expr *index, Loc loc);
Expr *expr_make_temporary(const Type *type, Expr *value);
/* The result type is unqualified. */
Expr *expr_make_load(Expr *glvalue);
Expr *expr_make_address(Expr *glvalue, Loc loc);
Expr *expr_make_decay(Expr *array);
Expr *expr_make_unary(Operator op, Expr *operand, Loc loc);
/* Computes the result type as Operator describes. */
Expr *expr_make_binary(Operator op, Expr *left, Expr *right, Loc loc);
Expr *expr_make_assign(Expr *left, Expr *right, Loc loc);
Expr *expr_make_compound_assign(Operator op, Expr *left, Expr *right, const Type *computation,
                                Loc loc);
/* Increments or decrements as `x += 1` does, so a type narrower than int wraps. */
Expr *expr_make_inc_dec(ExprKind kind, Operator op, Expr *operand, Loc loc);
/* A glvalue if the operand is one, except for CAST_TO_VOID and CAST_BIT_CAST. */
Expr *expr_make_cast(CastKind kind, Expr *operand, const Type *type, Loc loc);
/* Converts the pointer or glvalue `operand` along `path`, keeping its qualifiers. Returns `operand`
 * if `path` is empty. */
Expr *expr_make_base_cast(Expr *operand, BasePath path, Loc loc);
/* Type and category come from the callee's result. */
Expr *expr_make_call(Expr *object, Expr *callee, ExprList args, Loc loc);
Expr *expr_make_construct(Function *constructor, ExprList args, Loc loc);
Expr *expr_make_conditional(Expr *condition, Expr *if_true, Expr *if_false, Loc loc);
Expr *expr_make_comma(Expr *left, Expr *right, Loc loc);
Expr *expr_make_let(Local *local, Expr *value, Expr *body);
Expr *expr_make_fail(const Type *type, bool is_glvalue, Reason reason, const char *message,
                     Loc loc);

/* Whether `glvalue` is syntactically a temporary, or a base or member of one. */
bool expr_is_in_temporary(const Expr *glvalue);

/* Returns the initializer that aggregate `value` has for its flexible array member, or NULL. Only a
 * global has storage for the elements. */
const Expr *expr_get_flexible_array_init(const Expr *value);

/* Returns element `index` of the EXPR_DATA `data`, zero-extended. */
static inline uint64_t expr_get_data_unit(const Expr *data, uint64_t index) {
    switch (data->data.unit_size) {
    case 1: return ((const uint8_t *)data->data.units)[index];
    case 2: return ((const uint16_t *)data->data.units)[index];
    case 4: return ((const uint32_t *)data->data.units)[index];
    default: return ((const uint64_t *)data->data.units)[index];
    }
}

const char *operator_get_spelling(Operator op);

/* Calls `visit` on each direct operand, in order of evaluation. Statements are not entered. */
typedef void ExprVisitor(void *state, const Expr *operand);
void expr_visit_operands(const Expr *expr, ExprVisitor *visit, void *state);

#endif
