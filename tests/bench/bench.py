#!/usr/bin/env python3
"""Run hasse and its peers on a list of tasks, and print the scores.

A task list has a domain file and a problem file on each line, with a tab between them. If
reference.tsv lies beside it, cost, flex and depth are scored against LAMA's plans there.

A command names its files {domain}, {problem} and {plan}. A peer has solved a task if it exits
with 0 and has written {plan}. Results and plans are kept under --results by name, so a peer that
is given without a command is scored from its last run.

example:
  tests/bench/bench.py tasks.tsv --only 'blocks|rovers' --limit 2 --args='--engine pop' \\
      --peer 'lama=fast-downward --plan-file {plan} --alias lama-first {domain} {problem}'
"""

import argparse
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from runner import COLUMNS, Planner, Row, Table, Task, read_table, read_tasks, run, write_table
from scores import scores


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("tasks", type=Path, help="the task list")
    add("--only", default="", metavar="REGEX", help="only the problems whose path matches")
    add("--limit", type=float, default=10, help="CPU seconds for each run (default: 10)")
    add("--jobs", type=int, default=1, help="runs at a time (default: 1)")
    add("--hasse", type=Path, default=Path("build/hasse"), help="the program")
    add("--args", default="", help="more arguments for `hasse plan`")
    add("--name", default="hasse", help="the name of hasse's results")
    add("--skip-hasse", action="store_true", help="score hasse from its last run")
    add("--peer", action="append", default=[], metavar="NAME[=COMMAND]", help="may be repeated")
    add("--checker", metavar="COMMAND", help="must accept DOMAIN PROBLEM PLAN for each plan")
    add("--results", type=Path, default=Path("build/bench"), help="default: build/bench")
    add("--quiet", action="store_true", help="print only the scores")
    return parser.parse_args()


def list_planners(options: argparse.Namespace) -> list[Planner]:
    program = shlex.quote(str(options.hasse.resolve()))
    command = f"{program} plan {{domain}} {{problem}} --format plan -o {{plan}} {options.args}"
    peers = (peer.partition("=") for peer in options.peer)
    return [Planner(options.name, "" if options.skip_hasse else command, is_peer=False),
            *(Planner(name, command, is_peer=True) for name, _, command in peers)]


def run_all(options: argparse.Namespace, planners: list[Planner],
            tasks: list[Task]) -> dict[str, Table]:
    """Runs the planners task by task, so that all meet the same load on the machine."""
    def run_one(job: tuple[Planner, Task]) -> Row:
        return run(*job, options.limit, options.checker, options.results)

    options.results.mkdir(parents=True, exist_ok=True)
    tables = {p.name: read_table(options.results / f"{p.name}.tsv") for p in planners}
    jobs = [(planner, task) for task in tasks for planner in planners if planner.command]
    with ThreadPoolExecutor(options.jobs) as pool:
        for (planner, task), row in zip(jobs, pool.map(run_one, jobs)):
            tables[planner.name][task.name] = row
            write_table(options.results / f"{planner.name}.tsv", tables[planner.name])
            if not options.quiet:
                print(planner.name, *(row.get(key, "-") for key in COLUMNS), sep="\t", flush=True)
    return tables


def main() -> None:
    options = parse_arguments()
    tasks = [task for task in read_tasks(options.tasks) if re.search(options.only, task.name)]
    peers = run_all(options, list_planners(options), tasks)
    own = peers.pop(options.name)
    ours = {task.name: own[task.name] for task in tasks if task.name in own}
    reference = read_table(options.tasks.with_name("reference.tsv"), key="problem")
    for name, score in scores(ours, peers, reference):
        print(f"{name:32}{score}")


if __name__ == "__main__":
    main()
