from mazecore import Promises, Queue, S


class QueueFringe(Queue[S]):
    """Take the oldest node: breadth first."""

    promises = Promises(complete=True, fewest_steps=True)
