/* variable.c: declaring variables of every storage duration, [basic.def], [dcl.stc]. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/deduce.h"

#define NEVER_ON_VARIABLES (SYN_MUTABLE | SYN_VIRTUAL | SYN_EXPLICIT | SYN_FRIEND | SYN_CONSTEVAL)

/* [expr.const] */
bool variable_is_potentially_constant(const Entity *variable) {
    const Type *type = variable->type;
    if (variable->variable->is_constexpr || type_is_reference(type)) return true;
    return type->qualifiers == QUAL_CONST && (type_is_integral(type) || type->kind == TYPE_ENUM);
}

void variable_set_type(Entity *variable, const Type *type) {
    Variable *info = variable->variable;
    if (info->is_constexpr && !type_has_placeholder(type))
        type = type_add_qualifiers(type, QUAL_CONST);
    variable->type = type;
    if (info->local) info->local->type = type;
    if (!info->global) return;
    info->global->type = type;
    info->global->is_constexpr = info->is_constexpr;
    info->global->is_readable = variable_is_potentially_constant(variable);
}

void variable_invalidate(Entity *variable) {
    variable->is_invalid = true;
    if (variable->variable->global) variable->variable->global->is_invalid = true;
}

static void apply_specifiers(Entity *variable, SyntaxFlags flags) {
    Variable *info = variable->variable;
    info->is_constexpr |= (flags & SYN_CONSTEXPR) != 0;
    info->is_register |= (flags & SYN_REGISTER) != 0;
    info->is_gnu_thread_local |= (flags & SYN_GNU_THREAD) != 0;
    info->is_constinit |= (flags & SYN_CONSTINIT) != 0;
    info->is_inline |= (flags & SYN_INLINE) || (info->is_constexpr && entity_is_member(variable));
    variable->is_static |= (flags & SYN_STATIC) != 0;
}

static void make_global(Sema *sema, Entity *variable, const Type *type, SyntaxFlags flags) {
    Global *global = global_declare(sema->program, GLOBAL_VARIABLE, variable->name, type,
                                    entity_get_loc(sema, variable));
    global->origin = sema_get_origin(sema, variable);
    global->is_thread_local = (flags & SYN_THREAD_LOCAL) != 0;
    variable->variable->global = global;
}

static bool is_automatic(const Scope *decl_scope, SyntaxFlags flags) {
    return decl_scope->kind != SCOPE_NAMESPACE &&
           !(flags & (SYN_STATIC | SYN_EXTERN | SYN_THREAD_LOCAL));
}

Entity *variable_new(Sema *sema, const Name *name, const Type *type, SyntaxFlags flags,
                     TokenIndex at) {
    Entity *variable = entity_new(sema, ENTITY_VARIABLE, name, at);
    Variable *info = variable->variable;
    apply_specifiers(variable, flags);
    if (is_automatic(scope_get_declaration_target(sema->env.scope), flags)) {
        info->local = local_declare(sema->program, name, type, entity_get_loc(sema, variable));
        info->local->origin = sema_get_origin(sema, variable);
        info->function = sema->env.function;
    } else {
        make_global(sema, variable, type, flags);
    }
    variable_set_type(variable, type);
    return variable;
}

Entity *declare_unnamed_variable(Sema *sema, const char *label, const Type *type, TokenIndex at) {
    return variable_new(sema, sema_intern_name(sema, label), type, 0, at);
}

static bool read_attributes(Sema *sema, Entity *variable, const Syntax *specifiers,
                            const Syntax *declarator) {
    Attributes attributes = {0};
    if (!attributes_read_declaration(sema, variable, specifiers, declarator, &attributes))
        return false;
    if (attributes.has_alignas && !check_alignment_suffices(sema, attributes.align, variable->type,
                                                            entity_get_loc(sema, variable)))
        return false;
    Variable *info = variable->variable;
    if (info->global) info->global->is_weak |= attributes.is_weak;
    if (attributes.align > info->align) info->align = attributes.align;
    uint32_t align = info->align ? info->align : get_declared_type_alignment(sema, variable);
    if (info->global) info->global->required_align = align;
    if (info->local) info->local->required_align = align;
    return true;
}

static bool check_declarable(Sema *sema, const DeclaratorInfo *declared, SyntaxFlags forbidden) {
    Loc loc = get_declared_loc(sema, declared);
    if (declared->type->kind == TYPE_VOID && !sema->language.is_c)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_void_variable, arg_name(declared->name)));
    return specifiers_forbid(sema, declared->specifiers, NEVER_ON_VARIABLES | forbidden,
                             "this variable", loc);
}

/* The type that two declarations give together, or NULL: one may leave out an array's bound. */
static const Type *get_composite_type(const Type *earlier, const Type *later) {
    if (earlier == later || type_has_placeholder(later)) return earlier;
    if (earlier->kind != TYPE_ARRAY || later->kind != TYPE_ARRAY ||
        earlier->element != later->element)
        return NULL;
    if (earlier->length == UNKNOWN_LENGTH) return later;
    return later->length == UNKNOWN_LENGTH ? earlier : NULL;
}

static bool is_in_block(const DeclaratorInfo *declared) {
    return declared->decl_scope->kind != SCOPE_NAMESPACE && !declared->owner;
}

/* A bound holds in the scope of the declaration that gives it, from there on, [dcl.array]. */
static void record_redeclared_bound(Sema *sema, const Entity *earlier,
                                    const DeclaratorInfo *declared) {
    if (!type_is_unbounded_array(declared->type) && !earlier->variable->initializer.syntax &&
        type_is_unbounded_array(get_reachable_type(sema, earlier)))
        record_array_bound(sema, earlier, is_in_block(declared) ? ANYWHERE : declared->at);
}

static bool redeclare(Sema *sema, Entity *earlier, const DeclaratorInfo *declared) {
    Loc loc = get_declared_loc(sema, declared);
    if (!entity_resolve(sema, earlier, loc)) return false;
    SyntaxFlags flags = get_specifier_flags(declared->specifiers);
    const Type *written =
        flags & SYN_CONSTEXPR ? type_add_qualifiers(declared->type, QUAL_CONST) : declared->type;
    const Type *type = get_composite_type(earlier->type, written);
    DiagnosticArg name = arg_entity(earlier);
    if (!type)
        return report_conflict(sema, loc,
                               PARTIAL_DIAGNOSTIC(msg_different_type, name, arg_type(written),
                                                  arg_type(earlier->type)),
                               earlier);
    if ((flags & SYN_STATIC) && !earlier->is_static)
        return report_conflict(sema, loc, PARTIAL_DIAGNOSTIC(msg_static_after_extern, name),
                               earlier);
    if (earlier->variable->global->is_thread_local != ((flags & SYN_THREAD_LOCAL) != 0))
        return report_conflict(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_specifier_mismatch, name, arg_string("thread_local")),
            earlier);
    bool is_system = sema_token(sema, declared->at)->flags & TOKEN_IN_SYSTEM_HEADER;
    if (!is_system && !check_language_linkage(sema, earlier, loc)) return false;
    if (earlier->variable->is_defined) return true;
    if (type_has_placeholder(declared->type))
        earlier->variable->redeclared_placeholder = declared->type;
    bool was_inline = earlier->variable->is_inline;
    apply_specifiers(earlier, flags);
    earlier->variable->is_inline = was_inline || (flags & SYN_INLINE);
    record_redeclared_bound(sema, earlier, declared);
    variable_set_type(earlier, type);
    return true;
}

static Entity *declare_qualified(Sema *sema, const DeclaratorInfo *declared) {
    Loc loc = get_declared_loc(sema, declared);
    Entity *owner = declared->owner;
    LookupResult found = lookup_in(sema, owner, declared->name, declared->at, LOOKUP_ANY, loc);
    const Binding *own = find_own_binding(owner->members, declared->name, ENTITY_VARIABLE);
    Entity *earlier = own && own->is_hidden ? own->entity : lookup_get_entity(&found);
    if (earlier && earlier->kind == ENTITY_VARIABLE && is_declared_in_inline_set(earlier, owner))
        return redeclare(sema, earlier, declared) ? earlier : NULL;
    if (found.kind != LOOKUP_ERROR)
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_no_such_declaration, arg_name(declared->name),
                                      arg_entity(owner)));
    return NULL;
}

static Entity *find_variable_with_linkage(Sema *sema, const Scope *scope, const Name *name) {
    const Binding *binding = find_own_binding(scope, name, ENTITY_VARIABLE);
    if (binding) return binding->entity;
    Entity *entity =
        sema->env.is_extern_c ? map_get(&get_declaration_state(sema)->c_entities, name) : NULL;
    return entity && entity->kind == ENTITY_VARIABLE ? entity : NULL;
}

static Entity *create_variable_with_linkage(Sema *sema, Scope *scope,
                                            const DeclaratorInfo *declared) {
    Entity *variable = variable_new(sema, declared->name, declared->type,
                                    get_specifier_flags(declared->specifiers), declared->at);
    variable->parent = scope->entity;
    if (scope != declared->decl_scope && !check_no_linkage_conflict(sema, variable)) return NULL;
    variable->is_extern_c = sema->env.is_extern_c && !variable->is_static;
    if (variable->is_extern_c)
        map_put(sema->arena, &get_declaration_state(sema)->c_entities, variable->name, variable);
    if (scope == declared->decl_scope) return variable;
    scope_bind(sema, scope, variable->name, variable)->is_hidden = true;
    if (variable->type->kind == TYPE_ARRAY) record_array_bound(sema, variable, ANYWHERE);
    return variable;
}

/* The entity by which a block names the extern `array`: it shares the Variable, but has only the
 * bound that this block declares. */
static Entity *get_block_array(Sema *sema, const Entity *array, const DeclaratorInfo *declared) {
    const Binding *own = find_own_binding(declared->decl_scope, declared->name, ENTITY_VARIABLE);
    bool is_repeated = own && own->entity->variable == array->variable;
    Entity *local = is_repeated ? own->entity : arena_copy(sema->arena, array, sizeof *array);
    if (!type_is_unbounded_array(declared->type))
        local->type = array->type;
    else if (!is_repeated)
        local->type = declared->type;
    return local;
}

static Entity *declare_unqualified(Sema *sema, const DeclaratorInfo *declared) {
    SyntaxFlags flags = get_specifier_flags(declared->specifiers);
    Entity *variable = NULL;
    if (declared->decl_scope->kind == SCOPE_NAMESPACE || (flags & SYN_EXTERN)) {
        if (sema->language.is_c) return declare_c_linked_variable(sema, declared);
        Scope *scope = scope_get_namespace(declared->decl_scope)->members;
        variable = find_variable_with_linkage(sema, scope, declared->name);
        if (variable && !redeclare(sema, variable, declared)) return NULL;
        if (!variable) variable = create_variable_with_linkage(sema, scope, declared);
        if (!variable) return NULL;
        if (is_in_block(declared) && declared->type->kind == TYPE_ARRAY)
            variable = get_block_array(sema, variable, declared);
    } else {
        variable = variable_new(sema, declared->name, declared->type, flags, declared->at);
    }
    if (!check_name_is_free(sema, declared->decl_scope, variable, get_declared_loc(sema, declared)))
        return NULL;
    const Binding *binding =
        find_own_binding(declared->decl_scope, declared->name, ENTITY_VARIABLE);
    if (!binding || binding->is_hidden || binding->entity != variable)
        bind_declared(sema, declared, variable);
    return variable;
}

/* [basic.start.main] */
static bool check_not_main(Sema *sema, const Entity *variable) {
    if (sema->language.is_c || !variable->variable->global || !name_is(variable->name, "main") ||
        (variable->parent != sema->global_namespace && !variable->is_extern_c))
        return true;
    return sema_error(sema, entity_get_loc(sema, variable),
                      PARTIAL_DIAGNOSTIC(
                          msg_main_misdeclared,
                          arg_string("a variable in the global scope or with C language linkage")));
}

static SyntaxFlags get_forbidden_specifiers(const Sema *sema, const DeclaratorInfo *declared) {
    SyntaxFlags forbidden = declared->decl_scope->kind == SCOPE_NAMESPACE ? 0 : SYN_INLINE;
    if (is_automatic(declared->decl_scope, get_specifier_flags(declared->specifiers)))
        forbidden |= SYN_CONSTINIT;
    if (declared->owner) forbidden |= SYN_STATIC;
    if (sema->language.is_c && (get_specifier_flags(declared->specifiers) & SYN_CONSTEXPR))
        forbidden |= SYN_THREAD_LOCAL | SYN_EXTERN;
    return forbidden;
}

bool check_variable_specifiers(Sema *sema, const DeclaratorInfo *declared) {
    return specifiers_forbid(sema, declared->specifiers,
                             NEVER_ON_VARIABLES | get_forbidden_specifiers(sema, declared),
                             "this variable", get_declared_loc(sema, declared));
}

Entity *declare_variable(Sema *sema, const DeclaratorInfo *declared) {
    if (!check_declarable(sema, declared, get_forbidden_specifiers(sema, declared))) return NULL;
    Entity *variable =
        declared->owner ? declare_qualified(sema, declared) : declare_unqualified(sema, declared);
    if (variable && variable->variable->global)
        entity_keep_syntax(sema, variable, declared->specifiers, declared->declarator);
    if (variable && !check_not_main(sema, variable)) return NULL;
    if (variable && !read_attributes(sema, variable, declared->specifiers, declared->declarator))
        variable_invalidate(variable);
    return variable;
}

bool check_needs_no_deduction(Sema *sema, const Entity *variable, const Type *type, TokenIndex at) {
    /* Class template argument deduction needs none in a definition. */
    if (!type->has_term || !type_has_placeholder(type) ||
        (type_has_class_placeholder(type) && variable->variable->is_defined))
        return true;
    return sema_error(sema, sema_token(sema, at)->loc,
                      PARTIAL_DIAGNOSTIC(msg_needs_initializer,
                                         arg_string("variable with a deduced type"),
                                         arg_entity(variable)));
}

bool check_in_class_constant_type(Sema *sema, const Entity *variable) {
    const Type *type = variable->type;
    if (!variable->variable->has_in_class_constant || type->has_term) return true;
    if (!type_is_reference(type) && variable_is_potentially_constant(variable)) return true;
    return sema_error(sema, entity_get_loc(sema, variable),
                      PARTIAL_DIAGNOSTIC(msg_member_initializer, arg_entity(variable)));
}

bool variable_elaborate(Sema *sema, Entity *variable, const Syntax *specifiers,
                        const Syntax *declarator) {
    DeclaratorInfo declared = {specifiers, declarator, variable->name, variable->at};
    if (!elaborate_declarator_info(sema, &declared, elaborate_specifiers(sema, specifiers), NULL) ||
        !check_declarable(sema, &declared, 0))
        return false;
    if (declared.type->kind == TYPE_FUNCTION)
        return sema_error(sema, entity_get_loc(sema, variable),
                          PARTIAL_DIAGNOSTIC(msg_variable_of_function_type, arg_entity(variable),
                                             arg_type(declared.type)));
    bool is_member = entity_is_member(variable);
    if (is_member) entity_keep_syntax(sema, variable, specifiers, declarator);
    apply_specifiers(variable, specifiers->flags);
    variable->is_static |= is_member;
    if (!sema->env.scope->is_dependent)
        make_global(sema, variable, declared.type, specifiers->flags);
    variable_set_type(variable, declared.type);
    if (!read_attributes(sema, variable, specifiers, declarator)) return false;

    Variable *info = variable->variable;
    bool has_initializer = declarator->declarator.initializer != NULL;
    bool is_in_class = is_member && !declarator->declarator.name->id.qualifier;
    info->is_defined =
        is_in_class ? info->is_inline : has_initializer || !(specifiers->flags & SYN_EXTERN);
    if (has_initializer || info->is_defined)
        info->initializer = (ScopedSyntax){declarator, sema->env.scope};
    info->has_in_class_constant = is_in_class && has_initializer && !info->is_inline;
    return check_in_class_constant_type(sema, variable) &&
           (has_initializer ||
            check_needs_no_deduction(sema, variable, declared.type, variable->at));
}
