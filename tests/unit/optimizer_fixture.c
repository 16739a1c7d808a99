#include "tests/unit/optimizer_fixture.h"

#include <cxeval/unit.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void append(void *user, const char *text, size_t length) {
    Listing *listing = user;
    size_t used = strlen(listing->text);
    assert_true(used + length < sizeof listing->text);
    memcpy(listing->text + used, text, length);
    listing->text[used + length] = '\0';
}

static void load(cx_unit *unit, OptimizerCase test_case) {
    char text[4096];
    int length =
        snprintf(text, sizeof text,
                 "constexpr int LAST = %d;\nconstexpr bool late(int i) { return i == LAST; }\n%s\n"
                 "constexpr unsigned long total() {\n  unsigned long sum = 0;\n"
                 "  for (int i = 0; i <= LAST; ++i) {\n    int n = i, cells[4] = {};\n"
                 "    sum = 31 * sum + (unsigned long)(%s);\n  }\n  return sum;\n}",
                 LAST_ITERATION, test_case.source, test_case.call);
    assert_int_equal(cx_unit_load(unit, "trial.cpp", text, (size_t)length), CX_OK);
}

static void describe(const cx_diagnostic *diagnostic, Listing *outcome) {
    for (; diagnostic; diagnostic = cx_diagnostic_next_note(diagnostic)) {
        char line[1024];
        int length =
            snprintf(line, sizeof line, "%u:%u: %s\n", (unsigned)cx_diagnostic_line(diagnostic),
                     (unsigned)cx_diagnostic_column(diagnostic), cx_diagnostic_message(diagnostic));
        append(outcome, line, (size_t)length);
    }
}

static void evaluate(OptimizerCase test_case, bool optimizes, Listing *outcome, Listing *dump) {
    cx_context *context;
    assert_int_equal(cx_context_new(NULL, &context), CX_OK);
    cx_set_optimize(context, optimizes);
    if (test_case.limit)
        assert_int_equal(cx_set_limit(context, test_case.limit, test_case.limit_value), CX_OK);
    cx_unit *unit = cx_unit_new(context);
    load(unit, test_case);
    cx_value *value;
    cx_unit_evaluate(unit, "total()", strlen("total()"), &value);
    if (value)
        append(outcome, cx_value_text(value), strlen(cx_value_text(value)));
    else
        describe(cx_last_error(context), outcome);
    assert_string_equal(value ? "" : cx_diagnostic_reason(cx_last_error(context)),
                        test_case.reason ? test_case.reason : "");
    if (dump) assert_int_equal(cx_unit_dump(unit, CX_DUMP_BYTECODE, NULL, append, dump), CX_OK);
    cx_context_free(context);
}

/* An instruction's line starts with a space. */
static const char *next_instruction(const char *line) {
    line = strchr(line, '\n') + 1;
    return *line == ' ' ? line : NULL;
}

Listing run_optimizer_case(OptimizerCase test_case) {
    Listing expected = {""}, actual = {""}, dump = {""}, listing = {""};
    evaluate(test_case, false, &expected, NULL);
    evaluate(test_case, true, &actual, &dump);
    assert_string_equal(actual.text, expected.text);
    if (!test_case.listing_title)
        test_case.listing_title = test_case.reason ? ", optimized" : "\nf, optimized";
    const char *start = strstr(dump.text, test_case.listing_title), *last;
    if (!start) {
        fail_msg("nothing was optimized:\n%s", dump.text);
        return listing;
    }
    for (last = ++start; next_instruction(last);) last = next_instruction(last);
    append(&listing, start, (size_t)(strchr(last, '\n') + 1 - start));
    return listing;
}

static unsigned count_between(const Listing *listing, const char *prefix, long first, long last) {
    unsigned count = 0;
    for (const char *line = listing->text; (line = next_instruction(line));) {
        char *name;
        long index = strtol(line, &name, 10);
        count += index >= first && index <= last &&
                 strncmp(name + strspn(name, " "), prefix, strlen(prefix)) == 0;
    }
    return count;
}

unsigned count_instructions(const Listing *listing, const char *prefix) {
    return count_between(listing, prefix, 0, INT32_MAX);
}

unsigned count_in_loop(const Listing *listing, const char *prefix) {
    for (const char *line = listing->text; (line = next_instruction(line));) {
        const char *jump = line + strcspn(line, "@\n");
        long index = strtol(line, NULL, 10),
             target = *jump == '@' ? strtol(jump + 1, NULL, 10) : INT32_MAX;
        if (target <= index) return count_between(listing, prefix, target, index);
    }
    fail_msg("there is no loop:\n%s", listing->text);
    return 0;
}
