// Single-precision arithmetic on an array of structs: N steps of gravity among six bodies.
#ifndef N
#define N 2200
#endif

using u64 = unsigned long long;

struct Body {
  float position[3];
  float velocity[3];
  float mass;
};

constexpr float inverse_root(float x) {
  float y = __builtin_bit_cast(float, 0x5f3759dfu - (__builtin_bit_cast(unsigned, x) >> 1));
  for (int i = 0; i < 2; ++i) y *= 1.5f - 0.5f * x * y * y;
  return y;
}

constexpr void attract(Body& a, Body& b, float dt) {
  float apart[3];
  float square = 0.01f;
  for (int k = 0; k < 3; ++k) {
    apart[k] = b.position[k] - a.position[k];
    square += apart[k] * apart[k];
  }
  float inverse = inverse_root(square);
  float pull = dt * inverse * inverse * inverse;
  for (int k = 0; k < 3; ++k) {
    a.velocity[k] += apart[k] * b.mass * pull;
    b.velocity[k] -= apart[k] * a.mass * pull;
  }
}

constexpr unsigned long long run(unsigned long long seed) {
  Body bodies[6] = {};
  for (Body& body : bodies) {
    for (float& x : body.position) x = (seed = seed * 6364136223846793005ULL + 1) >> 60;
    body.mass = 1 + (seed >> 62);
  }
  for (int step = 0; step < N; ++step) {
    for (int i = 0; i < 6; ++i)
      for (int j = i + 1; j < 6; ++j) attract(bodies[i], bodies[j], 0.001f);
    for (Body& body : bodies)
      for (int k = 0; k < 3; ++k) body.position[k] += 0.001f * body.velocity[k];
  }
  u64 sum = 0;
  for (const Body& body : bodies)
    for (float x : body.position) sum = (sum ^ __builtin_bit_cast(unsigned, x)) * 1099511628211ULL;
  return sum;
}
