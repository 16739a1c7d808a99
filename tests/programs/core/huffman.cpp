// Huffman codes from a binary heap of indices.
using u64 = unsigned long long;
constexpr int symbols = 16;

struct Tree {
    struct {
        unsigned weight;
        int left, right;
    } nodes[2 * symbols];

    int count;
};

class Heap {
    int items[symbols], size = 0;
    const Tree &tree;

    constexpr bool before(int a, int b) const {
        return tree.nodes[items[a]].weight < tree.nodes[items[b]].weight;
    }

    constexpr void exchange(int a, int b) {
        items[a] ^= items[b];
        items[b] ^= items[a];
        items[a] ^= items[b];
    }

public:
    constexpr Heap(const Tree &t) : tree{t} {}

    constexpr operator int() const { return size; }

    constexpr void push(int item) {
        int at = size++;
        items[at] = item;
        for (; at && before(at, (at - 1) / 2); at = (at - 1) / 2)
            exchange(at, (at - 1) / 2);
    }

    constexpr int pop() {
        int first = items[0];
        items[0] = items[--size];
        for (int at = 0, child; (child = 2 * at + 1) < size; at = child) {
            child += child + 1 < size && before(child + 1, child);
            if (!before(child, at)) break;
            exchange(at, child);
        }
        return first;
    }
};

constexpr u64 cost(const Tree &tree, int at, unsigned code = 1) {
    auto &node = tree.nodes[at];
    if (node.left < 0) return u64(node.weight) * code * (at + 1);
    return cost(tree, node.left, code * 2) + cost(tree, node.right, code * 2 + 1);
}

constexpr u64 run(u64 seed) {
    Tree tree = {};
    Heap heap = tree;
    for (; tree.count < symbols; heap.push(tree.count++)) {
        seed = seed * 69069 + 1;
        tree.nodes[tree.count] = {unsigned(seed >> 7) % 500 + 1, -1, -1};
    }
    while (heap > 1) {
        const int a = heap.pop(), b = heap.pop();
        tree.nodes[tree.count] = {tree.nodes[a].weight + tree.nodes[b].weight, a, b};
        heap.push(tree.count++);
    }
    return cost(tree, heap.pop());
}
