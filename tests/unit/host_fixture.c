#include "tests/unit/host_fixture.h"

#include <stdlib.h>

static void *counting_allocator(void *user, void *block, size_t old_size, size_t new_size) {
    ((Host *)user)->bytes_in_use += new_size - old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

static void count_error(void *user, const cx_diagnostic *diagnostic) {
    ((Host *)user)->error_count += cx_diagnostic_severity(diagnostic) == CX_ERROR;
}

void host_retarget(Host *host, const char *target) {
    cx_context_free(host->context);
    cx_options options = {sizeof options, counting_allocator, host, target};
    assert_int_equal(cx_context_new(&options, &host->context), CX_OK);
    cx_set_diagnostic_handler(host->context, count_error, host);
    host->builder = cx_builder_new(host->context);
    host->void_type = cx_type_basic(host->builder, CX_VOID);
    host->bool_type = cx_type_basic(host->builder, CX_BOOL);
    host->int_type = cx_type_basic(host->builder, CX_INT);
}

int host_setup(void **state) {
    *state = calloc(1, sizeof(Host));
    host_retarget(*state, NULL);
    return 0;
}

int host_teardown(void **state) {
    Host *host = *state;
    cx_context_free(host->context);
    assert_int_equal(host->bytes_in_use, 0);
    free(host);
    return 0;
}

cx_expr *make_int(Host *host, int64_t value) {
    return cx_expr_integer(host->builder, host->int_type, value);
}

cx_expr *make_unary(Host *host, cx_unary op, cx_expr *operand) {
    return cx_expr_unary(host->builder, op, operand);
}

cx_expr *make_binary(Host *host, cx_binary op, cx_expr *left, cx_expr *right) {
    return cx_expr_binary(host->builder, op, left, right);
}

cx_stmt *make_statement(Host *host, cx_expr *expression) {
    return cx_stmt_expression(host->builder, expression);
}

cx_expr *make_this_member(Host *host, cx_function *method, const cx_member *field) {
    return cx_expr_member(host->builder,
                          make_unary(host, CX_DEREFERENCE, cx_expr_this(host->builder, method)),
                          field);
}

cx_function *declare_int_function(Host *host, const char *name, const cx_type *owner, size_t count,
                                  cx_flags flags) {
    static const char *const names[] = {"a", "b", "c"};
    const cx_type *parameters[] = {host->int_type, host->int_type, host->int_type};
    const cx_type *result =
        flags & (CX_CONSTRUCTOR | CX_DESTRUCTOR) ? host->void_type : host->int_type;
    const cx_type *type =
        cx_type_function(host->builder, result, parameters, count, flags & CX_CONST);
    return cx_function_declare(host->builder, name, type, owner, names, flags & ~CX_CONST);
}

void define_returning(Host *host, cx_function *function, cx_expr *result) {
    cx_function_define(host->builder, function, cx_stmt_return(host->builder, function, result));
}

cx_value *evaluate_expression(Host *host, cx_expr *expression) {
    cx_value *value = NULL;
    if (cx_evaluate(host->builder, expression, 0, &value) != CX_OK)
        fail_msg("%s", cx_diagnostic_message(cx_last_error(host->context)));
    return value;
}

const char *get_failure_reason(Host *host, cx_expr *expression) {
    cx_status status = cx_evaluate(host->builder, expression, 0, NULL);
    if (status == CX_INVALID_ARGUMENT) return cx_builder_error(host->builder);
    return status == CX_OK ? "" : cx_diagnostic_reason(cx_last_error(host->context));
}
