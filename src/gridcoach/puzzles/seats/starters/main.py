n = int(input())
# order lists the pupils as they sit down, and likes[p] holds the four whom pupil p likes.
# order는 학생들이 앉는 순서이고, likes[p]는 p번 학생이 좋아하는 학생 4명입니다.
order = []
likes = {}
for _ in range(n * n):
    pupil, *liked = map(int, input().split())
    order.append(pupil)
    likes[pupil] = liked

# Write your solution here, and print its answer in place of the 0.
# 여기에 풀이를 작성하고, 0 대신 답을 출력하세요.
print(0)
