#include "frontend/sema/expr/builtin_member.h"

#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/traits/representation.h"

static Expr *make_bool(Sema *sema, bool value, Loc loc) {
    return expr_make_integer(sema_get_basic_type(sema, BASIC_BOOL), value, loc);
}

/* Whether the variable points to `field`, or into the anonymous union that `field` is. */
static Expr *build_designates_test(Sema *sema, Local *pointer, const Field *field, Loc loc) {
    const Type *type = pointer->type;
    if (!field->name && type_is_union(field->type)) {
        const Record *variants = field->type->record;
        Expr *any = make_bool(sema, false, loc);
        for (uint32_t i = 0; i < variants->fields.count; ++i)
            any = expr_make_binary(
                OP_LOGICAL_OR, any,
                build_designates_test(sema, pointer, variants->fields.items[i], loc), loc);
        return any;
    }
    if (field->is_bit_field || field->type->unqualified != type->pointee->unqualified)
        return make_bool(sema, false, loc);
    const Record *holder = get_field_declaring_class(type->owner->record);
    Expr *member = expr_new(EXPR_MEMBER_POINTER,
                            type_get_member_pointer(holder->type, type->pointee), false, loc);
    member->member.field = field;
    member = build_c_style_cast(sema, type, make_prvalue(member), loc).expr;
    return member ? expr_make_binary(OP_EQUAL, expr_make_load(expr_make_local(pointer, loc)),
                                     member, loc)
                  : make_bool(sema, false, loc);
}

/* NULL unless the pointer's class has standard layout. */
static const Record *find_standard_layout_fields(Sema *sema, const Expr *pointer) {
    const Type *owner = pointer->type->owner;
    return type_is_standard_layout(sema, owner) ? get_field_declaring_class(owner->record) : NULL;
}

Expr *build_is_first_member(Sema *sema, Expr *pointer, Loc loc) {
    const Record *record = find_standard_layout_fields(sema, pointer);
    Local *local = declare_operand_local(sema, pointer);
    Expr *result = make_bool(sema, false, loc);
    for (uint32_t i = 0; record && i < record->fields.count && (!i || record->is_union); ++i)
        result =
            expr_make_binary(OP_LOGICAL_OR, result,
                             build_designates_test(sema, local, record->fields.items[i], loc), loc);
    return expr_make_let(local, pointer, result);
}

Expr *build_is_corresponding_member(Sema *sema, Expr *first, Expr *second, Loc loc) {
    const Record *a = find_standard_layout_fields(sema, first),
                 *b = find_standard_layout_fields(sema, second);
    Local *x = declare_operand_local(sema, first), *y = declare_operand_local(sema, second);
    Expr *result = make_bool(sema, false, loc);
    uint32_t count =
        a && b && !a->is_union && !b->is_union ? count_common_initial_fields(sema, a, b) : 0;
    for (uint32_t i = 0; i < count; ++i) {
        Expr *both = expr_make_binary(OP_LOGICAL_AND,
                                      build_designates_test(sema, x, a->fields.items[i], loc),
                                      build_designates_test(sema, y, b->fields.items[i], loc), loc);
        result = expr_make_binary(OP_LOGICAL_OR, result, both, loc);
    }
    return expr_make_let(x, first, expr_make_let(y, second, result));
}
