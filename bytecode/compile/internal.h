/* internal.h: the state and helpers shared by the files of this directory. */
#ifndef BYTECODE_COMPILE_INTERNAL_H
#define BYTECODE_COMPILE_INTERNAL_H

#include "bytecode/compile/compile.h"

#include "bytecode/compile/messages.def"

typedef uint32_t Label;
#define NO_SLOT (-1)
#define NO_POSITION UINT32_MAX

/* Where the result of an expression goes. */
typedef enum ExprDestinationKind {
    DESTINATION_DISCARD,
    DESTINATION_VALUE,   /* push a scalar; a glvalue is loaded */
    DESTINATION_ADDRESS, /* push the address of a glvalue */
    DESTINATION_OBJECT,  /* construct a class or array prvalue at `address` */
} ExprDestinationKind;

typedef struct ExprDestination {
    ExprDestinationKind kind;
    SubobjectAddress address;
} ExprDestination;

typedef enum BindingKind {
    BINDING_VALUE,   /* the slots hold the scalar itself */
    BINDING_ADDRESS, /* they hold the address of the object or referent */
    BINDING_PENDING, /* its initializer is being compiled; it has no storage yet */
} BindingKind;

typedef struct Binding {
    const Local *local;
    BindingKind kind;
    int32_t slot;
    struct Binding *shadowed, *previous;
    uint32_t outer_variable_location;
} Binding;

/* An entry of the cleanup stack. */
typedef struct ActiveCleanup {
    Cleanup cleanup;
    uint32_t number;
    bool outlives_expression;
    bool must_be_alive; /* CLEANUP_STORAGE: see FLAG_MUST_BE_ALIVE */
    const Type *type;   /* of the object */
    Instr open;         /* CLEANUP_STORAGE: the instruction that created the block */
} ActiveCleanup;

/* The target of a break, continue or return. */
typedef struct JumpTarget {
    Label label;
    uint32_t cleanup_depth, depth;
} JumpTarget;

typedef struct DeferredClear {
    uint32_t position;
    int32_t slot;
} DeferredClear;

typedef struct Compiler {
    Program *program;
    Arena *arena, *scratch;
    const Function *function;
    Map address_taken; /* the scalar Locals that need storage */
    bool must_restart, is_too_deep;

    VEC(Instr) instrs;
    VEC(InstrMetadata) metadata;
    VEC(uint32_t) labels;
    VEC(DeferredClear) deferred_clears;
    Loc loc;
    uint32_t depth, max_depth;
    uint32_t argument_slots, local_slots, max_local_slots;

    Map bindings;
    Binding *innermost_binding;
    VEC(VariableLocation) variable_locations;
    uint32_t variable_location;
    VEC(ActiveCleanup) cleanup_stack;
    VEC(Cleanup) cleanups;
    uint32_t conditional_start; /* of the outermost one in this full-expression, or NO_POSITION */
    uint32_t conditional_depth;
    /* the only aggregate that may initialize a flexible array member */
    const Expr *flexible_array_owner;
    bool is_static, is_in_loop_test;

    SubobjectAddress this_object, aggregate, result;
    JumpTarget *break_to, *continue_to, *return_to;
    uint32_t switch_cleanup_depth;
    Map case_labels;
} Compiler;

/* emit.c. An emitter fills in the stack operands. The returned pointer is valid until the next
 * instruction is emitted. */
Instr *emit(Compiler *compiler, Instr instr);
Instr *emit_op(Compiler *compiler, Opcode op);
void emit_constant(Compiler *compiler, uint64_t bits);
void emit_slots(Compiler *compiler, const Slot *slots, unsigned count);
/* Convert between a value of `count` slots and the two-slot operand of a generic instruction. */
void emit_widen(Compiler *compiler, unsigned count);
void emit_narrow(Compiler *compiler, unsigned count);
void emit_drop(Compiler *compiler, unsigned count);
void emit_get(Compiler *compiler, int32_t slot, unsigned count);
void emit_set(Compiler *compiler, int32_t slot, unsigned count);
/* Pops `count` slots into new locals and returns the first slot. */
int32_t emit_spill(Compiler *compiler, unsigned count);
/* Pushes `address` and emits `instr`. */
Instr *emit_on_object(Compiler *compiler, SubobjectAddress address, Instr instr);
void emit_subobject_address(Compiler *compiler, SubobjectAddress address);
void emit_load(Compiler *compiler, const Type *type);
Instr *emit_store(Compiler *compiler, const Type *type);
void emit_init(Compiler *compiler, SubobjectAddress address, const Type *type);
void emit_failure(Compiler *compiler, const PartialDiagnostic *partial);
Label label_new(Compiler *compiler);
void label_bind(Compiler *compiler, Label label);
/* False only if the next instruction is provably unreachable. */
bool is_reachable(const Compiler *compiler);
/* Makes `label` an alias of `other`. */
void label_redirect(Compiler *compiler, Label label, Label other);
void emit_jump(Compiler *compiler, Opcode op, Label label);
void emit_jump_if_null(Compiler *compiler, int32_t slot, Label label);
/* Emits a back edge to `loop_header`. Only the first `outer_slots` locals are live after the
 * loop. */
void emit_loop(Compiler *compiler, Label loop_header, uint32_t outer_slots);
int32_t reserve_slots(Compiler *compiler, unsigned count);
Code *finish_code(Compiler *compiler);

static inline SubobjectAddress subobject_address_from_slot(int32_t slot) {
    return (SubobjectAddress){.slot = slot};
}
static inline SubobjectAddress subobject_address_add_member(SubobjectAddress owner,
                                                            const LayoutMember *member) {
    return (SubobjectAddress){owner.slot, owner.offset + member->offset,
                              owner.subobject_id + member->subobject_id, 0};
}
static inline SubobjectAddress subobject_address_add_element(SubobjectAddress array,
                                                             const StorageLayout *element,
                                                             uint32_t index) {
    return (SubobjectAddress){array.slot, array.offset + STATE_SIZE + index * element->size,
                              array.subobject_id + 1, index};
}

/* scope.c */
typedef struct Scope {
    uint32_t cleanup_depth, local_slots, conditional_start;
    Binding *innermost_binding;
} Scope;

Scope scope_begin(Compiler *compiler);
void scope_end(Compiler *compiler, Scope scope, Loc loc);
/* Destroys the temporaries created since scope_begin, except the lifetime-extended ones. */
void full_expression_end(Compiler *compiler, Scope scope);
/* Bracket conditionally executed code. */
uint32_t conditional_begin(Compiler *compiler);
void conditional_end(Compiler *compiler, uint32_t outer_start);
ActiveCleanup *push_cleanup(Compiler *compiler, CleanupKind kind, SubobjectAddress object,
                            const Type *type);
/* Removes each cleanup of `kind` at or above `first_index` on the cleanup stack. Emits no code. */
void deactivate_cleanups(Compiler *compiler, uint32_t first_index, CleanupKind kind);
/* Emits the cleanups above stack depth `count`, innermost first, without popping them. */
void emit_cleanups(Compiler *compiler, uint32_t count);
/* Emits all cleanups for a return after the class result is constructed. If a destructor throws,
 * the result is destroyed first, [except.ctor]. */
void emit_cleanups_after_result(Compiler *compiler);
/* Releases the storage that open_storage allocated for `object`, before its scope ends. */
void close_storage(Compiler *compiler, SubobjectAddress object);
void emit_branch_through_cleanups(Compiler *compiler, const JumpTarget *jump_target);
const StorageDescriptor *copy_storage_descriptor(Compiler *compiler, StorageDescriptor descriptor);
SubobjectAddress open_storage(Compiler *compiler, StorageDescriptor descriptor, Duration duration);
/* Call after `object` is initialized. */
void push_destructor_cleanup(Compiler *compiler, SubobjectAddress object, const Type *type,
                             Duration duration);
Binding *bind_local(Compiler *compiler, const Local *local, BindingKind kind, int32_t slot);
void unbind_locals(Compiler *compiler, const Binding *last_kept);
void declare_local(Compiler *compiler, const Local *local, const Expr *value, Duration duration);
/* Binds a local to the value or address that is already in `slot`. */
void bind_initialized_local(Compiler *compiler, const Local *local, int32_t slot,
                            Duration duration);

/* expression.c */
void compile_expr(Compiler *compiler, const Expr *expr, ExprDestination destination);
static inline void compile_value(Compiler *compiler, const Expr *expr) {
    compile_expr(compiler, expr, (ExprDestination){DESTINATION_VALUE});
}
static inline void compile_address(Compiler *compiler, const Expr *expr) {
    compile_expr(compiler, expr, (ExprDestination){DESTINATION_ADDRESS});
}
static inline void compile_discarded(Compiler *compiler, const Expr *expr) {
    compile_expr(compiler, expr, (ExprDestination){DESTINATION_DISCARD});
}
/* Jumps to `target` if `condition` equals `when`. */
void compile_branch(Compiler *compiler, const Expr *condition, bool when, Label target);
/* Converts the pushed result of `expr` (the address of a glvalue, or the value of a prvalue) to
 * what `destination` requires. */
void emit_to_destination(Compiler *compiler, const Expr *expr, ExprDestination destination);
bool stack_is_exhausted(Compiler *compiler);

/* reference.c */
/* Pushes the address that a reference parameter, result or capture is bound to. */
void compile_referent(Compiler *compiler, const Expr *expr);
/* Likewise for a reference variable or member, which must refer to an object or function. */
void compile_object_referent(Compiler *compiler, const Expr *expr);
/* Evaluates the source of a copy or assignment that reads nothing. Pushes nothing. */
void compile_unread_source(Compiler *compiler, const Expr *source, bool is_assignment);
/* Pushes `&operand`, [expr.unary.op]. */
void compile_address_of(Compiler *compiler, const Expr *operand);

/* A closure type has no name, and its members are private. */
static inline bool field_is_reference_capture(const Field *field) {
    return !field->owner->name && field->access == ACCESS_PRIVATE && type_is_reference(field->type);
}

/* lvalue.c */
void compile_glvalue(Compiler *compiler, const Expr *expr, ExprDestination destination);
void compile_update(Compiler *compiler, const Expr *expr, ExprDestination destination);
/* Materializes `value` in a new temporary and returns its address. */
SubobjectAddress compile_temporary(Compiler *compiler, const Type *type, const Expr *value,
                                   Duration duration);
/* Truncates the value on top of the stack to the width of `field`. */
void emit_bit_field_truncation(Compiler *compiler, const Field *field);
/* Adjusts the address on top of the stack to `member`, which is `target_offset` bytes into `owner`
 * in the target's layout. */
void emit_member(Compiler *compiler, const Record *owner, const LayoutMember *member,
                 uint64_t target_offset, uint8_t flags);
void emit_decay(Compiler *compiler, const Type *array);

/* operator.c */
void compile_operator(Compiler *compiler, const Expr *expr);
void emit_binary(Compiler *compiler, Operator op, const Type *left, const Type *right);
void emit_conversion(Compiler *compiler, const Type *from, const Type *to);
/* Converts an integer of `type` to one slot. Returns the InstrFlags for its signedness. */
uint8_t emit_count_conversion(Compiler *compiler, const Type *type);
void emit_integer(Compiler *compiler, const Type *type, Uint128 value);
void emit_real(Compiler *compiler, const Type *type, Real value);

/* cast.c */
void compile_cast(Compiler *compiler, const Expr *expr, ExprDestination destination);

/* initialize.c */
void compile_initializer(Compiler *compiler, SubobjectAddress address, const Type *type,
                         const Expr *value);
void compile_member(Compiler *compiler, SubobjectAddress address, const Field *field,
                    const Expr *value);
void compile_object(Compiler *compiler, const Expr *expr, SubobjectAddress address);
/* Whether `type` is a class, or an array of one, whose subobjects are all empty classes. */
bool type_has_only_empty_subobjects(const Type *type);
void emit_destruction(Compiler *compiler, SubobjectAddress address, const Type *type);
void emit_phase(Compiler *compiler, SubobjectAddress address, State state);

/* call.c */
void compile_call(Compiler *compiler, const Expr *expr, ExprDestination destination);
void compile_construction(Compiler *compiler, const Expr *expr, SubobjectAddress address);
void compile_builtin(Compiler *compiler, const Expr *expr, ExprDestination destination);
void emit_destructor_call(Compiler *compiler, Opcode op, SubobjectAddress address,
                          Function *destructor);
/* Between these calls, a failure branches to `landing_pad` instead of ending the evaluation. */
void begin_speculation(Compiler *compiler, Label landing_pad);
void end_speculation(Compiler *compiler, uint32_t cleanup_depth);

/* lifetime_repair.c. Each emits nothing unless the function has the LifetimeRepair for it. */
static inline bool has_repair(const Compiler *compiler, LifetimeRepair repair) {
    return compiler->function && compiler->function->lifetime_repair == repair;
}
/* These two expect the operand's address on top of the stack, and leave it there. */
void repair_named_member(Compiler *compiler, const Expr *member);
void repair_assignment_target(Compiler *compiler);
void repair_parameter_range(Compiler *compiler);
void repair_pointer_variable(Compiler *compiler, Local *variable);

/* heap.c */
void compile_new(Compiler *compiler, const Expr *expr);
void compile_delete(Compiler *compiler, const Expr *expr);
void compile_destroy(Compiler *compiler, const Expr *expr);

/* exception.c */
void compile_throw(Compiler *compiler, const Expr *expr);
typedef void BodyCompiler(Compiler *compiler, const Stmt *body);
void compile_try(Compiler *compiler, const Stmt *stmt, BodyCompiler *compile_body);
void emit_end_catch(Compiler *compiler);
/* Destroys and frees an exception object, unless the pointer is null. */
void emit_exception_end(Compiler *compiler, SubobjectAddress exception);

/* special_member.c */
void compile_constructor(Compiler *compiler, const Stmt *body);
void compile_destructor(Compiler *compiler, const Stmt *body);

/* statement.c */
void compile_statement(Compiler *compiler, const Stmt *stmt);
void compile_statements(Compiler *compiler, const Stmt *stmt);

/* observation_point.c */
void emit_observation_point(Compiler *compiler, ObservationPoint observation_point);
void emit_statement_point(Compiler *compiler, Loc loc);
/* These two expect the value on top of the stack. */
void emit_branch_point(Compiler *compiler, const Expr *condition);
void emit_return_point(Compiler *compiler, unsigned result_slots);
void record_variable_location(Compiler *compiler, const Binding *binding);

/* switch.c */
void compile_switch(Compiler *compiler, const Stmt *stmt);
void compile_case(Compiler *compiler, const Stmt *stmt);

#endif
