#include "tests/fuzz/generator/generator.h"

enum { DEEPEST_BLOCK = 3 };

static void write_observation(Generator *g) {
    const Variable *variable = pick_variable(g, READ_ONLY);
    if (g->has_log && variable) put(g, "log.add((word)%L);\n", variable);
}

static void write_scalar(Generator *g) {
    const Integer *type = pick_type(g);
    unsigned name = ++g->last_name, form = pick(g, 4);
    if (form == 3)
        put(g, "%s v%u;\nif (%C) v%u = %E; else v%u = 1;\n", type->name, name, name, type, name);
    else
        put(g, "%s%s v%u = %E;\n", form == 2 ? "const " : "", type->name, name, type);
    add_variable(g, "v%u", name, type, 0, form == 2 ? READ_ONLY : ADDRESSABLE);
}

static void write_array(Generator *g) {
    const Integer *type = pick_type(g);
    unsigned name = ++g->last_name, length = 2 + pick(g, 6);
    bool is_on_heap = chance(g, 3);
    if (is_on_heap)
        put(g, "Buffer<%s> v%u{new %s[%u]{%E, %E}};\n", type->name, name, type->name, length, type,
            type);
    else
        put(g, "%s v%u[%u] = {%E, %E};\n", type->name, name, length, type, type);
    add_variable(g, is_on_heap ? "v%u.p" : "v%u", name, type, length, ADDRESSABLE);
}

static void write_alias(Generator *g) {
    const Variable *target = pick_variable(g, ADDRESSABLE);
    if (!target) return;
    unsigned name = ++g->last_name;
    bool is_pointer = chance(g, 2);
    put(g, is_pointer ? "%s *v%u = &%L;\n" : "%s &v%u = %L;\n", target->type->name, name, target);
    add_variable(g, is_pointer ? "(*v%u)" : "v%u", name, target->type, 0, ADDRESSABLE);
}

static void write_box(Generator *g) {
    const Integer *type = pick_type(g);
    unsigned name = ++g->last_name;
    put(g, "Box<%s> v%u{%E, {%E}}, w%u = v%u;\n", type->name, name, type, type, name, name);
    put(g, "w%u.at(%E %% 4) = 5;\nif (%C) v%u = w%u;\n", name, word_type, name, name);
    add_variable(g, "v%u.first", name, type, 0, ADDRESSABLE);
    add_variable(g, "v%u.rest", name, type, 3, ADDRESSABLE);
    add_variable(g, "w%u.at(1)", name, type, 0, ADDRESSABLE);
}

static void write_bit_fields(Generator *g) {
    unsigned name = ++g->last_name;
    put(g, "Bits v%u{%E, 9, %E};\n", name, int_type, int_type);
    add_variable(g, "v%u.low", name, int_type, 0, ASSIGNABLE);
    add_variable(g, "v%u.middle", name, int_type, 0, ASSIGNABLE);
    add_variable(g, "v%u.high", name, word_type, 0, ASSIGNABLE);
}

/* Each member is in scope only while it is active. */
static void write_union(Generator *g) {
    const Integer *first = pick_type(g), *second = pick_type(g);
    unsigned name = ++g->last_name, outer = g->variable_count;
    put(g, "union { %s x; %s y[1]; } v%u{%E};\n", first->name, second->name, name, first);
    add_variable(g, "v%u.x", name, first, 0, ADDRESSABLE);
    put(g, "%B{ auto next = %E; v%u.y[0] = next; }\n", second, name);
    g->variable_count = outer;
    add_variable(g, "v%u.y", name, second, 1, ADDRESSABLE);
}

static void write_assignment(Generator *g) {
    static const char *const operators[] = {"=", "=", "^=", "|=", "&=", "+=", "-=", "*="};
    const Variable *target = pick_variable(g, ASSIGNABLE);
    if (!target) return;
    const Integer *type = target->type;
    unsigned kind = pick(g, COUNT(operators) + 2);
    bool can_step =
        target->usage == ASSIGNABLE ? type == int_type : !type->is_signed || type->width < 32;
    if (kind < COUNT(operators))
        put(g, "%L %s %E;\n", target, operators[kind],
            kind < 5             ? type
            : type->width == 128 ? wide_type
                                 : word_type);
    else if (can_step)
        put(g, kind % 2 ? "%L++;\n" : "--%L;\n", target);
    else
        put(g, "%L >>= 1;\n", target);
}

static void write_loop_body(Generator *g, unsigned count) {
    bool was_in_loop = g->is_in_loop;
    g->is_in_loop = true;
    g->repeats *= count;
    write_block(g);
    g->repeats /= count;
    g->is_in_loop = was_in_loop;
}

static void write_loop(Generator *g) {
    unsigned name = ++g->last_name, outer = g->variable_count, count = 1 + pick(g, 6),
             form = pick(g, 4);
    const Integer *type = pick_type(g);
    if (form == 0)
        put(g, "for (%s v%u = 0; v%u < %u; ++v%u) ", type->name, name, name, count, name);
    if (form == 1) put(g, "for (%s v%u = %u; v%u-- > 0;) ", type->name, name, count, name);
    if (form == 2) put(g, "%s v%u = 0;\nwhile (v%u++ != %u && %C) ", type->name, name, name, count);
    if (form == 3) put(g, "%s v%u = 0;\ndo ", type->name, name);
    add_variable(g, "v%u", name, type, 0, READ_ONLY);
    write_loop_body(g, count);
    if (form == 3) put(g, "while (++v%u < %u);\n", name, count);
    g->variable_count = outer;
}

static void write_walk(Generator *g) {
    const Variable *array = pick_variable(g, ADDRESSABLE);
    if (!array || !array->length) return;
    unsigned name = ++g->last_name, outer = g->variable_count;
    bool by_pointer = chance(g, 2);
    if (by_pointer)
        put(g, "for (auto *v%u = %s; v%u != %s + %u; ++v%u) ", name, array->text, name, array->text,
            array->length, name);
    else
        put(g, "for (int i%u = 0; i%u < %u; ++i%u) if (auto *v%u = &%s[i%u]) ", name, name,
            array->length, name, name, array->text, name);
    add_variable(g, "(*v%u)", name, array->type, 0, ADDRESSABLE);
    write_loop_body(g, array->length);
    g->variable_count = outer;
}

static void write_branch(Generator *g) {
    put(g, chance(g, 2) ? "if (%C) %Belse %B" : "if (%C) %B");
}

static void write_switch(Generator *g) {
    unsigned stride = chance(g, 2) ? 1000 : 1;
    put(g, "switch (%E %% 4 * %u) {\n", word_type, stride);
    for (unsigned i = 0; i < 3; ++i) {
        put(g, i == 2 ? "default: " : "case %u: ", i * stride);
        put(g, "%B%s", chance(g, 3) ? "" : "break;\n");
    }
    put(g, "}\n");
}

static void write_jump(Generator *g) {
    if (g->is_in_loop && pick(g, 4) < 3)
        put(g, "if (%C) %s;\n", chance(g, 2) ? "continue" : "break");
    else if (g->result && g->depth)
        put(g, "if (%C) return %E;\n", g->result);
}

static void write_lambda(Generator *g) {
    const Variable *target = pick_variable(g, ASSIGNABLE);
    if (target)
        put(g, "[&, copy = %E](auto x) { %L ^= copy + x; }(%E);\n", word_type, target, word_type);
}

static void write_call(Generator *g) {
    unsigned number = g->routine_count ? pick(g, g->routine_count) : 0, name = ++g->last_name;
    const Routine *callee = &g->routines[number];
    if (number == g->routine_count || callee->is_pure || !may_call_throwers(g) ||
        !afford(g, callee->cost))
        return;
    const Variable *target = pick_variable(g, ADDRESSABLE);
    bool is_direct = target && target->type == callee->parameter;
    put(g, "%s v%u = %E;\n", callee->parameter->name, name, callee->parameter);
    put(g, chance(g, 4) ? "auto w%u = (+f%u)(log, v%u, " : "auto w%u = f%u(log, v%u, ", name,
        number, name);
    if (is_direct)
        put(g, "%L);\n", target);
    else
        put(g, "v%u);\n", name);
    put(g, "log.add((word)w%u ^ (word)v%u);\n", name, name);
    add_variable(g, "w%u", name, callee->result, 0, ADDRESSABLE);
}

static void write_mark(Generator *g) {
    static const char *const forms[] = {"Mark v%u{log, %E};\n",
                                        "const Mark &v%u = Mark{log, %E};\n",
                                        "Mark v%u[] = {{log, 1}, {log, %E}};\n",
                                        "int v%u = %C ? Mark{log, %E}.id : Mark{log, 2}.id;\n",
                                        "bool v%u = %C && Mark{log, %E}.id;\n"};
    if (g->has_log) put(g, forms[pick(g, COUNT(forms))], ++g->last_name, int_type);
}

static void write_throw(Generator *g) {
    static const char *const thrown[] = {"if (%C) throw %E;\n", "if (%C) throw Error{%E};\n",
                                         "if (%C) throw Worse{{%E}, 1};\n"};
    if (g->may_throw) put(g, thrown[pick(g, COUNT(thrown))], int_type);
}

static void write_try(Generator *g) {
    if (!g->uses_cxx26 || !g->has_log) return;
    bool may_throw = g->may_throw;
    g->may_throw = true;
    put(g, "try %B");
    g->may_throw = may_throw;
    put(g, chance(g, 2) ? "catch (const Error &e) { log.add(e.code); %B}\n"
                        : "catch (int e) { log.add(e); %B}\n");
    if (!may_throw || chance(g, 2))
        put(g, "catch (...) { log.add(5); %s}\n", may_throw && chance(g, 2) ? "throw; " : "");
}

static void write_statement(Generator *g) {
    static void (*const writers[])(Generator *) = {
        write_observation, write_scalar, write_scalar, write_array, write_alias, write_box,
        write_bit_fields, write_assignment, write_assignment, write_assignment, write_jump,
        write_lambda, write_call, write_call, write_mark, write_throw, write_object_use,
        write_object_use,
        /* These nest. */
        write_union, write_loop, write_loop, write_walk, write_branch, write_switch, write_try};
    enum { NESTING_WRITERS = 7 };
    if (g->wants_fault && chance(g, 64)) write_fault(g);
    if (afford(g, 1))
        writers[pick(g, COUNT(writers) - (g->depth < DEEPEST_BLOCK ? 0 : NESTING_WRITERS))](g);
}

void write_statements(Generator *g, unsigned count) {
    while (count--) write_statement(g);
    write_observation(g);
}

void write_block(Generator *g) {
    unsigned outer = g->variable_count;
    ++g->depth;
    put(g, "{\n");
    write_statements(g, pick(g, 4));
    put(g, "}\n");
    --g->depth;
    g->variable_count = outer;
}
