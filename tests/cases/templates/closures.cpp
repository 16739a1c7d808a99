//== lambda-const-local-then-new-capture
constexpr int weigh(const int* weights, int bonus) {
  return [&](int at) {
    const int weight = weights[at];
    return weight + bonus;
  }(1);
}
constexpr int weights[] = {1, 2};
static_assert(weigh(weights, 5) == 7);

//== lambda-reference-local-then-new-capture
constexpr int choose(bool first) {
  int left = 1, right = 2, total = 10;
  auto add = [&](bool which) {
    int& side = which ? left : right;
    total += side;
  };
  add(first);
  return total;
}
static_assert(choose(false) == 12);

//== lambda-in-member-const-local-then-new-capture
struct Prices {
  int each[2] = {3, 4};
  constexpr int cost(int count) const {
    return [&](int item) {
      const int price = each[item];
      return price * count;
    }(1);
  }
};
static_assert(Prices{}.cost(5) == 20);

//== closure-types-have-different-spellings
template <class T> constexpr const char *spelling() { return __PRETTY_FUNCTION__; }
constexpr bool are_spelled_alike() {
    auto first = [] {};
    auto second = [] {};
    return __builtin_strcmp(spelling<decltype(first)>(), spelling<decltype(second)>()) == 0;
}
static_assert(!are_spelled_alike());

//== capture-added-after-a-reference-initializer-used-an-earlier-capture
constexpr const int &forward_value(const int &value) { return value; }
constexpr int add_values(int first, int second, int third) {
    auto compute_sum = [&] {
        const int &left = forward_value(first);
        const int &right = forward_value(second);
        return left + right + third;
    };
    return compute_sum();
}
static_assert(add_values(1, 2, 3) == 6);

//== capture-added-after-a-const-integer-initializer-used-an-earlier-capture
constexpr int double_value(const int &value) { return 2 * value; }
constexpr int compute_area(int width, int height) {
    return [&] {
        const int full_width = double_value(width);
        return full_width * height;
    }();
}
static_assert(compute_area(3, 4) == 24);

//== capture-added-after-trial-evaluation-in-nested-lambda
constexpr int get_value(const int &value) { return value; }
constexpr int combine(int first, int second, int third) {
    return [=] {
        return [&] {
            const int left = get_value(first);
            const int right = get_value(second);
            return left * 100 + right * 10 + third;
        }();
    }();
}
static_assert(combine(1, 2, 3) == 123);

//== capture-with-destructor-added-after-trial-evaluation
struct Counted {
    int *count;
    constexpr ~Counted() { ++*count; }
};
constexpr int get_value(const int &value) { return value; }
constexpr int count_destructions(int seed) {
    int count = 0;
    {
        Counted counted{&count};
        auto closure = [=] {
            const int copy = get_value(seed);
            return copy + *counted.count;
        };
    }
    return count;
}
static_assert(count_destructions(1) == 2);

//== unnamed-types-have-different-spellings
template <class T> constexpr const char *get_spelling() { return __PRETTY_FUNCTION__; }
struct { int x; } first;
struct { int x; } second;
enum { a } third;
enum { b } fourth;
template <class T, class U> constexpr bool differ = __builtin_strcmp(get_spelling<T>(), get_spelling<U>());
static_assert(differ<decltype(first), decltype(second)> && differ<decltype(third), decltype(fourth)>);

//== lambda-in-default-argument-has-one-type
template <class T> constexpr int tag = 0;
template <class T> constexpr const int *get_tag(T) { return &tag<T>; }
template <class T> constexpr const int *identify(const int *id = get_tag([] {})) { return id; }
static_assert(identify<int>() == identify<int>() && identify<int>() != identify<char>());
