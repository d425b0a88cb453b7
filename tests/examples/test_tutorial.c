/* Follows docs/tutorial.md, block by block: `yaml` is the scenario, `diff` edits it, `sh` is run,
 * and `text` is what that must have printed. */
#include "examples/play.h"

#include "support/shell.h"

#define SCENARIO "sheep.yaml"
#define GAP "…"

/* The viewer draws two frames, with no window. */
#ifdef TEST_HAS_VIEWER
#define VIEW "command throng \"$@\" --headless --frames 2"
#else
#define VIEW "true"
#endif

typedef struct text {
    char chars[8192];
} text;

static void append(text *to, const char *chars, size_t count) {
    const size_t used = strlen(to->chars);
    assert_true(used + count < sizeof to->chars);
    memcpy(to->chars + used, chars, count);
    to->chars[used + count] = 0;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line != 0);
}

static void replace_once(const char *old, const char *fresh) {
    const char *scenario = read_text(SCENARIO);
    const char *found = strstr(scenario, old);
    if (!found || strstr(found + 1, old)) {
        fail_msg("expected just once in the scenario:\n%s", old);
        return;
    }
    text edited = {""};
    append(&edited, scenario, (size_t)(found - scenario));
    append(&edited, fresh, strlen(fresh));
    append(&edited, found + strlen(old), strlen(found + strlen(old)));
    write_text(SCENARIO, edited.chars);
}

static void apply_diff(const char *line) {
    for (; *line; line = next_line(line)) {
        text old = {""};
        text fresh = {""};
        for (; *line && *line != '@'; line = next_line(line)) {
            const size_t length = (size_t)(next_line(line) - line) - 1;
            append(&old, line + 1, *line == '+' ? 0 : length);
            append(&fresh, line + 1, *line == '-' ? 0 : length);
        }
        replace_once(old.chars, fresh.chars);
    }
    assert_string_equal(shell("throng check " SCENARIO).err, "");
}

static bool line_matches(const char *line, const char *pattern) {
    if (strncmp(pattern, GAP, strlen(GAP)) == 0) {
        return line_matches(line, pattern + strlen(GAP)) ||
               (*line && *line != '\n' && line_matches(line + 1, pattern));
    }
    return *line == *pattern && (*line == '\n' || line_matches(line + 1, pattern + 1));
}

static void assert_lines_in_order(const char *output, const char *patterns) {
    const char *line = output;
    for (const char *pattern = patterns; *pattern; pattern = next_line(pattern)) {
        while (*line && !line_matches(line, pattern)) {
            line = next_line(line);
        }
        if (!*line) {
            fail_msg("expected:\n%sin:\n%s", pattern, output);
        }
        line = next_line(line);
    }
}

static const char *follow_block(const char *fence, const char *body, const char *output) {
    if (strncmp(fence, "```yaml\n", 8) == 0) {
        write_text(SCENARIO, body);
    } else if (strncmp(fence, "```diff\n", 8) == 0) {
        apply_diff(body);
    } else if (strncmp(fence, "```sh\n", 6) == 0) {
        return shell_ok("set -e; throng() { if [ $1 = view ]; then " VIEW
                        "; else command throng \"$@\"; fi; }\n%s",
                        body);
    } else {
        assert_memory_equal(fence, "```text\n", 8);
        assert_lines_in_order(output, body);
    }
    return output;
}

TEST(every_block_does_what_the_page_says) {
    const char *output = "";
    const char *fence = strstr(read_text(TEST_SOURCE_DIR "/docs/tutorial.md"), "```");
    while (fence) {
        const char *end = strstr(next_line(fence), "```");
        assert_non_null(end);
        text body = {""};
        append(&body, next_line(fence), (size_t)(end - next_line(fence)));
        output = follow_block(fence, body.chars, output);
        fence = strstr(next_line(end), "```");
    }
    assert_contains(read_text("losses/results.csv"), "groups.flock.dead");
    shell_ok("test -s losses/report.html -a -s sheep.png -a -s sheep.dot");
}

static uint32_t sheep_lost(const char *sight) {
    throng_sim *sim = play_file(SCENARIO, SET(sight));
    play_to(sim, 60);
    const uint32_t lost = summary_of(sim, "flock").dead;
    throng_sim_destroy(sim);
    return lost;
}

TEST(the_alarm_saves_sheep) {
    assert_true(sheep_lost("kinds.sheep.sight=8") < sheep_lost("kinds.sheep.sight=0.1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_block_does_what_the_page_says),
        cmocka_unit_test(the_alarm_saves_sheep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
