#include "app/output/explain.h"

#include "app/output/look.h"
#include "base/text.h"

enum {
    WAYPOINTS_SHOWN = 2,
    ORDERS_SHOWN = 3
};

tg_point_text tg_explain_point(const throng_sim_def *def, throng_vec point) {
    tg_point_text out;
    if (def->world->depth > 0) {
        (void)snprintf(out.text, sizeof out.text, "(%.1f, %.1f, %.1f)", point.x, point.y, point.z);
    } else {
        (void)snprintf(out.text, sizeof out.text, "(%.1f, %.1f)", point.x, point.y);
    }
    return out;
}

/* `label` opens the brace. */
static void explain_effects(FILE *file, const char *label, const throng_effect_def *effects,
                            uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        (void)fprintf(file, "%s%s: %s%s", i > 0 ? ", " : label, effects[i].name, effects[i].value,
                      i + 1 == count ? "}" : "");
    }
}

static void explain_rule(FILE *file, const throng_transition_def *rule, uint32_t index,
                         const char *owner) {
    (void)fprintf(file, ", when %s (rule %u of %s)", rule->when, index + 1, owner);
    explain_effects(file, "; set {", rule->set, rule->set_count);
    explain_effects(file, "; add {", rule->add, rule->add_count);
    if (rule->spawn) {
        (void)fprintf(file, "; spawn %s", rule->spawn);
    }
}

static void explain_transition(FILE *file, const throng_sim_def *def, const throng_report *report) {
    const throng_kind_def *kind = tg_kind_of_group(def, report->group);
    const throng_state_def *from = &kind->states[report->from];
    if (report->type == THRONG_REPORT_STAYED) {
        (void)fprintf(file, "stays in %s", from->name);
    } else if (report->type == THRONG_REPORT_BECAME) {
        (void)fprintf(file, "%s -> %s of %s", from->name,
                      tg_kind_of_group(def, report->other)->states[report->to].name,
                      def->groups[report->other].name);
    } else {
        (void)fprintf(file, "%s -> %s", from->name, kind->states[report->to].name);
    }
    const uint32_t rule = report->rule - 1;
    const uint32_t own = rule - kind->transition_count;
    if (rule < kind->transition_count) {
        explain_rule(file, &kind->transitions[rule], rule, kind->name);
    } else if (own < from->transition_count) {
        explain_rule(file, &from->transitions[own], own, from->name);
    }
    (void)fputc('\n', file);
}

void tg_explain_report(FILE *file, const throng_sim_def *def, const throng_report *report) {
    (void)fprintf(file, "tick %u: ", report->tick);
    switch (report->type) {
    case THRONG_REPORT_STATE:
    case THRONG_REPORT_STAYED:
    case THRONG_REPORT_BECAME:
        explain_transition(file, def, report);
        break;
    case THRONG_REPORT_HIT:
        (void)fprintf(file, "hits NPC %u\n", report->other);
        break;
    case THRONG_REPORT_ARRIVED:
        (void)fputs("arrives\n", file);
        break;
    case THRONG_REPORT_DIED:
        (void)fputs("has no health left\n", file);
        break;
    case THRONG_REPORT_OVERFLOW:
        (void)fputs("too many hits to report", file);
        break;
    case THRONG_REPORT_LEFT:
        (void)fputs("leaves\n", file);
        break;
    }
}

static void explain_route(FILE *file, const throng_sim_def *def, const tg_inspection *inspection) {
    const uint32_t count = inspection->route_count;
    (void)fprintf(file, "navigation: %s\n", inspection->navigation);
    if (count == 0) {
        return;
    }
    (void)fputs("route:", file);
    for (uint32_t i = 0; i + 1 < count && i < WAYPOINTS_SHOWN; i++) {
        (void)fprintf(file, " %s", tg_explain_point(def, inspection->route[i]).text);
    }
    (void)fprintf(file, "%s %s\n", count > WAYPOINTS_SHOWN + 1 ? " ..." : "",
                  tg_explain_point(def, inspection->route[count - 1]).text);
}

static throng_status explain_orders(FILE *file, throng_sim *sim, const throng_npc *npc,
                                    throng_error *error) {
    throng_vec stops[ORDERS_SHOWN];
    size_t count = 0;
    TG_TRY(throng_sim_orders(sim, npc->id, stops, ORDERS_SHOWN, &count, error));
    (void)fputs("ordered", file);
    for (size_t i = 0; i < count && i < ORDERS_SHOWN; i++) {
        (void)fprintf(file, "%s %s", i ? ", then" : " to",
                      tg_explain_point(throng_sim_get_def(sim), stops[i]).text);
    }
    if (count > ORDERS_SHOWN) {
        (void)fprintf(file, ", and %zu more", count - ORDERS_SHOWN);
    }
    (void)fputc('\n', file);
    return THRONG_OK;
}

throng_status tg_explain_variables(FILE *file, throng_sim *sim, const throng_npc *npc,
                                   const char *before, const char *after, throng_error *error) {
    const throng_kind_def *kind = tg_kind_of_group(throng_sim_get_def(sim), npc->group);
    for (uint32_t i = 0; i < kind->variable_count; i++) {
        const char *name = kind->variables[i].name;
        throng_frame *frame = NULL;
        double value = 0;
        TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
        TG_TRY(throng_frame_variable(frame, name, &npc->id, 1, &value, error));
        (void)fprintf(file, "%svar.%s %s%s", before, name, tg_format_number(value, 3).text, after);
    }
    return THRONG_OK;
}

static void explain_rates(FILE *file, const throng_kind_def *kind, const throng_state_def *state) {
    for (uint32_t i = 0; i < kind->rate_count + state->rate_count; i++) {
        const bool of_kind = i < kind->rate_count;
        const throng_effect_def *rate =
            of_kind ? &kind->rates[i] : &state->rates[i - kind->rate_count];
        if (!of_kind || tg_state_find_rate(state, rate->name) < 0) {
            (void)fprintf(file, "rate of %s: %s\n", rate->name, rate->value);
        }
    }
}

static void explain_body(FILE *file, const throng_kind_def *kind, const throng_state_def *state) {
    const double widths = kind->radius / throng_default_kind().radius;
    const double mass = state->mass > 0 ? state->mass : kind->mass;
    (void)fprintf(file, "mass %s, headway %s s\n",
                  tg_format_number(mass > 0 ? mass : widths * widths, 3).text,
                  tg_format_number(kind->headway, 3).text);
}

throng_status tg_explain_npc(FILE *file, throng_sim *sim, const tg_inspection *inspection,
                             throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    const throng_npc *npc = &inspection->npc;
    const throng_kind_def *kind = tg_kind_of_group(def, npc->group);
    const throng_state_def *state = &kind->states[npc->state];
    (void)fprintf(file, "NPC %u: %s of %s\n", npc->id, kind->name, def->groups[npc->group].name);
    (void)fprintf(file, "state: %s, for %.1f s\n", state->name, inspection->seconds_in_state);
    (void)fprintf(file, "at %s, health %s of %s\n", tg_explain_point(def, npc->position).text,
                  tg_format_number(npc->health, 3).text, tg_format_number(kind->health, 3).text);
    explain_body(file, kind, state);
    TG_TRY(tg_explain_variables(file, sim, npc, "", "\n", error));
    explain_rates(file, kind, state);
    for (uint32_t i = 0; i < inspection->condition_count; i++) {
        (void)fprintf(file, "  %-3s %s\n", inspection->conditions[i].holds ? "yes" : "no",
                      inspection->conditions[i].text);
    }
    TG_TRY(npc->ordered ? explain_orders(file, sim, npc, error) : THRONG_OK);
    if (npc->cut_off) {
        (void)fputs("cut off from its goal\n", file);
    }
    explain_route(file, def, inspection);
    return THRONG_OK;
}
