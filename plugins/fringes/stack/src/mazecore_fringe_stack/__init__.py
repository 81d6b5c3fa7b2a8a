from mazecore import S, Stack


class StackFringe(Stack[S]):
    """Take the newest node: depth first."""
