/* Shows library values through their public interfaces. The front end reads this by itself when it
 * has such a value to print. It must work whichever standard headers have been included. */
namespace __cxeval_absent {
template <class> struct tuple_size;
template <class> struct variant_size;
struct unreachable_sentinel_t;
struct nullopt_t;
struct strong_ordering;
struct weak_ordering;
struct partial_ordering;
}

namespace std {
namespace __cxeval {
using namespace ::__cxeval_absent;

template <class _Tp> constexpr bool __is_character =
    __is_same(_Tp, char) || __is_same(_Tp, wchar_t) || __is_same(_Tp, char16_t) ||
#ifdef __cpp_char8_t
    __is_same(_Tp, char8_t) ||
#endif
    __is_same(_Tp, char32_t);

template <class _Tp> constexpr bool __is_text = __cxeval_requires(_Tp &__x) {
    typename _Tp::traits_type;
    __x.data() + __x.size();
    __cxeval_requires __is_character<typename _Tp::value_type>;
};

template <class _Tp> constexpr bool __is_range = __is_array(_Tp) || __cxeval_requires(_Tp &__x) {
    __x.begin() != __x.end();
    *__x.begin();
};

template <class _Tp> constexpr bool __is_endless =
    __cxeval_requires(_Tp &__x) { __cxeval_requires __is_same(decltype(__x.end()), unreachable_sentinel_t); };

template <class _Tp> constexpr bool __is_ordering =
    __is_same(_Tp, strong_ordering) || __is_same(_Tp, weak_ordering) ||
    __is_same(_Tp, partial_ordering);

template <class... _Tp> constexpr void __show_list(_Tp &&...__items) {
    int __count = 0;
    __builtin_cx_write("{");
    ((__builtin_cx_write(__count++ ? ", " : ""), __builtin_cx_show(__items)), ...);
    __builtin_cx_write("}");
}

template <class _Tp> constexpr void __show_range(_Tp &__x) {
    unsigned long long __count = 0;
    __builtin_cx_write("{");
    for (auto &&__item : __x) {
        if (__count++) __builtin_cx_write(", ");
        if (__is_endless<_Tp> && __count > 10) {
            __builtin_cx_write("...");
            break;
        }
        if constexpr (__cxeval_requires { __cxeval_requires __is_same(typename _Tp::value_type, bool); })
            __builtin_cx_show(static_cast<bool>(__item));
        else
            __builtin_cx_show(__item);
    }
    __builtin_cx_write("}");
}

template <class, unsigned... _Index> struct __indices {
    template <class _Tp> static constexpr void __show_tuple(_Tp &__x) {
        __cxeval::__show_list(__get<_Index>(__x)...);
    }
    template <class _Tp> static constexpr void __show_variant(_Tp &__x) {
        ((__x.index() == _Index ? __builtin_cx_show(__get<_Index>(__x)) : void()), ...);
    }
    template <unsigned _At, class _Tp> static constexpr decltype(auto) __get(_Tp &__x) {
        if constexpr (__cxeval_requires { __x.template get<_At>(); })
            return __x.template get<_At>();
        else
            return get<_At>(__x);
    }
};
template <class _Size> using __indices_for = __make_integer_seq<__indices, unsigned, _Size::value>;

template <class _Tp> constexpr void __show_optional(_Tp &__x) {
    if (__x.has_value()) {
        if constexpr (__cxeval_requires { __cxeval_requires !__is_void(decltype(*__x)); })
            __builtin_cx_show(*__x);
        else
            __builtin_cx_write("{}");
    } else if constexpr (__cxeval_requires { __x.error(); }) {
        __builtin_cx_write("std::unexpected(");
        __builtin_cx_show(__x.error());
        __builtin_cx_write(")");
    } else {
        __builtin_cx_write("std::nullopt");
    }
}

template <class _Tp> constexpr void __show_ordering(_Tp __x) {
    constexpr bool __is_strong = __is_same(_Tp, strong_ordering);
    __builtin_cx_write(__is_strong                     ? "std::strong_ordering::"
                       : __is_same(_Tp, weak_ordering) ? "std::weak_ordering::"
                                                       : "std::partial_ordering::");
    __builtin_cx_write(__x < 0       ? "less"
                       : __x > 0     ? "greater"
                       : __x != 0    ? "unordered"
                       : __is_strong ? "equal"
                                     : "equivalent");
}

template <class _Tp> constexpr void __show_bits(const _Tp &__x) {
    __builtin_cx_write("0b");
    for (auto __at = __x.size(); __at--;) __builtin_cx_write(__x[__at] ? "1" : "0");
}

/* With the unit that a stream would give it. */
template <class _Tp> constexpr void __show_duration(const _Tp &__x) {
    constexpr auto __num = _Tp::period::num, __den = _Tp::period::den;
    __builtin_cx_show(__x.count());
    const char *__unit = __num == 1 && __den == 1000000000 ? "ns"
                         : __num == 1 && __den == 1000000  ? "us"
                         : __num == 1 && __den == 1000     ? "ms"
                         : __den != 1                      ? nullptr
                         : __num == 1                      ? "s"
                         : __num == 60                     ? "min"
                         : __num == 3600                   ? "h"
                         : __num == 86400                  ? "d"
                                                           : nullptr;
    if (__unit) return __builtin_cx_write(__unit);
    __builtin_cx_write("[");
    __builtin_cx_show(__num);
    if (__den != 1) __builtin_cx_write("/"), __builtin_cx_show(__den);
    __builtin_cx_write("]s");
}

/* The standard library's smaller types. A user's class may mean anything by these names. */
template <class _Tp> constexpr void __show_standard(_Tp &__x) {
    if constexpr (__is_ordering<__remove_cv(_Tp)>)
        __cxeval::__show_ordering(__x);
    else if constexpr (__cxeval_requires { __x.real(), __x.imag(); })
        __cxeval::__show_list(__x.real(), __x.imag());
    else if constexpr (__cxeval_requires { typename _Tp::period; __x.count(); })
        __cxeval::__show_duration(__x);
    else if constexpr (__is_same(__remove_cv(_Tp), nullopt_t))
        __builtin_cx_write("std::nullopt");
    else if constexpr (__cxeval_requires { typename _Tp::value_type; __x() == _Tp::value; })
        __builtin_cx_show(_Tp::value);
    else if constexpr (__cxeval_requires { __x.subseconds(), __x.to_duration(); })
        __builtin_cx_show(__x.to_duration());
    else if constexpr (__cxeval_requires { __x.time_since_epoch(); })
        __builtin_cx_show(__x.time_since_epoch());
    else if constexpr (__cxeval_requires { __x.year(), __x.month(), __x.day(); })
        __cxeval::__show_list(__x.year(), __x.month(), __x.day());
    else if constexpr (__cxeval_requires { __x.is_leap(), static_cast<int>(__x); })
        __builtin_cx_show(static_cast<int>(__x));
    else if constexpr (__cxeval_requires { __x.ok(), static_cast<unsigned>(__x); })
        __builtin_cx_show(static_cast<unsigned>(__x));
    else if constexpr (__cxeval_requires { __x.c_encoding(); })
        __builtin_cx_show(__x.c_encoding());
    else if constexpr (__cxeval_requires { __x.file_name(), __x.line(); })
        __cxeval::__show_list(__x.file_name(), __x.line(), __x.column(), __x.function_name());
    else if constexpr (__cxeval_requires { __x.none(), __x[__x.size()]; })
        __cxeval::__show_bits(__x);
    else if constexpr (__cxeval_requires { __x.get_deleter(), *__x; })
        __x ? __cxeval::__show_list(*__x) : __builtin_cx_write("nullptr");
    else if constexpr (__cxeval_requires { typename _Tp::type; __x.get(); })
        __builtin_cx_show(__x.get());
    else
        __builtin_cx_show_members(__x);
}

template <class _Tp> constexpr void __show(_Tp &__x, bool __is_standard) {
    using _Plain = __remove_cv(_Tp);
    if constexpr (__is_text<_Tp>)
        __builtin_cx_write(__x.data(), __x.size());
    else if constexpr (__cxeval_requires { __x.has_value(), *__x; })
        __cxeval::__show_optional(__x);
    else if constexpr (__cxeval_requires { variant_size<_Plain>::value, __x.index(); })
        __indices_for<variant_size<_Plain>>::__show_variant(__x);
    else if constexpr (__is_range<_Tp>)
        __cxeval::__show_range(__x);
    else if constexpr (__cxeval_requires { tuple_size<_Plain>::value; } && !__cxeval_requires { __x.imag(); })
        __indices_for<tuple_size<_Plain>>::__show_tuple(__x);
    else if (__is_standard)
        __cxeval::__show_standard(__x);
    else
        __builtin_cx_show_members(__x);
}
}
}
