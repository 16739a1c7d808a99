//== members-are-left-alone -std=c++26
struct Loud { Loud(); ~Loud(); };
union Bare { Loud loud; };
struct Around { union { Loud loud; }; };
static_assert(__is_trivially_constructible(Bare) && __is_trivially_destructible(Bare));
static_assert(__is_trivially_constructible(Around) && __is_trivially_destructible(Around));
static_assert(__cpp_trivial_union >= 202502);

//== a-union-that-makes-a-member-must-destroy-it -std=c++26
struct Loud { Loud(); ~Loud(); };
union Initialized { Loud loud = {}; };
union Constructed { Constructed(); Loud loud; };
union Harmless { Harmless(int); int number; };
static_assert(!__is_destructible(Initialized) && !__is_destructible(Constructed));
static_assert(__is_trivially_destructible(Harmless));

//== not-before-c++26
struct Loud { Loud(); ~Loud(); };
union Bare { Loud loud; };
static_assert(!__is_destructible(Bare));

//== storage-for-some-elements -std=c++26
constexpr void *operator new(decltype(sizeof 0), void *at) noexcept { return at; }
struct Item {
    int value;
    constexpr Item(int given) : value(given) {}
};
struct Stack {
    union { Item items[4]; };
    int size = 0;
    constexpr Stack() { __builtin_start_lifetime(&items); }
    constexpr void push(int value) { new (items + size++) Item(value); }
};
constexpr Stack two = [] {
    Stack stack;
    stack.push(3);
    stack.push(4);
    return stack;
}();
static_assert(two.items[0].value * two.items[1].value == 12);

//== the-other-elements-are-dead -std=c++26
union Room { int cells[2]; };
constexpr int peek() {
    Room room;
    __builtin_start_lifetime(&room.cells);
    return room.cells[1];
}
constexpr int value = peek(); // error: lifetime
