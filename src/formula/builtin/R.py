def distance(x: int, y: int) -> int:
    """One ride for each coordinate that has to change."""
    return (x != 0) + (y != 0)
