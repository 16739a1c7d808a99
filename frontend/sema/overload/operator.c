/* operator.c: operators in expressions, [over.match.oper]. */
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/overload/invoke.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/template.h"

typedef struct Operation {
    OverloadCandidateSet resolution;
    TokenKind op;
    CallSite site;
} Operation;

static const Name *get_operator_name(const Sema *sema, TokenKind op) {
    return op == TOKEN_LEFT_BRACKET ? sema->names.subscript : sema->names.operators[op];
}

static bool has_class_operand(OperandList operands) {
    for (uint32_t i = 0; i < operands.count; ++i)
        if (operand_is_class(&operands.items[i])) return true;
    return false;
}

static LookupResult find_members(Sema *sema, const Operand *object, const Name *name, Loc loc) {
    if (!operand_is_class(object)) return (LookupResult){0};
    type_try_complete(sema, object->type, loc);
    if (get_class(object->type)->state == CLASS_DECLARED ||
        !class_definition_is_reachable(sema, get_class_entity(object->type)))
        return (LookupResult){0};
    return lookup_in(sema, get_class_entity(object->type), name, ANYWHERE, LOOKUP_ANY, loc);
}

static LookupResult find_non_members(const Operation *operation, TokenKind op) {
    Sema *sema = operation->resolution.sema;
    if (op == TOKEN_EQUAL || op == TOKEN_LEFT_BRACKET || op == TOKEN_ARROW)
        return (LookupResult){0};
    const Name *name = get_operator_name(sema, op);
    LookupResult found = lookup_unqualified(sema, name, operation->site.at, LOOKUP_NON_MEMBER);
    lookup_for_operands(sema, name, operation->resolution.operands, operation->site, &found);
    return found;
}

static void add_functions(Operation *operation, TokenKind op, const LookupResult *non_members) {
    OverloadCandidateSet *resolution = &operation->resolution;
    LookupResult members = find_members(resolution->sema, resolution->operands.items,
                                        get_operator_name(resolution->sema, op), resolution->loc);
    add_candidates(resolution, &members);
    add_candidates(resolution, non_members);
}

static bool would_correspond(Sema *sema, Entity *a, Entity *b) {
    if (a->kind != b->kind) return false;
    Entity *first = get_function_or_pattern(sema, a), *second = get_function_or_pattern(sema, b);
    if (!first || !second) return false;
    const Signature *x = first->type->signature, *y = second->type->signature;
    return signatures_share_parameters(x, y) && x->this_qualifiers == y->this_qualifiers &&
           x->ref == y->ref &&
           (a->kind != ENTITY_TEMPLATE ||
            (x->result == y->result && function_constraints_match(sema, first, second)));
}

/* An operator== with a matching operator!= is not rewritten. */
static bool is_rewrite_target(const Operation *operation, Entity *function) {
    const OverloadCandidateSet *resolution = &operation->resolution;
    Sema *sema = resolution->sema;
    const Name *name = sema->names.operators[TOKEN_BANG_EQUAL];
    TokenIndex from = get_lookup_point(sema, operation->site);
    Entity *owner = entity_is_member(function)
                        ? get_class_entity(resolution->operands.items[0].type)
                        : function->parent;
    if (!owner || owner->kind == ENTITY_FUNCTION) return true;
    LookupResult found = lookup_in(sema, owner, name, from, LOOKUP_ANY, resolution->loc);
    for (uint32_t i = 0; i < found.matches.count; ++i)
        if (would_correspond(sema, function, found.matches.items[i].entity)) return false;
    return true;
}

static void reverse_operands(OverloadCandidateSet *resolution) {
    Operand *operands = resolution->operands.items, first = operands[0];
    operands[0] = operands[1];
    operands[1] = first;
    resolution->is_reversing = !resolution->is_reversing;
}

static void add_rewrites(Operation *operation, TokenKind op, const LookupResult *non_members) {
    OverloadCandidateSet *resolution = &operation->resolution;
    uint32_t first = resolution->candidates.count;
    add_functions(operation, op, non_members);
    for (uint32_t i = first; op == TOKEN_EQUAL_EQUAL && i < resolution->candidates.count; ++i) {
        Candidate *candidate = &resolution->candidates.items[i];
        if (!candidate->failure_kind && !is_rewrite_target(operation, candidate->match.entity))
            candidate->failure_kind = OVERLOAD_FAILURE_EXCLUDED;
    }
}

/* The operator in whose terms a comparison may be rewritten, or TOKEN_END. */
static TokenKind get_rewritten_operator(TokenKind op) {
    switch (op) {
    case TOKEN_EQUAL_EQUAL:
    case TOKEN_BANG_EQUAL: return TOKEN_EQUAL_EQUAL;
    case TOKEN_LESS:
    case TOKEN_GREATER:
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL:
    case TOKEN_SPACESHIP: return TOKEN_SPACESHIP;
    default: return TOKEN_END;
    }
}

static bool calls_unqualified_member_on_rvalue(const OverloadCandidateSet *resolution) {
    if (resolution->operands.items[0].category == LVALUE) return false;
    for (uint32_t i = 0; i < resolution->candidates.count; ++i) {
        const Candidate *candidate = &resolution->candidates.items[i];
        if (!candidate->failure_kind && candidate->conversions[0].is_unqualified_object)
            return true;
    }
    return false;
}

static void add_operator_functions(Operation *operation) {
    OverloadCandidateSet *resolution = &operation->resolution;
    TokenKind op = operation->op, rewritten = get_rewritten_operator(op);
    LookupResult non_members = find_non_members(operation, op);
    add_functions(operation, op, &non_members);
    if (rewritten == TOKEN_END || !language_is_cxx_since(resolution->sema->language, 2020)) return;
    /* Only Clang skips rewritten templates after an exact match, and it does not count this as
     * exact. */
    if (calls_unqualified_member_on_rvalue(resolution)) resolution->has_perfect = false;
    resolution->is_rewriting = true;
    if (rewritten != op) {
        non_members = find_non_members(operation, rewritten);
        add_rewrites(operation, rewritten, &non_members);
    }
    reverse_operands(resolution);
    add_rewrites(operation, rewritten, &non_members);
    reverse_operands(resolution);
    resolution->is_rewriting = false;
}

/* The rest of a rewritten comparison, given the call. */
static Operand finish_rewrite(const Operation *operation, Operand call) {
    Sema *sema = operation->resolution.sema;
    const Candidate *best = operation->resolution.best;
    CallSite site = operation->site;
    if (get_rewritten_operator(operation->op) == TOKEN_SPACESHIP) {
        Operand zero = make_operand(
            expr_make_integer(sema_get_basic_type(sema, BASIC_INT), 0, site.loc), PRVALUE);
        zero.is_null_constant = true;
        return best->is_reversed ? build_binary(sema, operation->op, zero, call, site)
                                 : build_binary(sema, operation->op, call, zero, site);
    }
    if (call.type->kind != TYPE_BOOL || call.category != PRVALUE) {
        sema_error(sema, site.loc,
                   PARTIAL_DIAGNOSTIC(msg_equality_not_bool, arg_signature(best->function)));
        return operand_error();
    }
    return operation->op == TOKEN_BANG_EQUAL
               ? make_operand(expr_make_unary(OP_NOT, call.expr, site.loc), PRVALUE)
               : call;
}

static Operand call_best_candidate(Operation *operation) {
    OverloadCandidateSet *resolution = &operation->resolution;
    const Candidate *best = resolution->best;
    Invocation invocation = candidate_set_get_invocation(resolution, NULL);
    if (entity_is_member(best->function))
        invocation.naming_class = get_class_entity(invocation.object->type);
    Operand call = invoke_function(resolution->sema, &invocation);
    if (operand_failed(call)) return call;
    if (operation->op >= TOKEN_EQUAL && operation->op <= TOKEN_SHIFT_RIGHT_EQUAL &&
        call.expr->kind == EXPR_CALL)
        call.expr->right_to_left = true;
    return best->is_rewritten ? finish_rewrite(operation, call) : call;
}

/* The second standard conversions are left to the built-in operator's own rules. */
static bool convert_for_builtin(const Operation *operation, OperandList operands) {
    Sema *sema = operation->resolution.sema;
    const Candidate *best = operation->resolution.best;
    for (uint32_t i = 0; i < operands.count && i < COUNT_OF(best->builtin); ++i) {
        const ConversionSequence *sequence = &best->conversions[i];
        Operand *operand = &operands.items[i];
        if (sequence->is_ambiguous || operation->op == TOKEN_QUESTION ||
            operand->kind != OPERAND_VALUE)
            *operand = make_operand(
                apply_sequence(sema, sequence, *operand, best->builtin[i], CONVERT_IMPLICITLY),
                PRVALUE);
        else if (sequence->form == SEQUENCE_USER)
            *operand = apply_user_conversion(sema, sequence, *operand);
        if (operand_failed(*operand)) return false;
    }
    return true;
}

static bool has_viable_candidate(const OverloadCandidateSet *resolution) {
    for (uint32_t i = 0; i < resolution->candidates.count; ++i)
        if (!resolution->candidates.items[i].failure_kind) return true;
    return false;
}

static OperatorOutcome resolve_operation(Operation *operation, OperandList operands,
                                         Operand *result) {
    OverloadCandidateSet *resolution = &operation->resolution;
    Sema *sema = resolution->sema;
    TokenKind op = operation->op;
    if (op != TOKEN_QUESTION) add_operator_functions(operation);
    bool is_always_builtin = op == TOKEN_COMMA || op == TOKEN_ARROW || op == TOKEN_CO_AWAIT ||
                             (op == TOKEN_AMP && operands.count == 1);
    if (!resolution->has_failed && !has_viable_candidate(resolution) &&
        (is_always_builtin || !has_class_operand(operands)))
        return OPERATOR_BUILTIN;
    if (!is_always_builtin && (!resolution->has_perfect || has_class_operand(operands)))
        add_builtin_operators(resolution, op);
    OverloadResult overload_result = candidate_set_choose(resolution);
    if (overload_result != OVERLOAD_SUCCESS) {
        DiagnosticArg name =
            op == TOKEN_QUESTION ? arg_string("operator?:") : arg_name(get_operator_name(sema, op));
        candidate_set_report(
            resolution,
            PARTIAL_DIAGNOSTIC(
                *(overload_result == OVERLOAD_AMBIGUOUS ? &msg_ambiguous_call : &msg_no_operator),
                name, arg_operand_types(sema, operands)));
        return OPERATOR_FAILED;
    }
    if (!resolution->best->function)
        return convert_for_builtin(operation, operands) ? OPERATOR_BUILTIN : OPERATOR_FAILED;
    *result = call_best_candidate(operation);
    return operand_failed(*result) ? OPERATOR_FAILED : OPERATOR_CALLED;
}

OperatorOutcome resolve_operator(Sema *sema, TokenKind op, OperandList operands, CallSite site,
                                 Operand *result) {
    *result = operand_error();
    if (operand_failed(operands.items[0])) return OPERATOR_FAILED;
    if (sema->language.is_c || (op == TOKEN_EQUAL && !operand_is_class(operands.items)))
        return OPERATOR_BUILTIN;
    Operation operation = {.op = op, .site = site};
    candidate_set_begin(&operation.resolution, sema, operands.items,
                        (OperandList){operands.items + 1, operands.count - 1}, site.loc);
    operation.resolution.is_operator = true;
    OperatorOutcome outcome = resolve_operation(&operation, operands, result);
    candidate_set_end(&operation.resolution);
    return outcome;
}
