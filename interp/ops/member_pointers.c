#include "interp/ops/member_pointers.h"

#include "interp/access.h"
#include "interp/failure.h"

static bool is_same_member_pointer(const void *item, const void *key) {
    const MemberPointer *a = item, *b = key;
    return a->field == b->field && a->function == b->function && a->from == b->from &&
           a->base == b->base && a->owner == b->owner;
}

static const MemberPointer *intern_member_pointer(Vm *vm, MemberPointer key) {
    uint64_t hash = hash_pointer(hash_pointer(hash_pointer(0, key.field), key.function), key.owner);
    MemberPointer *member = hash_set_find(&vm->member_pointers, hash, is_same_member_pointer, &key);
    if (!member) {
        member = arena_copy(&vm->arena, &key, sizeof key);
        hash_set_add(&vm->arena, &vm->member_pointers, hash, member);
    }
    return member;
}

OPERATION(MemberOf) {
    const Expr *expr = pc->expr;
    const Record *owner =
        expr->member.function ? expr->member.function->owner : expr->type->owner->record;
    fp[pc->to].member = intern_member_pointer(
        vm, (MemberPointer){expr->member.field, expr->member.function, owner});
    return true;
}

static DiagnosticArg arg_member(const MemberPointer *member) {
    return arg_name(member->field ? member->field->name : member->function->name);
}

/* [conv.mem], [expr.static.cast]: each conversion undoes the previous one or continues in the same
 * direction. */
OPERATION(MemberCast) {
    const BasePath *path = &pc->expr->cast.path;
    bool is_to_base = pc->expr->cast.kind == CAST_MEMBER_TO_BASE;
    const MemberPointer *member = fp[pc->a].member;
    for (uint32_t i = 0; member && i < path->count; ++i) {
        const Base *base = path->items[is_to_base ? i : path->count - 1 - i];
        const Record *owner = is_to_base ? base->record : base->owner;
        if (!member->from || member->is_to_base == is_to_base)
            member = intern_member_pointer(vm, (MemberPointer){member->field, member->function,
                                                               owner, member, base, is_to_base});
        else if (member->base == base)
            member = member->from;
        else
            return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bad_member_cast, arg_member(member),
                                                  arg_type(owner->type)));
    }
    return fp[pc->to].member = member, true;
}

static bool have_same_path(const MemberPointer *a, const MemberPointer *b) {
    for (; a->from && b->from; a = a->from, b = b->from)
        if (a->base != b->base) return false;
    return !a->from && !b->from;
}

/* [expr.eq]: the members of one union are equal. */
OPERATION(SameMember) {
    const MemberPointer *a = fp[pc->a].member, *b = fp[pc->b].member;
    if (!a || !b) return fp[pc->to].u64 = a == b, true;
    if (a->function && (a->function->is_virtual || b->function->is_virtual))
        return vm_fail(
            vm, PARTIAL_DIAGNOSTIC(msg_virtual_members_compared,
                                   arg_function((a->function->is_virtual ? a : b)->function)));
    fp[pc->to].u64 = a == b || (a->field && a->field->owner->is_union &&
                                a->field->owner == b->field->owner && have_same_path(a, b));
    return true;
}

bool find_member_owner(Vm *vm, Pointer *object, const MemberPointer *member) {
    if (!member) return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_null_member_pointer, {0}));
    if (!access_require_object(vm, object, "access to a member of")) return false;
    for (; member->from; member = member->from) {
        if (!member->is_to_base)
            *object = object_get_base(vm, *object, member->base);
        else if (!object_cast_to_derived(vm, object, member->base))
            return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_member_not_there, ARG_OBJECT(vm, *object),
                                                  arg_type(member->base->owner->type),
                                                  arg_member(member)));
    }
    return true;
}

/* Looks through anonymous members too. */
static bool find_field(const Record *record, const Field *field, Pointer *pointer) {
    if (record == field->owner) return *pointer = object_get_field(*pointer, field), true;
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *anonymous_member = record->fields.items[i];
        if (anonymous_member->name || anonymous_member->type->kind != TYPE_RECORD) continue;
        Pointer inner = object_get_field(*pointer, anonymous_member);
        if (find_field(anonymous_member->type->record, field, &inner))
            return *pointer = inner, true;
    }
    return false;
}

OPERATION(Apply) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    const MemberPointer *member = fp[pc->b].member;
    if (!find_member_owner(vm, &pointer, member)) return false;
    if (find_field(object_get_type(vm, pointer)->record, member->field, &pointer))
        return slot_set_pointer(fp + pc->to, pointer), true;
    return vm_fail(vm,
                   PARTIAL_DIAGNOSTIC(msg_member_not_there, ARG_OBJECT(vm, pointer),
                                      arg_type(member->field->owner->type), arg_member(member)));
}
