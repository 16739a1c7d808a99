/* check_declaration.c: the template heads and declarations of a template's definition. */
#include "frontend/sema/bind/checker.h"

#include "frontend/syntax/attribute_table.h"

static bool check_template_parameter(Checker checker, const Syntax *parameter,
                                     const Syntax *declarator) {
    Sema *sema = checker.sema;
    const Syntax *default_argument = get_parameter_default(parameter);
    if (parameter->kind == SYNTAX_PARAMETER) {
        if (!check_parameter_type(checker, parameter)) return false;
        const Type *type = elaborate_value_parameter_type(sema, parameter, UINT32_MAX);
        if (!type || !check_value_parameter_type(sema, type, sema_loc(sema, parameter)))
            return false;
    } else if (parameter->kind == SYNTAX_TEMPLATE_PARAMETER && default_argument &&
               !resolve_template_template_argument(sema, default_argument, true)) {
        return false;
    } else if (parameter->kind == SYNTAX_TYPE_PARAMETER && parameter->pair.left) {
        /* The arguments of an invented parameter's constraint may name function parameters. */
        const Syntax *constraint = parameter->pair.left;
        bool is_skipped =
            constraint->id.arguments && ((parameter->flags & SYN_PACK) ||
                                         is_constraint_in_parameter_list(declarator, constraint));
        if (!is_skipped && !check_type_constraint(checker, constraint)) return false;
    }
    return check_syntax(checker, default_argument) &&
           (parameter->kind != SYNTAX_TYPE_PARAMETER || !default_argument ||
            convert_type_argument(sema, default_argument));
}

static bool check_head(Checker checker, const Syntax *head, const Syntax *declarator) {
    /* A specialization of an enclosing template may be a friend, or derive from the class. */
    checker.checks_access = !checker.sema->env.scope->parent->is_dependent;
    FOR_SYNTAX (parameter, head->head.parameters)
        if (!check_template_parameter(checker, parameter, declarator)) return false;
    checker.checks_access = false;
    return check_constraint(checker, head->head.constraint);
}

static bool check_attributes(Checker checker, const Syntax *attributes) {
    FOR_SYNTAX (attribute, checker.is_definition ? attributes : NULL)
        if (attribute_get_kind(attribute) == ATTRIBUTE_ALIGNAS &&
            !check_syntax(checker, attribute->operand))
            return false;
    return true;
}

/* Their access is not checked, [temp.spec.partial.general]. */
static bool check_specialized_arguments(Checker checker, const Syntax *name) {
    Environment *env = &checker.sema->env;
    bool skipped = env->skips_access_checks;
    env->skips_access_checks = true;
    bool is_valid = check_arguments(checker, name);
    env->skips_access_checks = skipped;
    return is_valid;
}

static bool check_class_head(Checker checker, const Syntax *tag) {
    if (tag->tag.name && !check_specialized_arguments(checker, tag->tag.name)) return false;
    return !checker.is_definition ||
           (check_attributes(checker, tag->tag.attributes) && check_list(checker, tag->tag.bases));
}

static bool check_declared(Checker checker, const Syntax *specifiers, const Syntax *declarator) {
    Sema *sema = checker.sema;
    const Syntax *id = declarator->declarator.name;
    SyntaxFlags flags = specifiers->flags;
    const Entity *owner = scope_get_class(sema->env.scope);
    bool is_alias = (flags & SYN_TYPEDEF) && id && id->at < specifiers->at;
    Checker of_specifiers = checker;
    of_specifiers.is_namespace_specifier = !is_alias && (!owner || (id && id->id.qualifier));
    if (!check_attributes(checker, specifiers->specifiers.attributes) ||
        !check_attributes(checker, declarator->declarator.attributes) ||
        !check_specifiers(of_specifiers, specifiers) ||
        !check_deferred(checker, specifiers->specifiers.explicit_condition))
        return false;
    /* What follows a friend's qualifier is looked up in that scope. */
    if (id && id->id.qualifier && (flags & SYN_FRIEND)) return true;
    bool has_this = owner && !owner->class_->lambda && !(flags & (SYN_STATIC | SYN_FRIEND));
    checker.parameters_need_typename = owner ? is_alias : !(id && id->id.qualifier);
    if ((id &&
         (!check_specialized_arguments(checker, id) || !check_syntax(checker, id->id.type))) ||
        !check_declarator(checker, declarator, has_this ? owner : NULL) ||
        !check_syntax(checker, declarator->declarator.width))
        return false;
    if (syntax_get_function(declarator)) return true;
    if (!has_this || !id || id->id.qualifier)
        return check_variable_initializer(checker, specifiers, declarator);
    scope_push(sema, SCOPE_EXPANSION, NULL)->this_type = type_get_pointer(owner->type);
    return check_complete_class_context(checker, specifiers, declarator);
}

static bool check_by_kind(Checker checker, const Syntax *specifiers, const Syntax *declarator) {
    switch (declarator->kind) {
    case SYNTAX_DECLARATOR: return check_declared(checker, specifiers, declarator);
    case SYNTAX_CLASS:
    case SYNTAX_ELABORATED: return check_class_head(checker, declarator);
    case SYNTAX_CONCEPT: return check_constraint(checker, declarator->operand);
    case SYNTAX_SPECIFIERS: return check_specifiers(checker, declarator);
    default: return check_children(checker, declarator);
    }
}

bool check_lambda_declarator(Sema *sema, const Syntax *head, const Syntax *declaration) {
    const Syntax *declarator = declaration->typed.declarator;
    EvaluationContext evaluation = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    bool is_valid = (!head || check_head(make_checker(sema), head, declarator)) &&
                    check_dependent_syntax(sema, declarator);
    sema->env.evaluation = evaluation;
    return is_valid;
}

void check_dependent_declaration(Sema *sema, const TemplateDeclaration *declaration,
                                 Entity *entity) {
    const Syntax *head = declaration->head, *declarator = declaration->declarator;
    Scope *scope = head ? head_open(sema, head, declaration->enclosing) : declaration->enclosing;
    if (!scope->is_dependent) return;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    DefinitionCheck check = definition_check_begin(sema, scope);
    sema->env.function = check.saved.function;
    sema->env.accessor = entity;
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    Checker checker = make_checker(sema);
    bool is_valid = !head || check_head(checker, head,
                                        declarator->kind == SYNTAX_DECLARATOR ? declarator : NULL);
    if (is_valid) check_by_kind(checker, declaration->specifiers, declarator);
    definition_check_end(sema, &check);
    arena_rewind(get_scratch_arena(sema), mark);
}
