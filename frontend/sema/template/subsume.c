/* subsume.c: normal forms of constraints, and ordering by them, [temp.constr.normal],
 * [temp.constr.order].
 *
 * An atomic constraint is a term made of its syntax and its parameter mapping, so identical ones
 * are one pointer. */
#include "frontend/sema/template/internal.h"

static const TemplateTerm *join_forms(Sema *sema, TermTag tag, const TemplateTerm *left,
                                      const TemplateTerm *right) {
    if (!left || !right) return left ? left : right;
    const TemplateTerm *both[] = {left, right};
    return term_make_node(sema, tag, (TermList){both, COUNT_OF(both)});
}

static bool add_to_mapping(Sema *sema, void *mapping, const Syntax *name,
                           MAYBE_UNUSED bool is_expanded) {
    const Scope *scope = NULL;
    Entity *entity =
        name->kind == SYNTAX_NAME ? find_local(sema, name->name, name->at, &scope) : NULL;
    if (!entity || scope->kind != SCOPE_TEMPLATE) return false;
    Entity *element = entity->kind == ENTITY_PACK ? pack_find_current_element(sema, entity) : NULL;
    scratch_push(sema, mapping, get_bound_argument(element ? element : entity));
    return false;
}

static const TemplateTerm *normalize(Sema *sema, const Syntax *constraint);

static const TemplateTerm *normalize_concept(Sema *sema, SpecializationEntry *entry) {
    const Template *concept = entry ? entry->id.primary->template_ : NULL;
    if (!entry || entry->id.arguments.count != concept->parameters.count ||
        terms_have_expansion(entry->id.arguments))
        return NULL;
    if (entry->normal_form) return entry->normal_form;
    Scope *scope = sema->env.scope;
    sema->env.scope = bind_template_arguments(sema, &concept->first, entry->id.arguments);
    entry->normal_form = normalize(sema, concept->first.declarator->operand);
    sema->env.scope = scope;
    return entry->normal_form;
}

static const TemplateTerm *normalize(Sema *sema, const Syntax *constraint) {
    while (constraint->kind == SYNTAX_GROUP) constraint = constraint->operand;
    bool can_recurse = sema_can_recurse(sema, sema_loc(sema, constraint));
    if (can_recurse && constraint->kind == SYNTAX_BINARY &&
        (constraint->op == TOKEN_AMP_AMP || constraint->op == TOKEN_PIPE_PIPE)) {
        const TemplateTerm *left = normalize(sema, constraint->pair.left);
        return join_forms(sema, constraint->op == TOKEN_AMP_AMP ? TAG_CONJUNCTION : TAG_DISJUNCTION,
                          left, normalize(sema, constraint->pair.right));
    }
    Template *concept = can_recurse ? find_named_concept(sema, constraint) : NULL;
    const TemplateTerm *form =
        concept ? normalize_concept(sema, resolve_template_id(sema, concept, constraint)) : NULL;
    if (form) return form;
    TermList mapping = {0};
    syntax_visit_names(sema, constraint, add_to_mapping, &mapping);
    return term_make_node(sema, (uintptr_t)constraint, mapping);
}

/* Of a list of constraints and another one, of which either may be NULL; NULL if both are. */
static const TemplateTerm *normalize_conjunction(Sema *sema, Scope *scope, const Syntax *list,
                                                 const Syntax *last) {
    Environment saved = sema->env;
    sema->env = (Environment){.scope = scope, .skips_access_checks = true};
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const TemplateTerm *form = NULL;
    FOR_SYNTAX (constraint, list)
        form = join_forms(sema, TAG_CONJUNCTION, form, normalize(sema, constraint));
    if (last) form = join_forms(sema, TAG_CONJUNCTION, form, normalize(sema, last));
    arena_rewind(get_scratch_arena(sema), mark);
    sema->env = saved;
    return form;
}

/* A proof that one normal form implies another, by cases over the disjunctions of the first. */
typedef struct Proof {
    Sema *sema;
    const TemplateTerm *goal;
    TermList assumed;
    uint64_t steps;
} Proof;

/* The search can be exponential and allocates nothing, so the memory limit would not stop it. */
static bool count_proof_step(Proof *proof) {
    uint64_t limit = proof->sema->context->limits.template_count;
    if (proof->steps++ == limit)
        sema_error(proof->sema, NO_LOC,
                   PARTIAL_DIAGNOSTIC(msg_subsumption_limit, arg_unsigned(limit)));
    return proof->steps <= limit && sema_can_recurse(proof->sema, NO_LOC);
}

static void assume_form(Proof *proof, const TemplateTerm *form) {
    if (form->assumptions || !sema_can_recurse(proof->sema, NO_LOC)) return;
    ++((TemplateTerm *)form)->assumptions;
    scratch_push(proof->sema, &proof->assumed, form);
    for (uint32_t i = 0; form->tag == TAG_CONJUNCTION && i < form->children.count; ++i)
        assume_form(proof, form->children.items[i]);
}

static void retract_assumptions(Proof *proof, uint32_t count) {
    while (proof->assumed.count > count) --((TemplateTerm *)vec_pop(&proof->assumed))->assumptions;
}

static bool is_implied(Proof *proof, const TemplateTerm *form) {
    if (form->assumptions) return true;
    if ((form->tag != TAG_CONJUNCTION && form->tag != TAG_DISJUNCTION) || !count_proof_step(proof))
        return false;
    const TemplateTerm *const *parts = form->children.items;
    if (form->tag == TAG_CONJUNCTION)
        return is_implied(proof, parts[0]) && is_implied(proof, parts[1]);
    return is_implied(proof, parts[0]) || is_implied(proof, parts[1]);
}

/* The disjunctions before `next` have been split already. */
static bool prove_by_cases(Proof *proof, uint32_t next) {
    if (is_implied(proof, proof->goal)) return true;
    uint32_t count = proof->assumed.count;
    while (next < count && proof->assumed.items[next]->tag != TAG_DISJUNCTION) ++next;
    if (next == count || !count_proof_step(proof)) return false;
    TermList cases = proof->assumed.items[next]->children;
    for (uint32_t i = 0; i < cases.count; ++i) {
        assume_form(proof, cases.items[i]);
        bool holds = prove_by_cases(proof, next + 1);
        retract_assumptions(proof, count);
        if (!holds) return false;
    }
    return true;
}

/* Each conjunct has a proof of its own, which needs fewer cases. */
static bool prove_conjuncts(Proof *proof, const TemplateTerm *goal) {
    if (goal->tag == TAG_CONJUNCTION && !goal->assumptions)
        return count_proof_step(proof) && prove_conjuncts(proof, goal->children.items[0]) &&
               prove_conjuncts(proof, goal->children.items[1]);
    proof->goal = goal;
    return prove_by_cases(proof, 0);
}

static bool subsumes(Sema *sema, const TemplateTerm *premise, const TemplateTerm *goal) {
    if (!premise || !goal) return !goal;
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    Proof proof = {sema};
    assume_form(&proof, premise);
    bool holds = prove_conjuncts(&proof, goal);
    retract_assumptions(&proof, 0);
    arena_rewind(get_scratch_arena(sema), mark);
    return holds;
}

static Order order_forms(Sema *sema, const TemplateTerm *first, const TemplateTerm *second) {
    return (Order)(subsumes(sema, first, second) - subsumes(sema, second, first));
}

static const Excerpt *get_value_constraint(const TemplateParameter *parameter) {
    const Type *type = parameter->self->type;
    const TemplateTerm *placeholder = type ? type_as_term(type, TERM_PLACEHOLDER) : NULL;
    return placeholder ? placeholder->excerpt : NULL;
}

/* For each `C auto v`, that of C<decltype(v)>. */
static const TemplateTerm *normalize_value_constraints(Sema *sema, const Template *template_) {
    const TemplateTerm *form = NULL;
    Scope *scope = sema->env.scope;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    for (uint32_t i = 0; i < template_->parameters.count; ++i) {
        const Excerpt *excerpt = get_value_constraint(&template_->parameters.items[i]);
        if (!excerpt) continue;
        const TemplateTerm *index_term =
            term_make_integer(sema, sema_get_basic_type(sema, BASIC_INT), i);
        const Type *type =
            make_term_type(sema, term_make_node(sema, TAG_UNKNOWN, (TermList){&index_term, 1}));
        sema->env.scope = excerpt->source.scope;
        SpecializationEntry *entry = get_type_constraint_entry(sema, excerpt->source.syntax, type);
        ArenaMark mark = arena_mark(get_scratch_arena(sema));
        form = join_forms(sema, TAG_CONJUNCTION, form, normalize_concept(sema, entry));
        arena_rewind(get_scratch_arena(sema), mark);
    }
    sfinae_trap_end(sema, &trap);
    sema->env.scope = scope;
    return form;
}

static const TemplateTerm *normalize_template_constraints(Sema *sema, Template *template_) {
    const Syntax *trailing = get_trailing_constraint(template_);
    const Entity *pattern = template_->entity->template_kind == TEMPLATE_FUNCTION
                                ? template_get_function_pattern(sema, template_->entity)
                                : NULL;
    Scope *scope =
        pattern ? pattern->callable->source.prototype : template_prepare(sema, template_)->open;
    const TemplateTerm *form = normalize_conjunction(
        sema, scope, head_get_constraints(sema, template_->first.head), trailing);
    return join_forms(sema, TAG_CONJUNCTION, normalize_value_constraints(sema, template_), form);
}

bool has_constrained_value(const Template *template_) {
    for (uint32_t i = 0; i < template_->parameters.count; ++i)
        if (get_value_constraint(&template_->parameters.items[i])) return true;
    return false;
}

Order order_templates_by_constraints(Sema *sema, Template *first, Template *second) {
    int is_first_constrained = template_is_constrained(sema, first) || has_constrained_value(first);
    int is_second_constrained =
        template_is_constrained(sema, second) || has_constrained_value(second);
    if (!is_first_constrained || !is_second_constrained)
        return (Order)(is_first_constrained - is_second_constrained);
    const TemplateTerm *form = normalize_template_constraints(sema, first);
    return order_forms(sema, form, normalize_template_constraints(sema, second));
}

bool head_subsumes(Sema *sema, Scope *open, Template *argument) {
    const TemplateTerm *premise =
        normalize_conjunction(sema, open, head_get_constraints(sema, open->head.syntax), NULL);
    return subsumes(sema, premise, normalize_template_constraints(sema, argument));
}

static const TemplateTerm *normalize_function_constraints(Sema *sema, const Entity *function) {
    const Callable *callable = function->callable;
    if (callable->inherited_from) callable = callable->inherited_from->callable;
    const Syntax *constraint = callable->source.declaration.syntax
                                   ? callable->source.declaration.syntax->declarator.constraint
                                   : NULL;
    return constraint ? normalize_conjunction(sema, callable->source.prototype, NULL, constraint)
                      : NULL;
}

Order order_by_constraints(Sema *sema, Entity *first, Entity *second) {
    const Signature *a = first->type->signature, *b = second->type->signature;
    uint32_t a_skips = first->callable->has_explicit_object,
             b_skips = second->callable->has_explicit_object;
    if (a->param_count - a_skips != b->param_count - b_skips || a->is_variadic != b->is_variadic)
        return ORDER_TIE;
    for (uint32_t i = 0; i + a_skips < a->param_count; ++i)
        if (a->params[i + a_skips] != b->params[i + b_skips]) return ORDER_TIE;
    const TemplateTerm *form = normalize_function_constraints(sema, first);
    return order_forms(sema, form, normalize_function_constraints(sema, second));
}
