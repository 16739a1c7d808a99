#include "frontend/sema/sema.h"

#include "frontend/sema/bind/check.h"
#include "frontend/sema/expr/exception_support.h"
#include "frontend/sema/expr/expression.h"
#include "frontend/sema/overload/overload.h"
#include "frontend/sema/stmt/body.h"
#include "frontend/sema/template/template.h"

#include <stdio.h>

static Sema *get_supplier_sema(Supplier *supplier) { return (Sema *)supplier; }

static void supply_body(Supplier *self, Function *function, Loc use) {
    Sema *sema = get_supplier_sema(self);
    Entity *entity = function->origin.entity;
    if (!entity) return;
    const Entity *outer = sema->uses.current;
    if (entity->is_system) sema->uses.current = entity;
    function_require_body(sema, entity, use);
    sema->uses.current = outer;
}

static void supply_initializer(Supplier *self, Global *global, Loc use) {
    Entity *entity = global->origin.entity;
    if (entity && entity->kind == ENTITY_VARIABLE)
        variable_require_initializer(get_supplier_sema(self), entity, use);
}

static Global *supply_type_info(Supplier *self, const Type *type) {
    return get_type_info_object(get_supplier_sema(self), type);
}

static Expr *supply_exception(Supplier *self, StandardException which, Loc use) {
    return build_standard_exception(get_supplier_sema(self), which, use);
}

static bool is_overloadable(TokenKind kind) {
    return (kind >= TOKEN_ARROW && kind <= TOKEN_SHIFT_RIGHT_EQUAL) || kind == TOKEN_COMMA;
}

static void intern_special_names(Sema *sema) {
    SpecialNames *names = &sema->names;
    *names = (SpecialNames){
        .constructor = sema_intern_name(sema, "(constructor)"),
        .destructor = sema_intern_name(sema, "(destructor)"),
        .conversion = sema_intern_name(sema, "(conversion)"),
        .deduction_guide = sema_intern_name(sema, "(deduction guide)"),
        .call = sema_intern_name(sema, "operator()"),
        .subscript = sema_intern_name(sema, "operator[]"),
        .new_ = sema_intern_name(sema, "operator new"),
        .new_array = sema_intern_name(sema, "operator new[]"),
        .delete_ = sema_intern_name(sema, "operator delete"),
        .delete_array = sema_intern_name(sema, "operator delete[]"),
        .std = sema_intern_name(sema, "std"),
    };
    for (TokenKind kind = 0; kind < TOKEN_KIND_COUNT; ++kind) {
        if (!is_overloadable(kind)) continue;
        char spelling[sizeof "operator<<="];
        snprintf(spelling, sizeof spelling, "operator%s", token_kind_name(kind));
        names->operators[kind] = sema_intern_name(sema, spelling);
    }
    names->operators[TOKEN_LEFT_PAREN] = names->call;
    names->operators[TOKEN_LEFT_BRACKET] = names->subscript;
    names->operators[TOKEN_CO_AWAIT] = sema_intern_name(sema, "operator co_await");
}

static void open_global_namespace(Sema *sema) {
    Entity *global = ARENA_NEW(sema->arena, Entity);
    global->kind = ENTITY_NAMESPACE;
    global->members = scope_new(sema, SCOPE_NAMESPACE, NULL, global);
    sema->global_namespace = global;
    sema->env.scope = global->members;
}

Sema *sema_new(Program *program, Vm *vm, Preprocessor *preprocessor, Language language) {
    Sema *sema = ARENA_NEW(&program->arena, Sema);
    *sema = (Sema){
        .supplier = {.define_function = supply_body,
                     .define_global = supply_initializer,
                     .type_info = supply_type_info,
                     .standard_exception = supply_exception,
                     .print_entity = entity_print,
                     .print_term = term_print},
        .context = program->context,
        .program = program,
        .arena = &program->arena,
        .transient_arena = {.memory = &program->context->memory},
        .vm = vm,
        .preprocessor = preprocessor,
        .tokens = preprocessor_get_tokens(preprocessor),
        .language = language,
    };
    sema->parse_unit = (ParseUnit){sema, sema->context, sema->tokens, &sema->names, language};
    program->exception_supplier = &sema->supplier;
    intern_special_names(sema);
    open_global_namespace(sema);
    declare_predefined(sema);
    template_declare_builtins(sema);
    return sema;
}

void sema_finish(Sema *sema) {
    finish_tentative_definitions(sema);
    check_pending_default_arguments(sema);
    finish_explicit_instantiations(sema);
    uint32_t depth = sema->instantiation_depth;
    for (uint32_t i = 0; i < sema->uses.functions.count && !sema->errors.is_stopped; ++i) {
        Entity *function = sema->uses.functions.items[i];
        if (is_instantiated_elsewhere(sema, function)) continue;
        sema->uses.current = function;
        sema->instantiation_depth = function->callable->first_use.depth;
        /* A use needs the exception specification too, [except.spec]. */
        if (function->callable->source.exception.syntax)
            function_is_noexcept(sema, function, function->callable->first_use.loc);
        function_require_body(sema, function, function->callable->first_use.loc);
        check_used_function_is_definable(sema, function);
        if (function->name == sema->names.constructor && function->callable->body == BODY_DONE &&
            !is_instantiated_elsewhere(sema, function->parent))
            class_use_virtuals(sema, function->parent, function->callable->first_use.loc);
    }
    sema->uses.current = NULL;
    check_queued_definitions(sema);
    sema->instantiation_depth = depth;
    sema->uses.functions.count = 0;
    check_inline_variables_are_defined(sema);
    finish_immediate_invocations(sema);
    sema_flush_diagnostics(sema);
}

typedef struct Memo {
    const Scope *scope;
    TokenIndex at;
    Entity *entity;
} Memo;

static bool is_same_memo(const void *item, const void *key) {
    const Memo *memo = item;
    const Memo *expected = key;
    return memo->scope == expected->scope && memo->at == expected->at;
}

static uint64_t hash_memo(const Memo *memo) { return hash_pointer(memo->at, memo->scope); }

/* C has no templates, so a token declares the same entity in every scope. */
static Scope *get_memo_scope(const Sema *sema) {
    return sema->language.is_c ? NULL : sema->env.scope;
}

Entity *sema_find_memo(const Sema *sema, TokenIndex at) {
    Memo expected = {get_memo_scope(sema), at};
    const Memo *memo = hash_set_find(&sema->memos, hash_memo(&expected), is_same_memo, &expected);
    return memo ? memo->entity : NULL;
}

void sema_add_memo(Sema *sema, TokenIndex at, Entity *entity) {
    Memo entry = {get_memo_scope(sema), at, entity};
    Memo *memo = hash_set_find(&sema->memos, hash_memo(&entry), is_same_memo, &entry);
    if (memo)
        *memo = entry;
    else
        hash_set_add(sema->arena, &sema->memos, hash_memo(&entry),
                     arena_copy(sema->arena, &entry, sizeof entry));
}
