/* redeclare.c: functions declared outside classes or as friends, which may have been declared
 * before, [basic.link], [class.friend]. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/enable_if/condition.h"
#include "frontend/sema/expr/builtin_call.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/overload/overload.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/template.h"

static bool has_constraint(const Entity *function) {
    const Syntax *declarator = function->callable->source.declaration.syntax;
    return declarator && declarator->declarator.constraint;
}

/* [basic.scope.scope] */
static bool functions_correspond(Sema *sema, Entity *earlier, Entity *fresh) {
    const Signature *a = earlier->type->signature, *b = fresh->type->signature;
    if (!signatures_share_parameters(a, b) || a->this_qualifiers != b->this_qualifiers ||
        a->ref != b->ref)
        return false;
    if (fresh->name == sema->names.conversion && a->result != b->result &&
        !type_has_placeholder(b->result))
        return false;
    if (!enable_if_conditions_match(sema, earlier, fresh)) return false;
    if (!has_constraint(earlier) && !has_constraint(fresh)) return true;
    return function_constraints_match(sema, earlier, fresh);
}

static Entity *find_in_scope(Sema *sema, const Scope *scope, Entity *fresh) {
    for (const Binding *binding = scope_get_bindings(scope, fresh->name); binding;
         binding = binding->next) {
        Entity *earlier = binding->entity;
        if (binding->is_using || earlier->kind != ENTITY_FUNCTION || earlier->is_invalid) continue;
        if (entity_resolve(sema, earlier, entity_get_loc(sema, fresh)) &&
            functions_correspond(sema, earlier, fresh))
            return earlier;
    }
    return NULL;
}

static Entity *find_in_inline_set(Sema *sema, const Scope *scope, Entity *fresh) {
    Entity *earlier = find_in_scope(sema, scope, fresh);
    for (const UsingDirective *using = scope->directives; using && !earlier; using = using->next)
        if (using->is_inline) earlier = find_in_inline_set(sema, using->nominated->members, fresh);
    return earlier;
}

/* Each instantiation adds its own friends, so the hidden ones are hashed, not listed by name. */
static uint64_t hash_hidden_function(const Entity *function) {
    const Signature *signature = function->type->signature;
    uint64_t hash = hash_pointer(hash_pointer(0, function->parent), function->name);
    for (uint32_t i = 0; i < signature->param_count; ++i)
        hash = hash_pointer(hash, signature->params[i]);
    return hash;
}

static bool is_same_hidden_function(const void *item, const void *key) {
    const Entity *a = item, *b = key;
    return a->parent == b->parent && a->name == b->name &&
           signatures_share_parameters(a->type->signature, b->type->signature);
}

/* The function of `fresh`'s namespace, or with C linkage, that it declares again. */
static Entity *find_in_namespace(Sema *sema, Entity *fresh) {
    /* A constrained friend belongs to its class alone, [temp.friend]. */
    if (has_constraint(fresh)) return NULL;
    if (function_has_enable_if(fresh)) return find_in_scope(sema, fresh->parent->members, fresh);
    struct DeclarationState *state = get_declaration_state(sema);
    Entity *earlier = find_in_scope(sema, fresh->parent->members, fresh);
    if (!earlier)
        earlier = hash_set_find(&state->hidden_functions, hash_hidden_function(fresh),
                                is_same_hidden_function, fresh);
    if (earlier || !fresh->is_extern_c || fresh->is_static) return earlier;
    earlier = map_get(&state->c_entities, fresh->name);
    return earlier && earlier->kind == ENTITY_FUNCTION ? earlier : NULL;
}

static bool is_defined(const Callable *callable) {
    return callable->source.definition.syntax || callable->defaulting.is_defaulted ||
           callable->is_deleted;
}

static bool exceptions_agree(Sema *sema, Entity *earlier, Entity *fresh) {
    /* Compilers let a program redeclare a library function without its noexcept. */
    if (earlier->is_system || earlier->callable->is_implicit) return true;
    if (fresh->callable->is_templated || function_find_attribute(earlier, ATTRIBUTE_NOTHROW) ||
        function_find_attribute(fresh, ATTRIBUTE_NOTHROW))
        return true;
    Loc loc = entity_get_loc(sema, fresh);
    const Syntax *written = syntax_get_function(fresh->callable->source.declaration.syntax);
    if (fresh->name == sema->names.destructor && !(written->flags & SYN_NOEXCEPT))
        return function_is_noexcept(sema, earlier, loc) !=
               destructor_may_throw_implicitly(sema, earlier);
    return function_is_noexcept(sema, earlier, loc) == function_is_noexcept(sema, fresh, loc);
}

static const char *find_mismatched_specifier(Sema *sema, Entity *earlier, Entity *fresh) {
    SyntaxFlags differing = get_specifier_flags(earlier->callable->source.specifiers) ^
                            get_specifier_flags(fresh->callable->source.specifiers);
    if (differing & SYN_CONSTEVAL) return "consteval";
    bool is_implied = earlier->callable->defaulting.is_defaulted &&
                      !earlier->callable->defaulting.is_user_provided;
    if ((differing & SYN_CONSTEXPR) && !is_implied) return "constexpr";
    return exceptions_agree(sema, earlier, fresh) ? NULL : "noexcept";
}

/* A placeholder must be repeated, whatever it was deduced as, [dcl.spec.auto.general]. */
static bool results_agree(const Entity *earlier, const Entity *fresh) {
    const Type *declared = earlier->callable->declared_result;
    return (declared ? declared : earlier->type->signature->result) ==
           fresh->type->signature->result;
}

static bool check_agreement(Sema *sema, Entity *earlier, Entity *fresh) {
    const Signature *old = earlier->type->signature, *new = fresh->type->signature;
    const Message *problem = NULL;
    if (!signatures_share_parameters(old, new))
        problem = &msg_c_overload;
    else if (!results_agree(earlier, fresh))
        problem = &msg_different_result;
    else if (is_defined(earlier->callable) && is_defined(fresh->callable))
        problem = &msg_redefinition;
    else if (fresh->callable->is_deleted)
        problem = &msg_deleted_late;
    else if (fresh->is_static && !earlier->is_static)
        problem = &msg_static_after_extern;
    const char *specifier = problem ? NULL : find_mismatched_specifier(sema, earlier, fresh);
    if (specifier) problem = &msg_specifier_mismatch;
    return !problem ||
           report_conflict(sema, entity_get_loc(sema, fresh),
                           PARTIAL_DIAGNOSTIC(*problem, arg_entity(earlier), arg_string(specifier)),
                           earlier);
}

static bool merge_redeclaration(Sema *sema, Entity *earlier, Entity *fresh) {
    earlier->is_unavailable |= fresh->is_unavailable;
    if (fresh->callable->is_weak && earlier->callable->node)
        earlier->callable->node->is_weak = true;
    if (!check_redeclared_attributes(sema, earlier, fresh) ||
        !check_agreement(sema, earlier, fresh) || !merge_default_arguments(sema, earlier, fresh))
        return false;
    if (!fresh->is_system && !check_language_linkage(sema, earlier, entity_get_loc(sema, fresh)))
        return false;
    Callable *callable = earlier->callable;
    const Callable *added = fresh->callable;
    callable->is_inline |= added->is_inline;
    if (!is_defined(added)) return true;
    callable->is_implicit = callable->node->is_implicit = false;
    callable->node->loc = entity_get_loc(sema, fresh);
    callable->node->is_system = earlier->is_system = fresh->is_system;
    callable->is_templated |= added->is_templated;
    callable->source.definition = added->source.definition;
    callable->body = added->body;
    if (added->defaulting.is_defaulted) {
        callable->defaulting.is_defaulted = true;
        callable->defaulting.is_resolved = false;
        function_classify(sema, earlier);
    }
    return true;
}

static bool register_first_declaration(Sema *sema, Entity *fresh, bool is_hidden) {
    if (!function_check_defaults(sema, fresh, entity_get_loc(sema, fresh))) return false;
    if (is_hidden && !check_no_linkage_conflict(sema, fresh)) return false;
    function_make_node(sema, fresh);
    struct DeclarationState *state = get_declaration_state(sema);
    if (fresh->is_extern_c && !fresh->is_static)
        map_put(sema->arena, &state->c_entities, fresh->name, fresh);
    if (is_hidden && !has_constraint(fresh))
        hash_set_add(sema->arena, &state->hidden_functions, hash_hidden_function(fresh), fresh);
    return true;
}

static Entity *report_no_match(Sema *sema, const Entity *owner, const Entity *fresh) {
    const Binding *first = scope_get_bindings(owner->members, fresh->name);
    for (const Binding *binding = first; binding; binding = binding->next)
        if (binding->entity->is_invalid) return sema_fail(sema), NULL;
    sema_error(
        sema, entity_get_loc(sema, fresh),
        PARTIAL_DIAGNOSTIC(msg_no_such_declaration, arg_signature(fresh), arg_entity(owner)));
    for (const Binding *binding = first; binding; binding = binding->next)
        sema_note(sema, entity_get_loc(sema, binding->entity),
                  PARTIAL_DIAGNOSTIC(note_near_declaration, arg_signature(binding->entity)));
    return NULL;
}

static Entity *declare_qualified(Sema *sema, const DeclaratorInfo *declared, Entity *fresh) {
    Loc loc = entity_get_loc(sema, fresh);
    Entity *earlier = find_in_inline_set(sema, declared->owner->members, fresh);
    if (!earlier && !entity_is_member(fresh)) earlier = find_in_namespace(sema, fresh);
    if (!earlier || earlier->callable->is_implicit)
        return report_no_match(sema, declared->owner, fresh);
    if (entity_is_member(earlier)) {
        if (!specifiers_forbid(sema, declared->specifiers, SYN_STATIC | SYN_VIRTUAL | SYN_EXPLICIT,
                               "a definition outside its class", loc))
            return NULL;
        if (!is_defined(fresh->callable))
            return sema_error(sema, loc,
                              PARTIAL_DIAGNOSTIC(msg_member_redeclared, arg_entity(earlier))),
                   NULL;
    }
    return merge_redeclaration(sema, earlier, fresh) ? earlier : NULL;
}

static Binding *find_visible_binding(const Scope *scope, const Entity *function) {
    Binding *binding = scope_get_bindings(scope, function->name);
    while (binding && (binding->entity != function || binding->is_hidden)) binding = binding->next;
    return binding;
}

/* [basic.start.main] */
static bool check_main_not_overloaded(Sema *sema, const Entity *fresh) {
    const Binding *other =
        is_main_function(sema, fresh)
            ? find_own_binding(fresh->parent->members, fresh->name, ENTITY_FUNCTION)
            : NULL;
    return !other ||
           report_conflict(sema, entity_get_loc(sema, fresh),
                           PARTIAL_DIAGNOSTIC(msg_main_misdeclared, arg_string("overloaded")),
                           other->entity);
}

static Entity *declare_unqualified(Sema *sema, const DeclaratorInfo *declared, Entity *fresh) {
    Loc loc = entity_get_loc(sema, fresh);
    bool is_local = declared->decl_scope->kind != SCOPE_NAMESPACE;
    if (is_local && is_defined(fresh->callable))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_nested_function, arg_entity(fresh))),
               NULL;
    if (!check_name_is_free(sema, declared->decl_scope, fresh, loc)) return NULL;
    Entity *earlier = find_in_namespace(sema, fresh);
    Entity *detached = is_local ? detach_default_arguments(sema, fresh) : NULL;
    if (!earlier && !check_main_not_overloaded(sema, fresh)) return NULL;
    if (!earlier && !check_builtin_redeclaration(sema, fresh)) return NULL;
    if (!(earlier ? merge_redeclaration(sema, earlier, fresh)
                  : register_first_declaration(sema, fresh, is_local)))
        return NULL;
    Entity *function = earlier ? earlier : fresh;
    Binding *binding = earlier ? find_visible_binding(declared->decl_scope, function) : NULL;
    if (!binding && !check_no_using_conflict(sema, declared->decl_scope, function, false, loc))
        return NULL;
    function->callable->is_hidden_friend &= is_local;
    if (!binding) binding = bind_declared(sema, declared, function);
    return !detached || bind_default_arguments(sema, binding, detached) ? function : NULL;
}

Entity *declare_function(Sema *sema, const DeclaratorInfo *declared, Entity *fresh) {
    Loc loc = entity_get_loc(sema, fresh);
    if (declared->decl_scope->kind != SCOPE_NAMESPACE &&
        !specifiers_forbid(sema, declared->specifiers, SYN_STATIC, "a function declared in a block",
                           loc))
        return NULL;
    if (!specifiers_forbid(sema, declared->specifiers, SYN_FRIEND, "a function outside a class",
                           loc) ||
        !function_describe(sema, fresh, declared))
        return NULL;
    Entity *function = declared->owner       ? declare_qualified(sema, declared, fresh)
                       : sema->language.is_c ? declare_c_function(sema, declared, fresh)
                                             : declare_unqualified(sema, declared, fresh);
    if (!function || (function->is_system && !sema->checks_system_bodies)) return function;
    check_pending_default_arguments(sema);
    if (function->callable->source.exception.syntax) function_is_noexcept(sema, function, loc);
    if (fresh->callable->source.definition.syntax ||
        (fresh->callable->defaulting.is_defaulted && !function->callable->is_templated))
        function_require_body(sema, function, loc);
    return function;
}

/* A friend that names a member of another scope, or a specialization of a template. */
static Entity *find_befriended(Sema *sema, Entity *owner, const Syntax *id, Entity *fresh) {
    Loc loc = entity_get_loc(sema, fresh);
    FunctionSet set = {.name = fresh->name, .name_syntax = {id, sema->env.scope}};
    set.found = owner ? lookup_in(sema, owner, fresh->name, id->at, LOOKUP_ANY, loc)
                      : lookup_unqualified(sema, fresh->name, id->at, LOOKUP_NON_MEMBER);
    if (set.found.kind == LOOKUP_ERROR) return NULL;
    for (uint32_t i = 0; !(id->flags & SYN_HAS_ARGUMENTS) && i < set.found.matches.count; ++i) {
        Entity *candidate = set.found.matches.items[i].entity;
        bool is_inherited = entity_is_member(candidate) && candidate->parent != owner &&
                            !fresh->callable->is_templated;
        if (is_inherited) continue;
        if (candidate->kind != ENTITY_FUNCTION || !functions_correspond(sema, candidate, fresh))
            continue;
        if (!results_agree(candidate, fresh))
            return report_conflict(sema, loc,
                                   PARTIAL_DIAGNOSTIC(msg_different_result, arg_entity(candidate)),
                                   candidate),
                   NULL;
        return access_check_member(sema, set.found.matches.items[i], set.found.naming_class, NULL,
                                   loc)
                   ? candidate
                   : NULL;
    }
    Entity *hidden = owner && owner->kind == ENTITY_NAMESPACE && !(id->flags & SYN_HAS_ARGUMENTS) &&
                             set.found.kind == LOOKUP_NOT_FOUND
                         ? find_in_namespace(sema, fresh)
                         : NULL;
    if (hidden) return hidden;
    FoundDecl chosen = {0};
    if (set.found.kind == LOOKUP_FOUND && entity_is_overloadable(lookup_get_entity(&set.found)) &&
        choose_by_type(sema, &set, fresh->type, loc, &chosen) == OVERLOAD_SUCCESS &&
        (chosen.entity->specialization || chosen.entity->parent == owner))
        return chosen.entity;
    sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_friend_match, arg_signature(fresh)));
    return NULL;
}

Entity *declare_friend_function(Sema *sema, const Syntax *specifiers, const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name;
    /* In a pattern it is only checked, and only if it names nothing declared elsewhere. */
    bool is_in_pattern = sema->env.scope->is_dependent;
    if (!id || (is_in_pattern && (id->id.qualifier || (id->flags & SYN_HAS_ARGUMENTS))))
        return NULL;
    Entity *owner =
        id->id.qualifier ? elaborate_qualifier(sema, id->id.qualifier, NULL).owner : NULL;
    if (id->id.qualifier && !owner) return NULL;
    Scope *scope = sema->env.scope;
    DeclaratorInfo declared = {specifiers, declarator,
                               get_declarator_name(sema, specifiers, declarator, owner), id->at};
    if (!specifiers_name_type(specifiers) && !may_lack_type(sema, declared.name))
        return sema_error(sema, sema_loc(sema, id),
                          PARTIAL_DIAGNOSTIC(msg_needs_type, arg_name(declared.name))),
               NULL;
    Entity *fresh = entity_new(sema, ENTITY_FUNCTION, declared.name, id->at);
    fresh->parent = owner ? owner : scope_get_namespace(scope);
    fresh->access = ACCESS_PUBLIC;
    if (owner) sema->env.scope = scope_reenter(sema, owner->members);
    bool is_valid = function_elaborate_type(sema, fresh, &declared);
    sema->env.scope = scope;
    if (!is_valid) return NULL;
    if (owner || (id->flags & SYN_HAS_ARGUMENTS)) return find_befriended(sema, owner, id, fresh);

    if (has_constraint(fresh) && !is_defined(fresh->callable))
        return sema_error(sema, entity_get_loc(sema, fresh),
                          PARTIAL_DIAGNOSTIC(msg_constrained_friend, arg_entity(fresh))),
               NULL;
    if (is_in_pattern) return NULL;
    fresh->is_extern_c &= !fresh->is_system;
    fresh->callable->is_hidden_friend = true;
    Entity *earlier = find_in_namespace(sema, fresh);
    Entity *function = earlier ? earlier : fresh;
    if (is_defined(fresh->callable)) function->callable->friend_of = scope_get_class(scope);
    return (earlier ? merge_redeclaration(sema, earlier, fresh)
                    : register_first_declaration(sema, fresh, true))
               ? function
               : NULL;
}
