// A state machine whose states and events are variants, with a transition for each pair.
#include <array>
#include <functional>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

enum class Drink : unsigned char { water, tea, cocoa };
constexpr std::array prices{60, 85, 120};

struct Idle { bool operator==(const Idle &) const = default; };
struct Paying { int credit; bool operator==(const Paying &) const = default; };
struct Pouring { Drink drink; int ticks, change; bool operator==(const Pouring &) const = default; };
using State = std::variant<Idle, Paying, Pouring>;

struct Coin { int value; };
struct Choose { Drink drink; };
struct Tick {};
struct Cancel {};
using Event = std::variant<Coin, Choose, Tick, Cancel>;

struct Machine {
    State state;
    int takings = 0, returned = 0;

    constexpr std::optional<State> on(Idle, Coin coin) { return Paying{coin.value}; }
    constexpr std::optional<State> on(Paying p, Coin coin) { return Paying{p.credit + coin.value}; }
    constexpr std::optional<State> on(Paying p, Cancel) { return returned += p.credit, Idle{}; }
    constexpr std::optional<State> on(Paying p, Choose choice) {
        int price = prices[std::to_underlying(choice.drink)];
        if (p.credit < price) return std::nullopt;
        takings += price;
        return State(std::in_place_type<Pouring>, choice.drink, 2, p.credit - price);
    }
    constexpr std::optional<State> on(Pouring p, Tick) {
        if (--p.ticks) return p;
        returned += p.change;
        return Idle{};
    }
    constexpr std::optional<State> on(auto, auto) { return {}; }

    constexpr bool handle(const Event &event) {
        return std::visit([this](auto s, auto e) { return on(s, e); }, state, event)
            .and_then([&](State next) { return next == state ? std::nullopt : std::optional(next); })
            .transform([&](State next) { return std::exchange(state, next).index(); })
            .has_value();
    }
};

template <std::size_t... I> constexpr Event nth_event(std::size_t n, int detail, std::index_sequence<I...>) {
    auto all = std::make_tuple(Coin{detail % 4 * 25 + 5}, Choose{Drink(detail % 3)}, Tick{}, Cancel{});
    Event event;
    ((n == I ? void(event.emplace<I>(std::get<I>(all))) : void()), ...);
    return event;
}

constexpr unsigned long long run(unsigned long long seed) {
    Machine machine;
    unsigned long long trace = 0;
    for (int i = 0; i < 200; ++i) {
        seed = seed * 6364136223846793005u + 1442695040888963407u;
        auto event = nth_event((seed >> 40) % 7 % 4, seed >> 50, std::make_index_sequence<std::variant_size_v<Event>>{});
        trace = trace * 3 + std::invoke(&Machine::handle, std::ref(machine), event);
        if (auto *paying = std::get_if<Paying>(&machine.state)) trace += paying->credit;
    }
    return std::apply([&](auto... n) { return (trace + ... + n); }, std::tie(machine.takings, machine.returned));
}
