// Fills and sums an array of 100 million int, to show what each costs in memory.
constexpr long count = 100'000'000;

constexpr long fill_and_sum() {
  int* values = new int[count];
  for (int i = 0; i < count; ++i) values[i] = i;
  long sum = 0;
  for (int i = 0; i < count; ++i) sum += values[i];
  delete[] values;
  return sum;
}
static_assert(fill_and_sum() == count * (count - 1) / 2);
