/* declare.c: classifies a template-declaration by the kind of entity that it declares, and passes
 * it to the declare_*.c file for that kind, [temp.pre]. */
#include "frontend/sema/bind/check.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/template/guide.h"
#include "frontend/sema/template/templated_declaration.h"

/* The parser has given the pattern's enumeration, or an explicit specialization, its enumerators.
 */
static Entity *declare_member_enum(Sema *sema, HeadList heads, const Syntax *definition) {
    TemplatedDeclaration templated;
    if (!templated_declaration_read(sema, &templated, heads, NULL, definition)) return NULL;
    if (templated.own.head) {
        sema_error(sema, templated.loc,
                   PARTIAL_DIAGNOSTIC(msg_cannot_be_template, arg_string("an enumeration")));
        return NULL;
    }
    const Binding *member = find_own_binding(templated.owner->members, templated.name, ENTITY_ENUM);
    if (!member) return NULL;
    if (!templated_declaration_owner_is_pattern(&templated))
        mark_explicit_member(sema, member->entity);
    else if (templated_declaration_add_out_of_line(sema, &templated, member->entity, false))
        define_instantiated_enums(sema, member->entity);
    return member->entity;
}

static Entity *declare_by_kind(Sema *sema, const TemplatedDeclaration *templated) {
    const TemplateDeclaration *own = &templated->own;
    if (own->declarator->kind != SYNTAX_DECLARATOR)
        return declare_templated_class(sema, templated, false);
    if (own->specifiers->flags & SYN_TYPEDEF) return declare_alias_template(sema, templated);
    if (templated->name == sema->names.deduction_guide) {
        guide_declare(sema, own);
        return NULL;
    }
    if (has_function_type(sema, own)) return declare_templated_function(sema, templated);
    return declare_templated_variable(sema, templated);
}

/* The members of a templated class are checked with that class, by check_member_declarations. */
static void check_new_declaration(Sema *sema, const TemplatedDeclaration *templated,
                                  Entity *entity) {
    if (!templated_declaration_is_in_system_header(sema, templated) &&
        !is_templated_scope(templated->lexical_scope))
        check_dependent_declaration(sema, &templated->own, entity);
}

/* In a pattern, friends and explicit specializations are left to each instantiation. */
static bool is_declared_per_instantiation(const Sema *sema, HeadList heads,
                                          const Syntax *specifiers) {
    bool is_explicit_specialization = heads.count && !vec_last(&heads)->head.parameters;
    return sema->env.scope->is_dependent &&
           (is_explicit_specialization || (get_specifier_flags(specifiers) & SYN_FRIEND));
}

/* Reading the declaration checks it. A qualifier may name a class that is not known yet. */
static void check_deferred_declaration(Sema *sema, HeadList heads, const Syntax *specifiers,
                                       const Syntax *declarator) {
    const Syntax *id = get_declaration_id(&(TemplateDeclaration){.declarator = declarator});
    if (!id || id->id.qualifier || (sema_token(sema, id->at)->flags & TOKEN_IN_SYSTEM_HEADER))
        return;
    TemplatedDeclaration templated;
    templated_declaration_read(sema, &templated, heads, specifiers, declarator);
}

/* `declarator` is a DECLARATOR, CLASS or ELABORATED. */
static Entity *declare_templated_entity(Sema *sema, HeadList heads, const Syntax *specifiers,
                                        const Syntax *declarator) {
    if (is_declared_per_instantiation(sema, heads, specifiers)) {
        check_deferred_declaration(sema, heads, specifiers, declarator);
        return NULL;
    }
    TemplatedDeclaration templated;
    if (!templated_declaration_read(sema, &templated, heads, specifiers, declarator)) return NULL;
    uint64_t failures = sema->errors.failure_count;
    Entity *entity = declare_by_kind(sema, &templated);
    if (sema->errors.failure_count == failures) check_new_declaration(sema, &templated, entity);
    return entity;
}

static Entity *report_invalid_form(Sema *sema, const Syntax *declaration) {
    sema_error(sema, sema_loc(sema, declaration),
               PARTIAL_DIAGNOSTIC(msg_not_a_template_declaration));
    return NULL;
}

static bool is_class_specifier(const Syntax *type) {
    return (type->kind == SYNTAX_CLASS || type->kind == SYNTAX_ELABORATED) &&
           type->op != TOKEN_ENUM;
}

/* A DECLARATION with no declarator. */
static Entity *declare_templated_tag(Sema *sema, HeadList heads, const Syntax *declaration) {
    const Syntax *specifiers = declaration->typed.specifiers;
    const Syntax *tag = specifiers->specifiers.type;
    if (tag && tag->kind == SYNTAX_ENUM) return declare_member_enum(sema, heads, tag);
    if (!tag || !is_class_specifier(tag)) return report_invalid_form(sema, declaration);

    /* template_begin_class has declared a class that the parser has just read. */
    Entity *parsed_class = tag->kind == SYNTAX_CLASS ? sema_find_memo(sema, tag->at) : NULL;
    if (!parsed_class) return declare_templated_entity(sema, heads, specifiers, tag);
    if (parsed_class->class_->is_pattern) check_member_declarations(sema, parsed_class, tag);
    if (specifiers->flags & SYN_FRIEND)
        sema_error(sema, sema_loc(sema, declaration),
                   PARTIAL_DIAGNOSTIC(msg_friend_class_template));
    return parsed_class;
}

/* [temp.pre]: a DECLARATION with a declarator may not also define a class or enumeration. */
static bool check_defines_no_type(Sema *sema, const Syntax *declaration) {
    const Syntax *specifiers = declaration->typed.specifiers;
    const Syntax *type = specifiers->specifiers.type;
    if (!type || (type->kind != SYNTAX_CLASS && type->kind != SYNTAX_ENUM)) return true;
    bool is_return_type =
        syntax_get_function(declaration->typed.declarator) && !(specifiers->flags & SYN_TYPEDEF);
    if (is_return_type) return sema_fail(sema); /* the parser has reported it */
    return sema_error(sema, sema_loc(sema, declaration),
                      PARTIAL_DIAGNOSTIC(msg_template_defines_type));
}

static Entity *declare_under_heads(Sema *sema, HeadList heads, const Syntax *declaration) {
    if (declaration->kind == SYNTAX_CONCEPT)
        return declare_concept(sema, heads.items[0], declaration);
    if (declaration->kind != SYNTAX_DECLARATION) return report_invalid_form(sema, declaration);
    const Syntax *declarator = declaration->typed.declarator;
    if (!declarator) return declare_templated_tag(sema, heads, declaration);
    if (declarator->next) return report_invalid_form(sema, declaration);
    if (!check_defines_no_type(sema, declaration)) return NULL;
    return declare_templated_entity(sema, heads, declaration->typed.specifiers, declarator);
}

Entity *template_declare(Sema *sema, const Syntax *declaration) {
    if (declaration->kind == SYNTAX_INSTANTIATION) {
        instantiate_explicitly(sema, declaration);
        return NULL;
    }
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    HeadList heads = {0};
    for (; declaration && declaration->kind == SYNTAX_TEMPLATE;
         declaration = declaration->head.declaration)
        vec_push(get_scratch_arena(sema), &heads, declaration);
    Entity *entity = declaration ? declare_under_heads(sema, heads, declaration) : NULL;
    arena_rewind(get_scratch_arena(sema), mark);
    return entity;
}

/* Pops the scopes of the template heads that the parser has open, and lists them outermost first.
 */
static void close_open_heads(Sema *sema, HeadList *heads) {
    const Scope *scope = sema->env.scope;
    if (scope->kind != SCOPE_TEMPLATE) return;
    scope_pop(sema);
    close_open_heads(sema, heads);
    vec_push(get_scratch_arena(sema), heads, scope->head.syntax);
}

/* A substitute for a class that could not be declared, so that the parser can read its members. */
static Entity *create_detached_class(Sema *sema, const Syntax *tag) {
    Scope *scope = sema->env.scope;
    scope_push(sema, SCOPE_EXPANSION, NULL)->is_dependent = true;
    Entity *entity = class_new(sema, tag->tag.name ? tag->tag.name->name : NULL, tag->op, tag->at);
    sema->env.scope = scope;
    entity->type = make_term_type(sema, term_make_node(sema, (uintptr_t)tag, (TermList){0}));
    return entity;
}

/* NULL after an error, and for a class that each instantiation declares. */
static Entity *declare_parsed_class(Sema *sema, HeadList heads, const Syntax *class_syntax) {
    if (is_declared_per_instantiation(sema, heads, NULL)) return NULL;
    TemplatedDeclaration templated;
    if (!templated_declaration_read(sema, &templated, heads, NULL, class_syntax)) return NULL;
    Entity *entity = declare_templated_class(sema, &templated, true);
    if (entity) check_new_declaration(sema, &templated, get_named_template(entity));
    return entity;
}

Entity *template_begin_class(Sema *sema, const Syntax *class_syntax) {
    Scope *innermost_head = sema->env.scope;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    HeadList heads = {0};
    close_open_heads(sema, &heads);
    Scope *lexical_scope = sema->env.scope;
    Entity *entity = declare_parsed_class(sema, heads, class_syntax);
    arena_rewind(get_scratch_arena(sema), mark);

    sema->env.scope = innermost_head;
    if (!entity) entity = create_detached_class(sema, class_syntax);
    /* template_declare looks for it once the heads are closed. */
    sema->env.scope = lexical_scope;
    sema_add_memo(sema, class_syntax->at, entity);
    sema->env.scope = innermost_head;
    return entity;
}
