#include "cli/tools/btf.h"

#include "cli/terminal.h"
#include "cli/tools/btf_table.h"
#include "cli/tools/c_scalar.h"
#include "cli/tools/records.h"

#include <cxeval/written.h>

#include <string.h>

enum {
    MAX_ITEM_COUNT = 0xffff,
    BIT_FIELD_SHIFT = 24,
    INT_SIGNED = 1 << 24,
    INT_BOOL = 4 << 24,
    LINKAGE_GLOBAL = 1
};
#define WHOLE_DECLARATION UINT32_MAX

typedef struct BtfEncoder {
    BtfTable table;
    Table type_ids; /* type IDs of the records and declarations already described */
    StringPool strings;
    const char *expression;
    bool has_failed;
} BtfEncoder;

/* `written` may be NULL. */
static BtfId describe_type(BtfEncoder *encoder, const cx_type *type, const cx_written *written);

static BtfId report_unsupported_type(BtfEncoder *encoder, const cx_type *type, const char *reason) {
    if (!encoder->has_failed)
        print_error("cannot describe '%s': '%s' %s", encoder->expression, cx_type_spelling(type),
                    reason);
    encoder->has_failed = true;
    return 0;
}

static BtfId add_type(BtfEncoder *encoder, BtfKind kind, const char *name, uint32_t size_or_type) {
    return btf_add(&encoder->table,
                   (BtfType){kind, btf_intern_string(&encoder->table, name), size_or_type});
}

static BtfId add_type_with_word(BtfEncoder *encoder, BtfKind kind, const char *name,
                                uint32_t size_or_type, uint32_t word) {
    BtfType type = {kind, btf_intern_string(&encoder->table, name), size_or_type};
    list_add(&type.words, word);
    return btf_add(&encoder->table, type);
}

static void add_declaration_tags(BtfEncoder *encoder, const cx_written *declaration, BtfId id,
                                 uint32_t member) {
    const char *tag = NULL;
    for (size_t i = 0; (tag = cx_written_tag(declaration, i)); ++i)
        add_type_with_word(encoder, BTF_DECL_TAG, tag, id, member);
}

static BtfId describe_inner(BtfEncoder *encoder, const cx_type *type, const cx_written *written) {
    return describe_type(encoder, cx_type_inner(type), cx_written_inner(written));
}

/* BTF names are C identifiers, so scopes and template arguments are folded into the name. */
static uint32_t intern_tag_name(BtfEncoder *encoder, const cx_type *type,
                                const cx_written *written) {
    const char *name = written ? cx_written_name(written) : cx_type_name(type),
               *spelling = CHECK_ALLOC(cx_type_spelling(type));
    return btf_intern_string(&encoder->table, name && strpbrk(spelling, ":<")
                                                  ? make_c_identifier(&encoder->strings, spelling)
                                                  : name);
}

static BtfId describe_integer(BtfEncoder *encoder, const cx_type *type) {
    uint32_t size = (uint32_t)cx_type_size(type);
    bool is_bool = cx_type_kind(type) == CX_KIND_BOOL;
    uint32_t encoding = is_bool ? INT_BOOL : cx_type_flags(type) & CX_SIGNED ? INT_SIGNED : 0;
    return add_type_with_word(encoder, BTF_INT, is_bool ? "_Bool" : cx_type_spelling(type), size,
                              encoding | 8 * size);
}

static BtfId describe_enumeration(BtfEncoder *encoder, const cx_type *type,
                                  const cx_written *written) {
    uint32_t size = cx_type_size(type) ? (uint32_t)cx_type_size(type) : sizeof(int32_t);
    if (size > sizeof(int64_t) || cx_type_enumerator(type, MAX_ITEM_COUNT, NULL))
        return report_unsupported_type(encoder, type, "is too large for BTF");
    BtfType entry = {size > sizeof(int32_t) ? BTF_ENUM64 : BTF_ENUM,
                     intern_tag_name(encoder, type, written), size,
                     .has_flag = (cx_type_flags(type) & CX_SIGNED) != 0};
    int64_t value = 0;
    for (const char *name; (name = cx_type_enumerator(type, entry.item_count, &value));
         ++entry.item_count) {
        list_add(&entry.words, btf_intern_string(&encoder->table, name));
        list_add(&entry.words, (uint32_t)value);
        if (entry.kind == BTF_ENUM64) list_add(&entry.words, (uint32_t)((uint64_t)value >> 32));
    }
    return btf_add(&encoder->table, entry);
}

static BtfId describe_pointer(BtfEncoder *encoder, const cx_type *type, const cx_written *written) {
    BtfId pointee = cx_type_inner(type) ? describe_inner(encoder, type, written) : 0;
    const char *tag = NULL;
    for (size_t i = 0; (tag = cx_written_tag(written, i)); ++i)
        pointee = add_type(encoder, BTF_TYPE_TAG, tag, pointee);
    return add_type(encoder, BTF_PTR, NULL, pointee);
}

static BtfId describe_array(BtfEncoder *encoder, const cx_type *type, const cx_written *written) {
    uint64_t length = cx_type_size(type) ? cx_type_count(type) : 0;
    if (length > UINT32_MAX) return report_unsupported_type(encoder, type, "is too large for BTF");
    BtfType entry = {BTF_ARRAY};
    list_add(&entry.words, describe_inner(encoder, type, written));
    list_add(&entry.words,
             add_type_with_word(encoder, BTF_INT, "__ARRAY_SIZE_TYPE__", sizeof(uint32_t), 32));
    list_add(&entry.words, (uint32_t)length);
    return btf_add(&encoder->table, entry);
}

/* A final parameter of type void encodes the ellipsis. */
static BtfId describe_function(BtfEncoder *encoder, const cx_type *type,
                               const cx_written *written) {
    BtfType entry = {BTF_FUNC_PROTO, 0, describe_inner(encoder, type, written),
                     (uint32_t)cx_type_count(type) + ((cx_type_flags(type) & CX_VARIADIC) != 0)};
    for (size_t i = 0; i < entry.item_count; ++i) {
        const cx_type *parameter = cx_type_parameter(type, i);
        list_add(&entry.words, 0);
        list_add(&entry.words,
                 parameter ? describe_type(encoder, parameter, cx_written_parameter(written, i))
                           : 0);
    }
    return btf_add(&encoder->table, entry);
}

/* A member of a BTF record. `member` is NULL for the vtable pointer. */
typedef struct BtfMember {
    const cx_member *member;
    uint64_t offset;
    size_t declaration_index;
} BtfMember;

typedef LIST(BtfMember) BtfMembers;

static int compare_offsets(const void *left, const void *right) {
    const BtfMember *a = left, *b = right;
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset)
                                  : (a->declaration_index > b->declaration_index) -
                                        (a->declaration_index < b->declaration_index);
}

/* A base becomes an anonymous member. Omits unnamed bit-fields, and empty bases and members, which
 * may overlap another member. */
static BtfMembers collect_members(const cx_type *record) {
    BtfMembers members = {0};
    bool needs_vtable = (cx_type_flags(record) & CX_VIRTUAL) != 0;
    for (size_t i = 0; i < cx_type_count(record); ++i) {
        const cx_member *member = cx_type_member(record, i);
        cx_flags flags = cx_member_flags(member);
        if (is_unnamed_bit_field(member) ||
            (has_zero_size(member) && cx_type_size(cx_member_type(member))))
            continue;
        if ((flags & CX_BASE) && (cx_type_flags(cx_member_type(member)) & CX_VIRTUAL))
            needs_vtable = false;
        list_add(&members, (BtfMember){member, cx_member_bit_offset(member), i + 1});
    }
    if (needs_vtable) list_add(&members, (BtfMember){0});
    if (members.count) qsort(members.items, members.count, sizeof(BtfMember), compare_offsets);
    return members;
}

static void fill_record(BtfEncoder *encoder, BtfId id, const cx_type *type, uint32_t name,
                        uint64_t size);

/* Members cannot overlap in BTF. A class whose tail padding is reused, so that it has only
 * `available_size` bytes, becomes an unnamed struct of that size. */
static BtfId describe_member_type(BtfEncoder *encoder, const cx_member *member,
                                  uint64_t available_size) {
    if (!member) return add_type(encoder, BTF_PTR, NULL, 0);
    const cx_type *type = cx_member_type(member);
    if (cx_type_kind(type) != CX_KIND_RECORD || cx_type_size(type) <= available_size)
        return describe_type(encoder, type, cx_written_inner(cx_written_field(member)));
    BtfId id = btf_reserve(&encoder->table);
    fill_record(encoder, id, type, 0, available_size);
    return id;
}

/* [class.bit]: the bits beyond the size of its type are padding. */
static uint32_t get_bit_field_size(const cx_member *member) {
    uint64_t type_bits = 8 * cx_type_size(cx_member_type(member));
    return cx_member_bit_width(member) < type_bits ? cx_member_bit_width(member) : type_bits;
}

static void add_member(BtfEncoder *encoder, BtfType *record, BtfId id, BtfMember part,
                       uint64_t end_bit) {
    list_add(
        &record->words,
        btf_intern_string(&encoder->table, part.member ? cx_member_name(part.member) : "_vptr"));
    list_add(&record->words,
             describe_member_type(encoder, part.member, (end_bit - part.offset) / 8));
    list_add(&record->words,
             get_bit_field_size(part.member) << BIT_FIELD_SHIFT | (uint32_t)part.offset);
    add_declaration_tags(encoder, cx_written_field(part.member), id, record->item_count++);
    record->has_flag |= (cx_member_flags(part.member) & CX_BIT_FIELD) != 0;
}

static void fill_record(BtfEncoder *encoder, BtfId id, const cx_type *type, uint32_t name,
                        uint64_t size) {
    bool is_union = (cx_type_flags(type) & CX_UNION) != 0;
    BtfType entry = {is_union ? BTF_UNION : BTF_STRUCT, name, (uint32_t)size};
    if (cx_type_virtual_base(type, 0))
        report_unsupported_type(encoder, type, "has a virtual base, which BTF cannot represent");
    add_declaration_tags(encoder, cx_written_definition(type), id, WHOLE_DECLARATION);
    BtfMembers members = collect_members(type);
    for (size_t i = 0; i < members.count && !encoder->has_failed; ++i) {
        bool has_next = !is_union && i + 1 < members.count;
        add_member(encoder, &entry, id, members.items[i],
                   has_next ? members.items[i + 1].offset : 8 * size);
    }
    uint64_t last_offset = members.count ? list_last(&members).offset : 0;
    if (members.count > MAX_ITEM_COUNT || size > UINT32_MAX ||
        last_offset >> (entry.has_flag ? BIT_FIELD_SHIFT : 32))
        report_unsupported_type(encoder, type, "is too large for BTF");
    list_free(&members);
    btf_fill(&encoder->table, id, entry);
}

static BtfId describe_record(BtfEncoder *encoder, const cx_type *type, const cx_written *written) {
    if (is_vector_type(type))
        return describe_array(encoder, cx_member_type(cx_type_member(type, 0)), NULL);
    uint64_t *cached_id = table_get_slot(&encoder->type_ids, (uintptr_t)type, 0);
    if (*cached_id) return (BtfId)*cached_id;
    uint32_t name = intern_tag_name(encoder, type, written);
    if (!cx_type_align(type))
        return btf_add(&encoder->table,
                       (BtfType){BTF_FWD, name, .has_flag = (cx_type_flags(type) & CX_UNION) != 0});
    BtfId id = (BtfId)(*cached_id = btf_reserve(&encoder->table));
    fill_record(encoder, id, type, name, cx_type_size(type));
    return id;
}

/* A variable or a typedef. */
static BtfId describe_declaration(BtfEncoder *encoder, const cx_written *declaration) {
    BtfId id = (BtfId)*table_get_slot(&encoder->type_ids, (uintptr_t)declaration, 0);
    if (id) return id;
    const char *name = cx_written_name(declaration);
    BtfId type =
        describe_type(encoder, cx_written_type(declaration), cx_written_inner(declaration));
    id = cx_written_kind_of(declaration) == CX_WRITTEN_TYPEDEF
             ? add_type(encoder, BTF_TYPEDEF, name, type)
             : add_type_with_word(encoder, BTF_VAR, name, type, LINKAGE_GLOBAL);
    add_declaration_tags(encoder, declaration, id, WHOLE_DECLARATION);
    return (BtfId)(*table_get_slot(&encoder->type_ids, (uintptr_t)declaration, 0) = id);
}

static BtfId describe_unqualified(BtfEncoder *encoder, const cx_type *type,
                                  const cx_written *written) {
    if (cx_written_kind_of(written) == CX_WRITTEN_ALIAS)
        return describe_declaration(encoder, cx_written_inner(written));
    if (cx_type_kind(type) == CX_KIND_ARRAY) return describe_array(encoder, type, written);
    type = cx_type_unqualified(type);
    switch (cx_type_kind(type)) {
    case CX_KIND_VOID: return 0;
    case CX_KIND_BOOL:
    case CX_KIND_INTEGER: return describe_integer(encoder, type);
    case CX_KIND_FLOAT:
        return add_type(encoder, BTF_FLOAT, cx_type_spelling(type), (uint32_t)cx_type_size(type));
    case CX_KIND_ENUM: return describe_enumeration(encoder, type, written);
    case CX_KIND_NULLPTR:
    case CX_KIND_POINTER:
    case CX_KIND_REFERENCE: return describe_pointer(encoder, type, written);
    case CX_KIND_FUNCTION: return describe_function(encoder, type, written);
    case CX_KIND_RECORD: return describe_record(encoder, type, written);
    default: return report_unsupported_type(encoder, type, "cannot be represented in BTF");
    }
}

static BtfId describe_type(BtfEncoder *encoder, const cx_type *type, const cx_written *written) {
    bool is_qualifiable =
        cx_type_kind(type) != CX_KIND_ARRAY && cx_type_kind(type) != CX_KIND_FUNCTION;
    cx_flags qualifiers = written          ? cx_written_qualifiers(written)
                          : is_qualifiable ? cx_type_flags(type)
                                           : 0;
    BtfId id = describe_unqualified(encoder, type, written);
    if (qualifiers & CX_RESTRICT) id = add_type(encoder, BTF_RESTRICT, NULL, id);
    if (qualifiers & CX_VOLATILE) id = add_type(encoder, BTF_VOLATILE, NULL, id);
    return qualifiers & CX_CONST ? add_type(encoder, BTF_CONST, NULL, id) : id;
}

bool btf_write(FILE *out, Workspace *workspace) {
    BtfEncoder encoder = {0};
    workspace_prepare_output(workspace);
    for (size_t i = 0; i < workspace->options->expression_count; ++i) {
        const char *text = encoder.expression = workspace->options->expressions[i];
        const cx_type *type = NULL;
        if (!workspace_record_status(workspace,
                                     cx_unit_type(workspace->unit, text, strlen(text), &type)))
            break;
        const cx_written *declaration = type ? cx_written_find(workspace->unit, text) : NULL;
        if (declaration)
            describe_declaration(&encoder, declaration);
        else if (type)
            describe_type(&encoder, type, NULL);
    }
    bool is_written = workspace->status == EXIT_OK && !encoder.has_failed;
    if (is_written) btf_table_write(out, &encoder.table, workspace_is_big_endian(workspace));
    btf_table_free(&encoder.table);
    table_free(&encoder.type_ids);
    string_pool_free(&encoder.strings);
    return is_written;
}
