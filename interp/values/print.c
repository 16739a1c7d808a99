/* Values and addresses as source. */
#include "interp/print.h"

#include "bytecode/ast/constant.h"
#include "interp/object.h"
#include "interp/value.h"

typedef struct Printer {
    StringBuffer *text;
    Vm *vm;
    size_t end; /* lists and strings are truncated once the text has this length */
} Printer;

enum { MAX_DESIGNATOR_LITERAL_LENGTH = 40 };

static Printer make_printer(StringBuffer *text, Vm *vm, size_t limit) {
    return (Printer){text, vm, limit ? text->length + limit : SIZE_MAX};
}

static void print_arg(StringBuffer *text, DiagnosticArg arg) { arg.print(text, &arg); }

static void print_quoted(const Printer *printer, const Type *type, const uint32_t *units,
                         size_t count) {
    size_t remaining =
        printer->end > printer->text->length ? printer->end - printer->text->length : 0;
    string_buffer_format(printer->text, "%s\"", get_character_prefix(type));
    print_code_units(printer->text, type, units, count < remaining ? count : remaining, '"');
    string_buffer_append(printer->text, count > remaining ? "\"..." : "\"");
}

void print_string(StringBuffer *text, const Type *type, const uint32_t *units, size_t count) {
    print_quoted(&(Printer){text, NULL, SIZE_MAX}, type->unqualified, units, count);
}

static uint32_t to_code_unit(const Type *type, Uint128 value) {
    return (uint32_t)(value & (((Uint128)1 << type->width) - 1));
}

/* From its initializer, since a literal that was never read has no object yet. */
static void print_literal(const Printer *printer, const Global *literal) {
    const Expr *data = literal->initializer;
    size_t count = data->data.count ? data->data.count - 1 : 0;
    uint32_t *units = memory_alloc(printer->vm->memory, count * sizeof *units);
    for (size_t i = 0; i < count; ++i) units[i] = (uint32_t)expr_get_data_unit(data, i);
    print_quoted(printer, literal->type->element, units, count);
    memory_free(printer->vm->memory, units);
}

static bool is_literal(const Global *global) {
    return global && global->kind == GLOBAL_STRING && global->initializer &&
           global->initializer->kind == EXPR_DATA;
}

static void print_global(const Printer *printer, const Global *global) {
    if (is_literal(global))
        print_literal(printer, global);
    else if (global->name || global->origin.entity)
        print_arg(printer->text, arg_global(global));
    else
        string_buffer_append(printer->text,
                             global->kind == GLOBAL_TYPE_INFO ? "{type_info}" : "{temporary}");
}

static const char *get_storage_name(BlockKind kind, const Name *name) {
    switch (kind) {
    case BLOCK_LOCAL:
    case BLOCK_UNKNOWN: return name ? name->text : "{unnamed}";
    case BLOCK_REFERENT: return name ? name->text : "*this";
    case BLOCK_NEW:
    case BLOCK_NEW_ARRAY:
    case BLOCK_ALLOCATOR: return "{heap object}";
    case BLOCK_EXCEPTION: return "{exception}";
    case BLOCK_TEMPORARY: return "{temporary}";
    case BLOCK_RESULT: return "{result}";
    default: return "{dead object}";
    }
}

static void print_complete_object(const Printer *printer, Pointer pointer,
                                  bool has_subobject_path) {
    const Block *block = block_find(printer->vm, pointer);
    if (block && block->kind == BLOCK_GLOBAL) {
        print_global(printer, block->global);
        return;
    }
    const Tombstone *tombstone = block ? NULL : block_find_tombstone(printer->vm, pointer);
    const char *name = block       ? get_storage_name(block->kind, block->name)
                       : tombstone ? get_storage_name(tombstone->kind, tombstone->name)
                                   : get_storage_name(BLOCK_FREE, NULL);
    string_buffer_format(printer->text, has_subobject_path && name[0] == '*' ? "(%s)" : "%s", name);
}

static void print_path(const Printer *printer, Pointer pointer) {
    SubobjectPath path = view_get_path((View){printer->vm, pointer});
    print_complete_object(printer, pointer, path.count);
    for (uint32_t i = 0; i < path.count; ++i) {
        const PathEntry *entry = &path.items[i];
        if (entry->field && entry->field->name)
            string_buffer_format(printer->text, ".%s", entry->field->name->text);
        if (!entry->field && !entry->base)
            string_buffer_format(printer->text, "[%u]", entry->index);
    }
    vec_free(printer->vm->memory, &path);
}

void print_designator(StringBuffer *text, Vm *vm, Pointer pointer) {
    Address address = address_of((View){vm, pointer});
    if (address.kind == ADDRESS_FUNCTION) {
        print_arg(text, arg_function(address.function));
    } else if (address.kind == ADDRESS_NULL) {
        string_buffer_append(text, "*nullptr");
    } else if (address.kind == ADDRESS_INTEGER) {
        string_buffer_format(text, "*(char *)%#llx", (unsigned long long)address.offset);
    } else {
        Printer printer = make_printer(text, vm, MAX_DESIGNATOR_LITERAL_LENGTH);
        print_path(&printer, pointer);
    }
}

static void print_reinterpreted(const Printer *printer, const Type *type, Pointer pointer) {
    string_buffer_append_char(printer->text, '(');
    type_print(printer->text, type->unqualified);
    string_buffer_append_char(printer->text, ')');
    if (!pointer_get_block_id(pointer)) {
        string_buffer_append_unsigned(printer->text,
                                      type_wrap(type_get_size_t(type->program), pointer.position));
        return;
    }
    string_buffer_append(printer->text, pointer.position ? "((char *)&" : "&");
    print_complete_object(printer, pointer, false);
    if (pointer.position)
        string_buffer_format(printer->text, " + %lld)", (long long)pointer.position);
}

static void print_pointer(const Printer *printer, const Type *type, Pointer pointer) {
    View object = {printer->vm, pointer_resolve_opaque(printer->vm, pointer)};
    Address address = address_of(object);
    if (address.kind == ADDRESS_NULL) {
        string_buffer_append(printer->text, "nullptr");
    } else if (pointer_get_subobject_id(pointer) == SUBOBJECT_ID_RAW) {
        print_reinterpreted(printer, type, pointer);
    } else if (is_literal(address.global) && !address.offset && type->pointee->kind != TYPE_ARRAY) {
        print_literal(printer, address.global);
    } else {
        string_buffer_append_char(printer->text, '&');
        if (address.function) print_arg(printer->text, arg_function(address.function));
        if (!address.function) print_path(printer, object.pointer);
        if (view_is_past_non_array_object(object)) string_buffer_append(printer->text, " + 1");
        if (address.kind == ADDRESS_DANGLING)
            string_buffer_append(printer->text, " /* dangling */");
    }
}

static void print_member_pointer(StringBuffer *text, const MemberPointer *member) {
    string_buffer_append(text, member ? "&" : "nullptr");
    if (member && member->function) print_arg(text, arg_function(member->function));
    if (!member || member->function) return;
    while (member->from) member = member->from;
    type_print(text, member->owner->type);
    string_buffer_append(text, "::");
    print_arg(text, arg_name(member->field->name));
}

/* A reference prints as its referent's name, since following it could loop forever. */
static void print_scalar(const Printer *printer, const Type *type, const Slot *slots) {
    switch (type->kind) {
    case TYPE_VOID: string_buffer_append(printer->text, "void()"); break;
    case TYPE_NULLPTR: string_buffer_append(printer->text, "nullptr"); break;
    case TYPE_FLOAT: print_real(printer->text, type, slot_get_real(type, slots)); break;
    case TYPE_POINTER: print_pointer(printer, type, slot_get_pointer(slots)); break;
    case TYPE_MEMBER_POINTER: print_member_pointer(printer->text, slots->member); break;
    case TYPE_LVALUE_REFERENCE:
    case TYPE_RVALUE_REFERENCE:
        print_designator(printer->text, printer->vm, slot_get_pointer(slots));
        break;
    default: print_integer(printer->text, type, slot_get_integer(type, slots));
    }
}

/* An array of characters that ends with a zero. Further zeros before that one are implied. */
static bool print_as_string(const Printer *printer, View array) {
    const Type *type = view_get_type(array)->element;
    uint64_t length = view_get_length(array), count = 0;
    if (!type_is_text_character(type) || !length) return false;
    for (uint64_t i = 0; i < length; ++i) {
        View element = view_get_element(array, i);
        if (view_get_state(element) != VIEW_READY) return false;
        if (view_get_integer(element)) count = i + 1;
    }
    if (count == length) return false;
    uint32_t *units = memory_alloc(printer->vm->memory, count * sizeof *units);
    for (uint64_t i = 0; i < count; ++i)
        units[i] = to_code_unit(type, view_get_integer(view_get_element(array, i)));
    print_quoted(printer, type, units, count);
    memory_free(printer->vm->memory, units);
    return true;
}

typedef struct ListPrinter {
    const Printer *printer;
    bool has_items, is_truncated;
} ListPrinter;

/* Returns false once the length limit is reached. */
static bool start_item(ListPrinter *list) {
    StringBuffer *text = list->printer->text;
    if (list->is_truncated) return false;
    if (list->has_items) string_buffer_append(text, ", ");
    list->has_items = true;
    list->is_truncated = text->length >= list->printer->end;
    if (list->is_truncated) string_buffer_append(text, "...");
    return !list->is_truncated;
}

static void print_object(const Printer *printer, View view);

static void print_fields(ListPrinter *list, View view) {
    const Record *record = view_get_type(view)->record;
    const Field *active = record->is_union ? view_get_active_member(view) : NULL;
    for (uint32_t i = 0; i < record->fields.count; ++i) {
        const Field *field = record->fields.items[i];
        if (field_is_padding(field) || (record->is_union && field != active)) continue;
        if (!field->name && field->type->kind == TYPE_RECORD) {
            print_fields(list, view_get_field(view, field));
        } else if (start_item(list)) {
            if (field->name) string_buffer_format(list->printer->text, ".%s = ", field->name->text);
            print_object(list->printer, view_get_field(view, field));
        }
    }
}

static void print_base(ListPrinter *list, View view, const Base *base) {
    if (!base->record->is_empty && start_item(list))
        print_object(list->printer, view_get_base(view, base));
}

static void print_members(ListPrinter *list, View view) {
    const Record *record = view_get_type(view)->record;
    if (object_get_node(view.vm, view.pointer)->kind != SUBOBJECT_BASE)
        for (uint32_t i = 0; i < record->virtual_bases.count; ++i)
            print_base(list, view, record->virtual_bases.items[i]);
    for (uint32_t i = 0; i < record->bases.count; ++i)
        if (!record->bases.items[i]->is_virtual) print_base(list, view, record->bases.items[i]);
    print_fields(list, view);
}

static void print_object(const Printer *printer, View view) {
    static const char *const placeholders[] = {[VIEW_DEAD] = "<no object>",
                                               [VIEW_INDETERMINATE] = "<uninitialized>",
                                               [VIEW_UNKNOWN] = "<unknown>"};
    ViewState state = view_get_state(view);
    const Type *type = view_get_type(view);
    if (state != VIEW_READY) {
        string_buffer_append(printer->text, placeholders[state]);
    } else if (type_is_scalar(type) || type_is_reference(type)) {
        Slot slots[MAX_SCALAR_SLOTS];
        view_get_slots(view, slots);
        print_scalar(printer, type, slots);
    } else if (type->kind != TYPE_ARRAY || !print_as_string(printer, view)) {
        ListPrinter list = {printer};
        string_buffer_append_char(printer->text, '{');
        if (type->kind == TYPE_RECORD) print_members(&list, view);
        for (uint64_t i = 0;
             type->kind != TYPE_RECORD && i < view_get_length(view) && start_item(&list); ++i)
            print_object(printer, view_get_element(view, i));
        string_buffer_append_char(printer->text, '}');
    }
}

/* Prints the object's value if it has one, or else its name. */
static void print_referent(const Printer *printer, Pointer pointer) {
    View object = {printer->vm, pointer_resolve_opaque(printer->vm, pointer)};
    if (view_get_state(object) == VIEW_READY)
        print_object(printer, object);
    else
        print_designator(printer->text, printer->vm, object.pointer);
}

void view_print(StringBuffer *text, View view, size_t limit) {
    Printer printer = make_printer(text, view.vm, limit);
    if (view_get_type(view)->kind == TYPE_VOID)
        string_buffer_append(text, "void()");
    else if (view_get_state(view) == VIEW_READY && type_is_reference(view_get_type(view)))
        print_referent(&printer, view_get_referent(view).pointer);
    else
        print_object(&printer, view);
}

void print_slots(StringBuffer *text, Vm *vm, const Type *type, const Slot *slots, size_t limit) {
    Printer printer = make_printer(text, vm, limit);
    if (type_is_scalar(type) || type->kind == TYPE_VOID)
        print_scalar(&printer, type, slots);
    else
        print_referent(&printer, slot_get_pointer(slots));
}
