// What superpiece is measured against: a queue, an array, and everything compiled in.
//
//   baseline knight RADIUS     searches, checks the knight's formula on every cell, and prints the sum of the distances
//   baseline lopsided RADIUS   the same search for a piece with no symmetry; prints the sum
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

using Moves = std::array<std::array<int, 2>, 8>;
constexpr Moves KNIGHT{{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}};
constexpr Moves LOPSIDED{{{1, 2}, {2, 1}, {2, -1}, {0, -2}, {-1, -2}, {-2, 0}, {-2, 1}, {-1, 1}}};

// Routes need four moves' room around the window, and a move must land inside the array.
constexpr int ROOM = 8, FENCE = 2;

// Each cell holds its distance plus one; zero is unseen. The fence counts as seen.
struct Grid {
    int half, width;
    std::vector<std::uint16_t> cells;

    explicit Grid(int radius) : half(radius + ROOM + FENCE), width(2 * half + 1), cells(std::size_t(width) * width) {
        for (int ring = half - FENCE + 1; ring <= half; ++ring)
            for (int along = -half; along <= half; ++along)
                cells[at(along, ring)] = cells[at(along, -ring)] = cells[at(ring, along)] = cells[at(-ring, along)] = 1;
    }

    std::size_t at(int x, int y) const { return std::size_t(y + half) * width + (x + half); }

    void search(const Moves& moves) {
        std::array<std::int64_t, 8> jumps;
        for (int move = 0; move < 8; ++move) jumps[move] = moves[move][1] * width + moves[move][0];
        std::uint16_t* const marks = cells.data();
        std::vector<std::uint32_t> current{std::uint32_t(at(0, 0))}, following;
        marks[at(0, 0)] = 1;
        for (std::uint16_t mark = 2; !current.empty(); ++mark) {
            for (std::int64_t from : current)
                for (std::int64_t jump : jumps)
                    if (marks[from + jump] == 0) {
                        marks[from + jump] = mark;
                        following.push_back(from + jump);
                    }
            current.swap(following);
            following.clear();
        }
    }
};

int knight_distance(int x, int y) {
    int across = std::abs(x), up = std::abs(y), sum = across + up;
    int layer = std::max((std::max(across, up) + 1) / 2, (sum + 2) / 3);
    return layer + ((layer ^ sum) & 1) + 2 * ((sum == 1) | ((across == 2) & (up == 2)));
}

int main(int count, char** words) {
    std::string piece = count == 3 ? words[1] : "";
    int radius = count == 3 ? std::atoi(words[2]) : 0;
    if ((piece != "knight" && piece != "lopsided") || radius < 1 || radius > 30000) {
        std::cerr << "usage: baseline knight|lopsided RADIUS, with a radius from 1 to 30000\n";
        return 2;
    }
    Grid grid(radius);
    bool is_knight = piece == "knight";
    grid.search(is_knight ? KNIGHT : LOPSIDED);
    std::int64_t total = 0, wrong = 0;
    for (int y = -radius; y <= radius; ++y) {
        const std::uint16_t* centre = &grid.cells[grid.at(0, y)];
        int row_total = 0, row_wrong = 0;
        for (int x = -radius; x <= radius; ++x) row_total += centre[x] - 1;
        if (is_knight)
            for (int x = -radius; x <= radius; ++x) row_wrong += centre[x] - 1 != knight_distance(x, y);
        total += row_total;
        wrong += row_wrong;
    }
    std::cout << total << '\n';
    return wrong == 0 ? 0 : 1;
}
