libcore_la_SOURCES += \
	src/explain/breakpoint.c src/explain/breakpoint.h \
	src/explain/snapshot.c src/explain/snapshot.h \
	src/explain/stepper.c src/explain/stepper.h \
	src/format/draw_partial.c \
	src/format/messages.c

EXTRA_PROGRAMS = hasse
# Binds late while the library is incomplete.
hasse_LDFLAGS = -Wl,--unresolved-symbols=ignore-all,--export-dynamic,-z,lazy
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
	src/cli/run.c src/cli/run.h \
	src/cli/search.c \
	src/cli/tracing.c src/cli/tracing.h \
	src/cli/watchdog.c src/cli/watchdog.h

# End-to-end tests link this helper instead of the core.
check_LTLIBRARIES += tests/libprogram.la
tests_libprogram_la_SOURCES = tests/support/program.c tests/support/program.h
tests_libprogram_la_LIBADD = $(GLIB_LIBS) $(JANSSON_LIBS)

check_PROGRAMS += tests/test_layout
tests_test_layout_LDADD = tests/libprogram.la

EXTRA_DIST += bootstrap domains tests/cases
