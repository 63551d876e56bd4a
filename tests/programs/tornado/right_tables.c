// expect: AC
#include <stdio.h>

int n, lost;
int sand[499][499];
const int dr[4] = {0, 1, 0, -1}, dc[4] = {-1, 0, 1, 0};
const int percent[9] = {1, 1, 7, 7, 2, 2, 10, 10, 5};
const int down[4][9] = {{-1, 1, -1, 1, -2, 2, -1, 1, 0},
                        {-1, -1, 0, 0, 0, 0, 1, 1, 2},
                        {-1, 1, -1, 1, -2, 2, -1, 1, 0},
                        {1, 1, 0, 0, 0, 0, -1, -1, -2}};
const int right[4][9] = {{1, 1, 0, 0, 0, 0, -1, -1, -2},
                         {-1, 1, -1, 1, -2, 2, -1, 1, 0},
                         {-1, -1, 0, 0, 0, 0, 1, 1, 2},
                         {-1, 1, -1, 1, -2, 2, -1, 1, 0}};

void drop(int r, int c, int amount) {
    if (r < 0 || r >= n || c < 0 || c >= n)
        lost += amount;
    else
        sand[r][c] += amount;
}

void scatter(int r, int c, int d) {
    int rest = sand[r][c];
    for (int k = 0; k < 9; k++) {
        int share = sand[r][c] * percent[k] / 100;
        drop(r + down[d][k], c + right[d][k], share);
        rest -= share;
    }
    drop(r + dr[d], c + dc[d], rest);
    sand[r][c] = 0;
}

int main(void) {
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &sand[r][c]);
    int r = n / 2, c = n / 2;
    int d = 0, length = 1;
    int walked = 0;
    while (r != 0 || c != 0) {
        r += dr[d];
        c += dc[d];
        scatter(r, c, d);
        if (++walked == length) {
            walked = 0;
            d = (d + 1) % 4;
            if (d % 2 == 0) length++;
        }
    }
    printf("%d\n", lost);
}
