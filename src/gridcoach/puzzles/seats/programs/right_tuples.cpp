// expect: AC
#include <algorithm>
#include <iostream>
#include <set>
#include <tuple>
using namespace std;

const int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1}, points[5] = {0, 1, 10, 100, 1000};
int n, room[20][20];
set<int> likes[401];

int beside(int row, int column, const set<int>& wanted) {
    int found = 0;
    for (int d = 0; d < 4; d++) {
        int r = row + dr[d], c = column + dc[d];
        if (r >= 0 && r < n && c >= 0 && c < n) found += wanted.count(room[r][c]);
    }
    return found;
}

int main() {
    const set<int> nobody = {0};
    cin >> n;
    for (int turn = 0; turn < n * n; turn++) {
        int pupil, liked;
        cin >> pupil;
        for (int k = 0; k < 4; k++) {
            cin >> liked;
            likes[pupil].insert(liked);
        }
        tuple<int, int, int, int> best = {1, 0, 0, 0};
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (room[r][c] == 0)
                    best = min(best, make_tuple(-beside(r, c, likes[pupil]), -beside(r, c, nobody), r, c));
        room[get<2>(best)][get<3>(best)] = pupil;
    }
    int total = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) total += points[beside(r, c, likes[room[r][c]])];
    cout << total << '\n';
}
