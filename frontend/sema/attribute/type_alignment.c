/* type_alignment.c: the alignments that typedefs give to types. As in GCC and Clang, one is kept
 * by typedefs, aliases, decltype and typeof, and is lost in a template argument. */
#include "frontend/sema/attribute/attribute.h"

#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/init/convert.h"
#include "frontend/sema/template/template.h"

#include "frontend/sema/attribute/messages.def"

/* Each derivation in a declared type yields a distinct type, so `type` identifies the level. */
typedef struct TypeAlignment {
    const Type *type; /* with no qualifiers */
    uint32_t align;
    const struct TypeAlignment *next; /* hidden by this one if it has the same type */
} TypeAlignment;

struct AlignmentState {
    Map aligned_types; /* each type that some typedef aligns */
    Map declarations;  /* to the TypeAlignments within their types */
    /* Following syntax elaborates its operands again, which may follow theirs. The results are
     * cached until the outermost search ends, to avoid exponential time. */
    struct AlignmentSearch *search;
};

static struct AlignmentState *get_state(Sema *sema) {
    if (!sema->alignments) sema->alignments = ARENA_NEW(sema->arena, struct AlignmentState);
    return sema->alignments;
}

static const Type *strip_qualifiers(const Type *type) {
    return type->qualifiers ? type_with_qualifiers(type, QUAL_NONE) : type;
}

/* What `type` is derived from, or NULL. */
static const Type *get_inner_type(const Type *type) {
    if (type->kind == TYPE_ARRAY) return type->element;
    if (type->kind == TYPE_FUNCTION) return type->signature->result;
    return type_is_any_pointer(type) || type_is_reference(type) ? type->pointee : NULL;
}

/* Nearly always false, which avoids repeating name lookups. */
static bool may_have_alignment(const Sema *sema, const Type *type) {
    if (!sema->alignments || type->has_term) return false;
    for (; type; type = get_inner_type(type))
        if (map_get(&sema->alignments->aligned_types, strip_qualifiers(type))) return true;
    return false;
}

static uint32_t find_alignment(const TypeAlignment *list, const Type *type) {
    for (type = strip_qualifiers(type);; type = strip_qualifiers(type->element)) {
        for (const TypeAlignment *item = list; item; item = item->next)
            if (item->type == type) return item->align;
        if (type->kind != TYPE_ARRAY) return 0;
    }
}

static const TypeAlignment *get_recorded_alignments(const Sema *sema, const void *key) {
    return key && sema->alignments ? map_get(&sema->alignments->declarations, key) : NULL;
}

static const TypeAlignment *add_alignment(Sema *sema, const TypeAlignment *list, const Type *type,
                                          uint32_t align) {
    TypeAlignment item = {strip_qualifiers(type), align, list};
    map_put(sema->arena, &get_state(sema)->aligned_types, item.type, sema);
    return arena_copy(sema->arena, &item, sizeof item);
}

static const TypeAlignment *follow_syntax(Sema *sema, const Syntax *syntax);

static const TypeAlignment *follow_specifiers(Sema *sema, const Syntax *specifiers) {
    const Syntax *name = specifiers ? specifiers->specifiers.type : NULL;
    if (!name) return NULL;
    if (name->kind == SYNTAX_DECLTYPE || name->kind == SYNTAX_TYPEOF)
        return follow_syntax(sema, name->operand);
    if (name->kind != SYNTAX_NAME) return NULL;
    LookupResult found = lookup_name(sema, name, NULL, LOOKUP_ANY, NULL);
    Entity *entity = lookup_get_entity(&found);
    if (entity && entity_is_template(entity, TEMPLATE_ALIAS) && (name->flags & SYN_HAS_ARGUMENTS))
        return get_recorded_alignments(sema, template_find_specialization(sema, entity, name));
    return get_recorded_alignments(sema, entity);
}

static const TypeAlignment *follow_type_id(Sema *sema, const Syntax *type_id) {
    const Syntax *specifiers = type_id->typed.specifiers;
    const TypeAlignment *list = follow_specifiers(sema, specifiers);
    Attributes attributes = {0};
    if (!attribute_list_find(specifiers->specifiers.attributes, ATTRIBUTE_ALIGNED) ||
        !attributes_read(sema, specifiers->specifiers.attributes, &(Entity){ENTITY_ALIAS},
                         &attributes))
        return list;
    const Type *type = elaborate_type(sema, type_id);
    return type && attributes.align ? add_alignment(sema, list, type, attributes.align) : list;
}

/* Arithmetic keeps what both operands have, or what a pointer operand has. */
static const TypeAlignment *follow_operands(Sema *sema, const Syntax *left, const Syntax *right) {
    const TypeAlignment *first = follow_syntax(sema, left), *second = follow_syntax(sema, right);
    if (first == second) return first;
    const Type *type = elaborate_unevaluated(sema, first ? left : right).type;
    return type && get_inner_type(type) ? (first ? first : second) : NULL;
}

static const TypeAlignment *follow_binary(Sema *sema, const Syntax *syntax) {
    if (syntax->op == TOKEN_COMMA || syntax->op == TOKEN_DOT_STAR || syntax->op == TOKEN_ARROW_STAR)
        return follow_syntax(sema, syntax->pair.right);
    if (syntax->op == TOKEN_EQUAL) return follow_syntax(sema, syntax->pair.left);
    return follow_operands(sema, syntax->pair.left, syntax->pair.right);
}

static const TypeAlignment *follow_call(Sema *sema, const Syntax *syntax) {
    const Expr *call = elaborate_unevaluated(sema, syntax).expr;
    if (call && call->kind == EXPR_CALL && call->call.callee->kind == EXPR_FUNCTION)
        return get_recorded_alignments(sema, call->call.callee->function->origin.entity);
    return syntax->kind == SYNTAX_CALL
               ? follow_syntax(sema, syntax->pair.left)
               : follow_operands(sema, syntax->pair.left, syntax->pair.right);
}

/* The alignments of the declaration from which a TYPE_ID or an expression takes its type. */
static const TypeAlignment *follow_syntax(Sema *sema, const Syntax *syntax) {
    if (!syntax || !sema_can_recurse(sema, sema_loc(sema, syntax))) return NULL;
    switch (syntax->kind) {
    case SYNTAX_TYPE_ID: return follow_type_id(sema, syntax);
    case SYNTAX_GROUP:
    case SYNTAX_PREFIX:
    case SYNTAX_POSTFIX: return follow_syntax(sema, syntax->operand);
    case SYNTAX_CAST:
    case SYNTAX_CONSTRUCT: return follow_syntax(sema, syntax->pair.left);
    case SYNTAX_BINARY: return follow_binary(sema, syntax);
    case SYNTAX_CONDITIONAL:
        return follow_operands(
            sema, syntax->choice.if_true ? syntax->choice.if_true : syntax->choice.condition,
            syntax->choice.if_false);
    case SYNTAX_CALL:
    case SYNTAX_SUBSCRIPT: return follow_call(sema, syntax);
    case SYNTAX_NAME:
    case SYNTAX_MEMBER: {
        Operand operand = elaborate_unevaluated(sema, syntax);
        if (operand.kind == OPERAND_FUNCTIONS)
            return get_recorded_alignments(sema, lookup_get_entity(&operand.functions->found));
        const Entity *named = operand.kind == OPERAND_VALUE ? operand.named : NULL;
        while (named && named->kind == ENTITY_FIELD && named->field.anonymous)
            named = named->field.inner;
        return get_recorded_alignments(sema, named);
    }
    default: return NULL;
    }
}

typedef struct CachedAlignments {
    const Scope *scope;
    const TypeAlignment *list;
} CachedAlignments;

typedef struct AlignmentSearch {
    const InstantiationContext
        *instantiation; /* another one may reuse the addresses of transient syntax */
    Arena arena;
    Map cache; /* by Syntax */
} AlignmentSearch;

/* The syntax has been elaborated already, so any error in it was reported then. */
static const TypeAlignment *follow_in_search(Sema *sema, AlignmentSearch *search,
                                             const Syntax *syntax) {
    const CachedAlignments *cached = map_get(&search->cache, syntax);
    if (cached && cached->scope == sema->env.scope) return cached->list;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    CachedAlignments entry = {sema->env.scope, syntax->kind == SYNTAX_SPECIFIERS
                                                   ? follow_specifiers(sema, syntax)
                                                   : follow_syntax(sema, syntax)};
    sfinae_trap_end(sema, &trap);
    map_put(&search->arena, &search->cache, syntax,
            arena_copy(&search->arena, &entry, sizeof entry));
    return entry.list;
}

static const TypeAlignment *follow_without_errors(Sema *sema, const Syntax *syntax) {
    struct AlignmentState *state = get_state(sema);
    AlignmentSearch *outer = state->search;
    if (outer && outer->instantiation == sema->instantiation)
        return follow_in_search(sema, outer, syntax);
    AlignmentSearch search = {sema->instantiation, {&sema->context->memory}};
    state->search = &search;
    const TypeAlignment *list = follow_in_search(sema, &search, syntax);
    state->search = outer;
    arena_free(&search.arena);
    return list;
}

static bool check_array_elements(Sema *sema, const TypeAlignment *list, const Type *type, Loc loc) {
    for (; type; type = get_inner_type(type)) {
        if (type->kind != TYPE_ARRAY || type->has_term || !type_is_complete(type->element))
            continue;
        uint32_t align = find_alignment(list, type->element);
        if (!align) align = type_align(type->element);
        if (type_get_size(type->element) % align)
            return sema_error(sema, loc,
                              PARTIAL_DIAGNOSTIC(msg_element_alignment, arg_type(type->element),
                                                 arg_unsigned(align)));
    }
    return true;
}

bool record_type_alignments(Sema *sema, const void *key, const Type *type, uint32_t own_align,
                            const Syntax *specifiers, Loc loc) {
    const TypeAlignment *list = specifiers && may_have_alignment(sema, type)
                                    ? follow_without_errors(sema, specifiers)
                                    : NULL;
    if ((list || type->kind == TYPE_ARRAY) && !check_array_elements(sema, list, type, loc))
        return false;
    if (own_align) list = add_alignment(sema, list, type, own_align);
    if (list) map_put(sema->arena, &sema->alignments->declarations, key, (void *)list);
    return true;
}

uint32_t get_declared_type_alignment(Sema *sema, const Entity *entity) {
    const TypeAlignment *list = get_recorded_alignments(sema, entity);
    return list ? find_alignment(list, entity->type) : 0;
}

void merge_type_alignments(Sema *sema, const Entity *earlier, const Entity *later) {
    if (get_declared_type_alignment(sema, later) > get_declared_type_alignment(sema, earlier))
        map_put(sema->arena, &sema->alignments->declarations, earlier,
                (void *)get_recorded_alignments(sema, later));
}

uint32_t get_written_type_alignment(Sema *sema, const Syntax *syntax, const Type *type) {
    bool has_attributes =
        syntax->kind == SYNTAX_TYPE_ID && syntax->typed.specifiers->specifiers.attributes;
    if (!has_attributes && !may_have_alignment(sema, type)) return 0;
    return find_alignment(follow_without_errors(sema, syntax), type);
}
