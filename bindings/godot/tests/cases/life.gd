extends "../case.gd"


func test_it_starts_before_it_is_ready_and_runs_with_the_frames():
	var sim := ThrongSim.new()
	sim.scenario = YARD
	sim.speed_scale = 20
	sim.ready.connect(func(): check(sim.is_running()))
	add_child(sim)
	await frames(3)
	get_tree().paused = true
	var tick := sim.get_tick()
	check(tick > 0)
	await frames(3)
	same(sim.get_tick(), tick)
	get_tree().paused = false
	remove_child(sim)
	add_child(sim)
	same(sim.get_tick(), tick)


func test_it_keeps_its_own_tick_rate_and_gives_up_catching_up():
	var sim := start()
	for frame in 64:
		sim.advance(1.0 / 32)
	same(sim.get_tick(), 2 * sim.get_tick_rate())
	sim.advance(100)
	sim.advance(0)
	same(sim.get_tick(), 20 + sim.max_ticks_per_frame)
	for bad in [-1, NAN, INF]:
		refused("0 or more", sim.advance.bind(bad))


func test_it_ends_once():
	var sim := start()
	var ends := []
	sim.ended.connect(func(): ends.append(sim.get_tick()))
	sim.set_raised("finish", true)
	for i in 5:
		sim.advance(0.2)
	check(sim.has_ended())
	same(ends, [sim.get_tick()])


func test_every_method_takes_empty_arguments_running_or_not():
	for is_running in [false, true]:
		for method in ClassDB.class_get_method_list("ThrongSim", true):
			var sim := start() if is_running else make()
			var arguments := []
			for one in method.args:
				arguments.append(type_convert(null, one.type))
			var result: Variant = sim.callv(method.name, arguments)
			var reported := errors.messages.duplicate()
			errors.messages.clear()
			for message in reported:
				check(message.begins_with("ThrongSim.%s: " % method.name), message)
			check(method.return.type in [TYPE_NIL, typeof(result)], method.name)
			if not errors.messages.is_empty():
				return
			sim.free()


func test_a_stopped_node_refuses():
	var sim := start()
	sim.stop()
	check(not sim.is_running())
	same(refused("no simulation is running", sim.step), ERR_INVALID_PARAMETER)
	same(refused("no simulation is running", sim.get_ids), PackedInt32Array())


func test_a_bad_scenario_gives_its_line_and_spares_the_running_one():
	var sim := start()
	take(sim, 2)
	FileAccess.open("user://bad.yaml", FileAccess.WRITE).store_string(
		"world: {size: [8, 8]}\nkinds:\n  k: {sped: 1}\n"
	)
	sim.scenario = "user://bad.yaml"
	refused("user://bad.yaml:3:7: unknown key 'sped'; did you mean 'speed'?", sim.start)
	check("'sped'" in sim.get_error())
	check("'sped'" in sim.check()[0])
	same(sim.get_tick(), 2)


func test_bad_properties_are_named():
	refused("`scenario` is empty", make("").start)
	refused("`cell_size`", make(YARD, {cell_size = 0}).start)
	refused("`threads`", make(YARD, {threads = -1}).start)
	refused("groups.nobody", make(YARD, {overrides = ["groups.nobody.count=1"]}).start)
	same(make().check(), PackedStringArray())


func test_properties_are_saved_with_a_scene_and_not_shared():
	var overrides := PackedStringArray(["seed=2"])
	var sim := make(YARD, {overrides = overrides, origin = Vector3(1, 2, 3), walls = ^"../a"})
	overrides.append("seed=3")
	var scene := PackedScene.new()
	scene.pack(sim)
	var copy: ThrongSim = scene.instantiate()
	same([copy.scenario, copy.origin, copy.walls], [YARD, Vector3(1, 2, 3), ^"../a"])
	same(copy.overrides, PackedStringArray(["seed=2"]))
	copy.free()


func test_states_are_reloaded_while_it_runs():
	var sim := start()
	take(sim, 2)
	sim.overrides = ["kinds.walker.states.walk.transitions=[{when: always, to: fight}]"]
	same(sim.reload_states(), OK)
	sim.step()
	same([sim.get_tick(), sim.get_npc(0).state], [3, "fight"])
