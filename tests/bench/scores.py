"""The scores of docs/benchmarks.md, from tables of results."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean, geometric_mean

from runner import Table

Figures = dict[str, float]

LEAST_PEER_SECONDS = 0.1
LEAST_OWN_SECONDS = 0.01


def column(table: Table, key: str) -> Figures:
    """A figure for each solved task that has one."""
    return {task: float(row[key]) for task, row in table.items()
            if row.get("status", "solved") == "solved" and row.get(key, "-") != "-"}


def ratio(above: Figures, below: Figures) -> str:
    ratios = [above[task] / below[task] for task in above if above[task] and below.get(task)]
    return f"{geometric_mean(ratios):.3f} on {len(ratios)} tasks" if ratios else "-"


def speed(ours: Table, peer: Figures) -> str:
    own = {task: max(s, LEAST_OWN_SECONDS) for task, s in column(ours, "seconds").items()}
    return ratio({task: s for task, s in peer.items() if s >= LEAST_PEER_SECONDS}, own)


def fastest(peers: list[Table]) -> Figures:
    least: Figures = {}
    for peer in peers:
        for task, seconds in column(peer, "seconds").items():
            least[task] = min(seconds, least.get(task, seconds))
    return least


def flex(ours: Figures, theirs: Figures) -> str:
    both = [task for task in ours if task in theirs]
    mean = fmean(theirs[task] for task in both) if both else 0
    return f"{fmean(ours[task] for task in both) / mean:.3f} on {len(both)} tasks" if mean else "-"


def statuses(table: Table) -> str:
    counts = Counter(row["status"] for row in table.values())
    others = "".join(f", {n} {status}" for status, n in counts.items() if status != "solved")
    return f"{counts['solved']} of {len(table)}{others}"


def scores(ours: Table, peers: dict[str, Table], reference: Table) -> Iterator[tuple[str, str]]:
    yield "solved", statuses(ours)
    for name, peer in peers.items():
        yield f"solved by {name}", statuses({task: peer[task] for task in ours if task in peer})
        yield f"speed against {name}", speed(ours, column(peer, "seconds"))
        yield f"memory against {name}", ratio(column(ours, "mib"), column(peer, "mib"))
    if len(peers) > 1:
        yield "speed against the fastest peer", speed(ours, fastest(list(peers.values())))
    if reference:
        yield "cost against LAMA", ratio(column(ours, "cost"), column(reference, "lama_cost"))
        yield "flex against LAMA", flex(column(ours, "flex"), column(reference, "lama_flex"))
        yield "depth against LAMA", ratio(column(ours, "depth"), column(reference, "lama_depth"))
