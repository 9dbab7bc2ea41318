def distance(x: int, y: int) -> int:
    """Two rides reach any cell."""
    a, b = max(abs(x), abs(y)), min(abs(x), abs(y))
    if a == 0:
        return 0
    if b == 0 or a == b:
        return 1
    return 2
