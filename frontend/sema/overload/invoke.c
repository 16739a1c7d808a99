/* invoke.c: building the call of a function that has been chosen, [expr.call]. */
#include "frontend/lex/literal.h"
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/enable_if/condition.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/init/list.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/stmt/statement.h"

bool function_require_result(Sema *sema, Entity *function, Loc loc) {
    if (!function->type->signature->result->has_term) return true;
    if (function->callable->defaulting.is_defaulted) resolve_defaulted_function(sema, function);
    if (function->callable->is_deleted) return true;
    if (function->type->signature->result->has_term) function_require_body(sema, function, loc);
    if (!function->type->signature->result->has_term) return true;
    const Function *node = function->callable->node;
    if (function->is_invalid || (node && node->is_invalid)) return sema_fail(sema);
    return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_result_not_deduced, arg_entity(function)));
}

/* The text of `= delete("reason")`, or NULL. */
static const char *get_deletion_reason(Sema *sema, const Entity *function) {
    const Syntax *declarator = function->callable->source.declaration.syntax;
    const Syntax *reason =
        declarator && (declarator->flags & SYN_DELETED) ? declarator->declarator.initializer : NULL;
    if (!reason || sema->env.trap) return NULL;
    const Token *first = sema_token(sema, reason->range.begin);
    LiteralReader reader = {sema->context, &sema->program->target, sema->language, sema->arena};
    StringLiteral text;
    bool is_text =
        first->kind == TOKEN_STRING &&
        literal_read_string(&reader, first, reason->range.end - reason->range.begin, &text);
    return is_text && text.element == BASIC_CHAR ? text.units : NULL;
}

static bool report_deleted(Sema *sema, Entity *function, Loc loc) {
    const Callable *callable = function->callable;
    const char *reason = get_deletion_reason(sema, function);
    sema_error(sema, loc,
               reason ? PARTIAL_DIAGNOSTIC(msg_deleted_because, arg_signature(function),
                                           arg_string(reason))
                      : PARTIAL_DIAGNOSTIC(msg_deleted_function, arg_signature(function)));
    if (!callable->defaulting.is_defaulted && !callable->is_implicit)
        sema_note(sema, entity_get_loc(sema, function), PARTIAL_DIAGNOSTIC(note_deleted_here));
    else if (sema_accepts_notes(sema))
        class_explain_deletion(sema, function);
    return false;
}

static Loc find_root_use(const Sema *sema, Loc loc) {
    const SourceTable *sources = &sema->context->sources;
    for (const InstantiationContext *instantiation = sema->instantiation;;
         instantiation = instantiation->outer) {
        if (loc != NO_LOC && !source_is_system(sources, loc)) return loc;
        /* A queued function inherits its root, which avoids a source lookup for each instantiation
         * context. */
        if (sema->uses.current && sema->uses.current->is_system)
            return sema->uses.current->callable->first_use.root;
        if (!instantiation) return NO_LOC;
        loc = instantiation->loc;
    }
}

/* Queues the body, which sema_finish checks along with all that it odr-uses, [temp.inst]. */
static void mark_used(Sema *sema, Entity *function, Loc loc) {
    Callable *callable = function->callable;
    if (callable->is_used || sema->env.evaluation == EVALUATION_UNEVALUATED ||
        sema->env.definition_check)
        return;
    if (sema->env.body && sema->env.body->is_discarded) return; /* [basic.def.odr] */
    callable->is_used = true;
    callable->first_use.order = ++sema->uses.total_count;
    callable->first_use.loc = loc;
    callable->first_use.user = sema->env.function;
    callable->first_use.root = find_root_use(sema, loc);
    callable->first_use.depth = sema->instantiation_depth;
    if (callable->body != BODY_DONE && !callable->defaulting.is_trivial)
        vec_push(sema->arena, &sema->uses.functions, function);
}

void class_use_virtuals(Sema *sema, const Entity *class_entity, Loc loc) {
    const Record *record = class_entity->class_->record;
    for (uint32_t i = 0; i < record->virtuals.count; ++i) {
        const Function *node = record->virtuals.items[i];
        if (!node->is_pure && node->origin.entity->callable->defaulting.is_user_provided)
            mark_used(sema, node->origin.entity, loc);
    }
}

bool function_use(Sema *sema, Entity *function, Loc loc) {
    if (!entity_resolve(sema, function, loc)) return false;
    const Callable *callable = function->callable;
    if (!callable->defaulting.is_resolved &&
        (callable->defaulting.is_defaulted || callable->is_implicit))
        resolve_defaulted_function(sema, function);
    if (callable->is_deleted) return report_deleted(sema, function, loc);
    if (!check_entity_available(sema, function, loc) ||
        !function_require_result(sema, function, loc))
        return false;
    if (!callable->node) return sema_fail(sema);
    if (callable->special == SPECIAL_DEFAULT_CONSTRUCTOR && !sema->env.function &&
        !check_default_constructor_use(sema, function, loc))
        return false;
    mark_used(sema, function, loc);
    return true;
}

static Expr *build_argument(Sema *sema, const Invocation *invocation, uint32_t index,
                            const Type *param) {
    Operand operand = invocation->args.items[index];
    if (!param) return operand_promote_variadic(sema, operand);
    if (!invocation->conversions) return convert_operand(sema, operand, param, invocation->flags);
    return apply_sequence(sema, &invocation->conversions[index], operand, param, invocation->flags);
}

bool build_arguments(Sema *sema, Entity *function, const Signature *signature,
                     const Invocation *invocation, ExprList *converted) {
    uint32_t argument_count = invocation->args.count,
             count =
                 argument_count > signature->param_count ? argument_count : signature->param_count;
    Loc loc = invocation->loc;
    *converted = (ExprList){ARENA_ARRAY(sema->arena, Expr *, count), count, count};
    for (uint32_t i = 0; i < count; ++i) {
        const Type *param = i < signature->param_count ? signature->params[i] : NULL;
        converted->items[i] =
            i < argument_count
                ? build_argument(sema, invocation, i, param)
                : build_default_argument(
                      sema, get_default_argument_source(sema, function, invocation->match), i, loc);
        if (!converted->items[i]) return false;
        if (param && param->kind == TYPE_RECORD && !require_destructible(sema, param, loc))
            return false;
    }
    return true;
}

bool convert_arguments(Sema *sema, const Type *function_type, OperandList args, Loc loc,
                       ExprList *converted) {
    const Signature *signature = function_type->signature;
    if (args.count < signature->param_count ||
        (args.count > signature->param_count && !signature->is_variadic))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_argument_count, arg_type(function_type),
                                             arg_unsigned(signature->param_count),
                                             arg_unsigned(args.count)));
    return build_arguments(sema, NULL, signature, &(Invocation){.args = args, .loc = loc},
                           converted);
}

Invocation candidate_set_get_invocation(OverloadCandidateSet *resolution, Entity *naming_class) {
    Candidate *best = resolution->best;
    Operand *operands = resolution->operands.items;
    if (best->is_reversed) {
        Operand operand = operands[0];
        ConversionSequence sequence = best->conversions[0];
        operands[0] = operands[1];
        operands[1] = operand;
        best->conversions[0] = best->conversions[1];
        best->conversions[1] = sequence;
    }
    uint32_t first = best->surrogate || get_first_argument_index(resolution, best->function);
    return (Invocation){candidate_get_found_decl(best),
                        naming_class,
                        .object = operand_failed(operands[0]) ? NULL : operands,
                        .args = {operands + first, resolution->operands.count - first},
                        .conversions = best->conversions + first,
                        .loc = resolution->loc};
}

/* A trivial function needs no call, unless `noexcept` might be asking about one that says it
 * throws. */
static bool can_elide_call(Sema *sema, Entity *function, Loc loc) {
    const Callable *callable = function->callable;
    return callable->defaulting.is_trivial &&
           (sema->env.evaluation != EVALUATION_UNEVALUATED || callable->is_implicit ||
            function_is_noexcept(sema, function, loc));
}

static Expr *cast_to_base_subobject(Sema *sema, Expr *object, const Entity *base,
                                    bool checks_access, Loc loc) {
    if (!object || !base || object->type->record == base->class_->record) return object;
    BasePath path;
    return find_accessible_base_path(sema, object->type, base->type, checks_access, loc, &path)
               ? expr_make_base_cast(object, path, loc)
               : NULL;
}

/* Only the path to the naming class must be accessible, [class.access.base]. */
Expr *build_object(Sema *sema, const Invocation *invocation) {
    const Entity *function = invocation->match.entity;
    Loc loc = invocation->loc;
    if (!invocation->object) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_needs_object, arg_entity(function)));
        return NULL;
    }
    Expr *object = operand_to_glvalue(sema, *invocation->object).expr;
    if (object && invocation->naming_class &&
        type_is_base_of(sema, invocation->naming_class->type, object->type, loc))
        object = cast_to_base_subobject(sema, object, invocation->naming_class, true, loc);
    object = cast_to_base_subobject(sema, object, invocation->match.found_in, false, loc);
    return cast_to_base_subobject(sema, object, function->parent, false, loc);
}

bool object_has_effects(const Operand *object) {
    const Expr *expr = object->expr;
    return expr->kind != EXPR_LOCAL && expr->kind != EXPR_GLOBAL &&
           !(expr->kind == EXPR_DEREF && expr->operand->kind == EXPR_THIS);
}

Operand invoke_function(Sema *sema, const Invocation *invocation) {
    Entity *function = invocation->match.entity;
    const Callable *callable = function->callable;
    const Operand *object_operand = invocation->object;
    Loc loc = invocation->loc;
    if (entity_is_member(function) &&
        !access_check_member(sema, invocation->match, invocation->naming_class,
                             object_operand ? object_operand->type : NULL, loc))
        return operand_error();
    if (!function_use(sema, function, loc)) return operand_error();
    Function *node = callable->node;
    Expr *object = NULL;
    if (node->kind != FUNCTION_FREE || (entity_is_member(function) && function->is_static &&
                                        object_operand && object_has_effects(object_operand))) {
        object = node->kind == FUNCTION_FREE ? operand_discard(sema, *object_operand)
                                             : build_object(sema, invocation);
        if (!object) return operand_error();
    }
    ExprList args;
    if (!build_arguments(sema, function, function->type->signature, invocation, &args))
        return operand_error();
    if (!diagnose_call(sema, function, object, args, loc)) return operand_error();
    bool assigns = callable->special == SPECIAL_COPY_ASSIGNMENT ||
                   callable->special == SPECIAL_MOVE_ASSIGNMENT;
    if (assigns && can_elide_call(sema, function, loc) && object && args.items[0]->is_glvalue)
        return make_operand(expr_make_assign(object, expr_make_load(args.items[0]), loc), LVALUE);
    Expr *call = expr_make_call(object, expr_make_function(node, loc), args, loc);
    call->is_virtual = node->is_virtual && !invocation->is_qualified;
    Operand result = make_operand(call, get_result_category(node->type->signature->result));
    record_invocation(sema, call, function);
    return result;
}

/* An inherited constructor is as accessible as it is in its own class, [namespace.udecl]. */
static bool check_constructor_access(Sema *sema, const Type *class_type,
                                     const Invocation *invocation) {
    Entity *constructor = invocation->match.entity;
    bool is_own = constructor->parent->type == class_type;
    Access access = is_own ? invocation->match.access : constructor->access;
    return access_check_member(sema, (FoundDecl){constructor, constructor->parent, access},
                               constructor->parent, invocation->is_for_base ? NULL : class_type,
                               invocation->loc);
}

Expr *invoke_constructor(Sema *sema, const Type *class_type, const Invocation *invocation) {
    Entity *constructor = invocation->match.entity;
    Loc loc = invocation->loc;
    class_type = class_type->unqualified;
    if (!invocation->is_for_base && class_type->record->is_polymorphic &&
        !type_require_object(sema, class_type, loc))
        return NULL;
    if (!check_constructor_access(sema, class_type, invocation)) return NULL;
    Entity *own = constructor;
    if (constructor->parent->type != class_type)
        own = class_get_inheriting_constructor(sema, get_class_entity(class_type), constructor);
    ExprList args;
    if (!own || !function_use(sema, own, loc) ||
        !build_arguments(sema, constructor, constructor->type->signature, invocation, &args))
        return NULL;
    if (!diagnose_call(sema, constructor, NULL, args, loc)) return NULL;
    bool is_trivial = can_elide_call(sema, own, loc);
    if (is_trivial && !args.count) return expr_make_indeterminate(class_type, loc);
    if (is_trivial && own == constructor) return expr_make_load(args.items[0]);
    Expr *construction = expr_make_construct(own->callable->node, args, loc);
    record_invocation(sema, construction, own);
    return construction;
}

Expr *build_construction(Sema *sema, Entity *constructor, OperandList args, Loc loc) {
    Invocation invocation = {{constructor, constructor->parent, ACCESS_PUBLIC},
                             .args = args,
                             .is_for_base = true,
                             .loc = loc};
    return invoke_constructor(sema, constructor->parent->type, &invocation);
}
