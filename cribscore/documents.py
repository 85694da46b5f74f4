"""These names are now in `json_data`."""

from cribscore.json_data import LARGEST_RECORD, Node, read_versioned, write_document

__all__ = ["LARGEST_RECORD", "Node", "read_versioned", "write_document"]
