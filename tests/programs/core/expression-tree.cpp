// An abstract syntax tree with a visitor, covariant cloning and virtual destructors.
using u64 = unsigned long long;
struct Number;
struct Sum;
struct Negation;

struct Visitor {
    constexpr virtual void visit(const Number &) = 0;
    constexpr virtual void visit(const Sum &) = 0;
    constexpr virtual void visit(const Negation &) = 0;
};

struct Node {
    constexpr virtual ~Node() {}

    constexpr virtual Node *clone() const = 0;
    constexpr virtual void accept(Visitor &) const = 0;
};

struct Number final : Node {
    long value;

    constexpr explicit Number(long v) : value(v) {}

    constexpr ~Number() override {}

    constexpr Number *clone() const override { return new Number(*this); }

    constexpr void accept(Visitor &v) const override { v.visit(*this); }
};

struct Sum : Node {
    Node *left, *right;

    constexpr Sum(Node *l, Node *r) : left(l), right(r) {}

    constexpr ~Sum() override {
        delete left;
        delete right;
    }

    constexpr Sum *clone() const override { return new Sum(left->clone(), right->clone()); }

    constexpr void accept(Visitor &v) const override { v.visit(*this); }
};

struct Negation : Node {
    Node *operand;

    constexpr Negation(Node *o) : operand(o) {}

    constexpr ~Negation() override { delete operand; }

    constexpr Negation *clone() const override { return new Negation(operand->clone()); }

    constexpr void accept(Visitor &v) const override { v.visit(*this); }
};

struct Evaluator : Visitor {
    long result = 0;
    int visits = 0;

    constexpr long of(const Node *node) {
        ++visits;
        node->accept(*this);
        return result;
    }

    constexpr void visit(const Number &n) override { result = n.value; }

    constexpr void visit(const Sum &s) override {
        long left = of(s.left);
        result = left + of(s.right);
    }

    constexpr void visit(const Negation &n) override { result = -of(n.operand); }
};

constexpr Node *grow(u64 &state, int depth) {
    state = state * 6364136223846793005 + 1442695040888963407;
    if (!depth) return new Number(state >> 50);
    if (state >> 62 == 0) return new Negation(grow(state, depth - 1));
    Node *left = grow(state, depth - 1);
    return new Sum(left, grow(state, depth - 1));
}

constexpr u64 run(u64 seed) {
    Node *tree = grow(seed, 6), *copy = tree->clone();
    delete tree;
    Evaluator evaluator;
    u64 result = evaluator.of(copy) * 1000 + evaluator.visits;
    if (auto *sum = dynamic_cast<Sum *>(copy)) result ^= evaluator.of(sum->left);
    delete copy;
    return result;
}
