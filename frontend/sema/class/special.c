/* special.c: classifying special member functions, and declaring the implicit ones, [special]. */
#include "frontend/sema/class/internal.h"

#include "frontend/sema/lambda/lambda.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/template.h"

const Type *special_get_source_type(const Entity *function) {
    return function->type->signature->params[function->callable->has_explicit_object];
}

static bool has_trailing_defaults(const Callable *callable, uint32_t first) {
    for (uint32_t i = first; i < callable->params.count; ++i)
        if (!callable->params.items[i].default_argument.syntax) return false;
    return true;
}

static SpecialMember classify_special_member(Sema *sema, const Entity *function) {
    const Callable *callable = function->callable;
    bool is_constructor = function->name == sema->names.constructor;
    if (function->name == sema->names.destructor) return SPECIAL_DESTRUCTOR;
    if (function->specialization || !entity_is_member(function)) return SPECIAL_NONE;
    if (is_constructor && has_trailing_defaults(callable, 0) &&
        (!callable->params.count ||
         type_without_reference(special_get_source_type(function))->unqualified !=
             function->parent->type))
        return SPECIAL_DEFAULT_CONSTRUCTOR;
    bool is_assignment = function->name == sema->names.operators[TOKEN_EQUAL] &&
                         callable->params.count == 1U + callable->has_explicit_object;
    if (!is_assignment && !(is_constructor && has_trailing_defaults(callable, 1)))
        return SPECIAL_NONE;
    const Type *source = special_get_source_type(function);
    if (type_without_reference(source)->unqualified != function->parent->type) return SPECIAL_NONE;
    bool moves = source->kind == TYPE_RVALUE_REFERENCE;
    if (is_assignment) return moves ? SPECIAL_MOVE_ASSIGNMENT : SPECIAL_COPY_ASSIGNMENT;
    if (type_is_reference(source))
        return moves ? SPECIAL_MOVE_CONSTRUCTOR : SPECIAL_COPY_CONSTRUCTOR;
    sema_error(sema, entity_get_loc(sema, function),
               PARTIAL_DIAGNOSTIC(msg_constructor_by_value, arg_entity(function->parent)));
    return SPECIAL_NONE;
}

static bool is_assignment(SpecialMember special) {
    return special == SPECIAL_COPY_ASSIGNMENT || special == SPECIAL_MOVE_ASSIGNMENT;
}

/* [dcl.fct.def.default] */
static const char *get_defaulting_error(const Entity *function) {
    const Callable *callable = function->callable;
    const Signature *signature = function->type->signature;
    if (!callable->special)
        return "it is neither a special member function nor a comparison operator";
    for (uint32_t i = 0; i < callable->params.count; ++i)
        if (callable->params.items[i].default_argument.syntax) return "it has a default argument";
    if (signature->is_variadic) return "it is variadic";
    if (!is_assignment(callable->special)) return NULL;
    if (signature->result != type_get_lvalue_reference(function->parent->type))
        return "it must return an lvalue reference to its class";
    return type_is_reference(special_get_source_type(function))
               ? NULL
               : "its parameter must be a reference";
}

static bool has_virtual_base(const Record *record) {
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (record->bases.items[i]->is_virtual ||
            record->bases.items[i]->record->virtual_bases.count)
            return true;
    return false;
}

/* [dcl.constexpr] */
static void check_constexpr_suitable(Sema *sema, const Entity *function) {
    Function *node = function->callable->node;
    if (node->kind < FUNCTION_CONSTRUCTOR || !node->is_constexpr || sema->language.year >= 2026 ||
        !has_virtual_base(node->owner))
        return;
    node->is_constexpr = false;
    if (!function->callable->is_templated &&
        (get_specifier_flags(function->callable->source.specifiers) &
         (SYN_CONSTEXPR | SYN_CONSTEVAL)))
        sema_error(sema, node->loc,
                   PARTIAL_DIAGNOSTIC(msg_constexpr_virtual_base, arg_entity(function)));
}

void function_classify(Sema *sema, Entity *function) {
    Callable *callable = function->callable;
    callable->special = classify_special_member(sema, function);
    callable->defaulting.is_resolved = !callable->defaulting.is_defaulted;
    check_constexpr_suitable(sema, function);

    if (!callable->defaulting.is_defaulted) return;
    bool is_comparison = is_comparison_name(sema, function->name);
    const char *problem = is_comparison ? NULL : get_defaulting_error(function);
    if (problem)
        sema_error(
            sema, callable->node->loc,
            PARTIAL_DIAGNOSTIC(msg_cannot_default, arg_entity(function), arg_string(problem)));
    if (problem || (is_comparison && !comparison_check_defaulted(sema, function))) {
        function->is_invalid = callable->node->is_invalid = callable->defaulting.is_resolved = true;
        return;
    }
    callable->synthesize = is_comparison ? synthesize_comparison : synthesize_special;
    callable->body = BODY_DEFERRED;
    if (!callable->defaulting.is_user_provided) {
        callable->node->is_constexpr = callable->is_inline = true;
        return;
    }
    resolve_defaulted_function(sema, function);
    if (!callable->is_deleted) return;
    sema_error(sema, callable->node->loc,
               PARTIAL_DIAGNOSTIC(msg_defaulted_is_deleted, arg_entity(function)));
    class_explain_deletion(sema, function);
}

/* Not yet bound. `source` is NULL for no parameter. */
static Entity *declare_implicit_special(Sema *sema, Entity *class_entity, SpecialMember special,
                                        const Type *source) {
    Signature signature = {.result = sema_get_basic_type(sema, BASIC_VOID),
                           .params = &source,
                           .param_count = source != NULL};
    const Name *name = sema->names.constructor;
    FunctionKind kind = FUNCTION_CONSTRUCTOR;
    if (special == SPECIAL_DESTRUCTOR) {
        name = sema->names.destructor;
        kind = FUNCTION_DESTRUCTOR;
    } else if (is_assignment(special)) {
        name = sema->names.operators[TOKEN_EQUAL];
        kind = FUNCTION_METHOD;
        signature.result = type_get_lvalue_reference(class_entity->type);
    }
    Entity *function = function_new_implicit(sema, class_entity, name, kind,
                                             type_get_function(&signature), class_entity->at);
    Callable *callable = function->callable;
    callable->special = special;
    callable->defaulting.is_defaulted = callable->node->is_constexpr = true;
    callable->is_templated = class_entity->class_->is_templated;
    callable->synthesize = synthesize_special;
    callable->body = BODY_DEFERRED;
    scope_bind(sema, class_entity->members, name, function)->visible_from = 0;
    return function;
}

/* From its syntax: whether a constructor or assignment could take just one argument. */
static bool may_copy_or_move(const Entity *function) {
    if (!function->lazy) return true;
    const Syntax *first = syntax_get_function(function->lazy->declarator)->function.parameters;
    if (first && (first->flags & SYN_THIS)) first = first->next;
    if (!first || function->lazy->in_progress) return false;
    const Syntax *second = first->next ? first->next->typed.declarator : NULL;
    return !second || second->declarator.initializer || (second->flags & SYN_PACK);
}

/* The user-declared special member of a kind, or NULL. */
static Entity *find_declared_special(Sema *sema, const Entity *class_entity,
                                     SpecialMember special) {
    const Name *name =
        is_assignment(special) ? sema->names.operators[TOKEN_EQUAL] : sema->names.constructor;
    for (const Binding *binding = scope_get_bindings(class_entity->members, name); binding;
         binding = binding->next) {
        Entity *function = binding->entity;
        if (binding->is_using || function->kind != ENTITY_FUNCTION || function->is_invalid ||
            function->callable->is_implicit)
            continue;
        if (may_copy_or_move(function) &&
            entity_resolve(sema, function, class_get_record(class_entity)->loc) &&
            function->callable->special == special)
            return function;
    }
    return NULL;
}

static bool copies_from_const(Sema *sema, Entity *class_entity, SpecialMember special) {
    const Name *name =
        is_assignment(special) ? sema->names.operators[TOKEN_EQUAL] : sema->names.constructor;
    class_declare_implicit(sema, class_entity, name);
    for (const Binding *binding = scope_get_bindings(class_entity->members, name); binding;
         binding = binding->next) {
        const Entity *function = binding->entity;
        if (binding->is_using || function->kind != ENTITY_FUNCTION ||
            function->callable->special != special)
            continue;
        const Type *source = special_get_source_type(function);
        if (!type_is_reference(source) || (source->pointee->qualifiers & QUAL_CONST)) return true;
    }
    return false;
}

/* [class.copy.ctor], [class.copy.assign]: const X &, unless some subobject copies only from X &. */
static const Type *get_implicit_copy_source(Sema *sema, Entity *class_entity,
                                            SpecialMember special) {
    SubobjectList subobjects = class_get_subobjects(sema, class_entity);
    bool is_const = true;
    for (uint32_t i = 0; i < subobjects.count && is_const &&
                         sema_can_recurse(sema, class_get_record(class_entity)->loc);
         ++i) {
        Entity *subobject = get_element_class(subobjects.items[i].type);
        is_const = !subobject || copies_from_const(sema, subobject, special);
    }
    return type_get_lvalue_reference(
        type_with_qualifiers(class_entity->type, is_const ? QUAL_CONST : QUAL_NONE));
}

bool special_is_misdeclared(Sema *sema, const Entity *function) {
    const Callable *callable = function->callable;
    SpecialMember special = callable->special;
    if (callable->is_implicit || special == SPECIAL_DEFAULT_CONSTRUCTOR ||
        special == SPECIAL_DESTRUCTOR)
        return false;
    const Signature *signature = function->type->signature;
    if (signature->this_qualifiers) return true;
    if (callable->has_explicit_object && (!type_is_reference(signature->params[0]) ||
                                          signature->params[0]->pointee != function->parent->type))
        return true;
    const Type *source = special_get_source_type(function);
    if (!source->pointee->qualifiers) return false;
    return source->kind == TYPE_RVALUE_REFERENCE ||
           source != get_implicit_copy_source(sema, function->parent, special);
}

static bool is_capturing_closure(const Entity *class_entity) {
    const Lambda *lambda = class_entity->class_->lambda;
    return lambda && lambda_has_capture_clause(lambda);
}

static void delete_with_reason(Sema *sema, Entity *function, const Entity *cause, const char *why) {

    function_delete(sema, function,
                    (Deletion){entity_get_loc(sema, cause),
                               *PARTIAL_DIAGNOSTIC(note_deleted_because, arg_signature(function),
                                                   arg_string(why))});
}

static void declare_copy_and_move(Sema *sema, Entity *class_entity, SpecialMember copy,
                                  SpecialMember move) {
    Entity *declared[SPECIAL_DESTRUCTOR] = {0};
    bool declares_any = get_definition_data(class_entity)->declares_destructor;
    for (SpecialMember special = SPECIAL_COPY_CONSTRUCTOR; special <= SPECIAL_MOVE_ASSIGNMENT;
         ++special)
        declares_any |=
            (declared[special] = find_declared_special(sema, class_entity, special)) != NULL;
    bool is_fixed = is_assignment(copy) && is_capturing_closure(class_entity);
    if (!declared[copy]) {
        Entity *function = declare_implicit_special(
            sema, class_entity, copy, get_implicit_copy_source(sema, class_entity, copy));
        if (declared[SPECIAL_MOVE_CONSTRUCTOR])
            delete_with_reason(sema, function, declared[SPECIAL_MOVE_CONSTRUCTOR],
                               "the class declares a move constructor");
        else if (declared[SPECIAL_MOVE_ASSIGNMENT])
            delete_with_reason(sema, function, declared[SPECIAL_MOVE_ASSIGNMENT],
                               "the class declares a move assignment operator");
        else if (is_fixed)
            delete_with_reason(sema, function, class_entity, "the lambda has captures");
    }
    if (!declares_any && !is_fixed)
        declare_implicit_special(sema, class_entity, move,
                                 type_get_rvalue_reference(class_entity->type));
}

/* From the syntax, so that no constructor of a template has to be elaborated. */
static bool may_declare_default_constructor(const Sema *sema, const Entity *class_entity) {
    for (const Binding *binding =
             scope_get_bindings(class_entity->members, sema->names.constructor);
         binding; binding = binding->next) {
        const Entity *constructor = binding->entity;
        if (constructor->kind != ENTITY_FUNCTION || constructor->is_invalid) return true;
        const Syntax *declarator = constructor->lazy
                                       ? constructor->lazy->declarator
                                       : constructor->callable->source.declaration.syntax;
        const Syntax *first = syntax_get_function(declarator)->function.parameters;
        bool has_required_parameter =
            first && !(first->flags & SYN_PACK) && !first->typed.declarator->declarator.initializer;
        if (!has_required_parameter ||
            constructor->callable->special == SPECIAL_DEFAULT_CONSTRUCTOR)
            return true;
    }
    return false;
}

static void declare_constructors(Sema *sema, Entity *class_entity) {
    /* As in Clang and GCC, an implicit default constructor hides the inherited ones. */
    const ClassDefinitionData *definition_data = get_definition_data(class_entity);
    if (definition_data->declares_constructor
            ? definition_data->inherited.count &&
                  !may_declare_default_constructor(sema, class_entity)
            : !is_capturing_closure(class_entity))
        declare_implicit_special(sema, class_entity, SPECIAL_DEFAULT_CONSTRUCTOR, NULL);
    declare_copy_and_move(sema, class_entity, SPECIAL_COPY_CONSTRUCTOR, SPECIAL_MOVE_CONSTRUCTOR);
    bind_inherited_constructors(sema, class_entity);
}

EntityList declare_assignments_early(Sema *sema, Entity *class_entity) {
    ClassDefinitionData *definition_data = get_definition_data(class_entity);
    const Name *name = sema->names.operators[TOKEN_EQUAL];
    const Binding *written = scope_get_bindings(class_entity->members, name);
    definition_data->has_assignments = true;
    declare_copy_and_move(sema, class_entity, SPECIAL_COPY_ASSIGNMENT, SPECIAL_MOVE_ASSIGNMENT);
    EntityList added = {0};
    for (const Binding *binding = scope_get_bindings(class_entity->members, name);
         binding != written; binding = binding->next)
        vec_push(sema->arena, &added, binding->entity);
    return added;
}

void class_declare_implicit(Sema *sema, Entity *class_entity, const Name *name) {
    ClassDefinitionData *definition_data = get_definition_data(class_entity);
    if (class_entity->class_->state != CLASS_COMPLETE || class_entity->class_->is_pattern) return;
    if (name == sema->names.constructor && !definition_data->has_constructors) {
        definition_data->has_constructors = true;
        declare_constructors(sema, class_entity);
    } else if (name == sema->names.operators[TOKEN_EQUAL] && !definition_data->has_assignments) {
        definition_data->has_assignments = true;
        declare_copy_and_move(sema, class_entity, SPECIAL_COPY_ASSIGNMENT, SPECIAL_MOVE_ASSIGNMENT);
    } else if (name == sema->names.destructor && !definition_data->destructor) {
        definition_data->destructor =
            declare_implicit_special(sema, class_entity, SPECIAL_DESTRUCTOR, NULL);
    }
}

bool special_is_satisfied(Sema *sema, Entity *function) {
    const Syntax *declarator = function->callable->source.declaration.syntax;
    if (!declarator || !declarator->declarator.constraint) return true;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    bool holds = function_constraints_hold(sema, function, entity_get_loc(sema, function));
    return sfinae_trap_end(sema, &trap) && holds;
}

/* [class.dtor]: the others are hidden from lookup. */
static Entity *choose_destructor(Sema *sema, Entity *class_entity, Binding *prospective) {
    Loc loc = class_get_record(class_entity)->loc;
    EntityList viable = {0};
    for (Binding *binding = prospective; binding; binding = binding->next) {
        Entity *candidate = binding->entity;
        binding->is_hidden = true;
        if (candidate->kind != ENTITY_FUNCTION || !entity_resolve(sema, candidate, loc))
            return NULL;
        if (special_is_satisfied(sema, candidate)) vec_push(sema->arena, &viable, candidate);
    }
    for (uint32_t i = 0; i < viable.count; ++i) {
        bool is_best = true;
        for (uint32_t j = 0; j < viable.count && is_best; ++j)
            is_best = i == j ||
                      order_by_constraints(sema, viable.items[i], viable.items[j]) == ORDER_FIRST;
        if (!is_best) continue;
        while (prospective->entity != viable.items[i]) prospective = prospective->next;
        prospective->is_hidden = false;
        return viable.items[i];
    }
    sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_destructor, arg_entity(class_entity)));
    return NULL;
}

static void merge_destructor_flags(ClassDefinitionData *definition_data, const Entity *subobject) {
    if (!subobject) return;
    definition_data->has_trivial_destructor &=
        get_definition_data(subobject)->has_trivial_destructor;
    definition_data->has_plain_destructor &= get_definition_data(subobject)->has_plain_destructor;
}

void class_select_destructor(Sema *sema, Entity *class_entity) {
    ClassDefinitionData *definition_data = get_definition_data(class_entity);
    Record *record = class_get_record(class_entity);
    Binding *prospective = scope_get_bindings(class_entity->members, sema->names.destructor);
    Entity *destructor = prospective ? choose_destructor(sema, class_entity, prospective) : NULL;
    definition_data->destructor = destructor;
    definition_data->declares_destructor = prospective != NULL;
    definition_data->has_plain_destructor = !destructor;
    definition_data->has_trivial_destructor =
        !destructor || !(destructor->callable->defaulting.is_user_provided ||
                         destructor->callable->node->is_virtual);
    for (uint32_t i = 0; i < record->bases.count; ++i)
        merge_destructor_flags(definition_data, record->bases.items[i]->record->origin.entity);
    definition_data->ignores_variants = skips_variant_members(sema, class_entity) &&
                                        has_trivial_default_constructor(sema, class_entity);
    for (uint32_t i = 0; i < record->fields.count && !definition_data->ignores_variants; ++i)
        merge_destructor_flags(definition_data, get_element_class(record->fields.items[i]->type));
    if (destructor)
        destructor->callable->defaulting.is_trivial = definition_data->has_trivial_destructor;
    if (definition_data->has_trivial_destructor) return;
    if (!destructor) {
        definition_data->destructor =
            declare_implicit_special(sema, class_entity, SPECIAL_DESTRUCTOR, NULL);
        vec_push(sema->arena, &definition_data->functions, definition_data->destructor);
        if (!class_entity->class_->is_templated)
            vec_push(sema->arena, &definition_data->deferred_members, definition_data->destructor);
    }
    record->destructor = definition_data->destructor->callable->node;
}

Entity *class_get_destructor(Sema *sema, const Type *class_type) {
    Entity *class_entity = get_class_entity(class_type);
    class_declare_implicit(sema, class_entity, sema->names.destructor);
    Entity *destructor = get_definition_data(class_entity)->destructor;
    if (destructor) resolve_defaulted_function(sema, destructor);
    return destructor;
}
