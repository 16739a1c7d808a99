#include "frontend/sema/expr/builtin_site.h"

#include "frontend/sema/expr/internal.h"

#include "frontend/sema/expr/builtin_messages.def"

#include <string.h>

typedef struct UseSite {
    Position position;
    const Entity *function;
    bool is_in_definition; /* of a template, whose specializations each have their own name */
} UseSite;

/* A default argument or member initializer is in a SCOPE_FUNCTION that has no entity. */
static bool is_in_default(const Scope *scope) {
    while (scope && scope->kind != SCOPE_FUNCTION) scope = scope->parent;
    return scope && !scope->entity;
}

static UseSite find_site(Sema *sema, Loc loc) {
    const Environment *env = &sema->env;
    for (const InstantiationContext *use = sema->instantiation; use && is_in_default(env->scope);
         use = use->outer) {
        loc = use->loc;
        env = &use->saved;
    }
    return (UseSite){source_position(&sema->context->sources, loc), env->function,
                     env->definition_check != CHECK_NONE};
}

static Operand build_site_component(Sema *sema, Builtin id, UseSite site, bool is_full, Loc loc) {
    if (id == BUILTIN_LINE || id == BUILTIN_COLUMN) {
        uint32_t number = id == BUILTIN_LINE ? site.position.line : site.position.column;
        return make_operand(
            expr_make_integer(sema_get_basic_type(sema, BASIC_UNSIGNED), number, loc), PRVALUE);
    }
    const char *text = site.position.path ? site.position.path : "";
    if (id == BUILTIN_FILE_NAME && strrchr(text, '/')) text = strrchr(text, '/') + 1;
    if (id == BUILTIN_FUNCTION)
        text = site.function ? format_function_name(sema, site.function, is_full) : "";
    return operand_to_prvalue(sema, build_string(sema, text, loc));
}

static const Record *find_source_location_record(Sema *sema, Loc loc) {
    Entity *owner = lookup_std(sema, "source_location");
    if (!owner || owner->kind != ENTITY_CLASS) return NULL;
    LookupResult found =
        lookup_in(sema, owner, sema_intern_name(sema, "__impl"), ANYWHERE, LOOKUP_TYPE, loc);
    const Entity *entity = lookup_get_entity(&found);
    if (!entity || entity->kind != ENTITY_CLASS || entity->type->kind != TYPE_RECORD) return NULL;
    const Record *record = entity->type->record;
    return record->is_complete && !record->is_union && !record->bases.count ? record : NULL;
}

static Operand build_source_location(Sema *sema, UseSite site, Loc loc) {
    static const Builtin parts[] = {BUILTIN_FILE, BUILTIN_FUNCTION, BUILTIN_LINE, BUILTIN_COLUMN};
    const Record *record = find_source_location_record(sema, loc);
    if (!record || record->fields.count != COUNT_OF(parts)) {
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_no_source_location));
        return operand_error();
    }
    Expr *value = expr_new(EXPR_AGGREGATE, record->type, false, loc);
    for (size_t i = 0; i < COUNT_OF(parts); ++i) {
        const Type *type = record->fields.items[i]->type;
        Expr *part =
            initialize_by_copy(sema, type, build_site_component(sema, parts[i], site, true, loc));
        if (!part) return operand_error();
        vec_push(sema->arena, &value->aggregate.elements, part);
    }
    const Type *type = type_add_qualifiers(record->type, QUAL_CONST);
    Global *global = global_declare(sema->program, GLOBAL_TEMPORARY, NULL, type, loc);
    global->is_readable = true;
    global->initializer = value;
    return make_operand(expr_make_address(expr_make_global(global, loc), loc), PRVALUE);
}

Operand build_site_builtin(Sema *sema, Builtin id, Loc loc) {
    ++sema->site_uses;
    UseSite site = find_site(sema, loc);
    Operand result = id == BUILTIN_SOURCE_LOCATION
                         ? build_source_location(sema, site, loc)
                         : build_site_component(sema, id, site, false, loc);
    return site.is_in_definition && !operand_failed(result)
               ? make_value_dependent_operand(result.type, PRVALUE, loc)
               : result;
}
