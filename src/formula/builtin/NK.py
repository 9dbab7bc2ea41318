def distance(x: int, y: int) -> int:
    """The knight's layer; colour counts only if every move is a leap."""
    a, b = max(abs(x), abs(y)), min(abs(x), abs(y))
    layer = max((a + 1) // 2, (a + b + 2) // 3)
    if a == 2 * layer:
        return layer + (layer + a + b) % 2
    return layer
