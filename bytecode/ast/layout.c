#include "bytecode/ast/layout.h"

/* Empty bases can double a class's subobjects at every level. A class that needs more visits is
 * rejected as too large. */
enum { MAX_EMPTY_VISITS = 1 << 20 };

/* A direct non-virtual base or a virtual base of the class being laid out. */
typedef struct Component Component;
struct Component {
    Base *base;
    Component *primary_of; /* contains the subobject whose primary base this is */
    uint64_t offset_in_derived;
    VEC(Component *) primary_virtual_bases;
    bool is_visited;
};

typedef struct EmptyObject {
    const Record *record;
    uint64_t offset;
} EmptyObject;

typedef struct Layout {
    Record *record;
    const Target *target;
    Arena scratch;
    Component *direct;               /* parallel to record->bases */
    Map virtual_components;          /* by Record */
    VEC(Component *) in_graph_order; /* the virtual bases, in inheritance graph order */
    Uint128 size, data_bits;         /* the ABI's sizeof(C), and dsize(C) to the bit */
    Uint128 padded_size;             /* the end of the last member with its tail padding */
    uint32_t align;
    uint64_t unit_bits, unit_free_bits; /* of the last storage unit for Microsoft's bit-fields */
    HashSet empty_objects;              /* the EmptyObjects placed so far */
    uint64_t empty_end;                 /* they all lie before this offset */
    uint64_t max_empty_size; /* of the largest empty class that may be tried at offset zero */
    uint64_t visits;
} Layout;

static Uint128 max_uint128(Uint128 a, Uint128 b) { return a > b ? a : b; }

static Uint128 round_up(Uint128 value, uint64_t unit) {
    return (value + unit - 1) & -(Uint128)unit;
}

static Uint128 get_data_size(const Layout *layout) { return (layout->data_bits + 7) / 8; }

static void extend_data_size(Layout *layout, Uint128 bit) {
    layout->data_bits = max_uint128(layout->data_bits, bit);
    layout->size = max_uint128(layout->size, get_data_size(layout));
}

static void raise_align(Layout *layout, uint32_t align) {
    if (align > layout->align) layout->align = align;
}

static uint32_t apply_pragma_pack(const Layout *layout, uint32_t align) {
    uint32_t limit = layout->record->max_field_align;
    return limit && limit < align ? limit : align;
}

/* Two subobjects of one type must not share an address, and only empty ones could. */

typedef struct EmptyWalk {
    Layout *layout;
    uint64_t end; /* subobjects at or after this offset are ignored */
    bool is_recording, found_conflict;
} EmptyWalk;

static bool empty_objects_are_equal(const void *item, const void *key) {
    const EmptyObject *a = item, *b = key;
    return a->record == b->record && a->offset == b->offset;
}

static void visit_empty_object(EmptyWalk *walk, EmptyObject object) {
    Layout *layout = walk->layout;
    uint64_t hash = hash_pointer(object.offset, object.record);
    if (hash_set_find(&layout->empty_objects, hash, empty_objects_are_equal, &object)) {
        walk->found_conflict = !walk->is_recording;
    } else if (walk->is_recording) {
        hash_set_add(&layout->scratch, &layout->empty_objects, hash,
                     arena_copy(&layout->scratch, &object, sizeof object));
        layout->empty_end = max_uint128(layout->empty_end, object.offset + 1);
    }
}

static bool should_stop_walk(EmptyWalk *walk, Uint128 offset) {
    Layout *layout = walk->layout;
    if (offset >= walk->end || walk->found_conflict) return true;
    if (context_stack_is_low(layout->record->type->program->context))
        layout->visits = MAX_EMPTY_VISITS;
    return ++layout->visits > MAX_EMPTY_VISITS;
}

static void walk_object(EmptyWalk *walk, const Type *type, Uint128 offset);

static void walk_base(EmptyWalk *walk, const Record *record, Uint128 offset) {
    if (!record->has_empty_subobject || should_stop_walk(walk, offset)) return;
    if (record->is_empty) visit_empty_object(walk, (EmptyObject){record, (uint64_t)offset});
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *base = record->bases.items[i];
        if (!base->is_virtual) walk_base(walk, base->record, offset + base->offset);
    }
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        walk_object(walk, field->type, offset + field->bit_offset / 8);
    }
}

static void walk_object(EmptyWalk *walk, const Type *type, Uint128 offset) {
    const Type *element = type_get_innermost_element(type);
    if (element->kind != TYPE_RECORD || !element->record->has_empty_subobject) return;
    const Record *record = element->record;
    for (Uint128 end = offset + type_get_size(type);
         offset < end && !should_stop_walk(walk, offset); offset += record->size) {
        walk_base(walk, record, offset);
        for (uint32_t i = 0; i < record->virtual_bases.count; ++i) {
            const Base *base = record->virtual_bases.items[i];
            walk_base(walk, base->record, offset + base->offset);
        }
    }
}

static void walk_component(EmptyWalk *walk, const Component *component, Uint128 offset) {
    if (should_stop_walk(walk, offset)) return;
    walk_base(walk, component->base->record, offset);
    for (uint32_t i = 0; i < component->primary_virtual_bases.count; ++i) {
        const Component *primary_virtual_base = component->primary_virtual_bases.items[i];
        walk_component(walk, primary_virtual_base,
                       offset + primary_virtual_base->offset_in_derived);
    }
}

/* Allocates base `component` or a member of `type` at `offset`. Returns false on a conflict between
 * empty subobjects. */
static bool try_offset(Layout *layout, const Component *component, const Type *type, Uint128 offset,
                       bool may_overlap) {
    EmptyWalk walks[] = {{layout, layout->empty_end},
                         {layout, may_overlap ? UINT64_MAX : layout->max_empty_size, true}};
    for (size_t i = 0; i < COUNT_OF(walks); ++i) {
        if (component)
            walk_component(&walks[i], component, offset);
        else
            walk_object(&walks[i], type, offset);
        if (walks[i].found_conflict) return false;
    }
    return true;
}

static const Record *get_overlapping_class(const Field *field) {
    return field->may_overlap && field->type->kind == TYPE_RECORD ? field->type->record : NULL;
}

static void update_max_empty_size(Layout *layout, const Record *record) {
    if (record && record->is_empty)
        layout->max_empty_size = max_uint128(layout->max_empty_size, record->size);
}

/* Bases. */

typedef struct GraphVisit {
    const Base *base;
    Component *component;
    uint64_t offset; /* within the component */
} GraphVisit;

typedef VEC(GraphVisit) GraphStack;

static Component *find_virtual_component(const Layout *layout, const Record *record) {
    return map_get(&layout->virtual_components, record);
}

static void push_bases(Layout *layout, GraphStack *stack, const Record *record, GraphVisit from) {
    for (uint32_t i = record->bases.count; i--;) {
        const Base *base = record->bases.items[i];
        GraphVisit visit = {base, from.component, from.offset + base->offset};
        if (base->is_virtual)
            visit = (GraphVisit){base, find_virtual_component(layout, base->record)};
        else if (!from.component)
            visit = (GraphVisit){base, &layout->direct[i]};
        vec_push(&layout->scratch, stack, visit);
    }
}

/* Orders the virtual bases, and assigns each to the first subobject that has it as primary base.
 * Each class is visited once. */
static void walk_inheritance_graph(Layout *layout) {
    GraphStack stack = {0};
    Map visited = {0};
    push_bases(layout, &stack, layout->record, (GraphVisit){0});
    while (stack.count) {
        GraphVisit visit = vec_pop(&stack);
        Record *record = visit.base->record;
        if (visit.base->is_virtual && !visit.component->is_visited) {
            visit.component->is_visited = true;
            vec_push(&layout->scratch, &layout->in_graph_order, visit.component);
        }
        if (!record->virtual_bases.count || map_get(&visited, record)) continue;
        map_put(&layout->scratch, &visited, record, record);
        const Base *primary = record->primary_base;
        Component *primary_virtual_base =
            primary && primary->is_virtual ? find_virtual_component(layout, primary->record) : NULL;
        if (primary_virtual_base && !primary_virtual_base->primary_of) {
            primary_virtual_base->primary_of = visit.component;
            primary_virtual_base->offset_in_derived = visit.offset;
        }
        push_bases(layout, &stack, record, visit);
    }
}

static void make_components(Layout *layout) {
    const Record *record = layout->record;
    layout->direct = ARENA_ARRAY(&layout->scratch, Component, record->bases.count);
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        layout->direct[i].base = record->bases.items[i];
        update_max_empty_size(layout, record->bases.items[i]->record);
    }
    for (uint32_t i = 0; i < record->virtual_bases.count; ++i) {
        Component *component = ARENA_NEW(&layout->scratch, Component);
        component->base = record->virtual_bases.items[i];
        map_put(&layout->scratch, &layout->virtual_components, component->base->record, component);
        update_max_empty_size(layout, component->base->record);
    }
    if (record->virtual_bases.count) walk_inheritance_graph(layout);
}

static Component *choose_primary_base(const Layout *layout) {
    for (uint32_t i = 0; i < layout->record->bases.count; ++i) {
        const Base *base = layout->direct[i].base;
        if (!base->is_virtual && base->record->is_dynamic) return &layout->direct[i];
    }
    Component *first_indirect_primary = NULL;
    for (uint32_t i = 0; i < layout->in_graph_order.count; ++i) {
        Component *component = layout->in_graph_order.items[i];
        const Record *record = component->base->record;
        bool is_nearly_empty =
            record->is_dynamic && record->base_size == layout->target->pointer.size;
        if (is_nearly_empty && !component->primary_of) return component;
        if (is_nearly_empty && !first_indirect_primary) first_indirect_primary = component;
    }
    if (first_indirect_primary) first_indirect_primary->primary_of = NULL;
    return first_indirect_primary;
}

static void allocate_base(Layout *layout, const Component *component) {
    const Record *record = component->base->record;
    uint32_t align = record->base_align;
    Uint128 offset = 0;
    if (!record->is_empty || !try_offset(layout, component, NULL, 0, true)) {
        align = apply_pragma_pack(layout, align);
        offset = round_up(get_data_size(layout), align);
        while (!try_offset(layout, component, NULL, offset, record->is_empty)) offset += align;
    }
    if (record->is_empty)
        layout->size = max_uint128(layout->size, offset + record->size);
    else
        extend_data_size(layout, 8 * (offset + record->base_size));
    raise_align(layout, align);
    component->base->offset = (uint64_t)offset;
}

static void allocate_virtual_pointer(Layout *layout) {
    Storage pointer = layout->target->pointer;
    raise_align(layout, apply_pragma_pack(layout, layout->record->is_packed ? 1 : pointer.align));
    extend_data_size(layout, 8 * (Uint128)pointer.size);
}

static void allocate_non_virtual_bases(Layout *layout) {
    Record *record = layout->record;
    const Component *primary = choose_primary_base(layout);
    for (uint32_t i = 0; i < layout->in_graph_order.count; ++i) {
        Component *primary_virtual_base = layout->in_graph_order.items[i];
        if (primary_virtual_base->primary_of)
            vec_push(&layout->scratch, &primary_virtual_base->primary_of->primary_virtual_bases,
                     primary_virtual_base);
    }
    if (primary) {
        record->primary_base = primary->base;
        allocate_base(layout, primary);
    } else if (record->is_dynamic) {
        allocate_virtual_pointer(layout);
    }
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (!record->bases.items[i]->is_virtual && &layout->direct[i] != primary)
            allocate_base(layout, &layout->direct[i]);
}

static void allocate_virtual_bases(Layout *layout) {
    const Record *record = layout->record;
    for (uint32_t i = 0; i < layout->in_graph_order.count; ++i) {
        const Component *component = layout->in_graph_order.items[i];
        if (!component->primary_of && component->base != record->primary_base)
            allocate_base(layout, component);
    }
    for (uint32_t i = 0; i < layout->in_graph_order.count; ++i) {
        const Component *primary_virtual_base = layout->in_graph_order.items[i],
                        *outermost = primary_virtual_base;
        uint64_t offset = 0;
        for (; outermost->primary_of; outermost = outermost->primary_of)
            offset += outermost->offset_in_derived;
        primary_virtual_base->base->offset = outermost->base->offset + offset;
    }
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        Base *base = record->bases.items[i];
        if (base->is_virtual)
            base->offset = find_virtual_component(layout, base->record)->base->offset;
    }
}

/* Members. */

/* A bit-field wider than its type is aligned as the largest integer type that it could hold. */
static uint32_t get_wide_bit_field_align(const Target *target, uint32_t width) {
    static const Basic containers[] = {BASIC_SHORT, BASIC_INT, BASIC_LONG_LONG, BASIC_INT128};
    size_t count = COUNT_OF(containers) - (target->architecture != ARCH_AARCH64);
    uint32_t align = 1;
    for (size_t i = 0; i < count && 8U * target->basics[containers[i]].size <= width; ++i)
        align = target->basics[containers[i]].align;
    return align;
}

static uint32_t get_declared_align(const Field *field) {
    return field->type_align ? field->type_align : type_align(field->type);
}

static Uint128 compute_bit_field_offset(Layout *layout, const Field *field, Uint128 next) {
    const Record *record = layout->record;
    uint32_t width = field->bit_width, required = field->required_align;
    bool is_packed = width && (record->is_packed || field->is_packed) && !record->max_field_align;
    uint64_t unit =
        max_uint128(is_packed ? 1 : (Uint128)8 * get_declared_align(field), (Uint128)8 * required);
    uint32_t align = (uint32_t)(unit / 8);
    if (field->name || layout->target->unnamed_bit_fields_align)
        raise_align(layout, width ? apply_pragma_pack(layout, align) : align);
    bool straddles = next % unit + width > 8 * (Uint128)type_get_size(field->type);
    if (!width || (straddles && !record->max_field_align)) return round_up(next, unit);
    if (required && apply_pragma_pack(layout, required) == required)
        return round_up(next, 8ULL * required);
    return next;
}

/* A bit-field shares a storage unit only with preceding ones whose types have its size. One of
 * width zero ends the unit, and is ignored unless it follows a bit-field. */
static void allocate_ms_bit_field(Layout *layout, Field *field) {
    uint64_t unit_bits = 8 * type_get_size(field->type), width = field->bit_width;
    if (layout->record->is_union) {
        extend_data_size(layout, width ? unit_bits : 8);
        return;
    }
    uint32_t align = (uint32_t)max_uint128(width || layout->unit_bits ? unit_bits / 8 : 1,
                                           field->required_align);
    if (width) align = apply_pragma_pack(layout, align);
    raise_align(layout, align);
    if (layout->unit_bits != unit_bits || layout->unit_free_bits < width)
        layout->unit_free_bits = 0;
    Uint128 offset = layout->data_bits - layout->unit_free_bits;
    if (!width || !layout->unit_free_bits) {
        offset = round_up(offset, 8ULL * align);
        layout->unit_free_bits = width ? unit_bits : 0;
        layout->data_bits = 0;
        extend_data_size(layout, offset + layout->unit_free_bits);
    }
    field->bit_offset = (uint64_t)offset;
    layout->unit_free_bits -= width;
    layout->unit_bits = width ? unit_bits : 0;
}

static void allocate_bit_field(Layout *layout, Field *field) {
    Uint128 offset = layout->record->is_union ? 0 : layout->data_bits;
    if (field->bit_width > 8 * type_get_size(field->type)) {
        uint32_t align = get_wide_bit_field_align(layout->target, field->bit_width);
        offset = round_up(offset, 8ULL * align);
        raise_align(layout, align);
        layout->unit_bits = 0;
    } else if (layout->record->has_ms_bit_fields) {
        allocate_ms_bit_field(layout, field);
        return;
    } else {
        offset = compute_bit_field_offset(layout, field, offset);
    }
    field->bit_offset = (uint64_t)offset;
    extend_data_size(layout, offset + field->bit_width);
}

static uint32_t compute_field_align(const Layout *layout, const Field *field) {
    const Record *inner = field->type->kind == TYPE_RECORD ? field->type->record : NULL;
    bool can_pack = !inner || inner->is_c || inner->is_pod_for_layout || inner->is_packed;
    bool is_packed = field->is_packed || (layout->record->is_packed && can_pack);
    uint32_t align = get_declared_align(field);
    const Type *element = type_get_innermost_element(field->type);
    if (layout->record->has_ms_bit_fields && element->basic != BASIC_NONE &&
        is_power_of_two(type_get_size(element)))
        align = (uint32_t)max_uint128(align, type_get_size(element));
    if (is_packed) align = 1;
    return apply_pragma_pack(layout, (uint32_t)max_uint128(align, field->required_align));
}

static void allocate_field(Layout *layout, Field *field) {
    const Record *overlapping = get_overlapping_class(field);
    bool is_empty = overlapping && overlapping->is_empty;
    uint32_t align = compute_field_align(layout, field);
    Uint128 offset = 0, size = type_get_size(field->type);
    if (!layout->record->is_union &&
        !(is_empty && try_offset(layout, NULL, field->type, 0, true))) {
        offset = round_up(get_data_size(layout), align);
        while (!try_offset(layout, NULL, field->type, offset, overlapping)) offset += align;
    }
    layout->data_bits = 8 * get_data_size(layout);
    layout->unit_bits = 0;
    if (is_empty) {
        layout->size = max_uint128(layout->size, offset + size);
    } else {
        layout->padded_size = max_uint128(layout->padded_size, offset + size);
        if (overlapping) size = max_uint128(overlapping->data_size, overlapping->base_size);
        extend_data_size(layout, 8 * (offset + size));
    }
    raise_align(layout, align);
    field->bit_offset = (uint64_t)(8 * offset);
}

static bool finish_layout(Layout *layout) {
    Record *record = layout->record;
    Uint128 size = max_uint128(layout->size, layout->padded_size);
    if (!size && record->is_empty && !record->is_c) size = 1;
    size = round_up(size, layout->align);
    record->size = (uint64_t)size;
    record->align = layout->align;
    record->data_size = (uint64_t)get_data_size(layout);
    if (record->is_pod_for_layout || record->is_c)
        record->data_size = record->base_size = record->size;
    return size <= type_get_max_size(record->type->program) && layout->visits <= MAX_EMPTY_VISITS;
}

bool layout_record(Record *record) {
    Program *program = record->type->program;
    Layout layout = {record, &program->target, {&program->context->memory}, .align = 1};
    raise_align(&layout, record->required_align);
    for (uint32_t i = 0; i < record->fields.count; ++i)
        update_max_empty_size(&layout, get_overlapping_class(record->fields.items[i]));
    if (record->bases.count) make_components(&layout);
    allocate_non_virtual_bases(&layout);
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        Field *field = record->fields.items[i];
        (field->is_bit_field ? allocate_bit_field : allocate_field)(&layout, field);
    }
    record->base_size = (uint64_t)layout.size;
    record->base_align = layout.align;
    allocate_virtual_bases(&layout);
    arena_free(&layout.scratch);
    return finish_layout(&layout);
}
