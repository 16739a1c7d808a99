/* guide.c: the guides of a template, and the choice among them. */
#include "frontend/sema/template/guide.h"

#include "frontend/sema/expr/constant.h"
#include "frontend/sema/overload/overload.h"
#include "frontend/sema/reachability.h"

struct Guides {
    TemplateList declared;
    EntityList implicit;
    const TemplateDeclaration *implicit_from; /* the definition, if there was one by then */
};

static struct Guides *get_guides(Sema *sema, Template *template_) {
    if (!template_->guides) template_->guides = ARENA_NEW(sema->arena, struct Guides);
    return template_->guides;
}

Template *guide_new(Sema *sema, const TemplateDeclaration *declaration, Guide guide) {
    TemplateDeclaration own = *declaration;
    TokenIndex at = own.declarator->at;
    if (!own.head) own.head = syntax_new(sema->arena, SYNTAX_TEMPLATE, at);
    Template *template_ =
        template_new(sema, TEMPLATE_FUNCTION, sema->names.deduction_guide, at, &own);
    template_->entity->parent = NULL;
    template_->entity->access = ACCESS_PUBLIC;
    template_->entity->name = guide.owner->entity->name;
    template_->guide = arena_copy(sema->arena, &guide, sizeof guide);
    return template_;
}

/* [temp.deduct.guide] */
static void check_guide(Sema *sema, Template *guide, TemplateList earlier_guides) {
    const Syntax *declarator = guide->first.declarator;
    Loc loc = entity_get_loc(sema, guide->entity);
    SyntaxFlags forbidden = SYN_NON_TYPE_SPECIFIERS & ~SYN_EXPLICIT;
    const Entity *pattern = template_get_function_pattern(sema, guide->entity);
    if (!pattern ||
        !specifiers_forbid(sema, guide->first.specifiers, forbidden, "a deduction guide", loc))
        return;
    if (is_qualified_function(pattern->type) ||
        get_flag_qualifiers(get_specifier_flags(guide->first.specifiers)))
        sema_error(sema, sema_loc(sema, declarator), PARTIAL_DIAGNOSTIC(msg_guide_qualified));
    bool is_template = guide->first.head->head.parameters != NULL;
    for (uint32_t i = 0; i < earlier_guides.count; ++i) {
        Entity *earlier = earlier_guides.items[i]->entity;
        if (!earlier->is_system &&
            (is_template ? function_templates_are_equivalent(sema, earlier, guide->entity)
                         : function_templates_correspond(sema, earlier, guide->entity)))
            report_conflict(sema, loc,
                            PARTIAL_DIAGNOSTIC(msg_guide_redeclared, arg_name(earlier->name)),
                            earlier);
    }
}

void guide_declare(Sema *sema, const TemplateDeclaration *declaration) {
    const Syntax *id = get_declaration_id(declaration);
    LookupResult found = lookup_unqualified(sema, id->name, id->at, LOOKUP_TYPE);
    const Entity *named = lookup_get_entity(&found);
    if (!named || !entity_is_template(named, TEMPLATE_CLASS)) {
        sema_error(sema, sema_loc(sema, id),
                   PARTIAL_DIAGNOSTIC(msg_guide_without_template, arg_name(id->name)));
        return;
    }
    const Syntax *declarator = declaration->declarator;
    if (declarator->flags & (SYN_HAS_BODY | SYN_DEFAULTED | SYN_DELETED))
        sema_error(sema, sema_loc(sema, id), PARTIAL_DIAGNOSTIC(msg_guide_defined));
    const Entity *lexical_scope = scope_get_declaration_target(sema->env.scope)->entity;
    if (named->parent != lexical_scope &&
        !(named->parent->is_inline && named->parent->parent == lexical_scope))
        sema_error(sema, sema_loc(sema, id),
                   PARTIAL_DIAGNOSTIC(msg_guide_scope, arg_entity(named)));
    Template *guide = guide_new(sema, declaration, (Guide){GUIDE_AS_WRITTEN, named->template_});
    TemplateList *declared = &get_guides(sema, named->template_)->declared;
    if (!guide->entity->is_system && !sema->instantiation) check_guide(sema, guide, *declared);
    vec_push(sema->arena, declared, guide);
}

static bool is_specialization_of(const Type *type, const Entity *primary) {
    const TemplateTerm *term = type_as_term(type, TERM_SPECIALIZATION);
    if (term) return term->children.items[0]->entity == primary;
    const Specialization *id =
        type->kind == TYPE_RECORD ? get_class_entity(type)->specialization : NULL;
    return id && id->primary == primary;
}

Entity *guide_elaborate(Sema *sema, const Template *guide) {
    const Syntax *specifiers = guide->first.specifiers, *declarator = guide->first.declarator;
    const Type *result = guide->guide->result;
    Prototype prototype = {0};
    sema->env.skips_access_checks |= result != NULL; /* a constructor has access to its class */
    const Type *type =
        elaborate_declarator(sema, result ? result : sema_get_basic_type(sema, BASIC_VOID),
                             declarator, NULL, &prototype);
    if (!type) return NULL;
    if (!is_specialization_of(type->signature->result, guide->guide->owner->entity))
        return sema_error(
                   sema, sema_loc(sema, declarator),
                   PARTIAL_DIAGNOSTIC(msg_guide_result, arg_entity(guide->guide->owner->entity))),
               NULL;
    Entity *function = function_new_implicit(sema, NULL, guide->entity->name, FUNCTION_FREE, type,
                                             guide->entity->at);
    Callable *callable = function->callable;
    callable->params = prototype.params;
    callable->source.prototype = prototype.scope;
    callable->source.declaration = (ScopedSyntax){declarator, sema->env.scope};
    callable->source.specifiers = specifiers;
    callable->is_deduction_guide = true;
    callable->is_implicit = false;
    callable->guide_origin = guide->guide->origin;
    const Syntax *condition = specifiers ? specifiers->specifiers.explicit_condition : NULL;
    callable->is_explicit = (get_specifier_flags(specifiers) & SYN_EXPLICIT) && !condition;
    if (!condition || syntax_is_dependent(sema, condition)) return function;
    return elaborate_bool_constant(sema, condition, true, "explicit condition",
                                   &callable->is_explicit)
               ? function
               : NULL;
}

Entity *guide_specialize(Sema *sema, Template *guide, TermList deduced, Loc loc) {
    if (guide->guide->kind == GUIDE_FOR_ALIAS)
        return alias_guide_specialize(sema, guide, deduced, loc);
    uint32_t count = guide->guide->first_forwarding;
    TemplateArgumentConverter converter = argument_converter_begin(sema, guide->guide->owner, loc);
    if (!argument_converter_add_deduced(&converter, (TermList){deduced.items, count})) return NULL;
    Template *inner = guide_bind_class_arguments(sema, guide, converter.arguments, loc);
    return inner ? function_specialize(sema, inner,
                                       (TermList){deduced.items + count, deduced.count - count},
                                       NULL, loc)
                 : NULL;
}

static Entity *get_underlying_class_template(const Type *type) {
    type = type_strip_alias(type);
    const TemplateTerm *term = type_as_term(type, TERM_SPECIALIZATION);
    const Specialization *id =
        type->kind == TYPE_RECORD ? get_class_entity(type)->specialization : NULL;
    Entity *named = term ? term->children.items[0]->entity : id ? id->primary : NULL;
    return named && named->template_kind == TEMPLATE_CLASS ? named : NULL;
}

static EntityList collect_class_guides(Sema *sema, Template *template_);

static void add_inherited_guides(Sema *sema, Template *derived, EntityList *guides) {
    TemplateList aliases = make_inherited_base_aliases(sema, derived);
    for (uint32_t i = 0; i < aliases.count; ++i) {
        const Type *base = get_alias_defining_type(sema, aliases.items[i], NO_LOC);
        const Entity *primary = base ? get_underlying_class_template(base) : NULL;
        if (!primary || primary == derived->entity) continue;
        EntityList sources = collect_class_guides(sema, primary->template_);
        for (uint32_t j = 0; j < sources.count; ++j) {
            Template *source = sources.items[j]->template_;
            Template *guide = source->guide->origin == GUIDE_COPY
                                  ? NULL
                                  : make_alias_guide(sema, aliases.items[i], source, NO_LOC);
            if (!guide) continue;
            guide->guide->derived = derived;
            vec_push(sema->arena, guides, guide->entity);
        }
    }
}

static EntityList collect_class_guides(Sema *sema, Template *template_) {
    struct Guides *guides = get_guides(sema, template_);
    const TemplateDeclaration *definition = template_find_definition(sema, template_);
    if (!guides->implicit.count || guides->implicit_from != definition) {
        guides->implicit_from = definition;
        guides->implicit = (EntityList){0};
        add_constructor_guides(sema, template_, &guides->implicit);
        if (language_is_cxx_since(sema->language, 2023))
            add_inherited_guides(sema, template_, &guides->implicit);
    }
    EntityList all = {0};
    for (uint32_t i = 0; i < guides->implicit.count; ++i)
        vec_push(get_scratch_arena(sema), &all, guides->implicit.items[i]);
    for (uint32_t i = 0; i < guides->declared.count; ++i)
        vec_push(get_scratch_arena(sema), &all, guides->declared.items[i]->entity);
    return all;
}

/* A member template's guides are declared in its class, so they are reachable with it. */
static bool guide_is_reachable(const Sema *sema, const Template *guide) {
    const Template *owner = guide->guide->owner;
    return guide->guide->kind != GUIDE_AS_WRITTEN || entity_is_member(owner->entity) ||
           is_reachable(sema, (TokenRange){owner->first.head->at, guide->entity->at});
}

/* A non-template guide is a candidate as an ordinary function. */
static EntityList make_guide_candidates(Sema *sema, EntityList guides, Template *alias, Loc loc) {
    EntityList candidates = {0};
    for (uint32_t i = 0; i < guides.count; ++i) {
        Template *guide = guides.items[i]->template_;
        if (!guide_is_reachable(sema, guide)) continue;
        bool is_function =
            guide->guide->kind == GUIDE_AS_WRITTEN && !guide->first.head->head.parameters;
        if (alias) guide = make_alias_guide(sema, alias, guide, loc);
        Entity *candidate = !guide ? NULL
                            : is_function && !alias
                                ? template_get_function_pattern(sema, guide->entity)
                                : guide->entity;
        if (candidate && !candidate->is_invalid)
            vec_push(get_scratch_arena(sema), &candidates, candidate);
    }
    return candidates;
}

static bool is_copy_deduction_source(Sema *sema, const Operand *operand, const Entity *primary) {
    if (operand->kind != OPERAND_VALUE || operand->type->kind != TYPE_RECORD) return false;
    if (is_specialization_of(operand->type, primary)) return true;
    Template *template_ = primary->template_;
    Deduction deduction = deduction_begin(sema, template_, operand->loc);
    return unify_argument(&deduction, template_get_class_pattern(sema, template_)->type, *operand);
}

/* An aggregate has no constructors, so only the copy deduction candidate could do better. */
static bool uses_aggregate_candidate(Sema *sema, Template *template_, Initializer initializer) {
    OperandList elements = initializer.args;
    bool is_list = initializer.style != INIT_DIRECT && elements.count &&
                   elements.items[0].kind == OPERAND_LIST;
    if (is_list) elements = elements.items[0].list->elements;
    const TemplateList *declared = &get_guides(sema, template_)->declared;
    if (!elements.count || (!is_list && initializer.style != INIT_DIRECT) ||
        (declared->count && guide_is_reachable(sema, declared->items[0])) ||
        !language_is_cxx_since(sema->language, 2020) || !template_is_aggregate(sema, template_))
        return false;
    return elements.count > 1 || (is_list && initializer.args.items[0].list->designators) ||
           !is_copy_deduction_source(sema, elements.items, template_->entity);
}

const Type *deduce_class(Sema *sema, Entity *template_entity, Initializer initializer) {
    Loc loc = initializer.loc;
    Template *alias =
        template_entity->template_kind == TEMPLATE_ALIAS ? template_entity->template_ : NULL;
    const Type *named = alias ? get_alias_defining_type(sema, alias, loc) : NULL;
    if (alias && !named) return NULL;
    Entity *primary = alias ? get_underlying_class_template(named) : template_entity;
    if (!primary || primary->template_kind != TEMPLATE_CLASS)
        return sema_error(
                   sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_not_deducible_template, arg_entity(template_entity))),
               NULL;
    const Type *type = NULL;
    if (uses_aggregate_candidate(sema, primary->template_, initializer)) {
        type = deduce_aggregate(sema, primary->template_, named, initializer);
        return type && (!alias || alias_can_name(sema, alias, type, NULL, loc)) ? type : NULL;
    }
    EntityList candidates =
        make_guide_candidates(sema, collect_class_guides(sema, primary->template_), alias, loc);
    const Entity *guide = choose_deduction_guide(sema, candidates, primary, initializer);
    return guide ? guide->type->signature->result : NULL;
}
