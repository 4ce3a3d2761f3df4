// A bot that plays at random. Try it: inarow check connect4 "java scripts/bots/Starter.java"

import java.util.HashMap;
import java.util.Random;
import java.util.Scanner;

class Starter {
    public static void main(String[] arguments) {
        var random = new Random();
        var input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String[] words = input.nextLine().split(" ");
            var keys = new HashMap<String, String>();
            for (String word : words) {
                String[] pair = word.split("=", 2);
                keys.put(pair[0], pair[pair.length - 1]);
            }
            if (words[0].equals("hello")) {
                System.out.println("ready");
            } else if (words[0].equals("start")) {
                random.setSeed(Long.parseLong(keys.get("seed")));
            } else if (words[0].equals("turn")) {
                String[] legal = keys.get("legal").split(",");
                System.out.println("move " + legal[random.nextInt(legal.length)]);
            }
        }
    }
}
