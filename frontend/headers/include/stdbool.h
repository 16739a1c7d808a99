/* stdbool.h */
#ifndef __CXEVAL_STDBOOL_H
#define __CXEVAL_STDBOOL_H

#define __bool_true_false_are_defined 1
#ifdef __cplusplus
#define _Bool bool
#elif __STDC_VERSION__ < 202311L
#define bool _Bool
#define true 1
#define false 0
#endif

#endif
