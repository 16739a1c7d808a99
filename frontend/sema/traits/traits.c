/* traits.c: each trait of traits.def, and the elaboration that they share. */
#include "frontend/sema/expr/traits.h"

#include "frontend/sema/c/types.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/traits/operations.h"
#include "frontend/sema/traits/representation.h"

#include <stdlib.h>
#include <string.h>

#include "frontend/sema/traits/messages.def"

typedef struct Query {
    Sema *sema;
    Loc loc;
    TypeList types;
    const Type *type, *other; /* the first two */
    uint64_t dimension;
} Query;

/* Categories, [meta.unary.cat] and [meta.unary.comp]. */

static bool is_array(const Query *query) { return query->type->kind == TYPE_ARRAY; }
/* The libraries' own definitions, by T[] and T[N], match no array of zero length. */
static bool is_standard_array(const Query *query) { return is_array(query) && query->type->length; }
static bool is_function(const Query *query) { return query->type->kind == TYPE_FUNCTION; }
static bool is_pointer(const Query *query) { return query->type->kind == TYPE_POINTER; }
static bool is_lvalue_reference(const Query *query) {
    return query->type->kind == TYPE_LVALUE_REFERENCE;
}
static bool is_rvalue_reference(const Query *query) {
    return query->type->kind == TYPE_RVALUE_REFERENCE;
}
static bool is_member_pointer(const Query *query) {
    return query->type->kind == TYPE_MEMBER_POINTER;
}
static bool is_enum(const Query *query) { return query->type->kind == TYPE_ENUM; }
static bool is_void(const Query *query) { return query->type->kind == TYPE_VOID; }
static bool is_floating_point(const Query *query) { return query->type->kind == TYPE_FLOAT; }
static bool is_object(const Query *query) { return type_is_object(query->type); }
static bool is_reference(const Query *query) { return type_is_reference(query->type); }
static bool is_scalar(const Query *query) { return type_is_scalar(query->type); }
static bool is_arithmetic(const Query *query) { return type_is_arithmetic(query->type); }
static bool is_integral(const Query *query) { return type_is_integral(query->type); }
static bool is_const(const Query *query) { return query->type->qualifiers & QUAL_CONST; }
static bool is_volatile(const Query *query) { return query->type->qualifiers & QUAL_VOLATILE; }
static bool is_unbounded_array(const Query *query) {
    return is_array(query) && query->type->length == UNKNOWN_LENGTH;
}
static bool is_bounded_array(const Query *query) {
    return is_standard_array(query) && !is_unbounded_array(query);
}
static bool is_member_function_pointer(const Query *query) {
    return is_member_pointer(query) && query->type->pointee->kind == TYPE_FUNCTION;
}
static bool is_member_object_pointer(const Query *query) {
    return is_member_pointer(query) && !is_member_function_pointer(query);
}
static bool is_scoped_enum(const Query *query) {
    return is_enum(query) && query->type->enumeration->is_scoped;
}
static bool is_union(const Query *query) {
    return query->type->kind == TYPE_RECORD && query->type->record->is_union;
}
static bool is_class(const Query *query) {
    return query->type->kind == TYPE_RECORD && !is_union(query) && !type_is_vector(query->type);
}
static bool is_fundamental(const Query *query) {
    return is_arithmetic(query) || is_void(query) || query->type->kind == TYPE_NULLPTR;
}
static bool is_compound(const Query *query) { return !is_fundamental(query); }
static bool is_signed(const Query *query) {
    return is_floating_point(query) || (is_integral(query) && query->type->is_signed);
}
static bool is_unsigned(const Query *query) {
    return is_integral(query) && !query->type->is_signed;
}
static bool is_referenceable(const Query *query) {
    return is_function(query)
               ? !query->type->signature->this_qualifiers && !query->type->signature->ref
               : !is_void(query);
}

/* Properties, [meta.unary.prop]. */

static bool is_abstract(const Query *query) {
    return is_class(query) && type_is_abstract(query->sema, query->type);
}
static bool is_empty(const Query *query) {
    return is_class(query) && query->type->record->is_empty;
}
static bool is_final(const Query *query) {
    return query->type->kind == TYPE_RECORD && get_class(query->type)->is_final;
}
static bool is_polymorphic(const Query *query) {
    return is_class(query) && query->type->record->is_polymorphic;
}
static bool has_virtual_destructor(const Query *query) {
    return is_class(query) && query->type->record->destructor &&
           query->type->record->destructor->is_virtual;
}
static bool is_aggregate(const Query *query) {
    return is_array(query) || type_is_aggregate(query->sema, query->type);
}
static bool is_literal_type(const Query *query) {
    return type_is_literal(query->sema, query->type);
}
static bool is_standard_layout(const Query *query) {
    return is_object(query) && type_is_standard_layout(query->sema, query->type);
}
static bool is_trivial(const Query *query) {
    return is_object(query) && type_is_trivial(query->sema, query->type);
}
static bool is_trivially_copyable(const Query *query) {
    return is_object(query) && type_is_trivially_copyable(query->sema, query->type);
}
static bool is_implicit_lifetime(const Query *query) {
    return (query->type->kind != TYPE_RECORD ||
            type_require_complete(query->sema, query->type, query->loc)) &&
           type_is_implicit_lifetime(query->sema, query->type);
}
static bool is_pod(const Query *query) { return is_trivial(query) && is_standard_layout(query); }
static bool has_unique_object_representations(const Query *query) {
    return is_object(query) && type_has_unique_bytes(query->sema, query->type);
}
static bool has_trivial_destructor(const Query *query) {
    return type_get_innermost_element(query->type)->kind == TYPE_RECORD
               ? !type_get_innermost_element(query->type)->record->destructor
               : is_object(query) || is_reference(query);
}
/* These older traits ask what a class declares, whether or not it can be called. */
static bool has_special(const Query *query, SpecialMember kind, bool only_nothrow) {
    const Type *element = type_get_innermost_element(query->type);
    if (kind == SPECIAL_COPY_ASSIGNMENT && is_const(query)) return false;
    if (element->kind == TYPE_RECORD)
        return class_has_trivial_specials(query->sema, element, kind, only_nothrow);
    return is_object(query) || (is_reference(query) && kind == SPECIAL_COPY_CONSTRUCTOR);
}
static bool has_trivial_constructor(const Query *query) {
    return has_special(query, SPECIAL_DEFAULT_CONSTRUCTOR, false);
}
static bool has_trivial_copy(const Query *query) {
    return has_special(query, SPECIAL_COPY_CONSTRUCTOR, false);
}
static bool has_trivial_assign(const Query *query) {
    return has_special(query, SPECIAL_COPY_ASSIGNMENT, false);
}
static bool has_nothrow_constructor(const Query *query) {
    return has_special(query, SPECIAL_DEFAULT_CONSTRUCTOR, true);
}
static bool has_nothrow_copy(const Query *query) {
    return has_special(query, SPECIAL_COPY_CONSTRUCTOR, true);
}
static bool has_nothrow_assign(const Query *query) {
    return has_special(query, SPECIAL_COPY_ASSIGNMENT, true);
}
static bool is_destructible(const Query *query) {
    return can_destroy(query->sema, query->type, OPERATION_VALID, query->loc);
}
static bool is_nothrow_destructible(const Query *query) {
    return can_destroy(query->sema, query->type, OPERATION_NOTHROW, query->loc);
}
static bool is_trivially_destructible(const Query *query) {
    return can_destroy(query->sema, query->type, OPERATION_TRIVIAL, query->loc);
}
static bool is_constructible(const Query *query) {
    return can_construct(query->sema, query->types, OPERATION_VALID, query->loc);
}
static bool is_nothrow_constructible(const Query *query) {
    return can_construct(query->sema, query->types, OPERATION_NOTHROW, query->loc);
}
static bool is_trivially_constructible(const Query *query) {
    return can_construct(query->sema, query->types, OPERATION_TRIVIAL, query->loc);
}
static bool is_assignable(const Query *query) {
    return can_assign(query->sema, query->type, query->other, OPERATION_VALID, query->loc);
}
static bool is_nothrow_assignable(const Query *query) {
    return can_assign(query->sema, query->type, query->other, OPERATION_NOTHROW, query->loc);
}
static bool is_trivially_assignable(const Query *query) {
    return can_assign(query->sema, query->type, query->other, OPERATION_TRIVIAL, query->loc);
}
static bool reference_constructs_from_temporary(const Query *query) {
    return is_reference(query) &&
           can_construct(query->sema, query->types, OPERATION_BINDS_TEMPORARY, query->loc);
}
static bool reference_converts_from_temporary(const Query *query) {
    return can_convert(query->sema, query->other, query->type, OPERATION_BINDS_TEMPORARY,
                       query->loc);
}

/* Relations, [meta.rel]. */

static bool is_same(const Query *query) { return query->type == query->other; }
static bool are_compatible(const Query *query) {
    return query->type->unqualified == query->other->unqualified;
}
static bool are_compatible_in_c(const Query *query) {
    return query->sema->language.is_c ? types_are_compatible(query->sema, query->type->unqualified,
                                                             query->other->unqualified)
                                      : are_compatible(query);
}
static bool is_convertible(const Query *query) {
    return can_convert(query->sema, query->type, query->other, OPERATION_VALID, query->loc);
}
static bool is_nothrow_convertible(const Query *query) {
    return can_convert(query->sema, query->type, query->other, OPERATION_NOTHROW, query->loc);
}
static bool is_layout_compatible(const Query *query) {
    return require_complete_operand(query->sema, query->type, query->loc) &&
           require_complete_operand(query->sema, query->other, query->loc) &&
           types_are_layout_compatible(query->sema, query->type, query->other);
}

static bool is_base_of(const Query *query) {
    const Type *derived = query->other;
    if (!is_class(query) || derived->kind != TYPE_RECORD || derived->record->is_union) return false;
    if (are_compatible(query)) return true;
    bool has_bases = get_class(derived)->state == CLASS_BEING_DEFINED ||
                     type_require_complete(query->sema, derived, query->loc);
    return has_bases && record_derives_from(derived->record, query->type->record);
}

static bool is_virtual_base_of(const Query *query) {
    if (!is_base_of(query) || are_compatible(query)) return false;
    const Record *derived = query->other->record;
    for (uint32_t i = 0; i < derived->virtual_bases.count; ++i)
        if (derived->virtual_bases.items[i]->record == query->type->record) return true;
    return false;
}

static bool is_pointer_interconvertible_base_of(const Query *query) {
    return is_base_of(query) &&
           (are_compatible(query) || type_is_standard_layout(query->sema, query->other));
}

static uint64_t get_array_rank(const Query *query) { return type_get_rank(query->type); }

static uint64_t get_array_extent(const Query *query) {
    const Type *type = query->type;
    for (uint64_t i = 0; i < query->dimension && type->kind == TYPE_ARRAY; ++i)
        type = type->element;
    return type->kind == TYPE_ARRAY && type->length != UNKNOWN_LENGTH ? type->length : 0;
}

/* Transformations, [meta.trans]. */

static const Type *remove_reference(const Query *query) {
    return type_without_reference(query->type);
}
static const Type *strip_const_volatile(const Type *type) {
    return type_with_qualifiers(type, type->qualifiers & ~(QUAL_CONST | QUAL_VOLATILE));
}
static const Type *remove_cv(const Query *query) { return strip_const_volatile(query->type); }
static const Type *remove_cvref(const Query *query) {
    return strip_const_volatile(remove_reference(query));
}
static const Type *remove_const(const Query *query) {
    return type_with_qualifiers(query->type, query->type->qualifiers & ~QUAL_CONST);
}
static const Type *remove_volatile(const Query *query) {
    return type_with_qualifiers(query->type, query->type->qualifiers & ~QUAL_VOLATILE);
}
static const Type *remove_extent(const Query *query) {
    return is_array(query) ? query->type->element : query->type;
}
static const Type *remove_all_extents(const Query *query) {
    return type_get_innermost_element(query->type);
}
static const Type *remove_pointer(const Query *query) {
    return is_pointer(query) ? query->type->pointee : query->type;
}
static const Type *add_pointer(const Query *query) {
    return is_referenceable(query) || is_void(query) ? type_get_pointer(remove_reference(query))
                                                     : query->type;
}
static const Type *add_lvalue_reference(const Query *query) {
    return is_referenceable(query) ? type_get_lvalue_reference(query->type) : query->type;
}
static const Type *add_rvalue_reference(const Query *query) {
    return is_referenceable(query) ? type_get_rvalue_reference(query->type) : query->type;
}
static const Type *decay_type(const Query *query) {
    return is_referenceable(query) ? type_decay(query->type) : query->type->unqualified;
}

static const Type *get_underlying_type(const Query *query) {
    if (is_enum(query) && query->type->enumeration->underlying)
        return type_get_representation(query->type);
    sema_error(query->sema, query->loc,
               PARTIAL_DIAGNOSTIC(msg_not_an_enumeration, arg_type(query->type)));
    return NULL;
}

/* Each signed integer type in Basic is followed by its unsigned one. */
static const Type *change_signedness(const Query *query, bool is_expected_signed) {
    const Type *type = type_get_representation(query->type);
    if (!type || type->kind != TYPE_INTEGER) {
        sema_error(query->sema, query->loc,
                   PARTIAL_DIAGNOSTIC(msg_has_no_sign, arg_type(query->type)));
        return NULL;
    }
    const Type *result = type_get_bit_int(query->sema->program, type->width, is_expected_signed);
    bool keeps_rank = !is_enum(query) && type->basic >= BASIC_SIGNED_CHAR;
    for (Basic basic = BASIC_INT128; type->basic != BASIC_NONE && basic >= BASIC_SIGNED_CHAR;
         basic -= 2) {
        bool fits = keeps_rank ? type->basic == basic || type->basic == basic + 1
                               : type_get_size(sema_get_basic_type(query->sema, basic)) ==
                                     type_get_size(type);
        if (fits) result = sema_get_basic_type(query->sema, basic + !is_expected_signed);
    }
    return type_with_qualifiers(result, query->type->qualifiers);
}

static const Type *make_signed(const Query *query) { return change_signedness(query, true); }
static const Type *make_unsigned(const Query *query) { return change_signedness(query, false); }

/* Which of a property's operands must be complete: classes, unions too, or arrays of them too. */
typedef enum Completeness {
    COMPLETE_ANY,
    COMPLETE_CLASS,
    COMPLETE_NO_ARRAY,
    COMPLETE_OBJECT
} Completeness;

typedef struct Trait {
    const char *name;
    uint32_t min_operands, max_operands;
    Completeness completeness;
    bool (*holds)(const Query *query);
    uint64_t (*count)(const Query *query);
    const Type *(*transform)(const Query *query);
} Trait;

static const Trait traits[] = {
#define PROPERTY(name, function, needs) {name, 1, 1, COMPLETE_##needs, .holds = (function)},
#define RELATION(name, function, min_operands, max_operands) \
    {name, min_operands, max_operands, .holds = (function)},
#define COUNT(name, function, operands) {name, operands, operands, .count = (function)},
#define TRANSFORM(name, function) {name, 1, 1, .transform = (function)},
#define SPECIAL(name) {name},
#include "frontend/sema/traits/traits.def"
};

static int compare_names(const void *name, const void *trait) {
    return strcmp(name, ((const Trait *)trait)->name);
}

static const Trait *find_trait(const char *name) {
    if (name[0] != '_' || name[1] != '_') return NULL;
    return bsearch(name, traits, COUNT_OF(traits), sizeof *traits, compare_names);
}

TraitResult find_trait_result(const char *name) {
    const Trait *trait = find_trait(name);
    if (!trait || !trait->max_operands) return NOT_A_TRAIT;
    return trait->transform ? TRAIT_GIVES_TYPE : TRAIT_GIVES_VALUE;
}

bool is_builtin_keyword(const char *name, Language language) {
    if (!language.is_c && !strcmp(name, "__builtin_types_compatible_p")) return false;
    return find_trait(name) &&
           (!language.is_c || strncmp(name, "__builtin_", strlen("__builtin_")) == 0);
}

static bool read_operand(Query *query, const Trait *trait, const Syntax *syntax) {
    Sema *sema = query->sema;
    if (trait->count && query->types.count) {
        const Expr *dimension =
            elaborate_integer_constant(sema, syntax, type_get_size_t(sema->program), "dimension");
        if (dimension) query->dimension = (uint64_t)dimension->integer;
        return dimension != NULL;
    }
    const Type *type = elaborate_undeduced_type(sema, syntax, "the operand of a type trait");
    if (type) vec_push(sema->arena, &query->types, type);
    return type != NULL;
}

static bool read_query(Sema *sema, const Trait *trait, const Syntax *syntax, Query *query) {
    *query = (Query){sema, sema_loc(sema, syntax)};
    ScopedSyntaxList operands = {0};
    if (!expand_list(sema, syntax->operand, &operands)) return false;
    if (operands.count < trait->min_operands || operands.count > trait->max_operands)
        return sema_error(sema, query->loc,
                          PARTIAL_DIAGNOSTIC(msg_trait_operand_count, arg_string(trait->name),
                                             arg_unsigned(operands.count)));
    Scope *scope = sema->env.scope;
    bool is_read = true;
    for (uint32_t i = 0; is_read && i < operands.count; ++i) {
        sema->env.scope = operands.items[i].scope;
        is_read = read_operand(query, trait, operands.items[i].syntax);
    }
    sema->env.scope = scope;
    if (!is_read || !query->types.count) return false;
    query->type = query->types.items[0];
    query->other = vec_last(&query->types);
    bool must_be_complete = trait->completeness == COMPLETE_OBJECT ||
                            (trait->completeness == COMPLETE_NO_ARRAY && !is_array(query)) ||
                            (trait->completeness == COMPLETE_CLASS && is_class(query));
    return !must_be_complete || require_complete_operand(sema, query->type, query->loc);
}

Operand elaborate_value_trait(Sema *sema, const Syntax *trait) {
    const Trait *row = find_trait(trait->name->text);
    Query query;
    if (!read_query(sema, row, trait, &query)) return operand_error();
    if (row->count)
        return make_operand(
            expr_make_integer(type_get_size_t(sema->program), row->count(&query), query.loc),
            PRVALUE);
    uint64_t failures = sema->errors.failure_count;
    bool holds = row->holds(&query);
    if (sema->errors.failure_count != failures) return sema_fail(sema), operand_error();
    const Type *result_type =
        sema_get_basic_type(sema, sema->language.is_c ? BASIC_INT : BASIC_BOOL);
    return make_operand(expr_make_integer(result_type, holds, query.loc), PRVALUE);
}

const Type *elaborate_type_trait(Sema *sema, const Syntax *trait) {
    const Trait *row = find_trait(trait->name->text);
    Query query;
    return read_query(sema, row, trait, &query) ? row->transform(&query) : NULL;
}
