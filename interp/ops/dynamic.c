#include "interp/ops/dynamic.h"

#include "interp/access.h"
#include "interp/failure.h"
#include "interp/global.h"
#include "interp/ops/thunk.h"
#include "interp/unwind.h"

static const Record *get_object_record(const Vm *vm, Pointer pointer) {
    return object_get_type(vm, pointer)->record;
}

static uint8_t get_object_state(const Vm *vm, Pointer pointer) {
    const uint8_t *bytes = object_get_bytes(vm, pointer);
    return bytes ? *bytes : STATE_ALIVE;
}

static bool is_same_object(Pointer a, Pointer b) {
    return pointer_get_subobject_id(a) == pointer_get_subobject_id(b) &&
           pointer_get_offset(a) == pointer_get_offset(b);
}

/* Returns the base of `complete` whose constructor or destructor is running. `complete` has
 * STATE_IN_BASES. */
static Pointer find_active_base(const Vm *vm, Pointer complete) {
    const SubobjectNode *subobject = object_get_node(vm, complete);
    const StorageLayout *layout = subobject->layout;
    uint32_t count = storage_layout_count_members(layout, subobject->kind == SUBOBJECT_BASE);
    for (const LayoutMember *member = layout->members; count--; ++member) {
        if (!member->base || !member->layout) continue;
        Pointer base = object_get_member(complete, member);
        if (get_object_state(vm, base) & STATE_IN_CTOR_OR_DTOR)
            return get_object_state(vm, base) & STATE_IN_BASES ? find_active_base(vm, base) : base;
    }
    return complete;
}

/* Returns false if virtual `base` was already visited, so that a walk enters it only once. */
static bool mark_base_visited(Vm *vm, Map *visited, const Base *base) {
    if (!base->is_virtual) return true;
    if (map_get(visited, base->record)) return false;
    map_put(&vm->scratch, visited, base->record, base->record);
    return true;
}

static bool find_base_path(Vm *vm, Pointer from, Pointer to, BasePath *path, Map *visited) {
    if (is_same_object(from, to)) return true;
    const Record *record = get_object_record(vm, from);
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        if (!mark_base_visited(vm, visited, record->bases.items[i])) continue;
        vec_push(&vm->scratch, path, record->bases.items[i]);
        if (find_base_path(vm, object_get_base(vm, from, record->bases.items[i]), to, path,
                           visited))
            return true;
        --path->count;
    }
    return false;
}

/* [class.cdtor]: the object whose class is the dynamic type of `pointer` at this moment. */
static Pointer get_dynamic_object(Vm *vm, Pointer pointer) {
    Pointer complete = object_get_most_derived(vm, pointer);
    if (!(get_object_state(vm, complete) & STATE_IN_BASES)) return complete;
    Pointer active_base = find_active_base(vm, complete);
    ArenaMark mark = arena_mark(&vm->scratch);
    BasePath path = {0};
    bool contains_object = !(get_object_state(vm, active_base) & STATE_IN_BASES) &&
                           find_base_path(vm, active_base, pointer, &path, &(Map){0});
    arena_rewind(&vm->scratch, mark);
    if (contains_object) return active_base;
    while (object_get_node(vm, pointer)->kind == SUBOBJECT_BASE &&
           !(get_object_state(vm, object_get_parent(vm, pointer)) & STATE_IN_BASES))
        pointer = object_get_parent(vm, pointer);
    return pointer;
}

/* Resolves `*pointer`, and sets `*complete` to the object whose class is its dynamic type. An
 * object has no dynamic type while the constructors or destructors of its own bases run,
 * [class.base.init], [class.cdtor]. */
static bool find_dynamic_object(Vm *vm, Pointer *pointer, const char *action, bool may_be_unknown,
                                Pointer *complete) {
    if (!access_for_dynamic_type(vm, *pointer, action, may_be_unknown)) return false;
    *pointer = pointer_resolve_opaque(vm, *pointer);
    *complete = get_dynamic_object(vm, *pointer);
    return !(get_object_state(vm, *complete) & STATE_IN_BASES) ||
           vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_bases_unfinished, arg_string(action),
                                          ARG_OBJECT(vm, *complete)));
}

/* `complete` is the object whose class is the dynamic type. */
static void dispatch_cache_add(Vm *vm, Pointer object, Pointer complete, Pointer result,
                               DispatchCacheEntry entry) {
    SubobjectNode *subobject = &vm->subobjects.items[pointer_get_subobject_id(object)];
    if (pointer_get_subobject_id(complete) != subobject->most_derived) return;
    for (const DispatchCacheEntry *cached = subobject->dispatch_cache; cached;
         cached = cached->next)
        if (cached->key == entry.key) return;
    /* An element's index cannot be expressed as a constant delta. */
    entry.is_null = pointer_is_null(result);
    bool is_moved =
        !entry.is_null && pointer_get_subobject_id(result) != pointer_get_subobject_id(object);
    if (is_moved && (subobject->kind == SUBOBJECT_ELEMENT ||
                     object_get_node(vm, result)->kind == SUBOBJECT_ELEMENT))
        return;
    entry.most_derived_delta = (int64_t)pointer_get_offset(complete) - pointer_get_offset(object);
    entry.result_delta = (Pointer){result.key - object.key, result.position - object.position};
    entry.next = subobject->dispatch_cache;
    subobject->dispatch_cache = arena_copy(&vm->arena, &entry, sizeof entry);
}

Function *find_overrider(Vm *vm, Pointer *object, const Function *method) {
    Pointer pointer = *object, complete;
    if (!find_dynamic_object(vm, &pointer, "virtual call on", false, &complete)) return NULL;
    Pointer target = complete;
    const Record *dynamic = get_object_record(vm, complete);
    Function *overrider = dynamic->destructor;
    if (method->kind != FUNCTION_DESTRUCTOR) {
        ArenaMark mark = arena_mark(&vm->scratch);
        BasePath path = {0}, overrider_path = {0};
        find_base_path(vm, complete, pointer, &path, &(Map){0});
        overrider =
            record_find_final_overrider(&vm->scratch, dynamic, path, method, &overrider_path);
        for (uint32_t i = 0; overrider && i < overrider_path.count; ++i)
            target = object_get_base(vm, target, overrider_path.items[i]);
        if (overrider && overrider != method && !overrider->is_pure &&
            signature_get_covariant_class(method->type->signature)) {
            path.count = 0;
            find_base_path(vm, target, pointer, &path, &(Map){0});
            overrider = get_covariant_callee(vm, overrider, method, path);
        }
        arena_rewind(&vm->scratch, mark);
    }
    if (!overrider || overrider->is_pure) {
        vm_fail(vm, PARTIAL_DIAGNOSTIC(*(overrider ? &msg_pure_virtual : &msg_no_overrider),
                                       arg_function(overrider ? overrider : method),
                                       arg_type(dynamic->type)));
        return NULL;
    }
    dispatch_cache_add(vm, pointer, complete, target, (DispatchCacheEntry){method, overrider});
    *object = target;
    return overrider;
}

/* Counts the distinct subobjects of one class, up to two, and keeps one. */
typedef struct BaseSearch {
    Vm *vm;
    const Record *target;
    /* if not NULL, only subobjects with this as a public base count */
    const Pointer *required_base;
    Pointer found;
    int count;
    bool is_public;
    Map visited[2]; /* by paths that are not public, and by those that are */
} BaseSearch;

static bool find_public_path(Vm *vm, Pointer derived, Pointer base, Map *visited) {
    if (is_same_object(derived, base)) return true;
    const Record *record = get_object_record(vm, derived);
    for (uint32_t i = 0; i < record->bases.count; ++i) {
        const Base *next = record->bases.items[i];
        if (next->access == ACCESS_PUBLIC && mark_base_visited(vm, visited, next) &&
            find_public_path(vm, object_get_base(vm, derived, next), base, visited))
            return true;
    }
    return false;
}

static bool has_public_base(Vm *vm, Pointer derived, Pointer base) {
    ArenaMark mark = arena_mark(&vm->scratch);
    bool is_found = find_public_path(vm, derived, base, &(Map){0});
    arena_rewind(&vm->scratch, mark);
    return is_found;
}

static void search_from(BaseSearch *search, Pointer pointer, bool is_public) {
    const Record *record = get_object_record(search->vm, pointer);
    if (record == search->target) {
        if (search->required_base && !has_public_base(search->vm, pointer, *search->required_base))
            return;
        search->count += !search->count || !is_same_object(search->found, pointer);
        search->found = pointer;
        search->is_public |= is_public;
        return;
    }
    for (uint32_t i = 0; i < record->bases.count && search->count < 2; ++i) {
        const Base *base = record->bases.items[i];
        bool stays_public = is_public && base->access == ACCESS_PUBLIC;
        if (mark_base_visited(search->vm, &search->visited[stays_public], base))
            search_from(search, object_get_base(search->vm, pointer, base), stays_public);
    }
}

static void search_bases(BaseSearch *search, Pointer pointer) {
    ArenaMark mark = arena_mark(&search->vm->scratch);
    search_from(search, pointer, true);
    arena_rewind(&search->vm->scratch, mark);
}

bool find_base(Vm *vm, Pointer *object, const Record *base, bool must_be_public) {
    BaseSearch search = {vm, base};
    search_bases(&search, *object);
    if (search.count != 1 || (must_be_public && !search.is_public)) return false;
    *object = search.found;
    return true;
}

OPERATION(Covariant) {
    Pointer pointer = slot_get_pointer(fp + pc->a);
    if (pointer_get_subobject_id(pointer) < FIRST_SUBOBJECT_ID ||
        object_get_type(vm, pointer)->unqualified == pc->type)
        return op_Get2(vm, pc, fp);
    const DispatchCacheEntry *cached = dispatch_cache_find(vm, pointer, pc->type->record);
    if (cached) return slot_set_pointer(fp + pc->to, dispatch_cache_apply(cached, pointer)), true;
    if (!access_require_object(vm, &pointer, "conversion to a base of")) return false;
    Pointer base = pointer;
    if (!find_base(vm, &base, pc->type->record, false))
        return vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_ambiguous_covariance,
                                              arg_type(object_get_type(vm, pointer)),
                                              arg_type(pc->type)));
    dispatch_cache_add(vm, pointer, object_get_most_derived(vm, pointer), base,
                       (DispatchCacheEntry){pc->type->record});
    return slot_set_pointer(fp + pc->to, base), true;
}

static ExecutionPoint continue_with_result(ExecutionPoint point, Pointer result) {
    slot_set_pointer(point.fp + point.pc->to, result);
    return (ExecutionPoint){point.pc + 1, point.fp};
}

/* [expr.dynamic.cast]: null if it fails. */
static Pointer perform_dynamic_cast(Vm *vm, Pointer object, Pointer complete,
                                    const Type *target_type) {
    if (target_type->kind == TYPE_VOID) return complete;
    BaseSearch down = {vm, target_type->record, &object};
    search_bases(&down, complete);
    if (down.count == 1) return down.found;
    return has_public_base(vm, complete, object) &&
                   find_base(vm, &complete, target_type->record, true)
               ? complete
               : (Pointer){0};
}

ExecutionPoint op_DynamicCast(Vm *vm, ExecutionPoint point) {
    const Expr *cast = point.pc->expr;
    const Type *target_type = cast->is_glvalue ? cast->type : cast->type->pointee;
    Pointer object = slot_get_pointer(point.fp + point.pc->a);
    const DispatchCacheEntry *cached = dispatch_cache_find(vm, object, target_type);
    if (cached && !cached->is_null)
        return continue_with_result(point, dispatch_cache_apply(cached, object));
    if ((cached || pointer_is_null(object)) && !cast->is_glvalue)
        return continue_with_result(point, (Pointer){0});
    Pointer complete;
    if (!find_dynamic_object(vm, &object, "dynamic_cast of", false, &complete))
        return (ExecutionPoint){0};
    Pointer result = perform_dynamic_cast(vm, object, complete, target_type);
    dispatch_cache_add(vm, object, complete, result, (DispatchCacheEntry){target_type});
    if (!pointer_is_null(result) || !cast->is_glvalue) return continue_with_result(point, result);
    return throw_standard_exception(
        vm, point, THROW_BAD_CAST,
        PARTIAL_DIAGNOSTIC(msg_bad_dynamic_cast, arg_type(get_object_record(vm, complete)->type),
                           arg_type(target_type->unqualified)));
}

ExecutionPoint op_TypeId(Vm *vm, ExecutionPoint point) {
    Pointer object = slot_get_pointer(point.fp + point.pc->a);
    if (pointer_is_null(object))
        return throw_standard_exception(
            vm, point, THROW_BAD_TYPEID,
            PARTIAL_DIAGNOSTIC(msg_null_access, arg_string("typeid of")));
    Pointer complete;
    if (!find_dynamic_object(vm, &object, "typeid of", true, &complete)) return (ExecutionPoint){0};
    const Type *type = get_object_record(vm, complete)->type;
    Supplier *supplier = point.pc->expr->type_id.supplier;
    Global *info = supplier && supplier->type_info ? supplier->type_info(supplier, type) : NULL;
    if (!info) vm_fail(vm, PARTIAL_DIAGNOSTIC(msg_no_type_info, arg_type(type)));
    const GlobalState *state = info ? global_get_state(vm, info) : NULL;
    return state ? continue_with_result(point, block_get_pointer(&vm->blocks.items[state->block]))
                 : (ExecutionPoint){0};
}
