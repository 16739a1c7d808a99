/* internal.h: the definition data of a class, and the functions that this directory shares. */
#ifndef FRONTEND_SEMA_CLASS_INTERNAL_H
#define FRONTEND_SEMA_CLASS_INTERNAL_H

#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/name/search.h"

#include "frontend/sema/class/messages.def"

typedef VEC(Function *) FunctionList;

/* A base, or a member whose class may be an anonymous union or struct within the class. */
typedef struct Subobject {
    const Type *type; /* as declared */
    const Base *base; /* one of these two */
    Entity *field;
    const Entity *variant_of; /* the innermost union that it lies in, or NULL */
} Subobject;
typedef VEC(Subobject) SubobjectList;

typedef struct ClassDefinitionData {
    /* While it is being defined. */
    Scope *enclosing;     /* the current scope before its definition */
    EntityList functions; /* its member functions that are no templates */
    EntityList
        deferred_members; /* functions and fields to check once the outermost class is complete */
    ScopedSyntaxList spaceships; /* the DECLARATIONs of defaulted operator<=> */
    Entity *previous_definition; /* in C, the earlier definition of the same tag */
    Attributes attributes;       /* of its declarations so far */

    EntityList injected;            /* the members of its anonymous members, as injected into it */
    FunctionList virtuals;          /* its own, and the inherited ones that those do not override */
    EntityList inherited;           /* the bases whose constructors it inherits */
    uint8_t inheritance_path_count; /* cached during one traversal of those */
    Map inheriting;                 /* maps a base's constructor to the inheriting one */
    Entity *destructor;             /* the selected one, once it is declared */
    SubobjectList subobjects;       /* class_get_subobjects */

    bool has_constructors, has_assignments; /* the implicit ones have been declared */
    /* Set on completion. */
    const Field *flexible_member;     /* the first, its own or in a member of class type; or NULL */
    bool is_flexible_member_followed; /* by another member */
    bool declares_constructor, declares_destructor;
    bool has_member_initializer; /* in a field of its own or of an anonymous member */
    bool has_trivial_destructor;
    bool ignores_variants;     /* a union that starts with no active member, so destroys none */
    bool has_plain_destructor; /* implicit and trivial in all subobjects, so always usable */
    uint8_t known_properties, properties;
} ClassDefinitionData;

struct ClassesState {
    Map deletions;          /* maps a function to the Deletion that explains it */
    Map fields_in_progress; /* the set of fields whose default initializer is being elaborated */
    const Entity *current_field; /* the innermost of those */
};

struct ClassesState *get_classes_state(Sema *sema);

static inline ClassDefinitionData *get_definition_data(const Entity *class_entity) {
    return class_entity->class_->definition_data;
}
static inline Record *class_get_record(const Entity *class_entity) {
    return class_entity->class_->record;
}
/* The class of an object or of an array's elements, or NULL. */
static inline Entity *get_element_class(const Type *type) {
    type = type_get_innermost_element(type);
    return type->kind == TYPE_RECORD ? get_class_entity(type) : NULL;
}
/* The anonymous union or struct that a field is, or NULL. */
static inline Entity *get_anonymous_class(const Entity *field) {
    bool is_unnamed_class = !field->name && field->type && field->type->kind == TYPE_RECORD;
    return is_unnamed_class && get_class(field->type)->is_anonymous ? get_class_entity(field->type)
                                                                    : NULL;
}
static inline bool has_default_value(const Entity *field) {
    const Entity *anonymous = get_anonymous_class(field);
    return anonymous ? get_definition_data(anonymous)->has_member_initializer
                     : field->field.initializer.syntax != NULL;
}
/* Since C++26, a union's own default constructor and destructor call none of its members'. */
static inline bool skips_variant_members(const Sema *sema, const Entity *class_entity) {
    return class_entity && class_get_record(class_entity)->is_union && sema->language.year >= 2026;
}
static inline Access get_keyword_access(TokenKind keyword) {
    return keyword == TOKEN_PUBLIC    ? ACCESS_PUBLIC
           : keyword == TOKEN_PRIVATE ? ACCESS_PRIVATE
                                      : ACCESS_PROTECTED;
}
static inline bool function_has_flag(const Entity *function, SyntaxFlags flag) {
    const Syntax *declarator =
        function->lazy ? function->lazy->declarator : function->callable->source.declaration.syntax;
    return declarator && (declarator->flags & flag);
}

/* head.c */
/* Makes the class's scope current, and declares its injected-class-name and bases. */
void class_open(Sema *sema, Entity *class_entity, const Syntax *syntax);

/* complete.c */
/* Implicitly, or on its first declaration. */
bool has_defaulted_default_constructor(const Sema *sema, const Entity *class_entity);
bool has_trivial_default_constructor(const Sema *sema, const Entity *class_entity);

/* member.c */
/* A lazy member: declared by name, and not yet elaborated. */
Entity *member_new(Sema *sema, EntityKind kind, const Name *name, const Syntax *specifiers,
                   const Syntax *declarator);
/* Binds it, unless its name conflicts with another member's. */
bool member_bind(Sema *sema, Entity *member, TokenIndex visible_from);

/* friend.c */
void declare_friends(Sema *sema, Entity *class_entity, const Syntax *declaration);
/* Of the list in a FRIENDS. */
void befriend_types(Sema *sema, Entity *class_entity, const Syntax *list);

/* field.c */
void declare_field(Sema *sema, Entity *class_entity, const Syntax *specifiers,
                   const Syntax *declarator, const Type *type);
void declare_anonymous_member(Sema *sema, Entity *class_entity, const Syntax *specifiers,
                              Entity *anonymous);
void class_check_fields(Sema *sema, Entity *class_entity);
/* In order of construction: every virtual base, the other direct bases, and the named members. */
SubobjectList class_get_subobjects(Sema *sema, Entity *class_entity);

/* virtual.c */
void class_find_overrides(Sema *sema, Entity *class_entity);
/* The rules that need a complete class. */
void check_overrider_agrees(Sema *sema, Entity *function);

/* special.c */
void class_select_destructor(Sema *sema, Entity *class_entity);
/* The implicit assignment operators of a class that is not yet complete. */
EntityList declare_assignments_early(Sema *sema, Entity *class_entity);
/* Whether its trailing requires-clause, if it has one, holds. Reports nothing. */
bool special_is_satisfied(Sema *sema, Entity *function);
/* The declared parameter of a copy or move function. */
const Type *special_get_source_type(const Entity *function);
/* Whether a defaulted special member has a type that the implicit one would not. */
bool special_is_misdeclared(Sema *sema, const Entity *function);

/* defaulted.c */
/* A note that explains why a function is deleted, and its cause. */
typedef struct Deletion {
    Loc loc;
    PartialDiagnostic partial;
    Entity *cause; /* another deleted function, or NULL */
    Loc error_loc;
    PartialDiagnostic error; /* or an error; its message may be NULL */
} Deletion;
void function_delete(Sema *sema, Entity *function, Deletion deletion);
/* Because of the error that a trap caught. */
void function_delete_for_error(Sema *sema, Entity *function, const SfinaeTrap *trap);
/* Begins an instantiation context with `function` as the current function. */
bool enter_implicit_function(Sema *sema, InstantiationContext *instantiation, Entity *function,
                             Entity *class_entity);

/* synthesize.c */
typedef struct Synthesis {
    Sema *sema;
    Entity *function;
    Loc loc;
    Operand first, second; /* the object, if it has one, and then the parameters */
} Synthesis;
/* Declares the parameters. */
Synthesis synthesis_begin(Sema *sema, Entity *function);
/* A direct base or field of `object`, in the same category. */
Operand synthesis_access_base(const Synthesis *synthesis, Operand object, const Base *base);
Operand synthesis_access_field(const Synthesis *synthesis, Operand object, const Field *field);
/* The statement that `visit` gives for two objects, or loops that apply it to arrays' elements. */
typedef Stmt *PairVisitor(Synthesis *synthesis, Operand left, Operand right);
Stmt *synthesis_visit_elements(Synthesis *synthesis, Operand left, Operand right,
                               PairVisitor *visit);
void synthesize_special(Sema *sema, Entity *function);

/* inherit.c */
void bind_inherited_constructors(Sema *sema, Entity *class_entity);
/* The constructor by which an inheriting one initializes `base`; NULL if that is by default. */
Entity *find_inherited_constructor(Sema *sema, Entity *constructor, const Base *base);

/* comparison.c */
bool is_comparison_name(const Sema *sema, const Name *name);
bool comparison_check_defaulted(Sema *sema, Entity *function);
Entity *comparison_get_class(const Entity *function);
void resolve_defaulted_comparison(Sema *sema, Entity *function);
bool comparison_may_throw(Sema *sema, Entity *function);
void synthesize_comparison(Sema *sema, Entity *function);
void class_imply_equality(Sema *sema, Entity *class_entity);

/* default_member_init.c */
bool check_member_initializer_now(Sema *sema, Entity *field);

/* property.c */
typedef enum Property {
    PROPERTY_LITERAL,
    PROPERTY_STRUCTURAL,
    PROPERTY_TRIVIALLY_COPYABLE,
    PROPERTY_TRIVIAL,
    PROPERTY_STANDARD_LAYOUT,
    PROPERTY_CONST_DEFAULT_CONSTRUCTIBLE,
    PROPERTY_UNIQUE_BYTES,
} Property;

typedef bool ClassTest(Sema *sema, Entity *class_entity);

/* Runs `test` once for each class, and remembers. False for an incomplete class. */
bool class_has_property(Sema *sema, Entity *class_entity, Property property, ClassTest *test);

#endif
