/* definition.c: initializing a variable, [dcl.init.general], [basic.start.static]. */
#include "frontend/sema/bind/body.h"
#include "frontend/sema/bind/check.h"
#include "frontend/sema/c/constant.h"
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/template.h"
#include "frontend/sema/transient.h"

static bool type_depends_on_initializer(const Type *type) {
    return type_is_unbounded_array(type) || type_has_placeholder(type);
}

static bool find_dynamic_part(MAYBE_UNUSED Sema *sema, Expr *expr, void *state) {
    bool *is_found = state;
    *is_found |= expr->kind == EXPR_CALL || expr->kind == EXPR_CONSTRUCT ||
                 expr->kind == EXPR_LOAD ||
                 (expr->kind == EXPR_GLOBAL && expr->global->is_thread_local);
    return !*is_found;
}

/* GNU's `__thread` allows no dynamic initialization or destruction. A cast between an address and
 * an integer is no constant expression, but the linker resolves it. */
static bool check_gnu_thread_local(Sema *sema, const Entity *variable, Global *global) {
    const Type *element = type_get_innermost_element(variable->type);
    bool has_dynamic_part = false;
    visit_tree(sema, global->initializer, find_dynamic_part, &has_dynamic_part);
    bool is_static = (element->kind != TYPE_RECORD || !element->record->destructor) &&
                     (!has_dynamic_part || variable_initialize_now(sema, variable, global));
    return is_static ||
           sema_error(sema, entity_get_loc(sema, variable),
                      PARTIAL_DIAGNOSTIC(msg_dynamic_gnu_thread_local, arg_name(variable->name)));
}

static bool define_global(Sema *sema, Entity *variable, Expr *value) {
    Global *global = variable->variable->global;
    global->initializer = value;
    if (global->is_readable || variable_must_be_constant(variable)) {
        /* Whether it is constant is decided here: a later definition must not change that. */
        bool is_constant = variable_initialize_now(sema, variable, global);
        if (!is_constant && variable_must_be_constant(variable)) return false;
        global->is_readable &= is_constant;
    }
    if (variable->variable->is_gnu_thread_local && !check_gnu_thread_local(sema, variable, global))
        return false;
    /* C compilers fold any const object. Its value is computed when it is first read. */
    if (sema->language.is_c && !variable_is_potentially_constant(variable))
        global->is_readable |= type_get_innermost_element(variable->type)->qualifiers == QUAL_CONST;
    bool is_local = variable->parent && variable->parent->kind == ENTITY_FUNCTION;
    if (!is_local && !sema->env.definition_check)
        vec_push(sema->arena, &sema->inspection.definitions, variable);
    if (!is_local || global->is_readable || !sema->env.body) return true;
    const char *message = global->is_thread_local
                              ? "control passes through the definition of a thread-local variable"
                              : "control passes through the definition of a static variable";
    body_emit(sema,
              stmt_make_expression(expr_make_fail(sema_get_basic_type(sema, BASIC_VOID), false,
                                                  REASON_NOT_CONSTANT, message, global->loc)));
    return true;
}

static bool define_local(Sema *sema, Entity *variable, Expr *value) {
    if (expr_get_flexible_array_init(value))
        return sema_error(sema, value->loc,
                          PARTIAL_DIAGNOSTIC(msg_flexible_automatic, arg_name(variable->name)));
    if (variable_is_potentially_constant(variable))
        value = variable_evaluate_local(sema, variable, value);
    if (value && sema->env.body)
        body_emit(sema, stmt_make_declaration(variable->variable->local, value));
    return value != NULL;
}

bool variable_define_from_value(Sema *sema, Entity *variable, Expr *value) {
    const Type *type = variable->type;
    Loc loc = entity_get_loc(sema, variable);
    if (!value || (!type_is_reference(type) && !require_destructible(sema, type, loc)))
        return false;
    extend_temporaries(sema, type, value, false);
    bool may_be_constant = variable->variable->global || variable_is_potentially_constant(variable);
    value = (may_be_constant ? finish_constant_initializer : finish_full_expression)(sema, value);
    if (!value || !check_flexible_members(sema, value, value) ||
        (sema->language.is_c && !check_c_initializer(sema, variable, value)))
        return false;
    return variable->variable->local ? define_local(sema, variable, value)
                                     : define_global(sema, variable, value);
}

static bool check_has_initializer(Sema *sema, const Entity *variable) {
    const Type *type = variable->type;
    const char *what = NULL;
    if (type_is_reference(type))
        what = "reference";
    else if (type_is_unbounded_array(type))
        what = "array of unknown bound";
    else if (type_get_innermost_element(type)->qualifiers & QUAL_CONST && !sema->language.is_c &&
             !type_is_const_default_constructible(sema, type))
        what = variable->variable->is_constexpr ? "constexpr variable" : "const variable";
    return !what || sema_error(sema, entity_get_loc(sema, variable),
                               PARTIAL_DIAGNOSTIC(msg_needs_initializer, arg_string(what),
                                                  arg_entity(variable)));
}

static bool check_type(Sema *sema, const Entity *variable) {
    const Type *type = variable->type;
    Loc loc = entity_get_loc(sema, variable);
    if (type_is_reference(type)) return true;
    if (!type_require_object(sema, type_is_unbounded_array(type) ? type->element : type, loc))
        return false;
    if (!variable->variable->is_constexpr ||
        type_is_literal(sema, type_get_innermost_element(type)))
        return true;
    return sema_error(
        sema, loc, PARTIAL_DIAGNOSTIC(msg_not_literal, arg_name(variable->name), arg_type(type)));
}

/* Evaluation never passes its declaration, so there is nothing to build. */
static bool define_variable_length(Sema *sema, const Entity *variable, Initializer initializer) {
    const Operand *first_argument = initializer.args.count ? initializer.args.items : NULL;
    Loc loc = entity_get_loc(sema, variable);
    if (variable->variable->global || variable->variable->is_constexpr)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_variable_length_here, arg_name(variable->name),
                                             arg_type(variable->type)));
    const Type *element = type_get_innermost_element(variable->type);
    if (!first_argument && !sema->language.is_c &&
        !(initialize(sema, element, initializer) && require_destructible(sema, element, loc)))
        return false;
    if (sema->env.body)
        body_emit(
            sema,
            stmt_make_expression(expr_make_fail(
                sema_get_basic_type(sema, BASIC_VOID), false, REASON_NOT_CONSTANT,
                "control passes through the definition of an array whose bound is not a constant",
                loc)));
    return !first_argument ||
           (first_argument->kind == OPERAND_LIST &&
            (!first_argument->list->elements.count || !sema->language.is_c)) ||
           sema_error(
               sema, loc,
               PARTIAL_DIAGNOSTIC(msg_variable_length_initialized, arg_name(variable->name)));
}

/* Static storage with vacuous initialization is zero, [basic.start.static]. As in the compilers, a
 * member that a constructor does not initialize is not. */
static Expr *add_zero_initialization(Expr *value) {
    if (value->kind == EXPR_CONSTRUCT)
        value->construct.requires_zero_init |=
            !value->construct.constructor->origin.entity->callable->defaulting.is_user_provided;
    if (value->kind == EXPR_ARRAY)
        value->array.filler = add_zero_initialization(value->array.filler);
    return value->kind == EXPR_INDETERMINATE ? expr_make_zero(value->type, value->loc) : value;
}

static bool deduce_type(Sema *sema, Entity *variable, Initializer initializer,
                        const Type **replacement) {
    const Variable *info = variable->variable;
    bool is_first = type_has_placeholder(variable->type);
    if (!is_first && !info->redeclared_placeholder) return true;
    if (initializer.style == INIT_ERROR) return false;
    if (sema->language.is_c && !check_c_inference(sema, initializer)) return false;
    const Type *type = deduce_placeholder(
        sema, is_first ? variable->type : info->redeclared_placeholder, initializer, replacement);
    if (!type) return false;
    if (is_first) {
        variable_set_type(variable, type);
        return check_in_class_constant_type(sema, variable);
    }
    if (info->is_constexpr) type = type_add_qualifiers(type, QUAL_CONST);
    return type == variable->type ||
           sema_error(sema, entity_get_loc(sema, variable),
                      PARTIAL_DIAGNOSTIC(msg_different_type, arg_entity(variable), arg_type(type),
                                         arg_type(variable->type)));
}

static bool initialize_variable(Sema *sema, Entity *variable, Initializer initializer) {
    if (initializer.style == INIT_ERROR) return false;
    /* Parentheses that hold only an empty pack give no bound either. */
    bool lacks_bound = !initializer.args.count && type_is_unbounded_array(variable->type);
    if ((initializer.style == INIT_DEFAULT || lacks_bound) &&
        !check_has_initializer(sema, variable))
        return false;
    if (type_has_variable_length(variable->type))
        return define_variable_length(sema, variable, initializer);
    sema->env.converts_exactly = sema->language.is_c && variable->variable->is_constexpr;
    Expr *value = initialize(sema, variable->type, initializer);
    sema->env.converts_exactly = false;
    if (value && initializer.style == INIT_DEFAULT &&
        (variable->variable->is_constinit || variable->variable->is_gnu_thread_local))
        value = add_zero_initialization(value);
    if (value && type_is_unbounded_array(variable->type))
        variable_set_type(variable, type_get_array(variable->type->element, value->type->length));
    return variable_define_from_value(sema, variable, value);
}

bool variable_define(Sema *sema, Entity *variable, Initializer initializer,
                     const Type **replacement) {
    variable->variable->is_defined |= !entity_is_member(variable);
    bool has_valid_type =
        deduce_type(sema, variable, initializer, replacement) && check_type(sema, variable);
    if (has_valid_type && initialize_variable(sema, variable, initializer)) return true;
    if (has_valid_type && !type_is_unbounded_array(variable->type))
        variable_invalidate_value(sema, variable);
    else
        variable_invalidate(variable);
    return false;
}

/* In the current scope. Returns the type deduced for a placeholder, or NULL. */
static const Type *define_from_syntax(Sema *sema, Entity *variable, const Syntax *declarator) {
    EvaluationContext evaluation = sema->env.evaluation;
    if (variable_must_be_constant(variable)) sema->env.evaluation = EVALUATION_CONSTANT;
    const Syntax *written = declarator->declarator.initializer;
    Initializer initializer = {.style = INIT_ERROR};
    if (written) written = get_deferred_expression(sema, written);
    if (written || !declarator->declarator.initializer)
        initializer = elaborate_initializer(sema, written, (declarator->flags & SYN_EQUALS) != 0,
                                            entity_get_loc(sema, variable));
    const Type *replacement = NULL;
    const Syntax *id = declarator->declarator.name;
    if (id && id->kind == SYNTAX_BINDINGS)
        define_structured_binding(sema, variable, declarator, initializer);
    else
        variable_define(sema, variable, initializer, &replacement);
    if (sema->env.definition_check && syntax_is_dependent(sema, written))
        variable_invalidate_value(sema, variable);
    sema->env.evaluation = evaluation;
    return replacement;
}

static bool is_templated(const Entity *variable) {
    return variable->specialization ||
           (entity_is_member(variable) && variable->parent->class_->is_templated);
}

bool variable_is_initialized_early(const Entity *variable) {
    if (!variable->variable->global || !variable->variable->initializer.syntax) return false;
    return type_has_placeholder(variable->type) ||
           (!is_templated(variable) && !variable->is_system);
}

bool variable_require_initializer(Sema *sema, Entity *variable, Loc use) {
    if (!entity_resolve(sema, variable, use)) return false;
    Variable *info = variable->variable;
    if (!info->global || info->global->initializer || info->global->is_invalid ||
        info->is_being_initialized)
        return true;
    if (!info->initializer.syntax && is_templated(variable))
        instantiate_find_definition(sema, variable, use);
    ScopedSyntax pending = info->initializer;
    if (!pending.syntax) return true;
    InstantiationContext instantiation;
    if (!instantiation_context_begin(sema, &instantiation, pending.scope, use,
                                     PARTIAL_DIAGNOSTIC(note_in_initializer, arg_entity(variable))))
        return false;
    sema->env.accessor = variable;
    set_deferred_point(sema, pending.syntax->range.end);
    info->is_being_initialized = true;
    TransientMark transient = transient_begin(sema);
    define_from_syntax(sema, variable, pending.syntax);
    transient_end(sema, transient);
    info->is_being_initialized = false;
    info->initializer.syntax = NULL;
    instantiation_context_end(sema, &instantiation);
    return !variable->is_invalid || sema_fail(sema);
}

/* Whether a declaration at `at` with no initializer may be a definition, [basic.def]. Queues C's
 * tentative definitions of incomplete types. */
static bool may_define_without_initializer(Sema *sema, Entity *variable, SyntaxFlags flags,
                                           TokenIndex at) {
    const Type *placeholder = variable->variable->redeclared_placeholder;
    bool is_extern = (flags & SYN_EXTERN) != 0;
    if (is_extern &&
        !check_needs_no_deduction(sema, variable, placeholder ? placeholder : variable->type, at)) {
        variable_invalidate(variable);
        return false;
    }
    bool is_tentative =
        !is_extern && sema->language.is_c && sema->env.scope->kind == SCOPE_NAMESPACE;
    if (is_tentative && !type_is_complete(variable->type))
        vec_push(sema->arena, &get_declaration_state(sema)->tentative, variable);
    if (!is_extern && !is_tentative) return true;
    return (flags & SYN_CONSTEXPR) || (sema->language.is_c && variable->type->has_term);
}

/* Marks the variable defined if this declarator defines it, and reports a redefinition. Returns
 * whether this declarator is the one that initializes it. */
static bool register_definition(Sema *sema, Entity *variable, SyntaxFlags flags,
                                const Syntax *declarator) {
    Variable *info = variable->variable;
    const Syntax *id = declarator->declarator.name;
    if (!info->global || id->kind != SYNTAX_NAME) return true;
    bool has_initializer = declarator->declarator.initializer != NULL;
    bool has_earlier = info->initializer.syntax || info->global->initializer;
    bool is_extern = (flags & SYN_EXTERN) != 0;
    Loc loc = sema_loc(sema, id);
    if (!has_initializer && !may_define_without_initializer(sema, variable, flags, id->at))
        return false;
    if (is_extern && scope_get_declaration_target(sema->env.scope)->kind != SCOPE_NAMESPACE)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_extern_initialized, arg_entity(variable)));
    /* [depr.static.constexpr] */
    if (!has_initializer && entity_is_member(variable) && info->is_constexpr && info->is_inline)
        return false;
    if (info->is_defined || (has_initializer && has_earlier))
        return report_conflict(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_redefinition, arg_entity(variable)), variable);
    info->is_defined = true;
    if (id->at != variable->at && !has_earlier) {
        if (type_is_unbounded_array(get_reachable_type(sema, variable)))
            record_array_bound(sema, variable, id->at);
        variable->at = id->at;
        info->global->loc = loc;
    }
    return !has_earlier;
}

/* C 6.9.3: an array that still has no bound gets one element. */
void finish_tentative_definitions(Sema *sema) {
    EntityList *tentative = &get_declaration_state(sema)->tentative;
    for (uint32_t i = 0; i < tentative->count; ++i) {
        Entity *variable = tentative->items[i];
        const Type *type = variable->type;
        if (type_is_unbounded_array(type)) {
            variable_set_type(variable, type_get_array(type->element, 1));
        } else if (!type_is_complete(type) && !variable->is_invalid) {
            sema_error(
                sema, entity_get_loc(sema, variable),
                PARTIAL_DIAGNOSTIC(msg_never_completed, arg_entity(variable), arg_type(type)));
            variable_invalidate(variable);
        }
    }
    tentative->count = 0;
}

/* A system header declares many constants and few are used, so their initializers are deferred. */
static bool can_defer_initializer(const Sema *sema, const Entity *variable,
                                  const Syntax *declarator) {
    return (sema_token(sema, declarator->at)->flags & TOKEN_IN_SYSTEM_HEADER) &&
           !sema->checks_system_bodies && sema->env.scope->kind == SCOPE_NAMESPACE &&
           !type_depends_on_initializer(variable->type);
}

static void check_same_deduction(Sema *sema, DeclGroupState *group, const Entity *variable,
                                 const Type *deduced) {
    if (deduced && group->deduced && deduced != group->deduced)
        sema_error(sema, entity_get_loc(sema, variable),
                   PARTIAL_DIAGNOSTIC(msg_deduced_differently, arg_type(deduced),
                                      arg_type(group->deduced)));
    if (deduced) group->deduced = deduced;
}

void declare_finish(Sema *sema, DeclGroupState *group, Entity *entity, const Syntax *declarator) {
    if (entity->is_invalid) {
        if (sema->env.definition_check && !syntax_get_function(declarator))
            check_unconverted(sema, declarator->declarator.initializer);
        declare_finish_from_operands(sema, entity, declarator, (Initializer){.style = INIT_ERROR});
        return;
    }
    if (entity->kind == ENTITY_ALIAS && declarator->declarator.initializer)
        sema_error(sema, sema_loc(sema, declarator),
                   PARTIAL_DIAGNOSTIC(msg_alias_initializer, arg_name(entity->name)));
    if (entity->kind == ENTITY_FUNCTION && declarator->declarator.initializer &&
        !syntax_get_function(declarator))
        sema_error(sema, sema_loc(sema, declarator),
                   PARTIAL_DIAGNOSTIC(msg_function_initialized, arg_name(entity->name)));
    if (entity->kind != ENTITY_VARIABLE ||
        !register_definition(sema, entity, get_specifier_flags(group->specifiers), declarator))
        return;
    Scope *scope = sema->env.scope;
    const Syntax *id = declarator->declarator.name;
    bool is_qualified = id->kind == SYNTAX_NAME && id->id.qualifier;
    Scope *inner = is_qualified ? scope_reenter(sema, entity->parent->members) : scope;
    if (can_defer_initializer(sema, entity, declarator)) {
        entity->variable->initializer = (ScopedSyntax){declarator, inner};
        return;
    }
    sema->env.scope = inner;
    const Type *deduced = define_from_syntax(sema, entity, declarator);
    sema->env.scope = scope;
    check_same_deduction(sema, group, entity, deduced);
}

void declare_finish_from_operands(Sema *sema, Entity *entity, const Syntax *declarator,
                                  Initializer init) {
    const Syntax *id = declarator ? declarator->declarator.name : NULL;
    if (id && id->kind == SYNTAX_BINDINGS)
        define_structured_binding(sema, entity, declarator, init);
    else if (entity->kind == ENTITY_VARIABLE && !entity->is_invalid)
        variable_define(sema, entity, init, NULL);
}
