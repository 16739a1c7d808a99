/* generator.h: the state that the generator's files share.
 *
 * Expressions have no effects, so their order of evaluation never matters, and their operands are
 * masked or halved so that no operation overflows. Statements have the effects. */
#ifndef TESTS_FUZZ_GENERATOR_GENERATOR_H
#define TESTS_FUZZ_GENERATOR_GENERATOR_H

#include "tests/fuzz/generator/generate.h"

enum { MOST_VARIABLES = 64, MOST_CLASSES = 6, MOST_FUNCTIONS = 8, METHOD_COUNT = 2 };

typedef struct Integer {
    const char *name;
    unsigned width;
    bool is_signed;
} Integer;

typedef enum Usage { READ_ONLY, ASSIGNABLE /* a bit-field */, ADDRESSABLE } Usage;

/* An integer lvalue, or an array of them. */
typedef struct Variable {
    char text[32];
    const Integer *type;
    unsigned length; /* 0 if it is no array */
    Usage usage;
} Variable;

typedef struct Class {
    const Integer *field;
    bool is_shared;                   /* it is inherited virtually, wherever it is */
    unsigned bases, shared_bases;     /* sets: the direct ones; the virtual ones at any depth */
    unsigned own_parts[MOST_CLASSES]; /* its subobjects of each class, outside virtual bases */
    unsigned cost;
} Class;

typedef struct Routine {
    const Integer *result, *parameter;
    bool is_pure;
    unsigned cost;
} Routine;

typedef struct Generator {
    FILE *out;
    Choices choices;
    bool uses_cxx26, has_covariance, wants_fault;
    const char *fault_reason;
    unsigned last_name;
    Variable variables[MOST_VARIABLES];
    Class classes[MOST_CLASSES];
    Routine routines[MOST_FUNCTIONS];
    unsigned variable_count, class_count, routine_count;

    /* Of the function being written. */
    const Integer *result; /* NULL if it may not return early */
    bool has_log, may_throw, is_in_loop;
    unsigned depth, operand_depth;
    unsigned cost, repeats; /* statements run so far, at most; how often the next one is */
} Generator;

static inline unsigned pick(Generator *g, unsigned count) { return choose(&g->choices, count); }
/* True once in `count` times, and never when the choices have run out. */
static inline bool chance(Generator *g, unsigned count) { return pick(g, count) == count - 1; }

/* Routines with effects and constructors write to the log, and may throw. */
static inline bool may_call_throwers(const Generator *g) {
    return g->has_log && (g->may_throw || !g->uses_cxx26);
}

/* As printf, with only %s and %u, and these, which write something new:
 *     %E  an expression of the `const Integer *` argument's type     %C  a condition
 *     %L  an lvalue in the `const Variable *` argument               %B  a block */
void put(Generator *g, const char *format, ...);
/* Whether the running time allows something of this cost here. If so it is counted. */
bool afford(Generator *g, unsigned cost);
void begin_function(Generator *g, const Integer *result, bool has_log, bool may_throw);

/* expression.c */
extern const Integer *const int_type, *const word_type, *const wide_type;
const Integer *pick_type(Generator *g);
/* The `%u` in `format` stands for `name`. */
void add_variable(Generator *g, const char *format, unsigned name, const Integer *type,
                  unsigned length, Usage usage);
/* NULL if there is none. */
const Variable *pick_variable(Generator *g, Usage least);
void write_lvalue(Generator *g, const Variable *variable);
void write_expression(Generator *g, const Integer *type);
void write_condition(Generator *g);

/* statement.c */
void write_statements(Generator *g, unsigned count);
void write_block(Generator *g);

/* class.c */
void write_class(Generator *g);
void write_object_use(Generator *g);

/* fault.c */
void write_fault(Generator *g);

#endif
