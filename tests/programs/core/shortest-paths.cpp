// Graph searches over adjacency arrays allocated at their run-time size.
using u64 = unsigned long long;

struct Edge {
    int to = -1, weight = 0, next = -1;
};

struct Graph {
    const int order;
    int *first;
    Edge *edges;
    int size = 0;

    constexpr Graph(int order, int room)
        : order(order), first(new int[order]), edges(new Edge[room]) {
        for (int *p = first + order; p != first;)
            *--p = -1;
    }

    constexpr ~Graph() {
        delete[] first;
        delete[] edges;
    }

    constexpr void connect(int from, int to, int weight) {
        edges[size] = Edge{to, weight, first[from]};
        first[from] = size++;
    }
};

constexpr long unreachable = 1L << 60;

constexpr void dijkstra(const Graph &graph, int source, long distance[]) {
    bool *const done = new bool[graph.order]{};
    for (int v = 0; v < graph.order; ++v)
        distance[v] = v == source ? 0 : unreachable;
    while (true) {
        int nearest = -1;
        for (int v = 0; v < graph.order; ++v)
            if (!done[v] && distance[v] < unreachable &&
                (nearest < 0 || distance[v] < distance[nearest]))
                nearest = v;
        if (nearest < 0) break;
        done[nearest] = true;
        for (int e = graph.first[nearest]; ~e; e = graph.edges[e].next) {
            const Edge &edge = graph.edges[e];
            if (long through = distance[nearest] + edge.weight; through < distance[edge.to])
                distance[edge.to] = through;
        }
    }
    delete[] done;
}

constexpr u64 run(u64 seed) {
    const int order = 12 + int(seed % 9);
    Graph graph(order, 60);
    for (int i = 0; i < 60; ++i) {
        seed = (seed ^ seed >> 29) * 0xbf58476d1ce4e5b9 + 1;
        graph.connect(int(seed % order), int((seed >> 16) % order), int(seed >> 58));
    }
    long(*table)[24] = new long[order][24];
    u64 hash = 0;
    for (int v = 0; v < order; ++v) {
        dijkstra(graph, v, table[v]);
        hash = hash * 61 + table[v][(v * 5 + 1) % order];
    }
    delete[] table;
    return hash;
}
