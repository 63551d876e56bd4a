// expect: AC
#include <stdio.h>

int n;
int sea[20][20];
int distance[20][20];
int queue[400];
int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

void search(int row, int column, int size) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) distance[r][c] = -1;
    int head = 0, tail = 0;
    queue[tail++] = row * 20 + column;
    distance[row][column] = 0;
    while (head < tail) {
        int r = queue[head] / 20, c = queue[head] % 20;
        head++;
        for (int d = 0; d < 4; d++) {
            int y = r + dr[d], x = c + dc[d];
            if (y < 0 || y >= n || x < 0 || x >= n) continue;
            if (distance[y][x] != -1 || sea[y][x] > size) continue;
            distance[y][x] = distance[r][c] + 1;
            queue[tail++] = y * 20 + x;
        }
    }
}

int main(void) {
    int row = 0, column = 0;
    scanf("%d", &n);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            scanf("%d", &sea[r][c]);
            if (sea[r][c] == 9) {
                row = r;
                column = c;
                sea[r][c] = 0;
            }
        }
    int size = 2, meals = 0;
    int time = 0;
    for (;;) {
        search(row, column, size);
        int best = 400;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (sea[r][c] > 0 && sea[r][c] < size && distance[r][c] > 0 && distance[r][c] < best) {
                    best = distance[r][c];
                    row = r;
                    column = c;
                }
        if (best == 400) break;
        time += best;
        sea[row][column] = 0;
        meals++;
        if (meals == size) {
            size++;
            meals = 0;
        }
    }
    printf("%d\n", time);
}
