/* check_syntax.c: the types, declarators and names of a template's definition.
 *
 * Elaboration turns a dependent type into a term without looking into it. This walk looks up its
 * names, expands its packs and gives its expressions to check_expression.c. It never enters a
 * function's body. */
#include "frontend/sema/bind/checker.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/transient.h"

bool check_list(Checker checker, const Syntax *list) {
    FOR_SYNTAX (item, list)
        if (!check_syntax(checker, item)) return false;
    return true;
}

bool check_children(Checker checker, const Syntax *syntax) {
    for (int i = 0; i < syntax_get_child_count(syntax->kind); ++i)
        if (!check_list(checker, syntax->children[i])) return false;
    return true;
}

static bool check_expansion(Checker checker, const Syntax *pattern) {
    Sema *sema = checker.sema;
    ScopedSyntaxList elements = {0};
    bool is_valid = expand_pattern(sema, pattern, &elements) != EXPANSION_FAILED;
    Scope *scope = sema->env.scope;
    for (uint32_t i = 0; is_valid && i < elements.count; ++i) {
        sema->env.scope = elements.items[i].scope;
        is_valid = check_syntax(checker, pattern);
    }
    sema->env.scope = scope;
    return is_valid;
}

static bool check_fold(Checker checker, const Syntax *fold) {
    const Syntax *pattern = get_fold_pattern(checker.sema, fold);
    const Syntax *initial = pattern == fold->pair.left ? fold->pair.right : fold->pair.left;
    return pattern && check_expansion(checker, pattern) && check_syntax(checker, initial);
}

/* In a dependent scope, access is checked only where no specialization could be a friend. With
 * `checks_access`, none can. */
static bool elaborate_part(Checker checker, const Syntax *syntax) {
    Sema *sema = checker.sema;
    Scope *scope = sema->env.scope;
    if (checker.checks_access && !syntax_is_dependent(sema, syntax))
        scope_push(sema, SCOPE_EXPANSION, NULL)->is_dependent = false;
    bool is_valid = true; /* the failure of an expression may only mean that it is dependent */
    if (syntax->kind == SYNTAX_SPECIFIERS)
        is_valid = elaborate_specifiers(sema, syntax) != NULL;
    else
        elaborate_bare(sema, syntax);
    sema->env.scope = scope;
    return is_valid;
}

static bool is_dependent_member(Sema *sema, const Syntax *name) {
    return name->kind == SYNTAX_NAME && name->id.qualifier &&
           lookup_name(sema, name, NULL, LOOKUP_ANY, NULL).kind == LOOKUP_DEPENDENT;
}

static bool report_missing_keyword(Sema *sema, const Syntax *name, const char *keyword) {
    return sema_error(
        sema, sema_loc(sema, name),
        PARTIAL_DIAGNOSTIC(msg_needs_keyword, arg_name(name->name), arg_string(keyword)));
}

/* [temp.names] */
static bool check_template_keyword_written(Checker checker, const Syntax *name) {
    return !checker.is_definition ||
           (name->flags & (SYN_HAS_ARGUMENTS | SYN_TEMPLATE_KEYWORD)) != SYN_HAS_ARGUMENTS ||
           !is_dependent_member(checker.sema, name) ||
           report_missing_keyword(checker.sema, name, "template");
}

/* Where the name could begin a declarator, the compilers look in the primary template. */
static bool check_type_template_keyword(Checker checker, const Syntax *name) {
    Sema *sema = checker.sema;
    const Type *qualifier = elaborate_qualifier(sema, name->id.qualifier, NULL).type;
    return !qualifier || (name->flags & SYN_TYPENAME) ||
           (checker.is_namespace_specifier && type_as_term(qualifier, TERM_SPECIALIZATION)) ||
           check_template_keyword_written(checker, name);
}

/* [temp.res.general], outside a type-only context. */
static bool check_typename_keyword_written(Checker checker, const Syntax *specifiers) {
    const Syntax *name = specifiers->specifiers.type;
    if (!checker.is_definition || !name || (name->flags & SYN_TYPENAME) ||
        (name->flags & (SYN_HAS_ARGUMENTS | SYN_TEMPLATE_KEYWORD)) == SYN_TEMPLATE_KEYWORD)
        return true;
    return !is_dependent_member(checker.sema, name) ||
           report_missing_keyword(checker.sema, name, "typename");
}

/* [temp.alias], [temp.concept]: these are substituted into at once, so each non-pack parameter
 * needs an argument of its own. */
static bool check_fixed_parameters(Sema *sema, const Syntax *name, const Entity *named) {
    if (named->is_template_argument || (!entity_is_template(named, TEMPLATE_ALIAS) &&
                                        !entity_is_template(named, TEMPLATE_CONCEPT)))
        return true;
    const Syntax *parameter = named->template_->first.head->head.parameters;
    for (const Syntax *argument = name->id.arguments;
         argument && parameter && !(parameter->flags & SYN_PACK);
         argument = argument->next, parameter = parameter->next)
        if (argument->kind == SYNTAX_EXPANSION)
            return sema_error(sema, sema_loc(sema, argument),
                              PARTIAL_DIAGNOSTIC(msg_expansion_for_non_pack, arg_entity(named)));
    return true;
}

/* The same for an alias template that is the argument of an enclosing template's parameter. There,
 * only an expansion whose length is still unknown is an error. */
static bool check_substituted_alias(Sema *sema, const Syntax *name, const Entity *named) {
    if (!named->is_template_argument || !entity_is_template(named, TEMPLATE_ALIAS)) return true;
    const Syntax *parameter = named->template_->first.head->head.parameters;
    FOR_SYNTAX (argument, name->id.arguments) {
        ScopedSyntaxList elements = {0};
        bool is_expansion = argument->kind == SYNTAX_EXPANSION;
        if (is_expansion && expand_pattern(sema, argument->operand, &elements) == EXPANSION_FAILED)
            return false;
        for (uint32_t i = 0; i < (is_expansion ? elements.count : 1); ++i) {
            if (!parameter || (parameter->flags & SYN_PACK)) return true;
            if (is_expansion && element_is_suspended(elements.items[i]))
                return sema_error(sema, sema_loc(sema, argument),
                                  PARTIAL_DIAGNOSTIC(msg_expansion_for_non_pack,
                                                     arg_entity(named->template_->entity)));
            parameter = parameter->next;
        }
    }
    return true;
}

bool check_arguments(Checker checker, const Syntax *name) {
    checker.parameters_need_typename = true;
    FOR_SYNTAX (argument, name->id.arguments)
        if (!check_syntax(checker, argument) ||
            (argument->kind == SYNTAX_TYPE_ID &&
             !check_typename_keyword_written(checker, argument->typed.specifiers)))
            return false;
    return true;
}

static bool check_name(Checker checker, const Syntax *name, NameRole role);

static bool check_qualifier(Checker checker, const Syntax *qualifier) {
    if (!qualifier || qualifier->kind != SYNTAX_NAME) return check_syntax(checker, qualifier);
    return sema_can_recurse(checker.sema, sema_loc(checker.sema, qualifier)) &&
           check_name(checker, qualifier, NAME_ROLE_CLASS) &&
           check_template_keyword_written(checker, qualifier);
}

static bool check_name(Checker checker, const Syntax *name, NameRole role) {
    Sema *sema = checker.sema;
    if (!check_qualifier(checker, name->id.qualifier) || !check_arguments(checker, name))
        return false;
    if (name->id.type || (name->flags & SYN_DESTRUCTOR)) return true;
    Qualifier qualifier = {0};
    LookupResult found = lookup_name(
        sema, name, NULL, role == NAME_ROLE_CLASS ? LOOKUP_QUALIFIER : LOOKUP_ANY, &qualifier);
    if (found.kind == LOOKUP_NOT_FOUND && (role != NAME_ROLE_CALLEE || name->id.qualifier))
        return report_undeclared(sema, name, qualifier.owner), false;
    const Entity *named = lookup_get_entity(&found);
    if (!named || !(name->flags & SYN_HAS_ARGUMENTS)) return found.kind != LOOKUP_ERROR;
    if (checker.is_definition && !(check_fixed_parameters(sema, name, named) &&
                                   check_template_parameter_arguments(sema, name)))
        return false;
    if (!check_substituted_alias(sema, name, named)) return false;
    bool is_value_template =
        entity_is_template(named, TEMPLATE_VARIABLE) || entity_is_template(named, TEMPLATE_CONCEPT);
    return !is_value_template || resolve_template_id(sema, named->template_, name);
}

static bool check_base(Checker checker, const Syntax *name) {
    return name->kind == SYNTAX_NAME ? check_name(checker, name, NAME_ROLE_CLASS)
                                     : check_syntax(checker, name);
}

bool check_type_constraint(Checker checker, const Syntax *name) {
    Sema *sema = checker.sema;
    if (!name || !checker.is_definition) return true;
    return check_arguments(checker, name) &&
           (syntax_list_has_expansion(name->id.arguments) ||
            get_type_constraint_entry(sema, name, get_unknown_type(sema)));
}

bool check_constraint(Checker checker, const Syntax *constraint) {
    Sema *sema = checker.sema;
    if (!constraint || !checker.is_definition) return true;
    Loc loc = sema_loc(sema, constraint);
    if (!sema_can_recurse(sema, loc)) return false;
    if (constraint->kind == SYNTAX_GROUP) return check_constraint(checker, constraint->operand);
    if (constraint->kind == SYNTAX_BINARY &&
        (constraint->op == TOKEN_AMP_AMP || constraint->op == TOKEN_PIPE_PIPE))
        return check_constraint(checker, constraint->pair.left) &&
               check_constraint(checker, constraint->pair.right);
    if (constraint->kind == SYNTAX_REQUIRES || find_named_concept(sema, constraint) ||
        syntax_is_dependent(sema, constraint))
        return check_syntax(checker, constraint);
    Operand operand = operand_resolve(sema, elaborate_unevaluated(sema, constraint));
    return !operand_failed(operand) &&
           (operand.type->kind == TYPE_BOOL ||
            sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_atom_not_bool, arg_type(operand.type))));
}

bool check_specifiers(Checker checker, const Syntax *specifiers) {
    const Syntax *type = specifiers->specifiers.type;
    if (!type || type->kind == SYNTAX_CLASS || type->kind == SYNTAX_ENUM) return true;
    if (type->kind == SYNTAX_PLACEHOLDER) return check_type_constraint(checker, type->operand);
    if (type->kind == SYNTAX_ELABORATED)
        return check_qualifier(checker, type->tag.name->id.qualifier) &&
               check_arguments(checker, type->tag.name) && elaborate_part(checker, specifiers);
    if (!syntax_is_dependent(checker.sema, type)) return elaborate_part(checker, specifiers);
    if (type->kind == SYNTAX_PACK_INDEX) return check_syntax(checker, type);
    if (type->kind != SYNTAX_NAME) return check_children(checker, type);
    return check_name(checker, type, NAME_ROLE_ORDINARY) && elaborate_part(checker, specifiers) &&
           check_type_template_keyword(checker, type);
}

bool check_deferred(Checker checker, const Syntax *syntax) {
    if (!syntax || !checker.is_definition) return true;
    syntax = get_deferred_expression(checker.sema, syntax);
    return syntax && check_syntax(checker, syntax);
}

static bool is_in_incomplete_class(Scope *scope) {
    for (const Entity *owner = scope_get_class(scope); owner && owner->kind == ENTITY_CLASS;
         owner = owner->parent)
        if (owner->class_->state == CLASS_BEING_DEFINED) return true;
    return false;
}

/* The type of a variable if it is a non-dependent scalar, which needs no class to be complete. */
static const Type *get_scalar_type(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    if (variable_type_is_dependent(sema, specifiers, declarator)) return NULL;
    const Type *type = elaborate_declared_type(sema, specifiers, declarator);
    return type && !type->has_term && type_is_scalar(type) ? type : NULL;
}

bool check_variable_initializer(Checker checker, const Syntax *specifiers,
                                const Syntax *declarator) {
    Sema *sema = checker.sema;
    const Syntax *initializer = declarator->declarator.initializer;
    if (!initializer || !checker.is_definition) return true;
    const Type *type = get_scalar_type(sema, specifiers, declarator);
    if (!type) return check_deferred(checker, initializer);
    initializer = get_deferred_expression(sema, initializer);
    bool follows_equals = (declarator->flags & SYN_EQUALS) != 0;
    return initializer && initialize(sema, type,
                                     elaborate_initializer(sema, initializer, follows_equals,
                                                           sema_loc(sema, declarator)));
}

static bool check_context(Checker checker, Lazy context) {
    scope_push(checker.sema, SCOPE_FUNCTION, NULL);
    bool is_valid = context.specifiers ? check_variable_initializer(checker, context.specifiers,
                                                                    context.declarator)
                                       : check_deferred(checker, context.declarator);
    scope_pop(checker.sema);
    return is_valid;
}

bool check_complete_class_context(Checker checker, const Syntax *specifiers, const Syntax *syntax) {
    Sema *sema = checker.sema;
    if (!checker.is_definition || !(specifiers ? syntax->declarator.initializer : syntax))
        return true;
    Lazy context = {specifiers, syntax, sema->env.scope};
    if (!is_in_incomplete_class(context.scope)) return check_context(checker, context);
    if (context.scope->is_transient) transient_keep(sema);
    vec_push(sema->arena, &get_check_state(sema)->contexts, context);
    return true;
}

bool check_parameter_type(Checker checker, const Syntax *parameter) {
    Syntax *type_id = syntax_new(checker.sema->arena, SYNTAX_TYPE_ID, parameter->at);
    type_id->typed = parameter->typed;
    bool is_pack = (parameter->flags | parameter->typed.declarator->flags) & SYN_PACK;
    return is_pack && syntax_has_unexpanded_pack(checker.sema, type_id)
               ? check_expansion(checker, type_id)
               : check_syntax(checker, type_id);
}

/* Leaves their scope current. */
static bool check_parameters(Checker checker, const Syntax *parameters) {
    Sema *sema = checker.sema;
    scope_push(sema, SCOPE_PROTOTYPE, NULL);
    bool has_default = false;
    FOR_SYNTAX (parameter, parameters) {
        const Syntax *default_argument = parameter->typed.declarator->declarator.initializer;
        bool is_pack = (parameter->flags & SYN_PACK) != 0;
        if (has_default && !default_argument && !is_pack)
            return sema_error(sema, sema_loc(sema, parameter),
                              PARTIAL_DIAGNOSTIC(msg_parameter_lacks_default));
        has_default |= default_argument != NULL;
        if (!check_parameter_type(checker, parameter) ||
            (checker.parameters_need_typename && !is_pack &&
             !check_typename_keyword_written(checker, parameter->typed.specifiers)) ||
            !check_complete_class_context(checker, parameter->typed.specifiers,
                                          parameter->typed.declarator))
            return false;
        declare_parameter_lazily(sema, parameter);
    }
    return true;
}

/* `constraint` is its trailing requires-clause. `this_class` is NULL if it cannot use `this`. */
static bool check_function(Checker checker, const Syntax *function, const Syntax *constraint,
                           const Entity *this_class) {
    Sema *sema = checker.sema;
    Scope *scope = sema->env.scope;
    bool is_valid = check_parameters(checker, function->function.parameters);
    if (this_class)
        sema->env.scope->this_type = type_get_pointer(
            type_add_qualifiers(this_class->type, get_flag_qualifiers(function->flags)));
    is_valid = is_valid && check_syntax(checker, function->function.trailing_type) &&
               check_complete_class_context(checker, NULL, function->function.exception) &&
               check_constraint(checker, constraint);
    sema->env.scope = scope;
    return is_valid;
}

bool check_declarator(Checker checker, const Syntax *declarator, const Entity *this_class) {
    FOR_SYNTAX (step, declarator->declarator.derivations) {
        bool is_valid = true;
        if (step->kind == SYNTAX_FUNCTION)
            is_valid =
                check_function(checker, step, step->next ? NULL : declarator->declarator.constraint,
                               step->next ? NULL : this_class);
        else if (step->kind == SYNTAX_MEMBER_POINTER)
            is_valid = check_qualifier(checker, step->operand);
        else
            is_valid = check_children(checker, step);
        if (!is_valid) return false;
    }
    return true;
}

static bool check_requires(Checker checker, const Syntax *requires) {
    if (!checker.is_definition) return true;
    Scope *scope = checker.sema->env.scope;
    checker.parameters_need_typename = false;
    bool is_valid =
        check_parameters(checker, requires->pair.left) && check_list(checker, requires->pair.right);
    checker.sema->env.scope = scope;
    return is_valid;
}

bool check_syntax(Checker checker, const Syntax *syntax) {
    if (!syntax) return true;
    if (!sema_can_recurse(checker.sema, sema_loc(checker.sema, syntax))) return false;
    switch (syntax->kind) {
    case SYNTAX_GLOBAL: return true;
    case SYNTAX_SPECIFIERS: return check_specifiers(checker, syntax);
    case SYNTAX_DECLARATOR: return check_declarator(checker, syntax, NULL);
    case SYNTAX_EXPANSION: return check_expansion(checker, syntax->operand);
    case SYNTAX_FOLD: return check_fold(checker, syntax);
    case SYNTAX_PACK_SIZE: return require_pack(checker.sema, syntax->operand);
    case SYNTAX_PACK_INDEX:
        return require_pack(checker.sema, syntax->pair.left) &&
               check_syntax(checker, syntax->pair.right);
    case SYNTAX_REQUIRES: return check_requires(checker, syntax);
    case SYNTAX_REQUIREMENT:
        return check_syntax(checker, syntax->pair.left) &&
               check_type_constraint(checker, syntax->pair.right);
    case SYNTAX_BASE: return check_base(checker, syntax->operand->specifiers.type);
    case SYNTAX_ASSOCIATION:
    case SYNTAX_BRACES:
    case SYNTAX_DECLTYPE:
    case SYNTAX_DESIGNATED:
    case SYNTAX_DESIGNATOR:
    case SYNTAX_PARENTHESES:
    case SYNTAX_TYPE_ID: return check_children(checker, syntax);
    default: return elaborate_part(checker, syntax);
    }
}

Checker make_checker(Sema *sema) {
    return (Checker){sema, .is_definition = sema->env.definition_check == CHECK_DEFINITION};
}

/* Only the operands of an expansion or a fold are evaluated where they stand. */
static bool run_check(Sema *sema, const Syntax *syntax, bool (*check)(Checker, const Syntax *)) {
    EvaluationContext evaluation = sema->env.evaluation;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    if (syntax->kind != SYNTAX_EXPANSION && syntax->kind != SYNTAX_FOLD)
        sema->env.evaluation = EVALUATION_UNEVALUATED;
    bool is_valid = check(make_checker(sema), syntax);
    arena_rewind(get_scratch_arena(sema), mark);
    sema->env.evaluation = evaluation;
    return is_valid;
}

bool check_dependent_syntax(Sema *sema, const Syntax *syntax) {
    return run_check(sema, syntax, check_syntax);
}

bool check_dependent_children(Sema *sema, const Syntax *syntax) {
    return run_check(sema, syntax, check_children);
}

bool check_template_arguments(Sema *sema, const Syntax *name) {
    return run_check(sema, name, check_arguments);
}

bool check_typename_keyword(Sema *sema, const Syntax *specifiers) {
    return run_check(sema, specifiers, check_typename_keyword_written);
}

bool check_name_lookup(Sema *sema, const Syntax *name, NameRole role) {
    EvaluationContext evaluation = sema->env.evaluation;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    bool is_valid = check_name(make_checker(sema), name, role);
    arena_rewind(get_scratch_arena(sema), mark);
    sema->env.evaluation = evaluation;
    return is_valid;
}

void check_queued_context(Sema *sema, Lazy context) {
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    DefinitionCheck check = definition_check_begin(sema, context.scope);
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    check_context(make_checker(sema), context);
    definition_check_end(sema, &check);
    arena_rewind(get_scratch_arena(sema), mark);
}
