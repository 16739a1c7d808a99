/* constructor_guide.c: the guides that a class template's constructors give.
 *
 * A constructor's declaration is elaborated as the guide's, in a scope that has the class's
 * typedefs. The class itself is instantiated only if the declaration names another member. */
#include "frontend/sema/template/guide.h"

/* The class members that a constructor's declaration names. */
typedef struct MemberUses {
    const Entity *pattern;
    const Syntax *members;
    Scope *typedefs;
    bool needs_class;
} MemberUses;

static const Syntax *find_typedef(const Syntax *members, const Name *name,
                                  const Syntax **specifiers) {
    FOR_SYNTAX (member, members) {
        if (member->kind != SYNTAX_DECLARATION || !(member->typed.specifiers->flags & SYN_TYPEDEF))
            continue;
        const Syntax *type = member->typed.specifiers->specifiers.type;
        if (type && (type->kind == SYNTAX_CLASS || type->kind == SYNTAX_ENUM)) continue;
        *specifiers = member->typed.specifiers;
        FOR_SYNTAX (declarator, member->typed.declarator)
            if (declarator->declarator.name->name == name) return declarator;
    }
    return NULL;
}

static Entity *add_alias(Sema *sema, Scope *scope, const Name *name, TokenIndex at) {
    Entity *alias = entity_new(sema, ENTITY_ALIAS, name, at);
    alias->parent = NULL;
    scope_bind(sema, scope, name, alias);
    return alias;
}

static bool record_member_use(Sema *sema, void *state, const Syntax *name,
                              MAYBE_UNUSED bool is_expanded) {
    MemberUses *uses = state;
    if (name->kind != SYNTAX_NAME || scope_get_bindings(uses->typedefs, name->name) ||
        name->name == uses->pattern->name ||
        !scope_get_bindings(uses->pattern->members, name->name))
        return false;
    const Syntax *specifiers = NULL,
                 *declarator = find_typedef(uses->members, name->name, &specifiers);
    uses->needs_class |= !declarator;
    if (!declarator) return false;
    Entity *alias = add_alias(sema, uses->typedefs, name->name, declarator->range.end - 1);
    alias->lazy =
        arena_copy(sema->arena, &(Lazy){specifiers, declarator, uses->typedefs}, sizeof(Lazy));
    syntax_visit_names(sema, specifiers, record_member_use, uses);
    syntax_visit_names(sema, declarator, record_member_use, uses);
    return false;
}

static void collect_member_uses(Sema *sema, const TemplateDeclaration *constructor,
                                MemberUses *uses) {
    FOR_SYNTAX (parameter, constructor->head->head.parameters)
        syntax_visit_names(sema, parameter, record_member_use, uses);
    syntax_visit_names(sema, constructor->head->head.constraint, record_member_use, uses);
    syntax_visit_names(sema, constructor->specifiers, record_member_use, uses);
    syntax_visit_names(sema, constructor->declarator, record_member_use, uses);
}

typedef struct OwnNameSearch {
    const Scope *members;
    const Syntax *parameters;
    bool is_found;
} OwnNameSearch;

static bool find_own_name(MAYBE_UNUSED Sema *sema, void *state, const Syntax *name,
                          MAYBE_UNUSED bool is_expanded) {
    OwnNameSearch *search = state;
    if (name->kind != SYNTAX_NAME || !name->name) return false;
    search->is_found |= scope_get_bindings(search->members, name->name) != NULL;
    FOR_SYNTAX (parameter, search->parameters) search->is_found |= parameter->name == name->name;
    return search->is_found;
}

/* Substitution stops at the first failure, [temp.deduct.general], and a constructor may rely on
 * that to keep its class from being instantiated. So the unnamed type parameters whose defaults
 * need only the class's arguments are substituted first. */
static bool substitute_sfinae_parameters(Sema *sema, const Syntax *head, const MemberUses *uses) {
    Scope *outer = sema->env.scope;
    sema->env.scope = uses->typedefs;
    bool is_valid = true;
    FOR_SYNTAX (parameter, head->head.parameters) {
        if (parameter->kind != SYNTAX_TYPE_PARAMETER || parameter->name || !parameter->pair.right)
            continue;
        OwnNameSearch search = {uses->pattern->members, head->head.parameters};
        syntax_visit_names(sema, parameter->pair.right, find_own_name, &search);
        if (search.is_found) break;
        is_valid = is_valid && elaborate_type(sema, parameter->pair.right);
    }
    sema->env.scope = outer;
    return is_valid;
}

/* Not an alias, since the injected-class-name can also be followed by template arguments. */
static Entity *get_injected_class(Sema *sema, Template *owner, const Entity *pattern,
                                  const Type *type) {
    if (type->kind == TYPE_RECORD) return get_class_entity(type);
    Entity *injected =
        arena_copy(sema->arena, &(Entity){ENTITY_CLASS, .name = owner->entity->name, .type = type},
                   sizeof(Entity));
    injected->specialization =
        arena_copy(sema->arena, &(Specialization){owner->entity}, sizeof(Specialization));
    if (pattern) {
        injected->members = pattern->members;
        injected->class_ = pattern->class_;
    }
    return injected;
}

static Scope *create_guide_scope(Sema *sema, const Template *guide, TermList arguments,
                                 const Type *type, Loc loc) {
    Template *owner = guide->guide->owner;
    const TemplateDeclaration *definition = template_find_definition(sema, owner);
    Scope *bound =
        bind_template_arguments(sema, definition ? definition : &owner->first, arguments);
    MemberUses uses = {template_get_class_pattern(sema, owner), NULL,
                       scope_new(sema, SCOPE_BLOCK, bound, NULL)};
    if (uses.pattern) {
        uses.members = definition->declarator->tag.members;
        collect_member_uses(sema, &guide->first, &uses);
    }
    Entity *injected = get_injected_class(sema, owner, uses.pattern, type);
    scope_bind(sema, uses.typedefs, owner->entity->name, injected)->visible_from = 0;
    if (!uses.needs_class) return uses.typedefs;
    if (type->kind == TYPE_RECORD &&
        (!substitute_sfinae_parameters(sema, guide->first.head, &uses) ||
         !type_require_complete(sema, type, loc)))
        return NULL;
    Entity *class_entity = type->kind == TYPE_RECORD ? injected : (Entity *)uses.pattern;
    uses.typedefs->parent = scope_new(sema, SCOPE_PROXY, bound, class_entity);
    uses.typedefs->parent->target = class_entity->members;
    return uses.typedefs;
}

Template *guide_bind_class_arguments(Sema *sema, Template *guide, TermList class_arguments,
                                     Loc loc) {
    SpecializationEntry *class_entry =
        specialization_entry_get(sema, guide->guide->owner, class_arguments, loc);
    SpecializationEntry *cached =
        class_entry ? specialization_entry_get(sema, guide, class_arguments, loc) : NULL;
    if (!cached || cached->entity) return cached ? cached->entity->template_ : NULL;
    const Type *type = specialization_entry_get_type(sema, class_entry, loc);
    TemplateDeclaration declaration = guide->first;
    declaration.enclosing =
        type ? create_guide_scope(sema, guide, class_arguments, type, loc) : NULL;
    if (!declaration.enclosing) return NULL;
    Template *inner = guide_new(sema, &declaration,
                                (Guide){GUIDE_IN_CLASS, guide->guide->owner, guide, .result = type,
                                        .origin = guide->guide->origin});
    cached->entity = inner->entity;
    return inner;
}

static void add_guide(Sema *sema, Template *owner, TemplateDeclaration constructor,
                      GuideOrigin origin, EntityList *guides) {
    constructor.enclosing = template_prepare(sema, owner)->open;
    Template *guide =
        guide_new(sema, &constructor,
                  (Guide){GUIDE_FOR_CLASS, owner, .first_forwarding = owner->parameters.count,
                          .origin = origin});
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    Template *inner =
        guide_bind_class_arguments(sema, guide, head_get_arguments(sema, owner->open), NO_LOC);
    if (inner)
        guide->pattern =
            function_substitute(sema, inner, template_prepare(sema, inner)->open, NULL, NO_LOC);
    if (!sfinae_trap_end(sema, &trap) || !guide->pattern) return;
    guide->open = inner->open;
    for (uint32_t i = 0; i < owner->parameters.count; ++i)
        vec_push(sema->arena, &guide->parameters, owner->parameters.items[i]);
    for (uint32_t i = 0; i < inner->parameters.count; ++i)
        vec_push(sema->arena, &guide->parameters, inner->parameters.items[i]);
    vec_push(sema->arena, guides, guide->entity);
}

/* The hypothetical constructor C(), or with `is_copy`, C(C). */
static TemplateDeclaration make_hypothetical_constructor(Sema *sema, const Entity *owner,
                                                         bool is_copy) {
    Syntax *declarator = syntax_new(sema->arena, SYNTAX_DECLARATOR, owner->at);
    Syntax *function = declarator->declarator.derivations =
        syntax_new(sema->arena, SYNTAX_FUNCTION, owner->at);
    if (is_copy) {
        Syntax *parameter = function->function.parameters =
            syntax_new(sema->arena, SYNTAX_PARAMETER, owner->at);
        parameter->typed.specifiers =
            syntax_make_named_type(sema, owner->name, owner->at)->typed.specifiers;
        parameter->typed.declarator = syntax_new(sema->arena, SYNTAX_DECLARATOR, owner->at);
    }
    return (TemplateDeclaration){.declarator = declarator};
}

void add_constructor_guides(Sema *sema, Template *owner, EntityList *guides) {
    const Entity *pattern = template_get_class_pattern(sema, owner);
    bool has_constructor = false;
    FOR_SYNTAX (member, pattern ? owner->definition->declarator->tag.members : NULL) {
        const Syntax *head = member->kind == SYNTAX_TEMPLATE ? member : NULL;
        const Syntax *declaration = head ? head->head.declaration : member;
        if (declaration->kind != SYNTAX_DECLARATION ||
            (declaration->typed.specifiers->flags & SYN_FRIEND))
            continue;
        const Syntax *specifiers = declaration->typed.specifiers;
        FOR_SYNTAX (declarator, declaration->typed.declarator) {
            if (get_declarator_name(sema, specifiers, declarator, pattern) !=
                sema->names.constructor)
                continue;
            has_constructor = true;
            add_guide(sema, owner, (TemplateDeclaration){head, NULL, specifiers, declarator},
                      head ? GUIDE_OF_TEMPLATE : GUIDE_OF_CONSTRUCTOR, guides);
        }
    }
    if (!has_constructor)
        add_guide(sema, owner, make_hypothetical_constructor(sema, owner->entity, false),
                  GUIDE_OF_CONSTRUCTOR, guides);
    add_guide(sema, owner, make_hypothetical_constructor(sema, owner->entity, true), GUIDE_COPY,
              guides);
}
