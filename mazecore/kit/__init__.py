"""What several plugins share, in a folder for each kind that it serves. The core imports none.

A module with an `__all__` is public. One whose name begins with `_` may change, and is only for
this repository's plugins of the kind that its folder serves.
"""
