#include "frontend/inspect/outline.h"

#include "frontend/sema/bind/check.h"

typedef struct Outliner {
    Sema *sema;
    PointVisitor *visit;
    void *user;
} Outliner;

static void visit_point(const Outliner *outliner, EventKind kind, TokenIndex at) {
    Loc loc = sema_token(outliner->sema, at)->loc;
    outliner->visit(outliner->user,
                    &(Event){kind, loc, .outcome_count = kind == EVENT_BRANCH ? 2 : 0});
}

static bool is_branch(const Syntax *syntax) {
    switch (syntax->kind) {
    case SYNTAX_IF: return syntax->op == TOKEN_END;
    case SYNTAX_CONDITIONAL: return syntax->op == TOKEN_QUESTION;
    case SYNTAX_DO:
    case SYNTAX_FOR:
    case SYNTAX_SWITCH:
    case SYNTAX_WHILE: return true;
    default: return false;
    }
}

/* Whether an item of a block would run any code of its own. */
static bool is_executed(const Syntax *statement) {
    switch (statement->kind) {
    case SYNTAX_DECLARATION:
        return statement->typed.declarator &&
               !(statement->typed.specifiers->flags & (SYN_TYPEDEF | SYN_STATIC | SYN_EXTERN));
    case SYNTAX_IF: return statement->op != TOKEN_CONSTEXPR;
    case SYNTAX_BLOCK:
    case SYNTAX_CASE:
    case SYNTAX_EMPTY:
    case SYNTAX_LABEL:
    case SYNTAX_LOCAL_LABELS:
    case SYNTAX_NAMESPACE_ALIAS:
    case SYNTAX_STATIC_ASSERT:
    case SYNTAX_TRY:
    case SYNTAX_USING:
    case SYNTAX_USING_ENUM:
    case SYNTAX_USING_NAMESPACE: return false;
    default: return true;
    }
}

/* The bodies of lambdas and local classes are TOKENS, and are visited separately. */
static void visit_syntax_points(const Outliner *outliner, const Syntax *syntax,
                                bool is_elaborated) {
    if (context_stack_is_low(outliner->sema->context)) return;
    if (!is_elaborated && is_branch(syntax)) visit_point(outliner, EVENT_BRANCH, syntax->at);
    bool is_constexpr_if = syntax->kind == SYNTAX_IF && syntax->op == TOKEN_CONSTEXPR;
    for (int i = 0; i < syntax_get_child_count(syntax->kind); ++i) {
        FOR_SYNTAX (child, syntax->children[i]) {
            bool is_arm = syntax->kind == SYNTAX_IF && (child == syntax->selection.if_true ||
                                                        child == syntax->selection.if_false);
            bool is_child_elaborated =
                is_elaborated && (!is_constexpr_if || !is_arm || (child->flags & SYN_INSTANTIATED));
            if (!is_child_elaborated && (is_arm || syntax->kind == SYNTAX_BLOCK) &&
                is_executed(child))
                visit_point(outliner, EVENT_STATEMENT, child->range.begin);
            visit_syntax_points(outliner, child, is_child_elaborated);
        }
    }
}

static void visit_definition_points(const Outliner *outliner, const Syntax *declarator) {
    Sema *sema = outliner->sema;
    const Syntax *body = declarator->declarator.initializer->deferred.parsed;
    if (!body) return;
    bool is_elaborated = body->flags & SYN_INSTANTIATED;
    const Syntax *name = declarator->declarator.name;
    Function function = {.name = name->name ? name->name : sema->names.conversion};
    if (!is_elaborated)
        outliner->visit(outliner->user,
                        &(Event){EVENT_CALL, sema_loc(sema, name), .function = &function});
    visit_syntax_points(outliner, body, is_elaborated);
}

void outline_visit(Sema *sema, PointVisitor *visit, void *user) {
    for (uint32_t i = 0; i < sema->inspection.definitions.count; ++i) {
        const Entity *entity = sema->inspection.definitions.items[i];
        Function *function = entity->kind == ENTITY_FUNCTION ? entity->callable->node : NULL;
        if (function && !function->is_system) vm_visit_points(sema->vm, function, visit, user);
    }
    ScopedSyntaxList definitions = get_checked_definitions(sema);
    for (uint32_t i = 0; i < definitions.count; ++i)
        visit_definition_points(&(Outliner){sema, visit, user}, definitions.items[i].syntax);
}
