"""Homework: search. The handout says what each function must do.

maze.start            the state in which a search begins
maze.is_goal(state)   whether a state is a goal
maze.moves(state)     a list of (label, next state, cost)
maze.estimate(state)  a guess at the cost that is left, which is never too high

Each search returns the states from the start to a goal, as a list, or None if there is no route.
"""


def depth_first(maze):
    raise NotImplementedError


def breadth_first(maze):
    raise NotImplementedError


def uniform_cost(maze):
    raise NotImplementedError


def a_star(maze):
    raise NotImplementedError


def tour_estimate(state, maze):
    """`state.state` is a (row, column), and `state.left` is the set of goals still to visit."""
    return 0
