/* The bytecode verifier, on code written by hand. */
#include "bytecode/code.h"
#include "tests/unit/program_fixture.h"

enum { LOCALS = 2, FRAME_SLOTS = 6, MOST_INSTRS = 8 };

static const char *find_violation(void **state, bool is_baseline, const Instr *instrs,
                                  uint32_t count) {
    static const InstrMetadata nowhere[MOST_INSTRS];
    Program *program = *state;
    Code code = {instrs, count, .operands_start = LOCALS, .frame_slots = FRAME_SLOTS,
                 .metadata = is_baseline ? nowhere : NULL};
    uint32_t at;
    const char *violation = code_verify(&program->arena, &code, &at);
    return violation ? violation : "";
}

#define assert_violation(is_baseline, violation, ...)                              \
    assert_string_equal(find_violation(state, is_baseline, (Instr[]){__VA_ARGS__}, \
                                       COUNT_OF(((Instr[]){__VA_ARGS__}))),        \
                        violation)

static void valid_code_passes(void **state) {
    assert_violation(true, "", {OPC_Get, .to = 2}, {OPC_Const, .to = 3},
                     {OPC_Xor, .to = 2, .a = 2, .b = 3}, {OPC_Return1, .a = 2});
}

static void only_baseline_code_follows_stack_discipline(void **state) {
    assert_violation(false, "", {OPC_Xor, .to = 5, .a = 1}, {OPC_Return1, .a = 5});
    assert_violation(true, "inputs are not on top of the stack", {OPC_Xor, .to = 5, .a = 1},
                     {OPC_Return1, .a = 5});
    assert_violation(true, "result is not on top of the stack", {OPC_Const, .to = 3}, {OPC_Return});
}

static void inputs_are_whole_values(void **state) {
    assert_violation(true, "inputs are not on top of the stack", {OPC_Const2, .to = 2},
                     {OPC_Return1, .a = 3});
    assert_violation(true, "inputs are not on top of the stack", {OPC_Const, .to = 2},
                     {OPC_Const, .to = 3}, {OPC_Return2, .a = 2});
}

static void operands_are_in_the_frame(void **state) {
    assert_violation(false, "result slot out of range", {OPC_Const2, .to = FRAME_SLOTS - 1},
                     {OPC_Return});
    assert_violation(false, "input slot out of range", {OPC_Return1, .a = -1});
    assert_violation(true, "input slot out of range", {OPC_Get, .to = 2, .a = LOCALS},
                     {OPC_Return});
}

static void control_stays_in_the_code(void **state) {
    assert_violation(false, "invalid fallthrough", {OPC_Const});
    assert_violation(false, "invalid jump target", {OPC_Jump, .jump = 1});
    assert_violation(true, "jump in the wrong direction", {OPC_Jump});
    assert_violation(false, "too few Case instructions", {OPC_Switch, .cases = &(CaseTable){2}},
                     {OPC_Case, .jump = 1}, {OPC_Return});
}

static void merging_paths_have_equal_stacks(void **state) {
    assert_violation(true, "stack mismatch at a merge point", {OPC_Get, .to = 2},
                     {OPC_JumpIf, .a = 2, .jump = 2}, {OPC_Const, .to = 2}, {OPC_Return});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(valid_code_passes),
        PROGRAM_TEST(only_baseline_code_follows_stack_discipline),
        PROGRAM_TEST(inputs_are_whole_values),
        PROGRAM_TEST(operands_are_in_the_frame),
        PROGRAM_TEST(control_stays_in_the_code),
        PROGRAM_TEST(merging_paths_have_equal_stacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
