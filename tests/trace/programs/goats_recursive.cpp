#include <iostream>
#include <vector>
using namespace std;

struct Goat { int r, c, d; };
const int dr[4] = {-1, 0, 1, 0}, dc[4] = {0, 1, 0, -1};
int n, m, rounds, score;

void move(vector<Goat> &herd) {
    for (Goat &goat : herd) {
        int r = goat.r + dr[goat.d], c = goat.c + dc[goat.d];
        if (r < 0 || r >= n || c < 0 || c >= n) goat.d = (goat.d + 2) % 4;
        goat.r += dr[goat.d];
        goat.c += dc[goat.d];
    }
}

void eat(vector<vector<int>> &field, const vector<Goat> &herd) {
    for (const Goat &goat : herd) {
        score += field[goat.r][goat.c];
        field[goat.r][goat.c] = 0;
    }
}

void grow(vector<int> &row) {
    for (int &grass : row) grass++;
}

void play(vector<vector<int>> &board, vector<Goat> goats, int turn) {
    move(goats);
    eat(board, goats);
    grow(board[turn % n]);
    if (turn + 1 < rounds) play(board, goats, turn + 1);
}

int main() {
    cin >> n >> m >> rounds;
    vector<vector<int>> garden(n, vector<int>(n));
    for (auto &row : garden)
        for (int &grass : row) cin >> grass;
    vector<Goat> start(m);
    for (Goat &goat : start) cin >> goat.r >> goat.c >> goat.d;
    play(garden, start, 0);
    cout << score << "\n";
}
