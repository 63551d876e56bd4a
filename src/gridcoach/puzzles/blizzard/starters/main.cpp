#include <iostream>
using namespace std;

int n, m;
int board[49][49];
// Each command is a direction (1 up, 2 down, 3 left, 4 right), and a distance.
// 명령은 방향(1 위, 2 아래, 3 왼쪽, 4 오른쪽)과 거리로 되어 있습니다.
int directions[100], distances[100];

int main() {
    cin >> n >> m;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            cin >> board[r][c];
    for (int i = 0; i < m; i++)
        cin >> directions[i] >> distances[i];

    // Write your solution here, and print the score in place of the 0.
    // 여기에 풀이를 작성하고, 0 대신 점수를 출력하세요.
    cout << 0 << '\n';
    return 0;
}
