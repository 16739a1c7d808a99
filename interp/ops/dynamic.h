/* dynamic.h: operations on an object's dynamic type: virtual calls, dynamic_cast and typeid. */
#ifndef INTERP_OPS_DYNAMIC_H
#define INTERP_OPS_DYNAMIC_H

#include "interp/ops/memory.h"

/* A cached result, valid for every object with the same SubobjectNode while its most derived object
 * is not constructing or destroying its bases. */
struct DispatchCacheEntry {
    const void *key; /* the Function called, the Type cast to, or the covariant Record */
    Function *overrider;
    const Code *optimized;      /* the overrider's, once it has any */
    int64_t most_derived_delta; /* in bytes */
    Pointer result_delta;       /* to be added to the object's address */
    bool is_null;
    DispatchCacheEntry *next;
};

/* Returns NULL on a cache miss, or if the state of `object` invalidates the entry. */
HANDLER const DispatchCacheEntry *dispatch_cache_find(const Vm *vm, Pointer object,
                                                      const void *key) {
    uint8_t *state;
    if (!is_readable(vm, object, 0, &state) || UNLIKELY(!*state)) return NULL;
    const DispatchCacheEntry *cached = object_get_node(vm, object)->dispatch_cache;
    while (cached && cached->key != key) cached = cached->next;
    return cached && LIKELY(!(state[cached->most_derived_delta] & STATE_IN_BASES)) ? cached : NULL;
}

HANDLER Pointer dispatch_cache_apply(const DispatchCacheEntry *cached, Pointer object) {
    return (Pointer){object.key + cached->result_delta.key,
                     object.position + cached->result_delta.position};
}

/* The final overrider, with `*object` moved to its subobject; NULL on failure. */
Function *find_overrider(Vm *vm, Pointer *object, const Function *method);
/* Moves `*object` to its unique `base` subobject. Returns false, without failing the evaluation, if
 * there is none or it is ambiguous. */
bool find_base(Vm *vm, Pointer *object, const Record *base, bool must_be_public);

OPERATION(Covariant);
ExecutionPoint op_DynamicCast(Vm *vm, ExecutionPoint point);
ExecutionPoint op_TypeId(Vm *vm, ExecutionPoint point);

#endif
