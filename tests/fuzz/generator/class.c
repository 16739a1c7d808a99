/* class.c: hierarchies whose constructors and destructors make virtual calls, and their uses. */
#include "tests/fuzz/generator/generator.h"

static bool holds(unsigned set, unsigned member) { return set >> member & 1; }

static unsigned count_parts(const Generator *g, const Class *whole, unsigned part) {
    unsigned count = whole->own_parts[part];
    for (unsigned i = 0; i < MOST_CLASSES; ++i)
        if (holds(whole->shared_bases, i)) count += g->classes[i].own_parts[part];
    return count;
}

/* A covariant result needs every base to be unambiguous. */
static void try_base(Generator *g, Class *class, unsigned number) {
    const Class *base = &g->classes[number];
    Class grown = *class;
    grown.bases |= 1U << number;
    grown.shared_bases |= base->shared_bases | (unsigned)base->is_shared << number;
    grown.cost += base->cost;
    for (unsigned i = 0; i < MOST_CLASSES && !base->is_shared; ++i)
        grown.own_parts[i] += base->own_parts[i];
    for (unsigned i = 0; i < MOST_CLASSES; ++i)
        if (g->has_covariance && count_parts(g, &grown, i) > 1) return;
    *class = grown;
}

static void begin_member(Generator *g, Class *class, const Integer *result, bool may_throw) {
    class->cost += g->cost;
    begin_function(g, result, true, may_throw);
    add_variable(g, "m%u", g->class_count, class->field, 0, ADDRESSABLE);
}

static void write_constructor(Generator *g, Class *class) {
    unsigned self = g->class_count;
    begin_function(g, NULL, false, false);
    add_variable(g, "a", 0, int_type, 0, READ_ONLY);
    put(g, "CX C%u(Log &log, int a) : ", self);
    for (unsigned i = 0; i < self; ++i)
        if (holds(class->bases | class->shared_bases, i)) put(g, "C%u(log, a ^ %u), ", i, i);
    put(g, "log(log), m%u(%E), mark{log, %u} {\nlog.add(g0(1));\n", self, class->field, self);
    begin_member(g, class, NULL, true);
    add_variable(g, "a", 0, int_type, 0, READ_ONLY);
    write_statements(g, pick(g, 3));
    if (g->may_throw) put(g, "if ((log.hash >> 20) %% %u == 1) throw Error{a};\n", 1 + pick(g, 16));
    put(g, "}\n");
}

static void write_members(Generator *g, Class *class) {
    unsigned self = g->class_count;
    put(g, "Log &log;\n%s m%u;\nMark mark;\n", class->field->name, self);
    write_constructor(g, class);
    begin_member(g, class, NULL, false);
    put(g, "CX virtual ~C%u() { log.add(g1(2)); %B}\n", self);
    bool has_one_base = class->bases && !(class->bases & (class->bases - 1));
    for (unsigned i = 0; i < METHOD_COUNT; ++i) {
        if (has_one_base && chance(g, 3)) continue;
        begin_member(g, class, word_type, false);
        add_variable(g, "a", 0, int_type, 0, ADDRESSABLE);
        put(g, "CX virtual word g%u(int a) {\n%Breturn %E + %u;\n}\n", i, word_type, self);
    }
    class->cost += g->cost;
    if (g->has_covariance) put(g, "CX virtual C%u *self() { return this; }\n", self);
}

void write_class(Generator *g) {
    unsigned self = g->class_count;
    Class *class = &g->classes[self];
    class->field = pick_type(g);
    class->is_shared = g->uses_cxx26 && chance(g, 3);
    class->own_parts[self] = 1;
    for (unsigned i = 0; i < self; ++i)
        if (chance(g, 2)) try_base(g, class, i);
    put(g, "struct C%u", self);
    for (unsigned i = 0, count = 0; i < self; ++i)
        if (holds(class->bases, i))
            put(g, "%s%sC%u", count++ ? ", " : " : ", g->classes[i].is_shared ? "virtual " : "", i);
    put(g, " {\n");
    write_members(g, class);
    put(g, "};\n");
    ++g->class_count;
}

static unsigned pick_base(Generator *g, unsigned derived) {
    unsigned base = pick(g, derived + 1);
    while (count_parts(g, &g->classes[derived], base) != 1) ++base;
    return base;
}

void write_object_use(Generator *g) {
    if (!g->class_count || !may_call_throwers(g)) return;
    unsigned whole = pick(g, g->class_count), base = pick_base(g, whole),
             other = pick(g, g->class_count);
    if (!afford(g, g->classes[whole].cost)) return;
    unsigned name = ++g->last_name, form = pick(g, 4);
    put(g, "int a%u = %E;\n", name, int_type);
    if (form == 0)
        put(g, "C%u w%u(log, a%u);\nC%u *v%u = &w%u;\n", whole, name, name, base, name, name);
    if (form == 1)
        put(g, "Owner<C%u> w%u{new C%u(log, a%u)};\nC%u *v%u = w%u.p;\n", base, name, whole, name,
            base, name, name);
    if (form == 2)
        put(g, "C%u w%u[] = {{log, a%u}, {log, 2}};\nC%u *v%u = &w%u[1];\n", whole, name, name,
            base, name, name);
    if (form == 3)
        put(g, "C%u &&w%u = C%u(log, a%u);\nC%u *v%u = &w%u;\n", base, name, whole, name, base,
            name, name);
    put(g, "log.add(v%u->g%u(a%u));\n", name, pick(g, METHOD_COUNT), name);
    if (chance(g, 2)) put(g, "log.add((v%u->*&C%u::g1)(3));\n", name, base);
    if (g->has_covariance) put(g, "log.add((word)v%u->self()->m%u);\n", name, base);
    if (count_parts(g, &g->classes[base], other) < 2)
        put(g, "if (auto *p = dynamic_cast<C%u *>(v%u)) log.add((word)p->m%u);\n", other, name,
            other);
    char member[32];
    snprintf(member, sizeof member, "v%%u->m%u", base);
    add_variable(g, member, name, g->classes[base].field, 0, ADDRESSABLE);
}
