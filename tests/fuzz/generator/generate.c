#include "tests/fuzz/generator/generator.h"

#include <stdarg.h>

enum { COSTLIEST_FUNCTION = 1500 };

void put(Generator *g, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (; *format; ++format) {
        if (*format != '%') {
            fputc(*format, g->out);
            continue;
        }
        switch (*++format) {
        case 's': fputs(va_arg(arguments, const char *), g->out); break;
        case 'u': fprintf(g->out, "%u", va_arg(arguments, unsigned)); break;
        case 'E': write_expression(g, va_arg(arguments, const Integer *)); break;
        case 'L': write_lvalue(g, va_arg(arguments, const Variable *)); break;
        case 'C': write_condition(g); break;
        case 'B': write_block(g); break;
        default: fputc(*format, g->out);
        }
    }
    va_end(arguments);
}

bool afford(Generator *g, unsigned cost) {
    if (g->cost + cost * g->repeats > COSTLIEST_FUNCTION) return false;
    g->cost += cost * g->repeats;
    return true;
}

void begin_function(Generator *g, const Integer *result, bool has_log, bool may_throw) {
    g->result = result;
    g->has_log = has_log;
    g->may_throw = may_throw && g->uses_cxx26;
    g->variable_count = 0;
    g->cost = g->repeats = 1;
}

const char common_declarations[] =
    "using word = unsigned long long;\n"
    "struct Log { word hash; CX void add(word value) { hash = (hash ^ value) * 1099511628211 + 7; "
    "} };\n"
    "struct Mark { Log &log; int id; CX ~Mark() { log.add(id); } };\n"
    "struct Error { int code; };\n"
    "struct Worse : Error { int extra; };\n"
    "struct Bits { int low : 5; unsigned middle : 11; long long high : 40; };\n"
    "template <class T> struct Box { T first, rest[3]; CX T &at(unsigned i) { return i ? rest[i - "
    "1] : first; } };\n"
    "template <class T> struct Owner { T *p; CX ~Owner() { delete p; } };\n"
    "template <class T> struct Buffer { T *p; CX ~Buffer() { delete[] p; } };\n";

static void write_routine(Generator *g) {
    Routine *routine = &g->routines[g->routine_count];
    routine->is_pure = pick(g, 2);
    routine->result = pick_type(g);
    routine->parameter = pick_type(g);
    const char *type = routine->parameter->name;
    begin_function(g, routine->result, !routine->is_pure, !routine->is_pure);
    if (routine->is_pure)
        put(g, "CX %s f%u(%s a, const %s &b) {\n", routine->result->name, g->routine_count, type,
            type);
    else
        put(g, "CX %s f%u(Log &log, %s a, %s &b) {\n", routine->result->name, g->routine_count,
            type, type);
    add_variable(g, "a", 0, routine->parameter, 0, ADDRESSABLE);
    add_variable(g, "b", 0, routine->parameter, 0, routine->is_pure ? READ_ONLY : ADDRESSABLE);
    write_statements(g, pick(g, 6));
    put(g, "return %E;\n}\n", routine->result);
    routine->cost = g->cost;
    ++g->routine_count;
}

/* Many rounds make the code hot, so that the optimizer runs. */
static void write_entry(Generator *g, unsigned rounds) {
    begin_function(g, NULL, true, true);
    put(g, "CX void step(Log &log, int round) {\n");
    add_variable(g, "round", 0, int_type, 0, READ_ONLY);
    add_variable(g, "log.hash", 0, word_type, 0, READ_ONLY);
    write_statements(g, 1 + pick(g, 12));
    if (g->wants_fault) write_fault(g);
    put(g, "}\nCX word run() {\nLog log{1};\nfor (int round = 0; round < %u; ++round)\n", rounds);
    put(g, g->uses_cxx26 ? "try { step(log, round); } catch (...) { log.add(99); }\n"
                         : "step(log, round);\n");
    put(g, "return log.hash;\n}\n");
}

const char *generate_program(FILE *out, Choices choices, bool uses_cxx26) {
    static const unsigned rounds[] = {1, 3, 20, 200};
    Generator generator = {out, choices, uses_cxx26}, *g = &generator;
    g->wants_fault = chance(g, 3);
    g->has_covariance = chance(g, 2);
    unsigned round_count = rounds[pick(g, COUNT(rounds))];
    for (unsigned count = pick(g, MOST_FUNCTIONS / 2); count--;) write_routine(g);
    for (unsigned count = pick(g, MOST_CLASSES + 1); count--;) write_class(g);
    for (unsigned count = pick(g, MOST_FUNCTIONS / 2); count--;) write_routine(g);
    write_entry(g, round_count);
    return g->fault_reason;
}
