// Linked nodes: merge sort, then a chained hash table.
#ifndef N
#define N 30
#endif

using u64 = unsigned long long;

constexpr u64 next(u64& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}

struct Node {
  unsigned key;
  Node* next;
};
constexpr Node* merge(Node* a, Node* b) {
  Node head{}, *tail = &head;
  while (a && b) {
    Node*& lesser = a->key < b->key ? a : b;
    tail = tail->next = lesser;
    lesser = lesser->next;
  }
  tail->next = a ? a : b;
  return head.next;
}
constexpr Node* sort(Node* list) {
  if (!list || !list->next) return list;
  Node* slow = list;
  for (Node* fast = list->next; fast && fast->next; fast = fast->next->next) slow = slow->next;
  Node* rest = slow->next;
  slow->next = nullptr;
  return merge(sort(list), sort(rest));
}

constexpr u64 run(u64 seed) {
  u64 sum = 0;
  for (int round = 0; round < N; ++round) {
    Node *list = nullptr, **buckets = new Node*[128]();
    for (int i = 0; i < 1000; ++i) list = new Node{unsigned(next(seed) % 2000), list};
    for (list = sort(list); list;) {
      Node *node = list, **link = &buckets[node->key % 128];
      list = list->next;
      while (*link && (*link)->key != node->key) link = &(*link)->next;
      if (*link) delete node;
      else (*link = node)->next = nullptr;
    }
    for (int i = 0; i < 128; ++i)
      while (Node* node = buckets[i]) {
        sum = sum * 33 + node->key;
        buckets[i] = node->next;
        delete node;
      }
    delete[] buckets;
  }
  return sum;
}
