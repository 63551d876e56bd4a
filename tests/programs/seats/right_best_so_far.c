// expect: AC
#include <stdio.h>

int n;
int room[20][20];
int likes[401][4];
int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};
int points[5] = {0, 1, 10, 100, 1000};

int beside(int r, int c, int pupil) {
    int count = 0;
    for (int d = 0; d < 4; d++) {
        int y = r + dr[d], x = c + dc[d];
        if (y < 0 || y >= n || x < 0 || x >= n) continue;
        if (room[y][x] == pupil) count++;
    }
    return count;
}

int liked_beside(int r, int c, int pupil) {
    int count = 0;
    for (int k = 0; k < 4; k++) count += beside(r, c, likes[pupil][k]);
    return count;
}

void seat(int pupil) {
    int most_liked = -1, most_free = -1, row = 0, column = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) {
            if (room[r][c] != 0) continue;
            int liked = liked_beside(r, c, pupil), free_seats = beside(r, c, 0);
            if (liked > most_liked || (liked == most_liked && free_seats > most_free)) {
                most_liked = liked;
                most_free = free_seats;
                row = r;
                column = c;
            }
        }
    room[row][column] = pupil;
}

int main(void) {
    scanf("%d", &n);
    for (int turn = 0; turn < n * n; turn++) {
        int pupil;
        scanf("%d", &pupil);
        for (int k = 0; k < 4; k++) scanf("%d", &likes[pupil][k]);
        seat(pupil);
    }
    int total = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) total += points[liked_beside(r, c, room[r][c])];
    printf("%d\n", total);
}
