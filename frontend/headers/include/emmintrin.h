/* SSE2, which code may take for granted on x86-64. */
#ifndef __CXEVAL_EMMINTRIN_H
#define __CXEVAL_EMMINTRIN_H

#include <xmmintrin.h>

typedef double __m128d __attribute__((__vector_size__(16)));
typedef long long __m128i __attribute__((__vector_size__(16)));
typedef __m128i __m128i_u __attribute__((__aligned__(1)));

#define _MM_SHUFFLE2(b, a) ((b) << 1 | (a))

void _mm_clflush(const void *), _mm_lfence(void), _mm_mfence(void);

/* On doubles. */
__typeof__(__m128d(void)) _mm_setzero_pd, _mm_undefined_pd;
__typeof__(__m128d(double)) _mm_set1_pd, _mm_set_pd1, _mm_set_sd;
__typeof__(__m128d(double, double)) _mm_set_pd, _mm_setr_pd;
__typeof__(__m128d(const double *)) _mm_load1_pd, _mm_load_pd, _mm_load_pd1, _mm_load_sd,
    _mm_loadr_pd, _mm_loadu_pd;
__typeof__(__m128d(__m128d, const double *)) _mm_loadh_pd, _mm_loadl_pd;
__typeof__(void(double *, __m128d)) _mm_store1_pd, _mm_store_pd, _mm_store_pd1, _mm_store_sd,
    _mm_storeh_pd, _mm_storel_pd, _mm_storer_pd, _mm_storeu_pd, _mm_stream_pd;
__typeof__(__m128d(__m128d, __m128d)) _mm_add_pd, _mm_add_sd, _mm_and_pd, _mm_andnot_pd,
    _mm_cmpeq_pd, _mm_cmpeq_sd, _mm_cmpge_pd, _mm_cmpge_sd, _mm_cmpgt_pd, _mm_cmpgt_sd,
    _mm_cmple_pd, _mm_cmple_sd, _mm_cmplt_pd, _mm_cmplt_sd, _mm_cmpneq_pd, _mm_cmpneq_sd,
    _mm_cmpnge_pd, _mm_cmpnge_sd, _mm_cmpngt_pd, _mm_cmpngt_sd, _mm_cmpnle_pd, _mm_cmpnle_sd,
    _mm_cmpnlt_pd, _mm_cmpnlt_sd, _mm_cmpord_pd, _mm_cmpord_sd, _mm_cmpunord_pd, _mm_cmpunord_sd,
    _mm_div_pd, _mm_div_sd, _mm_max_pd, _mm_max_sd, _mm_min_pd, _mm_min_sd, _mm_move_sd, _mm_mul_pd,
    _mm_mul_sd, _mm_or_pd, _mm_sqrt_sd, _mm_sub_pd, _mm_sub_sd, _mm_unpackhi_pd, _mm_unpacklo_pd,
    _mm_xor_pd;
__m128d _mm_sqrt_pd(__m128d), _mm_shuffle_pd(__m128d, __m128d, int);
__typeof__(int(__m128d, __m128d)) _mm_comieq_sd, _mm_comige_sd, _mm_comigt_sd, _mm_comile_sd,
    _mm_comilt_sd, _mm_comineq_sd, _mm_ucomieq_sd, _mm_ucomige_sd, _mm_ucomigt_sd, _mm_ucomile_sd,
    _mm_ucomilt_sd, _mm_ucomineq_sd;

/* On integers. */
__typeof__(__m128i(void)) _mm_setzero_si128, _mm_undefined_si128;
__m128i _mm_set1_epi8(char), _mm_set1_epi16(short), _mm_set1_epi32(int), _mm_set1_epi64(__m64),
    _mm_set1_epi64x(long long), _mm_set_epi64x(long long, long long);
__typeof__(__m128i(char, char, char, char, char, char, char, char, char, char, char, char, char,
                   char, char, char)) _mm_set_epi8, _mm_setr_epi8;
__typeof__(__m128i(short, short, short, short, short, short, short, short)) _mm_set_epi16,
    _mm_setr_epi16;
__typeof__(__m128i(int, int, int, int)) _mm_set_epi32, _mm_setr_epi32;
__typeof__(__m128i(__m64, __m64)) _mm_set_epi64, _mm_setr_epi64;
__typeof__(__m128i(const __m128i *)) _mm_load_si128, _mm_loadl_epi64, _mm_loadu_si128;
__typeof__(__m128i(const void *)) _mm_loadu_si16, _mm_loadu_si32, _mm_loadu_si64;
__typeof__(void(__m128i *, __m128i)) _mm_store_si128, _mm_storel_epi64, _mm_storeu_si128,
    _mm_stream_si128;
__typeof__(void(void *, __m128i)) _mm_storeu_si16, _mm_storeu_si32, _mm_storeu_si64;
void _mm_maskmoveu_si128(__m128i, __m128i, char *), _mm_stream_si32(int *, int),
    _mm_stream_si64(long long *, long long);
__typeof__(__m128i(__m128i, __m128i)) _mm_add_epi8, _mm_add_epi16, _mm_add_epi32, _mm_add_epi64,
    _mm_adds_epi8, _mm_adds_epi16, _mm_adds_epu8, _mm_adds_epu16, _mm_and_si128, _mm_andnot_si128,
    _mm_avg_epu8, _mm_avg_epu16, _mm_cmpeq_epi8, _mm_cmpeq_epi16, _mm_cmpeq_epi32, _mm_cmpgt_epi8,
    _mm_cmpgt_epi16, _mm_cmpgt_epi32, _mm_cmplt_epi8, _mm_cmplt_epi16, _mm_cmplt_epi32,
    _mm_madd_epi16, _mm_max_epi16, _mm_max_epu8, _mm_min_epi16, _mm_min_epu8, _mm_mul_epu32,
    _mm_mulhi_epi16, _mm_mulhi_epu16, _mm_mullo_epi16, _mm_or_si128, _mm_packs_epi16,
    _mm_packs_epi32, _mm_packus_epi16, _mm_sad_epu8, _mm_sll_epi16, _mm_sll_epi32, _mm_sll_epi64,
    _mm_sra_epi16, _mm_sra_epi32, _mm_srl_epi16, _mm_srl_epi32, _mm_srl_epi64, _mm_sub_epi8,
    _mm_sub_epi16, _mm_sub_epi32, _mm_sub_epi64, _mm_subs_epi8, _mm_subs_epi16, _mm_subs_epu8,
    _mm_subs_epu16, _mm_unpackhi_epi8, _mm_unpackhi_epi16, _mm_unpackhi_epi32, _mm_unpackhi_epi64,
    _mm_unpacklo_epi8, _mm_unpacklo_epi16, _mm_unpacklo_epi32, _mm_unpacklo_epi64, _mm_xor_si128;
__typeof__(__m128i(__m128i, int)) _mm_bslli_si128, _mm_bsrli_si128, _mm_shuffle_epi32,
    _mm_shufflehi_epi16, _mm_shufflelo_epi16, _mm_slli_epi16, _mm_slli_epi32, _mm_slli_epi64,
    _mm_slli_si128, _mm_srai_epi16, _mm_srai_epi32, _mm_srli_epi16, _mm_srli_epi32, _mm_srli_epi64,
    _mm_srli_si128;
__m128i _mm_insert_epi16(__m128i, int, int), _mm_move_epi64(__m128i);
int _mm_extract_epi16(__m128i, int), _mm_movemask_epi8(__m128i);
__typeof__(__m64(__m64, __m64)) _mm_add_si64, _mm_mul_su32, _mm_sub_si64;

/* Conversions. */
double _mm_cvtsd_f64(__m128d);
__typeof__(int(__m128d)) _mm_cvtsd_si32, _mm_cvttsd_si32, _mm_movemask_pd;
__typeof__(long long(__m128d)) _mm_cvtsd_si64, _mm_cvttsd_si64;
int _mm_cvtsi128_si32(__m128i);
long long _mm_cvtsi128_si64(__m128i);
__m128i _mm_cvtsi32_si128(int), _mm_cvtsi64_si128(long long), _mm_movpi64_epi64(__m64);
__m128d _mm_cvtpi32_pd(__m64), _mm_cvtsi32_sd(__m128d, int), _mm_cvtsi64_sd(__m128d, long long),
    _mm_cvtss_sd(__m128d, __m128);
__m128 _mm_cvtsd_ss(__m128, __m128d);
__m64 _mm_cvtpd_pi32(__m128d), _mm_cvttpd_pi32(__m128d), _mm_movepi64_pi64(__m128i);
__typeof__(__m128(__m128d)) _mm_castpd_ps, _mm_cvtpd_ps;
__typeof__(__m128(__m128i)) _mm_castsi128_ps, _mm_cvtepi32_ps;
__typeof__(__m128d(__m128)) _mm_castps_pd, _mm_cvtps_pd;
__typeof__(__m128d(__m128i)) _mm_castsi128_pd, _mm_cvtepi32_pd;
__typeof__(__m128i(__m128)) _mm_castps_si128, _mm_cvtps_epi32, _mm_cvttps_epi32;
__typeof__(__m128i(__m128d)) _mm_castpd_si128, _mm_cvtpd_epi32, _mm_cvttpd_epi32;

#endif
