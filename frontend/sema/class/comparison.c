/* comparison.c: defaulted comparison operators, [class.compare]. */
#include "frontend/sema/class/internal.h"

#include "frontend/sema/expr/expression.h"
#include "frontend/sema/template/deduce.h"

static TokenKind get_comparison_operator(const Sema *sema, const Name *name) {
    static const TokenKind operators[] = {TOKEN_EQUAL_EQUAL,  TOKEN_SPACESHIP, TOKEN_BANG_EQUAL,
                                          TOKEN_LESS,         TOKEN_GREATER,   TOKEN_LESS_EQUAL,
                                          TOKEN_GREATER_EQUAL};
    for (size_t i = 0; i < COUNT_OF(operators); ++i)
        if (name == sema->names.operators[operators[i]]) return operators[i];
    return TOKEN_END;
}

bool is_comparison_name(const Sema *sema, const Name *name) {
    return get_comparison_operator(sema, name) != TOKEN_END;
}

static const Type *get_last_parameter(const Entity *function) {
    const Signature *signature = function->type->signature;
    return signature->params[signature->param_count - 1];
}

Entity *comparison_get_class(const Entity *function) {
    return get_class_entity(type_without_reference(get_last_parameter(function)));
}

static bool is_friend_of(const Entity *function, const Entity *class_entity) {
    const EntityList *friends = &class_entity->class_->friends;
    for (uint32_t i = 0; i < friends->count; ++i)
        if (friends->items[i] == function) return true;
    return function->callable->friend_of == class_entity;
}

static bool has_comparable_parameters(const Entity *function) {
    const Signature *signature = function->type->signature;
    bool has_this = function->callable->node->kind == FUNCTION_METHOD;
    if (signature->param_count != 2U - has_this) return false;
    const Type *param = get_last_parameter(function);
    bool is_const_reference =
        param->kind == TYPE_LVALUE_REFERENCE && param->pointee->qualifiers == QUAL_CONST;
    if ((is_const_reference ? param->pointee : param)->kind != TYPE_RECORD) return false;
    if (!has_this) return signature->params[0] == param;
    return is_const_reference && signature->this_qualifiers == QUAL_CONST &&
           signature->ref != REF_RVALUE;
}

static const char *get_defaulting_error(const Sema *sema, const Entity *function) {
    if (!has_comparable_parameters(function))
        return "it must take its class twice, by reference to const or by value";
    const Entity *class_entity = comparison_get_class(function);
    if (entity_is_member(function) ? function->parent != class_entity
                                   : !is_friend_of(function, class_entity))
        return "it must be a member or friend of the class that it compares";
    const Type *result = function->type->signature->result;
    if (get_comparison_operator(sema, function->name) != TOKEN_SPACESHIP)
        return result == sema_get_basic_type(sema, BASIC_BOOL) ? NULL : "it must return 'bool'";
    return type_has_placeholder(result) && (result->kind != TYPE_TERM || result->qualifiers)
               ? "a deduced result must be plain 'auto'"
               : NULL;
}

bool comparison_check_defaulted(Sema *sema, Entity *function) {
    const char *problem = get_defaulting_error(sema, function);
    return !problem || sema_error(sema, function->callable->node->loc,
                                  PARTIAL_DIAGNOSTIC(msg_cannot_default, arg_entity(function),
                                                     arg_string(problem)));
}

/* From the strongest to the weakest. */
typedef enum Strength { STRENGTH_STRONG, STRENGTH_WEAK, STRENGTH_PARTIAL, STRENGTH_NONE } Strength;
static const char *const category_names[] = {"strong_ordering", "weak_ordering",
                                             "partial_ordering"};

static Strength get_strength(const Type *type) {
    Strength strength = STRENGTH_STRONG;
    if (type->kind != TYPE_RECORD) return STRENGTH_NONE;
    while (strength < STRENGTH_NONE &&
           !entity_is_std(get_class_entity(type), category_names[strength]))
        ++strength;
    return strength;
}

static const Type *find_category_type(Sema *sema, Strength strength, Loc loc) {
    const Entity *category = lookup_std(sema, category_names[strength]);
    if (category && category->kind == ENTITY_CLASS) return category->type;
    return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_needs_compare)), NULL;
}

static Operand build_category_value(Sema *sema, const Type *category, const char *name, Loc loc) {
    LookupResult found = category
                             ? lookup_in(sema, get_class_entity(category),
                                         sema_intern_name(sema, name), ANYWHERE, LOOKUP_ANY, loc)
                             : (LookupResult){0};
    if (found.kind == LOOKUP_FOUND)
        return build_entity_reference(sema, lookup_get_entity(&found), loc);
    return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_needs_compare)), operand_error();
}

typedef struct Comparison {
    Synthesis synthesis; /* first, so that a PairVisitor can cast to Comparison */
    const Type *result;  /* NULL while it is being deduced */
    Strength weakest;
    bool computes_noexcept, may_throw;
} Comparison;

static Operand apply_operator(Comparison *comparison, TokenKind op, Operand left, Operand right) {
    const Synthesis *synthesis = &comparison->synthesis;
    const Entity *function = synthesis->function;
    const Syntax *definition = function->callable->source.definition.syntax;
    CallSite site = {synthesis->loc, definition ? definition->at : function->at,
                     function->callable->is_templated};
    if (function->callable->defaulting.is_user_provided) site.at = ANYWHERE;
    Operand result = build_binary(synthesis->sema, op, left, right, site);
    if (comparison->computes_noexcept && result.expr)
        comparison->may_throw |= expr_may_throw(synthesis->sema, result.expr);
    return result;
}

static Operand make_literal_zero(const Synthesis *synthesis) {
    Operand zero = make_operand(
        expr_make_integer(sema_get_basic_type(synthesis->sema, BASIC_INT), 0, synthesis->loc),
        PRVALUE);
    zero.is_null_constant = true;
    return zero;
}

static Stmt *build_return_value(const Comparison *comparison, Operand value) {
    Sema *sema = comparison->synthesis.sema;
    Expr *result =
        finish_full_expression(sema, initialize_by_copy(sema, comparison->result, value));
    return result ? stmt_make_return(sema->program, result, comparison->synthesis.loc) : NULL;
}

static Stmt *build_return_bool(const Comparison *comparison, bool value) {
    return build_return_value(comparison, make_operand(expr_make_integer(comparison->result, value,
                                                                         comparison->synthesis.loc),
                                                       PRVALUE));
}

static Stmt *build_branch(Synthesis *synthesis, Operand condition, bool when, Stmt *then) {
    Sema *sema = synthesis->sema;
    Expr *test = finish_full_expression(sema, operand_to_bool(sema, condition));
    if (!test || !then) return NULL;
    Stmt *statement = stmt_new(sema->program, STMT_IF, synthesis->loc);
    statement->branch.condition = when ? test : expr_make_unary(OP_NOT, test, synthesis->loc);
    statement->branch.if_true = then;
    return statement;
}

static Stmt *build_equality_step(Synthesis *synthesis, Operand left, Operand right) {
    Comparison *comparison = (Comparison *)synthesis;
    return build_branch(synthesis, apply_operator(comparison, TOKEN_EQUAL_EQUAL, left, right),
                        false, build_return_bool(comparison, false));
}

/* `condition ? category::name : otherwise` */
static Expr *build_conditional_category(Comparison *comparison, Operand condition, const char *name,
                                        Expr *otherwise) {
    Sema *sema = comparison->synthesis.sema;
    Loc loc = comparison->synthesis.loc;
    Expr *value = initialize_by_copy(sema, comparison->result,
                                     build_category_value(sema, comparison->result, name, loc));
    if (operand_failed(condition) && !otherwise) return value;
    Expr *test = operand_to_bool(sema, condition);
    return test && value && otherwise ? expr_make_conditional(test, value, otherwise, loc) : NULL;
}

/* [class.spaceship]: the synthesized three-way comparison of a type that has only == and <. */
static Operand synthesize_three_way(Comparison *comparison, Operand left, Operand right) {
    bool is_partial = get_strength(comparison->result) == STRENGTH_PARTIAL;
    Operand equal = apply_operator(comparison, TOKEN_EQUAL_EQUAL, left, right),
            less = apply_operator(comparison, TOKEN_LESS, left, right);
    if (operand_failed(equal) || operand_failed(less)) return operand_error();
    Expr *value = build_conditional_category(comparison, operand_error(),
                                             is_partial ? "unordered" : "greater", NULL);
    if (is_partial)
        value = build_conditional_category(
            comparison, apply_operator(comparison, TOKEN_LESS, right, left), "greater", value);
    value = build_conditional_category(comparison, less, "less", value);
    bool is_strong = get_strength(comparison->result) == STRENGTH_STRONG;
    return make_operand(
        build_conditional_category(comparison, equal, is_strong ? "equal" : "equivalent", value),
        PRVALUE);
}

/* Whether overload resolution finds a viable operator<=>, even a deleted or ambiguous one. */
static bool has_viable_spaceship(const Synthesis *synthesis, Operand left, Operand right) {
    Sema *sema = synthesis->sema;
    const Name *name = sema->names.operators[TOKEN_SPACESHIP];
    Loc loc = synthesis->loc;
    Operand both[] = {left, right};
    FoundDecl chosen = {0};
    LookupResult found =
        lookup_in(sema, get_class_entity(left.type), name, ANYWHERE, LOOKUP_ANY, loc);
    if (found.kind == LOOKUP_FOUND &&
        choose_function(sema, &found, left, (OperandList){&right, 1, 1}, loc, &chosen) !=
            OVERLOAD_NOT_VIABLE)
        return true;
    found = (LookupResult){0};
    lookup_by_arguments(sema, name, (TypeList){&left.type, 1, 1}, ANYWHERE, &found);
    return found.matches.count &&
           choose_function(sema, &found, operand_error(), (OperandList){both, 2, 2}, loc,
                           &chosen) != OVERLOAD_NOT_VIABLE;
}

static Operand build_three_way(Comparison *comparison, Operand left, Operand right) {
    Sema *sema = comparison->synthesis.sema;
    if (get_strength(comparison->result) != STRENGTH_NONE && left.type->kind == TYPE_RECORD) {
        SfinaeTrap trap;
        sfinae_trap_begin(sema, &trap);
        apply_operator(comparison, TOKEN_SPACESHIP, left, right);
        if (!sfinae_trap_end(sema, &trap) &&
            !has_viable_spaceship(&comparison->synthesis, left, right))
            return synthesize_three_way(comparison, left, right);
    }
    return build_static_cast(sema, comparison->result,
                             apply_operator(comparison, TOKEN_SPACESHIP, left, right),
                             comparison->synthesis.loc);
}

static Stmt *build_three_way_step(Synthesis *synthesis, Operand left, Operand right) {
    Comparison *comparison = (Comparison *)synthesis;
    Sema *sema = synthesis->sema;
    Loc loc = synthesis->loc;
    Operand ordered = build_three_way(comparison, left, right);
    if (operand_failed(ordered)) return NULL;
    /* Integers need no comparison of the category with zero. */
    if (type_is_integral(left.type) && get_strength(comparison->result) != STRENGTH_NONE)
        return build_branch(synthesis, apply_operator(comparison, TOKEN_EQUAL_EQUAL, left, right),
                            false, build_return_value(comparison, ordered));
    Expr *value =
        finish_full_expression(sema, initialize_by_copy(sema, comparison->result, ordered));
    Local *local = local_declare(sema->program, NULL, comparison->result, loc);
    Operand named = make_operand(expr_make_local(local, loc), LVALUE);
    Stmt *test = build_branch(
        synthesis,
        apply_operator(comparison, TOKEN_BANG_EQUAL, named, make_literal_zero(synthesis)), true,
        build_return_value(comparison, named));
    if (!value || !test) return NULL;
    StmtList statements = {0};
    vec_push(sema->arena, &statements, stmt_make_declaration(local, value));
    vec_push(sema->arena, &statements, test);
    return stmt_make_block(sema->program, statements, loc);
}

static Stmt *accumulate_category(Synthesis *synthesis, Operand left, Operand right) {
    Comparison *comparison = (Comparison *)synthesis;
    Operand ordered = apply_operator(comparison, TOKEN_SPACESHIP, left, right);
    if (operand_failed(ordered)) return NULL;
    Strength strength = ordered.category == PRVALUE ? get_strength(ordered.type) : STRENGTH_NONE;
    if (strength == STRENGTH_NONE)
        return sema_error(synthesis->sema, synthesis->loc,
                          PARTIAL_DIAGNOSTIC(msg_not_a_category, arg_type(left.type),
                                             arg_type(ordered.type))),
               NULL;
    if (strength > comparison->weakest) comparison->weakest = strength;
    return stmt_make_expression(ordered.expr);
}

static bool visit_fields(Synthesis *synthesis, Operand left, Operand right, PairVisitor *visit,
                         StmtList *body) {
    const Record *record = left.type->record;
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        if (field_is_padding(field)) continue;
        if (!type_is_complete(field->type))
            return sema_error(
                synthesis->sema, field->loc,
                PARTIAL_DIAGNOSTIC(msg_cannot_compare, arg_string("an array of unknown bound")));
        if (record->is_union || type_is_reference(field->type))
            return sema_error(
                synthesis->sema, field->loc,
                PARTIAL_DIAGNOSTIC(
                    msg_cannot_compare,
                    arg_string(record->is_union ? "a variant member" : "a reference member")));
        Operand a = synthesis_access_field(synthesis, left, field),
                b = synthesis_access_field(synthesis, right, field);
        if (get_anonymous_class(field->origin.entity)) {
            if (!visit_fields(synthesis, a, b, visit, body)) return false;
            continue;
        }
        vec_push(synthesis->sema->arena, body, synthesis_visit_elements(synthesis, a, b, visit));
        if (!vec_last(body)) return false;
    }
    return true;
}

static bool visit_subobjects(Synthesis *synthesis, PairVisitor *visit, StmtList *body) {
    const Record *record = synthesis->first.type->record;
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *base = record->bases.items[i];
        vec_push(synthesis->sema->arena, body,
                 visit(synthesis, synthesis_access_base(synthesis, synthesis->first, base),
                       synthesis_access_base(synthesis, synthesis->second, base)));
        if (!vec_last(body)) return false;
    }
    return visit_fields(synthesis, synthesis->first, synthesis->second, visit, body);
}

/* [class.compare.secondary] */
static Operand build_rewritten_comparison(Comparison *comparison, TokenKind op) {
    Synthesis *synthesis = &comparison->synthesis;
    if (op != TOKEN_BANG_EQUAL)
        return apply_operator(
            comparison, op,
            apply_operator(comparison, TOKEN_SPACESHIP, synthesis->first, synthesis->second),
            make_literal_zero(synthesis));
    Expr *equal =
        operand_to_bool(synthesis->sema, apply_operator(comparison, TOKEN_EQUAL_EQUAL,
                                                        synthesis->first, synthesis->second));
    return make_operand(equal ? expr_make_unary(OP_NOT, equal, synthesis->loc) : NULL, PRVALUE);
}

static Stmt *build_body(Comparison *comparison) {
    Synthesis *synthesis = &comparison->synthesis;
    Sema *sema = synthesis->sema;
    Loc loc = synthesis->loc;
    TokenKind op = get_comparison_operator(sema, synthesis->function->name);
    if (op != TOKEN_EQUAL_EQUAL && op != TOKEN_SPACESHIP)
        return build_return_value(comparison, build_rewritten_comparison(comparison, op));
    StmtList body = {0};
    if (!visit_subobjects(
            synthesis, op == TOKEN_SPACESHIP ? build_three_way_step : build_equality_step, &body))
        return NULL;
    if (op == TOKEN_SPACESHIP) {
        Operand equal = build_category_value(sema, find_category_type(sema, STRENGTH_STRONG, loc),
                                             "equal", loc);
        vec_push(sema->arena, &body,
                 build_return_value(comparison,
                                    build_static_cast(sema, comparison->result, equal, loc)));
    } else {
        vec_push(sema->arena, &body, build_return_bool(comparison, true));
    }
    return vec_last(&body) ? stmt_make_block(sema->program, body, loc) : NULL;
}

static Comparison comparison_begin(Sema *sema, Entity *function) {
    return (Comparison){synthesis_begin(sema, function), function->type->signature->result};
}

static void set_result(Entity *function, const Type *result) {
    Signature signature = *function->type->signature;
    signature.result = result;
    function->type = function->callable->node->type = type_get_function(&signature);
}

void resolve_defaulted_comparison(Sema *sema, Entity *function) {
    Comparison comparison = comparison_begin(sema, function);
    Loc loc = comparison.synthesis.loc;
    if (function->name == sema->names.operators[TOKEN_SPACESHIP] &&
        !find_category_type(sema, STRENGTH_STRONG, loc)) {
        function->is_invalid = function->callable->node->is_invalid = true;
        return;
    }
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    StmtList unused = {0};
    if (!type_has_placeholder(comparison.result)) {
        build_body(&comparison);
    } else if (visit_subobjects(&comparison.synthesis, accumulate_category, &unused)) {
        const Type *result = find_category_type(sema, comparison.weakest, loc);
        if (result) set_result(function, result);
    }
    if (!sfinae_trap_end(sema, &trap)) function_delete_for_error(sema, function, &trap);
}

bool comparison_may_throw(Sema *sema, Entity *function) {
    Comparison comparison = comparison_begin(sema, function);
    comparison.computes_noexcept = true;
    StmtList unused = {0};
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    /* The library's comparisons of a category with zero are not all declared noexcept. */
    if (function->name == sema->names.operators[TOKEN_SPACESHIP] &&
        get_strength(comparison.result) != STRENGTH_NONE &&
        visit_subobjects(&comparison.synthesis, accumulate_category, &unused))
        return sfinae_trap_end(sema, &trap), comparison.may_throw;
    build_body(&comparison);
    sfinae_trap_end(sema, &trap);
    return comparison.may_throw;
}

void synthesize_comparison(Sema *sema, Entity *function) {
    Function *node = function->callable->node;
    InstantiationContext instantiation;
    resolve_defaulted_function(sema, function);
    if (!function->callable->defaulting.is_resolved || function->callable->is_deleted ||
        function->is_invalid ||
        !enter_implicit_function(sema, &instantiation, function, comparison_get_class(function)))
        return;
    Comparison comparison = comparison_begin(sema, function);
    node->body = build_body(&comparison);
    node->is_invalid |= !node->body;
    instantiation_context_end(sema, &instantiation);
}

static bool declares_equality(const Sema *sema, const Entity *class_entity) {
    const Name *name = sema->names.operators[TOKEN_EQUAL_EQUAL];
    for (const Binding *binding = scope_get_bindings(class_entity->members, name); binding;
         binding = binding->next)
        if (!binding->is_using) return true;
    const EntityList *friends = &class_entity->class_->friends;
    for (uint32_t i = 0; i < friends->count; ++i)
        if (friends->items[i] && friends->items[i]->name == name) return true;
    return false;
}

/* The same declaration, of an operator== that returns bool. */
static const Syntax *make_equality_declaration(Sema *sema, const Syntax *spaceship) {
    Arena *arena = sema->arena;
    Syntax *declaration = syntax_copy(arena, spaceship);
    Syntax *specifiers = declaration->typed.specifiers =
        syntax_copy(arena, spaceship->typed.specifiers);
    specifiers->specifiers.type = NULL;
    specifiers->op = TOKEN_BOOL;
    specifiers->flags &= SYN_FRIEND | SYN_VIRTUAL | SYN_INLINE | SYN_CONSTEXPR | SYN_CONSTEVAL;
    Syntax *declarator = declaration->typed.declarator =
        syntax_copy(arena, spaceship->typed.declarator);
    declarator->flags &= ~SYN_OVERRIDE; /* the base need not have an operator== to override */
    declarator->declarator.derivations = syntax_copy(arena, syntax_get_function(declarator));
    declarator->declarator.derivations->function.trailing_type = NULL;
    Syntax *id = declarator->declarator.name = syntax_copy(arena, declarator->declarator.name);
    id->op = TOKEN_EQUAL_EQUAL;
    id->name = sema->names.operators[TOKEN_EQUAL_EQUAL];
    return declaration;
}

static Access get_declaration_access(const Entity *class_entity, const Syntax *declarator) {
    const EntityList *functions = &get_definition_data(class_entity)->functions;
    for (uint32_t i = 0; i < functions->count; ++i)
        if (functions->items[i]->at == declarator->declarator.name->at)
            return functions->items[i]->access;
    return ACCESS_PUBLIC;
}

void class_imply_equality(Sema *sema, Entity *class_entity) {
    const ScopedSyntaxList *spaceships = &get_definition_data(class_entity)->spaceships;
    if (!spaceships->count || declares_equality(sema, class_entity)) return;
    for (uint32_t i = 0; i < spaceships->count; ++i) {
        const Syntax *spaceship = spaceships->items[i].syntax;
        if (!syntax_get_function(spaceship->typed.declarator)) continue;
        class_entity->class_->current_access =
            get_declaration_access(class_entity, spaceship->typed.declarator);
        class_declare_member(sema, make_equality_declaration(sema, spaceship));
    }
}
