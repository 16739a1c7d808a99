// Objects that register themselves, and are notified while they are built and torn down.
using u64 = unsigned long long;
struct Observer;

struct Subject {
    Observer *first = nullptr;
    u64 heard = 0;
    constexpr void notify(int event);
};

struct Observer {
    constexpr explicit Observer(Subject &s) : subject(s), next(s.first) {
        s.first = this;
        s.notify(1);
    }

    constexpr virtual ~Observer() {
        subject.notify(2);
        Observer **link = &subject.first;
        while (*link != this)
            link = &(*link)->next;
        *link = next;
    }

    constexpr virtual int react(int event, int scale = 1) { return event * scale; }

protected:
    Subject &subject;

private:
    friend struct Subject;
    Observer *next;
};

constexpr void Subject::notify(int event) {
    for (Observer *o = first; o; o = o->next)
        heard = heard * 19 + o->react(event);
}

class Summing : public Observer {
    int sum = 0;

    constexpr int react(int event, int scale = 100) override { return sum += event * scale; }

public:
    constexpr Summing(Subject &s) : Observer(s) { subject.notify(react(1)); }

    constexpr ~Summing() override { subject.notify(3); }
};

struct Echo : Observer {
    int delay;

    constexpr Echo(Subject &s, int d) : Observer(s), delay(d) {}

    constexpr ~Echo() override {}

    constexpr int react(int event, int) final {
        int old = delay;
        delay = event;
        return old + Observer::react(event, 2);
    }
};

struct Panel {
    Echo left;
    Summing middle;
    Echo right;

    constexpr Panel(Subject &s, int d) : left(s, d), middle(s), right(s, left.delay) {
        s.notify(4);
    }
};

constexpr u64 run(u64 seed) {
    Subject subject;
    {
        Observer *loose = new Summing(subject);
        Panel panel(subject, int(seed % 50));
        subject.notify(int(seed % 1000));
        delete loose;
        Echo(subject, 9).react(5, 0);
        subject.notify(6);
    }
    return subject.heard + (subject.first == nullptr);
}
