import java.util.Scanner;

/** Tic-Tac-Toe with a new Scanner for each move, which loses any input that has arrived early. */
public class Console {
    public static void main(String[] arguments) {
        char[] board = ".........".toCharArray();
        for (int count = 0; count < 9; ) {
            char player = "XO".charAt(count % 2);
            System.out.print(player + ", your cell: ");
            int cell = new Scanner(System.in).nextInt();
            if (cell < 0 || cell > 8 || board[cell] != '.') {
                System.err.println("Not there.");
                continue;
            }
            board[cell] = player;
            count++;
            for (String line : "012 345 678 036 147 258 048 246".split(" ")) {
                if (line.chars().allMatch(digit -> board[digit - '0'] == player)) {
                    System.out.println(player + " has won.");
                    return;
                }
            }
        }
        System.out.println("Nobody has won.");
    }
}
