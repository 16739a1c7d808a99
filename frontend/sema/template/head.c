/* head.c: template parameters, and the scopes that bind them, [temp.param].
 *
 * A parameter's depth counts only the heads around it that are still open, so a member template of
 * an instantiation has the same parameters as a template in a namespace. */
#include "frontend/sema/template/internal.h"

#include <stdio.h>
#include <string.h>

TemplateArgumentKind get_parameter_kind(const Syntax *parameter) {
    if (parameter->kind == SYNTAX_PARAMETER) return TEMPLATE_ARGUMENT_VALUE;
    return parameter->kind == SYNTAX_TYPE_PARAMETER ? TEMPLATE_ARGUMENT_TYPE
                                                    : TEMPLATE_ARGUMENT_TEMPLATE;
}

const Name *get_parameter_name(Sema *sema, const Syntax *parameter) {
    if (parameter->name || parameter->kind != SYNTAX_TYPE_PARAMETER || !parameter->pair.left)
        return parameter->name;
    char spelling[sizeof "(constrained 4294967295)"];
    snprintf(spelling, sizeof spelling, "(constrained %u)", parameter->at);
    return sema_intern_name(sema, spelling);
}

bool parameter_is_invented(const Syntax *parameter) {
    return parameter->name && strchr(parameter->name->text, ':');
}

const Syntax *get_parameter_default(const Syntax *parameter) {
    if (parameter->kind != SYNTAX_PARAMETER) return parameter->pair.right;
    return parameter->typed.declarator->declarator.initializer;
}

static const Type *elaborate_adjusted_type(Sema *sema, const Syntax *parameter) {
    const Type *type =
        elaborate_declared_type(sema, parameter->typed.specifiers, parameter->typed.declarator);
    return type ? type_adjust_parameter(type)->unqualified : NULL;
}

const Type *elaborate_value_parameter_type(Sema *sema, const Syntax *parameter, uint32_t element) {
    Syntax type_id = {SYNTAX_TYPE_ID, .at = parameter->at, .typed = parameter->typed};
    bool is_pack = (parameter->flags & SYN_PACK) != 0;
    if ((!is_pack && element != UINT32_MAX) || !syntax_has_unexpanded_pack(sema, &type_id))
        return elaborate_adjusted_type(sema, parameter);
    if (!is_pack)
        return get_unknown_type(sema); /* a template template parameter pack may expand it */
    ScopedSyntaxList elements = {0};
    Expansion expansion = expand_pattern(sema, &type_id, &elements);
    if (expansion == EXPANSION_FAILED) return NULL;
    /* While the outer pack is open, any element has the type of its pattern. */
    if (expansion == EXPANSION_SUSPENDED && elements.count == 1)
        element = 0;
    else if (expansion == EXPANSION_SUSPENDED || element == UINT32_MAX)
        return get_unknown_type(sema);
    if (element >= elements.count) {
        sema_error(sema, sema_loc(sema, parameter),
                   PARTIAL_DIAGNOSTIC(msg_expanded_parameter_count, arg_unsigned(elements.count)));
        return NULL;
    }
    Scope *scope = sema->env.scope;
    sema->env.scope = elements.items[element].scope;
    const Type *type = elaborate_adjusted_type(sema, parameter);
    sema->env.scope = scope;
    return type;
}

static Scope *init_head_scope(Scope *scope, const Syntax *head) {
    const Scope *enclosing = scope->parent;
    scope->head.syntax = head;
    for (; enclosing && enclosing->is_dependent; enclosing = enclosing->parent)
        if (enclosing->kind == SCOPE_TEMPLATE) {
            scope->template_depth = enclosing->template_depth;
            break;
        }
    return scope;
}

static Scope *head_scope_new(Sema *sema, const Syntax *head, Scope *enclosing) {
    return init_head_scope(scope_new(sema, SCOPE_TEMPLATE, enclosing, NULL), head);
}

static Entity *make_pack_entity(Sema *sema, const Syntax *parameter, const Name *name,
                                const TemplateTerm *argument) {
    Entity *pack = ARENA_NEW(sema->arena, Entity);
    *pack = (Entity){ENTITY_PACK, .at = parameter->at, .name = name};
    pack->pack.argument = argument;
    EntityList *elements = &pack->pack.elements;
    elements->items = ARENA_ARRAY(sema->arena, Entity *, argument->children.count);
    elements->count = elements->capacity = argument->children.count;
    for (uint32_t i = 0; i < elements->count; ++i) {
        const TemplateTerm *element = argument->children.items[i];
        if (element->kind == TERM_EXPANSION) element = element->children.items[0];
        elements->items[i] = get_argument_entity(sema, element);
        if (!elements->items[i]->name) elements->items[i]->name = name;
    }
    return pack;
}

static void bind_parameter(Sema *sema, Scope *scope, const Syntax *parameter,
                           const TemplateTerm *argument) {
    const Name *name = get_parameter_name(sema, parameter);
    Entity *entity = argument->kind == TERM_PACK ? make_pack_entity(sema, parameter, name, argument)
                                                 : get_argument_entity(sema, argument);
    scope->is_dependent |= argument->is_dependent;
    vec_push(sema->arena, &scope->head.parameters, entity);
    if (!name) return;
    if (argument->kind != TERM_TEMPLATE) entity->name = name;
    if (!parameter->name) scope_bind(sema, scope, name, entity);
}

void head_bind_more(Sema *sema, Scope *scope, const TemplateTerm *const *arguments,
                    uint32_t count) {
    uint32_t index = 0;
    for (const Syntax *parameter = scope->head.syntax->head.parameters; parameter && index < count;
         parameter = parameter->next, ++index)
        if (index >= scope->head.parameters.count)
            bind_parameter(sema, scope, parameter, arguments[index]);
}

static Scope *bind_head_in_arena(Sema *sema, Arena *arena, Scope *scope,
                                 const TemplateTerm *const *arguments, uint32_t count) {
    const Syntax *head = scope->head.syntax;
    const Scope *enclosing = scope->parent;
    EntityList *parameters = &scope->head.parameters;
    parameters->capacity = syntax_count_list(head->head.parameters);
    parameters->items = ARENA_ARRAY(arena, Entity *, parameters->capacity);
    head_bind_more(sema, scope, arguments, count);
    /* The members of a template that is bound to dependent terms must not reuse their depth. */
    scope->template_depth += scope->is_dependent && !enclosing->is_dependent;
    return scope;
}

Scope *head_bind(Sema *sema, const Syntax *head, Scope *enclosing,
                 const TemplateTerm *const *arguments, uint32_t count) {
    return bind_head_in_arena(sema, sema->arena, head_scope_new(sema, head, enclosing), arguments,
                              count);
}

Scope *bind_arguments_transient(Sema *sema, const TemplateDeclaration *declaration,
                                TermList arguments) {
    Scope *scope = init_head_scope(
        scope_new_transient(sema, SCOPE_TEMPLATE, declaration->enclosing, NULL), declaration->head);
    return bind_head_in_arena(sema, &sema->transient_arena, scope, arguments.items,
                              arguments.count);
}

/* Binds `parameter` to itself in the current scope. */
static void open_parameter(Sema *sema, const Syntax *parameter, bool needs_type) {
    Scope *scope = sema->env.scope;
    uint32_t index = scope->head.parameters.count;
    scope->template_depth += index == 0;
    bool is_pack = (parameter->flags & SYN_PACK) != 0;
    TemplateTerm key = {TERM_PARAMETER, get_parameter_kind(parameter), true,
                        .tag =
                            (uint64_t)scope->template_depth << 33 | (uint64_t)index << 1 | is_pack};
    if (key.argument_kind == TEMPLATE_ARGUMENT_VALUE && needs_type) {
        key.type = elaborate_value_parameter_type(sema, parameter, UINT32_MAX);
        if (!key.type) key.type = get_unknown_type(sema);
    }
    const TemplateTerm *self = term_intern(sema, &key);
    ((TemplateTerm *)self)->name = parameter->name;
    if (key.argument_kind == TEMPLATE_ARGUMENT_TYPE)
        self = term_make_type(sema, make_term_type(sema, self));
    if (is_pack) {
        const TemplateTerm *expansion = term_make_expansion(sema, self);
        self = term_make_pack(sema, key.argument_kind, (TermList){&expansion, 1});
    }
    bind_parameter(sema, scope, parameter, self);
}

void template_open(Sema *sema, const Syntax *head) {
    sema->env.scope = head_scope_new(sema, head, sema->env.scope);
}

void check_parameter_order(Sema *sema, const Template *template_) {
    bool has_default = false;
    for (uint32_t i = 0; i < template_->parameters.count; ++i) {
        const TemplateParameter *parameter = &template_->parameters.items[i];
        Loc loc = sema_loc(sema, parameter->syntax);
        if (parameter->is_pack && !parameter->is_expanded && i + 1 < template_->parameters.count)
            sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_pack_not_last, arg_parameter(parameter)));
        else if (has_default && !parameter->default_argument && !parameter->is_pack)
            sema_error(sema, loc,
                       PARTIAL_DIAGNOSTIC(msg_parameter_needs_default, arg_parameter(parameter)));
        has_default |= parameter->default_argument != NULL;
    }
}

/* The head of a template template parameter. */
static void check_inner_head(Sema *sema, const Syntax *parameter) {
    const Syntax *head = parameter->pair.left;
    if (!head->head.parameters) {
        sema_error(sema, sema_loc(sema, parameter),
                   PARTIAL_DIAGNOSTIC(msg_empty_template_parameter_head));
        return;
    }
    check_parameter_order(
        sema, template_prepare(sema, make_parameter_template(sema, parameter, sema->env.scope)));
}

void template_add_parameter(Sema *sema, const Syntax *parameter) {
    Loc loc = sema_loc(sema, parameter);
    bool is_checked = !(sema_token(sema, parameter->at)->flags & TOKEN_IN_SYSTEM_HEADER);

    if (is_checked && parameter->name && !parameter_is_invented(parameter) &&
        names_template_parameter(sema, parameter->name, parameter->at))
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_hides_template_parameter, arg_name(parameter->name)));
    if (parameter->kind == SYNTAX_PARAMETER)
        specifiers_forbid(sema, parameter->typed.specifiers, SYN_NON_TYPE_SPECIFIERS,
                          "a template parameter", loc);
    if (is_checked && parameter->kind == SYNTAX_TEMPLATE_PARAMETER)
        check_inner_head(sema, parameter);
    if ((parameter->flags & SYN_PACK) && get_parameter_default(parameter))
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_pack_default));
    /* The head of a member that is defined outside its class may name what is private there. */
    bool saved_skips_access = sema->env.skips_access_checks;
    sema->env.skips_access_checks = true;
    open_parameter(sema, parameter, is_checked || parameter->name);
    sema->env.skips_access_checks = saved_skips_access;
    const Entity *added = vec_last(&sema->env.scope->head.parameters);
    if (is_checked && added->kind == ENTITY_CONSTANT)
        check_value_parameter_type(sema, added->type, loc);
}

/* Suppresses errors: the parser has reported those in the parameters, and those that depend on an
 * enclosing template's arguments are reported when these parameters get arguments. */
Scope *head_open(Sema *sema, const Syntax *head, Scope *enclosing) {
    Environment saved = sema->env;
    Scope *scope = head_scope_new(sema, head, enclosing);
    sema->env = (Environment){.scope = scope, .skips_access_checks = true};
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    FOR_SYNTAX (parameter, head->head.parameters) open_parameter(sema, parameter, true);
    sema->env = saved;
    return scope;
}

TermList head_get_arguments(Sema *sema, const Scope *scope) {
    TermList arguments = {0};
    for (uint32_t i = 0; i < scope->head.parameters.count; ++i)
        scratch_push(sema, &arguments, get_bound_argument(scope->head.parameters.items[i]));
    return arguments;
}

static void declare_parameters_for_constraint(Sema *sema, const Syntax *declaration,
                                              const Syntax *constraint) {
    const Syntax *declarator = declaration && declaration->kind == SYNTAX_DECLARATION
                                   ? declaration->typed.declarator
                                   : NULL;
    if (!is_constraint_in_parameter_list(declarator, constraint)) return;
    scope_push(sema, SCOPE_PROTOTYPE, NULL);
    FOR_SYNTAX (parameter, syntax_get_function(declarator)->function.parameters)
        declare_parameter_lazily(sema, parameter);
}

const TemplateTerm *head_get_signature(Sema *sema, Scope *open, bool with_constraints) {
    Scope *scope = sema->env.scope;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    sema->env.scope = open;
    TermList parts = head_get_arguments(sema, open);
    FOR_SYNTAX (parameter, open->head.syntax->head.parameters)
        if (parameter->kind == SYNTAX_TEMPLATE_PARAMETER && parameter->pair.left)
            scratch_push(
                sema, &parts,
                head_get_signature(sema, head_open(sema, parameter->pair.left, open), true));
    FOR_SYNTAX (constraint,
                with_constraints ? head_get_constraints(sema, open->head.syntax) : NULL) {
        if (sema->env.scope == open)
            declare_parameters_for_constraint(sema, open->head.syntax->head.declaration,
                                              constraint);
        scratch_push(sema, &parts, term_make_expression(sema, constraint));
    }
    const TemplateTerm *signature = term_make_node(sema, TAG_LIST, parts);
    sema->env.scope = scope;
    arena_rewind(get_scratch_arena(sema), mark);
    return signature;
}

Template *template_new(Sema *sema, TemplateKind kind, const Name *name, TokenIndex at,
                       const TemplateDeclaration *declaration) {
    Template *template_ = ARENA_NEW(sema->arena, Template);
    template_->first = *declaration;
    Entity *entity = template_->entity = entity_new(sema, ENTITY_TEMPLATE, name, at);
    entity->template_kind = kind;
    entity->template_ = template_;
    return template_;
}

Template *make_parameter_template(Sema *sema, const Syntax *parameter, Scope *enclosing) {
    return template_new(sema, TEMPLATE_CLASS, parameter->name, parameter->at,
                        &(TemplateDeclaration){parameter->pair.left, enclosing});
}

static const TemplateTerm *get_parameter_term(const TemplateTerm *argument) {
    while (argument->kind == TERM_PACK || argument->kind == TERM_EXPANSION)
        argument = argument->children.items[0];
    return argument->kind == TERM_TYPE ? argument->type->term : argument;
}

static bool record_outer_pack(Sema *sema, void *state, const Syntax *name, bool is_expanded) {
    TemplateParameter *parameter = state;
    const Entity *pack =
        name->kind == SYNTAX_NAME && !is_expanded ? find_named_pack(sema, name) : NULL;
    if (!pack) return false;
    parameter->is_expanded = true;
    parameter->length = pack_has_known_length(pack) ? pack->pack.elements.count : UINT32_MAX;
    return true;
}

/* [temp.param]: `T... values` after `class... T` is an expansion as well as a pack. */
static void compute_expanded_length(Sema *sema, const Scope *open, TemplateParameter *parameter) {
    const Syntax *syntax = parameter->syntax;
    if (!parameter->is_pack) return;
    Scope *scope = sema->env.scope;
    sema->env.scope = (Scope *)open;
    if (syntax->kind != SYNTAX_PARAMETER) /* its type-constraint, or its own head */
        syntax_visit_names(sema, syntax->pair.left, record_outer_pack, parameter);
    else if (!syntax_visit_names(sema, syntax->typed.specifiers, record_outer_pack, parameter))
        syntax_visit_names(sema, syntax->typed.declarator, record_outer_pack, parameter);
    sema->env.scope = scope;
}

void describe_parameters(Sema *sema, const Scope *open, const TemplateDeclaration *declaration,
                         TemplateParameterList *parameters) {
    uint32_t index = 0;
    vec_reserve(sema->arena, parameters, parameters->count + open->head.parameters.count);
    FOR_SYNTAX (parameter, open->head.syntax->head.parameters) {
        const TemplateTerm *self =
            get_parameter_term(get_bound_argument(open->head.parameters.items[index++]));
        vec_push(sema->arena, parameters,
                 (TemplateParameter){parameter, self, (parameter->flags & SYN_PACK) != 0,
                                     get_parameter_default(parameter), declaration});
        compute_expanded_length(sema, open, &vec_last(parameters));
    }
}

static bool is_lambda(MAYBE_UNUSED Sema *sema, MAYBE_UNUSED void *state, const Syntax *syntax,
                      MAYBE_UNUSED bool is_expanded) {
    return syntax->kind == SYNTAX_LAMBDA;
}

Template *template_prepare(Sema *sema, Template *template_) {
    if (template_->open) return template_;
    Scope *open = head_open(sema, template_->first.head, template_->first.enclosing);
    if (template_->open) return template_;
    template_->open = open;
    describe_parameters(sema, open, &template_->first, &template_->parameters);
    FOR_SYNTAX (parameter, template_->first.head->head.parameters)
        template_->has_unique_default |=
            syntax_visit_names(sema, get_parameter_default(parameter), is_lambda, NULL);
    return template_;
}

bool substitution_begin(Sema *sema, InstantiationContext *instantiation, Scope *scope, Loc loc,
                        const PartialDiagnostic *partial) {
    if (!instantiation_context_begin(sema, instantiation, scope, loc, partial)) return false;
    sema->env.trap = instantiation->saved.trap;
    if (!scope->is_dependent) sema->env.point = instantiation->saved.point;
    return true;
}
