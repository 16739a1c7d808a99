/* field.c: non-static data members, bit-fields and anonymous members, [class.mem], [class.bit],
 * [class.union.anon]. */
#include "frontend/sema/c/declaration.h"
#include "frontend/sema/class/internal.h"

#include "frontend/sema/expr/constant.h"
#include "frontend/sema/template/deduce.h"

static void attach_node(Sema *sema, Entity *class_entity, Entity *field) {
    Field *node = record_add_field(class_get_record(class_entity), field->name, field->type,
                                   entity_get_loc(sema, field));
    node->origin = sema_get_origin(sema, field);
    node->access = field->access;
    field->field.node = node;
    vec_push(sema->arena, &class_entity->class_->fields, field);
}

Entity *class_add_field(Sema *sema, Entity *class_entity, const Name *name, const Type *type,
                        TokenIndex at) {
    Entity *field = entity_new(sema, ENTITY_FIELD, name, at);
    field->parent = class_entity;
    field->access = class_entity->class_->current_access;
    field->type = type;
    attach_node(sema, class_entity, field);
    if (name) scope_bind(sema, class_entity->members, name, field);
    return field;
}

static bool check_field_type(Sema *sema, const Entity *field, const Syntax *specifiers) {
    const Type *type = field->type;
    Loc loc = entity_get_loc(sema, field);
    SyntaxFlags forbidden = SYN_TYPEDEF | SYN_STATIC | SYN_EXTERN | SYN_THREAD_LOCAL |
                            SYN_REGISTER | SYN_INLINE | SYN_VIRTUAL | SYN_EXPLICIT | SYN_CONSTEXPR |
                            SYN_CONSTEVAL | SYN_CONSTINIT;
    if (!specifiers_forbid(sema, specifiers, forbidden, "a non-static data member", loc))
        return false;
    if (type_has_placeholder(type) || type->kind == TYPE_FUNCTION)
        return sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(
                msg_bad_field_type, arg_entity(field),
                arg_string(type->kind == TYPE_FUNCTION ? "a function type" : "a deduced type")));
    if (!sema->language.is_c && type_is_variably_modified(type))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_bad_field_type, arg_entity(field),
                                             arg_string("a variably modified type")));
    if ((specifiers->flags & SYN_MUTABLE) &&
        (type_is_reference(type) || (type_get_innermost_element(type)->qualifiers & QUAL_CONST)))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_bad_mutable, arg_entity(field), arg_type(type)));
    if (type->has_term && !type_is_reference(type)) return true;
    if (!type_is_reference(type))
        return type_require_object(sema, type_is_unbounded_array(type) ? type->element : type, loc);
    return !class_get_record(field->parent)->is_union ||
           sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_union_cannot_have, arg_string("a reference member")));
}

static bool check_bit_field_type(Sema *sema, const Entity *field) {
    const Type *type = field->type;
    return type_is_integral(type) || type->kind == TYPE_ENUM ||
           sema_error(sema, entity_get_loc(sema, field),
                      PARTIAL_DIAGNOSTIC(msg_bit_field_type, arg_type(type)));
}

void check_pattern_field(Sema *sema, const Entity *field, const Syntax *specifiers,
                         const Syntax *declarator) {
    if (check_field_type(sema, field, specifiers) && declarator->declarator.width &&
        !field->type->has_term)
        check_bit_field_type(sema, field);
}

static bool read_width(Sema *sema, const Entity *field, const Syntax *syntax, uint32_t *width) {
    const Type *type = field->type;
    Loc loc = entity_get_loc(sema, field);
    if (!check_bit_field_type(sema, field)) return false;
    const Expr *value = elaborate_integer_constant(sema, syntax, NULL, "bit-field width");
    if (!value) return false;
    const char *problem = NULL;
    if (type_get_representation(value->type)->is_signed && (Int128)value->integer < 0)
        problem = "is negative";
    else if (!value->integer && field->name)
        problem = "is zero, which only an unnamed one may have";
    else if (value->integer >
             (sema->language.is_c ? type_get_representation(type)->width : INT32_MAX))
        problem = "exceeds that of its type";
    *width = (uint32_t)value->integer;
    return !problem ||
           sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_bit_field_width, arg_string(problem)));
}

bool check_alignment_suffices(Sema *sema, uint32_t align, const Type *type, Loc loc) {
    return !align || type->has_term || !type_is_complete(type) || align >= type_align(type) ||
           sema_error(sema, loc,
                      PARTIAL_DIAGNOSTIC(msg_alignment_too_weak, arg_unsigned(align),
                                         arg_unsigned(type_align(type)), arg_type(type)));
}

static void check_alignas(Sema *sema, const Field *node) {
    if (node->is_bit_field)
        sema_error(sema, node->loc, PARTIAL_DIAGNOSTIC(msg_aligned_bit_field));
    else
        check_alignment_suffices(sema, node->required_align, node->type, node->loc);
}

static void apply_attributes(Sema *sema, Field *node, const Syntax *specifiers,
                             const Syntax *declarator) {
    Attributes attributes = {0};
    Entity *field = node->origin.entity;
    attributes_read_declaration(sema, field, specifiers, declarator, &attributes);
    node->required_align = attributes.align;
    node->is_packed = attributes.is_packed;
    node->type_align = get_declared_type_alignment(sema, field);
    node->may_overlap = attributes.may_overlap;
    node->is_mutable = (specifiers->flags & SYN_MUTABLE) != 0;
    if (!field->is_system && attributes.has_alignas) check_alignas(sema, node);
}

static bool define_field(Sema *sema, Entity *class_entity, Entity *field, const Syntax *specifiers,
                         const Syntax *declarator) {
    const Syntax *width_syntax = declarator->declarator.width;
    uint32_t width = 0;
    if (!field->type || !check_field_type(sema, field, specifiers) ||
        (width_syntax && !read_width(sema, field, width_syntax, &width)))
        return false;
    if (sema->language.is_c && !check_c_member(sema, field, specifiers, declarator)) return false;
    if (field->field.initializer.syntax && !field->name)
        return sema_error(sema, entity_get_loc(sema, field),
                          PARTIAL_DIAGNOSTIC(msg_unnamed_bit_field_initializer));
    if (field->field.initializer.syntax && type_is_unbounded_array(field->type))
        return sema_error(sema, entity_get_loc(sema, field),
                          PARTIAL_DIAGNOSTIC(msg_bad_field_type, arg_entity(field),
                                             arg_string("its bound deduced from an initializer")));
    if (field->field.initializer.syntax && sema->language.is_c)
        return sema_error(sema, entity_get_loc(sema, field),
                          PARTIAL_DIAGNOSTIC(msg_field_initializer_in_c));
    attach_node(sema, class_entity, field);
    field->field.node->is_bit_field = width_syntax != NULL;
    field->field.node->bit_width = width;
    apply_attributes(sema, field->field.node, specifiers, declarator);
    entity_keep_syntax(sema, field, specifiers, declarator);
    const Entity *subobject = get_element_class(field->type);
    class_entity->is_invalid |= subobject && subobject->is_invalid;
    return true;
}

void declare_field(Sema *sema, Entity *class_entity, const Syntax *specifiers,
                   const Syntax *declarator, const Type *type) {
    const Syntax *id = declarator->declarator.name;
    ClassDefinitionData *definition_data = get_definition_data(class_entity);
    Entity *field = member_new(sema, ENTITY_FIELD, id ? id->name : NULL, specifiers, declarator);
    if (declarator->declarator.initializer) {
        field->field.initializer = (ScopedSyntax){declarator, sema->env.scope};
        definition_data->has_member_initializer = true;
        if (!class_entity->class_->is_templated)
            vec_push(sema->arena, &definition_data->deferred_members, field);
    }
    if (class_entity->class_->is_pattern) {
        vec_push(sema->arena, &class_entity->class_->fields, field);
    } else {
        field->lazy = NULL;
        field->type = type;
        field->dependence = get_type_dependence(sema, specifiers, declarator);
        field->is_invalid = !define_field(sema, class_entity, field, specifiers, declarator);
        class_entity->is_invalid |= field->is_invalid;
    }
    member_bind(sema, field, declarator->range.end);
}

static void inject_member(Sema *sema, Entity *holder, Entity *inner) {
    if (!inner->name) return;
    Entity *member = arena_copy(sema->arena, inner, sizeof *inner);
    member->parent = holder->parent;
    member->access = holder->access;
    member->field.anonymous = holder;
    member->field.inner = inner;
    if (member->name == member->parent->name && !sema->language.is_c)
        sema_error(sema, entity_get_loc(sema, member),
                   PARTIAL_DIAGNOSTIC(msg_member_named_as_class, arg_name(member->name)));
    if (member_bind(sema, member, member->at + 1))
        vec_push(sema->arena, &get_definition_data(holder->parent)->injected, member);
}

void declare_anonymous_member(Sema *sema, Entity *class_entity, const Syntax *specifiers,
                              Entity *anonymous) {
    check_anonymous_class(sema, anonymous, specifiers->specifiers.type);
    anonymous->class_->is_anonymous = true;
    class_entity->is_invalid |= anonymous->is_invalid;
    Entity *holder = entity_new(sema, ENTITY_FIELD, NULL, anonymous->at);
    holder->type = type_add_qualifiers(anonymous->type, get_flag_qualifiers(specifiers->flags));
    if (class_entity->class_->is_pattern) {
        vec_push(sema->arena, &class_entity->class_->fields, holder);
    } else {
        attach_node(sema, class_entity, holder);
        apply_attributes(sema, holder->field.node, specifiers, NULL);
        /* Nothing destroys a variant member implicitly, [class.dtor]. */
        if (class_get_record(anonymous)->is_union) class_get_record(anonymous)->destructor = NULL;
    }
    const ClassDefinitionData *inner = get_definition_data(anonymous);
    get_definition_data(class_entity)->has_member_initializer |= inner->has_member_initializer;
    for (uint32_t i = 0; i < anonymous->class_->fields.count; ++i)
        inject_member(sema, holder, anonymous->class_->fields.items[i]);
    for (uint32_t i = 0; i < inner->injected.count; ++i)
        inject_member(sema, holder, inner->injected.items[i]);
}

static void find_flexible_member(Entity *class_entity) {
    ClassDefinitionData *data = get_definition_data(class_entity);
    const Record *record = class_get_record(class_entity);
    for (uint32_t i = 0; i < record->fields.count && !data->flexible_member; ++i) {
        const Field *field = record->fields.items[i];
        if (type_is_unbounded_array(field->type)) data->flexible_member = field;
        if (field->type->kind == TYPE_RECORD) {
            const ClassDefinitionData *inner = get_definition_data(get_class_entity(field->type));
            data->flexible_member = inner->flexible_member;
            data->is_flexible_member_followed = inner->is_flexible_member_followed;
        }
        if (data->flexible_member && !record->is_union && i + 1 < record->fields.count)
            data->is_flexible_member_followed = true;
    }
}

/* Nothing that takes storage may follow a base's flexible array member. */
static void check_bases_have_fixed_size(Sema *sema, const Record *record) {
    bool is_followed = record->fields.count != 0;
    for (uint32_t i = record->bases.count; i--;) {
        const Record *base = record->bases.items[i]->record;
        const ClassDefinitionData *data = get_definition_data(get_class_entity(base->type));
        if (data->flexible_member && (is_followed || data->is_flexible_member_followed))
            sema_error(
                sema, record->loc,
                PARTIAL_DIAGNOSTIC(msg_flexible_not_last, arg_name(data->flexible_member->name)));
        is_followed |= !base->is_empty;
    }
}

void class_check_fields(Sema *sema, Entity *class_entity) {
    const EntityList *fields = &class_entity->class_->fields;
    const Record *record = class_get_record(class_entity);
    const Entity *initialized = NULL;
    bool has_constructor =
        scope_get_bindings(class_entity->members, sema->names.constructor) != NULL;
    if (!class_entity->is_system) check_bases_have_fixed_size(sema, record);
    for (uint32_t i = 0; i < fields->count; ++i) {
        const Entity *field = fields->items[i];
        Loc loc = entity_get_loc(sema, field);
        if (type_is_unbounded_array(field->type) && i + 1 < fields->count && !record->is_union) {
            sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_flexible_not_last, arg_entity(field)));
            field->field.node->type = type_get_array(field->type->element, 1);
            class_entity->is_invalid = true;
        }
        if (field->name && field->name == class_entity->name && has_constructor)
            sema_error(sema, loc,
                       PARTIAL_DIAGNOSTIC(msg_member_named_as_class, arg_name(field->name)));
        if (!record->is_union || !has_default_value(field)) continue;
        if (initialized)
            sema_error(sema, loc,
                       PARTIAL_DIAGNOSTIC(msg_two_default_members, arg_entity(initialized),
                                          arg_entity(field)));
        initialized = field;
    }
    find_flexible_member(class_entity);
}

static void add_members(Sema *sema, const Entity *class_entity, const Entity *variant_of,
                        SubobjectList *list) {
    const EntityList *fields = &class_entity->class_->fields;
    if (class_get_record(class_entity)->is_union) variant_of = class_entity;
    for (uint32_t i = 0; i < fields->count; ++i) {
        Entity *field = fields->items[i];
        const Entity *anonymous = get_anonymous_class(field);
        if (anonymous)
            add_members(sema, anonymous, variant_of, list);
        else if (!field_is_padding(field->field.node))
            vec_push(sema->arena, list, (Subobject){field->type, NULL, field, variant_of});
    }
}

SubobjectList class_get_subobjects(Sema *sema, Entity *class_entity) {
    const Record *record = class_get_record(class_entity);
    /* An incomplete class lacks its virtual bases and later members, so its list is not cached. */
    SubobjectList partial = {0};
    SubobjectList *list =
        record->is_complete ? &get_definition_data(class_entity)->subobjects : &partial;
    if (list->count) return *list;
    for (uint32_t i = 0; i < record->virtual_bases.count; ++i) {
        const Base *base = record->virtual_bases.items[i];
        vec_push(sema->arena, list, (Subobject){base->record->type, base});
    }
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *base = record->bases.items[i];
        if (!base->is_virtual) vec_push(sema->arena, list, (Subobject){base->record->type, base});
    }
    add_members(sema, class_entity, NULL, list);
    return *list;
}
