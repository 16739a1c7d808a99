/* literal.c: literals, [lex.literal], and the calls that user-defined ones are treated as,
 * [lex.ext]. */
#include "frontend/lex/literal.h"

#include "frontend/sema/c/constant.h"
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/stmt/statement.h"

#include <string.h>

static LiteralReader make_literal_reader(Sema *sema) {
    sema_flush_diagnostics(sema); /* the reader reports directly */
    return (LiteralReader){sema->context, &sema->program->target, sema->language, sema->arena};
}

static Operand make_string_operand(Sema *sema, const Type *element, const void *units, size_t count,
                                   Loc loc) {
    Expr *array =
        expr_make_global(global_declare_string(sema->program, element, units, count, loc), loc);
    if (sema->language.is_c) array->type = type_get_array(element, count);
    Operand operand = make_operand(array, LVALUE);
    operand.is_string_literal = true;
    return operand;
}

static Operand build_string_with_length(Sema *sema, const char *text, size_t length, Loc loc) {
    return make_string_operand(sema, sema_get_basic_type(sema, BASIC_CHAR),
                               arena_string(sema->arena, text, length), length + 1, loc);
}

Operand build_string(Sema *sema, const char *text, Loc loc) {
    return build_string_with_length(sema, text, strlen(text), loc);
}

/* The state for rewriting a user-defined literal as a call. */
typedef struct UserLiteral {
    Sema *sema;
    const Name *suffix, *name;
    LookupResult found;
    CallSite site;
    Syntax *template_id; /* with template arguments: each is a name that `scope` binds */
    Syntax **next_argument;
    Scope *scope;
} UserLiteral;

static UserLiteral begin_user_literal(Sema *sema, const Syntax *literal, const Name *suffix) {
    StringBuffer text = {.memory = &sema->context->memory};
    string_buffer_format(&text, "operator\"\"%s", suffix->text);
    const Name *name = sema_intern_name(sema, string_buffer_c_str(&text));
    string_buffer_free(&text);
    return (UserLiteral){sema,
                         suffix,
                         name,
                         lookup_unqualified(sema, name, literal->at, LOOKUP_ANY),
                         {sema_loc(sema, literal), literal->at}};
}

/* The operators whose parameters are just these; with no `first`, the templates. */
static LookupResult filter_literal_operators(const UserLiteral *user, const Type *first,
                                             uint32_t count) {
    LookupResult chosen = {LOOKUP_NOT_FOUND};
    for (uint32_t i = 0; i < user->found.matches.count; ++i) {
        FoundDecl match = user->found.matches.items[i];
        const Signature *signature =
            match.entity->kind == ENTITY_FUNCTION ? match.entity->type->signature : NULL;
        if (first ? !signature || signature->param_count != count || signature->params[0] != first
                  : signature != NULL)
            continue;
        chosen.kind = LOOKUP_FOUND;
        vec_push(user->sema->arena, &chosen.matches, match);
    }
    return chosen;
}

static Operand call_operator(const UserLiteral *user, LookupResult found, const Operand *args,
                             uint32_t count) {
    Sema *sema = user->sema;
    FunctionSet set = {found, user->name, {user->template_id, user->scope}};
    return call_operand(sema, make_overload_set_operand(sema, set, user->site.loc),
                        count ? copy_operands(sema, args, count) : (OperandList){0}, user->site);
}

static Operand report_no_literal_operator(const UserLiteral *user, const char *what) {
    if (user->found.kind == LOOKUP_ERROR) return operand_error();
    return report_invalid_expression(
        user->sema, user->site.loc,
        PARTIAL_DIAGNOSTIC(msg_no_literal_operator, arg_name(user->suffix), arg_string(what)));
}

static void begin_template_arguments(UserLiteral *user) {
    Sema *sema = user->sema;
    user->scope = scope_new(sema, SCOPE_BLOCK, sema->env.scope, NULL);
    user->template_id = syntax_new(sema->arena, SYNTAX_NAME, user->site.at);
    user->template_id->name = user->name;
    user->template_id->flags = SYN_HAS_ARGUMENTS;
    user->next_argument = &user->template_id->id.arguments;
}

static Syntax *bind_argument_name(UserLiteral *user, EntityKind kind, const Type *type,
                                  Expr *value) {
    Sema *sema = user->sema;
    StringBuffer text = {.memory = &sema->context->memory};
    string_buffer_format(&text, "(argument %u)", user->scope->bindings.count);
    Entity *entity =
        entity_new(sema, kind, sema_intern_name(sema, string_buffer_c_str(&text)), user->site.at);
    string_buffer_free(&text);
    entity->type = type;
    if (value) entity->constant.value = value;
    scope_bind(sema, user->scope, entity->name, entity)->visible_from = 0;
    Syntax *name = syntax_new(sema->arena, SYNTAX_NAME, user->site.at);
    name->name = entity->name;
    return name;
}

static void add_argument(UserLiteral *user, Syntax *argument) {
    *user->next_argument = argument;
    user->next_argument = &argument->next;
}

static void add_value_argument(UserLiteral *user, Expr *value) {
    add_argument(user, bind_argument_name(user, ENTITY_CONSTANT, value->type, value));
}

static void add_type_argument(UserLiteral *user, const Type *type) {
    Arena *arena = user->sema->arena;
    Syntax *type_id = syntax_new(arena, SYNTAX_TYPE_ID, user->site.at);
    type_id->typed.specifiers = syntax_new(arena, SYNTAX_SPECIFIERS, user->site.at);
    type_id->typed.specifiers->specifiers.type = bind_argument_name(user, ENTITY_ALIAS, type, NULL);
    add_argument(user, type_id);
}

static void add_unit_arguments(UserLiteral *user, const Type *element, const void *units,
                               size_t count) {
    uint64_t size = type_get_size(element);
    for (size_t i = 0; i < count; ++i) {
        uint32_t unit = size == 1   ? ((const uint8_t *)units)[i]
                        : size == 2 ? ((const uint16_t *)units)[i]
                                    : ((const uint32_t *)units)[i];
        add_value_argument(user, expr_make_integer(element, unit, user->site.loc));
    }
}

/* Unless <complex> has claimed them, i, if and il are GNU's imaginary suffixes. */
static bool is_imaginary_suffix(const Name *suffix) {
    return name_is(suffix, "i") || name_is(suffix, "if") || name_is(suffix, "il");
}

static Operand build_imaginary_literal(Sema *sema, const Name *suffix, Operand value) {
    bool is_long = name_is(suffix, "il"), is_floating = value.type->kind == TYPE_FLOAT;
    Basic basic = is_floating ? (is_long ? BASIC_LONG_DOUBLE : BASIC_DOUBLE)
                  : is_long   ? BASIC_LONG
                              : BASIC_INT;
    const Type *type = sema_get_basic_type(sema, name_is(suffix, "if") ? BASIC_FLOAT : basic);
    return make_prvalue(complex_make(sema, expr_make_zero(type, value.loc),
                                     convert_arithmetic(sema, value.expr, type), value.loc));
}

static Operand build_user_scalar(Sema *sema, const Syntax *literal, const ScalarLiteral *scalar,
                                 Operand value) {
    UserLiteral user = begin_user_literal(sema, literal, scalar->suffix);
    if (user.found.kind == LOOKUP_NOT_FOUND && literal->op == TOKEN_NUMBER &&
        is_imaginary_suffix(scalar->suffix))
        return build_imaginary_literal(sema, scalar->suffix, value);
    LookupResult cooked = filter_literal_operators(&user, value.type, 1);
    if (cooked.matches.count && scalar->is_too_large)
        return report_invalid_expression(
            sema, value.loc, PARTIAL_DIAGNOSTIC(msg_literal_too_large, arg_type(value.type)));
    if (cooked.matches.count) return call_operator(&user, cooked, &value, 1);
    if (literal->op == TOKEN_CHARACTER)
        return report_no_literal_operator(&user, "this type of character");

    const Type *character = sema_get_basic_type(sema, BASIC_CHAR);
    const char *digits = token_spelling(sema_token(sema, literal->range.begin));
    LookupResult raw = filter_literal_operators(
        &user, type_get_pointer(type_add_qualifiers(character, QUAL_CONST)), 1);
    LookupResult templates = filter_literal_operators(&user, NULL, 0);
    if (!raw.matches.count == !templates.matches.count)
        return report_no_literal_operator(
            &user, value.type->kind == TYPE_FLOAT ? "a floating literal" : "an integer literal");
    if (raw.matches.count) {
        Operand spelling = build_string_with_length(sema, digits, scalar->length, value.loc);
        return call_operator(&user, raw, &spelling, 1);
    }
    begin_template_arguments(&user);
    add_unit_arguments(&user, character, digits, scalar->length);
    return call_operator(&user, templates, NULL, 0);
}

static bool call_is_valid(const UserLiteral *user, LookupResult templates) {
    SfinaeTrap trap;
    sfinae_trap_begin(user->sema, &trap);
    call_operator(user, templates, NULL, 0);
    return sfinae_trap_end(user->sema, &trap);
}

static Operand build_user_string(Sema *sema, const Syntax *literal, const StringLiteral *string,
                                 Operand value) {
    UserLiteral user = begin_user_literal(sema, literal, string->suffix);
    const Type *element = sema_get_basic_type(sema, string->element);
    LookupResult templates = filter_literal_operators(&user, NULL, 0);
    if (templates.matches.count) {
        UserLiteral whole = user;
        begin_template_arguments(&whole);
        add_value_argument(&whole, value.expr);
        if (call_is_valid(&whole, templates)) return call_operator(&whole, templates, NULL, 0);
    }
    LookupResult cooked = filter_literal_operators(&user, type_decay(value.type), 2);
    if (cooked.matches.count) {
        Operand args[] = {value, make_prvalue(expr_make_integer(type_get_size_t(sema->program),
                                                                string->count - 1, value.loc))};
        return call_operator(&user, cooked, args, COUNT_OF(args));
    }
    if (!templates.matches.count) return report_no_literal_operator(&user, "this type of string");
    /* GNU's template <class Char, Char...>. */
    begin_template_arguments(&user);
    add_type_argument(&user, element);
    add_unit_arguments(&user, element, string->units, string->count - 1);
    return call_operator(&user, templates, NULL, 0);
}

static Operand elaborate_scalar_literal(Sema *sema, const Syntax *literal, Loc loc) {
    LiteralReader reader = make_literal_reader(sema);
    ScalarLiteral scalar;
    if (!literal_read_scalar(&reader, sema_token(sema, literal->range.begin), &scalar)) {
        sema_fail(sema);
        return operand_error();
    }
    const Type *type = sema_get_basic_type(sema, scalar.type);
    if (scalar.bit_width) type = type_get_bit_int(sema->program, scalar.bit_width, type->is_signed);
    Expr *value = type->kind == TYPE_FLOAT ? expr_make_real(type, scalar.real, loc)
                                           : expr_make_integer(type, scalar.integer, loc);
    if (scalar.suffix) return build_user_scalar(sema, literal, &scalar, make_prvalue(value));
    if (scalar.is_imaginary)
        return make_prvalue(complex_make(sema, expr_make_zero(type, loc), value, loc));
    Operand operand = make_prvalue(value);
    operand.is_null_constant =
        literal->op == TOKEN_NUMBER && value->kind == EXPR_INTEGER && !value->integer;
    return operand;
}

static bool read_string(Sema *sema, const Syntax *literal, StringLiteral *string) {
    LiteralReader reader = make_literal_reader(sema);
    TokenRange range = literal->range;
    return literal_read_string(&reader, sema_token(sema, range.begin), range.end - range.begin,
                               string) ||
           sema_fail(sema);
}

bool read_plain_string(Sema *sema, const Syntax *literal, const char **text) {
    StringLiteral string;
    bool is_string = literal->kind == SYNTAX_LITERAL && literal->op == TOKEN_STRING;
    if (is_string && !read_string(sema, literal, &string)) return false;
    if (!is_string || string.suffix ||
        type_get_size(sema_get_basic_type(sema, string.element)) != 1)
        return sema_error(sema, sema_loc(sema, literal), PARTIAL_DIAGNOSTIC(msg_not_plain_string));
    *text = string.units;
    return true;
}

static Operand elaborate_string_literal(Sema *sema, const Syntax *literal, Loc loc) {
    StringLiteral string;
    if (!read_string(sema, literal, &string)) return operand_error();
    Operand operand = make_string_operand(sema, sema_get_basic_type(sema, string.element),
                                          string.units, string.count, loc);
    return string.suffix ? build_user_string(sema, literal, &string, operand) : operand;
}

Operand elaborate_literal(Sema *sema, const Syntax *literal) {
    Loc loc = sema_loc(sema, literal);
    switch (literal->op) {
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return make_prvalue(expr_make_integer(sema_get_basic_type(sema, BASIC_BOOL),
                                              literal->op == TOKEN_TRUE, loc));
    case TOKEN_NULLPTR:
        return make_prvalue(expr_make_zero(sema_get_basic_type(sema, BASIC_NULLPTR), loc));
    case TOKEN_NULL: {
        Operand null = make_prvalue(expr_make_integer(type_get_ptrdiff_t(sema->program), 0, loc));
        null.is_null_constant = true;
        return null;
    }
    case TOKEN_AMP_AMP:
        if (!use_label_address(sema, literal->name, loc)) return operand_error();
        if (sema->language.is_c)
            return make_prvalue(build_c_label_address(sema, literal->name, loc));
        return make_prvalue(expr_make_fail(type_get_pointer(sema_get_basic_type(sema, BASIC_VOID)),
                                           false, REASON_NOT_CONSTANT,
                                           "the address of a label is not constant", loc));
    case TOKEN_EMBED:
        return (Operand){OPERAND_DATA, .loc = loc,
                         .embedded = sema_token(sema, literal->range.begin)->embedded};
    case TOKEN_STRING: return elaborate_string_literal(sema, literal, loc);
    default: return elaborate_scalar_literal(sema, literal, loc);
    }
}
