/* Starts the engine and plays Connect Four between two random bots.
 * Usage: cc client.c -o client && ./client [ENGINE] */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static FILE *to_engine, *from_engine;

static _Noreturn void fail(const char *what, const char *why) {
    fprintf(stderr, "%s: %s\n", what, why);
    exit(1);
}

static void start_engine(const char *program) {
    int commands[2], replies[2];
    if (pipe(commands) || pipe(replies)) fail(program, "cannot make pipes");
    pid_t child = fork();
    if (child < 0) fail(program, "cannot fork");
    if (child == 0) {
        dup2(commands[0], STDIN_FILENO);
        dup2(replies[1], STDOUT_FILENO);
        close(commands[1]);
        close(replies[0]);
        execlp(program, program, "--format", "framed", (char *)NULL);
        fail(program, "cannot start");
    }
    close(commands[0]);
    close(replies[1]);
    to_engine = fdopen(commands[1], "w");
    from_engine = fdopen(replies[0], "r");
    if (!to_engine || !from_engine) fail(program, "cannot open the pipes");
}

/* The reply's text, which lasts until the next call. */
static char *ask(const char *command) {
    static char text[8192];
    fprintf(to_engine, "%s\n", command);
    fflush(to_engine);
    for (char *line = text; fgets(line, (int)(text + sizeof text - line), from_engine); line += strlen(line)) {
        if (strncmp(line, "error ", 6) == 0) fail(command, text);
        if (strcmp(line, "ok\n") == 0) {
            *line = '\0';
            return text;
        }
    }
    fail(command, "the engine ended early");
}

int main(int argc, char **argv) {
    start_engine(argc > 1 ? argv[1] : "inarow");
    srand((unsigned)getpid());
    ask("new connect4");
    while (strcmp(ask("status"), "IN_PROGRESS\n") == 0) {
        int legal[7], count = 0;
        for (char *word = strtok(ask("legal"), " \n"); word && count < 7; word = strtok(NULL, " \n"))
            legal[count++] = atoi(word);
        char command[32];
        snprintf(command, sizeof command, "move %d", legal[rand() % count]);
        ask(command);
    }
    fputs(ask("show"), stdout);
    fputs(ask("status"), stdout);
    ask("quit");
    wait(NULL);
    return 0;
}
