// Multidimensional subscripts, proxies and ref-qualifiers.
using u64 = unsigned long long;
constexpr u64 modulus = 1'000'000'007;

struct Reduce {
    constexpr u64 operator()(u64 v) const noexcept { return v % modulus; }
};

struct Matrix {
    static constexpr int order = 3;
    u64 cells[order * order] = {};

    struct Cell {
        u64 &value;

        constexpr operator u64() const { return value; }

        constexpr const Cell &operator=(u64 v) const {
            value = Reduce{}(v);
            return *this;
        }

        constexpr const Cell &operator+=(u64 v) const { return *this = value + Reduce()(v); }
    };

    constexpr Cell operator[](int row, int column) & { return {cells[row * order + column]}; }

    constexpr u64 operator[](int row, int column) const & { return cells[row * order + column]; }

    constexpr u64 trace() const & { return cells[0] + cells[4] + cells[8]; }

    constexpr u64 trace() && { return trace() + 1; }

    static constexpr Matrix identity() {
        Matrix m;
        for (int i = 0; i < order; ++i)
            m[i, i] = 1;
        return m;
    }
};

constexpr Matrix operator*(const Matrix &a, const Matrix &b) {
    Matrix product;
    for (int i = 0; i < a.order; ++i)
        for (int j = 0; j < Matrix::order; ++j)
            for (int k = 0; k < b.order; ++k)
                product[i, j] += a[i, k] * b[k, j];
    return product;
}

constexpr auto operator^(Matrix base, u64 exponent) -> Matrix {
    auto result = Matrix::identity();
    do {
        if (exponent & 1) result = result * base;
        base = base * base;
    } while (exponent >>= 1);
    return result;
}

constexpr u64 run(u64 seed) {
    Matrix step{{1, 1, 1, 1, 0, 0, 0, 1}};
    step[2, 2] = step[0, 1] + seed;
    const Matrix far = step ^ (seed + 1000);
    decltype(auto) corner = (far.cells[2]);
    return far.trace() * 3 + (step ^ 5).trace() + corner;
}
