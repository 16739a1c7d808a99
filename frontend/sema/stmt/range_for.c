/* range_for.c: a range-based for statement, as the equivalent loop of [stmt.ranged]. */
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/deduce.h"

#include "frontend/sema/stmt/messages.def"

typedef struct Iteration {
    Sema *sema;
    CallSite site;
    const Type *placeholder;
} Iteration;

/* NULL on failure. */
static Entity *define_hidden(const Iteration *iteration, const char *label, const Type *type,
                             Operand value) {
    if (operand_failed(value)) return NULL;
    Sema *sema = iteration->sema;
    Entity *variable = declare_unnamed_variable(sema, label, type, iteration->site.at);
    declare_finish_from_operands(sema, variable, NULL, make_initializer(sema, INIT_COPY, value));
    return variable->is_invalid ? NULL : variable;
}

static Operand refer_to_hidden(const Iteration *iteration, Entity *variable) {
    return build_entity_reference(iteration->sema, variable, iteration->site.loc);
}

static bool has_member(const Iteration *iteration, const Type *type, const char *name) {
    Sema *sema = iteration->sema;
    return lookup_in(sema, get_class_entity(type), sema_intern_name(sema, name), ANYWHERE,
                     LOOKUP_ANY, iteration->site.loc)
               .kind == LOOKUP_FOUND;
}

static Operand build_array_bound_pointer(Operand array, bool is_end) {
    Expr *pointer = expr_make_decay(array.expr);
    Expr *length =
        expr_make_integer(type_get_ptrdiff_t(array.type->program), array.type->length, array.loc);
    return make_operand(is_end ? expr_make_binary(OP_ADD, pointer, length, array.loc) : pointer,
                        PRVALUE);
}

static Entity *define_end(const Iteration *iteration, Entity *range_variable, bool is_end) {
    Sema *sema = iteration->sema;
    Operand range = refer_to_hidden(iteration, range_variable), end;
    const Name *name = sema_intern_name(sema, is_end ? "end" : "begin");
    if (range.type->kind == TYPE_ARRAY)
        end = build_array_bound_pointer(range, is_end);
    else if (range.type->kind == TYPE_RECORD && has_member(iteration, range.type, "begin") &&
             has_member(iteration, range.type, "end"))
        end = call_member_by_name(sema, range, name, (OperandList){0}, iteration->site);
    else
        end = call_by_adl(sema, name, (OperandList){&range, 1, 1}, iteration->site);
    if (operand_failed(end))
        sema_note(sema, range.loc, PARTIAL_DIAGNOSTIC(note_range_access, arg_type(range.type)));
    return define_hidden(iteration, is_end ? "(end)" : "(iterator)", iteration->placeholder, end);
}

static Entity *define_range(const Iteration *iteration, Operand value) {
    Sema *sema = iteration->sema;
    Entity *range = define_hidden(iteration, "(range)",
                                  type_get_rvalue_reference(iteration->placeholder), value);
    if (!range) return NULL;
    if (language_is_cxx_since(sema->language, 2023))
        extend_temporaries(sema, range->type, vec_last(&sema->env.body->open)->declaration.value,
                           true);
    const Type *type = type_without_reference(range->type);
    Loc loc = iteration->site.loc;
    if (type_is_unbounded_array(type))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_range_unknown_bound, arg_type(type))),
               NULL;
    return type_require_complete(sema, type, loc) ? range : NULL;
}

Operand range_for_begin(Sema *sema, const Syntax *range, Stmt *loop) {
    Operand value = elaborate_expression(sema, range);
    Syntax *keyword = syntax_new(sema->arena, SYNTAX_PLACEHOLDER, range->at);
    keyword->op = TOKEN_AUTO;
    CallSite site = {sema_loc(sema, range), range->at, is_type_dependent(sema, range)};
    Iteration iteration = {sema, site, make_placeholder_type(sema, keyword)};
    Entity *range_variable = define_range(&iteration, value);
    Entity *position = range_variable ? define_end(&iteration, range_variable, false) : NULL;
    Entity *end = position ? define_end(&iteration, range_variable, true) : NULL;
    if (!end) return operand_error();
    loop->loop.condition = build_condition(
        sema, build_binary(sema, TOKEN_BANG_EQUAL, refer_to_hidden(&iteration, position),
                           refer_to_hidden(&iteration, end), site));
    loop->loop.step = finish_discarded_expression(
        sema, build_prefix(sema, TOKEN_PLUS_PLUS, refer_to_hidden(&iteration, position), site));
    return build_prefix(sema, TOKEN_STAR, refer_to_hidden(&iteration, position), site);
}

Entity *declare_range_variable(Sema *sema, DeclGroupState *group, const Syntax *declarator,
                               Operand element) {
    Entity *variable = declare_begin(sema, group, declarator);
    declare_finish_from_operands(sema, variable, declarator,
                                 operand_failed(element)
                                     ? (Initializer){.style = INIT_ERROR}
                                     : make_initializer(sema, INIT_COPY, element));
    return variable;
}
