// expect: WA no-first-gravity
// The board is turned straight after the removal, and blocks fall only then.
#include <cstdio>
#include <set>
#include <tuple>
#include <vector>
using namespace std;
using Cell = pair<int, int>;

const int EMPTY = -2;
int n, m;
vector<vector<int>> board;

void dfs(int r, int c, int colour, set<Cell> &group) {
    if (r < 0 || c < 0 || r >= n || c >= n) return;
    if (board[r][c] != colour && board[r][c] != 0) return;
    if (!group.insert({r, c}).second) return;
    for (int d : {-1, 1}) {
        dfs(r + d, c, colour, group);
        dfs(r, c + d, colour, group);
    }
}

void gravity() {
    for (int c = 0; c < n; c++) {
        vector<int> falling;
        for (int r = 0; r <= n; r++)
            if (r == n || board[r][c] == -1) {
                for (int y = r - 1; !falling.empty(); y--) {
                    board[y][c] = falling.back();
                    falling.pop_back();
                }
            } else if (board[r][c] != EMPTY) {
                falling.push_back(board[r][c]);
                board[r][c] = EMPTY;
            }
    }
}

int main() {
    scanf("%d %d", &n, &m);
    board.assign(n, vector<int>(n));
    for (auto &row : board)
        for (int &block : row) scanf("%d", &block);
    int score = 0;
    while (true) {
        tuple<int, int, Cell> best;
        set<Cell> chosen;
        bool done[20][20] = {};
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                if (board[r][c] <= 0 || done[r][c]) continue;
                set<Cell> group;
                dfs(r, c, board[r][c], group);
                int rainbows = 0;
                for (auto [y, x] : group) {
                    done[y][x] = true;
                    rainbows += board[y][x] == 0;
                }
                tuple<int, int, Cell> key(group.size(), rainbows, Cell(r, c));
                if (key > best) best = key, chosen = group;
            }
        if (chosen.size() < 2) break;
        score += chosen.size() * chosen.size();
        for (auto [r, c] : chosen) board[r][c] = EMPTY;
        auto old = board;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) board[n - 1 - c][r] = old[r][c];
        gravity();
    }
    printf("%d\n", score);
}
