# Its walls, and a layer that sets their pace, are files.
tick_rate: 10
world:
  map: maps/room.map
  layers: {grey: maps/room.png}
kinds:
  walker: {speed: 4, states: {walk: {do: goto, speed: 0.25 + layer.grey / 400}}}
groups:
  crowd: {kind: walker, count: 6, goal: random}
