def pattern(x: int, y: int) -> int:
    """The knight's layer, rounded up to the cell's colour."""
    a, b = max(abs(x), abs(y)), min(abs(x), abs(y))
    layer = max((a + 1) // 2, (a + b + 2) // 3)
    return layer + (layer + a + b) % 2


def distance(x: int, y: int) -> int:
    """The pawn mends three of the knight's exceptional cells."""
    if abs(x) + abs(y) == 1 and y != 1:
        return 3
    if abs(x) == 2 and y == -2:
        return 4
    return pattern(x, y)
