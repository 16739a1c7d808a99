/* type_id.c: typeid, [expr.typeid]. */
#include "frontend/sema/expr/internal.h"

static const Type *find_type_info_class(Sema *sema) {
    const Entity *entity = lookup_std(sema, "type_info");
    return entity && entity->kind == ENTITY_CLASS ? type_add_qualifiers(entity->type, QUAL_CONST)
                                                  : NULL;
}

Global *get_type_info_object(Sema *sema, const Type *type) {
    type = type_without_reference(type)->unqualified;
    Map *objects = &get_expression_state(sema)->type_infos;
    Global *object = map_get(objects, type);
    if (object || !find_type_info_class(sema)) return object;
    StringBuffer name = {.memory = &sema->context->memory};
    string_buffer_append(&name, "typeid(");
    type_print(&name, type);
    string_buffer_append_char(&name, ')');
    object = global_declare(sema->program, GLOBAL_TYPE_INFO,
                            sema_intern_name(sema, string_buffer_c_str(&name)),
                            find_type_info_class(sema), NO_LOC);
    string_buffer_free(&name);
    map_put(sema->arena, objects, type, object);
    return object;
}

/* Only now is it known that the operand is evaluated. */
static Operand build_dynamic_typeid(Sema *sema, const Syntax *written, Operand object, Loc loc) {
    if (sema->env.evaluation != EVALUATION_UNEVALUATED)
        object = elaborate_expression(sema, written);
    if (operand_failed(object)) return object;
    Expr *query = expr_new(EXPR_TYPEID, find_type_info_class(sema), true, loc);
    query->type_id.operand = object.expr;
    query->type_id.supplier = &sema->supplier;
    return make_operand(query, LVALUE);
}

Operand elaborate_typeid(Sema *sema, const Syntax *query) {
    Loc loc = sema_loc(sema, query);
    if (!find_type_info_class(sema))
        return report_invalid_expression(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_type_info));
    Operand operand = elaborate_queried(sema, query->operand);
    if (!operand.type) return operand_error();
    const Type *type = type_without_reference(operand.type);
    if (type_is_variably_modified(type))
        return report_invalid_expression(sema, loc,
                                         PARTIAL_DIAGNOSTIC(msg_variably_modified_operand,
                                                            arg_string("typeid"), arg_type(type)));
    if (type->kind == TYPE_RECORD && !type_require_complete(sema, type, loc))
        return operand_error();
    if (operand.category != PRVALUE && type->kind == TYPE_RECORD && type->record->is_polymorphic)
        return build_dynamic_typeid(sema, query->operand, operand, loc);
    return make_operand(expr_make_global(get_type_info_object(sema, type), loc), LVALUE);
}
