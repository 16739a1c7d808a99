/* vm.h: the evaluator's state, and how an operation fails. Private to interp/. */
#ifndef INTERP_VM_H
#define INTERP_VM_H

#include "bytecode/optimize/optimize.h"
#include "interp/block.h"

#include "interp/messages.def"

typedef struct Segment Segment;
typedef struct Tiers Tiers;
typedef struct Thunk Thunk;
typedef struct Exception Exception;
typedef VEC(uint32_t) BlockList;

#define NEVER_HOT UINT64_MAX

/* The state of one evaluation. The running one is Vm.run; suspended ones are on the C stack. */
typedef struct Evaluation {
    int64_t fuel;        /* steps until the next limit and cancellation check */
    uint64_t steps_left; /* excluding `fuel` */
    uint64_t depth_left;
    Slot *stack_start, *stack_end; /* of the segment in use */
    Segment *segment;
    uint32_t free_block; /* the head of its list of released blocks, or 0 */
    uint32_t serial;
    BlockList blocks; /* every block that it acquired from the pool */
    uint32_t allocation_count;
    EvalFlags flags;
    uint64_t hot_threshold; /* the hotness at which code is optimized; see tier.h */
    bool has_run_optimized; /* see vm_require_baseline */
    bool needs_baseline;    /* it reached an operation that only baseline code supports */

    Exception *thrown, *caught; /* the innermost of each */
    Exception *free_exceptions;
    Map unknown_objects; /* a Local, or the Type of `this`, to its Pointer */
    /* __builtin_cx_print output buffered during a quiet evaluation; flushed only if that
     * evaluation initializes a variable. */
    StringBuffer buffered_output;
    Failure failure;
    Global *global;              /* that it initializes, if any */
    StringBuffer formatted_text; /* the output of the FAMILY_SHOW builtins */
    bool is_showing;
    uint64_t step_limit, steps_observed;
    bool is_unobserved, is_failure_observed;
    const Function *polled_function; /* whose frame last ran out of fuel */
} Evaluation;

typedef struct Observation {
    uint64_t steps;
    bool is_reporting;        /* the observer is running */
    bool is_write_protecting; /* it started an evaluation, which may not write `protected_blocks` */
    BlockList protected_blocks;
    VEC(Value *) copies; /* of the scalar variables that those evaluations see */
} Observation;

enum { SIZE_CLASS_COUNT = 32, MAX_TOMBSTONES = 2048 };

struct Vm {
    VEC(Block) blocks;
    VEC(SubobjectNode) subobjects;
    Evaluation run;
    Program *program;
    Memory *memory;
    VmOptions options;
    Arena arena;   /* for what lasts as long as the Vm */
    Arena scratch; /* rewound when an evaluation ends */
    Arena compiler_scratch;
    uint32_t pooled_block; /* the head of the list of blocks that no evaluation holds, or 0 */
    uint32_t last_serial;
    uint64_t memory_used;
    uint8_t *free_chunks[SIZE_CLASS_COUNT];
    Segment *cached_segment;
    BlockList cached_block_list;
    Tombstone *tombstones;
    uint64_t tombstone_count;
    HashSet member_pointers;
    Thunk *thunks;
    Observation observation;
    Tiers *tiers;
};

struct Value {
    Vm *vm;
    Pointer pointer;
    StringBuffer formatted_text;
    uint32_t block_count;
    uint32_t blocks[];
};

/* Fails the running evaluation with the reason of `partial`, and returns false. The location and
 * call stack are added later. A quiet evaluation formats nothing. */
COLD bool vm_fail(Vm *vm, const PartialDiagnostic *partial);
/* Adds a note to that failure, and returns false. */
COLD bool vm_note(Vm *vm, Loc loc, const PartialDiagnostic *partial);
/* Fails the running evaluation without a diagnostic, for an error that was already reported. */
COLD bool vm_fail_silently(Vm *vm);
static inline bool vm_is_quiet(const Vm *vm) {
    return (vm->run.flags & EVAL_QUIET) || vm->run.has_run_optimized;
}
static inline bool vm_may_fold(const Vm *vm) { return vm->run.flags & EVAL_FOLD_ADDRESSES; }

static inline uint64_t vm_get_step_count(const Vm *vm) {
    return vm->run.step_limit - vm->run.steps_left - (uint64_t)vm->run.fuel;
}

/* Charges steps for bulk work: one for every BYTES_PER_STEP is usual. */
bool vm_charge_steps(Vm *vm, uint64_t steps);
/* Charges for `size` bytes without failing; the limit is checked at the next step. */
static inline void vm_charge_bytes_deferred(Vm *vm, size_t size) {
    vm->run.fuel -= (int64_t)(size / BYTES_PER_STEP);
}

/* Call before any externally visible side effect, such as printing, because a failure in optimized
 * code reruns the evaluation on baseline code. If it returns false, the caller must return false
 * immediately. If it returns true, the evaluation will not be rerun. */
bool vm_require_baseline(Vm *vm);

/* A function that the host implements. Its arguments are `this`, the address of a class result,
 * and the parameters, each if there is one. */
struct Native {
    bool (*call)(Vm *vm, const Native *self, const Slot *args, Slot *result);
};

#endif
