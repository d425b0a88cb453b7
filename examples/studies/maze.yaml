# Study 2. One NPC crosses a maze, by A* or by Theta*.
#   throng sweep maze.yaml --vary groups.runner.planner=astar,theta \
#     --vary 'groups.runner.spawn=[2.5,2.5],[47.5,37.5],[22.5,57.5]' --out maze
tick_rate: 10
ticks: 3000
until: through
world:
  size: [61, 61]
  generate: maze
  corridor: 4
kinds:
  runner:
    radius: 0.3
    speed: 5
    states:
      run:
        do: goto
        transitions:
          - {when: arrived, to: done}
      done: {do: idle, signal: through}
groups:
  runner: {kind: runner, spawn: [2.5, 2.5], goal: [57.5, 57.5], planner: theta}
