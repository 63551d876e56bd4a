// expect: AC
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int n, board[49][49], position[49][49];
vector<int> marbles;

void unroll() {
    int r = n / 2, c = n / 2, dr = 0, dc = -1;
    for (int leg = 0; leg < 2 * n - 1; leg++) {
        for (int k = 0; k < min(leg / 2 + 1, n - 1); k++) {
            r += dr;
            c += dc;
            position[r][c] = marbles.size();
            marbles.push_back(board[r][c]);
        }
        swap(dr, dc);
        dr = -dr;
    }
}

void close_gaps() { marbles.erase(remove(marbles.begin(), marbles.end(), 0), marbles.end()); }

size_t run_end(size_t start) {
    size_t end = start;
    while (end < marbles.size() && marbles[end] == marbles[start]) end++;
    return end;
}

int burst() {
    int points = 0;
    for (size_t start = 0, end; start < marbles.size(); start = end) {
        end = run_end(start);
        if (end - start < 4) continue;
        points += (end - start) * marbles[start];
        fill(marbles.begin() + start, marbles.begin() + end, 0);
    }
    return points;
}

void replace_runs() {
    vector<int> next;
    for (size_t start = 0; start < marbles.size(); start = run_end(start)) {
        next.push_back(run_end(start) - start);
        next.push_back(marbles[start]);
    }
    next.resize(n * n - 1);
    marbles = next;
}

int main() {
    const int dr[5] = {0, -1, 1, 0, 0}, dc[5] = {0, 0, 0, -1, 1};
    int commands, score = 0;
    scanf("%d %d", &n, &commands);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &board[r][c]);
    unroll();
    while (commands--) {
        int d, s;
        scanf("%d %d", &d, &s);
        for (int k = 1; k <= s; k++) marbles[position[n / 2 + dr[d] * k][n / 2 + dc[d] * k]] = 0;
        close_gaps();
        while (int points = burst()) {
            score += points;
            close_gaps();
        }
        replace_runs();
    }
    printf("%d\n", score);
}
