libcore_la_SOURCES += \
	src/engine/csp/csp.c \
	src/engine/csp/network.c src/engine/csp/network.h \
	src/engine/graphplan/extraction.c src/engine/graphplan/extraction.h \
	src/engine/graphplan/graphplan.c \
	src/engine/graphplan/nogoods.c src/engine/graphplan/nogoods.h \
	src/engine/sat/clauses.c src/engine/sat/clauses.h \
	src/engine/sat/encoding.c src/engine/sat/encoding.h \
	src/engine/sat/footprints.c src/engine/sat/footprints.h \
	src/engine/sat/loops.c \
	src/engine/sat/mutex_clauses.c \
	src/engine/threshold.c src/engine/threshold.h \
	src/format/graph/draw.c \
	src/format/graph/render.c \
	src/format/graph/view.c src/format/graph/view.h \
	src/format/graph/write_json.c \
	src/format/graph/write_text.c \
	src/format/write_dimacs.c \
	src/graph/dead_ends.c src/graph/dead_ends.h \
	src/graph/levels.c src/graph/levels.h \
	src/graph/moves.c src/graph/moves.h \
	src/graph/mutex_rules.c src/graph/mutex_rules.h \
	src/graph/mutexes.c src/graph/mutexes.h \
	src/graph/pairs.c src/graph/pairs.h \
	src/graph/planning_graph.c src/graph/planning_graph.h

if HAVE_CADICAL
libcore_la_SOURCES += \
	src/engine/sat/agenda.c src/engine/sat/agenda.h \
	src/engine/sat/sat.c \
	src/engine/sat/unrolling.c src/engine/sat/unrolling.h
else
libcore_la_SOURCES += src/engine/sat/absent.c
endif

check_PROGRAMS += tests/test_bounded_engines tests/test_graph tests/test_toolbox
tests_test_bounded_engines_LDADD = tests/libsupport.la libcore.la
tests_test_graph_LDADD = tests/libsupport.la libcore.la
tests_test_toolbox_LDADD = tests/libprogram.la libcore.la
