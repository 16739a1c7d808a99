#include "frontend/sema/bind/body.h"

#include "frontend/sema/bind/local.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/transient.h"

static void bind_statement(Sema *sema, Parser *parser, const Syntax *statement);

static void bind_declarator(Sema *sema, Parser *parser, const Syntax *declaration,
                            const Syntax *declarator) {
    declare_dependent_local(sema, declaration->typed.specifiers, declarator);
    read_initializer(parser, declarator);
}

static void bind_declaration(Sema *sema, Parser *parser, const Syntax *declaration) {
    const Syntax *declarator = declaration->typed.declarator;
    if (!declarator) declare_dependent_tag(sema, declaration->typed.specifiers);
    if (!(declaration->flags & SYN_INCOMPLETE)) parser = NULL;
    for (; declarator; declarator = read_next_declarator(parser, declaration, declarator))
        bind_declarator(sema, parser, declaration, declarator);
}

static void bind_part(Sema *sema, Parser *parser, const Syntax *statement, Syntax *const *part) {
    const Syntax *child = read_part(parser, statement, part);
    if (!child) return;
    if (child->kind == SYNTAX_PARAMETER)
        declare_dependent_local(sema, child->typed.specifiers, child->typed.declarator);
    else if (child->kind == SYNTAX_DECLARATION && part == &statement->control.condition)
        bind_declarator(sema, parser, child, child->typed.declarator);
    else
        bind_statement(sema, parser, child);
}

/* An `else if` chain takes no stack. */
static void bind_if(Sema *sema, Parser *parser, const Syntax *first) {
    const Syntax *statement = first;
    while (statement && statement->kind == SYNTAX_IF) {
        if (sema->env.scope->bindings.count) scope_push(sema, SCOPE_BLOCK, NULL);
        bind_part(sema, parser, statement, &statement->selection.init);
        bind_part(sema, parser, statement, &statement->selection.condition);
        bind_part(sema, parser, statement, &statement->selection.if_true);
        statement = read_part(parser, statement, &statement->selection.if_false);
    }
    if (statement) bind_statement(sema, parser, statement);
    for (; first && first->kind == SYNTAX_IF; first = first->selection.if_false)
        read_statement_end(parser, first);
}

static void bind_compound_statement(Sema *sema, Parser *parser, const Syntax *statement) {
    Scope *outer = sema->env.scope;
    scope_push(sema, SCOPE_BLOCK, NULL);
    const Syntax *item = NULL;
    switch (statement->kind) {
    case SYNTAX_BLOCK:
        while ((item = read_next_statement(parser, statement, item)))
            bind_statement(sema, parser, item);
        break;
    case SYNTAX_IF: bind_if(sema, parser, statement); break;
    case SYNTAX_TRY:
        bind_part(sema, parser, statement, &statement->pair.left);
        while ((item = read_next_handler(parser, statement, item)))
            bind_compound_statement(sema, parser, item);
        break;
    default:
        for (int i = 0; i < syntax_get_child_count(statement->kind); ++i)
            bind_part(sema, parser, statement, &statement->children[i]);
    }
    read_statement_end(parser, statement);
    sema->env.scope = outer;
}

/* Declares only what the parse of the later statements needs. The errors in a declaration are left
 * for the check of the definition, or for an instantiation. */
static void bind_statement(Sema *sema, Parser *parser, const Syntax *statement) {
    switch (statement->kind) {
    case SYNTAX_DECLARATION: bind_declaration(sema, parser, statement); break;
    case SYNTAX_BLOCK:
    case SYNTAX_DO:
    case SYNTAX_FOR:
    case SYNTAX_IF:
    case SYNTAX_SWITCH:
    case SYNTAX_TRY:
    case SYNTAX_WHILE: bind_compound_statement(sema, parser, statement); break;
    case SYNTAX_NAMESPACE_ALIAS:
    case SYNTAX_USING:
    case SYNTAX_USING_ENUM:
    case SYNTAX_USING_NAMESPACE: {
        SfinaeTrap trap;
        sfinae_trap_begin(sema, &trap);
        declare(sema, statement);
        sfinae_trap_end(sema, &trap);
        break;
    }
    default: break;
    }
}

/* The parser needs `this` only to find the members of the current instantiation. */
static void enter_complete_class_context(Sema *sema) {
    const Entity *owner = scope_get_declaring_class(sema->env.scope);
    Scope *scope = scope_push(sema, SCOPE_FUNCTION, NULL);
    if (owner && !owner->class_->lambda) scope->this_type = type_get_pointer(owner->type);
}

static const Syntax *bind_body(Sema *sema, TokenRange range) {
    Parser *parser = parser_new(&sema->transient_arena, &sema->parse_unit, sema->arena, range);
    const Syntax *body = parse_body(parser);
    if (body) bind_statement(sema, parser, body->pair.right);
    return body;
}

const Syntax *get_dependent_form(Sema *sema, const Syntax *tokens) {
    if (tokens->flags & SYN_PARSED) return tokens->deferred.parsed;
    Syntax *target = (Syntax *)tokens;
    Environment saved = sema->env;
    uint64_t failures = sema->errors.failure_count;
    TransientMark transient = transient_begin(sema);
    sema->env = (Environment){.scope = tokens->deferred.scope};
    if (tokens->flags & SYN_COMPLETE_CLASS) enter_complete_class_context(sema);
    /* A query of the parser may instantiate this very template, which then parses it again. */
    const Syntax *parsed =
        tokens->flags & SYN_HAS_BODY
            ? bind_body(sema, tokens->range)
            : parse_fragment(&sema->parse_unit, sema->arena, tokens->range, FRAGMENT_EXPRESSION);
    sema->env = saved;
    transient_end(sema, transient);
    if (tokens->flags & SYN_PARSED) return tokens->deferred.parsed;
    target->flags |= SYN_PARSED | (sema->errors.failure_count != failures ? SYN_INVALID : 0);
    return target->deferred.parsed = (Syntax *)parsed;
}

static const Syntax *get_valid_dependent_form(Sema *sema, const Syntax *tokens) {
    const Syntax *parsed = get_dependent_form(sema, tokens);
    return tokens->flags & SYN_INVALID ? (sema_fail(sema), NULL) : parsed;
}

const Syntax *get_deferred_expression(Sema *sema, const Syntax *syntax) {
    if (syntax->kind != SYNTAX_TOKENS) return syntax;
    return is_templated_deferred(syntax) ? get_valid_dependent_form(sema, syntax)
                                         : parse_tokens(sema, syntax->range, FRAGMENT_EXPRESSION);
}

const Syntax *open_deferred_body(Sema *sema, const Syntax *tokens, Parser **parser) {
    *parser = NULL;
    if (is_templated_deferred(tokens))
        return sema->env.definition_check ? get_dependent_form(sema, tokens)
                                          : get_valid_dependent_form(sema, tokens);
    Arena *arena = &sema->transient_arena;
    *parser = parser_new(arena, &sema->parse_unit, arena, tokens->range);
    return parse_body(*parser);
}

const Syntax *parse_tokens(Sema *sema, TokenRange range, Fragment fragment) {
    return parse_fragment(&sema->parse_unit, &sema->transient_arena, range, fragment);
}
