def distance(x: int, y: int) -> int:
    """Rides keep the colour; a leap or step changes it."""
    a, b = max(abs(x), abs(y)), min(abs(x), abs(y))
    if a == 0:
        return 0
    if a == b or (a, b) == (2, 1) or (x, y) == (0, 1):
        return 1
    if (a + b) % 2 == 0 or a - b <= 3:
        return 2
    return 3
