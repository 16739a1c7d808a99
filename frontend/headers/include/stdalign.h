/* stdalign.h */
#ifndef __CXEVAL_STDALIGN_H
#define __CXEVAL_STDALIGN_H

#if defined __cplusplus || __STDC_VERSION__ < 202311L
#define __alignas_is_defined 1
#define __alignof_is_defined 1
#endif
#if !defined __cplusplus && __STDC_VERSION__ < 202311L
#define alignas _Alignas
#define alignof _Alignof
#endif

#endif
