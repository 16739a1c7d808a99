/* condition.c: reading, comparing and evaluating enable_if and diagnose_if conditions. */
#include "frontend/sema/enable_if/condition.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/enable_if/parameter_context.h"
#include "frontend/sema/reachability.h"
#include "interp/value.h"

#include <string.h>

#include "frontend/sema/enable_if/messages.def"

typedef struct Condition {
    Expr *test;
    const char *message;
    const Message *diagnosis; /* NULL for enable_if */
} Condition;

struct Conditions {
    ParameterContext context;
    VEC(Condition) all;
    bool is_valid;
};

/* The attributes of a function's first declaration: the specifiers', then the declarator's. */
typedef struct AttributeCursor {
    const Syntax *rest, *next_list;
} AttributeCursor;

static AttributeCursor begin_attribute_cursor(const Entity *function) {
    const Syntax *specifiers = function->callable->source.specifiers,
                 *declarator = function->callable->source.declaration.syntax;
    return (AttributeCursor){specifiers ? specifiers->specifiers.attributes : NULL,
                             declarator ? declarator->declarator.attributes : NULL};
}

static const Syntax *find_next_attribute(AttributeCursor *cursor, const char *name) {
    while (cursor->rest || cursor->next_list) {
        if (!cursor->rest) *cursor = (AttributeCursor){cursor->next_list};
        const Syntax *attribute = cursor->rest;
        cursor->rest = attribute->next;
        if (attribute->operand && name_is(attribute->name, name)) return attribute;
    }
    return NULL;
}

static bool has_attribute(const Entity *function, const char *name) {
    AttributeCursor cursor = begin_attribute_cursor(function);
    return find_next_attribute(&cursor, name) != NULL;
}

bool function_has_enable_if(const Entity *function) { return has_attribute(function, "enable_if"); }

static int find_parameter_index(const Entity *function, const Token *token) {
    const ParameterList *params = &function->callable->params;
    for (uint32_t i = 0; token->kind == TOKEN_IDENTIFIER && i < params->count; ++i)
        if (params->items[i].entity && params->items[i].entity->name == token->spelling)
            return (int)i;
    return -1;
}

/* Without the comma and the message after it. */
static TokenRange get_condition_tokens(const Sema *sema, const Syntax *attribute) {
    TokenRange range = attribute->operand->range;
    while (range.end > range.begin && sema_token(sema, --range.end)->kind == TOKEN_STRING) continue;
    return range;
}

/* Compares token by token, identifying parameters by index. */
static bool conditions_match(const Sema *sema, const Entity *a, TokenRange x, const Entity *b,
                             TokenRange y) {
    if (x.end - x.begin != y.end - y.begin) return false;
    for (; x.begin < x.end; ++x.begin, ++y.begin) {
        const Token *first = sema_token(sema, x.begin), *second = sema_token(sema, y.begin);
        int index = find_parameter_index(a, first);
        if (index != find_parameter_index(b, second)) return false;
        if (index < 0 && strcmp(token_spelling(first), token_spelling(second)) != 0) return false;
    }
    return true;
}

/* False if they differ before either list ends. */
static bool compare_conditions(const Sema *sema, const Entity *a, const Entity *b, Order *order) {
    AttributeCursor first = begin_attribute_cursor(a), second = begin_attribute_cursor(b);
    for (;;) {
        const Syntax *x = find_next_attribute(&first, "enable_if"),
                     *y = find_next_attribute(&second, "enable_if");
        *order = (Order)(!y - !x);
        if (!x || !y) return true;
        if (!conditions_match(sema, a, get_condition_tokens(sema, x), b,
                              get_condition_tokens(sema, y)))
            return false;
    }
}

bool enable_if_conditions_match(const Sema *sema, const Entity *a, const Entity *b) {
    Order order;
    return compare_conditions(sema, a, b, &order) && order == ORDER_TIE;
}

Order order_by_enable_if(const Sema *sema, const Entity *first, const Entity *second) {
    Order order;
    compare_conditions(sema, first, second, &order);
    return order;
}

static bool read_diagnosis(Sema *sema, const Syntax *severity, Condition *condition) {
    const char *text;
    if (!read_plain_string(sema, severity, &text)) return false;
    condition->diagnosis = strcmp(text, "error") == 0     ? &msg_diagnosed_error
                           : strcmp(text, "warning") == 0 ? &msg_diagnosed_warning
                                                          : NULL;
    return condition->diagnosis ||
           sema_error(sema, sema_loc(sema, severity), PARTIAL_DIAGNOSTIC(msg_diagnose_if_form));
}

static bool read_condition(Sema *sema, const Syntax *attribute, bool diagnoses,
                           struct Conditions *conditions) {
    const Syntax *operands = parse_tokens(sema, attribute->operand->range, FRAGMENT_LIST);
    uint32_t count = syntax_count_list(operands);
    if (!operands) return false;
    if (diagnoses ? count < 3 : count != 2)
        return sema_error(
            sema, sema_loc(sema, attribute),
            PARTIAL_DIAGNOSTIC(*(diagnoses ? &msg_diagnose_if_form : &msg_enable_if_form)));
    Condition condition = {operand_to_bool(sema, elaborate_expression(sema, operands))};
    if (!condition.test || !read_plain_string(sema, operands->next, &condition.message) ||
        (diagnoses && !read_diagnosis(sema, operands->next->next, &condition)))
        return false;
    vec_push(sema->arena, &conditions->all, condition);
    return true;
}

static bool read_conditions(Sema *sema, Entity *function, struct Conditions *conditions) {
    if (!parameter_context_declare(sema, &conditions->context, function,
                                   function->callable->source.declaration))
        return false;
    parameter_context_enter(sema, &conditions->context);
    bool is_valid = true;
    for (int diagnoses = 0; diagnoses <= 1; ++diagnoses) {
        AttributeCursor cursor = begin_attribute_cursor(function);
        for (const Syntax *attribute;
             (attribute = find_next_attribute(&cursor, diagnoses ? "diagnose_if" : "enable_if"));)
            is_valid &= read_condition(sema, attribute, diagnoses, conditions);
    }
    return is_valid;
}

/* In a template's specialization, an error in them is a substitution failure. */
static const struct Conditions *get_conditions(Sema *sema, Entity *function, Loc use) {
    Callable *callable = function->callable;
    if (callable->conditions) return callable->conditions;
    callable->conditions = ARENA_NEW(sema->arena, struct Conditions);
    InstantiationContext instantiation;
    if (callable->node &&
        instantiation_context_begin(sema, &instantiation, callable->source.declaration.scope, use,
                                    PARTIAL_DIAGNOSTIC(note_in_conditions, arg_entity(function)))) {
        set_deferred_point(sema, function->at);
        SfinaeTrap trap;
        if (function->specialization) sfinae_trap_begin(sema, &trap);
        callable->conditions->is_valid = read_conditions(sema, function, callable->conditions);
        instantiation_context_end(sema, &instantiation);
    }
    return callable->conditions;
}

typedef enum ConditionValue { CONDITION_FALSE, CONDITION_TRUE, CONDITION_UNKNOWN } ConditionValue;

static ConditionValue evaluate_condition(Sema *sema, const CallBindings *call, const Expr *test) {
    Value *value;
    if (vm_evaluate_within(sema->vm, call, test, EVAL_QUIET, &value).reason)
        return CONDITION_UNKNOWN;
    ConditionValue outcome =
        view_get_integer(value_get_view(value)) ? CONDITION_TRUE : CONDITION_FALSE;
    value_release(value);
    return outcome;
}

bool function_is_enabled(Sema *sema, Entity *function, const Expr *object, ExprList args, Loc loc,
                         PartialDiagnostic *failure) {
    const struct Conditions *conditions = get_conditions(sema, function, loc);
    *failure = *PARTIAL_DIAGNOSTIC(why_condition_unknown, arg_string(""), arg_string(""));
    if (!conditions->is_valid) return false;
    CallBindings call = parameter_context_get_bindings(sema, &conditions->context, object, args);
    for (uint32_t i = 0; i < conditions->all.count && !conditions->all.items[i].diagnosis; ++i) {
        const Condition *condition = &conditions->all.items[i];
        ConditionValue outcome = evaluate_condition(sema, &call, condition->test);
        if (outcome == CONDITION_TRUE) continue;
        *failure = *PARTIAL_DIAGNOSTIC(
            *(outcome == CONDITION_FALSE ? &why_condition_false : &why_condition_unknown),
            arg_string(*condition->message ? ": " : ""), arg_string(condition->message));
        return false;
    }
    return true;
}

/* Reports the true conditions that have `diagnosis`: every warning, or the first error. Returns
 * whether it reported an error. */
static bool report_true_conditions(Sema *sema, const struct Conditions *conditions,
                                   const CallBindings *call, const Message *diagnosis, Loc loc) {
    for (uint32_t i = 0; i < conditions->all.count; ++i) {
        const Condition *condition = &conditions->all.items[i];
        if (condition->diagnosis != diagnosis ||
            evaluate_condition(sema, call, condition->test) != CONDITION_TRUE)
            continue;
        if (diagnosis->reason)
            sema_error(sema, loc, PARTIAL_DIAGNOSTIC(*diagnosis, arg_string(condition->message)));
        else
            sema_warning(sema, loc, PARTIAL_DIAGNOSTIC(*diagnosis, arg_string(condition->message)));
        sema_note(sema, condition->test->loc,
                  PARTIAL_DIAGNOSTIC(note_diagnosed_by, arg_entity(conditions->context.function)));
        if (diagnosis->reason) return true;
    }
    return false;
}

bool diagnose_call(Sema *sema, Entity *function, const Expr *object, ExprList args, Loc loc) {
    if (!has_attribute(function, "diagnose_if")) return true;
    const struct Conditions *conditions = get_conditions(sema, function, loc);
    if (!conditions->is_valid) return true;
    CallBindings call = parameter_context_get_bindings(sema, &conditions->context, object, args);
    return !report_true_conditions(sema, conditions, &call, &msg_diagnosed_error, loc) &&
           !report_true_conditions(sema, conditions, &call, &msg_diagnosed_warning, loc);
}
