/* special_member.c: what constructors and destructors do around their bodies, [class.base.init],
 * [class.dtor]. */
#include "bytecode/compile/internal.h"

static void emit_if_complete(Compiler *compiler, Label else_target) {
    emit_on_object(compiler, compiler->this_object, (Instr){OPC_IsComplete});
    emit_jump(compiler, OPC_JumpUnless, else_target);
}

static void compile_base_init(Compiler *compiler, const MemberInit *init) {
    const Record *base = init->base->record;
    const StorageLayout *layout = storage_layout_get(compiler->function->owner->type);
    bool is_virtual = init->base->is_virtual;
    const LayoutMember *member = is_virtual ? storage_layout_find_virtual_base(layout, base)
                                            : storage_layout_find_base(init->base);
    if (member)
        compile_initializer(compiler, subobject_address_add_member(compiler->this_object, member),
                            base->type, init->value);
}

static void compile_field_init(Compiler *compiler, const MemberInit *init) {
    SubobjectAddress address = compiler->this_object;
    for (uint32_t i = 0; i < init->fields.count; ++i) {
        const Field *field = init->fields.items[i];
        address = subobject_address_add_member(address, storage_layout_find_field(field));
        if (field->owner->is_union)
            emit_on_object(
                compiler, address,
                (Instr){OPC_Choose, i + 1 < init->fields.count ? FLAG_ANONYMOUS_MEMBER : 0});
    }
    compile_member(compiler, address, vec_last(&init->fields), init->value);
}

static void compile_member_init(Compiler *compiler, const MemberInit *init) {
    Label skipped = label_new(compiler);
    if (init->value->loc) compiler->loc = init->value->loc;
    if (init->value->loc != compiler->function->loc &&
        init->value->loc != compiler->function->definition_loc)
        emit_statement_point(compiler, init->value->loc);
    if (init->base && init->base->is_virtual) emit_if_complete(compiler, skipped);
    Scope scope = scope_begin(compiler);
    if (init->base)
        compile_base_init(compiler, init);
    else if (init->fields.count)
        compile_field_init(compiler, init);
    else
        compile_initializer(compiler, compiler->this_object, compiler->function->owner->type,
                            init->value);
    scope_end(compiler, scope, NO_LOC);
    label_bind(compiler, skipped);
}

/* Members with no mem-initializer of their own are alive from the start of the constructor. */
static void begin_uninitialized_members(Compiler *compiler, const StorageLayout *layout) {
    const Function *function = compiler->function;
    bool *has_initializer = ARENA_ARRAY(compiler->scratch, bool, layout->member_count);
    for (uint32_t i = 0; i < function->inits.count; ++i) {
        const MemberInit *init = &function->inits.items[i];
        if (init->base && !init->base->is_virtual) has_initializer[init->base->index] = true;
        if (init->fields.count == 1)
            has_initializer[layout->first_field + init->fields.items[0]->index] = true;
    }
    for (uint32_t i = 0; i < layout->first_virtual_base; ++i) {
        const LayoutMember *member = &layout->members[i];
        if (has_initializer[i] || !member->layout) continue;
        emit_on_object(compiler, subobject_address_add_member(compiler->this_object, member),
                       (Instr){OPC_Vacuous, .layout = member->layout});
    }
}

/* The cleanup of a whole object skips unions. So a variant member needs its own cleanup, and so do
 * the members after it, which must be destroyed first, [except.ctor]. */
static void compile_field_inits(Compiler *compiler, const MemberInit *init, uint32_t count) {
    for (bool is_past_variant = false; count--; ++init) {
        compile_member_init(compiler, init);
        if (!storage_layout_get(vec_last(&init->fields)->type)->has_destructor) continue;
        SubobjectAddress address = compiler->this_object;
        for (uint32_t i = 0; i < init->fields.count; ++i) {
            address = subobject_address_add_member(
                address, storage_layout_find_field(init->fields.items[i]));
            is_past_variant |= init->fields.items[i]->owner->is_union;
        }
        if (is_past_variant) push_cleanup(compiler, CLEANUP_SUBOBJECTS, address, NULL);
    }
}

static void compile_member_inits(Compiler *compiler) {
    const Function *function = compiler->function;
    const MemberInit *init = function->inits.items;
    uint32_t remaining_count = function->inits.count;
    SubobjectAddress self = compiler->this_object;
    if (remaining_count && !init->base && !init->fields.count) {
        compile_member_init(compiler, init);
        emit_phase(compiler, self, STATE_ALIVE | STATE_CONSTRUCTING);
        push_cleanup(compiler, CLEANUP_DELEGATED, self, NULL);
        return;
    }
    bool tracks_base_phase = function->owner->is_polymorphic && remaining_count && init->base;
    emit_phase(compiler, self,
               STATE_ALIVE | STATE_CONSTRUCTING | (tracks_base_phase ? STATE_IN_BASES : 0));
    push_cleanup(compiler, CLEANUP_SUBOBJECTS, self, NULL);
    if (!function->owner->is_union)
        begin_uninitialized_members(compiler, storage_layout_get(function->owner->type));
    for (; remaining_count && init->base; --remaining_count) compile_member_init(compiler, init++);
    if (tracks_base_phase) emit_phase(compiler, self, STATE_ALIVE | STATE_CONSTRUCTING);
    compile_field_inits(compiler, init, remaining_count);
}

/* Compiles `body` so that a return statement jumps to its end. */
static void compile_inner_body(Compiler *compiler, const Stmt *body) {
    JumpTarget end = {label_new(compiler), compiler->cleanup_stack.count, 0};
    compiler->return_to = &end;
    compile_statement(compiler, body);
    compiler->return_to = NULL;
    label_bind(compiler, end.label);
    if (compiler->function->end_loc) compiler->loc = compiler->function->end_loc;
}

void compile_constructor(Compiler *compiler, const Stmt *body) {
    Scope scope = scope_begin(compiler);
    compile_member_inits(compiler);
    compile_inner_body(compiler, body);
    emit_phase(compiler, compiler->this_object, STATE_ALIVE);
    scope_end(compiler, scope, NO_LOC);
}

static void destroy_members(Compiler *compiler, const StorageLayout *layout, uint32_t first,
                            uint32_t end) {
    while (end-- > first) {
        const LayoutMember *member = &layout->members[end];
        if (member->layout)
            emit_destruction(compiler, subobject_address_add_member(compiler->this_object, member),
                             member->layout->type);
    }
}

void compile_destructor(Compiler *compiler, const Stmt *body) {
    const Record *record = compiler->function->owner;
    const StorageLayout *layout = storage_layout_get(record->type);
    SubobjectAddress self = compiler->this_object;
    emit_on_object(compiler, self, (Instr){OPC_Destroy});
    Scope scope = scope_begin(compiler);
    push_cleanup(compiler, CLEANUP_SUBOBJECTS, self, NULL);
    compile_inner_body(compiler, body);
    if (!record->is_union)
        destroy_members(compiler, layout, layout->first_field, layout->first_virtual_base);
    if (record->is_polymorphic && record->bases.count)
        emit_phase(compiler, self, STATE_ALIVE | STATE_DESTROYING | STATE_IN_BASES);
    destroy_members(compiler, layout, 0, layout->first_field);
    if (record->virtual_bases.count) {
        Label done = label_new(compiler);
        emit_if_complete(compiler, done);
        destroy_members(compiler, layout, layout->first_virtual_base, layout->member_count);
        label_bind(compiler, done);
    }
    scope_end(compiler, scope, NO_LOC);
    emit_on_object(compiler, self, (Instr){OPC_Destroyed, .layout = layout});
}
