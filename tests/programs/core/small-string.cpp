// A string with an inline buffer that spills to the heap.
using u64 = unsigned long long;
using size_t = decltype(sizeof 0);

class String {
    static constexpr size_t inline_size = 8;
    size_t length = 0, capacity = inline_size;
    char small[inline_size] = {};
    char *text = small;

    constexpr bool is_small() const { return text == small; }

public:
    constexpr String() = default;

    constexpr String(const char *s) {
        while (*s)
            *this += *s++;
    }

    constexpr String(const String &o) : String(o.text) {}

    constexpr String(String &&o) {
        if (o.is_small()) {
            *this += o;
            return;
        }
        text = o.text;
        length = o.length;
        capacity = o.capacity;
        o.text = o.small;
        o.length = o.small[0] = 0;
    }

    constexpr ~String() {
        if (!is_small()) delete[] text;
    }

    constexpr String &operator+=(char c) {
        if (length + 1 == capacity) {
            char *wider = new char[capacity *= 2];
            for (size_t i = 0; i < length; ++i)
                wider[i] = text[i];
            if (!is_small()) delete[] text;
            text = wider;
        }
        text[length++] = c;
        text[length] = '\0';
        return *this;
    }

    constexpr String &operator+=(const String &o) {
        for (size_t i = 0, n = o.length; i < n; ++i)
            *this += o.text[i];
        return *this;
    }

    friend constexpr const char *begin(const String &s) { return s.text; }

    friend constexpr const char *end(const String &s) { return s.text + s.length; }
};

constexpr String operator+(String a, const String &b) {
    a += b;
    return a;
}

constexpr String spell(u64 n) {
    String digits = n >= 10 ? spell(n / 10) : String();
    digits += char('0' + n % 10);
    return digits;
}

constexpr String say(const String &s) {
    String out;
    for (auto at = begin(s); at != end(s);) {
        auto start = at;
        while (*at == *start)
            ++at;
        out += spell(at - start);
        out += *start;
    }
    return out;
}

constexpr u64 run(u64 seed) {
    u64 hash = 0;
    for (char c : "<" + say(say(say(spell(seed)))) + ">")
        hash = hash * 131 + c;
    return hash;
}
