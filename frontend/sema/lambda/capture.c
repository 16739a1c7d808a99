/* capture.c: what a lambda captures, and how its body refers to it, [expr.prim.lambda.capture].
 *
 * An entity of NULL stands for `*this` throughout. */
#include "frontend/sema/lambda/closure.h"

#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/pack.h"

static const Variable *get_underlying_variable(const Entity *entity) {
    if (entity->kind == ENTITY_BINDING) entity = entity->binding.variable;
    return entity && entity->kind == ENTITY_VARIABLE ? entity->variable : NULL;
}

bool entity_needs_capture(const Entity *entity) {
    const Variable *variable = get_underlying_variable(entity);
    return variable && variable->local;
}

static bool is_constant(const Entity *entity) {
    const Local *local = entity ? get_underlying_variable(entity)->local : NULL;
    return local && local_is_frame_independent_constant(local);
}

static DiagnosticArg arg_captured(const Entity *entity) {
    return entity ? arg_name(entity->name) : arg_string("this");
}

static Lambda *get_lambda(const Entity *function) {
    return function ? function->callable->lambda : NULL;
}

static const Capture *find_capture(const Lambda *lambda, const Entity *entity) {
    for (uint32_t i = 0; i < lambda->captures.count; ++i)
        if (lambda->captures.items[i].entity == entity) return &lambda->captures.items[i];
    return NULL;
}

/* The entity as named in the function that declares it. `scope` gives the type of `this`. */
static Expr *build_uncaptured_reference(Sema *sema, const Scope *scope, Entity *entity, Loc loc) {
    if (entity && entity->kind == ENTITY_BINDING) return entity->binding.path;
    if (entity && entity->variable->local) return expr_make_local(entity->variable->local, loc);
    if (entity) return expr_new(EXPR_FAIL, type_without_reference(entity->type), true, loc);
    const Type *pointer = scope_get_this_type(scope);
    if (pointer) return expr_make_deref(expr_make_this(pointer, loc), loc);
    sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_this_to_capture));
    return NULL;
}

static Expr *build_explicit_closure_object(Sema *sema, const Entity *call, Loc loc) {
    const Type *closure = get_lambda(call)->closure->type;
    Expr *object = expr_make_local(call->callable->node->params.items[0], loc);
    const Type *type = object->type->unqualified;
    if (type == closure) return object;
    BasePath path = {0};
    if (!type_is_base_of(sema, closure, type, loc)) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_object_not_closure, arg_type(type)));
        return NULL;
    }
    return find_accessible_base_path(sema, type, closure, true, loc, &path)
               ? expr_make_base_cast(object, path, loc)
               : NULL;
}

static Expr *build_closure_object(Sema *sema, const Entity *call, Loc loc) {
    if (call->callable->has_explicit_object) return build_explicit_closure_object(sema, call, loc);
    const Type *closure = get_lambda(call)->closure->type;
    const Type *object = type_add_qualifiers(closure, call->type->signature->this_qualifiers);
    return expr_make_deref(expr_make_this(type_get_pointer(object), loc), loc);
}

static Expr *build_capture_access(Sema *sema, const Entity *call, Capture capture, Loc loc) {
    Expr *object = build_closure_object(sema, call, loc);
    if (!object) return NULL;
    Expr *field = expr_make_field(object, capture.field->field.node, loc);
    return !capture.entity && capture.by_reference ? expr_make_deref(expr_make_load(field), loc)
                                                   : field;
}

/* The entity as the body of `function` odr-uses it. Each intervening lambda captures it. */
static Expr *build_odr_use(Sema *sema, const Entity *function, const Scope *scope, Entity *entity,
                           Loc loc) {
    Lambda *lambda = get_lambda(function);
    if (entity ? get_underlying_variable(entity)->function == function : !lambda)
        return build_uncaptured_reference(sema, scope, entity, loc);
    if (!lambda) {
        if (is_constant(entity)) return build_uncaptured_reference(sema, scope, entity, loc);
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_local_of_other_function, arg_captured(entity)));
        return NULL;
    }
    if (!capture_implicitly(sema, lambda, entity, loc)) return NULL;
    return build_capture_access(sema, function, *find_capture(lambda, entity), loc);
}

static bool add_capture(Sema *sema, Lambda *lambda, Capture capture, const Type *type,
                        Expr *value) {
    if (!value || !require_destructible(sema, type, value->loc)) return false;
    capture.field = class_add_field(sema, lambda->closure, NULL, type, lambda->syntax->at);
    capture.field->field.node->name =
        capture.entity ? capture.entity->name : sema_intern_name(sema, "this");
    capture.field->field.node->access = ACCESS_PRIVATE;
    vec_push(sema->arena, &lambda->captures, capture);
    vec_push(sema->arena, &lambda->values, value);
    return true;
}

static bool capture_by_copy(Sema *sema, Lambda *lambda, Entity *entity, Expr *source, Loc loc) {
    const Type *type = entity ? type_without_reference(entity->type) : source->type;
    Capture capture = {entity};
    if (type->kind == TYPE_FUNCTION)
        return add_capture(sema, lambda, capture, type_get_lvalue_reference(type), source);
    if (!type_require_object(sema, type, loc)) return false;
    Operand operand = make_operand(source, LVALUE);
    Expr *value = type->kind == TYPE_ARRAY
                      ? initialize_array_from(sema, type, operand, INIT_DIRECT)
                      : initialize(sema, type, make_initializer(sema, INIT_DIRECT, operand));
    return add_capture(sema, lambda, capture, type, value);
}

static bool is_odr_usable(const Entity *function, const Entity *entity) {
    for (const Lambda *lambda; get_underlying_variable(entity)->function != function;
         function = lambda->enclosing) {
        lambda = get_lambda(function);
        if (lambda && find_capture(lambda, entity)) return true;
        if (!lambda || !lambda_has_default(lambda) ||
            lambda->closure->class_->state == CLASS_COMPLETE)
            return false;
    }
    return true;
}

/* A generic lambda's captures are fixed before its body is instantiated, and omit constants. */
static bool is_uncaptured_constant(const Entity *function, const Entity *entity) {
    const Lambda *lambda = get_lambda(function);
    return is_constant(entity) && lambda && lambda_has_default(lambda) &&
           !is_odr_usable(function, entity);
}

static bool capture_entity(Sema *sema, Lambda *lambda, Entity *entity, bool by_reference, Loc loc) {
    if (entity && (!entity->type || entity->is_invalid)) return sema_fail(sema);
    if (entity && entity_is_anonymous_union_member(entity))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_capture_variant_member, arg_captured(entity)));
    if (entity && !by_reference && entity->type->kind == TYPE_ARRAY &&
        type_is_variably_modified(entity->type))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_capture_variable_array, arg_captured(entity)));
    if (entity && type_has_placeholder(entity->type))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_capture_undeduced, arg_captured(entity)));
    Expr *source = is_uncaptured_constant(lambda->enclosing, entity)
                       ? build_uncaptured_reference(sema, lambda->scope, entity, loc)
                       : build_odr_use(sema, lambda->enclosing, lambda->scope, entity, loc);
    if (!source) return false;
    /* The enclosing closure object may be unusable in a constant expression, but a constant is
     * usable. */
    if (!by_reference && is_constant(entity) && sema->env.evaluation == EVALUATION_CONSTANT)
        source = build_uncaptured_reference(sema, lambda->scope, entity, loc);
    if (!by_reference) return capture_by_copy(sema, lambda, entity, source, loc);
    if (source->kind == EXPR_FIELD && source->select.field->is_bit_field)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_capture_bit_field, arg_captured(entity)));
    Capture new_capture = {entity, .by_reference = true};
    if (entity)
        return add_capture(sema, lambda, new_capture, type_get_lvalue_reference(source->type),
                           source);
    return add_capture(sema, lambda, new_capture, type_get_pointer(source->type),
                       expr_make_address(source, loc));
}

bool capture_implicitly(Sema *sema, Lambda *lambda, Entity *entity, Loc loc) {
    if (find_capture(lambda, entity)) return true;
    bool is_open = lambda->closure->class_->state != CLASS_COMPLETE;
    if (lambda_has_default(lambda) && is_open)
        return capture_entity(sema, lambda, entity, !entity || lambda->syntax->op == TOKEN_AMP,
                              loc);
    sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_not_captured, arg_captured(entity)));
    sema_note(sema, sema_loc(sema, lambda->syntax), PARTIAL_DIAGNOSTIC(msg_lambda_here));
    return false;
}

/* [expr.prim.id.unqual]: even where it is not captured, a name has the type that it would have. */
static bool would_be_const_copy(const Entity *function, const Entity *entity) {
    for (const Lambda *lambda; (lambda = get_lambda(function)); function = lambda->enclosing) {
        if (entity && get_underlying_variable(entity)->function == function) break;
        const Capture *capture = find_capture(lambda, entity);
        bool is_copy =
            capture ? !capture->by_reference : entity && lambda->syntax->op == TOKEN_EQUAL;
        if (is_copy) return function->type->signature->this_qualifiers & QUAL_CONST;
    }
    return false;
}

static Expr *build_non_odr_use(Sema *sema, Entity *entity, Loc loc) {
    Expr *named = build_uncaptured_reference(sema, sema->env.scope, entity, loc);
    if (!named || !would_be_const_copy(sema->env.function, entity)) return named;
    return expr_make_cast(CAST_NO_OP, named, type_add_qualifiers(named->type, QUAL_CONST), loc);
}

/* Whether a use of a constant is an odr-use is not known yet. A scalar is assumed to be read,
 * unless the lambda captures it by reference; anything else is captured if it can be. */
static bool reads_constant(const Sema *sema, const Entity *entity) {
    if (!is_constant(entity)) return false;
    const Entity *function = sema->env.function;
    if (sema->env.evaluation == EVALUATION_CONSTANT || !is_odr_usable(function, entity))
        return true;
    const Capture *capture =
        get_lambda(function) ? find_capture(get_lambda(function), entity) : NULL;
    return type_is_scalar(entity->type) && !(capture && capture->by_reference);
}

/* A constant expression can use an empty object as a tag, even if the closure object is
 * unusable. */
static bool is_stateless(const Type *type) {
    type = type_without_reference(type);
    return type->kind == TYPE_RECORD && type->record->is_empty;
}

static Expr *assume_read(Sema *sema, Entity *entity, Loc loc) {
    Expr *use = build_uncaptured_reference(sema, sema->env.scope, entity, loc);
    Body *body = sema->env.body;
    if (body && !is_uncaptured_constant(sema->env.function, entity) && use->kind == EXPR_LOCAL &&
        !type_is_reference(entity->type) && sema->env.evaluation != EVALUATION_CONSTANT)
        map_put(sema->arena, &body->assumed_reads, use,
                arena_copy(sema->arena, &(AssumedRead){use, entity}, sizeof(AssumedRead)));
    return use;
}

typedef struct OdrUseWalk {
    Sema *sema;
    Map *assumed;
    VEC(const Expr *) worklist;
} OdrUseWalk;

static void add_to_worklist(void *state, const Expr *operand) {
    OdrUseWalk *walk = state;
    vec_push(&walk->sema->context->memory, &walk->worklist, operand);
}

static bool is_subscript(const Expr *expr) {
    const Expr *sum = expr->kind == EXPR_DEREF ? expr->operand : NULL;
    return sum && sum->kind == EXPR_BINARY &&
           (sum->binary.left->kind == EXPR_DECAY || sum->binary.right->kind == EXPR_DECAY);
}

/* Skips the potential results of an expression that is read or discarded, [basic.def.odr]. */
static void add_read(OdrUseWalk *walk, const Expr *expr) {
    while (expr->is_glvalue && !map_get(walk->assumed, expr)) {
        if (expr->kind == EXPR_CAST &&
            (expr->cast.kind == CAST_NO_OP || expr->cast.kind == CAST_TO_BASE)) {
            expr = expr->cast.operand;
        } else if (expr->kind == EXPR_FIELD) {
            expr = expr->select.object;
        } else if (expr->kind == EXPR_MEMBER_POINTER_ACCESS) {
            add_to_worklist(walk, expr->binary.right);
            expr = expr->binary.left;
        } else if (is_subscript(expr)) {
            const Expr *left = expr->operand->binary.left, *right = expr->operand->binary.right;
            add_to_worklist(walk, left->kind == EXPR_DECAY ? right : left);
            expr = (left->kind == EXPR_DECAY ? left : right)->operand;
        } else if (expr->kind == EXPR_COMMA) {
            add_read(walk, expr->binary.left);
            expr = expr->binary.right;
        } else if (expr->kind == EXPR_CONDITIONAL) {
            add_to_worklist(walk, expr->conditional.condition);
            add_read(walk, expr->conditional.if_true);
            expr = expr->conditional.if_false;
        } else {
            break;
        }
    }
    if (!map_get(walk->assumed, expr)) add_to_worklist(walk, expr);
}

bool lambda_resolve_odr_uses(Sema *sema, Expr *expr, bool is_discarded) {
    Body *body = sema->env.body;
    if (!body || !body->assumed_reads.count) return true;
    OdrUseWalk walk = {sema, &body->assumed_reads};
    bool is_valid = true;
    if (is_discarded)
        add_read(&walk, expr);
    else
        add_to_worklist(&walk, expr);
    while (walk.worklist.count) {
        const Expr *next = vec_pop(&walk.worklist);
        const AssumedRead *read = map_get(walk.assumed, next);
        if (read && !get_lambda(sema->env.function)) {
            is_valid = sema_error(
                sema, next->loc,
                PARTIAL_DIAGNOSTIC(msg_local_of_other_function, arg_captured(read->entity)));
        } else if (read && next->kind == EXPR_LOCAL) {
            const Expr *odr_use =
                build_odr_use(sema, sema->env.function, sema->env.scope, read->entity, next->loc);
            is_valid &= odr_use != NULL;
            if (odr_use) *read->use = *odr_use;
        } else if (next->kind == EXPR_LOAD) {
            add_read(&walk, next->operand);
        } else if (next->kind == EXPR_CAST && next->cast.kind == CAST_TO_VOID) {
            add_read(&walk, next->cast.operand);
        } else if (next->kind == EXPR_COMMA) {
            add_read(&walk, next->binary.left);
            add_to_worklist(&walk, next->binary.right);
        } else {
            expr_visit_operands(next, add_to_worklist, &walk);
        }
    }
    vec_free(&sema->context->memory, &walk.worklist);
    return is_valid;
}

static Expr *build_outer_reference(Sema *sema, Entity *entity, Loc loc) {
    if (sema->env.evaluation == EVALUATION_UNEVALUATED ||
        (entity && !entity_needs_capture(entity))) {
        const Lambda *lambda = get_lambda(sema->env.function);
        const Capture *capture = lambda ? find_capture(lambda, entity) : NULL;
        return capture ? build_capture_access(sema, sema->env.function, *capture, loc)
                       : build_non_odr_use(sema, entity, loc);
    }
    if (reads_constant(sema, entity)) return assume_read(sema, entity, loc);
    if (entity && sema->env.evaluation == EVALUATION_CONSTANT && is_stateless(entity->type))
        return build_non_odr_use(sema, entity, loc);
    return build_odr_use(sema, sema->env.function, sema->env.scope, entity, loc);
}

Operand lambda_refer_to_outer(Sema *sema, Entity *entity, Loc loc) {
    Operand operand = make_operand(build_outer_reference(sema, entity, loc), LVALUE);
    operand.named = entity;
    operand.loc = loc;
    return operand;
}

Operand lambda_refer_to_this(Sema *sema, Loc loc) {
    Expr *object = build_outer_reference(sema, NULL, loc);
    if (!object) return operand_error();
    return make_operand(
        object->kind == EXPR_DEREF ? object->operand : expr_make_address(object, loc), PRVALUE);
}

/* [expr.prim.lambda.capture]: as if `auto name = initializer;`, and that variable captured. */
static Entity *elaborate_init_capture(Sema *sema, Lambda *lambda, const Syntax *syntax) {
    Loc loc = sema_loc(sema, syntax);
    Initializer initializer =
        elaborate_initializer(sema, syntax->operand, syntax->flags & SYN_EQUALS, loc);
    if (initializer.style == INIT_ERROR) return NULL;
    Syntax *keyword = syntax_new(sema->arena, SYNTAX_PLACEHOLDER, syntax->at);
    keyword->op = TOKEN_AUTO;
    const Type *type = make_placeholder_type(sema, keyword);
    bool by_reference = syntax->op == TOKEN_AMP;
    type = deduce_placeholder(sema, by_reference ? type_get_lvalue_reference(type) : type,
                              initializer, NULL);
    if (!type || (!by_reference && !type_require_object(sema, type, loc))) return NULL;

    Entity *entity = entity_new(sema, ENTITY_VARIABLE, syntax->name, syntax->at);
    entity->type = type;
    entity->dependence = get_dependence(sema, syntax->operand);
    entity->parent = lambda->enclosing;
    entity->variable->local = local_declare(sema->program, syntax->name, type, loc);
    entity->variable->function = lambda->closure; /* it exists only as a capture */
    Capture new_capture = {entity, .by_reference = by_reference};
    return add_capture(sema, lambda, new_capture, type, initialize(sema, type, initializer))
               ? entity
               : NULL;
}

static Entity *elaborate_init_capture_pack(Sema *sema, Lambda *lambda, const Syntax *syntax) {
    ScopedSyntaxList elements = {0};
    if (expand_pattern(sema, syntax->operand, &elements) != EXPANSION_DONE) return NULL;
    Entity *pack = entity_new(sema, ENTITY_PACK, syntax->name, syntax->at);
    Scope *scope = sema->env.scope;
    for (uint32_t i = 0; pack && i < elements.count; ++i) {
        sema->env.scope = elements.items[i].scope;
        Entity *element = elaborate_init_capture(sema, lambda, syntax);
        if (element)
            vec_push(sema->arena, &pack->pack.elements, element);
        else
            pack = NULL;
    }
    sema->env.scope = scope;
    return pack;
}

static bool declare_init_capture(Sema *sema, Lambda *lambda, const Syntax *syntax) {
    bool is_placeholder = name_is(syntax->name, "_");
    if (!is_placeholder && scope_get_bindings(lambda->scope, syntax->name))
        return sema_error(sema, sema_loc(sema, syntax),
                          PARTIAL_DIAGNOSTIC(msg_captured_twice, arg_name(syntax->name)));
    Entity *entity = syntax->flags & SYN_PACK ? elaborate_init_capture_pack(sema, lambda, syntax)
                                              : elaborate_init_capture(sema, lambda, syntax);
    if (entity) scope_bind(sema, lambda->scope, syntax->name, entity);
    return entity != NULL;
}

static bool capture_listed_entity(Sema *sema, Lambda *lambda, const Syntax *syntax,
                                  Entity *entity) {
    Loc loc = sema_loc(sema, syntax);
    bool by_reference = entity ? syntax->op == TOKEN_AMP : syntax->op != TOKEN_STAR;
    if (entity && entity->is_invalid) return sema_fail(sema);
    if (entity && !entity_needs_capture(entity))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_capture_not_automatic, arg_captured(entity)));
    if (find_capture(lambda, entity))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_captured_twice, arg_captured(entity)));
    if (entity && lambda->syntax->op == (by_reference ? TOKEN_AMP : TOKEN_EQUAL))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_capture_repeats_default, arg_captured(entity)));
    return capture_entity(sema, lambda, entity, by_reference, loc);
}

static bool elaborate_simple_capture(Sema *sema, Lambda *lambda, const Syntax *syntax) {
    if (!syntax->name) return capture_listed_entity(sema, lambda, syntax, NULL);
    Loc loc = sema_loc(sema, syntax);
    bool is_pack = syntax->flags & SYN_PACK;
    LookupResult found =
        lookup_unqualified(sema, syntax->name, syntax->at, is_pack ? LOOKUP_PACK : LOOKUP_ANY);
    Entity *entity = lookup_get_entity(&found);
    if (found.kind == LOOKUP_ERROR) return false;
    if (!entity)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_capture_undeclared, arg_name(syntax->name)));
    if (!is_pack) return capture_listed_entity(sema, lambda, syntax, entity);
    if (entity->kind != ENTITY_PACK)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_capture_not_a_pack, arg_name(syntax->name)));
    for (uint32_t i = 0; i < entity->pack.elements.count; ++i)
        if (!capture_listed_entity(sema, lambda, syntax, entity->pack.elements.items[i]))
            return false;
    return true;
}

bool capture_explicitly(Sema *sema, Lambda *lambda) {
    FOR_SYNTAX (item, lambda->syntax->lambda.captures)
        if (!(item->operand ? declare_init_capture(sema, lambda, item)
                            : elaborate_simple_capture(sema, lambda, item)))
            return false;
    return true;
}
