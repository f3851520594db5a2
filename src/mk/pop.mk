libcore_la_SOURCES += \
	src/engine/pop/confront.c src/engine/pop/confront.h \
	src/engine/pop/estimates.c src/engine/pop/estimates.h \
	src/engine/pop/flaw_choice.c src/engine/pop/flaw_choice.h \
	src/engine/pop/local.c src/engine/pop/local.h \
	src/engine/pop/means.c src/engine/pop/means.h \
	src/engine/pop/outlook.c src/engine/pop/outlook.h \
	src/engine/pop/pop.c \
	src/engine/pop/ranking.c src/engine/pop/ranking.h \
	src/engine/pop/sketch.c src/engine/pop/sketch.h \
	src/engine/pop/sketch_trace.c src/engine/pop/sketch_trace.h \
	src/engine/pop/systematic.c src/engine/pop/systematic.h \
	src/engine/pop/workspace.c src/engine/pop/workspace.h \
	src/plan/flaws.c \
	src/plan/ordering.c src/plan/ordering.h \
	src/plan/partial_plan.c src/plan/partial_plan.h \
	src/plan/trace.h \
	src/plan/wording.c src/plan/wording.h

check_PROGRAMS += tests/test_partial_plan tests/test_pop
tests_test_partial_plan_LDADD = tests/libsupport.la libcore.la
tests_test_pop_LDADD = tests/libsupport.la libcore.la
