/* Reports and summaries tell what happened to the NPCs: all of it, once, and nothing else. */
#include "sim/observer.h"

uint64_t digest_reports(uint64_t digest, const throng_report *reports, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const throng_report r = reports[i];
        const uint32_t words[] = {r.type, r.tick, r.id, r.group, r.rule, r.other};
        for (size_t word = 0; word < TG_COUNT_OF(words); word++) {
            digest = tg_mix64(digest + words[word] + 1);
        }
    }
    return digest;
}

void note_removals(observer *o, const drawn_command *given) {
    for (uint32_t i = 0; is_call(given, "remove") && i < given->id_count; i++) {
        /* One that has left may be removed until the host has heard of that. */
        history *past = &o->histories.items[given->ids[i]];
        past->removed = !past->left;
    }
}

static bool note_once(bool *happened) {
    const bool first = !*happened;
    *happened = true;
    return first;
}

static bool is_true_hit(observer *o, throng_report report) {
    const bool strike = tg_row_of(&o->sim->model, report.group, report.to)->behaviour.weapon;
    o->evidence->strikes += strike;
    return (strike || o->before.npcs.items[report.id].health > 0 || uses(o, FEATURE_EFFECTS)) &&
           report.other != report.id && report.other < o->before.npcs.count &&
           o->before.npcs.items[report.other].health > 0;
}

/* `became` is whether the NPC joined a group in this tick, at whose end. */
static bool note_report(observer *o, throng_report report, bool became) {
    const sample *old = &o->before.npcs.items[report.id];
    const sample *npc = &o->now.npcs.items[report.id];
    history *past = &o->histories.items[report.id];
    if (report.type == THRONG_REPORT_HIT && uses(o, FEATURE_STRIKES)) {
        return is_true_hit(o, report); /* its shot may be old */
    }
    if (old->present ? report.group != old->group || report.from != old->state : !past->removed) {
        return false;
    }
    if (npc->present &&
        report.to != (became && report.type != THRONG_REPORT_BECAME ? old : npc)->state) {
        return false;
    }
    switch (report.type) {
    case THRONG_REPORT_STATE:
        return report.rule > 0;
    case THRONG_REPORT_STAYED:
        return report.rule > 0 && report.from == report.to;
    case THRONG_REPORT_BECAME:
        o->evidence->changes_of_group++;
        o->reported[report.group].lost++;
        past->arrived = false;
        return report.rule > 0 && report.other == npc->group;
    case THRONG_REPORT_HIT:
        return is_true_hit(o, report);
    case THRONG_REPORT_ARRIVED:
        o->reported[report.group].arrived += note_once(&past->arrived);
        return true;
    case THRONG_REPORT_DIED:
        o->evidence->deaths++;
        o->reported[report.group].dead++;
        /* An effect may raise it in the very tick in which it is killed again. */
        return npc->health == 0 && (note_once(&past->died) || uses(o, FEATURE_EFFECTS));
    case THRONG_REPORT_LEFT:
        o->evidence->departures++;
        return old->present && old->kind->states[report.to].action == THRONG_DO_LEAVE &&
               note_once(&past->left);
    case THRONG_REPORT_OVERFLOW:
        break;
    }
    return false;
}

static bool has_report(const throng_report *reports, size_t first, size_t count, size_t id,
                       throng_report_type type) {
    for (size_t i = first; i < count && reports[i].id == id; i++) {
        if (reports[i].type == type) {
            return true;
        }
    }
    return false;
}

const char *check_reports(observer *o) {
    const throng_report *reports = NULL;
    size_t count = 0;
    OK(throng_sim_reports(o->sim, THRONG_NOW, &reports, &count, &why));
    o->digest = digest_reports(o->digest, reports, count);
    size_t next = 0;
    for (size_t id = 0; id < o->now.npcs.count; id++) {
        const sample *old = &o->before.npcs.items[id];
        const sample *npc = &o->now.npcs.items[id];
        history *past = &o->histories.items[id];
        const bool became = has_report(reports, next, count, id, THRONG_REPORT_BECAME);
        const bool changed_state = has_report(reports, next, count, id, THRONG_REPORT_STATE);
        for (; next < count && reports[next].id == id; next++) {
            if (reports[next].tick != throng_sim_tick(o->sim) ||
                !note_report(o, reports[next], became)) {
                return fault_of("NPC %zu has a false report of type %d", id, reports[next].type);
            }
        }
        if (past->died && npc->health > 0) {
            o->evidence->revivals++;
            past->died = false;
        }
        const bool dead =
            npc->present ? npc->health == 0 : old->health == 0 && !uses(o, FEATURE_EFFECTS);
        if (old->present && dead && !past->died) {
            return fault_of("the death of NPC %zu is not reported", id);
        }
        if (npc->present && !became &&
            (npc->group != old->group || (npc->state != old->state && !changed_state))) {
            return fault_of("the transition of NPC %zu is not reported", id);
        }
    }
    return next == count ? NULL : "the reports are not in order of id";
}

static const char *check_summary(const observer *o, uint32_t group, throng_group_summary counted,
                                 uint32_t removed) {
    const throng_group_summary said = summary_of(o->sim, group);
    uint32_t in_states = 0;
    for (uint32_t i = 0; i < tg_archetype_of(&o->sim->model, group)->kind->state_count; i++) {
        in_states += said.states[i];
    }
    if (said.count == counted.present + counted.left + removed + o->reported[group].lost &&
        said.present == counted.present && in_states == counted.present &&
        said.left == counted.left && said.dead == counted.dead && said.arrived == counted.arrived &&
        said.stuck <= said.present) {
        return NULL;
    }
    return fault_of(
        "g%u sums up to %u spawned, %u present, %u left, %u dead and %u arrived; it has "
        "%u removed, %u present, %u left, %u dead and %u arrived",
        group, said.count, said.present, said.left, said.dead, said.arrived, removed,
        counted.present, counted.left, counted.dead, counted.arrived);
}

const char *check_summaries(observer *o) {
    const throng_sim_def *def = o->sim->model.def;
    throng_group_summary counted[TG_MAX_GROUPS] = {0};
    uint32_t removed[TG_MAX_GROUPS] = {0};
    uint32_t present = 0;
    for (size_t id = 0; id < o->now.npcs.count; id++) {
        const history past = o->histories.items[id];
        const bool is_present = o->now.npcs.items[id].present;
        if (is_present + past.left + past.removed != 1) {
            return fault_of("NPC %zu is not just one of present, left and removed", id);
        }
        present += is_present;
        counted[past.group].present += is_present;
        counted[past.group].left += past.left;
        removed[past.group] += past.removed;
    }
    const char *fault = def->capacity && present > def->capacity ? "it is over capacity" : NULL;
    for (uint32_t group = 0; group < def->group_count && !fault; group++) {
        counted[group].dead = o->reported[group].dead;
        counted[group].arrived = o->reported[group].arrived;
        fault = check_summary(o, group, counted[group], removed[group]);
    }
    return fault;
}
