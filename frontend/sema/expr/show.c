#include "frontend/sema/expr/show.h"

#include "frontend/sema/bind/body.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/declare.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/transient.h"

#include <string.h>

struct ShowState {
    TokenRange interface_tokens;
    LookupResult show; /* once they have been parsed */
    bool is_parsed;
};

typedef bool ClassTest(Sema *sema, const Record *record);

static bool test_non_virtual_bases(Sema *sema, const Record *record, ClassTest *test) {
    for (uint32_t i = 0; i < record->bases.count && !context_stack_is_low(sema->context); ++i) {
        const Base *base = record->bases.items[i];
        if (!base->is_virtual &&
            (test(sema, base->record) || test_non_virtual_bases(sema, base->record, test)))
            return true;
    }
    return false;
}

/* Tests each base subobject once, however many paths lead to it. */
static bool test_bases(Sema *sema, const Record *record, ClassTest *test) {
    for (uint32_t i = 0; i < record->virtual_bases.count; ++i) {
        const Record *shared = record->virtual_bases.items[i]->record;
        if (test(sema, shared) || test_non_virtual_bases(sema, shared, test)) return true;
    }
    return test_non_virtual_bases(sema, record, test);
}

static bool has_non_public_subobject(Sema *sema, const Record *record) {
    (void)sema;
    for (uint32_t i = 0; i < record->fields.count; ++i)
        if (record->fields.items[i]->access != ACCESS_PUBLIC) return true;
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *base = record->bases.items[i];
        if (base->access != ACCESS_PUBLIC && !base->record->is_empty) return true;
    }
    return false;
}

static bool has_hidden_field(Sema *sema, const Record *record) {
    return has_non_public_subobject(sema, record) ||
           test_bases(sema, record, has_non_public_subobject);
}

static bool declares_accessor(Sema *sema, const Record *record) {
    static const char *const names[] = {"begin", "has_value", "get", "index"};
    for (size_t i = 0; i < COUNT_OF(names); ++i)
        if (scope_get_bindings(get_class_entity(record->type)->members,
                               sema_intern_name(sema, names[i])))
            return true;
    return false;
}

static bool is_standard(const Record *record) {
    const Entity *outermost = get_class_entity(record->type);
    while (outermost->parent && outermost->parent->parent) outermost = outermost->parent;
    return name_is(outermost->name, "std");
}

static bool may_have_interface(Sema *sema, const Record *record) {
    if (record->is_union || !record->name) return false;
    if (is_standard(record)) return true;
    return (has_hidden_field(sema, record) || get_class_entity(record->type)->is_system) &&
           (declares_accessor(sema, record) || test_bases(sema, record, declares_accessor));
}

static bool fields_need_showing(Sema *sema, const Record *record) {
    for (uint32_t i = 0; !record->is_union && i < record->fields.count; ++i)
        if (type_needs_showing(sema, record->fields.items[i]->type)) return true;
    return false;
}

static bool subobjects_need_showing(Sema *sema, const Record *record) {
    return fields_need_showing(sema, record) || test_bases(sema, record, may_have_interface) ||
           test_bases(sema, record, fields_need_showing);
}

bool type_needs_showing(Sema *sema, const Type *type) {
    type = type_get_innermost_element(type);
    if (type->kind != TYPE_RECORD || sema->language.is_c || !type->record->is_complete)
        return false;
    return !context_stack_is_low(sema->context) &&
           (may_have_interface(sema, type->record) || subobjects_need_showing(sema, type->record));
}

void show_prepare(Sema *sema) {
    static const char text[] = "#include <__cxeval_show.h>\n";
    if (sema->show || sema->language.is_c) return;
    sema->show = ARENA_NEW(sema->arena, struct ShowState);
    preprocessor_run(sema->preprocessor, "<built-in>", text, strlen(text),
                     &sema->show->interface_tokens);
}

static const LookupResult *require_interfaces(Sema *sema, Loc loc) {
    struct ShowState *state = sema->show;
    if (!state || state->is_parsed) return state ? &state->show : NULL;
    state->is_parsed = true;
    InstantiationContext instantiation;
    if (!instantiation_context_begin(sema, &instantiation, sema->global_namespace->members, NO_LOC,
                                     NULL))
        return NULL;
    parse_declarations(&sema->parse_unit, &sema->transient_arena, state->interface_tokens);
    Entity *owner = lookup_std(sema, "__cxeval");
    if (owner)
        state->show =
            lookup_in(sema, owner, sema_intern_name(sema, "__show"), ANYWHERE, LOOKUP_ANY, loc);
    instantiation_context_end(sema, &instantiation);
    transient_keep(sema);
    return &state->show;
}

static Expr *build_output_call(Sema *sema, Builtin id, Expr *argument, Loc loc) {
    Expr *call = expr_new(EXPR_BUILTIN, sema_get_basic_type(sema, BASIC_VOID), false, loc);
    call->builtin.id = id;
    vec_push(sema->arena, &call->builtin.args, argument);
    return call;
}

static Expr *show_text(Sema *sema, const char *text, Loc loc) {
    return build_output_call(sema, BUILTIN_CX_WRITE,
                             expr_make_decay(build_string(sema, text, loc).expr), loc);
}

Expr *show_value(Sema *sema, Operand value) {
    Loc loc = value.loc;
    if (!type_is_scalar(value.type)) value = operand_to_glvalue(sema, value);
    if (operand_failed(value)) return NULL;
    const LookupResult *show =
        type_needs_showing(sema, value.type) ? require_interfaces(sema, loc) : NULL;
    if (!show || show->kind != LOOKUP_FOUND)
        return build_output_call(sema, BUILTIN_CX_SHOW, value.expr, loc);
    bool is_class = value.type->kind == TYPE_RECORD;
    if (is_class && !may_have_interface(sema, value.type->record)) return show_members(sema, value);
    FunctionSet set = {*show, lookup_get_entity(show)->name, .is_qualified = true};
    Expr *flag = expr_make_integer(sema_get_basic_type(sema, BASIC_BOOL),
                                   is_class && is_standard(value.type->record), loc);
    Operand args[] = {make_operand(value.expr, LVALUE), make_operand(flag, PRVALUE)};
    Operand callee = {OPERAND_FUNCTIONS, .loc = loc, .functions = &set};
    return call_operand(sema, callee, (OperandList){args, COUNT_OF(args)},
                        (CallSite){loc, ANYWHERE})
        .expr;
}

typedef struct Listing {
    Sema *sema;
    Loc loc;
    Expr *sequence;
    bool has_items;
} Listing;

static void add_step(Listing *listing, Expr *step) {
    listing->sequence =
        listing->sequence && step ? expr_make_comma(listing->sequence, step, listing->loc) : NULL;
}

static void add_item(Listing *listing, const Name *label, Expr *part) {
    Sema *sema = listing->sema;
    StringBuffer text = {.memory = &sema->context->memory};
    string_buffer_append(&text, listing->has_items ? ", " : "");
    if (label) string_buffer_format(&text, ".%s = ", label->text);
    listing->has_items = true;
    add_step(listing, show_text(sema, string_buffer_finish(&text, sema->arena), listing->loc));
    add_step(listing, part);
}

static void add_fields(Listing *listing, Expr *object) {
    Sema *sema = listing->sema;
    const Record *record = object->type->record;
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        if (field_is_padding(field)) continue;
        Expr *member = expr_make_field(object, field, listing->loc);
        /* Following a reference could recurse infinitely. */
        add_item(listing, field->name,
                 type_is_reference(field->type)
                     ? build_output_call(sema, BUILTIN_CX_SHOW, member, listing->loc)
                     : show_value(sema, make_operand(member, LVALUE)));
    }
}

Expr *show_members(Sema *sema, Operand object) {
    Loc loc = object.loc;
    if (object.type->kind != TYPE_RECORD || object.category == PRVALUE)
        return show_value(sema, object);
    const Record *record = object.type->record;
    if (is_standard(record) && has_hidden_field(sema, record)) return show_text(sema, "{...}", loc);
    if (!subobjects_need_showing(sema, record))
        return build_output_call(sema, BUILTIN_CX_SHOW, object.expr, loc);
    Local *saved = local_declare(sema->program, NULL, type_get_lvalue_reference(object.type), loc);
    Listing listing = {sema, loc, show_text(sema, "{", loc)};
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        if (record->bases.items[i]->record->is_empty) continue;
        BasePath path = {0};
        vec_push(sema->arena, &path, record->bases.items[i]);
        add_item(&listing, NULL,
                 show_value(
                     sema, make_operand(expr_make_base_cast(expr_make_local(saved, loc), path, loc),
                                        LVALUE)));
    }
    add_fields(&listing, expr_make_local(saved, loc));
    add_step(&listing, show_text(sema, "}", loc));
    return listing.sequence ? expr_make_let(saved, object.expr, listing.sequence) : NULL;
}

Expr *show_values(Sema *sema, ExprList values, Expr *last) {
    Loc loc = last->loc;
    Listing listing = {sema, loc, show_text(sema, "", loc)};
    Local **saved = ARENA_ARRAY(sema->arena, Local *, values.count);
    for (uint32_t i = 0; i < values.count; ++i) {
        const Expr *value = values.items[i];
        const Type *type = value->is_glvalue ? type_get_lvalue_reference(value->type) : value->type;
        saved[i] = local_declare(sema->program, NULL, type, loc);
        if (i) add_step(&listing, show_text(sema, " ", loc));
        add_step(&listing, show_value(sema, make_operand(expr_make_local(saved[i], loc), LVALUE)));
    }
    add_step(&listing, last);
    for (uint32_t i = values.count; listing.sequence && i-- > 0;)
        listing.sequence = expr_make_let(saved[i], values.items[i], listing.sequence);
    return listing.sequence;
}

Expr *show_result(Sema *sema, const Expr *result) {
    if (!type_needs_showing(sema, result->type)) return NULL;
    show_prepare(sema);
    Loc loc = result->loc;
    Expr *object = result->is_glvalue
                       ? (Expr *)result
                       : expr_make_deref(
                             expr_make_this(type_get_pointer(result->type->unqualified), loc), loc);
    Expr *shown = show_value(sema, make_operand(object, LVALUE));
    return shown ? expr_make_comma(show_text(sema, "", loc), shown, loc) : NULL;
}

static Expr *copy_whole(Expr *object) {
    Expr *copy = expr_make_load(object);
    if (object->type->kind == TYPE_ARRAY) copy->type = object->type;
    return copy;
}

static bool can_copy(Sema *sema, Operand object) {
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    operand_to_prvalue(sema, object);
    return sfinae_trap_end(sema, &trap);
}

/* An object is shown whole: an array does not decay, and a class need not be copyable. */
Expr *build_value_to_show(Sema *sema, Operand operand) {
    operand = operand_resolve(sema, operand);
    if (operand_failed(operand)) return NULL;
    const Type *type = operand.type;
    if (type->kind == TYPE_VOID) return operand.expr;
    if (type->kind != TYPE_FUNCTION && !type_require_complete(sema, type, operand.loc)) return NULL;
    const Type *element = type_get_innermost_element(type);
    bool is_trivially_destructible = element->kind != TYPE_RECORD || !element->record->destructor;
    if (operand.category != PRVALUE && type->kind == TYPE_ARRAY && !is_trivially_destructible)
        return initialize_array_from(sema, type, operand, INIT_DIRECT);
    if (operand.category != PRVALUE && !type_is_scalar(type) && type_is_object(type) &&
        is_trivially_destructible)
        return copy_whole(operand.expr);
    if (type->kind == TYPE_ARRAY ||
        (operand.category != PRVALUE && type->kind == TYPE_RECORD && !can_copy(sema, operand)))
        return operand.expr;
    operand = operand_to_prvalue(sema, operand);
    if (operand_failed(operand) || !require_destructible(sema, operand.type, operand.loc))
        return NULL;
    return operand.expr;
}
