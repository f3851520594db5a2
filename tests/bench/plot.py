#!/usr/bin/env python3
"""Draw how many tasks each planner has solved after each time, as SVG on standard output.

example:
  tests/bench/plot.py build/bench/hasse.tsv build/bench/lama.tsv >solved.svg
"""

import argparse
import math
from itertools import cycle
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from runner import read_table
from scores import LEAST_OWN_SECONDS, column

WIDTH, HEIGHT = 720, 420
LEFT, RIGHT, TOP, BOTTOM = 60, 570, 20, 370
LINE_HEIGHT = 15
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#000000", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#777777"]


class Plot:
    def __init__(self, limit: float, tasks: int) -> None:
        self.limit, self.tasks = limit, tasks
        self.root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "width": str(WIDTH),
                                    "height": str(HEIGHT), "font-family": "sans-serif",
                                    "font-size": "13"})
        SubElement(self.root, "rect", width="100%", height="100%", fill="white")
        self.lowest_label = 0.0

    def x(self, seconds: float) -> float:
        decades = math.log10(max(seconds / LEAST_OWN_SECONDS, 1))
        return LEFT + (RIGHT - LEFT) * decades / math.log10(self.limit / LEAST_OWN_SECONDS)

    def y(self, solved: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * solved / self.tasks

    def text(self, x: float, y: float, words: str, anchor: str, colour: str = "#333") -> None:
        place = {"x": f"{x:.0f}", "y": f"{y + 4:.0f}", "text-anchor": anchor}
        SubElement(self.root, "text", place, fill=colour).text = words

    def path(self, moves: str, colour: str, width: int) -> None:
        SubElement(self.root, "path", {"stroke-width": str(width)}, d=moves, stroke=colour,
                   fill="none")

    def draw_axes(self) -> None:
        for solved in range(0, self.tasks + 1, 10 * math.ceil(self.tasks / 50)):
            self.path(f"M{LEFT} {self.y(solved):.0f}H{RIGHT}", "#ddd", 1)
            self.text(LEFT - 8, self.y(solved), str(solved), "end")
        for power in range(-2, math.floor(math.log10(self.limit)) + 1):
            self.path(f"M{self.x(10**power):.0f} {TOP}V{BOTTOM}", "#ddd", 1)
            self.text(self.x(10**power), BOTTOM + 14, f"{10**power:g} s", "middle")
        self.text((LEFT + RIGHT) / 2, HEIGHT - 14,
                  f"Tasks solved, of {self.tasks}, within each CPU time", "middle")

    def draw_curve(self, name: str, times: list[float], colour: str) -> None:
        """Call it for the highest curve first: each label keeps below the one before."""
        stairs = "".join(f"H{self.x(seconds):.1f}V{self.y(solved):.1f}"
                         for solved, seconds in enumerate(sorted(times), 1))
        self.path(f"M{LEFT} {BOTTOM}{stairs}H{RIGHT}", colour, 2)
        self.lowest_label = max(self.y(len(times)), self.lowest_label + LINE_HEIGHT)
        self.text(RIGHT + 8, self.lowest_label, f"{name}: {len(times)}", "start", colour)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, nargs="+", help="tables that bench.py wrote")
    parser.add_argument("--limit", type=float, default=10, help="the runs' limit (default: 10)")
    options = parser.parse_args()
    tables = {path.stem: read_table(path) for path in options.results}
    if not all(tables.values()):
        parser.error("a table of results is missing or empty")
    times = {name: list(column(table, "seconds").values()) for name, table in tables.items()}
    plot = Plot(options.limit, max(map(len, tables.values())))
    plot.draw_axes()
    for name, colour in zip(sorted(times, key=lambda name: -len(times[name])), cycle(COLOURS)):
        plot.draw_curve(name, times[name], colour)
    indent(plot.root)
    print(tostring(plot.root, encoding="unicode"))


if __name__ == "__main__":
    main()
