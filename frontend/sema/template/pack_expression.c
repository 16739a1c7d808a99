/* pack_expression.c: folds, sizeof... and pack indexing, [expr.prim.fold], [expr.sizeof],
 * [expr.prim.pack.index]. */
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/template/internal.h"

static Operand elaborate_element(Sema *sema, ScopedSyntax element) {
    Scope *scope = sema->env.scope;
    sema->env.scope = element.scope;
    Operand operand = elaborate_expression(sema, element.syntax);
    sema->env.scope = scope;
    return operand;
}

static Operand build_empty_fold(Sema *sema, const Syntax *fold) {
    Loc loc = sema_loc(sema, fold);
    if (fold->op == TOKEN_COMMA)
        return make_operand(expr_make_zero(sema_get_basic_type(sema, BASIC_VOID), loc), PRVALUE);
    if (fold->op == TOKEN_AMP_AMP || fold->op == TOKEN_PIPE_PIPE)
        return make_operand(expr_make_integer(sema_get_basic_type(sema, BASIC_BOOL),
                                              fold->op == TOKEN_AMP_AMP, loc),
                            PRVALUE);
    sema_error(sema, loc,
               PARTIAL_DIAGNOSTIC(msg_empty_fold, arg_string(token_kind_name(fold->op))));
    return operand_error();
}

static Operand build_fold(Sema *sema, const Syntax *fold, ScopedSyntaxList elements,
                          bool is_right_fold) {
    OperandList operands = {0};
    for (uint32_t i = 0; i < elements.count; ++i) {
        vec_push(get_scratch_arena(sema), &operands, elaborate_element(sema, elements.items[i]));
        if (operand_failed(vec_last(&operands))) return operand_error();
    }
    CallSite site = {sema_loc(sema, fold), fold->at, .is_dependent = true};
    uint32_t last = operands.count - 1;
    Operand result = operands.items[is_right_fold ? last : 0];
    for (uint32_t i = 1; i <= last && !operand_failed(result); ++i)
        result = is_right_fold
                     ? build_binary(sema, fold->op, operands.items[last - i], result, site)
                     : build_binary(sema, fold->op, result, operands.items[i], site);
    result.is_parenthesized = true;
    return result;
}

const Syntax *get_fold_pattern(Sema *sema, const Syntax *fold) {
    const Syntax *left = fold->pair.left, *right = fold->pair.right;
    for (int i = 0; i < 2; ++i) {
        const Syntax *operand = fold->children[i];
        if (operand && (operand->kind == SYNTAX_BINARY ||
                        (operand->kind == SYNTAX_CONDITIONAL && operand->op == TOKEN_QUESTION)))
            return sema_error(sema, sema_loc(sema, operand), PARTIAL_DIAGNOSTIC(msg_fold_operand)),
                   NULL;
    }
    bool is_right_fold = !right || syntax_has_unexpanded_pack(sema, left);
    if (is_right_fold && syntax_has_unexpanded_pack(sema, right))
        return sema_error(sema, sema_loc(sema, fold), PARTIAL_DIAGNOSTIC(msg_fold_of_two_packs)),
               NULL;
    return is_right_fold ? left : right;
}

static Operand elaborate_fold(Sema *sema, const Syntax *fold) {
    const Syntax *left = fold->pair.left, *right = fold->pair.right;
    const Syntax *pattern = get_fold_pattern(sema, fold);
    if (!pattern) return operand_error();
    bool is_right_fold = pattern == left;
    ScopedSyntaxList elements = {0};
    if (left && !is_right_fold)
        vec_push(sema->arena, &elements, (ScopedSyntax){left, sema->env.scope});
    if (expand_pattern(sema, pattern, &elements) == EXPANSION_FAILED) return operand_error();
    if (right && is_right_fold)
        vec_push(sema->arena, &elements, (ScopedSyntax){right, sema->env.scope});
    if (!elements.count) return build_empty_fold(sema, fold);
    ArenaMark mark = arena_mark(get_scratch_arena(sema));
    Operand result = build_fold(sema, fold, elements, is_right_fold);
    arena_rewind(get_scratch_arena(sema), mark);
    return result;
}

Entity *require_pack(Sema *sema, const Syntax *operand) {
    const Syntax *name = syntax_get_lone_name(operand);
    Entity *pack = find_named_pack(sema, name);
    if (!pack)
        sema_error(
            sema, sema_loc(sema, operand),
            PARTIAL_DIAGNOSTIC(msg_not_a_pack, name ? arg_name(name->name) : arg_string("this")));
    return pack;
}

/* NULL syntax on failure. */
static ScopedSyntax select_indexed_element(Sema *sema, const Syntax *syntax) {
    Entity *pack = require_pack(sema, syntax->pair.left);
    const Expr *index =
        pack ? elaborate_integer_constant(sema, syntax->pair.right, type_get_size_t(sema->program),
                                          "pack index")
             : NULL;
    if (!index) return (ScopedSyntax){0};
    if (index->integer >= pack->pack.elements.count) {
        sema_error(sema, sema_loc(sema, syntax),
                   PARTIAL_DIAGNOSTIC(msg_pack_index_range, arg_unsigned((uint64_t)index->integer),
                                      arg_unsigned(pack->pack.elements.count)));
        return (ScopedSyntax){0};
    }
    Scope *scope = scope_new(sema, SCOPE_EXPANSION, sema->env.scope, NULL);
    vec_push(sema->arena, &scope->expansion.packs, pack);
    scope->expansion.index = (uint32_t)index->integer;
    return (ScopedSyntax){syntax->pair.left, scope};
}

Operand elaborate_pack_expression(Sema *sema, const Syntax *syntax) {
    if (syntax->kind == SYNTAX_FOLD) return elaborate_fold(sema, syntax);
    if (syntax->kind == SYNTAX_PACK_INDEX) {
        ScopedSyntax element = select_indexed_element(sema, syntax);
        return element.syntax ? elaborate_element(sema, element) : operand_error();
    }
    const Entity *pack = require_pack(sema, syntax->operand);
    if (!pack) return operand_error();
    return make_operand(expr_make_integer(type_get_size_t(sema->program), pack->pack.elements.count,
                                          sema_loc(sema, syntax)),
                        PRVALUE);
}

const Type *elaborate_pack_index_type(Sema *sema, const Syntax *syntax) {
    ScopedSyntax element = select_indexed_element(sema, syntax);
    if (!element.syntax) return NULL;
    Scope *scope = sema->env.scope;
    sema->env.scope = element.scope;
    const Type *type = elaborate_type_name(sema, syntax_get_lone_name(element.syntax));
    sema->env.scope = scope;
    return type;
}
