from typing import Any

from attrs import frozen


@frozen
class Keys:
    """A lower-case letter is a key, and its capital is a door that opens once the key is held.

    Reach the goal, or if the maze has none, collect every key.
    """

    uses_marks = True

    def __call__(self, maze: Any) -> Any:
        from mazecore_transform_keys.view import WithKeys

        return WithKeys(maze)
