/* initialize.c: builds objects in place, and destroys them. */
#include "bytecode/compile/internal.h"

/* A run of at least this many literal elements is copied in from an image. */
enum { MIN_IMAGE_ELEMENTS = 9 };

void emit_phase(Compiler *compiler, SubobjectAddress address, State state) {
    emit_on_object(compiler, address, (Instr){OPC_Phase, .c = (int32_t)state});
}

/* Pushes a cleanup that destroys the constructed portion of `subobject` during unwinding, in order
 * with the temporaries created so far for `parent`, [except.ctor]. */
static void push_subobject_cleanup(Compiler *compiler, SubobjectAddress parent,
                                   SubobjectAddress subobject) {
    const Cleanup *innermost =
        compiler->cleanup_stack.count ? &vec_last(&compiler->cleanup_stack).cleanup : NULL;
    if (!innermost || innermost->kind != CLEANUP_SUBOBJECTS ||
        innermost->object.slot != parent.slot || innermost->object.offset != parent.offset)
        push_cleanup(compiler, CLEANUP_SUBOBJECTS, subobject, NULL);
}

void compile_initializer(Compiler *compiler, SubobjectAddress address, const Type *type,
                         const Expr *value) {
    if (type_is_compound(type)) {
        compile_expr(compiler, value, (ExprDestination){DESTINATION_OBJECT, address});
    } else if (value->kind == EXPR_INDETERMINATE) {
        emit_on_object(compiler, address, (Instr){OPC_Vacuous, .layout = storage_layout_get(type)});
    } else {
        uint32_t depth = compiler->depth + count_type_slots(type);
        (type_is_reference(type) ? compile_object_referent : compile_value)(compiler, value);
        compiler->depth = depth;
        emit_init(compiler, address, type);
    }
}

void compile_member(Compiler *compiler, SubobjectAddress address, const Field *field,
                    const Expr *value) {
    if (field_is_reference_capture(field)) {
        compile_referent(compiler, value);
    } else if (field->is_bit_field && value->kind != EXPR_INDETERMINATE) {
        compile_value(compiler, value);
        emit_bit_field_truncation(compiler, field);
    } else {
        compile_initializer(compiler, address, field->type, value);
        return;
    }
    emit_init(compiler, address, field->type);
}

/* Whether the initialization may run code that can observe that `aggregate` is under
 * construction. */
static bool may_observe_construction(const Expr *aggregate) {
    for (uint32_t i = 0; i < aggregate->aggregate.elements.count; ++i) {
        const Expr *element = aggregate->aggregate.elements.items[i];
        if (element && (element->kind == EXPR_DEFAULT_INIT || type_is_compound(element->type)))
            return true;
    }
    return storage_layout_get(aggregate->type)->has_destructor;
}

/* `self` is what `this` points to in default member initializers: for an anonymous member, the
 * named class around it. */
static void compile_aggregate(Compiler *compiler, const Expr *expr, SubobjectAddress address,
                              SubobjectAddress self) {
    const StorageLayout *layout = storage_layout_get(expr->type);
    const Field *active = expr->aggregate.active;
    if (expr != compiler->flexible_array_owner && expr_get_flexible_array_init(expr)) {
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_no_flexible_room, arg_type(expr->type)));
        return;
    }
    uint32_t cleanup_depth = compiler->cleanup_stack.count;
    bool is_observed = may_observe_construction(expr);
    SubobjectAddress outer = compiler->aggregate;
    emit_phase(compiler, address, STATE_ALIVE | (is_observed ? STATE_CONSTRUCTING : 0));
    if (layout->has_destructor) push_subobject_cleanup(compiler, address, address);
    for (uint32_t i = 0; i < expr->aggregate.elements.count && layout->members; ++i) {
        const LayoutMember *member =
            active ? storage_layout_find_field(active) : &layout->members[i];
        const Expr *element = expr->aggregate.elements.items[i];
        if (!element || !member->layout) continue;

        compiler->aggregate = self;
        if (active)
            emit_on_object(compiler, subobject_address_add_member(address, member),
                           (Instr){OPC_Choose});
        if (member->field && !member->field->name && element->kind == EXPR_AGGREGATE &&
            !stack_is_exhausted(compiler))
            compile_aggregate(compiler, element, subobject_address_add_member(address, member),
                              self);
        else if (member->field)
            compile_member(compiler, subobject_address_add_member(address, member), member->field,
                           element);
        else
            compile_initializer(compiler, subobject_address_add_member(address, member),
                                member->layout->type, element);
        if (member->layout->has_destructor)
            push_subobject_cleanup(compiler, address,
                                   subobject_address_add_member(address, member));
    }
    compiler->aggregate = outer;
    deactivate_cleanups(compiler, cleanup_depth, CLEANUP_SUBOBJECTS);
    if (is_observed) emit_phase(compiler, address, STATE_ALIVE);
}

/* A loop over the elements of an array, from `first` up or from the last one down. */
typedef struct ElementLoop {
    int32_t counter;
    SubobjectAddress element;
    Label loop_header, done;
    bool is_backward;
} ElementLoop;

static void emit_length(Compiler *compiler, SubobjectAddress array, const Type *type) {
    if (type_is_unbounded_array(type))
        emit_on_object(compiler, array, (Instr){OPC_Length});
    else
        emit_constant(compiler, storage_layout_get(type)->length);
}

static void emit_counter_update(Compiler *compiler, int32_t counter, Opcode op) {
    emit_get(compiler, counter, 1);
    emit_constant(compiler, 1);
    emit(compiler, (Instr){op, .type = type_get_size_t(compiler->program)});
    emit_set(compiler, counter, 1);
}

static ElementLoop begin_element_loop(Compiler *compiler, SubobjectAddress array, const Type *type,
                                      uint32_t first, bool is_backward) {
    ElementLoop loop = {.loop_header = label_new(compiler),
                        .done = label_new(compiler),
                        .is_backward = is_backward};
    if (is_backward)
        emit_length(compiler, array, type);
    else
        emit_constant(compiler, first);
    loop.counter = emit_spill(compiler, 1);
    label_bind(compiler, loop.loop_header);
    emit_get(compiler, loop.counter, 1);
    if (!is_backward) {
        emit_length(compiler, array, type);
        emit_op(compiler, OPC_Lt);
    }
    emit_jump(compiler, OPC_JumpUnless, loop.done);
    if (is_backward) emit_counter_update(compiler, loop.counter, OPC_SubU64);
    emit_subobject_address(compiler, array);
    emit_decay(compiler, type);
    emit_get(compiler, loop.counter, 1);
    emit_binary(compiler, OP_ADD, type_get_pointer(type->element),
                type_get_size_t(compiler->program));
    loop.element = subobject_address_from_slot(emit_spill(compiler, POINTER_SLOTS));
    return loop;
}

static void end_element_loop(Compiler *compiler, ElementLoop loop) {
    if (!loop.is_backward) emit_counter_update(compiler, loop.counter, OPC_AddU64);
    emit_loop(compiler, loop.loop_header, (uint32_t)loop.counter);
    label_bind(compiler, loop.done);
}

/* The temporaries of each element are destroyed before the next is constructed,
 * [class.temporary]. */
static void compile_element_loop(Compiler *compiler, SubobjectAddress array, const Type *type,
                                 uint32_t first, const Local *index, const Expr *value) {
    ElementLoop loop = begin_element_loop(compiler, array, type, first, false);
    Scope scope = scope_begin(compiler);
    if (index) bind_initialized_local(compiler, index, loop.counter, DURATION_SCOPE);
    compile_initializer(compiler, loop.element, type->element, value);
    scope_end(compiler, scope, NO_LOC);
    end_element_loop(compiler, loop);
}

static bool is_zero(const Expr *expr) {
    return expr->kind == EXPR_ZERO || (expr->kind == EXPR_INTEGER && !expr->integer);
}

static void compile_filler(Compiler *compiler, SubobjectAddress array, const Type *type,
                           uint32_t first, const Expr *filler) {
    if (is_zero(filler) || filler->kind == EXPR_INDETERMINATE)
        emit_on_object(compiler, array,
                       (Instr){is_zero(filler) ? OPC_Zero : OPC_Vacuous, .c = (int32_t)first,
                               .layout = storage_layout_get(type)});
    else
        compile_element_loop(compiler, array, type, first, NULL, filler);
}

/* Finds the value of a literal, maybe negated or converted where that cannot fail. */
static bool evaluate_literal(const Expr *expr, Slot *value) {
    if (expr->kind == EXPR_REAL) slot_set_real(expr->type, value, expr->real);
    if (expr->kind == EXPR_REAL) return true;
    const Expr *inner = expr;
    if (inner->kind == EXPR_CAST && inner->cast.kind == CAST_ARITHMETIC &&
        inner->type->kind == TYPE_INTEGER)
        inner = inner->cast.operand;
    const Type *computed = inner->type;
    bool is_negated = inner->kind == EXPR_UNARY && inner->op == OP_NEGATE;
    if (is_negated) inner = inner->operand;
    if (inner->kind != EXPR_INTEGER || (is_negated && (Int128)inner->integer < 0)) return false;
    Uint128 integer = is_negated ? type_wrap(computed, -inner->integer) : inner->integer;
    slot_set_integer(expr->type, value, type_wrap(expr->type, integer));
    return true;
}

/* Initializes the run of literals that starts at `first`, if it is long. Returns its length. */
static uint32_t compile_literals(Compiler *compiler, SubobjectAddress array,
                                 const StorageLayout *element, const ExprList *elements,
                                 uint32_t first) {
    Slot value[MAX_SCALAR_SLOTS];
    uint32_t count = 0;
    while (first + count < elements->count &&
           evaluate_literal(elements->items[first + count], value))
        ++count;
    if (count < MIN_IMAGE_ELEMENTS) return 0;
    uint8_t *image = arena_alloc(compiler->arena, (size_t)count * element->size);
    for (uint32_t i = 0; i < count; ++i) {
        evaluate_literal(elements->items[first + i], value);
        cell_write(element->cell, image + (size_t)i * element->size, value);
    }
    emit_on_object(compiler, subobject_address_add_element(array, element, first),
                   (Instr){OPC_Image, .offset = count * element->size, .image = image});
    return count;
}

static void compile_array(Compiler *compiler, const Expr *expr, SubobjectAddress address) {
    const StorageLayout *element = storage_layout_get(expr->type->element);
    uint32_t cleanup_depth = compiler->cleanup_stack.count;
    emit_phase(compiler, address, STATE_ALIVE);
    if (element->has_destructor) push_subobject_cleanup(compiler, address, address);
    if (expr->kind == EXPR_ARRAY_INIT_LOOP) {
        compile_element_loop(compiler, address, expr->type, 0, expr->init_loop.local,
                             expr->init_loop.body);
    } else {
        const ExprList *elements = &expr->array.elements;
        for (uint32_t i = 0; i < elements->count;) {
            uint32_t literals = compile_literals(compiler, address, element, elements, i);
            if (!literals)
                compile_initializer(compiler, subobject_address_add_element(address, element, i),
                                    element->type, elements->items[i]);
            if (element->has_destructor)
                push_subobject_cleanup(compiler, address,
                                       subobject_address_add_element(address, element, i));
            i += literals ? literals : 1;
        }
        if (expr->array.filler && element->has_destructor)
            push_subobject_cleanup(compiler, address, address);
        if (expr->array.filler)
            compile_filler(compiler, address, expr->type, elements->count, expr->array.filler);
    }
    deactivate_cleanups(compiler, cleanup_depth, CLEANUP_SUBOBJECTS);
}

bool type_has_only_empty_subobjects(const Type *type) {
    type = type_get_innermost_element(type);
    if (type->kind != TYPE_RECORD) return false;
    const Record *record = type->record;
    if (record->is_empty) return true;
    if (record->is_union || record->is_dynamic) return false;
    for (uint32_t i = 0; i < record->fields.count; ++i)
        if (!type_has_only_empty_subobjects(record->fields.items[i]->type)) return false;
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (!type_has_only_empty_subobjects(record->bases.items[i]->record->type)) return false;
    return true;
}

/* Copying a class made only of empty ones reads nothing, so its source need not be a constant. */
static void compile_copy(Compiler *compiler, const Expr *expr, SubobjectAddress address) {
    const Type *type = expr->type, *source = expr->operand->type;
    if (type_has_only_empty_subobjects(type)) {
        compile_unread_source(compiler, expr->operand, false);
        emit_on_object(compiler, address, (Instr){OPC_Vacuous, .layout = storage_layout_get(type)});
    } else if (source->qualifiers & QUAL_VOLATILE) {
        emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_volatile_access, arg_string("reading"),
                                                  arg_type(source)));
    } else {
        compile_address(compiler, expr->operand);
        emit_on_object(compiler, address, (Instr){OPC_Copy, .layout = storage_layout_get(type)});
    }
}

void compile_object(Compiler *compiler, const Expr *expr, SubobjectAddress address) {
    switch (expr->kind) {
    case EXPR_ZERO:
        emit_on_object(compiler, address,
                       (Instr){OPC_Zero, .layout = storage_layout_get(expr->type)});
        break;
    case EXPR_INDETERMINATE:
        emit_on_object(compiler, address,
                       (Instr){OPC_Vacuous, .layout = storage_layout_get(expr->type)});
        break;
    case EXPR_DATA: emit_on_object(compiler, address, (Instr){OPC_Data, .expr = expr}); break;
    case EXPR_LOAD: compile_copy(compiler, expr, address); break;
    case EXPR_CONSTRUCT: compile_construction(compiler, expr, address); break;
    case EXPR_AGGREGATE: compile_aggregate(compiler, expr, address, address); break;
    case EXPR_ARRAY:
    case EXPR_ARRAY_INIT_LOOP: compile_array(compiler, expr, address); break;
    default: emit_failure(compiler, PARTIAL_DIAGNOSTIC(msg_cannot_evaluate, arg_type(expr->type)));
    }
}

void emit_destruction(Compiler *compiler, SubobjectAddress address, const Type *type) {
    if (!storage_layout_get(type)->has_destructor) return;
    if (type->kind == TYPE_RECORD) {
        emit_destructor_call(compiler, OPC_Call, address, type->record->destructor);
        return;
    }
    ElementLoop loop = begin_element_loop(compiler, address, type, 0, true);
    emit_destruction(compiler, loop.element, type->element);
    end_element_loop(compiler, loop);
}
