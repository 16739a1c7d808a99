# make        build/cxeval and build/libcxeval.a
# make demo   evaluate an example
# make test   the unit tests, the released host, the case files and the command tests
# make install PREFIX=DIR DESTDIR=DIR, make dist: see install.mk
# BUILD=DIR, CC and CFLAGS choose where and how to build.

BUILD ?= build

# Nothing unwinds through the library, and checks, messages and printing need no speed. Leaving out
# the tables and building those for size keeps a host small.
ifeq ($(origin CFLAGS),undefined)
CFLAGS := -O2 -fno-asynchronous-unwind-tables
COLD := api/% interp/failure interp/inspect interp/values/print interp/values/view \
        interp/values/image bytecode/disassemble bytecode/ast/dump bytecode/ast/scalar_print
$(COLD:%=$(BUILD)/%.o): CFLAGS += -Os
endif

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wno-missing-field-initializers
PROJECT_FLAGS := -std=c11 -D_GNU_SOURCE -I. -Iinclude -ffp-contract=off -fPIC \
                 -fno-semantic-interposition $(WARNINGS)
LDLIBS := -lm -pthread

CORES := $(shell getconf _NPROCESSORS_ONLN)
ifeq ($(filter -j%,$(MAKEFLAGS))$(filter clean,$(MAKECMDGOALS))$(MAKELEVEL),0)
MAKEFLAGS += -j$(CORES)
endif

sources_in = $(sort $(shell find $(wildcard $(1)) -name '*.c'))
objects_of = $(patsubst %.c,$(BUILD)/%.o,$(1))

LIBRARY_OBJECTS := $(call objects_of,$(call sources_in,support bytecode interp frontend api))
COMMAND_OBJECTS := $(call objects_of,$(call sources_in,cli))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
FIXTURE_OBJECTS := $(call objects_of,$(filter-out %_test.c,$(wildcard tests/unit/*.c)))

.PHONY: all clean demo test compare cmocka
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/cxeval $(BUILD)/libcxeval.a

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) $(TUNING) -MMD -MP -c $< -o $@

# Reading two slots as one vector, just after they were written one by one, stalls the processor.
$(BUILD)/interp/%.o: TUNING := -fno-tree-vectorize -fno-tree-slp-vectorize

# The headers that a compiler supplies become string literals, one row to a file.
$(BUILD)/frontend/headers/header_texts.def: $(wildcard frontend/headers/include/*.h)
	@mkdir -p $(@D)
	for file in $^; do echo "HEADER(\"$${file##*/}\","; \
	    sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' $$file; echo ')'; done > $@
$(BUILD)/frontend/headers/headers.o: $(BUILD)/frontend/headers/header_texts.def
$(BUILD)/frontend/headers/headers.o: PROJECT_FLAGS += -I$(BUILD)/frontend/headers

$(BUILD)/libcxeval.a: $(LIBRARY_OBJECTS)
$(BUILD)/tests/libfixtures.a: $(FIXTURE_OBJECTS)
$(BUILD)/%.a:
	@mkdir -p $(@D) && rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/cxeval: $(COMMAND_OBJECTS) $(BUILD)/libcxeval.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o $(BUILD)/tests/libfixtures.a \
                            $(BUILD)/libcxeval.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lcmocka $(LDLIBS) -o $@

demo: $(BUILD)/cxeval
	$< docs/examples/shapes.cpp -e 'total_area()' -e 'first_primes()'

# Each test is a target of its own, so that they run side by side.
CASE_FILES := $(sort $(wildcard tests/cases/*/*.cpp tests/cases/*/*.c))
SCRIPT_TESTS := $(sort $(wildcard tests/command/*_test.sh))
RELEASED_HOST := $(BUILD)/tests/compat/released_host
test: $(UNIT_TESTS:=.run) $(RELEASED_HOST).run $(CASE_FILES:=.run) $(SCRIPT_TESTS:=.run)
	@echo "All tests passed."

cmocka:
	@CC="$(CC)" tests/need-cmocka
$(UNIT_TESTS:=.o) $(FIXTURE_OBJECTS): | cmocka

$(BUILD)/tests/run_cases: $(BUILD)/tests/runner/run_cases.o
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

$(RELEASED_HOST): $(RELEASED_HOST).o $(BUILD)/libcxeval.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

$(UNIT_TESTS:=.run) $(RELEASED_HOST).run: %.run: %
	@$< >$<.log 2>&1 && tail -n 1 $<.log | sed 's|^|$(<F): |' || { cat $<.log; exit 1; }

$(CASE_FILES:=.run): %.run: $(BUILD)/tests/run_cases $(BUILD)/cxeval $(BUILD)/tests/cxeval-cross-checked
	@$< $(BUILD)/cxeval -- $*
	@$< $(BUILD)/cxeval -fno-optimize-bytecode -- $*
	@$< $(BUILD)/tests/cxeval-cross-checked -- $*

# The command with VmOptions.cross_checks on: it optimizes all that it runs, however cold.
$(BUILD)/tests/cxeval-cross-checked: interp/evaluate.c $(COMMAND_OBJECTS) $(BUILD)/libcxeval.a
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -DCXEVAL_CROSS_CHECK $(LDFLAGS) $^ $(LDLIBS) -o $@

$(SCRIPT_TESTS:=.run): %.run: $(BUILD)/cxeval
	+@CC="$(CC)" CFLAGS="$(CFLAGS)" sh $* $(abspath $<)

.PHONY: test-threads
test-threads:
	@$(MAKE) BUILD=$(BUILD)/threads CFLAGS=-fsanitize=thread $(BUILD)/threads/tests/unit/api_thread_test.run

# Needs the packages that tests/README.md lists.
.PHONY: test-libraries
test-libraries: $(BUILD)/cxeval $(BUILD)/tests/run_cases
	@CXX="$(CXX)" tests/libraries/check $^ $(LIBRARY_FLAGS)

# Needs a C++ compiler, for the native runs.
compare: $(addsuffix .compare,$(wildcard tests/programs/*/))
%.compare: $(BUILD)/cxeval
	@CXX="$(CXX)" tests/programs/compare $< $**.cpp

# Needs the kernel's headers.
.PHONY: compare-macros
compare-macros: $(BUILD)/cxeval
	@CC="$(CC)" tests/macros/compare $< $$(cd /usr/include && find linux -name '*.h' | sort)

# All of the project's own C, tests too. The cases are inputs, and the built-in headers are data.
CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
OWN_FILES = $(filter-out tests/cases/% tests/bench/% frontend/headers/include/%,$(sort $(shell \
    find support bytecode interp frontend api cli include tests docs -name '*.[ch]')))
OWN_SOURCES = $(filter %.c,$(OWN_FILES))
CHECK_FLAGS = $(PROJECT_FLAGS) -I$(BUILD)/frontend/headers
.PHONY: check-includes check-format check-types check-tidy
check-includes:
	tests/check-includes
check-format:
	$(CLANG_FORMAT) --dry-run --Werror $(OWN_FILES)
check-types: $(BUILD)/frontend/headers/header_texts.def | cmocka
	echo $(OWN_SOURCES) | xargs -n 8 -P $(CORES) $(CC) $(CHECK_FLAGS) -Werror -fsyntax-only
check-tidy: $(BUILD)/frontend/headers/header_texts.def | cmocka
	echo $(OWN_SOURCES) | xargs -n 8 -P $(CORES) sh -c '$(CLANG_TIDY) --quiet "$$@" -- $(CHECK_FLAGS)' tidy

include install.mk tests/fuzz/fuzz.mk tests/strength/strength.mk

# Needs the peers that docs/performance.md lists.
.PHONY: bench
RACE = tests/bench/race --runs 3
bench: $(BUILD)/cxeval
	$(RACE) --peers clang-bytecode $< tests/bench/core
	$(RACE) --peers lua --scale 5 $< $(patsubst %.lua,%.cpp,$(wildcard tests/bench/core/*.lua))
	$(RACE) --peers clang-bytecode $< tests/bench/std
	$(RACE) --peers clang-bytecode $< tests/bench/varied
	$(RACE) --peers gcc $< tests/bench/headers
	command time -f 'huge_array: %U s + %S s, %M KiB' $< tests/bench/huge_array.cpp

.PHONY: bench-embedding bench-templates
bench-templates: $(BUILD)/cxeval
	@tests/bench/instantiate $<
bench-embedding: $(BUILD)/tests/bench/embedding $(BUILD)/tests/bench/smallest-host
	@$<
	@echo "the smallest host, static and stripped: $$(($$(wc -c < $(lastword $^)) / 1024)) KiB"
$(BUILD)/tests/bench/smallest-host: $(BUILD)/docs/examples/embed.o $(BUILD)/libcxeval.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -s $^ $(LDLIBS) -o $@
$(BUILD)/tests/bench/embedding: $(BUILD)/tests/bench/embedding.o $(BUILD)/libcxeval.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

clean:
	rm -rf $(BUILD)

-include $(patsubst %.o,%.d,$(LIBRARY_OBJECTS) $(COMMAND_OBJECTS) $(FIXTURE_OBJECTS) $(UNIT_TESTS:=.o) \
                            $(RELEASED_HOST).o)
