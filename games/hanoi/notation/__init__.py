"""Reads move logs as people and their programs write them. docs/move-logs.md gives the rules."""

from .reader import MoveLog, read_log
from .text import UnreadableLog

__all__ = ["MoveLog", "UnreadableLog", "read_log"]
