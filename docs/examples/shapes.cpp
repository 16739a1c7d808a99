// Virtual calls, the heap and a computed table, all at compile time. `make demo` evaluates it.
struct Shape {
    constexpr virtual ~Shape() {}
    constexpr virtual double area() const = 0;
};

struct Square : Shape {
    double side;
    constexpr Square(double side) : side(side) {}
    constexpr ~Square() override {}
    constexpr double area() const override { return side * side; }
};

struct Triangle : Shape {
    double base, height;
    constexpr Triangle(double base, double height) : base(base), height(height) {}
    constexpr ~Triangle() override {}
    constexpr double area() const override { return base * height / 2; }
};

constexpr double total_area() {
    Shape *shapes[] = {new Square(3), new Triangle(4, 2.5)};
    double total = 0;
    for (Shape *shape : shapes) {
        total += shape->area();
        delete shape;
    }
    return total;
}
static_assert(total_area() == 14);

struct Primes {
    int values[8];
};

constexpr Primes first_primes() {
    Primes primes{};
    for (int count = 0, candidate = 2; count < 8; ++candidate) {
        bool is_prime = true;
        for (int i = 0; i < count; ++i) is_prime = is_prime && candidate % primes.values[i] != 0;
        if (is_prime) primes.values[count++] = candidate;
    }
    return primes;
}
