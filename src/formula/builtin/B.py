def distance(x: int, y: int) -> int:
    """Two diagonal rides reach the start's colour; the other is out of reach."""
    a, b = max(abs(x), abs(y)), min(abs(x), abs(y))
    if a == 0:
        return 0
    if a == b:
        return 1
    if (a + b) % 2 == 0:
        return 2
    return -1
