#include "cli/tools/c_type.h"

#include "cli/tools/c_layout.h"
#include "cli/tools/range.h"
#include "cli/tools/records.h"

#include <inttypes.h>
#include <string.h>

enum { INDENT = 4, PADDING_FIELDS_PER_LINE = 16 };

typedef enum TypeProperty {
    PROPERTY_REPRESENTATION,
    PROPERTY_ELEMENT,
    PROPERTY_NAME,
    PROPERTY_IS_DEFINED
} TypeProperty;

/* Qualified types share the properties of the unqualified type. */
static uint64_t *get_property_slot(CTypes *types, const cx_type *type, TypeProperty property) {
    return table_get_slot(&types->properties, (uintptr_t)cx_type_unqualified(type), property);
}

// NOLINTBEGIN(performance-no-int-to-ptr)
static const cx_type *get_element_type(CTypes *types, const cx_type *range) {
    return (const cx_type *)(uintptr_t)*get_property_slot(types, range, PROPERTY_ELEMENT);
}

static const char *get_cached_name(CTypes *types, const cx_type *type) {
    return (const char *)(uintptr_t)*get_property_slot(types, type, PROPERTY_NAME);
}
// NOLINTEND(performance-no-int-to-ptr)

void c_type_set_representation(CTypes *types, const cx_type *type, Representation representation,
                               const cx_type *element) {
    *get_property_slot(types, type, PROPERTY_REPRESENTATION) = representation;
    *get_property_slot(types, type, PROPERTY_ELEMENT) = (uintptr_t)element;
}

bool reserve_c_name(CTypes *types, const char *name) {
    return !(*table_get_string_slot(&types->names, name, 0))++;
}

static const char *make_unique_name(CTypes *types, const char *text) {
    const char *stem = make_c_identifier(&types->strings, text), *name = stem;
    for (unsigned number = 2; !reserve_c_name(types, name); ++number)
        name = string_pool_format(&types->strings, "%s_%u", stem, number);
    return name;
}

static const char *get_type_name(CTypes *types, const cx_type *type) {
    if (get_cached_name(types, type)) return get_cached_name(types, type);
    const char *text = get_unqualified_spelling(type);
    if (*get_property_slot(types, type, PROPERTY_REPRESENTATION) == REPRESENTATION_SPAN) {
        const cx_type *element = get_element_type(types, type);
        bool is_class = cx_type_kind(element) == CX_KIND_RECORD;
        Representation representation =
            is_class ? (Representation)*get_property_slot(types, element, PROPERTY_REPRESENTATION)
                     : REPRESENTATION_RECORD;
        text = string_pool_format(&types->strings, "span of %s",
                                  representation == REPRESENTATION_STRING ? "string"
                                  : is_class ? get_type_name(types, element)
                                             : get_unqualified_spelling(element));
    }
    const char *name = make_unique_name(types, text);
    *get_property_slot(types, type, PROPERTY_NAME) = (uintptr_t)name;
    return name;
}

static bool has_unportable_float(const cx_type *type) {
    while (cx_type_kind(type) == CX_KIND_ARRAY || cx_type_kind(type) == CX_KIND_COMPLEX)
        type = cx_type_inner(type);
    return cx_type_kind(type) == CX_KIND_FLOAT && !get_c_arithmetic_type(type);
}

static const char *get_member_error(CTypes *types, Table *names, const cx_type *record) {
    if (cx_type_flags(record) & CX_VIRTUAL) return "has virtual functions or bases";
    for (size_t i = 0; i < cx_type_count(record); ++i) {
        const cx_member *member = cx_type_member(record, i);
        const char *name = cx_member_name(member);
        const char *error = name || (cx_member_flags(member) & CX_BIT_FIELD)
                                ? NULL
                                : get_member_error(types, names, cx_member_type(member));
        if (error) return error;
        if (name && (*table_get_string_slot(names, make_c_identifier(&types->strings, name), 0))++)
            return "has two members with the same name";
        if (has_unportable_float(cx_member_type(member)))
            return "has a member of a floating-point type with no C equivalent";
        bool is_internal =
            name && name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'));
        if (is_internal && is_standard_type(record))
            return "is a library type whose elements cannot be enumerated";
    }
    return NULL;
}

const char *get_c_record_error(CTypes *types, const cx_type *record) {
    uint64_t *is_validated = table_get_slot(&types->properties, (uintptr_t)record, UINT64_MAX);
    if (*is_validated) return NULL;
    Table names = {0};
    const char *error = get_member_error(types, &names, record);
    table_free(&names);
    *is_validated = !error;
    return error;
}

Representation c_type_get_representation(CTypes *types, const cx_type *type) {
    if (cx_type_kind(type) == CX_KIND_MEMBER_POINTER) return REPRESENTATION_BYTES;
    if (cx_type_kind(type) != CX_KIND_RECORD) return REPRESENTATION_RECORD;
    Representation representation =
        (Representation)*get_property_slot(types, type, PROPERTY_REPRESENTATION);
    if (representation != REPRESENTATION_RECORD || !get_c_record_error(types, type))
        return representation;
    return get_wrapped_array(type) && !has_unportable_float(cx_member_type(get_wrapped_array(type)))
               ? REPRESENTATION_ARRAY
               : REPRESENTATION_BYTES;
}

/* Before C23 an enumerator is an int. A wider one is omitted, and its uses become literals. */
static bool fits_int(const cx_type *type, int64_t value) {
    return cx_type_width(type) <= 64 && value <= INT32_MAX &&
           value >= (cx_type_flags(type) & CX_SIGNED ? INT32_MIN : 0);
}

static const char *make_enumerator_name(CTypes *types, const cx_type *type, const char *name) {
    const char *spelling = get_unqualified_spelling(type), *last = strrchr(spelling, ':');
    int scopes = cx_type_flags(type) & CX_SCOPED ? (int)strlen(spelling)
                 : last                          ? (int)(last - spelling)
                                                 : 0;
    return make_unique_name(types,
                            string_pool_format(&types->strings, "%.*s %s", scopes, spelling, name));
}

/* Writes and frees `definition`. The guard's value is a hash of the definition, so that a header
 * with a different type of the same name fails to compile. */
static void write_guarded(const CTypes *types, const char *name, OutputBuffer *definition) {
    output_buffer_close(definition);
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (const char *position = definition->bytes; *position; ++position)
        hash = (hash ^ (uint8_t)*position) * 16777619U;
    fprintf(types->out, "#ifndef CXEVAL_TYPE_%s\n#define CXEVAL_TYPE_%s 0x%08" PRIx32 "\n%s", name,
            name, hash, definition->bytes);
    fprintf(types->out,
            "#elif CXEVAL_TYPE_%s + 0 != 0x%08" PRIx32
            "\n#error \"another generated header defines %s differently\"\n#endif\n\n",
            name, hash, name);
    free(definition->bytes);
}

static void define_enumeration(CTypes *types, const cx_type *type) {
    if ((*get_property_slot(types, type, PROPERTY_IS_DEFINED))++) return;
    const char *name = cx_type_name(type) ? get_type_name(types, type) : NULL;
    const char *enumerator = NULL, *first_constant = NULL;
    OutputBuffer definition;
    FILE *out = output_buffer_open(&definition);
    int64_t value = 0;
    for (size_t i = 0; (enumerator = cx_type_enumerator(type, i, &value)); ++i) {
        if (!fits_int(type, value)) continue;
        const char *constant = make_enumerator_name(types, type, enumerator);
        uint64_t *first =
            table_get_slot(&types->names, (uintptr_t)cx_type_unqualified(type), (uint64_t)value);
        if (!*first) *first = (uintptr_t)constant;
        fprintf(out, "%s\n    %s = %" PRId64, first_constant ? "," : "enum {", constant, value);
        if (!first_constant) first_constant = constant;
    }
    if (first_constant) fputs("\n};\n", out);
    if (name) fprintf(out, "typedef %s %s;\n", get_c_arithmetic_type(cx_type_inner(type)), name);
    if (name || first_constant)
        write_guarded(types, name ? name : first_constant, &definition);
    else
        output_buffer_discard(&definition);
}

const char *get_c_enumerator(CTypes *types, const cx_type *type, int64_t value) {
    define_enumeration(types, type);
    if (!fits_int(type, value)) return NULL;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (const char *)(uintptr_t)*table_get_slot(
        &types->names, (uintptr_t)cx_type_unqualified(type), (uint64_t)value);
}

static const char *format_declaration(CTypes *types, const cx_type *type, bool is_const,
                                      const char *declarator);

static const char *format_alignment(CTypes *types, uint64_t alignment) {
    if (!alignment) return "";
    return string_pool_format(&types->strings, " __attribute__((aligned(%" PRIu64 ")))", alignment);
}

/* Writes padding as unnamed bit-fields, which take no initializer. Those that stay inside a byte
 * add no alignment, and have the same layout on every target. */
static void write_padding(FILE *out, uint64_t end_bit, uint64_t bit_count, int indent) {
    for (uint64_t position = end_bit - bit_count, index = 0; position < end_bit; ++index) {
        uint64_t width =
            end_bit - position < 8 - position % 8 ? end_bit - position : 8 - position % 8;
        position += width;
        if (index % PADDING_FIELDS_PER_LINE == 0) fprintf(out, "%*suint8_t", indent, "");
        bool ends_line = position == end_bit || (index + 1) % PADDING_FIELDS_PER_LINE == 0;
        fprintf(out, " : %" PRIu64 "%s", width, ends_line ? ";\n" : ",");
    }
}

/* GCC and Clang may warn about an aligned record inside a packed one, which is intended here. */
static void suppress_packing_warnings(CTypes *types) {
    if (types->has_diagnostic_pragma) return;
    types->has_diagnostic_pragma = true;
    fputs("#pragma GCC diagnostic push\n#if defined __clang__ && __clang_major__ >= 14\n"
          "#pragma GCC diagnostic ignored \"-Wunaligned-access\"\n#elif __GNUC__ >= 8\n"
          "#pragma GCC diagnostic ignored \"-Wpacked-not-aligned\"\n#endif\n\n",
          types->out);
}

static void write_record(CTypes *types, FILE *out, const CLayout *layout, const char *tag,
                         int indent);

static void write_field(CTypes *types, FILE *out, const CField *field, int indent) {
    const char *name = cx_member_name(field->member);
    if (name) name = make_c_identifier(&types->strings, name);
    write_padding(out, field->bit_offset, field->padding_bits, indent);
    fprintf(out, "%*s", indent, "");
    if (field->inline_layout) {
        write_record(types, out, field->inline_layout, NULL, indent);
        if (name) fprintf(out, " %s", name);
    } else {
        fputs(format_declaration(types, cx_member_type(field->member), false, name), out);
    }
    if (cx_member_flags(field->member) & CX_BIT_FIELD)
        fprintf(out, " : %u", get_value_bit_count(field->member));
    fprintf(out, "%s;\n", format_alignment(types, field->alignment_attribute));
}

/* Writes from the keyword to the closing brace. Without a `tag`, the members may join an outer
 * scope, so synthesized names are suffixed with the position in `out`. */
static void write_record(CTypes *types, FILE *out, const CLayout *layout, const char *tag,
                         int indent) {
    fprintf(
        out, "%s%s%s %s%s{\n", layout->is_union ? "union" : "struct",
        layout->is_packed ? " __attribute__((packed))" : "",
        format_alignment(types, layout->has_alignment_attribute ? layout->storage.alignment : 0),
        tag ? tag : "", tag ? " " : "");
    const char *suffix = tag ? "" : string_pool_format(&types->strings, "_%ld", ftell(out));
    if (!layout->fields.count) fprintf(out, "%*schar empty%s;\n", indent + INDENT, "", suffix);
    for (size_t i = 0; i < layout->fields.count; ++i) {
        const CField *field = &layout->fields.items[i];
        if (layout->is_packed && !cx_type_width(cx_member_type(field->member)) &&
            field->storage.alignment > 1)
            suppress_packing_warnings(types);
        write_field(types, out, field, indent + INDENT);
    }
    if (!layout->is_union)
        write_padding(out, 8 * layout->storage.size, layout->tail_padding_bits, indent + INDENT);
    else if (layout->tail_padding_bits)
        fprintf(out, "%*suint8_t cxeval_padding%s[%" PRIu64 "];\n", indent + INDENT, "", suffix,
                layout->storage.size);
    fprintf(out, "%*s}", indent, "");
}

static void write_offset_assertions(CTypes *types, FILE *out, const CLayout *layout,
                                    const char *name, uint64_t start) {
    for (size_t i = 0; i < layout->fields.count; ++i) {
        const CField *field = &layout->fields.items[i];
        uint64_t offset = start + field->bit_offset / 8;
        if (!cx_member_name(field->member))
            write_offset_assertions(types, out, field->inline_layout, name, offset);
        else if (!(cx_member_flags(field->member) & CX_BIT_FIELD))
            fprintf(out, "CXEVAL_ASSERT_LAYOUT(offsetof(%s, %s) == %" PRIu64 ");\n", name,
                    make_c_identifier(&types->strings, cx_member_name(field->member)), offset);
    }
}

static void write_assertions(CTypes *types, FILE *out, const CLayout *layout, const char *name) {
    static const char macros[] =
        "#ifndef CXEVAL_ASSERT_LAYOUT\n#ifdef __cplusplus\n#define CXEVAL_ALIGNOF alignof\n"
        "#define CXEVAL_ASSERT_LAYOUT(c) static_assert(c, \"generated for another --target: \" "
        "#c)\n"
        "#else\n#define CXEVAL_ALIGNOF _Alignof\n"
        "#define CXEVAL_ASSERT_LAYOUT(c) _Static_assert(c, \"generated for another --target: \" "
        "#c)\n"
        "#endif\n#endif\n\n";
    if (!types->has_assertion_macro) fputs(macros, types->out);
    types->has_assertion_macro = true;
    fprintf(out, "CXEVAL_ASSERT_LAYOUT(sizeof(%s) == %" PRIu64 ");\n", name, layout->storage.size);
    fprintf(out, "CXEVAL_ASSERT_LAYOUT(CXEVAL_ALIGNOF(%s) == %" PRIu64 ");\n", name,
            layout->storage.alignment);
    write_offset_assertions(types, out, layout, name, 0);
}

static const char *format_tag(CTypes *types, const cx_type *type) {
    return string_pool_format(&types->strings, "%s %s",
                              cx_type_flags(type) & CX_UNION ? "union" : "struct",
                              get_type_name(types, type));
}

/* A span's element type may contain the span, so the span is defined first and refers only to the
 * element's tag. */
static void define_span(CTypes *types, const cx_type *type) {
    const cx_type *element = get_element_type(types, type);
    const char *name = get_type_name(types, type);
    bool is_struct =
        cx_type_kind(element) == CX_KIND_RECORD &&
        *get_property_slot(types, element, PROPERTY_REPRESENTATION) == REPRESENTATION_RECORD;
    const char *data = is_struct ? string_pool_format(&types->strings, "const %s *data",
                                                      format_tag(types, element))
                                 : format_declaration(types, element, true, "*data");
    OutputBuffer definition;
    fprintf(output_buffer_open(&definition),
            "typedef struct %s {\n    %s;\n    size_t size;\n} %s;\n", name, data, name);
    write_guarded(types, name, &definition);
}

static void define_record(CTypes *types, const cx_type *type) {
    const char *name = get_type_name(types, type);
    const CLayout *layout = get_c_layout(types, type);
    if (types->layout_error) return;
    OutputBuffer definition;
    FILE *out = output_buffer_open(&definition);
    fputs("typedef ", out);
    write_record(types, out, layout, name, 0);
    fprintf(out, " %s;\n", name);
    if (layout->storage.is_exact) write_assertions(types, out, layout, name);
    write_guarded(types, name, &definition);
}

static const char *format_array_declarator(StringPool *strings, const char *declarator,
                                           uint64_t length) {
    return string_pool_format(strings, *declarator == '*' ? "(%s)[%" PRIu64 "]" : "%s[%" PRIu64 "]",
                              declarator, length);
}

static const char *format_declaration(CTypes *types, const cx_type *type, bool is_const,
                                      const char *declarator) {
    StringPool *strings = &types->strings;
    cx_kind kind = cx_type_kind(type);
    Representation representation = c_type_get_representation(types, type);
    const char *qualifier = is_const ? "const " : "", *base = NULL;
    if (representation == REPRESENTATION_BYTES)
        return string_pool_format(strings, "%suint8_t %s", qualifier,
                                  format_array_declarator(strings, declarator, cx_type_size(type)));
    if (representation == REPRESENTATION_ARRAY)
        return format_declaration(types, cx_member_type(get_wrapped_array(type)), is_const,
                                  declarator);
    if (kind == CX_KIND_ARRAY || kind == CX_KIND_COMPLEX)
        return format_declaration(
            types, cx_type_inner(type), is_const,
            format_array_declarator(strings, declarator, cx_type_count(type)));
    if (kind == CX_KIND_RECORD && representation != REPRESENTATION_STRING) {
        if (!(*get_property_slot(types, type, PROPERTY_IS_DEFINED))++)
            (representation == REPRESENTATION_SPAN ? define_span : define_record)(types, type);
        base = cx_type_name(type) ? format_tag(types, type) : get_type_name(types, type);
    } else if (kind == CX_KIND_ENUM) {
        define_enumeration(types, type);
        base = cx_type_name(type) ? get_type_name(types, type)
                                  : get_c_arithmetic_type(cx_type_inner(type));
    } else if (kind == CX_KIND_BOOL || kind == CX_KIND_INTEGER || kind == CX_KIND_FLOAT) {
        base = get_c_arithmetic_type(type);
    }
    if (base) return string_pool_format(strings, "%s%s %s", qualifier, base, declarator);
    bool is_string = representation == REPRESENTATION_STRING || is_plain_char(cx_type_inner(type));
    return string_pool_format(strings, "const %s *%s%s", is_string ? "char" : "void", qualifier,
                              declarator);
}

const char *make_c_declaration(CTypes *types, const cx_type *type, const char *declarator,
                               uint64_t alignment) {
    if (cx_type_align(type) > alignment) alignment = cx_type_align(type);
    if (alignment <= get_c_storage(types, type).alignment) alignment = 0;
    return string_pool_format(&types->strings, "%s%s",
                              format_declaration(types, type, true, declarator),
                              format_alignment(types, alignment));
}

void c_types_finish(CTypes *types) {
    if (types->has_diagnostic_pragma) fputs("#pragma GCC diagnostic pop\n\n", types->out);
    cx_builder_free(types->builder);
    free_c_layouts(types);
    table_free(&types->properties);
    table_free(&types->names);
    string_pool_free(&types->strings);
}
