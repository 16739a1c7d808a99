/* syntax.h: the syntax tree of declarations, statements and expressions.
 *
 * One tree is elaborated once for each scope that needs it, so a node holds nothing that depends on
 * template arguments. Every child is the head of a list linked by `next`, so any tree can be walked
 * through `children`. A node has room for only as many as its row in syntax.def says. */
#ifndef FRONTEND_SYNTAX_SYNTAX_H
#define FRONTEND_SYNTAX_SYNTAX_H

#include "frontend/lex/token.h"

typedef enum SyntaxKind {
#define SYNTAX(kind, children) SYNTAX_##kind,
#include "frontend/syntax/syntax.def"
#undef SYNTAX
} SyntaxKind;

typedef uint64_t SyntaxFlags;
#define SYN_BIT(number) ((SyntaxFlags)1 << (number))

/* Specifiers and qualifiers. */
#define SYN_CONST SYN_BIT(0)
#define SYN_VOLATILE SYN_BIT(1)
#define SYN_ATOMIC SYN_BIT(2)
#define SYN_TYPEDEF SYN_BIT(3)
#define SYN_STATIC SYN_BIT(4)
#define SYN_EXTERN SYN_BIT(5)
#define SYN_THREAD_LOCAL SYN_BIT(6)
#define SYN_REGISTER SYN_BIT(7)
#define SYN_MUTABLE SYN_BIT(8)
#define SYN_INLINE SYN_BIT(9)
#define SYN_VIRTUAL SYN_BIT(10)
#define SYN_EXPLICIT SYN_BIT(11)
#define SYN_FRIEND SYN_BIT(12)
#define SYN_CONSTEXPR SYN_BIT(13)
#define SYN_CONSTEVAL SYN_BIT(14)
#define SYN_CONSTINIT SYN_BIT(15)
#define SYN_SIGNED SYN_BIT(16)
#define SYN_UNSIGNED SYN_BIT(17)
#define SYN_SHORT SYN_BIT(18)
#define SYN_LONG SYN_BIT(19)
#define SYN_LONG_LONG SYN_BIT(20) /* with SYN_LONG */
#define SYN_COMPLEX SYN_BIT(21)
#define SYN_RESTRICT SYN_BIT(22)
#define SYN_GNU_THREAD SYN_BIT(60) /* in C++, with SYN_THREAD_LOCAL: it is spelt `__thread` */
#define SYN_NORETURN SYN_BIT(61)
#define SYN_AUTO SYN_BIT(62) /* C's storage class, beside a type */
/* The decl-specifiers that are no type-specifiers. */
#define SYN_NON_TYPE_SPECIFIERS                                                              \
    (SYN_TYPEDEF | SYN_STATIC | SYN_EXTERN | SYN_THREAD_LOCAL | SYN_REGISTER | SYN_MUTABLE | \
     SYN_INLINE | SYN_VIRTUAL | SYN_EXPLICIT | SYN_FRIEND | SYN_CONSTEXPR | SYN_CONSTEVAL |  \
     SYN_CONSTINIT)
/* Names. */
#define SYN_OPERATOR SYN_BIT(23) /* begins with that keyword, whatever follows */
#define SYN_HAS_ARGUMENTS SYN_BIT(24)
#define SYN_TEMPLATE_KEYWORD SYN_BIT(25)
#define SYN_TYPENAME SYN_BIT(26)
#define SYN_DESTRUCTOR SYN_BIT(27)
/* Declarators and classes. */
#define SYN_PACK SYN_BIT(28)
#define SYN_OVERRIDE SYN_BIT(29)
#define SYN_FINAL SYN_BIT(30)
#define SYN_PURE SYN_BIT(31)
#define SYN_DEFAULTED SYN_BIT(32)
#define SYN_DELETED SYN_BIT(33)
#define SYN_EQUALS SYN_BIT(34)
#define SYN_VARIADIC SYN_BIT(35)
#define SYN_NOEXCEPT SYN_BIT(36)
#define SYN_THIS SYN_BIT(37)
#define SYN_SCOPED SYN_BIT(38)
#define SYN_HAS_BODY SYN_BIT(39) /* also of a DECLARATOR that defines a function */
#define SYN_ALONE SYN_BIT(40)
#define SYN_ASM_LABEL SYN_BIT(63)
/* Expressions. */
#define SYN_GLOBAL SYN_BIT(41)
#define SYN_ARRAY SYN_BIT(42)
/* Of a FUNCTION in C before C23: its parameters, if it has any, came as a list of names. */
#define SYN_NO_PROTOTYPE SYN_BIT(43)
/* Statements. */
#define SYN_TYPE_LOOKUP \
    SYN_BIT(52) /* a NAME before `::` or after a class-key, which no variable or function hides */
#define SYN_UNBRACED SYN_BIT(44) /* a BLOCK that is a substatement without braces */
#define SYN_NEGATED SYN_BIT(45)  /* if !consteval */
#define SYN_RANGE SYN_BIT(46)    /* the DECLARATOR of a range-based for; a FOR that may be one */
#define SYN_INSTANTIATED                                                    \
    SYN_BIT(47) /* a statement that has a typed tree; set only for coverage \
                 */
/* Of a DECLARATION whose initializers and later declarators are read by read_* of parse.h. */
#define SYN_INCOMPLETE SYN_BIT(51)
/* TOKENS. */
#define SYN_COMPLETE_CLASS SYN_BIT(48) /* a complete-class context, [class.mem.general] */
#define SYN_PARSED SYN_BIT(49)
#define SYN_INVALID SYN_BIT(50) /* the parse reported an error */

/* [temp.dep.expr], [temp.dep.constexpr]. Each implies the one before it. */
typedef enum Dependence {
    DEPENDENCE_NONE,
    DEPENDENCE_VALUE,
    DEPENDENCE_TYPE, /* a type-dependent expression, or a dependent type */
} Dependence;

typedef struct Scope Scope; /* sema's; opaque to the parser */
typedef struct Syntax Syntax;

struct Syntax {
    SyntaxKind kind : 8;
    bool is_dependent_in_definition : 1; /* a cache of bind/dependence.c; false if unknown */
    Dependence dependence : 6; /* in the template's definition; valid with `has_dependence` */
    bool has_dependence : 1;
    TokenKind op : 16; /* in SPECIFIERS, the type keyword (INT, CHAR, ...) or END */
    TokenIndex at;     /* where a diagnostic points, and from where a name is looked up */
    TokenRange range;
    SyntaxFlags flags;
    const Name *name;
    Syntax *next;
    union {
        Syntax *children[6];
        Syntax *operand;
        struct {
            Syntax *left, *right;
        } pair;
        struct {
            Syntax *qualifier, *arguments, *type;
        } id;
        struct {
            Syntax *type, *attributes, *explicit_condition;
        } specifiers;
        struct {
            Syntax *name, *attributes, *bases, *members;
        } tag;
        struct {
            Syntax *specifiers, *declarator;
        } typed;
        struct {
            Syntax *name, *derivations, *attributes, *constraint, *initializer, *width;
        } declarator;
        struct {
            Syntax *parameters, *exception, *trailing_type;
        } function;
        struct {
            Syntax *parameters, *constraint, *declaration;
        } head;
        struct {
            Syntax *condition, *if_true, *if_false;
        } choice;
        struct {
            Syntax *placement, *type, *initializer;
        } allocation;
        struct {
            Syntax *captures, *call;
        } lambda;
        struct {
            Syntax *init, *condition, *if_true, *if_false;
        } selection;
        struct {
            Syntax *init, *condition, *step, *body;
        } control;
        struct {
            Syntax *text, *outputs, *inputs, *labels;
        } assembly;
        struct {
            Syntax *parsed; /* with SYN_PARSED; no child, so that no walk enters it by accident */
            Scope *scope;   /* that contains the tokens */
        } deferred;
    };
};

#define FOR_SYNTAX(item, list) for (const Syntax *item = (list); item; item = item->next)

Syntax *syntax_new(Arena *arena, SyntaxKind kind, TokenIndex at);
/* The same node with no `next`; the children are shared. */
Syntax *syntax_copy(Arena *arena, const Syntax *syntax);
int syntax_get_child_count(SyntaxKind kind);
uint32_t syntax_count_list(const Syntax *list);
/* The FUNCTION that makes a DECLARATOR declare a function, or NULL. */
const Syntax *syntax_get_function(const Syntax *declarator);

static inline const Syntax *syntax_skip_parentheses(const Syntax *syntax) {
    while (syntax->kind == SYNTAX_GROUP) syntax = syntax->operand;
    return syntax;
}

/* The DECLARATION of a LAMBDA's operator(). */
const Syntax *syntax_get_call_declaration(const Syntax *lambda);

#endif
