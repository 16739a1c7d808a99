/* stdnoreturn.h */
#ifndef __CXEVAL_STDNORETURN_H
#define __CXEVAL_STDNORETURN_H

#ifndef __cplusplus
#define noreturn _Noreturn
#endif

#endif
