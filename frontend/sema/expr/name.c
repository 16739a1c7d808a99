/* name.c: id-expressions and `this`, [expr.prim.id], [expr.prim.this]. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/lambda/lambda.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/template.h"

Operand build_this(Sema *sema, Loc loc) {
    const Type *type = scope_get_this_type(sema->env.scope);
    if (!type) return report_invalid_expression(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_this));
    const Entity *function = sema->env.function;
    return function && function->callable->lambda ? lambda_refer_to_this(sema, loc)
                                                  : make_prvalue(expr_make_this(type, loc));
}

static Operand make_named_operand(Entity *entity, Expr *expr, Loc loc) {
    Operand operand = make_operand(expr, expr->is_glvalue ? LVALUE : PRVALUE);
    operand.named = entity;
    operand.loc = loc;
    return operand;
}

static Expr *copy_with_loc(Expr *expr, Loc loc) {
    Expr *copy = arena_copy(expr->type->program->node_arena, expr, sizeof *expr);
    copy->loc = loc;
    return copy;
}

static Local *get_parameter_placeholder(Sema *sema, Entity *parameter) {
    Map *parameter_placeholders = &get_expression_state(sema)->parameter_placeholders;
    Local *local = map_get(parameter_placeholders, parameter);
    if (local) return local;
    local = local_declare(sema->program, parameter->name, parameter->type,
                          entity_get_loc(sema, parameter));
    map_put(sema->arena, parameter_placeholders, parameter, local);
    return local;
}

static bool is_of_other_function(const Sema *sema, const Entity *variable) {
    return variable->variable->local && variable->variable->function != sema->env.function;
}

/* [temp.inst]: a definition is instantiated where its existence matters. */
static bool needs_initializer(const Sema *sema, const Entity *variable) {
    const Type *type = variable->type;
    if (type->has_term || type_is_unbounded_array(type)) return true;
    return sema->env.evaluation != EVALUATION_UNEVALUATED;
}

static Operand refer_to_variable(Sema *sema, Entity *entity, Loc loc) {
    Variable *variable = entity->variable;
    if (variable->global && needs_initializer(sema, entity) &&
        !variable_require_initializer(sema, entity, loc))
        return operand_error();
    if (entity->type->has_term && type_has_placeholder(entity->type))
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_used_before_deduction, arg_name(entity->name)));
    if (variable->is_inline && !variable->is_defined) record_inline_variable_use(sema, entity);
    if (variable->global) {
        Expr *global = expr_make_global(variable->global, loc);
        if (entity->type->kind == TYPE_ARRAY) global->type = get_reachable_type(sema, entity);
        return make_named_operand(entity, global, loc);
    }
    if (is_of_other_function(sema, entity)) return lambda_refer_to_outer(sema, entity, loc);
    Local *local = variable->local ? variable->local : get_parameter_placeholder(sema, entity);
    return make_named_operand(entity, expr_make_local(local, loc), loc);
}

static Operand refer_to_binding(Sema *sema, Entity *entity, Loc loc) {
    Expr *path = entity->binding.path;
    if (!path)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_used_before_deduction, arg_name(entity->name)));
    Operand operand = is_of_other_function(sema, entity->binding.variable)
                          ? lambda_refer_to_outer(sema, entity, loc)
                          : make_named_operand(entity, copy_with_loc(path, loc), loc);
    if (!operand_failed(operand) && operand.expr->kind == EXPR_FIELD &&
        operand.expr->select.field->is_bit_field)
        operand.bit_field = operand.expr->select.field;
    return operand;
}

static Operand refer_to_constant(Sema *sema, Entity *entity, Loc loc) {
    Expr *value = entity->constant.value;
    if (!value)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_name_is_dependent, arg_name(entity->name)));
    Operand operand = make_named_operand(entity, copy_with_loc(value, loc), loc);
    operand.is_string_literal = value->kind == EXPR_GLOBAL && value->global->kind == GLOBAL_STRING;
    return operand;
}

static const char *describe_non_value(const Entity *entity) {
    if (entity->kind == ENTITY_NAMESPACE) return "a namespace";
    if (entity->kind == ENTITY_PACK) return "a pack";
    return entity->kind == ENTITY_TEMPLATE ? "a template" : "a type";
}

Operand build_entity_reference(Sema *sema, Entity *entity, Loc loc) {
    if (!entity_resolve(sema, entity, loc) || !check_entity_available(sema, entity, loc))
        return operand_error();
    switch (entity->kind) {
    case ENTITY_VARIABLE: return refer_to_variable(sema, entity, loc);
    case ENTITY_BINDING: return refer_to_binding(sema, entity, loc);
    case ENTITY_CONSTANT: return refer_to_constant(sema, entity, loc);
    default:
        return report_invalid_expression(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_not_a_value, arg_entity(entity),
                               arg_string(describe_non_value(entity))));
    }
}

Operand refer_to_static(Sema *sema, const Syntax *name, Entity *entity, Loc loc) {
    bool has_arguments = name && (name->flags & SYN_HAS_ARGUMENTS);
    if (entity_is_template(entity, TEMPLATE_VARIABLE) ||
        entity_is_template(entity, TEMPLATE_CONCEPT))
        return has_arguments
                   ? elaborate_template_value(sema, entity, name)
                   : report_invalid_expression(
                         sema, loc,
                         PARTIAL_DIAGNOSTIC(msg_name_needs_arguments, arg_entity(entity)));
    if (has_arguments && entity->kind != ENTITY_TEMPLATE && !entity_is_type(entity))
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_name_takes_no_arguments, arg_entity(entity)));
    return build_entity_reference(sema, entity, loc);
}

/* [class.mfct.non.static] */
static bool this_has_members_of(Sema *sema, const Entity *owner, Loc loc) {
    const Type *pointer = scope_get_this_type(sema->env.scope);
    if (!pointer || pointer->pointee->kind != TYPE_RECORD) return false;
    const Type *type = pointer->pointee->unqualified;
    return type == owner->type || type_is_base_of(sema, owner->type, type, loc);
}

static Operand build_implied_object(Sema *sema, Loc loc) {
    return build_builtin_dereference(sema, build_this(sema, loc), loc);
}

/* [expr.unary.op] */
static Operand build_pointer_to_field(Sema *sema, Entity *field, Loc loc) {
    const Entity *innermost = field;
    while (innermost->field.anonymous) innermost = innermost->field.inner;
    const Field *node = innermost->field.node;
    if (node->is_bit_field || type_is_reference(node->type))
        return report_invalid_expression(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_no_member_pointer, arg_entity(field),
                               arg_string(node->is_bit_field ? "bit-field" : "reference")));
    Expr *pointer = expr_new(EXPR_MEMBER_POINTER,
                             type_get_member_pointer(field->parent->type, node->type), false, loc);
    pointer->member.field = node;
    return make_prvalue(pointer);
}

static Operand refer_to_field(Sema *sema, const Syntax *name, const LookupResult *found,
                              NameUse use, Loc loc) {
    FoundDecl match = found->matches.items[0];
    Entity *field = match.entity, *naming_class = found->naming_class;
    if (!field->field.node && !field->field.anonymous)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_name_is_dependent, arg_name(field->name)));
    bool forms_pointer = use == NAME_UNDER_ADDRESS && name->id.qualifier;
    if (!forms_pointer && this_has_members_of(sema, naming_class, loc))
        return access_found_field(sema, build_implied_object(sema, loc), found, loc);
    if (!access_check_member(sema, match, naming_class, forms_pointer ? naming_class->type : NULL,
                             loc))
        return operand_error();
    /* A class pattern has no record type, so its instantiations check the base instead. */
    BasePath path;
    if (match.found_in && naming_class && match.found_in != naming_class &&
        naming_class->type->kind == TYPE_RECORD &&
        !find_accessible_base_path(sema, naming_class->type, match.found_in->type, false, loc,
                                   &path))
        return operand_error();
    if (forms_pointer) return build_pointer_to_field(sema, field, loc);
    if (sema->env.evaluation != EVALUATION_UNEVALUATED)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_field_needs_object, arg_entity(field)));
    return build_field_access(
        sema, make_declval_operand(type_get_lvalue_reference(field->parent->type), loc), field,
        loc);
}

/* In the initializers of an anonymous member, `this` is the named class around it. */
static const LookupResult *find_injected_member(Sema *sema, LookupResult *found, Loc loc) {
    Entity *owner = found->naming_class;
    while (owner && owner->class_->is_anonymous && entity_is_member(owner)) owner = owner->parent;
    if (owner == found->naming_class) return found;
    LookupResult injected =
        lookup_in(sema, owner, lookup_get_entity(found)->name, ANYWHERE, LOOKUP_ANY, loc);
    if (injected.kind == LOOKUP_FOUND && lookup_get_entity(&injected)->kind == ENTITY_FIELD)
        *found = injected;
    return found;
}

/* Gives the set its implied object. A lambda need not have captured one for a static member. */
static bool imply_object(Sema *sema, FunctionSet *set, Loc loc) {
    uint32_t statics = 0, count = set->found.matches.count;
    for (uint32_t i = 0; i < count; ++i) statics += set->found.matches.items[i].entity->is_static;
    if (statics == count || !this_has_members_of(sema, set->found.naming_class, loc)) return true;
    SfinaeTrap trap;
    if (statics) sfinae_trap_begin(sema, &trap);
    set->object = build_implied_object(sema, loc);
    if (statics) sfinae_trap_end(sema, &trap);
    return statics || !operand_failed(set->object);
}

/* [basic.lookup.argdep] */
static bool is_declared_in_block(const Sema *sema, const Name *name) {
    for (const Scope *scope = sema->env.scope; scope && scope->kind != SCOPE_NAMESPACE;
         scope = scope->parent) {
        const Binding *binding =
            scope->kind == SCOPE_BLOCK ? scope_get_bindings(scope, name) : NULL;
        if (!binding) continue;
        while (binding && binding->is_using) binding = binding->next;
        return binding != NULL;
    }
    return false;
}

static Operand refer_to_functions(Sema *sema, const Syntax *name, LookupResult found, NameUse use,
                                  Loc loc) {
    const Entity *first = lookup_get_entity(&found);
    FunctionSet set = {found,
                       first ? first->name : name->name,
                       {name, sema->env.scope},
                       .is_qualified = name->id.qualifier != NULL};
    bool is_member = first && entity_is_member(first) && found.naming_class;
    set.requires_adl = use == NAME_AS_CALLEE && !set.is_qualified && !is_member &&
                       !sema->language.is_c && !(first && is_declared_in_block(sema, name->name));
    if (is_member && use != NAME_UNDER_ADDRESS && !imply_object(sema, &set, loc))
        return operand_error();
    return make_overload_set_operand(sema, set, loc);
}

Operand elaborate_name(Sema *sema, const Syntax *name, NameUse use) {
    Loc loc = sema_loc(sema, name);
    Operand dependent;
    if (sema->env.definition_check &&
        check_dependent_name(sema, name, use == NAME_AS_CALLEE, &dependent))
        return dependent;
    Qualifier qualifier;
    LookupResult found = lookup_name(sema, name, NULL, LOOKUP_ANY, &qualifier);
    if (found.kind == LOOKUP_ERROR) return operand_error();
    if (found.kind == LOOKUP_DEPENDENT)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_name_is_dependent, arg_name(name->name)));
    if (found.kind == LOOKUP_NOT_FOUND) {
        if (!name->id.qualifier && use == NAME_AS_CALLEE)
            return refer_to_functions(sema, name, found, use, loc);
        if (!name->id.qualifier && name->name && is_function_name_variable(name->name))
            return elaborate_function_name(sema, name->name, loc);
        report_undeclared(sema, name, qualifier.owner);
        return operand_error();
    }
    Entity *entity = lookup_get_entity(&found);
    if ((name->flags & SYN_DESTRUCTOR) && use != NAME_AS_CALLEE)
        return report_invalid_expression(sema, loc, PARTIAL_DIAGNOSTIC(msg_destructor_not_called));
    if (entity_is_overloadable(entity)) return refer_to_functions(sema, name, found, use, loc);
    if (entity->kind == ENTITY_FIELD)
        return refer_to_field(sema, name, find_injected_member(sema, &found, loc), use, loc);
    if (!access_check_member(sema, found.matches.items[0], found.naming_class, NULL, loc))
        return operand_error();
    /* The name of a namespace's variable is never dependent, so it sees no later array bound. */
    TokenIndex point = sema->env.point;
    if (entity->kind == ENTITY_VARIABLE && !entity_is_member(entity)) sema->env.point = name->at;
    Operand operand = refer_to_static(sema, name, entity, loc);
    sema->env.point = point;
    return operand;
}
