"""Holding a search to a textbook algorithm, by what it asks of the maze and what it returns.

definitions  the algorithms, and what each ranks by      judging   the faults of one run
cases        the mazes                                   causes    the mistake behind them
runs         running a search, and recording it          checking  from a search to the report
orders       whether a run is in order, up to ties
"""
