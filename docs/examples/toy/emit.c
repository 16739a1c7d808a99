/* emit.c: the AST as C. An object is an array: the number of its class, then its fields. */
#include "toy.h"

#include <stdio.h>

static void emit(Program *program, const Node *node, const Decl *function);

static void emit_list(Program *program, const Node *node, const Decl *function,
                      const char *separator) {
    for (size_t i = 0; i < node->operand_count; ++i, separator = ", ") {
        printf("%s", separator);
        emit(program, node->operands[i], function);
    }
}

static void emit_call(Program *program, const Node *call, const Decl *function) {
    const Decl *class = call->decl->owner;
    check_precondition(program, call, function);
    printf("call_%s_%s(", class ? class->name : "", call->decl->name);
    if (class) emit(program, call->object, function);
    emit_list(program, call, function, class ? ", " : "");
    printf(")");
}

static void emit_operation(Program *program, const Node *node, const Decl *function) {
    for (size_t i = 0; i < node->operand_count; ++i) {
        i ? printf(" %c ", node->kind == IF ? "?:"[i - 1] : (char)node->number) : printf("(");
        emit(program, node->operands[i], function);
    }
    printf(")");
}

static void emit(Program *program, const Node *node, const Decl *function) {
    int64_t value;
    if (!node->class && try_to_fold(program, node, function, &value)) {
        printf("%lldLL", (long long)value);
    } else if (node->kind == INPUT || node->kind == THIS) {
        printf("%s", node->kind == INPUT ? "input" : "self");
    } else if (node->kind == NAME) {
        printf(node->decl->kind == FIELD ? "self[1 + %zu]" : "p%zu", node->decl->index);
    } else if (node->kind == NEW) {
        printf("(long long[]){%zu", node->class->index);
        emit_list(program, node, function, ", ");
        printf("}");
    } else {
        (node->kind == CALL ? emit_call : emit_operation)(program, node, function);
    }
}

static void emit_head(const char *prefix, const Decl *function, bool has_types) {
    const char *separator = function->owner ? ", " : "";
    printf("%s%s_%s_%s(", has_types ? "long long " : "", prefix,
           function->owner ? function->owner->name : "", function->name);
    if (function->owner) printf("%sself", has_types ? "long long *" : "");
    for (size_t i = 0; i < function->item_count; ++i, separator = ", ")
        printf("%s%sp%zu", separator,
               !has_types                  ? ""
               : function->items[i]->class ? "long long *"
                                           : "long long ",
               i);
    printf(")");
}

static void emit_dispatcher(const Program *program, const Decl *method) {
    emit_head("call", method, true);
    printf(" {\n");
    for (const Decl *class = program->decls; class; class = class->next) {
        if (class->kind != CLASS || !derives(class, method->owner)) continue;
        printf("    if (*self == %zu) return ", class->index);
        emit_head("body", find(program, class, method->name), false);
        printf(";\n");
    }
    printf("    abort();\n}\n");
}

static void emit_function(Program *program, const Decl *function) {
    emit_head(function->owner ? "body" : "call", function, true);
    printf(" {\n");
    if (function->precondition) {
        printf("    if (!");
        emit(program, function->precondition, function);
        printf(") exit(3);\n");
    }
    printf("    return ");
    emit(program, function->body, function);
    printf(";\n}\n");
}

void emit_program(Program *program) {
    size_t class_count = 0;
    printf("#include <stdio.h>\n#include <stdlib.h>\nlong long input;\n");
    for (Decl *decl = program->decls; decl; decl = decl->next) {
        if (decl->kind == CLASS) decl->index = class_count++;
        if (decl->kind == FUNCTION) emit_head("call", decl, true), printf(";\n");
    }
    for (const Decl *decl = program->decls; decl; decl = decl->next)
        if (decl->kind == FUNCTION) emit_function(program, decl);
    for (const Decl *decl = program->decls; decl; decl = decl->next)
        if (decl->kind == FUNCTION && decl->owner) emit_dispatcher(program, decl);
    printf("int main(int argc, char **argv) {\n"
           "    input = argc > 1 ? atoll(argv[1]) : 0;\n"
           "    printf(\"%%lld\\n\", call__main());\n}\n");
}
