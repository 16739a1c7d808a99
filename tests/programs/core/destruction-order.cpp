// Logs the life of every temporary, member, base and array element.
typedef unsigned long long u64;

struct Log {
    u64 hash;

    constexpr void add(int event) { hash = hash * 1099511628211u ^ u64(event); }
};

struct Trace {
    Log *log;
    int id;

    constexpr Trace(Log &l, int i) : log(&l), id(i) { log->add(id); }

    constexpr Trace(const Trace &o) : log(o.log), id(o.id + 100) { log->add(id); }

    constexpr Trace &operator=(const Trace &o) {
        log->add(id * o.id);
        return *this;
    }

    constexpr ~Trace() { log->add(-id); }

    constexpr explicit operator bool() const { return id % 2; }

    constexpr const Trace &self() const { return *this; }
};

struct Base {
    Trace a;

    constexpr Base(Log &l) : a(l, 1) {}
};

struct Derived : Base {
    Trace b[2];
    Trace c;

    constexpr Derived(Log &l) : Base(l), b{{l, 2}, {l, 3}}, c(b[1]) {}
};

struct Holder {
    const Trace &kept;
    int owned;
};

constexpr Trace make(Log &log, int id) {
    Trace local(log, 50);
    return Trace(log, id);
}

constexpr int early(Log &log, int at) {
    for (int i = 0; i < 4; ++i) {
        Trace outer(log, 10 + i);
        switch (i) {
        case 0: {
            Trace inner(log, 20);
            continue;
        }
        case 1:
            break;
        default:
            if (Trace test(log, i); test && i >= at) return test.id;
        }
    }
    return 0;
}

constexpr u64 run(u64 seed) {
    Log log{seed};
    {
        Derived d(log);
        Derived e = d;
        e = d;
    }
    {
        const Trace &extended = make(log, 4);
        log.add(make(log, 5).self().id + extended.id);
    }
    {
        Holder holder{Trace(log, 6), make(log, 7).id};
        log.add(holder.kept.id);
    }
    log.add(seed % 2 ? Trace(log, 8).id : make(log, 9).id);
    if (Trace(log, 31) && !Trace(log, 32)) log.add(0);
    int count = 3;
    while (Trace loop{log, count})
        count -= 1;
    log.add(early(log, int(seed % 5)));
    delete[] new Trace[3]{{log, 41}, {log, 42}, {log, 43}};
    return log.hash;
}
