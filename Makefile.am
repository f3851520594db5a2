AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(srcdir)/tests -Isrc \
	$(GLIB_CFLAGS) $(GRAPHVIZ_CFLAGS) $(JANSSON_CFLAGS) $(EDIT_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -fvisibility=hidden

# The program and the tests link the core directly, so each is a real executable.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(GLIB_LIBS) $(GRAPHVIZ_LIBS) $(JANSSON_LIBS) $(CADICAL_LIBS) -lm
LDADD = libcore.la

lib_LTLIBRARIES = libhasse.la
libhasse_la_SOURCES =
libhasse_la_LIBADD = libcore.la
include_HEADERS = src/hasse.h

bin_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST =
TESTS = $(check_PROGRAMS)
AM_TESTS_ENVIRONMENT = export G_TEST_SRCDIR=$(abs_srcdir) G_TEST_BUILDDIR=$(abs_builddir);

include src/mk/solve.mk
include src/mk/reader.mk
include src/mk/ground.mk
include src/mk/graph.mk
include src/mk/forward.mk
include src/mk/pop.mk
include src/mk/format.mk
include src/mk/cli.mk

# make bench TASKS=tasks.tsv BENCH_FLAGS="--peer 'NAME=COMMAND'"
bench: all
	$(srcdir)/tests/bench/bench.py '$(TASKS)' --hasse hasse$(EXEEXT) --results bench $(BENCH_FLAGS)
.PHONY: bench
EXTRA_DIST += tests/bench/bench.py tests/bench/runner.py tests/bench/scores.py
