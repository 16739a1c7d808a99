//== arithmetic-goes-by-element
typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
template <class V, class T> constexpr bool is(V v, T a, T b, T c, T d) {
    return v[0] == a && v[1] == b && v[2] == c && v[3] == d;
}
constexpr Ints u{1, 2, 3, 4}, w{8, 6, 4, 2};
static_assert(is(u + w, 9, 8, 7, 6) && is(u * w - 1, 7, 11, 11, 7) && is(12 / u, 12, 6, 4, 3));
static_assert(is(u << 2, 4, 8, 12, 16) && is(w % 3 | 8, 10, 8, 9, 10));
static_assert(is(-u, -1, -2, -3, -4) && is(~u, -2, -3, -4, -5) && is(+u, 1, 2, 3, 4));
static_assert(is(Floats{1, 2, 3, 4} / 2, 0.5, 1.0, 1.5, 2.0));

//== truth-is-all-bits
typedef short Shorts __attribute__((vector_size(4)));
typedef double Doubles __attribute__((vector_size(16)));
typedef long long Longs __attribute__((vector_size(16)));
constexpr Shorts s{0, 5};
static_assert((s < 3)[0] == -1 && (s < 3)[1] == 0 && sizeof(s < 3) == 4);
static_assert((!s)[0] == -1 && (s && s)[0] == 0 && (s || 0)[1] == -1);
constexpr Longs order = Doubles{1, 2} >= Doubles{2, 2};
static_assert(order[0] == 0 && order[1] == -1);
constexpr Doubles chosen = order ? Doubles{1, 2} : Doubles{3, 4};
static_assert(chosen[0] == 3 && chosen[1] == 2);

//== updates
typedef unsigned char Bytes __attribute__((vector_size(2)));
constexpr int run() {
    Bytes b{250, 1};
    b += 10;
    b <<= Bytes{1, 2};
    Bytes before = b++;
    --b;
    b[0] ^= 1;
    b = b + before;
    return b[0] * 100 + b[1];
}
static_assert(run() == 1788);

//== each-operand-is-evaluated-once
typedef int Ints __attribute__((vector_size(16)));
constexpr int count() {
    int calls = 0;
    auto next = [&] { return ++calls; };
    Ints v = Ints{} + next();
    v *= next();
    return calls * 10 + v[3];
}
static_assert(count() == 22);

//== conversions-and-shuffles
typedef int Ints __attribute__((vector_size(8)));
typedef unsigned Unsigneds __attribute__((vector_size(8)));
typedef float Floats __attribute__((vector_size(8)));
constexpr Floats f{1.0f, -2.5f};
static_assert(((Ints)f)[0] == 0x3f800000 && __builtin_convertvector(f, Ints)[1] == -2);
static_assert((unsigned long long)Ints{1, 2} == 0x200000001);
constexpr Unsigneds same_bits = Ints{-1, 0};
static_assert(same_bits[0] == 4294967295u);
constexpr auto mixed = __builtin_shufflevector(Ints{1, 2}, Ints{3, 4}, 3, 0, 2, 2);
static_assert(sizeof mixed == 16 && mixed[0] == 4 && mixed[1] == 1 && mixed[3] == 3);

//== dependent-vectors
template <class T, int N> struct Pack {
    typedef T Raw __attribute__((vector_size(N * sizeof(T))));
    Raw raw;
    constexpr Raw twice() const { return raw + raw; }
};
static_assert(!__is_class(Pack<short, 4>::Raw));
static_assert(Pack<short, 4>{{1, 2, 3, 4}}.twice()[2] == 6);

//== faults
typedef int Ints __attribute__((vector_size(8)));
typedef float Floats __attribute__((vector_size(8)));
typedef int Wide __attribute__((vector_size(16)));
constexpr Ints v{1, 0};
constexpr Ints quotient = 1 / v;             // error: divide-by-zero
constexpr Ints sum = v + 2147483647;         // error: overflow
Ints fraction = v * 0.5;                     // error: ill-formed
Floats remainder = Floats{} % 2;             // error: ill-formed
Ints unequal = v + Wide{};                   // error: ill-formed
Ints beyond = __builtin_shufflevector(v, v, 0, 4); // error: ill-formed
Wide longer = __builtin_convertvector(v, Wide);    // error: ill-formed
