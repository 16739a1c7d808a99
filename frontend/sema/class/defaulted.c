/* defaulted.c: whether a defaulted special member is deleted, trivial or noexcept, which its
 * class's subobjects decide, [class.default.ctor], [class.copy.ctor], [class.copy.assign],
 * [class.dtor]. */
#include "frontend/sema/class/internal.h"

#include "frontend/sema/expr/expression.h"

void function_delete(Sema *sema, Entity *function, Deletion deletion) {
    function->callable->is_deleted = function->callable->defaulting.is_resolved = true;
    function->callable->body = BODY_ABSENT;
    map_put(sema->arena, &get_classes_state(sema)->deletions, function,
            arena_copy(sema->arena, &deletion, sizeof deletion));
}

void function_delete_for_error(Sema *sema, Entity *function, const SfinaeTrap *trap) {
    function_delete(sema, function,
                    (Deletion){function->callable->node->loc,
                               *PARTIAL_DIAGNOSTIC(note_deleted_by_error, arg_entity(function)),
                               NULL, trap->loc,
                               trap->has_diagnostic ? trap->partial : (PartialDiagnostic){0}});
}

void class_explain_deletion(Sema *sema, Entity *function) {
    while (function && sema_accepts_notes(sema)) {
        const Deletion *deletion = map_get(&get_classes_state(sema)->deletions, function);
        if (!deletion) return;
        sema_note(sema, deletion->loc, &deletion->partial);
        if (deletion->error.message) sema_note(sema, deletion->error_loc, &deletion->error);
        function = deletion->cause;
    }
}

bool enter_implicit_function(Sema *sema, InstantiationContext *instantiation, Entity *function,
                             Entity *class_entity) {
    Scope *scope = scope_new(sema, SCOPE_FUNCTION, class_entity->members, function);
    if (!instantiation_context_begin(sema, instantiation, scope, NO_LOC, NULL)) return false;
    sema->env.function = function;
    return true;
}

/* The reference type from which a copy or move function initializes or assigns a subobject. */
static const Type *get_subobject_source(const Entity *function, const Type *subobject,
                                        bool is_mutable) {
    const Type *source = special_get_source_type(function);
    Qualifiers qualifiers = source->pointee->qualifiers & ~(is_mutable ? QUAL_CONST : 0);
    subobject = type_add_qualifiers(subobject, qualifiers);
    return source->kind == TYPE_RVALUE_REFERENCE ? type_get_rvalue_reference(subobject)
                                                 : type_get_lvalue_reference(subobject);
}

static bool is_assignment(const Entity *function) {
    return function->callable->node->kind == FUNCTION_METHOD;
}

static bool initializes_by_default(const Entity *function) {
    return function->callable->special == SPECIAL_DEFAULT_CONSTRUCTOR ||
           function->callable->inherited_from;
}

static bool is_direct_base(const Record *record, const Base *base) {
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (record->bases.items[i]->record == base->record && record->bases.items[i]->is_virtual)
            return true;
    return false;
}

/* An assignment affects only direct bases; an abstract class never constructs its virtual bases. */
static bool affects_subobject(Sema *sema, const Entity *function, const Subobject *subobject) {
    if (!subobject->base || !subobject->base->is_virtual) return true;
    if (is_assignment(function))
        return is_direct_base(class_get_record(function->parent), subobject->base);
    return !type_is_abstract(sema, function->parent->type);
}

static bool has_initializer(const Entity *function, const Subobject *subobject) {
    return initializes_by_default(function) && subobject->field &&
           subobject->field->field.initializer.syntax;
}

/* The function that the defaulted one would call for a subobject of class type. */
static OverloadResult choose_for_subobject(Sema *sema, Entity *function, const Subobject *subobject,
                                           FoundDecl *chosen) {
    const Type *type = type_get_innermost_element(subobject->type);
    Entity *subobject_class = get_class_entity(type);
    Loc loc = entity_get_loc(sema, function);
    if (function->callable->special == SPECIAL_DESTRUCTOR) {
        Entity *destructor = class_get_destructor(sema, type);
        *chosen = (FoundDecl){destructor, subobject_class, destructor->access};
        return OVERLOAD_SUCCESS;
    }
    Entity *inherited = subobject->base && function->callable->inherited_from
                            ? find_inherited_constructor(sema, function, subobject->base)
                            : NULL;
    if (inherited) {
        *chosen = (FoundDecl){inherited, subobject_class, ACCESS_PUBLIC};
        return OVERLOAD_SUCCESS;
    }
    Operand source = {0};
    OperandList args = {&source, 0, 1};
    if (!initializes_by_default(function))
        args.items[args.count++] = make_declval_operand(
            get_subobject_source(function, type,
                                 subobject->field && subobject->field->field.node->is_mutable),
            loc);
    if (!is_assignment(function)) {
        OverloadResult outcome = choose_constructor(sema, type->unqualified, args, loc, chosen);
        if (outcome == OVERLOAD_SUCCESS && chosen->entity->parent != subobject_class)
            chosen->entity =
                class_get_inheriting_constructor(sema, subobject_class, chosen->entity);
        return outcome;
    }
    LookupResult found =
        lookup_in(sema, subobject_class, function->name, ANYWHERE, LOOKUP_ANY, loc);
    return choose_function(sema, &found, make_declval_operand(type_get_lvalue_reference(type), loc),
                           args, loc, chosen);
}

/* A base's protected members are used through the derived class, [class.protected]. */
static bool check_subobject_access(Sema *sema, const Entity *owner, const Subobject *subobject,
                                   FoundDecl match, Loc loc) {
    const Type *type = type_get_innermost_element(subobject->type);
    return access_check_member(sema, match, get_class_entity(type),
                               subobject->base ? owner->type : type, loc);
}

static bool can_access(Sema *sema, const Entity *function, const Subobject *subobject,
                       FoundDecl match) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    check_subobject_access(sema, function->parent, subobject, match, NO_LOC);
    return sfinae_trap_end(sema, &trap);
}

/* Why a subobject causes a defaulted function to be deleted. */
typedef struct DeletionReason {
    const char *what; /* NULL if it does not */
    Entity *cause;
} DeletionReason;

static DeletionReason check_subobject_destructor(Sema *sema, const Entity *function,
                                                 const Subobject *subobject) {
    Entity *subobject_class = get_element_class(subobject->type);
    if (get_definition_data(subobject_class)->has_plain_destructor) return (DeletionReason){0};
    Entity *destructor = class_get_destructor(sema, subobject_class->type);
    if (destructor->callable->is_deleted)
        return (DeletionReason){"has a deleted destructor", destructor};
    if (!can_access(sema, function, subobject,
                    (FoundDecl){destructor, subobject_class, destructor->access}))
        return (DeletionReason){"has an inaccessible destructor"};
    if (subobject->variant_of && function->callable->special == SPECIAL_DESTRUCTOR &&
        !destructor->callable->defaulting.is_trivial)
        return (DeletionReason){"is in a union and has a non-trivial destructor"};
    return (DeletionReason){0};
}

static DeletionReason check_subobject_call(Sema *sema, Entity *function,
                                           const Subobject *subobject) {
    FoundDecl chosen = {0};
    OverloadResult outcome = choose_for_subobject(sema, function, subobject, &chosen);
    if (outcome == OVERLOAD_AMBIGUOUS)
        return (DeletionReason){"has no single best function for that"};
    if (outcome == OVERLOAD_NOT_VIABLE)
        return (DeletionReason){initializes_by_default(function) ? "has no default constructor"
                                : is_assignment(function)        ? "cannot be assigned"
                                                                 : "cannot be copied or moved"};
    resolve_defaulted_function(sema, chosen.entity);
    const Callable *callee = chosen.entity->callable;
    function->callable->defaulting.is_trivial &= callee->defaulting.is_trivial;
    if (callee->is_deleted) return (DeletionReason){"would need a deleted function", chosen.entity};
    if (!can_access(sema, function, subobject, chosen))
        return (DeletionReason){"would need an inaccessible function"};
    bool is_replaced = subobject->variant_of && initializes_by_default(function) &&
                       get_definition_data(subobject->variant_of)->has_member_initializer;
    if (subobject->variant_of && !callee->defaulting.is_trivial && !is_replaced)
        return (DeletionReason){"is in a union, and needs a non-trivial function for that"};
    return (DeletionReason){0};
}

static const char *check_subobject_type(Sema *sema, const Entity *function,
                                        const Subobject *subobject) {
    const Type *type = type_get_innermost_element(subobject->type);
    bool is_const = (type->qualifiers & QUAL_CONST) != 0;
    if (is_assignment(function)) {
        if (type_is_reference(type)) return "is a reference";
        return is_const && type->kind != TYPE_RECORD ? "is const" : NULL;
    }
    if (function->callable->special == SPECIAL_COPY_CONSTRUCTOR)
        return type->kind == TYPE_RVALUE_REFERENCE ? "is an rvalue reference" : NULL;
    if (!initializes_by_default(function) || has_initializer(function, subobject)) return NULL;
    if (type_is_reference(type)) return "is a reference with no initializer";
    return is_const && !subobject->variant_of && !type_is_const_default_constructible(sema, type)
               ? "is const and has no initializer"
               : NULL;
}

/* [class.default.ctor], [class.dtor] */
static bool is_skipped_variant(const Sema *sema, const Entity *function,
                               const Subobject *subobject) {
    if (!skips_variant_members(sema, subobject->variant_of)) return false;
    if (function->callable->special == SPECIAL_DESTRUCTOR)
        return get_definition_data(subobject->variant_of)->ignores_variants;
    return initializes_by_default(function) && !has_initializer(function, subobject);
}

static DeletionReason find_deletion_reason(Sema *sema, Entity *function,
                                           const Subobject *subobject) {
    DeletionReason reason = {check_subobject_type(sema, function, subobject)};
    if (reason.what || !get_element_class(subobject->type)) return reason;
    bool has_other_active_member =
        initializes_by_default(function) && subobject->variant_of &&
        get_definition_data(subobject->variant_of)->has_member_initializer;
    if (function->callable->special != SPECIAL_DESTRUCTOR &&
        !has_initializer(function, subobject) && !has_other_active_member)
        reason = check_subobject_call(sema, function, subobject);
    return reason.what || is_assignment(function)
               ? reason
               : check_subobject_destructor(sema, function, subobject);
}

static bool has_only_const_members(const SubobjectList *subobjects, const Entity *union_entity) {
    if (get_definition_data(union_entity)->has_member_initializer) return false;
    for (uint32_t i = 0; i < subobjects->count; ++i)
        if (subobjects->items[i].variant_of == union_entity &&
            !(type_get_innermost_element(subobjects->items[i].type)->qualifiers & QUAL_CONST))
            return false;
    return true;
}

static void delete_for_subobject(Sema *sema, Entity *function, const Subobject *subobject,
                                 DeletionReason reason) {
    const Entity *subobject_entity =
        subobject->base ? get_element_class(subobject->type) : subobject->field;
    PartialDiagnostic partial =
        *PARTIAL_DIAGNOSTIC(note_deleted_by_subobject, arg_signature(function),
                            arg_string(subobject->base ? "base" : "member"),
                            subobject->base ? arg_entity(subobject_entity)
                                            : arg_name(subobject->field->field.node->name),
                            arg_string(reason.what));
    function_delete(
        sema, function,
        (Deletion){entity_get_loc(sema, subobject->base ? function->parent : subobject_entity),
                   partial, reason.cause});
}

static bool can_deallocate(Sema *sema, const Entity *function) {
    const Function *node = function->callable->node;
    return node->kind != FUNCTION_DESTRUCTOR || !node->is_virtual ||
           require_member_deallocation(sema, function->parent->type, node->loc);
}

static void delete_unless_deallocatable(Sema *sema, Entity *function) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    can_deallocate(sema, function);
    if (!sfinae_trap_end(sema, &trap)) function_delete_for_error(sema, function, &trap);
}

static void resolve_defaulted_special(Sema *sema, Entity *function) {
    Callable *callable = function->callable;
    Entity *class_entity = function->parent;
    const Record *record = class_get_record(class_entity);
    callable->defaulting.is_trivial =
        callable->special == SPECIAL_DESTRUCTOR
            ? get_definition_data(class_entity)->has_trivial_destructor
            : !record->is_dynamic && !callable->defaulting.is_user_provided &&
                  !callable->inherited_from &&
                  !(initializes_by_default(function) &&
                    get_definition_data(class_entity)->has_member_initializer);
    if (record->virtual_bases.count && !is_assignment(function) && sema->language.year < 2026)
        callable->node->is_constexpr = false;
    if (callable->special && special_is_misdeclared(sema, function))
        function_delete(sema, function,
                        (Deletion){entity_get_loc(sema, function),
                                   *PARTIAL_DIAGNOSTIC(
                                       note_deleted_because, arg_signature(function),
                                       arg_string("its type differs from the implicit one's"))});
    delete_unless_deallocatable(sema, function);
    SubobjectList subobjects = class_get_subobjects(sema, class_entity);
    for (uint32_t i = 0; i < subobjects.count; ++i) {
        const Subobject *subobject = &subobjects.items[i];
        if (!affects_subobject(sema, function, subobject) ||
            is_skipped_variant(sema, function, subobject))
            continue;
        DeletionReason reason = find_deletion_reason(sema, function, subobject);
        if (!reason.what && subobject->variant_of && initializes_by_default(function) &&
            has_only_const_members(&subobjects, subobject->variant_of))
            reason.what = "is const, like all the members of its union";
        if (reason.what && !callable->is_deleted)
            delete_for_subobject(sema, function, subobject, reason);
    }
}

static Entity *get_defaulting_class(const Sema *sema, const Entity *function) {
    return is_comparison_name(sema, function->name) ? comparison_get_class(function)
                                                    : function->parent;
}

void resolve_defaulted_function(Sema *sema, Entity *function) {
    Callable *callable = function->callable;
    if (callable->defaulting.is_resolved || !callable->defaulting.is_defaulted || !callable->node)
        return;
    Entity *class_entity = get_defaulting_class(sema, function);
    if (class_entity->class_->state != CLASS_COMPLETE) return;
    callable->defaulting.is_resolved = true;
    InstantiationContext instantiation;
    if (!enter_implicit_function(sema, &instantiation, function, class_entity)) return;
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    (is_comparison_name(sema, function->name) ? resolve_defaulted_comparison
                                              : resolve_defaulted_special)(sema, function);
    instantiation_context_end(sema, &instantiation);
}

/* The default arguments that the call would evaluate count too. */
static bool call_may_throw(Sema *sema, const Entity *function, Entity *callee,
                           const Subobject *subobject) {
    Loc loc = entity_get_loc(sema, function);
    if (!function_is_noexcept(sema, callee, loc)) return true;
    uint32_t argument_count = !initializes_by_default(function);
    if (callee->name != sema->names.constructor ||
        callee->callable->params.count <= argument_count || function->callable->inherited_from)
        return false;
    Operand source = argument_count
                         ? make_declval_operand(
                               get_subobject_source(
                                   function, type_get_innermost_element(subobject->type), false),
                               loc)
                         : operand_error();
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Expr *call =
        build_construction(sema, callee, (OperandList){&source, argument_count, 1}, loc);
    return sfinae_trap_end(sema, &trap) && call && expr_may_throw(sema, call);
}

static bool subobject_may_throw(Sema *sema, Entity *function, const Subobject *subobject) {
    if (has_initializer(function, subobject)) {
        const Expr *value =
            field_get_default_value(sema, subobject->field, entity_get_loc(sema, function));
        return value && expr_may_throw(sema, value);
    }
    const Entity *subobject_class = get_element_class(subobject->type);
    bool destroys = function->callable->special == SPECIAL_DESTRUCTOR;
    if (!subobject_class || subobject->variant_of ||
        (destroys && get_definition_data(subobject_class)->has_plain_destructor))
        return false;
    FoundDecl chosen = {0};
    return choose_for_subobject(sema, function, subobject, &chosen) == OVERLOAD_SUCCESS &&
           call_may_throw(sema, function, chosen.entity, subobject);
}

static bool special_may_throw(Sema *sema, Entity *function) {
    const Function *node = function->callable->node;
    bool destroys_virtually = node->kind == FUNCTION_DESTRUCTOR && node->is_virtual;
    SubobjectList subobjects = class_get_subobjects(sema, function->parent);
    for (uint32_t i = 0; i < subobjects.count; ++i)
        if ((destroys_virtually || affects_subobject(sema, function, &subobjects.items[i])) &&
            subobject_may_throw(sema, function, &subobjects.items[i]))
            return true;
    return false;
}

bool destructor_may_throw_implicitly(Sema *sema, Entity *destructor) {
    return special_may_throw(sema, destructor);
}

static bool has_implied_specification(const Entity *function) {
    const Callable *callable = function->callable;
    const Syntax *written = callable->source.declaration.syntax
                                ? syntax_get_function(callable->source.declaration.syntax)
                                : NULL;
    if (written && ((written->flags & SYN_NOEXCEPT) || written->function.exception)) return false;
    return callable->special == SPECIAL_DESTRUCTOR ||
           (callable->defaulting.is_defaulted && !callable->defaulting.is_user_provided);
}

void function_imply_noexcept(Sema *sema, Entity *function) {
    Callable *callable = function->callable;
    if (callable->defaulting.is_noexcept_implied || function->is_invalid ||
        !has_implied_specification(function))
        return;
    Entity *class_entity = get_defaulting_class(sema, function);
    InstantiationContext instantiation;
    resolve_defaulted_function(sema, function);
    if (class_entity->class_->state != CLASS_COMPLETE ||
        !enter_implicit_function(sema, &instantiation, function, class_entity))
        return;
    callable->defaulting.is_noexcept_implied = true;
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    bool may_throw = !callable->is_deleted &&
                     (is_comparison_name(sema, function->name) ? comparison_may_throw
                                                               : special_may_throw)(sema, function);
    instantiation_context_end(sema, &instantiation);
    if (may_throw) return;
    Signature signature = *function->type->signature;
    signature.is_noexcept = true;
    function->type = callable->node->type = type_get_function(&signature);
}

static bool require_subobject_destructible(Sema *sema, const Entity *owner,
                                           const Subobject *subobject, Loc loc) {
    Entity *subobject_class = get_element_class(subobject->type);
    if (!subobject_class || get_definition_data(subobject_class)->has_plain_destructor) return true;
    if (!type_require_complete(sema, subobject_class->type, loc)) return false;
    if (get_definition_data(subobject_class)->has_plain_destructor) return true;
    Entity *destructor = class_get_destructor(sema, subobject_class->type);
    return check_subobject_access(sema, owner, subobject,
                                  (FoundDecl){destructor, subobject_class, destructor->access},
                                  loc) &&
           function_use(sema, destructor, loc);
}

bool require_destructible(Sema *sema, const Type *type, Loc loc) {
    return require_subobject_destructible(sema, NULL, &(Subobject){type}, loc);
}

bool destructor_check_subobjects(Sema *sema, Entity *function) {
    SubobjectList subobjects = class_get_subobjects(sema, function->parent);
    bool is_valid = can_deallocate(sema, function);
    for (uint32_t i = 0; i < subobjects.count && is_valid; ++i)
        if (!subobjects.items[i].variant_of &&
            affects_subobject(sema, function, &subobjects.items[i]))
            is_valid = require_subobject_destructible(sema, function->parent, &subobjects.items[i],
                                                      function->callable->node->loc);
    return is_valid;
}
