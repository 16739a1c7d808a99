//== types-are-spelled-as-written
// The format is that of Clang, in all of these.
namespace text { using Pointer = const char *; }
template <class T> constexpr text::Pointer get_name() { return __PRETTY_FUNCTION__; }
template <class T> struct Box {
    static constexpr auto get_name(const T *const *, T &&) -> text::Pointer { return __PRETTY_FUNCTION__; }
};
static_assert(!__builtin_strcmp(get_name<int>(), "text::Pointer get_name() [T = int]"));
static_assert(!__builtin_strcmp(Box<int>::get_name(nullptr, 0), "static text::Pointer Box<int>::get_name(const T *const *, T &&) [T = int]"));

//== auto-argument-shows-its-type
template <auto V> constexpr const char *get_name() { return __PRETTY_FUNCTION__; }
static_assert(!__builtin_strcmp(get_name<1u>(), "const char *get_name() [V = 1U]"));
static_assert(!__builtin_strcmp(get_name<short(1)>(), "const char *get_name() [V = (short)1]"));

//== virtual-function
struct Shape { constexpr virtual const char *get_name() const { return __PRETTY_FUNCTION__; } };
static_assert(!__builtin_strcmp(Shape().get_name(), "virtual const char *Shape::get_name() const"));
