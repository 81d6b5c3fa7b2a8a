"""Finding the maze on the page: its outer wall, without margin, caption or arrows."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from mazecore import Position
from mazecore_format_image.arrays import (
    Array,
    Box,
    Mask,
    corners,
    detail,
    grown,
    pieces,
    resampled,
    ring,
    typical_run,
)

_MOST_PIECES = 8
_MOST_PARTS = 24
_WALLED = 0.6  # the share of a side that makes it a wall with gaps


def find_frame(walls: Mask) -> Box | None:
    """The box of a rectangular outer wall that holds much of the drawing, if there is one."""
    whole = Box.whole(walls)
    # One side may be cropped off.
    walled = _side_shares(walls)[1] >= _WALLED
    if walled and not _is_page_border(walls, walls) and corners(walls).all():
        return whole
    # Entrances cut the outer wall into pieces, so the largest are joined while that closes it.
    labels, sizes = drawn_pieces(walls)
    found, best, joined = None, 0.0, np.zeros_like(walls)
    for label in np.argsort(-sizes)[:_MOST_PIECES]:
        if sizes[label] > 0.01 * sizes.max():
            joined |= labels == label
            box = _trimmed(walls, Box.around(joined))
            holds_it = box.of(joined).sum() >= 0.85 * joined.sum()
            # Half of a maze can be better closed than the whole, so a large piece gets leeway.
            leeway = 0.15 if sizes[label] > 0.25 * sizes.max() else 0.03
            if holds_it and (closed := _closedness(box.of(walls))) > max(best - leeway, 0):
                found, best = box, closed
    if found and share_of_drawing(walls, found) >= 0.3:
        return found
    return whole if walled else None


def drawn_pieces(walls: Mask) -> tuple[Array, Array]:
    """The connected pieces of wall and their sizes, that of a border round the page being 0."""
    labels, sizes = pieces(walls, diagonal=True)
    box = Box.around(walls)
    corner = labels[box.top, box.left]
    if corner and _is_page_border(box.of(labels) == corner, box.of(walls)):
        sizes[corner] = 0
    return labels, sizes


def share_of_drawing(walls: Mask, box: Box) -> float:
    """How much of the picture's detail lies in a box."""
    drawing = Box.around(~walls).of(walls) if _is_page_border(walls, walls) else walls
    return detail(box.of(walls)) / max(detail(drawing), 1)


def count_gaps(walls: Mask) -> int:
    """How many openings the outer wall has, taking each side where it is most complete."""
    sides = walls[:3], walls.T[::-1][:3], walls[::-1, ::-1][:3], walls.T[:3, ::-1]
    edge = np.concatenate([max(lines, key=np.mean)[1:-1] for lines in sides])
    return int((edge & ~np.roll(edge, 1)).sum())


def _side_shares(walls: Mask) -> list[float]:
    """How much of each side is wall, from the least to the most."""
    return sorted(float(side.mean()) for side in (walls[0], walls[-1], walls.T[0], walls.T[-1]))


def _is_page_border(line: Mask, walls: Mask) -> bool:
    """Whether a line runs unbroken round the edge, at no corridor's width from a drawing."""
    if not ring(line).all() or walls.all():
        return False
    within = Box.around(~line).of(walls)
    if ring(within).any() or not within.any():
        return False
    drawing = Box.around(within)
    return abs(min(drawing.top, drawing.left) / typical_run(~drawing.of(within)) - 1) > 0.25


def _trimmed(walls: Mask, box: Box) -> Box:
    """The part of a box between its outermost long lines, without arrows that stick out."""
    across, down = box.of(walls).sum(axis=1), box.of(walls).sum(axis=0)
    part = Box.around(np.outer(across >= 0.5 * across.max(), down >= 0.5 * down.max()))
    return part.moved(box.top, box.left)


def _closedness(walls: Mask) -> float:
    """The share of the edge that is wall, or 0 if that makes no frame."""
    # Blur leaves the outermost pixels ragged, so those just within may stand for them.
    within = walls[1:-1, 1:-1] if min(walls.shape) > 8 else walls
    shares = np.maximum(_side_shares(walls), _side_shares(within))
    # A heap of blocks has much wall on its edge too, but little more there than within.
    is_heap = walls.all() or (walls.mean() > 0.7 and shares.mean() < 0.9)
    is_frame = shares[1] >= _WALLED and shares.mean() > 0.7 and not is_heap
    return float(shares.mean()) if is_frame else 0


class Outline(NamedTuple):
    outside: Mask
    entrances: list[Position]
    closed: bool
    """Whether a wall runs nearly all the way round, as it does not round scattered obstacles."""
    centre: Position | None = None
    """The middle of the innermost room, if the maze is round."""


def find_outline(walls: Mask, corridor: float | None = None) -> Outline:
    """The outside is all that a disc, too large for any entrance, can sweep from the edge.

    With the width of a corridor, all the walls are taken to be the maze's own.
    """
    from scipy import ndimage

    drawing = walls
    if corridor is None:
        labels, sizes = drawn_pieces(walls)
        drawing = (sizes > 0.03 * sizes.max())[labels]  # without captions and specks
        corridor = typical_run(~drawing)
    reach = int(min(4 * corridor, max(walls.shape) / 4)) + 2
    clearance = ndimage.distance_transform_edt(~np.pad(drawing, reach + 1))
    room = pieces(clearance > reach)[0]
    swept = ndimage.distance_transform_edt(room != room[0, 0])[reach:-reach, reach:-reach] <= reach
    outside = swept[1:-1, 1:-1]
    rim = ndimage.binary_dilation(swept)[1:-1, 1:-1] & ~outside

    # Notches in the outer wall are left over as pieces of floor too, with much rim for their size.
    labels, sizes = pieces(~drawing & ~outside)
    if not sizes.any():
        return Outline(outside, [], closed=False)
    rims = np.bincount(labels[rim], minlength=len(sizes))
    is_maze = (sizes == sizes.max()) | (sizes > np.maximum(0.05 * sizes.max(), 5 * corridor * rims))
    doors = rim & is_maze[labels] & ~walls
    notches = ((rims > 0) & (sizes < 0.05 * sizes.max()))[labels]
    groups = pieces(ndimage.maximum_filter(doors, int(corridor / 2) + 2), diagonal=True)[0]
    entrances = []
    points, owners = np.argwhere(doors), groups[doors]
    for owner in np.unique(owners)[:100]:
        door = points[owners == owner]
        row, col = door[((door - door.mean(axis=0)) ** 2).sum(axis=1).argmin()]
        entrances.append((int(row), int(col)))
    # One obstacle with a hollow in it is no maze, and a few tiles across show no outline.
    breadth = min(Box.around(drawing).of(drawing).shape)
    winding = sizes.max() > 0.2 * (~outside).sum() and breadth > max(2.5 * corridor, 10)
    two_faced = detail(drawing) > 1.8 * detail(~outside)  # an outer wall has an inner face too
    closed = bool(winding and two_faced and doors.sum() < 0.25 * rim.sum())
    within = clearance[reach + 1 : -reach - 1, reach + 1 : -reach - 1] * ~walls
    centre = _centre(~outside, within) if closed else None
    return Outline(outside | (notches & ~drawing), sorted(entrances), closed, centre)


def _centre(inside: Mask, clearance: Array) -> Position | None:
    """The roomiest place near the middle of an ellipse. Perspective shifts it off the middle."""
    points = np.argwhere(inside)
    offsets = points - points.mean(axis=0)
    radii = np.sqrt((offsets @ np.linalg.pinv(np.cov(offsets.T)) * offsets).sum(axis=1)) / 2
    if (radii > 1.03).mean() > 0.002:  # in an ellipse, none is over 1
        return None
    room = clearance[inside] * (1 - 1.2 * radii)
    row, col = points[room.argmax()].tolist()
    return (row, col) if room.max() > 0 else None


class Hull(NamedTuple):
    """A convex hull."""

    corners: Array
    """Points (y, x), clockwise on the screen."""
    area: float
    perimeter: float

    @staticmethod
    def of(points: Array) -> Hull:
        """The hull of the pixels at these rows and columns."""
        from scipy.spatial import ConvexHull

        hull = ConvexHull((points[:, None] + [(0, 0), (0, 1), (1, 0), (1, 1)]).reshape(-1, 2))
        return Hull(hull.points[hull.vertices[::-1]], hull.volume, hull.area)

    @staticmethod
    def around(mask: Mask) -> Hull:
        rows = np.flatnonzero(mask.any(axis=1))
        lefts, rights = mask[rows].argmax(axis=1), len(mask.T) - 1 - mask[rows, ::-1].argmax(axis=1)
        return Hull.of(np.stack([np.tile(rows, 2), np.append(lefts, rights)], axis=1))

    def mask(self, shape: tuple[int, ...]) -> Mask:
        image = Image.new("1", (shape[1], shape[0]))
        ImageDraw.Draw(image).polygon((self.corners[:, ::-1] - 0.5).ravel().tolist(), 1)
        return np.asarray(image)

    def edge(self, gap: float) -> Array:
        """Points all the way round, `gap` apart."""
        return resampled(np.vstack([self.corners, self.corners[:1]]), gap)

    def share_near(self, points: Array, reach: float) -> float:
        """How much of the way round is within reach of these points."""
        return float((_distances(self.edge(reach / 2), points) < reach).mean())

    def quadrilateral(self) -> Array | None:
        """The corners from the top left, if four sides fit closely. A gap may cut one off."""
        corners, area = self.corners, self.area
        while len(corners) > 4:
            # Drop the side whose two neighbours, made longer until they meet, add the least area.
            sides = np.roll(corners, -1, axis=0) - corners
            before, after = np.roll(sides, 1, axis=0), np.roll(sides, -1, axis=0)
            turn = _cross(after, before)
            longer = _cross(after, sides) / np.where(turn > 0, turn, 1)
            added = np.where(turn > 0, longer * _cross(sides, before) / 2, np.inf)
            side = int(added.argmin())
            area, corners = area + added[side], corners.copy()
            corners[side] += longer[side] * before[side]
            corners = np.delete(corners, (side + 1) % len(corners), axis=0)
        if len(corners) < 4 or area > 1.05 * self.area:
            return None
        sides = np.roll(corners, -1, axis=0) - corners
        return np.roll(corners, -(sides[:, 1] / np.hypot(*sides.T)).argmax(), axis=0)


def maze_walls(ink: Mask, strength: Array) -> Mask | None:
    """Of all that is drawn, the largest maze: without title, arrows, page border or desk.

    Gaps cut a maze's walls into pieces. It grows from the longest piece, by those near it
    that help to close its hull, and then takes in all that lies within.
    """
    labels, sizes = pieces(ink, diagonal=True)
    edges = ink & grown(~ink, 1)
    lengths: Array = np.bincount(labels[edges], strength[edges] ** 2, len(sizes))
    if not edges.any() or min(ink.shape) < 8:
        return None
    # The desk, and the shadow of the page, run off the edge of the picture.
    cut_off = np.isin(np.arange(len(sizes)), ring(labels))
    lengths = lengths / np.where(cut_off, 4, 1)
    largest = [label for label in np.argsort(-lengths)[:_MOST_PARTS] if lengths[label] > 0]
    if not largest:
        return None
    every, owners = np.argwhere(edges), labels[edges]
    within = Hull.around(labels == largest[0]).mask(ink.shape)
    corridor = mean_widths(within & (sizes > min(20, sizes.max() / 2))[labels], within)[0]
    grain = max(corridor / 4, 1)
    parts = {label: _thinned(every[owners == label], grain) for label in largest}
    # A page's border is a plain line, all of it on its own hull. So is a bare outer wall.
    plain = {
        label: (_distances(part, Hull.of(part).edge(grain)) < corridor / 2 + grain).mean() > 0.8
        for label, part in parts.items()
    }
    first = max(parts, key=lambda label: lengths[label] * (0.3 if plain[label] else 1))
    chosen, points = [first], parts.pop(first)
    closed = Hull.of(points).share_near(points, corridor / 2 + grain)
    for label, part in [*parts.items()] * 2:
        if label in chosen or cut_off[label] > cut_off[first]:
            continue
        apart = _distances(part, points)
        if np.quantile(apart, 0.8 if plain[label] else 0) > 3 * corridor:
            continue
        joined = np.vstack([points, part])
        share = Hull.of(joined).share_near(joined, corridor / 2 + grain)
        if share > closed + (-0.15 if lengths[label] > 0.15 * lengths[first] else 0.01):
            chosen, points, closed = [*chosen, label], joined, share
    inside = Hull.around(np.isin(labels, chosen)).mask(ink.shape)
    is_within = np.bincount(labels[inside], minlength=len(sizes)) > 0.7 * sizes
    is_within[0] = False
    return np.asarray(
        (is_within & (sizes > min(corridor / 3, 8)))[labels] | np.isin(labels, chosen)
    )


def mean_widths(walls: Mask, inside: Mask) -> tuple[float, float]:
    """How wide the corridors and the walls are: twice their area over the length of their edges."""
    edges = max(detail(walls), 1) / 1.15  # slanted edges are counted as steps, which are longer
    return max(2 * int((inside & ~walls).sum()) / edges, 1), max(2 * int(walls.sum()) / edges, 1)


def _thinned(points: Array, grain: float) -> Array:
    """One of the points in each square of side `grain`."""
    squares = (points // grain).astype(np.int64) @ (1 << 32, 1)
    return np.asarray(points[np.unique(squares, return_index=True)[1]])


def _distances(points: Array, others: Array) -> Array:
    """From each point to the nearest of the others."""
    from scipy.spatial import KDTree

    return np.asarray(KDTree(others).query(points)[0])


def _cross(first: Array, second: Array) -> Array:
    return np.asarray(first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0])
