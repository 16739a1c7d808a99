/* attribute.h: what attributes do to declarations and types.
 *
 * parse/attributes.def lists them. One that affects a layout, a type or a value is applied here, or
 * is an `unsupported` error. Failures are reported, and give false or NULL. */
#ifndef FRONTEND_SEMA_ATTRIBUTE_ATTRIBUTE_H
#define FRONTEND_SEMA_ATTRIBUTE_ATTRIBUTE_H

#include "frontend/sema/sema.h"
#include "frontend/syntax/attribute_table.h"

typedef struct Attributes {
    uint32_t align;         /* the strictest, or 0 */
    const Name *visibility; /* its argument's token, or NULL */
    bool has_alignas;
    bool is_packed, has_ms_bit_fields, may_overlap, is_weak, is_transparent;
} Attributes;

/* attribute.c */
/* Adds what a list of ATTRIBUTEs on `entity` says, and marks the entity if it is unavailable. */
bool attributes_read(Sema *sema, const Syntax *list, Entity *entity, Attributes *attributes);
/* The same for both lists of a declaration, once `entity` has its type. It also records the
 * alignments that typedefs gave that type. `specifiers` and `declarator` may be NULL. */
bool attributes_read_declaration(Sema *sema, Entity *entity, const Syntax *specifiers,
                                 const Syntax *declarator, Attributes *attributes);
/* The same for a specialization of an alias template, which has no entity. */
bool attributes_read_alias_template(Sema *sema, const Specialization *alias,
                                    const Syntax *specifiers, const Syntax *declarator,
                                    const Type *type);
/* Reports the use of an `unavailable` entity, unless the use is inside another one. */
bool check_entity_available(Sema *sema, const Entity *entity, Loc loc);
/* In the function's first declaration; or NULL. */
const Syntax *function_find_attribute(const Entity *function, AttributeKind kind);
/* Of two declarations of one function. Versions for different processors are unsupported. */
bool check_redeclared_attributes(Sema *sema, const Entity *earlier, const Entity *later);
/* `declared` is one declaration of the explicit specialization `function`. */
bool check_specialization_attributes(Sema *sema, const Entity *function, const Entity *declared);

/* check.c */
/* The arguments of one ATTRIBUTE on `entity`, and whether it applies to that entity. */
bool attribute_check(Sema *sema, const Syntax *attribute, Entity *entity);

/* type_attribute.c */
/* Applies `mode` and `vector_size`, and reports those that are unsupported. Passes NULL through. */
const Type *attributes_apply_to_type(Sema *sema, const Syntax *list, const Type *type);
/* Reports an attribute that would change `type` in a way that cxeval does not model. */
bool check_attribute_supported(Sema *sema, const Syntax *attribute, const Type *type);
/* The first function type in a declaration's whole `type` takes its calling convention. */
const Type *apply_calling_convention(Sema *sema, const Syntax *specifiers, const Syntax *declarator,
                                     const Type *type);

/* type_alignment.c: a Type is uniqued and cannot carry the alignment that a typedef was given. So
 * that is recorded for each declaration, and followed through the syntax that names it. */
/* `key` is an Entity or an alias template's Specialization, declared with this `type`. If
 * `own_align` is not 0, it is an alias with that alignment. */
bool record_type_alignments(Sema *sema, const void *key, const Type *type, uint32_t own_align,
                            const Syntax *specifiers, Loc loc);
/* Gives `earlier` the alignments of a declaration that redeclares it, unless they are weaker. */
void merge_type_alignments(Sema *sema, const Entity *earlier, const Entity *later);
/* These give 0 where the Type's own alignment holds. */
uint32_t get_declared_type_alignment(Sema *sema, const Entity *entity);
/* Of a TYPE_ID or an expression, which has `type`. */
uint32_t get_written_type_alignment(Sema *sema, const Syntax *syntax, const Type *type);

#endif
