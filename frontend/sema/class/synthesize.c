/* synthesize.c: the bodies of defaulted special members and of inheriting constructors. */
#include "frontend/sema/class/internal.h"

#include "frontend/sema/expr/expression.h"

Synthesis synthesis_begin(Sema *sema, Entity *function) {
    Function *node = function->callable->node;
    const Signature *signature = function->type->signature;
    Operand operands[2] = {0};
    uint32_t count = 0;
    if (node->kind != FUNCTION_FREE) {
        const Type *object =
            type_with_qualifiers(function->parent->type, signature->this_qualifiers);
        operands[count++] = make_operand(
            expr_make_deref(expr_make_this(type_get_pointer(object), node->loc), node->loc),
            LVALUE);
    }
    for (uint32_t i = node->params.count; i < signature->param_count; ++i)
        vec_push(sema->arena, &node->params,
                 local_declare(sema->program, NULL, signature->params[i], node->loc));
    for (uint32_t i = 0; i < signature->param_count && count < 2; ++i)
        operands[count++] = make_operand(expr_make_local(node->params.items[i], node->loc), LVALUE);
    return (Synthesis){sema, function, node->loc, operands[0], operands[1]};
}

Operand synthesis_access_base(const Synthesis *synthesis, Operand object, const Base *base) {
    BasePath path = {0};
    if (base->is_virtual)
        record_find_base(synthesis->sema->arena, base->owner, base->record, &path);
    else
        vec_push(synthesis->sema->arena, &path, base);
    return make_operand(expr_make_base_cast(object.expr, path, synthesis->loc), object.category);
}

Operand synthesis_access_field(const Synthesis *synthesis, Operand object, const Field *field) {
    Operand member =
        make_operand(expr_make_field(object.expr, field, synthesis->loc),
                     field->type->kind == TYPE_LVALUE_REFERENCE ? LVALUE : object.category);
    if (field->is_bit_field) member.bit_field = field;
    return member;
}

Stmt *synthesis_visit_elements(Synthesis *synthesis, Operand left, Operand right,
                               PairVisitor *visit) {
    if (left.type->kind != TYPE_ARRAY) return visit(synthesis, left, right);
    Program *program = synthesis->sema->program;
    Loc loc = synthesis->loc;
    const Type *size = type_get_size_t(program);
    Local *counter = local_declare(program, NULL, size, loc);
    Expr *index = expr_make_load(expr_make_local(counter, loc));
    Stmt *loop = stmt_new(program, STMT_LOOP, loc);
    uint64_t length = left.type->length == UNKNOWN_LENGTH ? 0 : left.type->length;
    loop->loop.condition =
        expr_make_binary(OP_LESS, index, expr_make_integer(size, length, loc), loc);
    loop->loop.step =
        expr_make_inc_dec(EXPR_PRE_INC_DEC, OP_ADD, expr_make_local(counter, loc), loc);
    loop->loop.body = synthesis_visit_elements(
        synthesis, make_operand(expr_make_element(left.expr, index, loc), left.category),
        make_operand(expr_make_element(right.expr, index, loc), right.category), visit);
    if (!loop->loop.body) return NULL;
    StmtList statements = {0};
    vec_push(synthesis->sema->arena, &statements,
             stmt_make_declaration(counter, expr_make_integer(size, 0, loc)));
    vec_push(synthesis->sema->arena, &statements, loop);
    return stmt_make_block(program, statements, loc);
}

static bool add_init(Synthesis *synthesis, MemberInit init) {
    init.value = finish_full_expression(synthesis->sema, init.value);
    if (init.value)
        vec_push(synthesis->sema->arena, &synthesis->function->callable->node->inits, init);
    return init.value != NULL;
}

/* A union is copied as its object representation. */
static bool is_anonymous_union(const Type *type) {
    return type_is_union(type) && get_class(type)->is_anonymous;
}

static Expr *build_field_copy(Synthesis *synthesis, const Field *field) {
    Sema *sema = synthesis->sema;
    Operand source = synthesis_access_field(synthesis, synthesis->second, field);
    if (type_is_reference(field->type)) return source.expr;
    if (is_anonymous_union(field->type) || !get_element_class(field->type))
        return expr_make_load(source.expr);
    if (field->type->kind == TYPE_ARRAY)
        return initialize_array_from(sema, field->type, source, INIT_DIRECT);
    return initialize(sema, field->type, make_initializer(sema, INIT_DIRECT, source));
}

static bool copy_base(Synthesis *synthesis, const Base *base) {
    Sema *sema = synthesis->sema;
    Initializer initializer = make_initializer(
        sema, INIT_DIRECT, synthesis_access_base(synthesis, synthesis->second, base));
    initializer.is_for_base = true;
    return add_init(synthesis,
                    (MemberInit){base, .value = initialize(sema, base->record->type, initializer)});
}

static bool copy_members(Synthesis *synthesis) {
    Entity *class_entity = synthesis->function->parent;
    const Record *record = class_get_record(class_entity);
    if (record->is_union)
        return add_init(synthesis, (MemberInit){.value = expr_make_load(synthesis->second.expr)});
    SubobjectList subobjects = class_get_subobjects(synthesis->sema, class_entity);
    bool is_abstract = type_is_abstract(synthesis->sema, record->type);
    for (uint32_t i = 0; i < subobjects.count && subobjects.items[i].base; ++i)
        if (!(is_abstract && subobjects.items[i].base->is_virtual) &&
            !copy_base(synthesis, subobjects.items[i].base))
            return false;
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        if (field_is_padding(field) || !type_is_complete(field->type)) continue;
        MemberInit init = {.value = build_field_copy(synthesis, field)};
        vec_push(synthesis->sema->arena, &init.fields, field);
        if (!add_init(synthesis, init)) return false;
    }
    return true;
}

static Stmt *assign_subobject(Synthesis *synthesis, Operand left, Operand right) {
    Sema *sema = synthesis->sema;
    Loc loc = synthesis->loc;
    if (left.type->kind != TYPE_RECORD || is_anonymous_union(left.type))
        return stmt_make_expression(expr_make_assign(left.expr, expr_make_load(right.expr), loc));
    FunctionSet *set = ARENA_NEW(sema->arena, FunctionSet);
    *set = (FunctionSet){.name = synthesis->function->name, .object = left, .is_qualified = true};
    set->found = lookup_in(sema, get_class_entity(left.type), set->name, ANYWHERE, LOOKUP_ANY, loc);
    if (set->found.kind != LOOKUP_FOUND) return NULL;
    Operand callee = {OPERAND_FUNCTIONS, .loc = loc, .functions = set};
    Operand call =
        call_operand(sema, callee, (OperandList){&right, 1, 1}, (CallSite){loc, ANYWHERE});
    Expr *discarded = finish_discarded_expression(sema, call);
    return discarded ? stmt_make_expression(discarded) : NULL;
}

static bool assign_members(Synthesis *synthesis, StmtList *body) {
    Arena *arena = synthesis->sema->arena;
    const Record *record = class_get_record(synthesis->function->parent);
    Operand target = synthesis->first, source = synthesis->second;
    if (record->is_union)
        vec_push(arena, body,
                 stmt_make_expression(
                     expr_make_assign(target.expr, expr_make_load(source.expr), synthesis->loc)));
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *base = record->bases.items[i];
        vec_push(arena, body,
                 assign_subobject(synthesis, synthesis_access_base(synthesis, target, base),
                                  synthesis_access_base(synthesis, source, base)));
    }
    for (uint32_t i = 0; i < record->fields.count && !record->is_union; ++i) {
        const Field *field = record->fields.items[i];
        if (field_is_padding(field)) continue;
        vec_push(arena, body,
                 synthesis_visit_elements(
                     synthesis, synthesis_access_field(synthesis, target, field),
                     synthesis_access_field(synthesis, source, field), assign_subobject));
    }
    vec_push(arena, body, stmt_make_return(synthesis->sema->program, target.expr, synthesis->loc));
    for (uint32_t i = 0; i < body->count; ++i)
        if (!body->items[i]) return false;
    return true;
}

static bool build_special(Synthesis *synthesis, StmtList *body) {
    Sema *sema = synthesis->sema;
    Entity *function = synthesis->function;
    SpecialMember special = function->callable->special;
    if (special == SPECIAL_MOVE_CONSTRUCTOR || special == SPECIAL_MOVE_ASSIGNMENT)
        synthesis->second.category = XVALUE;
    switch (special) {
    case SPECIAL_NONE:
    case SPECIAL_DEFAULT_CONSTRUCTOR:
        constructor_build_inits(sema, function, (MemInitializerSyntaxList){0});
        return true;
    case SPECIAL_COPY_CONSTRUCTOR:
    case SPECIAL_MOVE_CONSTRUCTOR:
        return copy_members(synthesis) && destructor_check_subobjects(sema, function);
    case SPECIAL_COPY_ASSIGNMENT:
    case SPECIAL_MOVE_ASSIGNMENT: return assign_members(synthesis, body);
    case SPECIAL_DESTRUCTOR: return destructor_check_subobjects(sema, function);
    }
    return false;
}

void synthesize_special(Sema *sema, Entity *function) {
    Function *node = function->callable->node;
    InstantiationContext instantiation;
    resolve_defaulted_function(sema, function);
    if (function->callable->is_deleted ||
        !enter_implicit_function(sema, &instantiation, function, function->parent))
        return;
    /* resolve_defaulted_function has checked access, through the derived class. */
    sema->env.skips_access_checks = true;
    Synthesis synthesis = synthesis_begin(sema, function);
    StmtList body = {0};
    if (build_special(&synthesis, &body))
        node->body = stmt_make_block(sema->program, body, node->loc);
    else
        node->is_invalid = true;
    instantiation_context_end(sema, &instantiation);
}
