/* scope.c: storage for variables and temporaries, and the cleanup stack. */
#include "bytecode/compile/internal.h"

enum { MAX_IN_FRAME_OBJECT_SIZE = 256 };

static void push_cleanup_entry(Compiler *compiler, ActiveCleanup active_cleanup) {
    active_cleanup.cleanup.outer =
        compiler->cleanup_stack.count ? vec_last(&compiler->cleanup_stack).number : 0;
    vec_push(compiler->scratch, &compiler->cleanups, active_cleanup.cleanup);
    active_cleanup.number = compiler->cleanups.count;
    vec_push(compiler->scratch, &compiler->cleanup_stack, active_cleanup);
}

ActiveCleanup *push_cleanup(Compiler *compiler, CleanupKind kind, SubobjectAddress object,
                            const Type *type) {
    bool is_conditional = compiler->conditional_start != NO_POSITION;
    Cleanup cleanup = {kind, .object = object, .is_conditional = is_conditional};
    push_cleanup_entry(compiler, (ActiveCleanup){cleanup, .type = type});
    return &vec_last(&compiler->cleanup_stack);
}

/* Emitted code refers to the old cleanup chain, so the entries above `index` are pushed again as
 * new cleanups. */
static ActiveCleanup remove_cleanup(Compiler *compiler, uint32_t index) {
    ActiveCleanup removed = compiler->cleanup_stack.items[index];
    uint32_t count = compiler->cleanup_stack.count;
    compiler->cleanup_stack.count = index;
    for (uint32_t i = index + 1; i < count; ++i)
        push_cleanup_entry(compiler, compiler->cleanup_stack.items[i]);
    return removed;
}

void deactivate_cleanups(Compiler *compiler, uint32_t first_index, CleanupKind kind) {
    uint32_t end = compiler->cleanup_stack.count;
    bool has_changed = false;
    compiler->cleanup_stack.count = first_index;
    for (uint32_t i = first_index; i < end; ++i) {
        if (compiler->cleanup_stack.items[i].cleanup.kind == kind)
            has_changed = true;
        else if (has_changed)
            push_cleanup_entry(compiler, compiler->cleanup_stack.items[i]);
        else
            ++compiler->cleanup_stack.count;
    }
}

static void emit_object_cleanup(Compiler *compiler, const ActiveCleanup *active_cleanup) {
    Label done = label_new(compiler);
    if (active_cleanup->cleanup.is_conditional)
        emit_jump_if_null(compiler, active_cleanup->cleanup.object.slot, done);
    emit_destruction(compiler, active_cleanup->cleanup.object, active_cleanup->type);
    label_bind(compiler, done);
}

static void emit_cleanup(Compiler *compiler, const ActiveCleanup *active_cleanup) {
    const Cleanup *cleanup = &active_cleanup->cleanup;
    if (cleanup->kind == CLEANUP_OBJECT) emit_object_cleanup(compiler, active_cleanup);
    if (cleanup->kind == CLEANUP_CATCH) emit_end_catch(compiler);
    if (cleanup->kind != CLEANUP_STORAGE) return;
    uint8_t flags = (cleanup->is_conditional ? FLAG_NULLABLE : 0) |
                    (active_cleanup->must_be_alive ? FLAG_MUST_BE_ALIVE : 0);
    emit(compiler, (Instr){OPC_Close, flags, .a = cleanup->object.slot, .loc = compiler->loc});
}

static void emit_cleanups_down_to(Compiler *compiler, uint32_t count, bool guards_result) {
    uint32_t saved_depth = compiler->cleanup_stack.count;
    while (compiler->cleanup_stack.count > count) {
        /* Emitting a cleanup may temporarily push another, which overwrites this entry. */
        ActiveCleanup innermost = vec_pop(&compiler->cleanup_stack);
        bool is_guarded = guards_result && innermost.cleanup.kind == CLEANUP_OBJECT;
        if (is_guarded) push_cleanup(compiler, CLEANUP_SUBOBJECTS, compiler->result, NULL);
        emit_cleanup(compiler, &innermost);
        compiler->cleanup_stack.count -= is_guarded;
        compiler->cleanup_stack.items[compiler->cleanup_stack.count] = innermost;
    }
    compiler->cleanup_stack.count = saved_depth;
}

void emit_cleanups(Compiler *compiler, uint32_t count) {
    emit_cleanups_down_to(compiler, count, false);
}

void emit_cleanups_after_result(Compiler *compiler) { emit_cleanups_down_to(compiler, 0, true); }

void emit_branch_through_cleanups(Compiler *compiler, const JumpTarget *jump_target) {
    uint32_t depth = compiler->depth;
    emit_drop(compiler, depth - jump_target->depth);
    emit_cleanups(compiler, jump_target->cleanup_depth);
    emit_jump(compiler, OPC_Jump, jump_target->label);
    compiler->depth = depth;
}

Scope scope_begin(Compiler *compiler) {
    Scope scope = {compiler->cleanup_stack.count, compiler->local_slots,
                   compiler->conditional_start, compiler->innermost_binding};
    compiler->conditional_start = NO_POSITION;
    return scope;
}

/* A conditional temporary's slot is cleared before the outermost conditional starts, so slots are
 * not reused inside one. */
static void release_slots(Compiler *compiler, Scope scope) {
    if (!compiler->conditional_depth) compiler->local_slots = scope.local_slots;
}

void scope_end(Compiler *compiler, Scope scope, Loc loc) {
    if (loc) compiler->loc = loc;
    emit_cleanups(compiler, scope.cleanup_depth);
    compiler->cleanup_stack.count = scope.cleanup_depth;
    compiler->conditional_start = scope.conditional_start;
    unbind_locals(compiler, scope.innermost_binding);
    release_slots(compiler, scope);
}

void full_expression_end(Compiler *compiler, Scope scope) {
    for (uint32_t i = compiler->cleanup_stack.count; i-- > scope.cleanup_depth;) {
        if (compiler->cleanup_stack.items[i].outlives_expression) continue;
        ActiveCleanup temporary = remove_cleanup(compiler, i);
        emit_cleanup(compiler, &temporary);
    }
    compiler->conditional_start = scope.conditional_start;
    if (compiler->cleanup_stack.count == scope.cleanup_depth &&
        compiler->innermost_binding == scope.innermost_binding)
        release_slots(compiler, scope);
}

uint32_t conditional_begin(Compiler *compiler) {
    uint32_t outer_start = compiler->conditional_start;
    if (outer_start == NO_POSITION) compiler->conditional_start = compiler->instrs.count;
    ++compiler->conditional_depth;
    return outer_start;
}

void conditional_end(Compiler *compiler, uint32_t outer_start) {
    compiler->conditional_start = outer_start;
    --compiler->conditional_depth;
}

const StorageDescriptor *copy_storage_descriptor(Compiler *compiler, StorageDescriptor descriptor) {
    return arena_copy(compiler->arena, &descriptor, sizeof descriptor);
}

SubobjectAddress open_storage(Compiler *compiler, StorageDescriptor descriptor, Duration duration) {
    SubobjectAddress address = subobject_address_from_slot(reserve_slots(compiler, POINTER_SLOTS));
    Instr open = {OPC_Open, .to = address.slot,
                  .storage = copy_storage_descriptor(compiler, descriptor)};
    if (descriptor.layout->is_too_large || descriptor.layout->size > MAX_IN_FRAME_OBJECT_SIZE)
        open.flags = FLAG_OUT_OF_FRAME;
    else
        open.offset =
            (uint32_t)reserve_slots(compiler, count_frame_storage_slots(descriptor.layout));
    if (compiler->conditional_start != NO_POSITION)
        vec_push(compiler->scratch, &compiler->deferred_clears,
                 (DeferredClear){compiler->conditional_start, address.slot});
    emit(compiler, open);
    ActiveCleanup *active_cleanup =
        push_cleanup(compiler, CLEANUP_STORAGE, address, descriptor.layout->type);
    active_cleanup->outlives_expression = duration == DURATION_SCOPE;
    active_cleanup->open = open;
    return address;
}

static uint32_t find_storage_cleanup(const Compiler *compiler, SubobjectAddress object) {
    for (uint32_t index = compiler->cleanup_stack.count - 1;; --index) {
        const Cleanup *cleanup = &compiler->cleanup_stack.items[index].cleanup;
        if (cleanup->kind == CLEANUP_STORAGE && cleanup->object.slot == object.slot) return index;
    }
}

void close_storage(Compiler *compiler, SubobjectAddress object) {
    ActiveCleanup storage = remove_cleanup(compiler, find_storage_cleanup(compiler, object));
    emit_cleanup(compiler, &storage);
}

void push_destructor_cleanup(Compiler *compiler, SubobjectAddress object, const Type *type,
                             Duration duration) {
    /* Clang and GCC both require an object to be alive even for its trivial destruction. */
    if (storage_layout_get(type)->has_destructor)
        push_cleanup(compiler, CLEANUP_OBJECT, object, type)->outlives_expression =
            duration == DURATION_SCOPE;
    else
        compiler->cleanup_stack.items[find_storage_cleanup(compiler, object)].must_be_alive = true;
}

Binding *bind_local(Compiler *compiler, const Local *local, BindingKind kind, int32_t slot) {
    Binding *binding = ARENA_NEW(compiler->scratch, Binding);
    *binding = (Binding){local,
                         kind,
                         slot,
                         map_get(&compiler->bindings, local),
                         compiler->innermost_binding,
                         compiler->variable_location};
    record_variable_location(compiler, binding);
    map_put(compiler->scratch, &compiler->bindings, local, binding);
    return compiler->innermost_binding = binding;
}

void unbind_locals(Compiler *compiler, const Binding *last_kept) {
    for (Binding *binding; (binding = compiler->innermost_binding) != last_kept;
         compiler->innermost_binding = binding->previous) {
        map_put(compiler->scratch, &compiler->bindings, binding->local, binding->shadowed);
        compiler->variable_location = binding->outer_variable_location;
    }
}

static SubobjectAddress open_variable(Compiler *compiler, const Local *local, Duration duration) {
    uint8_t align_log2 = local->required_align ? (uint8_t)__builtin_ctz(local->required_align) : 0;
    StorageDescriptor descriptor = {storage_layout_get(local->type), STORAGE_VARIABLE, align_log2,
                                    local->name, local->loc};
    SubobjectAddress address = open_storage(compiler, descriptor, duration);
    bind_local(compiler, local, BINDING_ADDRESS, address.slot);
    return address;
}

void declare_local(Compiler *compiler, const Local *local, const Expr *value, Duration duration) {
    const Type *type = local->type;
    bool is_reference = type_is_reference(type);
    if (!is_reference && (type_is_compound(type) || value->kind == EXPR_INDETERMINATE ||
                          map_get(&compiler->address_taken, local))) {
        SubobjectAddress address = open_variable(compiler, local, duration);
        compile_initializer(compiler, address, type, value);
        push_destructor_cleanup(compiler, address, type, duration);
        return;
    }
    Binding *binding = bind_local(compiler, local, BINDING_PENDING,
                                  reserve_slots(compiler, count_type_slots(type)));
    (is_reference ? compile_object_referent : compile_value)(compiler, value);
    emit_set(compiler, binding->slot, count_type_slots(type));
    binding->kind = is_reference ? BINDING_ADDRESS : BINDING_VALUE;
    record_variable_location(compiler, binding);
}

void bind_initialized_local(Compiler *compiler, const Local *local, int32_t slot,
                            Duration duration) {
    const Type *type = local->type;
    if (!type_is_scalar(type)) {
        bind_local(compiler, local, BINDING_ADDRESS, slot);
    } else if (!map_get(&compiler->address_taken, local)) {
        bind_local(compiler, local, BINDING_VALUE, slot);
    } else {
        SubobjectAddress address = open_variable(compiler, local, duration);
        emit_get(compiler, slot, count_type_slots(type));
        emit_init(compiler, address, type);
        push_destructor_cleanup(compiler, address, type, duration);
    }
}
