/* dependence.c: the dependence of expressions and types, from that of their parts. */
#include "frontend/sema/bind/dependence_query.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/internal.h"
#include "frontend/syntax/attribute_table.h"

#include <string.h>

/* Each level of a nested type is asked about in turn, so a deep query keeps what it finds. */
enum { CACHE_DEPTH = 12 };

bool has_template_arguments(const Scope *scope) {
    for (; scope; scope = scope->parent)
        if (scope->kind == SCOPE_TEMPLATE && scope->head.parameters.count && !scope->is_dependent)
            return true;
    return false;
}

static Dependence compute_list(DependenceQuery query, const Syntax *list) {
    Dependence result = DEPENDENCE_NONE;
    for (; list && !is_decided(query, result); list = list->next)
        result = get_max_dependence(result, compute_syntax(query, list));
    return result;
}

Dependence compute_children(DependenceQuery query, const Syntax *syntax) {
    Dependence result = DEPENDENCE_NONE;
    for (int i = 0; i < syntax_get_child_count(syntax->kind) && !is_decided(query, result); ++i)
        result = get_max_dependence(result, compute_list(query, syntax->children[i]));
    return result;
}

bool may_be_deduced(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    FOR_SYNTAX (derivation, declarator ? declarator->declarator.derivations : NULL)
        if (derivation->kind == SYNTAX_ARRAY && !derivation->operand) return true;
    const Syntax *type = specifiers->specifiers.type;
    if (!type || type->kind != SYNTAX_NAME) return type && type->kind == SYNTAX_PLACEHOLDER;
    return !(type->flags & SYN_HAS_ARGUMENTS) &&
           classify_name(sema, type, NULL, LOOKUP_ANY) == NAME_TYPE_TEMPLATE;
}

/* Of an object that has the written type and is initialized from `initializer`. */
static Dependence compute_initialized(DependenceQuery query, const Syntax *specifiers,
                                      const Syntax *declarator, const Syntax *initializer) {
    if (compute_list(make_boolean_query(query), specifiers) ||
        (declarator && compute_syntax(make_boolean_query(query), declarator)))
        return DEPENDENCE_TYPE;
    Dependence dependence = compute_list(query, initializer);
    bool is_deduced = dependence == DEPENDENCE_TYPE && !query.is_boolean &&
                      may_be_deduced(query.sema, specifiers, declarator);
    return is_deduced ? DEPENDENCE_TYPE : to_value_dependence(dependence);
}

Dependence get_variable_dependence(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    if (sema->language.is_c || !is_templated_scope(sema->env.scope)) return DEPENDENCE_NONE;
    if (get_type_dependence(sema, specifiers, declarator)) return DEPENDENCE_TYPE;
    const Syntax *initializer = declarator->declarator.initializer;
    /* Each specialization may define a static data member differently, [temp.dep.constexpr]. */
    if (!initializer && (specifiers->flags & SYN_STATIC))
        return may_be_deduced(sema, specifiers, declarator) ? DEPENDENCE_TYPE : DEPENDENCE_VALUE;
    if (!initializer) return DEPENDENCE_NONE;
    if (is_templated_deferred(initializer)) initializer = get_dependent_form(sema, initializer);
    return compute_initialized((DependenceQuery){sema}, specifiers, declarator, initializer);
}

bool variable_type_is_dependent(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    return compute_initialized((DependenceQuery){sema, .is_remaining = true}, specifiers,
                               declarator, declarator->declarator.initializer) == DEPENDENCE_TYPE;
}

static Dependence compute_member(DependenceQuery query, const Syntax *access) {
    Dependence object = compute_syntax(query, access->pair.left);
    if (object == DEPENDENCE_TYPE) return compute_member_dependence(query, access);
    const Syntax *name = access->pair.right;
    Dependence member = name->flags & SYN_DESTRUCTOR
                            ? compute_syntax(make_boolean_query(query), name)
                            : compute_children(make_boolean_query(query), name);
    return get_max_dependence(object, to_type_dependence(member));
}

static Dependence compute_call(DependenceQuery query, const Syntax *call) {
    Dependence dependence = compute_children(query, call);
    const Syntax *callee = syntax_skip_parentheses(call->pair.left);
    bool has_dependent_object = query.is_remaining && !is_decided(query, dependence) &&
                                callee->kind == SYNTAX_NAME && callee->id.qualifier &&
                                needs_dependent_this(query.sema, callee);
    return has_dependent_object ? DEPENDENCE_TYPE : dependence;
}

static void keep_dependence(DependenceQuery query, const Syntax *syntax, Dependence dependence) {
    if (query.is_remaining || query.is_nested) return;
    ((Syntax *)syntax)->dependence = dependence;
    ((Syntax *)syntax)->has_dependence = true;
}

/* A long chain of operators leans left, so this takes no stack for it. */
static Dependence compute_chain(DependenceQuery query, const Syntax *syntax) {
    Dependence result = DEPENDENCE_NONE;
    do {
        result = get_max_dependence(result, compute_syntax(query, syntax->pair.right));
        syntax = syntax->pair.left;
        if (is_decided(query, result)) return result;
    } while (syntax->kind == SYNTAX_BINARY && (query.is_remaining || !syntax->has_dependence));
    return get_max_dependence(result, compute_syntax(query, syntax));
}

/* The address of a static member or variable differs between specializations. */
static Dependence compute_prefix(DependenceQuery query, const Syntax *prefix) {
    Dependence dependence = compute_syntax(query, prefix->operand);
    if (prefix->op == TOKEN_CO_AWAIT || prefix->op == TOKEN_CO_YIELD) return DEPENDENCE_TYPE;
    const Syntax *name = prefix->operand;
    if (dependence || query.is_remaining || prefix->op != TOKEN_AMP || name->kind != SYNTAX_NAME ||
        name->id.qualifier)
        return dependence;
    return to_value_dependence(resolve_local_name(query.sema, name).entity != NULL);
}

static Dependence compute_pack_size(DependenceQuery query, const Syntax *size) {
    const Entity *pack = query.is_remaining ? find_named_pack(query.sema, size->operand) : NULL;
    if (pack && pack_has_known_length(pack)) return DEPENDENCE_NONE;
    query.is_expanded = true;
    return to_value_dependence(compute_syntax(make_boolean_query(query), size->operand));
}

/* An expansion has a dependent number of elements. */
static Dependence compute_expansion(DependenceQuery query, const Syntax *syntax) {
    query.is_expanded = true;
    return query.is_remaining
               ? to_type_dependence(compute_children(make_boolean_query(query), syntax))
               : DEPENDENCE_TYPE;
}

static Dependence compute_pack_index(DependenceQuery query, const Syntax *syntax) {
    if (!query.is_remaining || compute_syntax(make_boolean_query(query), syntax->pair.right))
        return DEPENDENCE_TYPE;
    query.is_expanded = true;
    return to_type_dependence(compute_syntax(make_boolean_query(query), syntax->pair.left));
}

static Dependence compute_declarator(DependenceQuery query, const Syntax *declarator) {
    query = make_boolean_query(query);
    return to_type_dependence(compute_list(query, declarator->declarator.derivations) ||
                              compute_list(query, declarator->declarator.attributes));
}

/* The size of a value-dependent variable or parameter is not dependent, [temp.dep.constexpr]. Any
 * other operand may still fail a substitution, so it stays dependent. */
static Dependence compute_query(DependenceQuery query, const Syntax *syntax) {
    const Syntax *name = syntax_skip_parentheses(syntax->operand);
    if (syntax->op == TOKEN_SIZEOF && name->kind == SYNTAX_NAME && !name->id.qualifier &&
        !query.is_nested) {
        const Entity *entity = resolve_local_name(query.sema, name).entity;
        DependenceQuery exact = {query.sema, query.is_remaining};
        if (entity && (entity->kind == ENTITY_CONSTANT || entity->kind == ENTITY_VARIABLE))
            return to_value_dependence(compute_syntax(exact, name) == DEPENDENCE_TYPE);
    }
    return to_value_dependence(compute_children(make_boolean_query(query), syntax));
}

static Dependence compute_node(DependenceQuery query, const Syntax *syntax) {
    switch (syntax->kind) {
    case SYNTAX_NAME: return compute_name_dependence(query, syntax);
    case SYNTAX_THIS: return compute_this_dependence(query);
    case SYNTAX_MEMBER: return compute_member(query, syntax);
    case SYNTAX_CALL: return compute_call(query, syntax);
    case SYNTAX_BINARY: return compute_chain(query, syntax);
    case SYNTAX_PREFIX: return compute_prefix(query, syntax);
    case SYNTAX_PACK_SIZE: return compute_pack_size(query, syntax);
    case SYNTAX_PACK_INDEX: return compute_pack_index(query, syntax);
    case SYNTAX_DECLARATOR: return compute_declarator(query, syntax);
    case SYNTAX_EXPANSION:
    case SYNTAX_FOLD: return compute_expansion(query, syntax);
    case SYNTAX_CLASS:
    case SYNTAX_ENUM:
    case SYNTAX_LAMBDA:
    case SYNTAX_STATEMENTS: return DEPENDENCE_TYPE; /* each specialization has its own */
    case SYNTAX_ATTRIBUTE:
        if (attribute_get_kind(syntax) == ATTRIBUTE_VECTOR_SIZE)
            return to_type_dependence(!query.is_remaining);
        return compute_children(query, syntax);
    case SYNTAX_CAST:
    case SYNTAX_CONSTRUCT:
        return compute_initialized(query, syntax->pair.left->typed.specifiers,
                                   syntax->pair.left->typed.declarator, syntax->pair.right);
    case SYNTAX_NEW:
        return get_max_dependence(to_value_dependence(compute_list(make_boolean_query(query),
                                                                   syntax->allocation.placement)),
                                  compute_initialized(query,
                                                      syntax->allocation.type->typed.specifiers,
                                                      syntax->allocation.type->typed.declarator,
                                                      syntax->allocation.initializer));
    case SYNTAX_REQUIRES:
        query.is_nested = true;
        return to_value_dependence(compute_children(make_boolean_query(query), syntax));
    case SYNTAX_QUERY: return compute_query(query, syntax);
    case SYNTAX_DELETE:
    case SYNTAX_OFFSETOF:
    case SYNTAX_THROW:
    case SYNTAX_TRAIT:
        return to_value_dependence(compute_children(make_boolean_query(query), syntax));
    case SYNTAX_FUNCTION:
        query.is_nested = true;
        return to_type_dependence(compute_children(make_boolean_query(query), syntax));
    case SYNTAX_PARAMETER:
        query.is_expanded |= (syntax->flags & SYN_PACK) != 0;
        return to_type_dependence(compute_children(make_boolean_query(query), syntax));
    case SYNTAX_SPECIFIERS:
        return to_type_dependence(
            compute_list(make_boolean_query(query), syntax->specifiers.type) ||
            compute_list(make_boolean_query(query), syntax->specifiers.attributes));
    case SYNTAX_DECLTYPE:
        return to_type_dependence(compute_syntax(make_boolean_query(query), syntax->operand));
    default: return compute_children(query, syntax);
    }
}

Dependence compute_syntax(DependenceQuery query, const Syntax *syntax) {
    if (!query.is_remaining && syntax->has_dependence) return syntax->dependence;
    if (context_stack_is_low(query.sema->context))
        return to_type_dependence(!sema_can_recurse(query.sema, sema_loc(query.sema, syntax)));
    if (query.is_boolean && query.depth < CACHE_DEPTH && ++query.depth == CACHE_DEPTH)
        query.is_definition = !has_template_arguments(query.sema->env.scope);
    if (query.is_definition && syntax->is_dependent_in_definition) return DEPENDENCE_TYPE;
    Dependence dependence = compute_node(query, syntax);
    if (query.is_definition && dependence) ((Syntax *)syntax)->is_dependent_in_definition = true;
    keep_dependence(query, syntax, dependence);
    return dependence;
}

Dependence compute_dependence(Sema *sema, const Syntax *syntax) {
    return is_templated_scope(sema->env.scope) ? compute_syntax((DependenceQuery){sema}, syntax)
                                               : DEPENDENCE_NONE;
}

Dependence get_remaining_dependence(Sema *sema, const Syntax *syntax) {
    return sema->env.scope->is_dependent && syntax
               ? compute_syntax((DependenceQuery){sema, .is_remaining = true}, syntax)
               : DEPENDENCE_NONE;
}

bool syntax_is_dependent(Sema *sema, const Syntax *syntax) {
    return sema->env.scope->is_dependent && syntax &&
           compute_syntax((DependenceQuery){sema, .is_remaining = true, .is_boolean = true},
                          syntax);
}

bool syntax_is_plain_arithmetic(Sema *sema, const Syntax *syntax) {
    while (syntax->kind == SYNTAX_BINARY || syntax->kind == SYNTAX_GROUP ||
           syntax->kind == SYNTAX_PREFIX) {
        if (syntax->kind == SYNTAX_BINARY &&
            (context_stack_is_low(sema->context) ||
             !syntax_is_plain_arithmetic(sema, syntax->pair.right)))
            return false;
        syntax = syntax->children[0];
    }
    if (syntax->kind == SYNTAX_LITERAL) {
        const Name *spelling =
            syntax->op == TOKEN_NUMBER ? sema_token(sema, syntax->at)->spelling : NULL;
        return spelling && strspn(spelling->text, "0123456789") == spelling->length;
    }
    if (syntax->kind != SYNTAX_NAME || syntax->id.qualifier)
        return syntax->kind == SYNTAX_PACK_SIZE;
    const Entity *entity = resolve_local_name(sema, syntax).entity;

    return entity && entity->kind == ENTITY_CONSTANT && type_is_integral(entity->type);
}
