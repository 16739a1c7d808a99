#include "cli/tools/export.h"

#include "cli/terminal.h"
#include "cli/tools/records.h"

#include <inttypes.h>
#include <stdarg.h>

static void write_path(FILE *out, const Path *path) {
    if (path->outer) write_path(out, path->outer);
    if (path->name)
        fprintf(out, "%s%s", path->outer ? "." : "", path->name);
    else
        fprintf(out, "[%" PRIu64 "]", path->index);
}

bool report_export_error(const Path *path, const char *format, ...) {
    OutputBuffer message;
    fputs("cannot write '", output_buffer_open(&message));
    write_path(message.out, path);
    fputs("': ", message.out);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(message.out, format, arguments);
    va_end(arguments);
    output_buffer_close(&message);
    print_error("%s", message.bytes);
    free(message.bytes);
    return false;
}

static bool check_serializable(cx_value *value, const Path *path);

static bool check_and_free_subobject(cx_value *subobject, const Path *path) {
    bool is_serializable = check_serializable(subobject, path);
    cx_value_free(subobject);
    return is_serializable;
}

static bool check_members_serializable(cx_value *value, const Path *path) {
    const cx_type *type = cx_value_type(value);
    if (cx_type_flags(type) & CX_VIRTUAL)
        return report_export_error(path, "it contains a vtable pointer");
    for (size_t i = 0; i < cx_type_count(type); ++i) {
        const cx_member *member = cx_type_member(type, i);
        const char *name = cx_member_name(member);
        if ((cx_type_flags(type) & CX_UNION) && member != cx_value_which_member(value)) continue;
        if (is_unnamed_bit_field(member) || has_zero_size(member)) continue;
        if (!check_and_free_subobject(cx_value_member(value, member),
                                      name ? &(Path){path, name} : path))
            return false;
    }
    return true;
}

static bool check_serializable(cx_value *value, const Path *path) {
    cx_kind kind = cx_type_kind(cx_value_type(value));
    if (!cx_value_is_ready(value)) return report_export_error(path, "its value is indeterminate");
    if (kind == CX_KIND_RECORD) return check_members_serializable(value, path);
    for (uint64_t i = 0; i < cx_value_length(value); ++i)
        if (!check_and_free_subobject(cx_value_element(value, i), &(Path){path, NULL, i}))
            return false;
    bool may_be_address =
        kind == CX_KIND_POINTER || kind == CX_KIND_REFERENCE || kind == CX_KIND_MEMBER_POINTER;
    return !may_be_address || !cx_value_relocation(value, 0, NULL) ||
           report_export_error(path, "it is an address, which requires a relocation");
}

static bool write_object(FILE *out, cx_value *value, const Path *path) {
    if (!check_serializable(value, path)) return false;
    fwrite(CHECK_ALLOC(cx_value_bytes(value)), 1, cx_type_size(cx_value_type(value)), out);
    return true;
}

static bool write_elements(FILE *out, Range *range, const Path *path) {
    bool is_written = true;
    for (uint64_t i = 0; is_written && i < range->count; ++i) {
        cx_value *element = range_next(range);
        is_written = write_object(out, element, &(Path){path, NULL, i});
        cx_value_free(element);
    }
    range_close(range);
    return is_written;
}

bool export_bytes(FILE *out, RangeReader *ranges, const NamedValues *values) {
    bool is_written = true;
    for (size_t i = 0; i < values->count; ++i) {
        cx_value *value = values->items[i].value;
        Path path = {NULL, values->items[i].name};
        Range range;
        bool is_range =
            !get_wrapped_array(cx_value_type(value)) && range_open(ranges, value, &range);
        is_written &=
            is_range ? write_elements(out, &range, &path) : write_object(out, value, &path);
    }
    return is_written;
}
