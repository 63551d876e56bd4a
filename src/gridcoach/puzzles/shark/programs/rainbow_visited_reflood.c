// expect: WA rainbow-visited
// Rainbows stay visited during the scan, though removal floods again from the anchor and scores what it clears.
#include <stdio.h>
#include <string.h>

enum { BLACK = -1, RAINBOW, EMPTY = 9 };
int n, m, board[22][22], visited[22][22], rainbows;

int count(int r, int c, int colour) {
    if (visited[r][c] || (board[r][c] != colour && board[r][c] != RAINBOW)) return 0;
    visited[r][c] = 1;
    rainbows += board[r][c] == RAINBOW;
    return 1 + count(r + 1, c, colour) + count(r - 1, c, colour) + count(r, c + 1, colour) + count(r, c - 1, colour);
}

int clear(int r, int c, int colour) {
    if (board[r][c] != colour && board[r][c] != RAINBOW) return 0;
    board[r][c] = EMPTY;
    return 1 + clear(r + 1, c, colour) + clear(r - 1, c, colour) + clear(r, c + 1, colour) + clear(r, c - 1, colour);
}

void gravity(void) {
    for (int r = n; r >= 1; r--)
        for (int c = 1; c <= n; c++) {
            int block = board[r][c], y = r;
            if (block == BLACK || block == EMPTY) continue;
            while (board[y + 1][c] == EMPTY) y++;
            board[r][c] = EMPTY;
            board[y][c] = block;
        }
}

int main(void) {
    memset(board, -1, sizeof board);
    scanf("%d %d", &n, &m);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) scanf("%d", &board[r][c]);
    int score = 0, old[22][22];
    while (1) {
        int best = 0, best_rainbows = 0, row = 0, col = 0;
        memset(visited, 0, sizeof visited);
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= n; c++) {
                if (board[r][c] < 1 || board[r][c] > m || visited[r][c]) continue;
                rainbows = 0;
                int size = count(r, c, board[r][c]);
                if (size > best || (size == best && rainbows >= best_rainbows))
                    best = size, best_rainbows = rainbows, row = r, col = c;
            }
        if (best < 2) break;
        int removed = clear(row, col, board[row][col]);
        score += removed * removed;
        gravity();
        memcpy(old, board, sizeof old);
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= n; c++) board[r][c] = old[c][n + 1 - r];
        gravity();
    }
    printf("%d\n", score);
    return 0;
}
