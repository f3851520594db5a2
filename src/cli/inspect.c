/* The commands that examine the task: check, graph and dimacs. */
#include "cli/commands.h"
#include "cli/job.h"

static GBytes *render_sizes(Job *job, HasseFormat format, GError **error)
{
    return hasse_sizes_render(&job->sizes, job->diagnostics, format, error);
}

static ExitCode check(Job *job, GError **error)
{
    job_guard(job, "grounding");
    if (!hasse_model_check(job->model, job->limits, job->diagnostics, &job->sizes, error))
        return EXIT_BAD_INPUT;
    job_show_diagnostics(job);
    return job_write(job, render_sizes, EXIT_YES, error);
}

static GBytes *render_graph(Job *job, HasseFormat format, GError **error)
{
    return hasse_graph_render(job->model, format, job->request->options, job->limits, error);
}

static ExitCode graph(Job *job, GError **error)
{
    job_guard(job, "building the planning graph");
    return job_write(job, render_graph, EXIT_YES, error);
}

static GBytes *render_dimacs(Job *job, G_GNUC_UNUSED HasseFormat format, GError **error)
{
    return hasse_dimacs_render(job->model, job->request->options, job->limits, error);
}

static ExitCode dimacs(Job *job, GError **error)
{
    job_guard(job, "encoding");
    return job_write(job, render_dimacs, EXIT_YES, error);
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
