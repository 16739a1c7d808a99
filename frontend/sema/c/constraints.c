/* constraints.c: the constraints on specifiers and declarators that C++ lacks, 6.7. */
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/c/types.h"
#include "frontend/syntax/attribute_table.h"

#include "frontend/sema/c/messages.def"

#define STORAGE_CLASSES (SYN_TYPEDEF | SYN_STATIC | SYN_EXTERN | SYN_THREAD_LOCAL | SYN_REGISTER)

static bool report_storage_class(Sema *sema, const char *keyword, const char *what, Loc loc) {
    return sema_error(
        sema, loc,
        PARTIAL_DIAGNOSTIC(msg_storage_class_here, arg_string(keyword), arg_string(what)));
}

/* 6.7.2 and 6.9.1. GNU C binds a file-scope variable to a register by its asm label. */
static bool check_storage_class(Sema *sema, const DeclaratorInfo *declared) {
    SyntaxFlags flags = declared->specifiers->flags;
    Loc loc = get_declared_loc(sema, declared);
    bool is_at_file_scope = declared->decl_scope->kind == SCOPE_NAMESPACE;
    if (flags & SYN_AUTO) {
        if (flags & STORAGE_CLASSES)
            return report_storage_class(sema, "auto", "a declaration with another one", loc);
        if (is_at_file_scope)
            return report_storage_class(sema, "auto", "a file-scope declaration", loc);
        if (declared->type->kind == TYPE_FUNCTION)
            return report_storage_class(sema, "auto", "a function", loc);
    }
    if ((flags & SYN_REGISTER) && is_at_file_scope &&
        !(declared->declarator->flags & SYN_ASM_LABEL))
        return report_storage_class(sema, "register", "a file-scope declaration", loc);
    if ((flags & SYN_REGISTER) && (flags & SYN_THREAD_LOCAL))
        return report_storage_class(sema, "register", "a thread-local variable", loc);
    if ((flags & SYN_REGISTER) &&
        declaration_find_attribute(declared->specifiers, NULL, ATTRIBUTE_ALIGNAS))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_aligned_register));
    if ((flags & SYN_THREAD_LOCAL) && !is_at_file_scope && !(flags & (SYN_STATIC | SYN_EXTERN)))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_thread_local_in_block, arg_name(declared->name)));
    return true;
}

static bool report_variably_modified(Sema *sema, const Name *name, const Type *type,
                                     const char *reason, Loc loc) {
    return sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_variably_modified_here,
                                         name ? arg_name(name) : arg_string("(unnamed)"),
                                         arg_type(type), arg_string(reason)));
}

static bool is_repeated_typedef(const DeclaratorInfo *declared) {
    return find_own_binding(declared->decl_scope, declared->name, ENTITY_ALIAS) != NULL;
}

/* 6.7.1 and 6.7.7.3 */
static bool check_variably_modified(Sema *sema, const DeclaratorInfo *declared) {
    if (!type_is_variably_modified(declared->type)) return true;
    SyntaxFlags flags = declared->specifiers->flags;
    bool has_linkage =
        (flags & SYN_EXTERN) || (declared->type->kind == TYPE_FUNCTION && !(flags & SYN_TYPEDEF));
    const char *reason = declared->decl_scope->kind == SCOPE_NAMESPACE ? "has file scope"
                         : flags & SYN_CONSTEXPR                       ? "is constexpr"
                         : is_repeated_typedef(declared) ? "is declared again in the same scope"
                         : has_linkage                   ? "has linkage"
                                                         : NULL;
    return !reason || report_variably_modified(sema, declared->name, declared->type, reason,
                                               get_declared_loc(sema, declared));
}

static bool check_defined_parameters(Sema *sema, const Syntax *declarator) {
    if (!(declarator->flags & SYN_HAS_BODY)) return true;
    FOR_SYNTAX (parameter, syntax_get_function(declarator)->function.parameters)
        FOR_SYNTAX (step, parameter->typed.declarator->declarator.derivations)
            if (step->kind == SYNTAX_ARRAY && step->op == TOKEN_STAR)
                return sema_error(sema, sema_loc(sema, step),
                                  PARTIAL_DIAGNOSTIC(msg_unspecified_bound_in_definition));
    return true;
}

/* 6.7.10: an inferred type is that of the initializer of an object. */
static bool check_inferred_type(Sema *sema, const DeclaratorInfo *declared) {
    if (!declared->type->has_term || declared->type->kind != TYPE_FUNCTION) return true;
    return sema_error(sema, get_declared_loc(sema, declared),
                      PARTIAL_DIAGNOSTIC(msg_inferred_function, arg_name(declared->name)));
}

bool check_c_declaration(Sema *sema, const DeclaratorInfo *declared) {
    bool is_function =
        declared->type->kind == TYPE_FUNCTION && !(declared->specifiers->flags & SYN_TYPEDEF);
    if (!is_function &&
        !specifiers_forbid(sema, declared->specifiers, SYN_NORETURN, "anything but a function",
                           get_declared_loc(sema, declared)))
        return false;
    return check_inferred_type(sema, declared) && check_storage_class(sema, declared) &&
           check_variably_modified(sema, declared) &&
           check_defined_parameters(sema, declared->declarator);
}

bool check_c_inference(Sema *sema, Initializer initializer) {
    const Operand *value = initializer.args.count ? initializer.args.items : NULL;
    return !value || value->kind != OPERAND_VALUE || !value->bit_field || !value->named ||
           sema_error(sema, value->loc, PARTIAL_DIAGNOSTIC(msg_inferred_from_bit_field));
}

bool check_c_member(Sema *sema, const Entity *field, const Syntax *specifiers,
                    const Syntax *declarator) {
    Loc loc = entity_get_loc(sema, field);
    if (!specifiers_forbid(sema, specifiers, SYN_AUTO | SYN_NORETURN, "a member", loc))
        return false;
    if (declarator->declarator.width && (field->type->qualifiers & QUAL_ATOMIC))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_atomic_bit_field));
    return !type_is_variably_modified(field->type) ||
           report_variably_modified(sema, field->name, field->type, "is a member", loc);
}

static bool report_atomic_type(Sema *sema, const char *kind, const Type *type, Loc loc) {
    return sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_atomic_type, arg_string(kind), arg_type(type)));
}

/* 6.7.4.1 */
bool check_c_atomic_qualifier(Sema *sema, const Type *type, Loc loc) {
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_FUNCTION) return true;
    return report_atomic_type(sema, type->kind == TYPE_ARRAY ? "array" : "function", type, loc);
}

/* 6.7.3.5 */
bool check_c_atomic_operand(Sema *sema, const Type *type, Loc loc) {
    if (type_is_reference(type)) return report_atomic_type(sema, "reference", type, loc);
    return check_c_atomic_qualifier(sema, type, loc) &&
           (!type->qualifiers || report_atomic_type(sema, "qualified", type, loc));
}

bool check_c_addressable(Sema *sema, const Expr *glvalue, Loc loc) {
    while (glvalue->kind == EXPR_FIELD) glvalue = glvalue->select.object;
    const Entity *variable = glvalue->kind == EXPR_LOCAL    ? glvalue->local->origin.entity
                             : glvalue->kind == EXPR_GLOBAL ? glvalue->global->origin.entity
                                                            : NULL;
    return !variable || variable->kind != ENTITY_VARIABLE || !variable->variable->is_register ||
           sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_address_of_register, arg_name(variable->name)));
}

bool check_c_array_decay(Sema *sema, Operand array) {
    if (array.category != LVALUE && sema->language.year < 1999)
        return sema_error(sema, array.loc,
                          PARTIAL_DIAGNOSTIC(msg_rvalue_array_decay, arg_type(array.type)));
    return check_c_addressable(sema, array.expr, array.loc);
}
