libcore_la_SOURCES += \
	src/explain/check.c \
	src/explain/no_plan/attempts.c src/explain/no_plan/attempts.h \
	src/explain/no_plan/conflict.c src/explain/no_plan/conflict.h \
	src/explain/no_plan/diagnose.c \
	src/explain/no_plan/diagnosis.c src/explain/no_plan/diagnosis.h \
	src/explain/no_plan/edits.c src/explain/no_plan/edits.h \
	src/explain/no_plan/effort.h \
	src/explain/no_plan/prospects.c src/explain/no_plan/prospects.h \
	src/explain/no_plan/remedy.c src/explain/no_plan/remedy.h \
	src/explain/no_plan/root_cause.c src/explain/no_plan/root_cause.h \
	src/explain/no_plan/story.c \
	src/explain/no_plan/variant.c src/explain/no_plan/variant.h \
	src/task/balance.c src/task/balance.h \
	src/task/describe.c \
	src/task/grounding/conditions.c src/task/grounding/conditions.h \
	src/task/grounding/datalog.c src/task/grounding/datalog.h \
	src/task/grounding/disjunctions.c src/task/grounding/disjunctions.h \
	src/task/grounding/draft.c src/task/grounding/draft.h \
	src/task/grounding/duplicates.c \
	src/task/grounding/instantiate.c \
	src/task/grounding/join.c src/task/grounding/join.h \
	src/task/grounding/meter.h \
	src/task/grounding/prune.c \
	src/task/grounding/reachability.c src/task/grounding/reachability.h \
	src/task/grounding/simplify.c \
	src/task/grounding/table.c src/task/grounding/table.h \
	src/task/invariants.c src/task/invariants.h \
	src/task/task.c src/task/task.h

check_LTLIBRARIES += tests/libsupport.la
tests_libsupport_la_SOURCES = \
	tests/support/brute_force.c tests/support/brute_force.h \
	tests/support/load.c tests/support/load.h \
	tests/support/random_task.c tests/support/random_task.h

check_PROGRAMS += tests/test_ground_random
tests_test_ground_random_LDADD = tests/libsupport.la libcore.la
check_PROGRAMS += tests/test_ground tests/test_no_plan
tests_test_ground_LDADD = tests/libsupport.la libcore.la
tests_test_no_plan_LDADD = tests/libsupport.la libcore.la

EXTRA_DIST += tests/bench/families tests/bench/families.py tests/bench/generate.py \
	tests/bench/scale.py
