// A right solution. gridcoach takes its answers for the truth.
#include <iostream>

const int DR[4] = {-1, 0, 0, 1}, DC[4] = {0, -1, 1, 0};
int n, days, row, col, total;
int leaves[20][20];

bool inside(int r, int c) { return 0 <= r && r < n && 0 <= c && c < n; }

void eat() {
    total += leaves[row][col];
    leaves[row][col] = 0;
}

void crawl() {
    int most = -1, way = 0;
    for (int d = 0; d < 4; d++) {
        int r = row + DR[d], c = col + DC[d];
        if (inside(r, c) && leaves[r][c] > most) {
            most = leaves[r][c];
            way = d;
        }
    }
    row += DR[way];
    col += DC[way];
}

void sprout() {
    int leafy[20][20] = {};
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            for (int d = 0; d < 4; d++)
                if (inside(r + DR[d], c + DC[d]) && leaves[r + DR[d]][c + DC[d]] > 0) leafy[r][c]++;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (leaves[r][c] == 0 && leafy[r][c] >= 2) leaves[r][c] = 1;
}

int main() {
    std::cin >> n >> days;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) std::cin >> leaves[r][c];
    std::cin >> row >> col;
    row--;
    col--;
    for (int day = 0; day < days; day++) {
        eat();
        crawl();
        sprout();
    }
    std::cout << total << "\n";
}
