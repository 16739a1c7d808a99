// Fixed strings returned by value, and a table filled row by row: edit distances of N pairs of words.
#ifndef N
#define N 900
#endif

using u64 = unsigned long long;

struct Word {
  char letters[24] = {};
  int size = 0;

  constexpr Word& operator+=(char letter) { return letters[size++] = letter, *this; }
};

constexpr Word operator+(Word word, const char* suffix) {
  while (*suffix) word += *suffix++;
  return word;
}

constexpr Word spell(u64 number) {
  const char* syllables[] = {"ka", "lo", "mi", "ren", "su", "ta", "vo", "zi"};
  Word word;
  for (int i = 0; i < 7; ++i, number /= 8) word = word + syllables[number % 8];
  return word;
}

template <class T>
constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }

constexpr int distance(const Word& a, const Word& b) {
  int cost[25][25];
  for (int i = 0; i <= a.size; ++i) cost[i][0] = i;
  for (int j = 0; j <= b.size; ++j) cost[0][j] = j;
  for (int i = 1; i <= a.size; ++i)
    for (int j = 1; j <= b.size; ++j)
      cost[i][j] = min(min(cost[i - 1][j], cost[i][j - 1]) + 1,
                       cost[i - 1][j - 1] + (a.letters[i - 1] != b.letters[j - 1]));
  return cost[a.size][b.size];
}

constexpr unsigned long long run(unsigned long long seed) {
  u64 sum = seed;
  for (int round = 0; round < N; ++round)
    sum = (sum + distance(spell(sum >> 8), spell(sum >> 32))) * 6364136223846793005ULL + 1;
  return sum;
}
