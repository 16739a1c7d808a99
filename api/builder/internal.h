/* internal.h: validation of builder calls before they create typed AST nodes.
 *
 * A public function starts with BUILDER_ENTER, validates and unwraps each handle with a
 * `require_*_handle` function, and ends with a `return_*_handle` function or builder_leave. A
 * failed check calls builder_fail, which longjmps to BUILDER_ENTER, so a function must not modify a
 * declaration before its last check. `role` names an argument in the message: "the left
 * operand". */
#ifndef API_BUILDER_INTERNAL_H
#define API_BUILDER_INTERNAL_H

#include "api/handles.h"
#include "cxeval/builder.h"

#include "api/builder/messages.def"

/* The enclosing function, loop or switch that a tree requires. A node's requirements are the union
 * of its children's. */
typedef struct TreeRequirements {
    uint64_t node_count;
    const Function *function; /* the function whose parameters, `this` or result it uses */
    const Type *case_type;    /* the type of its case labels not yet enclosed in a switch */
    bool has_break, has_continue, has_case, has_return;
} TreeRequirements;

struct cx_expr {
    Expr *node;
    const cx_builder *builder;
    TreeRequirements requirements;
    bool is_new_local;
};

struct cx_stmt {
    Stmt *node;
    const cx_builder *builder;
    TreeRequirements requirements;
    bool is_used;
};

typedef struct BuilderCall {
    ApiCall api;
    const char *name;
    struct BuilderCall *outer;
    Arena *outer_nodes; /* the program's node_arena before the call */
    bool has_failed;
} BuilderCall;

struct cx_builder {
    cx_context *context;
    Program *program;
    Arena arena;
    ArenaMark retained; /* nodes before this mark belong to definitions and are not freed */
    Loc loc;
    StringBuffer error;
    bool is_borrowed; /* passed to a native function, which may not clear or free it */
    BuilderCall *call;
    TreeRequirements requirements; /* union over the handles used by the current call */
};

/* The host's callbacks for a function or global that a builder declared. */
typedef struct HostDeclaration {
    Supplier supplier; /* must be the first member */
    cx_context *context;
    cx_function_supplier supply_function;
    cx_global_supplier supply_global;
    void *user;
} HostDeclaration;

/* Enters a builder call. The enclosing function returns `failure` if `builder` is NULL or in the
 * error state, or when a later check fails. */
#define BUILDER_ENTER(builder, failure)                                                        \
    BuilderCall builder_call;                                                                  \
    if (!(builder) || (builder)->error.length) return failure;                                 \
    if (setjmp(builder_call.api.escape) || !builder_enter(builder, &builder_call, __func__)) { \
        builder_unwind_call(builder, &builder_call);                                           \
        return failure;                                                                        \
    }

void builder_init(cx_builder *builder, cx_context *context);
void builder_release(cx_builder *builder);
bool builder_enter(cx_builder *builder, BuilderCall *call, const char *name);
cx_status builder_leave(cx_builder *builder);
void builder_unwind_call(cx_builder *builder, const BuilderCall *call);
/* The status of a call on `builder` that failed: CX_NO_MEMORY or CX_INVALID_ARGUMENT. */
cx_status builder_get_failure_status(const cx_builder *builder);
_Noreturn void builder_fail(cx_builder *builder, const PartialDiagnostic *partial);
/* Extends the lifetime of every node created so far to that of the context. */
void builder_retain_nodes(cx_builder *builder);

const cx_type *return_type_handle(cx_builder *builder, const Type *type);
cx_expr *return_expr_handle(cx_builder *builder, Expr *node);
cx_stmt *return_stmt_handle(cx_builder *builder, Stmt *node);

void require_non_null(cx_builder *builder, const void *pointer, const char *role);
/* `items` may be NULL if `count` is 0. */
void require_list(cx_builder *builder, const void *items, size_t count, const char *role);
void require_flags(cx_builder *builder, cx_flags flags, cx_flags accepted);
void require_number(cx_builder *builder, bool is_valid, uint64_t number, const char *what);
/* Fails unless `holds`. `expected` describes the condition in the message: "an integer". */
void require_kind(cx_builder *builder, bool holds, const Type *type, const char *role,
                  const char *expected);
/* `type` must be an integer or enumeration type. */
void require_integral(cx_builder *builder, const Type *type, const char *role);
void require_type(cx_builder *builder, const Type *type, const Type *expected, const char *role);
/* `type` must be a complete object type. */
void require_object(cx_builder *builder, const Type *type, const char *role);
/* The declaration with `origin` must come from a builder, not from source text. */
void require_host_declared(cx_builder *builder, const Origin *origin, const Name *name);
/* The trees used by this call must be valid in `function`, outside any loop or switch. If
 * `function` is NULL they may belong to any function, but must contain no return statement. */
void require_self_contained(cx_builder *builder, const Function *function);
void require_enclosing_function(cx_builder *builder, const Function *function);

/* Returns NULL if `name` is NULL. */
const Name *intern_optional_name(cx_builder *builder, const char *name);
const Type *require_type_handle(cx_builder *builder, const cx_type *handle, const char *role);
Record *require_record_handle(cx_builder *builder, const cx_type *handle, const char *role);
/* Returns the record that owns the member. */
Record *require_member_handle(cx_builder *builder, const cx_member *handle);
Function *require_function_handle(cx_builder *builder, const cx_function *handle, const char *role);
Global *require_global_handle(cx_builder *builder, const cx_global *handle);
Stmt *require_stmt_handle(cx_builder *builder, cx_stmt *handle, const char *role);
StmtList require_stmt_handles(cx_builder *builder, cx_stmt *const *handles, size_t count);

/* These accept, in order: any expression; a prvalue; a prvalue of `type`; a glvalue. */
Expr *require_expr_handle(cx_builder *builder, const cx_expr *handle, const char *role);
Expr *require_value_handle(cx_builder *builder, const cx_expr *handle, const char *role);
Expr *require_typed_value_handle(cx_builder *builder, const cx_expr *handle, const Type *type,
                                 const char *role);
Expr *require_place_handle(cx_builder *builder, const cx_expr *handle, const char *role);
/* Returns an initializer for an object or reference of `type`. */
Expr *require_initializer_handle(cx_builder *builder, const cx_expr *handle, const Type *type,
                                 const char *role);
/* Converts a value or place of type `record`, or of a derived class, to a glvalue of `record`. */
Expr *require_object_handle(cx_builder *builder, const cx_expr *handle, const Record *record);
/* Returns the object argument for a call to a member function of `owner` with type `method`. */
Expr *require_receiver_handle(cx_builder *builder, const cx_expr *handle, const Record *owner,
                              const Type *method);
Expr *require_argument_handle(cx_builder *builder, const Signature *signature,
                              const cx_expr *handle, size_t index);
void require_argument_count(cx_builder *builder, DiagnosticArg callee, const Signature *signature,
                            size_t count);
/* `handle` must be an undeclared local from cx_expr_local. Marks it as declared. */
Local *require_new_local_handle(cx_builder *builder, cx_expr *handle, const char *role);

Expr *convert_to_value(cx_builder *builder, Expr *expr, const char *role);
Expr *require_addressable(cx_builder *builder, Expr *place, const char *role);
BasePath require_base_path(cx_builder *builder, const Record *derived, const Record *base);
void require_no_virtual_base(cx_builder *builder, const Type *type, const char *consequence);

const Type *build_array_type(cx_builder *builder, const Type *element, uint64_t length);
/* Declares a function and its parameters, with an origin that require_host_declared accepts. */
Function *declare_host_function(cx_builder *builder, FunctionKind kind, const Name *name,
                                const Type *type, Record *owner,
                                const char *const *parameter_names);
HostDeclaration *declare_host_origin(cx_builder *builder, Origin *origin);
void require_incomplete_record(cx_builder *builder, const Record *record);
void require_undefined(cx_builder *builder, const Function *function);

#endif
