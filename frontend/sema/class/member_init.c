/* member_init.c: mem-initializers, [class.base.init]. */
#include "frontend/sema/class/internal.h"

#include "frontend/sema/expr/expression.h"

typedef struct InitPlan {
    Sema *sema;
    Entity *constructor, *class_entity;
    Loc loc;
    /* Maps a Base or a field's entity, even an anonymous one, to its MemInitializerSyntax. */
    Map mem_inits;
    Map chosen; /* maps a union's entity to its member that has a mem-initializer */
    bool has_failed;
} InitPlan;

static const Base *find_base_to_initialize(Sema *sema, const Record *record, const Type *type,
                                           Loc loc) {
    const Base *direct = NULL, *shared = NULL;
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (record->bases.items[i]->record->type == type && !record->bases.items[i]->is_virtual)
            direct = record->bases.items[i];
    for (uint32_t i = 0; i < record->virtual_bases.count; ++i)
        if (record->virtual_bases.items[i]->record->type == type)
            shared = record->virtual_bases.items[i];
    if (direct && shared)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_base_init_ambiguous, arg_type(type))),
               NULL;
    if (direct || shared) return direct ? direct : shared;
    if (record->origin.entity->is_invalid) return sema_fail(sema), NULL;
    return sema_error(
               sema, loc,
               PARTIAL_DIAGNOSTIC(msg_not_initializable, arg_type(type), arg_type(record->type))),
           NULL;
}

static bool plan_field(InitPlan *plan, Entity *field, MemInitializerSyntax *init) {
    Sema *sema = plan->sema;
    Loc loc = sema_loc(sema, init->name);
    for (;; field = field->field.inner) {
        Entity *step = field->field.inner ? field->field.anonymous : field;
        const Entity *other_member = map_get(&plan->chosen, step->parent);
        if (other_member && other_member != step)
            return sema_error(sema, loc,
                              PARTIAL_DIAGNOSTIC(msg_two_default_members, arg_entity(other_member),
                                                 arg_entity(step)));
        if (step == field && map_get(&plan->mem_inits, field))
            return sema_error(sema, loc,
                              PARTIAL_DIAGNOSTIC(msg_initialized_twice, arg_entity(field)));
        if (class_get_record(step->parent)->is_union)
            map_put(sema->arena, &plan->chosen, step->parent, step);
        map_put(sema->arena, &plan->mem_inits, step, init);
        if (step == field) return true;
    }
}

/* A mem-initializer-id is looked up from the class, not from among the parameters. */
static const Type *resolve_mem_initializer_type(InitPlan *plan, const Syntax *name) {
    Sema *sema = plan->sema;
    if (name->kind != SYNTAX_NAME || name->id.qualifier || (name->flags & SYN_HAS_ARGUMENTS))
        return elaborate_base_name(sema, name);
    LookupResult found = lookup_unqualified(sema, name->name, name->at, LOOKUP_TYPE);
    const Entity *entity = lookup_get_entity(&found);
    if (entity && entity_is_type(entity)) return entity->type;
    if (found.kind != LOOKUP_ERROR && !plan->class_entity->is_invalid)
        sema_error(sema, sema_loc(sema, name),
                   PARTIAL_DIAGNOSTIC(msg_not_initializable, arg_name(name->name),
                                      arg_entity(plan->class_entity)));
    return sema_fail(sema), NULL;
}

static bool plan_mem_initializer(InitPlan *plan, MemInitializerSyntax *init) {
    Sema *sema = plan->sema;
    const Syntax *name = init->name;
    bool is_plain =
        name->kind == SYNTAX_NAME && !name->id.qualifier && !(name->flags & SYN_HAS_ARGUMENTS);
    const Binding *field =
        is_plain ? find_own_binding(plan->class_entity->members, name->name, ENTITY_FIELD) : NULL;
    if (field)
        return field->entity->is_invalid ? sema_fail(sema) : plan_field(plan, field->entity, init);
    const Type *type = resolve_mem_initializer_type(plan, name);
    if (!type) return false;
    type = type->unqualified;
    Loc loc = sema_loc(sema, name);
    const void *key = plan->class_entity;
    if (type != plan->class_entity->type)
        key = find_base_to_initialize(sema, class_get_record(plan->class_entity), type, loc);
    if (!key) return false;
    if (map_get(&plan->mem_inits, key))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_initialized_twice, arg_type(type)));
    map_put(sema->arena, &plan->mem_inits, key, init);
    return true;
}

/* From the mem-initializer, or else by default-initialization. */
static Expr *build_initial_value(InitPlan *plan, const Type *type,
                                 const MemInitializerSyntax *mem_init, bool is_for_base) {
    Sema *sema = plan->sema;
    Scope *scope = sema->env.scope;
    Initializer initializer = {INIT_DEFAULT, .loc = plan->loc};
    if (mem_init) {
        sema->env.scope = mem_init->scope;
        initializer = elaborate_initializer(sema, mem_init->initializer, false,
                                            sema_loc(sema, mem_init->name));
    }
    initializer.is_for_base = is_for_base;
    Expr *value = finish_full_expression(sema, initialize(sema, type, initializer));
    sema->env.scope = scope;
    return value;
}

static void add_member_init(InitPlan *plan, MemberInit step) {
    plan->has_failed |= !step.value;
    if (step.value) vec_push(plan->sema->arena, &plan->constructor->callable->node->inits, step);
}

/* The parameters are forwarded to the inherited constructor: nothing is copied or moved. */
static Expr *forward_to_inherited(InitPlan *plan, Entity *inherited) {
    Sema *sema = plan->sema;
    const Function *node = plan->constructor->callable->node;
    if (!function_use(sema, inherited, plan->loc)) return NULL;
    ExprList args = {0};
    for (uint32_t i = 0; i < node->params.count; ++i) {
        Expr *param = expr_make_local(node->params.items[i], plan->loc);
        vec_push(sema->arena, &args,
                 type_is_scalar(node->params.items[i]->type) ? expr_make_load(param) : param);
    }
    return expr_make_construct(inherited->callable->node, args, plan->loc);
}

static void initialize_base(InitPlan *plan, const Base *base) {
    Sema *sema = plan->sema;
    const MemInitializerSyntax *mem_init = map_get(&plan->mem_inits, base);
    if (!mem_init && base->is_virtual && type_is_abstract(sema, plan->class_entity->type)) return;
    Entity *inherited = plan->constructor->callable->inherited_from
                            ? find_inherited_constructor(sema, plan->constructor, base)
                            : NULL;
    add_member_init(
        plan, (MemberInit){base, .value = inherited ? forward_to_inherited(plan, inherited)
                                                    : build_initial_value(plan, base->record->type,
                                                                          mem_init, true)});
}

static Expr *report_member_error(InitPlan *plan, const Entity *field, Loc loc,
                                 const PartialDiagnostic *partial) {
    sema_error(plan->sema, loc, partial);
    sema_note(plan->sema, entity_get_loc(plan->sema, field),
              PARTIAL_DIAGNOSTIC(note_member_declared, arg_entity(field)));
    return NULL;
}

static Expr *build_member_value(InitPlan *plan, Entity *field) {
    Sema *sema = plan->sema;
    const Type *type = field->type;
    const MemInitializerSyntax *mem_init = map_get(&plan->mem_inits, field);
    bool is_reference = type_is_reference(type);
    if (!mem_init && !field->field.initializer.syntax &&
        (is_reference || ((type_get_innermost_element(type)->qualifiers & QUAL_CONST) &&
                          !type_is_const_default_constructible(sema, type))))
        return report_member_error(
            plan, field, plan->loc,
            PARTIAL_DIAGNOSTIC(msg_member_needs_initializer,
                               arg_string(is_reference ? "reference" : "const"),
                               arg_name(field->name)));
    Expr *value =
        !mem_init && field->field.initializer.syntax
            ? finish_full_expression(sema, field_get_default_value(sema, field, plan->loc))
            : build_initial_value(plan, type, mem_init, false);
    if (value && is_reference && expr_is_in_temporary(value))
        return report_member_error(
            plan, field, mem_init ? sema_loc(sema, mem_init->name) : plan->loc,
            PARTIAL_DIAGNOSTIC(msg_member_binds_temporary, arg_name(field->name)));
    return value;
}

/* `outer` holds the anonymous members that lead to `owner`. */
static void initialize_members(InitPlan *plan, const Entity *owner, MemberInit outer) {
    const EntityList *fields = &owner->class_->fields;
    const Entity *chosen = map_get(&plan->chosen, owner);
    for (uint32_t i = 0; i < fields->count; ++i) {
        Entity *field = fields->items[i];
        if (class_get_record(owner)->is_union &&
            (chosen ? field != chosen : !has_default_value(field)))
            continue;
        if (field_is_padding(field->field.node) || !type_is_complete(field->type)) continue;
        MemberInit step = {0};
        vec_reserve(plan->sema->arena, &step.fields, outer.fields.count + 1);
        for (uint32_t j = 0; j < outer.fields.count; ++j)
            step.fields.items[step.fields.count++] = outer.fields.items[j];
        step.fields.items[step.fields.count++] = field->field.node;
        if (get_anonymous_class(field)) {
            initialize_members(plan, get_anonymous_class(field), step);
        } else {
            step.value = build_member_value(plan, field);
            add_member_init(plan, step);
        }
    }
}

static const Function *get_delegation_target(const Function *constructor) {
    const MemberInit *step = constructor->inits.count == 1 ? constructor->inits.items : NULL;
    bool delegates =
        step && !step->base && !step->fields.count && step->value->kind == EXPR_CONSTRUCT;
    return delegates ? step->value->construct.constructor : NULL;
}

static void build_delegation(InitPlan *plan, const MemInitializerSyntax *mem_init, bool is_alone) {
    Sema *sema = plan->sema;
    Function *node = plan->constructor->callable->node;
    Loc loc = sema_loc(sema, mem_init->name);
    if (!is_alone) {
        plan->has_failed = !sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_delegates_not_alone));
        return;
    }
    add_member_init(plan, (MemberInit){.value = build_initial_value(plan, plan->class_entity->type,
                                                                    mem_init, true)});
    /* The object is destroyed if the body of the delegating constructor throws, [except.ctor]. */
    plan->has_failed |= !require_destructible(sema, plan->class_entity->type, loc);
    for (const Function *target = get_delegation_target(node); target;
         target = get_delegation_target(target)) {
        if (target != node) continue;
        plan->has_failed = !sema_error(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_delegation_cycle, arg_signature(plan->constructor)));
        node->inits.count = 0;
    }
}

void constructor_build_inits(Sema *sema, Entity *constructor, MemInitializerSyntaxList mem_inits) {
    Function *node = constructor->callable->node;
    InitPlan plan = {sema, constructor, constructor->parent, node->loc};
    Scope *scope = sema->env.scope;
    for (uint32_t i = 0; i < mem_inits.count; ++i) {
        sema->env.scope = mem_inits.items[i].scope;
        plan.has_failed |= !plan_mem_initializer(&plan, &mem_inits.items[i]);
    }
    sema->env.scope = scope;
    const MemInitializerSyntax *delegation = map_get(&plan.mem_inits, plan.class_entity);
    if (delegation) {
        build_delegation(&plan, delegation, mem_inits.count == 1);
    } else if (!plan.has_failed) {
        SubobjectList subobjects = class_get_subobjects(sema, plan.class_entity);
        for (uint32_t i = 0; i < subobjects.count && subobjects.items[i].base; ++i)
            initialize_base(&plan, subobjects.items[i].base);
        initialize_members(&plan, plan.class_entity, (MemberInit){0});
        plan.has_failed = plan.has_failed || !destructor_check_subobjects(sema, constructor);
    }
    node->is_invalid |= plan.has_failed || plan.class_entity->is_invalid;
}
