/* messy ROWS [lines]: a made-up export as people have them, with day-first timestamps, accented
 * names, amounts in dollars and quoted text. It is CSV, or JSON Lines, and is the same each time.
 */
#include <stdio.h>
#include <stdlib.h>

#include "tests/bench/pick.h"

static void print_row(long row, int as_json) {
    static const char *const names[] = {"Müller", "Ødegård", "Smith", "García", "Nguyễn"};
    const long choices[] = {28, 12, 4, 24, 60, 60, 5, 5000, 500000, 100000};
    long picks[10];
    for (int i = 0; i < 10; i++)
        picks[i] = pick(choices[i]);
    const char *quote = as_json || picks[8] >= 100000 ? "\"" : "";
    printf(as_json ? "{\"id\":\"%ld\",\"at\":\"" : "%ld,", row);
    printf("%02ld/%02ld/%ld %02ld:%02ld:%02ld", 1 + picks[0], 1 + picks[1], 2020 + picks[2],
           picks[3], picks[4], picks[5]);
    printf(as_json ? "\",\"who\":\"Café %s %ld\",\"amount\":" : ",Café %s %ld,", names[picks[6]],
           picks[7]);
    if (picks[8] >= 100000)
        printf("%s$%ld,%03ld.%02ld%s", quote, picks[8] / 100000, picks[8] / 100 % 1000,
               picks[8] % 100, quote);
    else
        printf("%s$%ld.%02ld%s", quote, picks[8] / 100, picks[8] % 100, quote);
    printf(",%s\"GET /api/v1/item/%ld?q=a, b HTTP/1.1\"%s\n", as_json ? "\"req\":" : "", picks[9],
           as_json ? "}" : "");
}

int main(int count, char **words) {
    if (count < 2) {
        fputs("Usage: messy ROWS [lines]\n", stderr);
        return 2;
    }
    if (count == 2)
        puts("id,at,who,amount,req");
    for (long row = 0, rows = strtol(words[1], NULL, 10); row < rows; row++)
        print_row(row, count > 2);
    return fflush(stdout) != 0 || ferror(stdout);
}
