from collections import deque


def answer(src, dest):
    waiting = deque([(src, 0)])
    seen = {src}
    while True:
        square, moves = waiting.popleft()
        if square == dest:
            return moves
        for other in range(64):
            if abs((other % 8 - square % 8) * (other // 8 - square // 8)) == 2 and other not in seen:
                seen.add(other)
                waiting.append((other, moves + 1))
