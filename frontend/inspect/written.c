#include "frontend/inspect/written.h"

#include "frontend/lex/literal.h"
#include "frontend/sema/name/lookup.h"

static Written *written_new(Sema *sema, WrittenKind kind, const Type *type) {
    Written *written = ARENA_NEW(sema->arena, Written);
    *written = (Written){kind, type};
    return written;
}

static const char *get_tag_text(Sema *sema, const Syntax *attribute) {
    TokenRange range = attribute->operand ? attribute->operand->range : (TokenRange){0};
    for (TokenIndex at = range.begin; at < range.end; ++at)
        if (sema_token(sema, at)->kind != TOKEN_STRING) return NULL;
    LiteralReader reader = {sema->context, &sema->program->target, sema->language, sema->arena};
    StringLiteral string;
    bool is_read =
        range.begin < range.end && literal_read_string(&reader, sema_token(sema, range.begin),
                                                       range.end - range.begin, &string);
    return is_read && string.element == BASIC_CHAR ? string.units : NULL;
}

/* Adds the attributes called `name` that lie in the token range `within`. */
static void add_tags(Sema *sema, Written *written, const Syntax *attributes, const char *name,
                     TokenRange within) {
    FOR_SYNTAX (attribute, attributes) {
        bool is_expected = name_is(attribute->name, name) && attribute->at >= within.begin &&
                           attribute->at < within.end;
        const char *text = is_expected ? get_tag_text(sema, attribute) : NULL;
        if (text) vec_push(sema->arena, &written->tags, text);
    }
}

static void add_declared_tags(Sema *sema, Written *written, const Lazy *source, const char *name,
                              TokenRange within) {
    if (source->specifiers)
        add_tags(sema, written, source->specifiers->specifiers.attributes, name, within);
    if (source->declarator)
        add_tags(sema, written, source->declarator->declarator.attributes, name, within);
}

static Entity *find_alias(Sema *sema, const Syntax *name, Scope *scope) {
    if (!name || name->kind != SYNTAX_NAME || (name->flags & SYN_HAS_ARGUMENTS)) return NULL;
    Environment saved = sema->env;
    SfinaeTrap trap;
    Qualifier qualifier;
    sema->env.scope = scope;
    sfinae_trap_begin(sema, &trap);
    LookupResult found = lookup_name(sema, name, NULL, LOOKUP_ANY, &qualifier);
    sema->env = saved;
    Entity *entity = lookup_get_entity(&found);
    return entity && entity->kind == ENTITY_ALIAS ? entity : NULL;
}

static const Name *get_tag_name(const Type *type, const Syntax *named) {
    if (named && (named->kind == SYNTAX_CLASS || named->kind == SYNTAX_ENUM) && !named->tag.name)
        return NULL;
    return type->kind == TYPE_RECORD ? type->record->name
           : type->kind == TYPE_ENUM ? type->enumeration->name
                                     : NULL;
}

/* An array's qualifiers are recorded on its element type. */
static Written *make_written_leaf(Sema *sema, const Type *type, const Syntax *named) {
    Written *written = written_new(sema, WRITTEN_TYPE, type);
    written->name = get_tag_name(type, named);
    written->qualifiers = type->kind == TYPE_ARRAY ? QUAL_NONE : type->qualifiers;
    return written;
}

static const Written *recover_specifiers(Sema *sema, const Lazy *source, const Type *type) {
    const Syntax *named = source->specifiers ? source->specifiers->specifiers.type : NULL;
    const Written *declared =
        written_from_declaration(sema, find_alias(sema, named, source->scope));
    if (!declared || declared->type->unqualified != type->unqualified)
        return make_written_leaf(sema, type, named);
    Written *use = written_new(sema, WRITTEN_ALIAS, type);
    use->inner = declared;
    use->qualifiers = type->qualifiers & ~declared->type->qualifiers;
    return use;
}

static const Written *recover_type(Sema *sema, const Lazy *source, const Type *type);

static void add_parameters(Sema *sema, Written *function, const Syntax *parameters, Scope *scope) {
    const Signature *signature = function->type->signature;
    if (syntax_count_list(parameters) != signature->param_count) return;
    FOR_SYNTAX (parameter, parameters) {
        Lazy source = {parameter->typed.specifiers, parameter->typed.declarator, scope};
        vec_push(sema->arena, &function->parameters,
                 recover_type(sema, &source, signature->params[function->parameters.count]));
    }
}

/* The type that derivation `step` was applied to; NULL if `step` cannot have produced `type`. */
static const Type *get_underived_type(const Syntax *step, const Type *type) {
    if (type->kind == TYPE_FUNCTION)
        return step->kind == SYNTAX_FUNCTION ? type->signature->result : NULL;
    if (type->kind == TYPE_ARRAY) return step->kind == SYNTAX_ARRAY ? type->element : NULL;
    bool is_pointer =
        type->kind == TYPE_POINTER && (step->kind == SYNTAX_POINTER || step->kind == SYNTAX_ARRAY);
    return is_pointer || (type_is_reference(type) && step->kind == SYNTAX_REFERENCE) ? type->pointee
                                                                                     : NULL;
}

/* The last derivation is the outermost, so the tree is built from the end of their list. */
static const Written *recover_type(Sema *sema, const Lazy *source, const Type *type) {
    VEC(const Syntax *) steps = {0};
    FOR_SYNTAX (step, source->declarator ? source->declarator->declarator.derivations : NULL)
        vec_push(sema->arena, &steps, step);
    const Written *outermost = NULL, **link = &outermost;
    while (steps.count) {
        const Syntax *step = vec_pop(&steps);
        Written *written = make_written_leaf(sema, type, NULL);
        *link = written;
        link = &written->inner;
        if (!(type = get_underived_type(step, type))) return outermost;
        if (step->kind == SYNTAX_FUNCTION)
            add_parameters(sema, written, step->function.parameters, source->scope);
        if (step->kind != SYNTAX_POINTER) continue;
        written->is_restricted = (step->flags & SYN_RESTRICT) != 0;
        add_declared_tags(sema, written, source, "btf_type_tag",
                          (TokenRange){steps.count ? vec_last(&steps)->at : 0, step->at});
    }
    *link = recover_specifiers(sema, source, type);
    return outermost;
}

const Written *written_from_declaration(Sema *sema, Entity *entity) {
    if (!entity || !entity->declaration_syntax || !entity->type ||
        context_stack_is_low(sema->context))
        return NULL;
    Written *written = map_get(&sema->inspection.written_declarations, entity);
    if (written) return written;
    WrittenKind kind = entity->kind == ENTITY_ALIAS      ? WRITTEN_TYPEDEF
                       : entity->kind == ENTITY_VARIABLE ? WRITTEN_VARIABLE
                       : entity->kind == ENTITY_FIELD    ? WRITTEN_FIELD
                                                         : WRITTEN_DEFINITION;
    written = written_new(sema, kind, entity->type);
    written->name = entity->name;
    if (kind == WRITTEN_DEFINITION) {
        add_tags(sema, written, entity->declaration_syntax->specifiers->tag.attributes,
                 "btf_decl_tag", (TokenRange){0, ANYWHERE});
    } else {
        add_declared_tags(sema, written, entity->declaration_syntax, "btf_decl_tag",
                          (TokenRange){0, ANYWHERE});
        written->inner = recover_type(sema, entity->declaration_syntax, entity->type);
    }
    map_put(sema->arena, &sema->inspection.written_declarations, entity, written);
    return written;
}

const Written *written_from_name(Sema *sema, TokenRange range) {
    const Token *token = sema_token(sema, range.begin);
    if (range.end != range.begin + 1 || token->kind != TOKEN_IDENTIFIER) return NULL;
    SfinaeTrap trap;
    sfinae_trap_begin(sema, &trap);
    LookupResult found =
        lookup_in(sema, sema->global_namespace, token->spelling, ANYWHERE, LOOKUP_ANY, token->loc);
    sfinae_trap_end(sema, &trap);
    Entity *entity = lookup_get_entity(&found);
    return entity && entity->kind != ENTITY_CLASS ? written_from_declaration(sema, entity) : NULL;
}
