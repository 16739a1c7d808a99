/* Only the intrinsics of every x86-64 processor: no macro such as __AVX__ promises more. */
#include <emmintrin.h>
