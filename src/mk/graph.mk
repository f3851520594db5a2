libcore_la_SOURCES += \
	src/graph/dead_ends.c src/graph/dead_ends.h \
	src/graph/levels.c src/graph/levels.h \
	src/graph/moves.c src/graph/moves.h \
	src/graph/mutexes.c src/graph/mutexes.h \
	src/graph/pairs.c src/graph/pairs.h \
	src/graph/planning_graph.c src/graph/planning_graph.h
