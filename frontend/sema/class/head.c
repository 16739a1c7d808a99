/* head.c: class heads, base clauses and elaborated type specifiers, [class.pre], [class.derived],
 * [dcl.type.elab]. */
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/class/internal.h"

#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/template.h"

struct ClassesState *get_classes_state(Sema *sema) {
    if (!sema->classes) sema->classes = ARENA_NEW(sema->arena, struct ClassesState);
    return sema->classes;
}

static const Type *make_dependent_class_type(Sema *sema, const Entity *member) {
    Syntax *name = syntax_new(sema->arena, SYNTAX_NAME, member->at);
    name->name = member->name;
    if (!name->name) {
        StringBuffer text = {.memory = &sema->context->memory};
        string_buffer_format(&text, "(unnamed class %u)", member->at);
        name->name = sema_intern_name(sema, string_buffer_c_str(&text));
        string_buffer_free(&text);
    }
    return make_dependent_member_type(sema, member->parent->type, name);
}

/* Such a class is a dependent type, [temp.dep.type]. */
static bool is_local_to_template(const Entity *class_entity) {
    const Entity *parent = class_entity->parent;
    return parent && parent->kind == ENTITY_FUNCTION && parent->callable->is_templated;
}

Entity *class_new(Sema *sema, const Name *name, TokenKind key, TokenIndex at) {
    Entity *entity = entity_new(sema, ENTITY_CLASS, name, at);
    Class *class_ = entity->class_;
    class_->key = key;
    class_->definition_gap.begin = at;
    class_->definition_data = ARENA_NEW(sema->arena, ClassDefinitionData);
    class_->is_pattern = class_->is_templated = sema->env.scope->is_dependent;
    class_->record =
        record_declare(sema->program, name, key == TOKEN_UNION, entity_get_loc(sema, entity));
    class_->record->origin = sema_get_origin(sema, entity);
    class_->record->is_c = sema->language.is_c;
    entity->type = class_->record->type;
    entity->members = scope_new(sema, SCOPE_CLASS, sema->env.scope, entity);
    if (sema->env.scope->kind == SCOPE_CLASS && entity->parent->class_->is_pattern)
        entity->type = make_dependent_class_type(sema, entity);
    else if (class_->is_pattern && sema->env.scope->kind == SCOPE_BLOCK)
        entity->type = make_dependent_local_type(sema, entity);
    return entity;
}

static Entity *class_new_in_scope(Sema *sema, Scope *decl_scope, const Syntax *syntax) {
    const Syntax *id = syntax->tag.name;
    Scope *scope = sema->env.scope;
    sema->env.scope = decl_scope;
    Entity *entity = class_new(sema, id ? id->name : NULL, syntax->op, id ? id->at : syntax->at);
    sema->env.scope = scope;
    if (entity_is_member(entity))
        entity->class_->is_templated |= entity->parent->class_->is_templated;
    return entity;
}

static bool check_key(Sema *sema, const Entity *class_entity, const Syntax *syntax) {
    if ((class_entity->class_->key == TOKEN_UNION) == (syntax->op == TOKEN_UNION)) return true;
    return report_conflict(sema, sema_loc(sema, syntax->tag.name),
                           PARTIAL_DIAGNOSTIC(msg_wrong_class_key, arg_entity(class_entity),
                                              arg_string(token_kind_name(syntax->op))),
                           class_entity);
}

static Scope *get_class_target_scope(const Sema *sema) {
    return (sema->language.is_c ? get_c_tag_scope : scope_get_declaration_target)(sema->env.scope);
}

/* The class of that name in `decl_scope`, or a new one. After an error, one that is not bound to
 * the name. */
static Entity *declare_class(Sema *sema, Scope *decl_scope, const Syntax *syntax, bool is_hidden) {
    const Syntax *id = syntax->tag.name;
    Binding *binding = id ? find_own_binding(decl_scope, id->name, ENTITY_CLASS) : NULL;
    if (binding && binding->entity == decl_scope->entity) {
        sema_error(sema, sema_loc(sema, id),
                   PARTIAL_DIAGNOSTIC(msg_member_named_as_class, arg_name(id->name)));
    } else if (binding && check_key(sema, binding->entity, syntax)) {
        if (decl_scope->kind == SCOPE_CLASS &&
            binding->access != decl_scope->entity->class_->current_access)
            report_conflict(sema, sema_loc(sema, id),
                            PARTIAL_DIAGNOSTIC(msg_access_differs, arg_name(id->name)),
                            binding->entity);
        if (binding->is_hidden && !is_hidden) {
            binding->is_hidden = false;
            binding->visible_from = id->at + 1;
        }
        return binding->entity;
    }
    Entity *entity = class_new_in_scope(sema, decl_scope, syntax);
    if (id && !binding && check_name_is_free(sema, decl_scope, entity, sema_loc(sema, id)))
        scope_bind(sema, decl_scope, entity->name, entity)->is_hidden = is_hidden;
    return entity;
}

static Entity *find_qualified_class(Sema *sema, const Syntax *syntax) {
    const Syntax *id = syntax->tag.name;
    Loc loc = sema_loc(sema, id);
    Entity *owner = find_tag_owner(sema, id);
    if (!owner) return NULL;
    LookupResult found = lookup_in(sema, owner, id->name, id->at, LOOKUP_TYPE, loc);
    Entity *entity = lookup_get_entity(&found);
    if (found.kind == LOOKUP_ERROR) return NULL;
    /* Clang and GCC also accept a class that a using-declaration brought into a namespace. */
    bool is_in_owner = entity && (is_declared_in_inline_set(entity, owner) ||
                                  (owner->kind == ENTITY_NAMESPACE &&
                                   scope_get_bindings(owner->members, id->name) &&
                                   entity_encloses(scope_get_namespace(sema->env.scope), entity)));
    if (!is_in_owner || entity->kind != ENTITY_CLASS) {
        sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_no_such_declaration, arg_name(id->name), arg_entity(owner)));
        return NULL;
    }
    return check_needs_no_head(sema, owner, loc) && check_key(sema, entity, syntax) ? entity : NULL;
}

static Entity *get_class_to_define(Sema *sema, const Syntax *syntax) {
    const Syntax *id = syntax->tag.name;
    Scope *decl_scope = get_class_target_scope(sema);
    bool is_qualified = id && id->id.qualifier;
    if (id && (id->flags & SYN_HAS_ARGUMENTS)) {
        sema_error(sema, sema_loc(sema, id),
                   PARTIAL_DIAGNOSTIC(msg_needs_template_head, arg_name(id->name)));
        return class_new_in_scope(sema, decl_scope, syntax);
    }
    Entity *entity = is_qualified ? find_qualified_class(sema, syntax)
                                  : declare_class(sema, decl_scope, syntax, false);
    if (!entity) return class_new_in_scope(sema, decl_scope, syntax);
    if (entity->class_->state == CLASS_DECLARED && !entity->class_->definition.syntax) {
        entity->members->parent =
            is_qualified ? scope_reenter(sema, entity->parent->members) : sema->env.scope;
        if (id) entity->at = id->at;
        return entity;
    }
    Entity *redefinition = class_new_in_scope(sema, decl_scope, syntax);
    if (sema->language.is_c && sema->language.year >= 2023 &&
        entity->class_->state == CLASS_COMPLETE)
        get_definition_data(redefinition)->previous_definition = entity;
    else
        report_conflict(sema, sema_loc(sema, id),
                        PARTIAL_DIAGNOSTIC(msg_redefinition, arg_entity(entity)), entity);
    return redefinition;
}

static const char *get_base_error(const Type *type) {
    if (type->kind != TYPE_RECORD) return "not a class";
    if (type->record->is_union) return "a union";
    return get_class(type)->is_final ? "final" : NULL;
}

static bool check_base(Sema *sema, const Entity *class_entity, const Type *type, Loc loc) {
    const Record *record = class_get_record(class_entity);
    if (record->is_union)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_union_cannot_have, arg_string("a base")));
    if (type->kind == TYPE_RECORD && !type_require_complete(sema, type, loc)) return false;
    const char *problem = get_base_error(type);
    if (problem)
        return sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_base_not_a_class, arg_type(type), arg_string(problem)));
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (record->bases.items[i]->record == type->record)
            return sema_error(
                sema, loc,
                PARTIAL_DIAGNOSTIC(msg_base_repeated, arg_type(type), arg_entity(class_entity)));
    return true;
}

static Access get_base_access(const Class *class_, const Syntax *base) {
    if (base->op == TOKEN_END) return class_->key == TOKEN_CLASS ? ACCESS_PRIVATE : ACCESS_PUBLIC;
    return get_keyword_access(base->op);
}

static bool add_base(Sema *sema, Entity *class_entity, const Syntax *syntax, bool is_expanded) {
    Class *class_ = class_entity->class_;
    const Type *type = elaborate_base_name(sema, syntax->operand->specifiers.type);
    if (!type) return false;
    BaseSpecifier base = {type->unqualified, NULL,
                          is_expanded || type_is_dependent(type) ||
                              get_dependence(sema, syntax->operand)};
    if (!type_is_dependent(type)) {
        if (!check_base(sema, class_entity, base.type, sema_loc(sema, syntax->operand)))
            return false;
        /* GCC's unqualified lookup searches a local base class, and existing code relies on
         * that. */
        const Entity *function = get_class_entity(type)->parent;
        base.is_dependent &= !is_local_to_template(get_class_entity(type)) ||
                             !entity_encloses(function, class_entity);
        base.node = record_add_base(class_->record, type->record, get_base_access(class_, syntax),
                                    (syntax->flags & SYN_VIRTUAL) != 0);
        class_entity->is_invalid |= get_class_entity(type)->is_invalid;
    }
    vec_push(sema->arena, &class_->bases, base);
    return true;
}

static bool add_expanded_bases(Sema *sema, Entity *class_entity, const Syntax *base) {
    ScopedSyntaxList elements = {0};
    bool is_valid = expand_pattern(sema, base, &elements) != EXPANSION_FAILED;
    for (uint32_t i = 0; is_valid && i < elements.count; ++i) {
        sema->env.scope = elements.items[i].scope;
        is_valid = add_base(sema, class_entity, base, true);
    }
    return is_valid;
}

static void add_bases(Sema *sema, Entity *class_entity, const Syntax *bases) {
    Entity *accessor = sema->env.accessor;
    sema->env.accessor = class_entity;
    FOR_SYNTAX (base, bases) {
        sema->env.scope = class_entity->members->parent;
        bool is_valid = base->kind == SYNTAX_EXPANSION
                            ? add_expanded_bases(sema, class_entity, base->operand)
                            : add_base(sema, class_entity, base, false);
        class_entity->class_->has_invalid_base |= !is_valid;
        class_entity->is_invalid |= !is_valid;
    }
    sema->env.accessor = accessor;
}

void class_open(Sema *sema, Entity *class_entity, const Syntax *syntax) {
    Class *class_ = class_entity->class_;
    Scope *members = class_entity->members;
    class_->definition_data->enclosing = sema->env.scope;
    members->is_dependent = members->parent->is_dependent;
    const Scope *decl_scope = scope_get_declaration_target(sema->env.scope);
    class_->definition_gap.end = decl_scope->kind == SCOPE_CLASS
                                     ? decl_scope->entity->class_->definition_gap.end
                                     : syntax->at;
    class_->state = CLASS_BEING_DEFINED;
    class_->key = syntax->op;
    class_->is_final = (syntax->flags & SYN_FINAL) != 0;
    class_->current_access = syntax->op == TOKEN_CLASS ? ACCESS_PRIVATE : ACCESS_PUBLIC;
    class_->record->loc = sema_loc(sema, syntax->tag.name ? syntax->tag.name : syntax);
    add_bases(sema, class_entity, syntax->tag.bases);
    sema->env.scope = members;
    if (!class_entity->name || sema->language.is_c) return;
    Binding *injected = scope_bind(sema, members, class_entity->name, class_entity);
    injected->visible_from = 0;
    injected->access = ACCESS_PUBLIC;
}

Entity *class_begin(Sema *sema, const Syntax *syntax) {
    Entity *entity = sema->env.scope->kind == SCOPE_TEMPLATE ? template_begin_class(sema, syntax)
                                                             : get_class_to_define(sema, syntax);
    entity->class_->is_templated = entity->class_->is_pattern;
    sema_add_memo(sema, syntax->at, entity);
    class_open(sema, entity, syntax);
    return entity;
}

/* `struct Outer::Inner { ... }` in the block that defines Outer. */
static Entity *instantiate_qualified_class(Sema *sema, const Syntax *syntax) {
    Entity *entity = get_class_to_define(sema, syntax);
    sema_add_memo(sema, syntax->at, entity);
    Scope *scope = sema->env.scope;
    sema->env.scope = entity->members->parent;
    class_define(sema, entity, syntax);
    sema->env.scope = scope;
    if (!entity->class_->is_pattern) instantiate_local_class(sema, entity, syntax);
    return entity;
}

/* Declares a CLASS that was parsed in another scope. A member class's definition is deferred. */
static Entity *instantiate_class_specifier(Sema *sema, const Syntax *syntax) {
    if (syntax->tag.name && syntax->tag.name->id.qualifier &&
        get_class_target_scope(sema)->kind == SCOPE_BLOCK)
        return instantiate_qualified_class(sema, syntax);
    Entity *entity = declare_class(sema, get_class_target_scope(sema), syntax, false);
    sema_add_memo(sema, syntax->at, entity);
    if (entity->class_->state != CLASS_DECLARED) return entity;
    if (entity->name && entity->class_->is_templated && !entity->class_->is_pattern)
        entity->class_->definition = (ScopedSyntax){syntax, sema->env.scope};
    else
        class_define(sema, entity, syntax);
    if (!entity_is_member(entity) && !entity->class_->is_pattern)
        instantiate_local_class(sema, entity, syntax);
    return entity;
}

/* The scope of a class first declared by an elaborated-type-specifier, [basic.scope.pdecl]. */
static Scope *find_namespace_or_block(Scope *scope) {
    while (scope->kind != SCOPE_NAMESPACE && scope->kind != SCOPE_BLOCK) scope = scope->parent;
    return scope;
}

static const Type *resolve_class_reference(Sema *sema, const Syntax *syntax,
                                           const LookupResult *found) {
    const Syntax *id = syntax->tag.name;
    Entity *entity = lookup_get_entity(found);
    if (entity->kind == ENTITY_CLASS && !(id->flags & SYN_HAS_ARGUMENTS)) {
        bool is_usable = access_check_member(sema, found->matches.items[0], found->naming_class,
                                             NULL, sema_loc(sema, id));
        return is_usable && check_key(sema, entity, syntax) ? entity->type : NULL;
    }
    if ((id->flags & SYN_HAS_ARGUMENTS) && !entity_is_template(entity, TEMPLATE_ALIAS)) {
        const Type *type = elaborate_base_name(sema, id);
        return !type || type->kind != TYPE_RECORD || check_key(sema, get_class_entity(type), syntax)
                   ? type
                   : NULL;
    }
    report_conflict(sema, sema_loc(sema, id),
                    PARTIAL_DIAGNOSTIC(msg_not_a_class, arg_entity(entity),
                                       arg_string(token_kind_name(syntax->op))),
                    entity);
    return NULL;
}

/* A friend's name is not looked up beyond the innermost namespace, [dcl.type.elab]. */
static bool is_outside_friend_lookup(const Sema *sema, const LookupResult *found) {
    const Entity *entity = lookup_get_entity(found);
    return entity && entity->parent && entity->parent->kind == ENTITY_NAMESPACE &&
           entity->parent != scope_get_namespace(sema->env.scope) &&
           entity_encloses(entity->parent, scope_get_namespace(sema->env.scope)) &&
           !scope_get_bindings(scope_get_namespace(sema->env.scope)->members, entity->name);
}

/* The first declaration of a tag in C. One in a parameter list is elaborated more than once. */
static Entity *declare_c_tag(Sema *sema, const Syntax *specifier) {
    Entity *entity =
        sema->env.scope->kind == SCOPE_PROTOTYPE ? sema_find_memo(sema, specifier->at) : NULL;
    if (!entity) entity = declare_class(sema, get_class_target_scope(sema), specifier, false);
    sema_add_memo(sema, specifier->at, entity);
    bind_c_parameter_tag(sema, entity);
    return entity;
}

const Type *elaborate_class_specifier(Sema *sema, const Syntax *specifier, bool is_friend) {
    if (specifier->kind == SYNTAX_CLASS) {
        Entity *entity = sema_find_memo(sema, specifier->at);
        if (entity && sema->language.is_c) bind_c_parameter_tag(sema, entity);
        return (entity ? entity : instantiate_class_specifier(sema, specifier))->type;
    }
    const Syntax *id = specifier->tag.name;
    bool is_simple = !id->id.qualifier && !(id->flags & SYN_HAS_ARGUMENTS);
    if (is_simple && (specifier->flags & SYN_ALONE) && !is_friend) {
        Entity *entity = declare_class(sema, get_class_target_scope(sema), specifier, false);
        if (entity->class_->state == CLASS_DECLARED) class_read_attributes(sema, entity, specifier);
        return entity->type;
    }
    Qualifier qualifier = {0};
    LookupResult found = lookup_name(sema, id, NULL, LOOKUP_TYPE, &qualifier);
    if (found.kind == LOOKUP_ERROR) return NULL;
    if (found.kind == LOOKUP_NOT_FOUND && sema->language.is_c)
        return declare_c_tag(sema, specifier)->type;
    if (is_simple &&
        (found.kind == LOOKUP_NOT_FOUND || (is_friend && is_outside_friend_lookup(sema, &found))))
        return declare_class(sema, find_namespace_or_block(sema->env.scope), specifier, is_friend)
            ->type;
    return found.kind == LOOKUP_FOUND ? resolve_class_reference(sema, specifier, &found)
                                      : elaborate_type_name(sema, id);
}
