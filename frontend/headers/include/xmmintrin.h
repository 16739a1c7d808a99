/* SSE, which code may take for granted on x86-64. */
#ifndef __CXEVAL_XMMINTRIN_H
#define __CXEVAL_XMMINTRIN_H

#include <mmintrin.h>
#if __has_include(<stdlib.h>)
#include <stdlib.h>
#endif

typedef float __m128 __attribute__((__vector_size__(16)));
typedef float __v4sf __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));

#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))

#define _MM_HINT_NTA 0
#define _MM_HINT_T2 1
#define _MM_HINT_T1 2
#define _MM_HINT_T0 3

/* The fields of the control and status register. */
#define _MM_EXCEPT_INVALID 0x1U
#define _MM_EXCEPT_DENORM 0x2U
#define _MM_EXCEPT_DIV_ZERO 0x4U
#define _MM_EXCEPT_OVERFLOW 0x8U
#define _MM_EXCEPT_UNDERFLOW 0x10U
#define _MM_EXCEPT_INEXACT 0x20U
#define _MM_EXCEPT_MASK 0x3fU
#define _MM_MASK_INVALID 0x80U
#define _MM_MASK_DENORM 0x100U
#define _MM_MASK_DIV_ZERO 0x200U
#define _MM_MASK_OVERFLOW 0x400U
#define _MM_MASK_UNDERFLOW 0x800U
#define _MM_MASK_INEXACT 0x1000U
#define _MM_MASK_MASK 0x1f80U
#define _MM_ROUND_NEAREST 0x0U
#define _MM_ROUND_DOWN 0x2000U
#define _MM_ROUND_UP 0x4000U
#define _MM_ROUND_TOWARD_ZERO 0x6000U
#define _MM_ROUND_MASK 0x6000U
#define _MM_FLUSH_ZERO_OFF 0x0U
#define _MM_FLUSH_ZERO_ON 0x8000U
#define _MM_FLUSH_ZERO_MASK 0x8000U

__typeof__(unsigned(void)) _mm_getcsr, _MM_GET_EXCEPTION_MASK, _MM_GET_EXCEPTION_STATE,
    _MM_GET_FLUSH_ZERO_MODE, _MM_GET_ROUNDING_MODE;
__typeof__(void(unsigned)) _mm_setcsr, _MM_SET_EXCEPTION_MASK, _MM_SET_EXCEPTION_STATE,
    _MM_SET_FLUSH_ZERO_MODE, _MM_SET_ROUNDING_MODE;

void *_mm_malloc(__SIZE_TYPE__, __SIZE_TYPE__), _mm_free(void *);
void _mm_prefetch(const void *, int), _mm_sfence(void), _mm_pause(void);
void _MM_TRANSPOSE4_PS(__m128, __m128, __m128, __m128);

__typeof__(__m128(void)) _mm_setzero_ps, _mm_undefined_ps;
__typeof__(__m128(float)) _mm_set1_ps, _mm_set_ps1, _mm_set_ss;
__typeof__(__m128(float, float, float, float)) _mm_set_ps, _mm_setr_ps;
__typeof__(__m128(const float *)) _mm_load1_ps, _mm_load_ps, _mm_load_ps1, _mm_load_ss,
    _mm_loadr_ps, _mm_loadu_ps;
__typeof__(__m128(__m128, const __m64 *)) _mm_loadh_pi, _mm_loadl_pi;
__typeof__(void(float *, __m128)) _mm_store1_ps, _mm_store_ps, _mm_store_ps1, _mm_store_ss,
    _mm_storer_ps, _mm_storeu_ps, _mm_stream_ps;
__typeof__(void(__m64 *, __m128)) _mm_storeh_pi, _mm_storel_pi;

__typeof__(__m128(__m128)) _mm_rcp_ps, _mm_rcp_ss, _mm_rsqrt_ps, _mm_rsqrt_ss, _mm_sqrt_ps,
    _mm_sqrt_ss;
__typeof__(__m128(__m128, __m128)) _mm_add_ps, _mm_add_ss, _mm_and_ps, _mm_andnot_ps, _mm_cmpeq_ps,
    _mm_cmpeq_ss, _mm_cmpge_ps, _mm_cmpge_ss, _mm_cmpgt_ps, _mm_cmpgt_ss, _mm_cmple_ps,
    _mm_cmple_ss, _mm_cmplt_ps, _mm_cmplt_ss, _mm_cmpneq_ps, _mm_cmpneq_ss, _mm_cmpnge_ps,
    _mm_cmpnge_ss, _mm_cmpngt_ps, _mm_cmpngt_ss, _mm_cmpnle_ps, _mm_cmpnle_ss, _mm_cmpnlt_ps,
    _mm_cmpnlt_ss, _mm_cmpord_ps, _mm_cmpord_ss, _mm_cmpunord_ps, _mm_cmpunord_ss, _mm_div_ps,
    _mm_div_ss, _mm_max_ps, _mm_max_ss, _mm_min_ps, _mm_min_ss, _mm_move_ss, _mm_movehl_ps,
    _mm_movelh_ps, _mm_mul_ps, _mm_mul_ss, _mm_or_ps, _mm_sub_ps, _mm_sub_ss, _mm_unpackhi_ps,
    _mm_unpacklo_ps, _mm_xor_ps;
__m128 _mm_shuffle_ps(__m128, __m128, int);
__typeof__(int(__m128, __m128)) _mm_comieq_ss, _mm_comige_ss, _mm_comigt_ss, _mm_comile_ss,
    _mm_comilt_ss, _mm_comineq_ss, _mm_ucomieq_ss, _mm_ucomige_ss, _mm_ucomigt_ss, _mm_ucomile_ss,
    _mm_ucomilt_ss, _mm_ucomineq_ss;

float _mm_cvtss_f32(__m128);
__typeof__(int(__m128)) _mm_cvt_ss2si, _mm_cvtss_si32, _mm_cvtt_ss2si, _mm_cvttss_si32,
    _mm_movemask_ps;
__typeof__(long long(__m128)) _mm_cvtss_si64, _mm_cvttss_si64;
__typeof__(__m128(__m128, int)) _mm_cvt_si2ss, _mm_cvtsi32_ss;
__m128 _mm_cvtsi64_ss(__m128, long long);

/* On MMX operands. */
__typeof__(__m64(__m128)) _mm_cvt_ps2pi, _mm_cvtps_pi8, _mm_cvtps_pi16, _mm_cvtps_pi32,
    _mm_cvtt_ps2pi, _mm_cvttps_pi32;
__typeof__(__m128(__m64)) _mm_cvtpi8_ps, _mm_cvtpi16_ps, _mm_cvtpu8_ps, _mm_cvtpu16_ps;
__typeof__(__m128(__m128, __m64)) _mm_cvt_pi2ps, _mm_cvtpi32_ps;
__m128 _mm_cvtpi32x2_ps(__m64, __m64);
__typeof__(__m64(__m64, __m64)) _mm_avg_pu8, _mm_avg_pu16, _mm_max_pi16, _mm_max_pu8, _mm_min_pi16,
    _mm_min_pu8, _mm_mulhi_pu16, _mm_sad_pu8;
__m64 _mm_insert_pi16(__m64, int, int), _mm_shuffle_pi16(__m64, int);
int _mm_extract_pi16(__m64, int), _mm_movemask_pi8(__m64);
void _mm_maskmove_si64(__m64, __m64, char *), _mm_stream_pi(__m64 *, __m64);

#include <emmintrin.h>

#endif
