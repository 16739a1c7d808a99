/* builtin_operators.c: the built-in operator candidates, [over.built].
 *
 * There are infinitely many, but only those made of types that the operands have, or convert to by
 * a conversion function, can be the best. */
#include "frontend/sema/overload/candidates.h"

/* The types that one operand has or converts to. */
typedef struct OperandTypes {
    TypeList values;  /* promoted arithmetic types, pointers, member pointers and enumerations */
    TypeList lvalues; /* references to modifiable scalars */
    bool has_template;
} OperandTypes;

typedef struct BuiltinSetBuilder {
    OverloadCandidateSet *resolution;
    Sema *sema;
    OperandTypes left, right;
    uint32_t first; /* of the built-in candidates */
    ConvertFlags flags;
} BuiltinSetBuilder;

typedef bool TypePredicate(const Type *type);

static bool is_pointer(const Type *type) { return type->kind == TYPE_POINTER; }
static bool is_object_pointer(const Type *type) {
    return is_pointer(type) && type_is_object(type->pointee);
}
static bool can_be_dereferenced(const Type *type) {
    return is_pointer(type) && type->pointee->kind != TYPE_VOID;
}
static bool is_enum(const Type *type) { return type->kind == TYPE_ENUM; }
static bool is_scoped_enum(const Type *type) {
    return is_enum(type) && type->enumeration->is_scoped;
}
static bool is_equality_only(const Type *type) {
    return type->kind == TYPE_MEMBER_POINTER || type->kind == TYPE_NULLPTR;
}

static void add_unique_type(Sema *sema, TypeList *types, const Type *type) {
    for (uint32_t i = 0; i < types->count; ++i)
        if (types->items[i] == type) return;
    vec_push(&sema->overloads->scratch, types, type);
}

static void add_value_types(Sema *sema, OperandTypes *operand_types, const Operand *value) {
    const Type *type = type_decay(value->type);
    if (!type_is_scalar(type) && type->kind != TYPE_COMPLEX) return;
    if (value->category == LVALUE && value->type->unqualified == type &&
        !(value->type->qualifiers & QUAL_CONST))
        add_unique_type(sema, &operand_types->lvalues, type_get_lvalue_reference(value->type));
    if (!type_is_real_or_complex(type)) add_unique_type(sema, &operand_types->values, type);
    if (type_is_real_or_complex(type) || type_is_unscoped_enum(type))
        add_unique_type(sema, &operand_types->values, operand_get_promoted_type(sema, value));
}

static OperandTypes collect_operand_types(Sema *sema, const Operand *operand) {
    OperandTypes operand_types = {0};
    if (operand->kind == OPERAND_VALUE) add_value_types(sema, &operand_types, operand);
    if (!operand_is_class(operand)) return operand_types;
    LookupResult found = get_conversion_functions(sema, operand->type, operand->loc);
    for (uint32_t i = 0; i < found.matches.count; ++i) {
        Entity *function = found.matches.items[i].entity;
        operand_types.has_template |= function->kind == ENTITY_TEMPLATE;
        if (function->kind == ENTITY_TEMPLATE || function->callable->is_explicit ||
            !function_is_eligible(sema, function, operand->loc) ||
            !function_require_result(sema, function, operand->loc))
            continue;
        Operand result = describe_call_result(function->type->signature->result, operand->loc);
        add_value_types(sema, &operand_types, &result);
    }
    for (Basic basic = BASIC_INT; operand_types.has_template && basic <= BASIC_LONG_DOUBLE; ++basic)
        add_unique_type(sema, &operand_types.values, sema_get_basic_type(sema, basic));
    return operand_types;
}

/* Whether the candidate exists already, or a non-member non-template has the same parameters. */
static bool is_duplicate_candidate(const BuiltinSetBuilder *builder, const Type *left,
                                   const Type *right) {
    const OverloadCandidateSet *resolution = builder->resolution;
    for (uint32_t i = is_enum(left) ? 0 : builder->first; i < resolution->candidates.count; ++i) {
        const Candidate *candidate = &resolution->candidates.items[i];
        const Entity *function = candidate->match.entity;
        if (!function && candidate->builtin[0] == left && candidate->builtin[1] == right)
            return true;
        if (!function || function->kind != ENTITY_FUNCTION || entity_is_member(function) ||
            candidate->is_rewritten)
            continue;
        const Signature *signature = function->type->signature;
        if (signature->param_count == 2 && signature->params[0] == left &&
            signature->params[1] == right)
            return true;
    }
    return false;
}

static void add_builtin_candidate(BuiltinSetBuilder *builder, const Type *left, const Type *right) {
    OverloadCandidateSet *resolution = builder->resolution;
    if (is_duplicate_candidate(builder, left, right)) return;
    Candidate *candidate = candidate_new(resolution, (FoundDecl){0});
    candidate->builtin[0] = left;
    candidate->builtin[1] = right;
    candidate_allocate_conversions(resolution, candidate);
    for (uint32_t i = 0; i < resolution->operands.count && !candidate->failure_kind; ++i) {
        candidate->conversions[i] = form_implicit_sequence(
            builder->sema, &resolution->operands.items[i], candidate->builtin[i], builder->flags);
        if (!candidate->conversions[i].form || candidate->conversions[i].drops_literal_const)
            candidate->failure_kind = OVERLOAD_FAILURE_CONVERSION;
    }
}

/* With each suitable type on the left. */
static void add_left_candidates(BuiltinSetBuilder *builder, const TypeList *lefts,
                                TypePredicate *accepts, const Type *right) {
    for (uint32_t i = 0; i < lefts->count; ++i)
        if (accepts(type_without_reference(lefts->items[i])))
            add_builtin_candidate(builder, lefts->items[i], right);
}

static void add_pairs(BuiltinSetBuilder *builder, const TypeList *lefts, TypePredicate *accepts) {
    const TypeList *rights = &builder->right.values;
    for (uint32_t i = 0; i < rights->count; ++i)
        if (accepts(rights->items[i]))
            add_left_candidates(builder, lefts, accepts, rights->items[i]);
}

/* (T, T) for each suitable T of either operand, and for each composite pointer type. */
static void add_same_type_pairs(BuiltinSetBuilder *builder, TypePredicate *accepts) {
    const TypeList *lefts = &builder->left.values, *rights = &builder->right.values;
    for (uint32_t i = 0; i < rights->count; ++i)
        if (accepts(rights->items[i]))
            add_builtin_candidate(builder, rights->items[i], rights->items[i]);
    for (uint32_t i = 0; i < lefts->count; ++i) {
        if (!accepts(lefts->items[i])) continue;
        add_builtin_candidate(builder, lefts->items[i], lefts->items[i]);
        for (uint32_t j = 0; j < rights->count; ++j) {
            const Type *common = type_get_composite_pointer(
                builder->sema, describe_call_result(lefts->items[i], NO_LOC),
                describe_call_result(rights->items[j], NO_LOC));
            if (common && accepts(common)) add_builtin_candidate(builder, common, common);
        }
    }
}

static void add_pointer_offsets(BuiltinSetBuilder *builder, bool commutes) {
    const Type *offset = type_get_ptrdiff_t(builder->sema->program);
    const TypeList *rights = &builder->right.values;
    add_left_candidates(builder, &builder->left.values, is_object_pointer, offset);
    for (uint32_t i = 0; commutes && i < rights->count; ++i)
        if (is_object_pointer(rights->items[i]))
            add_builtin_candidate(builder, offset, rights->items[i]);
}

static void add_member_pointer_uses(BuiltinSetBuilder *builder) {
    const TypeList *rights = &builder->right.values;
    const TypeList *lefts = &builder->left.values;
    for (uint32_t i = 0; i < rights->count; ++i)
        for (uint32_t j = 0; j < lefts->count; ++j) {
            const Type *object = lefts->items[j], *member = rights->items[i];
            if (member->kind == TYPE_MEMBER_POINTER && is_pointer(object) &&
                type_is_same_or_base(builder->sema, member->owner, object->pointee,
                                     builder->resolution->loc))
                add_builtin_candidate(builder, object, member);
        }
}

static bool is_incrementable(const Type *type) {
    return (type_is_arithmetic(type) && type->kind != TYPE_BOOL) || is_object_pointer(type);
}

static void add_unary(BuiltinSetBuilder *builder, TokenKind op) {
    const TypeList *values = &builder->left.values;
    if (op == TOKEN_PLUS) add_left_candidates(builder, values, is_pointer, NULL);
    if (op == TOKEN_STAR) add_left_candidates(builder, values, can_be_dereferenced, NULL);
    if (op == TOKEN_PLUS || op == TOKEN_MINUS)
        add_left_candidates(builder, values, type_is_real_or_complex, NULL);
    if (op == TOKEN_TILDE) add_left_candidates(builder, values, type_is_integral, NULL);
}

static void add_comparisons(BuiltinSetBuilder *builder, TokenKind op) {
    add_pairs(builder, &builder->left.values, type_is_real_or_complex);
    add_same_type_pairs(builder, is_pointer);
    add_same_type_pairs(builder, op == TOKEN_QUESTION ? is_scoped_enum : is_enum);
    if (op == TOKEN_EQUAL_EQUAL || op == TOKEN_BANG_EQUAL || op == TOKEN_QUESTION)
        add_same_type_pairs(builder, is_equality_only);
}

static void add_binary(BuiltinSetBuilder *builder, TokenKind op) {
    bool assigns = op > TOKEN_EQUAL && op <= TOKEN_SHIFT_RIGHT_EQUAL;
    const TypeList *lefts = assigns ? &builder->left.lvalues : &builder->left.values;
    switch (op) {
    case TOKEN_LEFT_BRACKET: add_pointer_offsets(builder, true); return;
    case TOKEN_ARROW_STAR: add_member_pointer_uses(builder); return;
    case TOKEN_PLUS: add_pointer_offsets(builder, true); break;
    case TOKEN_MINUS:
        add_pointer_offsets(builder, false);
        add_same_type_pairs(builder, is_object_pointer);
        break;
    case TOKEN_PLUS_EQUAL:
    case TOKEN_MINUS_EQUAL:
        add_left_candidates(builder, lefts, is_object_pointer,
                            type_get_ptrdiff_t(builder->sema->program));
        break;
    case TOKEN_STAR:
    case TOKEN_SLASH:
    case TOKEN_STAR_EQUAL:
    case TOKEN_SLASH_EQUAL: break;
    default: add_pairs(builder, lefts, type_is_integral); return;
    }
    add_pairs(builder, lefts, type_is_real_or_complex);
}

void add_builtin_operators(OverloadCandidateSet *resolution, TokenKind op) {
    Sema *sema = resolution->sema;
    const OperandList *operands = &resolution->operands;
    if (op == TOKEN_EQUAL || operands->count > 2 || resolution->has_failed) return;
    for (uint32_t i = 0; i < operands->count; ++i)
        if (operand_is_class(&operands->items[i]) &&
            !get_conversion_functions(sema, operands->items[i].type, resolution->loc).matches.count)
            return;
    BuiltinSetBuilder builder = {resolution, sema, .first = resolution->candidates.count};
    bool is_binary = operands->count == 2;
    if (op == TOKEN_BANG || op == TOKEN_AMP_AMP || op == TOKEN_PIPE_PIPE) {
        builder.flags = CONVERT_DIRECTLY;
        add_builtin_candidate(&builder, sema_get_basic_type(sema, BASIC_BOOL),
                              is_binary ? sema_get_basic_type(sema, BASIC_BOOL) : NULL);
        return;
    }
    builder.left = collect_operand_types(sema, &operands->items[0]);
    if (is_binary) builder.right = collect_operand_types(sema, &operands->items[1]);
    if (op == TOKEN_PLUS_PLUS || op == TOKEN_MINUS_MINUS)
        add_left_candidates(&builder, &builder.left.lvalues, is_incrementable,
                            is_binary ? sema_get_basic_type(sema, BASIC_INT) : NULL);
    else if (!is_binary)
        add_unary(&builder, op);
    else if (op == TOKEN_QUESTION || (op >= TOKEN_EQUAL_EQUAL && op <= TOKEN_SPACESHIP))
        add_comparisons(&builder, op);
    else
        add_binary(&builder, op);
}
