/* What a compiler pays for a context, and for folding a tiny expression. */
#include <cxeval/builder.h>

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

enum { CONTEXT_COUNT = 100000, EXPRESSION_COUNT = 1000000 };

static double seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

static long peak_kib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

/* (n + 3) * 2 */
static int64_t fold(cx_builder *b, const cx_type *type, int n) {
    cx_expr *sum = cx_expr_binary(b, CX_ADD, cx_expr_integer(b, type, n), cx_expr_integer(b, type, 3));
    cx_value *value;
    cx_evaluate(b, cx_expr_binary(b, CX_MULTIPLY, sum, cx_expr_integer(b, type, 2)), CX_EVAL_FOLD, &value);
    int64_t result = cx_value_integer(value);
    cx_value_free(value);
    cx_builder_clear(b);
    return result;
}

int main(void) {
    cx_context *context;
    double start = seconds();
    for (int i = 0; i < CONTEXT_COUNT; ++i) {
        if (cx_context_new(NULL, &context) != CX_OK) return 1;
        cx_context_free(context);
    }
    printf("a context made and freed: %.2f microseconds\n", (seconds() - start) * 1e6 / CONTEXT_COUNT);

    if (cx_context_new(NULL, &context) != CX_OK) return 1;
    cx_builder *builder = cx_builder_new(context);
    const cx_type *type = cx_type_basic(builder, CX_INT);
    fold(builder, type, 0);
    long settled = peak_kib();
    start = seconds();
    for (int n = 0; n < EXPRESSION_COUNT; ++n)
        if (fold(builder, type, n) != (n + 3) * 2) return 1;
    double elapsed = seconds() - start;
    printf("%d expressions built, evaluated and released: %.2f s; peak memory grew by %ld KiB\n", EXPRESSION_COUNT, elapsed, peak_kib() - settled);
    cx_context_free(context);
    return 0;
}
