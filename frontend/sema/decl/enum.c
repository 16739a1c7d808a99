/* enum.c: enumerations and their enumerators, [dcl.enum]. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/term.h"

/* NULL if it is not fixed. After an error it is int. */
static const Type *elaborate_fixed_type(Sema *sema, const Syntax *syntax) {
    const Type *fallback = sema_get_basic_type(sema, BASIC_INT);
    const Syntax *written = syntax->tag.bases;
    if (!written) return syntax->flags & SYN_SCOPED ? fallback : NULL;
    const Type *type = elaborate_specifiers(sema, written);
    if (type && type_is_integral(type) && type->basic != BASIC_NONE) return type->unqualified;
    if (type)
        sema_error(sema, sema_loc(sema, written),
                   PARTIAL_DIAGNOSTIC(msg_underlying_not_integral, arg_type(type)));
    return fallback;
}

/* In a pattern, an enumeration and its enumerators are just dependent members of the class. */
static const Type *make_dependent_member(Sema *sema, const Entity *member, const Type *owner) {
    Syntax *name = syntax_new(sema->arena, SYNTAX_NAME, member->at);
    name->name = member->name ? member->name : sema_intern_name(sema, "(unnamed enum)");
    return make_dependent_member_type(sema, owner, name);
}

static Entity *enum_new(Sema *sema, const Syntax *syntax, const Type *fixed) {
    const Syntax *id = syntax->tag.name;
    Entity *entity = entity_new(sema, ENTITY_ENUM, id ? id->name : NULL, id ? id->at : syntax->at);
    entity->members = scope_new(sema, SCOPE_ENUM, sema->env.scope, entity);
    entity->is_scoped = (syntax->flags & SYN_SCOPED) != 0;
    if (sema->env.scope->is_dependent &&
        (entity_is_member(entity) || sema->env.scope->kind == SCOPE_BLOCK)) {
        entity->type = entity_is_member(entity)
                           ? make_dependent_member(sema, entity, entity->parent->type)
                           : make_dependent_local_type(sema, entity);
        return entity;
    }
    Enum *node = enum_declare(sema->program, entity->name, syntax->flags & SYN_SCOPED, fixed);
    node->origin = sema_get_origin(sema, entity);
    entity->type = node->type;
    declare_aligned_allocations(sema, entity);
    return entity;
}

static bool agrees_with_earlier(Sema *sema, const Entity *earlier, const Syntax *syntax,
                                const Type *fixed) {
    if (earlier->type->kind != TYPE_ENUM) return true;
    const Enum *node = earlier->type->enumeration;
    Loc loc = sema_loc(sema, syntax->tag.name);
    if ((syntax->flags & SYN_HAS_BODY) && sema->env.scope == earlier->members)
        return report_conflict(sema, loc, PARTIAL_DIAGNOSTIC(msg_redefinition, arg_entity(earlier)),
                               earlier);
    bool is_defined = earlier->has_enumerator_list;
    if (is_defined && (syntax->flags & SYN_HAS_BODY) && sema->language.is_c &&
        sema->language.year >= 2023)
        get_declaration_state(sema)->repeated_enumerators = 1;
    else if (is_defined && (syntax->flags & SYN_HAS_BODY))
        return report_conflict(sema, loc, PARTIAL_DIAGNOSTIC(msg_redefinition, arg_entity(earlier)),
                               earlier);
    if (node->is_scoped == ((syntax->flags & SYN_SCOPED) != 0) &&
        fixed == (node->is_fixed ? node->underlying : NULL))
        return true;
    return report_conflict(sema, loc, PARTIAL_DIAGNOSTIC(msg_enum_redeclared, arg_entity(earlier)),
                           earlier);
}

static Entity *find_qualified_enum(Sema *sema, const Syntax *id) {
    Entity *owner = find_tag_owner(sema, id);
    if (!owner) return NULL;
    LookupResult found = lookup_in(sema, owner, id->name, id->at, LOOKUP_TYPE, sema_loc(sema, id));
    Entity *entity = lookup_get_entity(&found);
    if (entity && entity->kind == ENTITY_ENUM && is_declared_in_inline_set(entity, owner))
        return entity;
    if (found.kind != LOOKUP_ERROR)
        sema_error(
            sema, sema_loc(sema, id),
            PARTIAL_DIAGNOSTIC(msg_no_such_declaration, arg_name(id->name), arg_entity(owner)));
    return NULL;
}

static Scope *get_enum_target_scope(const Sema *sema, Scope *enclosing) {
    return (sema->language.is_c ? get_c_tag_scope : scope_get_declaration_target)(enclosing);
}

/* An explicit specialization replaces the enumerators that came with the class, [temp.expl.spec].
 */
static void clear_enumerators_if_specialized(const Sema *sema, Entity *member) {
    const Scope *scope = sema->env.scope;
    if (scope->kind != SCOPE_TEMPLATE || scope->head.parameters.count ||
        member->type->kind != TYPE_ENUM || !member->is_scoped)
        return;
    member->type->enumeration->enumerators.count = 0;
    member->has_enumerator_list = false;
    member->members->bindings = (Map){0};
}

static Entity *enum_find_or_declare(Sema *sema, const Syntax *syntax) {
    const Syntax *id = syntax->tag.name;
    const Type *fixed = sema->env.scope->is_dependent ? NULL : elaborate_fixed_type(sema, syntax);
    Scope *decl_scope = get_enum_target_scope(sema, sema->env.scope);
    const Binding *binding = id ? find_own_binding(decl_scope, id->name, ENTITY_ENUM) : NULL;
    bool is_qualified = id && id->id.qualifier;
    Entity *earlier = is_qualified ? find_qualified_enum(sema, id)
                      : binding    ? binding->entity
                                   : NULL;
    if (earlier && is_qualified && (syntax->flags & SYN_HAS_BODY))
        clear_enumerators_if_specialized(sema, earlier);
    if (binding && !is_qualified && decl_scope->kind == SCOPE_CLASS && !sema->instantiation &&
        binding->access != decl_scope->entity->class_->current_access)
        report_conflict(sema, sema_loc(sema, id),
                        PARTIAL_DIAGNOSTIC(msg_access_differs, arg_name(id->name)),
                        binding->entity);
    if (earlier && agrees_with_earlier(sema, earlier, syntax, fixed)) return earlier;
    Entity *entity = enum_new(sema, syntax, fixed);
    if (!earlier && !is_qualified &&
        check_name_is_free(sema, decl_scope, entity, entity_get_loc(sema, entity)))
        scope_bind(sema, decl_scope, entity->name, entity);
    return entity;
}

Entity *enum_begin(Sema *sema, const Syntax *syntax) {
    Entity *entity = enum_find_or_declare(sema, syntax);
    sema_add_memo(sema, syntax->at, entity);
    Scope *scope = entity->members;
    if (scope->parent != sema->env.scope) {
        /* Defined outside its own scope: expose that scope and the enumerators inside the current
         * one. */
        Scope *enclosing = syntax->tag.name->id.qualifier
                               ? scope_reenter(sema, scope_get_declaration_target(scope->parent))
                               : sema->env.scope;
        scope = scope_new(sema, SCOPE_PROXY, enclosing, entity);
        scope->target = entity->members;
    }
    vec_push(sema->arena, &get_declaration_state(sema)->enum_enclosing_scopes, sema->env.scope);
    sema->env.scope = scope;
    return entity;
}

static bool is_negative(const Expr *value) {
    return type_get_representation(value->type)->is_signed && (Int128)value->integer < 0;
}

static bool type_holds(const Type *type, Uint128 value, bool is_below_zero) {
    return type_wrap(type, value) == value &&
           is_below_zero == (type->is_signed && (Int128)value < 0);
}

static Entity *get_enumerator(const Entity *enumeration, uint32_t index) {
    const Name *name = enumeration->type->enumeration->enumerators.items[index].name;
    return scope_get_bindings(enumeration->members, name)->entity;
}

static Expr *compute_next_value(Sema *sema, const Entity *enumeration, const Entity *enumerator) {
    const Enum *node = enumeration->type->enumeration;
    Loc loc = entity_get_loc(sema, enumerator);
    if (!node->enumerators.count)
        return expr_make_integer(
            node->is_fixed ? node->underlying : sema_get_basic_type(sema, BASIC_INT), 0, loc);
    const Expr *previous = get_enumerator(enumeration, node->enumerators.count - 1)->constant.value;
    const Type *type = type_get_representation(previous->type);
    Uint128 value = previous->integer + 1;
    bool is_below_zero = is_negative(previous) && value != 0;
    for (Basic wider = BASIC_INT; !node->is_fixed && wider <= BASIC_UNSIGNED_INT128; ++wider)
        if (!type_holds(type, value, is_below_zero)) type = sema_get_basic_type(sema, wider);
    if (type_holds(type, value, is_below_zero) && (value || is_negative(previous)))
        return expr_make_integer(type, value, loc);
    sema_error(
        sema, loc,
        PARTIAL_DIAGNOSTIC(msg_enumerator_overflow, arg_name(enumerator->name), arg_type(type)));
    return NULL;
}

/* Until the closing brace, an enumerator has the type of its value. */
static void evaluate_enumerator(Sema *sema, Entity *enumeration, Entity *enumerator,
                                const Syntax *initializer) {
    const Enum *node = enumeration->type->enumeration;
    const Type *fixed = node->is_fixed ? node->underlying : NULL;
    Expr *value = initializer ? elaborate_integer_constant(sema, initializer,
                                                           sema->language.is_c ? NULL : fixed,
                                                           "enumerator value")
                              : compute_next_value(sema, enumeration, enumerator);
    if (value && fixed && sema->language.is_c &&
        !type_holds(fixed, value->integer, is_negative(value))) {
        sema_error(sema, entity_get_loc(sema, enumerator),
                   PARTIAL_DIAGNOSTIC(msg_enumerator_overflow, arg_name(enumerator->name),
                                      arg_type(fixed)));
        value = NULL;
    }
    enumerator->is_invalid = !value;
    if (!initializer && node->enumerators.count)
        enumerator->is_invalid |=
            get_enumerator(enumeration, node->enumerators.count - 1)->is_invalid;
    const Type *fallback = fixed ? fixed : sema_get_basic_type(sema, BASIC_INT);
    bool is_c_int =
        value && sema->language.is_c && type_holds(fallback, value->integer, is_negative(value));
    enumerator->type =
        value && !fixed && !is_c_int ? type_get_representation(value->type) : fallback;
    enumerator->constant.value = expr_make_integer(enumerator->type, value ? value->integer : 0,
                                                   entity_get_loc(sema, enumerator));
}

/* C 6.7.3.4: an enumeration may be defined again with the same enumerators. */
static void repeat_enumerator(Sema *sema, const Entity *enumeration, const Syntax *syntax) {
    struct DeclarationState *state = get_declaration_state(sema);
    Uint128 value = state->repeated_enumerators++ > 1 ? state->repeated_value + 1 : 0;
    const Expr *explicit_value =
        syntax->operand
            ? elaborate_integer_constant(sema, syntax->operand, NULL, "enumerator value")
            : NULL;
    state->repeated_value = explicit_value ? explicit_value->integer : value;
    const Binding *earlier = scope_get_bindings(enumeration->members, syntax->name);
    if (!earlier || earlier->entity->constant.value->integer != state->repeated_value)
        report_conflict(sema, sema_loc(sema, syntax),
                        PARTIAL_DIAGNOSTIC(msg_redefinition, arg_entity(enumeration)), enumeration);
}

/* Whether the definition being read is outside any class definition, and may follow an opaque
 * declaration of `enumeration`. */
static bool is_late_definition(Sema *sema, const Entity *enumeration) {
    Scope *enclosing = vec_last(&get_declaration_state(sema)->enum_enclosing_scopes);
    return scope_get_declaration_target(enclosing)->kind == SCOPE_NAMESPACE &&
           (entity_is_member(enumeration) || enumeration->type->enumeration->is_fixed);
}

void enum_add_enumerator(Sema *sema, Entity *enumeration, const Syntax *syntax) {
    if (get_declaration_state(sema)->repeated_enumerators) {
        repeat_enumerator(sema, enumeration, syntax);
        return;
    }
    Entity *enumerator = entity_new(sema, ENTITY_CONSTANT, syntax->name, syntax->at);
    enumerator->parent = enumeration;
    enumerator->access = enumeration->access;
    enumerator->is_unavailable = (syntax->flags & SYN_DELETED) != 0;
    Enum *node = enumeration->type->kind == TYPE_ENUM ? enumeration->type->enumeration : NULL;
    if (node) {
        evaluate_enumerator(sema, enumeration, enumerator, syntax->operand);
    } else {
        enumerator->type = enumeration->type;
        enumerator->constant.term =
            make_dependent_member(sema, enumerator, enumeration->type)->term;
    }
    Loc loc = entity_get_loc(sema, enumerator);
    if (!check_name_is_free(sema, enumeration->members, enumerator, loc)) return;
    bool is_late = node && is_late_definition(sema, enumeration);
    scope_bind(sema, enumeration->members, enumerator->name, enumerator)->is_late_enumerator =
        is_late;
    if (node) enum_append_enumerator(node, enumerator->name, enumerator->constant.value->integer);
    Scope *decl_scope = get_enum_target_scope(sema, enumeration->members->parent);
    if (!enumeration->is_scoped && check_name_is_free(sema, decl_scope, enumerator, loc))
        scope_bind(sema, decl_scope, enumerator->name, enumerator)->is_late_enumerator = is_late;
}

static bool holds_enumerators(const Type *type, const Entity *enumeration) {
    for (uint32_t i = 0; i < enumeration->type->enumeration->enumerators.count; ++i) {
        const Expr *value = get_enumerator(enumeration, i)->constant.value;
        if (!type_holds(type, value->integer, is_negative(value))) return false;
    }
    return true;
}

/* The Itanium compilers take the first that fits, and an unsigned type before its signed one. */
static const Type *choose_underlying(Sema *sema, const Entity *enumeration, bool is_packed) {
    for (Basic basic = is_packed ? BASIC_SIGNED_CHAR : BASIC_INT; basic <= BASIC_INT128;
         basic += 2) {
        const Type *unsigned_type = sema_get_basic_type(sema, (Basic)(basic + 1));
        if (holds_enumerators(unsigned_type, enumeration)) return unsigned_type;
        if (holds_enumerators(sema_get_basic_type(sema, basic), enumeration))
            return sema_get_basic_type(sema, basic);
    }
    const Type *widest = sema_get_basic_type(sema, BASIC_INT128);
    sema_error(
        sema, entity_get_loc(sema, enumeration),
        PARTIAL_DIAGNOSTIC(msg_enumerator_overflow, arg_entity(enumeration), arg_type(widest)));
    return widest;
}

static void complete_with_attributes(Sema *sema, Entity *enumeration, const Syntax *syntax) {
    Enum *node = enumeration->type->enumeration;
    Attributes attributes = {0};
    attributes_read(sema, syntax->tag.attributes, enumeration, &attributes);
    if (attributes.align) node->align = attributes.align;
    if (node->is_fixed && !attribute_list_find(syntax->tag.attributes, ATTRIBUTE_MODE)) return;
    const Type *natural = node->is_fixed
                              ? node->underlying
                              : choose_underlying(sema, enumeration, attributes.is_packed);
    const Type *underlying = attributes_apply_to_type(sema, syntax->tag.attributes, natural);
    if (underlying &&
        !(type_is_integral(underlying) && holds_enumerators(underlying, enumeration))) {
        sema_error(sema, entity_get_loc(sema, enumeration),
                   PARTIAL_DIAGNOSTIC(msg_enumerator_overflow, arg_entity(enumeration),
                                      arg_type(underlying)));
        underlying = NULL;
    }
    if (!underlying) underlying = natural;
    if (node->is_fixed)
        node->underlying = underlying;
    else
        enum_complete(node, underlying);
}

void enum_end(Sema *sema, Entity *enumeration, const Syntax *syntax) {
    sema->env.scope = vec_pop(&get_declaration_state(sema)->enum_enclosing_scopes);
    if (enumeration->type->kind != TYPE_ENUM) return;
    Enum *node = enumeration->type->enumeration;
    uint32_t repeated = get_declaration_state(sema)->repeated_enumerators;
    enumeration->has_enumerator_list |= (syntax->flags & SYN_HAS_BODY) != 0;
    get_declaration_state(sema)->repeated_enumerators = 0;
    if (repeated && repeated <= node->enumerators.count)
        sema_error(sema, sema_loc(sema, syntax),
                   PARTIAL_DIAGNOSTIC(msg_redefinition, arg_entity(enumeration)));
    if (repeated || (sema->language.is_c && !(syntax->flags & SYN_HAS_BODY))) return;
    if (!node->is_fixed && !(syntax->flags & SYN_HAS_BODY))
        sema_error(sema, entity_get_loc(sema, enumeration),
                   PARTIAL_DIAGNOSTIC(msg_opaque_enum, arg_entity(enumeration)));
    complete_with_attributes(sema, enumeration, syntax);
    const Type *type = node->type, *int_type = sema_get_basic_type(sema, BASIC_INT);
    if (sema->language.is_c && !node->is_fixed && holds_enumerators(int_type, enumeration))
        type = int_type;
    for (uint32_t i = 0; i < node->enumerators.count; ++i) {
        Entity *enumerator = get_enumerator(enumeration, i);
        const Expr *value = enumerator->constant.value;
        bool stays_int = sema->language.is_c && sema->language.year < 2023 && !node->is_fixed &&
                         type_holds(int_type, value->integer, is_negative(value));
        enumerator->type = stays_int ? int_type : type;
        enumerator->constant.value =
            expr_make_integer(enumerator->type, value->integer, value->loc);
    }
}

static const Type *resolve_enum_reference(Sema *sema, const Syntax *specifier) {
    const Syntax *name = specifier->tag.name;
    Qualifier qualifier = {0};
    LookupResult found = lookup_name(sema, name, NULL, LOOKUP_TYPE, &qualifier);
    if (found.kind == LOOKUP_DEPENDENT && qualifier.type)
        return make_dependent_member_type(sema, qualifier.type, name);
    if (found.kind == LOOKUP_NOT_FOUND && sema->language.is_c)
        return enum_find_or_declare(sema, specifier)->type; /* a GNU forward declaration */
    if (found.kind == LOOKUP_NOT_FOUND) report_undeclared(sema, name, qualifier.owner);
    Entity *entity = lookup_get_entity(&found);
    if (!entity) return NULL;
    if (!access_check_member(sema, found.matches.items[0], found.naming_class, NULL,
                             sema_loc(sema, name)))
        return NULL;
    if (entity->kind == ENTITY_ENUM) return entity->type;
    report_conflict(sema, sema_loc(sema, name),
                    PARTIAL_DIAGNOSTIC(msg_not_an_enum, arg_entity(entity)), entity);
    return NULL;
}

const Type *elaborate_enum_specifier(Sema *sema, const Syntax *specifier) {
    if (specifier->kind == SYNTAX_ELABORATED) return resolve_enum_reference(sema, specifier);
    Entity *enumeration = sema_find_memo(sema, specifier->at);
    if (enumeration && sema->language.is_c) bind_c_parameter_tag(sema, enumeration);
    if (enumeration) return enumeration->type;
    enumeration = enum_begin(sema, specifier);
    FOR_SYNTAX (enumerator, specifier->tag.members)
        enum_add_enumerator(sema, enumeration, enumerator);
    enum_end(sema, enumeration, specifier);
    return enumeration->type;
}
