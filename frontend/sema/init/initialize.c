/* initialize.c: which rule an initializer falls under, [dcl.init.general]. */
#include "frontend/sema/c/types.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/init/list.h"

Initializer make_initializer(Sema *sema, InitStyle style, Operand operand) {
    if (operand_failed(operand)) return (Initializer){INIT_ERROR};
    return (Initializer){
        style, {arena_copy(&sema->transient_arena, &operand, sizeof operand), 1, 1}, operand.loc};
}

Initializer elaborate_initializer(Sema *sema, const Syntax *syntax, bool after_equals, Loc loc) {
    Initializer initializer = {INIT_DEFAULT, .loc = loc};
    if (!syntax) return initializer;
    if (syntax->kind != SYNTAX_PARENTHESES) {
        InitStyle style =
            syntax->kind == SYNTAX_BRACES && !after_equals ? INIT_DIRECT_LIST : INIT_COPY;
        return make_initializer(sema, style, elaborate_expression(sema, syntax));
    }
    initializer.style =
        elaborate_arguments(sema, syntax->operand, &initializer.args) ? INIT_DIRECT : INIT_ERROR;
    return initializer;
}

Expr *make_filled_array(const Type *type, Expr *element) {
    if (!element) return NULL;
    bool is_uniform = element->kind == EXPR_ZERO || element->kind == EXPR_INDETERMINATE;
    Expr *array =
        expr_new(is_uniform ? element->kind : EXPR_ARRAY, type->unqualified, false, element->loc);
    if (!is_uniform) array->array.filler = element;
    return array;
}

/* Default-initialization, or with INIT_DIRECT, value-initialization. */
static Expr *initialize_without_operands(Sema *sema, const Type *type, Initializer initializer) {
    if (type->kind == TYPE_RECORD)
        return initialize_class(sema, type, initializer, CONVERT_IMPLICITLY);
    if (type->kind == TYPE_ARRAY && !type->length)
        return expr_make_zero(type->unqualified, initializer.loc);
    if (type->kind == TYPE_ARRAY)
        return make_filled_array(type, initialize(sema, type->element, initializer));
    if (!type_is_reference(type))
        return (initializer.style == INIT_DEFAULT ? expr_make_indeterminate : expr_make_zero)(
            type->unqualified, initializer.loc);
    sema_error(sema, initializer.loc,
               PARTIAL_DIAGNOSTIC(msg_reference_uninitialized, arg_type(type)));
    return NULL;
}

/* In GNU C, a compound literal of an array's own type initializes it. */
static const Expr *find_array_literal(const Sema *sema, const Type *array, const Operand *operand) {
    if (!sema->language.is_c || operand->kind != OPERAND_VALUE ||
        operand->expr->kind != EXPR_TEMPORARY)
        return NULL;
    const Expr *value = operand->expr->temporary.value;
    return types_are_compatible(sema, array->unqualified, value->type->unqualified) ? value : NULL;
}

static Expr *initialize_array(Sema *sema, const Type *type, Initializer initializer) {
    const Operand *first = initializer.args.items;
    if (initializer.args.count == 1 && is_string_initializer(sema, type, first))
        return initialize_from_string(sema, type, first);
    const Expr *literal =
        initializer.args.count == 1 ? find_array_literal(sema, type, first) : NULL;
    if (literal) return (Expr *)literal;
    if (initializer.style == INIT_DIRECT && language_is_cxx_since(sema->language, 2020))
        return initialize_aggregate_from_parentheses(sema, type, initializer.args, initializer.loc);
    sema_error(sema, first->loc,
               PARTIAL_DIAGNOSTIC(msg_array_needs_list, arg_type(type), arg_operand(first)));
    return NULL;
}

Expr *initialize(Sema *sema, const Type *type, Initializer initializer) {
    const OperandList args = initializer.args;
    if (initializer.style == INIT_ERROR) return NULL;
    for (uint32_t i = 0; i < args.count; ++i)
        if (operand_failed(args.items[i])) return NULL;
    if (type->kind == TYPE_FUNCTION || type->kind == TYPE_VOID) {
        sema_error(sema, initializer.loc,
                   PARTIAL_DIAGNOSTIC(msg_cannot_initialize, arg_type(type)));
        return NULL;
    }
    if (!args.count) return initialize_without_operands(sema, type, initializer);
    bool is_direct = initializer.style == INIT_DIRECT, is_list = args.items[0].kind == OPERAND_LIST;
    if (is_list && !is_direct) return initialize_from_list(sema, type, initializer);
    if (type->kind == TYPE_ARRAY) return initialize_array(sema, type, initializer);
    if (type->kind == TYPE_RECORD && is_direct)
        return initialize_class(sema, type, initializer, CONVERT_IMPLICITLY);
    if (args.count == 1 && !is_list)
        return convert_operand(sema, args.items[0], type,
                               is_direct ? CONVERT_DIRECTLY : CONVERT_IMPLICITLY);
    sema_error(sema, args.items[args.count > 1].loc,
               PARTIAL_DIAGNOSTIC(
                   *(args.count > 1 ? &msg_too_many_initializers : &msg_list_in_parentheses),
                   arg_type(type)));
    return NULL;
}

Expr *initialize_by_copy(Sema *sema, const Type *type, Operand operand) {
    return initialize(sema, type, (Initializer){INIT_COPY, {&operand, 1}, operand.loc});
}

Expr *initialize_dynamic_array(Sema *sema, const Type *element, Initializer initializer) {
    const Type *type = type_get_array(element, UNKNOWN_LENGTH);
    const Operand *first = initializer.args.items;
    Operand empty = make_empty_list(initializer.loc);
    bool is_list = initializer.style == INIT_DIRECT_LIST;
    if (is_list && !first->list->elements.count)
        return make_filled_array(type, initialize_by_copy(sema, element, empty));
    Expr *value = initialize(sema, type, initializer);
    if (!value || !initializer.args.count) return value;
    value->type = type->unqualified;
    if (value->kind != EXPR_ARRAY) return value;
    value->array.filler =
        is_list ? initialize_by_copy(sema, element, empty)
                : initialize(sema, element, (Initializer){INIT_DIRECT, .loc = initializer.loc});
    return value->array.filler ? value : NULL;
}

/* `array` must be safe to evaluate repeatedly. */
static Expr *copy_elements(Sema *sema, const Type *type, Operand array, InitStyle style) {
    if (type->kind != TYPE_ARRAY)
        return initialize(sema, type, (Initializer){style, {&array, 1}, array.loc});
    Local *index = local_declare(sema->program, NULL, type_get_size_t(sema->program), array.loc);
    Expr *source =
        expr_make_element(array.expr, expr_make_load(expr_make_local(index, array.loc)), array.loc);
    Expr *body = copy_elements(sema, type->element, make_operand(source, array.category), style);
    if (!body) return NULL;
    if (body->kind == EXPR_LOAD) return expr_make_load(array.expr);
    Expr *each = expr_new(EXPR_ARRAY_INIT_LOOP, type->unqualified, false, array.loc);
    each->init_loop.local = index;
    each->init_loop.body = body;
    return each;
}

Expr *initialize_array_from(Sema *sema, const Type *type, Operand array, InitStyle style) {
    if (operand_failed(array) || array.category == PRVALUE) return array.expr;
    Local *source =
        local_declare(sema->program, NULL, type_get_lvalue_reference(array.type), array.loc);
    Expr *copy =
        copy_elements(sema, type, make_operand(expr_make_local(source, array.loc), array.category),
                      style == INIT_COPY ? INIT_COPY : INIT_DIRECT);
    if (!copy) return NULL;
    return copy->kind == EXPR_LOAD ? expr_make_load(array.expr)
                                   : expr_make_let(source, array.expr, copy);
}

bool diagnose_excess_initializers(Sema *sema, Loc loc, const PartialDiagnostic *partial) {
    if (!sema->language.is_c) return sema_error(sema, loc, partial);
    sema_warning(sema, loc, partial);
    return true;
}

bool is_string_initializer(Sema *sema, const Type *array, const Operand *operand) {
    if (array->kind != TYPE_ARRAY || operand->kind != OPERAND_VALUE || !operand->is_string_literal)
        return false;
    const Type *from = operand->type->element->unqualified, *to = array->element->unqualified;
    if (array->qualifiers & QUAL_ATOMIC) return false;
    if (from == to) return true;
    if (to->basic == BASIC_CHAR || to->basic == BASIC_UNSIGNED_CHAR ||
        to->basic == BASIC_SIGNED_CHAR)
        return from->basic == BASIC_CHAR ||
               (from->width == 8 && (sema->language.is_c || to->basic != BASIC_SIGNED_CHAR));
    return sema->language.is_c && to->kind == TYPE_INTEGER && to->width == from->width &&
           to->is_signed == from->is_signed;
}

Expr *initialize_from_string(Sema *sema, const Type *array, const Operand *string) {
    uint64_t count = string->type->length;
    if (type_is_unbounded_array(array)) array = type_get_array(array->element, count);
    /* C may drop the terminating zero. */
    if (count - sema->language.is_c > array->length &&
        !diagnose_excess_initializers(sema, string->loc,
                                      PARTIAL_DIAGNOSTIC(msg_string_too_long, arg_unsigned(count),
                                                         arg_type(array),
                                                         arg_unsigned(array->length))))
        return NULL;
    Expr *data = expr_new(EXPR_DATA, array->unqualified, false, string->loc);
    data->data = string->expr->global->initializer->data;
    for (uint64_t i = 0;
         sema->env.converts_exactly && data->data.unit_size == 1 && i < data->data.count; ++i) {
        Expr *unit = expr_make_integer(string->type->element->unqualified,
                                       ((const uint8_t *)data->data.units)[i], string->loc);
        if (!check_value_is_preserved(sema, unit, array->element->unqualified, string->loc))
            return NULL;
    }
    if (count > array->length) data->data.count = array->length;
    return data;
}
