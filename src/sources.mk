# The source files, folder by folder. Each folder includes only from those above it.

libcore_la_SOURCES = src/hasse.h

libcore_la_SOURCES += \
	src/base/arena.c src/base/arena.h \
	src/base/bitset.h \
	src/base/bucket_queue.h \
	src/base/budget.c src/base/budget.h \
	src/base/error.c \
	src/base/heap.h \
	src/base/options.c src/base/options.h \
	src/base/random.h \
	src/base/vec.c src/base/vec.h

libcore_la_SOURCES += \
	src/pddl/action.c \
	src/pddl/analysis.c \
	src/pddl/atom_table.c src/pddl/atom_table.h \
	src/pddl/brackets.c \
	src/pddl/cost.c \
	src/pddl/declarations.c \
	src/pddl/describe.c \
	src/pddl/diagnostics.c src/pddl/diagnostics.h \
	src/pddl/formula.c \
	src/pddl/keywords.c src/pddl/keywords.h \
	src/pddl/lint.c src/pddl/lint.h \
	src/pddl/model.c src/pddl/model.h \
	src/pddl/problem.c \
	src/pddl/read.c \
	src/pddl/reader.c src/pddl/reader.h \
	src/pddl/relax.c \
	src/pddl/requirements.c \
	src/pddl/say.c \
	src/pddl/sentence.c src/pddl/sentence.h \
	src/pddl/source.c src/pddl/source.h \
	src/pddl/suggestion.c \
	src/pddl/symbols.c src/pddl/symbols.h \
	src/pddl/syntax.c src/pddl/syntax.h

libcore_la_SOURCES += \
	src/task/balance.c src/task/balance.h \
	src/task/describe.c \
	src/task/invariants.c src/task/invariants.h \
	src/task/registry.c src/task/registry.h \
	src/task/state.c src/task/state.h \
	src/task/successors.c src/task/successors.h \
	src/task/task.c src/task/task.h \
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
	src/task/grounding/table.c src/task/grounding/table.h

libcore_la_SOURCES += \
	src/graph/dead_ends.c src/graph/dead_ends.h \
	src/graph/level_costs.c src/graph/level_costs.h \
	src/graph/levels.c src/graph/levels.h \
	src/graph/moves.c src/graph/moves.h \
	src/graph/mutex_rules.c src/graph/mutex_rules.h \
	src/graph/mutexes.c src/graph/mutexes.h \
	src/graph/pairs.c src/graph/pairs.h \
	src/graph/planning_graph.c src/graph/planning_graph.h

libcore_la_SOURCES += \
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
	src/heuristic/relaxed_task.c src/heuristic/relaxed_task.h

libcore_la_SOURCES += \
	src/plan/execution.c src/plan/execution.h \
	src/plan/finish.c src/plan/finish.h \
	src/plan/flaws.c \
	src/plan/guide.c src/plan/guide.h \
	src/plan/ordering.c src/plan/ordering.h \
	src/plan/partial_plan.c src/plan/partial_plan.h \
	src/plan/plan.c src/plan/plan.h \
	src/plan/trace.c src/plan/trace.h \
	src/plan/wording.c src/plan/wording.h

libcore_la_SOURCES += \
	src/engine/engine.h \
	src/engine/open_list.h \
	src/engine/search.c src/engine/search.h \
	src/engine/search_log.c src/engine/search_log.h \
	src/engine/search_portfolio.c src/engine/search_portfolio.h \
	src/engine/textbook_search.c src/engine/textbook_search.h \
	src/engine/threshold.c src/engine/threshold.h \
	src/engine/backward/backward.c \
	src/engine/backward/regression.c src/engine/backward/regression.h \
	src/engine/csp/csp.c \
	src/engine/csp/network.c src/engine/csp/network.h \
	src/engine/forward/forward.c \
	src/engine/forward/forward_space.c src/engine/forward/forward_space.h \
	src/engine/forward/lazy_search.c src/engine/forward/lazy_search.h \
	src/engine/forward/lookahead.c src/engine/forward/lookahead.h \
	src/engine/forward/width_search.c src/engine/forward/width_search.h \
	src/engine/graphplan/extraction.c src/engine/graphplan/extraction.h \
	src/engine/graphplan/graphplan.c \
	src/engine/graphplan/nogoods.c src/engine/graphplan/nogoods.h \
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
	src/engine/sat/clauses.c src/engine/sat/clauses.h \
	src/engine/sat/encoding.c src/engine/sat/encoding.h \
	src/engine/sat/footprints.c src/engine/sat/footprints.h \
	src/engine/sat/loops.c \
	src/engine/sat/mutex_clauses.c

libcore_la_SOURCES += \
	src/validate/circuit.c src/validate/circuit.h \
	src/validate/evaluate.c \
	src/validate/instance.c src/validate/instance.h \
	src/validate/links.c src/validate/links.h \
	src/validate/proof.c src/validate/proof.h \
	src/validate/refute.c src/validate/refute.h \
	src/validate/relations.c src/validate/relations.h \
	src/validate/report.c src/validate/report.h \
	src/validate/search.c \
	src/validate/support.c \
	src/validate/validate.c

libcore_la_SOURCES += \
	src/solve/deliver.c \
	src/solve/improve.c \
	src/solve/race.c src/solve/race.h \
	src/solve/result.c src/solve/result.h \
	src/solve/run.h \
	src/solve/search.c \
	src/solve/solve.c src/solve/solve.h \
	src/solve/improve/eliminate.c src/solve/improve/eliminate.h \
	src/solve/improve/givers.c src/solve/improve/givers.h \
	src/solve/improve/mend.c src/solve/improve/mend.h \
	src/solve/improve/merit.c src/solve/improve/merit.h \
	src/solve/improve/operator.c src/solve/improve/operator.h \
	src/solve/improve/precedence.c src/solve/improve/precedence.h \
	src/solve/improve/resolvers.c src/solve/improve/resolvers.h \
	src/solve/improve/rework.c src/solve/improve/rework.h \
	src/solve/improve/shortcut.c src/solve/improve/shortcut.h \
	src/solve/improve/timeline.c src/solve/improve/timeline.h

libcore_la_SOURCES += \
	src/explain/breakpoint.c src/explain/breakpoint.h \
	src/explain/check.c \
	src/explain/derived.c src/explain/derived.h \
	src/explain/effects.c src/explain/effects.h \
	src/explain/phrases.c src/explain/phrases.h \
	src/explain/questions.c \
	src/explain/rationale.c src/explain/rationale.h \
	src/explain/snapshot.c src/explain/snapshot.h \
	src/explain/stepper.c src/explain/stepper.h \
	src/explain/no_plan/attempts.c src/explain/no_plan/attempts.h \
	src/explain/no_plan/conflict.c src/explain/no_plan/conflict.h \
	src/explain/no_plan/conflict_story.c \
	src/explain/no_plan/diagnose.c \
	src/explain/no_plan/diagnosis.c src/explain/no_plan/diagnosis.h \
	src/explain/no_plan/edits.c src/explain/no_plan/edits.h \
	src/explain/no_plan/effort.h \
	src/explain/no_plan/prospects.c src/explain/no_plan/prospects.h \
	src/explain/no_plan/remedy.c src/explain/no_plan/remedy.h \
	src/explain/no_plan/root_cause.c src/explain/no_plan/root_cause.h \
	src/explain/no_plan/story.c \
	src/explain/no_plan/variant.c src/explain/no_plan/variant.h

libcore_la_SOURCES += \
	src/format/diagram.c src/format/diagram.h \
	src/format/draw_partial.c \
	src/format/graphviz.c src/format/graphviz.h \
	src/format/json.c src/format/json.h \
	src/format/messages.c \
	src/format/picture.c src/format/picture.h \
	src/format/read_json.c \
	src/format/read_json_place.c src/format/read_json_place.h \
	src/format/read_plan.c src/format/read_plan.h \
	src/format/read_sequence.c \
	src/format/render.c \
	src/format/typeset.c src/format/typeset.h \
	src/format/write_dimacs.c \
	src/format/write_html.c \
	src/format/write_json.c \
	src/format/write_report.c \
	src/format/write_sequence.c \
	src/format/write_text.c \
	src/format/writers.h \
	src/format/graph/draw.c \
	src/format/graph/render.c \
	src/format/graph/view.c src/format/graph/view.h \
	src/format/graph/write_json.c \
	src/format/graph/write_text.c \
	src/format/layout/layers.c src/format/layout/layers.h \
	src/format/layout/layout.h \
	src/format/layout/order.c \
	src/format/layout/position.c \
	src/format/layout/route.c \
	src/format/layout/tighten.c

if HAVE_CADICAL
libcore_la_SOURCES += \
	src/engine/sat/agenda.c src/engine/sat/agenda.h \
	src/engine/sat/sat.c \
	src/engine/sat/unrolling.c src/engine/sat/unrolling.h
else
libcore_la_SOURCES += src/engine/sat/absent.c
endif

hasse_SOURCES = \
	src/cli/commands.h \
	src/cli/console.c src/cli/console.h \
	src/cli/debugger.c src/cli/debugger.h \
	src/cli/files.c src/cli/files.h \
	src/cli/help.c src/cli/help.h \
	src/cli/inspect.c \
	src/cli/job.c src/cli/job.h \
	src/cli/main.c \
	src/cli/outputs.c src/cli/outputs.h \
	src/cli/prompt.c src/cli/prompt.h \
	src/cli/request.c src/cli/request.h \
	src/cli/review.c \
	src/cli/search.c \
	src/cli/tracing.c src/cli/tracing.h \
	src/cli/watchdog.c src/cli/watchdog.h
