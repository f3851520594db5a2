"""Runs one planner on one task under limits, and keeps the results as tables."""

import csv
import json
import math
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

Row = dict[str, str]
Table = dict[str, Row]

COLUMNS = ["task", "status", "seconds", "mib", "steps", "cost", "flex", "depth", "found_by"]
EXIT_STATUSES = {1: "no-plan", 2: "refused", 3: "gave-up"}
ADDRESS_SPACE_KIB = 8 << 20
KILLED = 128 + signal.SIGKILL


@dataclass(frozen=True)
class Task:
    name: str
    domain: Path
    problem: Path


@dataclass(frozen=True)
class Planner:
    name: str
    command: str
    is_peer: bool


def read_table(path: Path, key: str = "task") -> Table:
    if not path.exists():
        return {}
    with path.open(newline="") as file:
        return {row[key]: row for row in csv.DictReader(file, delimiter="\t")}


def write_table(path: Path, table: Table) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, restval="-", delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(table.values())


def read_tasks(path: Path) -> list[Task]:
    folder = path.resolve().parent
    pairs = (line.split("\t") for line in path.read_text().splitlines() if line)
    return [Task(problem, folder / domain, folder / problem) for domain, problem in pairs]


def fill(command: str, task: Task, plan: Path) -> str:
    paths = {"domain": task.domain, "problem": task.problem, "plan": plan}
    for name, path in paths.items():
        command = command.replace("{" + name + "}", shlex.quote(str(path)))
    return command


def execute(command: str, limit: float, folder: Path) -> tuple[int, float, float]:
    """The exit code, CPU seconds and peak MiB of a command and its children."""
    # GNU time measures memory: a child of Python would inherit Python's own peak.
    script = (f"ulimit -t {math.ceil(limit)}; ulimit -v {ADDRESS_SPACE_KIB}; ulimit -c 0; "
              f"exec /usr/bin/time -f %M -o peak {command}")
    child = subprocess.Popen(["sh", "-c", script], cwd=folder, stdin=subprocess.DEVNULL,
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    peak = int((folder / "peak").read_text().split()[-1])
    return child.returncode, usage.ru_utime + usage.ru_stime, peak / 1024


def figures(plan: Path) -> Row:
    saved = json.loads(plan.read_text())
    return {"steps": str(len(saved["steps"])),
            **{key: str(saved[key]) for key in ("cost", "flex", "depth", "found_by")}}


def is_valid(checker: str, task: Task, plan: Path) -> bool:
    command = [*shlex.split(checker), str(task.domain), str(task.problem), str(plan)]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def failure(planner: Planner, code: int) -> str:
    return "failed" if planner.is_peer else EXIT_STATUSES.get(code, "crashed")


def run(planner: Planner, task: Task, limit: float, checker: str | None, plans: Path) -> Row:
    with tempfile.TemporaryDirectory() as name:
        plan = Path(name) / ("found.plan" if planner.is_peer else "found.json")
        code, seconds, mib = execute(fill(planner.command, task, plan), limit, Path(name))
        row = {"task": task.name, "seconds": f"{seconds:.4f}", "mib": f"{mib:.1f}"}
        if seconds > limit or code == KILLED:
            return row | {"status": "timeout"}
        if code != 0 or not plan.exists():
            return row | {"status": failure(planner, code)}
        kept = plans / planner.name / Path(task.name).with_suffix(plan.suffix)
        kept.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(plan, kept)
        if checker and not is_valid(checker, task, plan):
            return row | {"status": "invalid"}
        return row | {"status": "solved"} | ({} if planner.is_peer else figures(plan))
