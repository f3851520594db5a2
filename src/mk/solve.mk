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
