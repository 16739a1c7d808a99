//== asm-with-operands -std=gnu17
asm(".text");
int renamed asm("other" "_name");
int run(int value, char *bytes) {
    asm volatile("" : "=r"(value), "+m"(*bytes) : "0"(value), [step] "i"(1) : "memory", "cc");
    asm goto("%[in] %k[in] %%[text] %l[done]" :: [in] "r"(value) :: done);
done:
    return value;
}
_Static_assert(sizeof run(0, 0) == sizeof(int), "");

//== asm-operands-are-checked -std=gnu17
void run(int value, const int constant) {
    asm("" : "r"(value)); // error: ill-formed
    asm("" : "=r"(constant)); // error: ill-formed
    asm("" : "=r"(value + 1)); // error: ill-formed
    asm("" : "=r"(value) : "1"(value)); // error: ill-formed
    asm("" :: "r"(undeclared)); // error: ill-formed
    asm("" :: "r"((void)0)); // error: ill-formed
    asm("" :: [same] "r"(1), [same] "r"(2)); // error: ill-formed
    asm("%[missing]" :: "r"(1)); // error: ill-formed
    asm(L""); // error: ill-formed
    asm volatile volatile(""); // error: ill-formed
}
void defined(void) asm("name") {} // error: ill-formed

//== label-addresses-need-labels -std=gnu17
void *outside = &&nowhere; // error: ill-formed
void run(double real) {
    void *target = &&missing; // error: ill-formed
    goto *real; // error: ill-formed
}

//== poisoned-identifier
#define EARLIER forbidden
#pragma GCC poison forbidden
int EARLIER;
int *pointer = &forbidden; // error: ill-formed

//== line-directives-of-the-compilers -std=gnu17
#sccs "version"
#line 4000000000
_Static_assert(__LINE__ == 4000000000, "");

//== malformed-pragmas
#pragma message "unterminated // error: ill-formed
#pragma GCC dependency // error: ill-formed
