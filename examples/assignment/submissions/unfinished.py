"""A sample submission that asks for input, exits, and lacks the other functions."""

import sys


def depth_first(maze):
    return input("Which way? ")


def breadth_first(maze):
    print("not done yet")
    sys.exit()
