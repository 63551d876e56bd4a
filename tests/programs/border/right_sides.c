// expect: AC
// Tries every way to put the cells on the two sides of the fence, and keeps one whose outline is a single path.
#include <stdio.h>

int n, sides, parent[16];
char animals[4][5];

// The sea above and to the right is on side 1; the sea below and to the left is on side 0.
int side(int r, int c) {
    if (r < 0 || c == n) return 1;
    if (c < 0 || r == n) return 0;
    return sides >> (r * n + c) & 1;
}

int across(int r, int c) { return c >= 0 && c < n && side(r - 1, c) != side(r, c); }

int down(int r, int c) { return r >= 0 && r < n && side(r, c - 1) != side(r, c); }

int single_path(void) {
    int unused = 0;
    for (int r = 0; r <= n; r++)
        for (int c = 0; c <= n; c++) unused += across(r, c) + down(r, c);
    int r = 0, c = 0, came = 0;
    while (r < n || c < n) {
        int right = across(r, c), left = across(r, c - 1), below = down(r, c), above = down(r - 1, c);
        if (right + left + below + above > 2) return 0;
        if (right && came != 'L') c++, came = 'R';
        else if (left && came != 'R') c--, came = 'L';
        else if (below && came != 'U') r++, came = 'D';
        else r--, came = 'U';
        unused--;
    }
    return unused == 0;
}

int find(int i) { return parent[i] == i ? i : find(parent[i]); }

void join(int a, int b) {
    int root = find(a);
    parent[root] = find(b);
}

int separated(void) {
    char owner[16] = {0};
    for (int i = 0; i < n * n; i++) {
        parent[i] = i;
        if (i >= n && !across(i / n, i % n)) join(i, i - n);
        if (i % n > 0 && !down(i / n, i % n)) join(i, i - 1);
    }
    for (int i = 0; i < n * n; i++) {
        char animal = animals[i / n][i % n];
        if (animal == '.') continue;
        if (owner[find(i)] && owner[find(i)] != animal) return 0;
        owner[find(i)] = animal;
    }
    return 1;
}

void print_sea(void) {
    for (int x = 0; x < 4 * n + 3; x++) putchar('#');
    putchar('\n');
}

int main(void) {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", animals[r]);
    for (sides = 0; sides < 1 << n * n; sides++) {
        if (!single_path() || !separated()) continue;
        puts("yes");
        print_sea();
        for (int r = 0; r <= n; r++) {
            putchar('#');
            for (int c = 0; c < n; c++) printf("+%s", across(r, c) ? "---" : "   ");
            puts("+#");
            if (r == n) break;
            putchar('#');
            for (int c = 0; c < n; c++) printf("%c %c ", down(r, c) ? '|' : ' ', animals[r][c]);
            puts(down(r, n) ? "|#" : " #");
        }
        print_sea();
        return 0;
    }
    puts("no");
    return 0;
}
