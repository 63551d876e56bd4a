// expect: WA
// Species spread over the board for only three sweeps, so two that are far apart in a winding region never meet.
// Fails on: 4/..../..CA/..../..BB
#include <stdio.h>
#include <string.h>

int n, sides;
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

int meet(char *a, char *b) {
    if (*a == '.') *a = *b;
    if (*b == '.') *b = *a;
    return *a == *b;
}

int separated(void) {
    char owner[4][5];
    memcpy(owner, animals, sizeof owner);
    for (int sweep = 0; sweep < 3; sweep++)
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                if (r > 0 && !across(r, c) && !meet(&owner[r][c], &owner[r - 1][c])) return 0;
                if (c > 0 && !down(r, c) && !meet(&owner[r][c], &owner[r][c - 1])) return 0;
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
