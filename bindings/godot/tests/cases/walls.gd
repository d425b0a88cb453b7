extends "../case.gd"

const CROSSING := "res://scenarios/crossing.yaml"
const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(1, 0)


## Tiles of 20 pixels. With physics, only WALL has a collision polygon.
func tile_map(has_physics: bool, tiles: Dictionary) -> TileMapLayer:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_L8))
	atlas.create_tile(FLOOR)
	atlas.create_tile(WALL)
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = Vector2i(20, 20)
	layer.tile_set.add_source(atlas, 0)
	if has_physics:
		layer.tile_set.add_physics_layer()
		atlas.get_tile_data(WALL, 0).add_collision_polygon(0)
	for at in tiles:
		layer.set_cell(at, 0, tiles[at])
	add_child(layer)
	return layer


func grid_map(cells: Array) -> GridMap:
	var grid := GridMap.new()
	for at in cells:
		grid.set_cell_item(at, 0)
	add_child(grid)
	return grid


func test_only_tiles_with_collision_are_walls():
	var layer := tile_map(true, {Vector2i(3, 2): WALL, Vector2i(3, 3): WALL, Vector2i(5, 2): FLOOR})
	var sim := start(CROSSING, {walls = layer.get_path()})
	matches_program(sim, 40, ["--set", "world.walls=[[6,4,2,4]]"])
	check(sim.get_hash() != hash_of_program(CROSSING, 40))


func test_with_no_physics_all_tiles_join_the_walls_of_the_scenario():
	var layer := tile_map(false, {Vector2i(3, 2): FLOOR, Vector2i(-9, 2): WALL})
	var sim := start(CROSSING, {walls = layer.get_path(), overrides = ["world.walls=[[9,1,1,1]]"]})
	matches_program(sim, 40, ["--set", "world.walls=[[9,1,1,1],[6,4,2,2]]"])


func test_tiles_join_a_map_and_are_cut_to_it():
	var layer := tile_map(false, {Vector2i(3, 0): WALL, Vector2i(4, 0): WALL})
	layer.position.x = 10
	var sim := start("res://scenarios/mapped.yaml", {walls = layer.get_path()})
	matches_program(sim, 40, ["--set", "world.walls=[[7,0,1,2]]"])


func test_tiles_are_where_they_are_drawn():
	var layer := tile_map(false, {Vector2i(1, -1): WALL})
	layer.transform = Transform2D(PI / 2, Vector2(0.5, 2), 0, Vector2(20, 10))
	var sim := start(CROSSING, {walls = layer.get_path(), origin = Vector3(-30, -20, 0)})
	check(sim.is_blocked(layer.to_global(layer.map_to_local(Vector2i(1, -1)))))
	matches_program(sim, 40, ["--set", "world.walls=[[5,4,4,1]]"])


func test_a_flat_world_takes_the_level_on_the_ground():
	var grid := grid_map([Vector3i(-1, 0, 0), Vector3i(1, -1, 0), Vector3i(0, 1, -1)])
	var properties := {walls = grid.get_path(), space = 1, cell_size = 1, origin = Vector3(-8, 0, -4)}
	matches_program(start(CROSSING, properties), 40, ["--set", "world.walls=[[6,4,2,2]]"])


func test_a_3d_world_takes_boxes():
	var grid := grid_map([Vector3i(3, 1, 2)])
	var sim := start("res://scenarios/sky.yaml", {walls = grid.get_path(), space = 1, cell_size = 1})
	near(sim.cast_rays([Vector3(7, 7, 5)], [Vector3(7, 0, 5)]).points[0], Vector3(7, 4, 5))
	matches_program(sim, 40, ["--set", "world.walls=[[6,4,2,2,2,2]]"])


func test_refusals():
	var layer := tile_map(false, {})
	refused("none at 'nowhere'", make(CROSSING, {walls = ^"nowhere"}).start)
	refused("must name a GridMap", make(CROSSING, {walls = layer.get_path(), space = 1}).start)
	refused("world is 3D", make("res://scenarios/sky.yaml", {walls = layer.get_path()}).start)
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	refused("square tiles", make(CROSSING, {walls = layer.get_path()}).start)
	layer.tile_set = null
	refused("no TileSet", make(CROSSING, {walls = layer.get_path()}).start)
