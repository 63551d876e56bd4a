// expect: AC
import java.util.*;

public class Main {
    static final int[] DR = {-1, 1, 0, 0}, DC = {0, 0, -1, 1};
    static int n, size = 2;
    static int[][] sea;

    static class Spot implements Comparable<Spot> {
        final int distance, row, column;

        Spot(int distance, int row, int column) {
            this.distance = distance;
            this.row = row;
            this.column = column;
        }

        public int compareTo(Spot other) {
            if (distance != other.distance) return distance - other.distance;
            if (row != other.row) return row - other.row;
            return column - other.column;
        }
    }

    static Spot nearestPrey(Spot shark) {
        boolean[][] seen = new boolean[n][n];
        PriorityQueue<Spot> open = new PriorityQueue<>();
        open.add(new Spot(0, shark.row, shark.column));
        seen[shark.row][shark.column] = true;
        while (!open.isEmpty()) {
            Spot spot = open.poll();
            int fish = sea[spot.row][spot.column];
            if (fish > 0 && fish < size) return spot;
            for (int d = 0; d < 4; d++) {
                int r = spot.row + DR[d], c = spot.column + DC[d];
                if (r < 0 || r >= n || c < 0 || c >= n || seen[r][c] || sea[r][c] > size) continue;
                seen[r][c] = true;
                open.add(new Spot(spot.distance + 1, r, c));
            }
        }
        return null;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        sea = new int[n][n];
        Spot shark = null;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                sea[r][c] = in.nextInt();
                if (sea[r][c] == 9) shark = new Spot(0, r, c);
            }
        int meals = 0, time = 0;
        sea[shark.row][shark.column] = 0;
        while ((shark = nearestPrey(shark)) != null) {
            sea[shark.row][shark.column] = 0;
            time += shark.distance;
            if (++meals == size) {
                size++;
                meals = 0;
            }
        }
        System.out.println(time);
    }
}
