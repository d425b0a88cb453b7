# 10,000 aircraft follow ten leaders past towers and drifting balloons. Any contact destroys.
tick_rate: 30
ticks: 300
world:
  size: [600, 400, 160]
  walls:
    - [110, 30, 0, 12, 50, 160]
    - [130, 130, 0, 12, 50, 160]
    - [110, 230, 0, 12, 50, 160]
    - [130, 320, 0, 12, 50, 160]
  circles: [[260, 100, 80, 30], [260, 300, 80, 30]]
  zones:
    airfield: [560, 0, 0, 40, 400, 160]
kinds:
  aircraft:
    radius: 0.5
    speed: 12
    min_speed: 4
    acceleration: 24
    fragile: true
    flock: {range: 4, separation: 3, cohesion: 2, alignment: 1}
    states:
      fly:
        do: goto
        transitions:
          - {when: health <= 0, to: wrecked}
          - {when: arrived, to: landed}
      wrecked: {do: die}
      landed: {do: leave}
  balloon:
    radius: 3
    speed: 3
    obstacle: true
    states:
      drift: {do: wander}
groups:
  wing:
    kind: aircraft
    count: 10000
    leaders: 10
    planner: window
    spawn: [20, 20, 60, 50, 360, 40]
    goal: airfield
  balloons: {kind: balloon, count: 100, spawn: [90, 10, 20, 140, 380, 120]}
