/* record.h: record descriptors: bases, fields, layout and virtual functions.
 *
 * A record is declared, given its members, then completed, which lays it out under the Itanium ABI.
 * The evaluator needs nothing else to construct, destroy, convert and dispatch. */
#ifndef BYTECODE_AST_RECORD_H
#define BYTECODE_AST_RECORD_H

#include "bytecode/ast/type.h"

typedef enum Access { ACCESS_PUBLIC, ACCESS_PROTECTED, ACCESS_PRIVATE } Access;

typedef struct Base {
    Record *owner; /* the class derived from `record` */
    Record *record;
    uint32_t index; /* in owner->bases, or in owner->virtual_bases for an entry of that list */
    Access access;
    bool is_virtual;
    uint64_t offset; /* in bytes; of a virtual base, in a complete `owner` */
} Base;

struct Field {
    Record *owner;
    const Name *name; /* NULL for an anonymous struct or union, and for an unnamed bit-field */
    const Type *type;
    Loc loc;
    Origin origin;
    uint32_t index; /* in owner->fields */
    uint32_t bit_width;
    uint32_t required_align; /* from alignas, or 0 */
    uint32_t type_align;     /* if not 0, it replaces the alignment of `type` */
    Access access;
    bool is_bit_field, is_mutable, is_packed, may_overlap /* [[no_unique_address]] */;
    uint64_t bit_offset;
};

/* Bases, each a direct base of the one before. */
typedef VEC(const Base *) BasePath;

struct Record {
    const Name *name;
    const Type *type;
    Loc loc;
    Origin origin;
    VEC(Base *) bases;
    VEC(Field *) fields;
    VEC(Function *) virtuals; /* declared in this class, overriders and its destructor included */
    Function *destructor;     /* NULL if trivial */

    /* Set by the caller before record_complete. */
    bool is_union;
    bool is_c;                           /* an empty one has size 0 */
    bool is_pod_for_layout;              /* its tail padding is never reused */
    bool is_packed, has_external_layout; /* the last: offsets, size and align are preset */
    bool has_ms_bit_fields;              /* Microsoft's rules, as under the attribute ms_struct */
    uint32_t required_align, max_field_align;

    /* Set by the caller at any time before evaluation. */
    bool has_trivial_default_constructor; /* see [class.union.general] */
    bool has_operator_delete;             /* it or a base declares operator delete */
    Function *what_function; /* a non-virtual what(), called to describe an uncaught exception */

    /* Set by record_complete. */
    bool is_complete, is_empty, is_polymorphic, is_dynamic /* has a virtual pointer */;
    VEC(Base *) virtual_bases; /* direct and indirect, in order of construction */
    uint64_t size, data_size, base_size;
    uint32_t align, base_align;
    const Base *primary_base;
    bool has_empty_subobject; /* it or a subobject is of an empty class */
    uint32_t depth;           /* of its longest chain of bases */
    const Function *pure_overrider;
};

Record *record_declare(Program *program, const Name *name, bool is_union, Loc loc);
Base *record_add_base(Record *record, Record *base, Access access, bool is_virtual);
/* The last field may be an array of unknown length. */
Field *record_add_field(Record *record, const Name *name, const Type *type, Loc loc);
/* Marks `method` virtual. Its `overrides` list the functions that it overrides. */
void record_add_virtual(Record *record, Function *method);
/* Returns false if `record` is too large for the target. */
bool record_complete(Record *record);

static inline bool type_is_union(const Type *type) {
    return type->kind == TYPE_RECORD && type->record->is_union;
}

static inline bool field_is_padding(const Field *field) {
    return field->is_bit_field && !field->name;
}

/* Whether `base` is a proper base of `derived`, however ambiguous or inaccessible. */
bool record_derives_from(const Record *derived, const Record *base);
/* Returns the number of `base` subobjects in `derived`: 0, 1, or 2 for more. Sets `*path` to the
 * most accessible path to one of them. If `base` is `derived`, the count is 1 and the path is
 * empty. */
int record_find_base(Arena *arena, const Record *derived, const Record *base, BasePath *path);
/* Returns the final overrider of `method` for the subobject at `path` in a complete `dynamic`, and
 * sets `*overrider_path` to the path to the overrider's own subobject. Returns NULL if there is no
 * unique one, [class.virtual]. */
Function *record_find_final_overrider(Arena *arena, const Record *dynamic, BasePath path,
                                      const Function *method, BasePath *overrider_path);
/* Returns a pure final overrider, which makes `record` abstract; or NULL. */
const Function *record_get_pure_overrider(const Record *record);
/* Returns a virtual function with no unique final overrider in `record`, or NULL. */
const Function *record_find_ambiguous_overrider(const Record *record);

#endif
