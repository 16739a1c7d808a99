#include "interp/handler.h"

/* [conv.qual], [conv.fctptr]: whether what `from` points to may be pointed to as a `to`. */
static bool pointee_converts(const Type *from, const Type *to, bool is_const_so_far) {
    if ((from->qualifiers & ~to->qualifiers) ||
        (from->qualifiers != to->qualifiers && !is_const_so_far))
        return false;
    if (from->unqualified == to->unqualified) return true;
    if (from->kind != to->kind) return false;
    if (from->kind == TYPE_FUNCTION) {
        Signature signature = *from->signature;
        signature.is_noexcept = false;
        return type_get_function(&signature) == to;
    }
    bool is_pointer = from->kind == TYPE_POINTER ||
                      (from->kind == TYPE_MEMBER_POINTER && from->owner == to->owner);
    return is_pointer && pointee_converts(from->pointee, to->pointee,
                                          is_const_so_far && (to->qualifiers & QUAL_CONST));
}

static bool is_public_base(Vm *vm, const Type *derived, const Type *base) {
    if (derived->kind != TYPE_RECORD || base->kind != TYPE_RECORD || !derived->record->is_complete)
        return false;
    ArenaMark mark = arena_mark(&vm->scratch);
    BasePath path = {0};
    bool is_public = record_find_base(&vm->scratch, derived->record, base->record, &path) == 1;
    for (uint32_t i = 0; is_public && i < path.count; ++i)
        is_public = path.items[i]->access == ACCESS_PUBLIC;
    arena_rewind(&vm->scratch, mark);
    return is_public;
}

bool handler_matches(Vm *vm, const Type *handler, const Type *thrown) {
    if (!handler) return true;
    const Type *type = type_without_reference(handler);
    if (type->unqualified == thrown || is_public_base(vm, thrown, type)) return true;
    if (type->kind != TYPE_POINTER && type->kind != TYPE_MEMBER_POINTER) return false;
    if (type != handler && !(type->qualifiers & QUAL_CONST)) return false;
    if (thrown->kind != type->kind) return thrown->kind == TYPE_NULLPTR;
    const Type *from = thrown->pointee, *to = type->pointee;
    if (type->kind == TYPE_MEMBER_POINTER)
        return thrown->owner == type->owner && pointee_converts(from, to, true);
    if (pointee_converts(from, to, true)) return true;
    return !(from->qualifiers & ~to->qualifiers) &&
           ((to->kind == TYPE_VOID && from->kind != TYPE_FUNCTION) || is_public_base(vm, from, to));
}
