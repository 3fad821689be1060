"""Numbering the rows and columns of a map as its author typed it."""


def ruled(drawing: str, pitch: int = 1) -> str:
    """Squares stand `pitch` characters apart. A column's number is read downwards."""
    rows = [row.rstrip() for row in drawing.rstrip().split("\n")]
    columns = max(map(len, rows)) // pitch
    numbers = [str(number).rjust(len(str(columns))) for number in range(1, columns + 1)]
    heads = ["".join(digit.rjust(pitch) for digit in place) for place in zip(*numbers, strict=True)]
    labels = ["" if y % pitch else y // pitch for y in range(1, len(rows) + 1)]
    lines = [f"    {head}" for head in heads]
    lines += [f"{label:>3} {row}" for label, row in zip(labels, rows, strict=True)]
    return "\n".join(lines)
