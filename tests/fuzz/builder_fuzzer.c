/* The builder, driven by bytes. Each request takes its operands from what earlier ones made, and
 * every expression that is accepted is evaluated and read back.
 *
 * A host must clear a builder that has refused a request. This target looks inside and takes the
 * refusal back instead, then tries other operands, so that random bytes grow large valid trees. */
#include "api/builder/internal.h"
#include "tests/fuzz/choices.h"
#include "tests/fuzz/fuzzer.h"

enum { POOL_SIZE = 256, LONGEST_LIST = 4, ATTEMPTS = 12, MOST_REQUESTS = 500, LARGEST_READ = 4096 };

#define POOL(T)             \
    struct {                \
        T items[POOL_SIZE]; \
        unsigned count;     \
    }
#define KEEP(pool, made)                                             \
    do {                                                             \
        __typeof__(*(pool).items) made_ = (made);                    \
        if (made_) (pool).items[(pool).count++ % POOL_SIZE] = made_; \
    } while (0)
#define PICK(host, pool) ((host)->pool.items[pick_index(host, (host)->pool.count)])

/* Drawn before a request, so that it does not matter in which order C evaluates arguments. */
typedef struct Operands {
    const cx_type *types[LONGEST_LIST], *record, *other_record, *signature;
    const cx_member *member;
    cx_function *function, *other_function;
    cx_global *global;
    cx_expr *exprs[LONGEST_LIST], *optional[LONGEST_LIST];
    cx_stmt *stmts[LONGEST_LIST];
    int64_t numbers[LONGEST_LIST];
    cx_flags flags;
    unsigned roll, count;
    /* What the request may use up, to be put back if it is refused. */
    bool was_new_local[LONGEST_LIST], was_used[LONGEST_LIST];
} Operands;

typedef struct Host {
    cx_builder *builder;
    Outcome *outcome;
    uint64_t random; /* seeded by each request's bytes */
    POOL(const cx_type *) types, records, signatures;
    POOL(const cx_member *) members;
    POOL(cx_function *) functions;
    POOL(cx_global *) globals;
    POOL(cx_expr *) exprs;
    POOL(cx_stmt *) stmts;
} Host;

static unsigned below(Host *host, unsigned count) {
    return (unsigned)(next_random(&host->random) % count);
}

/* Favours the latest. */
static unsigned pick_index(Host *host, unsigned count) {
    unsigned reach = below(host, 2) ? 8 : POOL_SIZE;
    return count ? (count - 1 - below(host, count < reach ? count : reach)) % POOL_SIZE : 0;
}

static int64_t number(Host *host) {
    static const int64_t edges[] = {-1,  7,     8,         31,        32,        64,       127,
                                    255, 65536, INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN};
    return below(host, 4) ? below(host, 4) : edges[below(host, COUNT(edges))];
}

static void draw_lists(Host *host, Operands *o) {
    for (int i = 0; i < LONGEST_LIST; ++i) {
        o->types[i] = below(host, 3) ? PICK(host, types) : cx_type_basic(host->builder, CX_INT);
        o->numbers[i] = number(host);
        o->exprs[i] = PICK(host, exprs);
        o->optional[LONGEST_LIST - 1 - i] = below(host, 2) ? o->exprs[i] : NULL;
        o->was_new_local[i] = o->exprs[i] && o->exprs[i]->is_new_local;
        o->stmts[i] = PICK(host, stmts);
        for (int tries = 4; o->stmts[i] && o->stmts[i]->is_used && tries--;)
            o->stmts[i] = PICK(host, stmts);
        o->was_used[i] = o->stmts[i] && o->stmts[i]->is_used;
    }
}

static Operands draw_operands(Host *host) {
    Operands o;
    draw_lists(host, &o);
    o.record = PICK(host, records);
    o.other_record = PICK(host, records);
    o.signature = PICK(host, signatures);
    o.member = PICK(host, members);
    o.function = PICK(host, functions);
    o.other_function = PICK(host, functions);
    o.global = PICK(host, globals);
    o.flags = (cx_flags)next_random(&host->random);
    o.flags &= (cx_flags)next_random(&host->random);
    o.roll = below(host, 1U << 16);
    o.count = below(host, LONGEST_LIST);
    return o;
}

static size_t parameter_count(const cx_function *function) {
    return function ? unwrap_function(function)->type->signature->param_count : 0;
}

static void read_back(Host *host, cx_value *value, int depth) {
    const cx_type *whole = cx_value_type(value);
    if (!value || !depth || cx_type_size(whole) > LARGEST_READ) return;
    outcome_add(host->outcome, cx_value_text(value));
    cx_value_integer(value), cx_value_float(value), cx_value_which_member(value);
    cx_value_address(value), cx_value_relocation(value, 0, NULL);
    read_back(host, cx_value_element(value, below(host, 2)), depth - 1);
    read_back(host, cx_value_member(value, cx_type_member(whole, below(host, 2))), depth - 1);
    read_back(host, cx_value_referent(value, (int)below(host, 3) - 1), depth - 1);
}

static cx_expr *echo_first_argument(void *user, cx_builder *builder, cx_value *const *arguments,
                                    size_t count) {
    for (size_t i = 0; i < count; ++i) read_back(user, arguments[i], 2);
    return count ? cx_expr_value(builder, arguments[0]) : NULL;
}

static void define_on_use(void *user, cx_function *function) {
    cx_builder *b = ((Host *)user)->builder;
    cx_expr *result = cx_expr_zero(b, cx_type_inner(wrap_type(unwrap_function(function)->type)));
    cx_function_define(b, function, cx_stmt_return(b, function, result));
}

static const cx_type *make_type(cx_builder *b, const Operands *o, unsigned kind) {
    static const char *const names[] = {"a", "b"};
    const cx_type *inner = o->types[3];
    switch (kind % 18) {
    case 0: return cx_type_basic(b, o->roll % (CX_PTRDIFF + 2));
    case 1: return cx_type_integer(b, o->roll % 130, o->count % 2 * CX_SIGNED);
    case 2: return cx_type_qualified(b, inner, o->flags & (CX_CONST | CX_VOLATILE));
    case 3: return cx_type_pointer(b, inner);
    case 4: return cx_type_reference(b, inner, o->flags & CX_RVALUE);
    case 5: return cx_type_member_pointer(b, o->record, inner);
    case 6: return cx_type_array(b, inner, (uint64_t)o->numbers[0]);
    case 7: return cx_type_complex(b, inner);
    case 8:
        return cx_type_enum(b, "E", inner, names, o->numbers, 2,
                            o->flags & (CX_SCOPED | CX_UNFIXED));
    case 9:
    case 10: return cx_type_function(b, cx_type_basic(b, CX_VOID), o->types, o->count % 2, 0);
    case 11:
    case 12:
    case 13:
        return cx_type_function(b, inner, o->types, o->count % 3,
                                o->flags & (CX_VARIADIC | CX_NOEXCEPT | CX_CONST));
    default:
        return cx_record_declare(b, o->roll % 8 ? "R" : NULL,
                                 o->flags & (CX_UNION | CX_POD | CX_PACKED));
    }
}

static void keep_type(Host *host, const cx_type *made) {
    KEEP(host->types, made);
    if (cx_type_kind(made) == CX_KIND_RECORD) KEEP(host->records, made);
    if (cx_type_kind(made) == CX_KIND_FUNCTION) KEEP(host->signatures, made);
}

static void request_type(Host *host, const Operands *o, unsigned kind) {
    keep_type(host, make_type(host->builder, o, kind));
}

static void request_record(Host *host, const Operands *o, unsigned kind) {
    cx_builder *b = host->builder;
    switch (kind % 16) {
    case 0: cx_record_set(b, o->record, o->roll % 3, (uint64_t)o->numbers[0]); break;
    case 1: cx_member_set(b, o->member, o->roll % 5, (uint64_t)o->numbers[0]); break;
    case 2:
    case 3:
    case 4: cx_record_complete(b, o->record); break;
    case 5:
    case 6:
    case 7:
    case 8:
        KEEP(host->members, cx_record_add_base(b, o->record, o->other_record,
                                               o->flags & (CX_VIRTUAL | CX_PRIVATE)));
        break;
    default:
        KEEP(host->members,
             cx_record_add_field(b, o->record, o->roll % 8 ? "m" : NULL, o->types[0],
                                 o->flags & (CX_MUTABLE | CX_PACKED | CX_NO_UNIQUE_ADDRESS)));
    }
}

static void declare_function(Host *host, const Operands *o, unsigned kind) {
    static const cx_flags kinds[] = {0,
                                     0,
                                     0,
                                     CX_VIRTUAL,
                                     CX_VIRTUAL,
                                     CX_CONSTRUCTOR,
                                     CX_DESTRUCTOR,
                                     CX_DESTRUCTOR | CX_VIRTUAL,
                                     CX_PURE,
                                     CX_RUN_TIME};
    cx_flags chosen = kinds[kind % COUNT(kinds)];
    cx_function *made = cx_function_declare(
        host->builder, "f", o->signature, chosen || o->count % 2 ? o->record : NULL, NULL, chosen);
    if (made && o->roll % 2) cx_function_defer(host->builder, made, define_on_use, host);
    KEEP(host->functions, made);
}

static void request_declaration(Host *host, const Operands *o, unsigned kind) {
    cx_builder *b = host->builder;
    switch (kind % 13) {
    case 0:
        KEEP(host->globals, cx_global_declare(b, "g", o->types[0], o->flags & CX_RUN_TIME));
        break;
    case 1: cx_global_initialize(b, o->global, o->exprs[0]); break;
    case 2: cx_function_override(b, o->function, o->other_function); break;
    case 3: cx_function_initialize(b, o->function, o->count ? o->member : NULL, o->exprs[0]); break;
    case 4:
        if (!o->count) cx_function_implement(b, o->function, echo_first_argument, host);
        break;
    case 5: cx_function_define(b, o->function, o->stmts[0]); break;
    case 6:
    case 7:
        cx_function_define(
            b, o->function,
            cx_stmt_block(
                b, (cx_stmt *[]){o->stmts[0], cx_stmt_return(b, o->function, o->optional[0])}, 2));
        break;
    default: declare_function(host, o, kind / 13);
    }
}

static cx_expr *make_leaf(cx_builder *b, const Operands *o, unsigned kind) {
    const cx_type *type = o->types[0];
    switch (kind % 15) {
    case 0:
    case 1: return cx_expr_integer(b, type, o->numbers[0]);
    case 2: return cx_expr_float_bits(b, type, (uint64_t)o->numbers[0], (uint64_t)o->numbers[1]);
    case 3: return cx_expr_uninitialized(b, type);
    case 4:
        return (o->roll % 2 ? cx_expr_data : cx_expr_string)(b, type, "\0bcdefghijkl", o->count);
    case 5:
        return o->count ? cx_expr_float(b, type, (double)o->numbers[0] / 2)
                        : cx_expr_fail(b, type, "no");
    case 6: return cx_expr_parameter(b, o->function, o->count % 2);
    case 7: return cx_expr_this(b, o->function);
    case 8: return cx_expr_global(b, o->global);
    case 9: return cx_expr_function(b, o->function);
    case 10: return cx_expr_local(b, "v", type);
    default: return cx_expr_zero(b, o->count % 2 ? o->record : type);
    }
}

static cx_expr *make_builtin(cx_builder *b, const Operands *o, unsigned kind) {
    static const char *const names[] = {
        "__builtin_clz",          "__builtin_popcountg",     "__builtin_add_overflow",
        "__builtin_mul_overflow", "__builtin_memcpy",        "__builtin_memcmp",
        "__builtin_strlen",       "__builtin_constant_p",    "__builtin_assume",
        "__builtin_expect",       "__builtin_launder",       "__builtin_fabs",
        "__builtin_isnan",        "__builtin_nan",           "__builtin_cx_print",
        "__builtin_unreachable",  "__builtin_assume_aligned"};
    return cx_expr_builtin(b, names[kind % COUNT(names)], o->exprs, o->count);
}

static cx_expr *make_operation(cx_builder *b, const Operands *o, unsigned kind) {
    cx_expr *const *exprs = o->exprs, *const *optional = o->optional;
    unsigned variant = kind / 20;
    switch (kind % 20) {
    case 0:
    case 1:
    case 2: return cx_expr_unary(b, variant % (CX_THROW + 1), o->roll % 16 ? exprs[0] : NULL);
    case 3:
    case 4:
    case 5: return cx_expr_binary(b, variant % (CX_APPLY + 1), exprs[0], exprs[1]);
    case 6: return cx_expr_compound(b, variant % (CX_BIT_XOR + 1), exprs[0], exprs[1]);
    case 7: return cx_expr_conditional(b, exprs[0], exprs[1], exprs[2]);
    case 8:
    case 9: return cx_expr_cast(b, variant % 2 ? variant / 2 % 4 : 0, o->types[0], exprs[0]);
    case 10:
    case 11:
        return cx_expr_call(b, o->function, optional[0], exprs,
                            parameter_count(o->function) + !o->count, o->flags & CX_CALL_DIRECT);
    case 12: return cx_expr_call_indirect(b, exprs[2], optional[0], exprs, o->count % 3);
    case 13: return make_builtin(b, o, variant);
    case 14: return cx_expr_aggregate(b, o->types[0], exprs, o->count);
    case 15:
        return variant % 2 ? cx_expr_union(b, o->member, exprs[0])
                           : cx_expr_repeat(b, (uint64_t)o->numbers[0], optional[0], exprs[0]);
    case 16: return cx_expr_new(b, exprs[0], optional[0], optional[1]);
    case 17: return cx_expr_member(b, o->roll % 16 ? exprs[0] : NULL, o->member);
    default: return cx_expr_block(b, o->stmts, o->count, exprs[0]);
    }
}

static void evaluate(Host *host, const Operands *o, cx_expr *made) {
    cx_builder *b = host->builder;
    cx_function *function = wrap_function((Function *)made->requirements.function);
    uint32_t how = below(host, 4) ? 0 : below(host, 8);
    cx_value *value = NULL;
    if (function)
        cx_evaluate_within(b, function, o->optional[3], o->optional, parameter_count(function),
                           made, how, &value);
    else
        cx_evaluate(b, made, how, &value);
    read_back(host, value, 3);
    if (value && !below(host, 8) && cx_type_size(cx_value_type(value)) <= LARGEST_READ)
        KEEP(host->exprs, cx_expr_value(b, value));
    cx_value_free(value);
    string_buffer_free(&b->error);
}

static void keep_expr(Host *host, const Operands *o, cx_expr *made) {
    if (!made) return;
    KEEP(host->exprs, made);
    if (!below(host, 4)) keep_type(host, wrap_type(made->node->type));
    evaluate(host, o, made);
}

static void request_leaf(Host *host, const Operands *o, unsigned kind) {
    keep_expr(host, o, make_leaf(host->builder, o, kind));
}

static void request_operation(Host *host, const Operands *o, unsigned kind) {
    keep_expr(host, o, make_operation(host->builder, o, kind));
}

/* Declares a local of the value's own type, and makes it available to later requests. */
static cx_stmt *declare_like(Host *host, cx_expr *value, bool is_reference) {
    cx_builder *b = host->builder;
    const cx_type *declared = value ? wrap_type(value->node->type) : NULL;
    cx_expr *local =
        cx_expr_local(b, "v", is_reference ? cx_type_reference(b, declared, 0) : declared);
    cx_stmt *declaration = cx_stmt_declare(b, local, value);
    if (declaration) KEEP(host->exprs, local);
    return declaration;
}

static cx_stmt *make_statement(Host *host, const Operands *o, unsigned kind) {
    cx_builder *b = host->builder;
    cx_expr *const *optional = o->optional, *first = o->exprs[0];
    cx_stmt *const *stmts = o->stmts;
    switch (kind % 16) {
    case 0:
    case 1: return cx_stmt_block(b, stmts, o->count + o->roll % 2);
    case 2: return cx_stmt_declare(b, first, optional[0]);
    case 3:
    case 4:
    case 5: return declare_like(host, first, !o->count);
    case 6: return cx_stmt_if(b, first, stmts[0], o->count % 2 ? stmts[1] : NULL);
    case 7:
        return kind / 16 % 2 ? cx_stmt_for(b, optional[0], optional[1], stmts[0])
                             : cx_stmt_do(b, stmts[0], first);
    case 8: return cx_stmt_switch(b, first, stmts[0]);
    case 9: return cx_stmt_case(b, optional[0], optional[1]);
    case 10: return kind / 16 % 2 ? cx_stmt_break(b) : cx_stmt_continue(b);
    case 11: return cx_stmt_return(b, o->function, optional[0]);
    case 12:
        return cx_stmt_try(
            b, stmts[2],
            (cx_expr *[]){cx_expr_local(b, "e", cx_type_reference(b, o->types[0], 0)), NULL}, stmts,
            1 + o->count % 2);
    default: return cx_stmt_expression(b, first);
    }
}

static void request_statement(Host *host, const Operands *o, unsigned kind) {
    KEEP(host->stmts, make_statement(host, o, kind));
}

static void take_refusal_back(cx_builder *builder, const Operands *o) {
    string_buffer_free(&builder->error);
    for (int i = 0; i < LONGEST_LIST; ++i) {
        if (o->exprs[i]) o->exprs[i]->is_new_local = o->was_new_local[i];
        if (o->stmts[i]) o->stmts[i]->is_used = o->was_used[i];
    }
}

static void make_request(Host *host, Choices *choices) {
    static void (*const requests[])(Host *, const Operands *, unsigned) = {
        request_leaf,      request_leaf,      request_type,        request_type,
        request_record,    request_record,    request_declaration, request_declaration,
        request_statement, request_statement, request_statement,   request_operation,
        request_operation, request_operation, request_operation,   request_operation};
    unsigned request = choose(choices, 256), kind = choose(choices, 256);
    host->random = choose(choices, 256) << 16 | kind << 8 | request;
    for (int attempt = 0; attempt < ATTEMPTS; ++attempt) {
        Operands operands = draw_operands(host);
        requests[request % COUNT(requests)](host, &operands,
                                            kind + 256 * (request / COUNT(requests)));
        if (!cx_builder_error(host->builder)) return;
        take_refusal_back(host->builder, &operands);
    }
}

static Outcome run_requests(Choices choices, bool optimizes) {
    static const char *const targets[] = {"x86_64-linux-gnu", "aarch64-linux-gnu", "i386-linux-gnu",
                                          "arm-none-eabi,int=2,pointer=2,endian=big"};
    Outcome outcome = {0};
    cx_context *context =
        fuzz_context(targets[choose(&choices, COUNT(targets))], optimizes, &outcome);
    cx_set_limit(context, "steps", 2000);
    cx_set_limit(context, "tokens", 2000);
    Host host = {cx_builder_new(context), &outcome};
    for (int count = 0; choices.left && count < MOST_REQUESTS; ++count)
        make_request(&host, &choices);
    cx_context_free(context);
    return outcome;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Outcome optimized = run_requests((Choices){data, size}, true);
    require_same_outcome(optimized, run_requests((Choices){data, size}, false));
    return 0;
}
