/* function.c: from a function template and its arguments to a function, [temp.deduct.general]. */
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/guide.h"

static Entity *elaborate_function(Sema *sema, const Template *template_, const Specialization *id) {
    const Entity *primary = template_->entity;
    Entity *function = entity_new(sema, ENTITY_FUNCTION, primary->name, primary->at);
    function->parent = primary->parent;
    function->access = primary->access;
    function->specialization = id;
    Callable *callable = function->callable;
    callable->lambda = entity_is_member(primary) ? primary->parent->class_->lambda : NULL;
    if (!function_elaborate(sema, function, template_->first.specifiers,
                            template_->first.declarator))
        return NULL;
    if (id && !function->is_system && !function_check_overloaded_operator(sema, function))
        return NULL;
    /* The definition is looked up on first use, since a later declaration may supply it. */
    callable->source.definition = (ScopedSyntax){0};
    callable->body = BODY_ABSENT;
    return function;
}

Entity *function_substitute(Sema *sema, Template *template_, Scope *scope, const Specialization *id,
                            Loc loc) {
    const PartialDiagnostic *partial =
        id ? PARTIAL_DIAGNOSTIC(note_in_substitution, arg_specialization(id))
           : PARTIAL_DIAGNOSTIC(note_in_declaration, arg_entity(template_->entity));
    InstantiationContext instantiation;
    if (!substitution_begin(sema, &instantiation, scope, loc, partial)) return NULL;
    Entity *function = template_->guide ? guide_elaborate(sema, template_)
                                        : elaborate_function(sema, template_, id);
    if (function) function->specialization = id;
    instantiation_context_end(sema, &instantiation);
    return function;
}

Entity *template_get_function_pattern(Sema *sema, Entity *function_template) {
    Template *template_ = function_template->template_;
    template_apply_parameter_names(template_);
    if (template_->pattern || template_->entity->is_invalid || template_->is_elaborating)
        return template_->pattern;
    SfinaeTrap *outer = sema->env.trap;
    sema->env.trap = NULL;
    template_->is_elaborating = true;
    Entity *pattern =
        function_substitute(sema, template_, template_prepare(sema, template_)->open, NULL, NO_LOC);
    template_->is_elaborating = false;
    sema->env.trap = outer;
    template_->entity->is_invalid = !pattern;
    return template_->pattern = pattern;
}

/* [temp.deduct.call]: non-dependent parameters are checked before the function type is
 * substituted. */
static bool check_non_dependent_conversions(Sema *sema, const CallArguments *call, Loc loc) {
    const Signature *signature = call->pattern;
    for (uint32_t i = 0; i < signature->param_count && i < call->operands.count; ++i) {
        const Type *type = signature->params[i];
        Operand argument = call->operands.items[i];
        if (type_as_term(type, TERM_EXPANSION)) break;
        /* Overload resolution may still convert a string literal to `char *`, which a trap forbids.
         */
        if (type->has_term || argument.kind != OPERAND_VALUE ||
            (argument.is_string_literal &&
             type == type_get_pointer(argument.type->element->unqualified)) ||
            can_convert_implicitly(sema, argument, type))
            continue;
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_non_dependent_conversion, arg_unsigned(i + 1),
                                             arg_type(argument.type), arg_type(type)));
    }
    return true;
}

/* Whether an argument is, or points or refers to, a class that is defined only after the current
 * point. A cached substitution may then be invalid here. */
static bool has_unreachable_argument(const Sema *sema, TermList arguments) {
    for (uint32_t i = 0; sema->env.point && i < arguments.count; ++i) {
        const TemplateTerm *argument = arguments.items[i];
        if (!argument) continue;
        if (argument->kind == TERM_PACK && has_unreachable_argument(sema, argument->children))
            return true;
        if (argument->kind != TERM_TYPE) continue;
        const Type *type = type_without_reference(argument->type);
        if (type->kind == TYPE_POINTER) type = type->pointee;
        if (type->kind == TYPE_RECORD &&
            !class_definition_is_reachable(sema, get_class_entity(type)))
            return true;
    }
    return false;
}

static Entity *specialize_for_arguments(TemplateArgumentConverter *converter,
                                        const CallArguments *call) {
    Sema *sema = converter->sema;
    Template *template_ = converter->template_;
    SpecializationEntry *entry =
        specialization_entry_get(sema, template_, converter->arguments, converter->loc);
    if (!entry) return NULL;
    if (entry->entity && !has_unreachable_argument(sema, converter->arguments))
        return entry->entity;
    if (entry->progress == PROGRESS_RUNNING)
        return sema_error(
                   sema, converter->loc,
                   PARTIAL_DIAGNOSTIC(msg_recursive_declaration, arg_specialization(&entry->id))),
               NULL;
    struct TemplateState *state = sema->templates;
    state->epoch += !state->substitutions;
    if (entry->failed_in == state->epoch && sema->env.trap) return sema_fail(sema), NULL;
    entry->progress = PROGRESS_RUNNING;
    ++state->substitutions;
    Scope *scope = argument_converter_get_scope(converter);
    bool is_satisfied =
        template_constraints_hold(sema, template_, scope, &entry->id, converter->loc);
    Entity *function = NULL;
    if (is_satisfied && (!call || check_non_dependent_conversions(sema, call, converter->loc))) {
        function = function_substitute(sema, template_, scope, &entry->id, converter->loc);
        if (!entry->entity) entry->entity = function;
        if (!function) entry->failed_in = state->epoch;
    }
    --state->substitutions;
    entry->progress = PROGRESS_DONE;
    return function ? entry->entity : NULL;
}

static bool has_undeduced_argument(TermList deduced) {
    for (uint32_t i = 0; i < deduced.count; ++i)
        if (!deduced.items[i]) return true;
    return false;
}

Entity *function_specialize(Sema *sema, Template *template_, TermList deduced,
                            const CallArguments *call, Loc loc) {
    const Guide *guide = template_->guide;
    if (guide && (guide->kind == GUIDE_FOR_CLASS || guide->kind == GUIDE_FOR_ALIAS))
        return guide_specialize(sema, template_, deduced, loc);
    bool is_incomplete = has_undeduced_argument(deduced);
    const SpecializationEntry *cached = specialization_entry_find(sema, template_, deduced);
    if (cached && is_incomplete)
        cached = template_defaults_are_reachable(sema, template_) ? cached->completed : NULL;
    if (cached && cached->entity && !has_unreachable_argument(sema, deduced)) return cached->entity;

    TemplateArgumentConverter converter = argument_converter_begin(sema, template_, loc);
    Entity *function = argument_converter_add_deduced(&converter, deduced)
                           ? specialize_for_arguments(&converter, call)
                           : NULL;
    if (!function || !is_incomplete || template_->has_unique_default) return function;
    SpecializationEntry *incomplete = specialization_entry_get(sema, template_, deduced, loc);
    if (incomplete) incomplete->completed = get_specialization_entry(function);
    return function;
}
