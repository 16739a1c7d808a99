#include "frontend/sema/library_defects.h"

#include "frontend/sema/name/lookup.h"

#include <stdlib.h>

typedef struct LibraryDefect {
    const char *scope;    /* a class or namespace */
    const char *function; /* NULL for the constructors */
    long first_release, last_release;
    LifetimeRepair repair;
} LibraryDefect;

static const LibraryDefect library_defects[] = {
    /* They write to the inactive buffer of a short string through a pointer or reference. */
    {"basic_string", NULL, 12, 13, REPAIR_NAMED_ARRAYS},
    {"basic_string", "operator=", 12, 13, REPAIR_NAMED_ARRAYS},
    {"basic_string", "swap", 12, 13, REPAIR_NAMED_ARRAYS},
    {"basic_string", "_M_local_data", 12, 15, REPAIR_NAMED_ARRAYS},
    {"basic_string", "_M_use_local_data", 12, 12, REPAIR_NAMED_ARRAYS},
    /* They assign to elements of a vector that were allocated and never constructed. */
    {"__uninitialized_default_n_1", "__uninit_default_n", 12, 13, REPAIR_PARAMETER_RANGE},
    {"_Bvector_base", "_M_allocate", 12, 13, REPAIR_ASSIGNED_SCALARS},
    /* They find, and then construct, an alternative inside an inactive union member. */
    {"__variant", "__get_n", 12, 13, REPAIR_MEMBER_CALLS},
    {"__variant", "__emplace", 12, 13, REPAIR_POINTER_VARIABLES},
};

/* Preprocessed source has no _GLIBCXX_RELEASE, so there libstdc++ may be of any release. */
static bool is_affected_release(Sema *sema, const LibraryDefect *defect) {
    const Name *macro = preprocessor_get_macro_spelling(sema->preprocessor,
                                                        sema_intern_name(sema, "_GLIBCXX_RELEASE"));
    if (!macro) return lookup_std(sema, "__cxx11") != NULL;
    long release = strtol(macro->text, NULL, 10);
    return release >= defect->first_release && release <= defect->last_release;
}

static bool is_in_std(const Entity *entity) {
    while (entity->parent->parent) entity = entity->parent;
    return name_is(entity->name, "std");
}

LifetimeRepair find_lifetime_repair(Sema *sema, const Entity *function) {
    if (!function->is_system) return REPAIR_NONE;
    for (size_t i = 0; i < COUNT_OF(library_defects); ++i) {
        const LibraryDefect *defect = &library_defects[i];
        if (name_is(function->parent->name, defect->scope) &&
            (defect->function ? name_is(function->name, defect->function)
                              : function->name == sema->names.constructor) &&
            is_in_std(function) && is_affected_release(sema, defect))
            return defect->repair;
    }
    return REPAIR_NONE;
}
