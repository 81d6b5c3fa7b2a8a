"""Timing two things in one process, by CPU time, and printing a table."""

from statistics import median
from time import process_time


def seconds(function):
    began = process_time()
    answer = function()
    return process_time() - began, answer


def side_by_side(a, b, rounds=5):
    """The median time of each, and b's over a's with its range. They take turns."""

    def mean(function):
        spent = count = 0
        while spent < 0.05:
            spent, count = spent + seconds(function)[0], count + 1
        return spent / count

    of_a, of_b = zip(*((mean(a), mean(b)) for _ in range(rounds)), strict=True)
    ratios = [second / first for first, second in zip(of_a, of_b, strict=True)]
    first, second = median(of_a), median(of_b)
    return first, second, f"{second / first:.1f} ({min(ratios):.1f}-{max(ratios):.1f})"


def table(headings, rows):
    for row in (headings.split(", "), ["---"] * len(headings.split(", "))):
        print(f"| {' | '.join(row)} |")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()
