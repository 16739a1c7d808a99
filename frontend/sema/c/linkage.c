/* linkage.c: declarations of identifiers with linkage, 6.2.2, 6.2.7 and 6.9. */
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/c/types.h"
#include "frontend/sema/reachability.h"
#include "frontend/syntax/attribute_table.h"

#include "frontend/sema/c/messages.def"

/* What all declarations of one identifier with linkage specify, whether visible or not. */
typedef struct LinkedName {
    const Entity *first;
    const Type *type;      /* the composite of them all */
    const Entity *defined; /* the function as its definition describes it, or NULL */
    bool is_internal;
    bool has_gnu_inline; /* some declaration has that attribute */
    bool is_replaceable; /* GNU's `extern inline`, which another definition may follow */
} LinkedName;

/* The visible declaration of `name`, if that has linkage. */
static Entity *find_prior_declaration(Sema *sema, const Name *name) {
    LookupResult found = lookup_unqualified(sema, name, ANYWHERE, LOOKUP_ANY);
    Entity *entity = lookup_get_entity(&found);
    if (!entity || entity->is_invalid) return NULL;
    bool has_linkage = entity->kind == ENTITY_FUNCTION ||
                       (entity->kind == ENTITY_VARIABLE && entity->variable->global &&
                        entity->parent == sema->global_namespace);
    return has_linkage ? entity : NULL;
}

static LinkedName *get_linked_name(Sema *sema, const Entity *incoming) {
    Map *names = &get_declaration_state(sema)->linked_names;
    LinkedName *linked = map_get(names, incoming->name);
    if (linked) return linked;
    linked = ARENA_NEW(sema->arena, LinkedName);
    *linked = (LinkedName){incoming, incoming->type, .is_internal = incoming->is_static};
    map_put(sema->arena, names, incoming->name, linked);
    return linked;
}

/* Checks `incoming` against every earlier declaration. `inherits_linkage` is for `extern` with a
 * prior declaration visible. */
static bool merge_linked_name(Sema *sema, LinkedName *linked, const Entity *incoming,
                              bool inherits_linkage) {
    const Message *message = NULL;
    if (linked->first->kind != incoming->kind)
        message = &msg_different_kind;
    else if (!types_are_compatible(sema, linked->type, incoming->type))
        message = &msg_incompatible_redeclaration;
    else if (incoming->is_static && !linked->is_internal && !linked->is_replaceable)
        message = &msg_static_after_extern;
    else if (!incoming->is_static && linked->is_internal && !inherits_linkage)
        message = &msg_external_after_internal;
    if (message)
        return report_conflict(sema, entity_get_loc(sema, incoming),
                               PARTIAL_DIAGNOSTIC(*message, arg_name(incoming->name),
                                                  arg_type(incoming->type), arg_type(linked->type)),
                               linked->first);
    linked->type = make_composite_type(sema, linked->type, incoming->type);
    linked->is_internal |= incoming->is_static;
    return true;
}

/* `entity` replaces what the same scope has for an earlier declaration of it. */
static void bind_linked_entity(Sema *sema, const DeclaratorInfo *declared, const Entity *prior,
                               Entity *entity) {
    Binding *binding = find_own_binding(declared->decl_scope, declared->name, entity->kind);
    if (binding && (binding->entity == prior || binding->entity->is_invalid))
        binding->entity = entity;
    else
        bind_declared(sema, declared, entity);
}

Entity *declare_c_linked_variable(Sema *sema, const DeclaratorInfo *declared) {
    SyntaxFlags flags = declared->specifiers->flags;
    Entity *prior = find_prior_declaration(sema, declared->name);
    Entity *incoming = variable_new(sema, declared->name, declared->type, flags, declared->at);
    incoming->parent = sema->global_namespace;
    LinkedName *linked = get_linked_name(sema, incoming);
    /* An inferred type is known only after its declaration, so that must be the first, 6.7.1. */
    if (linked->first != incoming && incoming->type->has_term) {
        report_conflict(sema, get_declared_loc(sema, declared),
                        PARTIAL_DIAGNOSTIC(msg_inferred_redeclaration, arg_name(incoming->name)),
                        linked->first);
        return NULL;
    }
    if (linked->type->has_term) linked->type = linked->first->type;
    if (!merge_linked_name(sema, linked, incoming, prior && (flags & SYN_EXTERN))) return NULL;
    if (linked->first->variable->global->is_thread_local != ((flags & SYN_THREAD_LOCAL) != 0)) {
        report_conflict(sema, get_declared_loc(sema, declared),
                        PARTIAL_DIAGNOSTIC(msg_specifier_mismatch, arg_name(incoming->name),
                                           arg_string("thread_local")),
                        linked->first);
        return NULL;
    }
    const Type *type =
        prior ? make_composite_type(sema, prior->type, incoming->type) : incoming->type;
    bool is_shared =
        prior && (declared->decl_scope->kind == SCOPE_NAMESPACE || prior->type == type);
    Entity *variable = is_shared ? prior : incoming;
    variable->variable->is_constexpr |= incoming->variable->is_constexpr;
    if (is_shared && type_is_unbounded_array(prior->type) && !type_is_unbounded_array(type))
        record_array_bound(sema, variable, declared->at);
    if (!variable->variable->is_defined)
        variable_set_type(variable, type);
    else if (variable->type->kind == TYPE_POINTER)
        variable->type = variable->variable->global->type = type;
    if (!check_name_is_free(sema, declared->decl_scope, prior ? prior : incoming,
                            get_declared_loc(sema, declared)))
        return NULL;
    bind_linked_entity(sema, declared, prior, variable);
    return variable;
}

static bool is_old_style_definition(const Entity *function) {
    return function->callable->source.definition.syntax &&
           (syntax_get_function(function->callable->source.definition.syntax)->flags &
            SYN_NO_PROTOTYPE);
}

/* An old-style definition's parameters are listed in the order of their declarations. */
static uint32_t get_parameter_index(ParameterList params, const Parameter *parameter) {
    uint32_t index = 0;
    for (uint32_t i = 0; i < params.count; ++i)
        index += params.items[i].syntax->at < parameter->syntax->at;
    return index;
}

/* C17 6.7.6.3. After the prototype, GNU C also takes a parameter's type without promotion. */
static bool check_old_style_parameters(Sema *sema, const Entity *definition, const Type *prototype,
                                       const Entity *incoming, const Entity *earlier) {
    const Signature *signature = prototype->signature;
    ParameterList params = definition->callable->params;
    bool do_match = signature->param_count == params.count;
    for (uint32_t i = 0; do_match && i < params.count; ++i) {
        const Type *type = params.items[i].type->unqualified;
        const Type *expected = signature->params[get_parameter_index(params, &params.items[i])];
        do_match = parameters_are_compatible(sema, expected, get_promoted_argument_type(type)) ||
                   (definition == incoming && parameters_are_compatible(sema, expected, type));
    }
    return do_match ||
           report_conflict(sema, entity_get_loc(sema, incoming),
                           PARTIAL_DIAGNOSTIC(msg_definition_parameters_differ,
                                              arg_name(incoming->name), arg_type(prototype)),
                           earlier);
}

/* An old-style definition takes the parameter types of an earlier prototype. */
static bool merge_old_style_definition(Sema *sema, const LinkedName *linked, Entity *incoming) {
    if (linked->type->kind != TYPE_FUNCTION) return true;
    Signature signature = *linked->type->signature;
    if (signature.lacks_prototype)
        return !linked->defined || !is_old_style_definition(linked->defined) ||
               incoming->type->signature->lacks_prototype || linked->is_replaceable ||
               check_old_style_parameters(sema, linked->defined, incoming->type, incoming,
                                          linked->defined);
    if (!is_old_style_definition(incoming)) return true;
    if (!check_old_style_parameters(sema, incoming, linked->type, incoming, linked->first))
        return false;
    signature.result = incoming->type->signature->result;
    incoming->type = type_get_function(&signature);
    return true;
}

static bool has_attribute(const DeclaratorInfo *declared, AttributeKind kind) {
    return declaration_find_attribute(declared->specifiers, declared->declarator, kind) != NULL;
}

static bool is_gnu_extern_inline(const Sema *sema, const LinkedName *linked, SyntaxFlags flags) {
    return (flags & SYN_EXTERN) && (flags & SYN_INLINE) &&
           (sema->language.year < 1999 || linked->has_gnu_inline);
}

/* Adds what `incoming` says to `function`, which was declared before. */
static void merge_function(Sema *sema, Entity *function, const Entity *incoming, const Type *type) {
    Callable *callable = function->callable;
    bool gains_prototype =
        function->type->signature->lacks_prototype && !type->signature->lacks_prototype;
    function->type = callable->node->type = type;
    if (gains_prototype) callable->params = incoming->callable->params;
    callable->is_inline |= incoming->callable->is_inline;
    if (!incoming->callable->source.definition.syntax) return;
    callable->node->loc = entity_get_loc(sema, incoming);
    callable->node->is_system = function->is_system = incoming->is_system;
    callable->source.definition = incoming->callable->source.definition;
    callable->body = incoming->callable->body;
}

static bool merge_function_declaration(Sema *sema, const DeclaratorInfo *declared,
                                       LinkedName *linked, Entity *incoming) {
    /* An alias or an indirect function defines the symbol too. */
    bool is_definition = incoming->callable->source.definition.syntax ||
                         (!incoming->is_system && (has_attribute(declared, ATTRIBUTE_ALIAS) ||
                                                   has_attribute(declared, ATTRIBUTE_IFUNC)));
    linked->has_gnu_inline |=
        incoming->callable->is_inline && has_attribute(declared, ATTRIBUTE_GNU_INLINE);
    bool is_inline_only = is_gnu_extern_inline(sema, linked, declared->specifiers->flags);
    if (!merge_old_style_definition(sema, linked, incoming) ||
        !merge_linked_name(sema, linked, incoming, true))
        return false;
    if (is_definition && linked->defined && (!linked->is_replaceable || is_inline_only))
        return report_conflict(sema, entity_get_loc(sema, incoming),
                               PARTIAL_DIAGNOSTIC(msg_redefinition, arg_name(incoming->name)),
                               linked->defined);
    if (is_definition || (is_inline_only && !linked->defined))
        linked->is_replaceable = is_inline_only && !linked->is_internal;
    if (is_definition) linked->defined = incoming;
    return true;
}

Entity *declare_c_function(Sema *sema, const DeclaratorInfo *declared, Entity *incoming) {
    Loc loc = entity_get_loc(sema, incoming);
    bool is_at_file_scope = declared->decl_scope->kind == SCOPE_NAMESPACE;
    bool is_definition = incoming->callable->source.definition.syntax != NULL;
    if (is_definition && !is_at_file_scope)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_nested_function, arg_entity(incoming))),
               NULL;
    if (!check_name_is_free(sema, declared->decl_scope, incoming, loc)) return NULL;
    Entity *prior = find_prior_declaration(sema, incoming->name);
    LinkedName *linked = get_linked_name(sema, incoming);
    bool is_redefinition = is_definition && linked->defined;
    if (!merge_function_declaration(sema, declared, linked, incoming)) return NULL;
    const Type *type =
        prior ? make_composite_type(sema, prior->type, incoming->type) : incoming->type;
    bool is_shared = prior && !is_redefinition && (is_at_file_scope || prior->type == type);
    if (prior) incoming->is_unavailable = prior->is_unavailable |= incoming->is_unavailable;
    if (is_shared) {
        merge_function(sema, prior, incoming, type);
    } else {
        if (prior && incoming->type->signature->lacks_prototype &&
            !type->signature->lacks_prototype)
            incoming->callable->params = prior->callable->params;
        incoming->type = type;
        function_make_node(sema, incoming);
    }
    Entity *function = is_shared ? prior : incoming;
    bind_linked_entity(sema, declared, prior, function);
    return function;
}

bool declare_c_function_implicitly(Sema *sema, const Syntax *name) {
    /* The compilers know what a library function returns, and let its real declaration follow. */
    BuiltinVariant variant;
    const Type *library_type = find_library_function_type(sema, name->name, &variant);
    Signature signature = {library_type ? library_type->signature->result
                                        : sema_get_basic_type(sema, BASIC_INT),
                           .is_variadic = true, .lacks_prototype = true};
    const LinkedName *earlier = map_get(&get_declaration_state(sema)->linked_names, name->name);
    bool is_known = earlier && earlier->type->kind == TYPE_FUNCTION;
    Entity *function =
        function_new_implicit(sema, sema->global_namespace, name->name, FUNCTION_FREE,
                              is_known ? earlier->type : type_get_function(&signature), name->at);
    function->callable->is_implicit = function->callable->is_inline = false;
    if (!library_type && !merge_linked_name(sema, get_linked_name(sema, function), function, true))
        return false;
    scope_bind(sema, get_c_tag_scope(sema->env.scope), name->name, function)->visible_from =
        name->at;
    return true;
}
