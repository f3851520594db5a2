libcore_la_SOURCES += \
	src/plan/flaws.c \
	src/plan/ordering.c src/plan/ordering.h \
	src/plan/partial_plan.c src/plan/partial_plan.h \
	src/plan/trace.h \
	src/plan/wording.c src/plan/wording.h
