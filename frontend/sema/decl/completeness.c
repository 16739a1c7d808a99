/* completeness.c: the contexts that require a complete type, [basic.types.general]. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/template.h"

bool type_try_complete(Sema *sema, const Type *type, Loc loc) {
    const Type *element = type->kind == TYPE_ARRAY ? type_get_innermost_element(type) : type;
    if (element->kind == TYPE_RECORD && get_class(element)->state == CLASS_DECLARED) {
        Entity *class_entity = get_class_entity(element);
        if (class_entity->specialization || class_entity->class_->is_templated ||
            class_entity->class_->definition.syntax ||
            (entity_is_member(class_entity) && class_entity->parent->class_->is_templated))
            instantiate_class(sema, class_entity, loc);
    }
    return type_is_complete(type) &&
           (element->kind != TYPE_RECORD ||
            class_definition_is_reachable(sema, get_class_entity(element)));
}

bool type_require_complete(Sema *sema, const Type *type, Loc loc) {
    if (type_try_complete(sema, type, loc)) return true;
    const Type *element = type_get_innermost_element(type);
    const Entity *tag = element->kind == TYPE_RECORD ? get_class_entity(element) : NULL;
    if ((tag && tag->is_invalid) || sema->errors.is_stopped) return sema_fail(sema);
    sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_incomplete_type, arg_type(type)));
    if (tag && !(type_is_complete(element) && class_definition_is_reachable(sema, tag)))
        sema_note(sema, entity_get_loc(sema, tag),
                  PARTIAL_DIAGNOSTIC(note_incomplete_declared, arg_entity(tag)));
    return false;
}

bool type_require_size(Sema *sema, const Type *type, Loc loc) {
    uint64_t nesting = sema->context->limits.nesting;
    if (type_get_rank(type) > nesting)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_too_many_bounds, arg_unsigned(nesting)));
    uint64_t largest = UINT64_MAX >> (65 - 8 * sema->program->target.pointer.size);
    if (type->kind != TYPE_ARRAY || type_get_size(type) <= largest) return true;
    return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_array_too_large, arg_type(type->element)));
}

bool type_require_object(Sema *sema, const Type *type, Loc loc) {
    if (!type_require_complete(sema, type, loc)) return false;
    const Type *element = type_get_innermost_element(type);
    if (element->kind != TYPE_RECORD || !type_is_abstract(sema, element))
        return type_require_size(sema, type, loc);
    sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_abstract_type, arg_type(element->unqualified)));
    const Function *pure =
        sema_accepts_notes(sema) ? record_get_pure_overrider(element->record) : NULL;
    if (pure)
        sema_note(sema, pure->loc, PARTIAL_DIAGNOSTIC(note_pure_function, arg_function(pure)));
    return false;
}
