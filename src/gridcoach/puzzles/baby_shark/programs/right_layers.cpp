// expect: AC
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

using Cell = pair<int, int>;
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
int n, sea[20][20], sharkSize = 2;
Cell shark;

// Moves the shark to its next prey, and gives the distance, or 0 if there is none.
int swim() {
    bool seen[20][20] = {};
    seen[shark.first][shark.second] = true;
    vector<Cell> layer = {shark};
    for (int steps = 1; !layer.empty(); steps++) {
        vector<Cell> next, prey;
        for (Cell cell : layer)
            for (int d = 0; d < 4; d++) {
                int r = cell.first + dr[d], c = cell.second + dc[d];
                if (r < 0 || r >= n || c < 0 || c >= n || seen[r][c] || sea[r][c] > sharkSize) continue;
                seen[r][c] = true;
                next.push_back({r, c});
                if (sea[r][c] > 0 && sea[r][c] < sharkSize) prey.push_back({r, c});
            }
        if (!prey.empty()) {
            shark = *min_element(prey.begin(), prey.end());
            return steps;
        }
        layer = next;
    }
    return 0;
}

int main() {
    cin >> n;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            cin >> sea[r][c];
            if (sea[r][c] == 9) shark = {r, c};
        }
    sea[shark.first][shark.second] = 0;
    int total = 0, meals = 0;
    while (int steps = swim()) {
        total += steps;
        sea[shark.first][shark.second] = 0;
        if (++meals == sharkSize) {
            sharkSize++;
            meals = 0;
        }
    }
    cout << total << '\n';
}
