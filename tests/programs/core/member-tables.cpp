// Records sorted and summed through pointers to members and to functions.
using u64 = unsigned long long;

struct Identity {
    int id;
};

struct Scores {
    int maths, art;

    constexpr int total() const { return maths + art; }

    constexpr int gap() const { return maths - art; }
};

struct Student : Identity, Scores {
    int age;

    constexpr int seniority() const { return age * 100 - id; }
};

struct Key {
    int Student::*field;
    int (Student::*method)() const;

    constexpr int of(const Student *s) const { return field ? s->*field : (s->*method)(); }
};

typedef bool Order(int, int);

constexpr bool ascending(int a, int b) { return a < b; }

constexpr bool ascending(long, long) = delete;

constexpr bool descending(int a, int b) noexcept { return a > b; }

constexpr Order *choose(bool up) {
    if (up) return ascending;
    return &descending;
}

constexpr void sort(Student *begin, Student *end, Key key, Order &before) {
    for (Student *i = begin + 1; i < end; ++i) {
        Student moving = *i;
        Student *j = i;
        for (; j > begin && before(key.of(&moving), key.of(j - 1)); --j)
            *j = j[-1];
        *j = moving;
    }
}

constexpr Key keys[] = {{&Scores::maths},          {&Student::id},
                        {nullptr, &Scores::total}, {{}, &Student::seniority},
                        {.method = &Student::gap}, {&Student::age}};

constexpr u64 run(u64 seed) {
    Student students[9];
    for (int i = 0; Student & s : students) {
        seed = seed * 134775813 + 1;
        s = {{++i}, {int(seed >> 9 & 63), int(seed >> 20 & 63)}, 10 + int(seed >> 33 & 7)};
    }
    u64 hash = 0;
    for (const Key &key : keys) {
        sort(students, students + 9, key, *choose((&key - keys) % 2));
        for (const Identity &identity : students)
            hash = hash * 13 + identity.id;
        hash += key.field == &Student::maths;
    }
    auto narrowed = static_cast<int Scores::*>(keys[0].field);
    return hash + students[4].*narrowed;
}
