# Study 1. Wolves hunt deer. An image steers both: its bright patches are thickets, in which deer
# stop to hide, and at whose edge a wolf backs off.
#   throng sweep predators.yaml --vary groups.wolves.count=10,20,40 --out predators
tick_rate: 15
ticks: 900
world:
  size: [96, 64]
  layers: {thicket: thickets.png}
kinds:
  deer:
    radius: 0.4
    speed: 3
    sight: 5
    transitions:
      - {when: health <= 0, to: caught}
    states:
      graze:
        do: wander
        speed: 0.5
        transitions:
          - {when: layer.thicket > 200, to: hide}
          - {when: enemy_distance < 5, to: run}
      run:
        do: flee
        transitions:
          - {when: layer.thicket > 200, to: hide}
          - {when: enemies == 0, to: graze}
      hide:
        do: idle
        transitions:
          - {when: layer.thicket < 128, to: graze}
      caught: {do: die}
  wolf:
    radius: 0.5
    speed: 4
    sight: 7
    weapon: {damage: 1, range: 0.8, cooldown: 2}
    states:
      prowl:
        do: wander
        speed: 0.6
        transitions:
          - {when: [enemies > 0, layer.thicket < 64], to: hunt}
      hunt:
        do: attack
        transitions:
          - {when: layer.thicket >= 64, to: back_off}
          - {when: enemies == 0, to: prowl}
      back_off:
        do: flee
        transitions:
          - {when: time_in_state > 2, to: prowl}
groups:
  deer: {kind: deer, team: prey, count: 400}
  wolves: {kind: wolf, team: predators, count: 20}
