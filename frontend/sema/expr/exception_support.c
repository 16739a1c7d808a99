#include "frontend/sema/expr/exception_support.h"

#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/expr/expression.h"

#include "frontend/sema/expr/builtin_messages.def"

static void define_destructor(Sema *sema, Entity *destructor) {
    Function *node = destructor->callable->node;
    node->body = stmt_make_block(sema->program, (StmtList){0}, node->loc);
}

static void define_what(Sema *sema, Entity *what) {
    Function *node = what->callable->node;
    StringBuffer text = {.memory = &sema->context->memory};
    string_buffer_format(&text, "std::%s", what->parent->name->text);
    Operand name = build_string(sema, string_buffer_finish(&text, sema->arena), node->loc);
    Expr *result = initialize_by_copy(sema, what->type->signature->result, name);
    if (result) node->body = stmt_make_return(sema->program, result, node->loc);
}

static bool is_standard_exception(const Entity *class_entity) {
    static const char *const names[] = {"exception", "bad_exception",
                                        "bad_alloc", "bad_array_new_length",
                                        "bad_cast",  "bad_typeid"};
    for (size_t i = 0; i < COUNT_OF(names); ++i)
        if (entity_is_std(class_entity, names[i])) return true;
    return false;
}

void adopt_if_standard_exception(Sema *sema, Entity *class_entity, EntityList members) {
    if (!language_is_cxx_since(sema->language, 2026) || !class_entity->is_system ||
        !is_standard_exception(class_entity))
        return;
    for (uint32_t i = 0; i < members.count; ++i) {
        Callable *member = members.items[i]->callable;
        if (!member->node) continue;
        member->node->is_constexpr = true;
        if (member->body != BODY_ABSENT || member->is_deleted) continue;
        if (member->special == SPECIAL_DESTRUCTOR) member->synthesize = define_destructor;
        if (name_is(member->node->name, "what")) member->synthesize = define_what;
    }
}

static const Type *find_literal_std_class(Sema *sema, const char *name, Loc loc) {
    const Entity *entity =
        language_is_cxx_since(sema->language, 2026) ? lookup_std(sema, name) : NULL;
    bool is_usable = entity && entity->kind == ENTITY_CLASS &&
                     type_try_complete(sema, entity->type, loc) &&
                     type_is_literal(sema, entity->type);
    return is_usable ? entity->type : NULL;
}

Expr *build_standard_exception(Sema *sema, StandardException which, Loc loc) {
    static const char *const names[] = {[THROW_BAD_CAST] = "bad_cast",
                                        [THROW_BAD_TYPEID] = "bad_typeid",
                                        [THROW_BAD_ARRAY_NEW_LENGTH] = "bad_array_new_length"};
    InstantiationContext instantiation;
    if (!instantiation_context_begin(sema, &instantiation, sema->global_namespace->members, NO_LOC,
                                     NULL))
        return NULL;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    const Type *type = find_literal_std_class(sema, names[which], loc);
    Expr *value = type ? initialize(sema, type, (Initializer){INIT_DIRECT, .loc = loc}) : NULL;
    sfinae_trap_end(sema, &trap);
    instantiation_context_end(sema, &instantiation);
    return value;
}

/* The one member of std::exception_ptr, a void *; or NULL. */
static const Field *find_handle_field(Sema *sema, Loc loc) {
    const Type *type = find_literal_std_class(sema, "exception_ptr", loc);
    if (!type || type->record->bases.count || type->record->fields.count != 1) return NULL;
    const Field *field = type->record->fields.items[0];
    return field->type == type_get_pointer(sema_get_basic_type(sema, BASIC_VOID)) ? field : NULL;
}

Operand build_exception_pointer(Sema *sema, Expr *handle) {
    const Field *field = find_handle_field(sema, handle->loc);
    if (!field) {
        /* Before C++26 the class is no literal type, and the call is run-time code. */
        const Entity *class_entity = lookup_std(sema, "exception_ptr");
        if (!class_entity || class_entity->kind != ENTITY_CLASS)
            return sema_error(sema, handle->loc, PARTIAL_DIAGNOSTIC(msg_no_exception_ptr)),
                   operand_error();
        return make_operand(expr_make_fail(class_entity->type, false, REASON_NOT_CONSTANT,
                                           "'std::exception_ptr' is not a literal type",
                                           handle->loc),
                            PRVALUE);
    }
    Expr *pointer = expr_new(EXPR_AGGREGATE, field->owner->type, false, handle->loc);
    vec_push(sema->arena, &pointer->aggregate.elements, handle);
    return make_operand(pointer, PRVALUE);
}

void define_if_rethrow_exception(Sema *sema, Entity *function) {
    Function *node = function->callable->node;
    const Signature *signature = function->type->signature;
    const Field *field =
        entity_is_std(function, "rethrow_exception") ? find_handle_field(sema, node->loc) : NULL;
    if (!field || signature->param_count != 1 || signature->params[0] != field->owner->type) return;
    Local *pointer = local_declare(sema->program, NULL, signature->params[0], node->loc);
    Expr *rethrow = expr_new(EXPR_THROW, sema_get_basic_type(sema, BASIC_VOID), false, node->loc);
    rethrow->throw_.operand =
        expr_make_load(expr_make_field(expr_make_local(pointer, node->loc), field, node->loc));
    rethrow->throw_.is_allowed = rethrow->throw_.is_exception_handle = true;
    vec_push(sema->arena, &node->params, pointer);
    node->is_constexpr = true;
    node->body = stmt_make_expression(rethrow);
}
