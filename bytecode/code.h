/* code.h: compiled functions and expressions.
 *
 * The machine is a stack machine. The stack's depth at each instruction is fixed, so the compiler
 * computes the slot of each input and result, and the VM needs no stack pointer. A frame is
 * [header][arguments][locals][operands], and its slots are numbered from the first argument. The
 * arguments are `this`, the address of a class result, and the parameters. A value of two slots is
 * always read and written whole.
 *
 * Baseline code follows the stack discipline and has tables for diagnostics and exception
 * unwinding. Optimized code may address any slot and has no tables. */
#ifndef BYTECODE_CODE_H
#define BYTECODE_CODE_H

#include "bytecode/ast/stmt.h"
#include "bytecode/observation_point.h"
#include "bytecode/storage_layout.h"

#include <string.h>

typedef enum Opcode {
#define OP(name, ...) OPC_##name,
#include "bytecode/opcodes.def"
#undef OP
    OPCODE_COUNT
} Opcode;

typedef enum Flow {
    FLOW_PURE,   /* cannot fail, and changes nothing but its result */
    FLOW_CHECK,  /* may fail */
    FLOW_EFFECT, /* may change objects */
    FLOW_THROWS, /* may also throw one of the standard exceptions */
    FLOW_CALL,
    FLOW_BRANCH, /* jumps by `jump` or falls through */
    FLOW_CASE,   /* an entry of a Switch's table; never run */
    FLOW_JUMP,
    FLOW_SWITCH,
    FLOW_EXIT,
} Flow;

/* One or two slots, on the stack or among the locals. An input of kind SN is `b` slots, and such a
 * result is `c` slots. A field that names no operand may hold an immediate. */
typedef enum InstrOperandKind {
    OPERAND_NO,
    OPERAND_S1,
    OPERAND_S2,
    OPERAND_SN,
    OPERAND_L1,
    OPERAND_L2,
} InstrOperandKind;

typedef enum ImmediateKind {
    IMMEDIATE_NONE,
    IMMEDIATE_INTEGER,
    IMMEDIATE_PAIR, /* see instr_read_constant_pair */
    IMMEDIATE_TYPE,
    IMMEDIATE_CONVERSION,
    IMMEDIATE_GLOBAL,
    IMMEDIATE_LOCAL,
    IMMEDIATE_MEMBER, /* `offset` and `subobject_id`, relative to the address */
    IMMEDIATE_BASE,
    IMMEDIATE_STRIDE, /* `offset` bytes for each `type` */
    IMMEDIATE_EXPR,
    IMMEDIATE_STORAGE,
    IMMEDIATE_LAYOUT,
    IMMEDIATE_IMAGE,     /* `offset` bytes of `image` */
    IMMEDIATE_SUBSCRIPT, /* `element`, after `offset` bytes */
    IMMEDIATE_SLOT,      /* number `offset` */
    IMMEDIATE_CASES,
    IMMEDIATE_FUNCTION,
    IMMEDIATE_CODE, /* `optimized` */
    IMMEDIATE_DIAGNOSTIC,
    IMMEDIATE_OBSERVATION_POINT,
} ImmediateKind;

enum { INPUT_COUNT = 3, FRAME_HEADER_SLOTS = 3 };
/* Filling or copying an object costs one step per this many bytes. */
enum { BYTES_PER_STEP = 64 };

typedef struct OpcodeInfo {
    char name[20];
    Flow flow;
    InstrOperandKind result, inputs[INPUT_COUNT];
    ImmediateKind immediate;
} OpcodeInfo;

extern const OpcodeInfo opcode_table[OPCODE_COUNT];

typedef enum InstrFlag {
    FLAG_UNSIGNED = 1 << 0,         /* the count operand is unsigned */
    FLAG_NULLABLE = 1 << 1,         /* a null pointer passes through */
    FLAG_HAS_THIS = 1 << 2,         /* a call that checks its `this` argument */
    FLAG_OUT_OF_FRAME = 1 << 3,     /* an Open whose object is too large for the frame */
    FLAG_ANONYMOUS_MEMBER = 1 << 4, /* a Choose that also begins the lifetimes of the subobjects */
    FLAG_LIVE_STORAGE = 1 << 5,     /* a BindObject that also rejects a deleted object */
    FLAG_NO_VALUE = 1 << 6,         /* an Assign of a class with only empty subobjects */
    FLAG_MUST_BE_ALIVE = 1 << 7,    /* a Close that also destroys its object, trivially */
} InstrFlag;

typedef struct Conversion {
    const Type *from, *to;
} Conversion;

typedef enum StorageKind {
    STORAGE_VARIABLE = 1,
    STORAGE_TEMPORARY,
    STORAGE_NEW,
    STORAGE_THROWN
} StorageKind;

/* Describes an object that an instruction creates. */
typedef struct StorageDescriptor {
    const StorageLayout *layout;
    StorageKind kind : 8;
    uint8_t align_log2; /* of a variable's alignas */
    const Name *name;
    Loc loc;
} StorageDescriptor;

typedef struct CaseRange {
    int64_t low, high;
    uint32_t entry;
} CaseRange;

/* Entry 0 is the default. */
typedef struct CaseTable {
    uint32_t entry_count;
    uint32_t range_count, dense_count; /* one of them is 0 */
    const CaseRange *ranges;           /* in order */
    int64_t dense_low;
    const uint32_t *dense;
} CaseTable;

uint32_t case_table_lookup(const CaseTable *table, int64_t value);

typedef struct Subscript {
    uint16_t subobject_id, stride;
    uint32_t length; /* of the array; for a pointer, the minimum index for the fast path */
} Subscript;

typedef struct Instr {
    uint16_t op;
    uint8_t flags;
    union {
        /* For a store: how many enclosing subobjects to search for union members to activate. For a
         * call: its inlining depth. */
        uint8_t levels;
        bool when;
    };
    union {
        int32_t to;
        int32_t steps; /* charged by a taken jump or by a return */
    };
    union {
        struct {
            int32_t a, b, c;
        };
        int32_t inputs[INPUT_COUNT];
    };
    union {
        int32_t jump; /* in instructions, from this one */
        uint32_t offset;
        bool is_reached; /* the call has been executed */
    };
    union {
        Slot constant;
        struct {
            uint32_t subobject_id;
            uint32_t length; /* of the array that a Member decays; otherwise 0 */
        };
        Subscript element;
        const Code *optimized; /* a callee; or a Loop's code, with its iteration count in `a` */
        Loc loc;
        const Type *type;
        const Conversion *conversion;
        Global *global;
        const Local *local;
        const Base *base;
        const Expr *expr;
        const StorageDescriptor *storage;
        const StorageLayout *layout;
        const uint8_t *image;
        const CaseTable *cases;
        const ObservationPoint *observation_point;
        Function *function;
        const PartialDiagnostic *diagnostic; /* NULL fails silently */
    };
} Instr;

/* A subobject at a constant offset from the object whose address is in local `slot`. */
typedef struct SubobjectAddress {
    int32_t slot;
    uint32_t offset, subobject_id, index;
} SubobjectAddress;

typedef enum CleanupKind {
    CLEANUP_STORAGE,    /* release the block */
    CLEANUP_OBJECT,     /* run the destructor */
    CLEANUP_CATCH,      /* end the handler */
    CLEANUP_SUBOBJECTS, /* unwinding only: destroy the fully constructed subobjects */
    CLEANUP_DELEGATED,  /* unwinding only: the target constructor has completed */
    CLEANUP_ALLOCATION, /* unwinding only: destroy the object and free its storage */
    CLEANUP_TRY,
    CLEANUP_TERMINATE,   /* an exception is fatal: a handler's parameter is being initialized */
    CLEANUP_SPECULATION, /* a failure branches to the landing pad and is not reported */
} CleanupKind;

typedef struct LandingPad {
    const Type *type; /* NULL matches any exception */
    uint32_t target;
} LandingPad;

/* The action to run when control leaves a region. Indices are 1-based; `outer` is the index of the
 * enclosing cleanup, or 0. */
typedef struct Cleanup {
    CleanupKind kind;
    uint32_t outer;
    SubobjectAddress object;
    bool is_conditional; /* the slot is null if the object was never created */
    uint32_t landing_pad_count;
    LandingPad *landing_pads;
} Cleanup;

typedef struct InstrMetadata {
    Loc loc;
    uint32_t cleanup;           /* index of the innermost active cleanup, or 0 */
    uint32_t variable_location; /* index of the innermost variable in scope, or 0 */
} InstrMetadata;

struct Code {
    const Instr *instrs;
    uint32_t count;
    uint32_t argument_slots, operands_start, frame_slots;
    const Function *function;                   /* NULL for an expression */
    const InstrMetadata *metadata;              /* one for each instruction */
    const VariableLocation *variable_locations; /* in an observed program */
    const Cleanup *cleanups;
    uint32_t cleanup_count;
    uint32_t inline_depth; /* the maximum nesting of inlined calls */
    uint32_t hotness;      /* grows with each call; see interp/tier.h */
    const Code *optimized; /* points to this Code if it cannot be optimized */
};

/* The instructions of optimized code directly follow its Code, which saves a load on each call. */
static inline const Instr *code_get_entry(const Code *optimized) {
    return (const Instr *)(optimized + 1);
}

static inline const OpcodeInfo *instr_get_info(const Instr *instr) {
    return &opcode_table[instr->op];
}
static inline bool operand_is_on_stack(InstrOperandKind kind) {
    return kind >= OPERAND_S1 && kind <= OPERAND_SN;
}
static inline bool instr_has_jump(const Instr *instr) {
    Flow flow = instr_get_info(instr)->flow;
    return flow >= FLOW_BRANCH && flow <= FLOW_JUMP;
}
/* Whether the opcode comes from an ARITHMETIC row of opcodes.def. */
static inline bool instr_is_arithmetic(const Instr *instr) {
    return instr->op >= OPC_AddI32 && instr->op <= OPC_GeFK;
}
static inline bool instr_takes_list(const Instr *instr) {
    return instr_get_info(instr)->inputs[0] == OPERAND_SN;
}
/* A two-slot constant stores its second slot in `inputs`. */
static inline void instr_read_constant_pair(const Instr *instr, Slot *pair) {
    pair[0] = instr->constant;
    memcpy(pair + 1, instr->inputs, sizeof *pair);
}
/* A CHAIN instruction with two constants stores the second in `b` and `c`. */
static inline Slot instr_get_second_constant(const Instr *instr) {
    Slot constant;
    return memcpy(&constant, &instr->inputs[1], sizeof constant), constant;
}
static inline Instr instr_make_constant(const Slot *slots, unsigned width) {
    Instr instr = {width == 1 ? OPC_Const : OPC_Const2, .constant = slots[0]};
    if (width == 2) memcpy(instr.inputs, slots + 1, sizeof *slots);
    return instr;
}
unsigned instr_get_result_width(const Instr *instr);
unsigned instr_get_input_width(const Instr *instr, unsigned input);

/* Returns the frame slots that an object of `layout` occupies, rounded up to a multiple of two
 * because frame storage is cleared in pairs. */
static inline unsigned count_frame_storage_slots(const StorageLayout *layout) {
    return (unsigned)(align_up(layout->size, 2 * sizeof(Slot)) / sizeof(Slot));
}

/* Whether the arguments start with `this`. The address of a result follows if type_is_compound. */
static inline bool function_has_this(const Function *function) {
    return function->kind != FUNCTION_FREE;
}
static inline bool type_is_compound(const Type *type) {
    return type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX;
}

/* Returns the class that the return type of `signature` points or refers to, which may be
 * covariant; or NULL. */
static inline const Type *signature_get_covariant_class(const Signature *signature) {
    const Type *result = signature->result;
    bool is_indirect = result->kind == TYPE_POINTER || type_is_reference(result);
    return is_indirect && result->pointee->kind == TYPE_RECORD ? result->pointee->unqualified
                                                               : NULL;
}

/* Returns NULL if `code` is valid. Otherwise returns a description of the violation and sets
 * `*index` to its instruction. */
const char *code_verify(Arena *scratch, const Code *code, uint32_t *index);
void code_disassemble(StringBuffer *text, const Code *code);

#endif
