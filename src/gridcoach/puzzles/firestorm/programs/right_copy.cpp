// expect: AC
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

int n, ice[64][64], turned[64][64];
bool seen[64][64];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

bool icy(int board[64][64], int r, int c) {
    return r >= 0 && r < n && c >= 0 && c < n && board[r][c] > 0;
}

void turn(int width) {
    for (int top = 0; top < n; top += width)
        for (int left = 0; left < n; left += width)
            for (int i = 0; i < width; i++)
                for (int j = 0; j < width; j++)
                    turned[top + j][left + width - 1 - i] = ice[top + i][left + j];
    memcpy(ice, turned, sizeof ice);
}

void melt() {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            int around = 0;
            for (int d = 0; d < 4; d++) around += icy(turned, r + dr[d], c + dc[d]);
            if (around < 3 && ice[r][c] > 0) ice[r][c]--;
        }
}

int lump(int row, int column) {
    queue<pair<int, int>> open;
    open.push({row, column});
    seen[row][column] = true;
    int cells = 0;
    for (; !open.empty(); open.pop()) {
        cells++;
        for (int d = 0; d < 4; d++) {
            int r = open.front().first + dr[d], c = open.front().second + dc[d];
            if (icy(ice, r, c) && !seen[r][c]) {
                seen[r][c] = true;
                open.push({r, c});
            }
        }
    }
    return cells;
}

int main() {
    int power, levels;
    scanf("%d %d", &power, &levels);
    n = 1 << power;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &ice[r][c]);
    while (levels--) {
        int level;
        scanf("%d", &level);
        turn(1 << level);
        melt();
    }
    int sum = 0, largest = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            sum += ice[r][c];
            if (ice[r][c] > 0 && !seen[r][c]) largest = max(largest, lump(r, c));
        }
    printf("%d\n%d\n", sum, largest);
}
