//== extern-template-in-a-system-header-suppresses-the-body
struct Opaque;
template <class T> unsigned long get_size(T *) { return sizeof(T); }
#pragma GCC system_header
extern template unsigned long get_size(Opaque *);
# 6 "case.cpp"
unsigned long measure_object(Opaque *object) { return get_size(object); }
static_assert(sizeof measure_object(nullptr) == sizeof(long));

//== extern-class-in-a-system-header-suppresses-its-members
#pragma GCC system_header
struct Opaque;
template <class T> struct Holder { Holder(); unsigned long get_size(); };
template <class T> Holder<T>::Holder() { (void)sizeof(T); }
template <class T> unsigned long Holder<T>::get_size() { return sizeof(T); }
extern template struct Holder<Opaque>;
# 8 "case.cpp"
unsigned long measure() { return Holder<Opaque>().get_size(); }
static_assert(sizeof(Holder<Opaque>) == 1);

//== unreached-system-body-stays-unparsed
#ifndef AS_HEADER
#define AS_HEADER
#include __FILE__
int use() { return reached(1); }
static_assert(sizeof reached(1) == sizeof(int));
#else
#pragma GCC system_header
template <class T> int unreached(T value) { return value.missing; }
template <class T> int reached(T value) { return value; }
inline int unused() { return unreached(1); }
#endif

//== system-specialization-is-instantiated-transitively
#ifndef AS_HEADER
#define AS_HEADER
#include __FILE__
int use() { return outer(1); } // error: ill-formed
#else
#pragma GCC system_header
template <class T> int inner(T value) { return value.missing; }
template <class T> struct Middle { virtual int run() { return inner(T()); } };
template <class T> int outer(T) { Middle<T> middle; return 0; }
#endif

//== error-behind-a-system-lambda-stands-at-the-user-line
#ifndef AS_HEADER
#define AS_HEADER
#include __FILE__
int use() { return outer(1); } // error: ill-formed
#else
#pragma GCC system_header
template <class T> int inner(T value) { return value.missing; }
template <class T> int outer(T value) { return [&] { return inner(value); }(); }
#endif

//== system-header-constant-member-matches-its-value
#pragma GCC system_header
template <int N> struct Array { static constexpr int length = N; };
template <class T> struct Table {
    static const int size = 2;
    static constexpr int twice = Table::size * 2;
    static constexpr int get(Array<size>);
    static constexpr int get(Array<4 + 1>);
    static constexpr int get(Array<twice>);
    template <class U> static constexpr int find(Array<size>, U);
    template <class U> static constexpr int find(Array<3>, U);
};
template <class T> constexpr int Table<T>::get(Array<2>) { return 1; }
template <class T> constexpr int Table<T>::get(Array<twice + 1>) { return 2; }
template <class T> constexpr int Table<T>::get(Array<4>) { return 3; }
template <class T> template <class U> constexpr int Table<T>::find(Array<2>, U) { return 4; }
static_assert(Table<int>::get(Array<2>()) == 1 && Table<int>::get(Array<5>()) == 2);
static_assert(Table<int>::get(Array<4>()) == 3 && Table<int>::find(Array<2>(), 0) == 4);

//== system-header-member-is-function-through-any-typedef
#pragma GCC system_header
namespace signatures { typedef int Getter(); using Same = Getter; }
template <class T> struct Identity { using type = T; };
template <class T> using Returning = T();
using Indirect = signatures::Same;
int model();
template <class T> struct Table {
    using Own = Indirect;
    static constexpr signatures::Getter qualified;
    static constexpr Own chained;
    static constexpr Identity<int()>::type nested;
    static constexpr Returning<T> aliased;
    static constexpr decltype(model) deduced;
    static constexpr typename Table::Own current;
    signatures::Same non_static;
    typename Identity<T>::type field;
};
template <class T> constexpr int Table<T>::qualified() { return 1; }
template <class T> constexpr int Table<T>::chained() { return 2; }
template <class T> constexpr int Table<T>::nested() { return 4; }
template <class T> constexpr T Table<T>::aliased() { return 8; }
template <class T> constexpr int Table<T>::deduced() { return 16; }
template <class T> constexpr int Table<T>::current() { return 32; }
template <class T> int Table<T>::non_static() { return 0; }
using Chars = Table<char>;
static_assert(sizeof(Chars) == 1);
static_assert(Chars::qualified() + Chars::chained() + Chars::nested() + Chars::aliased() == 15);
static_assert(Chars::deduced() + Chars::current() == 48);
