/* constraint.c: whether constraints are satisfied, and why not, [temp.constr.constr]. */
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/template/internal.h"
#include "frontend/sema/transient.h"

enum { MAX_REASONS_SHOWN = 12 };

/* What a cache holds for a constraint that is satisfied. */
static const Unsatisfied satisfied;

Unsatisfied *unsatisfied_new(Sema *sema, const Syntax *syntax, const SfinaeTrap *trap) {
    Unsatisfied *reason = ARENA_NEW(sema->arena, Unsatisfied);
    reason->constraint = (Excerpt){sema, {syntax, sema->env.scope}};
    if (!trap || !trap->has_diagnostic) return reason;
    reason->error = arena_copy(sema->arena, &trap->partial, sizeof trap->partial);
    transient_keep(sema);
    return reason;
}

static void print_reason(StringBuffer *text, const Unsatisfied *reason, uint32_t *remaining_count) {
    if (!*remaining_count) {
        string_buffer_append(text, "...");
        return;
    }
    --*remaining_count;
    string_buffer_append_char(text, '\'');
    DiagnosticArg id = arg_specialization(reason->concept_id);
    if (reason->concept_id)
        id.print(text, &id);
    else
        excerpt_print(text, &reason->constraint);
    string_buffer_append(text, reason->error ? "' is invalid" : "' does not hold");
    if (!reason->concept_id && !reason->cause) {
        size_t length = text->length;
        string_buffer_append(text, " with ");
        size_t start = text->length;
        term_print_bindings(text, reason->constraint.source.scope);
        if (text->length == start) string_buffer_truncate(text, length);
    }
    if (reason->error) {
        string_buffer_append(text, ": ");
        partial_diagnostic_print(text, reason->error);
    } else if (reason->cause) {
        string_buffer_append(text, ", because ");
        print_reason(text, reason->cause, remaining_count);
    }
    if (!reason->alternative) return;
    string_buffer_append(text, ", and ");
    print_reason(text, reason->alternative, remaining_count);
}

static void print_reason_arg(StringBuffer *text, const DiagnosticArg *arg) {
    uint32_t remaining_count = MAX_REASONS_SHOWN;
    print_reason(text, arg->subject, &remaining_count);
}

DiagnosticArg arg_reason(const Unsatisfied *reason) {
    return (DiagnosticArg){print_reason_arg, .subject = reason};
}

Template *find_named_concept(Sema *sema, const Syntax *name) {
    if (name->kind != SYNTAX_NAME || !(name->flags & SYN_HAS_ARGUMENTS)) return NULL;
    /* A qualifier with arguments is not a namespace, and elaborating it might be an error. */
    for (const Syntax *outer = name->id.qualifier; outer && outer->kind != SYNTAX_GLOBAL;
         outer = outer->id.qualifier)
        if (outer->kind != SYNTAX_NAME || (outer->flags & SYN_HAS_ARGUMENTS) ||
            find_local(sema, outer->name, outer->at, NULL))
            return NULL;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    LookupResult found = lookup_name(sema, name, NULL, LOOKUP_ANY, NULL);
    sfinae_trap_end(sema, &trap);
    const Entity *entity = lookup_get_entity(&found);
    return entity && entity_is_template(entity, TEMPLATE_CONCEPT) ? entity->template_ : NULL;
}

/* Once it is substituted, an atomic constraint must be a constant of type bool. */
static bool evaluate_atom(Sema *sema, const Syntax *syntax, Operand operand) {
    SfinaeTrap *trap = sema->env.trap;
    sema->env.trap = NULL;
    Expr *value = NULL;
    if (operand.type->kind == TYPE_BOOL)
        value = finish_full_expression(sema, operand_to_prvalue(sema, operand).expr);
    else
        sema_error(sema, sema_loc(sema, syntax),
                   PARTIAL_DIAGNOSTIC(msg_atom_not_bool, arg_type(operand.type)));
    if (value && value->kind != EXPR_INTEGER) value = require_constant(sema, value, "constraint");
    sema->env.trap = trap;
    return value && value->integer;
}

static bool is_invalid_argument(Sema *sema, MAYBE_UNUSED void *state, const Syntax *name,
                                MAYBE_UNUSED bool is_expanded) {
    const Entity *entity =
        name->kind == SYNTAX_NAME ? find_local(sema, name->name, name->at, NULL) : NULL;
    return entity && entity->is_invalid;
}

static const Unsatisfied *check_atom(Sema *sema, const Syntax *syntax) {
    if (sema->templates->partial_mappings &&
        syntax_visit_names(sema, syntax, is_invalid_argument, NULL))
        return unsatisfied_new(sema, syntax, NULL);
    EvaluationContext evaluation = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_CONSTANT;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    Operand operand = operand_resolve(sema, elaborate_expression(sema, syntax));
    const Unsatisfied *requirement = sema->templates->failed_requirement;
    bool is_true = sfinae_trap_end(sema, &trap) && !operand_failed(operand) &&
                   evaluate_atom(sema, syntax, operand);
    sema->env.evaluation = evaluation;
    if (is_true) return NULL;
    if (syntax->kind == SYNTAX_REQUIRES && !trap.failed && requirement) return requirement;
    return unsatisfied_new(sema, syntax, &trap);
}

/* [temp.constr.atomic]: an invalid argument fails only the atomic constraints that use it. */
static bool holds_without_invalid_arguments(Sema *sema, Template *concept, const Syntax *name) {
    if (concept->entity->is_system ||
        syntax_count_list(name->id.arguments) != concept->parameters.count)
        return false;
    Scope *scope = head_bind(sema, concept->first.head, concept->first.enclosing, NULL, 0);
    const TemplateParameter *parameter = concept->parameters.items;
    for (const Syntax *argument = name->id.arguments; argument;
         argument = argument->next, ++parameter) {
        if (argument->kind != SYNTAX_TYPE_ID || parameter->is_pack ||
            parameter->self->argument_kind != TEMPLATE_ARGUMENT_TYPE)
            return false;
        Entity *alias = entity_new(sema, ENTITY_ALIAS, parameter->syntax->name, 0);
        SfinaeTrap trap;
        sfinae_trap_begin(sema, &trap);
        alias->type = elaborate_type(sema, argument);
        alias->is_invalid = !sfinae_trap_end(sema, &trap) || !alias->type;
        scope_bind(sema, scope, alias->name, alias);
    }
    InstantiationContext instantiation;
    if (!instantiation_context_begin(sema, &instantiation, scope, NO_LOC, NULL)) return false;
    ++sema->templates->partial_mappings;
    bool holds = !constraint_check(sema, concept->first.declarator->operand);
    --sema->templates->partial_mappings;
    instantiation_context_end(sema, &instantiation);
    return holds;
}

static const Unsatisfied *check_concept_id(Sema *sema, Template *concept,
                                           const Syntax *concept_id) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    SpecializationEntry *entry = resolve_template_id(sema, concept, concept_id);
    if (sfinae_trap_end(sema, &trap) && entry)
        return concept_check(sema, entry, sema_loc(sema, concept_id));
    return holds_without_invalid_arguments(sema, concept, concept_id)
               ? NULL
               : unsatisfied_new(sema, concept_id, &trap);
}

/* Each element of a fold over && or || is a constraint of its own, [temp.constr.fold]. */
static const Unsatisfied *check_fold(Sema *sema, const Syntax *fold) {
    ScopedSyntaxList elements = {0};
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    for (int i = 0; i < 2; ++i) {
        const Syntax *operand = fold->children[i];
        if (syntax_has_unexpanded_pack(sema, operand))
            expand_pattern(sema, operand, &elements);
        else if (operand)
            vec_push(sema->arena, &elements, (ScopedSyntax){operand, sema->env.scope});
    }
    if (!sfinae_trap_end(sema, &trap)) return unsatisfied_new(sema, fold, &trap);
    bool needs_all = fold->op == TOKEN_AMP_AMP;
    Scope *scope = sema->env.scope;
    for (uint32_t i = 0; i < elements.count; ++i) {
        sema->env.scope = elements.items[i].scope;
        const Unsatisfied *reason = constraint_check(sema, elements.items[i].syntax);
        sema->env.scope = scope;
        if ((reason != NULL) == needs_all) return reason;
    }
    return needs_all ? NULL : unsatisfied_new(sema, fold, NULL);
}

static bool is_fold_of_constraints(Sema *sema, const Syntax *fold) {
    if (fold->op != TOKEN_AMP_AMP && fold->op != TOKEN_PIPE_PIPE) return false;
    return language_is_cxx_since(sema->language, 2026) ||
           (!(fold->pair.left && fold->pair.right) && fold->op == TOKEN_AMP_AMP &&
            find_named_concept(sema, fold->pair.left ? fold->pair.left : fold->pair.right));
}

static const Unsatisfied *check_disjunction(Sema *sema, const Syntax *syntax) {
    const Unsatisfied *first = constraint_check(sema, syntax->pair.left);
    const Unsatisfied *second = first ? constraint_check(sema, syntax->pair.right) : NULL;
    if (!second) return NULL;
    Unsatisfied *both = arena_copy(sema->arena, first, sizeof *first);
    if (!both->alternative) both->alternative = second;
    return both;
}

const Unsatisfied *constraint_check(Sema *sema, const Syntax *constraint) {
    while (constraint->kind == SYNTAX_GROUP) constraint = constraint->operand;
    if (!sema_can_recurse(sema, sema_loc(sema, constraint)))
        return unsatisfied_new(sema, constraint, NULL);
    if (constraint->kind == SYNTAX_BINARY && constraint->op == TOKEN_PIPE_PIPE)
        return check_disjunction(sema, constraint);
    if (constraint->kind == SYNTAX_BINARY && constraint->op == TOKEN_AMP_AMP) {
        const Unsatisfied *reason = constraint_check(sema, constraint->pair.left);
        return reason ? reason : constraint_check(sema, constraint->pair.right);
    }
    if (constraint->kind == SYNTAX_FOLD && is_fold_of_constraints(sema, constraint))
        return check_fold(sema, constraint);
    Template *concept = find_named_concept(sema, constraint);
    return concept ? check_concept_id(sema, concept, constraint) : check_atom(sema, constraint);
}

static const Unsatisfied *make_concept_failure(Sema *sema, const SpecializationEntry *entry,
                                               const Unsatisfied *cause) {
    Unsatisfied *reason =
        unsatisfied_new(sema, entry->id.primary->template_->first.declarator, NULL);
    reason->concept_id = &entry->id;
    reason->cause = cause;
    return reason;
}

const Unsatisfied *concept_check(Sema *sema, SpecializationEntry *entry, Loc loc) {
    if (entry->progress == PROGRESS_DONE) return entry->unsatisfied;
    if (entry->progress == PROGRESS_RUNNING) {
        SfinaeTrap *trap = sema->env.trap;
        sema->env.trap = NULL;
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_satisfaction_circular, arg_specialization(&entry->id)));
        sema->env.trap = trap;
        return make_concept_failure(sema, entry, NULL);
    }
    const TemplateDeclaration *definition = &entry->id.primary->template_->first;
    InstantiationContext instantiation;
    if (!instantiation_context_begin(
            sema, &instantiation, bind_template_arguments(sema, definition, entry->id.arguments),
            loc, PARTIAL_DIAGNOSTIC(note_in_satisfaction, arg_specialization(&entry->id))))
        return make_concept_failure(sema, entry, NULL);
    entry->progress = PROGRESS_RUNNING;
    const Unsatisfied *cause = constraint_check(sema, definition->declarator->operand);
    entry->progress = PROGRESS_DONE;
    entry->unsatisfied = cause ? make_concept_failure(sema, entry, cause) : NULL;
    instantiation_context_end(sema, &instantiation);

    return entry->unsatisfied;
}

SpecializationEntry *get_type_constraint_entry(Sema *sema, const Syntax *name, const Type *type) {
    Loc loc = sema_loc(sema, name);
    LookupResult found = lookup_name(sema, name, NULL, LOOKUP_ANY, NULL);
    const Entity *concept = lookup_get_entity(&found);
    if (found.kind == LOOKUP_ERROR) return NULL;
    if (!concept || !entity_is_template(concept, TEMPLATE_CONCEPT))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_not_a_concept, arg_name(name->name))),
               NULL;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    TemplateArgumentConverter converter = argument_converter_begin(sema, concept->template_, loc);
    bool is_valid = argument_converter_add(&converter, term_make_type(sema, type), false) &&
                    argument_converter_add_written(&converter, name->id.arguments);
    SpecializationEntry *entry = is_valid ? argument_converter_finish(&converter) : NULL;
    arena_rewind(get_scratch_arena(sema), mark);
    return entry;
}

bool type_constraint_holds(Sema *sema, const Syntax *name, const Type *type) {
    Loc loc = sema_loc(sema, name);
    SpecializationEntry *entry = get_type_constraint_entry(sema, name, type);
    const Unsatisfied *reason = entry ? concept_check(sema, entry, loc) : NULL;
    return reason ? sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_unsatisfied, arg_reason(reason)))
                  : entry != NULL;
}

/* The immediately-declared constraint of a parameter, [temp.param]; or NULL. */
static Syntax *make_parameter_constraint(Sema *sema, const Syntax *parameter) {
    const Syntax *type_constraint =
        parameter->kind == SYNTAX_TYPE_PARAMETER ? parameter->pair.left : NULL;
    if (!type_constraint) return NULL;
    Syntax *id = syntax_copy(sema->arena, type_constraint);
    id->flags |= SYN_HAS_ARGUMENTS;
    id->id.arguments =
        syntax_make_named_type(sema, get_parameter_name(sema, parameter), parameter->at);
    id->id.arguments->next = type_constraint->id.arguments;
    if (!(parameter->flags & SYN_PACK)) return id;
    Syntax *fold = syntax_new(sema->arena, SYNTAX_FOLD, id->at);
    fold->range = id->range;
    fold->op = TOKEN_AMP_AMP;
    fold->pair.left = id;
    return fold;
}

const Syntax *head_get_constraints(Sema *sema, const Syntax *head) {
    const Syntax *parameter = head->head.parameters;
    while (parameter && !(parameter->kind == SYNTAX_TYPE_PARAMETER && parameter->pair.left))
        parameter = parameter->next;
    if (!parameter) return head->head.constraint;
    Syntax *first = map_get(&sema->templates->constraints_by_head, head), **last = &first;
    if (first) return first;
    for (; parameter; parameter = parameter->next)
        if ((*last = make_parameter_constraint(sema, parameter))) last = &(*last)->next;
    *last = head->head.constraint;
    map_put(sema->arena, &sema->templates->constraints_by_head, head, first);
    return first;
}

const Syntax *get_trailing_constraint(const Template *template_) {
    const Syntax *declarator = template_->first.declarator;
    return declarator && declarator->kind == SYNTAX_DECLARATOR ? declarator->declarator.constraint
                                                               : NULL;
}

bool template_is_constrained(Sema *sema, const Template *template_) {
    return head_get_constraints(sema, template_->first.head) || get_trailing_constraint(template_);
}

static bool may_refer_to_name(MAYBE_UNUSED Sema *sema, void *name, const Syntax *syntax,
                              MAYBE_UNUSED bool is_expanded) {
    return syntax->kind != SYNTAX_NAME || syntax->name == name;
}

bool is_constraint_in_parameter_list(const Syntax *declarator, const Syntax *constraint) {
    const Syntax *function = declarator && declarator->kind == SYNTAX_DECLARATOR
                                 ? syntax_get_function(declarator)
                                 : NULL;
    return function && function->function.parameters &&
           constraint->at > function->function.parameters->range.end;
}

static bool constraints_may_name(Sema *sema, const Template *template_, const Name *name) {
    FOR_SYNTAX (constraint, head_get_constraints(sema, template_->first.head))
        if (syntax_visit_names(sema, constraint, may_refer_to_name, (void *)name)) return true;
    return syntax_visit_names(sema, get_trailing_constraint(template_), may_refer_to_name,
                              (void *)name);
}

/* The function type is not substituted yet, so each parameter is elaborated only when it is
 * named. */
static void enter_prototype(Sema *sema, const Template *template_) {
    const Entity *entity = template_->entity;
    const Syntax *function = syntax_get_function(template_->first.declarator);
    Scope *scope = scope_push(sema, SCOPE_PROTOTYPE, NULL);
    bool is_named = false;
    if (entity_is_member(entity) && !entity->is_static && !entity->parent->class_->lambda)
        scope->this_type = type_get_pointer(
            type_add_qualifiers(entity->parent->type, get_flag_qualifiers(function->flags)));
    FOR_SYNTAX (parameter, function->function.parameters)
        if (parameter->name && constraints_may_name(sema, template_, parameter->name))
            is_named = true;
    FOR_SYNTAX (parameter, is_named ? function->function.parameters : NULL)
        declare_parameter_lazily(sema, parameter);
}

bool template_constraints_hold(Sema *sema, Template *template_, Scope *scope,
                               const Specialization *id, Loc loc) {
    const Syntax *constraint = head_get_constraints(sema, template_->first.head),
                 *trailing = get_trailing_constraint(template_);
    if (!constraint && !trailing) return true;
    DiagnosticArg subject = id ? arg_specialization(id) : arg_entity(template_->entity);
    InstantiationContext instantiation;
    if (!instantiation_context_begin(sema, &instantiation, scope, loc,
                                     PARTIAL_DIAGNOSTIC(note_in_constraints, subject)))
        return false;
    sema->env.accessor =
        template_->specializes ? template_->specializes->primary : template_->entity;
    const Unsatisfied *reason = NULL;

    bool has_prototype = false;
    for (; constraint && !reason; constraint = constraint->next) {
        if (!has_prototype &&
            is_constraint_in_parameter_list(template_->first.declarator, constraint))
            has_prototype = true, enter_prototype(sema, template_);
        reason = constraint_check(sema, constraint);
    }
    if (trailing && !reason) {
        if (!has_prototype) enter_prototype(sema, template_);
        reason = constraint_check(sema, trailing);
    }
    instantiation_context_end(sema, &instantiation);
    if (!reason) return true;
    if (template_->entity->template_kind == TEMPLATE_FUNCTION)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_unsatisfied, arg_reason(reason)));
    return sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_unsatisfied_for, subject, arg_reason(reason)));
}

static const Syntax *get_function_constraint(const Entity *function) {
    const Syntax *declarator = function->callable->source.declaration.syntax;
    return declarator ? declarator->declarator.constraint : NULL;
}

bool function_constraints_hold(Sema *sema, Entity *function, Loc loc) {
    if (function->lazy && !entity_resolve(sema, function, loc)) return false;
    const Syntax *constraint = get_function_constraint(function);
    if (!constraint || function->specialization ||
        function->callable->source.prototype->is_dependent)
        return true;
    Map *cache = &sema->templates->function_constraints;
    const Unsatisfied *reason = map_get(cache, function);
    if (!reason) {
        InstantiationContext instantiation;
        if (!instantiation_context_begin(
                sema, &instantiation, function->callable->source.prototype, loc,
                PARTIAL_DIAGNOSTIC(note_in_constraints, arg_entity(function))))
            return false;
        sema->env.accessor = function;
        map_put(sema->arena, cache, function,
                unsatisfied_new(sema, constraint, NULL)); /* stops recursion */
        reason = constraint_check(sema, constraint);
        instantiation_context_end(sema, &instantiation);
        if (!reason) reason = &satisfied;
        map_put(sema->arena, cache, function, (void *)reason);
    }
    return reason == &satisfied ||
           sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_unsatisfied, arg_reason(reason)));
}

static const TemplateTerm *make_constraint_term(Sema *sema, const Entity *function) {
    if (!get_function_constraint(function)) return NULL;
    Scope *scope = sema->env.scope;
    sema->env.scope = function->callable->source.prototype;
    const TemplateTerm *term = term_make_expression(sema, get_function_constraint(function));
    sema->env.scope = scope;
    return term;
}

bool function_constraints_match(Sema *sema, Entity *a, Entity *b) {
    return !get_function_constraint(a) == !get_function_constraint(b) &&
           make_constraint_term(sema, a) == make_constraint_term(sema, b);
}

/* The leftmost operand of && that is not a constraint ends the search: it may be the false one. */
static const Unsatisfied *find_first_unsatisfied(Sema *sema, const Syntax *condition,
                                                 bool *can_continue) {
    while (condition->kind == SYNTAX_GROUP) condition = condition->operand;
    if (condition->kind == SYNTAX_BINARY && condition->op == TOKEN_AMP_AMP &&
        !context_stack_is_low(sema->context)) {
        const Unsatisfied *reason =
            find_first_unsatisfied(sema, condition->pair.left, can_continue);
        return reason || !*can_continue
                   ? reason
                   : find_first_unsatisfied(sema, condition->pair.right, can_continue);
    }
    *can_continue = condition->kind == SYNTAX_REQUIRES || find_named_concept(sema, condition);
    return *can_continue ? constraint_check(sema, condition) : NULL;
}

bool constraint_explain(Sema *sema, const Syntax *condition) {
    bool can_continue = true;
    const Unsatisfied *reason =
        sema_accepts_notes(sema) ? find_first_unsatisfied(sema, condition, &can_continue) : NULL;
    if (!reason) return false;
    for (; reason->concept_id && reason->cause && !reason->alternative; reason = reason->cause)
        sema_note(
            sema, sema_loc(sema, reason->constraint.source.syntax),
            PARTIAL_DIAGNOSTIC(note_concept_unsatisfied, arg_specialization(reason->concept_id)));
    sema_note(sema, sema_loc(sema, reason->constraint.source.syntax),
              PARTIAL_DIAGNOSTIC(note_unsatisfied, arg_reason(reason)));
    return true;
}
