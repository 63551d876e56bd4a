// expect: AC
// Breadth-first groups in a vector, sorted; the globals are named map and visit, as learners name them.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

struct Cell { int r, c; };
struct Group { vector<Cell> cells; int rainbows; };

const int EMPTY = -9, dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
int n, m, map[20][20];
bool visit[20][20];

Group bfs(int r, int c) {
    Group g{{{r, c}}, 0};
    visit[r][c] = true;
    for (size_t i = 0; i < g.cells.size(); i++)
        for (int d = 0; d < 4; d++) {
            int y = g.cells[i].r + dr[d], x = g.cells[i].c + dc[d];
            if (y < 0 || x < 0 || y >= n || x >= n || visit[y][x]) continue;
            if (map[y][x] != 0 && map[y][x] != map[r][c]) continue;
            visit[y][x] = true;
            g.cells.push_back({y, x});
        }
    for (Cell p : g.cells)
        if (map[p.r][p.c] == 0) {
            g.rainbows++;
            visit[p.r][p.c] = false;
        }
    return g;
}

bool before(const Group &a, const Group &b) {
    if (a.cells.size() != b.cells.size()) return a.cells.size() > b.cells.size();
    if (a.rainbows != b.rainbows) return a.rainbows > b.rainbows;
    if (a.cells[0].r != b.cells[0].r) return a.cells[0].r > b.cells[0].r;
    return a.cells[0].c > b.cells[0].c;
}

void gravity() {
    for (int c = 0; c < n; c++)
        for (int r = n - 2; r >= 0; r--)
            for (int y = r; y + 1 < n && map[y][c] >= 0 && map[y + 1][c] == EMPTY; y++)
                swap(map[y][c], map[y + 1][c]);
}

void turn() {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < r; c++) swap(map[r][c], map[c][r]);
    for (int r = 0; r < n / 2; r++) swap(map[r], map[n - 1 - r]);
}

int main() {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &map[r][c]);
    int score = 0;
    while (true) {
        for (auto &row : visit) fill(row, row + 20, false);
        vector<Group> groups;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (map[r][c] > 0 && !visit[r][c]) {
                    Group g = bfs(r, c);
                    if (g.cells.size() >= 2) groups.push_back(g);
                }
        if (groups.empty()) break;
        sort(groups.begin(), groups.end(), before);
        for (Cell p : groups[0].cells) map[p.r][p.c] = EMPTY;
        score += groups[0].cells.size() * groups[0].cells.size();
        gravity();
        turn();
        gravity();
    }
    printf("%d\n", score);
}
