#include "cli/tools/range.h"

#include "cli/tools/c_scalar.h"

#include <string.h>

/* Access methods, in the order in which they are tried. Only a standard class guarantees that its
 * iterators visit the elements at data() in order. */
typedef enum AccessMethod {
    METHOD_UNTRIED,
    METHOD_BEGIN,
    METHOD_STANDARD_DATA,
    METHOD_COLLECT,
    METHOD_DATA,
    METHOD_NONE
} AccessMethod;

/* Copies a non-contiguous range into a linked list. It requires C++20 constexpr allocation. */
static const char collector[] =
    "namespace __cxeval_emit {\n"
    "template <class _Range> typename _Range::value_type __element(_Range &, int);\n"
    "template <class _Range> auto __element(_Range &__range, long) { return *__range.begin(); }\n"
    "template <class _Range> struct __list {\n"
    "    using _Element = decltype(__cxeval_emit::__element(*(_Range *)0, 0));\n"
    "    struct _Cell { _Element __value; _Cell *__next; } *__first = nullptr;\n"
    "    unsigned long long __count = 0;\n"
    "    constexpr explicit __list(_Range &__range) {\n"
    "        _Cell **__last = &__first;\n"
    "        for (auto &&__item : __range)\n"
    "            *__last = new _Cell{_Element(__item), nullptr}, __last = &(*__last)->__next, "
    "++__count;\n"
    "    }\n"
    "    constexpr ~__list() {\n"
    "        while (_Cell *__cell = __first) __first = __cell->__next, delete __cell;\n"
    "    }\n"
    "};\n"
    "}\n";

static const cx_member *get_only_array(const cx_type *type) {
    const cx_member *member = cx_type_count(type) == 1 ? cx_type_member(type, 0) : NULL;
    return cx_type_kind(cx_member_type(member)) == CX_KIND_ARRAY ? member : NULL;
}

const cx_member *get_wrapped_array(const cx_type *type) {
    const cx_member *member = get_only_array(type);
    return cx_type_size(cx_member_type(member)) == cx_type_size(type) ? member : NULL;
}

static bool has_non_public_data(Table *seen, const cx_type *type) {
    if ((*table_get_slot(seen, (uintptr_t)type, 0))++) return false;
    for (size_t i = 0; i < cx_type_count(type); ++i) {
        const cx_member *member = cx_type_member(type, i);
        cx_flags flags = cx_member_flags(member);
        if ((flags & CX_PRIVATE) ||
            ((flags & CX_BASE) && has_non_public_data(seen, cx_member_type(member))))
            return true;
    }
    return false;
}

static bool may_be_range(const cx_type *type) {
    /* A class with padding after its array would change size if emitted as that array. */
    if (get_only_array(type)) return get_wrapped_array(type);
    Table seen = {0};
    bool is_candidate = has_non_public_data(&seen, type);
    table_free(&seen);
    return is_candidate;
}

static cx_value *evaluate_on_object(const RangeReader *reader, cx_value *object,
                                    const char *expression) {
    cx_value *result = NULL;
    if (cx_unit_evaluate_on(reader->workspace->unit, object, expression, strlen(expression),
                            &result) == CX_NO_MEMORY)
        exit_out_of_memory();
    return result;
}

static cx_value *get_member_value(cx_value *record, size_t index) {
    return cx_value_member(record, cx_type_member(cx_value_type(record), index));
}

static bool open_contiguous(const RangeReader *reader, cx_value *value, const char *start,
                            Range *range) {
    range->storage = evaluate_on_object(reader, value, start);
    const cx_type *pointer = cx_value_type(range->storage);
    cx_value *size = cx_type_kind(pointer) == CX_KIND_POINTER
                         ? evaluate_on_object(reader, value, "this->end() - this->begin()")
                         : NULL;
    range->element = cx_type_inner(pointer);
    range->count = (uint64_t)cx_value_integer(size);
    cx_value_free(size);
    return size != NULL;
}

static bool open_collected(RangeReader *reader, cx_value *value, Range *range) {
    if (!reader->has_collector)
        cx_unit_load(reader->workspace->unit, "<built-in>", collector, strlen(collector));
    reader->has_collector = true;
    range->storage = evaluate_on_object(reader, value, "__cxeval_emit::__list(*this)");
    range->next_node = get_member_value(range->storage, 0);
    range->element =
        cx_member_type(cx_type_member(cx_type_inner(cx_value_type(range->next_node)), 0));
    range->count = (uint64_t)cx_value_integer(get_member_value(range->storage, 1));
    return range->storage != NULL;
}

static bool starts_at_data(const RangeReader *reader, cx_value *value) {
    cx_value *result = evaluate_on_object(
        reader, value, "this->end() - this->begin() == 0 || &*this->begin() == this->data()");
    bool is_true = cx_value_integer(result) != 0;
    cx_value_free(result);
    return is_true;
}

static bool open_with_method(RangeReader *reader, cx_value *value, AccessMethod method,
                             Range *range) {
    *range = (Range){0};
    if (method == METHOD_STANDARD_DATA && !is_standard_type(cx_value_type(value))) return false;
    if (method == METHOD_DATA && !starts_at_data(reader, value)) return false;
    bool is_open =
        method == METHOD_COLLECT
            ? open_collected(reader, value, range)
            : open_contiguous(reader, value,
                              method == METHOD_BEGIN ? "this->begin()" : "this->data()", range);
    if (!is_open) range_close(range);
    return is_open;
}

bool range_open(RangeReader *reader, cx_value *value, Range *range) {
    const cx_type *type = cx_value_type(value);
    if (cx_type_kind(type) != CX_KIND_RECORD) return false;
    uint64_t *method = table_get_slot(&reader->methods, (uintptr_t)type, 0);
    if (*method == METHOD_UNTRIED) *method = may_be_range(type) ? METHOD_BEGIN : METHOD_NONE;
    bool was_muted = reader->workspace->is_muted;
    reader->workspace->is_muted = true;
    while (*method != METHOD_NONE && !open_with_method(reader, value, (AccessMethod)*method, range))
        ++*method;
    reader->workspace->is_muted = was_muted;
    return *method != METHOD_NONE;
}

cx_value *range_next(Range *range) {
    if (!range->next_node) return cx_value_referent(range->storage, (int64_t)range->next_index++);
    cx_value *node = cx_value_referent(range->next_node, 0), *element = get_member_value(node, 0);
    cx_value_free(range->next_node);
    range->next_node = get_member_value(node, 1);
    cx_value_free(node);
    return element;
}

void range_close(Range *range) { cx_value_free(range->storage); }
