/* actions.h: all that the parser asks of sema, which implements it in sema/actions.c.
 *
 * The grammar needs to know what a name is. So the parser signals where scopes open and close,
 * passes each declaration before it parses the next, and queries names. It never sees a type, an
 * entity or the inside of a Scope. No query reports anything. */
#ifndef FRONTEND_PARSE_ACTIONS_H
#define FRONTEND_PARSE_ACTIONS_H

#include "frontend/parse/parse.h"

/* Names. */

typedef enum NameClass {
    NAME_UNDECLARED,
    NAME_DEPENDENT, /* or it involves a pack that is not yet expanded */
    NAME_UNKNOWN,   /* a member of an object whose type could not be computed, as after an error */
    NAME_NAMESPACE,
    NAME_TYPE,
    NAME_TYPE_TEMPLATE, /* an injected-class-name of a specialization too */
    NAME_CONCEPT,
    NAME_VALUE_TEMPLATE, /* a variable template, or functions among which is a template */
    NAME_FUNCTION,
    NAME_VALUE,
    NAME_TYPE_TRAIT,
    NAME_VALUE_TRAIT,
} NameClass;

/* Of a NAME without its own template arguments. `access` is the MEMBER whose object it follows, or
 * NULL. With `only_types`, as after a class-key, lookup ignores other declarations. */
NameClass action_classify_name(Sema *sema, const Syntax *name, const Syntax *access,
                               bool only_types);
/* NAME_TYPE_TRAIT, NAME_VALUE_TRAIT or NAME_UNDECLARED. */
NameClass action_classify_trait(Sema *sema, const Name *name);
/* Whether a qualified NAME repeats the name of the class that qualifies it, [class.qual]. */
bool action_names_constructor(Sema *sema, const Syntax *name);
bool action_has_unexpanded_pack(Sema *sema, const Syntax *syntax);

/* Scopes. */

typedef enum RegionKind {
    REGION_NAMESPACE,
    REGION_CLASS,
    REGION_PROTOTYPE,
    REGION_LOCAL,
} RegionKind;

/* The kind of scope that a declaration here would inhabit. */
typedef struct Region {
    RegionKind kind;
    bool has_template_head;
    bool is_global;
} Region;

Region action_get_region(const Sema *sema);
Scope *action_get_scope(const Sema *sema);
/* Restores a scope from action_get_scope, which closes any that were opened since. */
void action_set_scope(Sema *sema, Scope *scope);
/* Opens the scope of a NAMESPACE, TEMPLATE, FUNCTION or LAMBDA, or the one that a qualified NAME of
 * a declarator nominates. */
void action_open_scope(Sema *sema, const Syntax *syntax);

/* Declarations. */

/* A declaration of a namespace or class, or a PARAMETER or template parameter of the scope that was
 * last opened. `parser` is NULL unless the rest of a DECLARATION is to be read from it. SPECIFIERS
 * declare the class that their elaborated-type-specifier names. */
void action_declare(Sema *sema, const Syntax *declaration, Parser *parser);
/* The TYPE_PARAMETER that an `auto` parameter of the current FUNCTION introduces, [dcl.fct]. */
void action_declare_invented(Sema *sema, const Syntax *parameter);

/* Reads the members of a CLASS, ENUM or LINKAGE. Returns whether it met no syntax error. */
typedef bool MemberReader(Parser *parser, Syntax *definition);
/* Calls `read_members` with that definition open. Each member goes to action_declare. */
void action_define(Sema *sema, Syntax *definition, Parser *parser, MemberReader *read_members);

/* Records the current scope in TOKENS that are parsed later. `declaration` is NULL, unless they are
 * the body of that function DECLARATION's last declarator. */
void action_defer(Sema *sema, Syntax *tokens, const Syntax *declaration);

/* Errors. */

void action_report(Sema *sema, Severity severity, Loc loc, const PartialDiagnostic *partial);
/* Reports a token that the lexer could not classify. */
void action_report_invalid_token(Sema *sema, TokenIndex at, const PartialDiagnostic *fallback);
/* False, after reporting a limit, if the native stack is low or the unit is stopped. */
bool action_can_recurse(Sema *sema, Loc loc);
bool action_is_stopped(const Sema *sema);
/* The keyword that the undeclared identifier at `at` is a misspelling of, or TOKEN_END. */
TokenKind action_correct_keyword(Sema *sema, TokenIndex at);
/* Error recovery skipped what may have been the declaration of `name`. */
void action_suppress_undeclared(Sema *sema, const Name *name);

#endif
