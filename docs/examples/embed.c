/* The smallest host: builds `int twice(int n) { return n + n; }` and evaluates twice(21). */
#include <cxeval/builder.h>

#include <stdio.h>

int main(void) {
    cx_context *context;
    if (cx_context_new(NULL, &context) != CX_OK) return 1;
    cx_builder *b = cx_builder_new(context);

    const cx_type *integer = cx_type_basic(b, CX_INT);
    const cx_type *signature = cx_type_function(b, integer, &integer, 1, 0);
    cx_function *twice = cx_function_declare(b, "twice", signature, NULL, NULL, 0);
    cx_expr *n = cx_expr_parameter(b, twice, 0);
    cx_function_define(b, twice, cx_stmt_return(b, twice, cx_expr_binary(b, CX_ADD, n, n)));

    cx_expr *argument = cx_expr_integer(b, integer, 21);
    cx_value *result;
    cx_status status = cx_evaluate(b, cx_expr_call(b, twice, NULL, &argument, 1, 0), 0, &result);
    puts(status == CX_OK ? cx_value_text(result) : cx_diagnostic_message(cx_last_error(context)));
    cx_context_free(context);
    return status != CX_OK;
}
