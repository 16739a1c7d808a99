//== aligned-new-is-declared-implicitly
namespace std { enum class align_val_t : decltype(sizeof 0) {}; }
static_assert(sizeof(operator new(8, std::align_val_t{64})) == sizeof(void *));

//== aligned-allocation-functions-are-declared-implicitly
namespace std {
enum class align_val_t : decltype(sizeof 0) {};
}
template <class Alignment> concept CanAllocate = requires(void *p, Alignment alignment) {
    ::operator new(64, alignment);
    ::operator delete(p, alignment);
    ::operator delete(p, 64, alignment);
};
static_assert(CanAllocate<std::align_val_t>);

//== placement-new-matches-sized-delete
using Size = decltype(sizeof 0);
void *operator new(Size, Size);
struct Item { Item(); };
Item *make() { return new (Size(16)) Item; } // error: ill-formed

//== new-array-inner-bound-is-not-constant
void *grid(int rows, int columns) { return new int[rows][columns]; } // error: not-constant

//== destroying-delete-through-private-base
namespace std { struct destroying_delete_t { explicit destroying_delete_t() = default; }; }
struct Base { void operator delete(Base *, std::destroying_delete_t); };
struct Derived : private Base { using Base::operator delete; };
template <class T> concept deletable = requires(T *p) { delete p; };
static_assert(!deletable<Derived>);

//== placement-delete-template-is-instantiated
using Size = decltype(sizeof 0);
template <class T> struct Pool {};
void *operator new(Size, Pool<int> &);
template <class T> void operator delete(void *, Pool<T> &pool) { pool.missing(); } // error: ill-formed
struct Item { Item(); };
Item *make(Pool<int> &pool) { return new (pool) Item; }

//== new-of-variable-length-typedef
void *make(int count) {
    typedef char Row[count];
    return new Row[2]; // error: not-constant
}

//== new-array-is-too-large
char *make() { return new char[~0ul]; } // error: ill-formed

//== delete-throws-as-its-deallocation-function
struct Throwing { void operator delete(void *) noexcept(false); };
struct Quiet { void operator delete(void *); };
static_assert(!noexcept(delete (Throwing *)nullptr) && noexcept(delete (Quiet *)nullptr));
