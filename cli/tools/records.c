#include "cli/tools/records.h"

#include <string.h>

bool is_empty_class(const cx_type *type) {
    if (cx_type_kind(type) != CX_KIND_RECORD || (cx_type_flags(type) & CX_VIRTUAL)) return false;
    for (size_t i = 0; i < cx_type_count(type); ++i) {
        const cx_member *member = cx_type_member(type, i);
        cx_flags flags = cx_member_flags(member);
        if (flags & CX_BIT_FIELD ? cx_member_bit_width(member) != 0
                                 : !(flags & (CX_BASE | CX_NO_UNIQUE_ADDRESS)) ||
                                       !is_empty_class(cx_member_type(member)))
            return false;
    }
    return true;
}

bool has_zero_size(const cx_member *member) {
    const cx_type *type = cx_member_type(member);
    return !cx_type_size(type) ||
           ((cx_member_flags(member) & (CX_BASE | CX_NO_UNIQUE_ADDRESS)) && is_empty_class(type));
}

bool is_unnamed_bit_field(const cx_member *member) {
    return (cx_member_flags(member) & CX_BIT_FIELD) && !cx_member_name(member);
}

unsigned get_value_bit_count(const cx_member *bit_field) {
    unsigned declared_width = cx_member_bit_width(bit_field),
             type_width = cx_type_width(cx_member_type(bit_field));
    return declared_width < type_width ? declared_width : type_width;
}

const cx_member *get_flexible_member(const cx_type *type) {
    const cx_member *last = cx_type_member(type, cx_type_count(type) - 1);
    return cx_type_count(cx_member_type(last)) == UINT64_MAX ? last : NULL;
}

bool is_vector_type(const cx_type *type) {
    const char *name = cx_member_name(cx_type_member(type, 0));
    return name && strcmp(name, "(elements)") == 0;
}
