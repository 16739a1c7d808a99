/* instantiate.c: finding the definition that a templated entity is instantiated from, [temp.inst].
 *
 * A member that is defined outside its class template is keyed by the token at which the class
 * declares it, which every instantiation of that member shares. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/template/internal.h"

static const void *get_member_key(const Entity *member) {
    return (const void *)(uintptr_t)member->at;
}

static const OutOfLine *get_out_of_line_list(const Sema *sema, const Entity *member) {
    return entity_is_member(member) ? map_get(&sema->templates->out_of_line, get_member_key(member))
                                    : NULL;
}

static const OutOfLine *find_out_of_line_definition(const Sema *sema, const Entity *member) {
    const OutOfLine *entry = get_out_of_line_list(sema, member);
    while (entry && entry->is_partial) entry = entry->next;
    return entry;
}

bool out_of_line_add(Sema *sema, const Entity *member, OutOfLine added) {
    if (!added.is_partial && find_out_of_line_definition(sema, member))
        return report_conflict(sema, sema_loc(sema, added.declaration.declarator),
                               PARTIAL_DIAGNOSTIC(msg_redefinition, arg_entity(member)), member);
    OutOfLine *entry = arena_copy(sema->arena, &added, sizeof added);
    OutOfLine *last = map_get(&sema->templates->out_of_line, get_member_key(member));
    while (last && last->next) last = last->next;
    if (last)
        last->next = entry;
    else
        map_put(sema->arena, &sema->templates->out_of_line, get_member_key(member), entry);
    return true;
}

bool is_explicitly_specialized(const Sema *sema, const Entity *entity) {
    if (entity->specialization) return get_specialization_entry(entity)->is_explicit;
    return map_get(&sema->templates->explicit_members, entity) != NULL;
}

bool class_requires_head(const Entity *class_entity) {
    return class_entity->specialization && !get_specialization_entry(class_entity)->is_explicit;
}

/* Binds the first `count` heads to the arguments of `owner` and the classes around it. */
static Scope *bind_class_heads(Sema *sema, const OutOfLine *entry, const Entity *owner,
                               uint32_t count) {
    if (!count || owner->kind != ENTITY_CLASS) return entry->lexical_scope;
    if (!class_requires_head(owner)) return bind_class_heads(sema, entry, owner->parent, count);
    const Syntax *head = entry->class_heads.items[count - 1];
    return head_bind(sema, head, bind_class_heads(sema, entry, owner->parent, count - 1),
                     get_specialization_entry(owner)->bound,
                     syntax_count_list(head->head.parameters));
}

static TemplateDeclaration bind_out_of_line_declaration(Sema *sema, const OutOfLine *entry,
                                                        const Entity *owner) {
    Scope *scope = sema->env.scope;
    sema->env.scope = bind_class_heads(sema, entry, owner, entry->class_heads.count);
    TemplateDeclaration declaration = entry->declaration;
    declaration.enclosing = scope_reenter_after(
        sema, owner->members,
        declaration.declarator->kind == SYNTAX_DECLARATOR ? declaration.specifiers : NULL);
    sema->env.scope = scope;
    return declaration;
}

static bool is_in_instantiation(const Entity *member) {
    return entity_is_member(member) && !member->parent->class_->is_pattern &&
           member->parent->class_->is_templated;
}

void import_out_of_line_partials(Sema *sema, Template *primary) {
    const Entity *entity = primary->entity;
    if (!is_in_instantiation(entity)) return;
    if (is_explicitly_specialized(sema, entity)) return;
    uint32_t seen = 0;
    for (const OutOfLine *entry = get_out_of_line_list(sema, entity); entry; entry = entry->next) {
        if (!entry->is_partial || ++seen <= primary->imported_partial_count) continue;
        primary->imported_partial_count = seen;
        TemplateDeclaration declaration = bind_out_of_line_declaration(sema, entry, entity->parent);
        partial_declare(sema, primary, &declaration,
                        declaration.declarator->kind != SYNTAX_ELABORATED);
    }
}

const TemplateDeclaration *template_find_definition(Sema *sema, Template *template_) {
    const Entity *entity = template_->entity;
    if (template_->definition || !is_in_instantiation(entity) ||
        is_explicitly_specialized(sema, entity))
        return template_->definition;
    const OutOfLine *entry = find_out_of_line_definition(sema, entity);
    if (!entry) return NULL;
    TemplateDeclaration declaration = bind_out_of_line_declaration(sema, entry, entity->parent);
    return template_->definition = arena_copy(sema->arena, &declaration, sizeof declaration);
}

Entity *pattern_class_new(Sema *sema, Template *template_, const Syntax *tag, Scope *open) {
    Scope *scope = sema->env.scope;
    sema->env.scope = open;
    Entity *pattern = class_new(sema, template_->entity->name, tag->op, template_->entity->at);
    sema->env.scope = scope;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    const Specialization *id = template_->specializes;
    if (!id) {
        const SpecializationEntry *own = specialization_entry_get(
            sema, template_, head_get_arguments(sema, open), sema_loc(sema, tag));
        id = own ? &own->id : NULL;
    }
    arena_rewind(get_scratch_arena(sema), mark);
    pattern->parent = template_->entity->parent;
    pattern->access = template_->entity->access;
    pattern->specialization = id;
    pattern->type = id ? make_dependent_specialization(sema, term_make_template(sema, id->primary),
                                                       id->arguments, NULL)
                       : get_unknown_type(sema);
    return template_->pattern = pattern;
}

static void define_member_enum(Sema *sema, const OutOfLine *entry, const Entity *owner) {
    Scope *scope = sema->env.scope;
    sema->env.scope = bind_class_heads(sema, entry, owner, entry->class_heads.count);
    elaborate_enum_specifier(sema, entry->declaration.declarator);
    sema->env.scope = scope;
}

void define_instantiated_enums(Sema *sema, const Entity *member) {
    EntityList opaque = sema->templates->opaque_enums;
    for (uint32_t i = 0; i < opaque.count; ++i)
        if (opaque.items[i]->at == member->at && !is_explicitly_specialized(sema, opaque.items[i]))
            define_member_enum(sema, find_out_of_line_definition(sema, member),
                               opaque.items[i]->parent);
}

static void define_opaque_enums(Sema *sema, const Entity *class_entity, const Syntax *definition) {
    FOR_SYNTAX (member, definition->tag.members) {
        const Syntax *tag =
            member->kind == SYNTAX_DECLARATION ? member->typed.specifiers->specifiers.type : NULL;
        if (!tag || tag->kind != SYNTAX_ENUM || (tag->flags & SYN_HAS_BODY)) continue;
        const Binding *binding =
            find_own_binding(class_entity->members, tag->tag.name->name, ENTITY_ENUM);
        const OutOfLine *entry =
            binding ? find_out_of_line_definition(sema, binding->entity) : NULL;
        if (entry)
            define_member_enum(sema, entry, class_entity);
        else if (binding)
            vec_push(sema->arena, &sema->templates->opaque_enums, binding->entity);
    }
}

static void define_class(Sema *sema, Entity *class_entity, ScopedSyntax definition, Loc use) {
    InstantiationContext instantiation;
    if (!instantiation_context_begin(
            sema, &instantiation, definition.scope, use,
            PARTIAL_DIAGNOSTIC(note_in_instantiation, arg_entity(class_entity)))) {
        class_entity->is_invalid = true;
        return;
    }
    class_entity->class_->key = definition.syntax->op;
    class_entity->class_->record->is_union = definition.syntax->op == TOKEN_UNION;
    class_define(sema, class_entity, definition.syntax);
    ++sema->templates->epoch;
    if (!class_entity->class_->is_pattern)
        define_opaque_enums(sema, class_entity, definition.syntax);
    if (!class_entity->class_->is_pattern)
        check_member_declarations(sema, class_entity, definition.syntax);
    instantiation_context_end(sema, &instantiation);
}

Entity *template_get_class_pattern(Sema *sema, Template *template_) {
    const TemplateDeclaration *definition = template_find_definition(sema, template_);
    if (template_->pattern || !definition) return template_->pattern;
    Scope *open = head_open(sema, definition->head, definition->enclosing);
    Entity *pattern = pattern_class_new(sema, template_, definition->declarator, open);
    define_class(sema, pattern, (ScopedSyntax){definition->declarator, open}, NO_LOC);
    return pattern;
}

static void inherit_attributes(Sema *sema, Entity *class_entity, const TemplateDeclaration *earlier,
                               TermList arguments) {
    InstantiationContext instantiation;
    if (!earlier->declarator->tag.attributes ||
        !instantiation_context_begin(
            sema, &instantiation, bind_template_arguments(sema, earlier, arguments), NO_LOC, NULL))
        return;
    class_read_attributes(sema, class_entity, earlier->declarator);
    instantiation_context_end(sema, &instantiation);
}

/* A pattern's members are elaborated after its closing brace, but they appear where the template is
 * not yet defined, unless they are in a complete-class context, [class.mem.general]. */
static bool is_inside_definition(const Sema *sema, const Template *template_) {
    if (!template_->pattern || template_->pattern->is_system) return false;
    for (const Scope *scope = sema->env.scope; scope; scope = scope->parent) {
        if (scope->kind == SCOPE_FUNCTION || scope->kind == SCOPE_PROXY) return false;
        if (scope == template_->pattern->members) return true;
    }
    return false;
}

static void instantiate_specialization(Sema *sema, Entity *class_entity, Loc use) {
    SpecializationEntry *entry = get_specialization_entry(class_entity);
    if (entry->progress == PROGRESS_RUNNING) return;
    entry->progress = PROGRESS_RUNNING;
    Selection selection = select_partial(sema, entry, use);
    entry->progress = PROGRESS_DONE;
    const Template *chosen = selection.template_;
    class_entity->is_invalid |=
        !chosen || chosen->entity->is_invalid || (chosen->pattern && chosen->pattern->is_invalid);
    const TemplateDeclaration *definition =
        chosen ? template_find_definition(sema, selection.template_) : NULL;
    if (!definition || !(definition->declarator->flags & SYN_HAS_BODY)) return;
    if (is_inside_definition(sema, chosen)) return;
    if (definition->declarator != chosen->first.declarator)
        inherit_attributes(sema, class_entity, &chosen->first, selection.arguments);
    entry->bound = selection.arguments.items;
    class_entity->at = get_declaration_id(definition)->at;
    define_class(sema, class_entity,
                 (ScopedSyntax){definition->declarator,
                                bind_template_arguments(sema, definition, selection.arguments)},
                 use);
}

void instantiate_class(Sema *sema, Entity *class_entity, Loc use) {
    const Class *class_ = class_entity->class_;
    if (class_->state != CLASS_DECLARED || class_entity->is_invalid) return;
    if (class_->definition.syntax) {
        define_class(sema, class_entity, class_->definition, use);
    } else if (!is_explicitly_specialized(sema, class_entity)) {
        const OutOfLine *entry = find_out_of_line_definition(sema, class_entity);
        if (class_entity->specialization)
            instantiate_specialization(sema, class_entity, use);
        else if (entry)
            define_class(
                sema, class_entity,
                (ScopedSyntax){
                    entry->declaration.declarator,
                    bind_out_of_line_declaration(sema, entry, class_entity->parent).enclosing},
                use);
    }
}

static void instantiate_local_member(Sema *sema, Entity *member) {
    if (member->kind == ENTITY_FUNCTION && !member->is_invalid) {
        function_require_body(sema, member, NO_LOC);
    } else if (member->kind == ENTITY_CLASS && member->class_->definition.syntax) {
        instantiate_class(sema, member, NO_LOC);
        instantiate_local_class(sema, member, member->class_->definition.syntax);
    }
}

void instantiate_local_class(Sema *sema, Entity *class_entity, const Syntax *definition) {
    if (class_entity->is_system || class_entity->is_invalid) return;
    check_member_declarations(sema, class_entity, definition);
    FOR_SYNTAX (member, definition->tag.members) {
        if (member->kind != SYNTAX_DECLARATION) continue;
        const Syntax *specifiers = member->typed.specifiers, *tag = specifiers->specifiers.type;
        const Binding *nested =
            tag && tag->kind == SYNTAX_CLASS && tag->tag.name
                ? find_own_binding(class_entity->members, tag->tag.name->name, ENTITY_CLASS)
                : NULL;
        if (nested) instantiate_local_member(sema, nested->entity);
        const Syntax *declarator = member->typed.declarator;
        Entity *function = declarator && (declarator->flags & SYN_HAS_BODY)
                               ? find_declared_member(sema, class_entity, specifiers, declarator)
                               : NULL;
        if (function) instantiate_local_member(sema, function);
    }
}

static void attach_function_definition(Sema *sema, Entity *function, ScopedSyntax definition) {
    Callable *callable = function->callable;
    callable->source.definition = definition;
    callable->body = BODY_DEFERRED;
    if (!(definition.syntax->flags & SYN_DEFAULTED)) return;
    callable->source.definition.syntax = NULL;
    callable->defaulting.is_defaulted = true;
    callable->defaulting.is_resolved = false;
    function_classify(sema, function);
}

/* The definition may add constexpr, or the bound of an array. */
static void attach_variable_definition(Sema *sema, Entity *variable,
                                       const TemplateDeclaration *declaration, Scope *scope) {
    Variable *info = variable->variable;
    if (!declaration->declarator->declarator.initializer &&
        (declaration->specifiers->flags & SYN_EXTERN))
        return;
    info->initializer = (ScopedSyntax){declaration->declarator, scope};
    info->is_defined = true;
    info->is_constexpr |= (declaration->specifiers->flags & SYN_CONSTEXPR) != 0;
    const Type *type = variable->type;
    InstantiationContext instantiation;
    if (type->kind == TYPE_ARRAY && type->length == UNKNOWN_LENGTH &&
        instantiation_context_begin(sema, &instantiation, scope, NO_LOC, NULL)) {
        type = elaborate_declared_type(sema, declaration->specifiers, declaration->declarator);
        instantiation_context_end(sema, &instantiation);
    }
    if (type) variable_set_type(variable, type);
}

bool instantiate_find_definition(Sema *sema, Entity *entity, MAYBE_UNUSED Loc use) {
    if (is_explicitly_specialized(sema, entity)) return false;
    TemplateDeclaration declaration;
    Scope *scope = NULL;
    if (entity->specialization) {
        Template *template_ = entity->specialization->primary->template_;
        const TemplateDeclaration *definition = template_find_definition(sema, template_);
        if (!definition || template_->partials.count) return false;
        declaration = *definition;
        bool is_declared_by_it = entity->kind == ENTITY_FUNCTION && definition == &template_->first;
        scope = is_declared_by_it
                    ? entity->callable->source.declaration.scope
                    : bind_template_arguments(sema, definition, entity->specialization->arguments);
    } else {
        const OutOfLine *entry = find_out_of_line_definition(sema, entity);
        if (!entry) return false;
        declaration = bind_out_of_line_declaration(sema, entry, entity->parent);
        scope = declaration.enclosing;
    }
    if (entity->kind == ENTITY_FUNCTION)
        attach_function_definition(sema, entity, (ScopedSyntax){declaration.declarator, scope});
    else if (entity->kind == ENTITY_VARIABLE)
        attach_variable_definition(sema, entity, &declaration, scope);
    return true;
}
