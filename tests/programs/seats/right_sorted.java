// expect: AC
import java.util.*;

public class Main {
    static final int[] DR = {-1, 1, 0, 0}, DC = {0, 0, -1, 1}, POINTS = {0, 1, 10, 100, 1000};
    static int n;
    static int[][] room;
    static boolean[][] likes;

    static class Seat implements Comparable<Seat> {
        int liked, free, row, column;

        public int compareTo(Seat other) {
            if (liked != other.liked) return other.liked - liked;
            if (free != other.free) return other.free - free;
            if (row != other.row) return row - other.row;
            return column - other.column;
        }
    }

    static Seat look(int row, int column, int pupil) {
        Seat seat = new Seat();
        seat.row = row;
        seat.column = column;
        for (int d = 0; d < 4; d++) {
            int r = row + DR[d], c = column + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= n) continue;
            if (room[r][c] == 0) seat.free++;
            else if (likes[pupil][room[r][c]]) seat.liked++;
        }
        return seat;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        room = new int[n][n];
        likes = new boolean[n * n + 1][n * n + 1];
        for (int turn = 0; turn < n * n; turn++) {
            int pupil = in.nextInt();
            for (int k = 0; k < 4; k++) likes[pupil][in.nextInt()] = true;
            List<Seat> seats = new ArrayList<>();
            for (int r = 0; r < n; r++)
                for (int c = 0; c < n; c++)
                    if (room[r][c] == 0) seats.add(look(r, c, pupil));
            Collections.sort(seats);
            room[seats.get(0).row][seats.get(0).column] = pupil;
        }
        int total = 0;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) total += POINTS[look(r, c, room[r][c]).liked];
        System.out.println(total);
    }
}
