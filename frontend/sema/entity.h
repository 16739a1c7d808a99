/* entity.h: what declarations declare, and the scopes that hold their names.
 *
 * All of it lives in the unit's arena. A Scope is also the whole environment of elaboration:
 * template arguments and the element of a pack being expanded are scopes in the chain, so an
 * instantiation is the same syntax elaborated under another Scope. Declarations are ordered by
 * token index: a name is visible to the uses that follow its declaration, whenever they are
 * elaborated. */
#ifndef FRONTEND_SEMA_ENTITY_H
#define FRONTEND_SEMA_ENTITY_H

#include "bytecode/ast/stmt.h"
#include "frontend/syntax/syntax.h"

typedef struct Sema Sema;
typedef struct Class Class;
typedef struct Callable Callable;             /* callable.h */
typedef struct Template Template;             /* template/ */
typedef struct Specialization Specialization; /* template/ */
typedef struct Lambda Lambda;                 /* lambda/ */
typedef VEC(Entity *) EntityList;

/* Syntax with the scope in which it is elaborated. */
typedef struct ScopedSyntax {
    const Syntax *syntax;
    Scope *scope;
} ScopedSyntax;
typedef VEC(ScopedSyntax) ScopedSyntaxList;

typedef enum EntityKind {
    ENTITY_NAMESPACE, /* members; an alias is a further Binding of the same entity */
    ENTITY_ALIAS,     /* type: a typedef, or what a type parameter is bound to */
    ENTITY_CLASS,     /* type, members, class_ */
    ENTITY_ENUM,      /* type, members */
    ENTITY_CONSTANT,  /* type, constant: an enumerator, or what a value parameter is bound to */
    ENTITY_VARIABLE,  /* type, variable; parameters and static members too */
    ENTITY_FIELD,     /* type, field */
    ENTITY_BINDING,   /* type, binding: a structured binding, or a member of an anonymous union
                         variable */
    ENTITY_FUNCTION,  /* type, callable */
    ENTITY_TEMPLATE,  /* template_: of any kind; concepts and unbound template parameters too */
    ENTITY_PACK,      /* pack: of template arguments, parameters, captures or bindings */
    ENTITY_DEPENDENT, /* a using-declarator of a dependent base, in a pattern */
} EntityKind;

typedef enum TemplateKind {
    TEMPLATE_CLASS,
    TEMPLATE_ALIAS,
    TEMPLATE_PARAMETER,
    TEMPLATE_FUNCTION,
    TEMPLATE_VARIABLE,
    TEMPLATE_CONCEPT,
} TemplateKind;

/* A declaration that has been named but not yet elaborated. */
typedef struct Lazy {
    const Syntax *specifiers, *declarator;
    Scope *scope;
    bool in_progress;
    bool is_queried; /* its dependence is being computed */
} Lazy;

typedef struct Variable {
    Local *local; /* one of these two; neither in a pattern or a function's declaration */
    Global *global;
    Entity *function;         /* whose automatic variable it is */
    ScopedSyntax initializer; /* the DECLARATOR, while its initializer is deferred */
    bool is_parameter, is_defined, is_constexpr, is_constinit, is_inline;
    bool is_register, is_gnu_thread_local, is_being_initialized;
    bool has_in_class_constant; /* a non-inline static data member with an in-class initializer */
    uint32_t align;             /* from alignas, or 0 */
    Scope *scope;               /* that it was declared in */
    const Type *redeclared_placeholder; /* of a redeclaration; it must deduce the earlier type */
} Variable;

struct Entity {
    EntityKind kind : 8;
    TemplateKind template_kind : 8;
    Access access : 8;
    bool is_invalid : 1;       /* an error in it was reported; uses fail silently */
    Dependence dependence : 2; /* of its declaration in the template's definition, once resolved */
    bool is_template_argument : 1; /* what a template parameter denotes */
    bool is_static : 1;            /* a static member, or of internal linkage */
    bool is_extern_c : 1;
    bool is_inline : 1;           /* of a namespace */
    bool is_scoped : 1;           /* of an enumeration */
    bool has_enumerator_list : 1; /* of an enumeration, once it is defined */
    bool is_system : 1;
    bool is_unavailable : 1; /* by that attribute */
    /* Of a local in a definition of a template: its type is not elaborated, yet not dependent. */
    bool has_nondependent_type : 1;
    TokenIndex at;
    const Name *name;
    Entity *parent; /* the namespace, class, enumeration or function that it is a member of */
    const Type *type;
    Lazy *lazy; /* until entity_resolve, only the members above `type` are set, and `callable` */
    /* Of an alias, field or global variable. A class's `specifiers` are its CLASS. */
    const Lazy *declaration_syntax;
    const Specialization *specialization; /* if it is one of a template */

    Scope *members;
    union {
        Class *class_;
        Callable *callable;
        Template *template_;
        Variable *variable;
        struct {
            Expr *value;              /* a prvalue; a glvalue for a class or reference parameter */
            const TemplateTerm *term; /* instead, while it is dependent */
        } constant;
        struct {
            Field *node;              /* NULL in a pattern */
            Entity *anonymous;        /* the anonymous member that it was injected from, or NULL */
            Entity *inner;            /* with that: the entity one level further in */
            ScopedSyntax initializer; /* the DECLARATOR, if it has a default member initializer */
            Expr *initial_value;      /* that, once elaborated */
        } field;
        struct {
            Entity *variable; /* the unnamed one */
            Expr *path;       /* a glvalue, built on a node that names `variable` */
        } binding;
        struct {
            EntityList elements;
            Entity *pattern;              /* instead, while its length is unknown */
            const TemplateTerm *argument; /* of a template parameter pack: the TERM_PACK */
        } pack;
    };
};

typedef enum ClassState { CLASS_DECLARED, CLASS_BEING_DEFINED, CLASS_COMPLETE } ClassState;

typedef struct BaseSpecifier {
    const Type *type; /* in a pattern it may be dependent, and then has no node */
    Base *node;
    bool is_dependent; /* in the definition, so unqualified lookup skips it, [temp.dep.general] */
} BaseSpecifier;

struct Class {
    Record *record;
    ClassState state;
    TokenKind key;
    ScopedSyntax definition;   /* the CLASS of a member class with a deferred definition */
    TokenRange definition_gap; /* see reachability.h */
    VEC(BaseSpecifier) bases;
    EntityList fields;  /* one for each of record->fields */
    EntityList friends; /* classes, functions and templates */
    Access current_access;
    bool is_pattern;   /* a template's own definition, or a class in one: never laid out */
    bool is_templated; /* a pattern or an instantiation: its members are lazy */
    bool is_final, is_anonymous;
    bool has_invalid_base; /* a base-specifier had an error */
    bool is_transparent;   /* GNU C: a parameter of this union takes any of its members' types */
    bool is_vector;        /* a GNU vector type, whose one field holds the elements */
    Lambda *lambda;
    struct ClassDefinitionData *definition_data; /* class/: computed on demand */
};

/* One name in one scope. */
typedef struct Binding {
    Entity *entity;
    struct Binding *next; /* an earlier one of the same name */
    TokenIndex visible_from;
    Access access;
    uint32_t default_argument_set; /* of a block-scope function declaration; otherwise 0 */
    bool is_using;                 /* brought by a using-declaration */
    bool is_dependent;             /* whose qualifier is dependent in the template's definition */
    bool is_hidden;                /* a friend or block-scope extern, unseen by ordinary lookup */
    bool is_late_enumerator; /* of an opaque enumeration, defined outside any class definition */
} Binding;

typedef enum ScopeKind {
    SCOPE_NAMESPACE,
    SCOPE_CLASS,
    SCOPE_ENUM,
    SCOPE_TEMPLATE,  /* parameters, bound to arguments or to dependent terms */
    SCOPE_EXPANSION, /* picks element `expansion.index` of each of `expansion.packs` */
    SCOPE_PROTOTYPE, /* parameters of a declarator or a requires-expression */
    /* Parameters of a body. From here, enclosing classes count as complete; a default argument or
     * member initializer also has one, with no entity. */
    SCOPE_FUNCTION,
    SCOPE_BLOCK,
    SCOPE_PROXY, /* exposes the names of `target` to a declaration outside it */
} ScopeKind;

struct Scope {
    uint32_t
        template_depth : 24; /* of a SCOPE_TEMPLATE: how many heads are open, itself included */
    ScopeKind kind : 8;
    bool is_dependent;     /* it or a parent binds a template parameter to a dependent term */
    bool extends_parent;   /* it may not redeclare its parent's names, [basic.scope.block] */
    bool is_transient;     /* it or a parent is in the transient arena */
    uint8_t pending_count; /* of a SCOPE_PROTOTYPE: see declare_parameter_on_lookup */
    Scope *parent;
    Entity *entity; /* the namespace, class, enumeration or function */
    Map bindings;   /* Name to its latest Binding */
    struct UsingDirective *directives;
    uint64_t visit;        /* the number of the last traversal that visited it */
    const Type *this_type; /* if set, the type of `this` from here inwards */
    union {
        struct {
            Scope *target;
            TokenRange skipped_by; /* tokens whose lookups skip it */
        };
        struct {
            const Syntax *syntax; /* the TEMPLATE */
            EntityList parameters;
        } head;
        struct {
            EntityList packs;
            uint32_t index;
        } expansion;
        const Syntax *pending; /* the first of `pending_count` PARAMETERs */
        const Syntax *lambda; /* of a SCOPE_BLOCK that holds the init-captures of a dependent one */
    };
};

static inline Class *get_class(const Type *record_type) {
    return record_type->record->origin.entity->class_;
}
static inline Entity *get_class_entity(const Type *record_type) {
    return record_type->record->origin.entity;
}
static inline bool type_is_vector(const Type *type) {
    return type->kind == TYPE_RECORD && get_class(type)->is_vector;
}
/* The array that holds a vector's elements. */
static inline const Type *get_vector_array_type(const Type *vector) {
    return vector->record->fields.items[0]->type;
}
static inline bool entity_is_member(const Entity *entity) {
    return entity->parent && entity->parent->kind == ENTITY_CLASS;
}
/* Of an anonymous union in a block or namespace. */
static inline bool entity_is_anonymous_union_member(const Entity *entity) {
    const Entity *variable = entity->kind == ENTITY_BINDING ? entity->binding.variable : NULL;
    const Type *type = variable ? variable->type : NULL;
    return type && type->kind == TYPE_RECORD && get_class(type)->is_anonymous;
}
static inline bool entity_is_tag(const Entity *entity) {
    return entity->kind == ENTITY_CLASS || entity->kind == ENTITY_ENUM;
}
static inline bool entity_is_type(const Entity *entity) {
    return entity->kind == ENTITY_ALIAS || entity_is_tag(entity);
}
static inline bool entity_is_template(const Entity *entity, TemplateKind kind) {
    return entity->kind == ENTITY_TEMPLATE && entity->template_kind == kind;
}
static inline bool entity_is_overloadable(const Entity *entity) {
    return entity->kind == ENTITY_FUNCTION || entity_is_template(entity, TEMPLATE_FUNCTION);
}
/* A non-static member, whose name implies `this`, [class.mfct.non.static]. */
static inline bool entity_needs_object(const Entity *entity) {
    return entity->kind == ENTITY_FIELD ||
           (entity_is_overloadable(entity) && entity_is_member(entity) && !entity->is_static);
}

#endif
