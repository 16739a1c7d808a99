/* Making and uniquing types, and their sizes and ranges on the target. */
#include "bytecode/ast/type.h"

#include "bytecode/ast/real.h"
#include "bytecode/ast/record.h"

#include <string.h>

/* The uniquing key of a type. That of a qualified type is its unqualified type and qualifiers. */
typedef struct TypeKey {
    uint64_t kind;
    uint64_t fields[4];
} TypeKey;

static TypeKey get_type_key(const Type *type) {
    if (type->qualifiers && type->kind != TYPE_ARRAY)
        return (TypeKey){UINT64_MAX, {(uintptr_t)type->unqualified, type->qualifiers}};
    switch (type->kind) {
    case TYPE_INTEGER: return (TypeKey){type->kind, {type->width, type->is_signed}};
    case TYPE_TERM: return (TypeKey){type->kind, {(uintptr_t)type->term}};
    case TYPE_ARRAY:
    case TYPE_COMPLEX:
        return (TypeKey){type->kind,
                         {(uintptr_t)type->element, type->length, (uintptr_t)type->length_term}};
    case TYPE_FUNCTION: {
        const Signature *signature = type->signature;
        uint64_t traits = (uint64_t)signature->param_count << 32 | signature->lacks_prototype << 8 |
                          signature->this_qualifiers << 4 | signature->ref << 2 |
                          signature->is_variadic << 1 | signature->is_noexcept;
        return (TypeKey){type->kind,
                         {(uintptr_t)signature->result, traits, (uintptr_t)signature->noexcept_term,
                          (uintptr_t)signature->convention}};
    }
    default: return (TypeKey){type->kind, {(uintptr_t)type->pointee, (uintptr_t)type->owner}};
    }
}

static uint64_t hash_type(const Type *type) {
    TypeKey key = get_type_key(type);
    uint64_t hash = key.kind;
    for (size_t i = 0; i < COUNT_OF(key.fields); ++i) hash = hash_mix(hash, key.fields[i]);
    if (type->kind == TYPE_FUNCTION)
        for (uint32_t i = 0; i < type->signature->param_count; ++i)
            hash = hash_pointer(hash, type->signature->params[i]);
    return hash;
}

static bool types_are_equal(const void *item, const void *key) {
    const Type *a = item, *b = key;
    TypeKey key_a = get_type_key(a), key_b = get_type_key(b);
    if (memcmp(&key_a, &key_b, sizeof key_a) != 0) return false;
    if (a->kind == TYPE_FUNCTION)
        for (uint32_t i = 0; i < a->signature->param_count; ++i)
            if (a->signature->params[i] != b->signature->params[i]) return false;
    return true;
}

static const Signature *copy_signature(Arena *arena, const Signature *signature) {
    Signature *copy = arena_copy(arena, signature, sizeof *signature);
    copy->params = arena_copy(arena, signature->params, signature->param_count * sizeof(Type *));
    return copy;
}

static const Type *intern_type(const Type *prototype) {
    Program *program = prototype->program;
    uint64_t hash = hash_type(prototype);
    Type *type = hash_set_find(&program->types, hash, types_are_equal, prototype);
    if (type) return type;
    type = arena_copy(&program->arena, prototype, sizeof *prototype);
    if (!type->unqualified) {
        type->unqualified = type;
        type->basic = BASIC_NONE;
    }
    if (type->kind == TYPE_FUNCTION)
        type->signature = copy_signature(&program->arena, type->signature);
    type->storage_layout = NULL;
    hash_set_add(&program->arena, &program->types, hash, type);
    return type;
}

const Type *type_get_size_t(const Program *program) {
    return type_get_basic(program, program->target.size_type);
}

const Type *type_get_ptrdiff_t(const Program *program) {
    return type_get_basic(program, program->target.ptrdiff_type);
}

const Type *type_get_bit_int(Program *program, unsigned width, bool is_signed) {
    return intern_type(
        &(Type){TYPE_INTEGER, .program = program, .width = width, .is_signed = is_signed});
}

static const Type *get_array_type(const Type *element, uint64_t length,
                                  const TemplateTerm *length_term) {
    Type prototype = {TYPE_ARRAY,
                      element->qualifiers,
                      BASIC_NONE,
                      .has_term = element->has_term || length_term,
                      .program = element->program,
                      .element = element,
                      .length = length,
                      .length_term = length_term};
    if (element->qualifiers)
        prototype.unqualified = get_array_type(element->unqualified, length, length_term);
    return intern_type(&prototype);
}

/* Without recursion, since a chain of typedefs can make an array of any rank. */
static const Type *qualify_array(const Type *array, Qualifiers qualifiers) {
    Memory *memory = &array->program->context->memory;
    VEC(const Type *) bounds = {0};
    for (; array->kind == TYPE_ARRAY; array = array->element) vec_push(memory, &bounds, array);
    const Type *type = type_with_qualifiers(array, qualifiers);
    while (bounds.count) {
        const Type *bound = vec_pop(&bounds);
        type = get_array_type(type, bound->length, bound->length_term);
    }
    vec_free(memory, &bounds);
    return type;
}

const Type *type_with_qualifiers(const Type *type, Qualifiers qualifiers) {
    if (type->qualifiers == qualifiers) return type;
    if (!qualifiers || type_is_reference(type) || type->kind == TYPE_FUNCTION)
        return type->unqualified;
    if (type->kind == TYPE_ARRAY) return qualify_array(type, qualifiers);
    Type prototype = *type;
    prototype.qualifiers = qualifiers;
    return intern_type(&prototype);
}

const Type *type_add_qualifiers(const Type *type, Qualifiers qualifiers) {
    return type_with_qualifiers(type, type->qualifiers | qualifiers);
}

static const Type *get_indirect_type(TypeKind kind, const Type *pointee, const Type *owner) {
    return intern_type(&(Type){kind, .has_term = pointee->has_term || (owner && owner->has_term),
                               .program = pointee->program, .pointee = pointee, .owner = owner});
}

const Type *type_get_pointer(const Type *pointee) {
    return get_indirect_type(TYPE_POINTER, pointee, NULL);
}

const Type *type_get_lvalue_reference(const Type *referent) {
    return get_indirect_type(TYPE_LVALUE_REFERENCE, type_without_reference(referent), NULL);
}

const Type *type_get_rvalue_reference(const Type *referent) {
    if (type_is_reference(referent)) return referent;
    return get_indirect_type(TYPE_RVALUE_REFERENCE, referent, NULL);
}

const Type *type_get_member_pointer(const Type *owner, const Type *pointee) {
    return get_indirect_type(TYPE_MEMBER_POINTER, pointee, owner->unqualified);
}

const Type *type_get_array(const Type *element, uint64_t length) {
    return get_array_type(element, length, NULL);
}

const Type *type_get_array_of_term(const Type *element, const TemplateTerm *length) {
    return get_array_type(element, 0, length);
}

const Type *type_get_complex(const Type *element) {
    const Type *unqualified = intern_type(&(Type){TYPE_COMPLEX, .has_term = element->has_term,
                                                  .program = element->program,
                                                  .element = element->unqualified, .length = 2});
    return type_with_qualifiers(unqualified, element->qualifiers);
}

const Type *type_get_function(const Signature *signature) {
    bool has_term = signature->result->has_term || signature->noexcept_term;
    for (uint32_t i = 0; i < signature->param_count; ++i)
        has_term |= signature->params[i]->has_term;
    return intern_type(&(Type){TYPE_FUNCTION, .has_term = has_term,
                               .program = signature->result->program, .signature = signature});
}

const Type *type_get_dependent(Program *program, Supplier *supplier, const TemplateTerm *term) {
    return intern_type(&(Type){TYPE_TERM, .has_term = true, .program = program, .term = term,
                               .term_supplier = supplier});
}

Enum *enum_declare(Program *program, const Name *name, bool is_scoped, const Type *fixed) {
    Enum *enumeration = ARENA_NEW(&program->arena, Enum);
    Type *type = ARENA_NEW(&program->arena, Type);
    *type = (Type){TYPE_ENUM, .basic = BASIC_NONE, .unqualified = type, .program = program,
                   .enumeration = enumeration};
    *enumeration = (Enum){.name = name,
                          .type = type,
                          .underlying = fixed ? fixed->unqualified : NULL,
                          .is_scoped = is_scoped,
                          .is_fixed = fixed != NULL};
    return enumeration;
}

void enum_append_enumerator(Enum *enumeration, const Name *name, Uint128 value) {
    Arena *arena = &enumeration->type->program->arena;
    vec_push(arena, &enumeration->enumerators, (Enumerator){name, value});
}

void enum_complete(Enum *enumeration, const Type *underlying) {
    if (enumeration->is_fixed) return;
    enumeration->underlying = underlying->unqualified;
    Uint128 magnitudes = 0;
    for (uint32_t i = 0; i < enumeration->enumerators.count; ++i) {
        Uint128 value = enumeration->enumerators.items[i].value;
        bool is_negative = underlying->is_signed && (Int128)value < 0;
        enumeration->has_negative |= is_negative;
        magnitudes |= is_negative ? ~value : value;
    }
    uint8_t bits = enumeration->has_negative;
    for (; magnitudes; magnitudes >>= 1) ++bits;
    enumeration->value_bits = bits ? bits : 1;
}

bool type_is_character(const Type *type) {
    return type->basic >= BASIC_CHAR && type->basic <= BASIC_UNSIGNED_CHAR;
}

bool type_is_complete(const Type *type) {
    for (; type->kind == TYPE_ARRAY; type = type->element)
        if (type->length == UNKNOWN_LENGTH) return false;
    if (type->kind == TYPE_RECORD) return type->record->is_complete;
    if (type->kind == TYPE_ENUM) return type->enumeration->underlying != NULL;
    return type->kind != TYPE_VOID;
}

const Type *type_get_innermost_element(const Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->element;
    return type;
}

uint64_t type_get_rank(const Type *type) {
    uint64_t rank = 0;
    for (; type->kind == TYPE_ARRAY; type = type->element) ++rank;
    return rank;
}

const Type *type_get_representation(const Type *type) {
    if (type->kind == TYPE_ENUM && type->enumeration->underlying)
        return type->enumeration->underlying;
    return type->unqualified;
}

typedef struct SizeAndAlign {
    uint64_t size;
    uint32_t align;
} SizeAndAlign;

static uint32_t round_up_to_power_of_two(uint64_t size) {
    uint32_t power = 1;
    while (power < size) power *= 2;
    return power;
}

static SizeAndAlign get_bit_int_storage(const Target *target, unsigned width) {
    Basic widest = target->architecture == ARCH_AARCH64 ? BASIC_INT128 : BASIC_LONG_LONG;
    uint32_t size = (width + 7) / 8, align = round_up_to_power_of_two(size);
    if (align > target->basics[widest].align) align = target->basics[widest].align;
    return (SizeAndAlign){align_up(size, align), align};
}

static SizeAndAlign get_unqualified_storage(const Type *type) {
    const Target *target = &type->program->target;
    if (type->basic != BASIC_NONE)
        return (SizeAndAlign){target->basics[type->basic].size, target->basics[type->basic].align};
    switch (type->kind) {
    case TYPE_INTEGER: return get_bit_int_storage(target, type->width);
    case TYPE_RECORD: return (SizeAndAlign){type->record->size, type->record->align};
    case TYPE_COMPLEX:
        return (SizeAndAlign){2 * type_get_size(type->element), type_align(type->element)};
    case TYPE_MEMBER_POINTER: {
        uint64_t words = type->pointee->kind == TYPE_FUNCTION ? 2 : 1;
        return (SizeAndAlign){words * target->pointer.size, target->pointer.align};
    }
    case TYPE_POINTER:
    case TYPE_LVALUE_REFERENCE:
    case TYPE_RVALUE_REFERENCE: return (SizeAndAlign){target->pointer.size, target->pointer.align};
    default: return (SizeAndAlign){1, 1};
    }
}

/* An atomic object of up to two words is padded so that one instruction can access it. */
static SizeAndAlign get_element_storage(const Type *type) {
    SizeAndAlign storage = get_unqualified_storage(type_get_representation(type));
    if (type->kind == TYPE_ENUM && type->enumeration->align)
        storage.align = type->enumeration->align;
    if (type->qualifiers & QUAL_ATOMIC && storage.size <= 2ULL * type->program->target.pointer.size)
        storage.size = storage.align = round_up_to_power_of_two(storage.size);
    return storage;
}

bool type_has_variable_length(const Type *type) {
    for (; type->kind == TYPE_ARRAY; type = type->element)
        if (type->length == VARIABLE_LENGTH) return true;
    return false;
}

bool type_is_variably_modified(const Type *type) {
    for (;;) {
        switch (type->kind) {
        case TYPE_POINTER: type = type->pointee; break;
        case TYPE_FUNCTION: type = type->signature->result; break;
        case TYPE_ARRAY:
            if (type->length == VARIABLE_LENGTH) return true;
            type = type->element;
            break;
        default: return false;
        }
    }
}

uint64_t type_get_size(const Type *type) {
    uint64_t size = get_element_storage(type_get_innermost_element(type)).size;
    for (; type->kind == TYPE_ARRAY; type = type->element) {
        if (type->length >= VARIABLE_LENGTH) return 0;
        if (__builtin_mul_overflow(size, type->length, &size)) size = UINT64_MAX;
    }
    return size;
}

uint32_t type_align(const Type *type) {
    return get_element_storage(type_get_innermost_element(type)).align;
}

/* A difference of pointers must fit ptrdiff_t, and an offset in bits must fit 64. */
uint64_t type_get_max_size(const Program *program) {
    unsigned width = type_get_ptrdiff_t(program)->width;
    return (1ULL << (width < 64 ? width - 1 : 61)) - 1;
}

Uint128 type_wrap(const Type *type, Uint128 value) {
    type = type_get_representation(type);
    if (type->kind == TYPE_BOOL) return value != 0;
    if (type->kind != TYPE_INTEGER) return value;
    return extend_bits(value, type->width, type->is_signed);
}

Real type_round(const Type *type, Real value) { return real_round(type->format, value); }
