#include <iostream>
using namespace std;

int n, q, width;
// The board has width rows and width columns, where width is 2 to the power of n.
// 격자는 width행 width열이고, width는 2의 n제곱입니다.
int ice[64][64];
int levels[1000];

int main() {
    cin >> n >> q;
    width = 1 << n;
    for (int r = 0; r < width; r++)
        for (int c = 0; c < width; c++)
            cin >> ice[r][c];
    for (int i = 0; i < q; i++)
        cin >> levels[i];

    // Write your solution here, and print the sum and the largest lump's size in place of the zeros.
    // 여기에 풀이를 작성하고, 0 대신 얼음의 합과 가장 큰 덩어리의 칸 수를 출력하세요.
    cout << 0 << '\n';
    cout << 0 << '\n';
    return 0;
}
