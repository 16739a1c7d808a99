/* export_c.c: writes values as C initializers. The representation of a class is known only after
 * its values have been read, so the declarations are generated last. */
#include "cli/tools/c_layout.h"
#include "cli/tools/export.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_WIDTH = 76, INDENT = 4 };

typedef struct Definition {
    const char *declarator;
    const cx_type *type;
    char *initializer;
    const char *variable; /* the exported variable that this definition belongs to */
    uint64_t alignment;   /* the alignment that its declaration requests, or 0 */
} Definition;

typedef struct Writer {
    FILE *out; /* receives the current initializer */
    RangeReader *ranges;
    CTypes types;
    LIST(Definition) definitions;
    const char *variable;
    int indent;
    bool is_big_endian;
} Writer;

static bool write_value(Writer *writer, cx_value *value, const Path *path);

static bool write_subobject(Writer *writer, cx_value *subobject, const Path *path) {
    bool is_written = write_value(writer, subobject, path);
    cx_value_free(subobject);
    return is_written;
}

/* The elements of `range` or, if that is NULL, of `array`. */
typedef struct Elements {
    const cx_type *type;
    uint64_t count;
    Range *range;
    cx_value *array;
} Elements;

static cx_value *read_element(Elements elements, uint64_t index) {
    return elements.range ? range_next(elements.range) : cx_value_element(elements.array, index);
}

/* Numbers are wrapped at LINE_WIDTH, or stay inline in a short nested list. Any other element gets
 * its own line. */
static bool write_list(Writer *writer, Elements elements, const Path *path) {
    bool are_numbers = cx_type_width(elements.type) != 0,
         is_inline = are_numbers && elements.count <= 8 && writer->indent;
    long line_start = 0;
    fputc('{', writer->out);
    writer->indent += INDENT;
    for (uint64_t i = 0; i < elements.count; ++i) {
        if (i) fputc(',', writer->out);
        if (!is_inline && (!i || !are_numbers || ftell(writer->out) - line_start > LINE_WIDTH)) {
            line_start = ftell(writer->out);
            fprintf(writer->out, "\n%*s", writer->indent, "");
        } else if (i) {
            fputc(' ', writer->out);
        }
        if (!write_subobject(writer, read_element(elements, i), &(Path){path, NULL, i}))
            return false;
    }
    writer->indent -= INDENT;
    if (!is_inline) fprintf(writer->out, "\n%*s", writer->indent, "");
    fputc('}', writer->out);
    return true;
}

/* Returns a string that the caller frees, or NULL if an element is indeterminate. */
static char *read_characters(Elements elements, const Path *path) {
    char *bytes = CHECK_ALLOC(calloc(elements.count + 1, 1));
    for (uint64_t i = 0; i < elements.count; ++i) {
        cx_value *element = read_element(elements, i);
        bool is_ready = cx_value_is_ready(element);
        bytes[i] = (char)cx_value_integer(element);
        cx_value_free(element);
        if (is_ready) continue;
        free(bytes);
        return report_export_error(&(Path){path, NULL, i}, "its value is indeterminate"), NULL;
    }
    return bytes;
}

static bool write_array(Writer *writer, cx_value *array, const Path *path) {
    Elements elements = {cx_type_inner(cx_value_type(array)), cx_value_length(array),
                         .array = array};
    if (!elements.count) return report_export_error(path, "C has no empty arrays");
    if (!is_plain_char(elements.type)) return write_list(writer, elements, path);
    char *bytes = read_characters(elements, path);
    if (!bytes) return false;
    size_t length = elements.count;
    while (length && !bytes[length - 1]) --length;
    if (length < elements.count)
        write_c_string(writer->out, bytes, length, writer->indent + INDENT);
    free(bytes);
    return length < elements.count || write_list(writer, elements, path);
}

static bool write_pointer(Writer *writer, cx_value *pointer, const Path *path) {
    const cx_address *address = CHECK_ALLOC(cx_value_address(pointer));
    if (address->kind == CX_ADDRESS_NULL) return fputs("NULL", writer->out), true;
    if (!is_plain_char(cx_type_inner(cx_value_type(pointer))))
        return report_export_error(
            path, "it is an address; only null pointers and strings can be written");
    LIST(char) text = {0};
    for (bool is_ready = true; is_ready;) {
        cx_value *character = cx_value_referent(pointer, (int64_t)text.count);
        is_ready = cx_value_is_ready(character);
        if (is_ready) list_add(&text, (char)cx_value_integer(character));
        cx_value_free(character);
        if (is_ready && !list_last(&text)) break;
    }
    bool is_string = text.count && !list_last(&text);
    if (is_string) write_c_string(writer->out, text.items, text.count - 1, writer->indent + INDENT);
    list_free(&text);
    return is_string || report_export_error(path, "it does not point to a null-terminated string");
}

static bool write_braced_members(Writer *writer, cx_value *record, const Path *path);

/* `count` is the number of initializers already written inside the current braces. */
static bool write_members(Writer *writer, cx_value *record, const Path *path, size_t *count) {
    const cx_type *type = cx_value_type(record);
    bool is_union = (cx_type_flags(type) & CX_UNION) != 0, is_written = true;
    if (is_union && cx_type_count(type) && !cx_value_which_member(record))
        return report_export_error(path, "it has no active member");
    for (size_t i = 0, declared_count = 0; is_written && i < cx_type_count(type); ++i) {
        const cx_member *member = cx_type_member(type, i);
        const char *name = cx_member_name(member);
        cx_flags flags = cx_member_flags(member);
        if (is_omitted_from_c(member)) continue;
        bool needs_designator = is_union && declared_count++;
        if (is_union && member != cx_value_which_member(record)) continue;
        if (needs_designator && !name)
            return report_export_error(path,
                                       "its active member is unnamed and is not the first member");
        if (!(flags & CX_BASE) && (*count)++) fputs(", ", writer->out);
        if (needs_designator)
            fprintf(writer->out, ".%s = ", make_c_identifier(&writer->types.strings, name));
        cx_value *subobject = cx_value_member(record, member);
        is_written = flags & CX_BASE ? write_members(writer, subobject, path, count)
                     : name          ? write_value(writer, subobject, &(Path){path, name})
                                     : write_braced_members(writer, subobject, path);
        cx_value_free(subobject);
    }
    return is_written;
}

static bool write_braced_members(Writer *writer, cx_value *record, const Path *path) {
    size_t count = 0;
    fputc('{', writer->out);
    bool is_written = write_members(writer, record, path, &count);
    fputs(count ? "}" : "0}", writer->out);
    return is_written;
}

static bool is_string_range(cx_value *value, const Range *range) {
    return is_plain_char(range->element) &&
           *(const char *)CHECK_ALLOC(cx_value_excerpt(value, 1)) == '"';
}

/* A nested string is emitted as a pointer without a length, so it cannot contain a null
 * character. */
static bool write_string_range(Writer *writer, Range *range, const Path *path) {
    char *bytes = read_characters((Elements){range->element, range->count, range}, path);
    bool is_valid = bytes && (!path->outer || strlen(bytes) == range->count ||
                              report_export_error(path, "it contains an embedded null character"));
    if (is_valid) write_c_string(writer->out, bytes, range->count, writer->indent + INDENT);
    free(bytes);
    return is_valid;
}

typedef struct SavedOutput {
    FILE *out;
    int indent;
    OutputBuffer buffer;
} SavedOutput;

static void begin_definition(Writer *writer, SavedOutput *saved) {
    *saved = (SavedOutput){writer->out, writer->indent};
    writer->out = output_buffer_open(&saved->buffer);
    writer->indent = 0;
}

static void end_definition(Writer *writer, SavedOutput *saved, const cx_type *type,
                           const char *declarator) {
    output_buffer_close(&saved->buffer);
    list_add(&writer->definitions,
             (Definition){declarator, type, saved->buffer.bytes, writer->variable});
    writer->out = saved->out;
    writer->indent = saved->indent;
}

static bool define_range(Writer *writer, Range *range, bool is_string, const char *name,
                         const Path *path) {
    if (!range->count && !is_string)
        return report_export_error(path, "it is empty, and C has no empty arrays");
    SavedOutput saved;
    begin_definition(writer, &saved);
    bool is_written =
        is_string ? write_string_range(writer, range, path)
                  : write_list(writer, (Elements){range->element, range->count, range}, path);
    end_definition(writer, &saved, range->element,
                   string_pool_format(&writer->types.strings, "%s[%" PRIu64 "]", name,
                                      range->count + is_string));
    return is_written;
}

static bool write_span(Writer *writer, Range *range, const Path *path) {
    if (!range->count) return fputs("{NULL, 0}", writer->out), true;
    const char *name = NULL;
    uint64_t *serial = table_get_string_slot(&writer->types.properties, writer->variable, 0);
    do
        name = string_pool_format(&writer->types.strings, "%s_part_%" PRIu64, writer->variable,
                                  ++*serial);
    while (!reserve_c_name(&writer->types, name));
    fprintf(writer->out, "{%s, %" PRIu64 "}", name, range->count);
    return define_range(writer, range, false, name, path);
}

static bool write_class(Writer *writer, cx_value *value, const Path *path) {
    const cx_type *type = cx_value_type(value);
    Range range;
    if (!range_open(writer->ranges, value, &range)) {
        const char *error = get_c_record_error(&writer->types, type);
        return error ? report_export_error(path, "'%s' %s", cx_type_spelling(type), error)
                     : write_braced_members(writer, value, path);
    }
    const cx_member *array = get_wrapped_array(type);
    Representation representation = array                            ? REPRESENTATION_ARRAY
                                    : is_string_range(value, &range) ? REPRESENTATION_STRING
                                                                     : REPRESENTATION_SPAN;
    c_type_set_representation(&writer->types, type, representation, range.element);
    bool is_written = representation == REPRESENTATION_ARRAY
                          ? write_subobject(writer, cx_value_member(value, array), path)
                      : representation == REPRESENTATION_STRING
                          ? write_string_range(writer, &range, path)
                          : write_span(writer, &range, path);
    range_close(&range);
    return is_written;
}

static bool write_value(Writer *writer, cx_value *value, const Path *path) {
    const cx_type *type = cx_value_type(value);
    if (!cx_value_is_ready(value)) return report_export_error(path, "its value is indeterminate");
    cx_kind kind = cx_type_kind(type);
    if (kind == CX_KIND_RECORD) return write_class(writer, value, path);
    if (kind == CX_KIND_ARRAY || kind == CX_KIND_COMPLEX) return write_array(writer, value, path);
    if (kind == CX_KIND_POINTER) return write_pointer(writer, value, path);
    if (kind == CX_KIND_NULLPTR) return fputs("NULL", writer->out), true;
    if (!cx_type_width(type) || (kind == CX_KIND_FLOAT && !get_c_arithmetic_type(type)))
        return report_export_error(path, "type '%s' has no equivalent common to C and C++",
                                   cx_type_spelling(type));
    const char *constant = kind == CX_KIND_ENUM
                               ? get_c_enumerator(&writer->types, type, cx_value_integer(value))
                               : NULL;
    if (constant)
        fputs(constant, writer->out);
    else
        write_c_number(writer->out, value, writer->is_big_endian);
    return true;
}

/* A range object is aligned for its own pointers and counters; only a stricter `alignment` applies
 * to its elements. */
static uint64_t get_range_alignment(const Writer *writer, uint64_t alignment) {
    const cx_type *counter = cx_type_basic(writer->types.builder, CX_LONG_LONG);
    return alignment > cx_type_align(counter) ? alignment : 0;
}

static bool define_variable(Writer *writer, const NamedValue *variable) {
    cx_value *value = variable->value;
    const Path path = {NULL, variable->name};
    uint64_t alignment = variable->alignment;
    bool is_written = false;
    Range range;
    if (!get_wrapped_array(cx_value_type(value)) && range_open(writer->ranges, value, &range)) {
        is_written =
            define_range(writer, &range, is_string_range(value, &range), variable->name, &path);
        range_close(&range);
        alignment = get_range_alignment(writer, alignment);
    } else {
        SavedOutput saved;
        begin_definition(writer, &saved);
        is_written = write_value(writer, value, &path);
        end_definition(writer, &saved, cx_value_type(value), variable->name);
    }
    if (is_written) list_last(&writer->definitions).alignment = alignment;
    return is_written;
}

static bool define_variables(Writer *writer, const NamedValues *values) {
    bool is_written = true;
    for (size_t i = 0; i < values->count; ++i)
        if (!reserve_c_name(&writer->types, values->items[i].name))
            is_written = report_export_error(&(Path){NULL, values->items[i].name},
                                             "duplicate name; rename one value with -e NAME=EXPR");
    for (size_t i = 0; i < values->count; ++i) {
        writer->variable = values->items[i].name;
        is_written &= define_variable(writer, &values->items[i]);
    }
    return is_written;
}

static bool declare_definition(CTypes *types, Definition *definition) {
    definition->declarator =
        make_c_declaration(types, definition->type, definition->declarator, definition->alignment);
    return !types->layout_error ||
           report_export_error(&(Path){NULL, definition->variable}, "%s", types->layout_error);
}

bool export_c(FILE *out, RangeReader *ranges, const NamedValues *values) {
    const char *first = values->items[0].name;
    fprintf(out,
            "/* Generated by cxeval. Do not edit. */\n#ifndef CXEVAL_VALUE_%s\n#define "
            "CXEVAL_VALUE_%s\n\n"
            "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n\n",
            first, first);
    Writer writer = {.ranges = ranges,
                     .is_big_endian = workspace_is_big_endian(ranges->workspace),
                     .types = {out, CHECK_ALLOC(cx_builder_new(ranges->workspace->context))}};
    bool is_written = define_variables(&writer, values);
    Definition *definitions = writer.definitions.items;
    for (size_t i = 0; is_written && i < writer.definitions.count; ++i)
        is_written = declare_definition(&writer.types, &definitions[i]);
    for (size_t i = 0; i < writer.definitions.count; ++i) {
        fprintf(out, "static %s = %s;\n\n", definitions[i].declarator, definitions[i].initializer);
        free(definitions[i].initializer);
    }
    list_free(&writer.definitions);
    c_types_finish(&writer.types);
    fputs("#endif\n", out);
    return is_written;
}
