// expect: AC
#include <stdio.h>

int n;
int ice[64][64];
int copy[64][64];
int levels[1000];
int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

int icy(int r, int c) {
    return r >= 0 && r < n && c >= 0 && c < n && copy[r][c] > 0;
}

void turn(int width) {
    for (int top = 0; top < n; top += width)
        for (int left = 0; left < n; left += width)
            for (int i = 0; i < width; i++)
                for (int j = 0; j < width; j++) copy[top + i][left + j] = ice[top + width - 1 - j][left + i];
}

void melt(void) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            int around = 0;
            for (int d = 0; d < 4; d++)
                if (icy(r + dr[d], c + dc[d])) around++;
            ice[r][c] = copy[r][c];
            if (around < 3 && ice[r][c] != 0) ice[r][c]--;
        }
}

int lump(int r, int c) {
    if (!icy(r, c)) return 0;
    copy[r][c] = 0;
    int cells = 1;
    for (int d = 0; d < 4; d++) cells += lump(r + dr[d], c + dc[d]);
    return cells;
}

int main(void) {
    int power, count;
    scanf("%d %d", &power, &count);
    n = 1 << power;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &ice[r][c]);
    for (int k = 0; k < count; k++) scanf("%d", &levels[k]);
    for (int k = 0; k < count; k++) {
        turn(1 << levels[k]);
        melt();
    }
    int sum = 0;
    int largest = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) sum += copy[r][c] = ice[r][c];
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            int cells = lump(r, c);
            if (cells > largest) largest = cells;
        }
    printf("%d\n%d\n", sum, largest);
}
