/* virtual.c: which functions are virtual, and what they override, [class.virtual]. */
#include "frontend/sema/class/internal.h"

#include "frontend/sema/init/convert.h"
#include "frontend/sema/template/deduce.h"

static bool has_function(const FunctionList *list, const Function *function) {
    for (uint32_t i = 0; i < list->count; ++i)
        if (list->items[i] == function) return true;
    return false;
}

static FunctionList collect_inherited_virtuals(Sema *sema, const Record *record) {
    FunctionList all = {0};
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const FunctionList *from =
            &get_definition_data(record->bases.items[i]->record->origin.entity)->virtuals;
        for (uint32_t j = 0; j < from->count; ++j)
            if (!i || !has_function(&all, from->items[j]))
                vec_push(sema->arena, &all, from->items[j]);
    }
    return all;
}

static bool has_matching_signature(const Sema *sema, const Entity *function,
                                   const Function *other) {
    if (function->name != other->name) return false;
    Signature a = *function->type->signature;
    const Signature *b = other->type->signature;
    bool has_other_object = function->is_static || function->callable->has_explicit_object;
    if (function->callable->has_explicit_object) ++a.params, --a.param_count;
    if (function->name == sema->names.conversion && a.result != b->result) return false;
    return signatures_share_parameters(&a, b) &&
           (has_other_object || (a.this_qualifiers == b->this_qualifiers && a.ref == b->ref));
}

static bool report_bad_override(Sema *sema, const Entity *function, const Function *other,
                                const char *why) {
    sema_error(sema, entity_get_loc(sema, function),
               PARTIAL_DIAGNOSTIC(msg_bad_override, arg_entity(function), arg_function(other),
                                  arg_string(why)));
    sema_note(sema, other->loc, PARTIAL_DIAGNOSTIC(note_overridden));
    return false;
}

static bool check_result(Sema *sema, Entity *function, const Function *other) {
    const Type *own = function->type->signature->result, *old = other->type->signature->result;
    if (own == old) return true;
    Loc loc = entity_get_loc(sema, function);
    bool is_covariant = own->kind == old->kind &&
                        (own->kind == TYPE_POINTER || type_is_reference(own)) &&
                        own->qualifiers == old->qualifiers && own->pointee->kind == TYPE_RECORD &&
                        old->pointee->kind == TYPE_RECORD &&
                        !(own->pointee->qualifiers & ~old->pointee->qualifiers);
    if (is_covariant && own->pointee->record == old->pointee->record) return true;
    if (is_covariant && own->pointee->record != class_get_record(function->parent) &&
        !type_require_complete(sema, own->pointee, loc))
        return false;
    BasePath path = {0};
    if (is_covariant && record_derives_from(own->pointee->record, old->pointee->record))
        return find_accessible_base_path(sema, own->pointee, old->pointee, true, loc, &path);
    sema_error(sema, loc,
               PARTIAL_DIAGNOSTIC(msg_not_covariant, arg_entity(function), arg_type(own),
                                  arg_type(old), arg_function(other)));
    sema_note(sema, other->loc, PARTIAL_DIAGNOSTIC(note_overridden));
    return false;
}

static bool check_override(Sema *sema, Entity *function, const Function *other) {
    const Function *node = function->callable->node;
    if (node->kind == FUNCTION_FREE)
        return report_bad_override(sema, function, other, "it has no implicit object parameter");
    if (function_has_flag(other->origin.entity, SYN_FINAL))
        return report_bad_override(sema, function, other, "that is final");
    if (node->is_consteval != other->is_consteval)
        return report_bad_override(sema, function, other, "only one of them is consteval");
    return check_result(sema, function, other);
}

void check_overrider_agrees(Sema *sema, Entity *function) {
    const Function *node = function->callable->node;
    for (uint32_t i = 0; i < node->overrides.count; ++i) {
        const Function *other = node->overrides.items[i];
        Entity *overridden = other->origin.entity;
        resolve_defaulted_function(sema, function);
        resolve_defaulted_function(sema, overridden);
        if (function->callable->is_deleted != overridden->callable->is_deleted)
            report_bad_override(sema, function, other, "only one of them is deleted");
        else if (!function->callable->is_deleted &&
                 function_is_noexcept(sema, overridden, node->loc) &&
                 !function_is_noexcept(sema, function, node->loc))
            report_bad_override(sema, function, other, "that is noexcept, and this is not");
    }
}

static void report_overrides_nothing(Sema *sema, const Entity *function,
                                     const FunctionList *inherited) {
    if (function->parent->is_invalid) return;
    sema_error(sema, entity_get_loc(sema, function),
               PARTIAL_DIAGNOSTIC(msg_overrides_nothing, arg_signature(function)));
    for (uint32_t i = 0; i < inherited->count; ++i) {
        const Function *other = inherited->items[i];
        if (other->name == function->name)
            sema_note(sema, other->loc,
                      PARTIAL_DIAGNOSTIC(note_hidden_virtual, arg_signature(other->origin.entity)));
    }
}

static bool check_virtual(Sema *sema, const Entity *function) {
    Loc loc = entity_get_loc(sema, function);
    const Syntax *declarator = function->callable->source.declaration.syntax;
    if (class_get_record(function->parent)->is_union)
        return sema_error(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_union_cannot_have, arg_string("a virtual function")));
    const char *problem = NULL;
    if (declarator && declarator->declarator.constraint) problem = "a requires-clause";
    if (type_has_placeholder(function->type->signature->result)) problem = "a deduced return type";
    return !problem || sema_error(sema, loc,
                                  PARTIAL_DIAGNOSTIC(msg_virtual_cannot_have, arg_entity(function),
                                                     arg_string(problem)));
}

static bool may_be_virtual(const Entity *function, const FunctionList *inherited) {
    const Syntax *specifiers =
        function->lazy ? function->lazy->specifiers : function->callable->source.specifiers;
    if ((get_specifier_flags(specifiers) & SYN_VIRTUAL) ||
        function_has_flag(function, SYN_OVERRIDE | SYN_FINAL | SYN_PURE))
        return true;
    for (uint32_t i = 0; i < inherited->count; ++i)
        if (inherited->items[i]->name == function->name) return true;
    return false;
}

/* Removes the functions that `function` overrides from `inherited`. */
static void find_overridden(Sema *sema, Entity *function, FunctionList *inherited) {
    Function *node = function->callable->node;
    uint32_t kept = 0;
    bool is_valid = true;
    for (uint32_t i = 0; i < inherited->count; ++i) {
        Function *other = inherited->items[i];
        bool overrides = has_matching_signature(sema, function, other);
        if (overrides && !check_override(sema, function, other)) is_valid = overrides = false;
        if (overrides)
            vec_push(sema->arena, &node->overrides, other);
        else
            inherited->items[kept++] = other;
    }
    inherited->count = kept;
    Loc loc = entity_get_loc(sema, function);
    function->parent->is_invalid |= !is_valid;
    if (!is_valid) return;
    if (!node->overrides.count && function_has_flag(function, SYN_OVERRIDE))
        report_overrides_nothing(sema, function, inherited);
    else if (!node->overrides.count && !node->is_virtual &&
             function_has_flag(function, SYN_FINAL | SYN_PURE))
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_needs_virtual, arg_entity(function),
                                      arg_string(node->is_pure ? "pure" : "final")));
    else if ((node->overrides.count || node->is_virtual) && check_virtual(sema, function))
        record_add_virtual(class_get_record(function->parent), node);
}

static bool inherits_assignment(const Sema *sema, const FunctionList *inherited, const Type *from) {
    for (uint32_t i = 0; i < inherited->count; ++i) {
        const Function *function = inherited->items[i];
        if (function->name == sema->names.operators[TOKEN_EQUAL] &&
            type_without_reference(function->type->signature->params[0])->unqualified == from)
            return true;
    }
    return false;
}

void class_find_overrides(Sema *sema, Entity *class_entity) {
    ClassDefinitionData *definition_data = get_definition_data(class_entity);
    const Record *record = class_get_record(class_entity);
    FunctionList visible = collect_inherited_virtuals(sema, record);
    for (uint32_t i = 0; i < definition_data->functions.count; ++i) {
        Entity *function = definition_data->functions.items[i];
        bool is_unselected_destructor =
            function->name == sema->names.destructor && function != definition_data->destructor;
        if (!is_unselected_destructor && may_be_virtual(function, &visible) &&
            entity_resolve(sema, function, record->loc))
            find_overridden(sema, function, &visible);
    }
    if (inherits_assignment(sema, &visible, class_entity->type)) {
        EntityList implicit = declare_assignments_early(sema, class_entity);
        for (uint32_t i = 0; i < implicit.count; ++i)
            find_overridden(sema, implicit.items[i], &visible);
    }
    for (uint32_t i = 0; i < record->virtuals.count; ++i)
        vec_push(sema->arena, &visible, record->virtuals.items[i]);
    definition_data->virtuals = visible;
}
