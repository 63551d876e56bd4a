// expect: AC
// Keeps the fence in two wall tables and checks each finished path with a breadth-first search.
#include <cstdio>
#include <cstring>

int n;
char land[4][5];
bool top[5][5], left[5][5], used[5][5];
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

bool valid() {
    bool seen[16] = {};
    for (int start = 0; start < n * n; start++) {
        char species = land[start / n][start % n];
        if (species == '.' || seen[start]) continue;
        int queue[16] = {start}, tail = 1;
        seen[start] = true;
        for (int head = 0; head < tail; head++) {
            int r = queue[head] / n, c = queue[head] % n;
            if (land[r][c] != '.' && land[r][c] != species) return false;
            bool wall[] = {top[r + 1][c], left[r][c + 1], top[r][c], left[r][c]};
            for (int d = 0; d < 4; d++) {
                int y = r + dr[d], x = c + dc[d];
                if (wall[d] || y < 0 || x < 0 || y >= n || x >= n || seen[y * n + x]) continue;
                seen[y * n + x] = true;
                queue[tail++] = y * n + x;
            }
        }
    }
    return true;
}

bool build(int r, int c) {
    if (r == n && c == n) return valid();
    used[r][c] = true;
    for (int d = 0; d < 4; d++) {
        int y = r + dr[d], x = c + dc[d];
        if (y < 0 || x < 0 || y > n || x > n || used[y][x]) continue;
        bool &wall = y == r ? top[r][x < c ? x : c] : left[y < r ? y : r][c];
        wall = true;
        if (build(y, x)) return true;
        wall = false;
    }
    used[r][c] = false;
    return false;
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", land[r]);
    if (!build(0, 0)) {
        puts("no");
        return 0;
    }
    char sea[20] = {};
    memset(sea, '#', 4 * n + 3);
    printf("yes\n%s\n", sea);
    for (int r = 0; r <= n; r++) {
        printf("#+");
        for (int c = 0; c < n; c++) printf(top[r][c] ? "---+" : "   +");
        printf("#\n");
        if (r == n) break;
        printf(left[r][0] ? "#|" : "# ");
        for (int c = 0; c < n; c++) printf(" %c %c", land[r][c], left[r][c + 1] ? '|' : ' ');
        printf("#\n");
    }
    puts(sea);
}
