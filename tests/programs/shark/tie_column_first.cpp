// expect: WA tie-column-first
// The key lists x before y, so anchors are compared by column first.
#include <iostream>
#include <queue>
#include <tuple>
using namespace std;

const int EMPTY = -2, dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};
int n, m, grid[20][20], stamp[20][20], now;

pair<int, int> bfs(int startX, int startY, bool erase) {
    int colour = grid[startY][startX], size = 0, rainbows = 0;
    queue<pair<int, int>> todo;
    todo.push({startX, startY});
    stamp[startY][startX] = ++now;
    for (; !todo.empty(); todo.pop()) {
        auto [x, y] = todo.front();
        size++;
        rainbows += grid[y][x] == 0;
        if (erase) grid[y][x] = EMPTY;
        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= n || stamp[ny][nx] == now) continue;
            if (grid[ny][nx] != 0 && grid[ny][nx] != colour) continue;
            stamp[ny][nx] = now;
            todo.push({nx, ny});
        }
    }
    return {size, rainbows};
}

void gravity() {
    for (bool moved = true; moved;) {
        moved = false;
        for (int y = 1; y < n; y++)
            for (int x = 0; x < n; x++)
                if (grid[y][x] == EMPTY && grid[y - 1][x] >= 0) {
                    swap(grid[y][x], grid[y - 1][x]);
                    moved = true;
                }
    }
}

void turn() {
    for (int y = 0; y < n / 2; y++)
        for (int x = y; x < n - 1 - y; x++) {
            int first = grid[y][x];
            grid[y][x] = grid[x][n - 1 - y];
            grid[x][n - 1 - y] = grid[n - 1 - y][n - 1 - x];
            grid[n - 1 - y][n - 1 - x] = grid[n - 1 - x][y];
            grid[n - 1 - x][y] = first;
        }
}

int main() {
    cin >> n >> m;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) cin >> grid[y][x];
    int score = 0;
    while (true) {
        tuple<int, int, int, int> best;
        int roundStart = now;
        for (int y = 0; y < n; y++)
            for (int x = 0; x < n; x++)
                if (grid[y][x] > 0 && stamp[y][x] <= roundStart) {
                    auto [size, rainbows] = bfs(x, y, false);
                    best = max(best, make_tuple(size, rainbows, x, y));
                }
        int size = get<0>(best);
        if (size < 2) break;
        score += size * size;
        bfs(get<2>(best), get<3>(best), true);
        gravity();
        turn();
        gravity();
    }
    cout << score << endl;
}
