/* condition.c: evaluates #if expressions in intmax_t and uintmax_t, [cpp.cond]. */
#include "frontend/preprocess/internal.h"

#include "frontend/lex/literal.h"

typedef struct Condition {
    Preprocessor *pp;
    Token token; /* the lookahead token */
    uint32_t unevaluated_depth;
} Condition;

typedef enum Precedence {
    NO_OPERATOR,
    COMMA,
    CONDITIONAL,
    LOGICAL_OR,
    LOGICAL_AND,
    BITWISE_OR,
    BITWISE_XOR,
    BITWISE_AND,
    EQUALITY,
    RELATIONAL,
    SHIFT,
    ADDITIVE,
    MULTIPLICATIVE,
} Precedence;

static const uint8_t precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_COMMA] = COMMA,
    [TOKEN_QUESTION] = CONDITIONAL,
    [TOKEN_PIPE_PIPE] = LOGICAL_OR,
    [TOKEN_AMP_AMP] = LOGICAL_AND,
    [TOKEN_PIPE] = BITWISE_OR,
    [TOKEN_CARET] = BITWISE_XOR,
    [TOKEN_AMP] = BITWISE_AND,
    [TOKEN_EQUAL_EQUAL] = EQUALITY,
    [TOKEN_BANG_EQUAL] = EQUALITY,
    [TOKEN_LESS] = RELATIONAL,
    [TOKEN_GREATER] = RELATIONAL,
    [TOKEN_LESS_EQUAL] = RELATIONAL,
    [TOKEN_GREATER_EQUAL] = RELATIONAL,
    [TOKEN_SHIFT_LEFT] = SHIFT,
    [TOKEN_SHIFT_RIGHT] = SHIFT,
    [TOKEN_PLUS] = ADDITIVE,
    [TOKEN_MINUS] = ADDITIVE,
    [TOKEN_STAR] = MULTIPLICATIVE,
    [TOKEN_SLASH] = MULTIPLICATIVE,
    [TOKEN_PERCENT] = MULTIPLICATIVE,
};

/* The only keywords recognized here are the alternative operator tokens, true and false. */
static void advance_token(Condition *condition) {
    Token *token = &condition->token;
    pp_next(condition->pp, token);
    if (token->kind != TOKEN_IDENTIFIER) return;
    uint16_t keyword = pp_get_symbol(condition->pp, token->spelling)->keyword;
    if (keyword && (keyword <= TOKEN_HASH_HASH || keyword == TOKEN_TRUE)) token->kind = keyword;
}

static bool expect_token(Condition *condition, TokenKind kind, const char *what) {
    if (condition->token.kind != kind)
        return pp_report_expected(condition->pp, &condition->token, what);
    advance_token(condition);
    return true;
}

static ConditionValue make_boolean(bool is_true) { return (ConditionValue){.bits = is_true}; }

static bool read_defined(Preprocessor *pp, ConditionValue *value) {
    Token token;
    pp_next_unexpanded(pp, &token);
    bool is_parenthesized = token.kind == TOKEN_LEFT_PAREN;
    if (is_parenthesized) pp_next_unexpanded(pp, &token);
    if (token.kind != TOKEN_IDENTIFIER) return pp_report_expected(pp, &token, "a macro name");
    *value = make_boolean(pp_get_symbol(pp, token.spelling)->macro);
    return !is_parenthesized || pp_expect(pp, TOKEN_RIGHT_PAREN);
}

static bool is_unsigned_character(const Target *target, Basic type) {
    if (type == BASIC_WCHAR) type = target->wchar_underlying;
    return type == BASIC_CHAR ? !target->char_is_signed : type != BASIC_INT;
}

static bool read_literal(Preprocessor *pp, const Token *token, ConditionValue *value) {
    Target widened = *pp->target;
    if (token->kind == TOKEN_NUMBER)
        for (Basic type = BASIC_INT; type < BASIC_LONG_LONG; ++type)
            widened.basics[type] = widened.basics[BASIC_LONG_LONG];
    LiteralReader reader = {pp->context, &widened, pp->language, pp->arena};
    ScalarLiteral literal;
    if (!literal_read_scalar(&reader, token, &literal)) return false;
    if (literal.type >= BASIC_FLOAT || literal.suffix || literal.is_imaginary)
        return pp_report_expected(pp, token, "an integer");
    value->bits = (uint64_t)literal.integer;
    value->is_unsigned = token->kind == TOKEN_NUMBER
                             ? (literal.type - BASIC_INT) % 2
                             : is_unsigned_character(pp->target, literal.type);
    return true;
}

static bool read_binary(Condition *condition, Precedence min_precedence, ConditionValue *value);

static bool read_unary(Condition *condition, ConditionValue *value) {
    Preprocessor *pp = condition->pp;
    Token token = condition->token;
    *value = make_boolean(token.kind == TOKEN_TRUE);
    if (pp_stack_is_low(pp, token.loc, "this expression nests")) return false;
    if (token.kind == TOKEN_END) return pp_report_expected(pp, &token, "a value");
    if (token.kind == TOKEN_IDENTIFIER && token.spelling == pp->defined) {
        if (!read_defined(pp, value)) return false;
    }
    advance_token(condition);
    switch (token.kind) {
    case TOKEN_TRUE: return true;
    case TOKEN_NUMBER:
    case TOKEN_CHARACTER: return read_literal(pp, &token, value);
    case TOKEN_IDENTIFIER:
        return condition->token.kind != TOKEN_LEFT_PAREN || token.spelling == pp->defined ||
               pp_report(pp, token.loc,
                         PARTIAL_DIAGNOSTIC(msg_condition_calls, arg_name(token.spelling)));
    case TOKEN_LEFT_PAREN:
        return read_binary(condition, COMMA, value) &&
               expect_token(condition, TOKEN_RIGHT_PAREN, "')'");
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TILDE:
    case TOKEN_BANG:
        if (!read_unary(condition, value)) return false;
        if (token.kind == TOKEN_MINUS) value->bits = -value->bits;
        if (token.kind == TOKEN_TILDE) value->bits = ~value->bits;
        if (token.kind == TOKEN_BANG) *value = make_boolean(!value->bits);
        return true;
    default: return pp_report_expected(pp, &token, "a value");
    }
}

static Int128 widen(uint64_t bits, bool is_unsigned) {
    return is_unsigned ? (Int128)bits : (Int128)(int64_t)bits;
}

static Int128 compute_binary(TokenKind operation, Int128 left, Int128 right) {
    int shift = right < 0 || right > 64 ? 64 : (int)right;
    switch (operation) {
    case TOKEN_PLUS: return left + right;
    case TOKEN_MINUS: return left - right;
    case TOKEN_STAR: return (Int128)((Uint128)left * (Uint128)right);
    case TOKEN_SLASH: return right ? left / right : 0;
    case TOKEN_PERCENT: return right ? left % right : 0;
    case TOKEN_SHIFT_LEFT: return (Int128)((Uint128)left << shift);
    case TOKEN_SHIFT_RIGHT: return left >> shift;
    case TOKEN_AMP: return left & right;
    case TOKEN_CARET: return left ^ right;
    case TOKEN_PIPE: return left | right;
    case TOKEN_LESS: return left < right;
    case TOKEN_GREATER: return left > right;
    case TOKEN_LESS_EQUAL: return left <= right;
    case TOKEN_GREATER_EQUAL: return left >= right;
    case TOKEN_EQUAL_EQUAL: return left == right;
    case TOKEN_BANG_EQUAL: return left != right;
    case TOKEN_AMP_AMP: return left && right;
    case TOKEN_PIPE_PIPE: return left || right;
    default: return right;
    }
}

static bool apply_binary(Condition *condition, const Token *operation, ConditionValue *left,
                         ConditionValue right) {
    Precedence level = precedences[operation->kind];
    bool is_evaluated = !condition->unevaluated_depth;
    bool divides = level == MULTIPLICATIVE && operation->kind != TOKEN_STAR;
    if (divides && !right.bits && is_evaluated)
        return pp_report(condition->pp, operation->loc,
                         PARTIAL_DIAGNOSTIC(msg_condition_divides_by_zero));
    bool is_unsigned =
        (level != COMMA && left->is_unsigned) || (level != SHIFT && right.is_unsigned);
    Int128 result = compute_binary(operation->kind, widen(left->bits, is_unsigned),
                                   widen(right.bits, is_unsigned));
    if (!is_unsigned && result != (int64_t)result && is_evaluated)
        pp_report(condition->pp, operation->loc, PARTIAL_DIAGNOSTIC(msg_condition_overflows));
    bool is_boolean =
        level == LOGICAL_OR || level == LOGICAL_AND || level == EQUALITY || level == RELATIONAL;
    *left = (ConditionValue){(uint64_t)result, is_unsigned && !is_boolean};
    return true;
}

static bool read_operand(Condition *condition, Precedence min_precedence, bool is_evaluated,
                         ConditionValue *value) {
    condition->unevaluated_depth += !is_evaluated;
    bool is_valid = read_binary(condition, min_precedence, value);
    condition->unevaluated_depth -= !is_evaluated;
    return is_valid;
}

static bool read_branches(Condition *condition, ConditionValue *value) {
    ConditionValue if_true, if_false;
    if (!read_operand(condition, COMMA, value->bits, &if_true) ||
        !expect_token(condition, TOKEN_COLON, "':'") ||
        !read_operand(condition, CONDITIONAL, !value->bits, &if_false))
        return false;
    *value = (ConditionValue){value->bits ? if_true.bits : if_false.bits,
                              if_true.is_unsigned || if_false.is_unsigned};
    return true;
}

static bool read_binary(Condition *condition, Precedence min_precedence, ConditionValue *value) {
    if (!read_unary(condition, value)) return false;
    for (Precedence level; (level = precedences[condition->token.kind]) >= min_precedence;) {
        Token operation = condition->token;
        advance_token(condition);
        if (level == CONDITIONAL) {
            if (!read_branches(condition, value)) return false;
            continue;
        }
        bool short_circuits = value->bits ? level == LOGICAL_OR : level == LOGICAL_AND;
        ConditionValue right;
        if (!read_operand(condition, level + 1, !short_circuits, &right) ||
            !apply_binary(condition, &operation, value, right))
            return false;
    }
    return true;
}

bool pp_evaluate(Preprocessor *pp, TokenKind end, ConditionValue *value) {
    Condition condition = {.pp = pp};
    advance_token(&condition);
    if (!read_binary(&condition, COMMA, value)) return false;
    return condition.token.kind == end ||
           pp_report_expected(pp, &condition.token, end == TOKEN_END ? "an operator" : "')'");
}
