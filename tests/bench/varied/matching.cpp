// Character pointers: wildcard matching, edit distance and a string builtin.
#ifndef N
#define N 80
#endif

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

constexpr bool matches(const char* pattern, const char* text) {
  if (!*pattern) return !*text;
  if (*pattern == '*') return matches(pattern + 1, text) || (*text && matches(pattern, text + 1));
  return *text && (*pattern == '?' || *pattern == *text) && matches(pattern + 1, text + 1);
}
constexpr const int& least(const int& a, const int& b) { return b < a ? b : a; }
constexpr int distance(const char* a, const char* b) {
  int row[64], width = int(__builtin_strlen(b));
  for (int j = 0; j <= width; ++j) row[j] = j;
  for (; *a; ++a) {
    int diagonal = row[0]++;
    for (int j = 1; j <= width; ++j) {
      int cost = least(least(row[j], row[j - 1]) + 1, diagonal + (*a != b[j - 1]));
      diagonal = row[j];
      row[j] = cost;
    }
  }
  return row[width];
}
constexpr const char* patterns[] = {"*ab*c?d*dd", "a*b*c*d", "*aa*bb*cc*", "?*?d?*a", "*abcd*"};

constexpr u64 run(u64 seed) {
  u64 sum = 0;
  for (int round = 0; round < N; ++round) {
    char a[49] = {}, b[49] = {};
    for (int i = 0; i < 48; ++i) a[i] = "abcd"[next(seed) % 4], b[i] = char('a' + next(seed) % 4);
    for (const char* pattern : patterns) sum = sum * 3 + matches(pattern, a);
    sum = sum * 31 + distance(a, b);
  }
  return sum;
}
