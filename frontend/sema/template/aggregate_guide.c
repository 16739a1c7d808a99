/* aggregate_guide.c: the aggregate deduction candidate, [over.match.class.deduct]. It only deduces:
 * the elements are checked when the object is initialized. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/template/guide.h"

bool template_is_aggregate(Sema *sema, Template *template_) {
    const Entity *pattern = template_get_class_pattern(sema, template_);
    if (!pattern || find_own_binding(pattern->members, sema->names.constructor, ENTITY_FUNCTION) ||
        find_own_binding(pattern->members, sema->names.constructor, ENTITY_TEMPLATE))
        return false;
    for (uint32_t i = 0; i < pattern->class_->fields.count; ++i)
        if (pattern->class_->fields.items[i]->access != ACCESS_PUBLIC) return false;
    return !make_inherited_base_aliases(sema, template_).count;
}

/* The initializer-clauses that are not yet matched with an element. */
typedef struct Clauses {
    Deduction *deduction;
    OperandList remaining;
    bool may_elide_braces;
} Clauses;

static bool are_braces_elided(const Clauses *clauses, const Type *type) {
    Sema *sema = clauses->deduction->sema;
    const Operand *next = clauses->remaining.items;
    if (!clauses->may_elide_braces || next->kind == OPERAND_LIST) return false;
    if (type->kind == TYPE_ARRAY)
        return !type->length_term &&
               !(next->is_string_literal &&
                 (type->element->has_term || type_is_character(type->element)));
    return type->kind == TYPE_RECORD && type_try_complete(sema, type, next->loc) &&
           type_is_aggregate(sema, type) && !can_convert_implicitly(sema, *next, type);
}

static bool unify_element(Clauses *clauses, const Type *type) {
    if (!clauses->remaining.count) return true;
    if (!are_braces_elided(clauses, type)) {
        Operand next = *clauses->remaining.items++;
        --clauses->remaining.count;
        if (type->kind == TYPE_ARRAY && next.is_string_literal)
            type = type_get_lvalue_reference(type_add_qualifiers(type, QUAL_CONST));
        return unify_argument(clauses->deduction, type, next);
    }
    bool is_valid = true;
    if (type->kind == TYPE_ARRAY) {
        for (uint64_t i = 0; is_valid && i < type->length && clauses->remaining.count; ++i)
            is_valid = unify_element(clauses, type->element);
        return is_valid;
    }
    const Record *record = type->record;
    for (uint32_t i = 0; i < record->bases.count; ++i)
        unify_element(clauses, record->bases.items[i]->record->type);
    for (uint32_t i = 0; i < record->fields.count && !(i && record->is_union); ++i)
        unify_element(clauses, record->fields.items[i]->type);
    return true;
}

static bool unify_pack_elements(Clauses *clauses, const TemplateTerm *expansion) {
    PackDeduction packs = pack_deduction_begin(clauses->deduction, expansion);
    while (clauses->remaining.count || pack_deduction_is_short(&packs)) {
        if (!unify_element(clauses, packs.repeated->type)) return false;
        pack_deduction_next(clauses->deduction, &packs, false);
    }
    pack_deduction_keep_rest(clauses->deduction, &packs);
    return pack_deduction_end(clauses->deduction, &packs);
}

static bool gather_element_types(Sema *sema, const Template *template_, TypeList *types, Loc loc) {
    const Entity *pattern = template_->pattern;
    Scope *scope = sema->env.scope;
    FOR_SYNTAX (base, template_->definition->declarator->tag.bases) {
        ScopedSyntaxList elements = {0};
        bool is_pack = base->kind == SYNTAX_EXPANSION;
        sema->env.scope = pattern->members->parent;
        if (is_pack && expand_pattern(sema, base->operand, &elements) == EXPANSION_SUSPENDED)
            sema->env.scope = elements.items[0].scope;
        const Type *type =
            elaborate_specifiers(sema, is_pack ? base->operand->operand : base->operand);
        sema->env.scope = scope;
        if (!type) return false;
        vec_push(get_scratch_arena(sema), types,
                 is_pack ? make_dependent_expansion_type(sema, type) : type);
    }
    for (uint32_t i = 0; i < pattern->class_->fields.count; ++i) {
        Entity *field = pattern->class_->fields.items[i];
        if (!entity_resolve(sema, field, loc)) return false;
        vec_push(get_scratch_arena(sema), types, field->type);
    }
    return true;
}

static bool unify_positional_clauses(Clauses *clauses, const Template *template_) {
    Deduction *deduction = clauses->deduction;
    TypeList types = {0};
    if (!gather_element_types(deduction->sema, template_, &types, deduction->loc)) return false;
    for (uint32_t i = 0; i < types.count; ++i) {
        const TemplateTerm *expansion = type_as_term(types.items[i], TERM_EXPANSION);
        if (expansion && i + 1 < types.count) continue;
        if (!(expansion ? unify_pack_elements(clauses, expansion)
                        : unify_element(clauses, types.items[i])))
            return deduction_report(deduction);
    }
    return true;
}

static bool unify_designated_clauses(Deduction *deduction, const Entity *pattern,
                                     const BracedList *list) {
    for (uint32_t i = 0; i < list->elements.count; ++i) {
        const Syntax *designated = list->designators[i].syntax;
        const Binding *field =
            designated
                ? find_own_binding(pattern->members, designated->pair.left->name, ENTITY_FIELD)
                : NULL;
        if (!field || !entity_resolve(deduction->sema, field->entity, deduction->loc)) continue;
        if (!unify_element(&(Clauses){deduction, {&list->elements.items[i], 1}},
                           field->entity->type))
            return deduction_report(deduction);
    }
    return true;
}

const Type *deduce_aggregate(Sema *sema, Template *template_, const Type *known,
                             Initializer initializer) {
    Deduction deduction = deduction_begin(sema, template_, initializer.loc);
    deduction.first_forwarding = deduction.parameters.count;
    const BracedList *list =
        initializer.style == INIT_DIRECT ? NULL : initializer.args.items[0].list;
    Clauses clauses = {&deduction, list ? list->elements : initializer.args, list != NULL};
    if (!(list && list->designators ? unify_designated_clauses(&deduction, template_->pattern, list)
                                    : unify_positional_clauses(&clauses, template_)))
        return NULL;
    Deduction known_deduction = deduction_begin(sema, template_, initializer.loc);
    if (known)
        unify_types(&known_deduction, template_->pattern->type, known->unqualified, DEDUCE_EXACTLY);
    for (uint32_t i = 0; i < known_deduction.values.count; ++i)
        if (known_deduction.values.items[i] && !known_deduction.values.items[i]->is_dependent)
            deduction.values.items[i] = known_deduction.values.items[i];
    TemplateArgumentConverter converter =
        argument_converter_begin(sema, template_, initializer.loc);
    SpecializationEntry *entry = argument_converter_add_deduced(&converter, deduction.values)
                                     ? argument_converter_finish(&converter)
                                     : NULL;
    return entry ? specialization_entry_get_type(sema, entry, initializer.loc) : NULL;
}
