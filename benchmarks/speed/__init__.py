"""The speed of this checkout, beside the released commit in the same run."""
