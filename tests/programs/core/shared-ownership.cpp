// Reference counting, with an arrow that chains through a guard.
using u64 = unsigned long long;

struct Ledger {
    int live = 0, peak = 0;
    u64 freed = 0;
};
struct Cell;

class Handle {
    Cell *cell = nullptr;

public:
    constexpr Handle() noexcept = default;

    constexpr Handle(decltype(nullptr)) noexcept {}

    constexpr explicit Handle(Cell *c);

    constexpr Handle(const Handle &o) : Handle(o.cell) {}

    constexpr Handle &operator=(const Handle &o) {
        Handle kept(o);
        Cell *old = cell;
        cell = kept.cell;
        kept.cell = old;
        return *this;
    }

    constexpr ~Handle();

    struct Guard {
        Cell *cell;
        constexpr Cell *operator->() const;
    };

    constexpr Guard operator->() const { return {cell}; }

    constexpr explicit operator bool() const { return cell; }
};

struct Cell {
    Ledger &ledger;
    int value;
    Handle rest;
    int owners = 0, uses = 0;

    constexpr Cell(Ledger &l, int v, Handle r) : ledger(l), value(v), rest(r) {
        if (++l.live > l.peak) l.peak = l.live;
    }

    constexpr ~Cell() {
        --ledger.live;
        ledger.freed = ledger.freed * 31 + value + uses;
    }
};

constexpr Handle::Handle(Cell *c) : cell(c) {
    if (c) ++c->owners;
}

constexpr Handle::~Handle() {
    if (cell && !--cell->owners) delete cell;
}

constexpr Cell *Handle::Guard::operator->() const {
    ++cell->uses;
    return cell;
}

constexpr Handle cons(Ledger &ledger, int value, const Handle &rest = nullptr) {
    return Handle(new Cell(ledger, value, rest));
}

constexpr u64 run(u64 seed) {
    Ledger ledger;
    {
        Handle lists[4];
        for (int i = 0; i < 80; ++i) {
            seed = seed * 1664525 + 1013904223;
            Handle &to = lists[seed >> 12 & 3], &from = lists[seed >> 20 & 3];
            if (i % 4 == 3 && from)
                to = from->rest;
            else
                to = i % 11 ? cons(ledger, i, from) : cons(ledger, -i);
        }
    }
    return ledger.freed * 100 + ledger.peak + ledger.live;
}
