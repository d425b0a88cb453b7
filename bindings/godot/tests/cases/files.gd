extends "../case.gd"
## These run from an exported pack too.

const MAPPED := "res://scenarios/mapped.yaml"


func test_each_sort_of_map_gives_the_hash_of_the_program():
	var walls := {"map": Vector2(35, 35), "png": Vector2(35, 55), "tmx": Vector2(55, 15)}
	for sort in walls:
		var override: String = "world.map=maps/room." + sort
		var sim := start(MAPPED, {overrides = [override]})
		for other in walls:
			same(sim.is_blocked(walls[other]), other == sort)
		matches_program(sim, 30, ["--set", override])


func test_a_map_may_be_named_from_the_root_or_from_above():
	for path in ["res://scenarios/maps/room.png", "../scenarios/shapes/../maps/room.png"]:
		check(start(MAPPED, {overrides = ["world.map=" + path]}).is_blocked(Vector2(35, 55)))


func test_files_of_the_user_with_names_in_any_script():
	DirAccess.make_dir_absolute("user://群れ")
	DirAccess.copy_absolute("res://scenarios/maps/room.map", "user://群れ/día.map")
	var file := FileAccess.open("user://群れ/día.yaml", FileAccess.WRITE)
	file.store_string("world: {map: día.map}\nkinds: {k: {}}\ngroups: {狼: {kind: k}}")
	file.close()
	var sim := start("user://群れ/día.yaml")
	check(sim.is_blocked(Vector2(35, 35)))
	same(sim.get_group_names(), PackedStringArray(["狼"]))


func test_a_missing_file_is_named():
	refused("res://none.yaml: the file is missing", make("res://none.yaml").start)
	refused("res://scenarios/none.png", make(MAPPED, {overrides = ["world.map=none.png"]}).start)
	refused("outside the project", make(MAPPED, {overrides = ["world.map=../../a.png"]}).start)


func test_a_bad_map_is_named_as_in_the_project():
	var sim := make(MAPPED, {overrides = ["world.map=maps/room.tmx", "world.collision=none"]})
	refused("res://scenarios/maps/room.tmx", sim.start)


func test_no_copy_is_left_behind():
	var copies := func() -> Array:
		var folders := Array(DirAccess.get_directories_at(OS.get_temp_dir()))
		return folders.filter(func(folder): return folder.begins_with("throng-"))
	var before: Array = copies.call()
	start(MAPPED)
	same(copies.call(), before)
