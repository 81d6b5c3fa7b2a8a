"""The functions that users call, one short module for each."""
