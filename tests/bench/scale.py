#!/usr/bin/env python3
"""Time every command and output format at a usual size and at ten times that.

Each line has the CPU seconds and peak MiB at both sizes, and how many times the seconds grew. A
job that grows more than twice as fast as its task is marked with "!".

example:
  tests/bench/scale.py --only 'wide .*svg|long'
"""

import argparse
import re
import shlex
import tempfile
from dataclasses import dataclass
from pathlib import Path

from families import SCALING
from generate import generate
from runner import KILLED, Task, execute

FORMATS = ["text", "plan", "json", "dot", "svg", "png", "pdf", "html"]

# What follows the two files. The plan that the later jobs read is made by MAKE_PLAN.
MAKE_PLAN = ("plan", "-o plan.json -o plan.plan")
TASK_JOBS = [("check", ""), ("plan", ""), ("plan", "--engine pop"), ("plan", "--engine forward"),
             ("plan", "-v"), ("graph", ""), ("dimacs", "--horizon 3")]
PLAN_JOBS = [("validate", "plan.plan"), ("validate", "plan.json"), ("relax", "plan.plan"),
             ("explain", "plan.json --step 1"), ("explain", "plan.json --order 1,2"),
             *(("show", f"plan.json --format {name}") for name in FORMATS)]

NOISE_SECONDS = 0.05


@dataclass(frozen=True)
class Site:
    """A task, and the folder where its jobs run."""

    task: Task
    folder: Path


def measure(options: argparse.Namespace, site: Site, job: tuple[str, str]) -> tuple[float, str]:
    """The seconds, and those and the memory as text."""
    files = shlex.join([str(options.hasse.resolve()), job[0], str(site.task.domain),
                        str(site.task.problem)])
    code, seconds, mib = execute(f"{files} {job[1]}", options.limit, site.folder)
    note = "timeout" if code == KILLED else f"exit {code}" if code > 1 else ""
    return seconds, f"{seconds:8.3f} s {mib:6.0f} MiB {note:7}"


def time_family(options: argparse.Namespace, name: str, folder: Path) -> None:
    sizes = SCALING[name].sizes
    folders = {size: folder / str(size) for size in sizes}
    sites = [Site(generate(place, name, size, 0), place) for size, place in folders.items()]
    jobs = [job for job in TASK_JOBS + (PLAN_JOBS if name != "no-plan" else [])
            if re.search(options.only, f"{name} {' '.join(job)}")]
    for site in sites if set(jobs) & set(PLAN_JOBS) else []:
        measure(options, site, MAKE_PLAN)
    for job in jobs:
        (small, usual), (large, tenfold) = (measure(options, site, job) for site in sites)
        steep = large > NOISE_SECONDS and large / small > 2 * sizes[1] / sizes[0]
        print(f"{name:8} {' '.join(job):30}{usual}{tenfold}{large / small:6.1f}x"
              f"{' !' if steep else ''}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--only", default="", metavar="REGEX", help="only the lines that match")
    add("--limit", type=float, default=10, help="CPU seconds for each run (default: 10)")
    add("--hasse", type=Path, default=Path("build/hasse"), help="the program")
    options = parser.parse_args()
    for name in SCALING:
        with tempfile.TemporaryDirectory() as folder:
            time_family(options, name, Path(folder))


if __name__ == "__main__":
    main()
