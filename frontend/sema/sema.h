/* sema.h: the state of the semantic analyser of one translation unit.
 *
 * Elaboration turns syntax into types, entities and the typed AST, in `sema->env`. All that a Sema
 * allocates lives in the program's arena, or in the transient one. report.h says how it fails. */
#ifndef FRONTEND_SEMA_SEMA_H
#define FRONTEND_SEMA_SEMA_H

#include "frontend/parse/parse.h"
#include "frontend/preprocess/preprocessor.h"
#include "frontend/sema/callable.h"
#include "frontend/sema/environment.h"
#include "frontend/sema/report.h"

/* The functions that are odr-used, whose bodies are elaborated at the end of the unit. */
typedef struct UseQueue {
    EntityList functions;
    const Entity *current; /* whose deferred body is being elaborated */
    uint32_t total_count;  /* of first uses */
} UseQueue;

/* What only the tools' queries in inspect/ read. */
typedef struct InspectionState {
    EntityList definitions;   /* the functions and variables defined, in order */
    Map written_declarations; /* by entity */
    Map shown_objects;        /* inspect_show_object, by type */
} InspectionState;

struct Sema {
    Supplier supplier; /* first: the origin of all that the unit declares */
    Context *context;
    Program *program;
    Arena *arena;          /* the program's */
    Arena transient_arena; /* see transient.h */
    uint64_t transient_keeps;
    Vm *vm;
    Preprocessor *preprocessor;
    const TokenList *tokens;
    Language language;
    bool checks_system_bodies; /* --instantiate=all */
    bool has_unavailable;      /* some declaration has that attribute */
    bool prints_tag_locations; /* in __PRETTY_FUNCTION__, to distinguish unnamed types */
    SpecialNames names;
    ParseUnit parse_unit;
    Entity *global_namespace;

    Environment env;
    InstantiationContext *instantiation;
    uint32_t instantiation_depth;
    ErrorState errors;
    ErrorFilter error_filter;
    UseQueue uses;
    InspectionState inspection;

    /* Incremented at each construct whose meaning varies between uses of a default member
     * initializer: a builtin that gives its call site, or an immediate invocation. */
    uint64_t site_uses;
    HashSet memos;        /* sema_find_memo */
    Map array_bound_gaps; /* record_array_bound, by variable */

    /* Each part's own state, which it allocates when first needed. */
    struct LookupState *lookup;
    struct DeclarationState *declarations;
    struct AlignmentState *alignments;
    struct ClassesState *classes;
    struct ExpressionState *expressions;
    struct OverloadState *overloads;
    struct TemplateState *templates;
    struct CheckState *checks;
    struct ShowState *show;
};

static inline const Token *sema_token(const Sema *sema, TokenIndex index) {
    return &sema->tokens->items[index];
}
static inline Loc sema_loc(const Sema *sema, const Syntax *syntax) {
    return sema_token(sema, syntax->at)->loc;
}
static inline Loc entity_get_loc(const Sema *sema, const Entity *entity) {
    return sema_token(sema, entity->at)->loc;
}
static inline const Type *sema_get_basic_type(const Sema *sema, Basic basic) {
    return type_get_basic(sema->program, basic);
}
static inline const Name *sema_intern_name(Sema *sema, const char *text) {
    return name_from(&sema->context->names, text);
}
static inline Origin sema_get_origin(Sema *sema, Entity *entity) {
    return (Origin){.supplier = &sema->supplier, .entity = entity};
}

/* Token 0 of a unit is an END with no location: predefined declarations are located there. */
Sema *sema_new(Program *program, Vm *vm, Preprocessor *preprocessor, Language language);
/* Checks the deferred bodies, and hands every diagnostic to the context. */
void sema_finish(Sema *sema);

/* False, with a limit error, if the native stack is low; false too once the unit is stopped. */
static inline bool sema_can_recurse(Sema *sema, Loc loc) {
    return (!sema->errors.is_stopped && !context_trees_are_too_large(sema->context) &&
            !context_stack_is_low(sema->context)) ||
           sema_report_recursion_limit(sema, loc);
}

/* Whether a failed operand ends the elaboration of its siblings. Substitution stops at the first;
 * elsewhere one error does not hide the next, nor a dependent operand its siblings. */
static inline bool sema_stops_at_failure(const Sema *sema) {
    return (sema->env.trap && !sema->env.definition_check) || sema->errors.is_stopped;
}

/* The class, enumeration or closure type declared at token `at` in the current scope, or NULL. A
 * tentative parse or a second declarator must not declare it twice. */
Entity *sema_find_memo(const Sema *sema, TokenIndex at);
void sema_add_memo(Sema *sema, TokenIndex at, Entity *entity);

#endif
