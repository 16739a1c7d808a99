/* host_fixture.h: a context and a builder for a test's `state`, and short ways to build with them.
 * It uses the public API alone. */
#ifndef TESTS_UNIT_HOST_FIXTURE_H
#define TESTS_UNIT_HOST_FIXTURE_H

#include <cxeval/builder.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>

#include <cmocka.h>

typedef struct Host {
    cx_context *context;
    cx_builder *builder;
    const cx_type *void_type, *bool_type, *int_type;
    size_t bytes_in_use;
    unsigned error_count;
} Host;

int host_setup(void **state);
int host_teardown(void **state);
#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, host_setup, host_teardown)
/* Replaces the context with a new one for `target`. */
void host_retarget(Host *host, const char *target);

/* Each expands to two arguments: an array and its length. */
#define LIST(T, ...) (T[]){__VA_ARGS__}, sizeof((T[]){__VA_ARGS__}) / sizeof(T)
#define EXPRS(...) LIST(cx_expr *, __VA_ARGS__)
#define STMTS(...) LIST(cx_stmt *, __VA_ARGS__)
#define TYPES(...) LIST(const cx_type *, __VA_ARGS__)
#define EMPTY_LIST NULL, 0

cx_expr *make_int(Host *host, int64_t value);
cx_expr *make_unary(Host *host, cx_unary op, cx_expr *operand);
cx_expr *make_binary(Host *host, cx_binary op, cx_expr *left, cx_expr *right);
cx_stmt *make_statement(Host *host, cx_expr *expression);
/* this->field */
cx_expr *make_this_member(Host *host, cx_function *method, const cx_member *field);
/* A function of `count` ints that returns an int. */
cx_function *declare_int_function(Host *host, const char *name, const cx_type *owner, size_t count,
                                  cx_flags flags);
void define_returning(Host *host, cx_function *function, cx_expr *result);

/* The context frees the result. */
cx_value *evaluate_expression(Host *host, cx_expr *expression);
#define assert_value(host, expression, text) \
    assert_string_equal(cx_value_text(evaluate_expression(host, expression)), text)
/* Returns "" if the evaluation succeeds. */
const char *get_failure_reason(Host *host, cx_expr *expression);
#define assert_fails(host, expression, reason) \
    assert_string_equal(get_failure_reason(host, expression), reason)
/* Checks the builder's error, then clears the builder. */
#define assert_builder_error(host, message)                              \
    do {                                                                 \
        assert_non_null(cx_builder_error((host)->builder));              \
        assert_string_equal(cx_builder_error((host)->builder), message); \
        cx_builder_clear((host)->builder);                               \
    } while (0)

#endif
