// A bytecode machine dispatched through a table of member function pointers.
using u64 = unsigned long long;
enum class Op : unsigned char { push, add, multiply, duplicate, swap, decrement, branch, halt };

struct Instruction {
    Op op;
    int operand = 0;
};

class Machine {
    u64 stack[16]{};
    u64 *top = stack;
    const Instruction *pc;
    bool running = true;

    constexpr void push(int n) { *top++ = n; }

    constexpr void add(int) {
        --top;
        top[-1] += *top;
    }

    constexpr void multiply(int n) { top[-1] *= n; }

    constexpr void duplicate(int n) {
        *top = top[-n];
        ++top;
    }

    constexpr void swap(int) {
        u64 t = top[-1];
        top[-1] = top[-2];
        top[-2] = t;
    }

    constexpr void decrement(int) { --top[-1]; }

    constexpr void branch(int n) {
        if (top[-1]) pc += n;
    }

    constexpr void halt(int) { running = false; }

    using Handler = void (Machine::*)(int);
    static constexpr Handler handlers[] = {&Machine::push,      &Machine::add,  &Machine::multiply,
                                           &Machine::duplicate, &Machine::swap, &Machine::decrement,
                                           &Machine::branch,    &Machine::halt};

public:
    constexpr Machine(const Instruction *code, u64 input) : pc(code) { *top++ = input; }

    constexpr u64 execute() {
        while (running) {
            auto [op, operand] = *pc++;
            (this->*handlers[static_cast<int>(op)])(operand);
        }
        return stack[0];
    }
};

namespace programs {
using enum Op;
constexpr Instruction mix[] = {{push, 50}, {swap},      {multiply, 31}, {duplicate, 2}, {add},
                               {swap},     {decrement}, {branch, -7},   {halt}};
} // namespace programs

constexpr u64 run(u64 seed) {
    Machine machine(programs::mix, seed);
    return machine.execute() + sizeof programs::mix / sizeof *programs::mix;
}
