/* inspect.c: frame inspection for an evaluation that an observer has paused. */
#include "interp/observe.h"
#include "interp/request.h"

enum { STEPS_PER_FORMATTED_CHARACTER = 40 };

static ExecutionPoint get_execution_point(Frame frame) {
    return (ExecutionPoint){frame.pc, frame.fp};
}

Frame frame_get_caller(Frame frame) {
    if (execution_point_is_outermost(get_execution_point(frame))) return (Frame){0};
    ExecutionPoint caller = execution_point_get_caller(get_execution_point(frame));
    return (Frame){frame.vm, caller.pc, caller.fp};
}

Function *frame_get_function(Frame frame) {
    return (Function *)execution_point_get_code(get_execution_point(frame))->function;
}

Loc frame_get_loc(Frame frame) { return execution_point_get_loc(get_execution_point(frame)); }

const VariableLocation *frame_next_variable(Frame frame, const VariableLocation *inner) {
    uint32_t number =
        inner ? inner->outer
              : execution_point_get_metadata(get_execution_point(frame))->variable_location;
    return number ? &execution_point_get_code(get_execution_point(frame))
                         ->variable_locations[number - 1]
                  : NULL;
}

static FrameValue make_frame_value(Vm *vm, const Slot *address) {
    return (FrameValue){{vm, slot_get_pointer(address)}};
}

/* Uses a separate evaluation, so that an allocation failure does not fail the running one. */
static FrameValue copy_scalar(Vm *vm, const Type *type, const Slot *slots) {
    Evaluation interrupted = vm->run;
    vm->run = (Evaluation){.flags = EVAL_QUIET};
    Block *block = block_new(vm, BLOCK_TEMPORARY, storage_layout_get(type), 0);
    if (block) cell_write(cell_get_kind(type), block->bytes, slots);
    Value *copy = move_blocks_to_value(vm, block ? block_get_pointer(block) : (Pointer){0});
    vec_free(vm->memory, &vm->run.blocks);
    vm->run = interrupted;
    return (FrameValue){block ? value_get_view(copy) : (View){0}, copy};
}

FrameValue frame_get_variable(Frame frame, const VariableLocation *variable_location) {
    const Slot *slots = frame.fp + variable_location->slot;
    if (!variable_location->is_direct) return make_frame_value(frame.vm, slots);
    FrameValue value = copy_scalar(frame.vm, variable_location->local->type, slots);
    Block *block = block_find(frame.vm, value.view.pointer);
    if (!block) return value;
    block->kind = BLOCK_LOCAL;
    block->name = variable_location->local->name;
    block->loc = variable_location->local->loc;
    block->write_key = NO_ACCESS;
    return value;
}

static bool has_this(Frame frame) {
    return frame_get_function(frame) && function_has_this(frame_get_function(frame));
}

FrameValue frame_get_this(Frame frame) {
    if (!has_this(frame)) return (FrameValue){0};
    const Function *function = frame_get_function(frame);
    Qualifiers qualifiers = function->type->signature->this_qualifiers;
    return copy_scalar(frame.vm,
                       type_get_pointer(type_add_qualifiers(function->owner->type, qualifiers)),
                       frame.fp);
}

FrameValue frame_get_result(Frame frame) {
    if (frame.pc->op != OPC_Observe || frame.pc->observation_point->kind != OBSERVATION_RETURN)
        return (FrameValue){0};
    const Function *function = frame_get_function(frame);
    const Type *type = function->type->signature->result;
    const Slot *slots = frame.fp +
                        execution_point_get_code(get_execution_point(frame))->operands_start +
                        frame.pc->observation_point->operand;
    if (function->kind == FUNCTION_CONSTRUCTOR) return make_frame_value(frame.vm, frame.fp);
    if (type->kind == TYPE_VOID) return (FrameValue){0};
    if (type_is_compound(type))
        return make_frame_value(frame.vm, frame.fp + (has_this(frame) ? POINTER_SLOTS : 0));
    return type_is_reference(type) ? make_frame_value(frame.vm, slots)
                                   : copy_scalar(frame.vm, type, slots);
}

static ExternalObject make_external_object(const Local *local, Pointer pointer) {
    ExternalObject object = {local};
    slot_set_pointer(object.address, pointer);
    return object;
}

Failure vm_evaluate_in_frame(Frame frame, const Expr *expr, EvalFlags flags, Value **result) {
    Vm *vm = frame.vm;
    VEC(ExternalObject) objects = {0};
    if (has_this(frame))
        vec_push(vm->memory, &objects, make_external_object(NULL, slot_get_pointer(frame.fp)));
    for (const VariableLocation *location = NULL;
         (location = frame_next_variable(frame, location));) {
        FrameValue value = frame_get_variable(frame, location);
        if (value.view.vm)
            vec_push(vm->memory, &objects,
                     make_external_object(location->local, value.view.pointer));
        vec_push(vm->memory, &vm->observation.copies, value.copy);
    }
    Request request = {make_expression_job(expr), flags, .value = result};
    request.job.external_objects = objects.items;
    request.job.external_object_count = objects.count;
    Failure failure = evaluate_request(vm, &request);
    vec_free(vm->memory, &objects);
    return failure;
}

Failure vm_evaluate_on(View object, const Expr *expr, EvalFlags flags, Value **result) {
    ExternalObject self = make_external_object(NULL, object.pointer);
    Request request = {make_expression_job(expr), flags, .value = result, .is_unobserved = true};
    request.job.external_objects = &self;
    request.job.external_object_count = 1;
    return evaluate_request(object.vm, &request);
}

static const Expr *get_show_expr(const Type *type) {
    const Type *element = type_get_innermost_element(type);
    Supplier *supplier = element->kind == TYPE_RECORD ? element->record->origin.supplier : NULL;
    return supplier && supplier->show_object ? supplier->show_object(supplier, type) : NULL;
}

void view_show(StringBuffer *text, View view, size_t limit) {
    const Expr *show =
        view_get_state(view) == VIEW_READY ? get_show_expr(view_get_type(view)) : NULL;
    if (!show) {
        view_print(text, view, limit);
        return;
    }
    StringBuffer formatted_text = {.memory = view.vm->memory};
    ExternalObject object = make_external_object(NULL, view.pointer);
    Request request = {{show, .external_objects = &object, .external_object_count = 1},
                       EVAL_QUIET,
                       .formatted_text = &formatted_text,
                       .is_unobserved = true,
                       .step_limit = limit * STEPS_PER_FORMATTED_CHARACTER};
    Reason reason = evaluate_request(view.vm, &request).reason;
    bool is_truncated =
        limit && formatted_text.length && (formatted_text.length > limit || reason == REASON_LIMIT);
    if (is_truncated) string_buffer_ellipsize(&formatted_text, limit);
    if (is_truncated || reason == REASON_NONE)
        string_buffer_append(text, string_buffer_c_str(&formatted_text));
    else
        view_print(text, view, limit);
    string_buffer_free(&formatted_text);
}
