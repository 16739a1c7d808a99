//== coroutines-beside-constants
#include <coroutine>
struct Task {
    struct promise_type {
        Task get_return_object();
        std::suspend_always initial_suspend();
        std::suspend_always final_suspend() noexcept;
        std::suspend_always yield_value(int);
        void return_value(long);
        void unhandled_exception();
    };
    struct Awaiter {
        bool await_ready();
        void await_suspend(std::coroutine_handle<>);
        double await_resume();
    };
    Awaiter operator co_await();
};
template <class T> Task count(T n) {
    for (T i = 0; i < n; ++i) co_yield i;
    auto inner = co_await count(n - 1);
    static_assert(sizeof inner == sizeof(double));
    co_await std::suspend_never{};
    co_return {1};
}
struct Owner {
    Task run() const { co_return co_await [](int n) -> Task { co_return n; }(2) + 1; }
};
Task start() { return count(3); }
static_assert(sizeof(Task) == 1);

//== mistakes-in-coroutines
#include <coroutine>
struct Task {
    struct promise_type {
        Task get_return_object();
        std::suspend_never initial_suspend();
        std::suspend_never final_suspend() noexcept;
        void return_void();
        void unhandled_exception();
    };
};
Task no_yield() { co_yield 1; } // error: ill-formed
Task no_value() { co_return 1; } // error: ill-formed
Task no_awaiter() { co_await 1; } // error: ill-formed
int no_promise() { co_return; } // error: ill-formed
constexpr Task constant() { co_return; } // error: ill-formed

//== implicit-calls-of-a-coroutine
#include <coroutine>
struct Complete {
    int get_return_object();
    std::suspend_never initial_suspend();
    std::suspend_never final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
};
template <class Promise> struct Task { using promise_type = Promise; Task(int); };
struct NoObject : Complete { void get_return_object(); };
struct NoInitial : Complete { int initial_suspend(); };
struct NoFinal : Complete { void final_suspend(int); };
struct ThrowingFinal : Complete { std::suspend_never final_suspend(); };
struct Throwing : std::suspend_never { ~Throwing() noexcept(false); };
struct ThrowingAwaiter : Complete { Throwing final_suspend() noexcept; };
struct NoHandler : Complete { void unhandled_exception() = delete; };
struct TwoReturns : Complete { void return_value(int); };
struct Transforming : Complete { void await_transform(std::suspend_never) = delete; };
Task<Complete> complete() { co_return; }
Task<Transforming> transforming() { co_return; }
Task<NoObject> no_object() { co_return; } // error: ill-formed
Task<NoInitial> no_initial() { co_return; } // error: ill-formed
Task<NoFinal> no_final() { co_return; } // error: ill-formed
Task<ThrowingFinal> throwing_final() { co_return; } // error: ill-formed
Task<ThrowingAwaiter> throwing_awaiter() { co_return; } // error: ill-formed
Task<NoHandler> no_handler() { co_return; } // error: ill-formed
Task<TwoReturns> two_returns() { co_return; } // error: ill-formed
Task<Complete> variadic(int, ...) { co_return; } // error: ill-formed
Task<Complete> unevaluated() { (void)sizeof((co_await std::suspend_never{}, 1)); } // error: ill-formed

//== await-suspend-takes-the-handle
#include <coroutine>
struct Task {
    struct promise_type {
        Task get_return_object();
        std::suspend_never initial_suspend();
        std::suspend_never final_suspend() noexcept;
        void return_void();
        void unhandled_exception();
    };
};
template <class Result, class Promise = void> struct Awaiter : std::suspend_always {
    Result await_suspend(std::coroutine_handle<Promise>);
};
struct Deleted : std::suspend_always { void operator co_await() = delete; };
Task valid() {
    co_await Awaiter<void, Task::promise_type>{};
    co_await Awaiter<bool>{};
    co_await Awaiter<std::noop_coroutine_handle>{};
}
Task wrong_result() { co_await Awaiter<int>{}; } // error: ill-formed
Task reference_result() { co_await Awaiter<bool &>{}; } // error: ill-formed
Task wrong_promise() { co_await Awaiter<void, Task>{}; } // error: ill-formed
Task deleted_operator() { co_await Deleted{}; } // error: ill-formed

//== state-of-a-coroutine
#include <coroutine>
#include <new>
struct Complete {
    int get_return_object();
    std::suspend_never initial_suspend();
    std::suspend_never final_suspend() noexcept;
    void return_void();
    void unhandled_exception();
};
template <class Promise> struct Task { using promise_type = Promise; Task(int); };
struct Owner;
struct TakesParameters : Complete {
    TakesParameters(const Owner &, int &);
    void *operator new(std::size_t, const Owner &, int &);
    void operator delete(void *, std::size_t);
    void operator delete(void *) = delete;
};
struct Owner { Task<TakesParameters> run(int) const { co_return; } };
struct FallsBack : Complete {
    FallsBack();
    FallsBack(char *);
    void *operator new(std::size_t) noexcept;
    static int get_return_object_on_allocation_failure();
};
Task<FallsBack> falls_back(int) { co_return; }
struct NeedsText : Complete { NeedsText(char *); };
struct Indestructible : Complete { ~Indestructible() = delete; };
struct PlacementNew : Complete { void *operator new(std::size_t, char *); };
struct PlacementDelete : Complete { void operator delete(void *, char *); };
struct ThrowingNew : FallsBack { void *operator new(std::size_t); };
struct NotStatic : Complete { int get_return_object_on_allocation_failure(); };
struct Immovable { Immovable(Immovable &&) = delete; };
Task<Complete> by_reference(Immovable &&) { co_return; }
Task<Complete> by_value(Immovable) { co_return; } // error: ill-formed
Task<NeedsText> needs_text(int) { co_return; } // error: ill-formed
Task<Indestructible> indestructible() { co_return; } // error: ill-formed
Task<PlacementNew> placement_new(int) { co_return; } // error: ill-formed
Task<PlacementDelete> placement_delete() { co_return; } // error: ill-formed
Task<ThrowingNew> throwing_new() { co_return; } // error: ill-formed
Task<NotStatic> not_static() { co_return; } // error: ill-formed

//== coroutine-without-exceptions-needs-no-handler -fno-exceptions
#include <coroutine>
struct Task {
    struct promise_type {
        Task get_return_object();
        std::suspend_never initial_suspend();
        std::suspend_never final_suspend() noexcept;
        void return_void();
    };
};
Task run() { co_return; }
static_assert(sizeof(Task) == 1);
