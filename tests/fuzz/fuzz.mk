# make fuzz           each target in FUZZ_TARGETS for FUZZ_SECONDS, under libFuzzer, ASan and UBSan
# make fuzz-afl       builds the targets for AFL++
# make differential   PROGRAMS generated programs from SEED on, against a native run
# docs/fuzzing.md has the details.

FUZZ_TARGETS ?= source builder program
FUZZ_SECONDS ?= 60
FUZZ_CC ?= clang
FUZZ_CHECKS := -DCXEVAL_VERIFY -DCXEVAL_HOT=2
# Tracing comparisons would take most of the time, and the dictionary already has the words.
FUZZ_CFLAGS ?= -O1 -gline-tables-only $(FUZZ_CHECKS) -fsanitize=address,undefined,fuzzer-no-link \
               -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp
PROGRAMS ?= 1000
SEED ?= 0
STANDARD ?= c++26
FUZZ := $(BUILD)/tests/fuzz
EVALUATORS ?= "$(BUILD)/cxeval -std=$(STANDARD)" "$(BUILD)/cxeval -std=$(STANDARD) -fno-optimize-bytecode" \
              "$(BUILD)/tests/cxeval-cross-checked -std=$(STANDARD)"

GENERATOR_OBJECTS := $(call objects_of,$(wildcard tests/fuzz/generator/*.c))
FUZZ_OBJECTS := $(call objects_of,$(wildcard tests/fuzz/*.c)) $(GENERATOR_OBJECTS)
FUZZ_TESTS := source.replay builder.replay program.replay
.PHONY: fuzz fuzz-afl differential

$(FUZZ)/%_replay: $(FUZZ)/replay.o $(FUZZ)/%_fuzzer.o $(FUZZ)/fuzzer.o $(GENERATOR_OBJECTS) $(BUILD)/libcxeval.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@
$(FUZZ)/%_engine: $(FUZZ)/%_fuzzer.o $(FUZZ)/fuzzer.o $(GENERATOR_OBJECTS) $(BUILD)/libcxeval.a
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LDLIBS) -o $@
$(FUZZ)/differential: $(FUZZ)/differential.o $(GENERATOR_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(FUZZ)/source_corpus: tests/fuzz/make-seeds $(CASE_FILES)
	@tests/fuzz/make-seeds $@ $(CASE_FILES) && touch $@
$(FUZZ)/builder_corpus $(FUZZ)/program_corpus:
	@mkdir -p $@ && head -c 2000 tests/fuzz/builder_fuzzer.c > $@/any-bytes
# Every keyword, punctuator and builtin.
$(FUZZ)/source.dict: frontend/lex/tokens.def bytecode/ast/builtins.def
	@mkdir -p $(@D) && { grep -o '"[^" \\]*"' $<; \
	    sed -n 's/^BUILTIN([A-Z0-9_]*, "\([^"]*\)".*/"__builtin_\1"/p' $(word 2,$^); } | grep -vx '""' > $@

# Past findings, then a short seeded run.
test: $(FUZZ_TESTS)
source.replay: REPLAYED = -runs=2000 $(FUZZ)/source_corpus/*
builder.replay program.replay: REPLAYED = -runs=100
$(FUZZ_TESTS): %.replay: $(FUZZ)/%_replay $(FUZZ)/%_corpus
	@$< $(wildcard tests/fuzz/findings/$*/*) && $< $(REPLAYED) && echo "fuzz $*: passed"

fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC="$(FUZZ_CC)" CFLAGS="$(FUZZ_CFLAGS)" $(FUZZ_TARGETS:=.fuzz)
# With this many features, libFuzzer's entropic schedule would take most of the time.
%.fuzz: $(FUZZ)/%_engine $(FUZZ)/%_corpus $(FUZZ)/source.dict
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=30 -max_len=4096 -len_control=0 -entropic=0 \
	    -artifact_prefix=$(FUZZ)/$*- $(if $(filter source,$*),-dict=$(FUZZ)/source.dict) $(FUZZ)/$*_corpus

fuzz-afl:
	$(MAKE) BUILD=$(BUILD)/afl CC=afl-clang-fast CFLAGS="-O1 -g $(FUZZ_CHECKS)" \
	    $(addprefix $(BUILD)/afl/tests/fuzz/,$(FUZZ_TARGETS:=_engine) $(FUZZ_TARGETS:=_corpus) source.dict)

differential: $(FUZZ)/differential $(BUILD)/cxeval $(BUILD)/tests/cxeval-cross-checked
	@mkdir -p $(FUZZ)/programs
	@$< $(FUZZ)/programs $(SEED) $(PROGRAMS) $(STANDARD) "$(CXX)" $(EVALUATORS)

-include $(FUZZ_OBJECTS:.o=.d)
