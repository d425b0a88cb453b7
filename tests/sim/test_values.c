/* Values agree with arithmetic in doubles, on both back ends. */
#include "sim/dice.h"

enum {
    EXPRESSIONS = 28,
    NPCS = 40,
    INPUTS = 3
};

static const char *const INPUT_NAMES[INPUTS] = {"a", "b", "c"};

/* What an expression gives for one NPC, and how far rounding may have moved that. */
typedef struct answer {
    double value, doubt;
} answer;

static answer combine(int form, answer a, answer b) {
    const double results[] = {
        a.value + b.value,      a.value - b.value,      a.value * b.value,      a.value / b.value,
        fmin(a.value, b.value), fmax(a.value, b.value), fabs(a.value - b.value)};
    double doubt = a.doubt + b.doubt;
    if (form == 2) {
        doubt = a.doubt * (fabs(b.value) + b.doubt) + b.doubt * fabs(a.value);
    } else if (form == 3) {
        const double least = fabs(b.value) - b.doubt;
        doubt = least > 0 ? (a.doubt + fabs(results[3]) * b.doubt) / least : INFINITY;
    }
    const double value = fmin(fmax(results[form], -THRONG_MOST_VALUE), THRONG_MOST_VALUE);
    return (answer){value, isnan(doubt) ? INFINITY : doubt + 1e-12 + 1e-8 * fabs(value)};
}

/* The same seed draws the same expression, whatever the inputs. */
static answer draw_term(tg_random *random, uint32_t depth, const double *inputs, text *written) {
    static const char *const forms[][3] = {
        {"(", " + ", ")"},   {"(", " - ", ")"},  {"(", "*", ")"},     {"(", "/", ")"},
        {"min(", ", ", ")"}, {"max(", ",", ")"}, {"abs(", " - ", ")"}};
    static const double numbers[] = {0.1, 20, -20000, 1e-3, 1.5e6, 3};
    if (depth == 0 || below(random, 6) == 0) {
        const uint32_t leaf = below(random, 3 * TG_COUNT_OF(numbers));
        if (leaf < TG_COUNT_OF(numbers)) {
            add_text(written, "%g", numbers[leaf]);
            return (answer){numbers[leaf], 1e-12};
        }
        add_text(written, "var.%s", INPUT_NAMES[leaf % INPUTS]);
        return (answer){inputs[leaf % INPUTS], 1e-12};
    }
    const int form = (int)below(random, TG_COUNT_OF(forms));
    add_text(written, "%s", forms[form][0]);
    const answer left = draw_term(random, depth - 1, inputs, written);
    add_text(written, "%s", forms[form][1]);
    const answer right = draw_term(random, depth - 1, inputs, written);
    add_text(written, "%s", forms[form][2]);
    return combine(form, left, right);
}

static answer draw_expression(uint32_t seed, const double *inputs, text *written) {
    return draw_term(&(tg_random){seed}, 1 + seed % 4, inputs, written);
}

static throng_sim *start_sums(uint32_t first_seed) {
    text yaml = {0};
    add_text(&yaml,
             "world: {size: [20, 20], layers: {l: {}}}\nglobals: {g: 0}\n"
             "groups: {g: {kind: k, count: %d}}\n"
             "kinds:\n  k:\n    senses: {s: {range: 1}}\n    vars: {a: 0, b: 0, c: 0",
             NPCS);
    for (uint32_t i = 0; i < EXPRESSIONS; i++) {
        add_text(&yaml, ", r%u: 0", i);
    }
    add_text(&yaml, "}\n    transitions:\n    - when: always\n      set:\n");
    for (uint32_t i = 0; i < EXPRESSIONS; i++) {
        add_text(&yaml, "        var.r%u: ", i);
        (void)draw_expression(first_seed + i, (double[INPUTS]){0}, &yaml);
        add_text(&yaml, "\n");
    }
    throng_sim *sim = start(yaml.items);
    free(yaml.items);
    return sim;
}

static double variable_of(throng_sim *sim, uint32_t id, const char *name) {
    double value = 0;
    OK(throng_frame_variable(frame_of(sim, THRONG_NOW), name, &id, 1, &value, &why));
    return value;
}

/* Gives how many of them were held to a part in a thousand. */
static uint32_t check_npc(throng_sim *sim, uint32_t id, uint32_t first_seed, const double *inputs) {
    uint32_t close = 0;
    for (uint32_t i = 0; i < EXPRESSIONS; i++) {
        char name[8];
        text written = {0};
        (void)snprintf(name, sizeof name, "r%u", i);
        const answer wanted = draw_expression(first_seed + i, inputs, &written);
        const double found = variable_of(sim, id, name);
        if (fabs(found - wanted.value) > wanted.doubt) {
            fail_msg("%s of %.17g, %.17g and %.17g is %.17g, and not %.17g", written.items,
                     inputs[0], inputs[1], inputs[2], found, wanted.value);
        }
        close += wanted.doubt <= fabs(wanted.value) / 1000;
        free(written.items);
    }
    return close;
}

TEST(random_expressions_agree_with_doubles) {
    uint32_t close = 0;
    for (uint32_t round = 0; round < 3; round++) {
        throng_sim *sim = start_sums(round * EXPRESSIONS);
        tg_random random = {round};
        double inputs[NPCS][INPUTS];
        for (uint32_t i = 0; i < NPCS * INPUTS; i++) {
            const uint32_t id = i / INPUTS;
            double *input = &inputs[id][i % INPUTS];
            *input = (below(&random, 2) ? 1 : -1) * pow(10, between(&random, -4, 6.3));
            OK(throng_sim_set_variable(sim, INPUT_NAMES[i % INPUTS], &id, 1, input, &why));
        }
        step(sim, 1);
        for (uint32_t id = 0; id < NPCS; id++) {
            close += check_npc(sim, id, round * EXPRESSIONS, inputs[id]);
        }
        throng_sim_destroy(sim);
    }
    assert_true(close > 2 * NPCS * EXPRESSIONS);
}

TEST(signs_bind_as_in_school_and_values_saturate) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"var.two + 3 * 4", 14}, {"20 - var.two - 3", 15},     {"12 / var.two * 3", 18},
        {"-var.two * -3", 6},    {"0.1 * 20 / 20000", 0.0001}, {"min(5, var.two, 3)", 2},
        {"var.two / 0", 2e6},    {"-1 / (var.two - 2)", -2e6}, {"var.two * 1e6 * 9 - 1", 2e6 - 1},
        {"var.two-ish", 7},      {"var.\"two\"-1", 1}};
    text yaml = {0};
    add_text(&yaml,
             "world: {size: [9, 9], layers: {l: {}}}\nglobals: {g: 0}\ngroups: {g: {kind: k}}\n"
             "kinds:\n  k:\n    senses: {s: {range: 1}}\n    vars:\n      two: 2 + z\n      "
             "two-ish: 7\n");
    for (uint32_t i = 0; i < TG_COUNT_OF(cases); i++) {
        add_text(&yaml, "      r%u: '%s'\n", i, cases[i].text);
    }
    throng_sim *sim = start(yaml.items);
    for (uint32_t i = 0; i < TG_COUNT_OF(cases); i++) {
        assert_close(variable_of(sim, 0, throng_sim_variable_name(sim, 2 + i)), cases[i].value,
                     1e-9);
    }
    throng_sim_destroy(sim);
    free(yaml.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_expressions_agree_with_doubles),
        cmocka_unit_test(signs_bind_as_in_school_and_values_saturate),
    };
    return run_on_both_back_ends(tests);
}
