"""Reads move logs as people and their programs write them. docs/move-logs.md gives the rules.

A log is cut into statements of one move at most (`statements`), each a shape with values in its slots (`shapes`). The
whole log then decides what each shape's slots mean (`roles`), and which shapes are moves at all (`layout`).
"""

from .read_as import ReadAs
from .reader import MoveLog, read_log
from .text import UnreadableLog

__all__ = ["MoveLog", "ReadAs", "UnreadableLog", "read_log"]
