/* Declaring and completing records. */
#include "bytecode/ast/declaration.h"
#include "bytecode/ast/hierarchy.h"
#include "bytecode/ast/layout.h"

static Arena *get_record_arena(const Record *record) { return &record->type->program->arena; }

Record *record_declare(Program *program, const Name *name, bool is_union, Loc loc) {
    Record *record = ARENA_NEW(&program->arena, Record);
    Type *type = ARENA_NEW(&program->arena, Type);
    *type = (Type){TYPE_RECORD, .basic = BASIC_NONE, .unqualified = type, .program = program,
                   .record = record};
    *record = (Record){.name = name, .type = type, .loc = loc, .is_union = is_union, .align = 1};
    return record;
}

Base *record_add_base(Record *record, Record *base, Access access, bool is_virtual) {
    Base *added = ARENA_NEW(get_record_arena(record), Base);
    *added = (Base){record, base, record->bases.count, access, is_virtual};
    vec_push(get_record_arena(record), &record->bases, added);
    if (base->depth >= record->depth) record->depth = base->depth + 1;
    return added;
}

Field *record_add_field(Record *record, const Name *name, const Type *type, Loc loc) {
    Field *field = ARENA_NEW(get_record_arena(record), Field);
    *field = (Field){record, name, type, loc, .index = record->fields.count};
    vec_push(get_record_arena(record), &record->fields, field);
    return field;
}

void record_add_virtual(Record *record, Function *method) {
    method->is_virtual = true;
    vec_push(get_record_arena(record), &record->virtuals, method);
}

static void add_virtual_base(Record *record, Arena *scratch, Map *visited, const Base *from) {
    if (map_get(visited, from->record)) return;
    Base *base = arena_copy(get_record_arena(record), from, sizeof *from);
    if (from->owner != record) base->offset = 0;
    base->owner = record;
    base->index = record->virtual_bases.count;
    vec_push(get_record_arena(record), &record->virtual_bases, base);
    map_put(scratch, visited, base->record, base);
}

/* [class.base.init]: depth first and left to right, each after its own bases. */
static void collect_virtual_bases(Record *record) {
    Arena scratch = {get_record_arena(record)->memory};
    Map visited = {0};
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *base = record->bases.items[i];
        for (uint32_t j = 0; j < base->record->virtual_bases.count; ++j)
            add_virtual_base(record, &scratch, &visited, base->record->virtual_bases.items[j]);
        if (base->is_virtual) add_virtual_base(record, &scratch, &visited, base);
    }
    arena_free(&scratch);
}

static bool has_zero_size(const Field *field) {
    if (field->is_bit_field) return field->bit_width == 0;
    return field->may_overlap && field->type->kind == TYPE_RECORD && field->type->record->is_empty;
}

static void classify_record(Record *record) {
    bool has_data = false;
    record->is_polymorphic = record->virtuals.count != 0;
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Record *base = record->bases.items[i]->record;
        has_data |= !base->is_empty;
        record->is_polymorphic |= base->is_polymorphic;
        record->has_empty_subobject |= base->has_empty_subobject;
    }
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Type *element = type_get_innermost_element(record->fields.items[i]->type);
        has_data |= !has_zero_size(record->fields.items[i]);
        record->has_empty_subobject |=
            element->kind == TYPE_RECORD && element->record->has_empty_subobject;
    }
    record->is_dynamic = record->is_polymorphic || record->virtual_bases.count;
    record->is_empty = !has_data && !record->is_dynamic;
    record->has_empty_subobject |= record->is_empty && !record->is_c;
}

bool record_complete(Record *record) {
    collect_virtual_bases(record);
    classify_record(record);
    if (record->is_polymorphic) record->pure_overrider = hierarchy_find_pure_overrider(record);
    record->is_complete = true;
    if (!record->has_external_layout) return layout_record(record);
    record->data_size = record->base_size = record->size;
    record->base_align = record->align;
    return record->size <= type_get_max_size(record->type->program);
}

const Function *record_get_pure_overrider(const Record *record) { return record->pure_overrider; }
