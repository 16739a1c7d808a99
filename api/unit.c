/* unit.c: the public API of the source front end. */
#include "api/unit.h"

#include "api/observe.h"
#include "frontend/inspect/outline.h"
#include "frontend/inspect/query.h"

#include <string.h>

#include "api/messages.def"

static cx_status allocate_unit(cx_context *context, cx_unit **unit) {
    API_ENTER(context, CX_NO_MEMORY);
    *unit = ARENA_NEW(&context->context.arena, cx_unit);
    (*unit)->context = context;
    (*unit)->options.preprocessor.language = (Language){.year = 2023};
    return api_leave(context, &call);
}

cx_unit *cx_unit_new(cx_context *context) {
    cx_unit *unit = NULL;
    if (context) allocate_unit(context, &unit);
    return unit;
}

static cx_status fail_null_argument(const cx_unit *unit, const char *name) {
    return api_fail_call(unit ? unit->context : NULL, &msg_null_argument, name);
}

static StringList *get_option_list(PreprocessorOptions *options, cx_unit_option option) {
    switch (option) {
    case CX_UNIT_INCLUDE: return &options->forced_includes;
    case CX_UNIT_INCLUDE_PATH: return &options->include_paths;
    case CX_UNIT_SYSTEM_PATH: return &options->system_paths;
    case CX_UNIT_QUOTE_PATH: return &options->quote_paths;
    case CX_UNIT_AFTER_PATH: return &options->after_paths;
    case CX_UNIT_EMBED_PATH: return &options->embed_paths;
    default: return NULL;
    }
}

static void set_boolean_option(cx_context *context, bool *setting, const char *value,
                               const char *off, const char *on) {
    if (strcmp(value, on) == 0 || strcmp(value, off) == 0)
        *setting = strcmp(value, on) == 0;
    else
        api_set_error(context, PARTIAL_DIAGNOSTIC(msg_bad_option_value, arg_string(value),
                                                  arg_string(off), arg_string(on)));
}

static void set_option(cx_unit *unit, cx_unit_option option, const char *host_value) {
    cx_context *context = unit->context;
    Arena *arena = &context->context.arena;
    PreprocessorOptions *options = &unit->options.preprocessor;
    const char *value = arena_string(arena, host_value, strlen(host_value));
    StringList *list = get_option_list(options, option);
    if (list) {
        vec_push(arena, list, value);
        return;
    }
    switch (option) {
    case CX_UNIT_STANDARD:
        if (!language_parse(value, &options->language))
            api_set_error(context, PARTIAL_DIAGNOSTIC(msg_unknown_standard, arg_string(value)));
        break;
    case CX_UNIT_DEFINE:
        vec_push(arena, &options->macros, (MacroOption){MACRO_DEFINE, value});
        break;
    case CX_UNIT_UNDEFINE:
        vec_push(arena, &options->macros, (MacroOption){MACRO_UNDEFINE, value});
        break;
    case CX_UNIT_SYSROOT: options->sysroot = value; break;
    case CX_UNIT_NO_STANDARD_INCLUDES: options->no_standard_includes = true; break;
    case CX_UNIT_NO_STANDARD_CXX_INCLUDES: options->no_standard_cxx_includes = true; break;
    case CX_UNIT_CXX_LIBRARY:
        set_boolean_option(context, &options->prefers_libcxx, value, "libstdc++", "libc++");
        break;
    case CX_UNIT_INSTANTIATE:
        set_boolean_option(context, &unit->options.checks_system_bodies, value, "needed", "all");
        break;
    default: api_set_error(context, PARTIAL_DIAGNOSTIC(msg_unknown_option, arg_signed(option)));
    }
}

cx_status cx_unit_set(cx_unit *unit, cx_unit_option option, const char *value) {
    if (!unit) return CX_INVALID_ARGUMENT;
    cx_context *context = unit->context;
    API_ENTER(context, CX_NO_MEMORY);
    if (unit->unit)
        api_set_error(context, PARTIAL_DIAGNOSTIC(msg_option_too_late));
    else
        set_option(unit, option, value ? value : "");
    return api_leave(context, &call);
}

static bool forward_filter(void *user, const char *path) {
    const cx_unit *unit = user;
    ApiCall *call = unit->context->call;
    call->may_interrupt_preprocessor = true;
    bool may_read = !unit->filter || unit->filter(unit->filter_user, path);
    call->may_interrupt_preprocessor = false;
    return may_read;
}

void cx_unit_set_file_filter(cx_unit *unit, cx_file_filter filter, void *user) {
    if (!unit) return;
    unit->filter = filter;
    unit->filter_user = user;
}

typedef enum ReadMode {
    READ_APPEND,  /* appends source, so no outer call may be reading the unit */
    READ_ISOLATED /* parses a query, which may interrupt an evaluation */
} ReadMode;

/* Marks the current call, to the public function `name`, as reading `unit`. Records an error and
 * returns NULL if an outer call forbids `mode`. */
static Unit *open_unit(cx_unit *unit, ReadMode mode, const char *name) {
    cx_context *context = unit->context;
    for (const ApiCall *call = context->call; call; call = call->outer)
        if (call->unit == unit && (mode == READ_APPEND || call->may_interrupt_preprocessor))
            return api_set_error(context,
                                 PARTIAL_DIAGNOSTIC(msg_text_from_callback, arg_string(name))),
                   NULL;
    context->call->unit = unit;
    if (unit->unit) return unit->unit;
    unit->options.preprocessor.may_read = forward_filter;
    unit->options.preprocessor.may_read_user = unit;
    return unit->unit = unit_new(&context->program, api_get_vm(context), &unit->options);
}

/* Leaves `call`. A failure caused by an earlier call's error reports no diagnostic, so this records
 * one, with the unit's `inconclusive_reason` if it has one. */
static cx_status leave_unit_call(cx_unit *unit, const ApiCall *call, bool succeeded) {
    cx_context *context = unit->context;
    if (!succeeded && call->status == CX_OK && !call->is_cancelled)
        api_set_follow_on_error(context, unit->inconclusive_reason ? unit->inconclusive_reason
                                                                   : REASON_ILL_FORMED);
    return api_leave(context, call);
}

cx_status cx_unit_load(cx_unit *unit, const char *path, const char *text, size_t length) {
    if (!unit || !path || (!text && length)) return fail_null_argument(unit, __func__);
    cx_context *context = unit->context;
    API_ENTER(context, CX_NO_MEMORY);
    Unit *opened_unit = open_unit(unit, READ_APPEND, __func__);
    cx_status status =
        leave_unit_call(unit, &call, opened_unit && unit_load(opened_unit, path, text, length));
    if (!unit->inconclusive_reason &&
        (status == CX_UNSUPPORTED || status == CX_LIMIT || status == CX_CANCELLED))
        unit->inconclusive_reason = context->last_error->reason;
    return status;
}

static cx_status return_result(cx_status status, cx_value *value, cx_value **result) {
    if (status == CX_OK && result)
        *result = value;
    else
        cx_value_free(value);
    return status;
}

/* `within` may be NULL. */
static cx_status evaluate_source(const char *name, cx_unit *unit, const char *within,
                                 const char *text, size_t length, cx_value **result) {
    cx_context *context = unit->context;
    API_ENTER(context, CX_NO_MEMORY);
    Value *value = NULL;
    Unit *opened_unit = open_unit(unit, READ_APPEND, name);
    bool succeeded =
        opened_unit && (within ? unit_evaluate_within(opened_unit, within, text, length, &value)
                               : unit_evaluate(opened_unit, text, length, &value));
    cx_value *handle = api_value_new(context, value);
    return return_result(leave_unit_call(unit, &call, succeeded), handle, result);
}

cx_status cx_unit_evaluate(cx_unit *unit, const char *text, size_t length, cx_value **result) {
    if (result) *result = NULL;
    if (!unit || !text) return fail_null_argument(unit, __func__);
    return evaluate_source(__func__, unit, NULL, text, length, result);
}

cx_status cx_unit_evaluate_within(cx_unit *unit, const char *call, const char *text, size_t length,
                                  cx_value **result) {
    if (result) *result = NULL;
    if (!unit || !call || !text) return fail_null_argument(unit, __func__);
    return evaluate_source(__func__, unit, call, text, length, result);
}

Sema *api_unit_read_isolated(const char *name, cx_unit *unit, const char *text, size_t length,
                             TokenRange *range) {
    Unit *opened_unit = open_unit(unit, READ_ISOLATED, name);
    return opened_unit ? unit_read_isolated(opened_unit, text, length, range) : NULL;
}

static cx_value *inspect_source(const char *name, cx_unit *unit, InspectContext inspect_context,
                                const char *text, size_t length) {
    TokenRange range;
    InspectResult inspection;
    Sema *sema = api_unit_read_isolated(name, unit, text, length, &range);
    if (!sema || !inspect_expression(sema, inspect_context, range, &inspection)) return NULL;
    cx_value *found = api_value_new(unit->context, inspection.value);
    found->view = inspection.view;
    return found;
}

static cx_status evaluate_isolated(const char *name, cx_unit *unit, InspectContext inspect_context,
                                   const char *text, size_t length, cx_value **result) {
    if (result) *result = NULL;
    if (!unit || !text) return fail_null_argument(unit, name);
    cx_context *context = unit->context;
    const Vm *vm = inspect_context.frame.vm ? inspect_context.frame.vm : inspect_context.object.vm;
    if (!vm || vm != context->vm) return api_fail_call(context, &msg_foreign_argument, name);
    API_ENTER(context, CX_NO_MEMORY);
    cx_value *found = inspect_source(name, unit, inspect_context, text, length);
    return return_result(leave_unit_call(unit, &call, found != NULL), found, result);
}

/* Whether `type` involves a class or enumeration from a builder. Those lack the entities that name
 * lookup needs. */
static bool involves_builder_type(const Type *type) {
    switch (cx_type_kind(wrap_type(type))) {
    case CX_KIND_RECORD: return !type->record->origin.entity;
    case CX_KIND_ENUM: return !type->enumeration->origin.entity;
    case CX_KIND_MEMBER_POINTER:
        return involves_builder_type(type->owner) || involves_builder_type(type->pointee);
    case CX_KIND_FUNCTION:
        for (uint32_t i = 0; i < type->signature->param_count; ++i)
            if (involves_builder_type(type->signature->params[i])) return true;
        return involves_builder_type(type->signature->result);
    default: return type && involves_builder_type(unwrap_type(cx_type_inner(wrap_type(type))));
    }
}

cx_status cx_unit_evaluate_on(cx_unit *unit, cx_value *object, const char *text, size_t length,
                              cx_value **result) {
    if (result) *result = NULL;
    if (unit && involves_builder_type(unwrap_type(cx_value_type(object))))
        return api_fail_call(unit->context, &msg_builder_type_in_source, __func__);
    return evaluate_isolated(
        __func__, unit,
        (InspectContext){.object = cx_value_is_ready(object) ? object->view : (View){0}}, text,
        length, result);
}

cx_status cx_frame_evaluate(cx_frame *frame, cx_unit *unit, const char *text, size_t length,
                            cx_value **result) {
    return evaluate_isolated(__func__, unit, (InspectContext){frame ? frame->frame : (Frame){0}},
                             text, length, result);
}

cx_status cx_unit_type(cx_unit *unit, const char *text, size_t length, const cx_type **type) {
    if (type) *type = NULL;
    if (!unit || !text || !type) return fail_null_argument(unit, __func__);
    cx_context *context = unit->context;
    API_ENTER(context, CX_NO_MEMORY);
    TokenRange range;
    Sema *sema = api_unit_read_isolated(__func__, unit, text, length, &range);
    *type = sema ? wrap_type(inspect_type(sema, range)) : NULL;
    return leave_unit_call(unit, &call, *type != NULL);
}

cx_status cx_unit_visit_points(cx_unit *unit, cx_point_visitor visit, void *user) {
    if (!unit || !visit) return fail_null_argument(unit, __func__);
    if (!unit->context->observer) return api_fail_call(unit->context, &msg_not_observed, __func__);
    cx_context *context = unit->context;
    API_ENTER(context, CX_NO_MEMORY);
    Sema *sema = unit->unit ? unit_get_sema(unit->unit) : NULL;
    if (sema) outline_visit(sema, api_forward_point, &(PointForwarding){context, visit, user});
    return api_leave(context, &call);
}

const char *cx_unit_file(const cx_unit *unit, size_t index, int *is_system) {
    FileReadList files = unit && unit->unit ? unit_get_files(unit->unit) : (FileReadList){0};
    if (index >= files.count) return NULL;
    if (is_system) *is_system = files.items[index].is_system;
    return files.items[index].path;
}

static void visit_macros(cx_unit *unit, cx_macro_visitor visit, void *user) {
    StringList names = unit_get_macros(unit->unit);
    for (uint32_t i = 0; i < names.count; ++i) {
        Value *value = unit_evaluate_macro(unit->unit, names.items[i]);
        if (!value) continue;
        cx_value *handle = api_value_new(unit->context, value);
        visit(user, names.items[i], handle);
        cx_value_free(handle);
    }
}

cx_status cx_unit_visit_macros(cx_unit *unit, cx_macro_visitor visit, void *user) {
    if (!unit || !visit) return fail_null_argument(unit, __func__);
    cx_context *context = unit->context;
    API_ENTER(context, CX_NO_MEMORY);
    if (open_unit(unit, READ_APPEND, __func__)) visit_macros(unit, visit, user);
    return api_leave(context, &call);
}

static void flush_to_writer(StringBuffer *text, cx_writer write, void *user) {
    if (text->length) write(user, text->bytes, text->length);
    string_buffer_free(text);
}

cx_status cx_unit_preprocess(cx_unit *unit, const char *path, const char *text, size_t length,
                             uint32_t flags, cx_writer write, void *user) {
    if (!unit || !path || (!text && length) || !write) return fail_null_argument(unit, __func__);
    if (flags & ~(uint32_t)(CX_PREPROCESS_LINE_MARKERS | CX_PREPROCESS_MACROS))
        return api_fail_call(unit->context, &msg_unknown_flags, __func__);
    cx_context *context = unit->context;
    API_ENTER(context, CX_NO_MEMORY);
    StringBuffer out = {.memory = &context->context.memory};
    Preprocessed form = flags & CX_PREPROCESS_MACROS ? PREPROCESSED_MACROS
                        : flags                      ? PREPROCESSED_MARKED
                                                     : PREPROCESSED_PLAIN;
    if (open_unit(unit, READ_APPEND, __func__))
        unit_preprocess(unit->unit, path, text, length, form, &out);
    flush_to_writer(&out, write, user);
    return api_leave(context, &call);
}

static bool dump_unit(cx_unit *unit, cx_dump what, const char *expression, StringBuffer *out) {
    switch (what) {
    case CX_DUMP_AST: return unit_dump(unit->unit, DUMP_AST, expression, out);
    case CX_DUMP_BYTECODE: return unit_dump(unit->unit, DUMP_BYTECODE, expression, out);
    case CX_DUMP_SEARCH_PATH: unit_print_search_path(unit->unit, out); return true;
    }
    api_set_error(unit->context, PARTIAL_DIAGNOSTIC(msg_unknown_option, arg_signed(what)));
    return false;
}

cx_status cx_unit_dump(cx_unit *unit, cx_dump what, const char *expression, cx_writer write,
                       void *user) {
    if (!unit || !write) return fail_null_argument(unit, __func__);
    cx_context *context = unit->context;
    API_ENTER(context, CX_NO_MEMORY);
    StringBuffer out = {.memory = &context->context.memory};
    bool succeeded =
        open_unit(unit, READ_APPEND, __func__) && dump_unit(unit, what, expression, &out);
    flush_to_writer(&out, write, user);
    return leave_unit_call(unit, &call, succeeded);
}
