/* init_declarator.c: simple declarations, function definitions and the declarations in conditions,
 * [dcl.pre], [dcl.fct.def.general], [stmt.pre]. */
#include "frontend/parse/parser.h"

/* = default, = delete, = 0, or a body. */
static void parse_function_definition(Parser *parser, Syntax *declaration, Syntax *declarator,
                                      bool is_member) {
    if (parser->kind == TOKEN_LEFT_BRACE || parser->kind == TOKEN_COLON ||
        parser->kind == TOKEN_TRY) {
        declarator->flags |= SYN_HAS_BODY;
        declarator->declarator.initializer = defer_body(parser, declaration);
        return;
    }
    if (!accept(parser, TOKEN_EQUAL)) return;
    if (accept(parser, TOKEN_DEFAULT)) {
        declarator->flags |= SYN_DEFAULTED;
    } else if (accept(parser, TOKEN_DELETE)) {
        declarator->flags |= SYN_DELETED;
        if (parser->kind == TOKEN_LEFT_PAREN)
            declarator->declarator.initializer = parse_parentheses(parser)->operand;
    } else if (parser->kind == TOKEN_NUMBER && name_is(parser->tokens[parser->at].spelling, "0") &&
               is_member) {
        declarator->flags |= SYN_PURE;
        advance(parser);
    } else {
        report_expected(parser, "'default' or 'delete'");
    }
}

/* Consumes any `=`. Returns whether an initializer-clause follows. */
static bool begin_initializer(Parser *parser, Syntax *declarator) {
    if (!accept(parser, TOKEN_EQUAL)) return parser->kind == TOKEN_LEFT_BRACE && !is_c(parser);
    declarator->flags |= SYN_EQUALS;
    return true;
}

/* The initializer of a member or a template may use names that are not declared yet. */
static void defer_member_initializer(Parser *parser, Syntax *declarator, SyntaxFlags flags) {
    if (parser->kind == TOKEN_LEFT_PAREN)
        declarator->declarator.initializer = parse_parentheses(parser);
    else if (begin_initializer(parser, declarator))
        declarator->declarator.initializer = defer_initializer(parser, flags);
}

bool read_initializer(Parser *parser, const Syntax *declarator) {
    if (!parser || syntax_get_function(declarator) || (declarator->flags & SYN_RANGE)) return true;
    Syntax *target = (Syntax *)declarator;
    Scope *scope = action_get_scope(parser->sema);
    enter_qualifier(parser, declarator->declarator.name);
    if (parser->kind == TOKEN_LEFT_PAREN)
        target->declarator.initializer = parse_parentheses(parser);
    else if (begin_initializer(parser, target))
        target->declarator.initializer = parse_initializer_clause(parser);
    action_set_scope(parser->sema, scope);
    if (parser->has_failed) target->declarator.initializer = NULL;
    return !parser->has_failed;
}

static DeclaratorUse get_declarator_use(const Syntax *specifiers, DeclarationContext context) {
    if (context.is_member && !(specifiers->flags & SYN_TYPEDEF)) return DECLARE_MEMBER;
    bool has_type = specifiers->specifiers.type || specifiers->op != TOKEN_END ||
                    (specifiers->flags & (SYN_SIGNED | SYN_UNSIGNED | SYN_SHORT | SYN_LONG));
    return !has_type || (specifiers->flags & SYN_TYPEDEF) ? DECLARE_FUNCTION_OR_TYPE : DECLARE_ANY;
}

static bool derives_function(const Syntax *declarator) {
    FOR_SYNTAX (derivation, declarator->declarator.derivations)
        if (derivation->kind == SYNTAX_FUNCTION) return true;
    return false;
}

static bool declares_bindings(const Syntax *declarator) {
    const Syntax *name = declarator->declarator.name;
    return name && name->kind == SYNTAX_BINDINGS;
}

/* The diagnostic for a declarator that is invalid in its position or declaration, or NULL. */
static const Message *find_declarator_error(const Parser *parser, DeclarationContext context,
                                            const Syntax *declaration, const Syntax *declarator) {
    const Syntax *specifiers = declaration->typed.specifiers, *type = specifiers->specifiers.type;
    const Syntax *first = declaration->typed.declarator;
    bool is_definition = declarator->flags & (SYN_HAS_BODY | SYN_DEFAULTED | SYN_DELETED);
    bool is_grouped = declarator != first;
    if (is_definition && (specifiers->flags & SYN_TYPEDEF)) return &msg_typedef_definition;
    if (is_definition && (declarator->flags & SYN_ASM_LABEL) && !context.is_member)
        return &msg_asm_label_on_definition;
    if (is_definition &&
        (is_grouped || (parser->kind == TOKEN_COMMA && !(declarator->flags & SYN_HAS_BODY))))
        return &msg_definition_not_alone;
    if (is_grouped && type && type->kind == SYNTAX_PLACEHOLDER &&
        (syntax_get_function(first) || syntax_get_function(declarator)))
        return &msg_placeholder_function_not_alone;
    if (declarator->declarator.constraint && !syntax_get_function(declarator))
        return &msg_misplaced_requires_clause;
    bool may_be_virtual = context.is_member && !context.is_template &&
                          !parser->invented_parameters.count &&
                          !(specifiers->flags & (SYN_FRIEND | SYN_TYPEDEF));
    if (may_be_virtual || !(declarator->flags & (SYN_OVERRIDE | SYN_FINAL | SYN_PURE))) return NULL;
    return declarator->flags & SYN_PURE ? &msg_misplaced_pure_specifier
                                        : &msg_misplaced_virt_specifier;
}

/* Reports the errors after which the declaration cannot be passed to sema. */
static void check_declarator_position(Parser *parser, const Syntax *declaration,
                                      const Syntax *declarator) {
    const Syntax *specifiers = declaration->typed.specifiers,
                 *first = declaration->typed.declarator;
    if (derives_function(declarator)) forbid_definition(parser, specifiers, "a return type");
    if (parser->invented_parameters.count &&
        (!syntax_get_function(declarator) || (specifiers->flags & SYN_TYPEDEF) ||
         declarator != first || action_get_region(parser->sema).kind == REGION_LOCAL))
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_not_here, arg_string("an 'auto' parameter")));
    if (declarator != first && (declares_bindings(first) || declares_bindings(declarator)))
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_bindings_not_alone));
}

/* Sema gets a member or a template only once all of it is parsed. */
static bool is_parsed_whole(const Parser *parser, DeclarationContext context) {
    return context.is_member || context.is_template || parser->invented_parameters.count;
}

static void parse_member_declarator_tail(Parser *parser, DeclarationContext context,
                                         const Syntax *specifiers, Syntax *declarator) {
    if (context.is_member && accept(parser, TOKEN_COLON)) {
        declarator->declarator.width = parse_conditional(parser);
        parse_attributes(parser, &declarator->declarator.attributes);
    }
    bool is_field = context.is_member && !(specifiers->flags & SYN_STATIC);
    defer_member_initializer(parser, declarator, is_field ? SYN_COMPLETE_CLASS : 0);
}

/* Stores it in `*link`. Unless the declaration is parsed whole, stops before an initializer. */
static void parse_init_declarator(Parser *parser, DeclarationContext context, Syntax *declaration,
                                  Syntax **link) {
    Scope *scope = action_get_scope(parser->sema);
    const Syntax *specifiers = declaration->typed.specifiers;
    parser->invented_parameters.is_allowed = !is_c(parser);
    Syntax *declarator = *link = parse_declarator(parser, get_declarator_use(specifiers, context));
    parser->invented_parameters.is_allowed = false;
    check_declarator_position(parser, declaration, declarator);
    Syntax *function = (Syntax *)syntax_get_function(declarator);
    if (function) {
        parse_parameter_declarations(parser, function);
        action_set_scope(parser->sema, parser->prototype);
        parse_function_definition(parser, declaration, declarator, context.is_member);
    }
    const Message *error =
        parser->has_failed ? NULL : find_declarator_error(parser, context, declaration, declarator);
    if (error) report_error(parser, get_node_loc(parser, declarator), PARTIAL_DIAGNOSTIC(*error));
    if (!function && is_parsed_whole(parser, context))
        parse_member_declarator_tail(parser, context, specifiers, declarator);
    action_set_scope(parser->sema, scope);
}

static Syntax *parse_next_declarator(Parser *parser, DeclarationContext context,
                                     Syntax *declaration, Syntax *previous) {
    bool has_body = previous->flags & SYN_HAS_BODY;
    if (!has_body && accept(parser, TOKEN_COMMA))
        parse_init_declarator(parser, context, declaration, &previous->next);
    else if (!has_body)
        expect_semicolon(parser);
    node_finish(parser, declaration);
    if (parser->has_failed) previous->next = NULL;
    return previous->next;
}

const Syntax *read_next_declarator(Parser *parser, const Syntax *declaration,
                                   const Syntax *previous) {
    return parser ? parse_next_declarator(parser, (DeclarationContext){0}, (Syntax *)declaration,
                                          (Syntax *)previous)
                  : previous->next;
}

static Syntax *parse_friend_types(Parser *parser, Syntax *type) {
    Syntax *friends = syntax_new(parser->arena, SYNTAX_FRIENDS, type->at);
    friends->range.begin = type->range.begin;
    SyntaxList types = {0};
    for (;; type = parse_specifiers(parser, SPECIFY_TYPE)) {
        list_add(&types, parse_optional_expansion(parser, type));
        if (!accept(parser, TOKEN_COMMA)) break;
    }
    expect_semicolon(parser);
    friends->operand = types.first;
    return node_finish(parser, friends);
}

/* In `struct S *copy(S *)`, the declarator already sees the class, [basic.scope.pdecl]. */
void declare_elaborated_class(Parser *parser, const Syntax *specifiers) {
    const Syntax *tag = specifiers->specifiers.type;
    if (!tag || tag->kind != SYNTAX_ELABORATED || tag->op == TOKEN_ENUM || parser->has_failed ||
        is_c(parser))
        return;
    const Syntax *name = tag->tag.name;
    if (!name->id.qualifier && !(name->flags & SYN_HAS_ARGUMENTS) &&
        action_classify_name(parser->sema, name, NULL, true) == NAME_UNDECLARED)
        action_declare(parser->sema, specifiers, NULL);
}

Syntax *parse_simple_declaration(Parser *parser, DeclarationContext context) {
    Syntax *declaration = node_begin(parser, SYNTAX_DECLARATION);
    parser->invented_parameters = (InventedParameters){0};
    Syntax *specifiers = declaration->typed.specifiers =
        parse_specifiers(parser, SPECIFY_DECLARATION);
    if (context.is_extern && !(specifiers->flags & SYN_TYPEDEF)) specifiers->flags |= SYN_EXTERN;
    bool is_empty = specifiers->range.begin == specifiers->range.end;
    if (is_empty && !at_name(parser) && parser->kind != TOKEN_TILDE &&
        parser->kind != TOKEN_LEFT_PAREN && !has_implicit_int(parser->language))
        report_expected(parser, "a declaration");
    if (parser->kind == TOKEN_SEMICOLON || (specifiers->flags & SYN_ALONE)) {
        expect_semicolon(parser);
        return node_finish(parser, declaration);
    }
    if (context.is_member && (specifiers->flags & SYN_FRIEND) &&
        (parser->kind == TOKEN_COMMA || parser->kind == TOKEN_ELLIPSIS))
        return parse_friend_types(parser, specifiers);
    if (!context.is_template) declare_elaborated_class(parser, specifiers);
    parse_init_declarator(parser, context, declaration, &declaration->typed.declarator);
    if (!is_parsed_whole(parser, context)) {
        declaration->flags |= SYN_INCOMPLETE;
        return declaration;
    }
    for (Syntax *last = declaration->typed.declarator; last;)
        last = parse_next_declarator(parser, context, declaration, last);
    return context.is_template ? declaration : add_invented_parameters(parser, NULL, declaration);
}

/* [stmt.pre], [stmt.ranged]. `description` is such as "a condition". */
static Syntax *parse_control_variable(Parser *parser, const char *description) {
    Scope *scope = action_get_scope(parser->sema);
    Syntax *declaration = node_begin(parser, SYNTAX_DECLARATION);
    const Syntax *specifiers = declaration->typed.specifiers =
        parse_specifiers(parser, SPECIFY_TYPE);
    declaration->typed.declarator = parse_declarator(parser, DECLARE_ANY);
    action_set_scope(parser->sema, scope);
    forbid_definition(parser, specifiers, description);
    if (specifiers->flags & (SYN_STATIC | SYN_EXTERN | SYN_THREAD_LOCAL | SYN_TYPEDEF))
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_storage_in_condition, arg_string(description)));
    if (syntax_get_function(declaration->typed.declarator))
        syntax_error(parser, PARTIAL_DIAGNOSTIC(msg_not_here, arg_string("a function")));
    return node_finish(parser, declaration);
}

Syntax *parse_condition_declaration(Parser *parser) {
    Syntax *declaration = parse_control_variable(parser, "a condition");
    if (parser->kind != TOKEN_LEFT_BRACE && parser->kind != TOKEN_EQUAL)
        report_expected(parser, "an initializer");
    return declaration;
}

Syntax *parse_range_declaration(Parser *parser) {
    Syntax *declaration = parse_control_variable(parser, "the variable of a range-based for");
    Syntax *declarator = declaration->typed.declarator;
    expect(parser, TOKEN_COLON);
    declarator->flags |= SYN_RANGE;
    declarator->declarator.initializer =
        parser->kind == TOKEN_LEFT_BRACE ? parse_braces(parser) : parse_expression(parser);
    return node_finish(parser, declaration);
}
