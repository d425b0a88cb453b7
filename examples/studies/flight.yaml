# Study 4. A flock follows one leader past static and moving obstacles. Any contact destroys.
#   throng sweep flight.yaml --out flight \
#     --vary groups.flock.count=20,40,60,80,100,200,400,600,800,1000
# Only static obstacles: --set groups.balloons.count=0
# None: also --set world.walls=null --set world.circles=null
tick_rate: 30
ticks: 2400
world:
  size: [410, 140, 120]
  walls:
    - [120, 0, 0, 8, 85, 120]
    - [290, 0, 0, 8, 140, 70]
  circles: [[205, 80, 60, 24]]
  zones:
    airfield: [380, 0, 0, 30, 140, 120]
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
  flock:
    kind: aircraft
    count: 200
    leaders: 1
    planner: window
    spawn: [12, 50, 40, 40, 40, 40]
    goal: airfield
  balloons: {kind: balloon, count: 40, spawn: [140, 20, 20, 140, 100, 80]}
