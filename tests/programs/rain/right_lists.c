// expect: AC
#include <stdio.h>

int n, clouds;
int water[50][50];
int wet_in[50][50];
int row[2500], column[2500];
const int dr[8] = {0, -1, -1, -1, 0, 1, 1, 1}, dc[8] = {-1, -1, 0, 1, 1, 1, 0, -1};

void add_cloud(int r, int c) {
    row[clouds] = r;
    column[clouds++] = c;
}

int has_water(int r, int c) { return r >= 0 && r < n && c >= 0 && c < n && water[r][c] > 0; }

void play(int round, int d, int s) {
    for (int k = 0; k < clouds; k++) {
        row[k] = (row[k] + dr[d] * s + 25 * n) % n;
        column[k] = (column[k] + dc[d] * s + 25 * n) % n;
        water[row[k]][column[k]]++;
        wet_in[row[k]][column[k]] = round;
    }
    for (int k = 0; k < clouds; k++)
        for (int i = 1; i < 8; i += 2) water[row[k]][column[k]] += has_water(row[k] + dr[i], column[k] + dc[i]);
    clouds = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            if (wet_in[r][c] == round || water[r][c] < 2) continue;
            water[r][c] -= 2;
            add_cloud(r, c);
        }
}

int main(void) {
    int commands, d, s;
    scanf("%d %d", &n, &commands);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &water[r][c]);
    for (int k = 0; k < 4; k++) add_cloud(n - 1 - k / 2, k % 2);
    for (int round = 1; round <= commands; round++) {
        scanf("%d %d", &d, &s);
        play(round, d - 1, s);
    }
    int sum = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) sum += water[r][c];
    printf("%d\n", sum);
}
