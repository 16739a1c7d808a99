/* Long and deep sources, on a thread with a 512 KiB stack: flat ones work, and the others end with
 * an error that names its limit. */
#include <cxeval/unit.h>

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { LONG = 20000, STACK_SIZE = 512 << 10 };

/* In `rising`, @ counts from 1 and $ from 0. */
typedef struct Shape {
    const char *start, *rising, *middle, *falling, *end;
    unsigned count;
    const char *flag; /* that the error names; NULL if it is valid */
} Shape;

typedef struct Trial {
    char *text;
    size_t length;
    cx_status status;
    char said[4096];
} Trial;

static void write_source(Trial *trial, const Shape *shape) {
    FILE *out = open_memstream(&trial->text, &trial->length);
    fputs(shape->start, out);
    for (unsigned i = 0; i < shape->count; ++i)
        for (const char *at = shape->rising; *at; ++at)
            *at == '@' || *at == '$' ? fprintf(out, "%u", i + (*at == '@')) : fputc(*at, out);
    fputs(shape->middle, out);
    for (unsigned i = 0; i < shape->count; ++i) fputs(shape->falling, out);
    fputs(shape->end, out);
    fclose(out);
}

static void *load(void *argument) {
    Trial *trial = argument;
    cx_context *context = NULL;
    cx_context_new(NULL, &context);
    cx_set_limit(context, "steps", 1 << 20);
    cx_set_limit(context, "tokens", 1 << 20);
    cx_set_limit(context, "memory", 16 << 20);
    cx_set_limit(context, "tree_memory", 128 << 20);
    cx_unit *unit = cx_unit_new(context);
    cx_unit_set(unit, CX_UNIT_STANDARD, "c++26");
    trial->status = cx_unit_load(unit, "shape.cpp", trial->text, trial->length);
    size_t used = 0;
    for (const cx_diagnostic *part = cx_last_error(context); part && used < 2048;
         part = cx_diagnostic_next_note(part))
        used += (size_t)sprintf(trial->said + used, "%.200s\n", cx_diagnostic_message(part));
    cx_context_free(context);
    return NULL;
}

static void check_shapes(const Shape *shapes, size_t count) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    for (const Shape *shape = shapes; count--; ++shape) {
        Trial trial = {0};
        pthread_t thread;
        write_source(&trial, shape);
        assert_int_equal(pthread_create(&thread, &attributes, load, &trial), 0);
        pthread_join(thread, NULL);
        free(trial.text);
        if (shape->flag ? trial.status != CX_LIMIT || !strstr(trial.said, shape->flag)
                        : trial.status != CX_OK)
            fail_msg("%s %s: status %d: %s", shape->start, shape->rising, trial.status, trial.said);
    }
    pthread_attr_destroy(&attributes);
}

static void long_flat_sources_work(void **state) {
    (void)state;
    static const Shape shapes[] = {
        {"constexpr int f(int a) { return ", "a + ", "a; }", "", "static_assert(f(1) == 20001);",
         LONG},
        {"static_assert(", "true && ", "true", "", ");", LONG},
        {"static_assert((", "0, ", "true", "", "));", LONG},
        {"constexpr int a[] = {", "@, ", "};", "", "static_assert(a[19999] == 20000);", LONG},
        {"", "constexpr int f@() { return @; }", "", "", "static_assert(f20000() == 20000);", LONG},
        {"constexpr int v0 = 1;", "constexpr int v@ = v$;", "", "", "static_assert(v20000);", LONG},
        {"constexpr int f(int a) {", "if (a == @) return @; else ", "return 0; }", "",
         "static_assert(f(19999) == 19999);", LONG},
        {"constexpr int f(int a) {", "if (int b = a - @; !b) return @; else ", "return b; }", "",
         "static_assert(f(107) == 7);", 100},
        {"constexpr int f(int a) { switch (a) {", "case @: ", "return 1; } return 0; }", "",
         "static_assert(f(77));", LONG},
        {"#define M0 1\n", "#define M@ M$\n", "", "", "static_assert(M20000);", LONG},
        {"template <int... n> constexpr long sum = (0L + ... + n); static_assert(sum<", "1, ", "1>",
         "", " == 20001);", LONG},
    };
    check_shapes(shapes, sizeof shapes / sizeof *shapes);
}

static void deep_sources_exceed_a_limit(void **state) {
    (void)state;
    static const Shape shapes[] = {
        {"int x = ", "(", "1", ")", ";", LONG, "--max-stack="},
        {"int x = ", "- ", "1", "", ";", LONG, "--max-stack="},
        {"void f()", "{", "", "}", "", LONG, "--max-stack="},
        {"", "struct S@ {", "", "};", "", 3000, "--max-stack="},
        {"template <class> struct P {}; ", "P<", "int", ">", " x;", LONG, "--max-stack="},
        {"#if ", "(", "1", ")", "\n#endif\n", LONG, "--max-stack="},
        {"namespace a", "::inline a", "{ int x; } int y = a::x;", "", "", LONG, "-fbracket-depth="},
        {"int x", "[1]", "", "", ";", LONG, "-fbracket-depth="},
        {"using T0 = int;", "using T@ = T$[1];", "", "", "", LONG, "-fbracket-depth="},
    };
    check_shapes(shapes, sizeof shapes / sizeof *shapes);
}

#define WHOLE(text, flag) \
    { text, "", "", "", "", 0, flag }
#define ENDLESS(setup, body, flag) \
    WHOLE("constexpr int f() {" setup "for (;;) {" body "} } static_assert(f());", flag)

static void unbounded_sources_exceed_a_limit(void **state) {
    (void)state;
    static const Shape shapes[] = {
        {"#define M0\n", "#define M@ M$ M$\n", "M60", "", "", 60, "-fmax-tokens="},
        {"struct S0 { char c; };", "struct S@ { S$ a, b; };", "constexpr S40 s{};", "", "", 40,
         "--max-tree-memory="},
        {"constexpr int f(int a) {", "int v@[1] = {}; if (a) return 2;", "return 1; }", "",
         "static_assert(f(0));", 3000, "--max-tree-memory="},
        {"template <class T> concept C0 = true; template <class T> concept D0 = true;",
         "template <class T> concept C@ = C$<T> && C$<T>;",
         "template <D0 T> void f(T); template <class T> requires (D0<T> || C60<T>) void f(T);"
         "template <class T> requires (C0<T> && D0<T>) void g(T); template <C60 T> void g(T);"
         "void h() { f(1), g(1); }",
         "", "", 60, "--max-instantiations="},
        WHOLE("int a[2000000000]; template <int> void f() { auto &[... x] = a; } template void "
              "f<0>();",
              "--max-tree-memory="),
        WHOLE("template <int n> void f() { f<n + 1>(); } void g() { f<0>(); }",
              "-ftemplate-depth="),
        WHOLE("template <class... T> struct P : P<T..., T...> {}; P<int> p;", "--max-tree-memory="),
        WHOLE("constexpr int f() { return f(); } static_assert(f());", "-fconstexpr-depth="),
        ENDLESS("", "new char[1000];", "--max-memory="),
        ENDLESS("struct { int a[1000000]; } a{}, b{};", "a = b;", "-fconstexpr-steps="),
        ENDLESS("union { int x, y, a[1000000]; } u{};", "u.x = 1; u.y = 1;", "-fconstexpr-steps="),
        ENDLESS("char a[1000000] = {};", "__builtin_memcmp(a, a, 1000000);", "-fconstexpr-steps="),
    };
    check_shapes(shapes, sizeof shapes / sizeof *shapes);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(long_flat_sources_work),
                                       cmocka_unit_test(deep_sources_exceed_a_limit),
                                       cmocka_unit_test(unbounded_sources_exceed_a_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
