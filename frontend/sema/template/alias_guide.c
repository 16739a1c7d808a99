/* alias_guide.c: the guides of an alias template: those of its class template, with the alias's
 * arguments substituted, [over.match.class.deduct]. */
#include "frontend/sema/template/guide.h"

/* Deeper than any head in a program, so that no guide has the same parameters. */
enum { ALIAS_DEPTH = 1 << 20 };

static Scope *open_distinct_head(Sema *sema, const Template *alias) {
    Scope *enclosing = head_bind(sema, syntax_new(sema->arena, SYNTAX_TEMPLATE, 0),
                                 alias->first.enclosing, NULL, 0);
    enclosing->is_dependent = true;
    enclosing->template_depth = ALIAS_DEPTH;
    return head_open(sema, alias->first.head, enclosing);
}

static const Type *apply_alias(Sema *sema, const Template *alias, TermList arguments, Loc loc) {
    SpecializationEntry *entry = specialization_entry_get(sema, alias, arguments, loc);
    const Type *type = entry ? specialization_entry_get_type(sema, entry, loc) : NULL;
    return type ? type_strip_alias(type) : NULL;
}

const Type *get_alias_defining_type(Sema *sema, Template *alias, Loc loc) {
    return apply_alias(sema, template_prepare(sema, alias),
                       head_get_arguments(sema, open_distinct_head(sema, alias)), loc);
}

static const TemplateTerm *make_identity_argument(Sema *sema, const TemplateParameter *parameter) {
    const TemplateTerm *self = parameter->self;
    const TemplateTerm *argument = self->argument_kind == TEMPLATE_ARGUMENT_TYPE
                                       ? term_make_type(sema, make_term_type(sema, self))
                                       : self;
    if (!parameter->is_pack) return argument;
    argument = term_make_expansion(sema, argument);
    return term_make_pack(sema, self->argument_kind, (TermList){&argument, 1});
}

/* The arguments for the parameters of `source` that are deducible from `type`; NULL for the
 * others. */
static TermList deduce_from_result(Sema *sema, Template *source, const Type *type, Loc loc) {
    Deduction deduction = deduction_begin(sema, source, loc);
    const TemplateTerm *expected =
        type_as_term(source->pattern->type->signature->result, TERM_SPECIALIZATION);
    TermList initial_values = deduction_save(&deduction);
    if (expected &&
        !unify_types(&deduction, make_term_type(sema, expected), type->unqualified, DEDUCE_EXACTLY))
        deduction_restore(&deduction, initial_values);
    return deduction.values;
}

static Entity *substitute_dependent(Sema *sema, Template *source, TermList arguments, Loc loc) {
    uint32_t count = source->guide->first_forwarding;
    if (source->guide->kind == GUIDE_FOR_CLASS)
        source = guide_bind_class_arguments(sema, source, (TermList){arguments.items, count}, loc);
    if (!source) return NULL;
    Scope *scope = bind_template_arguments(
        sema, &source->first, (TermList){arguments.items + count, arguments.count - count});
    return function_substitute(sema, source, scope, NULL, loc);
}

Template *make_alias_guide(Sema *sema, Template *alias, Template *source, Loc loc) {
    const TemplateTerm *key = term_make_template(sema, alias->entity);
    /* Cached under `source`, with an argument list that none of its specializations can have. */
    const TemplateTerm *keys[] = {NULL, term_make_node(sema, TAG_LIST, (TermList){&key, 1})};
    SpecializationEntry *cached =
        specialization_entry_get(sema, source, (TermList){keys, COUNT_OF(keys)}, loc);
    if (!cached || cached->progress == PROGRESS_DONE)
        return cached && cached->entity ? cached->entity->template_ : NULL;
    cached->progress = PROGRESS_DONE;
    if (source->guide->kind == GUIDE_FOR_ALIAS ||
        !template_get_function_pattern(sema, source->entity))
        return NULL;
    Scope *open = open_distinct_head(sema, alias);
    Template *guide =
        guide_new(sema, &source->first,
                  (Guide){GUIDE_FOR_ALIAS, alias, source, .origin = source->guide->origin});
    guide->open = open;
    describe_parameters(sema, open, &alias->first, &guide->parameters);
    if (source->guide->kind == GUIDE_FOR_CLASS)
        guide->guide->first_forwarding = guide->parameters.count + source->guide->first_forwarding;
    TermList arguments =
        deduce_from_result(sema, source, get_alias_defining_type(sema, alias, loc), loc);
    for (uint32_t i = 0; i < arguments.count; ++i) {
        vec_push(sema->arena, &guide->parameters, source->parameters.items[i]);
        if (!arguments.items[i])
            arguments.items[i] = make_identity_argument(sema, &source->parameters.items[i]);
    }
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    guide->pattern = substitute_dependent(sema, source, arguments, loc);
    if (!sfinae_trap_end(sema, &trap) || !guide->pattern) return NULL;
    cached->entity = guide->entity;
    return guide;
}

bool alias_can_name(Sema *sema, Template *alias, const Type *type, TermList *arguments, Loc loc) {
    Deduction deduction = deduction_begin(sema, alias, loc);
    const Type *own = apply_alias(sema, alias, head_get_arguments(sema, alias->open), loc);
    if (!own) return false;
    if (!unify_types(&deduction, own->unqualified, type, DEDUCE_EXACTLY))
        return deduction_report(&deduction);
    TemplateArgumentConverter converter = argument_converter_begin(sema, alias, loc);
    const Type *named = argument_converter_add_deduced(&converter, deduction.values)
                            ? apply_alias(sema, alias, converter.arguments, loc)
                            : NULL;
    if (arguments) *arguments = converter.arguments;
    return named && (named->unqualified == type ||
                     sema_error(sema, loc,
                                PARTIAL_DIAGNOSTIC(msg_alias_cannot_name, arg_entity(alias->entity),
                                                   arg_type(type))));
}

static Entity *copy_with_return_type(Sema *sema, const Entity *function, const Type *result) {
    if (!result) return NULL;
    Signature signature = *function->type->signature;
    signature.result = result;
    Entity *inherited = arena_copy(sema->arena, function, sizeof *function);
    inherited->type = type_get_function(&signature);
    inherited->callable = arena_copy(sema->arena, function->callable, sizeof(Callable));
    inherited->callable->guide_origin = GUIDE_INHERITED;
    return inherited;
}

Entity *alias_guide_specialize(Sema *sema, Template *guide, TermList deduced, Loc loc) {
    Template *alias = guide->guide->owner, *source = guide->guide->source;
    uint32_t count = alias->parameters.count;
    TemplateArgumentConverter converter = argument_converter_begin(sema, alias, loc);
    for (uint32_t i = 0; i < count; ++i) {
        const TemplateParameter *parameter = &guide->parameters.items[i];
        if (deduced.items[i] || (!parameter->default_argument && !parameter->is_pack))
            scratch_push(sema, &converter.arguments,
                         deduced.items[i] ? deduced.items[i]
                                          : make_identity_argument(sema, parameter));
        else if (!argument_converter_add_default(&converter))
            return NULL;
    }
    const Type *type = apply_alias(sema, alias, converter.arguments, loc);
    if (!type) return NULL;
    TermList arguments = deduce_from_result(sema, source, type, loc);
    for (uint32_t i = 0; i < arguments.count; ++i)
        if (!arguments.items[i] || arguments.items[i]->is_dependent || deduced.items[count + i])
            arguments.items[i] = deduced.items[count + i];
    Entity *function = function_specialize(sema, source, arguments, NULL, loc);
    if (!function ||
        !alias_can_name(sema, alias, function->type->signature->result, &arguments, loc))
        return NULL;
    Template *derived = guide->guide->derived;
    return derived ? copy_with_return_type(sema, function,
                                           template_apply(sema, derived->entity, arguments, loc))
                   : function;
}

static bool inherits_constructors(const Syntax *members, const Syntax *base) {
    const Syntax *type = base->kind == SYNTAX_BASE ? base->operand->specifiers.type : NULL;
    FOR_SYNTAX (member, type ? members : NULL)
        FOR_SYNTAX (name, member->kind == SYNTAX_USING ? member->operand : NULL) {
            const Syntax *qualifier = name->kind == SYNTAX_NAME ? name->id.qualifier : NULL;
            /* The qualifier may be a typedef for any base. Guides from a wrong base are
             * harmless. */
            if (qualifier && (name->name == qualifier->name || name->name == type->name))
                return true;
        }
    return false;
}

TemplateList make_inherited_base_aliases(Sema *sema, Template *derived) {
    TemplateList aliases = {0};
    const TemplateDeclaration *definition = template_find_definition(sema, derived);
    FOR_SYNTAX (base, definition ? definition->declarator->tag.bases : NULL) {
        if (!inherits_constructors(definition->declarator->tag.members, base)) continue;
        Template *alias = template_new(
            sema, TEMPLATE_ALIAS, derived->entity->name, derived->entity->at,
            &(TemplateDeclaration){definition->head, definition->enclosing, base->operand});
        template_prepare(sema, alias)->parameters = template_prepare(sema, derived)->parameters;
        vec_push(get_scratch_arena(sema), &aliases, alias);
    }
    return aliases;
}
