// A balanced tree edited through references to pointers.
using u64 = unsigned long long;

struct Node {
    int key, height = 1;
    Node *child[2] = {};
};

constexpr int height(const Node *n) { return n ? n->height : 0; }

constexpr void update(Node *n) {
    int l = height(n->child[0]), r = height(n->child[1]);
    n->height = 1 + (l > r ? l : r);
}

constexpr void rotate(Node *&root, bool side) {
    Node *up = root->child[side];
    root->child[side] = up->child[!side];
    up->child[!side] = root;
    update(root);
    update(up);
    root = up;
}

constexpr void balance(Node *&n) {
    update(n);
    int lean = height(n->child[1]) - height(n->child[0]);
    if (lean > -2 && lean < 2) return;
    const bool side = lean > 0;
    if (Node *&heavy = n->child[side]; height(heavy->child[!side]) > height(heavy->child[side]))
        rotate(heavy, !side);
    rotate(n, side);
}

constexpr void insert(Node *&n, int key) {
    if (!n) {
        n = new Node{key};
        return;
    }
    if (key != n->key) insert(n->child[key > n->key], key);
    balance(n);
}

constexpr void erase(Node *&n, int key) {
    if (n == nullptr) return;
    if (key != n->key)
        erase(n->child[key > n->key], key);
    else if (n->child[0] && n->child[1]) {
        Node *next = n->child[1];
        while (*next->child)
            next = *next->child;
        erase(n->child[1], n->key = next->key);
    } else {
        Node *old = n;
        n = n->child[0] ? n->child[0] : n->child[1];
        delete old;
    }
    if (n) balance(n);
}

constexpr u64 drain(Node *n) {
    if (!n) return 1;
    u64 left = drain(n->child[0]), sum = left * 131 + n->key * n->height + drain(n->child[1]) * 7;
    delete n;
    return sum;
}

constexpr u64 run(u64 seed) {
    Node *root{};
    for (int i = 0; i < 400; ++i) {
        seed = seed * 2862933555777941757 + 3037000493;
        (i % 3 ? insert : erase)(root, int(seed >> 57));
    }
    return drain(root);
}
