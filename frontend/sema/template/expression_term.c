/* expression_term.c: the form in which dependent expressions are compared, [temp.over.link].
 *
 * Nothing is checked here: what cannot be resolved is taken as it is written, and substitution will
 * report it. */
#include "frontend/sema/template/internal.h"

static const TemplateTerm *encode_syntax(Sema *sema, const Syntax *syntax);

static const TemplateTerm *encode_pack(Sema *sema, const Syntax *name, const Entity *pack);

/* [temp.deduct.general]: substitution stops at the first element that fails, so the later ones
 * instantiate nothing. The packs themselves then represent those elements. */
static void encode_elements(Sema *sema, ScopedSyntaxList elements, TermList *terms) {
    Scope *scope = sema->env.scope;
    for (uint32_t i = 0; i < elements.count; ++i) {
        ScopedSyntax element = elements.items[i];
        sema->env.scope = element.scope;
        SfinaeTrap trap;
        sfinae_trap_begin(sema, &trap);
        const TemplateTerm *term = encode_syntax(sema, element.syntax);
        bool is_suspended = element_is_suspended(element);
        scratch_push(sema, terms, is_suspended ? term_make_expansion(sema, term) : term);
        if (sfinae_trap_end(sema, &trap) || is_suspended) continue;
        EntityList packs = element.scope->expansion.packs;
        for (uint32_t j = 0; j < packs.count; ++j)
            scratch_push(sema, terms, encode_pack(sema, element.syntax, packs.items[j]));
        break;
    }
    sema->env.scope = scope;
}

static void encode_list(Sema *sema, const Syntax *list, TermList *terms) {
    FOR_SYNTAX (item, list) {
        ScopedSyntaxList elements = {0};
        if (item->kind == SYNTAX_EXPANSION &&
            expand_pattern(sema, item->operand, &elements) != EXPANSION_FAILED)
            encode_elements(sema, elements, terms);
        else
            scratch_push(sema, terms, encode_syntax(sema, item));
    }
}

static const TemplateTerm *finish_node(Sema *sema, const Syntax *syntax, TemplateTerm node) {
    SyntaxFlags flags = syntax->flags & ~(SYN_TEMPLATE_KEYWORD | SYN_TYPENAME);
    node.kind = TERM_EXPRESSION;
    node.argument_kind = TEMPLATE_ARGUMENT_VALUE;
    node.is_dependent = true;
    if (!node.tag) node.tag = flags << 20 | (uint64_t)syntax->op << 10 | syntax->kind;
    node.excerpt = &(Excerpt){sema, {syntax, sema->env.scope}};
    return term_intern(sema, &node);
}

static const TemplateTerm *encode_children(Sema *sema, const Syntax *syntax, int first,
                                           TemplateTerm node) {
    for (int i = first; i < syntax_get_child_count(syntax->kind); ++i) {
        TermList list = {0};
        encode_list(sema, syntax->children[i], &list);
        scratch_push(sema, &node.children,
                     list.count == 1 ? list.items[0] : term_make_node(sema, TAG_LIST, list));
    }
    return finish_node(sema, syntax, node);
}

/* Parameters of the same type are equivalent here, so the term has no parameter index. */
static const TemplateTerm *encode_parameter(Sema *sema, const Syntax *name, Entity *variable) {
    if (variable->lazy) entity_resolve(sema, variable, sema_loc(sema, name));
    return finish_node(sema, name,
                       (TemplateTerm){.tag = TAG_FUNCTION_PARAMETER, .type = variable->type});
}

static const TemplateTerm *encode_pack(Sema *sema, const Syntax *name, const Entity *pack) {
    if (pack->pack.argument) return pack->pack.argument;
    TermList elements = {0};
    for (uint32_t i = 0; i < pack->pack.elements.count; ++i)
        scratch_push(sema, &elements, encode_parameter(sema, name, pack->pack.elements.items[i]));
    if (pack->pack.pattern)
        scratch_push(sema, &elements,
                     term_make_expansion(sema, encode_parameter(sema, name, pack->pack.pattern)));
    return term_make_node(sema, TAG_LIST, elements);
}

/* A function is identified by its name alone, since later declarations may add to its overloads. */
static const TemplateTerm *encode_name(Sema *sema, const Syntax *name) {
    TemplateTerm node = {.name = name->name};
    const Scope *scope = NULL;
    Entity *entity = name->id.qualifier ? NULL : find_local(sema, name->name, name->at, &scope);
    if (entity && entity->kind == ENTITY_PACK) {
        Entity *element = pack_find_current_element(sema, entity);
        if (!element) return encode_pack(sema, name, entity);
        entity = element;
    }
    if (entity && scope->kind == SCOPE_TEMPLATE) {
        if (!(name->flags & SYN_HAS_ARGUMENTS)) return get_bound_argument(entity);
        node.name = NULL;
        scratch_push(sema, &node.children, get_bound_argument(entity));
    } else if (entity && entity->kind == ENTITY_VARIABLE && entity->variable->is_parameter) {
        return encode_parameter(sema, name, entity);
    } else if (entity && scope->kind == SCOPE_CLASS) {
        node.type = scope->entity->type;
    } else if (entity) {
        node.entity = entity;
    } else {
        Qualifier qualifier = elaborate_qualifier(sema, name->id.qualifier, NULL);
        node.type = qualifier.type;
        LookupResult found = {0};
        if (!qualifier.type) found = lookup_name(sema, name, NULL, LOOKUP_ANY, NULL);
        entity = lookup_get_entity(&found);
        if (entity) node.entity = entity_is_overloadable(entity) ? qualifier.owner : entity;
    }
    return encode_children(sema, name, 1, node);
}

static const TemplateTerm *encode_member(Sema *sema, const Syntax *syntax) {
    const Syntax *member = syntax->pair.right;
    TemplateTerm node = {0};
    scratch_push(sema, &node.children, encode_syntax(sema, syntax->pair.left));
    scratch_push(sema, &node.children,
                 member->flags & SYN_DESTRUCTOR && member->name
                     ? encode_name(sema, member)
                     : encode_children(sema, member, 0, (TemplateTerm){.name = member->name}));
    return finish_node(sema, syntax, node);
}

static const TemplateTerm *encode_type(Sema *sema, const Syntax *type_id) {
    const TemplateTerm *template_term = resolve_template_template_argument(sema, type_id, false);
    if (template_term) return template_term;
    const Type *type = elaborate_type(sema, type_id);
    return type ? term_make_type(sema, type) : encode_children(sema, type_id, 0, (TemplateTerm){0});
}

static const TemplateTerm *encode_fold(Sema *sema, const Syntax *fold) {
    TemplateTerm node = {0};
    for (int i = 0; i < 2; ++i) {
        Syntax expansion = {SYNTAX_EXPANSION, .at = fold->at, .operand = fold->children[i]};
        bool is_pack = syntax_has_unexpanded_pack(sema, expansion.operand);
        TermList list = {0};
        if (expansion.operand) encode_list(sema, is_pack ? &expansion : expansion.operand, &list);
        scratch_push(sema, &node.children, term_make_node(sema, TAG_LIST, list));
    }
    return finish_node(sema, fold, node);
}

static const TemplateTerm *encode_requires(Sema *sema, const Syntax *syntax) {
    Scope *scope = sema->env.scope;
    scope_push(sema, SCOPE_PROTOTYPE, NULL);
    ParameterList params = {0};
    declare_parameters(sema, syntax->pair.left, &params);
    const TemplateTerm *term = encode_children(sema, syntax, 1, (TemplateTerm){0});
    sema->env.scope = scope;
    return term;
}

static const TemplateTerm *encode_syntax(Sema *sema, const Syntax *syntax) {
    if (!sema_can_recurse(sema, sema_loc(sema, syntax)))
        return term_make_node(sema, TAG_UNKNOWN, (TermList){0});
    switch (syntax->kind) {
    case SYNTAX_NAME: return encode_name(sema, syntax);
    case SYNTAX_MEMBER: return encode_member(sema, syntax);
    case SYNTAX_TYPE_ID: return encode_type(sema, syntax);
    case SYNTAX_FOLD: return encode_fold(sema, syntax);
    case SYNTAX_REQUIRES: return encode_requires(sema, syntax);
    case SYNTAX_DECLARATOR: return encode_children(sema, syntax, 1, (TemplateTerm){0});
    case SYNTAX_PACK_SIZE: {
        const Entity *pack = find_named_pack(sema, syntax_get_lone_name(syntax->operand));
        if (!pack) break;
        const TemplateTerm *elements = encode_pack(sema, syntax->operand, pack);
        return finish_node(sema, syntax, (TemplateTerm){.children = {&elements, 1}});
    }
    case SYNTAX_LITERAL:
        return finish_node(sema, syntax,
                           (TemplateTerm){.name = sema_token(sema, syntax->at)->spelling});
    case SYNTAX_LAMBDA:
    case SYNTAX_STATEMENTS:
        return finish_node(sema, syntax, (TemplateTerm){.tag = (uintptr_t)syntax});
    default: break;
    }
    return encode_children(sema, syntax, 0, (TemplateTerm){.name = syntax->name});
}

const TemplateTerm *term_make_expression(Sema *sema, const Syntax *expression) {
    while (expression->kind == SYNTAX_GROUP && expression->operand->kind == SYNTAX_NAME)
        expression = expression->operand;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const TemplateTerm *term = encode_syntax(sema, expression);
    sfinae_trap_end(sema, &trap);
    arena_rewind(get_scratch_arena(sema), mark);
    return term;
}

const Type *make_dependent_type(Sema *sema, const Syntax *syntax) {
    return make_term_type(sema, term_make_expression(sema, syntax));
}

const Type *make_dependent_attributed_type(Sema *sema, const Type *type, const Name *name,
                                           const Syntax *argument) {
    const TemplateTerm *value = argument ? term_make_expression(sema, argument) : NULL;
    TemplateTerm node = {TERM_EXPRESSION,
                         TEMPLATE_ARGUMENT_VALUE,
                         true,
                         .tag = TAG_LIST,
                         .type = type,
                         .name = name,
                         .children = {&value, value != NULL, 1}};
    return make_term_type(sema, term_intern(sema, &node));
}

bool make_argument_terms(Sema *sema, const Syntax *list, TermList *arguments) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    encode_list(sema, list, arguments);
    sfinae_trap_end(sema, &trap);
    return !sema->errors.is_stopped || sema_fail(sema);
}
