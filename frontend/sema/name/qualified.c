/* qualified.c: NAMEs with their qualifiers, [basic.lookup.qual], and what the parser asks of them.
 */
#include "frontend/sema/name/search.h"

#include "frontend/sema/decl/declare.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/template.h"

const Name *get_lookup_key(const Sema *sema, const Syntax *name) {
    if (name->flags & SYN_DESTRUCTOR) return sema->names.destructor;
    return name->id.type ? sema->names.conversion : name->name;
}

static bool qualifier_failed(Qualifier qualifier) { return !qualifier.owner && !qualifier.type; }

static Qualifier make_type_qualifier(Sema *sema, const Type *type, Loc loc, bool is_declarative) {
    if (!type) return (Qualifier){0};
    type = type->unqualified;
    if (type->kind == TYPE_RECORD) return (Qualifier){get_class_entity(type), type};
    if (type->kind == TYPE_ENUM) return (Qualifier){type->enumeration->origin.entity, type};
    if (type->kind == TYPE_TERM)
        return (Qualifier){find_current_instantiation(sema, type, is_declarative), type};
    sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_type_has_no_members, arg_type(type)));
    return (Qualifier){0};
}

static Entity *get_object_class(Sema *sema, const Type *object_type) {
    if (object_type->kind == TYPE_RECORD) return get_class_entity(object_type);
    if (object_type->kind != TYPE_TERM) return NULL;
    return find_current_instantiation(sema, object_type->unqualified, false);
}

/* After `.` or `->`, a qualifier or the name of a type may also come from the surrounding scopes.
 */
static void search_after_object(Search *search, const Type *object_type) {
    Entity *owner = get_object_class(search->sema, object_type);
    if (owner) search_in(search, owner);
    if (search->matches.count || search->has_failed) return;
    search->is_dependent |= !owner && object_type->kind == TYPE_TERM;
    if (search->filter != LOOKUP_QUALIFIER && search->filter != LOOKUP_TYPE) return;
    search->naming_class = NULL;
    search_unqualified(search, search->sema->env.scope);
}

/* [temp.dep.type]: a member class or enumeration of a pattern is not the current instantiation
 * outside itself. A later definition or an explicit specialization may give it other members. */
static bool may_have_other_members(Sema *sema, Qualifier qualifier) {
    const Entity *owner = qualifier.owner;
    return entity_is_member(owner) && owner->parent->class_->is_pattern &&
           !find_current_instantiation(sema, qualifier.type, false);
}

static void search_name(Search *search, const Syntax *name, const Type *object_type,
                        Qualifier qualifier) {
    search->as_template |= (name->flags & SYN_HAS_ARGUMENTS) != 0;
    if (qualifier.owner)
        search_in(search, qualifier.owner);
    else if (qualifier.type)
        search->is_dependent = true;
    else if (name->id.qualifier)
        search->has_failed = true;
    else if (object_type)
        search_after_object(search, object_type);
    else
        search_unqualified(search, search->sema->env.scope);
    if (qualifier.owner && !search->matches.count)
        search->is_dependent |= may_have_other_members(search->sema, qualifier);
}

static LookupResult find_name(Sema *sema, const Syntax *name, const Type *object_type,
                              LookupFilter filter, Qualifier qualifier) {
    Search search;
    search_begin(&search, sema, get_lookup_key(sema, name), name->at, filter);
    search_name(&search, name, object_type, qualifier);
    return search_finish(&search, false);
}

static void report_not_a_qualifier(Sema *sema, const Syntax *name, Qualifier outer) {
    Search other;
    search_begin(&other, sema, name->name, name->at, LOOKUP_ANY);
    search_name(&other, name, NULL, outer);
    if (other.matches.count)
        sema_error(sema, other.loc, PARTIAL_DIAGNOSTIC(msg_not_a_qualifier, arg_name(name->name)));
    else
        report_undeclared(sema, name, outer.owner);
}

static const Type *elaborate_qualifier_type(Sema *sema, const Syntax *name,
                                            const LookupResult *found) {
    Loc loc = sema_loc(sema, name);
    Entity *entity = lookup_get_entity(found);
    if (found->naming_class &&
        !access_check_member(sema, found->matches.items[0], found->naming_class, NULL, loc))
        return NULL;
    const Message *message =
        entity->kind == ENTITY_TEMPLATE ? &msg_qualifier_needs_arguments : &msg_not_a_qualifier;
    if (name->flags & SYN_HAS_ARGUMENTS) {
        if (get_named_template(entity)) return elaborate_template_type(sema, entity, name);
        message = &msg_qualifier_not_template;
    } else if (entity_is_type(entity)) {
        return entity->type;
    }
    sema_error(sema, loc, PARTIAL_DIAGNOSTIC(*message, arg_entity(entity)));
    return NULL;
}

/* Declarations before its definition cannot look up its members, so matching later ones must
 * not. */
static bool is_pattern_defined_outside(const Entity *tag) {
    return tag->kind == ENTITY_CLASS && tag->class_->is_pattern && !tag->specialization &&
           entity_is_member(tag) && tag->members->parent->kind == SCOPE_PROXY;
}

static const Entity *get_outermost_class(const Entity *member) {
    while (entity_is_member(member)) member = member->parent;
    return member;
}

/* A specialization may define a member typedef differently, so in a declarator-id one cannot lead
 * from one class template to the pattern of another, [temp.dep.type]. */
static bool leads_to_other_pattern(Sema *sema, const Entity *named, const Type *type) {
    if (named->kind != ENTITY_ALIAS || !entity_is_member(named)) return false;
    const Entity *pattern = find_current_instantiation(sema, type, true);
    return pattern && get_outermost_class(pattern) != get_outermost_class(named);
}

static Qualifier elaborate_component(Sema *sema, const Syntax *name, const Type *object_type,
                                     bool is_declarative) {
    if (!name) return (Qualifier){0};
    if (name->kind == SYNTAX_GLOBAL) return (Qualifier){.owner = sema->global_namespace};
    Loc loc = sema_loc(sema, name);
    if (!sema_can_recurse(sema, loc)) return (Qualifier){0};
    if (name->kind != SYNTAX_NAME)
        return make_type_qualifier(sema, elaborate_type_name(sema, name), loc, is_declarative);

    Qualifier outer = elaborate_component(sema, name->id.qualifier, object_type, is_declarative);
    LookupResult found = find_name(sema, name, object_type, LOOKUP_QUALIFIER, outer);
    const Type *type = NULL;
    if (found.kind == LOOKUP_NOT_FOUND) report_not_a_qualifier(sema, name, outer);
    if (found.kind == LOOKUP_DEPENDENT)
        type = make_dependent_member_type(sema, outer.type ? outer.type : object_type, name);
    if (found.kind == LOOKUP_FOUND) {
        Entity *entity = lookup_get_entity(&found);
        if (entity->kind == ENTITY_NAMESPACE && !(name->flags & SYN_HAS_ARGUMENTS))
            return (Qualifier){.owner = entity};
        type = elaborate_qualifier_type(sema, name, &found);
        bool is_tag = entity_is_tag(entity) && !is_pattern_defined_outside(entity);
        if (type && is_tag && type == entity->type) return (Qualifier){entity, type};
        if (type && is_declarative && leads_to_other_pattern(sema, entity, type))
            is_declarative = false;
    }
    return make_type_qualifier(sema, type, loc, is_declarative);
}

Qualifier elaborate_qualifier(Sema *sema, const Syntax *qualifier, const Type *object_type) {
    return elaborate_component(sema, qualifier, object_type, false);
}

Qualifier elaborate_declarative_qualifier(Sema *sema, const Syntax *qualifier) {
    bool saved_skips_access = sema->env.skips_access_checks;
    sema->env.skips_access_checks = true;
    Qualifier result = elaborate_component(sema, qualifier, NULL, true);
    sema->env.skips_access_checks = saved_skips_access;
    return result;
}

/* The names in a conversion-type-id are first looked up in the class, [basic.lookup.unqual]. */
static const Type *elaborate_conversion_type(Sema *sema, const Syntax *name, Entity *owner) {
    Scope *outer = sema->env.scope;
    scope_push(sema, SCOPE_PROXY, owner)->target = owner->members;
    const Type *type = elaborate_type(sema, name->id.type);
    sema->env.scope = outer;
    return type;
}

static LookupResult select_conversions(Sema *sema, const Syntax *name, Entity *owner) {
    const Type *type = elaborate_conversion_type(sema, name, owner);
    if (!type) return (LookupResult){.kind = LOOKUP_ERROR};
    if (owner->class_->is_pattern || type_is_dependent(type))
        return (LookupResult){.kind = LOOKUP_DEPENDENT};
    LookupResult found = lookup_conversions(sema, owner->type, sema_loc(sema, name));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found.matches.count; ++i) {
        const Entity *entity = found.matches.items[i].entity;
        if (entity->kind == ENTITY_TEMPLATE || entity->type->signature->result == type)
            found.matches.items[kept++] = found.matches.items[i];
    }
    found.matches.count = kept;
    if (!kept && found.kind == LOOKUP_FOUND) found.kind = LOOKUP_NOT_FOUND;
    return found;
}

static bool includes_template(const LookupResult *found) {
    for (uint32_t i = 0; i < found->matches.count; ++i) {
        Entity *entity = found->matches.items[i].entity;
        if (entity->kind == ENTITY_TEMPLATE || get_named_template(entity)) return true;
    }
    return false;
}

LookupResult lookup_name(Sema *sema, const Syntax *name, const Type *object_type,
                         LookupFilter filter, Qualifier *qualifier) {
    Qualifier outer = elaborate_qualifier(sema, name->id.qualifier, object_type);
    if (qualifier) *qualifier = outer;
    LookupResult found = find_name(sema, name, object_type, filter, outer);
    bool is_bare_template =
        (name->flags & (SYN_TEMPLATE_KEYWORD | SYN_HAS_ARGUMENTS)) == SYN_TEMPLATE_KEYWORD;
    if (is_bare_template && found.kind == LOOKUP_FOUND && !includes_template(&found)) {
        sema_error(
            sema, sema_loc(sema, name),
            PARTIAL_DIAGNOSTIC(msg_qualifier_not_template, arg_entity(lookup_get_entity(&found))));
        return (LookupResult){.kind = LOOKUP_ERROR};
    }
    if (found.kind == LOOKUP_FOUND && get_lookup_key(sema, name) == sema->names.conversion)
        return select_conversions(sema, name, found.naming_class);
    return found;
}

static NameClass classify_entity(Entity *entity) {
    switch (entity->kind) {
    case ENTITY_NAMESPACE: return NAME_NAMESPACE;
    case ENTITY_ALIAS:
    case ENTITY_ENUM: return NAME_TYPE;
    case ENTITY_CLASS: return get_named_template(entity) ? NAME_TYPE_TEMPLATE : NAME_TYPE;
    case ENTITY_FUNCTION: return NAME_FUNCTION;
    case ENTITY_DEPENDENT: return NAME_DEPENDENT;
    case ENTITY_TEMPLATE:
        if (entity->template_kind == TEMPLATE_CONCEPT) return NAME_CONCEPT;
        return entity->template_kind <= TEMPLATE_PARAMETER ? NAME_TYPE_TEMPLATE
                                                           : NAME_VALUE_TEMPLATE;
    default: return NAME_VALUE;
    }
}

/* A pack may be empty, so only its declaration gives the kind of its elements. */
static NameClass classify_pack(const Entity *pack, const Scope *scope) {
    if (pack->pack.pattern) return classify_entity(pack->pack.pattern);
    if (pack->pack.elements.count) return classify_entity(pack->pack.elements.items[0]);
    if (!scope || scope->kind != SCOPE_TEMPLATE || !scope->head.syntax) return NAME_VALUE;
    FOR_SYNTAX (parameter, scope->head.syntax->head.parameters) {
        if (parameter->name != pack->name) continue;
        if (parameter->kind == SYNTAX_TYPE_PARAMETER) return NAME_TYPE;
        if (parameter->kind == SYNTAX_TEMPLATE_PARAMETER) return NAME_TYPE_TEMPLATE;
    }
    return NAME_VALUE;
}

static NameClass classify_matches(const Search *search) {
    if (!search->matches.count)
        return search->has_failed     ? NAME_UNKNOWN
               : search->is_dependent ? NAME_DEPENDENT
                                      : NAME_UNDECLARED;
    Entity *first = search->matches.items[0].entity;
    if (first->kind == ENTITY_PACK) return classify_pack(first, search->scope);
    for (uint32_t i = 1; i < search->matches.count; ++i)
        if (entity_is_template(search->matches.items[i].entity, TEMPLATE_FUNCTION))
            return NAME_VALUE_TEMPLATE;
    return classify_entity(first);
}

NameClass classify_name(Sema *sema, const Syntax *name, const Type *object_type,
                        LookupFilter filter) {
    const Syntax *qualifier_syntax = name->id.qualifier;
    if (qualifier_syntax && syntax_has_unexpanded_pack(sema, qualifier_syntax))
        return NAME_DEPENDENT;
    bool saved_skips_access = sema->env.skips_access_checks;
    sema->env.skips_access_checks = true;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    Qualifier qualifier = elaborate_qualifier(sema, qualifier_syntax, object_type);
    Search search;
    search_begin(&search, sema, get_lookup_key(sema, name), name->at, filter);
    search.as_template = true;
    if (!qualifier_syntax || !qualifier_failed(qualifier))
        search_name(&search, name, object_type, qualifier);
    bool is_valid = sfinae_trap_end(sema, &trap);
    sema->env.skips_access_checks = saved_skips_access;
    return is_valid ? classify_matches(&search) : NAME_UNKNOWN;
}
