/* The commands that examine the task: check, graph and dimacs. */
#include "cli/commands.h"
#include "cli/run.h"

static GBytes *render_sizes(Run *run, HasseFormat format, GError **error)
{
    return hasse_sizes_render(&run->sizes, run->diagnostics, format, error);
}

static ExitCode check(Run *run, GError **error)
{
    run_guard(run, "grounding");
    if (!hasse_model_check(run->model, run->limits, run->diagnostics, &run->sizes, error))
        return EXIT_BAD_INPUT;
    run_show_diagnostics(run);
    return run_write(run, render_sizes, EXIT_YES, error);
}

static GBytes *render_graph(Run *run, HasseFormat format, GError **error)
{
    return hasse_graph_render(run->model, format, run->request->options, run->limits, error);
}

static ExitCode graph(Run *run, GError **error)
{
    run_guard(run, "building the planning graph");
    return run_write(run, render_graph, EXIT_YES, error);
}

static GBytes *render_dimacs(Run *run, G_GNUC_UNUSED HasseFormat format, GError **error)
{
    return hasse_dimacs_render(run->model, run->request->options, run->limits, error);
}

static ExitCode dimacs(Run *run, GError **error)
{
    run_guard(run, "encoding");
    return run_write(run, render_dimacs, EXIT_YES, error);
}

const Command check_command = {
    .name = "check",
    .operands = "DOMAIN [PROBLEM]",
    .summary = "Read and ground a model; report its mistakes and sizes",
    .example = "domain.pddl problem.pddl",
    .groups = "format",
    .featured = "output format time-limit memory-limit",
    .formats = "text json",
    .run = check,
};

const Command graph_command = {
    .name = "graph",
    .operands = "DOMAIN PROBLEM",
    .summary = "Show the planning graph: levels, mutexes and heuristic values",
    .example = "domain.pddl problem.pddl --serial -o graph.svg",
    .groups = "graph format",
    .featured = "serial output format time-limit memory-limit ignore-deletes ignore-precondition",
    .formats = "text json dot svg png pdf",
    .needs_problem = TRUE,
    .run = graph,
};

const Command dimacs_command = {
    .name = "dimacs",
    .operands = "DOMAIN PROBLEM",
    .summary = "Write the task as a formula for any SAT solver",
    .example = "domain.pddl problem.pddl --horizon 4 -o task.cnf",
    .groups = "encoding horizon",
    .featured = "encoding horizon output time-limit memory-limit",
    .needs_problem = TRUE,
    .run = dimacs,
};
