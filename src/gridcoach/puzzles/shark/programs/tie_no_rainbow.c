// expect: WA tie-no-rainbow
// Groups of equal size go straight to the anchor comparison, and rainbows are never counted.
#include <stdio.h>

#define EMPTY 7
int n, m, board[20][20], parent[400];

int find(int i) { return parent[i] == i ? i : (parent[i] = find(parent[i])); }

int fits(int r, int c, int colour) { return r < n && c < n && (board[r][c] == colour || board[r][c] == 0); }

void join_colour(int colour) {
    for (int i = 0; i < n * n; i++) parent[i] = i;
    for (int i = 0; i < n * n; i++) {
        if (!fits(i / n, i % n, colour)) continue;
        int root = find(i);
        if (fits(i / n, i % n + 1, colour)) parent[find(i + 1)] = root;
        if (fits(i / n + 1, i % n, colour)) parent[find(i + n)] = root;
    }
}

void drop(int r, int c) {
    if (r + 1 == n || board[r][c] == -1 || board[r][c] == EMPTY || board[r + 1][c] != EMPTY) return;
    board[r + 1][c] = board[r][c];
    board[r][c] = EMPTY;
    drop(r + 1, c);
}

void gravity(void) {
    for (int i = n * n - 1; i >= 0; i--) drop(i / n, i % n);
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n * n; i++) scanf("%d", &board[i / n][i % n]);
    int score = 0;
    while (1) {
        int best = 0, anchor = 0, old[400];
        for (int colour = 1; colour <= m; colour++) {
            int size[400] = {0};
            join_colour(colour);
            for (int i = 0; i < n * n; i++) size[find(i)]++;
            for (int i = 0; i < n * n; i++) {
                if (board[i / n][i % n] != colour) continue;
                int root = find(i);
                if (size[root] > best || (size[root] == best && i > anchor)) best = size[root], anchor = i;
                size[root] = 0;
            }
        }
        if (best < 2) break;
        score += best * best;
        join_colour(board[anchor / n][anchor % n]);
        for (int i = 0; i < n * n; i++)
            if (find(i) == find(anchor)) board[i / n][i % n] = EMPTY;
        gravity();
        for (int i = 0; i < n * n; i++) old[i] = board[i / n][i % n];
        for (int i = 0; i < n * n; i++) board[n - 1 - i % n][i / n] = old[i];
        gravity();
    }
    printf("%d\n", score);
    return 0;
}
