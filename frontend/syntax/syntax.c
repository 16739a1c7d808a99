#include "frontend/syntax/syntax.h"

int syntax_get_child_count(SyntaxKind kind) {
    static const uint8_t counts[] = {
#define SYNTAX(kind, children) children,
#include "frontend/syntax/syntax.def"
#undef SYNTAX
    };
    return counts[kind];
}

static size_t get_node_size(SyntaxKind kind) {
    if (kind == SYNTAX_TOKENS) return offsetof(Syntax, deferred.scope) + sizeof(Scope *);
    return offsetof(Syntax, children) + (size_t)syntax_get_child_count(kind) * sizeof(Syntax *);
}

Syntax *syntax_new(Arena *arena, SyntaxKind kind, TokenIndex at) {
    Syntax *syntax = arena_alloc(arena, get_node_size(kind));
    syntax->kind = kind;
    syntax->at = at;
    syntax->range = (TokenRange){at, at + 1};
    return syntax;
}

Syntax *syntax_copy(Arena *arena, const Syntax *syntax) {
    Syntax *copy = arena_copy(arena, syntax, get_node_size(syntax->kind));
    copy->next = NULL;
    copy->has_dependence = copy->is_dependent_in_definition = false;
    return copy;
}

uint32_t syntax_count_list(const Syntax *list) {
    uint32_t length = 0;
    FOR_SYNTAX (item, list) ++length;
    return length;
}

const Syntax *syntax_get_function(const Syntax *declarator) {
    const Syntax *last = declarator ? declarator->declarator.derivations : NULL;
    while (last && last->next) last = last->next;
    return last && last->kind == SYNTAX_FUNCTION ? last : NULL;
}

const Syntax *syntax_get_call_declaration(const Syntax *lambda) {
    const Syntax *call = lambda->lambda.call;
    return call->kind == SYNTAX_TEMPLATE ? call->head.declaration : call;
}
