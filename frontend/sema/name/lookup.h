/* lookup.h: finding what names mean, [basic.lookup], and who may use them, [class.access].
 *
 * A result has its lazy entities resolved, and the element of a pack under expansion chosen. A
 * class is completed, and its implicit members declared, before it is searched. The lookup_* calls
 * report an ambiguity, but not that nothing was found. */
#ifndef FRONTEND_SEMA_NAME_LOOKUP_H
#define FRONTEND_SEMA_NAME_LOOKUP_H

#include "frontend/parse/actions.h"
#include "frontend/sema/name/scope.h"

/* A position after every declaration. */
#define ANYWHERE ((TokenIndex)UINT32_MAX)

typedef enum LookupFilter {
    LOOKUP_ANY,
    LOOKUP_QUALIFIER, /* namespaces, types and templates of types */
    LOOKUP_TYPE,      /* after a class-key, and as a base; in C, the tags */
    LOOKUP_NAMESPACE,
    LOOKUP_NON_MEMBER, /* for operators: class scopes are skipped */
    LOOKUP_PACK,       /* a pack is found as itself */
} LookupFilter;

/* One declaration, as lookup reached it. */
typedef struct FoundDecl {
    Entity *entity;
    Entity
        *found_in; /* the class that holds the binding, which a using-declaration may have made */
    Access access; /* of that binding */
    uint32_t default_argument_set; /* likewise: see get_default_argument_source */
} FoundDecl;

typedef enum LookupResultKind {
    LOOKUP_NOT_FOUND,
    LOOKUP_FOUND,
    LOOKUP_DEPENDENT,
    LOOKUP_ERROR
} LookupResultKind;

typedef struct LookupResult {
    LookupResultKind kind;
    VEC(FoundDecl) matches; /* more than one only of functions and their templates */
    Entity *naming_class;
} LookupResult;

static inline Entity *lookup_get_entity(const LookupResult *found) {
    return found->kind == LOOKUP_FOUND ? found->matches.items[0].entity : NULL;
}

LookupResult lookup_unqualified(Sema *sema, const Name *name, TokenIndex from, LookupFilter filter);
/* In a namespace, class or enumeration. `from` hides later declarations of namespaces only. */
LookupResult lookup_in(Sema *sema, Entity *owner, const Name *name, TokenIndex from,
                       LookupFilter filter, Loc loc);
/* Adds the functions that [basic.lookup.argdep] finds, without duplicates. */
void lookup_by_arguments(Sema *sema, const Name *name, TypeList argument_types, TokenIndex from,
                         LookupResult *found);
/* The conversion functions and their templates of a class and its bases that are not hidden. */
LookupResult lookup_conversions(Sema *sema, const Type *class_type, Loc loc);
/* std::name, or NULL. */
Entity *lookup_std(Sema *sema, const char *name);

/* What a nested-name-specifier designates. */
typedef struct Qualifier {
    Entity *owner;    /* NULL if it failed or is a dependent type but no current instantiation */
    const Type *type; /* NULL for a namespace and on failure */
} Qualifier;

/* `object_type` is that of a member access, or NULL. */
Qualifier elaborate_qualifier(Sema *sema, const Syntax *qualifier, const Type *object_type);
/* The qualifier of a declarator-id: it may name a template's pattern, and needs no access. */
Qualifier elaborate_declarative_qualifier(Sema *sema, const Syntax *qualifier);
/* Looks up a NAME, qualified or not, leaving its own template arguments alone. A conversion
 * function's name finds those of its type, and the templates. */
LookupResult lookup_name(Sema *sema, const Syntax *name, const Type *object_type,
                         LookupFilter filter, Qualifier *qualifier);
/* The error for LOOKUP_NOT_FOUND, with a suggestion if a visible name is close. */
void report_undeclared(Sema *sema, const Syntax *name, const Entity *owner);
/* If the undeclared NAME is a type or builtin of the compilers, reports it as unsupported. */
bool report_unsupported_name(Sema *sema, const Syntax *name);

/* Suppresses later undeclared-identifier errors for `name`, whose declaration may have been skipped
 * by syntax error recovery. */
void suppress_undeclared_error(Sema *sema, const Name *name);
/* The keyword that an undeclared name is nearer to than to any visible name; else TOKEN_END. */
TokenKind find_keyword_correction(Sema *sema, const Name *name, TokenIndex at);

/* Of a NAME without its own template arguments. Reports nothing and resolves as few entities as
 * possible. */
NameClass classify_name(Sema *sema, const Syntax *name, const Type *object_type,
                        LookupFilter filter);

/* Reports unless the current environment may use `match` as a member of `naming_class`.
 * `object_type`, if not NULL, is checked by [class.protected]. */
bool access_check_member(Sema *sema, FoundDecl match, Entity *naming_class, const Type *object_type,
                         Loc loc);
/* Whether access_check_member would succeed with no `object_type`. Reports nothing. */
bool is_accessible_member(Sema *sema, FoundDecl match, Entity *naming_class);
/* The path to a base that must be unambiguous and, if `checks_access`, accessible; else reports. */
bool find_accessible_base_path(Sema *sema, const Type *derived, const Type *base,
                               bool checks_access, Loc loc, BasePath *path);

#endif
