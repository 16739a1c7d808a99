// Short-lived polymorphic objects, covariant clones, dynamic_cast and guards: N generations.
#ifndef N
#define N 260
#endif

using u64 = unsigned long long;

struct Circle;
struct Box;

struct Visitor {
  constexpr virtual void visit(const Circle&) = 0;
  constexpr virtual void visit(const Box&) = 0;
};

struct Shape {
  constexpr virtual ~Shape() {}
  constexpr virtual Shape* clone() const = 0;
  constexpr virtual void accept(Visitor& visitor) const = 0;
};

struct Stretchable {
  constexpr virtual void stretch(int by) = 0;
};

struct Circle : Shape {
  int radius;

  constexpr explicit Circle(int radius) : radius(radius) {}
  constexpr ~Circle() override {}
  constexpr Circle* clone() const override { return new Circle(*this); }
  constexpr void accept(Visitor& visitor) const override { visitor.visit(*this); }
};

struct Box : Stretchable, Shape {
  int width, height;

  constexpr Box(int width, int height) : width(width), height(height) {}
  constexpr ~Box() override {}
  constexpr Box* clone() const override { return new Box(*this); }
  constexpr void accept(Visitor& visitor) const override { visitor.visit(*this); }
  constexpr void stretch(int by) override { width = (width + by) % 100; }
};

struct Area : Visitor {
  u64 total = 0;

  constexpr void visit(const Circle& circle) override { total += 3 * circle.radius * circle.radius; }
  constexpr void visit(const Box& box) override { total += box.width * box.height; }
};

struct Owner {
  Shape* shape = nullptr;

  constexpr ~Owner() { delete shape; }
};

constexpr unsigned long long run(unsigned long long seed) {
  Owner owners[128];
  for (Owner& owner : owners) {
    seed = seed * 6364136223846793005ULL + 1;
    int size = seed >> 58;
    owner.shape = size % 2 ? static_cast<Shape*>(new Circle(size)) : new Box(size, size + 1);
  }
  for (int generation = 0; generation < N; ++generation) {
    for (Owner& owner : owners) {
      Owner old{owner.shape};
      owner.shape = old.shape->clone();
      if (auto* stretchable = dynamic_cast<Stretchable*>(owner.shape)) stretchable->stretch(seed % 7);
      Area area;
      owner.shape->accept(area);
      seed = (seed ^ area.total) * 1099511628211ULL;
    }
  }
  return seed;
}
