/* Type printing: the text before a declarator's name, then the text after it. */
#include "bytecode/ast/declaration.h"

/* Typedefs can make a type whose spelling is exponentially longer than its source. */
enum { MAX_SPELLING_LENGTH = 1 << 16 };

typedef struct TypePrinter {
    StringBuffer *text;
    size_t start;
} TypePrinter;

static const char *const basic_names[BASIC_COUNT] = {
    [BASIC_VOID] = "void",
    [BASIC_NULLPTR] = "std::nullptr_t",
    [BASIC_BOOL] = "bool",
    [BASIC_CHAR] = "char",
    [BASIC_WCHAR] = "wchar_t",
    [BASIC_CHAR8] = "char8_t",
    [BASIC_CHAR16] = "char16_t",
    [BASIC_CHAR32] = "char32_t",
    [BASIC_SIGNED_CHAR] = "signed char",
    [BASIC_UNSIGNED_CHAR] = "unsigned char",
    [BASIC_SHORT] = "short",
    [BASIC_UNSIGNED_SHORT] = "unsigned short",
    [BASIC_INT] = "int",
    [BASIC_UNSIGNED] = "unsigned int",
    [BASIC_LONG] = "long",
    [BASIC_UNSIGNED_LONG] = "unsigned long",
    [BASIC_LONG_LONG] = "long long",
    [BASIC_UNSIGNED_LONG_LONG] = "unsigned long long",
    [BASIC_INT128] = "__int128",
    [BASIC_UNSIGNED_INT128] = "unsigned __int128",
    [BASIC_FLOAT] = "float",
    [BASIC_DOUBLE] = "double",
    [BASIC_LONG_DOUBLE] = "long double",
    [BASIC_FLOAT128] = "__float128",
    [BASIC_FLOAT16] = "_Float16",
};

static void print_declaration(TypePrinter *printer, const Type *type, const char *declarator);

static bool is_indirect(const Type *type) {
    return type->kind >= TYPE_POINTER && type->kind <= TYPE_RVALUE_REFERENCE;
}

static bool needs_parentheses(const Type *indirect) {
    return indirect->pointee->kind == TYPE_ARRAY || indirect->pointee->kind == TYPE_FUNCTION;
}

/* The type that this one's declarator modifies, or NULL. */
static const Type *get_inner_type(const Type *type) {
    if (type->kind == TYPE_ARRAY) return type->element;
    if (type->kind == TYPE_FUNCTION) return type->signature->result;
    return is_indirect(type) ? type->pointee : NULL;
}

static void print_separator(TypePrinter *printer) {
    StringBuffer *text = printer->text;
    if (text->length == printer->start) return;
    char last = text->bytes[text->length - 1];
    if (last != '*' && last != '&' && last != '(' && last != ' ')
        string_buffer_append_char(text, ' ');
}

static void print_token(TypePrinter *printer, const char *token) {
    print_separator(printer);
    string_buffer_append(printer->text, token);
}

static void print_qualifiers(TypePrinter *printer, Qualifiers qualifiers) {
    if (qualifiers & QUAL_CONST) print_token(printer, "const");
    if (qualifiers & QUAL_VOLATILE) print_token(printer, "volatile");
    if (qualifiers & QUAL_RESTRICT) print_token(printer, "__restrict");
    if (qualifiers & QUAL_ATOMIC) print_token(printer, "_Atomic");
}

static void print_term(StringBuffer *text, const Supplier *supplier, const TemplateTerm *term) {
    if (supplier && supplier->print_term)
        supplier->print_term(text, term);
    else
        string_buffer_append(text, "...");
}

static void print_specifier(TypePrinter *printer, const Type *type) {
    StringBuffer *text = printer->text;
    print_qualifiers(printer, type->qualifiers);
    print_separator(printer);
    if (type->basic != BASIC_NONE) {
        string_buffer_append(text, basic_names[type->basic]);
    } else if (type->kind == TYPE_INTEGER) {
        string_buffer_format(text, "%s_BitInt(%d)", type->is_signed ? "" : "unsigned ",
                             type->width);
    } else if (type->kind == TYPE_COMPLEX) {
        string_buffer_append(text, "_Complex");
        print_specifier(printer, type->element);
    } else if (type->kind == TYPE_ENUM) {
        origin_print_name(text, &type->enumeration->origin, type->enumeration->name);
    } else if (type->kind == TYPE_RECORD) {
        origin_print_name(text, &type->record->origin, type->record->name);
    } else {
        print_term(text, type->term_supplier, type->term);
    }
}

static void print_declarator_prefix(TypePrinter *printer, const Type *type) {
    if (context_stack_is_low(type->program->context)) {
        print_token(printer, "...");
        return;
    }
    if (!get_inner_type(type)) {
        print_specifier(printer, type);
        return;
    }
    print_declarator_prefix(printer, get_inner_type(type));
    if (type->kind == TYPE_ARRAY) return;
    print_separator(printer);
    if (type->kind == TYPE_FUNCTION) return;
    if (needs_parentheses(type)) string_buffer_append_char(printer->text, '(');
    if (type->kind == TYPE_MEMBER_POINTER) {
        print_specifier(printer, type->owner);
        string_buffer_append(printer->text, "::");
    }
    string_buffer_append(printer->text, type->kind == TYPE_LVALUE_REFERENCE   ? "&"
                                        : type->kind == TYPE_RVALUE_REFERENCE ? "&&"
                                                                              : "*");
    print_qualifiers(printer, type->qualifiers);
}

static void print_signature(TypePrinter *printer, const Signature *signature) {
    StringBuffer *text = printer->text;
    string_buffer_append_char(text, '(');
    uint32_t printed_count = 0;
    for (; printed_count < signature->param_count &&
           text->length - printer->start < MAX_SPELLING_LENGTH;
         ++printed_count) {
        if (printed_count) string_buffer_append(text, ", ");
        print_declaration(printer, signature->params[printed_count], "");
    }
    if (signature->is_variadic || printed_count < signature->param_count)
        string_buffer_append(text, printed_count ? ", ..." : "...");
    string_buffer_append_char(text, ')');
    if (signature->convention)
        string_buffer_format(text, " __attribute__((%s))", signature->convention->text);
    print_qualifiers(printer, signature->this_qualifiers);
    if (signature->ref != REF_NONE)
        string_buffer_append(text, signature->ref == REF_LVALUE ? " &" : " &&");
    if (signature->noexcept_term)
        string_buffer_append(text, " noexcept(...)");
    else if (signature->is_noexcept)
        string_buffer_append(text, " noexcept");
}

static void print_bound(StringBuffer *text, const Type *array) {
    string_buffer_append_char(text, '[');
    if (array->length_term) {
        const Type *element = type_get_innermost_element(array);
        const Supplier *supplier = element->kind == TYPE_TERM ? element->term_supplier : NULL;
        print_term(text, supplier, array->length_term);
    } else if (array->length == VARIABLE_LENGTH) {
        string_buffer_append_char(text, '*');
    } else if (array->length != UNKNOWN_LENGTH) {
        string_buffer_append_unsigned(text, array->length);
    }
    string_buffer_append_char(text, ']');
}

static void print_declaration(TypePrinter *printer, const Type *type, const char *declarator) {
    print_declarator_prefix(printer, type);
    if (context_stack_is_low(type->program->context)) return;
    if (*declarator) print_token(printer, declarator);
    for (; type; type = get_inner_type(type)) {
        if (type->kind == TYPE_ARRAY) print_bound(printer->text, type);
        if (type->kind == TYPE_FUNCTION) print_signature(printer, type->signature);
        if (is_indirect(type) && needs_parentheses(type))
            string_buffer_append_char(printer->text, ')');
    }
}

void type_print_declaration(StringBuffer *text, const Type *type, const char *declarator) {
    print_declaration(&(TypePrinter){text, text->length}, type, declarator ? declarator : "");
}

void type_print(StringBuffer *text, const Type *type) { type_print_declaration(text, type, ""); }

static void print_type_arg(StringBuffer *text, const DiagnosticArg *arg) {
    type_print(text, arg->subject);
}

DiagnosticArg arg_type(const Type *type) {
    return (DiagnosticArg){print_type_arg, .subject = type};
}
