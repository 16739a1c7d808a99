/* builder.c: builder lifetime, and builder call entry and exit. */
#include "api/builder/internal.h"

void builder_init(cx_builder *builder, cx_context *context) {
    Memory *memory = &context->context.memory;
    *builder = (cx_builder){context, &context->program, {memory}, .error.memory = memory};
}

void builder_release(cx_builder *builder) {
    arena_rewind(&builder->arena, builder->retained);
    string_buffer_free(&builder->error);
}

static cx_status allocate_builder(cx_context *context, cx_builder **builder) {
    API_ENTER(context, CX_NO_MEMORY);
    *builder = memory_alloc(&context->context.memory, sizeof **builder);
    builder_init(*builder, context);
    return api_leave(context, &call);
}

cx_builder *cx_builder_new(cx_context *context) {
    cx_builder *builder = NULL;
    if (context) allocate_builder(context, &builder);
    return builder;
}

void cx_builder_clear(cx_builder *builder) {
    if (builder && !builder->call && !builder->is_borrowed) builder_release(builder);
}

void cx_builder_free(cx_builder *builder) {
    if (!builder || builder->call || builder->is_borrowed) return;
    builder_release(builder);
    memory_free(builder->arena.memory, builder);
}

const char *cx_builder_error(const cx_builder *builder) {
    if (!builder) return "the builder is null";
    return builder->context->is_out_of_memory ? "out of memory" : builder->error.bytes;
}

void cx_builder_locate(cx_builder *builder, const char *path, uint32_t line, uint32_t column) {
    BUILDER_ENTER(builder, );
    SourceTable *sources = &builder->context->context.sources;
    builder->loc =
        path ? source_host_location(sources, intern_optional_name(builder, path), line, column)
             : NO_LOC;
    builder_leave(builder);
}

bool builder_enter(cx_builder *builder, BuilderCall *call, const char *name) {
    call->name = name;
    call->outer = builder->call;
    call->has_failed = false;
    builder->call = call;
    builder->requirements = (TreeRequirements){0};
    call->outer_nodes = builder->program->node_arena;
    builder->program->node_arena = &builder->arena;
    return api_enter(builder->context, &call->api);
}

static void pop_call(cx_builder *builder, const BuilderCall *call) {
    builder->call = call->outer;
    builder->program->node_arena = call->outer_nodes;
}

cx_status builder_leave(cx_builder *builder) {
    const BuilderCall *call = builder->call;
    pop_call(builder, call);
    return api_leave(builder->context, &call->api);
}

void builder_unwind_call(cx_builder *builder, const BuilderCall *call) {
    pop_call(builder, call);
    if (call->has_failed)
        api_leave(builder->context, &call->api);
    else
        api_leave_out_of_memory(builder->context, &call->api);
}

cx_status builder_get_failure_status(const cx_builder *builder) {
    return builder && builder->context->is_out_of_memory ? CX_NO_MEMORY : CX_INVALID_ARGUMENT;
}

void builder_fail(cx_builder *builder, const PartialDiagnostic *partial) {
    string_buffer_format(&builder->error, "%s: ", builder->call->name);
    partial_diagnostic_print(&builder->error, partial);
    bool is_limit = partial->message->reason == REASON_LIMIT;
    api_set_error_at(builder->context, builder->loc,
                     PARTIAL_DIAGNOSTIC(*(is_limit ? &msg_builder_limit : &msg_builder_error),
                                        arg_string(builder->error.bytes)));
    builder->call->has_failed = true;
    longjmp(builder->call->api.escape, 1);
}

void builder_retain_nodes(cx_builder *builder) { builder->retained = arena_mark(&builder->arena); }

const cx_type *return_type_handle(cx_builder *builder, const Type *type) {
    builder_leave(builder);
    return wrap_type(type);
}

/* Enforces the node limit: shared subtrees let a few calls describe an exponentially large tree. */
static TreeRequirements count_new_node(cx_builder *builder) {
    uint64_t limit = builder->context->context.limits.tokens;
    if (++builder->requirements.node_count > limit)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_tree_too_large, arg_unsigned(limit)));
    return builder->requirements;
}

cx_expr *return_expr_handle(cx_builder *builder, Expr *node) {
    cx_expr *handle = ARENA_NEW(&builder->arena, cx_expr);
    *handle = (cx_expr){node, builder, count_new_node(builder)};
    builder_leave(builder);
    return handle;
}

cx_stmt *return_stmt_handle(cx_builder *builder, Stmt *node) {
    cx_stmt *handle = ARENA_NEW(&builder->arena, cx_stmt);
    *handle = (cx_stmt){node, builder, count_new_node(builder)};
    builder_leave(builder);
    return handle;
}
