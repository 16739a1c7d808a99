#include "cli/tools/layout.h"

#include "cli/collection.h"
#include "cli/terminal.h"
#include "cli/tools/formatting.h"
#include "cli/tools/records.h"

#include <inttypes.h>
#include <string.h>

enum { MIN_COLUMN_WIDTH = 8 };

/* Positions are in bits from the start of the complete object. */
typedef struct Layout {
    FILE *out;
    const cx_type *complete;
    uint64_t pointer_bits;
    int offset_width, size_width; /* column widths, which grow to fit their contents */
    uint64_t end_offset, padding;
    int depth;
    LIST(const cx_member *) path;
    Table seen;
} Layout;

static void write_extent(Layout *layout, uint64_t bits, bool is_offset) {
    char text[48];
    if (bits % 8 == 0)
        snprintf(text, sizeof text, "%" PRIu64, bits / 8);
    else if (is_offset)
        snprintf(text, sizeof text, "%" PRIu64 ":%u", bits / 8, (unsigned)(bits % 8));
    else
        snprintf(text, sizeof text, "%" PRIu64 " bit%s", bits, bits == 1 ? "" : "s");
    int *width = is_offset ? &layout->offset_width : &layout->size_width;
    int required_width = (int)strlen(text) + !is_offset;
    if (*width < required_width) *width = required_width;
    fprintf(layout->out, "%*s", *width, text);
}

/* A row with no size is a heading for the rows under it. */
static void begin_row(Layout *layout, uint64_t offset, const uint64_t *size) {
    write_extent(layout, offset, true);
    if (size) write_extent(layout, *size, false);
    fprintf(layout->out, "%*s", (size ? 0 : layout->size_width) + 2 + 2 * layout->depth, "");
}

static void pad_to(Layout *layout, uint64_t offset) {
    if (offset <= layout->end_offset) return;
    uint64_t size = offset - layout->end_offset;
    begin_row(layout, layout->end_offset, &size);
    fputs("(padding)\n", layout->out);
    layout->padding += size;
    layout->end_offset = offset;
}

static void begin_leaf(Layout *layout, uint64_t offset, uint64_t size) {
    pad_to(layout, offset);
    begin_row(layout, offset, &size);
    if (offset + size > layout->end_offset) layout->end_offset = offset + size;
}

static void write_members(Layout *layout, const cx_type *record, uint64_t start);

static void write_member(Layout *layout, const cx_member *member, uint64_t start) {
    const cx_type *type = cx_member_type(member);
    cx_flags flags = cx_member_flags(member);
    uint64_t offset = start + cx_member_bit_offset(member);
    if (cx_member_name(member)) {
        bool is_zero_size = (flags & CX_NO_UNIQUE_ADDRESS) && is_empty_class(type);
        begin_leaf(layout, offset,
                   flags & CX_BIT_FIELD ? cx_member_bit_width(member)
                   : is_zero_size       ? 0
                                        : 8 * cx_type_size(type));
        write_text(layout->out, cx_member_name(member));
        fputs(": ", layout->out);
        write_text(layout->out, cx_type_spelling(type));
        fputc('\n', layout->out);
    } else if (!(flags & CX_BIT_FIELD)) {
        if (!is_empty_class(type)) pad_to(layout, offset);
        begin_row(layout, offset, NULL);
        if (flags & CX_BASE) {
            fprintf(layout->out, "%s%sbase ", is_empty_class(type) ? "empty " : "",
                    flags & CX_VIRTUAL ? "virtual " : "");
            write_text(layout->out, cx_type_spelling(type));
        } else {
            fputs(cx_type_flags(type) & CX_UNION ? "union" : "struct", layout->out);
        }
        fputc('\n', layout->out);
        ++layout->depth;
        write_members(layout, type, offset);
        --layout->depth;
    }
}

/* The primary base shares the record's vtable pointer, and is laid out first. */
static const cx_member *find_primary_base(const cx_type *record) {
    for (size_t i = 0; i < cx_type_count(record); ++i) {
        const cx_member *member = cx_type_member(record, i);
        bool is_non_virtual_base = (cx_member_flags(member) & (CX_BASE | CX_VIRTUAL)) == CX_BASE;
        if (is_non_virtual_base && (cx_type_flags(cx_member_type(member)) & CX_VIRTUAL))
            return member;
    }
    return NULL;
}

static void write_members(Layout *layout, const cx_type *record, uint64_t start) {
    const cx_member *primary = find_primary_base(record);
    if (primary) {
        write_member(layout, primary, start);
    } else if (cx_type_flags(record) & CX_VIRTUAL) {
        begin_leaf(layout, start, layout->pointer_bits);
        fputs("(vtable pointer)\n", layout->out);
    }
    for (size_t i = 0; i < cx_type_count(record); ++i) {
        const cx_member *member = cx_type_member(record, i);
        if (member != primary && !(cx_member_flags(member) & CX_VIRTUAL))
            write_member(layout, member, start);
    }
}

static int compare_offsets(const void *left, const void *right) {
    uint64_t a = cx_member_bit_offset(*(const cx_member *const *)left),
             b = cx_member_bit_offset(*(const cx_member *const *)right);
    return (a > b) - (a < b);
}

static void write_virtual_bases(Layout *layout) {
    LIST(const cx_member *) bases = {0};
    for (const cx_member *base; (base = cx_type_virtual_base(layout->complete, bases.count));)
        list_add(&bases, base);
    if (bases.count) qsort((void *)bases.items, bases.count, sizeof(cx_member *), compare_offsets);
    for (size_t i = 0; i < bases.count; ++i) write_member(layout, bases.items[i], 0);
    list_free(&bases);
}

static void write_overrider(Layout *layout, const cx_function *function,
                            const cx_function *overrider) {
    if (!layout->seen.count) fputs("final overriders:\n", layout->out);
    if ((*table_get_slot(&layout->seen, (uintptr_t)function, (uintptr_t)overrider))++) return;
    const cx_type *type = cx_function_type(function);
    fputs("  ", layout->out);
    write_text(layout->out, cx_function_spelling(function));
    fputc('(', layout->out);
    for (size_t i = 0; i < cx_type_count(type); ++i) {
        if (i) fputs(", ", layout->out);
        write_text(layout->out, cx_type_spelling(cx_type_parameter(type, i)));
    }
    cx_flags flags = cx_type_flags(type);
    if (flags & CX_VARIADIC) fputs(cx_type_count(type) ? ", ..." : "...", layout->out);
    fputs(flags & CX_CONST ? ") const" : ")", layout->out);
    if (flags & CX_VOLATILE) fputs(" volatile", layout->out);
    if (cx_type_ref_qualifier(type)) fprintf(layout->out, " %s", cx_type_ref_qualifier(type));
    fputs(" -> ", layout->out);
    write_text(layout->out, overrider ? cx_function_spelling(overrider) : "(ambiguous)");
    fputs(cx_function_flags(overrider) & CX_PURE ? " (pure)\n" : "\n", layout->out);
}

/* Omits an overrider's own row, which would repeat that of the function that it overrides. */
static void write_overriders(Layout *layout, const cx_type *record, Table *visited) {
    for (size_t i = 0; i < cx_type_count(record); ++i) {
        const cx_member *base = cx_type_member(record, i);
        if (!(cx_member_flags(base) & CX_BASE)) break;
        if ((cx_member_flags(base) & CX_VIRTUAL) &&
            (*table_get_slot(visited, (uintptr_t)cx_member_type(base), 0))++)
            continue;
        list_add(&layout->path, base);
        write_overriders(layout, cx_member_type(base), visited);
        --layout->path.count;
    }
    cx_function *function = NULL;
    for (size_t i = 0; (function = cx_type_virtual_function(record, i)); ++i) {
        cx_function *overrider = cx_type_final_overrider(layout->complete, layout->path.items,
                                                         layout->path.count, function);
        bool is_listed = (*table_get_slot(visited, (uintptr_t)overrider, 0))++ != 0;
        if (overrider != function || !is_listed) write_overrider(layout, function, overrider);
    }
}

static void write_rows(Layout *layout, FILE *out) {
    layout->out = out;
    layout->end_offset = layout->padding = 0;
    fprintf(out, "%*s%*s\n", layout->offset_width, "offset", layout->size_width, "size");
    write_members(layout, layout->complete, 0);
    write_virtual_bases(layout);
    pad_to(layout, 8 * cx_type_size(layout->complete));
}

static void write_record(Layout *layout) {
    /* The first pass only measures the columns. */
    FILE *out = layout->out;
    OutputBuffer first_pass;
    write_rows(layout, output_buffer_open(&first_pass));
    output_buffer_discard(&first_pass);
    write_rows(layout, out);
    uint64_t bytes = layout->padding / 8, bits = layout->padding % 8;
    fprintf(layout->out, "padding: %" PRIu64 " byte%s", bytes, bytes == 1 ? "" : "s");
    if (bits) fprintf(layout->out, " and %" PRIu64 " bit%s", bits, bits == 1 ? "" : "s");
    fputc('\n', layout->out);
    Table visited = {0};
    write_overriders(layout, layout->complete, &visited);
    table_free(&visited);
    table_free(&layout->seen);
    list_free(&layout->path);
}

bool layout_print(Workspace *workspace, const char *text) {
    const cx_type *type = NULL, *pointer = NULL;
    cx_status status = cx_unit_type(workspace->unit, text, strlen(text), &type);
    if (status == CX_OK)
        status = cx_unit_type(workspace->unit, "void *", strlen("void *"), &pointer);
    if (status != CX_OK) return workspace_record_status(workspace, status);
    if (!cx_type_align(type)) {
        print_error("'%s' has no layout: it is %s", cx_type_spelling(type),
                    cx_type_kind(type) == CX_KIND_FUNCTION ? "a function" : "incomplete");
        return workspace_record_status(workspace, CX_ILL_FORMED);
    }
    workspace_prepare_output(workspace);
    FILE *out = workspace_get_text_stream(workspace);
    write_text(out, cx_type_spelling(type));
    fprintf(out, ": size %" PRIu64 ", alignment %" PRIu64 "\n", cx_type_size(type),
            cx_type_align(type));
    if (cx_type_kind(type) == CX_KIND_RECORD)
        write_record(
            &(Layout){out, type, 8 * cx_type_size(pointer), MIN_COLUMN_WIDTH, MIN_COLUMN_WIDTH});
    return true;
}
