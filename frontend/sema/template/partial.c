/* partial.c: declaring, matching and ordering partial specializations, [temp.spec.partial]. */
#include "frontend/sema/template/unify.h"

const Syntax *get_declaration_id(const TemplateDeclaration *declaration) {
    const Syntax *declarator = declaration->declarator;
    return declarator->kind == SYNTAX_DECLARATOR ? declarator->declarator.name
                                                 : declarator->tag.name;
}

/* Its written arguments in `scope`, converted for the primary template. */
static const SpecializationEntry *substitute_arguments(Sema *sema, const Template *partial,
                                                       Scope *scope, Loc loc) {
    Entity *primary = partial->specializes->primary;
    InstantiationContext instantiation;
    if (!substitution_begin(sema, &instantiation, scope, loc,
                            PARTIAL_DIAGNOSTIC(note_in_partial, arg_entity(primary))))
        return NULL;
    sema->env.skips_access_checks = scope->is_dependent;
    sema->env.accessor = instantiation.saved.accessor;
    const SpecializationEntry *entry =
        resolve_template_id(sema, primary->template_, get_declaration_id(&partial->first));
    instantiation_context_end(sema, &instantiation);
    return entry;
}

bool partial_prepare(Sema *sema, Template *partial) {
    if (partial->open) return !partial->entity->is_invalid && !partial->is_elaborating;
    SfinaeTrap *trap = sema->env.trap;
    sema->env.trap = NULL;
    uint64_t alias_uses = sema->templates->alias_uses;
    partial->is_elaborating = true;
    const SpecializationEntry *entry =
        substitute_arguments(sema, partial, template_prepare(sema, partial)->open, NO_LOC);
    partial->is_elaborating = false;
    partial->needs_substitution = alias_uses != sema->templates->alias_uses;
    sema->env.trap = trap;
    partial->entity->is_invalid = !entry;
    if (entry) partial->specializes = &entry->id;
    return entry != NULL;
}

static TermList make_flat_list(Sema *sema, TermList arguments) {
    TermList flat = {0};
    flatten_arguments(sema, arguments, &flat);
    return flat;
}

static bool arguments_match(const TemplateTerm *a, const TemplateTerm *b) {
    if (a == b) return true;
    return a->kind == TERM_TYPE && b->kind == TERM_TYPE &&
           type_strip_alias(a->type) == type_strip_alias(b->type);
}

static bool substitution_matches(Sema *sema, const Template *partial, Scope *scope, TermList actual,
                                 Loc loc) {
    const SpecializationEntry *substituted = substitute_arguments(sema, partial, scope, loc);
    if (!substituted) return false;
    TermList flat = make_flat_list(sema, substituted->id.arguments);
    for (uint32_t i = 0; i < flat.count && flat.count == actual.count; ++i)
        if (!arguments_match(flat.items[i], actual.items[i])) return false;
    return flat.count == actual.count;
}

/* [temp.spec.partial.match]. `actual` is flattened, and is dependent during partial ordering. */
static bool match_partial(Sema *sema, Template *partial, TermList actual, TermList *arguments,
                          Loc loc) {
    Deduction deduction = deduction_begin(sema, partial, loc);
    if (!unify_lists(&deduction, make_flat_list(sema, partial->specializes->arguments), actual))
        return false;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    TemplateArgumentConverter converter = argument_converter_begin(sema, partial, loc);
    bool is_match = argument_converter_add_deduced(&converter, deduction.values);
    if (is_match && !terms_are_dependent(actual) && template_is_constrained(sema, partial))
        is_match = template_constraints_hold(sema, partial,
                                             argument_converter_get_scope(&converter), NULL, loc);
    if (is_match && (deduction.skipped || partial->needs_substitution))
        is_match = substitution_matches(sema, partial, argument_converter_get_scope(&converter),
                                        actual, loc);
    *arguments = converter.arguments;
    return sfinae_trap_end(sema, &trap) && is_match;
}

static bool is_at_least_as_specialized(Sema *sema, const Template *own, Template *other, Loc loc) {
    TermList arguments;
    return match_partial(sema, other, make_flat_list(sema, own->specializes->arguments), &arguments,
                         loc);
}

/* [temp.spec.partial.order] */
static bool is_more_specialized(Sema *sema, Template *a, Template *b, Loc loc) {
    if (!is_at_least_as_specialized(sema, a, b, loc)) return false;
    if (!is_at_least_as_specialized(sema, b, a, loc)) return true;
    return order_templates_by_constraints(sema, a, b) == ORDER_FIRST;
}

typedef VEC(Selection) SelectionList;

static Selection report_ambiguous(Sema *sema, const SpecializationEntry *entry,
                                  SelectionList matching, Loc loc) {
    SfinaeTrap *trap = sema->env.trap;
    sema->env.trap = NULL;
    sema_error(sema, loc,
               PARTIAL_DIAGNOSTIC(msg_ambiguous_partials, arg_specialization(&entry->id)));
    for (uint32_t i = 0; i < matching.count; ++i) {
        const Template *partial = matching.items[i].template_;
        sema_note(sema, entity_get_loc(sema, partial->entity),
                  PARTIAL_DIAGNOSTIC(note_partial_matches, arg_parameter_names(partial),
                                     arg_specialization(partial->specializes)));
    }
    sema->env.trap = trap;
    sema_fail(sema);
    return (Selection){0};
}

static Selection select_most_specialized(Sema *sema, const SpecializationEntry *entry,
                                         SelectionList matching, Loc loc) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < matching.count; ++i)
        if (is_more_specialized(sema, matching.items[i].template_, matching.items[best].template_,
                                loc))
            best = i;
    for (uint32_t i = 0; i < matching.count; ++i)
        if (i != best && !is_more_specialized(sema, matching.items[best].template_,
                                              matching.items[i].template_, loc))
            return report_ambiguous(sema, entry, matching, loc);
    Selection chosen = matching.items[best];
    chosen.arguments.items = arena_copy(sema->arena, chosen.arguments.items,
                                        chosen.arguments.count * sizeof(TemplateTerm *));
    return chosen;
}

Selection select_partial(Sema *sema, const SpecializationEntry *entry, Loc loc) {
    Template *primary = entry->id.primary->template_;
    Selection selection = {primary, entry->id.arguments};
    import_out_of_line_partials(sema, primary);
    if (!primary->partials.count) return selection;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    TermList actual = make_flat_list(sema, entry->id.arguments);
    /* Access is checked in the context of the specialization, which may be a friend. */
    Entity *accessor = sema->env.accessor;
    sema->env.accessor = entry->entity ? entry->entity : primary->entity;
    TokenIndex point = sema->env.point;
    sema->env.point = 0; /* every use shares the selection */
    SelectionList matching = {0};
    for (uint32_t i = 0; i < primary->partials.count; ++i) {
        Selection match = {primary->partials.items[i]};
        if (partial_prepare(sema, match.template_) &&
            match_partial(sema, match.template_, actual, &match.arguments, loc))
            vec_push(get_scratch_arena(sema), &matching, match);
    }
    sema->env.accessor = accessor;
    sema->env.point = point;
    if (matching.count) selection = select_most_specialized(sema, entry, matching, loc);
    arena_rewind(get_scratch_arena(sema), mark);
    return sema->errors.is_stopped ? (sema_fail(sema), (Selection){0}) : selection;
}

/* [temp.spec.partial.general]: a non-dependent value stays unconverted only if the type of its
 * parameter depends on a parameter of the partial specialization. */
static bool specializes_value_of_dependent_type(Sema *sema, const Template *partial, TermList own) {
    Scope *scope = sema->env.scope;
    sema->env.scope = partial->open;
    bool is_found = false;
    uint32_t index = 0;
    FOR_SYNTAX (argument, get_declaration_id(&partial->first)->id.arguments) {
        if (argument->kind == SYNTAX_EXPANSION || index == own.count) break;
        is_found |=
            own.items[index++]->kind == TERM_EXPRESSION && !syntax_is_dependent(sema, argument);
    }
    sema->env.scope = scope;
    return is_found && !partial->first.enclosing->is_dependent;
}

static bool check_partial(Sema *sema, Template *partial, Template *primary) {
    Loc loc = entity_get_loc(sema, partial->entity);
    TermList own = make_flat_list(sema, partial->specializes->arguments);
    Deduction deduction = deduction_begin(sema, partial, loc);
    unify_lists(&deduction, own, own);
    for (uint32_t i = 0; i < partial->parameters.count; ++i) {
        const TemplateParameter *parameter = &partial->parameters.items[i];
        if (parameter->default_argument)
            return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_partial_default));
        if (!deduction.values.items[i])
            return sema_error(
                sema, loc, PARTIAL_DIAGNOSTIC(msg_partial_not_deducible, arg_parameter(parameter)));
    }
    if (specializes_value_of_dependent_type(sema, partial, own))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_partial_dependent_value_type));
    /* An expansion for a non-pack parameter leaves the primary template's arguments undeducible. */
    if (!terms_have_expansion(partial->specializes->arguments) &&
        (!terms_equal(partial->specializes->arguments, head_get_arguments(sema, primary->open)) ||
         order_templates_by_constraints(sema, partial, primary) == ORDER_FIRST))
        return true;
    return sema_error(
        sema, loc,
        PARTIAL_DIAGNOSTIC(msg_partial_not_more_specialized, arg_entity(primary->entity)));
}

static Template *find_redeclared(Sema *sema, const Template *primary, Template *partial) {
    for (uint32_t i = 0; i < primary->partials.count; ++i) {
        Template *earlier = primary->partials.items[i];
        /* Duplicate definitions are diagnosed in the template's definition, not in each
         * instantiation. */
        bool is_checked =
            !partial->entity->is_system &&
            (!entity_is_member(primary->entity) || !primary->entity->parent->class_->is_templated ||
             partial->first.enclosing->is_dependent);
        if (earlier->definition && partial->definition && !is_checked) continue;
        if (partial_prepare(sema, earlier) && partial_prepare(sema, partial) &&
            earlier->specializes == partial->specializes &&
            head_get_signature(sema, earlier->open, true) ==
                head_get_signature(sema, partial->open, true))
            return earlier;
    }
    return NULL;
}

Template *partial_declare(Sema *sema, Template *primary, const TemplateDeclaration *declaration,
                          bool is_definition) {
    const Syntax *id = get_declaration_id(declaration);
    Template *partial =
        template_new(sema, primary->entity->template_kind, id->name, id->at, declaration);
    partial->entity->parent = primary->entity->parent;
    partial->specializes =
        arena_copy(sema->arena, &(Specialization){primary->entity}, sizeof(Specialization));
    if (is_definition) partial->definition = &partial->first;
    if (!partial->entity->is_system && !sema->instantiation) {
        ArenaMark mark = arena_mark(get_scratch_arena(sema));
        bool is_valid = partial_prepare(sema, partial) && check_partial(sema, partial, primary);
        arena_rewind(get_scratch_arena(sema), mark);
        if (!is_valid) return NULL;
    }
    Template *earlier = find_redeclared(sema, primary, partial);
    if (!earlier) {
        vec_push(sema->arena, &primary->partials, partial);
        return partial;
    }
    if (is_definition && earlier->definition) {
        template_apply_parameter_names(partial);
        report_conflict(
            sema, sema_loc(sema, id),
            PARTIAL_DIAGNOSTIC(msg_redefinition, arg_specialization(partial->specializes)),
            earlier->entity);
        return NULL;
    }
    if (is_definition) earlier->definition = partial->definition;
    return earlier;
}
