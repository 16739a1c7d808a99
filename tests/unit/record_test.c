/* Records: layout, bases and final overriders. */
#include "tests/unit/program_fixture.h"

static Field *add_field(Record *record, const char *name, Basic basic) {
    Program *program = record->type->program;
    return record_add_field(record, program_name(program, name), type_get_basic(program, basic),
                            NO_LOC);
}

static Field *add_bits(Record *record, const char *name, Basic basic, uint32_t width) {
    Field *field = add_field(record, name, basic);
    field->is_bit_field = true;
    field->bit_width = width;
    return field;
}

static Record *derive(Program *program, Record *first, Record *second, bool is_virtual) {
    Record *record = program_class(program, "Derived");
    record_add_base(record, first, ACCESS_PUBLIC, is_virtual);
    if (second) record_add_base(record, second, ACCESS_PUBLIC, is_virtual);
    return record;
}

static Record *completed(Record *record) {
    assert_true(record_complete(record));
    return record;
}

static Function *add_virtual(Record *record, Function *overridden) {
    Program *program = record->type->program;
    const Type *type = type_get_function(&(Signature){type_get_basic(program, BASIC_VOID)});
    Function *method = function_declare(program, FUNCTION_METHOD, NULL, type, record, NO_LOC);
    if (overridden) vec_push(&program->arena, &method->overrides, overridden);
    record_add_virtual(record, method);
    return method;
}

static void bit_fields_do_not_straddle_their_type(void **state) {
    static const struct {
        const char *triple;
        uint64_t size;
    } targets[] = {{"x86_64-linux-gnu", 6}, {"arm-none-eabi", 8}};
    for (size_t i = 0; i < COUNT_OF(targets); ++i) {
        program_retarget(*state, targets[i].triple);
        Record *record = program_class(*state, "Bits");
        add_bits(record, "a", BASIC_CHAR, 7);
        const Field *second = add_bits(record, "b", BASIC_SHORT, 10);
        add_bits(record, NULL, BASIC_INT, 0);
        const Field *last = add_field(record, "c", BASIC_CHAR);
        assert_int_equal(completed(record)->size, targets[i].size);
        assert_int_equal(second->bit_offset, 16);
        assert_int_equal(last->bit_offset, 32);
    }
}

static void tail_padding_is_reused_unless_the_base_is_pod(void **state) {
    for (int is_pod = 0; is_pod < 2; ++is_pod) {
        Record *base = program_class(*state, "Base");
        base->is_pod_for_layout = is_pod;
        add_field(base, "a", BASIC_INT);
        add_field(base, "b", BASIC_CHAR);
        Record *derived = derive(*state, completed(base), NULL, false);
        add_field(derived, "c", BASIC_CHAR);
        assert_int_equal(completed(derived)->size, is_pod ? 12 : 8);
    }
}

static void empty_objects_of_one_type_stay_apart(void **state) {
    Record *empty = completed(program_class(*state, "Empty"));
    Record *derived = derive(*state, empty, NULL, false);
    Field *twin = record_add_field(derived, program_name(*state, "twin"), empty->type, NO_LOC);
    twin->may_overlap = true;
    const Field *number = add_field(derived, "number", BASIC_INT);
    assert_int_equal(completed(derived)->size, 4);
    assert_int_equal(twin->bit_offset, 8);
    assert_int_equal(number->bit_offset, 0);
}

static void an_overrider_dominates_through_a_virtual_base(void **state) {
    Program *program = *state;
    Record *top = program_class(program, "Top");
    Function *pure = add_virtual(top, NULL);
    pure->is_pure = true;
    Record *left = completed(derive(program, completed(top), NULL, true));
    Record *right = derive(program, top, NULL, true), *rival = derive(program, top, NULL, true);
    Function *overrider = add_virtual(right, pure);
    add_virtual(rival, pure);
    Record *bottom = completed(derive(program, left, completed(right), false));
    assert_int_equal(bottom->size, 16);
    assert_int_equal(bottom->virtual_bases.items[0]->offset, 0);
    assert_ptr_equal(record_get_pure_overrider(left), pure);
    assert_null(record_get_pure_overrider(bottom));
    assert_null(record_find_ambiguous_overrider(bottom));

    BasePath path, found;
    assert_int_equal(record_find_base(&program->arena, bottom, top, &path), 1);
    assert_ptr_equal(record_find_final_overrider(&program->arena, bottom, path, pure, &found),
                     overrider);
    assert_int_equal(found.count, 1);
    assert_ptr_equal(found.items[0]->record, right);
    assert_ptr_equal(
        record_find_ambiguous_overrider(completed(derive(program, right, completed(rival), false))),
        pure);
}

static void a_stack_of_diamonds_has_one_top_only_if_virtual(void **state) {
    Program *program = *state;
    for (int is_virtual = 0; is_virtual < 2; ++is_virtual) {
        Record *top = program_class(program, "Top"), *bottom = top;
        Function *method = add_virtual(top, NULL);
        method->is_pure = true;
        completed(top);
        for (int level = 0; level < 50; ++level)
            bottom = completed(derive(program, completed(derive(program, bottom, NULL, is_virtual)),
                                      completed(derive(program, bottom, NULL, is_virtual)), false));
        BasePath path;
        assert_int_equal(record_find_base(&program->arena, bottom, top, &path), is_virtual ? 1 : 2);
        assert_ptr_equal(record_find_final_overrider(&program->arena, bottom, path, method, NULL),
                         method);
        assert_ptr_equal(record_get_pure_overrider(bottom), method);
        assert_false(record_derives_from(top, bottom));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(bit_fields_do_not_straddle_their_type),
        PROGRAM_TEST(tail_padding_is_reused_unless_the_base_is_pod),
        PROGRAM_TEST(empty_objects_of_one_type_stay_apart),
        PROGRAM_TEST(an_overrider_dominates_through_a_virtual_base),
        PROGRAM_TEST(a_stack_of_diamonds_has_one_top_only_if_virtual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
