extends "../case.gd"


## The arguments of each emission, with plain arrays for packed ones.
func heard(emitted: Signal) -> Array:
	var all := []
	emitted.connect(func(...arguments): all.append(arguments.map(func(one): return Array(one))))
	return all


func test_all_of_a_tick_come_in_one_signal():
	var sim := start()
	var deaths := heard(sim.died)
	var changes := heard(sim.state_changed)
	sim.blast(Vector2(45, 35), 25, 10)
	take(sim, 4)
	var points := [Vector2(25, 35), Vector2(65, 35)]
	same(deaths, [[[0, 1], points]])
	same(changes, [[[0, 1], [0, 0], [2, 2], points]])


func test_hits_arrivals_and_departures():
	var sim := start()
	var hits := heard(sim.hit)
	var arrivals := heard(sim.arrived)
	var departures := heard(sim.left)
	sim.set_state([1], "fight")
	sim.order([0], Vector2(25, 15))
	take(sim, 15)
	sim.set_raised("leave", true)
	take(sim, 4)
	same(hits[0].slice(0, 2), [[1], [2]])
	near(hits[0][2][0], Vector2(65, 85), 0.1)
	same([arrivals.size(), arrivals[0][0], departures.size(), departures[0][0]], [1, [0], 1, [0]])
	near(arrivals[0][1][0], Vector2(25, 15), 3)


func test_staying_and_becoming():
	var sim := start()
	var stays := heard(sim.stayed)
	var changes := heard(sim.became)
	sim.set_variable([0, 1], "ammo", [1, 2])
	take(sim, 4)
	same(stays, [[[1], [3], [Vector2(65, 35)]]])
	same(changes, [[[0], [0], [1], [Vector2(25, 35)]]])


func test_a_handler_may_give_commands_but_not_step():
	var sim := start()
	sim.died.connect(func(ids, _points): same(sim.remove(ids), OK))
	sim.stepped.connect(func(_tick): refused("cannot take a tick", sim.step))
	sim.damage(0, 10)
	take(sim, 3)
	same([sim.get_ids("walkers"), sim.get_tick()], [PackedInt32Array([1]), 3])


func test_a_handler_may_stop_start_or_restore():
	for action in [["stop", []], ["start", []], ["restore", [0]]]:
		var sim := start()
		var deaths := heard(sim.died)
		sim.set_multimesh("walkers", MultiMesh.new())
		sim.checkpoint(0)
		sim.state_changed.connect(func(..._arguments): sim.callv(action[0], action[1]))
		sim.damage(0, 10)
		same(sim.advance(0.4), OK)
		same(deaths, [])
		check(sim.get_tick() == 0 if sim.is_running() else action[0] == "stop")


func test_a_handler_may_free_the_node():
	var sim := start()
	sim.paused = false
	sim.speed_scale = 100
	sim.stepped.connect(func(_tick): sim.queue_free())
	await frames(3)
	check(not is_instance_valid(sim))
