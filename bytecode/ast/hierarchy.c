#include "bytecode/ast/hierarchy.h"

#include "bytecode/ast/declaration.h"

enum { AMBIGUOUS_COUNT = 2 };

/* One distinct class in a hierarchy. The members after `bases` are scratch state of the current
 * query. */
typedef struct Ancestor Ancestor;
struct Ancestor {
    const Record *record;
    Ancestor **bases;             /* parallel to record->bases */
    uint32_t next_base;           /* while the hierarchy is being collected */
    bool is_virtual_base;         /* of the most derived class */
    Function *overrider;          /* declared in this class */
    bool is_counted;              /* its subobjects are being counted */
    bool hides_bases;             /* its bases are not counted */
    bool is_base_of_hiding_class; /* as a virtual base or not */
    bool is_hidden;               /* as a virtual base */
    int count; /* of counted subobjects in its non-virtual part, up to AMBIGUOUS_COUNT */
    bool reaches_target;
    uint64_t access_cost;       /* of the most accessible path to the target */
    uint32_t next_base_on_path; /* the first base on that path */
};

typedef struct Hierarchy {
    Arena scratch;
    Map by_record;
    VEC(Ancestor *) ancestors; /* each after its bases, so the class itself is last */
} Hierarchy;

static Ancestor *add_ancestor(Hierarchy *hierarchy, const Record *record) {
    Ancestor *ancestor = ARENA_NEW(&hierarchy->scratch, Ancestor);
    ancestor->record = record;
    ancestor->bases = ARENA_ARRAY(&hierarchy->scratch, Ancestor *, record->bases.count);
    map_put(&hierarchy->scratch, &hierarchy->by_record, record, ancestor);
    return ancestor;
}

static Hierarchy collect_hierarchy(const Record *record) {
    Hierarchy hierarchy = {.scratch.memory = &record->type->program->context->memory};
    VEC(Ancestor *) stack = {0};
    vec_push(&hierarchy.scratch, &stack, add_ancestor(&hierarchy, record));
    while (stack.count) {
        Ancestor *top = vec_last(&stack);
        if (top->next_base == top->record->bases.count) {
            vec_push(&hierarchy.scratch, &hierarchy.ancestors, vec_pop(&stack));
            continue;
        }
        const Base *base = top->record->bases.items[top->next_base];
        Ancestor *ancestor = map_get(&hierarchy.by_record, base->record);
        if (!ancestor) {
            ancestor = add_ancestor(&hierarchy, base->record);
            vec_push(&hierarchy.scratch, &stack, ancestor);
        }
        ancestor->is_virtual_base |= base->is_virtual;
        top->bases[top->next_base++] = ancestor;
    }
    return hierarchy;
}

static int add_counts(int a, int b) { return a + b < AMBIGUOUS_COUNT ? a + b : AMBIGUOUS_COUNT; }

static void mark_hidden_bases(Hierarchy *hierarchy) {
    for (uint32_t i = 0; i < hierarchy->ancestors.count; ++i)
        hierarchy->ancestors.items[i]->is_base_of_hiding_class =
            hierarchy->ancestors.items[i]->is_hidden = false;
    for (uint32_t i = hierarchy->ancestors.count; i--;) {
        const Ancestor *ancestor = hierarchy->ancestors.items[i];
        if (!ancestor->hides_bases && !ancestor->is_base_of_hiding_class) continue;
        for (uint32_t j = 0; j < ancestor->record->bases.count; ++j) {
            ancestor->bases[j]->is_base_of_hiding_class = true;
            ancestor->bases[j]->is_hidden |= ancestor->record->bases.items[j]->is_virtual;
        }
    }
}

/* Counts the `is_counted` subobjects that are not hidden. Sets `*subobject_root` to the most
 * derived class or virtual base whose non-virtual part contains one. */
static int count_subobjects(Hierarchy *hierarchy, Ancestor **subobject_root) {
    mark_hidden_bases(hierarchy);
    int total = 0;
    for (uint32_t i = 0; i < hierarchy->ancestors.count; ++i) {
        Ancestor *ancestor = hierarchy->ancestors.items[i];
        ancestor->count = ancestor->is_counted;
        for (uint32_t j = 0; j < ancestor->record->bases.count && !ancestor->hides_bases; ++j)
            if (!ancestor->record->bases.items[j]->is_virtual)
                ancestor->count = add_counts(ancestor->count, ancestor->bases[j]->count);
        bool is_subobject_root = ancestor->is_virtual_base || i + 1 == hierarchy->ancestors.count;
        if (!is_subobject_root || ancestor->is_hidden || !ancestor->count) continue;
        total = add_counts(total, ancestor->count);
        if (subobject_root) *subobject_root = ancestor;
    }
    return total;
}

/* Finds each class's most accessible path to `target`; with `as_virtual`, to it as a virtual
 * base. */
static void find_access_paths(Hierarchy *hierarchy, const Ancestor *target, bool as_virtual) {
    static const uint64_t access_costs[] = {[ACCESS_PROTECTED] = 1, [ACCESS_PRIVATE] = 1ULL << 32};
    for (uint32_t i = 0; i < hierarchy->ancestors.count; ++i) {
        Ancestor *ancestor = hierarchy->ancestors.items[i];
        ancestor->reaches_target = false;
        ancestor->access_cost = 0;
        for (uint32_t j = 0; j < ancestor->record->bases.count; ++j) {
            const Base *base = ancestor->record->bases.items[j];
            const Ancestor *next = ancestor->bases[j];
            if (next == target ? as_virtual && !base->is_virtual : !next->reaches_target) continue;
            uint64_t access_cost = access_costs[base->access] + next->access_cost;
            if (ancestor->reaches_target && access_cost >= ancestor->access_cost) continue;
            ancestor->reaches_target = true;
            ancestor->access_cost = access_cost;
            ancestor->next_base_on_path = j;
        }
    }
}

static BasePath build_path_to(Arena *arena, Hierarchy *hierarchy, const Ancestor *target,
                              bool as_virtual) {
    find_access_paths(hierarchy, target, as_virtual);
    BasePath path = {0};
    for (const Ancestor *current = vec_last(&hierarchy->ancestors); current != target;
         current = current->bases[current->next_base_on_path])
        vec_push(arena, &path, current->record->bases.items[current->next_base_on_path]);
    return path;
}

bool record_derives_from(const Record *derived, const Record *base) {
    while (derived->bases.count == 1) {
        derived = derived->bases.items[0]->record;
        if (derived == base) return true;
    }
    if (derived->depth <= base->depth) return false;
    Hierarchy hierarchy = collect_hierarchy(derived);
    bool is_found = map_get(&hierarchy.by_record, base) != NULL;
    arena_free(&hierarchy.scratch);
    return is_found;
}

int record_find_base(Arena *arena, const Record *derived, const Record *base, BasePath *path) {
    if (path) *path = (BasePath){0};
    if (derived == base || derived->depth <= base->depth) return derived == base;
    Hierarchy hierarchy = collect_hierarchy(derived);
    Ancestor *target = map_get(&hierarchy.by_record, base);
    int count = 0;
    if (target) {
        target->is_counted = true;
        count = count_subobjects(&hierarchy, NULL);
        if (path) *path = build_path_to(arena, &hierarchy, target, false);
    }
    arena_free(&hierarchy.scratch);
    return count;
}

static bool overrides_directly(const Hierarchy *hierarchy, const Function *function) {
    for (uint32_t i = 0; i < function->overrides.count; ++i) {
        const Function *overridden = function->overrides.items[i];
        const Ancestor *owner = map_get(&hierarchy->by_record, overridden->owner);
        if (owner && owner->overrider == overridden) return true;
    }
    return false;
}

static void find_overriders(Hierarchy *hierarchy, const Function *method) {
    for (uint32_t i = 0; i < hierarchy->ancestors.count; ++i) {
        Ancestor *ancestor = hierarchy->ancestors.items[i];
        ancestor->overrider = NULL;
        for (uint32_t j = 0; j < ancestor->record->virtuals.count && !ancestor->overrider; ++j) {
            Function *function = ancestor->record->virtuals.items[j];
            if (function == method || overrides_directly(hierarchy, function))
                ancestor->overrider = function;
        }
    }
}

/* Counts the overriders, in classes that share the virtual base, that no other one dominates. */
static int count_dominant_overriders(Hierarchy *hierarchy, const Ancestor *virtual_base,
                                     Ancestor **subobject_root) {
    find_access_paths(hierarchy, virtual_base, true);
    for (uint32_t i = 0; i < hierarchy->ancestors.count; ++i) {
        Ancestor *ancestor = hierarchy->ancestors.items[i];
        ancestor->is_counted = ancestor->hides_bases =
            ancestor->reaches_target && ancestor->overrider;
    }
    return count_subobjects(hierarchy, subobject_root);
}

static Function *find_dominant_overrider(Arena *arena, Hierarchy *hierarchy,
                                         const Ancestor *subobject_root, BasePath *path) {
    *path = build_path_to(arena, hierarchy, subobject_root, true);
    while (!subobject_root->is_counted) {
        uint32_t i = 0;
        while (subobject_root->record->bases.items[i]->is_virtual ||
               !subobject_root->bases[i]->count)
            ++i;
        vec_push(arena, path, subobject_root->record->bases.items[i]);
        subobject_root = subobject_root->bases[i];
    }
    return subobject_root->overrider;
}

static Function *find_final_overrider(Arena *arena, Hierarchy *hierarchy, BasePath path,
                                      BasePath *overrider_path) {
    uint32_t length = path.count;
    while (length && !path.items[length - 1]->is_virtual) --length;
    Ancestor *current = vec_last(&hierarchy->ancestors);
    if (length) {
        current = map_get(&hierarchy->by_record, path.items[length - 1]->record);
        Ancestor *subobject_root = NULL;
        if (count_dominant_overriders(hierarchy, current, &subobject_root) == AMBIGUOUS_COUNT)
            return NULL;
        if (subobject_root)
            return find_dominant_overrider(arena, hierarchy, subobject_root, overrider_path);
    }
    while (!current->overrider && length < path.count)
        current = current->bases[path.items[length++]->index];
    for (uint32_t i = 0; i < length; ++i) vec_push(arena, overrider_path, path.items[i]);
    return current->overrider;
}

Function *record_find_final_overrider(Arena *arena, const Record *dynamic, BasePath path,
                                      const Function *method, BasePath *overrider_path) {
    Hierarchy hierarchy = collect_hierarchy(dynamic);
    find_overriders(&hierarchy, method);
    BasePath found = {0};
    Function *overrider = find_final_overrider(arena, &hierarchy, path, &found);
    if (overrider_path) *overrider_path = found;
    arena_free(&hierarchy.scratch);
    return overrider;
}

static bool is_final_overrider(Hierarchy *hierarchy, const Function *function) {
    find_overriders(hierarchy, function);
    for (uint32_t i = 0; i < hierarchy->ancestors.count; ++i) {
        Ancestor *ancestor = hierarchy->ancestors.items[i];
        ancestor->is_counted = ancestor->overrider == function;
        ancestor->hides_bases = ancestor->overrider != NULL;
    }
    return count_subobjects(hierarchy, NULL) != 0;
}

const Function *hierarchy_find_pure_overrider(const Record *record) {
    for (uint32_t i = 0; i < record->virtuals.count; ++i)
        if (record->virtuals.items[i]->is_pure) return record->virtuals.items[i];
    bool has_abstract_base = false;
    for (uint32_t i = 0; i < record->bases.count; ++i)
        has_abstract_base |= record->bases.items[i]->record->pure_overrider != NULL;
    if (!has_abstract_base) return NULL;

    Hierarchy hierarchy = collect_hierarchy(record);
    const Function *found = NULL;
    for (uint32_t i = 0; i < hierarchy.ancestors.count && !found; ++i) {
        const Record *owner = hierarchy.ancestors.items[i]->record;
        for (uint32_t j = 0; j < owner->virtuals.count && !found; ++j) {
            const Function *function = owner->virtuals.items[j];
            if (function->is_pure && is_final_overrider(&hierarchy, function)) found = function;
        }
    }
    arena_free(&hierarchy.scratch);
    return found;
}

/* Only a function of a virtual base can have several final overriders. A function that overrides
 * another has the same candidates, so it is skipped. */
static const Function *find_ambiguous_overrider(Hierarchy *hierarchy, Ancestor *virtual_base) {
    VEC(Ancestor *) worklist = {0};
    Map visited = {0};
    vec_push(&hierarchy->scratch, &worklist, virtual_base);
    while (worklist.count) {
        const Ancestor *subobject_root = vec_pop(&worklist);
        for (uint32_t i = 0; i < subobject_root->record->virtuals.count; ++i) {
            const Function *function = subobject_root->record->virtuals.items[i];
            if (function->overrides.count) continue;
            find_overriders(hierarchy, function);
            if (count_dominant_overriders(hierarchy, virtual_base, NULL) == AMBIGUOUS_COUNT)
                return function;
        }
        for (uint32_t i = 0; i < subobject_root->record->bases.count; ++i) {
            Ancestor *base = subobject_root->bases[i];
            if (subobject_root->record->bases.items[i]->is_virtual || map_get(&visited, base))
                continue;
            map_put(&hierarchy->scratch, &visited, base, base);
            vec_push(&hierarchy->scratch, &worklist, base);
        }
    }
    return NULL;
}

const Function *record_find_ambiguous_overrider(const Record *record) {
    if (!record->virtual_bases.count || record->bases.count < 2) return NULL;
    Hierarchy hierarchy = collect_hierarchy(record);
    const Function *found = NULL;
    for (uint32_t i = 0; i < hierarchy.ancestors.count && !found; ++i)
        if (hierarchy.ancestors.items[i]->is_virtual_base)
            found = find_ambiguous_overrider(&hierarchy, hierarchy.ancestors.items[i]);
    arena_free(&hierarchy.scratch);
    return found;
}
