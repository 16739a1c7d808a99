// Builtins that read, copy or reinterpret objects.

//== searching
constexpr const char *text = "abcabd";
static_assert(__builtin_strstr(text, "abd") == text + 3 && __builtin_strstr(text, "") == text);
static_assert(!__builtin_strstr(text, "abdx") && !__builtin_char_memchr(text, 'd', 5));
static_assert(__builtin_char_memchr(text, 'd', 6) == text + 5);

//== memmove-in-both-directions
constexpr int shifted(int to, int from) {
    int digits[4] = {1, 2, 3, 4};
    __builtin_memmove(digits + to, digits + from, 3 * sizeof(int));
    return digits[0] * 1000 + digits[1] * 100 + digits[2] * 10 + digits[3];
}
static_assert(shifted(1, 0) == 1123 && shifted(0, 1) == 2344);

//== memcpy-of-records-and-wide-characters
struct Pair { char tag; long value; };
constexpr long run() {
    Pair from[2] = {{'a', 5}, {'b', 7}}, to[2] = {};
    wchar_t word[3] = {};
    __builtin_memcpy(to, from, sizeof from);
    __builtin_wmemcpy(word, L"xyz", 2);
    return to[1].value + (word[1] == L'y') * 10 + word[2];
}
static_assert(run() == 17);

//== memcpy-refusals
constexpr bool copy(int to, int from, unsigned bytes) {
    int cells[4] = {};
    return __builtin_memcpy(cells + to, cells + from, bytes);
}
constexpr bool pun() {
    float real = 1;
    int bits = 0;
    return __builtin_memcpy(&bits, &real, 4);
}
struct Owner { int n; constexpr ~Owner() {} };
constexpr bool copy_owner() {
    Owner a{1}, b{2};
    return __builtin_memcpy((void *)&a, &b, sizeof a);
}
static_assert(copy(0, 2, 8) && copy(4, 4, 0));
constexpr bool overlaps = copy(0, 1, 8); // error: not-constant
constexpr bool part = copy(0, 2, 6); // error: not-constant
constexpr bool past_source = copy(0, 3, 8); // error: bounds
constexpr bool past_destination = copy(3, 0, 8); // error: bounds
constexpr bool other_type = pun(); // error: not-constant
constexpr bool not_trivial = copy_owner(); // error: not-constant

//== assumed-alignment
alignas(16) constexpr char bytes[32] = {};
static_assert(__builtin_assume_aligned(bytes + 16, 16) == bytes + 16);
static_assert(__builtin_assume_aligned(bytes + 5, 4, 1) == bytes + 5);
constexpr const void *off = __builtin_assume_aligned(bytes + 5, 4); // error: not-constant

//== bit-cast-of-padding
struct Padded { char tag; short value; };
struct Bytes { unsigned char at[4]; };
constexpr int third() { return __builtin_bit_cast(Bytes, Padded{1, 2}).at[2]; }
static_assert(third() == 2);
constexpr int whole = __builtin_bit_cast(int, Padded{1, 2}); // error: uninitialized

//== bit-cast-to-no-value
constexpr bool two = __builtin_bit_cast(bool, (char)2); // error: not-constant

//== bit-cast-reads-mutable-members
struct Cache { int fixed; mutable short slots[2]; };
constexpr Cache cache{1, {2, 3}};
constexpr long local() { Cache own{1, {0, 0}}; return __builtin_bit_cast(long, own); }
static_assert(local() == 1);
constexpr long global = __builtin_bit_cast(long, cache); // error: not-constant

//== copy-reads-mutable-members-at-any-depth
struct Cache { mutable int slot; };
struct Holder { int fixed; Cache caches[2]; };
constexpr Holder holder{1, {{2}, {3}}};
static_assert(holder.fixed == 1);
constexpr Holder copy = holder; // error: not-constant

//== bit-cast-to-bool-out-of-range
constexpr bool bad = __builtin_bit_cast(bool, (unsigned char)2); // error: not-constant|overflow|uninitialized
