/* The text front end as a host calls it: from callbacks, after failures, and with wrong arguments.
 */
#include "tests/unit/host_fixture.h"

#include <cxeval/observe.h>

#include <string.h>

static cx_status load(cx_unit *unit, const char *text) {
    return cx_unit_load(unit, "input.cpp", text, strlen(text));
}

static cx_status evaluate(cx_unit *unit, const char *text, cx_value **result) {
    return cx_unit_evaluate(unit, text, strlen(text), result);
}

static const cx_type *get_named_type(cx_unit *unit, const char *text) {
    const cx_type *type = NULL;
    assert_int_equal(cx_unit_type(unit, text, strlen(text), &type), CX_OK);
    return type;
}

static const char *get_last_reason(const Host *h) {
    return cx_diagnostic_reason(cx_last_error(h->context));
}

static void a_signaling_nan_is_read_exactly(void **state) {
    Host *h = *state;
    cx_value *value = NULL;
    assert_int_equal(evaluate(cx_unit_new(h->context), "-__builtin_nans(\"0x5\")", &value), CX_OK);
    double number = cx_value_float(value);
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    assert_int_equal(bits, 0xfff0000000000005);
}

static int check_positions(void *user, const cx_event *event) {
    Host *h = user;
    uint32_t line = 0;
    if (event->kind != CX_EVENT_CALL) return 0;
    assert_string_equal(cx_location_file(h->context, event->location, &line, NULL), "library.h");
    assert_int_equal(line, 40);
    assert_string_equal(cx_location_physical_file(h->context, event->location, &line, NULL),
                        "input.cpp");
    assert_int_equal(line, 2);
    assert_true(cx_location_is_in_system_header(h->context, event->location));
    return 1;
}

static void a_line_marker_leaves_the_physical_position(void **state) {
    Host *h = *state;
    assert_int_equal(cx_set_observer(h->context, check_positions, h), CX_OK);
    cx_unit *unit = cx_unit_new(h->context);
    assert_int_equal(load(unit, "# 40 \"library.h\" 3\nconstexpr int f() { return 1; }"), CX_OK);
    assert_int_equal(evaluate(unit, "f()", NULL), CX_CANCELLED);
}

typedef struct Reentry {
    cx_unit *unit;
    unsigned rejection_count;
} Reentry;

static void reenter_unit(Reentry *reentry) {
    const cx_type *type = NULL;
    reentry->rejection_count += evaluate(reentry->unit, "1 + 1", NULL) == CX_INVALID_ARGUMENT;
    reentry->rejection_count += load(reentry->unit, "int late;") == CX_INVALID_ARGUMENT;
    reentry->rejection_count += cx_unit_type(reentry->unit, "int", 3, &type) == CX_INVALID_ARGUMENT;
}

static void reenter_on_diagnostic(void *user, const cx_diagnostic *diagnostic) {
    (void)diagnostic;
    reenter_unit(user);
}

static int reenter_on_file(void *user, const char *path) {
    (void)path;
    reenter_unit(user);
    return 0;
}

static void a_callback_cannot_add_text(void **state) {
    Host *h = *state;
    Reentry reentry = {cx_unit_new(h->context)};
    cx_set_diagnostic_handler(h->context, reenter_on_diagnostic, &reentry);
    assert_int_equal(load(reentry.unit, "#warning careful\nconstexpr int n = 3;"), CX_OK);
    assert_int_equal(reentry.rejection_count, 3);
    cx_unit_set_file_filter(reentry.unit, reenter_on_file, &reentry);
    assert_int_equal(load(reentry.unit, "#if __has_include(\"/dev/null\")\n#error read\n#endif"),
                     CX_OK);
    assert_int_equal(reentry.rejection_count, 6);
    cx_value *n = NULL;
    assert_int_equal(evaluate(reentry.unit, "n", &n), CX_OK);
    assert_int_equal(cx_value_integer(n), 3);
}

static int cancel(void *user) { return user != NULL; }

static void cancellation_is_inconclusive(void **state) {
    Host *h = *state;
    cx_unit *unit = cx_unit_new(h->context);
    cx_set_cancel_handler(h->context, cancel, h);
    assert_int_equal(
        load(unit, "constexpr int n = [] { int i = 0; while (i < 100000) ++i; return i; }();"),
        CX_CANCELLED);
    cx_set_cancel_handler(h->context, NULL, NULL);
    assert_int_equal(evaluate(unit, "n", NULL), CX_CANCELLED);
}

static void the_last_error_follows_the_status(void **state) {
    Host *h = *state;
    cx_unit *unit = cx_unit_new(h->context);
    assert_int_equal(load(unit, "constexpr int n = missing;"), CX_ILL_FORMED);
    assert_int_equal(evaluate(unit, "1 / 0", NULL), CX_NOT_CONSTANT);
    assert_int_equal(evaluate(unit, "n", NULL), CX_ILL_FORMED);
    assert_string_equal(get_last_reason(h), "ill-formed");
    assert_int_equal(cx_unit_set(unit, CX_UNIT_DEFINE, "LATE"), CX_INVALID_ARGUMENT);
    assert_string_equal(get_last_reason(h), "invalid-argument");
}

static void source_cannot_access_a_builder_record(void **state) {
    Host *h = *state;
    const cx_type *record = cx_record_declare(h->builder, "Cell", 0);
    const cx_member *field = cx_record_add_field(h->builder, record, "n", h->int_type, CX_PRIVATE);
    cx_record_complete(h->builder, record);
    assert_int_equal(cx_member_flags(field), CX_PRIVATE);
    cx_value *cell = evaluate_expression(h, cx_expr_zero(h->builder, record));
    assert_int_equal(cx_unit_evaluate_on(cx_unit_new(h->context), cell, "this->n", 7, NULL),
                     CX_INVALID_ARGUMENT);
}

static void basic_types_are_distinguished(void **state) {
    Host *h = *state;
    cx_unit *unit = cx_unit_new(h->context);
    assert_true(cx_type_is_basic(get_named_type(unit, "const char"), CX_CHAR));
    assert_false(cx_type_is_basic(get_named_type(unit, "signed char"), CX_CHAR));
    assert_true(cx_type_is_basic(get_named_type(unit, "sizeof 0"), CX_SIZE));
    assert_false(cx_type_is_basic(get_named_type(unit, "int *"), CX_INT));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_signaling_nan_is_read_exactly),
        HOST_TEST(a_line_marker_leaves_the_physical_position),
        HOST_TEST(a_callback_cannot_add_text),
        HOST_TEST(cancellation_is_inconclusive),
        HOST_TEST(the_last_error_follows_the_status),
        HOST_TEST(source_cannot_access_a_builder_record),
        HOST_TEST(basic_types_are_distinguished),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
