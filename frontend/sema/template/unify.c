/* unify.c: deducing template arguments from a pair of types, [temp.deduct.type]. */
#include "frontend/sema/template/unify.h"

#include "frontend/sema/name/search.h"

#include <string.h>

typedef struct DeducedPack {
    uint32_t index;
    const TemplateTerm *earlier; /* what another expansion gave */
    TermList elements;
    bool has_gap; /* an element was in no deduced context */
} DeducedPack;

Deduction deduction_begin(Sema *sema, Template *template_, Loc loc) {
    TemplateParameterList parameters = template_prepare(sema, template_)->parameters;
    const TemplateTerm **values =
        ARENA_ARRAY(get_scratch_arena(sema), const TemplateTerm *, parameters.count);
    return (Deduction){
        sema, template_, parameters, {values, parameters.count, parameters.count}, .loc = loc};
}

/* The index of a parameter that is being deduced, or -1. */
static int find_parameter_index(const Deduction *deduction, const TemplateTerm *parameter) {
    for (uint32_t i = 0; parameter && i < deduction->parameters.count; ++i)
        if (deduction->parameters.items[i].self == parameter) return (int)i;
    return -1;
}

bool is_forwarding_reference(const Deduction *deduction, const Type *type) {
    if (type->kind != TYPE_RVALUE_REFERENCE || type->pointee->kind != TYPE_TERM ||
        type->pointee->qualifiers)
        return false;
    return find_parameter_index(deduction, type->pointee->term) >= (int)deduction->first_forwarding;
}

TermList deduction_save(const Deduction *deduction) {
    TermList saved = deduction->values;
    saved.items = arena_copy(get_scratch_arena(deduction->sema), saved.items,
                             saved.count * sizeof(TemplateTerm *));
    return saved;
}

void deduction_restore(Deduction *deduction, TermList saved) {
    memcpy(deduction->values.items, saved.items, saved.count * sizeof(TemplateTerm *));
}

bool deduction_report(const Deduction *deduction) {
    Sema *sema = deduction->sema;
    DiagnosticArg names = arg_parameter_names(deduction->template_);
    DiagnosticArg parameter_term = arg_term(deduction->parameter_term),
                  argument_term = arg_term(deduction->argument_term);
    if (!deduction->parameter_term) return sema_fail(sema);
    if (deduction->conflicting)
        return sema_error(sema, deduction->loc,
                          PARTIAL_DIAGNOSTIC(msg_conflicting_deduction,
                                             arg_parameter(deduction->conflicting), parameter_term,
                                             argument_term));
    return sema_error(sema, deduction->loc,
                      PARTIAL_DIAGNOSTIC(msg_no_match, names, parameter_term, argument_term));
}

static bool record_mismatch(Deduction *deduction, const TemplateTerm *parameter_term,
                            const TemplateTerm *argument_term) {
    deduction->conflicting = NULL;
    deduction->parameter_term = parameter_term;
    deduction->argument_term = argument_term;
    return false;
}

bool deduction_record_mismatch(Deduction *deduction, const Type *parameter_type,
                               const Type *argument_type) {
    Sema *sema = deduction->sema;
    return record_mismatch(deduction, term_make_type(sema, parameter_type),
                           term_make_type(sema, argument_type));
}

/* Fails without naming the terms: the enclosing unify_types records its own. */
static bool fail_match(Deduction *deduction) { return record_mismatch(deduction, NULL, NULL); }

static bool skip_non_deduced(Deduction *deduction) { return ++deduction->skipped, true; }

static bool deduce_parameter(Deduction *deduction, uint32_t index, const TemplateTerm *value) {
    const TemplateTerm **slot = &deduction->values.items[index];
    ++deduction->deduced;
    if (!*slot) *slot = value;
    if (*slot == value) return true;
    if (slot == deduction->bound_type && *deduction->bound_value && type_is_integral(value->type)) {
        *deduction->bound_value = term_make_integer(deduction->sema, value->type,
                                                    (*deduction->bound_value)->value->integer);
        deduction->bound_type = NULL;
        *slot = value;
        return true;
    }
    record_mismatch(deduction, *slot, value);
    deduction->conflicting = &deduction->parameters.items[index];
    return false;
}

/* `declared` has a placeholder, as `auto *` does. Converting the value checks the rest. */
static bool matches_placeholder_type(const Deduction *outer, const Type *declared,
                                     const Type *type) {
    if (!type_is_any_pointer(declared)) return true;
    TemplateParameter parameter = {.self = find_placeholder(declared)};
    const TemplateTerm *value = NULL;
    Deduction deduction = {outer->sema, NULL, {&parameter, 1}, {&value, 1}, .loc = outer->loc};
    return unify_types(&deduction, declared, type, DEDUCE_EXACTLY);
}

static bool deduce_value(Deduction *deduction, uint32_t index, const TemplateTerm *value) {
    const Type *declared = deduction->parameters.items[index].self->type;
    if (!deduce_parameter(deduction, index, value)) return false;
    const Type *type = value->kind == TERM_EXPRESSION ? NULL : value->type;
    if (!type || !declared->has_term) return !type || type == declared || fail_match(deduction);
    if (!type_is_dependent(declared))
        return matches_placeholder_type(deduction, declared, type) || fail_match(deduction);
    const TemplateTerm *parameter = type_as_term(declared, TERM_PARAMETER);
    int type_index = find_parameter_index(deduction, parameter);
    /* The value's type has lost its qualifiers, so it must not conflict with an earlier
     * deduction. */
    if (type_index >= 0 && deduction->values.items[type_index]) return skip_non_deduced(deduction);
    return unify_types(deduction, declared, type, MAY_ADD_QUALIFIERS);
}

static bool unify_terms(Deduction *deduction, const TemplateTerm *parameter_term,
                        const TemplateTerm *argument_term) {
    if (parameter_term->argument_kind != argument_term->argument_kind) return fail_match(deduction);
    if (parameter_term->kind == TERM_TYPE) {
        bool forwards = deduction->forwards && argument_term->type->kind == TYPE_LVALUE_REFERENCE &&
                        is_forwarding_reference(deduction, parameter_term->type);
        return unify_types(deduction,
                           forwards ? parameter_term->type->pointee : parameter_term->type,
                           argument_term->type, DEDUCE_EXACTLY);
    }
    int index = find_parameter_index(deduction, parameter_term);
    if (index >= 0 && parameter_term->argument_kind == TEMPLATE_ARGUMENT_VALUE)
        return deduce_value(deduction, (uint32_t)index, argument_term);
    if (index >= 0) return deduce_parameter(deduction, (uint32_t)index, argument_term);
    if (parameter_term->kind == TERM_EXPRESSION || parameter_term->kind == TERM_MEMBER)
        return skip_non_deduced(deduction);
    return parameter_term == argument_term || fail_match(deduction);
}

bool unify_bound(Deduction *deduction, const TemplateTerm *parameter_term, uint64_t length) {
    Sema *sema = deduction->sema;
    int index = find_parameter_index(deduction, parameter_term);
    if (index < 0) return skip_non_deduced(deduction);
    const TemplateTerm *earlier = deduction->values.items[index];
    const Type *type =
        earlier && earlier->kind == TERM_VALUE ? earlier->type : parameter_term->type;
    int type_index = find_parameter_index(deduction, type_as_term(type, TERM_PARAMETER));
    if (type_index >= 0 && deduction->values.items[type_index])
        type = deduction->values.items[type_index]->type;
    if (type_index >= 0 && !deduction->values.items[type_index] &&
        !deduction->parameters.items[index].is_pack) {
        deduction->bound_type = &deduction->values.items[type_index];
        deduction->bound_value = &deduction->values.items[index];
    }
    if (!type_is_integral(type)) type = type_get_size_t(sema->program);
    if (type_wrap(type, length) != length) return fail_match(deduction);
    return deduce_value(deduction, (uint32_t)index, term_make_integer(sema, type, length));
}

PackDeduction pack_deduction_begin(Deduction *deduction, const TemplateTerm *expansion) {
    PackDeduction packs = {expansion->children.items[0]};
    for (uint32_t i = 0; i < deduction->parameters.count; ++i) {
        const TemplateParameter *parameter = &deduction->parameters.items[i];
        if (!parameter->is_pack || !term_mentions(packs.repeated, parameter->self, true)) continue;
        vec_push(get_scratch_arena(deduction->sema), &packs.packs,
                 (DeducedPack){i, deduction->values.items[i]});
        deduction->values.items[i] = NULL;
    }
    if (!packs.packs.count) skip_non_deduced(deduction);
    return packs;
}

void pack_deduction_next(Deduction *deduction, PackDeduction *packs, bool is_expansion) {
    for (uint32_t i = 0; i < packs->packs.count; ++i) {
        DeducedPack *pack = &packs->packs.items[i];
        const TemplateTerm *element = deduction->values.items[pack->index];
        deduction->values.items[pack->index] = NULL;
        /* An earlier expansion may have deduced what this element does not. */
        TermList earlier = pack->earlier ? pack->earlier->children : (TermList){0};
        if (element && is_expansion) element = term_make_expansion(deduction->sema, element);
        if (!element && pack->elements.count < earlier.count)
            element = earlier.items[pack->elements.count];
        pack->has_gap |= !element;
        scratch_push(deduction->sema, &pack->elements, element);
    }
}

bool pack_deduction_is_short(const PackDeduction *packs) {
    for (uint32_t i = 0; i < packs->packs.count; ++i) {
        const DeducedPack *pack = &packs->packs.items[i];
        if (pack->earlier && pack->elements.count < pack->earlier->children.count) return true;
    }
    return false;
}

void pack_deduction_keep_rest(Deduction *deduction, PackDeduction *packs) {
    const DeducedPack *first = packs->packs.count ? packs->packs.items : NULL;
    while (first && first->earlier && first->elements.count < first->earlier->children.count)
        pack_deduction_next(deduction, packs, false);
}

bool pack_deduction_end(Deduction *deduction, PackDeduction *packs) {
    for (uint32_t i = 0; i < packs->packs.count; ++i) {
        const DeducedPack *pack = &packs->packs.items[i];
        deduction->values.items[pack->index] = pack->earlier;
        TemplateArgumentKind argument_kind =
            deduction->parameters.items[pack->index].self->argument_kind;
        if (!pack->has_gap &&
            !deduce_parameter(deduction, pack->index,
                              term_make_pack(deduction->sema, argument_kind, pack->elements)))
            return false;
    }
    return true;
}

static bool unify_expansion(Deduction *deduction, const TemplateTerm *expansion,
                            TermList argument_terms) {
    PackDeduction packs = pack_deduction_begin(deduction, expansion);
    for (uint32_t i = 0; i < argument_terms.count; ++i) {
        const TemplateTerm *element = argument_terms.items[i];
        bool is_expansion = element->kind == TERM_EXPANSION;
        if (!unify_terms(deduction, packs.repeated,
                         is_expansion ? element->children.items[0] : element))
            return false;
        pack_deduction_next(deduction, &packs, is_expansion);
    }
    return pack_deduction_end(deduction, &packs);
}

bool unify_lists(Deduction *deduction, TermList parameter_terms, TermList argument_terms) {
    if (parameter_terms.count &&
        terms_have_expansion((TermList){parameter_terms.items, parameter_terms.count - 1}))
        return skip_non_deduced(deduction);
    for (uint32_t i = 0; i < parameter_terms.count; ++i) {
        if (parameter_terms.items[i]->kind == TERM_EXPANSION)
            return unify_expansion(deduction, parameter_terms.items[i],
                                   (TermList){i ? argument_terms.items + i : argument_terms.items,
                                              argument_terms.count - i});
        if (i == argument_terms.count || argument_terms.items[i]->kind == TERM_EXPANSION)
            return fail_match(deduction);
        if (!unify_terms(deduction, parameter_terms.items[i], argument_terms.items[i]))
            return false;
    }
    return parameter_terms.count == argument_terms.count || fail_match(deduction);
}

/* A function parameter pack that is not last is a non-deduced context, and is taken as empty. */
static TermList make_parameter_terms(Deduction *deduction, const Signature *signature,
                                     bool is_parameter_side) {
    TermList terms = {0};
    for (uint32_t i = 0; i < signature->param_count; ++i) {
        const TemplateTerm *term = term_make_parameter_type(deduction->sema, signature->params[i]);
        if (is_parameter_side && term->kind == TERM_EXPANSION && i + 1 < signature->param_count)
            skip_non_deduced(deduction);
        else
            scratch_push(deduction->sema, &terms, term);
    }
    return terms;
}

bool unify_parameters(Deduction *deduction, const Signature *parameter_signature,
                      const Signature *argument_signature) {
    if (parameter_signature->is_variadic != argument_signature->is_variadic ||
        parameter_signature->ref != argument_signature->ref ||
        parameter_signature->this_qualifiers != argument_signature->this_qualifiers)
        return fail_match(deduction);
    return unify_lists(deduction, make_parameter_terms(deduction, parameter_signature, true),
                       make_parameter_terms(deduction, argument_signature, false));
}

static bool unify_functions(Deduction *deduction, const Signature *parameter_signature,
                            const Signature *argument_signature, DeductionFlags flags) {
    if (parameter_signature->convention != argument_signature->convention)
        return fail_match(deduction);
    if (!unify_types(deduction, parameter_signature->result, argument_signature->result,
                     DEDUCE_EXACTLY) ||
        !unify_parameters(deduction, parameter_signature, argument_signature))
        return false;
    if (!parameter_signature->noexcept_term)
        return (flags & MAY_DIFFER_IN_NOEXCEPT) ||
               (parameter_signature->is_noexcept == argument_signature->is_noexcept &&
                !argument_signature->noexcept_term) ||
               fail_match(deduction);
    const TemplateTerm *condition = argument_signature->noexcept_term;
    if (!condition)
        condition =
            term_make_integer(deduction->sema, sema_get_basic_type(deduction->sema, BASIC_BOOL),
                              argument_signature->is_noexcept);
    return unify_terms(deduction, parameter_signature->noexcept_term, condition);
}

static bool unify_arrays(Deduction *deduction, const Type *parameter_type,
                         const Type *argument_type, DeductionFlags flags) {
    if (!unify_types(deduction, parameter_type->element, argument_type->element,
                     flags & ~MAY_BE_DERIVED))
        return false;
    if (!parameter_type->length_term)
        return (!argument_type->length_term && parameter_type->length == argument_type->length) ||
               fail_match(deduction);
    if (argument_type->length_term)
        return unify_terms(deduction, parameter_type->length_term, argument_type->length_term);
    /* Nor does GNU's T[0] match T[N], since substituting 0 for N would fail. */
    if (argument_type->length == UNKNOWN_LENGTH || !argument_type->length)
        return fail_match(deduction);
    return unify_bound(deduction, parameter_type->length_term, argument_type->length);
}

/* [temp.arg.template]: a template template parameter need not mention defaulted arguments. */
static void drop_defaulted_arguments(Deduction *deduction, const Entity *primary,
                                     TermList parameter_terms, TermList *argument_terms) {
    TemplateParameterList parameters = primary->template_->parameters;
    if (parameter_terms.count >= argument_terms->count ||
        parameter_terms.count >= parameters.count || terms_have_expansion(parameter_terms) ||
        !parameters.items[parameter_terms.count].default_argument)
        return;
    argument_terms->count = parameter_terms.count;
    skip_non_deduced(deduction);
}

static bool unify_specialization(Deduction *deduction, const TemplateTerm *parameter_term,
                                 const Type *argument_type) {
    Sema *sema = deduction->sema;
    const TemplateTerm *parameter_template = parameter_term->children.items[0],
                       *argument_template = NULL;
    TermList arguments = {0}, parameter_arguments = {parameter_term->children.items + 1,
                                                     parameter_term->children.count - 1};
    const TemplateTerm *dependent = type_as_term(argument_type, TERM_SPECIALIZATION);
    const Specialization *id =
        argument_type->kind == TYPE_RECORD ? get_class_entity(argument_type)->specialization : NULL;
    if (dependent) {
        argument_template = dependent->children.items[0];
        arguments = (TermList){dependent->children.items + 1, dependent->children.count - 1};
    } else if (id && (!parameter_template->entity || parameter_template->entity == id->primary)) {
        argument_template =
            parameter_template->entity ? parameter_template : term_make_template(sema, id->primary);
        flatten_arguments(sema, id->arguments, &arguments);
    }
    if (!argument_template) return fail_match(deduction);
    if (!unify_terms(deduction, parameter_template, argument_template)) return false;
    if (!parameter_template->entity && argument_template->entity)
        drop_defaulted_arguments(deduction, argument_template->entity, parameter_arguments,
                                 &arguments);
    /* So in partial ordering, the one that mentions more arguments is the more specialized. */
    if (!parameter_template->entity && !argument_template->entity &&
        parameter_arguments.count < arguments.count && !terms_have_expansion(parameter_arguments) &&
        !terms_have_expansion(arguments))
        arguments.count = parameter_arguments.count;
    return unify_lists(deduction, parameter_arguments, arguments);
}

typedef struct BaseMatch {
    const Record *base;
    TermList values;
} BaseMatch;
typedef VEC(BaseMatch) BaseMatchList;

static void match_bases(Deduction *deduction, const TemplateTerm *parameter_term,
                        const Record *derived, TermList before, uint64_t walk,
                        BaseMatchList *matches) {
    Sema *sema = deduction->sema;
    for (uint32_t i = 0; i < derived->bases.count && sema_can_recurse(sema, deduction->loc); ++i) {
        const Record *base = derived->bases.items[i]->record;
        if (!class_mark_visited(base->origin.entity, walk)) continue;
        ArenaMark mark = arena_mark(get_scratch_arena(sema));
        deduction_restore(deduction, before);
        bool is_match = unify_specialization(deduction, parameter_term, base->type);
        arena_rewind(get_scratch_arena(sema), mark);
        if (is_match)
            vec_push(get_scratch_arena(sema), matches,
                     (BaseMatch){base, deduction_save(deduction)});
        else
            match_bases(deduction, parameter_term, base, before, walk, matches);
    }
}

/* [temp.deduct.call]: the one base that matches, ignoring the bases of other matching classes. */
static bool unify_with_base(Deduction *deduction, const TemplateTerm *parameter_term,
                            const Type *argument_type, TermList before) {
    Sema *sema = deduction->sema;
    if (!type_try_complete(sema, argument_type, deduction->loc)) return false;
    Deduction direct = *deduction;
    BaseMatchList matches = {0};
    match_bases(deduction, parameter_term, argument_type->record, before, begin_walk(sema),
                &matches);
    const BaseMatch *chosen = NULL;
    for (uint32_t i = 0; i < matches.count; ++i) {
        const BaseMatch *match = &matches.items[i];
        bool is_hidden = false;
        for (uint32_t j = 0; j < matches.count; ++j)
            is_hidden |= record_derives_from(matches.items[j].base, match->base);
        if (is_hidden) continue;
        if (chosen && chosen->base != match->base) return fail_match(deduction);
        chosen = match;
    }
    if (!chosen) return *deduction = direct, false;
    deduction_restore(deduction, chosen->values);
    return true;
}

static bool qualifiers_are_compatible(Qualifiers parameter_qualifiers,
                                      Qualifiers argument_qualifiers, DeductionFlags flags) {
    return (!(parameter_qualifiers & ~argument_qualifiers) || (flags & MAY_ADD_QUALIFIERS)) &&
           (!(argument_qualifiers & ~parameter_qualifiers) || (flags & MAY_DROP_QUALIFIERS));
}

static bool is_deducible_specialization(const TemplateTerm *term) {
    if (term->kind != TERM_SPECIALIZATION) return false;
    const TemplateTerm *named = term->children.items[0];
    return named->kind == TERM_PARAMETER ||
           (named->kind == TERM_TEMPLATE && named->entity->template_kind == TEMPLATE_CLASS);
}

static bool is_dependent_bit_int(const TemplateTerm *term) {
    return term->kind == TERM_EXPRESSION && term->excerpt &&
           term->excerpt->source.syntax->kind == SYNTAX_BIT_INT;
}

/* The width is deduced as an array's bound is. */
static bool unify_bit_int(Deduction *deduction, const TemplateTerm *parameter_term,
                          const Type *argument_type) {
    const TemplateTerm *width = parameter_term->children.items[0];
    const TemplateTerm *dependent = type_as_term(argument_type, TERM_EXPRESSION);
    if (dependent && dependent->tag == parameter_term->tag)
        return unify_terms(deduction, width, dependent->children.items[0]);
    bool is_signed = !(parameter_term->excerpt->source.syntax->flags & SYN_UNSIGNED);
    if (argument_type->kind != TYPE_INTEGER || argument_type->basic != BASIC_NONE ||
        argument_type->is_signed != is_signed)
        return fail_match(deduction);
    return unify_bound(deduction, width, argument_type->width);
}

static bool unify_dependent_name(Deduction *deduction, const Type *parameter_type,
                                 const Type *argument_type, DeductionFlags flags) {
    const TemplateTerm *term = parameter_type->term;
    int index = find_parameter_index(deduction, term);
    if (index >= 0) {
        if ((parameter_type->qualifiers & ~argument_type->qualifiers) &&
            !(flags & MAY_ADD_QUALIFIERS))
            return fail_match(deduction);
        const Type *type = type_with_qualifiers(argument_type, argument_type->qualifiers &
                                                                   ~parameter_type->qualifiers);
        return deduce_parameter(deduction, (uint32_t)index, term_make_type(deduction->sema, type));
    }
    if (term->kind == TERM_PARAMETER)
        return parameter_type == argument_type || fail_match(deduction);
    bool is_bit_int = is_dependent_bit_int(term);
    if (!is_bit_int && !is_deducible_specialization(term)) return skip_non_deduced(deduction);
    if (!qualifiers_are_compatible(parameter_type->qualifiers, argument_type->qualifiers, flags))
        return fail_match(deduction);
    if (is_bit_int) return unify_bit_int(deduction, term, argument_type);
    if (!(flags & MAY_BE_DERIVED) || argument_type->kind != TYPE_RECORD)
        return unify_specialization(deduction, term, argument_type);
    TermList before = deduction_save(deduction);
    return unify_specialization(deduction, term, argument_type) ||
           unify_with_base(deduction, term, argument_type, before);
}

static bool unify_by_kind(Deduction *deduction, const Type *parameter_type,
                          const Type *argument_type, DeductionFlags flags) {
    if (parameter_type->kind == TYPE_TERM)
        return unify_dependent_name(deduction, parameter_type, argument_type, flags);
    argument_type = type_strip_alias(argument_type);
    if (parameter_type->kind != argument_type->kind) return fail_match(deduction);
    if (parameter_type->kind == TYPE_ARRAY)
        return unify_arrays(deduction, parameter_type, argument_type, flags);
    if (!qualifiers_are_compatible(parameter_type->qualifiers, argument_type->qualifiers, flags))
        return fail_match(deduction);
    if (parameter_type->unqualified == argument_type->unqualified && !parameter_type->has_term)
        return true;
    DeductionFlags pointee_flags = flags & BELOW_POINTERS ? flags : DEDUCE_EXACTLY;
    switch (parameter_type->kind) {
    case TYPE_FUNCTION:
        return unify_functions(deduction, parameter_type->signature, argument_type->signature,
                               flags);
    case TYPE_COMPLEX:
        return unify_types(deduction, parameter_type->element, argument_type->element,
                           DEDUCE_EXACTLY);
    case TYPE_MEMBER_POINTER:
        return unify_types(deduction, parameter_type->owner, argument_type->owner,
                           DEDUCE_EXACTLY) &&
               unify_types(deduction, parameter_type->pointee, argument_type->pointee,
                           pointee_flags & ~MAY_BE_DERIVED);
    case TYPE_POINTER:
        if (parameter_type->pointee->kind == TYPE_POINTER) pointee_flags &= ~MAY_BE_DERIVED;
        return unify_types(deduction, parameter_type->pointee, argument_type->pointee,
                           pointee_flags);
    case TYPE_LVALUE_REFERENCE:
    case TYPE_RVALUE_REFERENCE:
        return unify_types(deduction, parameter_type->pointee, argument_type->pointee,
                           DEDUCE_EXACTLY);
    default: return fail_match(deduction);
    }
}

/* No `const T *` is a pointer to a function, although `const T &` binds one. */
static bool qualifies_function(const Type *parameter_type, const Type *argument_type) {
    return type_is_any_pointer(parameter_type) && argument_type->kind == parameter_type->kind &&
           parameter_type->pointee->qualifiers && argument_type->pointee->kind == TYPE_FUNCTION;
}

bool unify_types(Deduction *deduction, const Type *parameter_type, const Type *argument_type,
                 DeductionFlags flags) {
    if (!sema_can_recurse(deduction->sema, deduction->loc)) return fail_match(deduction);
    if (!qualifies_function(parameter_type, argument_type) &&
        unify_by_kind(deduction, parameter_type, argument_type, flags))
        return true;
    return !deduction->conflicting &&
           deduction_record_mismatch(deduction, parameter_type, argument_type);
}
