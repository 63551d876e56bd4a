n = int(input())
sand = [list(map(int, input().split())) for _ in range(n)]

# Write your solution here, and print the sand that lands off the board in place of the 0.
# 여기에 풀이를 작성하고, 0 대신 격자 밖으로 나간 모래의 양을 출력하세요.
print(0)
