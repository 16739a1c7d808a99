/* initializer.c: the initializers of static and constexpr objects, 6.7.2 and 6.7.11. */
#include "frontend/sema/c/constant.h"
#include "frontend/sema/c/types.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/constant.h"

#include "frontend/sema/c/messages.def"

typedef enum ConstantKind { CONSTANT_NONE, CONSTANT_NUMBER, CONSTANT_ADDRESS } ConstantKind;

/* What an expression is to a linker: a number, or a symbol's address plus a number. */
typedef struct Constant {
    ConstantKind kind;
    const Expr *symbol; /* the glvalue of a complete object or a function; NULL if not known */
} Constant;

static Constant classify_value(Sema *sema, Expr *expr);

static bool is_at_file_scope(const Sema *sema) {
    const Scope *scope = sema->env.scope;
    while (scope->kind == SCOPE_CLASS || scope->kind == SCOPE_ENUM) scope = scope->parent;
    return scope->kind == SCOPE_NAMESPACE;
}

static Constant make_number_if(bool is_constant) {
    return (Constant){is_constant ? CONSTANT_NUMBER : CONSTANT_NONE};
}

static bool can_hold_address(const Type *type) {
    return (type->kind == TYPE_POINTER || type->kind == TYPE_INTEGER) &&
           type_get_size(type) == type->program->target.pointer.size;
}

static bool is_label(const Expr *symbol) {
    return symbol->kind == EXPR_GLOBAL && symbol->global->kind == GLOBAL_AUTOMATIC;
}

static bool have_constant_distance(const Expr *a, const Expr *b) {
    if (!a || !b || a->kind != b->kind) return false;
    if (a->kind == EXPR_FUNCTION) return a->function == b->function;
    return a->kind == EXPR_GLOBAL && (a->global == b->global || (is_label(a) && is_label(b)));
}

static Constant classify_by_evaluation(Sema *sema, const Expr *expr) {
    if (vm_evaluate(sema->vm, expr, EVAL_QUIET | EVAL_FOLD_ADDRESSES, NULL).reason)
        return (Constant){CONSTANT_NONE};
    return (Constant){expr->type->kind == TYPE_POINTER ? CONSTANT_ADDRESS : CONSTANT_NUMBER};
}

static Constant classify_address(Sema *sema, const Expr *glvalue) {
    while (glvalue->kind == EXPR_FIELD || glvalue->kind == EXPR_CAST)
        glvalue = glvalue->kind == EXPR_FIELD ? glvalue->select.object : glvalue->cast.operand;
    if (glvalue->kind == EXPR_DEREF) return classify_value(sema, glvalue->operand);
    bool is_static = glvalue->kind == EXPR_FUNCTION ||
                     (glvalue->kind == EXPR_GLOBAL && !glvalue->global->is_thread_local) ||
                     (glvalue->kind == EXPR_TEMPORARY && is_at_file_scope(sema));
    return (Constant){is_static ? CONSTANT_ADDRESS : CONSTANT_NONE, glvalue};
}

/* GNU C reads a compound literal, and a const object whose initializer is known. That initializer
 * has been checked already. */
static Constant classify_load(Sema *sema, const Expr *load) {
    const Expr *object = load->operand;
    if (object->kind == EXPR_TEMPORARY) return classify_value(sema, object->temporary.value);
    Constant evaluated = classify_by_evaluation(sema, load);
    const Global *global = object->kind == EXPR_GLOBAL ? object->global : NULL;
    if (evaluated.kind != CONSTANT_NONE || !global || !global->initializer || global->is_weak ||
        (global->type->qualifiers & ~QUAL_RESTRICT) != QUAL_CONST)
        return evaluated;
    return (Constant){can_hold_address(load->type) ? CONSTANT_ADDRESS : CONSTANT_NUMBER};
}

static Constant classify_cast(Sema *sema, const Expr *cast) {
    Constant operand = classify_value(sema, cast->cast.operand);
    if (operand.kind != CONSTANT_ADDRESS) return operand;
    const Type *type = type_get_representation(cast->type);
    if (type->kind == TYPE_BOOL) {
        const Expr *symbol = operand.symbol;
        if (!symbol) return classify_by_evaluation(sema, cast);
        return make_number_if(symbol->kind != EXPR_GLOBAL || !symbol->global->is_weak);
    }
    return can_hold_address(type) ? operand : (Constant){CONSTANT_NONE};
}

static bool divides_by_zero(Sema *sema, const Expr *binary) {
    if ((binary->op != OP_DIVIDE && binary->op != OP_REMAINDER) || binary->type->kind == TYPE_FLOAT)
        return false;
    const Expr *divisor = try_fold(sema, binary->binary.right);
    return divisor && !divisor->integer;
}

static Constant classify_binary(Sema *sema, const Expr *binary) {
    Operator op = binary->op;
    Constant left = classify_value(sema, binary->binary.left);
    if (left.kind == CONSTANT_NONE) return left;
    Constant right = classify_value(sema, binary->binary.right);
    /* Only evaluation skips an operand of && or ||. It happens later, but fails on an address. */
    if (right.kind == CONSTANT_NONE && left.kind == CONSTANT_ADDRESS)
        right = classify_by_evaluation(sema, binary->binary.right);
    if (right.kind == CONSTANT_NONE) return right;
    if (left.kind == CONSTANT_NUMBER && right.kind == CONSTANT_NUMBER)
        return make_number_if(!divides_by_zero(sema, binary));
    if (right.kind == CONSTANT_NUMBER && (op == OP_ADD || op == OP_SUBTRACT)) return left;
    if (left.kind == CONSTANT_NUMBER && op == OP_ADD) return right;
    if (left.kind == right.kind && (op == OP_SUBTRACT || op >= OP_EQUAL) &&
        have_constant_distance(left.symbol, right.symbol))
        return (Constant){CONSTANT_NUMBER};
    return classify_by_evaluation(sema, binary);
}

static Constant classify_conditional(Sema *sema, const Expr *expr) {
    Expr *if_true = expr->conditional.if_true, *if_false = expr->conditional.if_false;
    const Expr *condition = try_fold(sema, expr->conditional.condition);
    if (condition) return classify_value(sema, condition->integer ? if_true : if_false);
    if (classify_value(sema, expr->conditional.condition).kind == CONSTANT_NONE)
        return (Constant){CONSTANT_NONE};
    /* The condition overflows or tests an address, so either operand may be the result. */
    Constant first = classify_value(sema, if_true), second = classify_value(sema, if_false);
    return first.kind == CONSTANT_NONE ? first : (Constant){second.kind};
}

/* The compilers fold strlen("text") and similar calls. Such a `call` becomes that of the builtin.
 */
static Constant classify_call(Sema *sema, Expr *call) {
    const Expr *callee = call->call.callee;
    const Entity *function = callee->kind == EXPR_FUNCTION ? callee->function->origin.entity : NULL;
    BuiltinVariant variant;
    const Type *type =
        function && !function->is_static && !function->callable->source.definition.syntax
            ? find_library_function_type(sema, function->name, &variant)
            : NULL;
    if (!type || builtin_get_family(variant.id) != FAMILY_MEMORY ||
        function->type->signature->lacks_prototype ||
        !types_are_compatible(sema, type, function->type))
        return (Constant){CONSTANT_NONE};
    Expr *builtin = expr_new(EXPR_BUILTIN, call->type, false, call->loc);
    builtin->builtin.id = variant.id;
    builtin->builtin.args = call->call.args;
    Constant constant = classify_by_evaluation(sema, builtin);
    if (constant.kind != CONSTANT_NONE) *call = *builtin;
    return constant;
}

static Constant classify_elements(Sema *sema, ExprList elements) {
    for (uint32_t i = 0; i < elements.count; ++i)
        if (elements.items[i] && classify_value(sema, elements.items[i]).kind == CONSTANT_NONE)
            return (Constant){CONSTANT_NONE};
    return (Constant){CONSTANT_NUMBER};
}

/* An overflow leaves a constant, as it does in the compilers; a division by zero does not. */
static Constant classify_value(Sema *sema, Expr *expr) {
    if (expr->kind <= EXPR_DATA) return (Constant){CONSTANT_NUMBER};
    if (!sema_can_recurse(sema, expr->loc)) return (Constant){CONSTANT_NONE};
    switch (expr->kind) {
    case EXPR_ADDRESS:
    case EXPR_DECAY: return classify_address(sema, expr->operand);
    case EXPR_CALL: return classify_call(sema, expr);
    case EXPR_LOAD: return classify_load(sema, expr);
    case EXPR_UNARY:
        return make_number_if(classify_value(sema, expr->operand).kind == CONSTANT_NUMBER);
    case EXPR_BINARY: return classify_binary(sema, expr);
    case EXPR_CONDITIONAL: return classify_conditional(sema, expr);
    case EXPR_AGGREGATE: return classify_elements(sema, expr->aggregate.elements);
    case EXPR_ARRAY: return classify_elements(sema, expr->array.elements);
    case EXPR_CAST:
        if (!expr->cast.operand->is_glvalue) return classify_cast(sema, expr);
        return classify_by_evaluation(sema, expr);
    default: return classify_by_evaluation(sema, expr);
    }
}

static Failure explain_non_constant(Sema *sema, const Expr *element) {
    Failure failure = vm_evaluate(sema->vm, element, EVAL_FOLD_ADDRESSES, NULL);
    if (failure.reason != REASON_LIFETIME) return failure;
    /* The evaluator takes an automatic compound literal for a temporary that has been destroyed. */
    diagnostic_free(failure.diagnostic);
    return (Failure){REASON_NOT_CONSTANT,
                     .diagnostic = diagnostic_new(&sema->context->memory, element->loc,
                                                  PARTIAL_DIAGNOSTIC(msg_automatic_address))};
}

/* The value of a bit-field of `aggregate` that is an address, which no relocation can store. */
static const Expr *find_address_in_bit_field(Sema *sema, const Expr *aggregate) {
    for (uint32_t i = 0; i < aggregate->aggregate.elements.count; ++i) {
        Expr *value = aggregate->aggregate.elements.items[i];
        const Field *field = aggregate->aggregate.active ? aggregate->aggregate.active
                                                         : aggregate->type->record->fields.items[i];
        if (value && field->is_bit_field && field->bit_width < 8 * type_get_size(field->type) &&
            classify_value(sema, value).kind == CONSTANT_ADDRESS)
            return value;
    }
    return NULL;
}

static bool find_non_constant_element(Sema *sema, Expr *element, void *state) {
    Failure *failure = state;
    if (failure->reason) return false;
    if (element->kind == EXPR_AGGREGATE) {
        const Expr *address = find_address_in_bit_field(sema, element);
        if (address) *failure = explain_non_constant(sema, address);
        return true;
    }
    if (element->kind == EXPR_ARRAY) return true;
    if (classify_value(sema, element).kind == CONSTANT_NONE)
        *failure = explain_non_constant(sema, element);
    return false;
}

/* The evaluator explains the first element that is not constant. */
static bool check_static_initializer(Sema *sema, const Expr *value, Loc loc,
                                     const PartialDiagnostic *partial) {
    Failure failure = {0};
    visit_tree(sema, value, find_non_constant_element, &failure);
    return !failure.reason || sema_error_caused(sema, loc, partial, failure);
}

static bool is_null(const Expr *pointer) {
    while (pointer->kind == EXPR_CAST) pointer = pointer->cast.operand;
    return pointer->kind == EXPR_ZERO || pointer->kind == EXPR_LOAD ||
           (pointer->kind == EXPR_INTEGER && !pointer->integer);
}

/* A const variable is no constant in C, whatever its initializer. */
static bool find_non_constexpr_variable(Sema *sema, Expr *expr, void *state) {
    (void)sema;
    if (expr->kind != EXPR_LOAD) return true;
    const Expr *object = expr->operand;
    while (object->kind == EXPR_FIELD) object = object->select.object;
    const Entity *named = object->kind == EXPR_GLOBAL  ? object->global->origin.entity
                          : object->kind == EXPR_LOCAL ? object->local->origin.entity
                                                       : NULL;
    if (named && !named->variable->is_constexpr) *(const Entity **)state = named;
    return true;
}

static bool find_non_null_pointer(Sema *sema, Expr *element, void *state) {
    (void)sema;
    *(bool *)state |= element->type->kind == TYPE_POINTER && !is_null(element);
    return element->kind == EXPR_AGGREGATE || element->kind == EXPR_ARRAY;
}

static bool has_qualifier_besides_const(Sema *sema, const Type *type) {
    type = type_get_innermost_element(type);
    if (type->qualifiers & ~QUAL_CONST) return true;
    if (type->kind != TYPE_RECORD || !sema_can_recurse(sema, type->record->loc)) return false;
    for (uint32_t i = 0; i < type->record->fields.count; ++i)
        if (has_qualifier_besides_const(sema, type->record->fields.items[i]->type)) return true;
    return false;
}

/* The constraints that the later evaluation of `value` does not check. */
static bool check_constexpr_initializer(Sema *sema, const Entity *variable, const Expr *value) {
    Loc loc = entity_get_loc(sema, variable);
    DiagnosticArg name = arg_name(variable->name);
    if (has_qualifier_besides_const(sema, variable->type))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_constexpr_volatile, name));
    const Entity *read = NULL;
    visit_tree(sema, value, find_non_constexpr_variable, (void *)&read);
    if (read)
        return sema_error(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_constexpr_reads_variable, name, arg_name(read->name)));
    bool has_address = false;
    visit_tree(sema, value, find_non_null_pointer, &has_address);
    return !has_address || sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_constexpr_pointer, name));
}

typedef struct FlexibleSearch {
    const Expr *complete_object, *found;
} FlexibleSearch;

static bool find_flexible_elements(Sema *sema, Expr *element, void *state) {
    (void)sema;
    FlexibleSearch *search = state;
    if (!search->found && element != search->complete_object)
        search->found = expr_get_flexible_array_init(element);
    return element->kind == EXPR_AGGREGATE ||
           (element->kind == EXPR_ARRAY &&
            type_get_innermost_element(element->type)->kind == TYPE_RECORD);
}

bool check_flexible_members(Sema *sema, const Expr *value, const Expr *complete_object) {
    FlexibleSearch search = {complete_object};
    if (value->kind == EXPR_AGGREGATE || value->kind == EXPR_ARRAY)
        visit_tree(sema, value, find_flexible_elements, &search);
    return !search.found ||
           sema_error(sema, search.found->loc, PARTIAL_DIAGNOSTIC(msg_nested_flexible_initializer));
}

bool check_c_initializer(Sema *sema, const Entity *variable, const Expr *value) {
    if (variable->variable->is_constexpr) return check_constexpr_initializer(sema, variable, value);
    return !variable->variable->global ||
           check_static_initializer(sema, value, entity_get_loc(sema, variable),
                                    PARTIAL_DIAGNOSTIC(msg_not_constant_variable,
                                                       arg_string("static"),
                                                       arg_name(variable->name)));
}

Operand build_c_compound_literal(Sema *sema, const Type *type, SyntaxFlags flags, Expr *value,
                                 Loc loc) {
    if (type_has_variable_length(type)) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_variable_length_literal, arg_type(type)));
        return operand_error();
    }
    if (flags & SYN_CONSTEXPR) type = type_add_qualifiers(type, QUAL_CONST);
    bool is_static = (flags & SYN_STATIC) || is_at_file_scope(sema);
    if (!check_flexible_members(sema, value, is_static ? value : NULL)) return operand_error();
    if (is_static && !check_static_initializer(sema, value, loc,
                                               PARTIAL_DIAGNOSTIC(msg_initializer_not_constant)))
        return operand_error();
    if (!(flags & SYN_STATIC)) {
        Expr *object = expr_make_temporary(type, value);
        object->temporary.duration = DURATION_SCOPE;
        return make_operand(object, LVALUE);
    }
    Global *global = global_declare(sema->program, GLOBAL_TEMPORARY,
                                    sema_intern_name(sema, "(compound literal)"), type, loc);
    global->initializer = value;
    global->is_readable = true;
    global->is_constexpr = (flags & SYN_CONSTEXPR) != 0;
    global->is_thread_local = (flags & SYN_THREAD_LOCAL) != 0;
    return make_operand(expr_make_global(global, loc), LVALUE);
}

Expr *build_c_label_address(Sema *sema, const Name *label, Loc loc) {
    Global *global = global_declare(sema->program, GLOBAL_AUTOMATIC, label,
                                    sema_get_basic_type(sema, BASIC_CHAR), loc);
    return expr_make_cast(CAST_TO_VOID_POINTER,
                          expr_make_address(expr_make_global(global, loc), loc),
                          type_get_pointer(sema_get_basic_type(sema, BASIC_VOID)), loc);
}
