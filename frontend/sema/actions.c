/* actions.c: sema's side of frontend/parse/actions.h. */
#include "frontend/parse/actions.h"

#include "frontend/lex/lexer.h"
#include "frontend/sema/bind/check.h"
#include "frontend/sema/bind/local.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/traits.h"
#include "frontend/sema/stmt/asm.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/template.h"
#include "frontend/sema/transient.h"

static NameClass classify_member(Sema *sema, const Syntax *name, const Syntax *access) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Type *object = NULL;
    bool is_dependent = get_remaining_dependence(sema, access->pair.left) == DEPENDENCE_TYPE;
    if (is_dependent) object = get_current_instantiation_object(sema, access);
    sfinae_trap_end(sema, &trap);
    if (!is_dependent) object = get_member_access_class(sema, access->pair.left, access->op);
    if (object) return classify_name(sema, name, object, LOOKUP_ANY);
    return is_dependent ? NAME_DEPENDENT : NAME_UNKNOWN;
}

NameClass action_classify_name(Sema *sema, const Syntax *name, const Syntax *access,
                               bool only_types) {
    return access ? classify_member(sema, name, access)
                  : classify_name(sema, name, NULL, only_types ? LOOKUP_TYPE : LOOKUP_ANY);
}

NameClass action_classify_trait(Sema *sema, const Name *name) {
    if (!is_builtin_keyword(name->text, sema->language)) return NAME_UNDECLARED;
    TraitResult result = find_trait_result(name->text);
    return result == TRAIT_GIVES_TYPE    ? NAME_TYPE_TRAIT
           : result == TRAIT_GIVES_VALUE ? NAME_VALUE_TRAIT
                                         : NAME_UNDECLARED;
}

/* The qualifier may name the class through an alias. */
bool action_names_constructor(Sema *sema, const Syntax *name) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Entity *owner = elaborate_declarative_qualifier(sema, name->id.qualifier).owner;
    return sfinae_trap_end(sema, &trap) && owner && owner->kind == ENTITY_CLASS &&
           owner->name == name->name;
}

bool action_has_unexpanded_pack(Sema *sema, const Syntax *syntax) {
    return syntax_has_unexpanded_pack(sema, syntax);
}

Region action_get_region(const Sema *sema) {
    Scope *scope = sema->env.scope;
    ScopeKind kind = scope_get_declaration_target(scope)->kind;
    return (Region){kind == SCOPE_NAMESPACE   ? REGION_NAMESPACE
                    : kind == SCOPE_CLASS     ? REGION_CLASS
                    : kind == SCOPE_PROTOTYPE ? REGION_PROTOTYPE
                                              : REGION_LOCAL,
                    scope->kind == SCOPE_TEMPLATE, scope == sema->global_namespace->members};
}

Scope *action_get_scope(const Sema *sema) { return sema->env.scope; }

void action_set_scope(Sema *sema, Scope *scope) { sema->env.scope = scope; }

static void enter_qualifier(Sema *sema, const Syntax *name) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    Entity *owner = elaborate_declarative_qualifier(sema, name->id.qualifier).owner;
    if (owner && owner->kind == ENTITY_CLASS && !owner->class_->is_pattern)
        type_try_complete(sema, owner->type, sema_loc(sema, name));
    if (sfinae_trap_end(sema, &trap) && owner)
        sema->env.scope = scope_reenter(sema, owner->members);
}

void action_open_scope(Sema *sema, const Syntax *syntax) {
    switch (syntax->kind) {
    case SYNTAX_NAMESPACE:
        namespace_enter(sema, syntax->name, syntax->flags & SYN_INLINE, syntax->at);
        break;
    case SYNTAX_TEMPLATE: template_open(sema, syntax); break;
    case SYNTAX_FUNCTION: scope_push(sema, SCOPE_PROTOTYPE, NULL); break;
    case SYNTAX_LAMBDA:
        /* Elsewhere the body is parsed once the closure type has its captures. */
        if (sema->env.scope->is_dependent) open_dependent_captures(sema, syntax);
        break;
    default: enter_qualifier(sema, syntax);
    }
}

void action_declare(Sema *sema, const Syntax *declaration, Parser *parser) {
    switch (declaration->kind) {
    case SYNTAX_PARAMETER:
    case SYNTAX_TEMPLATE_PARAMETER:
    case SYNTAX_TYPE_PARAMETER:
        if (sema->env.scope->kind == SCOPE_TEMPLATE)
            template_add_parameter(sema, declaration);
        else
            declare_parameter_on_lookup(sema, declaration);
        return;
    case SYNTAX_ENUMERATOR: enum_add_enumerator(sema, sema->env.scope->entity, declaration); return;
    case SYNTAX_SPECIFIERS: elaborate_specifiers(sema, declaration); return;
    case SYNTAX_ASM: check_asm(sema, declaration); return;
    default: break;
    }
    TransientMark transient = transient_begin(sema);
    if (declaration->flags & SYN_INCOMPLETE)
        declare_simple(sema, declaration, parser);
    else
        declare(sema, declaration);
    /* The members of a local class keep their scopes, and `parser` may have made transient nodes.
     */
    if (!sema->env.scope->is_transient && !(declaration->flags & SYN_INCOMPLETE))
        transient_end(sema, transient);
    if (sema->env.scope->kind == SCOPE_NAMESPACE) check_queued_definitions(sema);
}

/* An invented template parameter gets its own template-head, just outside the function parameter
 * scope, so that the rest of the declarator can find it. */
void action_declare_invented(Sema *sema, const Syntax *parameter) {
    Scope *prototype = sema->env.scope;
    Syntax *head = syntax_new(sema->arena, SYNTAX_TEMPLATE, parameter->at);
    head->head.parameters = syntax_copy(sema->arena, parameter);
    head->head.parameters->pair.left = NULL;
    sema->env.scope = prototype->parent;
    template_open(sema, head);
    template_add_parameter(sema, head->head.parameters);
    prototype->parent = sema->env.scope;
    prototype->is_dependent = true;
    sema->env.scope = prototype;
}

static void define_linkage(Sema *sema, Syntax *linkage, Parser *parser,
                           MemberReader *read_members) {
    bool was_extern_c = sema->env.is_extern_c, was_extern_cxx = sema->env.is_extern_cxx;
    sema->env.is_extern_c = name_is(linkage->name, "\"C\"");
    sema->env.is_extern_cxx = !sema->env.is_extern_c;
    read_members(parser, linkage);
    sema->env.is_extern_c = was_extern_c;
    sema->env.is_extern_cxx = was_extern_cxx;
}

void action_define(Sema *sema, Syntax *definition, Parser *parser, MemberReader *read_members) {
    if (definition->kind == SYNTAX_LINKAGE) {
        define_linkage(sema, definition, parser, read_members);
    } else if (definition->kind == SYNTAX_ENUM) {
        Entity *enumeration = enum_begin(sema, definition);
        read_members(parser, definition);
        enum_end(sema, enumeration, definition);
    } else {
        Entity *class_entity = class_begin(sema, definition);
        class_entity->is_invalid |= !read_members(parser, definition);
        class_end(sema, class_entity, definition);
    }
}

void action_defer(Sema *sema, Syntax *tokens, const Syntax *declaration) {
    Scope *scope = tokens->deferred.scope = sema->env.scope;
    if (!scope->is_dependent) return;
    if (scope->is_transient) transient_keep(sema);
    if (declaration && !(sema_token(sema, tokens->at)->flags & TOKEN_IN_SYSTEM_HEADER))
        queue_definition_check(sema, declaration);
}

void action_report(Sema *sema, Severity severity, Loc loc, const PartialDiagnostic *partial) {
    if (severity == SEVERITY_NOTE)
        sema_note(sema, loc, partial);
    else if (severity == SEVERITY_WARNING)
        sema_warning(sema, loc, partial);
    else
        sema_error(sema, loc, partial);
}

void action_report_invalid_token(Sema *sema, TokenIndex at, const PartialDiagnostic *fallback) {
    const Token *token = sema_token(sema, at);
    if (sema->env.trap) {
        sema_error(sema, token->loc, fallback);
        return;
    }
    sema_fail(sema);
    ++sema->errors.reported_count;
    context_report(sema->context, lexer_diagnose_invalid_token(&sema->context->memory, token));
}

bool action_can_recurse(Sema *sema, Loc loc) { return sema_can_recurse(sema, loc); }

bool action_is_stopped(const Sema *sema) { return sema->errors.is_stopped; }

TokenKind action_correct_keyword(Sema *sema, TokenIndex at) {
    return sema->env.trap ? TOKEN_END
                          : find_keyword_correction(sema, sema_token(sema, at)->spelling, at);
}

void action_suppress_undeclared(Sema *sema, const Name *name) {
    suppress_undeclared_error(sema, name);
}
