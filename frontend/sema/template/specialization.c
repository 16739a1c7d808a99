/* specialization.c: what a template-id names, [temp.names]. Each is computed once. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/class/class.h"

#include "frontend/sema/expr/expression.h"
#include "frontend/sema/template/internal.h"
#include "frontend/sema/transient.h"

static uint64_t hash_specialization(const Specialization *id) {
    uint64_t hash = hash_pointer(0, id->primary);
    for (uint32_t i = 0; i < id->arguments.count; ++i)
        hash = hash_pointer(hash, id->arguments.items[i]);
    return hash;
}

static bool is_same_specialization(const void *item, const void *key) {
    const Specialization *a = item, *b = key;
    return a->primary == b->primary && terms_equal(a->arguments, b->arguments);
}

SpecializationEntry *specialization_entry_find(Sema *sema, const Template *template_,
                                               TermList arguments) {
    Specialization id = {template_->entity, arguments};
    return hash_set_find(&sema->templates->specializations, hash_specialization(&id),
                         is_same_specialization, &id);
}

SpecializationEntry *specialization_entry_get(Sema *sema, const Template *template_,
                                              TermList arguments, Loc loc) {
    SpecializationEntry *entry = specialization_entry_find(sema, template_, arguments);
    if (entry) return entry;
    HashSet *specializations = &sema->templates->specializations;
    uint64_t limit = sema->context->limits.template_count;
    if (specializations->count >= limit)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_too_many_instantiations, arg_unsigned(limit))),
               NULL;
    entry = ARENA_NEW(sema->arena, SpecializationEntry);
    entry->id = (Specialization){template_->entity, {NULL, arguments.count, arguments.count}};
    if (arguments.count)
        entry->id.arguments.items =
            arena_copy(sema->arena, arguments.items, arguments.count * sizeof(TemplateTerm *));
    hash_set_add(sema->arena, specializations, hash_specialization(&entry->id), entry);
    return entry;
}

Scope *bind_template_arguments(Sema *sema, const TemplateDeclaration *declaration,
                               TermList arguments) {
    return head_bind(sema, declaration->head, declaration->enclosing, arguments.items,
                     arguments.count);
}

Entity *get_named_template(Entity *entity) {
    if (entity->kind == ENTITY_TEMPLATE) return entity->template_->entity;
    return entity->kind == ENTITY_CLASS && entity->specialization ? entity->specialization->primary
                                                                  : NULL;
}

bool specialization_entry_constraints_hold(Sema *sema, const SpecializationEntry *entry, Loc loc) {
    Template *template_ = entry->id.primary->template_;
    return !template_is_constrained(sema, template_) ||
           template_constraints_hold(
               sema, template_,
               bind_template_arguments(sema, &template_->first, entry->id.arguments), &entry->id,
               loc);
}

static void init_specialization_entity(Entity *entity, const SpecializationEntry *entry) {
    const Entity *primary = entry->id.primary;
    entity->parent = primary->parent;
    entity->access = primary->access;
    entity->specialization = &entry->id;
}

static const Type *declare_class_specialization(Sema *sema, SpecializationEntry *entry, Loc loc) {
    if (!specialization_entry_constraints_hold(sema, entry, loc)) return NULL;
    if (entry->entity) return entry->entity->type;
    const Entity *primary = entry->id.primary;
    const TemplateDeclaration *first = &primary->template_->first;
    Scope *scope = sema->env.scope;
    sema->env.scope = first->enclosing;
    Entity *entity = class_new(sema, primary->name, first->declarator->op, primary->at);
    sema->env.scope = scope;
    init_specialization_entity(entity, entry);
    entity->class_->is_templated = true;
    entry->entity = entity;
    return entity->type;
}

static const Type *substitute_alias(Sema *sema, const SpecializationEntry *entry, Loc loc) {
    Template *alias = entry->id.primary->template_;
    InstantiationContext instantiation;
    TransientMark transient = transient_begin(sema);
    if (!substitution_begin(sema, &instantiation,
                            bind_arguments_transient(sema, &alias->first, entry->id.arguments), loc,
                            PARTIAL_DIAGNOSTIC(note_in_alias, arg_specialization(&entry->id))))
        return NULL;
    const Syntax *specifiers = alias->first.specifiers, *declarator = alias->first.declarator;
    const Type *type = elaborate_declared_type(sema, specifiers, declarator);
    if (type && !attributes_read_alias_template(sema, &entry->id, specifiers, declarator, type))
        type = NULL;
    if (type && type_has_placeholder(type))
        type =
            (sema_error(sema, loc,
                        PARTIAL_DIAGNOSTIC(msg_alias_placeholder, arg_name(alias->entity->name))),
             NULL);
    instantiation_context_end(sema, &instantiation);
    if (type) transient_end(sema, transient); /* else a trap may still refer to the scope */
    return type;
}

/* [temp.alias]: an alias that discards its dependent arguments must still be substituted into. */
static const Type *expand_alias(Sema *sema, SpecializationEntry *entry, bool is_dependent,
                                Loc loc) {
    Entity *primary = entry->id.primary;
    BuiltinTemplate *builtin = primary->template_->builtin;
    if (!is_dependent && !specialization_entry_constraints_hold(sema, entry, loc)) return NULL;
    const Type *type = NULL;
    if (!builtin || !is_dependent) {
        type =
            builtin ? builtin(sema, entry->id.arguments, loc) : substitute_alias(sema, entry, loc);
        if (!type || !is_dependent || type->has_term) return type;
    }
    return make_dependent_specialization(sema, term_make_template(sema, primary),
                                         entry->id.arguments, type);
}

const Type *specialization_entry_get_type(Sema *sema, SpecializationEntry *entry, Loc loc) {
    Entity *primary = entry->id.primary;
    bool is_dependent = terms_are_dependent(entry->id.arguments) ||
                        primary->template_->first.enclosing->is_dependent;
    const Type *type = NULL;
    if (primary->template_kind == TEMPLATE_ALIAS) {
        sema->templates->alias_uses += is_dependent;
        if (!entry->type) entry->type = expand_alias(sema, entry, is_dependent, loc);
        type = entry->type;
    } else if (is_dependent) {
        type = make_dependent_specialization(sema, term_make_template(sema, primary),
                                             entry->id.arguments, NULL);
    } else {
        type = entry->entity ? entry->entity->type : declare_class_specialization(sema, entry, loc);
    }
    return type;
}

static const Type *finish_type(TemplateArgumentConverter *converter) {
    Sema *sema = converter->sema;
    if (converter->is_unmatched)
        return make_dependent_specialization(sema,
                                             term_make_template(sema, converter->template_->entity),
                                             converter->arguments, NULL);
    SpecializationEntry *entry = argument_converter_finish(converter);
    return entry ? specialization_entry_get_type(sema, entry, converter->loc) : NULL;
}

/* For an alias such as enable_if_t, reports the false condition instead of the missing member. */
static void report_false_condition(const TemplateArgumentConverter *converter,
                                   const Syntax *condition, SfinaeTrap *trap) {
    const TemplateTerm *first = converter->arguments.count ? converter->arguments.items[0] : NULL;
    if (!condition || !first || converter->template_->entity->template_kind != TEMPLATE_ALIAS ||
        first->kind != TERM_VALUE || first->type->kind != TYPE_BOOL || first->value->integer)
        return;
    Sema *sema = converter->sema;

    trap->partial = *PARTIAL_DIAGNOSTIC(msg_false_condition,
                                        arg_reason(unsatisfied_new(sema, condition, NULL)));
}

/* The TEMPLATE_PARAMETER that a NAME denotes, or NULL. `scope` receives the scope that binds it. */
static const Syntax *find_template_parameter(Sema *sema, const Syntax *name, const Scope **scope) {
    if (name->id.qualifier || !find_local(sema, name->name, name->at, scope) ||
        (*scope)->kind != SCOPE_TEMPLATE)
        return NULL;
    const Syntax *parameter = (*scope)->head.syntax->head.parameters;
    while (parameter && parameter->name != name->name) parameter = parameter->next;
    return parameter && parameter->kind == SYNTAX_TEMPLATE_PARAMETER && parameter->pair.left
               ? parameter
               : NULL;
}

/* The head of the template template parameter that a NAME denotes, as a template, if it has default
 * arguments. Those are used in place of its argument's, [temp.arg.template]. */
static Template *find_parameter_with_defaults(Sema *sema, const Syntax *name) {
    const Scope *scope = NULL;
    const Syntax *parameter = find_template_parameter(sema, name, &scope);
    FOR_SYNTAX (inner, parameter ? parameter->pair.left->head.parameters : NULL)
        if (get_parameter_default(inner))
            return make_parameter_template(sema, parameter, (Scope *)scope);
    return NULL;
}

bool check_template_parameter_arguments(Sema *sema, const Syntax *name) {
    const Scope *scope = NULL;
    const Syntax *parameter = find_template_parameter(sema, name, &scope);
    return !parameter || (parameter->flags & SYN_PACK) ||
           resolve_template_id(sema, make_parameter_template(sema, parameter, (Scope *)scope),
                               name);
}

static const Type *apply_with_defaults(Sema *sema, Entity *argument, Template *parameter,
                                       const Syntax *name) {
    TemplateArgumentConverter converter =
        argument_converter_begin(sema, parameter, sema_loc(sema, name));
    if (!argument_converter_add_written(&converter, name->id.arguments)) return NULL;
    argument_converter_close_pack(&converter);
    while (!converter.is_unmatched && converter.arguments.count < parameter->parameters.count)
        if (!argument_converter_add_default(&converter)) return NULL;
    return argument->template_kind == TEMPLATE_PARAMETER
               ? make_dependent_specialization(sema, argument->template_->dependent,
                                               converter.arguments, NULL)
               : template_apply(sema, argument, converter.arguments, converter.loc);
}

const Type *elaborate_template_type(Sema *sema, Entity *named, const Syntax *name) {
    Entity *template_entity = get_named_template(named);
    Template *template_ = template_entity->template_;
    Loc loc = sema_loc(sema, name);
    if (template_entity->template_kind > TEMPLATE_PARAMETER)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_not_a_type_template, arg_entity(template_entity))),
               NULL;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    const Type *type = NULL;
    Template *parameter =
        named->is_template_argument ? find_parameter_with_defaults(sema, name) : NULL;
    if (parameter) {
        type = apply_with_defaults(sema, template_entity, parameter, name);
    } else if (template_entity->template_kind == TEMPLATE_PARAMETER) {
        TermList arguments = {0};
        if (make_argument_terms(sema, name->id.arguments, &arguments))
            type = make_dependent_specialization(sema, template_->dependent, arguments, NULL);
    } else {
        TemplateArgumentConverter converter = argument_converter_begin(sema, template_, loc);
        SfinaeTrap *trap = sema->env.trap;
        bool had_failed = trap && trap->failed;
        if (argument_converter_add_written(&converter, name->id.arguments) &&
            !(type = finish_type(&converter)) && trap && !had_failed)
            report_false_condition(&converter, name->id.arguments, trap);
    }
    arena_rewind(get_scratch_arena(sema), mark);
    return type;
}

const Type *template_apply(Sema *sema, Entity *template_entity, TermList arguments, Loc loc) {
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    TemplateArgumentConverter converter =
        argument_converter_begin(sema, template_entity->template_, loc);
    TermList flat = {0};
    flatten_arguments(sema, arguments, &flat);
    bool is_valid = true;
    for (uint32_t i = 0; is_valid && i < flat.count; ++i)
        is_valid = argument_converter_add(&converter, flat.items[i], false);
    const Type *type = is_valid ? finish_type(&converter) : NULL;
    arena_rewind(get_scratch_arena(sema), mark);
    return type;
}

SpecializationEntry *resolve_template_id(Sema *sema, Template *template_, const Syntax *name) {
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    TemplateArgumentConverter converter =
        argument_converter_begin(sema, template_, sema_loc(sema, name));
    SpecializationEntry *entry = NULL;
    if (argument_converter_add_written(&converter, name->id.arguments))
        entry = converter.is_unmatched
                    ? specialization_entry_get(sema, template_, converter.arguments, converter.loc)
                    : argument_converter_finish(&converter);
    arena_rewind(get_scratch_arena(sema), mark);
    return entry;
}

const Specialization *template_find_specialization(Sema *sema, Entity *template_entity,
                                                   const Syntax *name) {
    const SpecializationEntry *entry = resolve_template_id(sema, template_entity->template_, name);
    return entry ? &entry->id : NULL;
}

Entity *specialization_entry_define_variable(Sema *sema, SpecializationEntry *entry,
                                             const TemplateDeclaration *declaration, Scope *scope,
                                             Loc loc) {
    InstantiationContext instantiation;
    if (!instantiation_context_begin(
            sema, &instantiation, scope, loc,
            PARTIAL_DIAGNOSTIC(note_in_instantiation, arg_specialization(&entry->id))))
        return NULL;
    Entity *variable = entity_new(sema, ENTITY_VARIABLE, entry->id.primary->name,
                                  get_declaration_id(declaration)->at);
    init_specialization_entity(variable, entry);
    entry->progress = PROGRESS_RUNNING;
    variable->is_invalid =
        !variable_elaborate(sema, variable, declaration->specifiers, declaration->declarator);
    entry->progress = PROGRESS_DONE;
    instantiation_context_end(sema, &instantiation);
    return entry->entity = variable;
}

Entity *specialization_entry_get_variable(Sema *sema, SpecializationEntry *entry, Loc loc) {
    if (entry->entity) return entry->entity;
    if (entry->progress == PROGRESS_RUNNING)
        return sema_error(
                   sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_recursive_declaration, arg_specialization(&entry->id))),
               NULL;
    if (!specialization_entry_constraints_hold(sema, entry, loc)) return NULL;
    Selection selection = select_partial(sema, entry, loc);
    if (!selection.template_) return NULL;
    const TemplateDeclaration *declaration = template_find_definition(sema, selection.template_);
    if (!declaration) declaration = &selection.template_->first;
    return specialization_entry_define_variable(
        sema, entry, declaration, bind_template_arguments(sema, declaration, selection.arguments),
        loc);
}

static Operand get_specialization_value(Sema *sema, SpecializationEntry *entry, Loc loc) {
    if (entry->id.primary->template_kind == TEMPLATE_CONCEPT) {
        bool is_satisfied = !concept_check(sema, entry, loc);
        if (sema->errors.is_stopped) return sema_fail(sema), operand_error();
        return make_operand(
            expr_make_integer(sema_get_basic_type(sema, BASIC_BOOL), is_satisfied, loc), PRVALUE);
    }
    Entity *variable = specialization_entry_get_variable(sema, entry, loc);
    if (!variable || !entity_resolve(sema, variable, loc)) return operand_error();
    if (type_has_placeholder(variable->type) && !variable_require_initializer(sema, variable, loc))
        return operand_error();
    return build_entity_reference(sema, variable, loc);
}

Operand elaborate_template_value(Sema *sema, Entity *template_entity, const Syntax *name) {
    Loc loc = sema_loc(sema, name);
    if (template_entity->template_kind <= TEMPLATE_PARAMETER ||
        !(name->flags & SYN_HAS_ARGUMENTS)) {
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_template_as_value, arg_entity(template_entity)));
        return operand_error();
    }
    SpecializationEntry *entry = resolve_template_id(sema, template_entity->template_, name);
    if (!entry) return operand_error();
    Operand operand = get_specialization_value(sema, entry, loc);
    return operand;
}
