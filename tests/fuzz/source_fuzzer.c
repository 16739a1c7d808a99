/* Source text through the whole pipeline. It reads no files. A first line such as "//c23" names the
 * standard; otherwise it is C++26. */
#include "tests/fuzz/fuzzer.h"

#include <cxeval/unit.h>

#include <stdio.h>
#include <string.h>

static int refuse_file(void *user, const char *path) {
    (void)user, (void)path;
    return 0;
}

static cx_status load(const char *text, size_t size, bool optimizes, Outcome *outcome) {
    char start[16] = "", standard[16] = "";
    memcpy(start, text, size < sizeof start ? size : sizeof start - 1);
    sscanf(start, "//%15s", standard);
    cx_context *context = fuzz_context(NULL, optimizes, outcome);
    cx_unit *unit = cx_unit_new(context);
    cx_unit_set_file_filter(unit, refuse_file, NULL);
    cx_unit_set(unit, CX_UNIT_NO_STANDARD_INCLUDES, NULL);
    if (cx_unit_set(unit, CX_UNIT_STANDARD, standard) != CX_OK)
        cx_unit_set(unit, CX_UNIT_STANDARD, "c++26");
    cx_status status = cx_unit_load(unit, "input", text, size);
    cx_context_free(context);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Outcome optimized = {0}, baseline = {0};
    /* Most inputs are ill-formed, and are not worth a second run. */
    if (load((const char *)data, size, true, &optimized) == CX_ILL_FORMED) return 0;
    load((const char *)data, size, false, &baseline);
    require_same_outcome(optimized, baseline);
    return 0;
}
