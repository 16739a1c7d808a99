/* parameters.c: function parameters and their packs, [dcl.fct]. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/term.h"

const Type *type_adjust_parameter(const Type *type) {
    if (type->kind == TYPE_ARRAY) return type_get_pointer(type->element);
    return type->kind == TYPE_FUNCTION ? type_get_pointer(type) : type;
}

static bool is_pack(const Syntax *parameter) {
    return ((parameter->flags | parameter->typed.declarator->flags) & SYN_PACK) != 0;
}

static Entity *create_parameter_entity(Sema *sema, EntityKind kind, const Syntax *parameter) {
    const Syntax *id = parameter->typed.declarator->declarator.name;
    Entity *entity = entity_new(sema, kind, id ? id->name : NULL, id ? id->at : parameter->at);
    if (kind == ENTITY_VARIABLE) entity->variable->is_parameter = true;
    return entity;
}

static void bind_parameter(Sema *sema, Entity *entity, const Syntax *parameter) {
    if (!entity->name) return;
    scope_bind(sema, sema->env.scope, entity->name, entity)->visible_from =
        parameter->typed.declarator->range.end;
}

bool parameter_elaborate(Sema *sema, Entity *variable, const Syntax *specifiers,
                         const Syntax *declarator) {
    const Type *type = elaborate_declared_type(sema, specifiers, declarator);
    if (!type) return false;
    variable->dependence = get_type_dependence(sema, specifiers, declarator);
    /* Clang and GCC accept one that a template argument supplies. */
    if (is_qualified_function(type) && !variable->dependence)
        return sema_error(sema, entity_get_loc(sema, variable),
                          PARTIAL_DIAGNOSTIC(msg_void_parameter, arg_type(type)));
    if (type_has_placeholder(type))
        return sema_error(
            sema, entity_get_loc(sema, variable),
            PARTIAL_DIAGNOSTIC(msg_placeholder_here, arg_type(type), arg_string("this parameter")));
    variable->type = type_adjust_parameter(type);
    variable->variable->is_register = (get_specifier_flags(specifiers) & SYN_REGISTER) != 0;
    /* C's qualifiers between the brackets. */
    FOR_SYNTAX (step, declarator ? declarator->declarator.derivations : NULL)
        if (!step->next && step->kind == SYNTAX_ARRAY)
            variable->type = type_add_qualifiers(variable->type, get_flag_qualifiers(step->flags));
    Attributes attributes = {0};
    if (!attributes_read_declaration(sema, variable, specifiers, declarator, &attributes))
        return false;
    variable->variable->align = attributes.align;
    return !attributes.has_alignas ||
           sema_error(sema, entity_get_loc(sema, variable),
                      PARTIAL_DIAGNOSTIC(msg_alignas_here, arg_string("a parameter")));
}

/* `(void)` through a typedef, which must not be dependent. */
static bool is_void_list(const Syntax *parameter, const Entity *variable, ParameterList before) {
    return !before.count && !parameter->next && !variable->name && !variable->dependence &&
           !variable->type->qualifiers && !variable->variable->is_register &&
           !(parameter->flags & SYN_THIS) && !parameter->typed.declarator->declarator.initializer;
}

/* Appends a parameter whose type is elaborated in `scope`. */
static Entity *add_parameter(Sema *sema, const Syntax *parameter, Scope *scope,
                             ParameterList *params) {
    Entity *variable = create_parameter_entity(sema, ENTITY_VARIABLE, parameter);
    const Syntax *declarator = parameter->typed.declarator;
    Scope *outer = sema->env.scope;
    sema->env.scope = scope;
    bool is_valid = parameter_elaborate(sema, variable, parameter->typed.specifiers, declarator);
    sema->env.scope = outer;
    if (!is_valid) return NULL;
    if (variable->type->kind == TYPE_VOID) {
        if (is_void_list(parameter, variable, *params)) return variable;
        sema_error(sema, entity_get_loc(sema, variable),
                   PARTIAL_DIAGNOSTIC(msg_void_parameter, arg_type(variable->type)));
        return NULL;
    }
    const Syntax *default_argument = declarator->declarator.initializer;
    vec_push(sema->arena, params,
             (Parameter){parameter,
                         variable->type,
                         {default_argument, default_argument ? outer : NULL},
                         variable});
    return variable;
}

/* What a parameter pack expands: its type, without its name. */
static const Syntax *get_pack_pattern(Sema *sema, const Syntax *parameter) {
    Syntax *type_id = syntax_new(sema->arena, SYNTAX_TYPE_ID, parameter->at);
    type_id->range = parameter->range;
    type_id->typed.specifiers = parameter->typed.specifiers;
    Syntax *derivations = parameter->typed.declarator->declarator.derivations;
    if (!derivations) return type_id;
    type_id->typed.declarator = syntax_new(sema->arena, SYNTAX_DECLARATOR, parameter->at);
    type_id->typed.declarator->declarator.derivations = derivations;
    return type_id;
}

static Entity *add_pack(Sema *sema, const Syntax *parameter, ParameterList *params) {
    ScopedSyntaxList elements = {0};
    Expansion expansion = expand_pattern(sema, get_pack_pattern(sema, parameter), &elements);
    if (expansion == EXPANSION_FAILED) return NULL;
    Entity *pack = create_parameter_entity(sema, ENTITY_PACK, parameter);
    for (uint32_t i = 0; i < elements.count; ++i) {
        Entity *element = add_parameter(sema, parameter, elements.items[i].scope, params);
        if (!element) return NULL;
        if (!element_is_suspended(elements.items[i])) {
            vec_push(sema->arena, &pack->pack.elements, element);
        } else {
            pack->pack.pattern = element;
            vec_last(params).type = make_dependent_expansion_type(sema, element->type->unqualified);
        }
    }
    return pack;
}

static bool check_parameter(Sema *sema, const Syntax *parameter, bool is_first) {
    Loc loc = sema_loc(sema, parameter);
    if ((parameter->flags & SYN_THIS) && !is_first)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_object_parameter_first));
    if (parameter->typed.declarator->declarator.initializer &&
        (parameter->flags & (SYN_THIS | SYN_PACK)))
        return sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_default_here,
                               arg_string(is_pack(parameter) ? "a parameter pack"
                                                             : "an explicit object parameter")));
    if ((parameter->flags & SYN_THIS) && is_pack(parameter))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_object_parameter_pack));
    SyntaxFlags forbidden = (SYN_NON_TYPE_SPECIFIERS & ~SYN_REGISTER) | SYN_AUTO | SYN_NORETURN;
    return specifiers_forbid(sema, parameter->typed.specifiers, forbidden, "a parameter", loc);
}

bool declare_parameters(Sema *sema, const Syntax *parameters, ParameterList *params) {
    if (!params->capacity) {
        params->capacity = syntax_count_list(parameters);
        params->items = ARENA_ARRAY(sema->arena, Parameter, params->capacity);
    }
    FOR_SYNTAX (parameter, parameters) {
        if (!check_parameter(sema, parameter, parameter == parameters)) return false;
        Entity *entity = is_pack(parameter)
                             ? add_pack(sema, parameter, params)
                             : add_parameter(sema, parameter, sema->env.scope, params);
        if (!entity || !check_hides_no_template_parameter(sema, entity)) return false;
        const Binding *earlier =
            entity->name ? scope_get_bindings(sema->env.scope, entity->name) : NULL;
        while (earlier && entity_is_tag(earlier->entity)) earlier = earlier->next;
        if (earlier)
            return report_conflict(sema, entity_get_loc(sema, entity),
                                   PARTIAL_DIAGNOSTIC(msg_redefinition, arg_name(entity->name)),
                                   earlier->entity);
        bind_parameter(sema, entity, parameter);
    }
    return true;
}

/* A pack is expanded immediately, since its entity holds one element for each argument. */
void declare_parameter_lazily(Sema *sema, const Syntax *parameter) {
    if (!parameter->typed.declarator->declarator.name) return;
    Entity *entity = create_parameter_entity(sema, ENTITY_VARIABLE, parameter);
    entity->lazy = ARENA_NEW(sema->arena, Lazy);
    *entity->lazy =
        (Lazy){parameter->typed.specifiers, parameter->typed.declarator, sema->env.scope};
    if (is_pack(parameter)) {
        SfinaeTrap trap;
        sfinae_trap_begin(sema, &trap);
        ParameterList params = {0};
        Entity *pack = add_pack(sema, parameter, &params);
        if (!sfinae_trap_end(sema, &trap) || !pack) {
            pack = create_parameter_entity(sema, ENTITY_PACK, parameter);
            pack->pack.pattern = entity;
        }
        entity = pack;
    }
    bind_parameter(sema, entity, parameter);
}

/* Bounds the linear search of each lookup. */
enum { MAX_PENDING_PARAMETERS = 16 };

void declare_parameter_on_lookup(Sema *sema, const Syntax *parameter) {
    Scope *scope = sema->env.scope;
    if (!scope->pending_count) scope->pending = parameter;
    if (scope->pending_count < MAX_PENDING_PARAMETERS)
        ++scope->pending_count;
    else
        declare_parameter_lazily(sema, parameter);
}

void declare_pending_parameter(Sema *sema, Scope *scope, const Name *name) {
    const Syntax *parameter = scope->pending;
    uint8_t count = scope->pending_count;
    for (uint8_t i = 0; i < count && parameter; ++i, parameter = parameter->next) {
        const Syntax *id = parameter->typed.declarator->declarator.name;
        if (!id || id->name != name || scope_get_bindings(scope, name)) continue;
        Environment saved = sema->env;
        sema->env = (Environment){scope};
        scope->pending_count = i; /* the type of a pack sees only the earlier parameters */
        declare_parameter_lazily(sema, parameter);
        scope->pending_count = count;
        sema->env = saved;
    }
}
