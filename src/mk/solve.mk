libcore_la_SOURCES += \
	src/base/arena.c src/base/arena.h \
	src/base/bitset.h \
	src/base/budget.c src/base/budget.h \
	src/base/error.c \
	src/base/heap.h \
	src/base/options.c src/base/options.h \
	src/base/random.h \
	src/base/vec.c src/base/vec.h \
	src/engine/engine.h \
	src/plan/execution.c src/plan/execution.h \
	src/plan/finish.c src/plan/finish.h \
	src/plan/guide.c src/plan/guide.h \
	src/plan/plan.c src/plan/plan.h \
	src/plan/trace.c \
	src/solve/deliver.c \
	src/solve/race.c src/solve/race.h \
	src/solve/result.c src/solve/result.h \
	src/solve/run.h \
	src/solve/search.c \
	src/solve/solve.c src/solve/solve.h

libcore_la_SOURCES += \
	src/solve/improve.c \
	src/solve/improve/eliminate.c src/solve/improve/eliminate.h \
	src/solve/improve/givers.c src/solve/improve/givers.h \
	src/solve/improve/mend.c src/solve/improve/mend.h \
	src/solve/improve/operator.c src/solve/improve/operator.h \
	src/solve/improve/precedence.c src/solve/improve/precedence.h \
	src/solve/improve/resolvers.c src/solve/improve/resolvers.h \
	src/solve/improve/rework.c src/solve/improve/rework.h \
	src/solve/improve/timeline.c src/solve/improve/timeline.h

check_PROGRAMS += tests/test_solve tests/test_threads
tests_test_solve_LDADD = tests/libsupport.la libcore.la
tests_test_threads_LDADD = tests/libsupport.la libcore.la
