/* declare.h: declarations, in every kind of scope.
 *
 * A declaration is first named, which its syntax alone decides, and then resolved. In a templated
 * class the second step is deferred until lookup finds the name; elsewhere it follows at once. A
 * declaration with an error still declares its name, as invalid, to suppress follow-on errors. */
#ifndef FRONTEND_SEMA_DECL_DECLARE_H
#define FRONTEND_SEMA_DECL_DECLARE_H

#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/init/initialize.h"

/* Declares the predefined entities, such as operator new and __int128_t. */
void declare_predefined(Sema *sema);
/* At the end of a unit of C: each variable defined with no initializer needs a complete type. */
void finish_tentative_definitions(Sema *sema);

/* At the end of a unit: reports an odr-used function that has no definition, if its type has no
 * linkage, [basic.link]. */
void check_used_function_is_definable(Sema *sema, const Entity *function);
/* [basic.def.odr]: a unit that odr-uses an inline variable must define it. The first records a use
 * of one that has no definition yet; the second, at the end of the unit, reports. */
void record_inline_variable_use(Sema *sema, Entity *variable);
void check_inline_variables_are_defined(Sema *sema);
/* Any whole declaration, in the current scope. In a class it goes to class_declare_member, and a
 * TEMPLATE or INSTANTIATION to template/. */
void declare(Sema *sema, const Syntax *declaration);

/* A USING or USING_ENUM, in a class too. */
void declare_using(Sema *sema, const Syntax *declaration);

/* A DECLARATION outside classes and templates, a declarator at a time, since its initializer can
 * only be parsed once its name is declared. Start with only `specifiers` set. */
typedef struct DeclGroupState {
    const Syntax *specifiers;
    const Type *type;    /* of the specifiers, once elaborated */
    const Type *deduced; /* what the placeholder was deduced as in the previous declarator */
    bool has_type;
} DeclGroupState;

/* A DECLARATION of a namespace or a block. The rest of it is read from `parser`, unless that is
 * NULL. */
void declare_simple(Sema *sema, const Syntax *declaration, Parser *parser);
/* One of its declarators, with the initializer. Never NULL. */
Entity *declare_init_declarator(Sema *sema, DeclGroupState *group, const Syntax *declarator,
                                Parser *parser);

/* Never NULL. A function's body is already in the declarator, and is defined here or deferred. */
Entity *declare_begin(Sema *sema, DeclGroupState *group, const Syntax *declarator);
/* Initializes it from its initializer, or by default. In a body, emits the statement. */
void declare_finish(Sema *sema, DeclGroupState *group, Entity *entity, const Syntax *declarator);
/* The same from operands, as for a range-based for. `declarator` may hold BINDINGS. */
void declare_finish_from_operands(Sema *sema, Entity *entity, const Syntax *declarator,
                                  Initializer init);
/* An automatic variable that no name finds; `type` may hold a placeholder. Initialize it with
 * declare_finish_from_operands and a NULL declarator. */
Entity *declare_unnamed_variable(Sema *sema, const char *label, const Type *type, TokenIndex at);

/* Elaborates a lazy entity, in its own instantiation context if it is templated. False if it is
 * invalid. */
bool entity_resolve(Sema *sema, Entity *entity, Loc use);

/* Gives a function entity its type, parameters, flags and node from its syntax, in the current
 * scope and under the current trap. Binds no name and looks for no earlier declaration: this is the
 * step that members, friends, lambdas and substitution share. It recognizes constructors,
 * destructors and conversion functions by the entity's name. */
bool function_elaborate(Sema *sema, Entity *function, const Syntax *specifiers,
                        const Syntax *declarator);
/* Likewise for a variable of static storage: its type and node, with the initializer deferred. */
bool variable_elaborate(Sema *sema, Entity *variable, const Syntax *specifiers,
                        const Syntax *declarator);
/* Of a member function with this name; FUNCTION_METHOD unless it is a constructor or destructor. */
FunctionKind get_function_kind(const Sema *sema, const Name *name);
/* The name that a DECLARATOR declares in `owner` (a class, or NULL); see special_names.h. */
const Name *get_declarator_name(Sema *sema, const Syntax *specifiers, const Syntax *declarator,
                                const Entity *owner);
/* A function with no syntax, not yet bound to a name. */
Entity *function_new_implicit(Sema *sema, Entity *parent, const Name *name, FunctionKind kind,
                              const Type *type, TokenIndex at);
/* Declares a friend function that is no template, or finds the one that it names. NULL on failure
 * and in a pattern. The caller adds it to `friends`, and has a body checked when that is due. */
Entity *declare_friend_function(Sema *sema, const Syntax *specifiers, const Syntax *declarator);

/* The entity whose parameters hold the default arguments for a call of `function` that lookup found
 * as `match`: `function` itself, unless that was a block-scope declaration, [dcl.fct.default]. */
Entity *get_default_argument_source(Sema *sema, Entity *function, FoundDecl match);
/* Elaborates and evaluates a deferred initializer, if there is one. */
bool variable_require_initializer(Sema *sema, Entity *variable, Loc use);
/* Resolves the exception specification, after which the entity's type has it. */
bool function_is_noexcept(Sema *sema, Entity *function, Loc use);

/* A namespace definition; NULL names the unnamed one. Makes its scope current until scope_pop. */
void namespace_enter(Sema *sema, const Name *name, bool is_inline, TokenIndex at);

/* An ENUM as the parser reads it. enum_begin makes its scope current; enum_end leaves it. In a
 * dependent scope the enumerators are only named. */
Entity *enum_begin(Sema *sema, const Syntax *syntax);
void enum_add_enumerator(Sema *sema, Entity *enumeration, const Syntax *enumerator);
void enum_end(Sema *sema, Entity *enumeration, const Syntax *syntax);

#endif
