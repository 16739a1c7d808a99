// Unions, bit-fields and member pointers: a machine with tagged values.
#ifndef N
#define N 60
#endif

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

struct Value {
  enum class Kind : unsigned char { integer, real } kind;
  union {
    long integer;
    double real;
  };
  constexpr Value(long value = 0) : kind(Kind::integer), integer(value) {}
  constexpr Value(double value) : kind(Kind::real), real(value) {}
  constexpr double as_real() const { return kind == Kind::real ? real : double(integer); }
};
struct Instruction {
  unsigned op : 3, to : 3, a : 3, b : 3;
  int immediate : 12;
};
struct Machine {
  Value registers[8];
  struct { unsigned zero : 1, count : 20; } flags{};
  constexpr void load(Instruction i) { registers[i.to] = long(i.immediate); }
  constexpr void halve(Instruction i) { registers[i.to] = registers[i.a].as_real() / 2; }
  constexpr void round(Instruction i) { registers[i.to] = long(registers[i.a].as_real()) % 1000; }
  constexpr void subtract(Instruction i) {
    Value a = registers[i.a], b = registers[i.b];
    if (a.kind == b.kind && a.kind == Value::Kind::integer) registers[i.to] = a.integer - b.integer;
    else registers[i.to] = a.as_real() - b.as_real();
    flags.zero = registers[i.to].as_real() == 0;
    flags.count += flags.zero;
  }
};
constexpr void (Machine::*handlers[])(Instruction) = {&Machine::load, &Machine::halve, &Machine::round, &Machine::subtract};

constexpr u64 run(u64 seed) {
  Instruction program[2000]{};
  for (Instruction& i : program) {
    u64 bits = next(seed);
    i.op = bits & 3, i.to = bits >> 2, i.a = bits >> 5, i.b = bits >> 8, i.immediate = int(bits >> 11);
  }
  Machine machine;
  u64 sum = 0;
  for (int round = 0; round < N; ++round)
    for (Instruction i : program) {
      (machine.*handlers[i.op])(i);
      sum = sum * 5 + u64(long(machine.registers[i.to].as_real()));
    }
  return sum + machine.flags.count;
}
