// expect: AC
#include <stdio.h>

int n, cells, count;
int score;
int board[49][49];
int position[49][49];
int line[2400], next[2400];
const int dr[4] = {0, 1, 0, -1}, dc[4] = {-1, 0, 1, 0};
const int heading[4] = {3, 1, 0, 2};

void unroll(void) {
    int r = n / 2, c = n / 2;
    for (int leg = 0; cells < n * n - 1; leg++)
        for (int k = 0; k <= leg / 2 && cells < n * n - 1; k++) {
            r += dr[leg % 4];
            c += dc[leg % 4];
            position[r][c] = cells;
            line[cells++] = board[r][c];
        }
}

void close_gaps(void) {
    count = 0;
    for (int k = 0; k < cells; k++)
        if (line[k] != 0) line[count++] = line[k];
    for (int k = count; k < cells; k++) line[k] = 0;
}

int run_length(int start) {
    int length = 1;
    while (start + length < count && line[start + length] == line[start]) length++;
    return length;
}

int burst(void) {
    int points = 0;
    for (int start = 0, length; start < count; start += length) {
        length = run_length(start);
        if (length < 4) continue;
        points += length * line[start];
        for (int k = 0; k < length; k++) line[start + k] = 0;
    }
    score += points;
    return points > 0;
}

void replace_runs(void) {
    int made = 0;
    for (int start = 0; start < count && made < cells; start += run_length(start)) {
        next[made++] = run_length(start);
        next[made++] = line[start];
    }
    for (int k = 0; k < cells; k++) line[k] = k < made ? next[k] : 0;
}

int main(void) {
    int commands, d, s;
    scanf("%d %d", &n, &commands);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &board[r][c]);
    unroll();
    while (commands-- > 0) {
        scanf("%d %d", &d, &s);
        d = heading[d - 1];
        for (int k = 1; k <= s; k++) line[position[n / 2 + dr[d] * k][n / 2 + dc[d] * k]] = 0;
        do close_gaps();
        while (burst());
        replace_runs();
    }
    printf("%d\n", score);
}
