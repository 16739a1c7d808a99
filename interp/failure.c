#include "interp/failure.h"

#include "interp/events.h"
#include "interp/object.h"
#include "interp/observe.h"
#include "interp/opaque.h"
#include "interp/print.h"

enum { VALUE_TEXT_LIMIT = 60, BACKTRACE_EDGE_FRAMES = 5 };

bool vm_fail(Vm *vm, const PartialDiagnostic *partial) {
    Failure *failure = &vm->run.failure;
    if (failure->reason != REASON_NONE) return false;
    failure->reason = partial->message->reason;
    if (!vm_is_quiet(vm)) failure->diagnostic = diagnostic_new(vm->memory, NO_LOC, partial);
    return false;
}

bool vm_note(Vm *vm, Loc loc, const PartialDiagnostic *partial) {
    if (vm->run.failure.diagnostic && loc)
        diagnostic_note(vm->run.failure.diagnostic, loc, partial);
    return false;
}

bool vm_fail_silently(Vm *vm) {
    if (vm->run.failure.reason == REASON_NONE)
        vm->run.failure = (Failure){REASON_NOT_CONSTANT, true};
    return false;
}

bool vm_require_baseline(Vm *vm) {
    vm->run.needs_baseline = true;
    if (vm->run.has_run_optimized) return vm_fail_silently(vm);
    vm->run.hot_threshold = NEVER_HOT;
    return true;
}

/* A library object is formatted through its public interface. */
static void print_argument(StringBuffer *text, Vm *vm, const Type *type, const Slot *slots) {
    bool is_object = !type_is_scalar(type) && type->kind != TYPE_VOID;
    View object = {vm,
                   is_object ? pointer_resolve_opaque(vm, slot_get_pointer(slots)) : (Pointer){0}};
    if (is_object && view_get_state(object) == VIEW_READY)
        view_show(text, object, VALUE_TEXT_LIMIT);
    else
        print_slots(text, vm, type, slots, VALUE_TEXT_LIMIT);
}

static void print_value(StringBuffer *text, const DiagnosticArg *arg) {
    const DiagnosticValue *subject = arg->subject;
    print_argument(text, subject->vm, subject->type, subject->slots);
}

static void print_object(StringBuffer *text, const DiagnosticArg *arg) {
    const DiagnosticValue *subject = arg->subject;
    print_designator(text, subject->vm, slot_get_pointer(subject->slots));
}

static void print_address(StringBuffer *text, const DiagnosticArg *arg) {
    const DiagnosticValue *subject = arg->subject;
    const Type *type = type_get_pointer(type_get_basic(subject->vm->program, BASIC_VOID));
    print_slots(text, subject->vm, type, subject->slots, VALUE_TEXT_LIMIT);
}

DiagnosticArg arg_value(const DiagnosticValue *subject) {
    return (DiagnosticArg){print_value, .subject = subject};
}
DiagnosticArg arg_object(const DiagnosticValue *subject) {
    return (DiagnosticArg){print_object, .subject = subject};
}
DiagnosticArg arg_address(const DiagnosticValue *subject) {
    return (DiagnosticArg){print_address, .subject = subject};
}

static bool note_creation(Vm *vm, BlockKind kind, const Name *name, Loc loc) {
    if (name) return vm_note(vm, loc, PARTIAL_DIAGNOSTIC(note_declared_here, arg_name(name)));
    bool is_allocation = block_kind_is_allocation(kind);
    return vm_note(
        vm, loc,
        PARTIAL_DIAGNOSTIC(note_created_here, arg_string(is_allocation ? "allocated" : "created")));
}

bool note_object_origin(Vm *vm, Pointer pointer) {
    const Block *block = block_find(vm, pointer);
    if (!block) return note_tombstone(vm, block_find_tombstone(vm, pointer));
    if (block->kind == BLOCK_RESULT) return false;
    return note_creation(vm, block->kind,
                         block->kind == BLOCK_GLOBAL ? block->global->name : block->name,
                         block->loc);
}

bool note_tombstone(Vm *vm, const Tombstone *tombstone) {
    if (!tombstone) return false;
    note_creation(vm, tombstone->kind, tombstone->name, tombstone->created_at);
    bool is_automatic = tombstone->kind == BLOCK_LOCAL || tombstone->kind == BLOCK_TEMPORARY;
    return vm_note(
        vm, tombstone->released_at,
        PARTIAL_DIAGNOSTIC(note_created_here, arg_string(is_automatic ? "destroyed" : "freed")));
}

static bool fail_dangling(Vm *vm, Pointer pointer, DiagnosticArg action) {
    const Tombstone *tombstone = block_find_tombstone(vm, pointer);
    if (tombstone && tombstone->name)
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_dangling_variable, action, arg_name(tombstone->name)));
    else if (tombstone && block_kind_is_allocation(tombstone->kind))
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_dangling_heap, action));
    else
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_dangling, action,
                                       arg_string(tombstone && tombstone->kind == BLOCK_TEMPORARY
                                                      ? "a temporary"
                                                      : "an object")));
    return note_tombstone(vm, tombstone);
}

bool fail_without_storage(Vm *vm, Pointer pointer, const char *action) {
    DiagnosticArg action_arg = arg_string(action);
    if (pointer_is_null(pointer))
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_null_access, action_arg));
    const Global *opaque = opaque_find_variable(vm, pointer);
    if (opaque && !opaque->is_weak && type_is_complete(opaque->type))
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_object_too_large, arg_type(opaque->type)));
    if (pointer_get_subobject_id(pointer) < SUBOBJECT_ID_OPAQUE && !opaque)
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_raw_access, action_arg));
    const Block *block = block_find(vm, pointer);
    if (!block) return fail_dangling(vm, pointer, action_arg);
    if (pointer_is_untyped(pointer))
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_opaque_access, action_arg, ARG_OBJECT(vm, pointer)));
    else if (!pointer_designates(pointer) &&
             object_get_node(vm, pointer)->kind == SUBOBJECT_ELEMENT)
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_past_end_access, action_arg, ARG_OBJECT(vm, pointer),
                                       arg_unsigned(object_get_bound(vm, pointer))));
    else if (!pointer_designates(pointer))
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_past_object_access, action_arg,
                                       arg_type(object_get_type(vm, pointer))));
    else if (block->kind == BLOCK_REFERENT)
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_unknown_referent, action_arg,
                                       arg_string(block->name ? block->name->text : "this")));
    else
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_unknown_variable, action_arg, ARG_OBJECT(vm, pointer)));
    return note_object_origin(vm, pointer);
}

bool fail_not_alive(Vm *vm, Pointer pointer, const char *action) {
    DiagnosticArg action_arg = arg_string(action);
    Pointer outermost = pointer, parent = pointer;
    while (object_get_node(vm, outermost)->kind != SUBOBJECT_ROOT &&
           !(*object_get_bytes(vm, parent = object_get_parent(vm, outermost)) & STATE_ALIVE))
        outermost = parent;
    const Field *field = object_get_node(vm, outermost)->field;
    const Field *active =
        field && field->owner->is_union ? object_get_active_member(vm, parent) : NULL;
    if (active)
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_inactive_member, action_arg, ARG_OBJECT(vm, pointer),
                                       arg_name(field->name), arg_name(active->name)));
    else if (field && field->owner->is_union)
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_no_active_member, action_arg, ARG_OBJECT(vm, pointer)));
    else
        vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_not_alive, action_arg, ARG_OBJECT(vm, pointer)));
    return note_object_origin(vm, pointer);
}

typedef struct PrintedCall {
    Vm *vm;
    const Function *function;
    const Slot *fp;
} PrintedCall;

/* Omits the class name for a library method or a lambda, to keep the note short. */
static void print_callee(StringBuffer *text, const PrintedCall *call) {
    const Function *function = call->function;
    if (function->kind != FUNCTION_METHOD && function->kind != FUNCTION_DESTRUCTOR) {
        origin_print_name(text, &function->origin, function->name);
        return;
    }
    Pointer object = slot_get_pointer(call->fp);
    const Block *block = block_find(call->vm, object);
    bool is_call_operator = function->name && name_is(function->name, "operator()");
    bool is_lambda = is_call_operator && !function->owner->name;
    if (is_lambda && block && block->kind == BLOCK_TEMPORARY)
        string_buffer_append(text, "{lambda}");
    else
        print_designator(text, call->vm, object);
    if (is_lambda || (is_call_operator && function->is_system)) return;
    string_buffer_append_char(text, '.');
    if (function->is_system && function->name && function->name->text[0] != '(')
        string_buffer_append(text, function->name->text);
    else
        origin_print_name(text, &function->origin, function->name);
}

/* Prints the call in source form: object.name(1, "two"). */
static void print_call(StringBuffer *text, const DiagnosticArg *arg) {
    const PrintedCall *call = arg->subject;
    Vm *vm = call->vm;
    const Slot *slots = call->fp;
    const Function *function = call->function;
    const Signature *signature = function->type->signature;
    print_callee(text, call);
    slots += (ptrdiff_t)POINTER_SLOTS *
             (function_has_this(function) + type_is_compound(signature->result));
    string_buffer_append_char(text, '(');
    for (uint32_t i = 0; i < signature->param_count;
         slots += count_type_slots(signature->params[i++])) {
        if (i) string_buffer_append(text, ", ");
        print_argument(text, vm, signature->params[i], slots);
    }
    string_buffer_append_char(text, ')');
}

static void print_this(StringBuffer *text, const DiagnosticArg *arg) {
    const PrintedCall *call = arg->subject;
    const Function *function = call->function;
    if (function->kind != FUNCTION_METHOD || function->is_system || function->owner->is_empty)
        return;
    string_buffer_append(text, " with *this = ");
    print_argument(text, call->vm, function->owner->type, call->fp);
}

void note_call_arguments(Vm *vm, const Function *function, const Slot *args, Loc loc) {
    DiagnosticArg call = {print_call, .subject = &(const PrintedCall){vm, function, args}};
    if (function->type->signature->param_count)
        vm_note(vm, loc, PARTIAL_DIAGNOSTIC(note_called_as, call));
}

static bool is_in_library(ExecutionPoint point) {
    const Function *function = execution_point_get_code(point)->function;
    return function && function->is_system;
}

/* Advances `*point` outward to the next call that gets a note. Sets `*inner_calls` to the number of
 * library-internal calls skipped. */
static bool find_reported_call(ExecutionPoint *point, uint64_t *inner_calls) {
    for (*inner_calls = 0; !execution_point_is_outermost(*point); ++*inner_calls) {
        ExecutionPoint caller = execution_point_get_caller(*point);
        bool is_call =
            /* not the frame of a standard throw */
            execution_point_get_code(*point)->function != NULL;
        if (is_call && (!is_in_library(*point) || !is_in_library(caller))) return true;
        *inner_calls -= !is_call;
        *point = caller;
    }
    return false;
}

static void note_call_stack(Vm *vm, ExecutionPoint innermost) {
    Diagnostic *diagnostic = vm->run.failure.diagnostic;
    uint64_t count = 0, inner_calls, frame_index = 0;
    for (ExecutionPoint point = innermost; find_reported_call(&point, &inner_calls);
         point = execution_point_get_caller(point))
        ++count;
    uint64_t skipped =
        count > 2 * BACKTRACE_EDGE_FRAMES + 1 ? count - 2 * (uint64_t)BACKTRACE_EDGE_FRAMES : 0;
    for (ExecutionPoint point = innermost; find_reported_call(&point, &inner_calls);
         point = execution_point_get_caller(point), ++frame_index) {
        if (frame_index > BACKTRACE_EDGE_FRAMES && frame_index < BACKTRACE_EDGE_FRAMES + skipped)
            continue;
        Loc loc = execution_point_get_loc(execution_point_get_caller(point));
        DiagnosticArg call = {print_call,
                              .subject = &(const PrintedCall){
                                  vm, execution_point_get_code(point)->function, point.fp}};
        if (skipped && frame_index == BACKTRACE_EDGE_FRAMES)
            diagnostic_note(diagnostic, loc,
                            PARTIAL_DIAGNOSTIC(note_calls_skipped, arg_unsigned(skipped)));
        else
            diagnostic_note(
                diagnostic, loc,
                PARTIAL_DIAGNOSTIC(*(inner_calls ? &note_in_library_call : &note_in_call), call,
                                   arg_unsigned(inner_calls),
                                   (DiagnosticArg){print_this, .subject = call.subject}));
    }
}

/* A cancelled evaluation is not rerun, so it may have optimized frames, which have no locations. */
static bool are_all_frames_baseline(ExecutionPoint point) {
    while (execution_point_get_code(point)->metadata && !execution_point_is_outermost(point))
        point = execution_point_get_caller(point);
    return execution_point_get_code(point)->metadata;
}

void failure_add_call_stack(Vm *vm, ExecutionPoint point) {
    Diagnostic *diagnostic = vm->run.failure.diagnostic;
    if (diagnostic && !diagnostic->loc) diagnostic->loc = execution_point_get_loc(point);
    if (diagnostic && are_all_frames_baseline(point)) note_call_stack(vm, point);
    if (vm_is_observed(vm)) observe_failure(vm, point);
}
