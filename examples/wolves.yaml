# Wolves, sheep and grass. Sheep that have eaten well breed, and so do wolves; either starves with no
# food. Nothing else sets their numbers, which rise and fall in turn.
tick_rate: 10
ticks: 6000
capacity: 20000

world:
  size: [128, 80]
  layers:
    grass: {start: 1, rate: 0.08, max: 1}

kinds:
  sheep:
    speed: 1.5
    sight: 0.7
    vars:
      energy: {start: "random(3, 6)", max: 12}
    rates: {var.energy: -0.4}
    transitions:
      - {when: var.energy <= 0, to: gone}
      - {when: enemy_distance < 0.6, to: gone}
    states:
      graze:
        do: wander
        transitions:
          - {when: layer.grass > 0.6, add: {var.energy: layer.grass, layer.grass: -layer.grass}}
          - {when: [var.energy > 9, chance 0.3], spawn: sheep, add: {var.energy: -5}}
      gone: {do: leave}

  wolf:
    speed: 2
    sight: 2
    vars:
      energy: {start: "random(4, 8)", max: 20}
    rates: {var.energy: -0.6}
    transitions:
      - {when: var.energy <= 0, to: gone}
    states:
      prowl:
        do: wander
        transitions:
          - &eat {when: enemy_distance < 0.6, to: prowl, add: {var.energy: 4.5}}
          - {when: [var.energy > 14, chance 0.3], spawn: wolves, add: {var.energy: -7}}
          - {when: [enemy_distance < 1.2, time_in_state > 1], to: hunt}
      hunt:
        do: chase
        transitions:
          - *eat
          - {when: time_in_state > 2, to: prowl}
      gone: {do: leave}

groups:
  sheep: {kind: sheep, team: white, count: 500}
  wolves: {kind: wolf, team: red, count: 40}
