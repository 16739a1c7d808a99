/* observation_point.h: the debug information in the bytecode of an observed program.
 *
 * Its baseline code has an Observe instruction at each observation point and a table of variable
 * locations. Neither changes a result or a step count. Other programs have neither. */
#ifndef BYTECODE_OBSERVATION_POINT_H
#define BYTECODE_OBSERVATION_POINT_H

#include "bytecode/ast/declaration.h"

typedef enum ObservationPointKind {
    OBSERVATION_ENTRY,
    OBSERVATION_RETURN, /* a scalar result is at `operand` */
    OBSERVATION_STATEMENT,
    OBSERVATION_BRANCH, /* a bool is at `operand`: true is outcome 0 */
    OBSERVATION_CASE,   /* a switch has selected `outcome` */
    OBSERVATION_PAUSE,  /* suspends events during evaluator-generated code */
    OBSERVATION_RESUME,
} ObservationPointKind;

typedef struct ObservationPoint {
    ObservationPointKind kind;
    Loc loc;
    uint32_t operand; /* slot index, relative to Code.operands_start */
    uint32_t outcome, outcome_count;
} ObservationPoint;

/* The location of a variable in scope. Indices are 1-based; `outer` is the index of the previous
 * variable in scope, or 0. */
typedef struct VariableLocation {
    const Local *local;
    int32_t slot;
    bool is_direct; /* the slot holds the scalar itself, not its address or referent's */
    uint32_t outer;
} VariableLocation;

#endif
