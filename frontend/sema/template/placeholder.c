/* placeholder.c: `auto` and `decltype(auto)`, [dcl.spec.auto]. */
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/template/guide.h"

const Type *make_placeholder_type(Sema *sema, const Syntax *placeholder) {
    TemplateTerm key = {TERM_PLACEHOLDER, TEMPLATE_ARGUMENT_TYPE,
                        .tag = placeholder->op == TOKEN_DECLTYPE ? TOKEN_DECLTYPE : TOKEN_AUTO};
    Excerpt excerpt = {sema, {placeholder->operand, sema->env.scope}};
    const TemplateTerm *constraint = NULL;
    if (placeholder->operand) {
        constraint = term_make_expression(sema, placeholder->operand);
        key.children = (TermList){&constraint, 1};
        key.excerpt = &excerpt;
    }
    return make_term_type(sema, term_intern(sema, &key));
}

const Type *make_template_placeholder(Sema *sema, Entity *template_entity) {
    return make_term_type(
        sema, term_intern(sema, &(TemplateTerm){TERM_PLACEHOLDER, TEMPLATE_ARGUMENT_TYPE,
                                                .entity = template_entity}));
}

/* The type that a declarator derives this one from, or NULL. */
static const Type *get_inner_type(const Type *type) {
    if (type->kind == TYPE_FUNCTION) return type->signature->result;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX) return type->element;
    return type->kind == TYPE_TERM ? NULL : type->pointee;
}

const TemplateTerm *find_placeholder(const Type *type) {
    while (type->has_term && get_inner_type(type)) type = get_inner_type(type);
    return type_as_term(type, TERM_PLACEHOLDER);
}

bool type_has_placeholder(const Type *type) { return type->has_term && find_placeholder(type); }

bool type_has_class_placeholder(const Type *type) {
    return type_has_placeholder(type) && find_placeholder(type)->entity;
}

bool check_decltype_auto_is_alone(Sema *sema, const Type *type, Loc loc) {
    return !type_has_placeholder(type) || find_placeholder(type)->tag != TOKEN_DECLTYPE ||
           (type->kind == TYPE_TERM && !type->qualifiers) ||
           sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_decltype_auto_form));
}

static const Type *replace_placeholder(const Type *type, const Type *replacement) {
    if (type->kind == TYPE_TERM) return type_add_qualifiers(replacement, type->qualifiers);
    const Type *inner = replace_placeholder(get_inner_type(type), replacement);
    switch (type->kind) {
    case TYPE_POINTER: return type_add_qualifiers(type_get_pointer(inner), type->qualifiers);
    case TYPE_MEMBER_POINTER:
        return type_add_qualifiers(type_get_member_pointer(type->owner, inner), type->qualifiers);
    case TYPE_LVALUE_REFERENCE: return type_get_lvalue_reference(inner);
    case TYPE_RVALUE_REFERENCE: return type_get_rvalue_reference(inner);
    case TYPE_FUNCTION: {
        Signature signature = *type->signature;
        signature.result = inner;
        return type_get_function(&signature);
    }
    default: return type_get_array(inner, type->length);
    }
}

const Type *remove_placeholder_constraint(Sema *sema, const Type *type) {
    TemplateTerm unconstrained = {TERM_PLACEHOLDER, TEMPLATE_ARGUMENT_TYPE,
                                  .tag = find_placeholder(type)->tag};
    return replace_placeholder(type, make_term_type(sema, term_intern(sema, &unconstrained)));
}

static const Type *deduce_from_operand(Sema *sema, const Type *declared,
                                       const TemplateTerm *placeholder, Operand operand) {
    TemplateParameter parameter = {.self = placeholder};
    const TemplateTerm *value = NULL;
    Deduction deduction = {sema, NULL, {&parameter, 1}, {&value, 1}, .loc = operand.loc};
    bool is_list =
        operand.kind == OPERAND_LIST && type_without_reference(declared)->kind == TYPE_TERM;
    OperandList elements = is_list ? operand.list->elements : (OperandList){&operand, 1};
    for (uint32_t i = 0; i < elements.count; ++i)
        if (!unify_argument(&deduction, is_list ? make_term_type(sema, placeholder) : declared,
                            elements.items[i]))
            return deduction_report(&deduction), NULL;
    if (!value)
        return sema_error(sema, operand.loc,
                          PARTIAL_DIAGNOSTIC(msg_placeholder_not_deduced, arg_type(declared))),
               NULL;
    if (!is_list) return value->type;
    Entity *list = lookup_std(sema, "initializer_list");
    if (list && entity_is_template(list, TEMPLATE_CLASS))
        return template_apply(sema, list, (TermList){&value, 1}, operand.loc);
    return sema_error(sema, operand.loc, PARTIAL_DIAGNOSTIC(msg_needs_initializer_list)), NULL;
}

static const Type *deduce_auto(Sema *sema, const Type *declared, const TemplateTerm *placeholder,
                               Initializer initializer) {
    OperandList operands = initializer.args;
    if (initializer.style == INIT_DIRECT_LIST) operands = operands.items[0].list->elements;
    if (operands.count != 1 ||
        (initializer.style != INIT_COPY && operands.items[0].kind == OPERAND_LIST))
        return sema_error(
                   sema, initializer.loc,
                   PARTIAL_DIAGNOSTIC(*(operands.count ? &msg_placeholder_needs_single_expression
                                                       : &msg_placeholder_needs_initializer),
                                      arg_type(declared))),
               NULL;
    Operand operand = operands.items[0];
    if (operand_failed(operand)) return NULL;
    if (placeholder->tag == TOKEN_DECLTYPE) {
        if (!check_decltype_auto_is_alone(sema, declared, initializer.loc)) return NULL;
        if (operand.kind == OPERAND_LIST)
            return sema_error(sema, initializer.loc, PARTIAL_DIAGNOSTIC(msg_decltype_auto_form)),
                   NULL;
        return operand_get_decltype(sema, operand);
    }
    if (declared->kind == TYPE_ARRAY && operand.kind == OPERAND_LIST)
        return sema_error(sema, operand.loc,
                          PARTIAL_DIAGNOSTIC(msg_placeholder_not_deduced, arg_type(declared))),
               NULL;
    if (operand.kind == OPERAND_BOUND) operand = operand_resolve(sema, operand);
    if (operand_failed(operand)) return NULL;
    if (operand.kind == OPERAND_VALUE && operand.type->kind == TYPE_VOID &&
        declared->kind != TYPE_TERM)
        return sema_error(sema, operand.loc,
                          PARTIAL_DIAGNOSTIC(msg_placeholder_not_deduced, arg_type(declared))),
               NULL;
    return deduce_from_operand(sema, declared, placeholder, operand);
}

static bool placeholder_constraint_holds(Sema *sema, const TemplateTerm *placeholder,
                                         const Type *type, Loc loc) {
    if (!placeholder->excerpt) return true;
    ScopedSyntax constraint = placeholder->excerpt->source;
    Scope *scope = sema->env.scope;
    sema->env.scope = constraint.scope;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    type_constraint_holds(sema, constraint.syntax, type);
    sema->env.scope = scope;
    return sfinae_trap_end(sema, &trap) ||
           (trap.has_diagnostic ? sema_error(sema, loc, &trap.partial) : sema_fail(sema));
}

const Type *deduce_placeholder(Sema *sema, const Type *declared, Initializer initializer,
                               const Type **replacement) {
    if (initializer.style == INIT_ERROR) return NULL;
    const TemplateTerm *placeholder = find_placeholder(declared);
    if (placeholder->entity && declared->kind != TYPE_TERM)
        return sema_error(sema, initializer.loc,
                          PARTIAL_DIAGNOSTIC(msg_class_placeholder_form, arg_type(declared))),
               NULL;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    const Type *type = placeholder->entity ? deduce_class(sema, placeholder->entity, initializer)
                                           : deduce_auto(sema, declared, placeholder, initializer);
    arena_rewind(get_scratch_arena(sema), mark);
    if (!type || !placeholder_constraint_holds(sema, placeholder, type, initializer.loc))
        return NULL;
    if (replacement) *replacement = type;
    return replace_placeholder(declared, type);
}
