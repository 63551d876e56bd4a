// expect: WA anchor-rainbow
// The anchor is the first cell of the sorted group, even when that cell is a rainbow.
#include <bits/stdc++.h>
using namespace std;
using Cell = pair<int, int>;

const int EMPTY = -2;
int n, m;
vector<vector<int>> board;

void dfs(int r, int c, int colour, set<Cell> &group) {
    if (min(r, c) < 0 || max(r, c) >= n) return;
    if (board[r][c] != colour && board[r][c] != 0) return;
    if (!group.insert({r, c}).second) return;
    for (int d : {-1, 1}) {
        dfs(r + d, c, colour, group);
        dfs(r, c + d, colour, group);
    }
}

void gravity() {
    for (int c = 0; c < n; c++) {
        stack<int> falling;
        for (int r = 0; r <= n; r++)
            if (r == n || board[r][c] == -1) {
                for (int y = r - 1; !falling.empty(); y--) {
                    board[y][c] = falling.top();
                    falling.pop();
                }
            } else if (board[r][c] != EMPTY) {
                falling.push(board[r][c]);
                board[r][c] = EMPTY;
            }
    }
}

int main() {
    cin >> n >> m;
    board.assign(n, vector<int>(n));
    for (auto &row : board)
        for (int &block : row) cin >> block;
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
                tuple<int, int, Cell> key(group.size(), rainbows, *group.begin());
                if (key > best) best = key, chosen = group;
            }
        if (chosen.size() < 2) break;
        score += chosen.size() * chosen.size();
        for (auto [r, c] : chosen) board[r][c] = EMPTY;
        gravity();
        auto old = board;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) board[n - 1 - c][r] = old[r][c];
        gravity();
    }
    cout << score << '\n';
}
