// Multiple inheritance: this-adjustment, cross casts, and dispatch while under construction.
using u64 = unsigned long long;

struct Named {
    int tag;

    constexpr Named(u64 &log) : tag(1) { log = log * 10 + name(); }

    constexpr virtual int name() const { return 1; }

    constexpr virtual ~Named() {}
};

struct Counter {
    long count = 0;

    constexpr virtual Counter &bump(int by) {
        count += by;
        return *this;
    }

    constexpr virtual long read() const { return count; }

    constexpr virtual ~Counter() {}
};

struct Sensor : Named, Counter {
    u64 &log;

    constexpr Sensor(u64 &log) : Named(log), log(log) { log = log * 10 + name(); }

    constexpr ~Sensor() override { log = log * 10 + name(); }

    constexpr int name() const override { return 2; }

    constexpr Sensor &bump(int by) override {
        Counter::bump(by * name());
        ++tag;
        return *this;
    }
};

struct Padding {
    char bytes[3] = "ab";
};

struct Thermometer final : Padding, Sensor {
    using Sensor::Sensor;

    constexpr ~Thermometer() override { log = log * 10 + name(); }

    constexpr int name() const override { return 3; }

    constexpr long read() const override { return count * bytes[1] - tag; }
};

constexpr long poll(Counter &counter, long (Counter::*reader)() const) {
    return (counter.bump(2).bump(3).*reader)();
}

constexpr u64 run(u64 seed) {
    u64 log = seed % 7, total = 0;
    Counter *counters[] = {new Counter, new Sensor(log), new Thermometer(log)};
    for (Counter *counter : counters) {
        counter->bump(int(seed % 100));
        total = total * 977 + poll(*counter, &Counter::read);
        if (const Named *named = dynamic_cast<Named *>(counter))
            total += named->name() + named->tag;
        total += dynamic_cast<Thermometer *>(counter) != nullptr;
    }
    total += static_cast<Thermometer &>(*counters[2]).bytes[0];
    for (int i = 3; i--;)
        delete counters[i];
    return total * 1000000007 + log;
}
