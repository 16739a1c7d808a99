/* The formatting builtins: each appends to the evaluation's `formatted_text`, and
 * __builtin_cx_print passes that to the host. */
#include "interp/builtins/internal.h"
#include "interp/global.h"
#include "interp/print.h"

static void append_argument(const Invocation *invocation, uint32_t index) {
    const Expr *argument = invocation->call->builtin.args.items[index];
    const Type *type =
        argument->is_glvalue ? type_get_lvalue_reference(argument->type) : argument->type;
    /* A string literal is initialized on first read. */
    const Block *block = argument->is_glvalue
                             ? block_find(invocation->vm, get_pointer_argument(invocation, index))
                             : NULL;
    if (block && block->kind == BLOCK_GLOBAL && !block->bytes)
        global_has_value(invocation->vm, block->global);
    print_slots(&invocation->vm->run.formatted_text, invocation->vm, type,
                get_argument_slots(invocation, index), 0);
}

static bool points_to_characters(const Type *type) {
    return type->kind == TYPE_POINTER && type_is_character(type->pointee);
}

static bool append_c_string(const Invocation *invocation) {
    uint32_t unit = 0;
    for (uint64_t i = 0;
         read_character(invocation->vm, get_pointer_argument(invocation, 0), i, &unit); ++i) {
        if (!unit) return true;
        string_buffer_append_char(&invocation->vm->run.formatted_text, (char)unit);
    }
    return false;
}

static bool append_quoted_string(const Invocation *invocation) {
    Vm *vm = invocation->vm;
    uint64_t count = (uint64_t)get_integer_argument(invocation, 1);
    VEC(uint32_t) units = {0};
    uint32_t unit = 0;
    while (units.count < count &&
           read_character(vm, get_pointer_argument(invocation, 0), units.count, &unit))
        vec_push(vm->memory, &units, unit);
    bool is_read = units.count == count;
    if (is_read)
        print_string(&vm->run.formatted_text, get_argument_type(invocation, 0)->pointee,
                     units.items, count);
    vec_free(vm->memory, &units);
    return is_read;
}

static bool print_line(const Invocation *invocation) {
    Vm *vm = invocation->vm;
    StringBuffer *line = &vm->run.formatted_text;
    bool prints_now = vm->options.print && !(vm->run.flags & EVAL_QUIET);
    if (prints_now && !vm_require_baseline(vm)) return false;
    for (uint32_t i = 0; i < get_argument_count(invocation); ++i) {
        if (i) string_buffer_append_char(line, ' ');
        append_argument(invocation, i);
    }
    string_buffer_append_char(line, '\n');
    bool is_within_limit = vm_charge_steps(vm, line->length);
    if (prints_now && is_within_limit)
        vm->options.print(vm->options.user, string_buffer_c_str(line), line->length);
    if (!prints_now && vm->run.global)
        string_buffer_append_bytes(&vm->run.buffered_output, string_buffer_c_str(line),
                                   line->length);
    string_buffer_free(line);
    return is_within_limit;
}

bool evaluate_show_builtin(const Invocation *invocation) {
    Vm *vm = invocation->vm;
    vm->run.is_showing = invocation->id != BUILTIN_CX_PRINT;
    if (invocation->id == BUILTIN_CX_PRINT) return print_line(invocation);
    size_t before = vm->run.formatted_text.length;
    bool is_appended = true;
    if (invocation->id != BUILTIN_CX_WRITE ||
        !points_to_characters(get_argument_type(invocation, 0)))
        append_argument(invocation, 0);
    else
        is_appended = get_argument_count(invocation) == 1 ? append_c_string(invocation)
                                                          : append_quoted_string(invocation);
    return is_appended && vm_charge_steps(vm, vm->run.formatted_text.length - before);
}
