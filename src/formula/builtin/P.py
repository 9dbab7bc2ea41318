def distance(x: int, y: int) -> int:
    """Only the cells straight ahead can be reached."""
    return y if x == 0 and y >= 0 else -1
