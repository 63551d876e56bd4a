// expect: AC
#include <cstdio>
#include <utility>
#include <vector>
using namespace std;

const int dr[8] = {0, -1, -1, -1, 0, 1, 1, 1}, dc[8] = {-1, -1, 0, 1, 1, 1, 0, -1};

int main() {
    int n, commands;
    scanf("%d %d", &n, &commands);
    vector<vector<int>> water(n, vector<int>(n));
    for (auto &row : water)
        for (int &amount : row) scanf("%d", &amount);
    vector<pair<int, int>> clouds = {{n - 2, 0}, {n - 2, 1}, {n - 1, 0}, {n - 1, 1}};
    while (commands--) {
        int d, s;
        scanf("%d %d", &d, &s);
        vector<vector<bool>> wet(n, vector<bool>(n));
        for (auto &[r, c] : clouds) {
            r = (r + dr[d - 1] * (s % n) + n) % n;
            c = (c + dc[d - 1] * (s % n) + n) % n;
            water[r][c]++;
            wet[r][c] = true;
        }
        for (auto [r, c] : clouds)
            for (int k = 1; k < 8; k += 2) {
                int y = r + dr[k], x = c + dc[k];
                if (y >= 0 && y < n && x >= 0 && x < n && water[y][x] > 0) water[r][c]++;
            }
        clouds.clear();
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (!wet[r][c] && water[r][c] >= 2) {
                    water[r][c] -= 2;
                    clouds.push_back({r, c});
                }
    }
    int sum = 0;
    for (auto &row : water)
        for (int amount : row) sum += amount;
    printf("%d\n", sum);
}
