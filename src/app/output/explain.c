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
static void explain_effects(tg_sink *sink, const char *label, const throng_effect_def *effects,
                            uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        tg_say(sink, "%s%s: %s%s", i > 0 ? ", " : label, effects[i].name, effects[i].value,
               i + 1 == count ? "}" : "");
    }
}

static void explain_rule(tg_sink *sink, const throng_transition_def *rule, uint32_t index,
                         const char *owner) {
    tg_say(sink, ", when %s (rule %u of %s)", rule->when, index + 1, owner);
    explain_effects(sink, "; set {", rule->set, rule->set_count);
    explain_effects(sink, "; add {", rule->add, rule->add_count);
    if (rule->spawn) {
        tg_say(sink, "; spawn %s", rule->spawn);
    }
}

static void explain_transition(tg_sink *sink, const throng_sim_def *def,
                               const throng_report *report) {
    const throng_kind_def *kind = tg_kind_of_group(def, report->group);
    const throng_state_def *from = &kind->states[report->from];
    if (report->type == THRONG_REPORT_STAYED) {
        tg_say(sink, "stays in %s", from->name);
    } else if (report->type == THRONG_REPORT_BECAME) {
        tg_say(sink, "%s -> %s of %s", from->name,
               tg_kind_of_group(def, report->other)->states[report->to].name,
               def->groups[report->other].name);
    } else {
        tg_say(sink, "%s -> %s", from->name, kind->states[report->to].name);
    }
    const uint32_t rule = report->rule - 1;
    const uint32_t own = rule - kind->transition_count;
    if (rule < kind->transition_count) {
        explain_rule(sink, &kind->transitions[rule], rule, kind->name);
    } else if (own < from->transition_count) {
        explain_rule(sink, &from->transitions[own], own, from->name);
    }
    tg_say(sink, "\n");
}

void tg_explain_report(tg_sink *sink, const throng_sim_def *def, const throng_report *report) {
    tg_say(sink, "tick %u: ", report->tick);
    switch (report->type) {
    case THRONG_REPORT_STATE:
    case THRONG_REPORT_STAYED:
    case THRONG_REPORT_BECAME:
        explain_transition(sink, def, report);
        break;
    case THRONG_REPORT_HIT:
        tg_say(sink, "hits NPC %u\n", report->other);
        break;
    case THRONG_REPORT_ARRIVED:
        tg_say(sink, "arrives\n");
        break;
    case THRONG_REPORT_DIED:
        tg_say(sink, "has no health left\n");
        break;
    case THRONG_REPORT_OVERFLOW:
        tg_say(sink, "too many hits to report");
        break;
    case THRONG_REPORT_LEFT:
        tg_say(sink, "leaves\n");
        break;
    }
}

static void explain_route(tg_sink *sink, const throng_sim_def *def,
                          const tg_inspection *inspection) {
    const uint32_t count = inspection->route_count;
    tg_say(sink, "navigation: %s\n", inspection->navigation);
    if (count == 0) {
        return;
    }
    tg_say(sink, "route:");
    for (uint32_t i = 0; i + 1 < count && i < WAYPOINTS_SHOWN; i++) {
        tg_say(sink, " %s", tg_explain_point(def, inspection->route[i]).text);
    }
    tg_say(sink, "%s %s\n", count > WAYPOINTS_SHOWN + 1 ? " ..." : "",
           tg_explain_point(def, inspection->route[count - 1]).text);
}

static throng_status explain_orders(tg_sink *sink, throng_sim *sim, const throng_npc *npc,
                                    throng_error *error) {
    throng_vec stops[ORDERS_SHOWN];
    size_t count = 0;
    TG_TRY(throng_sim_orders(sim, npc->id, stops, ORDERS_SHOWN, &count, error));
    tg_say(sink, "ordered");
    for (size_t i = 0; i < count && i < ORDERS_SHOWN; i++) {
        tg_say(sink, "%s %s", i ? ", then" : " to",
               tg_explain_point(throng_sim_get_def(sim), stops[i]).text);
    }
    if (count > ORDERS_SHOWN) {
        tg_say(sink, ", and %zu more", count - ORDERS_SHOWN);
    }
    tg_say(sink, "\n");
    return THRONG_OK;
}

throng_status tg_explain_variables(tg_sink *sink, throng_sim *sim, const throng_npc *npc,
                                   const char *before, const char *after, throng_error *error) {
    const throng_kind_def *kind = tg_kind_of_group(throng_sim_get_def(sim), npc->group);
    for (uint32_t i = 0; i < kind->variable_count; i++) {
        const char *name = kind->variables[i].name;
        throng_frame *frame = NULL;
        double value = 0;
        TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
        TG_TRY(throng_frame_variable(frame, name, &npc->id, 1, &value, error));
        tg_say(sink, "%svar.%s %s%s", before, name, tg_format_number(value, 3).text, after);
    }
    return THRONG_OK;
}

static void explain_rates(tg_sink *sink, const throng_kind_def *kind,
                          const throng_state_def *state) {
    for (uint32_t i = 0; i < kind->rate_count + state->rate_count; i++) {
        const bool of_kind = i < kind->rate_count;
        const throng_effect_def *rate =
            of_kind ? &kind->rates[i] : &state->rates[i - kind->rate_count];
        if (!of_kind || tg_state_find_rate(state, rate->name) < 0) {
            tg_say(sink, "rate of %s: %s\n", rate->name, rate->value);
        }
    }
}

static void explain_body(tg_sink *sink, const throng_kind_def *kind,
                         const throng_state_def *state) {
    const double widths = kind->radius / throng_default_kind().radius;
    const double mass = state->mass > 0 ? state->mass : kind->mass;
    tg_say(sink, "mass %s, headway %s s\n",
           tg_format_number(mass > 0 ? mass : widths * widths, 3).text,
           tg_format_number(kind->headway, 3).text);
}

throng_status tg_explain_npc(tg_sink *sink, throng_sim *sim, const tg_inspection *inspection,
                             throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    const throng_npc *npc = &inspection->npc;
    const throng_kind_def *kind = tg_kind_of_group(def, npc->group);
    const throng_state_def *state = &kind->states[npc->state];
    tg_say(sink, "NPC %u: %s of %s\n", npc->id, kind->name, def->groups[npc->group].name);
    tg_say(sink, "state: %s, for %.1f s\n", state->name, inspection->seconds_in_state);
    tg_say(sink, "at %s, health %s of %s\n", tg_explain_point(def, npc->position).text,
           tg_format_number(npc->health, 3).text, tg_format_number(kind->health, 3).text);
    explain_body(sink, kind, state);
    TG_TRY(tg_explain_variables(sink, sim, npc, "", "\n", error));
    explain_rates(sink, kind, state);
    for (uint32_t i = 0; i < inspection->condition_count; i++) {
        tg_say(sink, "  %-3s %s\n", inspection->conditions[i].holds ? "yes" : "no",
               inspection->conditions[i].text);
    }
    TG_TRY(npc->ordered ? explain_orders(sink, sim, npc, error) : THRONG_OK);
    if (npc->cut_off) {
        tg_say(sink, "cut off from its goal\n");
    }
    explain_route(sink, def, inspection);
    return THRONG_OK;
}
