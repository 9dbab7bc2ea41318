def distance(x: int, y: int) -> int:
    """Rides keep the colour; a straight step changes it."""
    a, b = max(abs(x), abs(y)), min(abs(x), abs(y))
    if a == 0:
        return 0
    if a == b or a == 1:
        return 1
    if (a + b) % 2 == 0 or a - b == 1:
        return 2
    return 3
