// expect: AC
#include <cstdio>
#include <cstring>

// Two more cells on every side catch the sand that leaves the board.
int n, sand[503][503];
int percent[5][5] = {{0, 0, 2, 0, 0}, {0, 10, 7, 1, 0}, {5, 0, 0, 0, 0}, {0, 10, 7, 1, 0}, {0, 0, 2, 0, 0}};
const int dr[4] = {0, 1, 0, -1}, dc[4] = {-1, 0, 1, 0};

void turn_pattern() {
    int turned[5][5];
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5; j++) turned[4 - j][i] = percent[i][j];
    memcpy(percent, turned, sizeof percent);
}

void scatter(int r, int c, int d) {
    int amount = sand[r][c], rest = amount;
    sand[r][c] = 0;
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5; j++) {
            int share = amount * percent[i][j] / 100;
            sand[r + i - 2][c + j - 2] += share;
            rest -= share;
        }
    sand[r + dr[d]][c + dc[d]] += rest;
}

int main() {
    scanf("%d", &n);
    for (int r = 2; r < n + 2; r++)
        for (int c = 2; c < n + 2; c++) scanf("%d", &sand[r][c]);
    int r = n / 2 + 2, c = r;
    for (int leg = 0; r != 2 || c != 2; leg++) {
        for (int k = 0; k <= leg / 2 && k < n - 1; k++) {
            r += dr[leg % 4];
            c += dc[leg % 4];
            scatter(r, c, leg % 4);
        }
        turn_pattern();
    }
    int lost = 0;
    for (r = 0; r < n + 4; r++)
        for (c = 0; c < n + 4; c++)
            if (r < 2 || r >= n + 2 || c < 2 || c >= n + 2) lost += sand[r][c];
    printf("%d\n", lost);
}
