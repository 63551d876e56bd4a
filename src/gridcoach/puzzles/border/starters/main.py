n = int(input())
# A dot is an empty cell, and a capital letter is an animal of that species.
# 점은 빈칸이고, 알파벳 대문자는 그 종의 동물입니다.
island = [input().strip() for _ in range(n)]

# Write your solution here. If there is a fence, print yes and its drawing in place of the no.
# 여기에 풀이를 작성하세요. 울타리를 세울 수 있으면 no 대신 yes와 그림을 출력합니다.
print("no")
