#include "frontend/sema/decl/declare.h"

#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/template.h"

struct DeclarationState *get_declaration_state(Sema *sema) {
    if (!sema->declarations) sema->declarations = ARENA_NEW(sema->arena, struct DeclarationState);
    return sema->declarations;
}

const Name *get_declarator_name(Sema *sema, const Syntax *specifiers, const Syntax *declarator,
                                const Entity *owner) {
    const Syntax *id = declarator ? declarator->declarator.name : NULL;
    if (!id || id->kind != SYNTAX_NAME) return NULL;
    const Name *key = get_lookup_key(sema, id);
    const Syntax *function = syntax_get_function(declarator);
    if (key != id->name || !function || specifiers_name_type(specifiers) ||
        (get_specifier_flags(specifiers) & SYN_TYPEDEF))
        return key;
    if (function->function.trailing_type) return sema->names.deduction_guide;
    bool names_class = owner && owner->kind == ENTITY_CLASS && owner->name == key;
    return names_class ? sema->names.constructor : key;
}

bool check_name_is_identifier(Sema *sema, const Syntax *name) {
    return !(name->flags & (SYN_OPERATOR | SYN_DESTRUCTOR)) ||
           sema_error(sema, sema_loc(sema, name), PARTIAL_DIAGNOSTIC(msg_name_needs_function));
}

bool check_no_template_arguments(Sema *sema, const Syntax *id) {
    return !(id->flags & SYN_HAS_ARGUMENTS) || (id->flags & SYN_DESTRUCTOR) ||
           sema_error(sema, sema_loc(sema, id),
                      PARTIAL_DIAGNOSTIC(msg_needs_template_head, arg_name(id->name)));
}

/* Specifiers that name no type also give void, so elaborate_declarator cannot detect this. */
static bool has_void_before_trailing_return(const DeclaratorInfo *declared, const Type *base) {
    const Syntax *first = declared->declarator->declarator.derivations;
    return base && base->kind == TYPE_VOID && first && first->kind == SYNTAX_FUNCTION &&
           first->function.trailing_type && specifiers_name_type(declared->specifiers);
}

bool elaborate_declarator_info(Sema *sema, DeclaratorInfo *declared, const Type *base,
                               const Entity *this_class) {
    const Syntax *id = declared->declarator->declarator.name;
    if (has_void_before_trailing_return(declared, base))
        return sema_error(sema, get_declared_loc(sema, declared),
                          PARTIAL_DIAGNOSTIC(msg_trailing_needs_auto, arg_type(base)));
    if (base && declared->name == sema->names.conversion && id && id->id.type)
        base = elaborate_type(sema, id->id.type);
    bool is_alias = get_specifier_flags(declared->specifiers) & SYN_TYPEDEF;
    bool did_fold = sema->env.folds_array_bounds;
    sema->env.folds_array_bounds = get_specifier_flags(declared->specifiers) & SYN_STATIC;
    declared->type =
        elaborate_declarator(sema, base, declared->declarator, this_class ? this_class->type : NULL,
                             is_alias ? NULL : &declared->prototype);
    sema->env.folds_array_bounds = did_fold;
    declared->type =
        apply_calling_convention(sema, declared->specifiers, declared->declarator, declared->type);
    return declared->type != NULL;
}

/* An unnamed class or enumeration takes its first typedef name for linkage purposes,
 * [dcl.typedef]. */
static void set_typedef_name_for_linkage(const Syntax *specifiers, const Entity *alias) {
    const Syntax *written = specifiers->specifiers.type;
    if (!written || (written->kind != SYNTAX_CLASS && written->kind != SYNTAX_ENUM)) return;
    const Type *type = alias->type;
    if (type->kind == TYPE_RECORD && !type->record->name)
        type->record->name = type->record->origin.entity->name = alias->name;
    if (type->kind == TYPE_ENUM && !type->enumeration->name)
        type->enumeration->name = type->enumeration->origin.entity->name = alias->name;
}

bool alias_describe(Sema *sema, Entity *alias, const DeclaratorInfo *declared) {
    Loc loc = entity_get_loc(sema, alias);
    SyntaxFlags forbidden = SYN_STATIC | SYN_EXTERN | SYN_THREAD_LOCAL | SYN_REGISTER |
                            SYN_MUTABLE | SYN_INLINE | SYN_VIRTUAL | SYN_EXPLICIT | SYN_FRIEND |
                            SYN_CONSTEXPR | SYN_CONSTEVAL | SYN_CONSTINIT;
    if (!specifiers_forbid(sema, declared->specifiers, forbidden, "a type alias", loc))
        return false;
    if (type_has_placeholder(declared->type))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_alias_placeholder, arg_name(alias->name)));
    alias->type = declared->type;
    alias->dependence = get_type_dependence(sema, declared->specifiers, declared->declarator);
    set_typedef_name_for_linkage(declared->specifiers, alias);
    entity_keep_syntax(sema, alias, declared->specifiers, declared->declarator);
    Attributes attributes = {0};
    if (!attributes_read_declaration(sema, alias, declared->specifiers, declared->declarator,
                                     &attributes))
        return false;
    if (attributes.is_transparent && alias->type->kind == TYPE_RECORD)
        get_class(alias->type)->is_transparent = true;
    return !attributes.has_alignas || !sema->language.is_c ||
           sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_alignas_here, arg_string("a typedef")));
}

static Entity *declare_alias(Sema *sema, const DeclaratorInfo *declared) {
    Entity *alias = entity_new(sema, ENTITY_ALIAS, declared->name, declared->at);
    if (!alias_describe(sema, alias, declared)) return NULL;
    const Binding *earlier = find_own_binding(declared->decl_scope, alias->name, ENTITY_ALIAS);
    if (earlier && earlier->entity->type == alias->type) {
        merge_type_alignments(sema, earlier->entity, alias);
        return earlier->entity;
    }
    if (!check_name_is_free(sema, declared->decl_scope, alias, entity_get_loc(sema, alias)))
        return NULL;
    bind_declared(sema, declared, alias);
    return alias;
}

/* Makes the scope of a qualified declarator current, [dcl.meaning.general]. */
static bool enter_owner(Sema *sema, DeclaratorInfo *declared) {
    const Syntax *id = declared->declarator->declarator.name;
    if (id->kind != SYNTAX_NAME || !id->id.qualifier) return true;
    Loc loc = get_declared_loc(sema, declared);
    Qualifier qualifier = elaborate_declarative_qualifier(sema, id->id.qualifier);
    Entity *owner = qualifier.owner;
    if (!owner && !qualifier.type) return false;
    if (!owner)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_dependent_owner, arg_type(qualifier.type)));
    if (declared->decl_scope->kind != SCOPE_NAMESPACE || owner->kind == ENTITY_ENUM ||
        !entity_encloses(declared->decl_scope->entity, owner) ||
        (get_specifier_flags(declared->specifiers) & SYN_TYPEDEF))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_qualified_here, arg_entity(owner)));
    if (owner->kind == ENTITY_CLASS && !type_require_complete(sema, owner->type, loc)) return false;
    if (!check_needs_no_head(sema, owner, loc)) return false;
    declared->owner = owner;
    return true;
}

static const Type *get_group_type(Sema *sema, DeclGroupState *group) {
    if (!group->has_type) {
        group->type = elaborate_specifiers(sema, group->specifiers);
        group->has_type = true;
    }
    if (!group->type) sema_fail(sema);
    return group->type;
}

bool may_lack_type(const Sema *sema, const Name *name) {
    return name == sema->names.constructor || name == sema->names.destructor ||
           name == sema->names.conversion;
}

static Entity *create_function_entity(Sema *sema, const DeclaratorInfo *declared) {
    Entity *function = entity_new(sema, ENTITY_FUNCTION, declared->name, declared->at);
    function->parent =
        declared->owner ? declared->owner : scope_get_namespace(declared->decl_scope);
    return function;
}

static Entity *declare_deduction_guide(Sema *sema, const DeclaratorInfo *declared) {
    Syntax *declaration = syntax_new(sema->arena, SYNTAX_DECLARATION, declared->at);
    declaration->range = (TokenRange){declared->at, declared->declarator->range.end};
    declaration->typed.specifiers = (Syntax *)declared->specifiers;
    declaration->typed.declarator = (Syntax *)declared->declarator;
    template_declare(sema, declaration);
    return create_function_entity(sema, declared);
}

/* Checks access again, now that the function is known to be a friend or only an overload of one. */
static void recheck_declarator_access(Sema *sema, DeclaratorInfo declared, Entity *function,
                                      Scope *enclosing) {
    Scope *inner = sema->env.scope;
    sema->env.accessor = function;
    sema->env.scope = enclosing;
    const Type *base = elaborate_specifiers(sema, declared.specifiers);
    sema->env.scope = inner;
    elaborate_declarator_info(sema, &declared, base,
                              entity_is_member(function) ? function->parent : NULL);
}

/* Declares what the elaborated type of `declared` calls for. `function` is NULL unless the syntax
 * is a function declarator. `enclosing` is the scope of the specifiers. */
static Entity *declare_by_type(Sema *sema, DeclaratorInfo *declared, Entity *function,
                               Scope *enclosing) {
    const Syntax *id = declared->declarator->declarator.name;
    bool is_alias = get_specifier_flags(declared->specifiers) & SYN_TYPEDEF;
    if (sema->language.is_c && !check_c_declaration(sema, declared)) return NULL;
    if (id->kind == SYNTAX_BINDINGS) return declare_decomposed(sema, declared);
    if (!is_alias && declared->type->kind == TYPE_FUNCTION &&
        (function || !get_type_dependence(sema, declared->specifiers, declared->declarator))) {
        Entity *fresh = function ? function : create_function_entity(sema, declared);
        function = declare_function(sema, declared, fresh);
        if (function && fresh->callable->assumes_friendship && !fresh->is_system)
            recheck_declarator_access(sema, *declared, function, enclosing);
        return function;
    }
    if (!check_name_is_identifier(sema, id)) return NULL;
    return is_alias ? declare_alias(sema, declared) : declare_variable(sema, declared);
}

/* May leave another scope current. */
static Entity *declare_in_scope(Sema *sema, DeclGroupState *group, DeclaratorInfo *declared) {
    const Syntax *id = declared->declarator->declarator.name;
    Loc loc = get_declared_loc(sema, declared);
    if (!id) return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_needs_name)), NULL;
    if (!enter_owner(sema, declared)) return NULL;
    Entity *owner = declared->owner;
    declared->name = get_declarator_name(sema, declared->specifiers, declared->declarator, owner);
    if (declared->name == sema->names.deduction_guide)
        return declare_deduction_guide(sema, declared);
    if (!specifiers_name_type(declared->specifiers) && !may_lack_type(sema, declared->name))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_needs_type, arg_name(declared->name))),
               NULL;

    if (!check_no_template_arguments(sema, id)) return NULL;
    bool is_alias = get_specifier_flags(declared->specifiers) & SYN_TYPEDEF;
    Entity *function = !is_alias && syntax_get_function(declared->declarator)
                           ? create_function_entity(sema, declared)
                           : NULL;
    if (function || owner) sema->env.accessor = function ? function : owner;
    const Type *base = get_group_type(sema, group);
    Scope *enclosing = sema->env.scope;
    if (owner) sema->env.scope = scope_reenter(sema, owner->members);
    if (!elaborate_declarator_info(sema, declared, base,
                                   owner && owner->kind == ENTITY_CLASS ? owner : NULL))
        return NULL;
    return declare_by_type(sema, declared, function, enclosing);
}

/* Declares an invalid entity for a failed declaration, so that its uses fail silently. */
static Entity *declare_invalid(Sema *sema, const DeclaratorInfo *declared) {
    EntityKind kind = syntax_get_function(declared->declarator) ? ENTITY_FUNCTION : ENTITY_VARIABLE;
    if (get_specifier_flags(declared->specifiers) & SYN_TYPEDEF) kind = ENTITY_ALIAS;
    Entity *entity = entity_new(sema, kind, declared->name, declared->at);
    entity->is_invalid = true;
    const Syntax *id = declared->declarator->declarator.name;
    if (!declared->name || id->id.qualifier) return entity;
    if (!scope_get_bindings(declared->decl_scope, declared->name) || !declared->type)
        bind_declared(sema, declared, entity);
    return entity;
}

Entity *declare_begin(Sema *sema, DeclGroupState *group, const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name;
    DeclaratorInfo declared = {group->specifiers, declarator, .at = id ? id->at : declarator->at,
                               .decl_scope = scope_get_declaration_target(sema->env.scope)};
    Scope *scope = sema->env.scope;
    Entity *accessor = sema->env.accessor;
    Dependence dependence =
        syntax_get_function(declarator) || declared.decl_scope->kind != SCOPE_BLOCK
            ? DEPENDENCE_NONE
            : get_variable_dependence(sema, group->specifiers, declarator);
    Entity *entity = declare_in_scope(sema, group, &declared);
    if (entity && entity->kind == ENTITY_VARIABLE) entity->dependence = dependence;
    sema->env.scope = scope;
    sema->env.accessor = accessor;
    if (entity && sema->env.body && declared.type && type_is_variably_modified(declared.type))
        barrier_add(sema, "a name of a variable-length type", get_declared_loc(sema, &declared));
    return entity ? entity : declare_invalid(sema, &declared);
}

static void declare_without_declarators(Sema *sema, const Syntax *specifiers) {
    const Type *type = elaborate_specifiers(sema, specifiers);
    const Syntax *written = specifiers ? specifiers->specifiers.type : NULL;
    if (type && specifiers && !sema->language.is_c) check_declares_tag(sema, specifiers);
    if (type && written && written->kind == SYNTAX_CLASS && !written->tag.name &&
        type->kind == TYPE_RECORD && type->record->is_union && !sema->language.is_c &&
        !(specifiers->flags & SYN_TYPEDEF))
        declare_anonymous_union(sema, specifiers, type);
    if (type && specifiers)
        specifiers_forbid(sema, specifiers,
                          SYN_INLINE | SYN_NORETURN | SYN_VIRTUAL | SYN_EXPLICIT | SYN_FRIEND |
                              SYN_MUTABLE | SYN_CONSTEXPR | SYN_CONSTEVAL | SYN_CONSTINIT,
                          "a declaration of a type alone", sema_loc(sema, specifiers));
}

Entity *declare_init_declarator(Sema *sema, DeclGroupState *group, const Syntax *declarator,
                                Parser *parser) {
    Entity *entity = declare_begin(sema, group, declarator);
    if (read_initializer(parser, declarator))
        declare_finish(sema, group, entity, declarator);
    else
        declare_finish_from_operands(sema, entity, declarator, (Initializer){.style = INIT_ERROR});
    return entity;
}

void declare_simple(Sema *sema, const Syntax *declaration, Parser *parser) {
    DeclGroupState group = {.specifiers = declaration->typed.specifiers};
    const Syntax *declarator = declaration->typed.declarator;
    if (!declarator) declare_without_declarators(sema, group.specifiers);
    if (!(declaration->flags & SYN_INCOMPLETE)) parser = NULL;
    for (; declarator; declarator = read_next_declarator(parser, declaration, declarator))
        declare_init_declarator(sema, &group, declarator, parser);
}

void declare(Sema *sema, const Syntax *declaration) {
    if (!declaration) return;
    if (declaration->kind == SYNTAX_TEMPLATE || declaration->kind == SYNTAX_INSTANTIATION) {
        template_declare(sema, declaration);
        return;
    }
    if (scope_get_declaration_target(sema->env.scope)->kind == SCOPE_CLASS) {
        class_declare_member(sema, declaration);
        return;
    }
    switch (declaration->kind) {
    case SYNTAX_STATIC_ASSERT: elaborate_static_assert(sema, declaration); break;
    case SYNTAX_USING:
    case SYNTAX_USING_ENUM: declare_using(sema, declaration); break;
    case SYNTAX_USING_NAMESPACE: declare_using_directive(sema, declaration); break;
    case SYNTAX_NAMESPACE_ALIAS: declare_namespace_alias(sema, declaration); break;
    case SYNTAX_DECLARATION: declare_simple(sema, declaration, NULL); break;
    default: break;
    }
}
