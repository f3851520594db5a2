libcore_la_SOURCES += \
	src/format/read_json.c \
	src/format/read_json_place.c \
	src/format/read_json_place.h \
	src/format/read_plan.c \
	src/format/read_plan.h \
	src/format/read_sequence.c \
	src/pddl/action.c \
	src/pddl/analysis.c \
	src/pddl/atom_table.c \
	src/pddl/atom_table.h \
	src/pddl/brackets.c \
	src/pddl/cost.c \
	src/pddl/declarations.c \
	src/pddl/describe.c \
	src/pddl/diagnostics.c \
	src/pddl/diagnostics.h \
	src/pddl/formula.c \
	src/pddl/keywords.c \
	src/pddl/keywords.h \
	src/pddl/lint.c \
	src/pddl/lint.h \
	src/pddl/model.c \
	src/pddl/model.h \
	src/pddl/problem.c \
	src/pddl/read.c \
	src/pddl/reader.c \
	src/pddl/reader.h \
	src/pddl/relax.c \
	src/pddl/requirements.c \
	src/pddl/say.c \
	src/pddl/sentence.c \
	src/pddl/sentence.h \
	src/pddl/source.c \
	src/pddl/source.h \
	src/pddl/suggestion.c \
	src/pddl/symbols.c \
	src/pddl/symbols.h \
	src/pddl/syntax.c \
	src/pddl/syntax.h \
	src/validate/circuit.c \
	src/validate/circuit.h \
	src/validate/evaluate.c \
	src/validate/instance.c \
	src/validate/instance.h \
	src/validate/links.c \
	src/validate/links.h \
	src/validate/proof.c \
	src/validate/proof.h \
	src/validate/refute.c \
	src/validate/refute.h \
	src/validate/relations.c \
	src/validate/relations.h \
	src/validate/report.c \
	src/validate/report.h \
	src/validate/search.c \
	src/validate/support.c \
	src/validate/validate.c

check_PROGRAMS += tests/test_pddl
tests_test_pddl_SOURCES = tests/test_pddl.c

check_PROGRAMS += tests/test_diagnostics
tests_test_diagnostics_SOURCES = tests/test_diagnostics.c

check_PROGRAMS += tests/test_validate
tests_test_validate_SOURCES = tests/test_validate.c

check_PROGRAMS += tests/test_plan_reading
tests_test_plan_reading_SOURCES = tests/test_plan_reading.c

tests_test_pddl_LDADD = tests/libsupport.la libcore.la

tests_test_validate_LDADD = tests/libsupport.la libcore.la

EXTRA_DIST += tests/fuzz tests/plans
