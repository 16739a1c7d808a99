/* builtin.c: the alias templates that a compiler supplies to its library. */
#include "frontend/sema/template/internal.h"

enum { SCRATCH_SIZE = 1 << 15 };

/* __make_integer_seq<Sequence, T, N> is Sequence<T, 0, ..., N - 1>. */
static const Type *make_integer_seq(Sema *sema, TermList arguments, Loc loc) {
    const Type *type = arguments.items[2]->type;
    Int128 length = type_is_integral(type) ? (Int128)arguments.items[2]->value->integer : -1;
    if (length < 0) return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_sequence_length)), NULL;
    uint64_t limit = sema->context->limits.template_count;
    if (length > limit || length > UINT32_MAX / 2)
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_too_many_instantiations, arg_unsigned(limit))),
               NULL;
    TermList sequence = {0};
    vec_reserve(get_scratch_arena(sema), &sequence, (size_t)length + 1);
    scratch_push(sema, &sequence, arguments.items[1]);
    for (Int128 i = 0; i < length; ++i)
        scratch_push(sema, &sequence, term_make_integer(sema, type, (Uint128)i));
    return template_apply(sema, arguments.items[0]->entity, sequence, loc);
}

/* __type_pack_element<I, Ts...> is Ts...[I]. */
static const Type *select_type_pack_element(Sema *sema, TermList arguments, Loc loc) {
    uint64_t index = (uint64_t)arguments.items[0]->value->integer;
    TermList types = arguments.items[1]->children;
    if (index < types.count) return types.items[index]->type;
    sema_error(
        sema, loc,
        PARTIAL_DIAGNOSTIC(msg_pack_index_range, arg_unsigned(index), arg_unsigned(types.count)));
    return NULL;
}

static Syntax *make_parameter(Sema *sema, SyntaxKind kind, const char *name, Syntax *next) {
    Syntax *parameter = syntax_new(sema->arena, kind, 0);
    parameter->name = sema_intern_name(sema, name);
    parameter->next = next;
    if (kind != SYNTAX_PARAMETER) return parameter;
    parameter->typed.specifiers = syntax_new(sema->arena, SYNTAX_SPECIFIERS, 0);
    parameter->typed.declarator = syntax_new(sema->arena, SYNTAX_DECLARATOR, 0);
    return parameter;
}

static void declare_builtin(Sema *sema, const char *name, Syntax *parameters,
                            BuiltinTemplate *apply) {
    Syntax *head = syntax_new(sema->arena, SYNTAX_TEMPLATE, 0);
    head->head.parameters = parameters;
    Template *alias = template_new(sema, TEMPLATE_ALIAS, sema_intern_name(sema, name), 0,
                                   &(TemplateDeclaration){head, sema->env.scope});
    alias->builtin = apply;
    scope_bind(sema, sema->env.scope, alias->entity->name, alias->entity);
}

void template_declare_builtins(Sema *sema) {
    sema->templates = ARENA_NEW(sema->arena, struct TemplateState);
    sema->templates->scratch.memory = &sema->context->memory;
    /* A first chunk that no rewind frees. */
    char *start = arena_alloc(get_scratch_arena(sema), SCRATCH_SIZE);
    arena_rewind(get_scratch_arena(sema), (ArenaMark){get_scratch_arena(sema)->chunk, start});
    if (sema->language.is_c) return;

    Syntax *length = make_parameter(sema, SYNTAX_PARAMETER, "N", NULL);
    Syntax *type = make_parameter(sema, SYNTAX_TYPE_PARAMETER, "T", length);
    length->typed.specifiers = syntax_make_named_type(sema, type->name, 0)->typed.specifiers;
    declare_builtin(sema, "__make_integer_seq",
                    make_parameter(sema, SYNTAX_TEMPLATE_PARAMETER, "Sequence", type),
                    make_integer_seq);

    Syntax *types = make_parameter(sema, SYNTAX_TYPE_PARAMETER, "Ts", NULL);
    types->flags = SYN_PACK;
    Syntax *index = make_parameter(sema, SYNTAX_PARAMETER, "I", types);
    index->typed.specifiers->flags = SYN_UNSIGNED | SYN_LONG | SYN_LONG_LONG;
    declare_builtin(sema, "__type_pack_element", index, select_type_pack_element);
}
