#include <iostream>
using namespace std;

int n, m;
int water[50][50];
// Each command is a direction from 1 to 8, and a distance.
// 명령은 1부터 8까지의 방향과 거리로 되어 있습니다.
int directions[100], distances[100];

int main() {
    cin >> n >> m;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            cin >> water[r][c];
    for (int i = 0; i < m; i++)
        cin >> directions[i] >> distances[i];

    // Write your solution here, and print the sum of the water in place of the 0.
    // 여기에 풀이를 작성하고, 0 대신 물의 합을 출력하세요.
    cout << 0 << '\n';
    return 0;
}
