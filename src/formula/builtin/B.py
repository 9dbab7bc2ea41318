def distance(x: int, y: int) -> int:
    """Two rides reach any cell of the start's colour."""
    a, b = max(abs(x), abs(y)), min(abs(x), abs(y))
    if a == 0:
        return 0
    if a == b:
        return 1
    if (a + b) % 2 == 0:
        return 2
    return -1
