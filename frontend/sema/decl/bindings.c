/* bindings.c: names for the parts of an unnamed variable: structured bindings, [dcl.struct.bind],
 * and the members of an anonymous union, [class.union.anon]. */
#include "frontend/sema/decl/internal.h"
#include "frontend/sema/expr/constant.h"
#include "frontend/sema/name/search.h"
#include "frontend/sema/stmt/statement.h"
#include "frontend/sema/template/deduce.h"
#include "frontend/sema/template/template.h"

static const Name *format_binding_label(Sema *sema, const Syntax *bindings) {
    StringBuffer text = {.memory = &sema->context->memory};
    string_buffer_append_char(&text, '[');
    FOR_SYNTAX (name, bindings->operand)
        string_buffer_format(&text, "%s%s", name->name->text, name->next ? ", " : "");
    string_buffer_append_char(&text, ']');
    const Name *label = sema_intern_name(sema, string_buffer_c_str(&text));
    string_buffer_free(&text);
    return label;
}

Entity *declare_decomposed(Sema *sema, const DeclaratorInfo *declared) {
    Loc loc = get_declared_loc(sema, declared);
    const Syntax *written = declared->specifiers->specifiers.type;
    SyntaxFlags forbidden = SYN_TYPEDEF | SYN_EXTERN | SYN_REGISTER | SYN_MUTABLE | SYN_INLINE |
                            SYN_VIRTUAL | SYN_EXPLICIT | SYN_FRIEND | SYN_CONSTEVAL;
    if (!specifiers_forbid(sema, declared->specifiers, forbidden, "a structured binding", loc))
        return NULL;
    if (!written || written->kind != SYNTAX_PLACEHOLDER || written->op != TOKEN_AUTO ||
        type_without_reference(declared->type)->kind != TYPE_TERM)
        return sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_binding_type)), NULL;
    return variable_new(sema, format_binding_label(sema, declared->declarator->declarator.name),
                        declared->type, declared->specifiers->flags, declared->at);
}

typedef enum Protocol { BY_ELEMENTS, BY_GET, BY_MEMBERS } Protocol;

typedef struct Decomposition {
    Sema *sema;
    Entity *variable;
    const Type *type; /* E */
    Loc loc;
    Protocol protocol;
    uint64_t size;
    EntityList members;
} Decomposition;

static bool report_cannot_decompose(const Decomposition *decomposition, const char *why) {
    return sema_error(
        decomposition->sema, decomposition->loc,
        PARTIAL_DIAGNOSTIC(msg_cannot_decompose, arg_type(decomposition->type), arg_string(why)));
}

/* The member `name` of std::`trait`<[index,] E>, if that is a complete class. */
static Entity *find_trait_member(const Decomposition *decomposition, const char *trait, Expr *index,
                                 const char *name) {
    Sema *sema = decomposition->sema;
    Entity *template_entity = lookup_std(sema, trait);
    if (!template_entity || !entity_is_template(template_entity, TEMPLATE_CLASS)) return NULL;
    TermList arguments = {0};
    if (index) vec_push(sema->arena, &arguments, term_make_value(sema, index));
    vec_push(sema->arena, &arguments, term_make_type(sema, decomposition->type));
    const Type *type = template_apply(sema, template_entity, arguments, decomposition->loc);
    if (!type || !type_try_complete(sema, type, decomposition->loc)) return NULL;
    LookupResult found = lookup_in(sema, get_class_entity(type), sema_intern_name(sema, name),
                                   ANYWHERE, LOOKUP_ANY, decomposition->loc);
    return lookup_get_entity(&found);
}

static bool read_tuple_size(Decomposition *decomposition, Entity *value) {
    Sema *sema = decomposition->sema;
    if (value->kind != ENTITY_VARIABLE && value->kind != ENTITY_CONSTANT)
        return report_cannot_decompose(decomposition,
                                       "the value of its std::tuple_size is not a constant");
    Expr *size = convert_for_constant(sema, build_entity_reference(sema, value, decomposition->loc),
                                      type_get_size_t(sema->program));
    if (size) size = require_constant(sema, size, "tuple size");
    if (size) decomposition->size = size->kind == EXPR_INTEGER ? (uint64_t)size->integer : 0;
    decomposition->protocol = BY_GET;
    return size != NULL;
}

static bool gather_members(Decomposition *decomposition, const Entity *class_entity,
                           uint64_t walk) {
    if (!class_mark_visited(class_entity, walk)) return true;
    const Class *class_ = class_entity->class_;
    bool has_earlier = decomposition->members.count > 0;
    for (uint32_t i = 0; i < class_->fields.count; ++i) {
        Entity *field = class_->fields.items[i];
        if (field_is_padding(field->field.node)) continue;
        if (!field->name)
            return report_cannot_decompose(decomposition, "it has an anonymous member");
        if (has_earlier)
            return report_cannot_decompose(decomposition, "its members are not all in one class");
        vec_push(decomposition->sema->arena, &decomposition->members, field);
    }
    for (uint32_t i = 0; i < class_->bases.count; ++i)
        if (!gather_members(decomposition, get_base_class_entity(&class_->bases.items[i]), walk))
            return false;
    return true;
}

static bool choose_protocol(Decomposition *decomposition) {
    const Type *type = decomposition->type;
    if (!type_require_complete(decomposition->sema, type, decomposition->loc)) return false;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX) {
        decomposition->size = type->kind == TYPE_ARRAY ? type->length : 2;
        return true;
    }
    Entity *tuple_size = find_trait_member(decomposition, "tuple_size", NULL, "value");
    if (tuple_size) return read_tuple_size(decomposition, tuple_size);
    if (type->kind != TYPE_RECORD)
        return report_cannot_decompose(decomposition, "it is no array or class");
    if (type->record->is_union) return report_cannot_decompose(decomposition, "it is a union");
    if (get_class(type)->lambda)
        return report_cannot_decompose(decomposition, "it is a closure type");
    decomposition->protocol = BY_MEMBERS;
    if (!gather_members(decomposition, get_class_entity(type), begin_walk(decomposition->sema)))
        return false;
    decomposition->size = decomposition->members.count;
    return true;
}

static bool takes_index(Sema *sema, Entity *get) {
    if (!entity_is_template(get, TEMPLATE_FUNCTION)) return false;
    const Entity *pattern = template_get_function_pattern(sema, get);
    const Scope *scope = pattern ? pattern->callable->source.declaration.scope : NULL;
    while (scope && scope->kind != SCOPE_TEMPLATE) scope = scope->parent;
    const Syntax *first = scope && scope->head.syntax ? scope->head.syntax->head.parameters : NULL;
    return first && first->kind == SYNTAX_PARAMETER;
}

/* `get<index>`, with the index bound to a name of its own. */
static ScopedSyntax make_get_template_id(Sema *sema, Expr *index, TokenIndex at) {
    Entity *constant = entity_new(sema, ENTITY_CONSTANT, sema_intern_name(sema, "(index)"), at);
    constant->type = index->type;
    constant->constant.value = index;
    Scope *scope = scope_new(sema, SCOPE_BLOCK, sema->env.scope, NULL);
    scope_bind(sema, scope, constant->name, constant)->visible_from = 0;
    Syntax *name = syntax_new(sema->arena, SYNTAX_NAME, at);
    name->name = sema_intern_name(sema, "get");
    name->flags = SYN_HAS_ARGUMENTS;
    name->id.arguments = syntax_new(sema->arena, SYNTAX_NAME, at);
    name->id.arguments->name = constant->name;
    return (ScopedSyntax){name, scope};
}

static Operand call_get(const Decomposition *decomposition, Expr *index, TokenIndex at) {
    Sema *sema = decomposition->sema;
    Operand object = build_entity_reference(sema, decomposition->variable, decomposition->loc);
    if (operand_failed(object)) return object;
    if (decomposition->variable->type->kind != TYPE_LVALUE_REFERENCE) object.category = XVALUE;
    FunctionSet *set = ARENA_NEW(sema->arena, FunctionSet);
    set->name_syntax = make_get_template_id(sema, index, at);
    set->name = set->name_syntax.syntax->name;
    set->requires_adl = true;
    LookupResult members = {0};
    if (decomposition->type->kind == TYPE_RECORD)
        members = lookup_in(sema, get_class_entity(decomposition->type), set->name, ANYWHERE,
                            LOOKUP_ANY, decomposition->loc);
    for (uint32_t i = 0; i < members.matches.count; ++i)
        set->requires_adl &= !takes_index(sema, members.matches.items[i].entity);
    OperandList args = {0};
    if (set->requires_adl) {
        vec_push(sema->arena, &args, object);
    } else {
        set->found = members;
        set->object = object;
    }
    Operand callee = {OPERAND_FUNCTIONS, .loc = decomposition->loc, .functions = set};
    return call_operand(sema, callee, args, (CallSite){decomposition->loc, at, true});
}

static Expr *make_variable_reference(const Entity *variable, Loc loc) {
    const Variable *info = variable->variable;
    return info->local ? expr_make_local(info->local, loc) : expr_make_global(info->global, loc);
}

static SyntaxFlags get_storage_flags(const Variable *variable) {
    const Global *global = variable->global;
    return (variable->is_constexpr ? SYN_CONSTEXPR : 0) |
           (variable->is_constinit ? SYN_CONSTINIT : 0) | (global ? SYN_STATIC : 0) |
           (global && global->is_thread_local ? SYN_THREAD_LOCAL : 0);
}

static bool bind_by_get(const Decomposition *decomposition, Entity *binding, Expr *index) {
    Sema *sema = decomposition->sema;
    const Entity *element = find_trait_member(decomposition, "tuple_element", index, "type");
    if (!element || !entity_is_type(element) || element->type->kind == TYPE_VOID)
        return report_cannot_decompose(decomposition,
                                       "std::tuple_element gives no type for one of its elements");
    Operand value = call_get(decomposition, index, binding->at);
    if (operand_failed(value)) return false;
    const Type *reference = value.category == LVALUE ? type_get_lvalue_reference(element->type)
                                                     : type_get_rvalue_reference(element->type);
    Entity *variable =
        variable_new(sema, binding->name, reference,
                     get_storage_flags(decomposition->variable->variable), binding->at);
    if (!variable_define(sema, variable, make_initializer(sema, INIT_COPY, value), NULL))
        return false;
    binding->type = element->type;
    binding->binding.variable = variable;
    binding->binding.path = make_variable_reference(variable, decomposition->loc);
    return true;
}

static bool bind_to_member(const Decomposition *decomposition, Entity *binding, Entity *field) {
    Sema *sema = decomposition->sema;
    FoundDecl match = {field, field->parent, field->access};
    if (!access_check_member(sema, match, get_class_entity(decomposition->type),
                             decomposition->type, decomposition->loc))
        return false;
    Operand object =
        make_operand(make_variable_reference(decomposition->variable, decomposition->loc), LVALUE);
    Operand member = build_field_access(sema, object, field, decomposition->loc);
    if (operand_failed(member)) return false;
    binding->type = type_is_reference(field->type) ? field->type : member.type;
    binding->binding.path = member.expr;
    return true;
}

static Entity *create_binding(const Decomposition *decomposition, const Syntax *name,
                              uint64_t position) {
    Sema *sema = decomposition->sema;
    Entity *binding = entity_new(sema, ENTITY_BINDING, name->name, name->at);
    binding->dependence = decomposition->variable->dependence;
    binding->binding.variable = decomposition->variable;
    Expr *index = expr_make_integer(type_get_size_t(sema->program), position, decomposition->loc);
    if (decomposition->protocol == BY_GET)
        return bind_by_get(decomposition, binding, index) ? binding : NULL;
    if (decomposition->protocol == BY_MEMBERS)
        return bind_to_member(decomposition, binding, decomposition->members.items[position])
                   ? binding
                   : NULL;
    binding->binding.path =
        expr_make_element(make_variable_reference(decomposition->variable, decomposition->loc),
                          index, decomposition->loc);
    binding->type = binding->binding.path->type;
    return binding;
}

static Entity *create_binding_pack(const Decomposition *decomposition, const Syntax *name,
                                   uint64_t first, uint64_t count) {
    Entity *pack = entity_new(decomposition->sema, ENTITY_PACK, name->name, name->at);
    for (uint64_t i = 0; i < count; ++i) {
        if (!sema_can_recurse(decomposition->sema, decomposition->loc))
            return NULL; /* checks the memory limit */
        Entity *element = create_binding(decomposition, name, first + i);
        if (!element) return NULL;
        vec_push(decomposition->sema->arena, &pack->pack.elements, element);
    }
    return pack;
}

static bool check_count(const Decomposition *decomposition, const Syntax *names) {
    uint32_t count = 0, packs = 0;
    FOR_SYNTAX (name, names) ++*(name->flags & SYN_PACK ? &packs : &count);
    if (packs && !is_templated_scope(decomposition->sema->env.scope))
        return report_cannot_decompose(decomposition, "only a template can declare a pack");
    if (packs > 1)
        return report_cannot_decompose(decomposition, "only one of the names may be a pack");
    if (packs ? count <= decomposition->size : count == decomposition->size) return true;
    return sema_error(decomposition->sema, decomposition->loc,
                      PARTIAL_DIAGNOSTIC(msg_binding_count, arg_type(decomposition->type),
                                         arg_unsigned(decomposition->size), arg_unsigned(count)));
}

/* Without a reference, an array is copied instead of decaying. */
static bool define_decomposed_variable(Sema *sema, Entity *variable, Initializer initializer) {
    if (variable->is_invalid) return false;
    Operand source = initializer.args.count == 1 ? initializer.args.items[0] : operand_error();
    if (source.kind == OPERAND_LIST && initializer.style == INIT_DIRECT_LIST &&
        source.list->elements.count == 1)
        source = source.list->elements.items[0];
    if (source.kind != OPERAND_VALUE || source.type->kind != TYPE_ARRAY ||
        type_is_reference(variable->type))
        return variable_define(sema, variable, initializer, NULL);
    variable_set_type(variable, type_add_qualifiers(source.type, variable->type->qualifiers));
    if (source.category == PRVALUE) return variable_define_from_value(sema, variable, source.expr);
    InitStyle style = initializer.style == INIT_COPY ? INIT_COPY : INIT_DIRECT;
    return variable_define_from_value(sema, variable,
                                      initialize_array_from(sema, variable->type, source, style));
}

static void bind_in_declaration_scope(Sema *sema, Entity *entity) {
    Scope *decl_scope = scope_get_declaration_target(sema->env.scope);
    if (check_name_is_free(sema, decl_scope, entity, entity_get_loc(sema, entity)))
        scope_bind(sema, decl_scope, entity->name, entity);
}

static bool build_condition_before_bindings(const Decomposition *decomposition) {
    Sema *sema = decomposition->sema;
    Body *body = sema->env.body;
    if (!body || !body->condition_converter || decomposition->protocol != BY_GET) return true;
    Expr *value = body->condition_converter(
        sema, build_entity_reference(sema, decomposition->variable, decomposition->loc));
    body->condition_variable = declare_unnamed_variable(
        sema, "(condition)", value ? value->type : sema_get_basic_type(sema, BASIC_BOOL),
        decomposition->variable->at);
    body->condition_variable->is_invalid =
        !variable_define_from_value(sema, body->condition_variable, value);
    return value != NULL;
}

void define_structured_binding(Sema *sema, Entity *variable, const Syntax *declarator,
                               Initializer initializer) {
    const Syntax *names = declarator->declarator.name->operand;
    Decomposition decomposition = {sema, variable, .loc = entity_get_loc(sema, variable)};
    bool is_valid = define_decomposed_variable(sema, variable, initializer);
    if (is_valid) decomposition.type = type_without_reference(variable->type);
    is_valid = is_valid && choose_protocol(&decomposition) && check_count(&decomposition, names) &&
               build_condition_before_bindings(&decomposition);
    uint64_t position = 0;
    FOR_SYNTAX (name, names) {
        bool is_pack = name->flags & SYN_PACK;
        uint64_t count = is_pack ? decomposition.size + 1 - syntax_count_list(names) : 1;
        Entity *entity = !is_valid ? NULL
                         : is_pack ? create_binding_pack(&decomposition, name, position, count)
                                   : create_binding(&decomposition, name, position);
        position += count;
        if (!entity) {
            is_valid = false;
            entity = entity_new(sema, is_pack ? ENTITY_PACK : ENTITY_BINDING, name->name, name->at);
            entity->is_invalid = true;
        }
        bind_in_declaration_scope(sema, entity);
    }
}

static void bind_variant_members(Sema *sema, Entity *variable, Expr *object) {
    const Class *class_ = get_class(object->type);
    for (uint32_t i = 0; i < class_->fields.count; ++i) {
        const Entity *field = class_->fields.items[i];
        if (field_is_padding(field->field.node)) continue;
        Expr *path = expr_make_field(object, field->field.node, entity_get_loc(sema, field));
        if (!field->name) {
            bind_variant_members(sema, variable, path);
            continue;
        }
        Entity *binding = entity_new(sema, ENTITY_BINDING, field->name, field->at);
        binding->type = path->type;
        binding->binding.variable = variable;
        binding->binding.path = path;
        bind_in_declaration_scope(sema, binding);
    }
}

void declare_anonymous_union(Sema *sema, const Syntax *specifiers, const Type *type) {
    const Scope *decl_scope = scope_get_declaration_target(sema->env.scope);
    Loc loc = sema_loc(sema, specifiers);
    bool is_in_unnamed =
        decl_scope->entity && decl_scope->entity->parent && !decl_scope->entity->name;
    if (decl_scope->kind == SCOPE_NAMESPACE && !is_in_unnamed && !(specifiers->flags & SYN_STATIC))
        sema_error(sema, loc, PARTIAL_DIAGNOSTIC(msg_anonymous_union_static));
    check_anonymous_class(sema, get_class_entity(type), specifiers->specifiers.type);
    get_class(type)->is_anonymous = true;
    Entity *variable = variable_new(sema, sema_intern_name(sema, "(anonymous union)"), type,
                                    specifiers->flags, specifiers->at);
    variable_define(sema, variable, (Initializer){.style = INIT_DEFAULT, .loc = loc}, NULL);
    bind_variant_members(sema, variable, make_variable_reference(variable, loc));
}
