/* rules.c: rules for templated declarations that are checked only outside system headers. Checking
 * a library would require elaborating everything that it declares. */
#include "frontend/sema/template/templated_declaration.h"

#include <string.h>

static bool has_default_argument(const Syntax *declarator) {
    const Syntax *function = syntax_get_function(declarator);
    FOR_SYNTAX (parameter, function ? function->function.parameters : NULL)
        if (parameter->typed.declarator->declarator.initializer) return true;
    return false;
}

bool check_adds_no_default(Sema *sema, const TemplatedDeclaration *templated) {
    return !templated_declaration_is_checked(sema, templated) ||
           !has_default_argument(templated->own.declarator) ||
           sema_error(sema, templated->loc,
                      PARTIAL_DIAGNOSTIC(msg_default_added, arg_name(templated->id->name)));
}

/* A specialization is left uninstantiated, and a class that is being defined will be complete in
 * the body. */
static void check_type_is_defined(Sema *sema, const Type *type, Loc loc) {
    if (type->kind != TYPE_RECORD) return;
    const Entity *entity = get_class_entity(type);
    for (const Entity *owner = entity; owner && owner->kind == ENTITY_CLASS; owner = owner->parent)
        if (owner->specialization || owner->class_->state == CLASS_BEING_DEFINED) return;
    type_require_complete(sema, type, loc);
}

void check_defined_function_types(Sema *sema, const Entity *function, const Syntax *declarator) {
    if (!(declarator->flags & SYN_HAS_BODY)) return;
    const Signature *signature = function->type->signature;
    Loc loc = sema_loc(sema, declarator->declarator.name);
    check_type_is_defined(sema, signature->result, loc);
    for (uint32_t i = 0; i < signature->param_count; ++i)
        check_type_is_defined(sema, signature->params[i], loc);
}

void check_function_template_pattern(Sema *sema, const TemplatedDeclaration *templated,
                                     const Entity *pattern) {
    const Syntax *declarator = templated->own.declarator;
    check_defined_function_types(sema, pattern, declarator);
    if (name_is(pattern->name, "main") && pattern->parent == sema->global_namespace)
        sema_error(sema, templated->loc,
                   PARTIAL_DIAGNOSTIC(msg_cannot_be_template, arg_string("'main'")));
    else if (templated->is_friend && !(declarator->flags & (SYN_HAS_BODY | SYN_DELETED)))
        check_adds_no_default(sema, templated);
}

static bool has_noexcept_specifier(const Entity *function) {
    const Syntax *function_syntax =
        syntax_get_function(function->callable->source.declaration.syntax);
    return function_syntax ? (function_syntax->flags & SYN_NOEXCEPT) != 0
                           : function->type->signature->is_noexcept;
}

bool exception_specifications_match(Sema *sema, Entity *earlier, Entity *later) {
    /* In a pattern, Clang and GCC treat a destructor with no specifier as potentially throwing. */
    if (earlier->name == sema->names.destructor && earlier->parent->class_->is_pattern &&
        !has_noexcept_specifier(earlier))
        return !has_noexcept_specifier(later) || !function_is_noexcept(sema, later, NO_LOC);
    bool is_implied = earlier->name == sema->names.destructor ||
                      is_allocation_name(sema, earlier->name) ||
                      later->callable->defaulting.is_defaulted;
    if (is_implied && !(has_noexcept_specifier(earlier) && has_noexcept_specifier(later)))
        return true;
    uint64_t failures = sema->errors.failure_count;
    bool are_equal =
        function_is_noexcept(sema, earlier, NO_LOC) == function_is_noexcept(sema, later, NO_LOC) &&
        earlier->type->signature->noexcept_term == later->type->signature->noexcept_term;
    return are_equal || sema->errors.failure_count != failures;
}

bool check_redeclared_function(Sema *sema, const TemplatedDeclaration *templated, Entity *earlier,
                               Entity *later) {
    if (!templated_declaration_is_checked(sema, templated) || earlier->is_system) return true;
    SyntaxFlags differing = get_specifier_flags(earlier->callable->source.specifiers) ^
                            templated->own.specifiers->flags;
    const char *specifier = differing & SYN_CONSTEVAL   ? "consteval"
                            : differing & SYN_CONSTEXPR ? "constexpr"
                                                        : NULL;
    if (later && !exception_specifications_match(sema, earlier, later)) specifier = "noexcept";
    if (specifier)
        return report_conflict(
            sema, templated->loc,
            PARTIAL_DIAGNOSTIC(msg_specifier_mismatch, arg_entity(earlier), arg_string(specifier)),
            earlier);
    if (templated->own.declarator->flags & SYN_DELETED)
        return report_conflict(sema, templated->loc,
                               PARTIAL_DIAGNOSTIC(msg_deleted_late, arg_entity(earlier)), earlier);
    return check_adds_no_default(sema, templated);
}

static bool is_sole_value_pack(const Syntax *parameter, TokenKind keyword) {
    return parameter && !parameter->next && parameter->kind == SYNTAX_PARAMETER &&
           (parameter->flags & SYN_PACK) &&
           (parameter->typed.specifiers->op == keyword ||
            parameter->typed.specifiers->specifiers.type);
}

/* [over.literal], and GNU's <class Char, Char...>. */
static bool is_literal_operator_head(const Syntax *head) {
    const Syntax *first = head->head.parameters;
    if (first->kind == SYNTAX_TYPE_PARAMETER) return is_sole_value_pack(first->next, TOKEN_CHAR);
    return is_sole_value_pack(first, TOKEN_CHAR) ||
           (first->kind == SYNTAX_PARAMETER && !first->next &&
            first->typed.specifiers->specifiers.type);
}

static bool has_default_template_argument(const Syntax *head) {
    FOR_SYNTAX (parameter, head ? head->head.parameters : NULL)
        if (get_parameter_default(parameter)) return true;
    return false;
}

/* [temp.param] */
static bool check_default_template_arguments(Sema *sema, const TemplatedDeclaration *templated) {
    bool has_default = has_default_template_argument(templated->own.head);
    if (has_default && templated->is_friend &&
        !(templated->own.declarator->flags & (SYN_HAS_BODY | SYN_DELETED)))
        return sema_error(sema, templated->loc, PARTIAL_DIAGNOSTIC(msg_friend_template_default));
    has_default &= templated_declaration_owner_is_pattern(templated);
    for (uint32_t i = 0; i < templated->class_heads.count; ++i)
        has_default |= has_default_template_argument(templated->class_heads.items[i]);
    return !has_default ||
           sema_error(sema, templated->loc,
                      PARTIAL_DIAGNOSTIC(msg_default_added, arg_name(templated->name)));
}

/* [dcl.stc], [dcl.fct.spec], [class.ctor.general] */
static bool check_specifiers_and_name(Sema *sema, const TemplatedDeclaration *templated) {
    const TemplateDeclaration *own = &templated->own;
    const char *description = "a template";
    SyntaxFlags forbidden = SYN_MUTABLE | SYN_REGISTER;
    if (own->declarator->kind != SYNTAX_DECLARATOR) {
        description = "a class template";
        forbidden |= SYN_NON_TYPE_SPECIFIERS & ~SYN_FRIEND;
    } else if (templated->is_friend) {
        description = "a friend";
        forbidden |= SYN_STATIC | SYN_EXTERN | SYN_EXPLICIT;
    } else if (templated->owner && templated->owner->kind == ENTITY_CLASS) {
        description = "a member outside its class";
        forbidden |= SYN_STATIC | SYN_EXTERN | SYN_VIRTUAL | SYN_EXPLICIT;
    }
    if (!specifiers_forbid(sema, own->specifiers, forbidden, description, templated->loc))
        return false;
    if (own->declarator->kind == SYNTAX_DECLARATOR && own->declarator->declarator.width)
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_cannot_be_template, arg_string("a bit-field")));
    return templated->name != sema->names.constructor ||
           !(templated->id->flags & SYN_HAS_ARGUMENTS) ||
           sema_error(sema, templated->loc, PARTIAL_DIAGNOSTIC(msg_constructor_name_has_arguments));
}

static bool check_own_head(Sema *sema, const TemplatedDeclaration *templated) {
    const TemplateDeclaration *own = &templated->own;
    if (templated->is_friend && templated_declaration_is_explicit(templated))
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_cannot_specialize, arg_string("a friend")));
    const Syntax *first = own->head ? own->head->head.parameters : NULL;
    if (first && parameter_is_invented(first) && !templated->class_heads.count &&
        sema_token(sema, own->head->at)->kind == TOKEN_TEMPLATE)
        return sema_error(sema, templated->loc, PARTIAL_DIAGNOSTIC(msg_invented_in_specialization));
    /* In an alias-declaration, the name comes before the type. */
    if ((get_specifier_flags(own->specifiers) & SYN_TYPEDEF) &&
        own->specifiers->at < templated->id->at)
        return sema_error(sema, templated->loc,
                          PARTIAL_DIAGNOSTIC(msg_cannot_be_template, arg_string("a typedef")));
    FOR_SYNTAX (parameter, own->head && !templated->owner ? own->head->head.parameters : NULL)
        if (parameter->name == templated->name)
            return sema_error(
                sema, templated->loc,
                PARTIAL_DIAGNOSTIC(msg_hides_template_parameter, arg_name(templated->name)));
    return true;
}

/* [temp.pre], [temp.mem] */
static bool check_enclosing_context(Sema *sema, const TemplatedDeclaration *templated) {
    const Entity *enclosing = scope_get_declaration_target(templated->lexical_scope)->entity;
    bool is_member = enclosing && enclosing->kind == ENTITY_CLASS;
    if (sema->env.is_extern_c && !(is_member && enclosing->class_->lambda) && !sema->instantiation)
        return sema_error(
            sema, templated->loc,
            PARTIAL_DIAGNOSTIC(msg_cannot_be_template, arg_string("a declaration with C linkage")));
    const Entity *outermost = enclosing;
    while (outermost && outermost->kind == ENTITY_CLASS) outermost = outermost->parent;
    if (is_member && !enclosing->class_->lambda && outermost && outermost->kind == ENTITY_FUNCTION)
        return sema_error(
            sema, templated->loc,
            PARTIAL_DIAGNOSTIC(msg_cannot_be_template, arg_string("a member of a local class")));
    return true;
}

static bool check_literal_operator_template(Sema *sema, const TemplatedDeclaration *templated) {
    static const char literal_prefix[] = "operator\"\"";
    bool is_literal_operator =
        templated->name && !strncmp(templated->name->text, literal_prefix, strlen(literal_prefix));
    if (!is_literal_operator || !templated->own.head ||
        templated_declaration_is_explicit(templated) ||
        is_literal_operator_head(templated->own.head))
        return true;
    return sema_error(sema, templated->loc, PARTIAL_DIAGNOSTIC(msg_literal_operator_head));
}

bool check_templated_declaration(Sema *sema, const TemplatedDeclaration *templated) {
    if (templated_declaration_is_in_system_header(sema, templated)) return true;
    return check_own_head(sema, templated) && check_default_template_arguments(sema, templated) &&
           check_specifiers_and_name(sema, templated) && check_enclosing_context(sema, templated) &&
           check_literal_operator_template(sema, templated);
}
