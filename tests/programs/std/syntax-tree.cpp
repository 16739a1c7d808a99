// Symbolic differentiation over a class hierarchy that unique_ptr owns.
#include <memory>
#include <string>
#include <typeinfo>
#include <utility>
#include <vector>
#include <functional>

struct Node;
using Tree = std::unique_ptr<Node>;

struct Node {
    constexpr virtual ~Node() {}
    constexpr virtual long at(long x) const = 0;
    constexpr virtual Tree derivative() const = 0;
    constexpr virtual Tree clone() const = 0;
    constexpr virtual void print(std::string &out) const = 0;
};

struct Number final : Node {
    long value;
    constexpr explicit Number(long value) : value(value) {}
    constexpr ~Number() override {}
    constexpr long at(long) const override { return value; }
    constexpr Tree derivative() const override { return std::make_unique<Number>(0); }
    constexpr Tree clone() const override { return std::make_unique<Number>(*this); }
    constexpr void print(std::string &out) const override { out += char('0' + value % 10); }
};

struct Variable final : Node {
    constexpr ~Variable() override {}
    constexpr long at(long x) const override { return x; }
    constexpr Tree derivative() const override { return std::make_unique<Number>(1); }
    constexpr Tree clone() const override { return Tree(new Variable); }
    constexpr void print(std::string &out) const override { out += "x"; }
};

constexpr Tree operator+(Tree a, Tree b);
constexpr Tree operator*(Tree a, Tree b);

template <class Operation, char sign> struct Binary final : Node {
    Tree left, right;
    constexpr Binary(Tree a, Tree b) : left(std::move(a)), right(std::move(b)) {}
    constexpr ~Binary() override {}
    constexpr long at(long x) const override { return Operation{}(left->at(x), right->at(x)) % 1000003; }
    constexpr Tree clone() const override { return std::make_unique<Binary>(left->clone(), right->clone()); }
    constexpr Tree derivative() const override {
        if constexpr (sign == '+') return left->derivative() + right->derivative();
        else return left->derivative() * right->clone() + left->clone() * right->derivative();
    }
    constexpr void print(std::string &out) const override { left->print(out), right->print(out), out += sign; }
};

constexpr bool is(const Tree &tree, long value) {
    auto *number = dynamic_cast<const Number *>(tree.get());
    return number && number->value == value;
}
constexpr Tree operator+(Tree a, Tree b) {
    if (is(a, 0)) return b;
    if (is(b, 0)) return a;
    return std::make_unique<Binary<std::plus<>, '+'>>(std::move(a), std::move(b));
}
constexpr Tree operator*(Tree a, Tree b) {
    if (is(a, 0) || is(b, 1)) return a;
    if (is(b, 0) || is(a, 1)) return b;
    return std::make_unique<Binary<std::multiplies<long>, '*'>>(std::move(a), std::move(b));
}

constexpr unsigned long long run(unsigned long long seed) {
    std::vector<Tree> series;
    series.emplace_back(new Number(seed % 7 + 2));
    for (int i = 0; i < 4; ++i) series[0] = std::move(series[0]) * std::make_unique<Variable>() + std::make_unique<Number>((seed >> i) % 9);
    while (!is(series.back(), 0)) series.insert(series.end(), series.back()->derivative());
    auto values = std::make_unique<long[]>(series.size());
    std::string text;
    for (std::size_t i = 0; const Tree &tree : series) values[i++] = tree->at(seed % 13), tree->print(text);
    for (char c : text) seed = seed * 31 + c + values[seed % series.size()];
    return seed;
}
