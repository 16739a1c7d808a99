#include "bytecode/ast/builtin.h"

#include "bytecode/ast/stmt.h"

#include <string.h>

typedef struct BuiltinSuffix {
    const char *text;
    Basic basic; /* what T is; BASIC_VOID if the first argument decides */
    bool needs_real;
} BuiltinSuffix;

static const BuiltinSuffix suffixes_ONE[] = {{""}, {0}};
static const BuiltinSuffix suffixes_INTEGERS[] = {
    {"", BASIC_INT}, {"s", BASIC_SHORT}, {"l", BASIC_LONG}, {"ll", BASIC_LONG_LONG}, {0}};
static const BuiltinSuffix suffixes_WIDTHS[] = {
    {"8", BASIC_UNSIGNED_CHAR},       {"16", BASIC_UNSIGNED_SHORT},   {"32", BASIC_UNSIGNED},
    {"64", BASIC_UNSIGNED_LONG_LONG}, {"128", BASIC_UNSIGNED_INT128}, {0}};
static const BuiltinSuffix suffixes_REALS[] = {{"", BASIC_DOUBLE},
                                               {"f", BASIC_FLOAT},
                                               {"l", BASIC_LONG_DOUBLE},
                                               {"f128", BASIC_FLOAT128},
                                               {"q", BASIC_FLOAT128},
                                               {"f16", BASIC_FLOAT16},
                                               {0}};
static const BuiltinSuffix suffixes_GENERIC_REALS[] = {
    {"", .needs_real = true}, {"f", BASIC_FLOAT}, {"l", BASIC_LONG_DOUBLE}, {0}};
static const BuiltinSuffix suffixes_OPERATIONS[] = {{"add"},  {"sub"}, {"and"}, {"or"}, {"xor"},
                                                    {"nand"}, {"min"}, {"max"}, {0}};

static const struct {
    const char *name; /* followed by NUL and the prototype, which saves a relocation */
    const BuiltinSuffix *suffixes;
    BuiltinFamily family;
} builtins[] = {
#define BUILTIN(id, name, variants, family, prototype) \
    {name "\0" prototype, suffixes_##variants, FAMILY_##family},
#include "bytecode/ast/builtins.def"
#undef BUILTIN
};

const char *builtin_get_name(Builtin id) {
    return builtins[id].name + (builtins[id].name[0] == '%');
}

BuiltinFamily builtin_get_family(Builtin id) { return builtins[id].family; }

/* Advances `*text` past `prefix`, if it starts with it. */
static bool consume_prefix(const char **text, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncmp(*text, prefix, length) != 0) return false;
    *text += length;
    return true;
}

static const BuiltinSuffix *match_name(Builtin id, const char *name) {
    const char *pattern = builtins[id].name;
    for (; *pattern && *pattern != '%'; ++pattern, ++name)
        if (*pattern != *name) return NULL;
    pattern += *pattern == '%';
    for (const BuiltinSuffix *suffix = builtins[id].suffixes; suffix->text; ++suffix) {
        const char *rest = name;
        if (consume_prefix(&rest, suffix->text) && strcmp(rest, pattern) == 0) return suffix;
    }
    return NULL;
}

static bool find_builtin_entry(const char *name, BuiltinVariant *variant) {
    for (Builtin id = 0; id < BUILTIN_COUNT; ++id) {
        *variant = (BuiltinVariant){id, match_name(id, name)};
        if (variant->suffix) return true;
    }
    return false;
}

bool builtin_find(const char *name, BuiltinVariant *variant) {
    if (name[0] != '_' || name[1] != '_') return false;
    if (consume_prefix(&name, "__builtin_") && name[0] == '_') return false;
    return find_builtin_entry(name, variant);
}

enum { MAX_PARAMETERS = 6 };

typedef struct PrototypeReader {
    Program *program;
    const char *cursor;
    const BuiltinSuffix *suffix;
    const Type *generic_type;
    const Type *params[MAX_PARAMETERS];
    const char *expected;
    bool has_floating_argument;
} PrototypeReader;

static const Type *read_named_type(PrototypeReader *reader) {
    static const struct {
        const char *keyword;
        Basic basic;
    } keywords[] = {{"void", BASIC_VOID},
                    {"bool", BASIC_BOOL},
                    {"char", BASIC_CHAR},
                    {"wchar_t", BASIC_WCHAR},
                    {"int", BASIC_INT},
                    {"unsigned", BASIC_UNSIGNED},
                    {"long long", BASIC_LONG_LONG},
                    {"long double", BASIC_LONG_DOUBLE},
                    {"long", BASIC_LONG},
                    {"double", BASIC_DOUBLE}};
    for (size_t i = 0; i < COUNT_OF(keywords); ++i)
        if (consume_prefix(&reader->cursor, keywords[i].keyword))
            return type_get_basic(reader->program, keywords[i].basic);
    if (consume_prefix(&reader->cursor, "size_t")) return type_get_size_t(reader->program);
    if (consume_prefix(&reader->cursor, "first")) return reader->params[0];
    if (consume_prefix(&reader->cursor, "complex")) return type_get_complex(reader->generic_type);
    return *reader->cursor++ == 'U'
               ? type_get_basic(reader->program, reader->generic_type->basic + 1)
               : reader->generic_type;
}

static const Type *read_type(PrototypeReader *reader) {
    Qualifiers qualifiers = consume_prefix(&reader->cursor, "const ") ? QUAL_CONST : QUAL_NONE;
    if (consume_prefix(&reader->cursor, "volatile ")) qualifiers |= QUAL_VOLATILE;
    const Type *type = type_add_qualifiers(read_named_type(reader), qualifiers);
    return consume_prefix(&reader->cursor, " *") ? type_get_pointer(type) : type;
}

static const Type *check_argument_type(PrototypeReader *reader, bool is_valid, const Type *type,
                                       const char *expected) {
    reader->expected = expected;
    return is_valid ? type : NULL;
}

/* `argument` is void if there is none, or it has no type of its own. */
static const Type *read_parameter(PrototypeReader *reader, const Type *argument) {
    const Type *pointee = argument->kind == TYPE_POINTER ? argument->pointee : NULL;
    if (consume_prefix(&reader->cursor, "integer *"))
        return check_argument_type(
            reader, pointee && type_is_integral(pointee) && !(pointee->qualifiers & QUAL_CONST),
            argument, "a pointer to a modifiable integer");
    if (consume_prefix(&reader->cursor, "integer")) {
        const Type *type = type_get_representation(argument);
        return check_argument_type(reader, type_is_integral(type), type, "an integer");
    }
    if (consume_prefix(&reader->cursor, "natural"))
        return check_argument_type(reader, argument->kind == TYPE_INTEGER && !argument->is_signed,
                                   argument, "an unsigned integer");
    if (consume_prefix(&reader->cursor, "comparand")) {
        if (type_is_integral(type_get_representation(argument)) && reader->has_floating_argument)
            argument = type_get_basic(reader->program, BASIC_DOUBLE);
        return check_argument_type(reader, argument->kind == TYPE_FLOAT, argument,
                                   "a floating-point value");
    }
    if (consume_prefix(&reader->cursor, "real") ||
        (reader->suffix->needs_real && consume_prefix(&reader->cursor, "T")))
        return check_argument_type(reader, argument->kind == TYPE_FLOAT, argument,
                                   "a floating-point value");
    if (consume_prefix(&reader->cursor, "counter *"))
        return check_argument_type(reader,
                                   pointee && type_is_scalar(pointee) &&
                                       pointee->kind != TYPE_BOOL &&
                                       !(pointee->qualifiers & QUAL_CONST),
                                   argument, "a pointer to a modifiable number or pointer");
    if (consume_prefix(&reader->cursor, "any *") ||
        (!reader->generic_type && consume_prefix(&reader->cursor, "T *")))
        return check_argument_type(reader, pointee && type_is_object(pointee), argument,
                                   "a pointer to an object");
    if (consume_prefix(&reader->cursor, "any"))
        return check_argument_type(reader, argument->kind != TYPE_VOID, argument, "a value");
    return read_type(reader);
}

static const Type *get_suffix_type(const Program *program, const BuiltinSuffix *suffix) {
    if (suffix->basic == BASIC_VOID) return NULL;
    /* uint64_t is the first unsigned type of that width. */
    const Type *unsigned_long = type_get_basic(program, BASIC_UNSIGNED_LONG);
    if (suffix->basic == BASIC_UNSIGNED_LONG_LONG && unsigned_long->width == 64)
        return unsigned_long;
    return type_get_basic(program, suffix->basic);
}

const Type *builtin_get_type(Program *program, BuiltinVariant variant, TypeList arguments,
                             BuiltinMismatch *mismatch) {
    const char *prototype = strchr(builtins[variant.id].name, 0) + 1;
    PrototypeReader reader = {program, strchr(prototype, '(') + 1, variant.suffix,
                              get_suffix_type(program, variant.suffix)};
    for (uint32_t i = 0; i < arguments.count; ++i)
        reader.has_floating_argument |= arguments.items[i]->kind == TYPE_FLOAT;
    Signature signature = {.params = reader.params, .is_noexcept = true};
    for (uint32_t i = 0; *reader.cursor != ')'; ++i) {
        signature.is_variadic = consume_prefix(&reader.cursor, "...");
        if (signature.is_variadic || (consume_prefix(&reader.cursor, "= ") && i >= arguments.count))
            break;
        const Type *argument =
            i < arguments.count ? arguments.items[i] : type_get_basic(program, BASIC_VOID);
        const Type *param = read_parameter(&reader, argument->unqualified);
        if (!param) {
            *mismatch = (BuiltinMismatch){i, reader.expected};
            return NULL;
        }
        if (!reader.generic_type)
            reader.generic_type = param->kind == TYPE_POINTER ? param->pointee->unqualified : param;
        reader.params[signature.param_count++] = param;
        consume_prefix(&reader.cursor, ", ");
    }
    reader.cursor = prototype;
    signature.result = read_type(&reader);
    return type_get_function(&signature);
}

static void define_as_call(Function *function, Builtin id) {
    Program *program = function->type->program;
    const Signature *signature = function->type->signature;
    Expr *call = expr_new(EXPR_BUILTIN, signature->result, false, function->loc);
    call->builtin.id = id;
    for (uint32_t i = 0; i < signature->param_count; ++i) {
        Local *param = local_declare(program, NULL, signature->params[i], function->loc);
        vec_push(program->node_arena, &function->params, param);
        vec_push(program->node_arena, &call->builtin.args,
                 expr_make_load(expr_make_local(param, function->loc)));
    }
    function->is_constexpr = true;
    function->end_loc = function->loc;
    function->body = stmt_make_return(program, call, function->loc);
}

bool builtin_define_library_function(Function *function) {
    BuiltinVariant variant;
    if (!function->name || !find_builtin_entry(function->name->text, &variant)) return false;
    if (builtin_get_family(variant.id) != FAMILY_MATH && variant.id != BUILTIN_ABS) return false;
    Signature declared = *function->type->signature;
    declared.is_noexcept = true;
    BuiltinMismatch mismatch;
    const Type *type = builtin_get_type(function->type->program, variant, (TypeList){0}, &mismatch);
    if (type != type_get_function(&declared)) return false;
    define_as_call(function, variant.id);
    return true;
}
