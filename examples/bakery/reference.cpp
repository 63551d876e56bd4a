#include <cstdio>
#include <set>
#include <utility>

int minutes[1001], id_of[20001], loaves_of[20001], oven_of[20001], turn_of[1000001];
// Each order as its loaves, negated, and the turn in which it was placed.
std::set<std::pair<int, int>> waiting[1001];

int main() {
    int commands;
    scanf("%d", &commands);
    for (int turn = 1; turn <= commands; turn++) {
        int code, a, b;
        scanf("%d %d", &code, &a);
        if (code == 100) {
            for (int oven = 1; oven <= a; oven++) scanf("%d", &minutes[oven]);
        } else if (code == 200) {
            scanf("%d %d", &loaves_of[turn], &oven_of[turn]);
            id_of[turn] = a;
            turn_of[a] = turn;
            waiting[oven_of[turn]].insert({-loaves_of[turn], turn});
        } else if (code == 300) {
            int placed = turn_of[a];
            waiting[oven_of[placed]].erase({-loaves_of[placed], placed});
        } else if (code == 500) {
            scanf("%d", &b);
            for (auto order : waiting[a]) oven_of[order.second] = b;
            waiting[b].insert(waiting[a].begin(), waiting[a].end());
            waiting[a].clear();
        } else if (waiting[a].empty()) {
            puts("-1");
        } else {
            int placed = waiting[a].begin()->second;
            waiting[a].erase(waiting[a].begin());
            printf("%d %d\n", id_of[placed], loaves_of[placed] * minutes[a]);
        }
    }
}
