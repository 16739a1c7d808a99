/* query.c: sizeof, alignof, noexcept and offsetof. */
#include "frontend/sema/expr/internal.h"

#include "frontend/sema/attribute/attribute.h"

static Operand make_size_operand(Sema *sema, uint64_t size, Loc loc) {
    return make_prvalue(expr_make_integer(type_get_size_t(sema->program), size, loc));
}

/* GNU's __alignof__ of a variable or member is that of the declaration. */
static uint32_t get_declared_alignment(const Entity *named, uint32_t natural) {
    if (named && named->kind == ENTITY_VARIABLE && named->variable->align)
        return named->variable->align;
    while (named && named->kind == ENTITY_FIELD && named->field.anonymous)
        named = named->field.inner;
    const Field *field = named && named->kind == ENTITY_FIELD ? named->field.node : NULL;
    if (!field) return natural;
    uint32_t align = field->is_packed || field->owner->is_packed ? 1 : natural;
    if (field->required_align > align) align = field->required_align;
    uint32_t cap = field->owner->max_field_align;
    return cap && cap < align ? cap : align;
}

Operand elaborate_queried(Sema *sema, const Syntax *syntax) {
    if (syntax->kind == SYNTAX_TYPE_ID)
        return (Operand){.type = elaborate_undeduced_type(sema, syntax, "this operand")};
    return operand_resolve(sema, elaborate_unevaluated(sema, syntax));
}

/* [expr.sizeof], [expr.alignof] */
static Operand elaborate_size_query(Sema *sema, const Syntax *query, Loc loc) {
    DiagnosticArg keyword = arg_string(token_kind_name(query->op));
    /* The operand may be value-dependent, and then only a check gives it a type. */
    DefinitionCheckKind outer_check = sema->env.definition_check;
    if (!outer_check && syntax_is_dependent(sema, query->operand))
        sema->env.definition_check = CHECK_PARTIAL_INSTANTIATION;
    Operand operand = elaborate_queried(sema, query->operand);
    sema->env.definition_check = outer_check;
    if (!operand.type) return operand_error();
    if (operand.bit_field && (operand.named || !sema->language.is_c))
        return report_invalid_expression(sema, loc,
                                         PARTIAL_DIAGNOSTIC(msg_query_of_bit_field, keyword));
    const Type *whole = type_without_reference(operand.type), *type = whole;
    if (!type_is_object(type) && sema->language.is_c) return make_size_operand(sema, 1, loc);
    if (type->kind == TYPE_FUNCTION)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_query_of_function, keyword, arg_type(type)));
    if (query->op == TOKEN_ALIGNOF) type = type_get_innermost_element(type);
    if (!type_require_complete(sema, type, loc)) return operand_error();
    if (query->op == TOKEN_ALIGNOF) {
        uint32_t align = get_written_type_alignment(sema, query->operand, whole);
        return make_size_operand(
            sema, get_declared_alignment(operand.named, align ? align : type_align(type)), loc);
    }
    if (type_has_variable_length(type))
        return make_prvalue(
            expr_make_fail(type_get_size_t(sema->program), false, REASON_NOT_CONSTANT,
                           "the size of a variable-length array is known only at run time", loc));
    return make_size_operand(sema, type_get_size(type), loc);
}

Operand elaborate_query(Sema *sema, const Syntax *query) {
    Loc loc = sema_loc(sema, query);
    if (query->op == TOKEN_TYPEID) return elaborate_typeid(sema, query);
    if (query->op != TOKEN_NOEXCEPT) return elaborate_size_query(sema, query, loc);
    Operand operand = operand_resolve(sema, elaborate_unevaluated(sema, query->operand));
    if (operand_failed(operand)) return operand;
    return make_prvalue(expr_make_integer(sema_get_basic_type(sema, BASIC_BOOL),
                                          !expr_may_throw(sema, operand.expr), loc));
}

/* The subobject that the designators so far select. */
typedef struct Offset {
    const Type *type;
    uint64_t bytes;
    Expr *computed; /* what the subscripts add, or NULL */
} Offset;

static bool add_field_offset(Sema *sema, Offset *offset, const Entity *field, Loc loc) {
    for (; field->field.anonymous; field = field->field.inner)
        if (!add_field_offset(sema, offset, field->field.anonymous, loc)) return false;
    const Field *node = field->field.node;
    if (node->is_bit_field)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_query_of_bit_field, arg_string("offsetof")));
    BasePath path = {0};
    if (!find_accessible_base_path(sema, offset->type, node->owner->type, false, loc, &path))
        return false;
    for (uint32_t i = 0; i < path.count; ++i) {
        if (path.items[i]->is_virtual)
            return sema_error(sema, loc,
                              PARTIAL_DIAGNOSTIC(msg_offsetof_virtual, arg_entity(field)));
        offset->bytes += path.items[i]->offset;
    }
    offset->bytes += node->bit_offset / 8;
    offset->type = node->type;
    return true;
}

static bool add_member_offset(Sema *sema, Offset *offset, const Name *name, Loc loc) {
    const Type *type = offset->type;
    if (type->kind != TYPE_RECORD)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_members, arg_type(type)));
    if (!type_require_complete(sema, type, loc)) return false;
    LookupResult found = lookup_in(sema, get_class_entity(type), name, ANYWHERE, LOOKUP_ANY, loc);
    const Entity *field = lookup_get_entity(&found);
    if (found.kind == LOOKUP_ERROR) return false;
    if (!field)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_no_such_member, arg_name(name), arg_type(type)));
    if (field->kind != ENTITY_FIELD)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_offsetof_not_field, arg_entity(field)));
    return access_check_member(sema, found.matches.items[0], found.naming_class, NULL, loc) &&
           add_field_offset(sema, offset, field, loc);
}

static bool add_element_offset(Sema *sema, Offset *offset, const Syntax *subscript, Loc loc) {
    Operand index = operand_promote(sema, elaborate_expression(sema, subscript));
    if (operand_failed(index)) return false;
    if (offset->type->kind != TYPE_ARRAY || !type_is_integral(index.type))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_invalid_operands, arg_string("[]"),
                                             arg_type(offset->type), arg_type(index.type)));
    offset->type = offset->type->element;
    Expr *size = make_size_operand(sema, type_get_size(offset->type), loc).expr;
    Expr *bytes =
        expr_make_binary(OP_MULTIPLY, convert_arithmetic(sema, index.expr, size->type), size, loc);
    offset->computed =
        offset->computed ? expr_make_binary(OP_ADD, offset->computed, bytes, loc) : bytes;
    return true;
}

Operand elaborate_offsetof(Sema *sema, const Syntax *syntax) {
    Offset offset = {elaborate_type(sema, syntax->pair.left)};
    if (!offset.type) return operand_error();
    FOR_SYNTAX (designator, syntax->pair.right) {
        Loc loc = sema_loc(sema, designator);
        if (!(designator->name ? add_member_offset(sema, &offset, designator->name, loc)
                               : add_element_offset(sema, &offset, designator->pair.left, loc)))
            return operand_error();
    }
    Operand fixed = make_size_operand(sema, offset.bytes, sema_loc(sema, syntax));
    return offset.computed
               ? make_prvalue(expr_make_binary(OP_ADD, offset.computed, fixed.expr, fixed.loc))
               : fixed;
}
