/* function.c: function declarations and definitions. */
#include "api/builder/internal.h"

#include <stdlib.h>

static void supply_function(Supplier *supplier, Function *function, Loc use) {
    const HostDeclaration *host = (const HostDeclaration *)supplier;
    (void)use;
    if (host->supply_function) host->supply_function(host->user, wrap_function(function));
    api_check_out_of_memory(host->context);
}

static void supply_global(Supplier *supplier, Global *global, Loc use) {
    const HostDeclaration *host = (const HostDeclaration *)supplier;
    (void)use;
    if (host->supply_global) host->supply_global(host->user, wrap_global(global));
    api_check_out_of_memory(host->context);
}

HostDeclaration *declare_host_origin(cx_builder *builder, Origin *origin) {
    HostDeclaration *host = ARENA_NEW(&builder->program->arena, HostDeclaration);
    *host = (HostDeclaration){{supply_function, supply_global}, builder->context};
    *origin = (Origin){&host->supplier, .host_data = host};
    return host;
}

Function *declare_host_function(cx_builder *builder, FunctionKind kind, const Name *name,
                                const Type *type, Record *owner,
                                const char *const *parameter_names) {
    Arena *arena = &builder->program->arena;
    Function *function = function_declare(builder->program, kind, name, type, owner, builder->loc);
    declare_host_origin(builder, &function->origin);
    function->is_constexpr = true;
    function->end_loc = builder->loc;
    for (uint32_t i = 0; i < type->signature->param_count; ++i) {
        Local param = {parameter_names ? intern_optional_name(builder, parameter_names[i]) : NULL,
                       type->signature->params[i], builder->loc};
        vec_push(arena, &function->params, arena_copy(arena, &param, sizeof param));
    }
    return function;
}

static const char *get_declaration_error(const Signature *signature, const Record *owner,
                                         cx_flags flags) {
    bool is_special = flags & (CX_CONSTRUCTOR | CX_DESTRUCTOR),
         is_virtual = flags & (CX_VIRTUAL | CX_PURE);
    if (!owner)
        return is_special || is_virtual || signature->this_qualifiers ? "requires an owner" : NULL;
    if (is_special && (signature->result->kind != TYPE_VOID || signature->this_qualifiers))
        return "must return void and be unqualified";
    if (flags & CX_CONSTRUCTOR && (is_virtual || flags & CX_DESTRUCTOR))
        return "is a constructor, so it cannot be virtual or a destructor";
    if (flags & CX_DESTRUCTOR && (signature->param_count || signature->is_variadic))
        return "cannot have parameters";
    if (flags & CX_DESTRUCTOR && owner->destructor) return "is a duplicate destructor";
    return is_virtual && owner->is_union ? "cannot be virtual in a union" : NULL;
}

static FunctionKind get_function_kind(const Record *owner, cx_flags flags) {
    if (flags & CX_CONSTRUCTOR) return FUNCTION_CONSTRUCTOR;
    if (flags & CX_DESTRUCTOR) return FUNCTION_DESTRUCTOR;
    return owner ? FUNCTION_METHOD : FUNCTION_FREE;
}

cx_function *cx_function_declare(cx_builder *builder, const char *name, const cx_type *type,
                                 const cx_type *owner, const char *const *parameter_names,
                                 cx_flags flags) {
    BUILDER_ENTER(builder, NULL);
    require_flags(builder, flags,
                  CX_CONSTRUCTOR | CX_DESTRUCTOR | CX_VIRTUAL | CX_PURE | CX_RUN_TIME);
    require_non_null(builder, name, "the name");
    const Type *declared = require_type_handle(builder, type, "the type");
    require_kind(builder, declared->kind == TYPE_FUNCTION, declared, "the type", "a function type");
    Record *record = owner ? require_record_handle(builder, owner, "the owner") : NULL;
    const char *error = get_declaration_error(declared->signature, record, flags);
    if (error)
        builder_fail(builder,
                     PARTIAL_DIAGNOSTIC(msg_bad_function, arg_string(name), arg_string(error)));
    if (record && flags & (CX_VIRTUAL | CX_PURE | CX_DESTRUCTOR))
        require_incomplete_record(builder, record);

    Function *function = declare_host_function(builder, get_function_kind(record, flags),
                                               intern_optional_name(builder, name), declared,
                                               record, parameter_names);
    function->is_constexpr = !(flags & CX_RUN_TIME);
    function->is_pure = flags & CX_PURE;
    if (record && flags & CX_DESTRUCTOR) record->destructor = function;
    if (record && flags & (CX_VIRTUAL | CX_PURE)) record_add_virtual(record, function);
    builder_leave(builder);
    return wrap_function(function);
}

/* [class.virtual] */
static bool is_covariant(cx_builder *builder, const Type *result, const Type *replaced) {
    if (result == replaced) return true;
    if (result->kind != replaced->kind ||
        (result->kind != TYPE_POINTER && !type_is_reference(result)))
        return false;
    const Type *derived = result->pointee, *base = replaced->pointee;
    return derived->kind == TYPE_RECORD && base->kind == TYPE_RECORD &&
           !(derived->qualifiers & ~base->qualifiers) &&
           record_find_base(&builder->arena, derived->record, base->record, NULL) == 1;
}

static const char *get_override_error(cx_builder *builder, const Function *method,
                                      const Function *overridden) {
    if (method->kind != FUNCTION_METHOD || overridden->kind != FUNCTION_METHOD ||
        !overridden->is_virtual)
        return "both must be methods, and the overridden one virtual";
    if (!record_derives_from(method->owner, overridden->owner))
        return "the overridden method is not a member of a base class";
    const Signature *replaced = overridden->type->signature;
    Signature comparable = *method->type->signature;
    if (!is_covariant(builder, comparable.result, replaced->result))
        return "the return types are neither identical nor covariant";
    comparable.result = replaced->result;
    comparable.is_noexcept &= replaced->is_noexcept;
    return type_get_function(&comparable) == overridden->type
               ? NULL
               : "the parameter types or qualifiers differ";
}

void cx_function_override(cx_builder *builder, cx_function *method, cx_function *overridden) {
    BUILDER_ENTER(builder, );
    Function *function = require_function_handle(builder, method, "the method");
    Function *replaced = require_function_handle(builder, overridden, "the overridden method");
    const char *error = get_override_error(builder, function, replaced);
    if (error)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_bad_override, arg_function(function),
                                                 arg_function(replaced), arg_string(error)));
    require_incomplete_record(builder, function->owner);
    vec_push(&builder->program->arena, &function->overrides, replaced);
    if (!function->is_virtual) record_add_virtual(function->owner, function);
    builder_leave(builder);
}

void require_undefined(cx_builder *builder, const Function *function) {
    require_host_declared(builder, &function->origin, function->name);
    if (function->body || function->native)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_defined, arg_function(function)));
    const Signature *signature = function->type->signature;
    if (function->owner) require_object(builder, function->owner->type, "the owner");
    if (type_is_object(signature->result)) require_object(builder, signature->result, "the result");
    for (uint32_t i = 0; i < signature->param_count; ++i)
        if (type_is_object(signature->params[i]))
            require_object(builder, signature->params[i], "a parameter");
}

static _Noreturn void fail_member_inits(cx_builder *builder, const Function *constructor,
                                        const char *error, DiagnosticArg part) {
    builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_bad_initializers, arg_function(constructor),
                                             arg_string(error), part));
}

/* Returns the virtual base of type `type`, or NULL if `type` is the constructor's own class. */
static const Base *find_virtual_base(cx_builder *builder, const Function *constructor,
                                     const Type *type) {
    const Record *owner = constructor->owner;
    for (uint32_t i = 0; i < owner->virtual_bases.count; ++i)
        if (owner->virtual_bases.items[i]->record->type == type->unqualified)
            return owner->virtual_bases.items[i];
    if (type->unqualified != owner->type)
        fail_member_inits(builder, constructor, "has no virtual base", arg_type(type));
    return NULL;
}

static MemberInit build_member_init(cx_builder *builder, const Function *constructor,
                                    const cx_member *member, const cx_expr *value) {
    if (member)
        require_type(builder, require_member_handle(builder, member)->type,
                     constructor->owner->type, "the member's record");
    const Field *field = unwrap_field(member);
    MemberInit init = {.base = unwrap_base(member)};
    init.value = member ? require_initializer_handle(
                              builder, value, unwrap_type(cx_member_type(member)), "the value")
                        : require_value_handle(builder, value, "the value");
    if (field) {
        if (field_is_padding(field))
            fail_member_inits(builder, constructor, "initializes the bit-field", arg_name(NULL));
        vec_push(&builder->arena, &init.fields, field);
        return init;
    }
    if (!init.base || init.base->is_virtual)
        init.base = find_virtual_base(builder, constructor, init.value->type);
    if (init.value->kind != EXPR_CONSTRUCT &&
        (!init.base || init.base->record->virtual_bases.count))
        fail_member_inits(builder, constructor, "must call a constructor of",
                          arg_type(init.value->type));
    return init;
}

void cx_function_initialize(cx_builder *builder, cx_function *constructor, const cx_member *member,
                            cx_expr *value) {
    BUILDER_ENTER(builder, );
    Function *function = require_function_handle(builder, constructor, "the constructor");
    if (function->kind != FUNCTION_CONSTRUCTOR)
        builder_fail(builder, PARTIAL_DIAGNOSTIC(msg_bad_function, arg_function(function),
                                                 arg_string("is not a constructor")));
    require_undefined(builder, function);
    MemberInit init = build_member_init(builder, function, member, value);
    require_self_contained(builder, NULL);
    require_enclosing_function(builder, function);
    vec_push(&builder->program->arena, &function->inits, init);
    builder_retain_nodes(builder);
    builder_leave(builder);
}

/* [class.base.init]: virtual bases, then the other bases, then fields. */
static uint64_t get_init_rank(const MemberInit *init) {
    if (init->fields.count) return (3ULL << 32) + init->fields.items[0]->index;
    return init->base ? ((init->base->is_virtual ? 1ULL : 2ULL) << 32) + init->base->index : 0;
}

static int compare_init_ranks(const void *left, const void *right) {
    uint64_t a = get_init_rank(left), b = get_init_rank(right);
    return (a > b) - (a < b);
}

static bool is_initialized(const Function *constructor, const MemberInit *part) {
    return constructor->inits.count &&
           bsearch(part, constructor->inits.items, constructor->inits.count, sizeof *part,
                   compare_init_ranks);
}

static void require_base_inits(cx_builder *builder, const Function *constructor, Base *const *bases,
                               uint32_t count, bool are_virtual) {
    for (uint32_t i = 0; i < count; ++i)
        if (bases[i]->is_virtual == are_virtual &&
            !is_initialized(constructor, &(MemberInit){bases[i]}))
            fail_member_inits(builder, constructor, "does not initialize its base",
                              arg_type(bases[i]->record->type));
}

/* Sorts the member initializers into initialization order and validates them. Only a scalar or a
 * union member may lack an initializer. */
static void sort_and_check_inits(cx_builder *builder, Function *constructor) {
    const Record *owner = constructor->owner;
    MemberInit *inits = constructor->inits.items;
    if (inits) qsort(inits, constructor->inits.count, sizeof *inits, compare_init_ranks);
    bool delegates = inits && get_init_rank(inits) == 0;
    for (uint32_t i = 1; i < constructor->inits.count; ++i)
        if (delegates || owner->is_union || compare_init_ranks(&inits[i - 1], &inits[i]) == 0)
            fail_member_inits(builder, constructor,
                              "has a duplicate initializer for an object of type",
                              arg_type(inits[i].value->type));
    if (delegates || owner->is_union) return;
    require_base_inits(builder, constructor, owner->virtual_bases.items, owner->virtual_bases.count,
                       true);
    require_base_inits(builder, constructor, owner->bases.items, owner->bases.count, false);
    for (uint32_t i = 0; i < owner->fields.count; ++i) {
        const Field *field = owner->fields.items[i];
        bool is_initializer_optional =
            type_is_scalar(field->type) || !type_is_complete(field->type);
        if (!is_initializer_optional &&
            !is_initialized(constructor, &(MemberInit){.fields = {&field, 1}}))
            fail_member_inits(builder, constructor, "does not initialize its field",
                              arg_name(field->name));
    }
}

void cx_function_define(cx_builder *builder, cx_function *function, cx_stmt *body) {
    BUILDER_ENTER(builder, );
    Function *defined = require_function_handle(builder, function, "the function");
    require_undefined(builder, defined);
    Stmt *block =
        stmt_make_block(builder->program, require_stmt_handles(builder, &body, 1), builder->loc);
    require_self_contained(builder, defined);
    if (defined->kind == FUNCTION_CONSTRUCTOR) sort_and_check_inits(builder, defined);
    defined->end_loc = builder->loc;
    defined->body = block;
    builder_retain_nodes(builder);
    builder_leave(builder);
}

void cx_function_defer(cx_builder *builder, cx_function *function, cx_function_supplier supplier,
                       void *user) {
    BUILDER_ENTER(builder, );
    const Function *deferred = require_function_handle(builder, function, "the function");
    require_host_declared(builder, &deferred->origin, deferred->name);
    HostDeclaration *host = deferred->origin.host_data;
    host->supply_function = supplier;
    host->user = user;
    builder_leave(builder);
}
