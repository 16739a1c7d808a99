#include "bytecode/ast/program.h"

#include "bytecode/ast/type.h"

static bool is_signed(const Target *target, Basic basic) {
    switch (basic) {
    case BASIC_CHAR: return target->char_is_signed;
    case BASIC_WCHAR: return is_signed(target, target->wchar_underlying);
    case BASIC_SIGNED_CHAR:
    case BASIC_SHORT:
    case BASIC_INT:
    case BASIC_LONG:
    case BASIC_LONG_LONG:
    case BASIC_INT128: return true;
    default: return false;
    }
}

static Type make_basic_type(const Target *target, Basic basic) {
    switch (basic) {
    case BASIC_VOID: return (Type){TYPE_VOID};
    case BASIC_NULLPTR: return (Type){TYPE_NULLPTR};
    case BASIC_BOOL: return (Type){TYPE_BOOL, .width = 1};
    case BASIC_FLOAT: return (Type){TYPE_FLOAT, .format = FLOAT_BINARY32};
    case BASIC_DOUBLE: return (Type){TYPE_FLOAT, .format = FLOAT_BINARY64};
    case BASIC_LONG_DOUBLE: return (Type){TYPE_FLOAT, .format = target->long_double_format};
    case BASIC_FLOAT16: return (Type){TYPE_FLOAT, .format = FLOAT_BINARY16};
    case BASIC_FLOAT128: return (Type){TYPE_FLOAT, .format = FLOAT_BINARY128};
    default:
        return (Type){TYPE_INTEGER, .width = 8 * target->basics[basic].size,
                      .is_signed = is_signed(target, basic)};
    }
}

void program_init(Program *program, Context *context, const Target *target) {
    *program = (Program){.context = context,
                         .target = *target,
                         .arena.memory = &context->memory,
                         .node_arena = &program->arena};
    Type *types = ARENA_ARRAY(&program->arena, Type, BASIC_COUNT);
    for (Basic basic = 0; basic < BASIC_COUNT; ++basic) {
        Type *type = &types[basic];
        *type = make_basic_type(target, basic);
        type->basic = basic;
        type->unqualified = type;
        type->program = program;
        program->basics[basic] = type;
    }
}
