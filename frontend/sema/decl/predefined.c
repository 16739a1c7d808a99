/* predefined.c: what is declared before any source. */
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"

static void predefine_alias(Sema *sema, const char *name, const Type *type) {
    Entity *alias = entity_new(sema, ENTITY_ALIAS, sema_intern_name(sema, name), 0);
    alias->type = type;
    scope_bind(sema, sema->global_namespace->members, alias->name, alias);
}

typedef struct VaListField {
    const char *name;
    Basic basic; /* void stands for a pointer to it */
} VaListField;

static const Type *define_va_list_record(Sema *sema, const char *name, const VaListField *fields) {
    Entity *record = class_new(sema, sema_intern_name(sema, name), TOKEN_STRUCT, 0);
    for (; fields->name; ++fields) {
        const Type *type = sema_get_basic_type(sema, fields->basic);
        class_add_field(sema, record, sema_intern_name(sema, fields->name),
                        fields->basic == BASIC_VOID ? type_get_pointer(type) : type, 0);
    }
    class_complete(sema, record);
    return record->type;
}

/* As each architecture's procedure call standard lays it out. */
static const Type *create_va_list_type(Sema *sema) {
    static const VaListField x86_64[] = {{"gp_offset", BASIC_UNSIGNED},
                                         {"fp_offset", BASIC_UNSIGNED},
                                         {"overflow_arg_area", BASIC_VOID},
                                         {"reg_save_area", BASIC_VOID},
                                         {0}};
    static const VaListField aarch64[] = {{"__stack", BASIC_VOID},  {"__gr_top", BASIC_VOID},
                                          {"__vr_top", BASIC_VOID}, {"__gr_offs", BASIC_INT},
                                          {"__vr_offs", BASIC_INT}, {0}};
    static const VaListField arm[] = {{"__ap", BASIC_VOID}, {0}};
    switch (sema->program->target.architecture) {
    case ARCH_X86_64:
        return type_get_array(define_va_list_record(sema, "__va_list_tag", x86_64), 1);
    case ARCH_AARCH64: return define_va_list_record(sema, "__va_list", aarch64);
    case ARCH_ARM: return define_va_list_record(sema, "__va_list", arm);
    default: return type_get_pointer(sema_get_basic_type(sema, BASIC_CHAR));
    }
}

static void predefine_allocation(Sema *sema, const Name *name, const Signature *signature) {
    Entity *global = sema->global_namespace;
    Entity *function =
        function_new_implicit(sema, global, name, FUNCTION_FREE, type_get_function(signature), 0);
    function->callable->defaulting.is_resolved = true;
    function_assign_role(sema, function);
    scope_bind(sema, global->members, name, function);
}

/* [basic.stc.dynamic.general]. With `alignment`, the forms that take it as a last parameter. */
static void predefine_allocations(Sema *sema, const Type *alignment) {
    const Name *names[][2] = {{sema->names.new_, sema->names.delete_},
                              {sema->names.new_array, sema->names.delete_array}};
    const Type *void_type = sema_get_basic_type(sema, BASIC_VOID),
               *pointer = type_get_pointer(void_type);
    const Type *sized[] = {pointer, type_get_size_t(sema->program), alignment};
    const Type *unsized[] = {pointer, alignment};
    uint32_t count = alignment ? 2 : 1;
    for (size_t i = 0; i < COUNT_OF(names); ++i) {
        predefine_allocation(sema, names[i][0], &(Signature){pointer, sized + 1, count});
        predefine_allocation(sema, names[i][1],
                             &(Signature){void_type, unsized, count, .is_noexcept = true});
        predefine_allocation(sema, names[i][1],
                             &(Signature){void_type, sized, count + 1, .is_noexcept = true});
    }
}

void declare_aligned_allocations(Sema *sema, const Entity *enumeration) {
    if (!language_is_cxx_since(sema->language, 2017) || !entity_is_std(enumeration, "align_val_t"))
        return;
    Scope *outer = sema->env.scope;
    sema->env.scope = sema->global_namespace->members;
    predefine_allocations(sema, enumeration->type);
    sema->env.scope = outer;
}

void declare_predefined(Sema *sema) {
    if (sema->program->target.has_int128) {
        predefine_alias(sema, "__int128_t", sema_get_basic_type(sema, BASIC_INT128));
        predefine_alias(sema, "__uint128_t", sema_get_basic_type(sema, BASIC_UNSIGNED_INT128));
    }
    predefine_alias(sema, "__builtin_va_list", create_va_list_type(sema));
    if (!sema->language.is_c) predefine_allocations(sema, NULL);
}
