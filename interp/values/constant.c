/* Values as trees of constants, in the normal form that bytecode/ast/constant.h compares. */
#include "bytecode/ast/constant.h"

#include "interp/object.h"
#include "interp/value.h"

#include <string.h>

static Arena *get_node_arena(View view) { return view.vm->program->node_arena; }

static Expr *make_index_constant(View view, uint64_t index, Loc loc) {
    return expr_make_integer(type_get_ptrdiff_t(view.vm->program), index, loc);
}

static BasePath make_single_base_path(Arena *arena, const Base *base) {
    BasePath path = {0};
    vec_push(arena, &path, base);
    return path;
}

static Expr *apply_path_entry(View view, Expr *object, const PathEntry *entry, Loc loc) {
    if (entry->field) return expr_make_field(object, entry->field, loc);
    if (entry->base)
        return expr_make_base_cast(object, make_single_base_path(get_node_arena(view), entry->base),
                                   loc);
    return expr_make_element(object, make_index_constant(view, entry->index, loc), loc);
}

static Expr *cast_to_type(Expr *expr, const Type *type, Loc loc) {
    if (expr->type == type) return expr;
    bool is_to_void = !expr->is_glvalue && type->pointee->kind == TYPE_VOID;
    return expr_make_cast(is_to_void ? CAST_TO_VOID_POINTER : CAST_NO_OP, expr, type, loc);
}

static Expr *make_non_constant_address(const Type *type, bool is_glvalue, Loc loc) {
    return expr_make_fail(type, is_glvalue, REASON_NOT_CONSTANT,
                          "the object has no constant address", loc);
}

static Expr *make_glvalue_constant(View object, const Type *type, Loc loc) {
    Address address = address_of(object);
    if (address.function) return expr_make_function(address.function, loc);
    if (!address.global) return make_non_constant_address(type, true, loc);
    Expr *expr = expr_make_global(address.global, loc);
    SubobjectPath path = view_get_path(object);
    for (uint32_t i = 0; i < path.count; ++i)
        expr = apply_path_entry(object, expr, &path.items[i], loc);
    vec_free(object.vm->memory, &path);
    return expr;
}

static Expr *make_reinterpreted_constant(View object, const Type *type, Loc loc) {
    Address address = address_of(object);
    Expr *expr = make_index_constant(object, address.offset, loc);
    if (address.kind != ADDRESS_INTEGER) {
        const Type *bytes = type_get_pointer(type_get_basic(type->program, BASIC_CHAR));
        Expr *start = expr_make_address(make_glvalue_constant(object, type->pointee, loc), loc);
        expr = expr_make_binary(OP_ADD, expr_make_cast(CAST_REINTERPRET, start, bytes, loc), expr,
                                loc);
    }
    return expr_make_cast(CAST_REINTERPRET, expr, type, loc);
}

static Expr *make_pointer_constant(View object, const Type *type, Loc loc) {
    if (pointer_is_null(object.pointer)) return expr_make_zero(type, loc);
    if (pointer_get_subobject_id(object.pointer) == SUBOBJECT_ID_RAW)
        return make_reinterpreted_constant(object, type, loc);
    Expr *glvalue = make_glvalue_constant(object, type->pointee, loc);
    Expr *pointer =
        glvalue->kind == EXPR_DEREF ? glvalue->operand : expr_make_address(glvalue, loc);
    if (view_is_past_non_array_object(object))
        pointer = expr_make_binary(OP_ADD, pointer, make_index_constant(object, 1, loc), loc);
    return cast_to_type(pointer, type, loc);
}

static Expr *make_member_pointer_constant(const MemberPointer *member, const Type *pointee,
                                          Loc loc) {
    const Type *type = type_get_member_pointer(member->owner->type, pointee);
    if (!member->from) {
        Expr *expr = expr_new(EXPR_MEMBER_POINTER, type, false, loc);
        expr->member.field = member->field;
        expr->member.function = member->function;
        return expr;
    }
    CastKind kind = member->is_to_base ? CAST_MEMBER_TO_BASE : CAST_MEMBER_TO_DERIVED;
    Expr *expr =
        expr_make_cast(kind, make_member_pointer_constant(member->from, pointee, loc), type, loc);
    expr->cast.path = make_single_base_path(type->program->node_arena, member->base);
    return expr;
}

static bool has_same_bytes(View a, View b) {
    return memcmp(object_get_bytes(a.vm, a.pointer), object_get_bytes(b.vm, b.pointer),
                  object_get_size(a.vm, a.pointer)) == 0;
}

/* The last element becomes the filler, which replaces the run of equal trailing elements. */
static Expr *make_array_constant(View view, const Type *type, Loc loc) {
    Expr *expr = expr_new(EXPR_ARRAY, type, false, loc);
    uint64_t count = view_get_length(view);
    if (!count) return expr;
    View last = view_get_element(view, --count);
    expr->array.filler = view_to_constant(last, loc);
    while (count && has_same_bytes(view_get_element(view, count - 1), last)) --count;
    ExprList *elements = &expr->array.elements;
    vec_reserve(get_node_arena(view), elements, count);
    for (uint64_t i = 0; i < count; ++i)
        vec_push(get_node_arena(view), elements, view_to_constant(view_get_element(view, i), loc));
    while (elements->count && constant_equal(vec_last(elements), expr->array.filler))
        --elements->count;
    return expr;
}

static Expr *make_base_constant(View derived, const Base *base, Loc loc);

/* Builds the aggregate without its virtual bases. */
static Expr *make_non_virtual_constant(View view, const Type *type, Loc loc) {
    const Record *record = type->record;
    Expr *expr = expr_new(EXPR_AGGREGATE, type, false, loc);
    ExprList *elements = &expr->aggregate.elements;
    if (record->is_union) expr->aggregate.active = view_get_active_member(view);
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *base = record->bases.items[i];
        vec_push(get_node_arena(view), elements,
                 base->is_virtual ? NULL : make_base_constant(view, base, loc));
    }
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        if (record->is_union && field != expr->aggregate.active) continue;
        vec_push(get_node_arena(view), elements,
                 field_is_padding(field) ? NULL
                                         : view_to_constant(view_get_field(view, field), loc));
    }
    return expr;
}

static Expr *make_base_constant(View derived, const Base *base, Loc loc) {
    View view = view_get_base(derived, base);
    return view_get_state(view) == VIEW_READY
               ? make_non_virtual_constant(view, base->record->type, loc)
               : expr_make_indeterminate(base->record->type, loc);
}

static Expr *make_record_constant(View view, const Type *type, Loc loc) {
    Expr *expr = make_non_virtual_constant(view, type, loc);
    for (uint32_t i = 0; i < type->record->virtual_bases.count; ++i)
        vec_push(get_node_arena(view), &expr->aggregate.elements,
                 make_base_constant(view, type->record->virtual_bases.items[i], loc));
    return expr;
}

Expr *view_to_constant(View view, Loc loc) {
    const Type *type = view_get_type(view)->unqualified;
    if (type->kind == TYPE_VOID || type->kind == TYPE_NULLPTR) return expr_make_zero(type, loc);
    if (view_get_state(view) != VIEW_READY) return expr_make_indeterminate(type, loc);
    switch (type->kind) {
    case TYPE_FLOAT: return expr_make_real(type, view_get_real(view), loc);
    case TYPE_POINTER: return make_pointer_constant(view_get_referent(view), type, loc);
    case TYPE_LVALUE_REFERENCE:
    case TYPE_RVALUE_REFERENCE:
        return cast_to_type(make_glvalue_constant(view_get_referent(view), type->pointee, loc),
                            type->pointee, loc);
    case TYPE_MEMBER_POINTER: {
        const MemberPointer *member = view_get_member_pointer(view);
        return member ? make_member_pointer_constant(member, type->pointee, loc)
                      : expr_make_zero(type, loc);
    }
    case TYPE_ARRAY:
    case TYPE_COMPLEX: return make_array_constant(view, type, loc);
    case TYPE_RECORD: return make_record_constant(view, type, loc);
    default: return expr_make_integer(type, view_get_integer(view), loc);
    }
}
