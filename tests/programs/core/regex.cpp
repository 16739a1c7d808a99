// A backtracking matcher built from continuations that live on the stack.
using u64 = unsigned long long;

struct Next {
    constexpr virtual bool operator()(const char *at) const = 0;
};

struct Accept : Next {
    const char **end;

    constexpr Accept(const char *&e) : end(&e) {}

    constexpr bool operator()(const char *at) const override { return (*end = at); }
};

constexpr bool match(const char *pattern, const char *at, const Next &next);

struct Then : Next {
    const char *pattern;
    const Next &next;

    constexpr Then(const char *p, const Next &n) : pattern(p), next(n) {}

    constexpr bool operator()(const char *at) const override { return match(pattern, at, next); }
};

constexpr const char *skip_atom(const char *p) {
    if (*p != '(') return p + 1;
    for (++p; *p != ')';)
        p = skip_atom(p);
    return p + 1;
}

constexpr bool match_atom(const char *p, const char *at, const Next &next) {
    if (*p != '(') return *at && (*p == '.' || *p == *at) && next(at + 1);
    do {
        if (match(++p, at, next)) return true;
        while (*p != '|' && *p != ')')
            p = skip_atom(p);
    } while (*p == '|');
    return false;
}

constexpr bool match(const char *pattern, const char *at, const Next &next) {
    if (!*pattern || *pattern == '|' || *pattern == ')') return next(at);
    const char *rest = skip_atom(pattern);
    switch (*rest) {
    case '*':
        return match_atom(pattern, at, Then(pattern, next)) || match(rest + 1, at, next);
    case '?':
        return match_atom(pattern, at, Then{rest + 1, next}) || match(rest + 1, at, next);
    }
    return match_atom(pattern, at, Then(rest, next));
}

constexpr u64 run(u64 seed) {
    const char *patterns[] = {"a*b", "(ab|ba)*c", ".*cc", "a?(b|c)(a|b)*", "(a|b|c)*abc"};
    char text[17] = {};
    u64 hash = 0;
    for (int round = 0; round < 10; ++round) {
        for (int i = 0; i < 16; ++i)
            text[i] = "abc"[(seed = seed * 1103515245 + 12345) / 65536 % 3];
        for (const char *pattern : patterns) {
            const char *end = nullptr;
            hash = hash * 23 + (match(pattern, text, Accept(end)) ? end - text + 1 : 0);
        }
    }
    return hash;
}
