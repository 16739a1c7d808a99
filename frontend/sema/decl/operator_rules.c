/* operator_rules.c: how operator, literal and allocation functions must be declared. */
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/template/term.h"

#include <string.h>

bool is_allocation_name(const Sema *sema, const Name *name) {
    const SpecialNames *names = &sema->names;
    return name == names->new_ || name == names->new_array || name == names->delete_ ||
           name == names->delete_array;
}

static bool is_operator_new(const Sema *sema, const Entity *function) {
    return function->name == sema->names.new_ || function->name == sema->names.new_array;
}

static bool report_function_error(Sema *sema, const Entity *function, const Message *message) {
    return sema_error(sema, entity_get_loc(sema, function),
                      PARTIAL_DIAGNOSTIC(*message, arg_name(function->name)));
}

static bool is_function_template(const Sema *sema) {
    const Scope *scope = sema->env.scope;
    return scope->kind == SCOPE_TEMPLATE && scope->head.parameters.count;
}

static bool has_parameter_pack(const Entity *function) {
    const ParameterList *params = &function->callable->params;
    for (uint32_t i = 0; i < params->count; ++i)
        if (params->items[i].syntax && (params->items[i].syntax->flags & SYN_PACK)) return true;
    return false;
}

/* Whether the parameters from `index` on are an optional size and an optional alignment. */
static bool has_usual_parameters(const Sema *sema, const Signature *signature, uint32_t index) {
    uint32_t count = signature->param_count;
    if (index < count && signature->params[index] == type_get_size_t(sema->program)) ++index;
    if (index < count && type_is_std(signature->params[index], "align_val_t")) ++index;
    return index == count || signature->params[index]->has_term;
}

/* [basic.stc.dynamic] */
static bool check_allocation(Sema *sema, const Entity *function) {
    if (!entity_is_member(function) &&
        (function->parent != sema->global_namespace || function->is_static))
        return report_function_error(sema, function, &msg_allocation_in_namespace);
    const Signature *signature = function->type->signature;
    bool is_template = is_function_template(sema);
    if (is_template && signature->param_count == 1)
        return report_function_error(sema, function, &msg_allocation_template_arity);
    if (signature->param_count && function->callable->params.items[0].default_argument.syntax &&
        is_operator_new(sema, function))
        return report_function_error(sema, function, &msg_allocation_default);
    if (!is_template && function->type->has_term && sema->env.scope->is_dependent) return true;
    const Type *void_type = sema_get_basic_type(sema, BASIC_VOID);
    const Type *result = is_operator_new(sema, function) ? type_get_pointer(void_type) : void_type;
    const Type *first = is_operator_new(sema, function) ? type_get_size_t(sema->program)
                                                        : type_get_pointer(void_type);
    if (signature->param_count > 1 &&
        type_is_std(type_without_reference(signature->params[1]), "destroying_delete_t") &&
        entity_is_member(function) && function->name == sema->names.delete_) {
        if (!has_usual_parameters(sema, signature, 2))
            return report_function_error(sema, function, &msg_destroying_delete_parameters);
        first = type_get_pointer(function->parent->type);
    }
    if (signature->result == result && signature->param_count && signature->params[0] == first)
        return true;
    return sema_error(sema, entity_get_loc(sema, function),
                      PARTIAL_DIAGNOSTIC(msg_allocation_signature, arg_name(function->name),
                                         arg_type(result), arg_type(first)));
}

/* [over.literal] */
static bool check_literal_operator(Sema *sema, const Entity *function) {
    const Signature *signature = function->type->signature;
    const Type *first = signature->param_count ? signature->params[0] : NULL;
    bool takes_text = first && first->kind == TYPE_POINTER &&
                      first->pointee->qualifiers == QUAL_CONST &&
                      type_is_text_character(first->pointee);
    bool is_valid = false;
    if (signature->param_count == 0) is_valid = sema->env.scope->kind == SCOPE_TEMPLATE;
    if (signature->param_count == 1)
        is_valid = takes_text
                       ? first->pointee->basic == BASIC_CHAR
                       : type_is_text_character(first) || first->basic == BASIC_LONG_DOUBLE ||
                             first->basic == BASIC_UNSIGNED_LONG_LONG;
    if (signature->param_count == 2)
        is_valid = takes_text && signature->params[1] == type_get_size_t(sema->program);
    if (function->is_extern_c)
        return report_function_error(sema, function, &msg_literal_operator_linkage);
    if (function->type->has_term && !is_function_template(sema)) return true;
    if (signature->param_count)
        is_valid &= !is_function_template(sema) &&
                    !vec_last(&function->callable->params).default_argument.syntax;
    return (is_valid && !signature->is_variadic && !entity_is_member(function)) ||
           report_function_error(sema, function, &msg_literal_operator);
}

typedef enum Arity { ARITY_UNARY = 1 << 1, ARITY_BINARY = 1 << 2 } Arity;

static Arity get_arity(TokenKind op) {
    switch (op) {
    case TOKEN_BANG:
    case TOKEN_TILDE:
    case TOKEN_ARROW:
    case TOKEN_CO_AWAIT: return ARITY_UNARY;
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_STAR:
    case TOKEN_AMP:
    case TOKEN_PLUS_PLUS:
    case TOKEN_MINUS_MINUS: return ARITY_UNARY | ARITY_BINARY;
    default: return ARITY_BINARY;
    }
}

static bool has_class_parameter(const Signature *signature) {
    for (uint32_t i = 0; i < signature->param_count; ++i) {
        TypeKind kind = type_without_reference(signature->params[i])->kind;
        if (kind == TYPE_RECORD || kind == TYPE_ENUM || kind == TYPE_TERM) return true;
    }
    return false;
}

/* [over.oper.general] */
static bool check_operands(Sema *sema, const Entity *function, TokenKind op) {
    const Signature *signature = function->type->signature;
    const Callable *callable = function->callable;
    bool is_member = entity_is_member(function);
    if (!is_member && (op == TOKEN_EQUAL || op == TOKEN_ARROW))
        return report_function_error(sema, function, &msg_operator_must_be_member);
    if (is_member && function->is_static)
        return report_function_error(sema, function, &msg_operator_static);
    if (!is_member && !has_class_parameter(signature))
        return report_function_error(sema, function, &msg_operator_needs_class);
    if (has_parameter_pack(function) && function->type->has_term) return true;
    uint32_t count = signature->param_count + (is_member && !callable->has_explicit_object);
    Arity arity = get_arity(op);
    if (count > 2 || !(arity & (1U << count))) {
        const char *expected = arity == ARITY_UNARY    ? "one operand"
                               : arity == ARITY_BINARY ? "two operands"
                                                       : "one or two operands";
        return sema_error(sema, entity_get_loc(sema, function),
                          PARTIAL_DIAGNOSTIC(msg_operator_arity, arg_name(function->name),
                                             arg_string(expected), arg_unsigned(count)));
    }
    bool has_default =
        callable->params.count && vec_last(&callable->params).default_argument.syntax;
    if (has_default || signature->is_variadic)
        return report_function_error(sema, function, &msg_operator_default);
    bool is_postfix = count == 2 && (op == TOKEN_PLUS_PLUS || op == TOKEN_MINUS_MINUS);
    const Type *last = is_postfix ? signature->params[signature->param_count - 1] : NULL;
    return !last || last->basic == BASIC_INT || last->kind == TYPE_TERM ||
           report_function_error(sema, function, &msg_postfix_parameter);
}

bool function_check_overloaded_operator(Sema *sema, const Entity *function) {
    const Name *name = function->name;
    const Syntax *id = function->callable->source.declaration.syntax->declarator.name;
    if (!name || !id) return true;
    if (name == sema->names.call || name == sema->names.subscript)
        return entity_is_member(function) ||
               report_function_error(sema, function, &msg_operator_must_be_member);
    return name != sema->names.operators[id->op] || check_operands(sema, function, id->op);
}

bool function_check_operator(Sema *sema, const Entity *function) {
    static const char literal_prefix[] = "operator\"\"";
    const Name *name = function->name;
    if (!name) return true;
    if (is_allocation_name(sema, name)) return check_allocation(sema, function);
    if (strncmp(name->text, literal_prefix, strlen(literal_prefix)) == 0)
        return check_literal_operator(sema, function);
    return function_check_overloaded_operator(sema, function);
}

/* [new.delete.single] and [new.delete.array]: size, alignment and nothrow, but no placement. */
static bool is_replaceable(const Sema *sema, const Entity *function) {
    const Signature *signature = function->type->signature;
    for (uint32_t i = 1; i < signature->param_count; ++i) {
        const Type *type = signature->params[i];
        bool is_size =
            i == 1 && !is_operator_new(sema, function) && type == type_get_size_t(sema->program);
        if (!is_size && !type_is_std(type_without_reference(type), "align_val_t") &&
            !type_is_std(type_without_reference(type), "nothrow_t"))
            return false;
    }
    return function->parent == sema->global_namespace && !function->specialization;
}

void function_assign_role(Sema *sema, Entity *function) {
    Function *node = function->callable->node;
    if (is_allocation_name(sema, function->name) && is_replaceable(sema, function))
        node->role = is_operator_new(sema, function) ? ROLE_OPERATOR_NEW : ROLE_OPERATOR_DELETE;
    const Entity *owner = function->parent;
    if (!entity_is_member(function) || !owner->specialization || !entity_is_std(owner, "allocator"))
        return;
    TermList arguments = owner->specialization->arguments;
    if (!arguments.count || arguments.items[0]->kind != TERM_TYPE) return;
    if (name_is(function->name, "allocate")) node->role = ROLE_ALLOCATE;
    if (name_is(function->name, "deallocate")) node->role = ROLE_DEALLOCATE;
    if (node->role != ROLE_NONE) node->role_type = arguments.items[0]->type;
}
