import java.util.Scanner;

/** Tic-Tac-Toe, as a student might write it. */
public class Referee {
    static char[][] board;
    static int moves;
    static String status;

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        while (input.hasNext()) {
            String command = input.next();
            if (command.equals("new")) {
                input.next();
                board = new char[][] {"   ".toCharArray(), "   ".toCharArray(), "   ".toCharArray()};
                moves = 0;
                status = "IN_PROGRESS";
                System.out.println("Tic-Tac-Toe game starts\n" + drawing() + status);
            } else if (command.equals("place")) {
                System.out.println(place(input.nextInt(), input.nextInt()));
            } else {
                System.out.print(command.equals("show") ? drawing() : status + "\n");
            }
        }
    }

    static String drawing() {
        String text = "";
        for (char[] row : board) text += "|" + row[0] + "|" + row[1] + "|" + row[2] + "| \n+-+-+-+\n";
        return text;
    }

    static String place(int column, int row) {
        if (!status.equals("IN_PROGRESS")) return "Game is over!";
        if (column < 0 || column > 2 || row < 0 || row > 2) return "Cell is out of bounderies!";
        if (board[row][column] != ' ') return "Cell is occupied!";
        int bot = moves++ % 2 + 1;
        char sign = board[row][column] = bot == 1 ? 'X' : 'O';
        boolean across = true, down = true, falling = true, rising = true;
        for (int i = 0; i < 3; i++) {
            across &= board[row][i] == sign;
            down &= board[i][column] == sign;
            falling &= board[i][i] == sign;
            rising &= board[i][2 - i] == sign;
        }
        if (across || down || falling || rising) status = "BOT " + bot + " WON";
        else if (moves == 9) status = "DRAW";
        return "Bot " + bot + " :\n" + drawing() + status;
    }
}
