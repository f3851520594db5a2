libcore_la_SOURCES += \
	src/base/bucket_queue.h \
	src/engine/backward/backward.c \
	src/engine/backward/regression.c src/engine/backward/regression.h \
	src/engine/forward/forward.c \
	src/engine/forward/forward_space.c src/engine/forward/forward_space.h \
	src/engine/forward/lazy_search.c src/engine/forward/lazy_search.h \
	src/engine/forward/lookahead.c src/engine/forward/lookahead.h \
	src/engine/forward/width_search.c src/engine/forward/width_search.h \
	src/engine/open_list.h \
	src/engine/search.c src/engine/search.h \
	src/engine/search_log.c src/engine/search_log.h \
	src/engine/search_portfolio.c src/engine/search_portfolio.h \
	src/engine/textbook_search.c src/engine/textbook_search.h \
	src/heuristic/costs.c src/heuristic/costs.h \
	src/heuristic/exploration.c src/heuristic/exploration.h \
	src/heuristic/heuristic.c src/heuristic/heuristic.h \
	src/heuristic/landmark_count.c src/heuristic/landmark_count.h \
	src/heuristic/landmark_labels.c \
	src/heuristic/landmark_orders.c \
	src/heuristic/landmarks.c src/heuristic/landmarks.h \
	src/heuristic/lm_cut.c src/heuristic/lm_cut.h \
	src/heuristic/network.c src/heuristic/network.h \
	src/heuristic/novelty.c src/heuristic/novelty.h \
	src/heuristic/relaxed_task.c src/heuristic/relaxed_task.h \
	src/task/registry.c src/task/registry.h \
	src/task/state.c src/task/state.h \
	src/task/successors.c src/task/successors.h

check_PROGRAMS += tests/test_heuristics
tests_test_heuristics_SOURCES = tests/test_heuristics.c
tests_test_heuristics_LDADD = tests/libsupport.la libcore.la

check_PROGRAMS += tests/test_state_space
tests_test_state_space_SOURCES = tests/test_state_space.c
tests_test_state_space_LDADD = tests/libsupport.la libcore.la

check_PROGRAMS += tests/test_states
tests_test_states_SOURCES = tests/test_states.c
tests_test_states_LDADD = tests/libsupport.la libcore.la
