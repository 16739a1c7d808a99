/* attribute.c: the attributes of declarations. */
#include "frontend/sema/attribute/attribute.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/name/scope.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/term.h"

#include "frontend/sema/attribute/messages.def"

enum { MAX_ALIGNMENT = 1 << 28 };

static bool raise_alignment(Sema *sema, const Syntax *operand, Attributes *attributes) {
    if (syntax_is_dependent(sema, operand)) return true;
    Loc loc = sema_loc(sema, operand);
    Uint128 align = 0;
    if (operand->kind == SYNTAX_TYPE_ID) {
        const Type *type = elaborate_undeduced_type(sema, operand, "the operand of 'alignas'");
        if (!type) return false;
        const Type *whole = type_without_reference(type);
        type = type_get_innermost_element(whole);
        if (!type_require_complete(sema, type, loc)) return false;
        align = get_written_type_alignment(sema, operand, whole);
        if (!align) align = type_align(type);
    } else {
        const Expr *value = elaborate_integer_constant(sema, operand, NULL, "alignment");
        if (!value) return false;
        align = value->integer;
    }
    if (align > MAX_ALIGNMENT || (align & (align - 1)))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_bad_alignment, arg_unsigned(MAX_ALIGNMENT)));
    if (align > attributes->align) attributes->align = (uint32_t)align;
    return true;
}

static bool read_alignas(Sema *sema, const Syntax *operand, Attributes *attributes) {
    if (!operand || syntax_is_dependent(sema, operand)) return true;
    ScopedSyntaxList elements = {0};
    bool is_valid = expand_list(sema, operand, &elements);
    Scope *outer = sema->env.scope;
    for (uint32_t i = 0; is_valid && i < elements.count; ++i) {
        sema->env.scope = elements.items[i].scope;
        is_valid = raise_alignment(sema, elements.items[i].syntax, attributes);
    }
    sema->env.scope = outer;
    return is_valid;
}

static bool read_aligned(Sema *sema, const Syntax *tokens, Attributes *attributes) {
    if (tokens && tokens->range.begin < tokens->range.end) {
        const Syntax *operand = parse_tokens(sema, tokens->range, FRAGMENT_EXPRESSION);
        return operand && raise_alignment(sema, operand, attributes);
    }
    uint32_t largest = sema->program->target.max_alignment;
    if (largest > attributes->align) attributes->align = largest;
    return true;
}

/* GCC calls the function in a constant evaluation, and Clang does not. */
static void forbid_evaluating_cleanup(Sema *sema, const Entity *entity) {
    if (entity->kind != ENTITY_VARIABLE || !entity->variable->local || !sema->env.body) return;
    body_emit(sema, stmt_make_expression(expr_make_fail(
                        sema_get_basic_type(sema, BASIC_VOID), false, REASON_UNSUPPORTED,
                        "attribute 'cleanup' is not supported in a constant evaluation",
                        entity_get_loc(sema, entity))));
}

static bool report_mismatch(Sema *sema, const Entity *entity, AttributeKind kind, Loc loc) {
    return sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_attribute_mismatch,
                                         arg_string(attribute_get_info(kind)->name),
                                         arg_entity(entity)));
}

/* GCC only warns of a mismatch for anything but a class or an explicit specialization. */
static bool read_visibility(Sema *sema, const Syntax *attribute, const Entity *entity,
                            Attributes *attributes) {
    if (entity->kind != ENTITY_CLASS || entity->is_system || !attribute->operand) return true;
    const Name *earlier = attributes->visibility;
    attributes->visibility = sema_token(sema, attribute->operand->range.begin)->spelling;
    return !earlier || earlier == attributes->visibility ||
           report_mismatch(sema, entity, ATTRIBUTE_VISIBILITY, sema_loc(sema, attribute));
}

static bool read_attribute(Sema *sema, const Syntax *attribute, Entity *entity,
                           Attributes *attributes) {
    switch (attribute_get_kind(attribute)) {
    case ATTRIBUTE_ALIGNAS:
        attributes->has_alignas = true;
        return read_alignas(sema, attribute->operand, attributes);
    case ATTRIBUTE_ALIGNED: return read_aligned(sema, attribute->operand, attributes);
    case ATTRIBUTE_VISIBILITY: return read_visibility(sema, attribute, entity, attributes);
    case ATTRIBUTE_PACKED: attributes->is_packed = true; break;
    case ATTRIBUTE_MS_STRUCT: attributes->has_ms_bit_fields = true; break;
    case ATTRIBUTE_NO_UNIQUE_ADDRESS: attributes->may_overlap = true; break;
    case ATTRIBUTE_TRANSPARENT_UNION: attributes->is_transparent = true; break;
    case ATTRIBUTE_WEAK:
    case ATTRIBUTE_WEAKREF: attributes->is_weak = true; break;
    case ATTRIBUTE_UNAVAILABLE: entity->is_unavailable = sema->has_unavailable = true; break;
    case ATTRIBUTE_CLEANUP: forbid_evaluating_cleanup(sema, entity); break;
    case ATTRIBUTE_REQUIRE_CONSTANT_INITIALIZATION:
        if (entity->kind == ENTITY_VARIABLE && entity->variable->global && !sema->language.is_c)
            entity->variable->is_constinit = true;
        break;
    default: return !entity->type || check_attribute_supported(sema, attribute, entity->type);
    }
    return true;
}

bool attributes_read(Sema *sema, const Syntax *list, Entity *entity, Attributes *attributes) {
    bool is_valid = true;
    FOR_SYNTAX (attribute, list)
        is_valid &= attribute_check(sema, attribute, entity) &&
                    read_attribute(sema, attribute, entity, attributes);
    return is_valid;
}

/* Only the whole declaration shows whether it is unavailable too, and so may name such a type. */
static bool check_type_available(Sema *sema, const Entity *entity, const Syntax *specifiers) {
    const Syntax *name = specifiers ? specifiers->specifiers.type : NULL;
    if (name && name->kind == SYNTAX_ELABORATED) name = name->tag.name;
    if (!name || name->kind != SYNTAX_NAME || entity->is_unavailable ||
        (entity->kind == ENTITY_VARIABLE && entity->variable->is_parameter))
        return true;
    LookupResult found = lookup_name(sema, name, NULL, LOOKUP_TYPE, NULL);
    const Entity *named = lookup_get_entity(&found);
    return !named || check_entity_available(sema, named, sema_loc(sema, name));
}

static bool read_both_lists(Sema *sema, Entity *entity, const Syntax *specifiers,
                            const Syntax *declarator, Attributes *attributes) {
    return (!specifiers ||
            attributes_read(sema, specifiers->specifiers.attributes, entity, attributes)) &&
           (!declarator ||
            attributes_read(sema, declarator->declarator.attributes, entity, attributes));
}

bool attributes_read_alias_template(Sema *sema, const Specialization *alias,
                                    const Syntax *specifiers, const Syntax *declarator,
                                    const Type *type) {
    Attributes attributes = {0};
    return read_both_lists(sema, alias->primary, specifiers, declarator, &attributes) &&
           record_type_alignments(sema, alias, type, attributes.align, specifiers,
                                  entity_get_loc(sema, alias->primary));
}

bool attributes_read_declaration(Sema *sema, Entity *entity, const Syntax *specifiers,
                                 const Syntax *declarator, Attributes *attributes) {
    if (declaration_has_attributes(specifiers, declarator) &&
        !read_both_lists(sema, entity, specifiers, declarator, attributes))
        return false;
    if (sema->has_unavailable && !check_type_available(sema, entity, specifiers)) return false;
    uint32_t own_align = entity->kind == ENTITY_ALIAS ? attributes->align : 0;
    return record_type_alignments(sema, entity, entity->type, own_align, specifiers,
                                  entity_get_loc(sema, entity));
}

bool check_entity_available(Sema *sema, const Entity *entity, Loc loc) {
    if (!entity->is_unavailable) return true;
    for (const Scope *scope = sema->env.scope; scope; scope = scope->parent)
        if (scope->entity && scope->entity->is_unavailable) return true;
    sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_unavailable, arg_entity(entity)));
    sema_note(sema, entity_get_loc(sema, entity),
              PARTIAL_DIAGNOSTIC(note_unavailable_here, arg_entity(entity)));
    return false;
}

const Syntax *function_find_attribute(const Entity *function, AttributeKind kind) {
    const Callable *callable = function->callable;
    return declaration_find_attribute(callable->source.specifiers,
                                      callable->source.declaration.syntax, kind);
}

/* The token of the first argument, or NULL. */
static const Name *get_first_argument(const Sema *sema, const Entity *function,
                                      AttributeKind kind) {
    const Syntax *attribute = function_find_attribute(function, kind);
    if (!attribute || !attribute->operand) return NULL;
    return sema_token(sema, attribute->operand->range.begin)->spelling;
}

static bool have_different_arguments(const Sema *sema, const Entity *earlier, const Entity *later,
                                     AttributeKind kind) {
    const Name *first = get_first_argument(sema, earlier, kind);
    const Name *second = first ? get_first_argument(sema, later, kind) : NULL;
    return second && first != second;
}

bool check_redeclared_attributes(Sema *sema, const Entity *earlier, const Entity *later) {
    Loc loc = entity_get_loc(sema, later);
    bool defines_version = earlier->callable->source.definition.syntax &&
                           later->callable->source.definition.syntax &&
                           function_find_attribute(later, ATTRIBUTE_TARGET);
    if (defines_version || have_different_arguments(sema, earlier, later, ATTRIBUTE_TARGET))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_multiversioning, arg_entity(later)));
    if (later->is_system || earlier->callable->is_implicit) return true;
    if (function_find_attribute(later, ATTRIBUTE_ABI_TAG) &&
        !function_find_attribute(earlier, ATTRIBUTE_ABI_TAG))
        return report_mismatch(sema, later, ATTRIBUTE_ABI_TAG, loc);
    /* A later declaration may leave the calling convention out, but not change it. */
    const Name *convention = later->type->signature->convention;
    if (convention && convention != earlier->type->signature->convention)
        return sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_attribute_mismatch, arg_name(convention), arg_entity(later)));
    return true;
}

bool check_specialization_attributes(Sema *sema, const Entity *function, const Entity *declared) {
    const Name *visibility = get_first_argument(sema, declared, ATTRIBUTE_VISIBILITY);
    if (!visibility) return true;
    Map *visibilities = &get_declaration_state(sema)->visibilities;
    const Name *earlier = map_get(visibilities, function);
    map_put(sema->arena, visibilities, function, (void *)visibility);
    return !earlier || earlier == visibility ||
           report_mismatch(sema, function, ATTRIBUTE_VISIBILITY, entity_get_loc(sema, declared));
}
