n, q = map(int, input().split())
size = 2**n
# The board has size rows and size columns, where size is 2 to the power of n.
# 격자는 size행 size열이고, size는 2의 n제곱입니다.
ice = [list(map(int, input().split())) for _ in range(size)]
levels = list(map(int, input().split()))

# Write your solution here, and print the sum and the largest lump's size in place of the zeros.
# 여기에 풀이를 작성하고, 0 대신 얼음의 합과 가장 큰 덩어리의 칸 수를 출력하세요.
print(0)
print(0)
