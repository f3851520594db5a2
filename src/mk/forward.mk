libcore_la_SOURCES += \
	src/heuristic/exploration.h \
	src/heuristic/heuristic.h \
	src/heuristic/relaxed_task.h \
	src/task/state.c src/task/state.h
