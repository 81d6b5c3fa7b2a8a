"""How long `maze grade` takes on a class: python tests/benchmarks/grading.py [SUBMISSIONS] [JOBS]

Of every 20 submissions to the example assignment, 12 are right, 6 have two mistakes, one is
unfinished, and one hangs on a question. Processor time includes every process that was started.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "assignment"
RIGHT = (EXAMPLE / "solution.py").read_text()
WRONG = (EXAMPLE / "submissions" / "marks-late.py").read_text()
UNFINISHED = (EXAMPLE / "submissions" / "unfinished.py").read_text()
HANGS = RIGHT + "\ndef a_star(maze):\n    while True:\n        pass\n"
MIX = [*[RIGHT, RIGHT, WRONG] * 6, UNFINISHED, HANGS]


def main(count=200, jobs=2):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"student-{number}.py") for number in range(count)]
        for number, file in enumerate(files):
            file.write_text(MIX[number % len(MIX)])
        grades = Path(folder, "grades.csv")
        words = ["grade", EXAMPLE / "assignment.toml", *files, "-o", grades, "--jobs", str(jobs)]
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "mazecore", *words], check=True)
        seconds, used = time.perf_counter() - began, os.times()
        totals = Counter(row["total"] for row in csv.DictReader(grades.read_text().splitlines()))
    work = used.children_user + used.children_system
    print(f"{count} submissions, {jobs} jobs: {seconds:.0f} s, {work:.0f} s of processor time")
    print(f"students by total: {dict(totals)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
