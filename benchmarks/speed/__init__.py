"""The referee's speed, each figure beside its peer's in the same run."""
