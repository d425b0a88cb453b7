# Study 1. Tanks patrol, attack a near enemy, and die: the paper's table of three states.
#   throng sweep tanks.yaml --npcs 1,5,10,15 --render --out tanks
#   throng sweep tanks.yaml --map-size 20,30,40 --render --out maps
tick_rate: 30
ticks: 900
world:
  size: [20, 20]
  generate: scatter
  density: 0.05
kinds:
  tank:
    radius: 0.4
    speed: 2
    health: 3
    sight: 4
    weapon: {damage: 1, range: 3, cooldown: 1}
    transitions:
      - {when: health <= 0, to: dead}
    states:
      patrol:
        do: patrol
        transitions:
          - {when: enemy_distance < 4, to: attack}
      attack:
        do: attack
        transitions:
          - {when: enemy_distance >= 4, to: patrol}
      dead: {do: die}
groups:
  red: {kind: tank, team: red, count: 3}
  blue: {kind: tank, team: blue, count: 2}
