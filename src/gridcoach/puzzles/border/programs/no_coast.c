// expect: WA no-coast
// Apart from its first and last sides, the fence is kept off the coast.
#include <stdio.h>
#include <string.h>

int n, on_path[5][5], seen[4][4];
char animals[4][5], picture[11][20], species;
const int dr[4] = {0, 1, 0, -1}, dc[4] = {1, 0, -1, 0};

int peaceful(int r, int c) {
    seen[r][c] = 1;
    if (animals[r][c] != '.') {
        if (species && species != animals[r][c]) return 0;
        species = animals[r][c];
    }
    for (int d = 0; d < 4; d++) {
        int y = r + dr[d], x = c + dc[d];
        if (y < 0 || y >= n || x < 0 || x >= n || seen[y][x]) continue;
        if (picture[2 * r + 2 + dr[d]][4 * c + 3 + 2 * dc[d]] == ' ' && !peaceful(y, x)) return 0;
    }
    return 1;
}

int valid(void) {
    memset(seen, 0, sizeof seen);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            species = 0;
            if (!seen[r][c] && !peaceful(r, c)) return 0;
        }
    return 1;
}

void draw(int r, int c, int d, char across, char down) {
    char *middle = &picture[2 * r + 1 + dr[d]][4 * c + 1 + 2 * dc[d]];
    if (dr[d]) *middle = down;
    else memset(middle - 1, across, 3);
}

int walk(int r, int c) {
    if (r == n && c == n) return valid();
    on_path[r][c] = 1;
    for (int d = 0; d < 4; d++) {
        int y = r + dr[d], x = c + dc[d];
        if (y < 0 || y > n || x < 0 || x > n || on_path[y][x]) continue;
        int on_coast = dr[d] ? c == 0 || c == n : r == 0 || r == n;
        if (on_coast && r + c > 0 && y + x < 2 * n) continue;
        draw(r, c, d, '-', '|');
        if (walk(y, x)) return 1;
        draw(r, c, d, ' ', ' ');
    }
    on_path[r][c] = 0;
    return 0;
}

int main(void) {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", animals[r]);
    for (int y = 0; y < 2 * n + 3; y++)
        for (int x = 0; x < 4 * n + 3; x++) {
            if (y == 0 || x == 0 || y == 2 * n + 2 || x == 4 * n + 2) picture[y][x] = '#';
            else if (y % 2 == 1 && x % 4 == 1) picture[y][x] = '+';
            else if (y % 2 == 0 && x % 4 == 3) picture[y][x] = animals[y / 2 - 1][x / 4];
            else picture[y][x] = ' ';
        }
    if (!walk(0, 0)) {
        puts("no");
        return 0;
    }
    puts("yes");
    for (int y = 0; y < 2 * n + 3; y++) puts(picture[y]);
    return 0;
}
