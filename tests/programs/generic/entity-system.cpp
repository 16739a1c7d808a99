// Components stored by type in inherited pools, and queried by a callable's signature.
using u64 = unsigned long long;
constexpr int capacity = 12;

template <class C> struct Pool {
    C items[capacity]{};
    bool present[capacity]{};
};

template <class T> struct Bare { using type = T; };

template <class T> struct Bare<T &> { using type = T; };

template <class T> struct Bare<const T &> { using type = T; };

template <class F> struct Signature : Signature<decltype(&F::operator())> {};

template <class C, class R, class... A> struct Signature<R (C::*)(A...) const> {
    template <template <class...> class Into> using Apply = Into<typename Bare<A>::type...>;
};

template <class... Components> class World : Pool<Components>... {
    int count = 0;

    template <class C> constexpr Pool<C> &pool() { return *this; }

    template <class... Wanted> struct Query {
        static constexpr int over(World &world, auto &system) {
            int matched = 0;
            for (int id = 0; id < world.count; ++id)
                if ((world.pool<Wanted>().present[id] && ...)) {
                    system(world.template pool<Wanted>().items[id]...);
                    ++matched;
                }
            return matched;
        }
    };

public:
    template <class... C> constexpr void spawn(C... parts) {
        ((Pool<C>::items[count] = parts, pool<C>().present[count] = true), ...);
        ++count;
    }

    template <class F> constexpr int each(F system) {
        return Signature<F>::template Apply<Query>::over(*this, system);
    }
};

template <class Tag, class T = int> struct Strong { T value; };
using Position = Strong<struct PositionTag, long>;
using Speed = Strong<struct SpeedTag>;
using Health = Strong<struct HealthTag, short>;

constexpr u64 run(u64 seed) {
    World<Position, Speed, Health> world;
    for (int i = 0; i < 3; ++i) {
        world.spawn(Position{long(seed % 500)}, Speed{i - 4});
        world.spawn(Health{9}, Position{i});
        world.spawn(Speed{i}, Health{3}, Position{});
        world.spawn();
    }
    u64 hash = 0;
    for (int tick = 0; tick < 5; ++tick) {
        hash += world.each([](Position &p, const Speed &s) { p.value += s.value; });
        hash += world.each([tick](Health &h, Position p) { h.value -= p.value > tick; });
    }
    world.each([&](Position p) { hash = hash * 71 + p.value; });
    world.each([&](Health h) { hash = hash * 71 + h.value; });
    return hash;
}
