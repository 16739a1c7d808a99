#include "tests/fuzz/generator/generator.h"

enum { DEEPEST_EXPRESSION = 3 };

static const Integer integers[] = {
    {"int", 32, true},           {"word", 64, false},         {"unsigned", 32, false},
    {"long long", 64, true},     {"short", 16, true},         {"unsigned short", 16, false},
    {"signed char", 8, true},    {"unsigned char", 8, false}, {"__int128_t", 128, true},
    {"__uint128_t", 128, false},
};
const Integer *const int_type = &integers[0], *const word_type = &integers[1],
                     *const wide_type = &integers[9];

const Integer *pick_type(Generator *g) {
    return &integers[pick(g, COUNT(integers) + 3) % COUNT(integers)];
}

void add_variable(Generator *g, const char *format, unsigned name, const Integer *type,
                  unsigned length, Usage usage) {
    if (g->variable_count == MOST_VARIABLES) return;
    Variable *variable = &g->variables[g->variable_count++];
    *variable = (Variable){.type = type, length, usage};
    snprintf(variable->text, sizeof variable->text, format, name);
}

const Variable *pick_variable(Generator *g, Usage least) {
    for (unsigned tried = 0, start = pick(g, 256); tried < g->variable_count; ++tried) {
        const Variable *variable = &g->variables[(start + tried) % g->variable_count];
        if (variable->usage >= least) return variable;
    }
    return NULL;
}

void write_lvalue(Generator *g, const Variable *variable) {
    if (!variable->length)
        put(g, "%s", variable->text);
    else if (g->operand_depth < DEEPEST_EXPRESSION && chance(g, 2))
        put(g, "%s[%E %% %u]", variable->text, word_type, variable->length);
    else
        put(g, "%s[%u]", variable->text, pick(g, variable->length));
}

static void write_leaf(Generator *g) {
    static const char *const edges[] = {"0",
                                        "1",
                                        "-1",
                                        "127",
                                        "-128",
                                        "255",
                                        "32767",
                                        "65535",
                                        "2147483647",
                                        "-2147483647 - 1",
                                        "4294967295u",
                                        "9223372036854775807",
                                        "-9223372036854775807 - 1",
                                        "0x9e3779b97f4a7c15u",
                                        "(__uint128_t)1 << 127"};
    unsigned kind = pick(g, 8);
    const Variable *variable = kind > 1 ? pick_variable(g, READ_ONLY) : NULL;
    if (variable)
        write_lvalue(g, variable);
    else if (kind)
        put(g, "%s", edges[pick(g, COUNT(edges))]);
    else
        put(g, "%u", pick(g, 256));
}

/* Narrow types are promoted to int, where a sum always fits. */
static void write_arithmetic(Generator *g, const Integer *type) {
    bool wraps = !type->is_signed && type->width >= 32;
    unsigned kind = pick(g, 3);
    if (wraps || (type->width < 32 && kind < 2))
        put(g, "%E %s %E", type, kind == 2 ? "*" : kind ? "-" : "+", type);
    else if (kind < 2)
        put(g, "(%E >> 1) %s %E / 4", type, kind ? "-" : "+", type);
    else
        put(g, "(%E %% 32768) * (%E >> %u)", type, type, type->width < 32 ? 1 : 16);
}

static void write_division(Generator *g, const Integer *type) {
    static const char *const divisors[] = {"2",  "3",  "7",   "8",         "10",
                                           "-2", "-7", "256", "1000000007"};
    put(g, "%E %s ", type, chance(g, 2) ? "%" : "/");
    if (chance(g, 2))
        put(g, "((%E & 63) + 1)", type);
    else
        put(g, "%s", divisors[pick(g, COUNT(divisors))]);
}

static void write_pure_call(Generator *g) {
    unsigned number = g->routine_count ? pick(g, g->routine_count) : 0;
    const Routine *callee = &g->routines[number];
    if (callee->is_pure && number < g->routine_count && afford(g, callee->cost))
        put(g, "f%u(%E, %E)", number, callee->parameter, callee->parameter);
    else
        write_leaf(g);
}

static void write_operation(Generator *g, const Integer *type) {
    static const char *const bitwise[] = {"&", "|", "^"}, *const reals[] = {"float", "double",
                                                                            "long double"};
    switch (g->operand_depth > DEEPEST_EXPRESSION ? 0 : pick(g, 20)) {
    case 1:
    case 2:
    case 3: write_arithmetic(g, type); break;
    case 4: write_division(g, type); break;
    case 5: put(g, "%E %s %E", type, bitwise[pick(g, 3)], type); break;
    case 6:
        put(g, "%E %s (%E & %u)", type, chance(g, 2) ? "<<" : ">>", int_type, type->width - 1);
        break;
    case 7: put(g, chance(g, 2) ? "~%E" : "-(%E >> 1)", type); break;
    case 8: put(g, "%C ? %E : %E", type, type); break;
    case 9: put(g, "%E", pick_type(g)); break;
    case 13: write_condition(g); break;
    case 10: put(g, "(long long)((%s)%E / 3 + 0.5f)", reals[pick(g, 3)], int_type); break;
    case 11:
    case 12: write_pure_call(g); break;
    default: write_leaf(g);
    }
}

void write_expression(Generator *g, const Integer *type) {
    ++g->operand_depth;
    put(g, "(%s)(", type->name);
    write_operation(g, type);
    put(g, ")");
    --g->operand_depth;
}

void write_condition(Generator *g) {
    static const char *const comparisons[] = {"<", "<=", ">", ">=", "==", "!="};
    const Integer *type = pick_type(g);
    ++g->operand_depth;
    switch (pick(g, g->operand_depth > 2 ? 4 : 7)) {
    case 0: put(g, "(%E & 1)", type); break;
    case 4: put(g, "(%C && %C)"); break;
    case 5: put(g, "(%C || %C)"); break;
    case 6: put(g, "!%C"); break;
    default: put(g, "(%E %s %E)", type, comparisons[pick(g, COUNT(comparisons))], type);
    }
    --g->operand_depth;
}
