/* function.c: one declaration of a function: its type, specifiers and node, [dcl.fct]. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/reachability.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/transient.h"

static bool is_structor(const Sema *sema, const Name *name) {
    return name == sema->names.constructor || name == sema->names.destructor;
}

bool is_main_function(const Sema *sema, const Entity *function) {
    return function->parent == sema->global_namespace && !sema->language.is_c &&
           name_is(function->name, "main");
}

static bool report_function_error(Sema *sema, const Entity *function, const Message *message) {
    return sema_error(sema, entity_get_loc(sema, function),
                      PARTIAL_DIAGNOSTIC(*message, arg_entity(function)));
}

static bool check_specifiers(Sema *sema, const Entity *function, const DeclaratorInfo *declared) {
    const SpecialNames *names = &sema->names;
    const Name *name = function->name;
    const Syntax *specifiers = declared->specifiers;
    Loc loc = entity_get_loc(sema, function);
    SyntaxFlags forbidden = SYN_THREAD_LOCAL | SYN_REGISTER | SYN_MUTABLE | SYN_CONSTINIT;
    if (name != names->constructor && name != names->conversion && name != names->deduction_guide)
        forbidden |= SYN_EXPLICIT;
    if (!entity_is_member(function) || function->is_static || name == names->constructor ||
        function->callable->has_explicit_object)
        forbidden |= SYN_VIRTUAL;
    if (entity_is_member(function)) forbidden |= SYN_EXTERN;
    if (sema->language.is_c) forbidden |= SYN_CONSTEXPR;
    if (declared->decl_scope && declared->decl_scope->kind == SCOPE_BLOCK) forbidden |= SYN_STATIC;
    if (is_structor(sema, name) || name == names->conversion) forbidden |= SYN_STATIC;
    if (name == names->destructor || is_allocation_name(sema, name)) forbidden |= SYN_CONSTEVAL;
    if (name_is(name, "main") && function->parent == sema->global_namespace && !sema->language.is_c)
        forbidden |= SYN_STATIC | SYN_INLINE | SYN_CONSTEXPR | SYN_CONSTEVAL;
    return specifiers_forbid(sema, specifiers, forbidden, "this function", loc);
}

/* [basic.start.main] */
static bool check_main(Sema *sema, const Entity *function) {
    if (function->type->signature->result->basic != BASIC_INT)
        return report_function_error(sema, function, &msg_main_result);
    const char *problem = function->callable->is_deleted            ? "deleted"
                          : sema->env.scope->kind == SCOPE_TEMPLATE ? "a template"
                                                                    : NULL;
    return !problem || sema_error(sema, entity_get_loc(sema, function),
                                  PARTIAL_DIAGNOSTIC(msg_main_misdeclared, arg_string(problem)));
}

/* Whether anything beside the name and the parameters contributes to its type. */
static bool has_return_type_syntax(const DeclaratorInfo *declared) {
    const Syntax *first = declared->declarator->declarator.derivations;
    return specifiers_name_type(declared->specifiers) ||
           get_flag_qualifiers(get_specifier_flags(declared->specifiers)) ||
           (first &&
            (first->next || (first->kind == SYNTAX_FUNCTION && first->function.trailing_type)));
}

/* Whether the template-id after the ~ of `id` denotes the class of `destructor`. */
static bool template_id_names_class(Sema *sema, const Entity *destructor, const Syntax *id) {
    Syntax *class_name = syntax_copy(sema->arena, id);
    class_name->flags &= ~SYN_DESTRUCTOR;
    class_name->id.qualifier = NULL;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Type *type = elaborate_type_name(sema, class_name);
    return sfinae_trap_end(sema, &trap) && type == destructor->parent->type;
}

/* [class.dtor]. The identifier of one in the member-specification is checked as it is named. */
static bool is_misnamed_destructor(Sema *sema, const Entity *function, const Syntax *declarator) {
    const Syntax *id = declarator->declarator.name;
    if (!id || !(id->flags & SYN_DESTRUCTOR)) return false;
    /* A templated friend or an explicit instantiation may name the class in any way. */
    bool is_definition = declarator->flags & (SYN_HAS_BODY | SYN_DEFAULTED);
    if (id->id.qualifier && function->callable->is_templated && !is_definition) return false;
    if (id->name != function->parent->name) return id->id.qualifier != NULL;
    return (id->flags & SYN_HAS_ARGUMENTS) && !template_id_names_class(sema, function, id);
}

static bool check_signature(Sema *sema, const Entity *function, const DeclaratorInfo *declared) {
    const Signature *signature = function->type->signature;
    const Name *name = function->name;
    bool is_special = is_structor(sema, name), is_conversion = name == sema->names.conversion;
    bool has_explicit_object = function->callable->has_explicit_object;
    if ((is_special || is_conversion) && !entity_is_member(function))
        return report_function_error(sema, function, &msg_operator_must_be_member);
    if (is_qualified_function(function->type) &&
        (is_special || !function_has_implicit_object(function)))
        return report_function_error(sema, function, &msg_qualified_function);
    if (has_explicit_object && (is_special || function->is_static || !entity_is_member(function)))
        return report_function_error(sema, function, &msg_object_parameter_here);
    if ((name == sema->names.destructor || is_conversion) &&
        (signature->param_count > has_explicit_object || signature->is_variadic))
        return report_function_error(sema, function, &msg_takes_no_parameters);
    if ((is_special || is_conversion) && has_return_type_syntax(declared))
        return report_function_error(sema, function, &msg_has_no_result);
    const Syntax *id = declared->declarator->declarator.name;
    if (name == sema->names.constructor && id->id.qualifier && (id->flags & SYN_HAS_ARGUMENTS) &&
        (declared->declarator->flags & SYN_HAS_BODY))
        return report_function_error(sema, function, &msg_constructor_template_arguments);
    if (is_misnamed_destructor(sema, function, declared->declarator))
        return sema_error(
            sema, entity_get_loc(sema, function),
            PARTIAL_DIAGNOSTIC(msg_destructor_misnamed, arg_name(function->parent->name)));
    if (declared->declarator->declarator.constraint && !function->callable->is_templated)
        return report_function_error(sema, function, &msg_constraint_not_templated);
    if (is_main_function(sema, function)) return check_main(sema, function);
    return function->specialization || (function->type->has_term && function->is_system) ||
           function_check_operator(sema, function);
}

static bool read_explicit(Sema *sema, Callable *callable, const Syntax *specifiers) {
    callable->is_explicit = (get_specifier_flags(specifiers) & SYN_EXPLICIT) != 0;
    const Syntax *condition = specifiers ? specifiers->specifiers.explicit_condition : NULL;
    if (!condition || syntax_is_dependent(sema, condition)) return true;
    return elaborate_bool_constant(sema, condition, true, "explicit condition",
                                   &callable->is_explicit);
}

bool is_templated_scope(const Scope *scope) {
    for (; scope && scope->kind != SCOPE_NAMESPACE; scope = scope->parent) {
        if (scope->kind == SCOPE_TEMPLATE && scope->head.parameters.count) return true;
        if (scope->kind == SCOPE_CLASS && scope->entity->class_->is_templated) return true;
    }
    return false;
}

static ParameterList make_parameter_list(Sema *sema, const Signature *signature) {
    ParameterList params = {0};
    vec_reserve(sema->arena, &params, signature->param_count);
    for (uint32_t i = 0; i < signature->param_count; ++i)
        vec_push(sema->arena, &params, (Parameter){.type = signature->params[i]});
    return params;
}

static const Type *add_noexcept(const Type *type) {
    Signature signature = *type->signature;
    signature.is_noexcept = true;
    return type_get_function(&signature);
}

static void apply_prototype(Sema *sema, Entity *function, const DeclaratorInfo *declared) {
    Callable *callable = function->callable;
    const Prototype *prototype = &declared->prototype;
    function->type = declared->type;
    callable->declared_result = declared->type->signature->result;
    /* Without one, it was declared through a typedef. */
    callable->source.prototype = prototype->scope
                                     ? prototype->scope
                                     : scope_new(sema, SCOPE_PROTOTYPE, sema->env.scope, NULL);
    callable->params =
        prototype->scope ? prototype->params : make_parameter_list(sema, declared->type->signature);
    callable->source.exception = prototype->exception;
    callable->has_explicit_object = prototype->has_explicit_object;
    bool deallocates =
        function->name == sema->names.delete_ || function->name == sema->names.delete_array;
    if (deallocates && !callable->source.exception.syntax)
        function->type = add_noexcept(function->type);
}

/* In C++11 alone, constexpr makes a member function const, [diff.cpp11.dcl.dcl]. */
static void imply_const(const Sema *sema, Entity *function) {
    if (!entity_is_member(function) || function->is_static || is_structor(sema, function->name) ||
        function->parent->class_->lambda || function->callable->has_explicit_object)
        return;
    /* A definition outside the class does not repeat `static`. */
    const Binding *declared = scope_get_bindings(function->parent->members, function->name);
    if (declared && !declared->next && declared->entity->is_static) return;
    Signature signature = *function->type->signature;
    signature.this_qualifiers |= QUAL_CONST;
    function->type = type_get_function(&signature);
}

static bool read_attributes(Sema *sema, Entity *function, const DeclaratorInfo *declared) {
    Attributes attributes = {0};
    if (!attributes_read_declaration(sema, function, declared->specifiers, declared->declarator,
                                     &attributes))
        return false;
    function->callable->is_weak = attributes.is_weak;
    if (!sema->language.is_c && !function->callable->source.exception.syntax &&
        function_find_attribute(function, ATTRIBUTE_NOTHROW))
        function->type = add_noexcept(function->type);
    return !attributes.has_alignas || !sema->language.is_c ||
           sema_error(sema, entity_get_loc(sema, function),
                      PARTIAL_DIAGNOSTIC(msg_alignas_here, arg_string("a function")));
}

bool function_describe(Sema *sema, Entity *function, const DeclaratorInfo *declared) {
    if (declared->type->kind != TYPE_FUNCTION)
        return report_function_error(sema, function, &msg_not_a_function);
    Callable *callable = function->callable;
    const Syntax *declarator = declared->declarator;
    SyntaxFlags flags = get_specifier_flags(declared->specifiers);
    apply_prototype(sema, function, declared);
    function->is_static = (flags & SYN_STATIC) ||
                          (entity_is_member(function) && is_allocation_name(sema, function->name));
    if (sema->language.year == 2011 && (flags & SYN_CONSTEXPR)) imply_const(sema, function);
    function->is_extern_c = sema->env.is_extern_c && !entity_is_member(function);
    callable->source.specifiers = declared->specifiers;
    callable->source.declaration = (ScopedSyntax){declarator, sema->env.scope};
    if (sema->env.scope->is_transient) transient_keep(sema);
    callable->defaulting.is_defaulted = (declarator->flags & SYN_DEFAULTED) != 0;
    callable->is_deleted = (declarator->flags & SYN_DELETED) != 0;
    callable->defaulting.is_user_provided =
        !callable->defaulting.is_defaulted && !callable->is_deleted;
    callable->is_deduction_guide = function->name == sema->names.deduction_guide;
    callable->is_templated |= function->specialization || is_templated_scope(sema->env.scope);
    callable->is_inline = (flags & (SYN_INLINE | SYN_CONSTEXPR | SYN_CONSTEVAL)) != 0;
    if ((declarator->flags & SYN_HAS_BODY) && callable->defaulting.is_user_provided) {
        callable->source.definition = callable->source.declaration;
        callable->body = BODY_DEFERRED;
        callable->is_inline |= scope_get_declaration_target(sema->env.scope)->kind == SCOPE_CLASS;
    }
    return read_attributes(sema, function, declared) &&
           read_explicit(sema, callable, declared->specifiers) &&
           check_specifiers(sema, function, declared) && check_signature(sema, function, declared);
}

FunctionKind get_function_kind(const Sema *sema, const Name *name) {
    if (name == sema->names.constructor) return FUNCTION_CONSTRUCTOR;
    return name == sema->names.destructor ? FUNCTION_DESTRUCTOR : FUNCTION_METHOD;
}

static FunctionKind classify_function_kind(const Sema *sema, const Entity *function) {
    FunctionKind kind = get_function_kind(sema, function->name);
    return kind != FUNCTION_METHOD || function_has_implicit_object(function) ? kind : FUNCTION_FREE;
}

static Function *node_new(Sema *sema, Entity *function, FunctionKind kind) {
    Record *owner = kind == FUNCTION_FREE ? NULL : function->parent->class_->record;
    Function *node = function_declare(sema->program, kind, function->name, function->type, owner,
                                      entity_get_loc(sema, function));
    node->origin = sema_get_origin(sema, function);
    node->is_system = function->is_system;
    return function->callable->node = node;
}

void function_make_node(Sema *sema, Entity *function) {
    Function *node = node_new(sema, function, classify_function_kind(sema, function));
    const Callable *callable = function->callable;
    SyntaxFlags flags = get_specifier_flags(callable->source.specifiers);
    node->is_constexpr = (flags & (SYN_CONSTEXPR | SYN_CONSTEVAL)) != 0;
    node->is_consteval = (flags & SYN_CONSTEVAL) != 0;
    node->is_virtual = (flags & SYN_VIRTUAL) != 0;
    node->is_weak = callable->is_weak;
    node->is_pure = (callable->source.declaration.syntax->flags & SYN_PURE) != 0;
    function_assign_role(sema, function);
    function_classify(sema, function);
}

/* In a lambda's declarator, `this` is still the enclosing object's. */
static const Entity *get_this_class(const Entity *function, const Syntax *specifiers) {
    bool has_this = entity_is_member(function) && !function->parent->class_->lambda &&
                    !(get_specifier_flags(specifiers) & SYN_STATIC);
    return has_this ? function->parent : NULL;
}

bool function_elaborate_type(Sema *sema, Entity *function, DeclaratorInfo *declared) {
    Entity *accessor = sema->env.accessor;
    sema->env.accessor = function;
    const Type *base = elaborate_specifiers(sema, declared->specifiers);
    bool is_valid = elaborate_declarator_info(sema, declared, base,
                                              get_this_class(function, declared->specifiers)) &&
                    function_describe(sema, function, declared);
    sema->env.accessor = accessor;
    return is_valid;
}

bool function_elaborate(Sema *sema, Entity *function, const Syntax *specifiers,
                        const Syntax *declarator) {
    DeclaratorInfo declared = {specifiers, declarator, function->name, function->at};
    if (!function_elaborate_type(sema, function, &declared) ||
        !function_check_defaults(sema, function, entity_get_loc(sema, function)))
        return false;
    if (!sema->env.scope->is_dependent) function_make_node(sema, function);
    return true;
}

Entity *function_new_implicit(Sema *sema, Entity *parent, const Name *name, FunctionKind kind,
                              const Type *type, TokenIndex at) {
    Entity *function = entity_new(sema, ENTITY_FUNCTION, name, at);
    function->parent = parent;
    function->access = ACCESS_PUBLIC;
    function->type = type;
    function->is_static = kind == FUNCTION_FREE && entity_is_member(function);
    function->callable->params = make_parameter_list(sema, type->signature);
    function->callable->is_implicit = function->callable->is_inline = true;
    node_new(sema, function, kind)->is_implicit = true;
    return function;
}

static void resolve_exception(Sema *sema, Entity *function, Loc use) {
    Callable *callable = function->callable;
    ScopedSyntax condition = callable->source.exception;
    callable->source.exception.syntax = NULL;
    /* It is a complete-class context. */
    Scope *scope = scope_new(sema, SCOPE_FUNCTION, condition.scope, NULL);
    InstantiationContext instantiation;
    if (!instantiation_context_begin(sema, &instantiation, scope, use,
                                     PARTIAL_DIAGNOSTIC(note_in_noexcept, arg_entity(function))))
        return;
    sema->env.accessor = function;
    set_deferred_point(sema, condition.syntax->at);
    Signature resolved = {0};
    bool is_valid = elaborate_noexcept(sema, condition.syntax, &resolved);
    instantiation_context_end(sema, &instantiation);
    if (!is_valid) return;
    Signature signature = *function->type->signature;
    signature.is_noexcept = resolved.is_noexcept;
    signature.noexcept_term = resolved.noexcept_term;
    function->type = type_get_function(&signature);
    if (!callable->node) return;
    signature.result = callable->node->type->signature->result;
    callable->node->type = type_get_function(&signature);
}

bool function_is_noexcept(Sema *sema, Entity *function, Loc use) {
    if (!entity_resolve(sema, function, use)) return false;
    const Callable *callable = function->callable;
    if (callable->source.exception.syntax)
        resolve_exception(sema, function, use);
    else if (callable->node && !function->type->signature->is_noexcept &&
             (callable->defaulting.is_defaulted || callable->is_implicit ||
              function->name == sema->names.destructor))
        function_imply_noexcept(sema, function);
    return function->type->signature->is_noexcept;
}
