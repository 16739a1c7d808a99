/* declared_type.c: the type of a templated declarator, where its syntax does not distinguish a
 * function from a variable, [dcl.fct], [temp.spec.general]. */
#include "frontend/sema/template/internal.h"

const Type *elaborate_templated_type(Sema *sema, const TemplateDeclaration *declaration) {
    Environment saved = sema->env;
    sema->env.scope = declaration->head ? head_open(sema, declaration->head, declaration->enclosing)
                                        : declaration->enclosing;
    sema->env.skips_access_checks = true;
    const Type *type =
        elaborate_declared_type(sema, declaration->specifiers, declaration->declarator);
    sema->env = saved;
    return type;
}

static bool may_have_function_typedef(const Syntax *specifiers, const Syntax *declarator) {
    const Syntax *named = specifiers ? specifiers->specifiers.type : NULL;
    return named &&
           (named->kind == SYNTAX_NAME || named->kind == SYNTAX_DECLTYPE ||
            named->kind == SYNTAX_TYPEOF) &&
           !declarator->declarator.derivations && !declarator->declarator.width;
}

bool has_function_type(Sema *sema, const TemplateDeclaration *declaration) {
    const Syntax *declarator = declaration->declarator;
    if (syntax_get_function(declarator)) return true;
    if (!may_have_function_typedef(declaration->specifiers, declarator) ||
        declarator->declarator.initializer)
        return false;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Type *type = elaborate_templated_type(sema, declaration);
    return sfinae_trap_end(sema, &trap) && type && type->kind == TYPE_FUNCTION;
}

/* A library's data members are not elaborated before they are needed. For most, the initializer or
 * one lookup rules out a function, without converting any template arguments. */
static bool may_declare_function(Sema *sema, const Syntax *type, const Syntax *initializer) {
    if (initializer && initializer->range.end - initializer->range.begin > 1) return false;
    if (type->kind != SYNTAX_NAME || type->id.qualifier) return true;
    LookupResult found = lookup_unqualified(sema, type->name, type->at, LOOKUP_TYPE);
    const Entity *named = lookup_get_entity(&found);
    if (!named) return false;
    if (named->kind == ENTITY_ALIAS) return named->type && named->type->kind == TYPE_FUNCTION;
    return entity_is_template(named, TEMPLATE_ALIAS);
}

static bool is_function_in_pattern(Sema *sema, const Entity *pattern, const Syntax *specifiers,
                                   const Syntax *declarator) {
    if (pattern->is_system && !may_declare_function(sema, specifiers->specifiers.type,
                                                    declarator->declarator.initializer))
        return false;
    Syntax without_initializer = *declarator; /* which may be a pure-specifier */
    without_initializer.declarator.initializer = NULL;
    return has_function_type(
        sema, &(TemplateDeclaration){NULL, sema->env.scope, specifiers, &without_initializer});
}

bool is_member_function_by_typedef(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    const Entity *owner = scope_get_class(sema->env.scope);
    if (!owner->class_->is_templated || !may_have_function_typedef(specifiers, declarator))
        return false;
    Map *functions = &sema->templates->typedef_functions;
    const void *key = (const void *)(uintptr_t)declarator->at;
    if (owner->class_->is_pattern && is_function_in_pattern(sema, owner, specifiers, declarator))
        map_put(sema->arena, functions, key, sema);
    return map_get(functions, key) != NULL;
}
