AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(srcdir)/tests -Isrc \
	$(GLIB_CFLAGS) $(GRAPHVIZ_CFLAGS) $(JANSSON_CFLAGS) $(EDIT_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -fvisibility=hidden $(POPCNT_CFLAGS)

# The program and the tests link the core directly, so each is a real executable.
noinst_LTLIBRARIES = libcore.la
libcore_la_LIBADD = $(GLIB_LIBS) $(GRAPHVIZ_LIBS) $(JANSSON_LIBS) $(CADICAL_LIBS) -lm

lib_LTLIBRARIES = libhasse.la
libhasse_la_SOURCES =
libhasse_la_LIBADD = libcore.la
libhasse_la_LDFLAGS = -version-info 0:0:0 -export-symbols-regex '^hasse_'
include_HEADERS = src/hasse.h

bin_PROGRAMS = hasse
hasse_LDADD = libcore.la $(EDIT_LIBS)

EXTRA_DIST = bootstrap docs domains src/cli/completion.bash

include src/sources.mk
include tests/tests.mk

## The HTML page. Its files become arrays of bytes, and the scripts are joined in this order.

page_scripts = src/format/page/plan.js src/format/page/view.js src/format/page/checklist.js \
	src/format/page/details.js src/format/page/replay.js src/format/page/main.js
page_files = src/format/page/page.html src/format/page/page.css $(page_scripts)

src/format/page_files.inc: $(page_files)
	$(AM_V_GEN)$(MKDIR_P) src/format && ( set -e; cd $(srcdir); \
		embed() { echo "static const unsigned char $$1[] = {"; shift; \
			od -An -v -tu1 "$$@" | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; }; \
		embed page_template src/format/page/page.html; \
		embed page_style src/format/page/page.css; \
		embed page_script $(page_scripts) ) >$@.tmp && mv $@.tmp $@
src/format/write_html.lo: src/format/page_files.inc

BUILT_SOURCES = src/format/page_files.inc
CLEANFILES = src/format/page_files.inc
EXTRA_DIST += $(page_files) src/format/page/.eslintrc.json

## Installation

pkgconfig_DATA = hasse.pc
man_MANS = docs/hasse.1
completiondir = $(datadir)/bash-completion/completions

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)' '$(DESTDIR)$(docdir)'
	$(INSTALL_DATA) $(srcdir)/src/cli/completion.bash '$(DESTDIR)$(completiondir)/hasse'
	$(INSTALL_DATA) $$(find $(srcdir)/docs -maxdepth 1 -type f ! -name hasse.1) '$(DESTDIR)$(docdir)'
	for domain in $(srcdir)/domains/*/; do \
		folder='$(DESTDIR)$(pkgdatadir)'/domains/$$(basename "$$domain"); \
		$(MKDIR_P) "$$folder" && $(INSTALL_DATA) "$$domain"* "$$folder" || exit; \
	done

uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/hasse'
	for file in $(srcdir)/docs/*; do rm -f '$(DESTDIR)$(docdir)'/"$${file##*/}"; done
	rm -rf '$(DESTDIR)$(pkgdatadir)/domains'

installcheck-local:
	bindir='$(bindir)' libdir='$(libdir)' pkgdatadir='$(pkgdatadir)' docdir='$(docdir)' \
	mandir='$(mandir)' completiondir='$(completiondir)' pkgconfigdir='$(pkgconfigdir)' \
	CC='$(CC)' CFLAGS='$(CFLAGS)' PKG_CONFIG='$(PKG_CONFIG)' $(srcdir)/tests/installcheck.sh

## For developers

# make bench TASKS=tasks.tsv BENCH_FLAGS="--peer 'NAME=COMMAND'"
bench: all
	$(srcdir)/tests/bench/bench.py '$(TASKS)' --hasse hasse$(EXEEXT) --results bench $(BENCH_FLAGS)

# Rewrites the manual's transcripts, and the README's picture.
refresh-docs: all tests/test_manual$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) tests/test_manual$(EXEEXT) --refresh
	./hasse $(srcdir)/domains/air-cargo/*.pddl -o $(srcdir)/docs/air-cargo.svg >/dev/null

.PHONY: bench refresh-docs
