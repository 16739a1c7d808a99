/* written.c: the public API for querying types as written in the source. */
#include "cxeval/written.h"

#include "api/handles.h"
#include "api/unit.h"
#include "frontend/inspect/written.h"

#include <string.h>

static const Written *unwrap_written(const cx_written *handle) { return (const Written *)handle; }
static const cx_written *wrap_written(const Written *written) {
    return (const cx_written *)written;
}

const cx_written *cx_written_find(cx_unit *unit, const char *name) {
    if (!unit || !unit->unit || !name) return NULL;
    API_ENTER(unit->context, NULL);
    TokenRange range;
    Sema *sema = api_unit_read_isolated(__func__, unit, name, strlen(name), &range);
    const Written *written = sema ? written_from_name(sema, range) : NULL;
    api_leave(unit->context, &call);
    return wrap_written(written);
}

/* Returns NULL for a declaration from a builder, which has no entity. */
static const cx_written *get_written_declaration(cx_context *context, const Origin *origin) {
    if (!origin->entity) return NULL;
    API_ENTER(context, NULL);
    const Written *written = written_from_declaration((Sema *)origin->supplier, origin->entity);
    api_leave(context, &call);
    return wrap_written(written);
}

const cx_written *cx_written_field(const cx_member *field) {
    const Field *node = unwrap_field(field);
    return node ? get_written_declaration(get_type_context(node->type), &node->origin) : NULL;
}

const cx_written *cx_written_definition(const cx_type *record) {
    const Type *type = unwrap_type(record);
    return type && type->kind == TYPE_RECORD
               ? get_written_declaration(get_type_context(type), &type->record->origin)
               : NULL;
}

cx_written_kind cx_written_kind_of(const cx_written *written) {
    static const cx_written_kind kinds[] = {
        [WRITTEN_TYPE] = CX_WRITTEN_TYPE,       [WRITTEN_ALIAS] = CX_WRITTEN_ALIAS,
        [WRITTEN_TYPEDEF] = CX_WRITTEN_TYPEDEF, [WRITTEN_VARIABLE] = CX_WRITTEN_VARIABLE,
        [WRITTEN_FIELD] = CX_WRITTEN_FIELD,     [WRITTEN_DEFINITION] = CX_WRITTEN_DEFINITION,
    };
    return written ? kinds[unwrap_written(written)->kind] : CX_WRITTEN_NONE;
}

const cx_type *cx_written_type(const cx_written *written) {
    return written ? wrap_type(unwrap_written(written)->type) : NULL;
}

const char *cx_written_name(const cx_written *written) {
    return written && unwrap_written(written)->name ? unwrap_written(written)->name->text : NULL;
}

cx_flags cx_written_qualifiers(const cx_written *handle) {
    const Written *written = unwrap_written(handle);
    if (!written) return 0;
    return qualifiers_to_flags(written->qualifiers) | (written->is_restricted ? CX_RESTRICT : 0);
}

const cx_written *cx_written_inner(const cx_written *written) {
    return written ? wrap_written(unwrap_written(written)->inner) : NULL;
}

const cx_written *cx_written_parameter(const cx_written *function, size_t index) {
    return function && index < unwrap_written(function)->parameters.count
               ? wrap_written(unwrap_written(function)->parameters.items[index])
               : NULL;
}

const char *cx_written_tag(const cx_written *written, size_t index) {
    return written && index < unwrap_written(written)->tags.count
               ? unwrap_written(written)->tags.items[index]
               : NULL;
}
