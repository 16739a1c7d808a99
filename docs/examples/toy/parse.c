/* parse.c: text to an AST with its names resolved and its types checked. */
#include "toy.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Parser {
    Program *program;
    const char *rest, *line_start;
    char token[32];
    Position at;
    Decl *function, **last_link;
} Parser;

void report_error(Program *program, Position at, const char *message, const char *name) {
    fprintf(stderr, "%s:%u:%u: error: %s '%s'\n", program->path, at.line, at.column, message, name);
    ++program->error_count;
}

static void require(Parser *p, bool holds, const char *message, const char *name) {
    if (holds) return;
    report_error(p->program, p->at, message, name);
    exit(1);
}

static void advance(Parser *p) {
    while (isspace((unsigned char)*p->rest) || *p->rest == '#') {
        if (*p->rest == '\n') ++p->at.line, p->line_start = p->rest + 1;
        p->rest += *p->rest == '#' ? strcspn(p->rest, "\n") : 1;
    }
    p->at.column = (unsigned)(p->rest - p->line_start) + 1;
    size_t length = 0;
    while (isalnum((unsigned char)p->rest[length]) || p->rest[length] == '_') ++length;
    if (!length && *p->rest) length = 1;
    require(p, length < sizeof p->token, "too long a word after", p->token);
    snprintf(p->token, length + 1, "%s", p->rest);
    p->rest += length;
}

static bool accept(Parser *p, const char *token) {
    bool matches = strcmp(p->token, token) == 0;
    if (matches) advance(p);
    return matches;
}

static void expect(Parser *p, const char *token) {
    require(p, accept(p, token), "expected", token);
}

Decl *find(const Program *program, const Decl *scope, const char *name) {
    for (Decl *decl = program->decls; decl; decl = decl->next)
        if (decl->owner == scope && strcmp(decl->name, name) == 0) return decl;
    return scope && scope->class ? find(program, scope->class, name) : NULL;
}

bool derives(const Decl *class, const Decl *base) {
    return class == base || (class && base && derives(class->class, base));
}

static Node *new_node(NodeKind kind, Position at) {
    Node *node = calloc(1, sizeof *node);
    *node = (Node){kind, at};
    return node;
}

static void add_operand(Parser *p, Node *node, Node *operand, const Decl *class) {
    require(p, derives(operand->class, class), "what comes before this must be of type",
            class ? class->name : "integer");
    node->operands[node->operand_count++] = operand;
}

static Node *expression(Parser *p);

static Node *call(Parser *p, Node *node) {
    node->kind = node->decl->kind == CLASS ? NEW : CALL;
    node->class = node->kind == NEW ? node->decl : NULL;
    expect(p, "(");
    for (size_t i = 0; i < node->decl->item_count; ++i) {
        if (i) expect(p, ",");
        add_operand(p, node, expression(p), node->decl->items[i]->class);
    }
    expect(p, ")");
    return node;
}

static Node *name(Parser *p, Node *node) {
    for (const Decl *scope = p->function; scope && !node->decl; scope = scope->owner)
        node->decl = find(p->program, scope, p->token);
    if (!node->decl || node->decl->kind == FUNCTION) node->decl = find(p->program, NULL, p->token);
    require(p, node->decl, "unknown name", p->token);
    advance(p);
    node->class = node->decl->class;
    return node->decl->kind == CLASS || node->decl->kind == FUNCTION ? call(p, node) : node;
}

static Node *primary(Parser *p) {
    Position at = p->at;
    if (accept(p, "input")) return new_node(INPUT, at);
    if (accept(p, "(")) {
        Node *inner = expression(p);
        expect(p, ")");
        return inner;
    }
    if (p->function && p->function->owner && accept(p, "this")) {
        Node *self = new_node(THIS, at);
        self->class = p->function->owner;
        return self;
    }
    if (!isdigit((unsigned char)*p->token)) return name(p, new_node(NAME, at));
    Node *number = new_node(NUMBER, at);
    number->number = strtoll(p->token, NULL, 10);
    advance(p);
    return number;
}

static Node *postfix(Parser *p) {
    Node *node = primary(p);
    while (accept(p, ".")) {
        Node *method = new_node(CALL, p->at);
        method->object = node;
        method->decl = node->class ? find(p->program, node->class, p->token) : NULL;
        require(p, method->decl && method->decl->kind == FUNCTION, "unknown method", p->token);
        advance(p);
        node = call(p, method);
    }
    return node;
}

static Node *operators(Parser *p, size_t level) {
    static const char *const levels[] = {"<>", "+-", "*/", NULL};
    if (!levels[level]) return postfix(p);
    Node *left = operators(p, level + 1);
    while (*p->token && strchr(levels[level], *p->token)) {
        Node *node = new_node(OPERATOR, p->at);
        node->number = (unsigned char)*p->token;
        add_operand(p, node, left, NULL);
        advance(p);
        add_operand(p, node, operators(p, level + 1), NULL);
        left = node;
    }
    return left;
}

static Node *expression(Parser *p) {
    Position at = p->at;
    if (!accept(p, "if")) return operators(p, 0);
    Node *node = new_node(IF, at);
    add_operand(p, node, expression(p), NULL);
    expect(p, "then");
    add_operand(p, node, expression(p), NULL);
    expect(p, "else");
    add_operand(p, node, expression(p), NULL);
    return node;
}

static Node *integer_expression(Parser *p) {
    Node *node = expression(p);
    require(p, !node->class, "what comes before this must be of type", "integer");
    return node;
}

static Decl *declare(Parser *p, DeclKind kind, Decl *owner) {
    const Decl *older = find(p->program, owner, p->token);
    require(p, isalpha((unsigned char)*p->token), "expected a name, not", p->token);
    require(p, !older || (older->owner != owner && older->kind == FUNCTION && kind == FUNCTION),
            "redefinition of", p->token);
    Decl *decl = calloc(1, sizeof *decl);
    *decl = (Decl){kind, strcpy(malloc(sizeof p->token), p->token), p->at, .owner = owner};
    *p->last_link = decl;
    p->last_link = &decl->next;
    if (kind == FIELD || kind == PARAMETER) {
        require(p, owner->item_count < MAX_ITEMS, "too many names in", owner->name);
        owner->items[decl->index = owner->item_count++] = decl;
    }
    advance(p);
    return decl;
}

static void optional_class(Parser *p, Decl *decl) {
    if (!accept(p, ":")) return;
    decl->class = find(p->program, NULL, p->token);
    require(p, decl->class && decl->class->kind == CLASS && decl->class != decl, "unknown class",
            p->token);
    advance(p);
}

static void definition(Parser *p, Decl *decl) {
    expect(p, "=");
    decl->body = integer_expression(p);
    expect(p, ";");
    p->function = NULL;
}

static void function(Parser *p, Decl *class) {
    Decl *decl = p->function = declare(p, FUNCTION, class);
    expect(p, "(");
    while (!accept(p, ")")) {
        if (decl->item_count) expect(p, ",");
        optional_class(p, declare(p, PARAMETER, decl));
    }
    if (accept(p, "requires")) decl->precondition = integer_expression(p);
    definition(p, decl);
}

static void class(Parser *p) {
    Decl *decl = declare(p, CLASS, NULL);
    optional_class(p, decl);
    if (decl->class) {
        memcpy(decl->items, decl->class->items, sizeof decl->items);
        decl->item_count = decl->class->item_count;
    }
    expect(p, "{");
    for (; accept(p, "var"); expect(p, ";")) declare(p, FIELD, decl);
    while (accept(p, "fn")) function(p, decl);
    expect(p, "}");
}

void parse(Program *program, const char *text) {
    Parser parser = {program, text, text, .at.line = 1, .last_link = &program->decls}, *p = &parser;
    for (advance(p); *p->token;) {
        if (accept(p, "class")) {
            class(p);
        } else if (accept(p, "const")) {
            definition(p, declare(p, CONSTANT, NULL));
        } else {
            expect(p, "fn");
            function(p, NULL);
        }
    }
    const Decl *entry = find(program, NULL, "main");
    require(p, entry && entry->kind == FUNCTION && !entry->item_count, "there is no function",
            "main()");
}
