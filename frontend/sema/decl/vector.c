/* vector.c: GNU's vector types. Each is a class around an array, so it has the right layout and can
 * be initialized and copied. expr/vector.c has their operators. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/bind/body.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/decl/type_syntax.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/template/term.h"

const Type *get_vector_type(Sema *sema, const Type *element, uint64_t length) {
    const Type *array = type_get_array(element->unqualified, length);
    Map *vectors = &get_declaration_state(sema)->vectors;
    Entity *vector = map_get(vectors, array);
    if (vector) return vector->type;
    StringBuffer name = {.memory = &sema->context->memory};
    string_buffer_format(&name, "__attribute__((vector_size(%llu))) ",
                         (unsigned long long)type_get_size(array));
    type_print(&name, array->element);
    Scope *outer = sema->env.scope;
    sema->env.scope = sema->global_namespace->members;
    vector = class_new(sema, sema_intern_name(sema, string_buffer_c_str(&name)), TOKEN_STRUCT, 0);
    string_buffer_free(&name);
    class_add_field(sema, vector, sema_intern_name(sema, "(elements)"), array, 0);
    vector->class_->is_vector = true;
    vector->class_->record->required_align = (uint32_t)type_get_size(array);
    class_complete(sema, vector);
    sema->env.scope = outer;
    map_put(sema->arena, vectors, array, vector);
    return vector->type;
}

const Type *elaborate_vector_attribute(Sema *sema, const Syntax *attribute, const Type *element) {
    enum { MAX_VECTOR_SIZE = 1 << 16 };
    Loc loc = sema_loc(sema, attribute);
    const Syntax *written = attribute->operand
                                ? parse_tokens(sema, attribute->operand->range, FRAGMENT_EXPRESSION)
                                : NULL;
    if (attribute->operand && !written) return NULL;
    if (written && (element->has_term || syntax_is_dependent(sema, written)))
        return make_dependent_attributed_type(sema, element, attribute->name, written);
    if (!check_attribute_supported(sema, attribute, element)) return NULL;
    const Expr *size =
        written ? elaborate_integer_constant(sema, written, NULL, "size of the vector") : NULL;
    if (written && !size) return NULL;
    Uint128 bytes = size ? size->integer : 0;
    if (bytes > MAX_VECTOR_SIZE && bytes <= UINT32_MAX && is_power_of_two((uint64_t)bytes))
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(msg_huge_vector, arg_unsigned(MAX_VECTOR_SIZE))),
               NULL;
    if (!type_is_arithmetic(element) || element->kind == TYPE_BOOL ||
        bytes < type_get_size(element) || bytes > MAX_VECTOR_SIZE || (bytes & (bytes - 1)))
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_bad_vector, arg_type(element))), NULL;
    return type_add_qualifiers(
        get_vector_type(sema, element, (uint64_t)bytes / type_get_size(element)),
        element->qualifiers);
}
