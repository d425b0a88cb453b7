# The shapes of a 3D world.
world:
  size: [40, 30, 20]
  walls: [[10, 0, 2, 2, 20, 12]]
  circles: [[30, 15, 10, 2.5]]
  zones: {home: [35, 1, 2, 5, 28, 16]}
kinds:
  plane: {states: {fly: {do: goto}}}
groups:
  wing: {kind: plane, spawn: [2, 3, 4], goal: home, planner: window, window: {size: 12, cell: 2}}
