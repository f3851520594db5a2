"""Families of tasks, each made from a size and a seeded source of randomness."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random


@dataclass(frozen=True)
class Problem:
    objects: dict[str, list[str]]
    init: list[str]
    goal: list[str]


@dataclass(frozen=True)
class Family:
    make: Callable[[int, Random], Problem]
    domain_name: str
    sizes: tuple[int, ...]

    @property
    def domain(self) -> Path:
        return Path(__file__).resolve().with_name("families") / f"{self.domain_name}.pddl"

    def text(self, size: int, seed: int) -> str:
        problem = self.make(size, Random(f"{size} {seed}"))
        objects = [f"{' '.join(each)} - {kind}" for kind, each in problem.objects.items() if each]
        sections = [(":objects", objects), (":init", problem.init), (":goal (and", problem.goal)]
        body = "".join("\n    ".join([f"\n  ({head}", *lines]) + ")" for head, lines in sections)
        return f"(define (problem size-{size}) (:domain {self.domain_name}){body}))\n"


def names(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def both_ways(predicate: str, pairs: Iterable[tuple[str, str]]) -> list[str]:
    return [f"({predicate} {x} {y})" for a, b in pairs for x, y in ((a, b), (b, a))]


def scatter(predicate: str, things: list[str], places: list[str], random: Random) -> list[str]:
    return [f"({predicate} {thing} {random.choice(places)})" for thing in things]


def many_objects(size: int, random: Random) -> Problem:
    """SIZE parcels, of which five must move."""
    parcels, places, vans = names("parcel", size), names("place", 10), names("van", 2)
    init = both_ways("road", pairwise(places + places[:1]))
    init += scatter("parked", vans, places, random) + scatter("at", parcels, places, random)
    goal = scatter("at", parcels[:5], places, random)
    return Problem({"parcel": parcels, "place": places, "van": vans}, init, goal)


def long_plan(size: int, _: Random) -> Problem:
    """One parcel at the end of a road of SIZE places: a chain of SIZE steps."""
    places = names("place", size)
    init = both_ways("road", pairwise(places)) + ["(parked van1 place1)", "(at parcel1 place1)"]
    return Problem({"parcel": ["parcel1"], "place": places, "van": ["van1"]}, init,
                   [f"(at parcel1 {places[-1]})"])


def no_plan(size: int, random: Random) -> Problem:
    """The same, with a gap in the road."""
    problem = long_plan(size, random)
    problem.init.remove(f"(road place{size // 2} place{size // 2 + 1})")
    return problem


def wide_plan(size: int, _: Random) -> Problem:
    """SIZE parcels on one trip: twice as many steps, at depth 3."""
    parcels = names("parcel", size)
    init = ["(road here there)", "(parked van1 here)"] + [f"(at {p} here)" for p in parcels]
    return Problem({"parcel": parcels, "place": ["here", "there"], "van": ["van1"]}, init,
                   [f"(at {parcel} there)" for parcel in parcels])


def many_effects(size: int, random: Random) -> Problem:
    """SIZE things to gather from four places; each move has an effect on each."""
    problem = briefcase(size, random)
    return Problem(problem.objects, problem.init,
                   [f"(at {thing} place1)" for thing in problem.objects["thing"]])


def briefcase(size: int, random: Random) -> Problem:
    """SIZE things to carry among four places."""
    things, places = names("thing", size), names("place", 4)
    return Problem({"thing": things, "place": places},
                   ["(here place1)"] + scatter("at", things, places, random),
                   scatter("at", things, places, random))


def derived_facts(size: int, random: Random) -> Problem:
    """A power grid of SIZE nodes, of which ten must be repaired and be live again."""
    nodes = names("node", size)
    lines = [f"{random.choice(nodes[:i])} {nodes[i]}" for i in range(1, size)]
    init = [f"({kind} {line})" for line in lines for kind in ("line", "closed")]
    faulty = random.sample(nodes[1:], min(10, size - 1))
    return Problem({"object": nodes}, ["(source node1)"] + init,
                   [f"({kind} {node})" for node in faulty for kind in ("repaired", "live")])


def towers(blocks: list[str], random: Random) -> tuple[list[str], list[str]]:
    """Random towers: what each block is on, and which are clear."""
    tops: list[str] = []
    facts = []
    for block in random.sample(blocks, len(blocks)):
        below = tops.pop(random.randrange(len(tops))) if tops and random.random() < 0.8 else None
        facts.append(f"(on {block} {below})" if below else f"(on-table {block})")
        tops.append(block)
    return facts, [f"(clear {top})" for top in tops]


def blocks_world(size: int, random: Random) -> Problem:
    """SIZE blocks."""
    blocks = names("block", size)
    start, clear = towers(blocks, random)
    return Problem({"object": blocks}, start + clear, towers(blocks, random)[0])


def ferry(size: int, random: Random) -> Problem:
    """SIZE cars."""
    cars, ports = names("car", size), names("port", 2 + size // 5)
    return Problem({"car": cars, "port": ports},
                   ["(moored port1)", "(empty)"] + scatter("at", cars, ports, random),
                   scatter("at", cars, ports, random))


def hanoi(size: int, _: Random) -> Problem:
    """SIZE discs."""
    discs, pegs = names("disc", size), names("peg", 3)
    init = [f"(fits {a} {b})" for i, a in enumerate(discs) for b in discs[i + 1:] + pegs]
    init += [f"(on {a} {b})" for a, b in pairwise(discs + ["peg1"])]
    init += ["(clear disc1)", "(clear peg2)", "(clear peg3)"]
    return Problem({"object": discs + pegs}, init,
                   [f"(on {a} {b})" for a, b in pairwise(discs + ["peg3"])])


def spanners(size: int, random: Random) -> Problem:
    """SIZE nuts and as many spanners: to pass one by is a dead end."""
    tools, nuts, places = names("spanner", size), names("nut", size), names("place", 2 + size // 2)
    init = ["(here place1)"] + [f"(path {a} {b})" for a, b in pairwise(places)]
    init += scatter("lies", tools, places, random) + scatter("loose", nuts, places[-1:], random)
    return Problem({"spanner": tools, "nut": nuts, "place": places}, init,
                   [f"(tight {nut})" for nut in nuts])


def sliding_tiles(size: int, random: Random) -> Problem:
    """A board of SIZE by SIZE, shuffled by sliding."""
    cells, tiles = names("cell", size * size), names("tile", size * size - 1)
    pairs = [(cells[i], cells[i + 1]) for i in range(len(cells)) if (i + 1) % size]
    pairs += zip(cells, cells[size:])
    board, blank = dict(zip(cells, tiles)), cells[-1]
    goal = [f"(at {tile} {cell})" for cell, tile in board.items()]
    for _ in range(50 * len(cells)):
        cell = random.choice([a if b == blank else b for a, b in pairs if blank in (a, b)])
        board[blank], blank = board.pop(cell), cell
    init = [f"(at {tile} {cell})" for cell, tile in board.items()] + [f"(blank {blank})"]
    return Problem({"tile": tiles, "cell": cells}, init + both_ways("beside", pairs), goal)


# Each stresses one dimension, at a usual size and at ten times that.
SCALING = {
    "objects": Family(many_objects, "delivery", (1000, 10000)),
    "long": Family(long_plan, "delivery", (200, 2000)),
    "wide": Family(wide_plan, "delivery", (100, 1000)),
    "effects": Family(many_effects, "briefcase", (50, 500)),
    "derived": Family(derived_facts, "power", (200, 2000)),
    "no-plan": Family(no_plan, "delivery", (200, 2000)),
}

CLASSIC = {
    "blocks": Family(blocks_world, "blocks", (8, 16, 32, 64)),
    "briefcase": Family(briefcase, "briefcase", (5, 15, 45, 135)),
    "ferry": Family(ferry, "ferry", (10, 30, 90, 270)),
    "hanoi": Family(hanoi, "hanoi", (4, 7, 10, 13)),
    "spanners": Family(spanners, "spanners", (5, 10, 20, 40)),
    "tiles": Family(sliding_tiles, "tiles", (3, 4, 5, 6)),
}

FAMILIES = SCALING | CLASSIC
