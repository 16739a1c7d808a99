/* value.h: reading the results of evaluations.
 *
 * A Value owns a result's storage until it is released. A View refers to an object or subobject in
 * a Value or in any other storage of the Vm; it is trivially copyable and valid while that storage
 * is. Reading checks no rule of [expr.const] and modifies nothing. */
#ifndef INTERP_VALUE_H
#define INTERP_VALUE_H

#include "interp/evaluate.h"
#include "interp/pointer.h"

typedef struct View {
    Vm *vm;
    Pointer pointer;
} View;

/* The view has reference type if a glvalue was evaluated. */
View value_get_view(const Value *value);
/* Appends the text that vm_evaluate_and_show produced for `value`, if any. */
void value_print(StringBuffer *text, const Value *value);
/* Accepts NULL. */
void value_release(Value *value);
/* `global` must be initialized. */
View view_from_global(Vm *vm, const Global *global);

typedef enum ViewState { VIEW_DEAD, VIEW_INDETERMINATE, VIEW_UNKNOWN, VIEW_READY } ViewState;

const Type *view_get_type(View view);
/* A live class or array is VIEW_READY, whatever the state of its subobjects. The accessors below
 * require VIEW_READY. */
ViewState view_get_state(View view);
/* Extended to 128 bits. */
Uint128 view_get_integer(View view);
Real view_get_real(View view);
uint64_t view_get_length(View array);
View view_get_element(View array, uint64_t index);
View view_get_field(View record, const Field *field);
View view_get_base(View record, const Base *base);
/* NULL if there is none. */
const Field *view_get_active_member(View record);
/* Returns NULL for a null member pointer. */
const MemberPointer *view_get_member_pointer(View view);
/* Reads any scalar or reference into `slots`. */
void view_get_slots(View view, Slot *slots);

typedef enum AddressKind {
    ADDRESS_NULL,
    ADDRESS_GLOBAL,
    ADDRESS_FUNCTION,
    ADDRESS_INTEGER, /* reinterpreted from the number in `offset` */
    ADDRESS_LOCAL,   /* in storage that an evaluation made, or of an unknown object */
    ADDRESS_DANGLING,
} AddressKind;

typedef struct Address {
    AddressKind kind;
    Global *global;
    Function *function;
    uint64_t offset; /* in the target's bytes, from the start of the complete object */
    bool is_past_end;
} Address;

/* Selects a member, a base, or else element `index`. */
typedef struct PathEntry {
    const Field *field;
    const Base *base;
    uint32_t index;
} PathEntry;
typedef VEC(PathEntry) SubobjectPath;

/* Returns the target of a pointer or reference, which need not be an object. The next three
 * functions accept such a view. */
View view_get_referent(View pointer);
Address address_of(View object);
/* Returns the path from the complete object. The caller frees it with the context's Memory. */
SubobjectPath view_get_path(View object);
/* Whether `object` is one past a non-array object; view_get_path then leads to that object. */
bool view_is_past_non_array_object(View object);
Address view_get_address(View pointer);
/* Sets `*object` to `pointer`[`index`]; returns false if that is out of bounds. Initializes the
 * global that it points into, if needed. */
bool view_dereference(View pointer, int64_t index, View *object);

/* The value as source: 42, 'a', Color::red, "text", {.x = 1}, &table[2].x. With a `limit`, long
 * parts are truncated with "..." at about that many characters; 0 prints all. */
void view_print(StringBuffer *text, View view, size_t limit);

/* Converts a VIEW_READY permitted result to a constant tree in canonical form, so that equal values
 * ([temp.type]) give trees that constant_equal accepts. A reference gives a glvalue. */
Expr *view_to_constant(View view, Loc loc);

#endif
