/* member.c: class member access, [expr.ref], and pointers to members, [expr.mptr.oper]. */
#include "frontend/sema/attribute/attribute.h"
#include "frontend/sema/class/class.h"
#include "frontend/sema/expr/internal.h"
#include "frontend/sema/template/pack.h"
#include "frontend/sema/template/template.h"
#include "frontend/sema/transient.h"

/* A class operand as a glvalue of its own class or of a base. */
static Operand convert_to_base(Sema *sema, Operand object, const Type *base, bool checks_access,
                               Loc loc) {
    object = operand_to_glvalue(sema, object);
    if (operand_failed(object) || object.type->unqualified == base->unqualified) return object;
    BasePath path = {0};
    if (!find_accessible_base_path(sema, object.type, base, checks_access, loc, &path))
        return operand_error();
    return make_operand(expr_make_base_cast(object.expr, path, loc), object.category);
}

Operand build_field_access(Sema *sema, Operand object, Entity *field, Loc loc) {
    for (; field->field.anonymous; field = field->field.inner)
        object = build_field_access(sema, object, field->field.anonymous, loc);
    const Field *node = field->field.node;
    if (!node)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_name_is_dependent, arg_name(field->name)));
    object = convert_to_base(sema, object, node->owner->type, false, loc);
    if (operand_failed(object)) return object;
    Operand member = make_operand(expr_make_field(object.expr, node, loc),
                                  type_is_reference(node->type) ? LVALUE : object.category);
    member.named = field;
    member.bit_field = node->is_bit_field ? node : NULL;
    return member;
}

/* [class.access.base]: the object must convert to the naming class; the conversion from there is
 * not access-checked. */
Operand access_found_field(Sema *sema, Operand object, const LookupResult *found, Loc loc) {
    FoundDecl match = found->matches.items[0];
    if (operand_failed(object) || !check_entity_available(sema, match.entity, loc) ||
        !access_check_member(sema, match, found->naming_class, object.type, loc))
        return operand_error();
    object = convert_to_base(sema, object, found->naming_class->type, true, loc);
    if (match.found_in) object = convert_to_base(sema, object, match.found_in->type, false, loc);
    return build_field_access(sema, object, match.entity, loc);
}

static bool is_plain_name(const Expr *object) {
    return object->kind == EXPR_LOCAL || object->kind == EXPR_GLOBAL ||
           (object->kind == EXPR_DEREF && object->operand->kind == EXPR_THIS);
}

/* A static member or an enumerator: the object is evaluated nevertheless. */
static Operand sequence_after_object(Sema *sema, Operand object, Operand member) {
    if (member.kind != OPERAND_VALUE || is_plain_name(object.expr)) return member;
    Expr *discarded = operand_discard(sema, object);
    if (!discarded) return operand_error();
    member.expr = expr_make_comma(discarded, member.expr, member.loc);
    return member;
}

/* The class whose member was named. For `E::a` that is the class that declares E, as in GCC. */
static const Entity *get_naming_class(const LookupResult *found) {
    const Entity *entity = lookup_get_entity(found);
    if (found->naming_class || entity->kind != ENTITY_CONSTANT) return found->naming_class;
    return entity_is_member(entity->parent) ? entity->parent->parent : NULL;
}

/* `written` is NULL where the language itself names the member. */
static Operand access_found(Sema *sema, Operand object, LookupResult found, const Syntax *written,
                            Loc loc) {
    Entity *entity = lookup_get_entity(&found);
    const Entity *naming = get_naming_class(&found);
    bool is_related = naming && (naming->type == object.type->unqualified ||
                                 type_is_base_of(sema, naming->type, object.type, loc));
    if (!is_related)
        return report_invalid_expression(sema, loc,
                                         PARTIAL_DIAGNOSTIC(msg_member_of_other_class,
                                                            arg_entity(entity),
                                                            arg_type(object.type)));
    if (entity->kind == ENTITY_FIELD) return access_found_field(sema, object, &found, loc);
    if (entity_is_overloadable(entity)) {
        FunctionSet set = {found,
                           entity->name,
                           {written, sema->env.scope},
                           object,
                           .is_qualified = written && written->id.qualifier};
        return make_overload_set_operand(sema, set, loc);
    }
    if (!access_check_member(sema, found.matches.items[0], found.naming_class, NULL, loc))
        return operand_error();
    return sequence_after_object(sema, object, refer_to_static(sema, written, entity, loc));
}

static bool require_class_object(Sema *sema, Operand object, Loc loc) {
    const Type *type = object.type;
    if (type->kind != TYPE_RECORD) {
        bool needs_arrow = type->kind == TYPE_POINTER && type->pointee->kind == TYPE_RECORD;
        return sema_error(sema, loc,
                          PARTIAL_DIAGNOSTIC(*(needs_arrow ? &msg_dot_on_pointer : &msg_no_members),
                                             arg_type(type)));
    }
    return get_class(type)->state == CLASS_BEING_DEFINED || type_require_complete(sema, type, loc);
}

Operand build_member_access(Sema *sema, Operand object, const Name *name, Loc loc) {
    object = operand_resolve(sema, object);
    if (operand_failed(object) || !require_class_object(sema, object, loc)) return operand_error();
    LookupResult found =
        lookup_in(sema, get_class_entity(object.type), name, ANYWHERE, LOOKUP_ANY, loc);
    if (found.kind == LOOKUP_ERROR) return operand_error();
    if (found.kind != LOOKUP_FOUND)
        return report_invalid_expression(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_no_such_member, arg_name(name), arg_type(object.type)));
    return access_found(sema, object, found, NULL, loc);
}

/* [over.match.oper]: operator-> is applied until it gives a pointer. */
static Operand follow_arrow(Sema *sema, Operand left, CallSite site) {
    const Type *cycle_checkpoint = NULL;
    for (uint64_t count = 1; operand_has_kind(left, TYPE_RECORD) && !sema->language.is_c; ++count) {
        if (left.type == cycle_checkpoint)
            return report_invalid_expression(
                sema, site.loc, PARTIAL_DIAGNOSTIC(msg_arrow_cycle, arg_type(left.type)));
        if (count > sema->context->limits.template_depth)
            return report_invalid_expression(
                sema, site.loc, PARTIAL_DIAGNOSTIC(msg_arrow_too_deep, arg_unsigned(count - 1)));
        if (!(count & (count - 1))) cycle_checkpoint = left.type;
        Operand result;
        OperatorOutcome outcome =
            resolve_operator(sema, TOKEN_ARROW, copy_operands(sema, &left, 1), site, &result);
        if (outcome == OPERATOR_FAILED) return operand_error();
        if (outcome == OPERATOR_BUILTIN) break;
        left = require_result_object(sema, result);
    }
    if (operand_has_kind(left, TYPE_RECORD))
        return report_invalid_expression(
            sema, site.loc, PARTIAL_DIAGNOSTIC(msg_arrow_on_class, arg_type(left.type)));
    left = operand_to_prvalue(sema, left);
    if (operand_failed(left)) return left;
    if (left.type->kind != TYPE_POINTER)
        return report_invalid_expression(
            sema, site.loc, PARTIAL_DIAGNOSTIC(msg_arrow_on_other, arg_type(left.type)));
    return build_builtin_dereference(sema, left, site.loc);
}

static Operand elaborate_object(Sema *sema, const Syntax *left, TokenKind op, CallSite site) {
    const ExpressionState *state = get_expression_state(sema);
    const Operand *probed = sema->env.trap && sema->env.trap == state->probe_trap
                                ? map_get(&state->probed_objects, left)
                                : NULL;
    if (probed) return *probed;
    Operand object = operand_resolve(sema, elaborate_expression(sema, left));
    return op == TOKEN_ARROW ? follow_arrow(sema, object, site) : object;
}

const Type *get_member_access_class(Sema *sema, const Syntax *left, TokenKind op) {
    if (left->kind == SYNTAX_THIS) {
        const Type *pointer = scope_get_this_type(sema->env.scope);
        return pointer ? pointer->pointee : NULL;
    }
    if (syntax_has_unexpanded_pack(sema, left)) return NULL;
    DefinitionCheckKind outer_check = sema->env.definition_check;
    if (sema->env.scope->is_dependent) sema->env.definition_check = CHECK_PARTIAL_INSTANTIATION;
    EvaluationContext outer = sema->env.evaluation;
    sema->env.evaluation = EVALUATION_UNEVALUATED;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    ExpressionState *state = get_expression_state(sema);
    const SfinaeTrap *outer_probe = state->probe_trap;
    state->probe_trap = &trap;
    Operand object = elaborate_object(sema, left, op, (CallSite){sema_loc(sema, left), left->at});
    state->probe_trap = outer_probe;
    if (left->kind != SYNTAX_NAME) {
        map_put(sema->arena, &state->probed_objects, left,
                arena_copy(sema->arena, &object, sizeof object));
        transient_keep(sema);
    }
    sfinae_trap_end(sema, &trap);
    sema->env.evaluation = outer;
    sema->env.definition_check = outer_check;
    return operand_has_kind(object, TYPE_RECORD) ? object.type : NULL;
}

/* The type that the NAME denotes if looked up with this qualifier and object. Reports nothing. */
static const Type *find_named_type(Sema *sema, const Syntax *name, Syntax *qualifier,
                                   const Type *object_type) {
    Syntax *plain = syntax_copy(sema->arena, name);
    plain->flags &= ~SYN_DESTRUCTOR;
    plain->id.qualifier = qualifier;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    LookupResult found = lookup_name(sema, plain, object_type, LOOKUP_QUALIFIER, NULL);
    Entity *entity = lookup_get_entity(&found);
    const Type *type = entity && entity_is_type(entity) ? entity->type : NULL;
    if (entity && (name->flags & SYN_HAS_ARGUMENTS))
        type = get_named_template(entity) ? elaborate_template_type(sema, entity, plain) : NULL;
    return sfinae_trap_end(sema, &trap) && type ? type->unqualified : NULL;
}

/* [basic.lookup.qual.general]: it is enough that one of the lookups finds the type. */
static bool destructor_name_denotes(Sema *sema, const Syntax *name, const Type *type) {
    if (name->id.type) {
        const Syntax *written = name->id.type;
        const Type *denoted =
            (written->kind == SYNTAX_TYPE_ID ? elaborate_type : elaborate_type_name)(sema, written);
        return denoted && denoted->unqualified == type;
    }
    Syntax *qualifier = name->id.qualifier;
    Syntax *outer = qualifier && qualifier->kind == SYNTAX_NAME ? qualifier->id.qualifier : NULL;
    return find_named_type(sema, name, NULL, NULL) == type ||
           find_named_type(sema, name, NULL, type) == type ||
           (outer && find_named_type(sema, name, outer, type) == type) ||
           (qualifier && find_named_type(sema, name, qualifier, type) == type);
}

/* The class that a qualifier before ~ chooses, or else the object's own type. */
static const Type *get_destroyed_type(Sema *sema, const Syntax *qualifier,
                                      const Type *object_type) {
    if (!qualifier) return object_type->unqualified;
    if (object_type->kind != TYPE_RECORD) {
        const Type *scalar = qualifier->kind == SYNTAX_NAME
                                 ? find_named_type(sema, qualifier, qualifier->id.qualifier, NULL)
                                 : NULL;
        if (!scalar || scalar == object_type->unqualified) return object_type->unqualified;
        return sema_error(sema, sema_loc(sema, qualifier),
                          PARTIAL_DIAGNOSTIC(msg_destructor_mismatch, arg_type(scalar))),
               NULL;
    }
    Qualifier named = elaborate_qualifier(sema, qualifier, object_type);
    if (named.type && named.type->kind == TYPE_RECORD) return named.type;
    return named.owner || named.type ? object_type->unqualified : NULL;
}

/* [expr.prim.id.dtor] */
static Operand access_destructor(Sema *sema, Operand object, const Syntax *name, Loc loc) {
    if (!type_is_scalar(object.type) && object.type->kind != TYPE_COMPLEX &&
        !require_class_object(sema, object, loc))
        return operand_error();
    const Type *type = get_destroyed_type(sema, name->id.qualifier, object.type);
    if (!type) return operand_error();
    if (!destructor_name_denotes(sema, name, type))
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_destructor_mismatch, arg_type(type)));
    object = convert_to_base(sema, object, type, true, loc);
    if (operand_failed(object) || !require_destructible(sema, type, loc)) return operand_error();
    BoundCallee bound = {object.expr, .is_virtual = !name->id.qualifier};
    return (Operand){OPERAND_BOUND, .loc = loc,
                     .bound = arena_copy(sema->arena, &bound, sizeof bound)};
}

Operand elaborate_member(Sema *sema, const Syntax *member) {
    const Syntax *name = member->pair.right;
    Loc loc = sema_loc(sema, name);
    Operand object = elaborate_object(sema, member->pair.left, member->op,
                                      (CallSite){sema_loc(sema, member), member->at});
    if (operand_failed(object)) return object;
    if (name->flags & SYN_DESTRUCTOR) return access_destructor(sema, object, name, loc);
    if (!require_class_object(sema, object, sema_loc(sema, member))) return operand_error();
    Qualifier qualifier;
    LookupResult found = lookup_name(sema, name, object.type, LOOKUP_ANY, &qualifier);
    if (found.kind == LOOKUP_FOUND) return access_found(sema, object, found, name, loc);
    if (found.kind == LOOKUP_DEPENDENT)
        return report_invalid_expression(
            sema, loc, PARTIAL_DIAGNOSTIC(msg_name_is_dependent, arg_name(name->name)));
    if (found.kind == LOOKUP_NOT_FOUND)
        report_undeclared(sema, name,
                          qualifier.owner ? qualifier.owner : get_class_entity(object.type));
    return operand_error();
}

static Operand bind_member_function(Sema *sema, Operand object, Operand pointer, Loc loc) {
    const Signature *signature = pointer.type->pointee->signature;
    if (object.type->qualifiers & ~signature->this_qualifiers)
        return report_invalid_expression(sema, loc,
                                         PARTIAL_DIAGNOSTIC(msg_member_pointer_object,
                                                            arg_type(pointer.type),
                                                            arg_type(object.type)));
    bool needs_lvalue = signature->ref == REF_LVALUE && signature->this_qualifiers != QUAL_CONST;
    if (object.category == LVALUE ? signature->ref == REF_RVALUE : needs_lvalue)
        return report_invalid_expression(
            sema, loc,
            PARTIAL_DIAGNOSTIC(msg_member_pointer_category, arg_type(pointer.type),
                               arg_string(needs_lvalue ? "lvalue" : "rvalue")));
    BoundCallee bound = {object.expr, pointer.expr};
    return (Operand){OPERAND_BOUND, .loc = loc,
                     .bound = arena_copy(sema->arena, &bound, sizeof bound)};
}

Operand build_builtin_member_pointer_access(Sema *sema, TokenKind op, Operand left, Operand right,
                                            Loc loc) {
    left = op == TOKEN_ARROW_STAR ? build_builtin_dereference(sema, left, loc)
                                  : operand_resolve(sema, left);
    right = operand_to_prvalue(sema, right);
    if (operand_failed(left) || operand_failed(right)) return operand_error();
    if (right.type->kind != TYPE_MEMBER_POINTER)
        return report_invalid_expression(sema, loc,
                                         PARTIAL_DIAGNOSTIC(msg_not_member_pointer,
                                                            arg_string(token_kind_name(op)),
                                                            arg_type(right.type)));
    const Type *owner = right.type->owner->unqualified;
    if (left.type->unqualified != owner && !type_is_base_of(sema, owner, left.type, loc))
        return report_invalid_expression(sema, loc,
                                         PARTIAL_DIAGNOSTIC(msg_member_pointer_object,
                                                            arg_type(right.type),
                                                            arg_type(left.type)));
    left = convert_to_base(sema, left, owner, true, loc);
    if (operand_failed(left)) return left;
    if (right.type->pointee->kind == TYPE_FUNCTION)
        return bind_member_function(sema, left, right, loc);
    Expr *member =
        expr_new(EXPR_MEMBER_POINTER_ACCESS,
                 type_add_qualifiers(right.type->pointee, left.type->qualifiers), true, loc);
    member->binary.left = left.expr;
    member->binary.right = right.expr;
    return make_operand(member, left.category);
}
