/* member.c: member declarations, [class.mem]. */
#include "frontend/sema/class/internal.h"

#include "frontend/sema/enable_if/condition.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/template/template.h"

Entity *member_new(Sema *sema, EntityKind kind, const Name *name, const Syntax *specifiers,
                   const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name;
    Entity *member = entity_new(sema, kind, name, id ? id->at : declarator->at);
    member->lazy = ARENA_NEW(sema->arena, Lazy);
    *member->lazy = (Lazy){specifiers, declarator, sema->env.scope};
    member->is_static = (get_specifier_flags(specifiers) & SYN_STATIC) != 0;
    return member;
}

/* An instantiation skips the checks that its pattern has passed. */
static bool is_checked(const Entity *class_entity) {
    const Class *class_ = class_entity->class_;
    return !class_entity->is_system && (class_->is_pattern || !class_->is_templated);
}

static bool check_member_name(Sema *sema, Entity *member) {
    const Entity *class_entity = member->parent;
    Loc loc = entity_get_loc(sema, member);
    if (sema->language.is_c || member->kind != ENTITY_FIELD) {
        if (member->name == class_entity->name && !sema->language.is_c)
            return sema_error(
                sema, loc, PARTIAL_DIAGNOSTIC(msg_member_named_as_class, arg_name(member->name)));
    } else if (name_is(member->name, "_")) {
        return true;
    }
    const Binding *alias = member->kind == ENTITY_ALIAS
                               ? find_own_binding(class_entity->members, member->name, ENTITY_ALIAS)
                               : NULL;
    if (alias)
        return report_conflict(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_redefinition, arg_name(member->name)), alias->entity);
    /* A typedef may share the name of a member class or enumeration only if it denotes it. */
    if (member->kind == ENTITY_ALIAS && scope_get_bindings(class_entity->members, member->name))
        entity_resolve(sema, member, loc);
    return check_name_is_free(sema, class_entity->members, member, loc);
}

bool member_bind(Sema *sema, Entity *member, TokenIndex visible_from) {
    if (!member->name) return true;
    if (is_checked(member->parent) && !check_member_name(sema, member)) return false;
    scope_bind(sema, member->parent->members, member->name, member)->visible_from = visible_from;
    return true;
}

/* The parameters other than an explicit object parameter. */
static Signature get_non_object_signature(const Entity *function) {
    Signature signature = *function->type->signature;
    if (!function->callable->has_explicit_object) return signature;
    const Type *object = *signature.params++;
    --signature.param_count;
    signature.this_qualifiers = type_without_reference(object)->qualifiers;
    signature.ref = object->kind == TYPE_RVALUE_REFERENCE ? REF_RVALUE : REF_LVALUE;
    return signature;
}

static bool have_same_object(const Entity *a, const Entity *b, Signature first, Signature second) {
    bool is_first_explicit = a->callable->has_explicit_object,
         is_second_explicit = b->callable->has_explicit_object;
    if (is_first_explicit && is_second_explicit)
        return a->type->signature->params[0] == b->type->signature->params[0];
    if (is_first_explicit || is_second_explicit) {
        const Type *object = (is_first_explicit ? a : b)->type->signature->params[0];
        if (type_without_reference(object)->unqualified != a->parent->type) return false;
        if (!type_is_reference(object))
            return !first.ref || !second.ref ? first.this_qualifiers == second.this_qualifiers
                                             : false;
    }
    return first.this_qualifiers == second.this_qualifiers &&
           (first.ref == second.ref || !first.ref || !second.ref);
}

/* [basic.scope.scope] */
static bool check_overloads(Sema *sema, const Entity *function, const Entity *earlier) {
    Signature a = get_non_object_signature(earlier), b = get_non_object_signature(function);
    if (!signatures_share_parameters(&a, &b) ||
        (function->name == sema->names.conversion && a.result != b.result))
        return true;
    if (function->callable->source.declaration.syntax->declarator.constraint ||
        earlier->callable->source.declaration.syntax->declarator.constraint ||
        !enable_if_conditions_match(sema, earlier, function))
        return true;
    Loc loc = entity_get_loc(sema, function);
    if (function->is_static != earlier->is_static)
        return report_conflict(sema, loc,
                               PARTIAL_DIAGNOSTIC(msg_cannot_overload, arg_entity(function),
                                                  arg_string("as both static and non-static")),
                               earlier);
    if (!have_same_object(earlier, function, a, b)) return true;
    return check_redeclared_attributes(sema, earlier, function) &&
           report_conflict(sema, loc,
                           PARTIAL_DIAGNOSTIC(msg_member_declared_twice, arg_signature(function)),
                           earlier);
}

static bool check_distinct(Sema *sema, const Entity *function) {
    for (const Binding *binding = scope_get_bindings(function->parent->members, function->name);
         binding; binding = binding->next) {
        const Entity *earlier = binding->entity;
        if (earlier->kind == ENTITY_FUNCTION && !binding->is_using && !earlier->is_invalid &&
            !check_overloads(sema, function, earlier))
            return false;
    }
    return true;
}

/* Only sema knows that `F f = 0;` declares a function, so the parser saw an initializer. */
static const Syntax *convert_pure_specifier(Sema *sema, const Syntax *declarator) {
    const Syntax *initializer = declarator->declarator.initializer;
    if (!initializer || syntax_get_function(declarator)) return declarator;
    const Token *first = sema_token(sema, initializer->range.begin);
    bool is_pure = first->kind == TOKEN_NUMBER && name_is(first->spelling, "0") &&
                   initializer->range.end == initializer->range.begin + 1;
    if (!is_pure) sema_error(sema, first->loc, PARTIAL_DIAGNOSTIC(msg_function_initializer));
    Syntax *converted = syntax_copy(sema->arena, declarator);
    converted->declarator.initializer = NULL;
    if (is_pure) converted->flags |= SYN_PURE;
    return converted;
}

static void declare_member_function(Sema *sema, Entity *class_entity, const Name *name,
                                    const Syntax *specifiers, const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name;
    ClassDefinitionData *definition_data = get_definition_data(class_entity);
    declarator = convert_pure_specifier(sema, declarator);
    Entity *function = member_new(sema, ENTITY_FUNCTION, name, specifiers, declarator);
    function->is_static |= is_allocation_name(sema, name);
    if (name == sema->names.destructor && id->name != class_entity->name &&
        (class_entity->name || !class_entity->class_->is_templated))
        sema_error(sema, sema_loc(sema, id),
                   class_entity->name
                       ? PARTIAL_DIAGNOSTIC(msg_destructor_misnamed, arg_name(class_entity->name))
                       : PARTIAL_DIAGNOSTIC(msg_unnamed_class_destructor));
    if (!class_entity->class_->is_templated) {
        if (entity_resolve(sema, function, NO_LOC) && is_checked(class_entity) &&
            !check_distinct(sema, function))
            return;
        vec_push(sema->arena, &definition_data->deferred_members, function);
    }
    if (member_bind(sema, function, declarator->range.end) && !class_entity->class_->is_pattern)
        vec_push(sema->arena, &definition_data->functions, function);
}

static bool is_local_or_unnamed(const Entity *entity) {
    for (; entity && entity->kind == ENTITY_CLASS; entity = entity->parent)
        if (!entity->name) return true;
    return !entity || entity->kind != ENTITY_NAMESPACE;
}

static void check_no_virt_specifier(Sema *sema, const Syntax *declarator) {
    if (declarator->flags & (SYN_OVERRIDE | SYN_FINAL))
        sema_error(sema, sema_loc(sema, declarator),
                   PARTIAL_DIAGNOSTIC(msg_virt_specifier_on_object));
}

static void declare_simple_member(Sema *sema, Entity *class_entity, EntityKind kind,
                                  const Name *name, const Syntax *specifiers,
                                  const Syntax *declarator) {
    if (!check_name_is_identifier(sema, declarator->declarator.name)) return;
    Entity *member = member_new(sema, kind, name, specifiers, declarator);
    check_no_virt_specifier(sema, declarator);
    if (kind == ENTITY_ALIAS && declarator->declarator.initializer)
        sema_error(sema, entity_get_loc(sema, member),
                   PARTIAL_DIAGNOSTIC(msg_alias_initializer, arg_name(name)));
    if (kind == ENTITY_VARIABLE && is_checked(class_entity) && is_local_or_unnamed(class_entity))
        sema_error(sema, entity_get_loc(sema, member),
                   PARTIAL_DIAGNOSTIC(msg_local_static_member, arg_name(name)));
    if (member_bind(sema, member, declarator->range.end) && !class_entity->class_->is_templated)
        entity_resolve(sema, member, NO_LOC);
}

static bool check_declarator(Sema *sema, const Name *name, const Syntax *specifiers,
                             const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name;
    Loc loc = sema_loc(sema, id ? id : declarator);
    bool is_field = !(get_specifier_flags(specifiers) & (SYN_TYPEDEF | SYN_STATIC)) &&
                    !syntax_get_function(declarator);
    if (declarator->declarator.width && !is_field)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_not_a_bit_field));
    if (!name)
        return (!id && declarator->declarator.width) ||
               sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_needs_name));
    if (id->id.qualifier)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_member_qualified, arg_name(id->name)));
    if (name != sema->names.constructor && !check_no_template_arguments(sema, id)) return false;
    if ((name == sema->names.conversion || name == sema->names.destructor) &&
        !syntax_get_function(declarator))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_name_needs_function));
    return specifiers_name_type(specifiers) || may_lack_type(sema, name) ||
           sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_needs_type, arg_name(name)));
}

/* A data member, unless a typedef gives it a function type. */
static void declare_object_member(Sema *sema, Entity *class_entity, const Name *name,
                                  const Syntax *specifiers, const Syntax *declarator) {
    const Type *type = NULL;
    if (!class_entity->class_->is_pattern)
        type = elaborate_declared_type(sema, specifiers, declarator);
    if (type && type->kind == TYPE_FUNCTION && name &&
        !get_type_dependence(sema, specifiers, declarator) && !declarator->declarator.width &&
        !sema->language.is_c) {
        declare_member_function(sema, class_entity, name, specifiers, declarator);
        return;
    }
    if (!class_entity->class_->is_pattern) check_no_virt_specifier(sema, declarator);
    if (!type || !name || check_name_is_identifier(sema, declarator->declarator.name))
        declare_field(sema, class_entity, specifiers, declarator, type);
}

static bool is_static_function_by_alias(Sema *sema, const Entity *class_entity,
                                        const Syntax *specifiers, const Syntax *declarator) {
    const Syntax *named = specifiers ? specifiers->specifiers.type : NULL;
    if (!named || !(specifiers->flags & SYN_STATIC) || declarator->declarator.derivations ||
        declarator->declarator.initializer || class_entity->class_->is_templated)
        return false;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Type *type = elaborate_specifiers(sema, specifiers);
    return sfinae_trap_end(sema, &trap) && type && type->kind == TYPE_FUNCTION;
}

static void declare_declarator(Sema *sema, Entity *class_entity, const Syntax *declaration,
                               const Syntax *declarator) {
    const Syntax *specifiers = declaration->typed.specifiers;
    SyntaxFlags flags = get_specifier_flags(specifiers);
    const Name *name = get_declarator_name(sema, specifiers, declarator, class_entity);
    if (name == sema->names.deduction_guide) {
        template_declare(sema, declaration);
        return;
    }
    if (!check_declarator(sema, name, specifiers, declarator)) return;
    bool is_cxx = !sema->language.is_c;
    if (is_cxx && (flags & SYN_TYPEDEF))
        declare_simple_member(sema, class_entity, ENTITY_ALIAS, name, specifiers, declarator);
    else if (is_cxx && (syntax_get_function(declarator) ||
                        is_member_function_by_typedef(sema, specifiers, declarator) ||
                        is_static_function_by_alias(sema, class_entity, specifiers, declarator)))
        declare_member_function(sema, class_entity, name, specifiers, declarator);
    else if (is_cxx && (flags & SYN_STATIC))
        declare_simple_member(sema, class_entity, ENTITY_VARIABLE, name, specifiers, declarator);
    else
        declare_object_member(sema, class_entity, name, specifiers, declarator);
}

/* A class or enumeration in the specifiers is declared now, even if the members stay lazy. */
static void declare_tag(Sema *sema, Entity *class_entity, const Syntax *declaration) {
    const Syntax *specifiers = declaration->typed.specifiers;
    const Syntax *tag = specifiers ? specifiers->specifiers.type : NULL;
    if (!tag) return;
    bool may_declare = tag->kind == SYNTAX_ELABORATED && tag->op != TOKEN_ENUM &&
                       !tag->tag.name->id.qualifier && !(tag->tag.name->flags & SYN_HAS_ARGUMENTS);
    if (tag->kind == SYNTAX_ENUM) elaborate_enum_specifier(sema, tag);
    if (tag->kind != SYNTAX_CLASS && !may_declare) return;
    elaborate_class_specifier(sema, tag, false);
    if (tag->kind == SYNTAX_CLASS && !tag->tag.name && !declaration->typed.declarator &&
        !(specifiers->flags & SYN_TYPEDEF))
        declare_anonymous_member(sema, class_entity, specifiers, sema_find_memo(sema, tag->at));
}

static void declare_members(Sema *sema, Entity *class_entity, const Syntax *declaration) {
    const Syntax *first = declaration->typed.declarator;
    if (first && (first->flags & SYN_DEFAULTED) && first->declarator.name &&
        first->declarator.name->name == sema->names.operators[TOKEN_SPACESHIP])
        vec_push(sema->arena, &get_definition_data(class_entity)->spaceships,
                 (ScopedSyntax){declaration, sema->env.scope});
    if (get_specifier_flags(declaration->typed.specifiers) & SYN_FRIEND) {
        declare_friends(sema, class_entity, declaration);
        return;
    }
    declare_tag(sema, class_entity, declaration);
    if (!first && !sema->language.is_c && is_checked(class_entity)) {
        const Syntax *specifiers = declaration->typed.specifiers;
        check_declares_tag(sema, specifiers);
        specifiers_forbid(sema, specifiers, SYN_NON_TYPE_SPECIFIERS & ~SYN_TYPEDEF,
                          "a member declaration with no declarator", sema_loc(sema, specifiers));
    }
    FOR_SYNTAX (declarator, first) declare_declarator(sema, class_entity, declaration, declarator);
}

void class_declare_member(Sema *sema, const Syntax *declaration) {
    Entity *class_entity = scope_get_declaration_target(sema->env.scope)->entity;
    switch (declaration->kind) {
    case SYNTAX_ACCESS:
        class_entity->class_->current_access = get_keyword_access(declaration->op);
        break;
    case SYNTAX_STATIC_ASSERT: elaborate_static_assert(sema, declaration); break;
    case SYNTAX_USING:
    case SYNTAX_USING_ENUM: declare_using(sema, declaration); break;
    case SYNTAX_FRIENDS: befriend_types(sema, class_entity, declaration->operand); break;
    case SYNTAX_DECLARATION: declare_members(sema, class_entity, declaration); break;
    default: sema_error(sema, sema_loc(sema, declaration), PARTIAL_DIAGNOSTIC(msg_not_in_class));
    }
}
