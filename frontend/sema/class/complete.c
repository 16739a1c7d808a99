/* complete.c: class completion, and the members deferred until then, [class.mem.general]. */
#include "frontend/sema/c/types.h"
#include "frontend/sema/class/internal.h"
#include "frontend/sema/transient.h"

#include "frontend/sema/expr/exception_support.h"
#include "frontend/sema/overload/overload.h"
#include "frontend/sema/stmt/body.h"

static bool is_user_provided(const Entity *function) {
    return function->kind == ENTITY_TEMPLATE ||
           !function_has_flag(function, SYN_DEFAULTED | SYN_DELETED);
}

static bool has_no_parameters(const Entity *function) {
    if (!function->lazy) return function->type && !function->type->signature->param_count;
    return !syntax_get_function(function->lazy->declarator)->function.parameters;
}

bool has_defaulted_default_constructor(const Sema *sema, const Entity *class_entity) {
    const Binding *binding = scope_get_bindings(class_entity->members, sema->names.constructor);
    for (; binding; binding = binding->next)
        if (binding->entity->kind == ENTITY_FUNCTION &&
            function_has_flag(binding->entity, SYN_DEFAULTED) && has_no_parameters(binding->entity))
            return true;
    return !get_definition_data(class_entity)->declares_constructor;
}

/* Computed from the declarations alone, so that no constructor of a template is elaborated. */
bool has_trivial_default_constructor(const Sema *sema, const Entity *class_entity) {
    const Record *record = class_get_record(class_entity);
    if (record->is_dynamic || get_definition_data(class_entity)->has_member_initializer)
        return false;
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (!record->bases.items[i]->record->has_trivial_default_constructor) return false;
    for (uint32_t i = 0; i < record->fields.count && !skips_variant_members(sema, class_entity);
         ++i) {
        const Entity *subobject = get_element_class(record->fields.items[i]->type);
        if (subobject && !class_get_record(subobject)->has_trivial_default_constructor)
            return false;
    }
    return has_defaulted_default_constructor(sema, class_entity);
}

/* [class.default.ctor]: a member that needs an initializer deletes the default constructor. */
static bool has_member_needing_initializer(Sema *sema, const Record *record) {
    for (uint32_t i = 0; i < record->fields.count && !record->is_union; ++i) {
        const Type *type = type_get_innermost_element(record->fields.items[i]->type);
        if (type_is_reference(type) ||
            ((type->qualifiers & QUAL_CONST) && !type_is_const_default_constructible(sema, type)))
            return true;
    }
    return false;
}

static bool has_user_provided(Sema *sema, const Entity *class_entity, const Name *name) {
    for (const Binding *binding = scope_get_bindings(class_entity->members, name); binding;
         binding = binding->next) {
        Entity *function = binding->entity;
        if (!entity_is_overloadable(function) || !is_user_provided(function)) continue;
        if (name != sema->names.operators[TOKEN_EQUAL]) return true;
        if (function->kind == ENTITY_FUNCTION && entity_resolve(sema, function, NO_LOC) &&
            function->callable->special == SPECIAL_COPY_ASSIGNMENT)
            return true;
    }
    return false;
}

/* The Itanium ABI uses C++03's definition of POD. As in Clang, [[no_unique_address]] on a member
 * makes no difference. */
static bool is_pod_for_layout(Sema *sema, const Entity *class_entity) {
    const Record *record = class_get_record(class_entity);
    if (record->bases.count || record->virtuals.count ||
        get_definition_data(class_entity)->has_member_initializer)
        return false;
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        const Entity *subobject = get_element_class(field->type);
        if (field_is_padding(field)) continue;
        if (field->access != ACCESS_PUBLIC || type_is_reference(field->type) ||
            (subobject && !class_get_record(subobject)->is_pod_for_layout))
            return false;
    }
    return !has_user_provided(sema, class_entity, sema->names.constructor) &&
           !has_user_provided(sema, class_entity, sema->names.destructor) &&
           !has_user_provided(sema, class_entity, sema->names.operators[TOKEN_EQUAL]);
}

void class_complete(Sema *sema, Entity *class_entity) {
    Class *class_ = class_entity->class_;
    Record *record = class_->record;
    class_->definition_data->declares_constructor =
        scope_get_bindings(class_entity->members, sema->names.constructor) != NULL;
    class_select_destructor(sema, class_entity);
    class_find_overrides(sema, class_entity);
    record->is_pod_for_layout = is_pod_for_layout(sema, class_entity);
    if (!record_complete(record)) {
        sema_error(sema, record->loc,
                   PARTIAL_DIAGNOSTIC(msg_class_too_large, arg_entity(class_entity)));
        class_entity->is_invalid = true;
    }
    record->has_trivial_default_constructor = has_trivial_default_constructor(sema, class_entity) &&
                                              !has_member_needing_initializer(sema, record);
    record->has_operator_delete =
        scope_get_bindings(class_entity->members, sema->names.delete_) != NULL;
    for (uint32_t i = 0; i < record->bases.count; ++i)
        record->has_operator_delete |= record->bases.items[i]->record->has_operator_delete;
    class_->state = CLASS_COMPLETE;
    const Function *ambiguous =
        record->virtual_bases.count ? record_find_ambiguous_overrider(record) : NULL;
    if (ambiguous)
        sema_error(sema, record->loc,
                   PARTIAL_DIAGNOSTIC(msg_no_final_overrider, arg_function(ambiguous),
                                      arg_entity(class_entity)));
}

void class_read_attributes(Sema *sema, Entity *class_entity, const Syntax *tag) {
    attributes_read(sema, tag->tag.attributes, class_entity,
                    &get_definition_data(class_entity)->attributes);
}

static void lay_out(Sema *sema, Entity *class_entity, const Syntax *syntax) {
    Record *record = class_get_record(class_entity);
    class_read_attributes(sema, class_entity, syntax);
    Attributes attributes = get_definition_data(class_entity)->attributes;
    record->is_packed = attributes.is_packed;
    record->has_ms_bit_fields = attributes.has_ms_bit_fields;
    record->required_align = attributes.align;
    class_entity->class_->is_transparent = attributes.is_transparent;
    record->max_field_align = preprocessor_get_packing(sema->preprocessor, syntax->at);
    class_check_fields(sema, class_entity);
    class_imply_equality(sema, class_entity);
    adopt_if_standard_exception(sema, class_entity, get_definition_data(class_entity)->functions);
    class_complete(sema, class_entity);
    if (attributes.align && attributes.align < record->align && attributes.has_alignas)
        sema_error(sema, record->loc,
                   PARTIAL_DIAGNOSTIC(msg_alignment_too_weak, arg_unsigned(attributes.align),
                                      arg_unsigned(record->align), arg_entity(class_entity)));
}

/* Enumerators, member templates and using-declarations are declared elsewhere, [class.mem.general].
 */
static void check_own_name(Sema *sema, const Entity *class_entity) {
    const Binding *binding =
        class_entity->name ? scope_get_bindings(class_entity->members, class_entity->name) : NULL;
    for (; binding; binding = binding->next)
        if (binding->entity->kind == ENTITY_CONSTANT || binding->entity->kind == ENTITY_TEMPLATE ||
            (binding->is_using && binding->entity->kind != ENTITY_FIELD &&
             binding->entity->kind != ENTITY_DEPENDENT))
            sema_error(sema,
                       sema_token(sema, binding->is_using ? binding->visible_from - 1
                                                          : binding->entity->at)
                           ->loc,
                       PARTIAL_DIAGNOSTIC(msg_member_named_as_class, arg_name(class_entity->name)));
}

static void class_close(Sema *sema, Entity *class_entity, const Syntax *syntax) {
    sema->env.scope = class_entity->members;
    if (class_entity->class_->is_pattern)
        class_entity->class_->state = CLASS_COMPLETE;
    else
        lay_out(sema, class_entity, syntax);
    sema->env.scope = get_definition_data(class_entity)->enclosing;
}

static void check_deferred_member(Sema *sema, Entity *member) {
    if (member->is_invalid || (member->is_system && !sema->checks_system_bodies)) return;
    if (member->kind == ENTITY_FIELD) {
        check_member_initializer_now(sema, member);
        return;
    }
    const Callable *callable = member->callable;
    if (callable->source.exception.syntax) function_is_noexcept(sema, member, NO_LOC);
    if (callable->node->overrides.count) check_overrider_agrees(sema, member);
    if (callable->source.definition.syntax && !callable->defaulting.is_defaulted)
        function_require_body(sema, member, NO_LOC);
}

/* C23 lets a tag be defined again with the same members. */
static void merge_redefinition(Sema *sema, const Entity *redefinition, const Syntax *syntax) {
    Entity *earlier = get_definition_data(redefinition)->previous_definition;
    if (types_are_compatible(sema, earlier->type, redefinition->type))
        sema_add_memo(sema, syntax->at, earlier);
    else
        report_conflict(sema, entity_get_loc(sema, redefinition),
                        PARTIAL_DIAGNOSTIC(msg_redefinition, arg_entity(earlier)), earlier);
}

void class_end(Sema *sema, Entity *class_entity, const Syntax *syntax) {
    if (class_entity) entity_keep_syntax(sema, class_entity, syntax, NULL);
    transient_keep(sema);
    check_own_name(sema, class_entity);
    class_close(sema, class_entity, syntax);
    if (get_definition_data(class_entity)->previous_definition)
        merge_redefinition(sema, class_entity, syntax);
    const EntityList *deferred_members = &get_definition_data(class_entity)->deferred_members;
    const Scope *decl_scope = scope_get_declaration_target(sema->env.scope);
    bool is_nested =
        decl_scope->kind == SCOPE_CLASS && decl_scope->entity->class_->state == CLASS_BEING_DEFINED;
    check_pending_default_arguments(sema);
    for (uint32_t i = 0; i < deferred_members->count && !sema->errors.is_stopped; ++i) {
        if (is_nested)
            vec_push(sema->arena, &get_definition_data(decl_scope->entity)->deferred_members,
                     deferred_members->items[i]);
        else
            check_deferred_member(sema, deferred_members->items[i]);
    }
}

void class_define(Sema *sema, Entity *class_entity, const Syntax *syntax) {
    class_entity->members->parent = sema->env.scope;
    class_entity->class_->is_templated = true;
    class_open(sema, class_entity, syntax);
    for (const Syntax *member = syntax->tag.members; member && !sema->errors.is_stopped;
         member = member->next)
        declare(sema, member);
    class_entity->is_invalid |= sema->errors.is_stopped;
    class_close(sema, class_entity, syntax);
    if (class_entity->is_system) return;
    const FunctionList *virtuals = &get_definition_data(class_entity)->virtuals;
    for (uint32_t i = 0; i < virtuals->count; ++i)
        if (virtuals->items[i]->owner == class_get_record(class_entity))
            check_overrider_agrees(sema, virtuals->items[i]->origin.entity);
}
