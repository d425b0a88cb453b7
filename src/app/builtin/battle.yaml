# Two armies of tanks cross a ruined town toward each other's camp, and fight where they meet.
tick_rate: 30
ticks: 600
world:
  size: [320, 180]
  generate: rooms
  zones:
    west: [0, 0, 12, 180]
    east: [308, 0, 12, 180]
kinds:
  tank:
    radius: 0.4
    speed: 4
    health: 6
    sight: 6
    weapon: {damage: 1, range: 5, cooldown: 1}
    transitions:
      - {when: health <= 0, to: wreck}
    states:
      advance:
        do: goto
        transitions:
          - {when: enemy_distance < 6, to: attack}
          - {when: arrived, to: search}
      attack:
        do: attack
        transitions:
          - {when: enemy_distance >= 6, to: advance}
      search:
        do: wander
        transitions:
          - {when: enemy_distance < 6, to: attack}
      wreck: {do: die}
groups:
  red: {kind: tank, team: red, count: 5000, spawn: [0, 0, 140, 180], goal: east, planner: field}
  blue: {kind: tank, team: blue, count: 5000, spawn: [180, 0, 140, 180], goal: west, planner: field}
