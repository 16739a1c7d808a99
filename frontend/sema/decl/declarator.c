/* declarator.c: deriving a declarator's type from its specifiers', [dcl.meaning]. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/bind/body.h"
#include "frontend/sema/c/constant.h"
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/template/deduce.h"

bool is_qualified_function(const Type *type) {
    return type->kind == TYPE_FUNCTION &&
           (type->signature->this_qualifiers || type->signature->ref != REF_NONE);
}

static const Type *report_cannot_form(Sema *sema, const Syntax *at, const char *what,
                                      const Type *type) {
    sema_error(sema, sema_loc(sema, at),
               PARTIAL_DIAGNOSTIC(msg_cannot_form, arg_string(what), arg_type(type)));
    return NULL;
}

static const Type *derive_pointer(Sema *sema, const Type *pointee, const Syntax *syntax) {
    if (type_is_reference(pointee) || is_qualified_function(pointee))
        return report_cannot_form(sema, syntax, "a pointer to", pointee);
    const Type *type = type_get_pointer(pointee);
    if ((syntax->flags & SYN_RESTRICT) && !check_written_qualifiers(sema, type, syntax))
        return NULL;
    return apply_written_qualifiers(type, syntax->flags);
}

static const Type *derive_reference(Sema *sema, const Type *referent, const Syntax *syntax) {
    bool is_repeated = syntax->next && syntax->next->kind == SYNTAX_REFERENCE;
    if (referent->kind == TYPE_VOID || is_qualified_function(referent))
        return report_cannot_form(sema, syntax, "a reference to", referent);
    const Type *type = syntax->op == TOKEN_AMP ? type_get_lvalue_reference(referent)
                                               : type_get_rvalue_reference(referent);
    return is_repeated ? report_cannot_form(sema, syntax->next, "a reference to", type) : type;
}

static const Type *derive_member_pointer(Sema *sema, const Type *pointee, const Syntax *syntax) {
    Qualifier owner = elaborate_qualifier(sema, syntax->operand, NULL);
    if (!owner.owner && !owner.type) return NULL;
    if (!owner.type || owner.type->kind == TYPE_ENUM) {
        sema_error(sema, sema_loc(sema, syntax), PARTIAL_DIAGNOSTIC(msg_member_pointer_owner));
        return NULL;
    }
    if (type_is_reference(pointee) || pointee->kind == TYPE_VOID)
        return report_cannot_form(sema, syntax, "a pointer to a member of type", pointee);
    return type_add_qualifiers(type_get_member_pointer(owner.type, pointee),
                               get_flag_qualifiers(syntax->flags));
}

/* C++ compilers allow them too, in code that is never evaluated. */
static bool allows_variable_length(const Sema *sema, const Syntax *declarator) {
    ScopeKind kind = sema->env.scope->kind;
    if (sema->language.is_c)
        return kind == SCOPE_PROTOTYPE || kind == SCOPE_FUNCTION || kind == SCOPE_BLOCK ||
               !declarator->declarator.name;
    return (kind == SCOPE_FUNCTION || kind == SCOPE_BLOCK) && sema->env.body && !sema->env.trap &&
           sema->env.evaluation == EVALUATION_POTENTIAL;
}

/* An integer, folded if it can be. */
static const Expr *elaborate_variable_bound(Sema *sema, const Syntax *written) {
    if (sema->language.is_c) return elaborate_c_array_bound(sema, written);
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Expr *constant = elaborate_integer_constant(sema, written, NULL, "array bound");
    if (sfinae_trap_end(sema, &trap) && constant) return constant;
    if (!trap.has_diagnostic) return sema_fail(sema), NULL;
    Operand bound = operand_resolve(sema, elaborate_expression(sema, written));
    if (operand_failed(bound)) return NULL;
    bool is_integer = type_is_integral(type_promote(sema, bound.type->unqualified));
    return is_integer ? bound.expr : elaborate_integer_constant(sema, written, NULL, "array bound");
}

/* A zero bound is a GNU extension, but is still a substitution failure. A literal zero in a call's
 * explicit template arguments is not part of a substitution. */
static bool is_zero_bound_invalid(const Sema *sema, const Syntax *written) {
    ScopeKind kind = sema->env.scope->kind;
    bool is_in_code = kind == SCOPE_NAMESPACE || kind == SCOPE_FUNCTION || kind == SCOPE_BLOCK;
    return sema->env.trap && !(written->kind == SYNTAX_LITERAL && is_in_code);
}

static const Type *derive_bounded_array(Sema *sema, const Type *element, const Syntax *written,
                                        const Syntax *declarator) {
    const Expr *bound = allows_variable_length(sema, declarator)
                            ? elaborate_variable_bound(sema, written)
                            : elaborate_integer_constant(sema, written, NULL, "array bound");
    if (!bound) return NULL;
    if (bound->kind != EXPR_INTEGER) return type_get_array(element, VARIABLE_LENGTH);
    Loc loc = sema_loc(sema, written);
    if (type_get_representation(bound->type)->is_signed && (Int128)bound->integer < 0) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_negative_bound));
    } else if (bound->integer == 0 && is_zero_bound_invalid(sema, written)) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_zero_bound));
    } else if (bound->integer > INT64_MAX) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_array_too_large, arg_type(element)));
    } else {
        const Type *array = type_get_array(element, (uint64_t)bound->integer);
        bool has_size = !array->has_term && type_is_complete(array);
        if (!has_size || type_require_size(sema, array, loc)) return array;
    }
    return NULL;
}

static const Type *derive_array(Sema *sema, const Type *element, const Syntax *syntax,
                                const Syntax *declarator) {
    bool lacks_bound = type_is_unbounded_array(element) && !element->length_term;
    if (!type_is_object(element) || lacks_bound)
        return report_cannot_form(sema, syntax, "an array of", element);
    if (sema->language.is_c && !type_require_complete(sema, element, sema_loc(sema, syntax)))
        return NULL;
    if (!syntax->operand)
        return type_get_array(element, syntax->op == TOKEN_STAR ? VARIABLE_LENGTH : UNKNOWN_LENGTH);
    if (!syntax_is_dependent(sema, syntax->operand))
        return derive_bounded_array(sema, element, syntax->operand, declarator);
    const TemplateTerm *bound = term_make_expression(sema, syntax->operand);
    return bound ? type_get_array_of_term(element, bound) : NULL;
}

bool elaborate_noexcept(Sema *sema, const Syntax *condition, Signature *signature) {
    condition = get_deferred_expression(sema, condition);
    if (!condition) return false;
    if (!syntax_is_dependent(sema, condition))
        return elaborate_bool_constant(sema, condition, true, "noexcept condition",
                                       &signature->is_noexcept);
    signature->noexcept_term = term_make_expression(sema, condition);
    return signature->noexcept_term != NULL;
}

static const Type *elaborate_result_type(Sema *sema, const Type *leading, const Syntax *syntax) {
    const Type *result = leading;
    if (syntax->function.trailing_type) {
        const TemplateTerm *term = leading->kind == TYPE_TERM ? leading->term : NULL;
        bool is_auto = term && term->kind == TERM_PLACEHOLDER && term->tag == TOKEN_AUTO &&
                       !term->children.count;
        if (!is_auto && leading->kind != TYPE_VOID) {
            sema_error(sema, sema_loc(sema, syntax),
                       PARTIAL_DIAGNOSTIC(msg_trailing_needs_auto, arg_type(leading)));
            return NULL;
        }
        result = elaborate_type(sema, syntax->function.trailing_type);
    }
    if (result && (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION))
        return report_cannot_form(sema, syntax, "a function that returns", result);
    if (result && !check_decltype_auto_is_alone(sema, result, sema_loc(sema, syntax))) return NULL;
    if (result && type_has_class_placeholder(result))
        return sema_error(sema, sema_loc(sema, syntax),
                          PARTIAL_DIAGNOSTIC(msg_placeholder_here, arg_type(result),
                                             arg_string("a return type"))),
               NULL;
    return result;
}

static const Type *make_function_type(Sema *sema, Signature signature, ParameterList params) {
    const Type *inline_types[8];
    const Type **types = params.count <= COUNT_OF(inline_types)
                             ? inline_types
                             : ARENA_ARRAY(sema->arena, const Type *, params.count);
    for (uint32_t i = 0; i < params.count; ++i) types[i] = params.items[i].type->unqualified;
    signature.params = types;
    signature.param_count = params.count;
    return type_get_function(&signature);
}

/* `is_declaration` if the FUNCTION `syntax` declares a function, instead of only naming a type. */
static bool check_parameter_clause(Sema *sema, const Syntax *syntax, uint32_t param_count,
                                   bool is_declaration) {
    const Syntax *first = syntax->function.parameters;
    if (!first) return true;
    Loc loc = sema_loc(sema, first);
    if (!param_count && !(first->flags & SYN_PACK) && (syntax->flags & SYN_VARIADIC))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_void_parameter, arg_string("void")));
    if (is_declaration) return true;
    if (first->flags & SYN_THIS)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_object_parameter_in_type));
    FOR_SYNTAX (parameter, first)
        if (parameter->typed.declarator->declarator.initializer)
            return sema_error(
                sema, sema_loc(sema, parameter),
                PARTIAL_DIAGNOSTIC(msg_default_here, arg_string("a parameter of a function type")));
    return true;
}

/* In the scope of the parameters. */
static const Type *elaborate_function_type(Sema *sema, const Type *leading, const Syntax *syntax,
                                           const Type *this_class, Prototype *prototype) {
    ParameterList params = {0};
    if (!declare_parameters(sema, syntax->function.parameters, &params)) return NULL;
    const Syntax *first = syntax->function.parameters, *condition = syntax->function.exception;
    if (!check_parameter_clause(sema, syntax, params.count, prototype != NULL)) return NULL;
    bool has_explicit_object = first && (first->flags & SYN_THIS);
    Signature signature = {
        .this_qualifiers = get_flag_qualifiers(syntax->flags),
        .ref = syntax->op == TOKEN_AMP       ? REF_LVALUE
               : syntax->op == TOKEN_AMP_AMP ? REF_RVALUE
                                             : REF_NONE,
        .is_variadic = (syntax->flags & (SYN_VARIADIC | SYN_NO_PROTOTYPE)) != 0,
        .lacks_prototype = (syntax->flags & SYN_NO_PROTOTYPE) != 0,
        .is_noexcept = (syntax->flags & SYN_NOEXCEPT) && !condition,
    };
    Scope *scope = sema->env.scope;
    if (this_class && !has_explicit_object)
        scope->this_type =
            type_get_pointer(type_add_qualifiers(this_class, signature.this_qualifiers));
    if (prototype)
        *prototype = (Prototype){scope, params, {condition, scope}, has_explicit_object};
    else if (condition && !elaborate_noexcept(sema, condition, &signature))
        return NULL;
    signature.result = elaborate_result_type(sema, leading, syntax);
    if (syntax->flags & SYN_NO_PROTOTYPE) params.count = 0;
    return signature.result ? make_function_type(sema, signature, params) : NULL;
}

static const Type *derive_function(Sema *sema, const Type *leading, const Syntax *syntax,
                                   const Type *this_class, Prototype *prototype) {
    if (!sema_can_recurse(sema, sema_loc(sema, syntax))) return NULL;
    Scope *outer = sema->env.scope;
    if (syntax->function.parameters || this_class || outer->kind != SCOPE_TEMPLATE)
        scope_push(sema, SCOPE_PROTOTYPE, NULL);
    const Type *type = elaborate_function_type(sema, leading, syntax, this_class, prototype);
    sema->env.scope = outer;
    return type;
}

const Type *elaborate_declarator(Sema *sema, const Type *type, const Syntax *declarator,
                                 const Type *this_class, Prototype *prototype) {
    if (!declarator) return type;
    for (const Syntax *step = declarator->declarator.derivations; step && type; step = step->next) {
        switch (step->kind) {
        case SYNTAX_POINTER: type = derive_pointer(sema, type, step); break;
        case SYNTAX_REFERENCE: type = derive_reference(sema, type, step); break;
        case SYNTAX_MEMBER_POINTER: type = derive_member_pointer(sema, type, step); break;
        case SYNTAX_ARRAY: type = derive_array(sema, type, step, declarator); break;
        default:
            type = step->next ? derive_function(sema, type, step, NULL, NULL)
                              : derive_function(sema, type, step, this_class, prototype);
        }
    }
    return attributes_apply_to_type(sema, declarator->declarator.attributes, type);
}
