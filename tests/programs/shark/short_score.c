// expect: WA
// The score is kept in 16 bits.
// Fails on: a 16 x 16 board of one colour, which scores 65536.
#include <stdio.h>
#include <string.h>

#define EMPTY (-2)

int n, m, board[20][20], seen[20][20], size, rainbows;

void flood(int r, int c, int colour) {
    if (r < 0 || r >= n || c < 0 || c >= n || seen[r][c]) return;
    if (board[r][c] != colour && board[r][c] != 0) return;
    seen[r][c] = 1;
    size++;
    if (board[r][c] == 0) rainbows++;
    flood(r - 1, c, colour);
    flood(r + 1, c, colour);
    flood(r, c - 1, colour);
    flood(r, c + 1, colour);
}

void gravity(void) {
    for (int c = 0; c < n; c++) {
        int bottom = n - 1;
        for (int r = n - 1; r >= 0; r--) {
            int block = board[r][c];
            if (block == -1) {
                bottom = r - 1;
            } else if (block != EMPTY) {
                board[r][c] = EMPTY;
                board[bottom--][c] = block;
            }
        }
    }
}

void turn(void) {
    int old[20][20];
    memcpy(old, board, sizeof board);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) board[r][c] = old[c][n - 1 - r];
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &board[r][c]);
    unsigned short score = 0;
    for (;;) {
        int grouped[20][20] = {{0}}, best[20][20], best_size = 0, best_rainbows = 0;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                if (board[r][c] <= 0 || grouped[r][c]) continue;
                memset(seen, 0, sizeof seen);
                size = rainbows = 0;
                flood(r, c, board[r][c]);
                for (int y = 0; y < n; y++)
                    for (int x = 0; x < n; x++)
                        if (seen[y][x]) grouped[y][x] = 1;
                if (size > best_size || (size == best_size && rainbows >= best_rainbows)) {
                    best_size = size;
                    best_rainbows = rainbows;
                    memcpy(best, seen, sizeof seen);
                }
            }
        if (best_size < 2) break;
        score += best_size * best_size;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (best[r][c]) board[r][c] = EMPTY;
        gravity();
        turn();
        gravity();
    }
    printf("%d\n", score);
    return 0;
}
