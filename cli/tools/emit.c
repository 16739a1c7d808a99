#include "cli/tools/emit.h"

#include "cli/tools/btf.h"
#include "cli/tools/c_scalar.h"
#include "cli/tools/depfile.h"
#include "cli/tools/export.h"
#include "cli/tools/records.h"

#include <ctype.h>
#include <string.h>

/* Returns EXPR if `text` has the form NAME=EXPR; otherwise `text`. */
static const char *skip_name_prefix(const char *text) {
    const char *cursor = text;
    while (is_identifier_byte(*cursor)) ++cursor;
    bool has_name = cursor != text && !isdigit((unsigned char)*text);
    cursor += strspn(cursor, " ");
    return has_name && cursor[0] == '=' && cursor[1] != '=' ? cursor + 1 : text;
}

/* GNU's __alignof__ sees the attributes of a declaration, which the value's type lacks. */
static uint64_t get_declared_alignment(Workspace *workspace, const char *expression) {
    StringPool strings = {0};
    const char *query = string_pool_format(&strings, "char[__alignof__(%s\n)]", expression);
    const cx_type *array = NULL;
    workspace->is_muted = true;
    if (cx_unit_type(workspace->unit, query, strlen(query), &array) == CX_NO_MEMORY)
        exit_out_of_memory();
    workspace->is_muted = false;
    string_pool_free(&strings);
    return cx_type_count(array);
}

/* A result is a copy, which lacks the elements of the variable's flexible array member. */
static bool check_no_flexible_elements(Workspace *workspace, const NamedValue *named,
                                       const char *expression) {
    const cx_member *member = get_flexible_member(cx_value_type(named->value));
    if (!member) return true;
    StringPool strings = {0};
    const char *query = string_pool_format(&strings, "&(%s\n)", expression);
    cx_value *address = NULL;
    workspace->is_muted = true;
    if (cx_unit_evaluate(workspace->unit, query, strlen(query), &address) == CX_NO_MEMORY)
        exit_out_of_memory();
    workspace->is_muted = false;
    uint64_t length = cx_value_length(cx_value_member(cx_value_referent(address, 0), member));
    cx_value_free(address);
    string_pool_free(&strings);
    return !length ||
           report_export_error(&(Path){&(Path){NULL, named->name}, cx_member_name(member)},
                               "it is a flexible array member that has elements");
}

static bool export_values(Workspace *workspace, FILE *out) {
    const Options *options = workspace->options;
    NamedValues values = {0};
    StringPool names = {0};
    for (size_t i = 0; i < options->expression_count; ++i) {
        const char *argument = options->expressions[i], *text = skip_name_prefix(argument);
        NamedValue named = {make_c_identifier(
            &names, text == argument
                        ? argument
                        : string_pool_format(&names, "%.*s", (int)(text - argument), argument))};
        if (!workspace_record_status(workspace, workspace_evaluate(workspace, text, &named.value)))
            break;
        if (!check_no_flexible_elements(workspace, &named, text))
            workspace_record_status(workspace, CX_UNSUPPORTED);
        if (options->emit_format == EMIT_C && named.value && !options->within)
            named.alignment = get_declared_alignment(workspace, text);
        list_add(&values, named);
    }
    workspace_prepare_output(workspace);
    RangeReader ranges = {workspace};
    bool is_written =
        workspace->status == EXIT_OK && values.count &&
        (options->emit_format == EMIT_C ? export_c : export_bytes)(out, &ranges, &values);
    for (size_t i = 0; i < values.count; ++i) cx_value_free(values.items[i].value);
    table_free(&ranges.methods);
    list_free(&values);
    string_pool_free(&names);
    return is_written;
}

void emit_output(Workspace *workspace) {
    const Options *options = workspace->options;
    OutputBuffer buffer;
    FILE *out = output_buffer_open(&buffer);
    bool is_complete = options->emit_format == EMIT_BTF ? btf_write(out, workspace)
                                                        : export_values(workspace, out);
    workspace_record_unit_files(workspace);
    if (!is_complete) {
        workspace_record_status(workspace, CX_UNSUPPORTED);
    } else if (!check_output_is_not_dependency(&workspace->dependencies, options->output) ||
               !write_depfile(workspace)) {
        workspace_record_usage_error(workspace);
    } else {
        if (!output_buffer_save(&buffer, options->output)) workspace_record_usage_error(workspace);
        return;
    }
    output_buffer_discard(&buffer);
}
