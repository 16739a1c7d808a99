/* argument.c: matching template arguments with their parameters, [temp.arg]. */
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/internal.h"

static const char *const argument_kind_names[] = {"a type", "a value", "a template"};

TemplateArgumentConverter argument_converter_begin(Sema *sema, Template *template_, Loc loc) {
    TemplateArgumentConverter converter = {sema, template_prepare(sema, template_), loc};
    vec_reserve(get_scratch_arena(sema), &converter.arguments, template_->parameters.count);
    return converter;
}

Scope *argument_converter_get_scope(TemplateArgumentConverter *converter) {
    TermList arguments = converter->arguments;
    if (converter->scope)
        head_bind_more(converter->sema, converter->scope, arguments.items, arguments.count);
    else
        converter->scope =
            bind_template_arguments(converter->sema, &converter->template_->first, arguments);
    return converter->scope;
}

/* NULL after the last. */
static const TemplateParameter *get_next_parameter(const TemplateArgumentConverter *converter) {
    const TemplateParameterList *parameters = &converter->template_->parameters;
    uint32_t index = converter->arguments.count;
    return index < parameters->count ? &parameters->items[index] : NULL;
}

static bool enter_parameter_context(TemplateArgumentConverter *converter,
                                    InstantiationContext *instantiation, Scope *scope) {
    Entity *entity = converter->template_->entity;
    if (!substitution_begin(converter->sema, instantiation, scope, converter->loc,
                            PARTIAL_DIAGNOSTIC(note_in_template_parameter,
                                               arg_parameter(get_next_parameter(converter)),
                                               arg_entity(entity))))
        return false;
    converter->sema->env.accessor = entity;
    return true;
}

static bool has_dependent_written_argument(const TemplateArgumentConverter *converter) {
    Sema *sema = converter->sema;
    Scope *scope = sema->env.scope;
    sema->env.scope = converter->argument_syntax.scope;
    const Syntax *argument = converter->argument_syntax.syntax;
    while (argument && !syntax_is_dependent(sema, argument)) argument = argument->next;
    sema->env.scope = scope;
    return argument != NULL;
}

static const Type *get_next_value_type(TemplateArgumentConverter *converter) {
    Sema *sema = converter->sema;
    const TemplateParameter *parameter = get_next_parameter(converter);
    if (!parameter->self->type->has_term) return parameter->self->type;
    InstantiationContext instantiation;
    if (!enter_parameter_context(converter, &instantiation,
                                 argument_converter_get_scope(converter)))
        return NULL;
    const Type *type =
        elaborate_value_parameter_type(sema, parameter->syntax, converter->pack.count);
    instantiation_context_end(sema, &instantiation);
    /* [temp.names]: that of `C auto v` is an associated constraint, and those are checked only
     * once no argument is dependent. */
    bool is_constrained = type && type_has_placeholder(type) && find_placeholder(type)->excerpt;
    return is_constrained && has_dependent_written_argument(converter)
               ? remove_placeholder_constraint(sema, type)
               : type;
}

const TemplateTerm *resolve_template_template_argument(Sema *sema, const Syntax *argument,
                                                       bool reports) {
    const Syntax *name = syntax_get_lone_name(argument);
    LookupResult found = {0};
    Qualifier qualifier = {0};
    if (name && !(name->flags & (SYN_HAS_ARGUMENTS | SYN_TYPENAME)))
        found = lookup_name(sema, name, NULL, LOOKUP_ANY, &qualifier);
    if (found.kind == LOOKUP_ERROR) return NULL;
    if (found.kind == LOOKUP_DEPENDENT && qualifier.type && reports &&
        !(name->flags & SYN_TEMPLATE_KEYWORD) &&
        !(sema_token(sema, name->at)->flags & TOKEN_IN_SYSTEM_HEADER))
        return sema_error(sema, sema_loc(sema, name),
                          PARTIAL_DIAGNOSTIC(msg_needs_keyword, arg_name(name->name),
                                             arg_string("template"))),
               NULL;
    if (found.kind == LOOKUP_DEPENDENT && qualifier.type &&
        (reports || (name->flags & SYN_TEMPLATE_KEYWORD)))
        return make_dependent_member_type(sema, qualifier.type, name)->term;
    Entity *entity = lookup_get_entity(&found);
    Entity *named =
        entity && (reports || entity->kind == ENTITY_TEMPLATE) ? get_named_template(entity) : NULL;
    Loc loc = sema_loc(sema, argument);
    if (named && named->template_kind <= TEMPLATE_PARAMETER)
        return access_check_member(sema, found.matches.items[0], found.naming_class, NULL, loc)
                   ? term_make_template(sema, named)
                   : NULL;
    if (reports) sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_not_a_template_argument));
    return NULL;
}

static bool accepts_parameter(const TemplateParameter *accepting, const TemplateParameter *given) {
    const Type *a = accepting->self->type, *b = given->self->type;
    if (accepting->self->argument_kind != given->self->argument_kind) return false;
    if (!a || a->has_term) return true;
    return a == b || b->has_term; /* Clang and GCC check `auto` at each use */
}

/* Whether the type of one of its value parameters may mention an earlier, outer parameter. */
static bool has_named_value_type(const Syntax *head) {
    FOR_SYNTAX (parameter, head->head.parameters)
        if (parameter->kind == SYNTAX_PARAMETER && parameter->typed.specifiers->specifiers.type)
            return true;
    return false;
}

/* [temp.arg.template]: `argument` must accept every argument list that `head` accepts. */
static bool is_compatible_template(TemplateArgumentConverter *converter, const Syntax *head,
                                   Template *argument) {
    Sema *sema = converter->sema;
    Scope *open = head_open(sema, head, converter->template_->first.enclosing);
    TemplateParameterList given = {0}, accepting = template_prepare(sema, argument)->parameters;
    describe_parameters(sema,
                        has_named_value_type(head)
                            ? head_open(sema, head, argument_converter_get_scope(converter))
                            : open,
                        NULL, &given);
    uint32_t next = 0;
    for (uint32_t i = 0; i < given.count; ++i) {
        if (next == accepting.count && !given.items[i].is_pack) return false;
        for (; next < accepting.count; ++next) {
            if (!accepts_parameter(&accepting.items[next], &given.items[i])) return false;
            if (accepting.items[next].is_pack) break;
            if (given.items[i].is_pack) continue;
            ++next;
            break;
        }
    }
    for (; next < accepting.count; ++next)
        if (!accepting.items[next].is_pack && !accepting.items[next].default_argument) return false;
    return !head_get_constraints(sema, head) || head_subsumes(sema, open, argument);
}

static bool check_template_argument(TemplateArgumentConverter *converter,
                                    const TemplateTerm *argument, Loc loc) {
    const TemplateParameter *parameter = get_next_parameter(converter);
    const Syntax *head = parameter->syntax->pair.left;
    if (!head || argument->kind != TERM_TEMPLATE ||
        is_compatible_template(converter, head, argument->entity->template_))
        return true;
    return sema_error(converter->sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_template_argument_mismatch, arg_term(argument),
                                         arg_parameter(parameter)));
}

static bool report_argument_kind(const TemplateArgumentConverter *converter,
                                 TemplateArgumentKind given, Loc loc) {
    const TemplateParameter *parameter = get_next_parameter(converter);
    return sema_error(
        converter->sema, loc,
        PARTIAL_DIAGNOSTIC(msg_argument_kind_mismatch, arg_parameter(parameter),
                           arg_entity(converter->template_->entity),
                           arg_string(argument_kind_names[parameter->self->argument_kind]),
                           arg_string(argument_kind_names[given])));
}

static bool report_argument_count(const TemplateArgumentConverter *converter,
                                  const Message *message, Loc loc) {
    Sema *sema = converter->sema;
    const Entity *entity = converter->template_->entity;
    const TemplateParameter *missing = get_next_parameter(converter);
    DiagnosticArg detail =
        missing ? arg_parameter(missing) : arg_unsigned(converter->arguments.count);
    return report_conflict(sema, loc, PARTIAL_DIAGNOSTIC(*message, arg_entity(entity), detail),
                           entity);
}

static bool append_argument(TemplateArgumentConverter *converter, const TemplateTerm *argument) {
    if (!argument) return false;
    const TemplateParameter *parameter =
        converter->is_unmatched ? NULL : get_next_parameter(converter);
    bool is_element = parameter && parameter->is_pack;
    converter->is_unmatched |= !is_element && argument->kind == TERM_EXPANSION;
    scratch_push(converter->sema, is_element ? &converter->pack : &converter->arguments, argument);
    return true;
}

static void close_full_pack(TemplateArgumentConverter *converter) {
    const TemplateParameter *parameter = get_next_parameter(converter);
    bool is_last = converter->arguments.count + 1 == converter->template_->parameters.count;
    if (parameter && parameter->is_expanded && !is_last &&
        converter->pack.count == parameter->length)
        argument_converter_close_pack(converter);
}

static bool check_type_argument(Sema *sema, const Type *type, Loc loc) {
    return !type_is_variably_modified(type_without_reference(type)) ||
           sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_variably_modified_argument, arg_type(type)));
}

bool argument_converter_add(TemplateArgumentConverter *converter, const TemplateTerm *argument,
                            bool is_deduced) {
    close_full_pack(converter);
    const TemplateParameter *parameter = get_next_parameter(converter);
    if (converter->is_unmatched || (!parameter && argument->kind == TERM_EXPANSION))
        return append_argument(converter, argument);
    if (!parameter)
        return report_argument_count(converter, &msg_too_many_template_arguments, converter->loc);
    if (argument->argument_kind != parameter->self->argument_kind)
        return report_argument_kind(converter, argument->argument_kind, converter->loc);
    if (argument->argument_kind == TEMPLATE_ARGUMENT_TEMPLATE &&
        !check_template_argument(converter, argument, converter->loc))
        return false;
    if (argument->kind == TERM_TYPE &&
        !check_type_argument(converter->sema, argument->type, converter->loc))
        return false;
    if (argument->kind != TERM_VALUE) return append_argument(converter, argument);
    const Type *type = get_next_value_type(converter);
    return type && append_argument(converter, convert_value_term(converter->sema, argument, type,
                                                                 is_deduced, converter->loc));
}

const TemplateTerm *convert_type_argument(Sema *sema, const Syntax *argument) {
    const Type *type = elaborate_type(sema, argument);
    if (!type || !check_type_argument(sema, type, sema_loc(sema, argument))) return NULL;
    if (!type_has_placeholder(type)) return term_make_type(sema, type);
    sema_error(sema, sema_loc(sema, argument),
               PARTIAL_DIAGNOSTIC(msg_placeholder_argument, arg_type(type)));
    return NULL;
}

static const TemplateTerm *convert_argument_syntax(TemplateArgumentConverter *converter,
                                                   const Syntax *argument, bool is_repeated) {
    Sema *sema = converter->sema;
    close_full_pack(converter);
    const TemplateParameter *parameter = get_next_parameter(converter);
    Loc loc = sema_loc(sema, argument);
    if (converter->is_unmatched || (!parameter && is_repeated))
        return term_make_expression(sema, argument);
    if (!parameter)
        return report_argument_count(converter, &msg_too_many_template_arguments, loc), NULL;
    if (parameter->self->argument_kind == TEMPLATE_ARGUMENT_TEMPLATE) {
        const TemplateTerm *named = resolve_template_template_argument(sema, argument, true);
        return named && check_template_argument(converter, named, loc) ? named : NULL;
    }
    TemplateArgumentKind argument_kind =
        argument->kind == SYNTAX_TYPE_ID ? TEMPLATE_ARGUMENT_TYPE : TEMPLATE_ARGUMENT_VALUE;
    if (argument_kind != parameter->self->argument_kind)
        return report_argument_kind(converter, argument_kind, loc), NULL;
    if (argument_kind == TEMPLATE_ARGUMENT_TYPE) return convert_type_argument(sema, argument);
    const Type *type = is_repeated ? get_unknown_type(sema) : get_next_value_type(converter);
    return type ? convert_value_argument(sema, argument, type) : NULL;
}

static bool add_expansion(TemplateArgumentConverter *converter, const Syntax *pattern) {
    Sema *sema = converter->sema;
    const Syntax *name = syntax_get_lone_name(pattern);
    const Entity *pack =
        name && !(name->flags & SYN_HAS_ARGUMENTS) ? find_named_pack(sema, name) : NULL;
    if (pack && pack->pack.argument) {
        TermList elements = pack->pack.argument->children;
        for (uint32_t i = 0; i < elements.count; ++i)
            if (!argument_converter_add(converter, elements.items[i], false)) return false;
        return true;
    }
    ScopedSyntaxList elements = {0};
    bool is_valid = expand_pattern(sema, pattern, &elements) != EXPANSION_FAILED;
    Scope *scope = sema->env.scope;
    for (uint32_t i = 0; is_valid && i < elements.count; ++i) {
        sema->env.scope = elements.items[i].scope;
        bool is_repeated = element_is_suspended(elements.items[i]);
        const TemplateTerm *element = convert_argument_syntax(converter, pattern, is_repeated);
        is_valid = append_argument(
            converter, element && is_repeated ? term_make_expansion(sema, element) : element);
    }
    sema->env.scope = scope;
    return is_valid;
}

bool argument_converter_add_written(TemplateArgumentConverter *converter, const Syntax *list) {
    converter->argument_syntax = (ScopedSyntax){list, converter->sema->env.scope};
    FOR_SYNTAX (argument, list) {
        bool is_valid =
            argument->kind == SYNTAX_EXPANSION
                ? add_expansion(converter, argument->operand)
                : append_argument(converter, convert_argument_syntax(converter, argument, false));
        if (!is_valid) return false;
    }
    return true;
}

void argument_converter_close_pack(TemplateArgumentConverter *converter) {
    const TemplateParameter *parameter = get_next_parameter(converter);
    if (converter->is_unmatched || !parameter || !parameter->is_pack) return;
    scratch_push(converter->sema, &converter->arguments,
                 term_make_pack(converter->sema, parameter->self->argument_kind, converter->pack));
    converter->pack.count = 0;
}

static bool has_reachable_default(const Sema *sema, const Template *template_,
                                  const TemplateParameter *parameter) {
    return parameter->default_argument &&
           (parameter->default_from == &template_->first || entity_is_member(template_->entity) ||
            is_reachable(sema,
                         (TokenRange){template_->first.head->at, parameter->default_argument->at}));
}

bool template_defaults_are_reachable(const Sema *sema, const Template *template_) {
    for (uint32_t i = 0; sema->env.point && i < template_->parameters.count; ++i) {
        const TemplateParameter *parameter = &template_->parameters.items[i];
        if (parameter->default_argument && !has_reachable_default(sema, template_, parameter))
            return false;
    }
    return true;
}

bool argument_converter_add_default(TemplateArgumentConverter *converter) {
    Sema *sema = converter->sema;
    const TemplateParameter *parameter = get_next_parameter(converter);
    if (parameter->is_pack) {
        /* Even an empty pack's type is substituted: `enable_if_t<B, int>...` relies on that. */
        if (parameter->self->argument_kind == TEMPLATE_ARGUMENT_VALUE && !parameter->is_expanded &&
            !get_next_value_type(converter))
            return false;
        return argument_converter_close_pack(converter), true;
    }
    if (!has_reachable_default(sema, converter->template_, parameter)) {
        bool is_function = converter->template_->entity->template_kind == TEMPLATE_FUNCTION;
        if (!is_function)
            return report_argument_count(converter, &msg_too_few_template_arguments,
                                         converter->loc);
        return sema_error(sema, converter->loc,
                          PARTIAL_DIAGNOSTIC(msg_not_deduced, arg_parameter(parameter)));
    }
    Scope *scope =
        parameter->default_from == &converter->template_->first
            ? argument_converter_get_scope(converter)
            : bind_template_arguments(sema, parameter->default_from, converter->arguments);
    InstantiationContext instantiation;
    if (!enter_parameter_context(converter, &instantiation, scope)) return false;
    const TemplateTerm *argument =
        convert_argument_syntax(converter, parameter->default_argument, false);
    instantiation_context_end(sema, &instantiation);
    return append_argument(converter, argument);
}

bool argument_converter_add_deduced(TemplateArgumentConverter *converter, TermList deduced) {
    for (uint32_t i = converter->arguments.count; i < deduced.count; ++i) {
        const TemplateTerm *argument = deduced.items[i];
        if (!argument) {
            if (!argument_converter_add_default(converter)) return false;
        } else if (argument->kind != TERM_PACK) {
            if (!argument_converter_add(converter, argument, true)) return false;
        } else {
            for (uint32_t j = 0; j < argument->children.count; ++j)
                if (!argument_converter_add(converter, argument->children.items[j], true))
                    return false;
            argument_converter_close_pack(converter);
        }
    }
    return true;
}

SpecializationEntry *argument_converter_finish(TemplateArgumentConverter *converter) {
    Sema *sema = converter->sema;
    const Template *template_ = converter->template_;
    const TemplateParameter *last = get_next_parameter(converter);
    if (last && last->is_expanded && converter->pack.count < last->length &&
        last->length != UINT32_MAX && !terms_have_expansion(converter->pack))
        return report_argument_count(converter, &msg_too_few_template_arguments, converter->loc),
               NULL;
    argument_converter_close_pack(converter);
    SpecializationEntry *incomplete = NULL;
    if (get_next_parameter(converter) && !template_->has_unique_default &&
        template_defaults_are_reachable(sema, template_)) {
        incomplete =
            specialization_entry_get(sema, template_, converter->arguments, converter->loc);
        if (!incomplete || incomplete->completed) return incomplete ? incomplete->completed : NULL;
    }
    uint32_t defaulted = 0;
    for (; get_next_parameter(converter); ++defaulted)
        if (!argument_converter_add_default(converter)) return NULL;
    SpecializationEntry *entry =
        specialization_entry_get(sema, template_, converter->arguments, converter->loc);
    if (entry && defaulted > entry->id.defaulted) entry->id.defaulted = defaulted;
    if (incomplete) incomplete->completed = entry;
    return entry;
}
