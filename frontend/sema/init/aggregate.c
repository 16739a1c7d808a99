/* aggregate.c: which element each clause of a braced list initializes, [dcl.init.aggr] and C's
 * 6.7.11: brace elision, designators and #embed data. */
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/init/elements.h"

#include <string.h>

enum { MAX_DESIGNATOR_INDEX = 1 << 26 };

typedef struct ClauseCursor {
    Sema *sema;
    const BracedList *list;
    uint32_t clause, end;
    size_t byte;               /* within embedded data */
    const Syntax *designator;  /* the unprocessed part of the clause's designation */
    bool at_designation_start; /* no designator of the clause has been processed */
    bool is_verify_only;       /* nothing is built or reported */
    bool has_data;
} ClauseCursor;

static bool at_end(const ClauseCursor *cursor) { return cursor->clause >= cursor->end; }
static const Operand *get_clause(const ClauseCursor *cursor) {
    return &cursor->list->elements.items[cursor->clause];
}

static const Syntax *get_designation(const ClauseCursor *cursor) {
    return !at_end(cursor) && cursor->list->designators
               ? cursor->list->designators[cursor->clause].syntax
               : NULL;
}

static void go_to_clause(ClauseCursor *cursor, uint32_t clause) {
    cursor->clause = clause;
    cursor->byte = 0;
    cursor->designator = get_designation(cursor) ? get_designation(cursor)->pair.left : NULL;
    cursor->at_designation_start = cursor->designator != NULL;
}

static void advance(ClauseCursor *cursor, size_t count) {
    cursor->byte += count;
    if (get_clause(cursor)->kind != OPERAND_DATA ||
        cursor->byte == get_clause(cursor)->embedded->size)
        go_to_clause(cursor, cursor->clause + 1);
}

static bool report_clause_error(const ClauseCursor *cursor, const PartialDiagnostic *partial) {
    Sema *sema = cursor->sema;
    Loc loc = cursor->designator ? sema_loc(sema, cursor->designator) : get_clause(cursor)->loc;
    return !cursor->is_verify_only && sema_error(sema, loc, partial);
}

/* How many values of the current clause are bytes that `element` holds without conversion. */
static size_t count_direct_bytes(const ClauseCursor *cursor, const Type *element, uint64_t capacity,
                                 uint8_t *out) {
    const Operand *clause = get_clause(cursor);
    unsigned largest = element->is_signed && element->width == 8 && !cursor->sema->language.is_c
                           ? INT8_MAX
                           : UINT8_MAX;
    if (cursor->designator) return 0;
    if (clause->kind != OPERAND_DATA) {
        if (clause->kind != OPERAND_VALUE || clause->type->kind != TYPE_INTEGER ||
            clause->expr->kind != EXPR_INTEGER || clause->expr->integer > largest)
            return 0;
        if (out) *out = (uint8_t)clause->expr->integer;
        return 1;
    }
    const uint8_t *bytes = clause->embedded->bytes + cursor->byte;
    size_t count = clause->embedded->size - cursor->byte;
    if (count > capacity) count = capacity;
    for (size_t i = 0; largest < UINT8_MAX && i < count; ++i)
        if (bytes[i] > largest) return 0;
    if (out) memcpy(out, bytes, count);
    return count;
}

/* An array of integers that embedded data fills, with at most a few literals around it; or NULL. */
static Expr *consume_data(ClauseCursor *cursor, const Type *type) {
    if (type->kind != TYPE_ARRAY || type->element->kind != TYPE_INTEGER ||
        type->element->basic == BASIC_NONE)
        return NULL;
    ClauseCursor ahead = *cursor;
    uint64_t count = 0;
    for (size_t run; !at_end(&ahead) && count < type->length; count += run, advance(&ahead, run))
        if (!(run = count_direct_bytes(&ahead, type->element, type->length - count, NULL)))
            return NULL;
    if (!count || (!at_end(&ahead) && ahead.designator)) return NULL;
    const Operand *first = get_clause(cursor);
    Expr *data =
        expr_new(EXPR_DATA,
                 type_is_unbounded_array(type) ? type_get_array(type->element->unqualified, count)
                                               : type->unqualified,
                 false, first->loc);
    data->data.count = count;
    data->data.unit_size = 1;
    if (first->kind == OPERAND_DATA && first->embedded->size - cursor->byte >= count) {
        data->data.units = first->embedded->bytes + cursor->byte;
    } else {
        uint8_t *bytes = arena_alloc(cursor->sema->arena, count);
        for (size_t done = 0, run; done < count; done += run, advance(cursor, run))
            run = count_direct_bytes(cursor, type->element, count - done, bytes + done);
        data->data.units = bytes;
    }
    *cursor = ahead;
    return data;
}

static Expr *fill_aggregate(ClauseCursor *cursor, const Type *type, Expr *earlier, bool has_braces,
                            Loc loc);

/* Whether the clause initializes a subobject of an element of `type`, by brace elision. */
static bool elides_braces(Sema *sema, const Type *type, const Operand *clause) {
    if (clause->kind == OPERAND_LIST || (type->kind != TYPE_ARRAY && type->kind != TYPE_RECORD))
        return false;
    if (aggregate_skip_padding(type, 0) >= aggregate_get_element_count(type)) return false;
    if (type->kind == TYPE_ARRAY) return !is_string_initializer(sema, type, clause);
    return (sema->language.is_c || type_is_aggregate(sema, type)) &&
           !can_convert_implicitly(sema, *clause, type);
}

static Expr *consume_element(ClauseCursor *cursor, const Type *type, Expr *earlier) {
    Sema *sema = cursor->sema;
    Operand clause = *get_clause(cursor);
    if (clause.kind == OPERAND_DATA) clause = get_embedded_byte(sema, &clause, cursor->byte);
    if (operand_failed(clause)) return NULL;
    if (cursor->designator) return fill_aggregate(cursor, type, earlier, false, clause.loc);
    if (elides_braces(sema, type, &clause))
        return fill_aggregate(cursor, type, sema->language.is_c ? earlier : NULL, false,
                              clause.loc);
    const Syntax *designation = get_designation(cursor);
    advance(cursor, 1);
    if (cursor->is_verify_only) {
        bool fits = is_string_initializer(sema, type, &clause)
                        ? clause.type->length <= type->length
                        : can_convert_implicitly(sema, clause, type);
        return fits ? expr_make_zero(type, clause.loc) : NULL;
    }
    if (designation && !(designation->flags & SYN_EQUALS) && clause.kind == OPERAND_LIST)
        return initialize(sema, type, (Initializer){INIT_DIRECT_LIST, {&clause, 1}, clause.loc});
    return initialize_element(sema, type, clause);
}

static bool has_member(const Record *record, const Name *name);

static bool is_or_contains_member(const Field *field, const Name *name) {
    return field->name || field->type->kind != TYPE_RECORD ? field->name == name
                                                           : has_member(field->type->record, name);
}

static bool has_member(const Record *record, const Name *name) {
    for (uint32_t i = 0; i < record->fields.count; ++i)
        if (is_or_contains_member(record->fields.items[i], name)) return true;
    return false;
}

typedef struct Span {
    uint64_t first, last;
} Span;

/* `next` is the position after the element that was initialized last. */
static bool check_order(const ClauseCursor *cursor, const Expr *node, uint64_t position,
                        uint64_t next) {
    const Type *type = node->type;
    if (cursor->sema->language.is_c || (cursor->is_verify_only && !type->record->is_union))
        return true;
    if (cursor->designator->next)
        return cursor->is_verify_only ||
               report_clause_error(cursor, PARTIAL_DIAGNOSTIC(msg_designator_nested));
    if (type->record->is_union)
        return !node->aggregate.active ||
               report_clause_error(cursor,
                                   PARTIAL_DIAGNOSTIC(msg_designator_union, arg_type(type)));
    return position >= next ||
           report_clause_error(cursor, PARTIAL_DIAGNOSTIC(msg_designator_order,
                                                          arg_name(cursor->designator->name),
                                                          arg_type(type)));
}

static bool find_member(ClauseCursor *cursor, const Expr *node, uint64_t next, Span *span) {
    const Type *type = node->type;
    const Name *name = cursor->designator->name;
    for (uint64_t i = 0, count = aggregate_get_element_count(type); i < count; ++i) {
        uint64_t position = (next + i) % count;
        const Field *field = aggregate_get_field(type, position);
        if (!field || !is_or_contains_member(field, name)) continue;
        if (!check_order(cursor, node, position, next)) return false;
        if (field->name) cursor->designator = cursor->designator->next;
        *span = (Span){position, position};
        return true;
    }
    return report_clause_error(
        cursor, PARTIAL_DIAGNOSTIC(msg_designator_unknown, arg_type(type), arg_name(name)));
}

static bool find_index(const ClauseCursor *cursor, const Type *type, const Syntax *syntax,
                       uint64_t *index) {
    Sema *sema = cursor->sema;
    Scope *scope = sema->env.scope;
    sema->env.scope = cursor->list->designators[cursor->clause].scope;
    const Expr *value = elaborate_integer_constant(sema, syntax, NULL, "array designator");
    sema->env.scope = scope;
    if (!value) return false;
    if (value->integer >= type->length)
        return report_clause_error(cursor,
                                   PARTIAL_DIAGNOSTIC(msg_designator_index, arg_type(type)));
    *index = (uint64_t)value->integer;
    return *index <= MAX_DESIGNATOR_INDEX ||
           report_clause_error(cursor, PARTIAL_DIAGNOSTIC(msg_designator_too_large,
                                                          arg_unsigned(MAX_DESIGNATOR_INDEX)));
}

/* Resolves one designator to the elements that it selects. */
static bool find_designated(ClauseCursor *cursor, const Expr *node, uint64_t next, Span *span) {
    const Syntax *designator = cursor->designator;
    const Type *type = node->type;
    cursor->at_designation_start = false;
    if (type->kind != (designator->name ? TYPE_RECORD : TYPE_ARRAY))
        return report_clause_error(cursor, PARTIAL_DIAGNOSTIC(msg_designator_kind, arg_type(type)));
    if (designator->name) return find_member(cursor, node, next, span);
    if (!find_index(cursor, type, designator->pair.left, &span->first)) return false;
    span->last = span->first;
    if (designator->pair.right && !find_index(cursor, type, designator->pair.right, &span->last))
        return false;
    if (span->last < span->first)
        return report_clause_error(cursor,
                                   PARTIAL_DIAGNOSTIC(msg_designator_index, arg_type(type)));
    cursor->designator = designator->next;
    return true;
}

static bool consume_span(ClauseCursor *cursor, Expr *node, Span span) {
    const Type *type = aggregate_get_element_type(node->type, span.first);
    ClauseCursor start = *cursor;
    for (uint64_t position = span.first; position <= span.last; ++position) {
        *cursor = start;
        /* The clauses after a range designator continue from its last element only. */
        if (position < span.last) cursor->end = start.clause + 1;
        Expr **slot = elements_get_slot(cursor->sema, node, position);
        *slot = consume_element(cursor, type, *slot);
        if (!*slot) return false;
    }
    return true;
}

/* In C++, an anonymous member consumes all of its designated clauses at once. */
static bool designates_within(const ClauseCursor *cursor, const Type *type) {
    return !cursor->sema->language.is_c && type->kind == TYPE_RECORD &&
           get_class(type)->is_anonymous && cursor->designator->name &&
           has_member(type->record, cursor->designator->name);
}

static bool skip_excess(ClauseCursor *cursor, const Type *type) {
    if (cursor->is_verify_only ||
        !diagnose_excess_initializers(
            cursor->sema, get_clause(cursor)->loc,
            PARTIAL_DIAGNOSTIC(msg_too_many_initializers, arg_type(type))))
        return false;
    while (!at_end(cursor) && !cursor->designator) go_to_clause(cursor, cursor->clause + 1);
    return true;
}

/* Consumes the clauses for one aggregate: all remaining ones if `has_braces`. */
static bool consume_clauses(ClauseCursor *cursor, Expr *node, bool has_braces) {
    const Type *type = node->type;
    bool is_union = type->kind == TYPE_RECORD && type->record->is_union;
    uint64_t next = 0;
    while (!at_end(cursor) &&
           (has_braces || !cursor->at_designation_start || designates_within(cursor, type))) {
        Span span;
        if (cursor->designator) {
            if (!find_designated(cursor, node, next, &span)) return false;
        } else {
            span.first = span.last = aggregate_skip_padding(type, next);
            if (span.first >= aggregate_get_element_count(type) || (is_union && next)) {
                if (!has_braces) break;
                if (!skip_excess(cursor, type)) return false;
                continue;
            }
        }
        if (!consume_span(cursor, node, span)) return false;
        next = span.last + 1;
    }
    return true;
}

static Expr *fill_aggregate(ClauseCursor *cursor, const Type *type, Expr *earlier, bool has_braces,
                            Loc loc) {
    Sema *sema = cursor->sema;
    if (!sema_can_recurse(sema, loc)) return NULL;
    if (type->kind != TYPE_RECORD && type->kind != TYPE_ARRAY && type->kind != TYPE_COMPLEX) {
        report_clause_error(cursor, PARTIAL_DIAGNOSTIC(msg_designator_kind, arg_type(type)));
        return NULL;
    }
    Expr *data = cursor->has_data && !earlier ? consume_data(cursor, type) : NULL;
    if (data) return !has_braces || at_end(cursor) || skip_excess(cursor, type) ? data : NULL;
    Expr *node = elements_open(sema, type, earlier, loc);
    uint32_t first_unchecked = node->kind == EXPR_ARRAY ? node->array.elements.count : 0;
    if (!consume_clauses(cursor, node, has_braces)) return NULL;
    return elements_close(sema, node, first_unchecked,
                          cursor->is_verify_only ? OMIT_VERIFY_ONLY : OMIT_AS_EMPTY_LIST);
}

static Expr *walk_list(Sema *sema, const Type *type, const Operand *list, bool is_verify_only) {
    ClauseCursor cursor = {sema, list->list, .end = list->list->elements.count,
                           .is_verify_only = is_verify_only};
    const ScopedSyntax *designators = list->list->designators;
    bool requires_designators = designators && type->kind == TYPE_RECORD && !sema->language.is_c;
    for (; !at_end(&cursor); ++cursor.clause) {
        cursor.has_data |= get_clause(&cursor)->kind == OPERAND_DATA;
        if (requires_designators && !get_designation(&cursor)) {
            report_clause_error(&cursor, PARTIAL_DIAGNOSTIC(msg_designator_mixed));
            return NULL;
        }
    }
    go_to_clause(&cursor, 0);
    return fill_aggregate(&cursor, type, NULL, true, list->loc);
}

Expr *initialize_aggregate(Sema *sema, const Type *type, const Operand *list) {
    /* Zero-length arrays are a GNU extension, except during substitution. */
    if (!type_is_unbounded_array(type) || list->list->elements.count || !sema->env.trap)
        return walk_list(sema, type, list, false);
    sema_error(sema, list->loc, PARTIAL_DIAGNOSTIC(msg_array_needs_elements, arg_type(type)));
    return NULL;
}

bool can_initialize_aggregate(Sema *sema, const Type *type, const Operand *list) {
    return walk_list(sema, type, list, true) != NULL;
}
