// Floating point in three precisions, compared bit for bit.
using u64 = unsigned long long;

namespace geometry {
struct Vector {
    double x{}, y{}, z{};

    constexpr Vector &operator+=(const Vector &o) {
        x += o.x;
        y += o.y;
        z += o.z;
        return *this;
    }

    constexpr Vector operator-() const { return {-x, -y, -z}; }
};

constexpr Vector operator-(Vector a, const Vector &b) { return a += -b; }

constexpr Vector operator*(const Vector &v, double k) {
    return {.x = v.x * k, .y = v.y * k, .z = v.z * k};
}

constexpr double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
} // namespace geometry

constexpr double root(long double x) {
    long double guess = x > 1 ? x : 1;
    for (int i = 0; i < 24; ++i)
        guess = (guess + x / guess) / 2;
    return double(guess);
}

struct Body {
    geometry::Vector position, velocity;
    float mass;
};

constexpr void step(Body (&bodies)[4], double dt) {
    for (Body *a = bodies; a != bodies + 4; ++a)
        for (Body *b = a + 1; b < &bodies[4]; ++b) {
            auto gap = b->position - a->position;
            const double square = dot(gap, gap) + 0x1p-6, pull = dt / (square * root(square));
            a->velocity += gap * (b->mass * pull);
            b->velocity += gap * -(a->mass * pull);
        }
    for (auto &[position, velocity, mass] : bodies) {
        position += velocity * dt;
        mass *= 0.999f;
    }
}

constexpr u64 run(u64 seed) {
    Body bodies[4] = {{{}, {}, 10},
                      {1, 0, 0, 0, 2, 0, .5f},
                      {{0, -2}, {1.5}, 1e-1f},
                      {{.z = 3}, {.y = seed % 97 / 97.}, 2}};
    for (int i = 0; i < 30; ++i)
        step(bodies, 1e-2);
    u64 bits = 0;
    for (const Body &body : bodies)
        bits = bits * 3 + __builtin_bit_cast(u64, dot(body.position, body.velocity)) +
               __builtin_bit_cast(unsigned, body.mass);
    return bits;
}
