#include "frontend/sema/bind/names.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/term.h"

/* [basic.scope.pdecl]: whether `from` lies in the TEMPLATE `head`, before the point of declaration
 * of its value parameter `name`, as the first `align` of `template <align::type align>` does. */
static bool precedes_value_parameter(const Syntax *head, const Name *name, TokenIndex from) {
    const Syntax *parameter = head->head.parameters;
    while (parameter->name != name) parameter = parameter->next;
    return parameter->kind == SYNTAX_PARAMETER && from >= head->at &&
           from < parameter->typed.declarator->range.end;
}

static bool is_hidden_from_type_lookup(const Entity *entity) {
    if (entity->kind == ENTITY_PACK)
        return !entity->pack.argument ||
               entity->pack.argument->argument_kind == TEMPLATE_ARGUMENT_VALUE;
    return !entity_is_type(entity) && entity->kind != ENTITY_NAMESPACE &&
           entity->kind != ENTITY_DEPENDENT &&
           (entity->kind != ENTITY_TEMPLATE || entity_is_overloadable(entity));
}

static LocalName search_local_scopes(Sema *sema, const Name *name, TokenIndex from,
                                     bool only_types) {
    bool is_class_complete = false;
    for (const Scope *link = sema->env.scope; link->kind != SCOPE_NAMESPACE; link = link->parent) {
        const Scope *scope = scope_resolve_proxy(link);
        is_class_complete |= scope->kind == SCOPE_FUNCTION;
        Entity *parameter = scope->kind == SCOPE_TEMPLATE && name
                                ? scope_find_template_parameter(scope, name)
                                : NULL;
        if (parameter && (parameter->kind == ENTITY_ALIAS ||
                          !precedes_value_parameter(scope->head.syntax, name, from)))
            return (LocalName){parameter, NULL, link};
        if (scope->pending_count) declare_pending_parameter(sema, (Scope *)scope, name);
        if (!scope->bindings.count || scope->kind == SCOPE_NAMESPACE ||
            scope_is_skipped(link, from))
            continue;
        bool sees_all =
            scope->kind == SCOPE_TEMPLATE || (scope->kind == SCOPE_CLASS && is_class_complete);
        for (const Binding *binding = scope_get_bindings(scope, name); binding;
             binding = binding->next) {
            const Lazy *lazy = binding->entity->lazy;
            if (!binding->is_hidden && (sees_all || binding->visible_from <= from) &&
                !(lazy && lazy->in_progress) &&
                !(only_types && is_hidden_from_type_lookup(binding->entity)))
                return (LocalName){binding->entity, binding, link};
        }
    }
    return (LocalName){0};
}

static bool class_declares(const Entity *class_entity, const Name *name, uint64_t walk) {
    if (!class_entity || !class_mark_visited(class_entity, walk)) return false;
    if (scope_get_bindings(class_entity->members, name)) return true;
    for (uint32_t i = 0; i < class_entity->class_->bases.count; ++i)
        if (class_declares(get_base_class_entity(&class_entity->class_->bases.items[i]), name,
                           walk))
            return true;
    return false;
}

/* Whether a class inside the scope `outer` has the name in a non-dependent base, [temp.local]. */
static bool is_hidden_by_base(Sema *sema, const Name *name, const Scope *outer) {
    for (const Scope *link = sema->env.scope; link != outer; link = link->parent) {
        const Class *derived = link->kind == SCOPE_CLASS ? link->entity->class_ : NULL;
        for (uint32_t i = 0; derived && i < derived->bases.count; ++i)
            if (!derived->bases.items[i].is_dependent &&
                class_declares(get_base_class_entity(&derived->bases.items[i]), name,
                               begin_walk(sema)))
                return true;
    }
    return false;
}

LocalName resolve_local_name(Sema *sema, const Syntax *name) {
    LocalName found =
        search_local_scopes(sema, name->name, name->at, name->flags & SYN_TYPE_LOOKUP);
    return found.entity && is_hidden_by_base(sema, name->name, found.link) ? (LocalName){0} : found;
}

Entity *find_local(Sema *sema, const Name *name, TokenIndex from, const Scope **found_in) {
    LocalName found = resolve_local_name(sema, &(Syntax){SYNTAX_NAME, .at = from, .name = name});
    if (found.entity && found_in) *found_in = scope_resolve_proxy(found.link);
    return found.entity;
}

bool names_template_parameter(Sema *sema, const Name *name, TokenIndex from) {
    LocalName found = search_local_scopes(sema, name, from, false);
    return found.entity && found.link->kind == SCOPE_TEMPLATE;
}

const Syntax *syntax_get_lone_name(const Syntax *syntax) {
    if (syntax->kind == SYNTAX_TYPE_ID) {
        const Syntax *declarator = syntax->typed.declarator, *specifiers = syntax->typed.specifiers;
        if ((declarator && declarator->declarator.derivations) ||
            get_flag_qualifiers(specifiers->flags))
            return NULL;
        syntax = specifiers->specifiers.type;
    }
    return syntax && syntax->kind == SYNTAX_NAME ? syntax : NULL;
}

Syntax *syntax_make_named_type(Sema *sema, const Name *name, TokenIndex at) {
    Syntax *type_id = syntax_new(sema->arena, SYNTAX_TYPE_ID, at);
    Syntax *specifiers = type_id->typed.specifiers = syntax_new(sema->arena, SYNTAX_SPECIFIERS, at);
    specifiers->specifiers.type = syntax_new(sema->arena, SYNTAX_NAME, at);
    specifiers->specifiers.type->name = name;
    return type_id;
}

typedef struct NameWalk {
    Sema *sema;
    NameVisitor *visit;
    void *state;
    bool finds_references;      /* for visit_referenced_names */
    uint32_t body_depth;        /* of lambdas and statement expressions */
    VEC(const Name *) declared; /* by the walked syntax, and still in scope */
} NameWalk;

static bool walk_syntax(NameWalk *names, const Syntax *syntax, bool is_expanded);

static void declare_name(NameWalk *names, const Name *name) {
    if (name) vec_push(&names->sema->context->memory, &names->declared, name);
}

static void declare_names_of(NameWalk *names, const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name;
    if (id && id->kind == SYNTAX_BINDINGS)
        FOR_SYNTAX (binding, id->operand) declare_name(names, binding->name);
    else if (id)
        declare_name(names, id->name);
}

static bool visit_if_free(const NameWalk *names, const Syntax *name, bool is_expanded) {
    for (uint32_t i = names->declared.count; i--;)
        if (names->declared.items[i] == name->name) return false;
    return names->visit(names->sema, names->state, name, is_expanded);
}

static bool walk_list(NameWalk *names, const Syntax *list, bool is_expanded) {
    FOR_SYNTAX (item, list)
        if (walk_syntax(names, item, is_expanded)) return true;
    return false;
}

static bool walk_children(NameWalk *names, const Syntax *syntax, int first, bool is_expanded) {
    for (int i = first; i < syntax_get_child_count(syntax->kind); ++i)
        if (walk_list(names, syntax->children[i], is_expanded)) return true;
    return false;
}

static bool walk_name(NameWalk *names, const Syntax *name, bool is_expanded) {
    if (name->name && !name->id.qualifier && visit_if_free(names, name, is_expanded)) return true;
    if (name->name && name->id.qualifier && names->finds_references &&
        names->visit(names->sema, names->state, name, is_expanded))
        return true;
    return walk_children(names, name, 0, is_expanded);
}

/* A function's parameters stay in scope for its constraint and its body. */
static bool walk_declarator(NameWalk *names, const Syntax *declarator, bool is_expanded) {
    uint32_t outer_count = names->declared.count;
    const Syntax *function = syntax_get_function(declarator);
    bool has_ended = false;
    FOR_SYNTAX (derivation, declarator->declarator.derivations) {
        if (!has_ended) has_ended = walk_children(names, derivation, 0, is_expanded);
        if (derivation != function) names->declared.count = outer_count;
    }
    has_ended = has_ended || walk_children(names, declarator, 2, is_expanded);
    names->declared.count = outer_count;
    return has_ended;
}

static void declare_member_names(NameWalk *names, const Syntax *definition) {
    FOR_SYNTAX (member, definition->tag.members)
        FOR_SYNTAX (declarator,
                    member->kind == SYNTAX_DECLARATION ? member->typed.declarator : NULL)
            declare_names_of(names, declarator);
}

/* Its initializer sees the name, [basic.scope.pdecl]. */
static bool walk_initialized(NameWalk *names, const Syntax *declarator, bool is_expanded) {
    if (walk_list(names, declarator->declarator.derivations, is_expanded)) return true;
    declare_names_of(names, declarator);
    return walk_children(names, declarator, 2, is_expanded);
}

/* A DECLARATION or PARAMETER. */
static bool walk_declaration(NameWalk *names, const Syntax *declaration, bool is_expanded) {
    const Syntax *specifiers = declaration->typed.specifiers, *type = specifiers->specifiers.type;
    if (walk_syntax(names, specifiers, is_expanded)) return true;
    if (!declaration->typed.declarator && type && type->kind == SYNTAX_CLASS && !type->tag.name)
        declare_member_names(names, type);
    FOR_SYNTAX (declarator, declaration->typed.declarator) {
        bool sees_name = declarator->declarator.initializer && !(declarator->flags & SYN_RANGE) &&
                         !syntax_get_function(declarator);
        if ((sees_name ? walk_initialized : walk_declarator)(names, declarator, is_expanded))
            return true;
        if (!sees_name) declare_names_of(names, declarator);
    }
    return false;
}

static bool walk_capture(NameWalk *names, const Syntax *capture, bool is_expanded) {
    is_expanded |= (capture->flags & SYN_PACK) != 0;
    if (capture->operand) return walk_syntax(names, capture->operand, is_expanded);
    Syntax named = {capture->name ? SYNTAX_NAME : SYNTAX_THIS, .at = capture->at,
                    .name = capture->name};
    return walk_syntax(names, &named, is_expanded);
}

static bool walk_body(NameWalk *names, const Syntax *owner, bool is_expanded) {
    ++names->body_depth;
    bool has_ended = walk_syntax(names, owner, is_expanded);
    --names->body_depth;
    return has_ended;
}

static bool walk_lambda(NameWalk *names, const Syntax *lambda, bool is_expanded) {
    FOR_SYNTAX (capture, lambda->lambda.captures)
        if (walk_capture(names, capture, is_expanded)) return true;
    FOR_SYNTAX (capture, lambda->lambda.captures)
        if (capture->operand) declare_name(names, capture->name);
    return walk_body(names, lambda->lambda.call, is_expanded);
}

/* The bodies of its member functions see all of its members. */
static bool walk_class(NameWalk *names, const Syntax *definition, bool is_expanded) {
    declare_member_names(names, definition);
    return !names->finds_references && walk_children(names, definition, 1, is_expanded);
}

/* An `else if` chain takes no stack. */
static bool walk_if(NameWalk *names, const Syntax *statement, bool is_expanded) {
    for (; statement && statement->kind == SYNTAX_IF; statement = statement->selection.if_false)
        if (walk_list(names, statement->selection.init, is_expanded) ||
            walk_list(names, statement->selection.condition, is_expanded) ||
            walk_list(names, statement->selection.if_true, is_expanded))
            return true;
    return walk_list(names, statement, is_expanded);
}

/* Syntax that has a scope of its own. */
static bool walk_scope(NameWalk *names, const Syntax *syntax, bool is_expanded) {
    uint32_t outer_count = names->declared.count;
    bool has_ended = false;
    switch (syntax->kind) {
    case SYNTAX_CLASS: has_ended = walk_class(names, syntax, is_expanded); break;
    case SYNTAX_IF: has_ended = walk_if(names, syntax, is_expanded); break;
    case SYNTAX_LAMBDA: has_ended = walk_lambda(names, syntax, is_expanded); break;
    default: has_ended = walk_children(names, syntax, 0, is_expanded);
    }
    names->declared.count = outer_count;
    return has_ended;
}

static bool walk_enum(NameWalk *names, const Syntax *definition, bool is_expanded) {
    if (definition->tag.name) declare_name(names, definition->tag.name->name);
    uint32_t outer_count = names->declared.count;
    bool has_ended = walk_children(names, definition, 1, is_expanded);
    if (definition->flags & SYN_SCOPED) names->declared.count = outer_count;
    return has_ended;
}

static void declare_used_enumerators(NameWalk *names, const Syntax *name) {
    SfinaeTrap trap;
    sfinae_trap_begin(names->sema, &trap);
    const Type *type = elaborate_base_name(names->sema, name);
    sfinae_trap_end(names->sema, &trap);
    for (uint32_t i = 0;
         type && type->kind == TYPE_ENUM && i < type->enumeration->enumerators.count; ++i)
        declare_name(names, type->enumeration->enumerators.items[i].name);
}

/* Only a templated body can name a pack, and only a generic lambda is asked for its references. */
static bool walk_deferred(NameWalk *names, const Syntax *tokens, bool is_expanded) {
    bool is_entered = names->body_depth && is_templated_deferred(tokens) &&
                      (names->finds_references || is_templated_scope(names->sema->env.scope));
    return is_entered && walk_list(names, get_dependent_form(names->sema, tokens), is_expanded);
}

static bool is_unevaluated(const Syntax *syntax) {
    switch (syntax->kind) {
    case SYNTAX_QUERY: return syntax->op != TOKEN_TYPEID;
    case SYNTAX_DECLTYPE:
    case SYNTAX_PACK_SIZE:
    case SYNTAX_REQUIRES:
    case SYNTAX_TYPEOF: return true;
    default: return false;
    }
}

static bool walk_syntax(NameWalk *names, const Syntax *syntax, bool is_expanded) {
    Sema *sema = names->sema;
    if (context_stack_is_low(sema->context)) return !sema_can_recurse(sema, sema_loc(sema, syntax));
    if (names->finds_references && is_unevaluated(syntax)) return false;
    switch (syntax->kind) {
    case SYNTAX_NAME: return walk_name(names, syntax, is_expanded);
    case SYNTAX_THIS: return names->visit(sema, names->state, syntax, is_expanded);
    case SYNTAX_TOKENS: return walk_deferred(names, syntax, is_expanded);
    case SYNTAX_BINARY: {
        /* A long chain of operators leans left, and references are visited in source order. */
        VEC(const Syntax *) right_operands = {0};
        for (; syntax->kind == SYNTAX_BINARY; syntax = syntax->pair.left)
            vec_push(&sema->context->memory, &right_operands, syntax->pair.right);
        bool has_ended = walk_syntax(names, syntax, is_expanded);
        while (right_operands.count && !has_ended)
            has_ended = walk_syntax(names, vec_pop(&right_operands), is_expanded);
        vec_free(&sema->context->memory, &right_operands);
        return has_ended;
    }
    case SYNTAX_MEMBER:
        return walk_syntax(names, syntax->pair.left, is_expanded) ||
               (syntax->pair.right->flags & SYN_DESTRUCTOR
                    ? walk_syntax(names, syntax->pair.right, is_expanded)
                    : walk_children(names, syntax->pair.right, 0, is_expanded));
    case SYNTAX_PACK_INDEX:
        return walk_syntax(names, syntax->pair.left, true) ||
               walk_syntax(names, syntax->pair.right, is_expanded);
    case SYNTAX_EXPANSION:
    case SYNTAX_FOLD:
    case SYNTAX_PACK_SIZE: return walk_children(names, syntax, 0, true);
    case SYNTAX_DECLARATOR: return walk_declarator(names, syntax, is_expanded);
    case SYNTAX_DECLARATION:
    case SYNTAX_PARAMETER:
        return walk_declaration(names, syntax, is_expanded || (syntax->flags & SYN_PACK));
    case SYNTAX_ENUM: return walk_enum(names, syntax, is_expanded);
    case SYNTAX_USING_ENUM: return declare_used_enumerators(names, syntax->operand), false;
    case SYNTAX_USING:
        FOR_SYNTAX (used, syntax->operand) declare_name(names, used->name);
        return !names->finds_references && walk_children(names, syntax, 0, is_expanded);
    case SYNTAX_ENUMERATOR:
    case SYNTAX_TEMPLATE_PARAMETER:
    case SYNTAX_TYPE_PARAMETER:
        if (walk_children(names, syntax, 0, is_expanded || (syntax->flags & SYN_PACK))) return true;
        return declare_name(names, syntax->name), false;
    case SYNTAX_STATEMENTS:
        return names->visit(sema, names->state, syntax, is_expanded) ||
               walk_body(names, syntax->operand, is_expanded);
    case SYNTAX_LAMBDA:
        return names->visit(sema, names->state, syntax, is_expanded) ||
               walk_scope(names, syntax, is_expanded);
    case SYNTAX_CLASS:
        if (syntax->tag.name) declare_name(names, syntax->tag.name->name);
        return walk_scope(names, syntax, is_expanded);
    case SYNTAX_BLOCK:
    case SYNTAX_FOR:
    case SYNTAX_FUNCTION:
    case SYNTAX_HANDLER:
    case SYNTAX_IF:
    case SYNTAX_REQUIRES:
    case SYNTAX_SWITCH:
    case SYNTAX_TEMPLATE:
    case SYNTAX_WHILE: return walk_scope(names, syntax, is_expanded);
    default: return walk_children(names, syntax, 0, is_expanded);
    }
}

static bool run_walk(NameWalk names, const Syntax *syntax) {
    bool has_ended = walk_syntax(&names, syntax, false);
    if (names.declared.items) vec_free(&names.sema->context->memory, &names.declared);
    return has_ended;
}

bool syntax_visit_names(Sema *sema, const Syntax *syntax, NameVisitor *visit, void *state) {
    return syntax && run_walk((NameWalk){sema, visit, state}, syntax);
}

bool visit_referenced_names(Sema *sema, const Syntax *lambda, NameVisitor *visit, void *state) {
    return run_walk((NameWalk){sema, visit, state, .finds_references = true, .body_depth = 1},
                    lambda->lambda.call);
}
