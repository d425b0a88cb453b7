/* Reading the JSON that the commands print. A path is keys with dots between. */
#ifndef TEST_SUPPORT_SUMMARY_H
#define TEST_SUPPORT_SUMMARY_H

typedef struct summary_value {
    char text[256];
} summary_value;

/* A number, true, false or null as written, or a string without its quotes. Fails the test if
 * there is no such key. */
summary_value summary_text(const char *json, const char *path);
double summary_number(const char *json, const char *path);

void assert_summary(const char *json, const char *path, const char *expected);
void assert_same_hash(const char *json, const char *other);

#define assert_close(value, expected, slack) check_close(value, expected, slack, #value)
void check_close(double value, double expected, double slack, const char *name);

#endif
