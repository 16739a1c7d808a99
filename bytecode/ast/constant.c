#include "bytecode/ast/constant.h"

#include "bytecode/ast/real.h"

typedef VEC(const Expr *) Nodes;

typedef struct FlatTree {
    Memory *memory;
    Nodes nodes;
} FlatTree;

static void add_node(void *state, const Expr *operand) {
    FlatTree *tree = state;
    vec_push(tree->memory, &tree->nodes, operand);
}

/* Lists the nodes of `root` breadth first. With their payloads, the list determines the tree. */
static FlatTree flatten_tree(const Expr *root) {
    FlatTree tree = {&root->type->program->context->memory};
    add_node(&tree, root);
    for (uint32_t i = 0; i < tree.nodes.count; ++i)
        expr_visit_operands(tree.nodes.items[i], add_node, &tree);
    return tree;
}

/* Returns the data of `expr` other than its kind, type and operands. */
static Uint128 get_node_payload(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_INTEGER: return expr->integer;
    case EXPR_REAL: return real_encode(FLOAT_BINARY128, expr->real);
    case EXPR_MEMBER_POINTER:
        return (uintptr_t)expr->member.field | (uintptr_t)expr->member.function;
    case EXPR_GLOBAL: return (uintptr_t)expr->global;
    case EXPR_FUNCTION: return (uintptr_t)expr->function;
    case EXPR_FIELD: return (uintptr_t)expr->select.field;
    case EXPR_AGGREGATE: return (uintptr_t)expr->aggregate.active;
    case EXPR_ARRAY: return expr->array.elements.count;
    case EXPR_CAST: return expr->cast.kind;
    default: return expr->op;
    }
}

static bool is_literal(const Expr *expr) { return expr->kind <= EXPR_MEMBER_POINTER; }

static bool nodes_are_equal(const Expr *a, const Expr *b) {
    if (a->kind != b->kind || a->type->unqualified != b->type->unqualified ||
        get_node_payload(a) != get_node_payload(b))
        return false;
    if (a->kind != EXPR_CAST) return true;
    if (a->cast.path.count != b->cast.path.count) return false;
    for (uint32_t i = 0; i < a->cast.path.count; ++i)
        if (a->cast.path.items[i] != b->cast.path.items[i]) return false;
    return true;
}

bool constant_equal(const Expr *a, const Expr *b) {
    if (a == b) return true;
    if (is_literal(a) || is_literal(b)) return nodes_are_equal(a, b);
    FlatTree left = flatten_tree(a), right = flatten_tree(b);
    bool is_equal = left.nodes.count == right.nodes.count;
    for (uint32_t i = 0; is_equal && i < left.nodes.count; ++i)
        is_equal = nodes_are_equal(left.nodes.items[i], right.nodes.items[i]);
    vec_free(left.memory, &left.nodes);
    vec_free(right.memory, &right.nodes);
    return is_equal;
}

static uint64_t hash_node(uint64_t hash, const Expr *expr) {
    Uint128 bits = get_node_payload(expr);
    hash = hash_pointer(hash + expr->kind, expr->type->unqualified);
    return hash_mix(hash_mix(hash, (uint64_t)bits), (uint64_t)(bits >> 64));
}

uint64_t constant_hash(const Expr *constant) {
    if (is_literal(constant)) return hash_node(0, constant);
    FlatTree all = flatten_tree(constant);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < all.nodes.count; ++i) hash = hash_node(hash, all.nodes.items[i]);
    vec_free(all.memory, &all.nodes);
    return hash;
}

static void print_arg(StringBuffer *text, DiagnosticArg arg) { arg.print(text, &arg); }

static void print_member_pointer(StringBuffer *text, const Expr *expr) {
    string_buffer_append_char(text, '&');
    if (expr->member.function) {
        print_arg(text, arg_function(expr->member.function));
        return;
    }
    type_print(text, expr->member.field->owner->type);
    string_buffer_append(text, "::");
    print_arg(text, arg_name(expr->member.field->name));
}

static bool is_string_literal(const Expr *array) {
    Basic basic = array->type->kind == TYPE_ARRAY ? array->type->element->basic : BASIC_NONE;
    if (basic < BASIC_CHAR || basic > BASIC_CHAR32) return false;
    for (uint32_t i = 0; i < array->array.elements.count; ++i)
        if (array->array.elements.items[i]->kind != EXPR_INTEGER) return false;
    const Expr *filler = array->array.filler;
    return filler && filler->kind == EXPR_INTEGER && !filler->integer;
}

static void print_string_literal(StringBuffer *text, const Expr *array) {
    const Type *element = array->type->element;
    ExprList elements = array->array.elements;
    uint32_t *units = memory_alloc(text->memory, elements.count * sizeof *units);
    for (uint32_t i = 0; i < elements.count; ++i)
        units[i] = (uint32_t)(elements.items[i]->integer & (((Uint128)1 << element->width) - 1));
    string_buffer_format(text, "%s\"", get_character_prefix(element));
    print_code_units(text, element, units, elements.count, '"');
    string_buffer_append_char(text, '"');
    memory_free(text->memory, units);
}

static void print_value(StringBuffer *text, const Expr *expr);

enum { MAX_PRINTED_REPEATS = 64 };

static void print_list(StringBuffer *text, ExprList elements, const Expr *filler, uint64_t length) {
    const char *separator = "";
    string_buffer_append_char(text, '{');
    for (uint64_t i = 0; i < length; ++i) {
        const Expr *element = i < elements.count ? elements.items[i] : filler;
        if (!element) continue;
        string_buffer_append(text, separator);
        separator = ", ";
        if (i == elements.count + (uint64_t)MAX_PRINTED_REPEATS) {
            string_buffer_append(text, "...");
            break;
        }
        print_value(text, element);
    }
    string_buffer_append_char(text, '}');
}

/* A pointer is &object, or array + index. */
static void print_pointer_offset(StringBuffer *text, const Expr *sum, bool is_dereferenced) {
    const Expr *start = sum->binary.left;
    if (start->kind != EXPR_DECAY) {
        print_value(text, start);
        string_buffer_append(text, " + 1");
        return;
    }
    if (!is_dereferenced) string_buffer_append_char(text, '&');
    print_value(text, start->operand);
    string_buffer_append_char(text, '[');
    print_value(text, sum->binary.right);
    string_buffer_append_char(text, ']');
}

static void print_value(StringBuffer *text, const Expr *expr) {
    switch (context_stack_is_low(expr->type->program->context) ? EXPR_FAIL : expr->kind) {
    case EXPR_INTEGER: print_integer(text, expr->type, expr->integer); break;
    case EXPR_REAL: print_real(text, expr->type, expr->real); break;
    case EXPR_ZERO:
        string_buffer_append(text, type_is_scalar(expr->type) ? "nullptr" : "{}");
        break;
    case EXPR_MEMBER_POINTER: print_member_pointer(text, expr); break;
    case EXPR_GLOBAL: print_arg(text, arg_global(expr->global)); break;
    case EXPR_FUNCTION: print_arg(text, arg_function(expr->function)); break;
    case EXPR_CAST: print_value(text, expr->cast.operand); break;
    case EXPR_DECAY: print_value(text, expr->operand); break;
    case EXPR_BINARY: print_pointer_offset(text, expr, false); break;
    case EXPR_DEREF:
        if (expr->operand->kind == EXPR_BINARY) print_pointer_offset(text, expr->operand, true);
        break;
    case EXPR_FIELD:
        print_value(text, expr->select.object);
        if (expr->select.field->name)
            string_buffer_format(text, ".%s", expr->select.field->name->text);
        break;
    case EXPR_ADDRESS:
        string_buffer_append_char(text, '&');
        print_value(text, expr->operand);
        break;
    case EXPR_AGGREGATE:
        print_list(text, expr->aggregate.elements, NULL, expr->aggregate.elements.count);
        break;
    case EXPR_ARRAY:
        if (is_string_literal(expr))
            print_string_literal(text, expr);
        else
            print_list(text, expr->array.elements, expr->array.filler, expr->type->length);
        break;
    default: string_buffer_append(text, "...");
    }
}

void constant_print(StringBuffer *text, const Expr *constant) {
    if (constant->kind == EXPR_AGGREGATE) type_print(text, constant->type->unqualified);
    print_value(text, constant);
}
