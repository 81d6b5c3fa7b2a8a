"""How long each format takes to read a maze, and one with four times the positions."""

import time
import warnings

import mazecore

KINDS = [("text", {}), ("posts", {}), ("num", {}), ("movingai", {}), ("json", {})]
KINDS += [("matrix", {"table": table}) for table in ("csv", "lists", "npy")]

if __name__ == "__main__":
    warnings.simplefilter("ignore", mazecore.Note)
    mazes = [mazecore.generate("binary-tree", size, size, seed=1) for size in (250, 500)]
    for format, options in KINDS:
        columns = []
        for maze in mazes:
            data = mazecore.dumps(maze, format, lossy=True, **options)
            began = time.process_time()
            read = mazecore.loads(data)
            columns.append(f"{read.rows:>5}x{read.cols:<5}{time.process_time() - began:6.2f} s")
        print(f"{format:9}{options.get('table', ''):6}", *columns)
