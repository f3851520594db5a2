#!/usr/bin/env python3
"""Write seeded tasks, and a task list for bench.py, to a folder.

example:
  tests/bench/generate.py build/tasks --family blocks --family ferry --size 20 --seeds 3
  tests/bench/bench.py build/tasks/tasks.tsv
"""

import argparse
import shutil
from pathlib import Path

from families import FAMILIES
from runner import Task


def generate(folder: Path, name: str, size: int, seed: int) -> Task:
    family = FAMILIES[name]
    problem = f"{name}/{size}-{seed}.pddl"
    task = Task(problem, folder.resolve() / name / "domain.pddl", folder.resolve() / problem)
    task.problem.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(family.domain, task.domain)
    task.problem.write_text(family.text(size, seed))
    return task


def parse_arguments() -> argparse.Namespace:
    families = "".join(f"\n  {name:10}{family.make.__doc__}" for name, family in FAMILIES.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog="families:" + families,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("folder", type=Path)
    add("--family", action="append", choices=FAMILIES, metavar="NAME",
        help="may be repeated (default: all)")
    add("--size", action="append", type=int, help="may be repeated (default: the family's own)")
    add("--seeds", type=int, default=1, help="tasks of each size (default: 1)")
    options = parser.parse_args()
    if min(options.size or [2]) < 2:
        parser.error("a size must be at least 2")
    return options


def main() -> None:
    options = parse_arguments()
    tasks = [generate(options.folder, name, size, seed)
             for name in options.family or FAMILIES
             for size in options.size or FAMILIES[name].sizes
             for seed in range(options.seeds)]
    lines = (f"{task.domain.parent.name}/domain.pddl\t{task.name}\n" for task in tasks)
    (options.folder / "tasks.tsv").write_text("".join(lines))


if __name__ == "__main__":
    main()
