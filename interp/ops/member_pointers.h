/* member_pointers.h: the handlers that form, convert, compare and apply pointers to members. */
#ifndef INTERP_OPS_MEMBER_POINTERS_H
#define INTERP_OPS_MEMBER_POINTERS_H

#include "interp/ops/operation.h"

OPERATION(MemberOf);
OPERATION(MemberCast);
OPERATION(SameMember);
OPERATION(Apply);

/* Moves `object` to the subobject that declares the member. */
bool find_member_owner(Vm *vm, Pointer *object, const MemberPointer *member);

#endif
