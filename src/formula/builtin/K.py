def distance(x: int, y: int) -> int:
    """Each step gains one along both axes."""
    return max(abs(x), abs(y))
