// expect: AC
// A flat board, one breadth-first scan for each colour, and bubble gravity.
#include <stdio.h>
#include <string.h>

#define EMPTY (-2)

struct group {
    int size, rainbows, anchor, cells[400];
};

int n, m, board[400];
const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

struct group collect(int start, int *seen) {
    struct group g = {1, 0, start, {start}};
    seen[start] = 1;
    for (int head = 0; head < g.size; head++)
        for (int d = 0; d < 4; d++) {
            int r = g.cells[head] / n + dr[d], c = g.cells[head] % n + dc[d];
            if (r < 0 || r >= n || c < 0 || c >= n) continue;
            int next = r * n + c;
            if (seen[next]) continue;
            if (board[next] == 0) g.rainbows++;
            else if (board[next] != board[start]) continue;
            seen[next] = 1;
            g.cells[g.size++] = next;
        }
    return g;
}

int better(const struct group *a, const struct group *b) {
    if (a->size != b->size) return a->size > b->size;
    if (a->rainbows != b->rainbows) return a->rainbows > b->rainbows;
    return a->anchor > b->anchor;
}

void gravity(void) {
    for (int pass = 1; pass < n; pass++)
        for (int i = n * n - 1; i >= n; i--)
            if (board[i] == EMPTY && board[i - n] >= 0) {
                board[i] = board[i - n];
                board[i - n] = EMPTY;
            }
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n * n; i++) scanf("%d", &board[i]);
    int score = 0;
    for (;;) {
        struct group best = {0};
        for (int colour = 1; colour <= m; colour++) {
            int seen[400] = {0};
            for (int i = 0; i < n * n; i++)
                if (board[i] == colour && !seen[i]) {
                    struct group g = collect(i, seen);
                    if (better(&g, &best)) best = g;
                }
        }
        if (best.size < 2) break;
        score += best.size * best.size;
        for (int i = 0; i < best.size; i++) board[best.cells[i]] = EMPTY;
        gravity();
        int turned[400];
        for (int i = 0; i < n * n; i++) turned[(n - 1 - i % n) * n + i / n] = board[i];
        memcpy(board, turned, sizeof board);
        gravity();
    }
    printf("%d\n", score);
    return 0;
}
