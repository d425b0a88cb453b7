# Ants search at random. One that finds food carries a crumb to the nest and lays a trail, which is
# strongest where the food was. Others climb that trail and renew it, until the food is gone.
tick_rate: 20
ticks: 4800

world:
  size: [96, 60]
  walls: [[30, 12, 2, 14], [60, 34, 2, 16], [62, 18, 12, 2]]
  zones:
    nest: [44, 26, 8, 8]
  layers:
    food:
      start:
        - [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        - [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 24, 0, 0]
        - [0, 0, 16, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        - [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        - [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        - [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        - [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        - [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        - [0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 24, 0, 0]
        - [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
    trail: {start: 0, spread: 0.05, half_life: 8}

globals: {stored: 0}

kinds:
  ant:
    radius: 0.2
    speed: 4
    vars: {scent: 0}
    states:
      search:
        do: wander
        transitions:
          - &pick_up
            when: layer.food >= 1
            to: carry
            set: {var.scent: 100}
            add: {layer.food: -1}
          - {when: [layer.trail > 1, time_in_state > 1], to: follow}
      follow:
        do: climb
        layer: trail
        transitions:
          - *pick_up
          # Where the trail ends at no food, it gives up and wipes the trail out.
          - {when: chance 0.15, to: search, add: {layer.trail: -layer.trail / 2}}
      carry:
        do: goto
        goal: nest
        speed: 0.8
        # It tops the trail up to its own scent, which fades faster than the trail does.
        rates:
          var.scent: -0.2 * var.scent
          layer.trail: 10 * max(0, var.scent - layer.trail)
        transitions:
          - {when: arrived, to: search, add: {global.stored: 1}}

groups:
  ants: {kind: ant, count: 300, spawn: nest}
