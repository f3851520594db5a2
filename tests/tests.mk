# Each test is one C file. It may call the core, or run the program through support/program.h.

check_LTLIBRARIES = tests/libsupport.la
tests_libsupport_la_SOURCES = \
	tests/support/brute_force.c tests/support/brute_force.h \
	tests/support/load.c tests/support/load.h \
	tests/support/program.c tests/support/program.h \
	tests/support/random_task.c tests/support/random_task.h
LDADD = tests/libsupport.la libcore.la

check_PROGRAMS = \
	tests/test_bounded_engines \
	tests/test_cases \
	tests/test_cli \
	tests/test_diagnostics \
	tests/test_drawing \
	tests/test_explain \
	tests/test_files \
	tests/test_formats \
	tests/test_graph \
	tests/test_ground \
	tests/test_ground_random \
	tests/test_heuristics \
	tests/test_layout \
	tests/test_library \
	tests/test_limits \
	tests/test_manual \
	tests/test_no_plan \
	tests/test_page \
	tests/test_partial_plan \
	tests/test_pddl \
	tests/test_plan_reading \
	tests/test_pop \
	tests/test_solve \
	tests/test_state_space \
	tests/test_states \
	tests/test_stepper \
	tests/test_threads \
	tests/test_toolbox \
	tests/test_validate

TESTS = $(check_PROGRAMS)
AM_TESTS_ENVIRONMENT = export G_TEST_SRCDIR=$(abs_srcdir) G_TEST_BUILDDIR=$(abs_builddir);

EXTRA_DIST += tests/bench tests/cases tests/fuzz tests/hard tests/installcheck.sh tests/page \
	tests/plans

dist-hook:
	rm -rf $(distdir)/tests/bench/__pycache__
