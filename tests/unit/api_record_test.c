/* The builder's records: layout, construction, destruction and dispatch. */
#include "tests/unit/host_fixture.h"

static const cx_member *add_int_field(Host *h, const cx_type *record, const char *name) {
    return cx_record_add_field(h->builder, record, name, h->int_type, 0);
}

static void equal_types_are_one_handle(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder, *other = cx_builder_new(h->context);
    const cx_type *text =
        cx_type_pointer(b, cx_type_qualified(b, cx_type_basic(b, CX_CHAR), CX_CONST));
    const cx_type *function = cx_type_function(b, h->int_type, TYPES(text), CX_VARIADIC);
    assert_ptr_equal(function, cx_type_function(other, cx_type_integer(other, 32, CX_SIGNED),
                                                TYPES(text), CX_VARIADIC));
    assert_ptr_equal(cx_type_typedef(b, "printer", function), function);
    assert_ptr_equal(cx_type_typedef(other, "printer", NULL), function);
    assert_string_equal(cx_type_spelling(cx_type_pointer(b, function)),
                        "int (*)(const char *, ...)");
    assert_int_equal(cx_type_kind(function), CX_KIND_FUNCTION);
    assert_int_equal(cx_type_flags(function), CX_VARIADIC);
    assert_ptr_equal(cx_type_inner(function), h->int_type);
    assert_ptr_equal(cx_type_parameter(function, 0), text);
    assert_null(cx_type_parameter(function, 1));
    assert_int_equal(cx_type_width(cx_type_integer(b, 37, 0)), 37);
    assert_int_equal(cx_type_size(NULL), 0);
}

/* struct Node { char tag; Node *next; long long weight; int flag : 3; } */
static const cx_type *build_node_type(Host *h) {
    cx_builder *b = h->builder;
    const cx_type *node = cx_record_declare(b, "Node", CX_POD);
    cx_record_add_field(b, node, "tag", cx_type_basic(b, CX_CHAR), 0);
    cx_record_add_field(b, node, "next", cx_type_pointer(b, node), 0);
    cx_record_add_field(b, node, "weight", cx_type_basic(b, CX_LONG_LONG), 0);
    cx_member_set(b, add_int_field(h, node, "flag"), CX_LAYOUT_BIT_WIDTH, 3);
    cx_record_complete(b, node);
    return node;
}

static void layout_follows_the_target(void **state) {
    static const struct {
        const char *target;
        unsigned size, align, flag_offset;
    } layouts[] = {
        {"x86_64-linux-gnu", 32, 8, 24},
        {"aarch64-linux-gnu", 32, 8, 24},
        {"i386-linux-gnu", 20, 4, 16},
        {"arm-none-eabi", 24, 8, 16},
        {"arm-none-eabi,int=2:1,pointer=2:1,long-long=8:1", 12, 1, 11},
    };
    Host *h = *state;
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; ++i) {
        host_retarget(h, layouts[i].target);
        const cx_type *node = build_node_type(h);
        assert_int_equal(cx_type_size(node), layouts[i].size);
        assert_int_equal(cx_type_align(node), layouts[i].align);
        assert_int_equal(cx_member_bit_offset(cx_type_member(node, 3)), 8 * layouts[i].flag_offset);
        assert_int_equal(cx_member_bit_width(cx_type_member(node, 3)), 3);
        assert_int_equal(cx_type_size(cx_type_basic(h->builder, CX_SIZE)),
                         cx_type_size(cx_type_pointer(h->builder, node)));
    }
}

static void a_described_target_decides_results(void **state) {
    Host *h = *state;
    host_retarget(h, "i386-linux-gnu,int=2,endian=big,char-sign=unsigned");
    assert_fails(h, make_binary(h, CX_ADD, make_int(h, 32767), make_int(h, 1)), "overflow");
    assert_memory_equal(cx_value_bytes(evaluate_expression(h, make_int(h, 0x1234))), "\x12\x34", 2);
    assert_int_equal(cx_type_flags(cx_type_basic(h->builder, CX_CHAR)), 0);
    const char *wrong[] = {"",
                           "z80",
                           "arm-none-eabi,",
                           "arm-none-eabi,int=3",
                           "arm-none-eabi,int=8",
                           "arm-none-eabi,int=4:8",
                           "arm-none-eabi,int=4:",
                           "arm-none-eabi,endian=middle",
                           "arm-none-eabi,long-double=16",
                           "arm-none-eabi,colour=red"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; ++i) {
        cx_context *context = NULL;
        assert_int_equal(
            cx_context_new(&(cx_options){sizeof(cx_options), .target = wrong[i]}, &context),
            CX_INVALID_ARGUMENT);
    }
}

static void a_record_takes_the_hosts_offsets(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    const cx_type *pair = cx_record_declare(b, "Pair", 0);
    cx_member_set(b, add_int_field(h, pair, "first"), CX_LAYOUT_BIT_OFFSET, 40);
    add_int_field(h, pair, "second");
    cx_record_set(b, pair, CX_LAYOUT_SIZE, 9);
    cx_record_complete(b, pair);
    assert_int_equal(cx_type_size(pair), 9);
    assert_memory_equal(cx_value_bytes(evaluate_expression(
                            h, cx_expr_aggregate(b, pair, EXPRS(make_int(h, 1), make_int(h, 2))))),
                        "\2\0\0\0\0\1\0\0\0", 9);
}

static void owners_are_read_back(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    const cx_type *record = cx_record_declare(b, "Record", 0);
    assert_ptr_equal(cx_type_owner(cx_type_member_pointer(b, record, h->int_type)), record);
    assert_null(cx_type_owner(cx_type_pointer(b, record)));
    assert_ptr_equal(cx_function_owner(declare_int_function(h, "method", record, 0, 0)), record);
    assert_null(cx_function_owner(declare_int_function(h, "free", NULL, 0, 0)));
    assert_ptr_equal(cx_type_unqualified(cx_global_type(cx_global_declare(b, "g", h->int_type, 0))),
                     h->int_type);
}

static void unions_know_their_active_member(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    const cx_type *either = cx_record_declare(b, "Either", CX_UNION);
    const cx_member *left = add_int_field(h, either, "left"),
                    *right = add_int_field(h, either, "right");
    cx_record_complete(b, either);
    cx_expr *made = cx_expr_union(b, right, make_int(h, 2)), *u = cx_expr_local(b, "u", either);
    assert_fails(h, cx_expr_member(b, made, left), "union");
    cx_value *value = evaluate_expression(
        h,
        cx_expr_block(b,
                      STMTS(cx_stmt_declare(b, u, made),
                            make_statement(h, make_binary(h, CX_ASSIGN, cx_expr_member(b, u, left),
                                                          make_int(h, 1)))),
                      make_unary(h, CX_READ, u)));
    assert_ptr_equal(cx_value_which_member(value), left);
    assert_int_equal(cx_value_integer(cx_value_member(value, left)), 1);
    assert_false(cx_value_is_ready(cx_value_member(value, right)));
}

/* A class whose id() gives `id`, and whose constructor stores what id() then gives in `seen`. */
typedef struct Class {
    const cx_type *type;
    const cx_member *seen;
    cx_function *id, *constructor;
} Class;

static Class make_class(Host *h, const char *name, int id, const Class *bases, size_t count,
                        cx_flags base_flags) {
    cx_builder *b = h->builder;
    Class made = {cx_record_declare(b, name, 0)};
    for (size_t i = 0; i < count; ++i) cx_record_add_base(b, made.type, bases[i].type, base_flags);
    made.seen = add_int_field(h, made.type, "seen");
    made.id = declare_int_function(h, "id", made.type, 0, CX_VIRTUAL | CX_CONST);
    for (size_t i = 0; i < count; ++i) cx_function_override(b, made.id, bases[i].id);
    cx_record_complete(b, made.type);
    define_returning(h, made.id, make_int(h, id));
    made.constructor = declare_int_function(h, name, made.type, 0, CX_CONSTRUCTOR);
    cx_expr *self = make_unary(h, CX_DEREFERENCE, cx_expr_this(b, made.constructor));
    cx_function_initialize(b, made.constructor, made.seen,
                           cx_expr_call(b, made.id, self, EMPTY_LIST, 0));
    for (size_t i = 0; i < count; ++i)
        cx_function_initialize(b, made.constructor, cx_type_member(made.type, i),
                               cx_expr_call(b, bases[i].constructor, NULL, EMPTY_LIST, 0));
    return made;
}

static cx_expr *instance(Host *h, const Class *of) {
    return cx_expr_call(h->builder, of->constructor, NULL, EMPTY_LIST, 0);
}

static void finish_class(Host *h, const Class *made) {
    cx_function_define(h->builder, made->constructor, cx_stmt_block(h->builder, EMPTY_LIST));
}

static void virtual_calls_find_the_final_overrider(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    Class bases[] = {make_class(h, "A", 1, NULL, 0, 0), make_class(h, "B", 2, NULL, 0, 0)};
    Class derived = make_class(h, "D", 3, bases, 2, 0);
    finish_class(h, &bases[0]);
    finish_class(h, &bases[1]);
    finish_class(h, &derived);
    cx_expr *object = instance(h, &derived);
    assert_value(h, cx_expr_call(b, bases[1].id, object, EMPTY_LIST, 0), "3");
    assert_value(h, cx_expr_call(b, bases[1].id, object, EMPTY_LIST, CX_CALL_DIRECT), "2");
    assert_value(h, cx_expr_member(b, object, bases[1].seen), "2");
    assert_value(h, cx_expr_call_indirect(b, cx_expr_function(b, bases[1].id), object, EMPTY_LIST),
                 "3");
    assert_value(h, make_binary(h, CX_APPLY, object, cx_expr_member(b, NULL, bases[0].seen)), "1");

    cx_expr *part = cx_expr_member(b, object, cx_type_member(derived.type, 1));
    cx_expr *across =
        cx_expr_cast(b, CX_CAST_DYNAMIC, cx_type_reference(b, bases[0].type, 0), part);
    assert_value(h, cx_expr_member(b, across, bases[0].seen), "1");
    cx_expr *down = cx_expr_cast(b, CX_CAST_STATIC, cx_type_reference(b, derived.type, 0),
                                 make_unary(h, CX_MATERIALIZE, instance(h, &bases[1])));
    assert_fails(h, cx_expr_member(b, down, derived.seen), "cast");

    uint64_t offset = 0;
    const cx_address *second = cx_value_relocation(evaluate_expression(h, object), 1, &offset);
    assert_int_equal(second->kind, CX_ADDRESS_VTABLE);
    assert_ptr_equal(second->record, derived.type);
    assert_int_equal(offset, 16);
}

static void a_virtual_base_is_shared(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    Class top = make_class(h, "Top", 1, NULL, 0, 0);
    Class sides[] = {make_class(h, "Left", 2, &top, 1, CX_VIRTUAL),
                     make_class(h, "Right", 3, &top, 1, CX_VIRTUAL)};
    Class bottom = make_class(h, "Bottom", 4, sides, 2, 0);
    cx_function_initialize(b, bottom.constructor, NULL, instance(h, &top));
    finish_class(h, &top);
    finish_class(h, &sides[0]);
    finish_class(h, &sides[1]);
    finish_class(h, &bottom);
    assert_value(h, cx_expr_call(b, top.id, instance(h, &bottom), EMPTY_LIST, 0), "4");
    assert_value(h, cx_expr_member(b, instance(h, &bottom), top.seen), "1");
    assert_value(h, cx_expr_member(b, instance(h, &bottom), sides[1].seen), "3");
}

/* struct Logger { int &log; int digit; ~Logger() { log = log * 10 + digit; } } */
static const cx_type *build_logger_type(Host *h) {
    cx_builder *b = h->builder;
    const cx_type *logger = cx_record_declare(b, "Logger", 0);
    const cx_member *log =
        cx_record_add_field(b, logger, "log", cx_type_reference(b, h->int_type, 0), 0);
    const cx_member *digit = add_int_field(h, logger, "digit");
    cx_function *destructor = declare_int_function(h, "~Logger", logger, 0, CX_DESTRUCTOR);
    cx_record_complete(b, logger);
    cx_expr *shifted =
        make_binary(h, CX_MULTIPLY, make_this_member(h, destructor, log), make_int(h, 10));
    cx_function_define(
        b, destructor,
        make_statement(h, make_binary(h, CX_ASSIGN, make_this_member(h, destructor, log),
                                      make_binary(h, CX_ADD, shifted,
                                                  make_this_member(h, destructor, digit)))));
    return logger;
}

static void unwinding_destroys_in_reverse_order(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    const cx_type *logger = build_logger_type(h), *both = cx_record_declare(b, "Both", 0);
    cx_record_add_field(b, both, "first", logger, 0);
    cx_record_add_field(b, both, "second", logger, 0);
    cx_record_complete(b, both);
    cx_expr *log = cx_expr_local(b, "log", h->int_type), *loggers[4];
    for (int i = 1; i < 4; ++i)
        loggers[i] = cx_expr_aggregate(b, logger, EXPRS(log, make_int(h, i)));
    cx_stmt *body = cx_stmt_block(
        b, STMTS(cx_stmt_declare(b, cx_expr_local(b, "x", both),
                                 cx_expr_aggregate(b, both, EXPRS(loggers[1], loggers[2]))),
                 cx_stmt_declare(b, cx_expr_local(b, "y", logger), loggers[3]),
                 make_statement(h, make_unary(h, CX_THROW, make_int(h, 0)))));
    cx_stmt *attempt =
        cx_stmt_try(b, body, (cx_expr *[]){NULL}, STMTS(cx_stmt_block(b, EMPTY_LIST)));
    assert_value(h, cx_expr_block(b, STMTS(cx_stmt_declare(b, log, make_int(h, 0)), attempt), log),
                 "321");
}

static void a_pointer_reads_as_base_and_path(void **state) {
    Host *h = *state;
    cx_builder *b = h->builder;
    const cx_type *node = build_node_type(h), *list = cx_type_array(b, node, 2);
    cx_global *nodes = cx_global_declare(b, "nodes", list, 0);
    cx_expr *last = make_binary(h, CX_INDEX, cx_expr_global(b, nodes), make_int(h, 1));
    cx_expr *first = cx_expr_aggregate(
        b, node,
        EXPRS(cx_expr_integer(b, cx_type_basic(b, CX_CHAR), 'x'), make_unary(h, CX_ADDRESS, last)));
    assert_int_equal(cx_global_initialize(b, nodes, cx_expr_aggregate(b, list, EXPRS(first))),
                     CX_OK);

    const cx_address *address = cx_value_address(evaluate_expression(
        h, make_unary(h, CX_ADDRESS, cx_expr_member(b, last, cx_type_member(node, 2)))));
    assert_ptr_equal(address->global, nodes);
    assert_int_equal(address->offset, 48);
    assert_int_equal(address->path_length, 2);
    assert_int_equal(address->path[0].index, 1);
    assert_string_equal(cx_member_name(address->path[1].member), "weight");

    cx_value *whole = cx_value_referent(evaluate_expression(h, cx_expr_global(b, nodes)), 0);
    uint64_t offset = 0;
    assert_int_equal(cx_value_bytes(whole)[0], 'x');
    assert_int_equal(cx_value_relocation(whole, 0, &offset)->offset, 32);
    assert_int_equal(offset, 8);
    assert_null(cx_value_relocation(whole, 1, &offset));
    cx_value *next = cx_value_member(cx_value_element(whole, 0), cx_type_member(node, 1));
    assert_ptr_equal(cx_value_type(cx_value_referent(next, -1)), node);
    assert_null(cx_value_referent(next, 1));
    assert_null(cx_value_element(whole, 2));
    assert_value(h, cx_expr_value(b, next), "&nodes[1]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(equal_types_are_one_handle),
        HOST_TEST(layout_follows_the_target),
        HOST_TEST(a_described_target_decides_results),
        HOST_TEST(a_record_takes_the_hosts_offsets),
        HOST_TEST(owners_are_read_back),
        HOST_TEST(unions_know_their_active_member),
        HOST_TEST(virtual_calls_find_the_final_overrider),
        HOST_TEST(a_virtual_base_is_shared),
        HOST_TEST(unwinding_destroys_in_reverse_order),
        HOST_TEST(a_pointer_reads_as_base_and_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
