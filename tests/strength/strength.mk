# How strong the tests are. docs/fuzzing.md has the details.
# make coverage   the share of lines that `make test` reaches
# make mutants    plants each fault of mutants.txt, or those named in MUTANTS; the tests must fail

.PHONY: coverage mutants

coverage:
	@mkdir -p $(BUILD)/coverage && find $(BUILD)/coverage -name '*.gcda' -delete
	$(MAKE) -s BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage' test >$(BUILD)/coverage/test.log || \
	    { tail -n 20 $(BUILD)/coverage/test.log; exit 1; }
	@tests/strength/coverage $(BUILD)/coverage

mutants:
	+@MAKE="$(MAKE)" tests/strength/mutate $(BUILD)/mutants $(MUTANTS)
