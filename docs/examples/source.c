/* The text front end: loads C++ source, and evaluates an expression in its scope. */
#include <cxeval/unit.h>
#include <cxeval/value.h>

#include <stdio.h>
#include <string.h>

int main(void) {
    const char *source = "struct Point { int x, y; };\n"
                         "constexpr Point mirror(Point p) { return {p.y, p.x}; }\n";
    const char *expression = "mirror({1, 2})";
    cx_context *context;
    if (cx_context_new(NULL, &context) != CX_OK) return 1;
    cx_unit *unit = cx_unit_new(context);
    cx_value *point = NULL;
    cx_status status = cx_unit_load(unit, "point.cpp", source, strlen(source));
    if (status == CX_OK) status = cx_unit_evaluate(unit, expression, strlen(expression), &point);
    if (status != CX_OK) puts(cx_diagnostic_message(cx_last_error(context)));

    const cx_type *type = cx_value_type(point);
    for (size_t i = 0; i < cx_type_count(type); ++i) {
        const cx_member *member = cx_type_member(type, i);
        printf("%s = %d\n", cx_member_name(member),
               (int)cx_value_integer(cx_value_member(point, member)));
    }
    cx_context_free(context);
    return status != CX_OK;
}
