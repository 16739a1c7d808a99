#ifndef __CXEVAL_X86INTRIN_H
#define __CXEVAL_X86INTRIN_H

#include <immintrin.h>

unsigned long long __rdtsc(void), _rdtsc(void), __rdtscp(unsigned *);

#endif
