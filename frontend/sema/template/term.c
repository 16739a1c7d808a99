/* term.c: creating and uniquing template terms. */
#include "bytecode/ast/constant.h"
#include "frontend/sema/template/internal.h"
#include "frontend/sema/transient.h"

#include <string.h>

static const Name *get_identifying_name(const TemplateTerm *term) {
    return term->kind == TERM_PARAMETER ? NULL : term->name;
}

static uint64_t hash_term(const TemplateTerm *term) {
    uint64_t hash = hash_pointer(term->kind, term->type);
    if (term->kind == TERM_TYPE) return hash;
    if (term->value) return hash_mix(hash, constant_hash(term->value));
    hash = hash_pointer(hash_mix(hash, term->tag), term->entity);
    hash = hash_pointer(hash, get_identifying_name(term));
    for (uint32_t i = 0; i < term->children.count; ++i)
        hash = hash_pointer(hash, term->children.items[i]);
    return hash;
}

bool terms_equal(TermList a, TermList b) {
    return a.count == b.count &&
           (!a.count || !memcmp(a.items, b.items, a.count * sizeof(TemplateTerm *)));
}

static bool is_same_term(const void *item, const void *key) {
    const TemplateTerm *a = item, *b = key;
    if (a->kind != b->kind || a->type != b->type || a->argument_kind != b->argument_kind)
        return false;
    if (a->value) return constant_equal(a->value, b->value);
    return a->tag == b->tag && a->entity == b->entity &&
           get_identifying_name(a) == get_identifying_name(b) &&
           terms_equal(a->children, b->children);
}

const TemplateTerm *term_intern(Sema *sema, const TemplateTerm *key) {
    HashSet *interned = &sema->templates->terms;
    uint64_t hash = hash_term(key);
    TemplateTerm *term = hash_set_find(interned, hash, is_same_term, key);
    if (term) return term;
    term = arena_copy(sema->arena, key, sizeof *key);
    uint32_t count = term->children.capacity = key->children.count;
    if (count)
        term->children.items =
            arena_copy(sema->arena, key->children.items, count * sizeof(TemplateTerm *));
    if (key->value) term->value = arena_copy(sema->arena, key->value, sizeof(Expr));
    if (key->excerpt) {
        term->excerpt = arena_copy(sema->arena, key->excerpt, sizeof(Excerpt));
        transient_keep(sema);
    }
    hash_set_add(sema->arena, interned, hash, term);
    return term;
}

const TemplateTerm *term_make_node(Sema *sema, uint64_t tag, TermList children) {
    return term_intern(sema, &(TemplateTerm){TERM_EXPRESSION, TEMPLATE_ARGUMENT_VALUE, true,
                                             .tag = tag, .children = children});
}

const TemplateTerm *term_make_type(Sema *sema, const Type *type) {
    return term_intern(
        sema, &(TemplateTerm){TERM_TYPE, TEMPLATE_ARGUMENT_TYPE, type->has_term, .type = type});
}

const TemplateTerm *term_make_value(Sema *sema, Expr *constant) {
    const Type *type = constant->is_glvalue ? type_get_lvalue_reference(constant->type)
                                            : constant->type->unqualified;
    return term_intern(sema, &(TemplateTerm){TERM_VALUE, TEMPLATE_ARGUMENT_VALUE, .type = type,
                                             .value = constant});
}

const TemplateTerm *term_make_integer(Sema *sema, const Type *type, Uint128 value) {
    Expr constant = {EXPR_INTEGER, .type = type->unqualified, .integer = type_wrap(type, value)};
    return term_make_value(sema, &constant);
}

const TemplateTerm *term_make_template(Sema *sema, Entity *template_entity) {
    const Template *template_ = template_entity->template_;
    if (template_entity->template_kind == TEMPLATE_PARAMETER) return template_->dependent;
    return term_intern(sema, &(TemplateTerm){TERM_TEMPLATE, TEMPLATE_ARGUMENT_TEMPLATE,
                                             template_->first.enclosing->is_dependent,
                                             .entity = template_->entity});
}

const TemplateTerm *term_make_pack(Sema *sema, TemplateArgumentKind argument_kind,
                                   TermList elements) {
    return term_intern(sema, &(TemplateTerm){TERM_PACK, argument_kind,
                                             terms_are_dependent(elements), .children = elements});
}

const TemplateTerm *term_make_expansion(Sema *sema, const TemplateTerm *repeated) {
    return term_intern(sema, &(TemplateTerm){TERM_EXPANSION, repeated->argument_kind, true,
                                             .children = {&repeated, 1}});
}

const TemplateTerm *type_as_term(const Type *type, TermKind kind) {
    return type->kind == TYPE_TERM && type->term->kind == kind ? type->term : NULL;
}

const TemplateTerm *term_make_parameter_type(Sema *sema, const Type *type) {
    const TemplateTerm *expansion = type_as_term(type, TERM_EXPANSION);
    return expansion ? expansion : term_make_type(sema, type);
}

const Type *make_term_type(Sema *sema, const TemplateTerm *term) {
    return term ? type_get_dependent(sema->program, &sema->supplier, term) : NULL;
}

const Type *get_unknown_type(Sema *sema) {
    return make_term_type(sema, term_make_node(sema, TAG_UNKNOWN, (TermList){0}));
}

const Type *make_dependent_local_type(Sema *sema, const Entity *tag) {
    return make_term_type(
        sema, term_intern(sema, &(TemplateTerm){TERM_EXPRESSION, TEMPLATE_ARGUMENT_VALUE, true,
                                                .tag = TAG_UNKNOWN, .entity = (Entity *)tag}));
}

const Type *make_dependent_expansion_type(Sema *sema, const Type *type) {
    return make_term_type(sema, term_make_expansion(sema, term_make_type(sema, type)));
}

void flatten_arguments(Sema *sema, TermList arguments, TermList *flat) {
    for (uint32_t i = 0; i < arguments.count; ++i) {
        if (arguments.items[i]->kind == TERM_PACK)
            flatten_arguments(sema, arguments.items[i]->children, flat);
        else
            scratch_push(sema, flat, arguments.items[i]);
    }
}

const Type *make_dependent_specialization(Sema *sema, const TemplateTerm *template_term,
                                          TermList arguments, const Type *known) {
    TemplateTerm key = {TERM_SPECIALIZATION, TEMPLATE_ARGUMENT_TYPE, true, .type = known};
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    scratch_push(sema, &key.children, template_term);
    flatten_arguments(sema, arguments, &key.children);
    const TemplateTerm *term = term_intern(sema, &key);
    arena_rewind(get_scratch_arena(sema), mark);
    return make_term_type(sema, term);
}

const Type *type_strip_alias(const Type *type) {
    const TemplateTerm *term = type_as_term(type, TERM_SPECIALIZATION);
    return term && term->type ? type_add_qualifiers(term->type, type->qualifiers) : type;
}

const Type *make_dependent_member_type(Sema *sema, const Type *qualifier, const Syntax *name) {
    const TemplateTerm *member =
        term_intern(sema, &(TemplateTerm){TERM_MEMBER, TEMPLATE_ARGUMENT_TEMPLATE, true,
                                          .type = qualifier->unqualified, .name = name->name});
    if (!(name->flags & SYN_HAS_ARGUMENTS)) return make_term_type(sema, member);
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    TermList arguments = {0};
    const Type *type = make_argument_terms(sema, name->id.arguments, &arguments)
                           ? make_dependent_specialization(sema, member, arguments, NULL)
                           : NULL;
    arena_rewind(get_scratch_arena(sema), mark);
    return type;
}

bool terms_are_dependent(TermList terms) {
    for (uint32_t i = 0; i < terms.count; ++i)
        if (terms.items[i] && terms.items[i]->is_dependent) return true;
    return false;
}

bool terms_have_expansion(TermList terms) {
    for (uint32_t i = 0; i < terms.count; ++i)
        if (terms.items[i]->kind == TERM_EXPANSION) return true;
    return false;
}

/* A search through a type for a term that `matches`. */
typedef struct TermSearch {
    bool (*matches)(const struct TermSearch *search, const TemplateTerm *term);
    const TemplateTerm *parameter;
    bool is_unexpanded;
} TermSearch;

static bool type_contains_match(const TermSearch *search, const Type *type) {
    while (type->has_term) {
        switch (type->kind) {
        case TYPE_TERM: return search->matches(search, type->term);
        case TYPE_ARRAY:
        case TYPE_COMPLEX:
            if (type->length_term && search->matches(search, type->length_term)) return true;
            type = type->element;
            break;
        case TYPE_FUNCTION: {
            const Signature *signature = type->signature;
            if (signature->noexcept_term && search->matches(search, signature->noexcept_term))
                return true;
            for (uint32_t i = 0; i < signature->param_count; ++i)
                if (type_contains_match(search, signature->params[i])) return true;
            type = signature->result;
            break;
        }
        default:
            if (type->owner && type_contains_match(search, type->owner)) return true;
            type = type->pointee;
        }
    }
    return false;
}

static bool is_non_placeholder(MAYBE_UNUSED const TermSearch *search, const TemplateTerm *term) {
    return term->kind != TERM_PLACEHOLDER;
}

bool type_is_dependent(const Type *type) {
    return type->has_term && type_contains_match(&(TermSearch){is_non_placeholder}, type);
}

static bool contains_parameter(const TermSearch *search, const TemplateTerm *term) {
    if (term == search->parameter) return true;
    if (!term->is_dependent || (search->is_unexpanded && term->kind == TERM_EXPANSION))
        return false;
    if (term->type && type_contains_match(search, term->type)) return true;
    for (uint32_t i = 0; i < term->children.count; ++i)
        if (contains_parameter(search, term->children.items[i])) return true;
    return false;
}

bool term_mentions(const TemplateTerm *term, const TemplateTerm *parameter, bool is_unexpanded) {
    return contains_parameter(&(TermSearch){contains_parameter, parameter, is_unexpanded}, term);
}

/* [temp.param]: one object for each value of a class type. */
static Expr *make_parameter_object(Sema *sema, Entity *constant, Expr *value) {
    const Type *type = type_add_qualifiers(constant->type, QUAL_CONST);
    Global *object = global_declare(sema->program, GLOBAL_TEMPORARY, NULL, type, value->loc);
    object->origin = sema_get_origin(sema, constant);
    object->is_readable = object->is_constexpr = true;
    object->initializer = value;
    return expr_make_global(object, value->loc);
}

static void init_constant_entity(Sema *sema, Entity *entity, const TemplateTerm *argument) {
    entity->kind = ENTITY_CONSTANT;
    if (argument->kind != TERM_VALUE) {
        bool has_type = argument->kind == TERM_PARAMETER && argument->type;
        entity->type = has_type ? argument->type : get_unknown_type(sema);
        entity->constant.term = argument;
    } else if (argument->type->kind == TYPE_RECORD) {
        entity->type = argument->type;
        entity->constant.value = make_parameter_object(sema, entity, argument->value);
    } else {
        entity->type = argument->type;
        entity->constant.value = argument->value;
    }
}

/* An entity that every parameter bound to one argument shares. */
typedef struct BoundEntity {
    Entity entity;
    const TemplateTerm *argument;
} BoundEntity;

Entity *get_argument_entity(Sema *sema, const TemplateTerm *argument) {
    if (argument->bound_entity) return argument->bound_entity;
    BoundEntity *bound_entity = ARENA_NEW(sema->arena, BoundEntity);
    bound_entity->argument = argument;
    Entity *entity = &bound_entity->entity;
    if (argument->argument_kind == TEMPLATE_ARGUMENT_TYPE) {
        entity->kind = ENTITY_ALIAS;
        entity->type = argument->type;
    } else if (argument->argument_kind == TEMPLATE_ARGUMENT_VALUE) {
        init_constant_entity(sema, entity, argument);
    } else if (argument->kind == TERM_TEMPLATE) {
        *entity = *argument->entity;
    } else {
        entity->kind = ENTITY_TEMPLATE;
        entity->template_kind = TEMPLATE_PARAMETER;
        entity->template_ = ARENA_NEW(sema->arena, Template);
        *entity->template_ = (Template){entity, .dependent = argument};
    }
    entity->is_template_argument = true;
    return ((TemplateTerm *)argument)->bound_entity = entity;
}

const TemplateTerm *get_bound_argument(const Entity *entity) {
    return entity->kind == ENTITY_PACK ? entity->pack.argument
                                       : ((const BoundEntity *)entity)->argument;
}
