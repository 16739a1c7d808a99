//== layout-x86_64-linux-gnu --target=x86_64-linux-gnu
struct Empty {};
struct Mixed { char c; long long wide; long word; long double real; void *pointer; wchar_t letter; };
struct Bits { char c; int : 0; char d; long long : 7; short tail : 9; };
struct Base { virtual void f(); char c; };
struct Derived : Empty, Base { char d; double real; void (Base::*method)(); };
struct Shared : virtual Base { [[no_unique_address]] Empty none; _BitInt(100) big; };
static_assert(sizeof(Mixed) == 64);
static_assert(alignof(Mixed) == 16);
static_assert(__builtin_offsetof(Mixed, real) == 32);
static_assert(sizeof(Bits) == 8);
static_assert(alignof(Bits) == 2);
static_assert(__builtin_offsetof(Derived, d) == 9);
static_assert(sizeof(Derived) == 40);
static_assert(sizeof(Shared) == 40);
static_assert(alignof(Shared) == 8);
static_assert(('\xff' < 0) == 1);
static_assert((L'\0' - 1 < 0) == 1);
static_assert(sizeof(sizeof 0) == 8);

//== layout-aarch64-linux-gnu --target=aarch64-linux-gnu
struct Empty {};
struct Mixed { char c; long long wide; long word; long double real; void *pointer; wchar_t letter; };
struct Bits { char c; int : 0; char d; long long : 7; short tail : 9; };
struct Base { virtual void f(); char c; };
struct Derived : Empty, Base { char d; double real; void (Base::*method)(); };
struct Shared : virtual Base { [[no_unique_address]] Empty none; _BitInt(100) big; };
static_assert(sizeof(Mixed) == 64);
static_assert(alignof(Mixed) == 16);
static_assert(__builtin_offsetof(Mixed, real) == 32);
static_assert(sizeof(Bits) == 8);
static_assert(alignof(Bits) == 8);
static_assert(__builtin_offsetof(Derived, d) == 9);
static_assert(sizeof(Derived) == 40);
static_assert(sizeof(Shared) == 48);
static_assert(alignof(Shared) == 16);
static_assert(('\xff' < 0) == 0);
static_assert((L'\0' - 1 < 0) == 0);
static_assert(sizeof(sizeof 0) == 8);

//== layout-i386-linux-gnu --target=i386-linux-gnu
struct Empty {};
struct Mixed { char c; long long wide; long word; long double real; void *pointer; wchar_t letter; };
struct Bits { char c; int : 0; char d; long long : 7; short tail : 9; };
struct Base { virtual void f(); char c; };
struct Derived : Empty, Base { char d; double real; void (Base::*method)(); };
struct Shared : virtual Base { [[no_unique_address]] Empty none; _BitInt(100) big; };
static_assert(sizeof(Mixed) == 36);
static_assert(alignof(Mixed) == 4);
static_assert(__builtin_offsetof(Mixed, real) == 16);
static_assert(sizeof(Bits) == 8);
static_assert(alignof(Bits) == 2);
static_assert(__builtin_offsetof(Derived, d) == 5);
static_assert(sizeof(Derived) == 24);
static_assert(sizeof(Shared) == 28);
static_assert(alignof(Shared) == 4);
static_assert(('\xff' < 0) == 1);
static_assert((L'\0' - 1 < 0) == 1);
static_assert(sizeof(sizeof 0) == 4);

//== layout-arm-none-eabi --target=arm-none-eabi
struct Empty {};
struct Mixed { char c; long long wide; long word; long double real; void *pointer; wchar_t letter; };
struct Bits { char c; int : 0; char d; long long : 7; short tail : 9; };
struct Base { virtual void f(); char c; };
struct Derived : Empty, Base { char d; double real; void (Base::*method)(); };
struct Shared : virtual Base { [[no_unique_address]] Empty none; _BitInt(100) big; };
static_assert(sizeof(Mixed) == 40);
static_assert(alignof(Mixed) == 8);
static_assert(__builtin_offsetof(Mixed, real) == 24);
static_assert(sizeof(Bits) == 8);
static_assert(alignof(Bits) == 8);
static_assert(__builtin_offsetof(Derived, d) == 5);
static_assert(sizeof(Derived) == 24);
static_assert(sizeof(Shared) == 32);
static_assert(alignof(Shared) == 8);
static_assert(('\xff' < 0) == 0);
static_assert((L'\0' - 1 < 0) == 0);
static_assert(sizeof(sizeof 0) == 4);

//== described-target --target=arm-none-eabi,int=2,long=4:2,pointer=2,endian=big,char-sign=signed
struct Pair { char c; long l; };
struct Bytes { unsigned char at[2]; };
static_assert(sizeof(Pair) == 6 && sizeof(sizeof 0) == 2 && __INT_MAX__ == 32767 && '\xff' < 0);
static_assert(sizeof(40000) == 4);
static_assert(__builtin_bit_cast(Bytes, 0x1234).at[0] == 0x12);
constexpr int too_large = 200 * 200; // error: overflow

//== no-unique-address-leaves-a-class-plain
struct Empty {};
struct Plain { [[no_unique_address]] Empty none; int number; char letter; };
struct After : Plain { char next; };
static_assert(sizeof(After) == 12);
