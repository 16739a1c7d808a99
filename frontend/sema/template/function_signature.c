/* function_signature.c: whether two declarations of templated functions correspond,
 * [basic.scope.scope], [temp.over.link]. */
#include "frontend/sema/template/function_declaration.h"

bool function_declarators_may_match(const Syntax *first, const Syntax *second) {
    const Syntax *a = syntax_get_function(first), *b = syntax_get_function(second);
    if (!a || !b) return true;
    return syntax_count_list(a->function.parameters) == syntax_count_list(b->function.parameters) &&
           a->op == b->op && get_flag_qualifiers(a->flags) == get_flag_qualifiers(b->flags) &&
           !first->declarator.constraint == !second->declarator.constraint;
}

bool template_declarations_may_match(const TemplateDeclaration *a, const TemplateDeclaration *b) {
    const Syntax *first = a->head->head.parameters, *second = b->head->head.parameters;
    while (first && second && first->kind == second->kind)
        first = first->next, second = second->next;
    return !first && !second && function_declarators_may_match(a->declarator, b->declarator);
}

const Type *get_corresponding_type(Sema *sema, const Entity *function, bool with_result) {
    Signature signature = *function->type->signature;
    signature.is_noexcept = false;
    signature.noexcept_term = NULL;
    if (!with_result) signature.result = sema_get_basic_type(sema, BASIC_VOID);
    return type_get_function(&signature);
}

const TemplateTerm *get_function_signature(Sema *sema, const Entity *function, bool with_result) {
    const TemplateTerm *parts[2] = {
        term_make_type(sema, get_corresponding_type(sema, function, with_result))};
    const Syntax *constraint = function->callable->source.declaration.syntax->declarator.constraint;
    Scope *scope = sema->env.scope;
    sema->env.scope = function->callable->source.prototype;
    if (constraint) parts[1] = term_make_expression(sema, constraint);
    sema->env.scope = scope;
    return term_make_node(sema, TAG_LIST, (TermList){parts, constraint ? 2 : 1});
}

const TemplateTerm *get_function_template_signature(Sema *sema, Template *template_) {
    const Entity *pattern = template_get_function_pattern(sema, template_->entity);
    if (!pattern) return NULL;
    const TemplateTerm *parts[] = {head_get_signature(sema, template_->open, true),
                                   get_function_signature(sema, pattern, true)};
    return term_intern(sema, &(TemplateTerm){TERM_EXPRESSION, .tag = TAG_LIST,
                                             .entity = pattern->parent, .name = pattern->name,
                                             .children = {parts, COUNT_OF(parts)}});
}

bool function_templates_correspond(Sema *sema, Entity *a, Entity *b) {
    const Entity *first = template_get_function_pattern(sema, a),
                 *second = template_get_function_pattern(sema, b);
    if (!first || !second) return false;
    /* Existing code relies on Clang ignoring a non-dependent return type when it hides a
     * template. */
    bool with_result = type_is_dependent(first->type->signature->result) ||
                       type_is_dependent(second->type->signature->result) ||
                       first->name == sema->names.conversion;
    return get_function_signature(sema, first, with_result) ==
               get_function_signature(sema, second, with_result) &&
           head_get_signature(sema, a->template_->open, true) ==
               head_get_signature(sema, b->template_->open, true);
}

bool function_templates_are_equivalent(Sema *sema, Entity *a, Entity *b) {
    return function_templates_correspond(sema, a, b) &&
           a->template_->pattern->type->signature->result ==
               b->template_->pattern->type->signature->result;
}

Entity *elaborate_unbound_function(Sema *sema, const TemplatedDeclaration *templated) {
    Environment saved = sema->env;
    sema->env.scope = templated->own.enclosing;
    sema->env.skips_access_checks = true;
    Entity *function = entity_new(sema, ENTITY_FUNCTION, templated->name, templated->id->at);
    function->parent = templated_declaration_get_target(templated)->entity;
    function->callable->is_templated = true;
    DeclaratorInfo declared = {templated->own.specifiers, templated->own.declarator, function->name,
                               function->at};
    /* A specialization's form is checked against its template, so skip the checks for a
     * non-template. */
    static const Specialization unknown;
    if (templated->id->flags & SYN_HAS_ARGUMENTS) function->specialization = &unknown;
    bool is_valid = function_elaborate_type(sema, function, &declared);
    function->specialization = NULL;
    sema->env = saved;
    return is_valid ? function : NULL;
}
