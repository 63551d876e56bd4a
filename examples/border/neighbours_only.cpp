// expect: WA neighbours-only
// A path is accepted once it runs between every two adjacent animals of different species.
#include <bits/stdc++.h>
using namespace std;

int n;
vector<string> picture;
vector<pair<int, int>> required;
bool visited[11][19];

void paint(int y, int x, bool on) {
    if (y % 2) picture[y].replace(x - 1, 3, on ? "---" : "   ");
    else picture[y][x] = on ? '|' : ' ';
}

bool dfs(int y, int x) {
    if (y == 2 * n + 1 && x == 4 * n + 1)
        return all_of(required.begin(), required.end(), [](auto p) { return picture[p.first][p.second] != ' '; });
    visited[y][x] = true;
    for (auto [dy, dx] : {pair{0, 2}, {1, 0}, {0, -2}, {-1, 0}}) {
        int ny = y + 2 * dy, nx = x + 2 * dx;
        if (ny < 1 || nx < 1 || ny > 2 * n + 1 || nx > 4 * n + 1 || visited[ny][nx]) continue;
        paint(y + dy, x + dx, true);
        if (dfs(ny, nx)) return true;
        paint(y + dy, x + dx, false);
    }
    visited[y][x] = false;
    return false;
}

int main() {
    cin >> n;
    vector<string> land(n);
    for (string &row : land) cin >> row;
    picture.assign(2 * n + 3, "#" + string(4 * n + 1, ' ') + "#");
    picture.front() = picture.back() = string(4 * n + 3, '#');
    for (int r = 0; r <= n; r++)
        for (int c = 0; c <= n; c++) picture[2 * r + 1][4 * c + 1] = '+';
    auto enemies = [](char a, char b) { return a != '.' && b != '.' && a != b; };
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            picture[2 * r + 2][4 * c + 3] = land[r][c];
            if (r && enemies(land[r][c], land[r - 1][c])) required.push_back({2 * r + 1, 4 * c + 3});
            if (c && enemies(land[r][c], land[r][c - 1])) required.push_back({2 * r + 2, 4 * c + 1});
        }
    if (!dfs(1, 1)) {
        cout << "no\n";
        return 0;
    }
    cout << "yes\n";
    for (string &line : picture) cout << line << '\n';
}
