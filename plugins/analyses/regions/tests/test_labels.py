import numpy as np
from hypothesis import given
from scipy import ndimage

from mazecore import analyze
from support import grids


@given(grids(thin=False, diagonals=False))
def test_the_labels_part_the_floor_as_scipy_does_and_count_from_the_largest(board):
    theirs, count = ndimage.label(np.frombuffer(board.floor, bool).reshape(board.rows, -1))
    report = analyze(board, "regions")
    pairs = set(zip(report.labels.flat, theirs.flat, strict=True)) | {(0, 0)}
    assert len(pairs) == count + 1
    assert np.bincount(report.labels.ravel())[1:].tolist() == [r.size for r in report.regions]
