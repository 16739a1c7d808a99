/* observe.c: the public event and frame API. */
#include "api/observe.h"

#include "api/messages.def"

typedef Position PositionGetter(SourceTable *table, Loc loc);

static cx_status resolve_location(cx_context *context, PositionGetter *get_position, Loc loc,
                                  Position *position) {
    API_ENTER(context, CX_NO_MEMORY);
    *position = get_position(&context->context.sources, loc);
    return api_leave(context, &call);
}

static const char *get_file(cx_context *context, PositionGetter *get_position, Loc loc,
                            uint32_t *line, uint32_t *column) {
    Position position = {0};
    if (context) resolve_location(context, get_position, loc, &position);
    if (line) *line = position.line;
    if (column) *column = position.column;
    return position.path;
}

const char *cx_location_file(cx_context *context, cx_location location, uint32_t *line,
                             uint32_t *column) {
    return get_file(context, source_position, location, line, column);
}

const char *cx_location_physical_file(cx_context *context, cx_location location, uint32_t *line,
                                      uint32_t *column) {
    return get_file(context, source_get_physical_position, location, line, column);
}

int cx_location_is_in_system_header(const cx_context *context, cx_location location) {
    return context && source_is_system(&context->context.sources, location);
}

static cx_event_kind to_public_event_kind(EventKind kind) {
    static const cx_event_kind kinds[] = {
        [EVENT_BEGIN] = CX_EVENT_BEGIN,   [EVENT_END] = CX_EVENT_END,
        [EVENT_CALL] = CX_EVENT_CALL,     [EVENT_RETURN] = CX_EVENT_RETURN,
        [EVENT_UNWIND] = CX_EVENT_UNWIND, [EVENT_STATEMENT] = CX_EVENT_STATEMENT,
        [EVENT_BRANCH] = CX_EVENT_BRANCH, [EVENT_FAILURE] = CX_EVENT_FAILURE,
    };
    return kinds[kind];
}

static bool forward_event(void *user, const Event *event) {
    cx_context *context = user;
    Memory *memory = &context->context.memory;
    EventAllocations allocations = {context, {.memory = memory}};
    cx_frame frame = {&allocations, event->frame};
    cx_diagnostic *failure = api_diagnostic_copy(&context->context, event->failure);
    cx_event public_event = {
        .kind = to_public_event_kind(event->kind),
        .location = event->loc,
        .frame = event->frame.vm ? &frame : NULL,
        .function = wrap_function(event->function),
        .named = wrap_function(event->named),
        .global = wrap_global((Global *)event->global),
        .outcome = event->outcome,
        .outcome_count = event->outcome_count,
        .is_tentative = event->is_tentative,
        .failure = failure,
        .steps = event->steps,
        .memory = event->memory,
    };
    bool is_cancelled = context->observer(context->observer_user, &public_event);
    api_check_out_of_memory(context);
    while (allocations.values.count) api_value_release(vec_pop(&allocations.values));
    vec_free(memory, &allocations.values);
    arena_free(&allocations.arena);
    api_diagnostic_free(memory, failure);
    return !is_cancelled;
}

cx_status cx_set_observer(cx_context *context, cx_observer observer, void *user) {
    if (!context || context->vm) return api_fail_call(context, &msg_setting_too_late, __func__);
    context->observer = observer;
    context->observer_user = user;
    context->forward_event = forward_event;
    context->program.is_observed = observer != NULL;
    return CX_OK;
}

cx_frame *cx_frame_caller(cx_frame *frame) {
    if (!frame) return NULL;
    API_ENTER(frame->allocations->context, NULL);
    cx_frame caller = {frame->allocations, frame_get_caller(frame->frame)};
    cx_frame *result =
        caller.frame.vm ? arena_copy(&frame->allocations->arena, &caller, sizeof caller) : NULL;
    api_leave(frame->allocations->context, &call);
    return result;
}

cx_function *cx_frame_function(const cx_frame *frame) {
    return frame ? wrap_function(frame_get_function(frame->frame)) : NULL;
}

cx_location cx_frame_location(const cx_frame *frame) {
    return frame ? frame_get_loc(frame->frame) : 0;
}

/* Wraps `value` in a handle and leaves `call`. The handle is a part of one that `allocations` owns,
 * so the host may free it. */
static cx_value *return_frame_value(EventAllocations *allocations, const ApiCall *call,
                                    FrameValue value) {
    cx_value *owner = api_value_new(allocations->context, value.copy);
    vec_push(&allocations->context->context.memory, &allocations->values, owner);
    cx_value *part = value.view.vm ? api_value_new_part(owner, value.view) : NULL;
    api_leave(allocations->context, call);
    return part;
}

static bool is_parameter(const Function *function, const Local *local) {
    for (uint32_t i = 0; function && i < function->params.count; ++i)
        if (function->params.items[i] == local) return true;
    return false;
}

/* Finds the named parameter or local at `*index`, innermost first. If there is none, returns NULL
 * and subtracts their count from `*index`. */
static const VariableLocation *find_named_variable(Frame frame, bool selects_parameters,
                                                   size_t *index) {
    for (const VariableLocation *variable = NULL;
         (variable = frame_next_variable(frame, variable));)
        if (variable->local->name &&
            is_parameter(frame_get_function(frame), variable->local) == selects_parameters &&
            !(*index)--)
            return variable;
    return NULL;
}

static FrameValue get_named_variable(Frame frame, bool selects_parameters, size_t index,
                                     const char **name) {
    const VariableLocation *location = find_named_variable(frame, selects_parameters, &index);
    if (name) *name = location ? location->local->name->text : NULL;
    return location ? frame_get_variable(frame, location) : (FrameValue){0};
}

static FrameValue get_argument_value(Frame frame, size_t index, const char **name) {
    const Function *function = frame_get_function(frame);
    if (function && function->kind != FUNCTION_FREE && !index--) {
        if (name) *name = "this";
        return frame_get_this(frame);
    }
    size_t remaining = SIZE_MAX;
    find_named_variable(frame, true, &remaining);
    size_t count = SIZE_MAX - remaining;
    return get_named_variable(frame, true, index < count ? count - 1 - index : count, name);
}

cx_value *cx_frame_argument(cx_frame *frame, size_t index, const char **name) {
    if (!frame) return NULL;
    API_ENTER(frame->allocations->context, NULL);
    return return_frame_value(frame->allocations, &call,
                              get_argument_value(frame->frame, index, name));
}

cx_value *cx_frame_local(cx_frame *frame, size_t index, const char **name) {
    if (!frame) return NULL;
    API_ENTER(frame->allocations->context, NULL);
    return return_frame_value(frame->allocations, &call,
                              get_named_variable(frame->frame, false, index, name));
}

cx_value *cx_frame_result(cx_frame *frame) {
    if (!frame) return NULL;
    API_ENTER(frame->allocations->context, NULL);
    return return_frame_value(frame->allocations, &call, frame_get_result(frame->frame));
}

void api_forward_point(void *forwarding, const Event *point) {
    const PointForwarding *target = forwarding;
    StringBuffer name = {.memory = &target->context->context.memory};
    const Function *function = point->function;
    if (point->kind == EVENT_CALL) origin_print_name(&name, &function->origin, function->name);
    /* An uninstantiated function, known only from its tokens, has no type and no stable handle. */
    bool has_handle = function && function->type;
    target->visit(target->user,
                  &(cx_point){to_public_event_kind(point->kind), point->loc, name.bytes,
                              point->outcome_count,
                              has_handle ? wrap_function((Function *)function) : NULL});
    api_check_out_of_memory(target->context);
    string_buffer_free(&name);
}

cx_function *cx_progress(const cx_context *context, uint64_t *steps, uint64_t *memory) {
    Progress progress = context && context->vm ? vm_get_progress(context->vm) : (Progress){0};
    if (steps) *steps = progress.steps;
    if (memory) *memory = progress.memory;
    return wrap_function((Function *)progress.function);
}
