/* effects.h: memory dependences, side effects and alias analysis of nodes. */
#ifndef BYTECODE_OPTIMIZE_EFFECTS_H
#define BYTECODE_OPTIMIZE_EFFECTS_H

#include "bytecode/optimize/graph.h"

typedef enum Dependence {
    DEPENDS_ON_INPUTS,    /* a function of its inputs alone */
    DEPENDS_ON_LIFETIMES, /* also depends on which objects are alive */
    DEPENDS_ON_CELL,      /* a load */
    DEPENDS_ON_POSITION,  /* pinned: it must not be moved */
} Dependence;

typedef enum Effect {
    EFFECT_NONE,
    EFFECT_CELL,    /* writes one scalar or one state byte, and ends no lifetime */
    EFFECT_STORAGE, /* may modify any part of one complete object */
    EFFECT_ANY,
} Effect;

Dependence node_get_dependence(const Node *node);
Effect node_get_effect(const Node *node);
/* Whether `writer` may invalidate the result of `reader`, which may itself be a store. */
bool node_may_clobber(const Node *writer, const Node *reader);

static inline bool node_is_load(const Node *node) {
    return node_get_op(node) >= OPC_LoadI8 && node_get_op(node) <= OPC_Load128;
}
static inline bool node_is_store(const Node *node) {
    return node_get_op(node) >= OPC_Store8 && node_get_op(node) <= OPC_Store128;
}
static inline bool node_is_init(const Node *node) {
    return node_get_op(node) >= OPC_Init8 && node_get_op(node) <= OPC_Init128;
}
static inline bool node_is_call(const Node *node) {
    return instr_get_info(&node->instr)->flow == FLOW_CALL;
}

/* Whether the last input of `node` is an address to which its `offset` and `subobject_id` apply. */
static inline bool node_is_access(const Node *node) {
    return instr_get_info(&node->instr)->immediate == IMMEDIATE_MEMBER &&
           node_get_op(node) != OPC_Member;
}
static inline Node *node_get_address(const Node *access) {
    return node_get_input(access, access->input_count - 1);
}

/* Returns the input of a Member node, or else `pointer` itself. */
static inline const Node *node_get_base_pointer(const Node *pointer) {
    return node_get_op(pointer) == OPC_Member ? node_get_input(pointer, 0) : pointer;
}
static inline bool node_checks_storage(const Node *node) {
    return node_get_op(node) == OPC_CheckObject && (node->instr.flags & FLAG_LIVE_STORAGE);
}
static inline bool node_releases_storage(const Node *node) {
    return node_get_op(node) == OPC_Close || node_get_op(node) == OPC_Free;
}

/* Whether an input of `node` points into an object that an Open in this graph creates. */
bool node_takes_local_object(const Node *node);
/* Whether pointers `a` and `b` may point into the same complete object. */
bool may_share_storage(const Node *a, const Node *b);
/* Whether `pointer` provably designates an object, alive or not. */
bool node_designates_object(const Node *pointer);
bool node_is_never_null(const Node *pointer);
/* Whether `a` and `b` compute the same result, given the same memory. */
bool nodes_are_equivalent(const Node *a, const Node *b);

#endif
