/* MMX. Like the other intrinsics, these are only declared: no call of one is a constant. */
#ifndef __CXEVAL_MMINTRIN_H
#define __CXEVAL_MMINTRIN_H

#if !defined __x86_64__ && !defined __i386__
#error "this header is for x86 targets"
#endif

typedef long long __m64 __attribute__((__vector_size__(8)));

void _mm_empty(void);
__m64 _mm_setzero_si64(void);
__m64 _mm_cvtsi32_si64(int), _mm_cvtsi64_m64(long long);
int _mm_cvtsi64_si32(__m64);
long long _mm_cvtm64_si64(__m64);
__m64 _mm_set1_pi8(char), _mm_set1_pi16(short), _mm_set1_pi32(int);
__typeof__(__m64(char, char, char, char, char, char, char, char)) _mm_set_pi8, _mm_setr_pi8;
__typeof__(__m64(short, short, short, short)) _mm_set_pi16, _mm_setr_pi16;
__typeof__(__m64(int, int)) _mm_set_pi32, _mm_setr_pi32;
__typeof__(__m64(__m64, int)) _mm_slli_pi16, _mm_slli_pi32, _mm_slli_si64, _mm_srai_pi16,
    _mm_srai_pi32, _mm_srli_pi16, _mm_srli_pi32, _mm_srli_si64;
__typeof__(__m64(__m64, __m64)) _mm_add_pi8, _mm_add_pi16, _mm_add_pi32, _mm_adds_pi8,
    _mm_adds_pi16, _mm_adds_pu8, _mm_adds_pu16, _mm_and_si64, _mm_andnot_si64, _mm_cmpeq_pi8,
    _mm_cmpeq_pi16, _mm_cmpeq_pi32, _mm_cmpgt_pi8, _mm_cmpgt_pi16, _mm_cmpgt_pi32, _mm_madd_pi16,
    _mm_mulhi_pi16, _mm_mullo_pi16, _mm_or_si64, _mm_packs_pi16, _mm_packs_pi32, _mm_packs_pu16,
    _mm_sll_pi16, _mm_sll_pi32, _mm_sll_si64, _mm_sra_pi16, _mm_sra_pi32, _mm_srl_pi16,
    _mm_srl_pi32, _mm_srl_si64, _mm_sub_pi8, _mm_sub_pi16, _mm_sub_pi32, _mm_subs_pi8,
    _mm_subs_pi16, _mm_subs_pu8, _mm_subs_pu16, _mm_unpackhi_pi8, _mm_unpackhi_pi16,
    _mm_unpackhi_pi32, _mm_unpacklo_pi8, _mm_unpacklo_pi16, _mm_unpacklo_pi32, _mm_xor_si64;

#endif
