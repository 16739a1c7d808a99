/* Separate contexts on separate threads. `make test-threads` runs this under ThreadSanitizer. */
#include "tests/unit/host_fixture.h"

#include <cxeval/unit.h>

#include <pthread.h>
#include <string.h>

enum { THREAD_COUNT = 4 };

/* These assert nothing, since cmocka is not made for threads. */
static void *sum_in_own_context(void *result) {
    Host host = {0}, *h = &host;
    cx_context_new(NULL, &h->context);
    cx_builder *b = h->builder = cx_builder_new(h->context);
    h->int_type = cx_type_basic(b, CX_INT);
    cx_expr *n = cx_expr_local(b, "n", h->int_type);
    cx_stmt *loop = cx_stmt_for(b, make_binary(h, CX_LESS, n, make_int(h, 100000)), NULL,
                                make_statement(h, cx_expr_compound(b, CX_ADD, n, make_int(h, 7))));
    cx_value *value = NULL;
    cx_evaluate(b, cx_expr_block(b, STMTS(cx_stmt_declare(b, n, make_int(h, 0)), loop), n), 0,
                &value);
    cx_evaluate(b, make_binary(h, CX_DIVIDE, make_int(h, 1), make_int(h, 0)), 0, NULL);
    *(int64_t *)result = cx_value_integer(value);
    cx_context_free(h->context);
    return NULL;
}

static void *sum_from_source(void *result) {
    static const char source[] = "#include <stddef.h>\n"
                                 "struct Step { constexpr virtual size_t size() { return 7; } };\n"
                                 "template <class T> constexpr T sum(T n, Step step = {}) {\n"
                                 "    while (n < 100000) n += step.size();\n"
                                 "    return n;\n"
                                 "}\n"
                                 "static_assert(sum(0.5) == __builtin_sqrt(2.0), __TIME__);\n";
    cx_context *context = NULL;
    cx_value *value = NULL;
    cx_context_new(NULL, &context);
    cx_unit *unit = cx_unit_new(context);
    cx_unit_load(unit, "sum.cpp", source, strlen(source));
    cx_unit_evaluate(unit, "sum(0)", strlen("sum(0)"), &value);
    *(int64_t *)result = cx_value_integer(value);
    cx_context_free(context);
    return NULL;
}

static void run_on_threads(void *(*work)(void *result)) {
    pthread_t threads[THREAD_COUNT];
    int64_t results[THREAD_COUNT] = {0};
    for (int i = 0; i < THREAD_COUNT; ++i)
        assert_int_equal(pthread_create(&threads[i], NULL, work, &results[i]), 0);
    for (int i = 0; i < THREAD_COUNT; ++i) pthread_join(threads[i], NULL);
    for (int i = 0; i < THREAD_COUNT; ++i) assert_int_equal(results[i], 100002);
}

static void builders_run_at_once(void **state) {
    (void)state;
    run_on_threads(sum_in_own_context);
}

static void units_run_at_once(void **state) {
    (void)state;
    run_on_threads(sum_from_source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builders_run_at_once),
        cmocka_unit_test(units_run_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
