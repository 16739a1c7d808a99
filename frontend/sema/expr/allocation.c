/* allocation.c: new-expressions and delete-expressions, [expr.new], [expr.delete]. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/template/deduce.h"

#include <limits.h>

typedef struct NewExpression {
    Sema *sema;
    const Syntax *syntax;
    Loc loc;
    OperandList placement;
    const Type *type; /* of the object, or of an array's element */
    bool is_array;
    Expr *count, *value;
} NewExpression;

static const Syntax *get_last_derivation(const Syntax *declarator) {
    const Syntax *last = declarator ? declarator->declarator.derivations : NULL;
    while (last && last->next) last = last->next;
    return last;
}

/* The TYPE_ID of an array's element. */
static const Syntax *remove_last_derivation(Sema *sema, const Syntax *type_id) {
    Syntax *element = syntax_copy(sema->arena, type_id);
    element->typed.declarator = syntax_copy(sema->arena, type_id->typed.declarator);
    Syntax **tail = &element->typed.declarator->declarator.derivations;
    for (const Syntax *derivation = *tail; derivation->next; derivation = derivation->next) {
        *tail = syntax_copy(sema->arena, derivation);
        tail = &(*tail)->next;
    }
    *tail = NULL;
    return element;
}

static Expr *elaborate_count(Sema *sema, const Syntax *bound) {
    Operand count =
        operand_convert_contextually(sema, elaborate_expression(sema, bound), type_is_integer_like);
    if (!operand_failed(count) && !type_is_integer_like(count.type))
        return report_invalid_expression(
                   sema, count.loc, PARTIAL_DIAGNOSTIC(msg_new_bound_type, arg_type(count.type)))
            .expr;
    Expr *value = operand_promote(sema, count).expr;
    Expr *constant = value ? try_fold(sema, value) : NULL;
    if (constant && constant->type->is_signed && (Int128)constant->integer < 0)
        return report_invalid_expression(sema, count.loc,
                                         PARTIAL_DIAGNOSTIC(msg_new_bound_negative,
                                                            arg_signed((int64_t)constant->integer)))
            .expr;
    return constant ? constant : value;
}

/* The first bound alone need not be constant. */
static bool read_allocated_type(NewExpression *new_) {
    Sema *sema = new_->sema;
    const Syntax *type_id = new_->syntax->allocation.type,
                 *last = get_last_derivation(type_id->typed.declarator);
    new_->is_array = last && last->kind == SYNTAX_ARRAY;
    new_->type =
        elaborate_type(sema, new_->is_array ? remove_last_derivation(sema, type_id) : type_id);
    if (!new_->type) return false;
    if (type_has_variable_length(new_->type))
        return sema_error(sema, new_->loc, PARTIAL_DIAGNOSTIC(msg_new_inner_bound));
    if (new_->is_array)
        return !last->operand || (new_->count = elaborate_count(sema, last->operand));
    if (new_->type->kind != TYPE_ARRAY) return true;
    new_->is_array = true;
    if (new_->type->length != UNKNOWN_LENGTH)
        new_->count =
            expr_make_integer(type_get_size_t(sema->program), new_->type->length, new_->loc);
    new_->type = new_->type->element;
    return true;
}

static Expr *initialize_new_array(NewExpression *new_, Initializer initializer) {
    Sema *sema = new_->sema;
    const Expr *count = new_->count;
    if (!count && !initializer.args.count)
        return report_invalid_expression(sema, new_->loc, PARTIAL_DIAGNOSTIC(msg_new_bound_missing))
            .expr;
    if (!require_destructible(sema, new_->type, new_->loc)) return NULL;
    uint64_t element_size = type_get_size(new_->type);
    if (count && count->kind == EXPR_INTEGER && element_size &&
        count->integer > UINT64_MAX / 2 / element_size)
        return report_invalid_expression(sema, new_->loc,
                                         PARTIAL_DIAGNOSTIC(msg_new_too_large,
                                                            arg_unsigned((uint64_t)count->integer),
                                                            arg_type(new_->type)))
            .expr;
    bool is_fixed =
        count && count->kind == EXPR_INTEGER && count->integer && count->integer <= UINT32_MAX;
    if (count && !(is_fixed && initializer.args.count))
        return initialize_dynamic_array(sema, new_->type, initializer);
    Expr *value = initialize(
        sema, type_get_array(new_->type, count ? (uint64_t)count->integer : UNKNOWN_LENGTH),
        initializer);
    if (!value) return NULL;
    new_->count = expr_make_integer(type_get_size_t(sema->program), value->type->length, new_->loc);
    value = arena_copy(sema->arena, value, sizeof *value);
    value->type = type_get_array(value->type->element, UNKNOWN_LENGTH);
    return value;
}

static bool initialize_new(NewExpression *new_) {
    Sema *sema = new_->sema;
    Loc loc = new_->loc;
    Initializer initializer =
        elaborate_initializer(sema, new_->syntax->allocation.initializer, false, loc);
    if (initializer.style == INIT_ERROR) return false;
    if (type_has_placeholder(new_->type))
        new_->type = deduce_placeholder(sema, new_->type, initializer, NULL);
    const Type *type = new_->type;
    if (!type) return false;
    if (!type_is_object(type))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_new_of_non_object, arg_type(type)));
    if (!type_require_object(sema, type, loc)) return false;
    if (initializer.style == INIT_DEFAULT && (type->qualifiers & QUAL_CONST) &&
        !type_is_const_default_constructible(sema, type))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_new_const_uninitialized, arg_type(type)));
    new_->value = new_->is_array ? initialize_new_array(new_, initializer)
                                 : initialize(sema, type, initializer);
    return new_->value != NULL;
}

/* The class's own functions of that name, unless :: is written; else the global ones. */
static LookupResult find_operator(Sema *sema, const Syntax *syntax, const Type *type,
                                  const Name *name) {
    Loc loc = sema_loc(sema, syntax);
    type = type_get_innermost_element(type);
    if (!(syntax->flags & SYN_GLOBAL) && type->kind == TYPE_RECORD && type->record->is_complete) {
        LookupResult found =
            lookup_in(sema, get_class_entity(type), name, ANYWHERE, LOOKUP_ANY, loc);
        if (found.kind != LOOKUP_NOT_FOUND) return found;
    }
    return lookup_in(sema, sema->global_namespace, name, ANYWHERE, LOOKUP_ANY, loc);
}

static OperandList build_allocation_arguments(const NewExpression *new_, const Type *alignment) {
    Sema *sema = new_->sema;
    OperandList args = {0};
    vec_push(sema->arena, &args,
             make_prvalue(expr_make_integer(type_get_size_t(sema->program),
                                            type_get_size(new_->type), new_->loc)));
    if (alignment)
        vec_push(sema->arena, &args,
                 make_prvalue(expr_make_integer(alignment, type_align(new_->type), new_->loc)));
    for (uint32_t i = 0; i < new_->placement.count; ++i)
        vec_push(sema->arena, &args, new_->placement.items[i]);
    return args;
}

/* An over-aligned type tries the form with std::align_val_t first, and any other tries it last. */
static bool passes_alignment(const NewExpression *new_, const LookupResult *found,
                             const Type *alignment) {
    FoundDecl chosen;
    bool is_over_aligned = type_align(new_->type) > new_->sema->program->target.max_alignment;
    if (!is_over_aligned && !found->naming_class) return false;
    if (!is_over_aligned &&
        choose_function(new_->sema, found, operand_error(), build_allocation_arguments(new_, NULL),
                        new_->loc, &chosen) != OVERLOAD_NOT_VIABLE)
        return false;
    return choose_function(new_->sema, found, operand_error(),
                           build_allocation_arguments(new_, alignment), new_->loc,
                           &chosen) != OVERLOAD_NOT_VIABLE;
}

static Expr *call_allocation(const NewExpression *new_) {
    Sema *sema = new_->sema;
    const Name *name = new_->is_array ? sema->names.new_array : sema->names.new_;
    LookupResult found = find_operator(sema, new_->syntax, new_->type, name);
    if (found.kind == LOOKUP_ERROR) return NULL;
    const Entity *alignment = lookup_std(sema, "align_val_t");
    bool is_aligned = alignment && alignment->kind == ENTITY_ENUM &&
                      passes_alignment(new_, &found, alignment->type);
    Operand callee = make_overload_set_operand(
        sema, (FunctionSet){found, name, .is_qualified = true}, new_->loc);
    return call_operand(sema, callee,
                        build_allocation_arguments(new_, is_aligned ? alignment->type : NULL),
                        (CallSite){new_->loc, new_->syntax->at})
        .expr;
}

/* [new.delete.placement] */
static bool is_reserved_placement(const Sema *sema, const Function *function) {
    const Signature *signature = function->type->signature;
    return function->origin.entity->parent == sema->global_namespace &&
           signature->param_count == 2 && signature->params[1] == signature->result;
}

/* Before C++26 it is allowed only for std::construct_at, which a library may implement with
 * helpers. */
static bool allows_placement(const Sema *sema) {
    if (sema->language.year >= 2026) return true;
    for (const Entity *outer = sema->env.function; outer; outer = outer->parent)
        if (outer->name == sema->names.std && outer->parent == sema->global_namespace) return true;
    return false;
}

/* std::construct_at builds an array of type T as `new (p) T[1]()`, [specialized.construct]. */
static void construct_sole_element(Sema *sema, Expr *expr) {
    const Expr *count = expr->allocation.count;
    Expr *value = expr->allocation.value;
    const Type *type = expr->type->pointee;
    if (!count || count->kind != EXPR_INTEGER || count->integer != 1 || type->kind != TYPE_ARRAY ||
        !sema->env.function || !entity_is_std(sema->env.function, "construct_at"))
        return;
    if (value->kind == EXPR_ARRAY && value->array.elements.count) return;
    expr->allocation.count = NULL;
    expr->allocation.value = value->kind == EXPR_ARRAY
                                 ? value->array.filler
                                 : expr_new(value->kind, type, false, value->loc);
}

static Expr *attach_allocation_call(const NewExpression *new_, Expr *expr, Expr *call) {
    Sema *sema = new_->sema;
    const Function *function = call->kind == EXPR_CALL ? call->call.callee->function : NULL;
    if (function && function->role == ROLE_OPERATOR_NEW) {
        expr->allocation.is_nothrow =
            function_is_noexcept(sema, function->origin.entity, new_->loc);
        for (uint32_t i = call->call.args.count; --i;)
            expr = expr_make_comma(call->call.args.items[i], expr, new_->loc);
        return expr;
    }
    if (function && is_reserved_placement(sema, function)) {
        Expr *storage = call->call.args.items[1];
        while (storage->kind == EXPR_CAST &&
               (storage->cast.kind == CAST_TO_VOID_POINTER || storage->cast.kind == CAST_NO_OP))
            storage = storage->cast.operand;
        expr->allocation.placement = storage;
        construct_sole_element(sema, expr);
        return allows_placement(sema) ? expr
                                      : make_non_constant(sema, expr,
                                                          "before C++26, placement new is constant "
                                                          "only through 'std::construct_at'");
    }
    expr->allocation.placement = call;
    return make_non_constant(
        sema, expr,
        "this new-expression calls an allocation function that is not a replaceable global one");
}

static bool use_matching_deallocation(const NewExpression *new_, const Expr *allocation);

Operand elaborate_new(Sema *sema, const Syntax *syntax) {
    NewExpression new_ = {sema, syntax, sema_loc(sema, syntax)};
    if (!elaborate_arguments(sema, syntax->allocation.placement, &new_.placement) ||
        !read_allocated_type(&new_) || !initialize_new(&new_))
        return operand_error();
    Expr *call = call_allocation(&new_);
    if (!call || !use_matching_deallocation(&new_, call)) return operand_error();
    Expr *expr = expr_new(EXPR_NEW, type_get_pointer(new_.type), false, new_.loc);
    expr->allocation.count = new_.count;
    expr->allocation.value = new_.value;
    return make_prvalue(attach_allocation_call(&new_, expr, call));
}

typedef enum Preference {
    PREFERENCE_NONE = 0, /* it is no usual deallocation function */
    PREFERENCE_USUAL = 1 << 0,
    PREFERENCE_UNSIZED = 1 << 1,
    PREFERENCE_ALIGNMENT = 1 << 2,
    PREFERENCE_DESTROYING = 1 << 3,
} Preference;

/* [basic.stc.dynamic.deallocation]: of a class's own function. The greatest is selected. */
static unsigned get_preference(const Sema *sema, const Entity *function, const Type *type) {
    if (function->kind != ENTITY_FUNCTION || function->type->signature->is_variadic)
        return PREFERENCE_NONE;
    const Type *const *param = function->type->signature->params + 1;
    const Type *const *end =
        function->type->signature->params + function->type->signature->param_count;
    bool is_destroying = param < end && type_is_std(*param, "destroying_delete_t");
    param += is_destroying;
    bool is_sized = param < end && *param == type_get_size_t(sema->program);
    param += is_sized;
    bool is_aligned = param < end && type_is_std(*param, "align_val_t");
    if (param + is_aligned != end) return PREFERENCE_NONE;
    bool is_over_aligned = type_align(type) > sema->program->target.max_alignment;
    return PREFERENCE_USUAL | (is_sized ? 0 : PREFERENCE_UNSIZED) |
           (is_aligned == is_over_aligned ? PREFERENCE_ALIGNMENT : 0) |
           (is_destroying ? PREFERENCE_DESTROYING : 0);
}

static FoundDecl choose_usual(const Sema *sema, const LookupResult *found, const Type *type,
                              unsigned allowed) {
    FoundDecl best = {0};
    unsigned greatest = PREFERENCE_NONE;
    for (uint32_t i = 0; i < found->matches.count; ++i) {
        unsigned preference = get_preference(sema, found->matches.items[i].entity, type);
        if (preference > greatest && !(preference & ~allowed))
            greatest = preference, best = found->matches.items[i];
    }
    return best;
}

static FoundDecl choose_placement(const NewExpression *new_, const LookupResult *found,
                                  const Function *allocation) {
    Sema *sema = new_->sema;
    Signature expected = *allocation->type->signature;
    const Type **params =
        arena_copy(sema->arena, expected.params, expected.param_count * sizeof(Type *));
    params[0] = expected.result;
    expected.params = params;
    expected.result = sema_get_basic_type(sema, BASIC_VOID);
    expected.is_noexcept = false;
    FoundDecl chosen;
    return choose_by_type(sema, &(FunctionSet){*found}, type_get_function(&expected), new_->loc,
                          &chosen) == OVERLOAD_SUCCESS
               ? chosen
               : (FoundDecl){0};
}

/* Whether a placement deallocation function is also a sized usual one. */
static bool is_also_usual(const NewExpression *new_, const LookupResult *found,
                          const Entity *function) {
    Sema *sema = new_->sema;
    if (vec_last(&function->callable->params).type != type_get_size_t(sema->program)) return false;
    if (!found->naming_class)
        return !function->specialization && get_preference(sema, function, new_->type);
    return function ==
           choose_usual(sema, found, new_->type, ~(unsigned)PREFERENCE_DESTROYING).entity;
}

/* [expr.new]: the function that frees the storage, should initialization throw. */
static bool use_matching_deallocation(const NewExpression *new_, const Expr *allocation) {
    Sema *sema = new_->sema;
    const Name *name = new_->is_array ? sema->names.delete_array : sema->names.delete_;
    LookupResult found = find_operator(sema, new_->syntax, new_->type, name);
    if (found.kind != LOOKUP_FOUND || allocation->kind != EXPR_CALL)
        return found.kind != LOOKUP_ERROR;
    const Function *allocator = allocation->call.callee->function;
    /* The standard library's global pairs always match. */
    if (!found.naming_class && (!new_->placement.count || is_reserved_placement(sema, allocator)))
        return true;
    FoundDecl chosen = new_->placement.count ? choose_placement(new_, &found, allocator)
                                             : choose_usual(sema, &found, new_->type,
                                                            ~(unsigned)PREFERENCE_DESTROYING);
    if (!chosen.entity) return true;
    if (new_->placement.count && is_also_usual(new_, &found, chosen.entity))
        return sema_error(
            sema, new_->loc,
            PARTIAL_DIAGNOSTIC(msg_placement_matches_usual, arg_signature(chosen.entity)));
    return access_check_member(sema, chosen, found.naming_class, NULL, new_->loc) &&
           function_use(sema, chosen.entity, new_->loc);
}

/* A destroying operator delete takes a pointer to its own class. */
static bool check_destroying_argument(Sema *sema, const Entity *function, const Type *type,
                                      Loc loc) {
    BasePath path;
    return !(get_preference(sema, function, type) & PREFERENCE_DESTROYING) ||
           find_accessible_base_path(sema, type, function->parent->type, true, loc, &path);
}

/* Selects and odr-uses a deallocation function. Returns its Preference, or 0 after an error. */
static unsigned use_deallocation(Sema *sema, const LookupResult *found, const Type *type,
                                 const Name *name, Loc loc) {
    FoundDecl best = choose_usual(sema, found, type, UINT_MAX);
    if (!best.entity)
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_no_usual_deallocation, arg_type(type), arg_name(name)));
    bool is_usable = best.entity &&
                     access_check_member(sema, best, found->naming_class, NULL, loc) &&
                     check_destroying_argument(sema, best.entity, type, loc) &&
                     function_use(sema, best.entity, loc);
    return is_usable ? get_preference(sema, best.entity, type) : PREFERENCE_NONE;
}

bool require_member_deallocation(Sema *sema, const Type *type, Loc loc) {
    const Name *name = sema->names.delete_;
    LookupResult found = lookup_in(sema, get_class_entity(type), name, ANYWHERE, LOOKUP_ANY, loc);
    return found.kind == LOOKUP_FOUND ? use_deallocation(sema, &found, type, name, loc)
                                      : found.kind != LOOKUP_ERROR;
}

static Expr *delete_by_member(Sema *sema, Expr *expr, const LookupResult *found, const Name *name) {
    const Type *type = expr->destroy.operand->type->pointee;
    unsigned greatest = use_deallocation(sema, found, type, name, expr->loc);
    if (!greatest) return NULL;
    if (!(greatest & PREFERENCE_DESTROYING) && !require_destructible(sema, type, expr->loc))
        return NULL;
    if (greatest & PREFERENCE_DESTROYING)
        expr = expr_make_cast(CAST_TO_VOID, expr->destroy.operand, expr->type, expr->loc);
    if (sema->env.evaluation == EVALUATION_UNEVALUATED) {
        /* Only `noexcept` looks at the call, so it needs no arguments. */
        Function *function = choose_usual(sema, found, type, UINT_MAX).entity->callable->node;
        Expr *call =
            expr_make_call(NULL, expr_make_function(function, expr->loc), (ExprList){0}, expr->loc);
        expr = expr_make_comma(expr, call, expr->loc);
    }
    return make_non_constant(sema, expr,
                             "this delete-expression calls a deallocation function that is not a "
                             "replaceable global one");
}

static bool is_deletable(const Type *type) {
    return type->kind == TYPE_POINTER && type->pointee->kind != TYPE_FUNCTION;
}

Operand elaborate_delete(Sema *sema, const Syntax *syntax) {
    Loc loc = sema_loc(sema, syntax);
    Operand pointer = operand_convert_contextually(
        sema, elaborate_expression(sema, syntax->operand), is_deletable);
    if (operand_failed(pointer)) return pointer;
    if (!is_deletable(pointer.type))
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_delete_operand, arg_type(pointer.type)));
    Expr *expr = expr_new(EXPR_DELETE, sema_get_basic_type(sema, BASIC_VOID), false, loc);
    expr->destroy.operand = pointer.expr;
    expr->destroy.is_array = (syntax->flags & SYN_ARRAY) != 0;
    expr->destroy.is_global = (syntax->flags & SYN_GLOBAL) != 0;
    const Type *type = pointer.type->pointee;
    if (type->kind == TYPE_VOID || !type_try_complete(sema, type, loc)) {
        if (type->kind == TYPE_VOID ? sema->env.trap != NULL : sema->language.year >= 2026)
            return report_invalid_expression(
                sema, loc, PARTIAL_DIAGNOSTIC(msg_delete_operand, arg_type(pointer.type)));
        sema_warning(sema, loc, PARTIAL_DIAGNOSTIC(msg_delete_incomplete, arg_type(type)));
        return make_prvalue(expr);
    }
    const Name *name = expr->destroy.is_array ? sema->names.delete_array : sema->names.delete_;
    LookupResult found = find_operator(sema, syntax, type, name);
    if (found.kind == LOOKUP_ERROR) return operand_error();
    if (found.kind == LOOKUP_FOUND && entity_is_member(lookup_get_entity(&found)))
        return make_prvalue(delete_by_member(sema, expr, &found, name));
    return require_destructible(sema, type, loc) ? make_prvalue(expr) : operand_error();
}
