// Bit-fields, plain enumerations and a table of member pointers: a toy processor run for N cycles.
#ifndef N
#define N 110000
#endif

using u16 = unsigned short;
using u64 = unsigned long long;

enum Operation { add, subtract, exclusive_or, shift, load, store, skip_if_zero, skip_if_carry };

struct Instruction {
  Operation operation : 4;
  unsigned target : 3;
  unsigned source : 3;
  int immediate : 6;
};

class Processor {
public:
  constexpr explicit Processor(u64 seed) : memory_mask_(255) {
    for (u16& word : memory_) word = (seed = seed * 6364136223846793005ULL + 1) >> 48;
  }

  constexpr void cycle() {
    constexpr void (Processor::*units[])(Instruction) = {
        &Processor::compute, &Processor::compute,  &Processor::compute, &Processor::compute,
        &Processor::access,  &Processor::access,   &Processor::skip,    &Processor::skip};
    Instruction instruction = decode(memory_[counter_ & memory_mask_] + counter_ / 256);
    ++counter_;
    (this->*units[instruction.operation])(instruction);
  }

  constexpr u64 checksum() const {
    u64 sum = counter_;
    for (u16 word : memory_) sum = (sum ^ word) * 1099511628211ULL;
    return sum;
  }

private:
  static constexpr Instruction decode(unsigned word) {
    return {static_cast<Operation>(word & 7), word >> 3 & 7, word >> 6 & 7, int(word >> 9 & 63) - 32};
  }

  constexpr void compute(Instruction instruction) {
    unsigned a = registers_[instruction.target];
    unsigned b = registers_[instruction.source] + instruction.immediate;
    switch (instruction.operation) {
    case add: a += b; break;
    case subtract: a -= b; break;
    case exclusive_or: a ^= b; break;
    default: a <<= b % 4;
    }
    flags_.carry = a >> 16;
    flags_.zero = !(registers_[instruction.target] = a);
  }

  constexpr void access(Instruction instruction) {
    u16& word = memory_[(registers_[instruction.source] + instruction.immediate) & memory_mask_];
    if (instruction.operation == load)
      registers_[instruction.target] = word;
    else
      word += registers_[instruction.target];
  }

  constexpr void skip(Instruction instruction) {
    counter_ += instruction.operation == skip_if_zero ? flags_.zero : flags_.carry;
  }

  const unsigned memory_mask_;
  u16 memory_[256];
  u16 registers_[8] = {};
  unsigned counter_ = 0;
  struct {
    unsigned zero : 1, carry : 1;
  } flags_ = {};
};

constexpr unsigned long long run(unsigned long long seed) {
  Processor processor(seed);
  for (int cycle = 0; cycle < N; ++cycle) processor.cycle();
  return processor.checksum();
}
