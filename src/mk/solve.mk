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
	src/plan/plan.c src/plan/plan.h
