#include "frontend/sema/stmt/asm.h"

#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/stmt/statement.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "frontend/sema/stmt/messages.def"

typedef struct AsmStatement {
    VEC(const Name *) names; /* of the named operands and the labels */
    uint32_t output_count;
} AsmStatement;

typedef struct AsmOperand {
    const char *constraint; /* NULL if it is not known */
    bool is_output;
} AsmOperand;

/* NULL for no syntax, and after an error. */
static const char *read_asm_string(Sema *sema, const Syntax *literal) {
    const char *text = NULL;
    if (literal) read_plain_string(sema, literal, &text);
    return text;
}

static bool has_operand_named(const AsmStatement *statement, const char *text, size_t length) {
    for (uint32_t i = 0; i < statement->names.count; ++i) {
        const Name *name = statement->names.items[i];
        if (name->length == length && memcmp(name->text, text, length) == 0) return true;
    }
    return false;
}

static bool allows_only_memory(const char *constraint) {
    return strpbrk(constraint, "moV") && !constraint[strspn(constraint, "=+&%,moV")];
}

/* What is wrong with an operand whose expression is `value`, or NULL. */
static const Message *find_operand_problem(const AsmStatement *statement, AsmOperand operand,
                                           Operand value) {
    const char *constraint = operand.constraint;
    if (constraint && (strpbrk(constraint, "=+") != NULL) != operand.is_output)
        return operand.is_output ? &msg_asm_output_constraint : &msg_asm_input_constraint;
    if (operand.is_output && (value.category == PRVALUE || (value.type->qualifiers & QUAL_CONST)))
        return &msg_asm_output_not_modifiable;
    if (!constraint) return NULL;
    if (isdigit((unsigned char)*constraint) &&
        strtoul(constraint, NULL, 10) >= statement->output_count)
        return &msg_asm_no_matching_output;
    if (allows_only_memory(constraint))
        return value.category == PRVALUE && value.type->kind != TYPE_RECORD
                   ? &msg_asm_memory_not_lvalue
                   : NULL;
    return value.type->kind == TYPE_VOID && !strpbrk(constraint, "moV") ? &msg_asm_void_operand
                                                                        : NULL;
}

static void check_operand(Sema *sema, AsmStatement *statement, const Syntax *syntax,
                          bool is_output) {
    Loc loc = sema_loc(sema, syntax);
    const Name *name = syntax->name;
    if (name && has_operand_named(statement, name->text, name->length))
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_asm_repeated_name, arg_name(name)));
    statement->output_count += is_output;
    if (name) vec_push(sema->arena, &statement->names, name);
    AsmOperand operand = {read_asm_string(sema, syntax->pair.left), is_output};
    Operand value = operand_resolve(sema, elaborate_expression(sema, syntax->pair.right));
    if (operand_failed(value)) return;
    const Message *problem = find_operand_problem(statement, operand, value);
    bool is_loaded = !is_output && operand.constraint && !allows_only_memory(operand.constraint);
    if (problem)
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(*problem));
    else if (is_loaded && value.type->kind == TYPE_RECORD)
        type_require_complete(sema, value.type, loc);
}

/* Reports a %[name] in `text` that names no operand or label. */
static void check_template(Sema *sema, const AsmStatement *statement, const char *text, Loc loc) {
    for (const char *at = text; at && (at = strchr(at, '%'));) {
        bool is_escape = *++at == '%';
        at += is_escape || isalpha((unsigned char)*at); /* a letter modifies the operand */
        if (is_escape || *at != '[') continue;
        size_t length = strcspn(++at, "]");
        if (has_operand_named(statement, at, length)) continue;
        sema_error(sema, loc,
                   PARTIAL_DIAGNOSTIC(msg_asm_unknown_name,
                                      arg_name(name_intern(&sema->context->names, at, length))));
        return;
    }
}

void check_asm(Sema *sema, const Syntax *syntax) {
    AsmStatement statement = {0};
    const char *text = read_asm_string(sema, syntax->assembly.text);
    FOR_SYNTAX (output, syntax->assembly.outputs) check_operand(sema, &statement, output, true);
    FOR_SYNTAX (input, syntax->assembly.inputs) check_operand(sema, &statement, input, false);
    FOR_SYNTAX (label, syntax->assembly.labels) {
        vec_push(sema->arena, &statement.names, label->name);
        emit_goto(sema, label->name, sema_loc(sema, label));
    }
    if (syntax->op == TOKEN_COLON) check_template(sema, &statement, text, sema_loc(sema, syntax));
}
