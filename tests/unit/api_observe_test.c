/* Observing evaluations through the public API. */
#include <cxeval/observe.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

typedef struct Log {
    cx_context *context;
    cx_unit *unit;
    char kinds[64]; /* a letter for each event */
    size_t count, cancel_at;
    int64_t argument, result;
    cx_status assignment;
} Log;

static int record(void *user, const cx_event *event) {
    Log *log = user;
    log->kinds[log->count++] = "BECRUSIF"[event->kind];
    if (event->kind == CX_EVENT_CALL) {
        cx_value *value = NULL;
        log->assignment = cx_frame_evaluate(event->frame, log->unit, "n = 0", 5, &value);
        log->argument = cx_value_integer(cx_frame_argument(event->frame, 0, NULL));
    }
    if (event->kind == CX_EVENT_RETURN)
        log->result = cx_value_integer(cx_frame_result(event->frame));
    return log->count == log->cancel_at;
}

static cx_status observe(Log *log, const char *expression) {
    static const char source[] = "constexpr int f(int n) { if (n) return n + 1; return 1 / n; }";
    assert_int_equal(cx_context_new(NULL, &log->context), CX_OK);
    assert_int_equal(cx_set_observer(log->context, record, log), CX_OK);
    log->unit = cx_unit_new(log->context);
    assert_int_equal(cx_unit_load(log->unit, "f.cpp", source, strlen(source)), CX_OK);
    assert_int_equal(cx_set_observer(log->context, NULL, NULL), CX_INVALID_ARGUMENT);
    cx_value *value = NULL;
    cx_status status = cx_unit_evaluate(log->unit, expression, strlen(expression), &value);
    cx_context_free(log->context);
    return status;
}

static void events_come_in_order_and_change_nothing(void **state) {
    (void)state;
    Log log = {0};
    assert_int_equal(observe(&log, "f(4)"), CX_OK);
    assert_string_equal(log.kinds, "BCSISRE");
    assert_int_equal(log.assignment, CX_NOT_CONSTANT);
    assert_int_equal(log.argument, 4);
    assert_int_equal(log.result, 5);
}

static void a_failure_comes_before_the_end(void **state) {
    (void)state;
    Log log = {0};
    assert_int_equal(observe(&log, "f(0)"), CX_NOT_CONSTANT);
    assert_string_equal(log.kinds, "BCSISFE");
}

static void an_observer_can_cancel(void **state) {
    (void)state;
    Log log = {.cancel_at = 3};
    assert_int_equal(observe(&log, "f(4)"), CX_CANCELLED);
    assert_string_equal(log.kinds, "BCSE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_come_in_order_and_change_nothing),
        cmocka_unit_test(a_failure_comes_before_the_end),
        cmocka_unit_test(an_observer_can_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
