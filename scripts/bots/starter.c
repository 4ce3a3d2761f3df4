/* A bot that plays at random. Try it: cc scripts/bots/starter.c -o starter && inarow check connect4 ./starter */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What follows " key=" in the line. */
static const char *value(const char *line, const char *key) {
    const char *found = strstr(line, key);
    return found ? found + strlen(key) : "";
}

static long choose(const char *list) {
    long legal[32 * 32];
    int count = 0;
    char *end;
    do {
        legal[count++] = strtol(list, &end, 10);
        list = end + 1;
    } while (*end == ',' && count < 32 * 32);
    return legal[rand() % count];
}

int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        if (strncmp(line, "hello ", 6) == 0) {
            puts("ready");
        } else if (strncmp(line, "start ", 6) == 0) {
            srand((unsigned)atol(value(line, " seed=")));
        } else if (strncmp(line, "turn ", 5) == 0) {
            printf("move %ld\n", choose(value(line, " legal=")));
        }
        fflush(stdout);
    }
    return 0;
}
