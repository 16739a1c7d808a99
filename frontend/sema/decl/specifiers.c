/* specifiers.c: the type that a sequence of specifiers names, [dcl.type]. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/expr/traits.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/template.h"

#define SIGN_FLAGS (SYN_SIGNED | SYN_UNSIGNED)
#define SIZE_FLAGS (SYN_SHORT | SYN_LONG | SYN_LONG_LONG)

bool specifiers_name_type(const Syntax *specifiers) {
    return specifiers && (specifiers->specifiers.type || specifiers->op != TOKEN_END ||
                          (specifiers->flags & (SIGN_FLAGS | SIZE_FLAGS | SYN_COMPLEX)));
}

static const struct SpecifierSpelling {
    SyntaxFlags flag;
    const char *text;
} spellings[] = {
    {SYN_TYPEDEF, "typedef"},     {SYN_STATIC, "static"},
    {SYN_EXTERN, "extern"},       {SYN_THREAD_LOCAL, "thread_local"},
    {SYN_REGISTER, "register"},   {SYN_MUTABLE, "mutable"},
    {SYN_INLINE, "inline"},       {SYN_VIRTUAL, "virtual"},
    {SYN_EXPLICIT, "explicit"},   {SYN_FRIEND, "friend"},
    {SYN_CONSTEXPR, "constexpr"}, {SYN_CONSTEVAL, "consteval"},
    {SYN_CONSTINIT, "constinit"}, {SYN_AUTO, "auto"},
    {SYN_NORETURN, "_Noreturn"},
};

static DiagnosticArg arg_first_specifier(SyntaxFlags flags) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(spellings) && !(flags & spellings[i].flag)) ++i;
    return arg_string(spellings[i].text);
}

static bool allows_at_most_one(Sema *sema, SyntaxFlags flags, Loc loc) {
    SyntaxFlags rest = flags & (flags - 1);
    return !rest ||
           sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_specifiers_conflict, arg_first_specifier(flags),
                                         arg_first_specifier(rest)));
}

bool specifiers_forbid(Sema *sema, const Syntax *specifiers, SyntaxFlags forbidden,
                       const char *what, Loc loc) {
    SyntaxFlags flags = get_specifier_flags(specifiers);
    if (flags & forbidden)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_specifier_not_allowed,
                                             arg_first_specifier(flags & forbidden),
                                             arg_string(what)));
    return allows_at_most_one(sema, flags & (SYN_STATIC | SYN_EXTERN | SYN_REGISTER), loc) &&
           allows_at_most_one(sema, flags & (SYN_CONSTEXPR | SYN_CONSTEVAL | SYN_CONSTINIT), loc);
}

static Basic get_sized_integer(SyntaxFlags flags) {
    if (flags & SYN_SHORT) return flags & SYN_LONG ? BASIC_NONE : BASIC_SHORT;
    return flags & SYN_LONG_LONG ? BASIC_LONG_LONG : flags & SYN_LONG ? BASIC_LONG : BASIC_INT;
}

static Basic get_unmodified_basic(TokenKind keyword) {
    switch (keyword) {
    case TOKEN_VOID: return BASIC_VOID;
    case TOKEN_BOOL: return BASIC_BOOL;
    case TOKEN_CHAR: return BASIC_CHAR;
    case TOKEN_WCHAR_T: return BASIC_WCHAR;
    case TOKEN_CHAR8_T: return BASIC_CHAR8;
    case TOKEN_CHAR16_T: return BASIC_CHAR16;
    case TOKEN_CHAR32_T: return BASIC_CHAR32;
    case TOKEN_FLOAT: return BASIC_FLOAT;
    case TOKEN_DOUBLE: return BASIC_DOUBLE;
    case TOKEN_FLOAT16: return BASIC_FLOAT16;
    case TOKEN_FLOAT128: return BASIC_FLOAT128;
    default: return BASIC_NONE;
    }
}

static Basic get_keyword_basic(TokenKind keyword, SyntaxFlags flags) {
    SyntaxFlags sign = flags & SIGN_FLAGS, size = flags & SIZE_FLAGS;
    if (sign == SIGN_FLAGS) return BASIC_NONE;
    if (keyword == TOKEN_END && !sign && !size)
        return flags & SYN_COMPLEX ? BASIC_DOUBLE : BASIC_VOID;
    if (keyword == TOKEN_DOUBLE && !sign && size == SYN_LONG) return BASIC_LONG_DOUBLE;
    Basic signed_basic = BASIC_NONE;
    if (keyword == TOKEN_END || keyword == TOKEN_INT) signed_basic = get_sized_integer(size);
    if (keyword == TOKEN_INT128 && !size) signed_basic = BASIC_INT128;
    if (keyword == TOKEN_CHAR && sign && !size) signed_basic = BASIC_SIGNED_CHAR;
    /* Each unsigned type follows its signed one. */
    if (signed_basic != BASIC_NONE) return (Basic)(signed_basic + (sign == SYN_UNSIGNED));
    return sign || size ? BASIC_NONE : get_unmodified_basic(keyword);
}

static const Type *elaborate_type_keywords(Sema *sema, const Syntax *specifiers) {
    Basic basic = get_keyword_basic(specifiers->op, specifiers->flags);
    if (basic == BASIC_NONE) {
        sema_error(sema, sema_loc(sema, specifiers), PARTIAL_DIAGNOSTIC(msg_bad_type_keywords));
        return NULL;
    }
    if (specifiers->op == TOKEN_INT128 && !sema->program->target.has_int128) {
        sema_error(sema, sema_loc(sema, specifiers),
                   PARTIAL_DIAGNOSTIC(msg_type_not_on_target, arg_string("__int128")));
        return NULL;
    }
    return sema_get_basic_type(sema, basic);
}

static const Type *elaborate_bit_int(Sema *sema, const Syntax *syntax, bool is_signed) {
    const Expr *width = elaborate_integer_constant(sema, syntax->operand, NULL, "_BitInt width");
    if (!width) return NULL;
    Loc loc = sema_loc(sema, syntax);
    int narrowest = is_signed ? 2 : 1;
    if ((Int128)width->integer < narrowest)
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_bit_int_narrow,
                                      arg_string(is_signed ? "a signed" : "an unsigned"),
                                      arg_signed(narrowest)));
    else if (width->integer > 128)
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_bit_int_wide));
    else
        return type_get_bit_int(sema->program, (unsigned)width->integer, is_signed);
    return NULL;
}

static const Type *elaborate_typeof(Sema *sema, const Syntax *syntax) {
    const Type *type = NULL;
    if (syntax->operand->kind == SYNTAX_TYPE_ID) {
        type = elaborate_undeduced_type(sema, syntax->operand, "the operand of 'typeof'");
    } else {
        Operand operand = operand_resolve(sema, elaborate_unevaluated(sema, syntax->operand));
        if (operand.kind == OPERAND_VALUE && operand.bit_field && operand.named &&
            sema->language.is_c)
            sema_error(sema, operand.loc, PARTIAL_DIAGNOSTIC(msg_typeof_bit_field));
        else if (!operand_failed(operand))
            type = operand.type;
    }
    return type && syntax->op == TOKEN_TYPEOF_UNQUAL ? type_with_qualifiers(type, QUAL_NONE) : type;
}

static const Type *resolve_found_type(Sema *sema, const Syntax *name, const LookupResult *found) {
    Loc loc = sema_loc(sema, name);
    Entity *entity = lookup_get_entity(found);
    if (found->naming_class &&
        !access_check_member(sema, found->matches.items[0], found->naming_class, NULL, loc))
        return NULL;
    bool has_arguments = name->flags & SYN_HAS_ARGUMENTS;
    if (!has_arguments && entity_is_type(entity)) return entity->type;
    Entity *template_entity = get_named_template(entity);
    if (template_entity && template_entity->template_kind <= TEMPLATE_PARAMETER)
        return has_arguments ? elaborate_template_type(sema, entity, name)
                             : make_template_placeholder(sema, template_entity);
    report_conflict(
        sema, loc,
        PARTIAL_DIAGNOSTIC(*(has_arguments ? &msg_not_a_type_template : &msg_not_a_type),
                           arg_entity(entity)),
        entity);
    return NULL;
}

/* [class.qual]. As in the compilers, `typename` keeps it a type, and a template may imply that. */
static bool names_constructor(Sema *sema, const Syntax *name, Qualifier qualifier,
                              const LookupResult *found) {
    return qualifier.type && qualifier.owner && lookup_get_entity(found) == qualifier.owner &&
           !(name->flags & SYN_TYPENAME) && !get_dependence(sema, name->id.qualifier);
}

static const Type *resolve_type_name(Sema *sema, const Syntax *name, LookupFilter filter) {
    Qualifier qualifier = {0};
    LookupResult found = lookup_name(sema, name, NULL, filter, &qualifier);
    if (filter == LOOKUP_ANY && names_constructor(sema, name, qualifier, &found))
        return sema_error(sema, sema_loc(sema, name),
                          PARTIAL_DIAGNOSTIC(msg_names_constructor, arg_entity(qualifier.owner))),
               NULL;
    if (found.kind == LOOKUP_FOUND) return resolve_found_type(sema, name, &found);
    if (found.kind == LOOKUP_NOT_FOUND) report_undeclared(sema, name, qualifier.owner);
    if (found.kind != LOOKUP_DEPENDENT) return NULL;
    if (qualifier.type) return make_dependent_member_type(sema, qualifier.type, name);
    sema_error(sema, sema_loc(sema, name),
               PARTIAL_DIAGNOSTIC(msg_not_a_type, arg_name(name->name)));
    return NULL;
}

/* A specifier that computes its type from an operand. */
static const Type *elaborate_computed_type(Sema *sema, const Syntax *syntax, SyntaxFlags flags) {
    if (syntax_is_dependent(sema, syntax)) return make_dependent_type(sema, syntax);
    switch (syntax->kind) {
    case SYNTAX_DECLTYPE: return elaborate_decltype(sema, syntax->operand);
    case SYNTAX_TYPEOF: return elaborate_typeof(sema, syntax);
    case SYNTAX_TRAIT: return elaborate_type_trait(sema, syntax);
    case SYNTAX_BIT_INT: return elaborate_bit_int(sema, syntax, !(flags & SYN_UNSIGNED));
    default: return elaborate_pack_index_type(sema, syntax);
    }
}

const Type *elaborate_base_name(Sema *sema, const Syntax *name) {
    return name->kind == SYNTAX_NAME ? resolve_type_name(sema, name, LOOKUP_TYPE)
                                     : elaborate_type_name(sema, name);
}

const Type *elaborate_type_name(Sema *sema, const Syntax *name) {
    if (!sema_can_recurse(sema, sema_loc(sema, name))) return NULL;
    return name->kind == SYNTAX_NAME ? resolve_type_name(sema, name, LOOKUP_ANY)
                                     : elaborate_computed_type(sema, name, 0);
}

static const Type *elaborate_type_specifier(Sema *sema, const Syntax *syntax, SyntaxFlags flags) {
    switch (syntax->kind) {
    case SYNTAX_PLACEHOLDER: return make_placeholder_type(sema, syntax);
    case SYNTAX_BIT_INT: return elaborate_computed_type(sema, syntax, flags);
    case SYNTAX_ENUM: return elaborate_enum_specifier(sema, syntax);
    case SYNTAX_ELABORATED:
    case SYNTAX_CLASS:
        if (syntax->op == TOKEN_ENUM) return elaborate_enum_specifier(sema, syntax);
        return elaborate_class_specifier(sema, syntax,
                                         (flags & SYN_FRIEND) && (syntax->flags & SYN_ALONE));
    case SYNTAX_ATOMIC: {
        const Type *type = elaborate_type(sema, syntax->operand);
        return type && check_c_atomic_operand(sema, type, sema_loc(sema, syntax))
                   ? type_add_qualifiers(type, QUAL_ATOMIC)
                   : NULL;
    }
    default: return elaborate_type_name(sema, syntax);
    }
}

Qualifiers get_flag_qualifiers(SyntaxFlags flags) {
    return (flags & SYN_CONST ? QUAL_CONST : 0) | (flags & SYN_VOLATILE ? QUAL_VOLATILE : 0) |
           (flags & SYN_ATOMIC ? QUAL_ATOMIC : 0);
}

/* C's 6.7.4.1. In C++ the compilers also allow a reference or a pointer to member, and ignore the
 * qualifier on a function type, as [dcl.fct] does `const`. */
static bool may_be_restrict_qualified(const Sema *sema, const Type *type) {
    if (type->kind == TYPE_FUNCTION) return !sema->language.is_c;
    type = type_get_innermost_element(type);
    bool is_indirect =
        type->kind == TYPE_POINTER || type->kind == TYPE_MEMBER_POINTER || type_is_reference(type);
    return is_indirect ? type->pointee->kind != TYPE_FUNCTION : type->kind == TYPE_TERM;
}

bool check_written_qualifiers(Sema *sema, const Type *type, const Syntax *syntax) {
    if (sema->language.is_c && (syntax->flags & SYN_ATOMIC) &&
        !check_c_atomic_qualifier(sema, type, sema_loc(sema, syntax)))
        return false;
    return !(syntax->flags & SYN_RESTRICT) || may_be_restrict_qualified(sema, type) ||
           sema_error(sema, sema_loc(sema, syntax),
                      PARTIAL_DIAGNOSTIC(msg_restrict_type, arg_type(type)));
}

const Type *apply_written_qualifiers(const Type *type, SyntaxFlags flags) {
    Qualifiers qualifiers = get_flag_qualifiers(flags);
    if ((flags & SYN_RESTRICT) && type->kind == TYPE_POINTER) qualifiers |= QUAL_RESTRICT;
    return qualifiers ? type_add_qualifiers(type, qualifiers) : type;
}

const Type *elaborate_specifiers(Sema *sema, const Syntax *specifiers) {
    if (!specifiers) return sema_get_basic_type(sema, BASIC_VOID);
    const Syntax *named = specifiers->specifiers.type;
    SyntaxFlags flags = specifiers->flags;
    const Type *type = named ? elaborate_type_specifier(sema, named, flags)
                             : elaborate_type_keywords(sema, specifiers);
    if (!type) return NULL;
    SyntaxFlags modifiers = flags & (named && named->kind == SYNTAX_BIT_INT ? 0 : SIGN_FLAGS);
    bool is_complex = flags & SYN_COMPLEX;
    if ((named && (modifiers || (flags & SIZE_FLAGS))) ||
        (is_complex && (!type_is_arithmetic(type) || type->kind == TYPE_BOOL ||
                        (named && named->kind == SYNTAX_NAME)))) {
        sema_error(sema, sema_loc(sema, specifiers), PARTIAL_DIAGNOSTIC(msg_bad_type_keywords));
        return NULL;
    }
    if (is_complex) type = type_get_complex(type);
    if ((flags & (SYN_ATOMIC | SYN_RESTRICT)) && !check_written_qualifiers(sema, type, specifiers))
        return NULL;
    type = apply_written_qualifiers(type, flags);
    return attributes_apply_to_type(sema, specifiers->specifiers.attributes, type);
}

const Type *elaborate_declared_type(Sema *sema, const Syntax *specifiers,
                                    const Syntax *declarator) {
    const Type *type =
        elaborate_declarator(sema, elaborate_specifiers(sema, specifiers), declarator, NULL, NULL);
    return apply_calling_convention(sema, specifiers, declarator, type);
}

const Type *elaborate_type(Sema *sema, const Syntax *type_id) {
    return elaborate_declared_type(sema, type_id->typed.specifiers, type_id->typed.declarator);
}

const Type *elaborate_undeduced_type(Sema *sema, const Syntax *type_id, const char *context) {
    const Type *type = elaborate_type(sema, type_id);
    if (!type || !type->has_term || !type_has_placeholder(type)) return type;
    sema_error(sema, sema_loc(sema, type_id),
               PARTIAL_DIAGNOSTIC(msg_placeholder_here, arg_type(type), arg_string(context)));
    return NULL;
}
