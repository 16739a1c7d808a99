# make install   the command, libraries, headers, cxeval.pc and manual, under DESTDIR and PREFIX
# make dist      a tarball of the sources, in BUILD

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
NM ?= nm
OBJCOPY ?= objcopy
VERSION := $(shell sed -n 's/^.define CX_VERSION "\(.*\)"/\1/p' include/cxeval/cxeval.h)
SONAME := libcxeval.so.0

.PHONY: install dist
INSTALLED := $(addprefix $(BUILD)/,cxeval lib/libcxeval.a lib/$(SONAME) cxeval.1)

# Internal names get a prefix, so that they cannot collide with a host's. The objects stay apart, so
# that a host links only those that it uses.
$(BUILD)/lib/libcxeval.a: $(BUILD)/libcxeval.a
	@mkdir -p $(@D)
	$(NM) -gP --defined-only $< | awk 'NF > 2 && !/^(cx)?_/ { print $$1, "cx_internal_" $$1 }' > $@.names
	$(OBJCOPY) --redefine-syms=$@.names $< $@

$(BUILD)/lib/$(SONAME): $(LIBRARY_OBJECTS)
	@mkdir -p $(@D)
	@echo '{ global: cx_*; local: *; };' > $@.exports
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script,$@.exports $^ $(LDLIBS) -o $@

# The options come from --help, so that there is one list of them.
$(BUILD)/cxeval.1: docs/cxeval.1.in $(BUILD)/cxeval
	$(BUILD)/cxeval --help | sed -n 's/-/\\-/g; s/^  \(.*[^ ]\)   *\(.*\)/.TP\n.B \1\n\2/p' > $@.options
	sed -e 's/@VERSION@/$(VERSION)/' -e '/@OPTIONS@/{r $@.options' -e 'd;}' $< > $@

install: $(INSTALLED)
	install -Dm755 -t "$(DESTDIR)$(PREFIX)/bin" $(BUILD)/cxeval
	install -Dm644 -t "$(DESTDIR)$(PREFIX)/include/cxeval" include/cxeval/*.h
	install -Dm644 -t "$(DESTDIR)$(PREFIX)/share/man/man1" $(BUILD)/cxeval.1
	install -Dm644 -t "$(DESTDIR)$(PREFIX)/share/doc/cxeval" CHANGELOG.md docs/*.md
	cp -R docs/examples "$(DESTDIR)$(PREFIX)/share/doc/cxeval"
	install -Dm644 -t "$(DESTDIR)$(LIBDIR)" $(BUILD)/lib/libcxeval.a
	install -m755 $(BUILD)/lib/$(SONAME) "$(DESTDIR)$(LIBDIR)/libcxeval.so.$(VERSION)"
	ln -sf libcxeval.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libcxeval.so"
	printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$(LIBDIR)' '' 'Name: cxeval' 'Version: $(VERSION)' \
	    'Description: A constant-expression interpreter for C++ and C' \
	    'Cflags: "-I$${prefix}/include"' 'Libs: "-L$${libdir}" -lcxeval' 'Libs.private: -lm' \
	    > $(BUILD)/cxeval.pc
	install -Dm644 -t "$(DESTDIR)$(LIBDIR)/pkgconfig" $(BUILD)/cxeval.pc

dist:
	@mkdir -p "$(BUILD)"
	tar -czf "$(BUILD)/cxeval-$(VERSION).tar.gz" --owner=0 --group=0 --sort=name \
	    --transform 's|^|cxeval-$(VERSION)/|' $(wildcard Makefile *.mk *.md LICENSE* .ci .clang-*) \
	    include support bytecode interp frontend api cli tests docs
