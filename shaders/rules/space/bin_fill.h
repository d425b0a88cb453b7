/* The last pass of the counting sort: every NPC shows its neighbours what they may know of it. */
#ifndef RULES_SPACE_BIN_FILL_H
#define RULES_SPACE_BIN_FILL_H

#include "rules/space/grid.h"

RULE Quad contact_place(int slot, Npc npc, Kind kind) {
    int flags = (kind.flags & (KIND_SOLID | KIND_FRAGILE | KIND_FLIES)) |
                (shows_settled(npc) ? BODY_SETTLED : 0) | (npc.health > 0 ? BODY_LIVING : 0) |
                (npc.wish == 0 ? BODY_STANDS : 0) |
                (any_of(npc.manner, MANNER_GIVES_WAY) ? BODY_GIVES_WAY : 0) |
                (any_of(npc.manner, MANNER_SLIPS) ? BODY_SLIPS : 0);
    return quad(npc.x, npc.y, DIMS == 2 ? slot : npc.z, kind.mark | flags);
}

RULE Quad contact_traits(Npc npc, Agent agent) {
    ContactTraits traits;
    traits.velocity = pack(velocity_of(npc));
    traits.intent = shows_settled(npc) ? goal_tag(npc) : npc.intent;
    traits.standing = npc.rank;
    traits.id = agent.id;
    return contact_traits_quad(traits);
}

RULE void fill_social_body(Env env, int entry, int order, Quad place, SocialTraits traits) {
    int body = load_bin(env, entry).first + order;
    WRITE(places, body, place);
    WRITE(traits, body, social_traits_quad(traits));
    /* The representative puts its body in place of its id. Others match neither word. */
    if (READ_WORD(bins, BIN_REPRESENTATIVE(entry)) == NEVER - traits.id) {
        WRITE_WORD(bins, BIN_REPRESENTATIVE(entry), ~body);
    }
}

#define social_place(npc, agent, kind) quad((npc).x, (npc).y, (npc).z, (kind).mark | (agent).group)

RULE SocialTraits social_traits(int slot, Npc npc, Agent agent) {
    return as_social_traits(quad(pack(velocity_of(npc)), npc.heading, slot, agent.id));
}

RULE void fill_social_bodies(Env env, int slot, Quad place, SocialTraits traits) {
    int body = 1;
    do {
        Ticket ticket = load_ticket(env, (body >> 1) * PARAM(slot_count) + slot);
        int entry = (body & 1) != 0 ? ticket.second_bin : ticket.bin;
        if (entry >= 0) {
            fill_social_body(env, entry, (body & 1) != 0 ? ticket.second_order : ticket.order,
                             place, traits);
        }
    } while (++body <= PARAM(most_socials));
}

RULE void bin_fill_pass(Env env, int slot) {
    Ticket ticket = load_ticket(env, slot);
    if (ticket.bin < 0 && ticket.second_bin < 0) {
        return;
    }
    Npc npc = load_npc(env, slot);
    Agent agent = read_agent(env, slot);
    Kind kind = load_kind(env, agent.group);
    if (ticket.bin >= 0) {
        int body = load_bin(env, ticket.bin).first + ticket.order;
        WRITE(places, body, contact_place(slot, npc, kind));
        WRITE(traits, body, contact_traits(npc, agent));
    }
    if (HAS(FEATURE_SIGHT | FEATURE_FLOCK) && ticket.second_bin >= 0) {
        fill_social_bodies(env, slot, social_place(npc, agent, kind),
                           social_traits(slot, npc, agent));
    }
}

#endif
