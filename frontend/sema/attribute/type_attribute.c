/* type_attribute.c: the attributes that give another type. */
#include "frontend/sema/attribute/attribute.h"

#include "frontend/sema/decl/internal.h"
#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/template/term.h"

#include <stdlib.h>
#include <string.h>

#include "frontend/sema/attribute/messages.def"

/* The spelling of its first argument's first token, or "". */
static const char *get_argument_word(const Sema *sema, const Syntax *attribute) {
    const Syntax *tokens = attribute->operand;
    bool has_argument = tokens && tokens->range.begin < tokens->range.end;
    return has_argument ? token_spelling(sema_token(sema, tokens->range.begin)) : "";
}

typedef struct MachineMode {
    const char *name;
    TypeKind kind;
    unsigned size; /* of an integer; 0 for a pointer's */
    Basic real;
} MachineMode;

static const MachineMode *find_mode(const char *name, size_t length) {
    static const MachineMode modes[] = {
        {"QI", TYPE_INTEGER, 1},
        {"byte", TYPE_INTEGER, 1},
        {"HI", TYPE_INTEGER, 2},
        {"SI", TYPE_INTEGER, 4},
        {"DI", TYPE_INTEGER, 8},
        {"TI", TYPE_INTEGER, 16},
        {"word", TYPE_INTEGER},
        {"pointer", TYPE_INTEGER},
        {"unwind_word", TYPE_INTEGER},
        {"HF", TYPE_FLOAT, .real = BASIC_FLOAT16},
        {"SF", TYPE_FLOAT, .real = BASIC_FLOAT},
        {"DF", TYPE_FLOAT, .real = BASIC_DOUBLE},
        {"XF", TYPE_FLOAT, .real = BASIC_LONG_DOUBLE},
        {"TF", TYPE_FLOAT, .real = BASIC_FLOAT128},
        {"HC", TYPE_COMPLEX, .real = BASIC_FLOAT16},
        {"SC", TYPE_COMPLEX, .real = BASIC_FLOAT},
        {"DC", TYPE_COMPLEX, .real = BASIC_DOUBLE},
        {"XC", TYPE_COMPLEX, .real = BASIC_LONG_DOUBLE},
        {"TC", TYPE_COMPLEX, .real = BASIC_FLOAT128},
    };
    for (size_t i = 0; i < COUNT_OF(modes); ++i)
        if (strlen(modes[i].name) == length && !strncmp(name, modes[i].name, length))
            return &modes[i];
    return NULL;
}

/* NULL if the mode does not apply to `type`. */
static const Type *get_type_in_mode(Sema *sema, const Type *type, const MachineMode *mode) {
    unsigned size = mode->size ? mode->size : sema->program->target.pointer.size;
    if (type->kind == TYPE_POINTER)
        return mode->kind == TYPE_INTEGER && size == type_get_size(type) ? type : NULL;
    if (type->kind == TYPE_ENUM && type_is_complete(type)) type = type_get_representation(type);
    if ((type_is_integral(type) ? TYPE_INTEGER : type->kind) != mode->kind) return NULL;
    if (mode->kind == TYPE_FLOAT) return sema_get_basic_type(sema, mode->real);
    if (mode->kind == TYPE_COMPLEX) return type_get_complex(sema_get_basic_type(sema, mode->real));
    for (Basic basic = BASIC_SIGNED_CHAR; basic <= BASIC_UNSIGNED_INT128; ++basic) {
        const Type *integer = sema_get_basic_type(sema, basic);
        if (integer->is_signed == type->is_signed && type_get_size(integer) == size) return integer;
    }
    return NULL;
}

/* A vector mode, such as V4SI, has a count before the mode of its elements. */
static const Type *apply_mode(Sema *sema, const Syntax *attribute, const Type *type) {
    const char *word = get_argument_word(sema, attribute);
    if (type->has_term)
        return make_dependent_attributed_type(sema, type, sema_intern_name(sema, word), NULL);
    char *name = (char *)word + (strncmp(word, "__", 2) ? 0 : 2);
    size_t underscore_count = (size_t)(name - word);
    unsigned long lane_count = name[0] == 'V' ? strtoul(name + 1, &name, 10) : 0;
    const MachineMode *mode = find_mode(name, strlen(name) - underscore_count);
    Loc loc = sema_loc(sema, attribute);
    if (!mode || lane_count > 128 || (lane_count & (lane_count - 1))) {
        bool is_gcc_mode = *word && strspn(name, "ABCDFHIKOQSTUX_") == strlen(name);
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(*(is_gcc_mode ? &msg_unsupported_mode : &msg_unknown_mode),
                                      arg_string(word), arg_type(type)));
        return NULL;
    }
    const Type *result = get_type_in_mode(sema, type, mode);
    if (!result) {
        sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(*(type_is_vector(type) ? &msg_unsupported_mode : &msg_mode_mismatch),
                               arg_string(word), arg_type(type)));
        return NULL;
    }
    if (lane_count) result = get_vector_type(sema, result, lane_count);
    return type_add_qualifiers(result, type->qualifiers);
}

static bool is_native_storage_order(const Sema *sema, const Syntax *attribute) {
    return !strcmp(get_argument_word(sema, attribute),
                   sema->program->target.is_big_endian ? "\"big-endian\"" : "\"little-endian\"");
}

bool check_attribute_supported(Sema *sema, const Syntax *attribute, const Type *type) {
    AttributeKind kind = attribute_get_kind(attribute);
    AttributeEffect effect = attribute_get_info(kind)->effect;
    if (effect < ATTRIBUTE_EFFECT_UNSUPPORTED || type->has_term ||
        (effect == ATTRIBUTE_EFFECT_UNSUPPORTED_IN_C && !sema->language.is_c) ||
        (kind == ATTRIBUTE_COPY && type->kind == TYPE_FUNCTION) ||
        (kind == ATTRIBUTE_SCALAR_STORAGE_ORDER && is_native_storage_order(sema, attribute)))
        return true;
    return sema_error(sema, sema_loc(sema, attribute),
                      PARTIAL_DIAGNOSTIC(msg_unsupported_attribute, arg_name(attribute->name)));
}

const Type *attributes_apply_to_type(Sema *sema, const Syntax *list, const Type *type) {
    for (const Syntax *attribute = list; attribute && type; attribute = attribute->next) {
        AttributeKind kind = attribute_get_kind(attribute);
        if (kind == ATTRIBUTE_MODE)
            type = apply_mode(sema, attribute, type);
        else if (kind == ATTRIBUTE_VECTOR_SIZE || kind == ATTRIBUTE_EXT_VECTOR_TYPE)
            type = elaborate_vector_attribute(sema, attribute, type);
        else if (kind != ATTRIBUTE_COPY && !check_attribute_supported(sema, attribute, type))
            type = NULL;
    }
    return type;
}

/* Elsewhere a convention is the default one, or is ignored. */
static bool is_distinct_on_target(AttributeKind kind, Architecture architecture) {
    switch (kind) {
    case ATTRIBUTE_CDECL:
    case ATTRIBUTE_SYSV_ABI: return false;
    case ATTRIBUTE_MS_ABI: return architecture == ARCH_X86_64 || architecture == ARCH_AARCH64;
    case ATTRIBUTE_FASTCALL:
    case ATTRIBUTE_REGPARM:
    case ATTRIBUTE_STDCALL:
    case ATTRIBUTE_THISCALL: return architecture == ARCH_I386;
    case ATTRIBUTE_INTEL_OCL_BICC:
    case ATTRIBUTE_REGCALL:
    case ATTRIBUTE_VECTORCALL: return architecture == ARCH_X86_64 || architecture == ARCH_I386;
    case ATTRIBUTE_AARCH64_SVE_PCS:
    case ATTRIBUTE_AARCH64_VECTOR_PCS: return architecture == ARCH_AARCH64;
    case ATTRIBUTE_PCS: return architecture == ARCH_ARM;
    default: return true;
    }
}

static const Type *set_convention(const Type *type, const Name *convention) {
    const Type *changed = type;
    switch (type->kind) {
    case TYPE_FUNCTION: {
        Signature signature = *type->signature;
        signature.convention = convention;
        return type_get_function(&signature);
    }
    case TYPE_ARRAY:
        changed = set_convention(type->element, convention);
        return type->length_term ? type_get_array_of_term(changed, type->length_term)
                                 : type_get_array(changed, type->length);
    case TYPE_LVALUE_REFERENCE:
        return type_get_lvalue_reference(set_convention(type->pointee, convention));
    case TYPE_RVALUE_REFERENCE:
        return type_get_rvalue_reference(set_convention(type->pointee, convention));
    case TYPE_POINTER: changed = type_get_pointer(set_convention(type->pointee, convention)); break;
    case TYPE_MEMBER_POINTER:
        changed = type_get_member_pointer(type->owner, set_convention(type->pointee, convention));
        break;
    default: break;
    }
    return type_add_qualifiers(changed, type->qualifiers);
}

static const Type *apply_listed_convention(Sema *sema, const Syntax *list, const Type *type) {
    FOR_SYNTAX (attribute, list) {
        AttributeKind kind = attribute_get_kind(attribute);
        if (attribute_get_info(kind)->effect != ATTRIBUTE_EFFECT_CONVENTION ||
            !is_distinct_on_target(kind, sema->program->target.architecture))
            continue;
        StringBuffer text = {.memory = &sema->context->memory};
        string_buffer_append(&text, attribute->name->text);
        if (attribute->operand)
            string_buffer_format(&text, "(%s)", get_argument_word(sema, attribute));
        type = set_convention(type, sema_intern_name(sema, string_buffer_c_str(&text)));
        string_buffer_free(&text);
    }
    return type;
}

const Type *apply_calling_convention(Sema *sema, const Syntax *specifiers, const Syntax *declarator,
                                     const Type *type) {
    if (!type || !declaration_has_attributes(specifiers, declarator)) return type;
    const Syntax *sysv = declaration_find_attribute(specifiers, declarator, ATTRIBUTE_SYSV_ABI);
    if (sysv && declaration_find_attribute(specifiers, declarator, ATTRIBUTE_MS_ABI))
        return sema_error(sema, sema_loc(sema, sysv),
                          PARTIAL_DIAGNOSTIC(msg_conflicting_conventions)),
               NULL;
    if (specifiers) type = apply_listed_convention(sema, specifiers->specifiers.attributes, type);
    if (declarator) type = apply_listed_convention(sema, declarator->declarator.attributes, type);
    return type;
}
