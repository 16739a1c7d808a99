/* Allocation failure and cancellation, injected at every point of several workloads. */
#include "tests/unit/host_fixture.h"

#include <cxeval/unit.h>

#include <stdlib.h>
#include <string.h>

typedef struct Sample {
    const char *standard, *source, *expression, *value; /* the last is NULL if it fails */
} Sample;

static const Sample samples[] = {
    {"c23",
     "#include <stddef.h>\n#define TWICE(x) x, x\nstruct P { int x, y; };\nconstexpr struct P p = "
     "{TWICE(offsetof(struct P, y))};",
     "p", "{.x = 4, .y = 4}"},
    {"c++23",
     "template <class T> concept Small = sizeof(T) < 8;\n"
     "template <Small... T> constexpr auto sum(T... terms) { return [=](auto first) { return "
     "(first + ... + terms); }(0); }\n"
     "constexpr long spin(int n) { long total = 0; while (n--) total += sum(n, 'a'); return total; "
     "}\n"
     "const long lazy = spin(20000);",
     "spin(20000) == lazy", "true"},
    {"c++26",
     "struct A { int *p = new int[200]{}; constexpr virtual ~A() { delete[] p; } };\n"
     "struct B : virtual A { constexpr B(int n) { if (n % 2) throw n; } };\n"
     "constexpr int count(int n) { int caught = 0; while (n--) try { B b(n); } catch (int) { "
     "++caught; } return caught; }",
     "count(60)", "30"},
    {"c++23", "constexpr int deep(int n) { int a[2] = {}; return n ? deep(n - 1) : a[2]; }",
     "deep(400)", NULL},
    {"c++23", "template <class T> int f(T t) { return t.missing; } int x = f(1) + ;", "x", NULL},
};

/* Fails the allocation at which `countdown` reaches 0 and, if `is_final`, every later one. */
typedef struct Allocator {
    long countdown;
    bool is_final;
    size_t bytes_in_use;
} Allocator;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    Allocator *allocator = user;
    if (new_size && --allocator->countdown < 0 &&
        (allocator->is_final || allocator->countdown == -1))
        return NULL;
    allocator->bytes_in_use += new_size - old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

static cx_status evaluate_sample(cx_unit *unit, const Sample *sample) {
    cx_value *value = NULL;
    cx_status status =
        cx_unit_evaluate(unit, sample->expression, strlen(sample->expression), &value);
    if (status != CX_OK) return status;
    if (!cx_value_text(value) || !cx_value_bytes(value)) return CX_NO_MEMORY;
    assert_string_equal(cx_value_text(value), sample->value);
    cx_value_free(value);
    return CX_OK;
}

static cx_unit *create_unit(cx_context *context, const Sample *sample) {
    cx_unit *unit = cx_unit_new(context);
    cx_unit_set(unit, CX_UNIT_STANDARD, sample->standard);
    cx_unit_set(unit, CX_UNIT_NO_STANDARD_INCLUDES, NULL);
    cx_unit_load(unit, "sample", sample->source, strlen(sample->source));
    return unit;
}

static cx_status run_sample(cx_context *context, const Sample *sample) {
    cx_unit *unit = create_unit(context, sample);
    return unit ? evaluate_sample(unit, sample) : CX_NO_MEMORY;
}

static cx_expr *echo(void *user, cx_builder *builder, cx_value *const *arguments, size_t count) {
    (void)user;
    return cx_expr_value(builder, arguments[count - 1]);
}

static void supply_caller(void *user, cx_function *function) {
    Host *h = user;
    cx_function *native = declare_int_function(h, "echo", NULL, 1, 0);
    cx_function_implement(h->builder, native, echo, NULL);
    define_returning(h, function,
                     cx_expr_call(h->builder, native, NULL,
                                  EXPRS(cx_expr_parameter(h->builder, function, 0)), 0));
}

/* Memory also runs out inside a supplier, and inside a native function. */
static cx_status run_builder(cx_context *context) {
    Host host = {context, cx_builder_new(context)}, *h = &host;
    if (!h->builder) return CX_NO_MEMORY;
    h->int_type = cx_type_basic(h->builder, CX_INT);
    cx_function *caller = declare_int_function(h, "caller", NULL, 1, 0);
    cx_function_defer(h->builder, caller, supply_caller, h);
    cx_value *value = NULL;
    cx_status status = cx_evaluate(
        h->builder, cx_expr_call(h->builder, caller, NULL, EXPRS(make_int(h, 7)), 0), 0, &value);
    assert_int_equal(cx_value_integer(value), status == CX_OK ? 7 : 0);
    return status;
}

/* With no sample it runs the builder. False once the job needs fewer allocations. */
static bool fail_allocation(const Sample *sample, long number, bool is_final) {
    Allocator allocator = {number, is_final};
    cx_context *context = NULL;
    cx_status status =
        cx_context_new(&(cx_options){sizeof(cx_options), allocate, &allocator}, &context);
    if (status == CX_OK) status = sample ? run_sample(context, sample) : run_builder(context);
    cx_context_free(context);
    assert_int_equal(allocator.bytes_in_use, 0);
    assert_int_equal(status == CX_NO_MEMORY, allocator.countdown < 0);
    if (allocator.countdown >= 0) assert_int_equal(status == CX_OK, !sample || sample->value);
    return allocator.countdown < 0;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    for (size_t i = 0; i <= sizeof samples / sizeof *samples; ++i) {
        const Sample *sample = i ? &samples[i - 1] : NULL;
        long number = 0;
        while (fail_allocation(sample, number, false)) fail_allocation(sample, number++, true);
        assert_true(number > 10);
    }
}

static int cancel_at_zero(void *user) { return --*(long *)user == -1; }

static void every_poll_may_cancel(void **state) {
    (void)state;
    for (const Sample *sample = samples + 1; sample <= samples + 2; ++sample) {
        for (long number = 0, countdown = -1; countdown < 0; ++number) {
            cx_context *context = NULL;
            assert_int_equal(cx_context_new(NULL, &context), CX_OK);
            cx_unit *unit = create_unit(context, sample);
            countdown = number;
            cx_set_cancel_handler(context, cancel_at_zero, &countdown);
            cx_status status = evaluate_sample(unit, sample);
            assert_int_equal(status, countdown < 0 ? CX_CANCELLED : CX_OK);
            assert_true(number || countdown < 0);
            cx_set_cancel_handler(context, NULL, NULL);
            assert_int_equal(evaluate_sample(unit, sample), CX_OK);
            cx_context_free(context);
        }
    }
}

/* An initializer that need not be constant is evaluated tentatively, and may fail quietly. */
static void cancelling_a_tentative_evaluation_cancels_the_call(void **state) {
    Host *h = *state;
    const char source[] = "constexpr int f() { return 1; } const int tried = f();";
    long countdown = 0;
    cx_set_cancel_handler(h->context, cancel_at_zero, &countdown);
    assert_int_equal(cx_unit_load(cx_unit_new(h->context), "a.cpp", source, strlen(source)),
                     CX_CANCELLED);
    assert_int_equal(cx_unit_load(cx_unit_new(h->context), "a.cpp", source, strlen(source)), CX_OK);
}

static int reject_every_file(void *user, const char *path) {
    *(bool *)user |= strcmp(path, "/dev/null") == 0;
    return 0;
}

static void the_host_decides_which_files_are_read(void **state) {
    Host *h = *state;
    const char *sources[] = {"#include \"/dev/null\"\n",
                             "char bytes[] = {0,\n#embed \"/dev/null\"\n};"};
    for (size_t i = 0; i < 2; ++i) {
        bool was_asked = false;
        cx_unit *unit = cx_unit_new(h->context);
        cx_unit_set(unit, CX_UNIT_STANDARD, "c23");
        cx_unit_set_file_filter(unit, reject_every_file, &was_asked);
        assert_int_equal(cx_unit_load(unit, "main.c", sources[i], strlen(sources[i])),
                         CX_ILL_FORMED);
        assert_true(was_asked);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_may_fail), cmocka_unit_test(every_poll_may_cancel),
        HOST_TEST(cancelling_a_tentative_evaluation_cancels_the_call),
        HOST_TEST(the_host_decides_which_files_are_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
