/* library_defects.h: the functions of old releases of libstdc++ that break [basic.life] or
 * [class.union] where the GCC of their time did not check. No other code is exempt from a rule. */
#ifndef FRONTEND_SEMA_LIBRARY_DEFECTS_H
#define FRONTEND_SEMA_LIBRARY_DEFECTS_H

#include "frontend/sema/sema.h"

/* REPAIR_NONE unless `function` is one of them, in a release that has the defect. */
LifetimeRepair find_lifetime_repair(Sema *sema, const Entity *function);

#endif
