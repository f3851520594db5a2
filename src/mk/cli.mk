AM_CFLAGS += $(POPCNT_CFLAGS)

libcore_la_SOURCES += \
	src/explain/breakpoint.c src/explain/breakpoint.h \
	src/explain/snapshot.c src/explain/snapshot.h \
	src/explain/stepper.c src/explain/stepper.h \
	src/format/draw_partial.c \
	src/format/messages.c

bin_PROGRAMS += hasse
# Binds late while the library is incomplete.
hasse_LDFLAGS = -Wl,--unresolved-symbols=ignore-all,--export-dynamic,-z,lazy \
	-Wl,--whole-archive,.libs/libcore.a,--no-whole-archive
hasse_LDADD = libcore.la $(EDIT_LIBS)
hasse_SOURCES = \
	src/cli/commands.h \
	src/cli/console.c src/cli/console.h \
	src/cli/debugger.c src/cli/debugger.h \
	src/cli/files.c src/cli/files.h \
	src/cli/help.c src/cli/help.h \
	src/cli/inspect.c \
	src/cli/main.c \
	src/cli/outputs.c src/cli/outputs.h \
	src/cli/prompt.c src/cli/prompt.h \
	src/cli/request.c src/cli/request.h \
	src/cli/review.c \
	src/cli/job.c src/cli/job.h \
	src/cli/search.c \
	src/cli/tracing.c src/cli/tracing.h \
	src/cli/watchdog.c src/cli/watchdog.h

# End-to-end tests link this helper instead of the core.
check_LTLIBRARIES += tests/libprogram.la
tests_libprogram_la_SOURCES = tests/support/program.c tests/support/program.h
tests_libprogram_la_LIBADD = $(GLIB_LIBS) $(JANSSON_LIBS)

check_PROGRAMS += tests/test_cases tests/test_cli tests/test_files tests/test_layout \
	tests/test_library tests/test_limits tests/test_manual tests/test_stepper
tests_test_cases_LDADD = tests/libprogram.la
tests_test_cli_LDADD = tests/libprogram.la
tests_test_files_LDADD = tests/libprogram.la
tests_test_layout_LDADD = tests/libprogram.la
tests_test_limits_LDADD = tests/libprogram.la
tests_test_manual_LDADD = tests/libprogram.la
tests_test_stepper_LDADD = tests/libprogram.la

refresh-docs: all tests/test_manual$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) tests/test_manual$(EXEEXT) --refresh
.PHONY: refresh-docs

EXTRA_DIST += bootstrap docs domains src/cli/completion.bash \
	tests/cases tests/hard tests/installcheck.sh

libhasse_la_LDFLAGS = -version-info 0:0:0 -export-symbols-regex '^hasse_'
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
