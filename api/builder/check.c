/* check.c: handle validation and unwrapping, and the checks that builder calls share. */
#include "api/builder/internal.h"

void require_non_null(cx_builder *builder, const void *pointer, const char *role) {
    if (!pointer) builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_null, arg_string(role)));
}

void require_number(cx_builder *builder, bool is_valid, uint64_t number, const char *what) {
    if (!is_valid)
        builder_fail(builder,
                     PARTIAL_DIAGNOSTIC(msg_bad_number, arg_unsigned(number), arg_string(what)));
}

void require_list(cx_builder *builder, const void *items, size_t count, const char *role) {
    require_number(builder, count <= INT32_MAX, count, "count");
    if (count) require_non_null(builder, items, role);
}

void require_flags(cx_builder *builder, cx_flags flags, cx_flags accepted) {
    if (flags & ~accepted)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_bad_flags, arg_unsigned(flags & ~accepted)));
}

void require_kind(cx_builder *builder, bool holds, const Type *type, const char *role,
                  const char *expected) {
    if (!holds)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_wrong_kind, arg_string(role),
                                                 arg_string(expected), arg_type(type)));
}

void require_integral(cx_builder *builder, const Type *type, const char *role) {
    require_kind(builder, type_is_integral(type_get_representation(type)), type, role,
                 "an integer or enumeration");
}

void require_type(cx_builder *builder, const Type *type, const Type *expected, const char *role) {
    if (type->unqualified != expected->unqualified)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_wrong_type, arg_string(role), arg_type(type),
                                                 arg_type(expected)));
}

void require_object(cx_builder *builder, const Type *type, const char *role) {
    require_kind(builder, type_is_object(type), type, role, "of an object type");
    if (!type_is_complete(type))
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_incomplete, arg_string(role), arg_type(type)));
}

void require_host_declared(cx_builder *builder, const Origin *origin, const Name *name) {
    if (!origin->host_data)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_from_source, arg_name(name)));
}

void require_no_virtual_base(cx_builder *builder, const Type *type, const char *consequence) {
    if (type->kind == TYPE_RECORD && type->record->virtual_bases.count)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_has_virtual_base, arg_type(type),
                                                 arg_string(consequence)));
}

void require_enclosing_function(cx_builder *builder, const Function *function) {
    const Function *other = builder->requirements.function;
    if (other && other != function)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_other_function, arg_function(function),
                                                 arg_function(other)));
    builder->requirements.function = function;
}

static void fail_if_unenclosed(cx_builder *builder, bool is_present, const char *what,
                               const char *enclosing) {
    if (is_present)
        builder_fail(builder,
                     PARTIAL_DIAGNOSTIC(msg_not_enclosed, arg_string(what), arg_string(enclosing)));
}

void require_self_contained(cx_builder *builder, const Function *function) {
    if (function) require_enclosing_function(builder, function);
    fail_if_unenclosed(builder, builder->requirements.has_return && !function, "return",
                       "function body");
    fail_if_unenclosed(builder, builder->requirements.has_break, "break", "loop or switch");
    fail_if_unenclosed(builder, builder->requirements.has_continue, "continue", "loop");
    fail_if_unenclosed(builder, builder->requirements.has_case, "case", "switch");
}

static void merge_requirements(cx_builder *builder, const cx_builder *handle_builder,
                               const TreeRequirements *added, const char *role) {
    if (handle_builder != builder) {
        const Message *message =
            handle_builder->context == builder->context ? &msg_other_builder : &msg_other_context;
        builder_fail(builder, PARTIAL_DIAGNOSTIC(*message, arg_string(role)));
    }
    TreeRequirements *requirements = &builder->requirements;
    if (added->function) require_enclosing_function(builder, added->function);
    if (added->case_type && requirements->case_type)
        require_type(builder, added->case_type, requirements->case_type, "a case");
    if (added->case_type) requirements->case_type = added->case_type;
    requirements->node_count += added->node_count;
    requirements->has_break |= added->has_break;
    requirements->has_continue |= added->has_continue;
    requirements->has_case |= added->has_case;
    requirements->has_return |= added->has_return;
}

const Name *intern_optional_name(cx_builder *builder, const char *name) {
    return name ? name_from(&builder->context->context.names, name) : NULL;
}

const Type *require_type_handle(cx_builder *builder, const cx_type *handle, const char *role) {
    require_non_null(builder, handle, role);
    if (unwrap_type(handle)->program != builder->program)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_other_context, arg_string(role)));
    return unwrap_type(handle);
}

Record *require_record_handle(cx_builder *builder, const cx_type *handle, const char *role) {
    const Type *type = require_type_handle(builder, handle, role);
    require_kind(builder, type->kind == TYPE_RECORD, type, role, "a record");
    return type->record;
}

Record *require_member_handle(cx_builder *builder, const cx_member *handle) {
    require_non_null(builder, handle, "the member");
    return require_record_handle(builder, wrap_type(get_member_owner(handle)->type), "the member");
}

Function *require_function_handle(cx_builder *builder, const cx_function *handle,
                                  const char *role) {
    require_non_null(builder, handle, role);
    require_type_handle(builder, wrap_type(unwrap_function(handle)->type), role);
    return unwrap_function(handle);
}

Global *require_global_handle(cx_builder *builder, const cx_global *handle) {
    require_non_null(builder, handle, "the global");
    require_type_handle(builder, wrap_type(unwrap_global(handle)->type), "the global");
    return unwrap_global(handle);
}

Stmt *require_stmt_handle(cx_builder *builder, cx_stmt *handle, const char *role) {
    require_non_null(builder, handle, role);
    merge_requirements(builder, handle->builder, &handle->requirements, role);
    if (handle->is_used)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_statement_reused, arg_string(role)));
    handle->is_used = true;
    return handle->node;
}

StmtList require_stmt_handles(cx_builder *builder, cx_stmt *const *handles, size_t count) {
    require_list(builder, (const void *)handles, count, "the list of statements");
    StmtList statements = {0};
    vec_reserve(&builder->arena, &statements, count);
    for (size_t i = 0; i < count; ++i)
        vec_push(&builder->arena, &statements,
                 require_stmt_handle(builder, handles[i], "a statement"));
    return statements;
}

Expr *require_expr_handle(cx_builder *builder, const cx_expr *handle, const char *role) {
    require_non_null(builder, handle, role);
    merge_requirements(builder, handle->builder, &handle->requirements, role);
    return handle->node;
}

Expr *convert_to_value(cx_builder *builder, Expr *expr, const char *role) {
    if (!expr->is_glvalue) return expr;
    if (!type_is_scalar(expr->type))
        builder_fail(builder,
                     PARTIAL_DIAGNOSTIC(msg_not_value, arg_string(role), arg_type(expr->type)));
    Expr *load = expr_make_load(expr);
    if (expr->kind == EXPR_LOCAL) load->loc = builder->loc; /* all uses of a local share one node */
    return load;
}

Expr *require_value_handle(cx_builder *builder, const cx_expr *handle, const char *role) {
    return convert_to_value(builder, require_expr_handle(builder, handle, role), role);
}

Expr *require_typed_value_handle(cx_builder *builder, const cx_expr *handle, const Type *type,
                                 const char *role) {
    Expr *expr = require_expr_handle(builder, handle, role);
    require_type(builder, expr->type, type, role);
    return convert_to_value(builder, expr, role);
}

Expr *require_place_handle(cx_builder *builder, const cx_expr *handle, const char *role) {
    Expr *expr = require_expr_handle(builder, handle, role);
    if (!expr->is_glvalue)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_not_place, arg_string(role)));
    return expr;
}

Expr *require_addressable(cx_builder *builder, Expr *place, const char *role) {
    if (place->kind == EXPR_FIELD && place->select.field->is_bit_field)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_bit_field_address, arg_string(role)));
    return place;
}

static Expr *bind_reference(cx_builder *builder, Expr *place, const Type *referent,
                            const char *role) {
    if (type_add_qualifiers(place->type, referent->qualifiers) != referent)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_wrong_type, arg_string(role),
                                                 arg_type(place->type), arg_type(referent)));
    return require_addressable(builder, place, role);
}

Expr *require_initializer_handle(cx_builder *builder, const cx_expr *handle, const Type *type,
                                 const char *role) {
    if (!type_is_reference(type)) return require_typed_value_handle(builder, handle, type, role);
    return bind_reference(builder, require_place_handle(builder, handle, role), type->pointee,
                          role);
}

BasePath require_base_path(cx_builder *builder, const Record *derived, const Record *base) {
    require_object(builder, derived->type, "the object");
    BasePath path;
    int count = record_find_base(&builder->arena, derived, base, &path);
    if (count != 1)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(*(count ? &msg_ambiguous_base : &msg_not_base),
                                                 arg_type(base->type), arg_type(derived->type)));
    return path;
}

Expr *require_object_handle(cx_builder *builder, const cx_expr *handle, const Record *record) {
    Expr *object = require_expr_handle(builder, handle, "the object");
    require_kind(builder, object->type->kind == TYPE_RECORD, object->type, "the object",
                 "a record");
    if (!object->is_glvalue) object = expr_make_temporary(object->type, object);
    return expr_make_base_cast(object, require_base_path(builder, object->type->record, record),
                               builder->loc);
}

Expr *require_receiver_handle(cx_builder *builder, const cx_expr *handle, const Record *owner,
                              const Type *method) {
    const Type *expected = type_with_qualifiers(owner->type, method->signature->this_qualifiers);
    return bind_reference(builder, require_object_handle(builder, handle, owner), expected,
                          "the object");
}

Local *require_new_local_handle(cx_builder *builder, cx_expr *handle, const char *role) {
    const Expr *expr = require_expr_handle(builder, handle, role);
    if (!handle->is_new_local)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_not_new_local, arg_string(role)));
    handle->is_new_local = false;
    return expr->local;
}
