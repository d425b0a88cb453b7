extends "../case.gd"

const PEN := Rect2(200, 160, 40, 40)


func test_spawning_in_each_sort_of_place():
	var sim := start()
	same(sim.spawn("targets", 1, Vector2(100, 50)), PackedInt32Array([3]))
	same(sim.spawn("targets", 2, [Vector2(120, 50), Vector2i(140, 50)]), PackedInt32Array([4, 5]))
	same(sim.get_positions([5, 3]), PackedVector2Array([Vector2(140, 50), Vector2(100, 50)]))
	for where in [PEN, "pen", &"pen"]:
		for point in sim.get_positions(sim.spawn("targets", 3, where)):
			check(PEN.has_point(point))
	sim.spawn("walkers", 1)
	same(sim.get_ids("walkers"), PackedInt32Array([0, 1, 15]))
	same(sim.remove([0, 15]), OK)
	same([sim.has_npc(0), sim.has_npc(1), sim.has_npc(-1)], [false, true, false])
	same(sim.get_ids().size(), 14)


func test_orders_queue_and_face():
	var sim := start()
	sim.order([0], Vector2(25, 100))
	sim.order([0], Vector2(105, 105), {queue = true, facing = 180})
	same(sim.get_orders(0), PackedVector2Array([Vector2(25, 100), Vector2(105, 105)]))
	sim.order([1], {random = "pen"})
	take(sim, 90)
	near(sim.get_npc(0).position, Vector2(105, 105), 3)
	near(sim.get_npc(0).heading, 180.0, 1)
	check(PEN.grow(3).has_point(sim.get_npc(1).position))
	sim.order([0], ["pen", "gate"])
	take(sim, 60)
	check(Rect2(100, 200, 20, 20).has_point(sim.get_npc(0).position))
	sim.order([0], Vector2(25, 25))
	sim.order([0], null)
	same(sim.get_orders(0).size(), 0)


func test_a_formation_takes_its_slots():
	var sim := start()
	var options := {formation = "block", columns = 2, spacing = 30, facing = 0}
	var slots: PackedVector2Array = sim.get_formation_slots([0, 1], Vector2(150, 100), options)
	near(slots[0].distance_to(slots[1]), 30.0)
	sim.order([0, 1], Vector2(150, 100), options)
	take(sim, 80)
	for slot in slots:
		same(sim.get_ids_near(slot, 4, "walkers").size(), 1)


func test_chasing_driving_placing_and_pushing():
	var sim := start()
	sim.place(0, Vector2(200, 100))
	sim.drive(0, Vector2(0, 20))
	sim.chase([1], 2)
	take(sim, 10)
	near(sim.get_velocities([0])[0], Vector2(0, 20))
	near(sim.get_positions([0])[0], Vector2(200, 120), 0.5)
	check(sim.get_npc(1).ordered)
	sim.drive(0, null)
	take(sim, 5)
	var before: Vector2 = sim.get_npc(0).position
	sim.push([0], PackedVector2Array([Vector2(80, 0)]))
	take(sim, 20)
	near(sim.get_npc(0).position, before + Vector2(20, 0), 4)


func test_health_states_and_variables():
	var sim := start()
	sim.damage(0, 2.5)
	sim.blast(Vector2(65, 40), 10, 4)
	same(sim.get_values([0, 1, 2], "health"), PackedFloat64Array([7.5, 6, 100]))
	sim.set_variable([1], "ammo", [4.5])
	var ammo := sim.get_values([0, 1, 2], "var.ammo")
	check(ammo[0] == 7 and ammo[1] == 4.5 and is_nan(ammo[2]))
	sim.set_state([1], "fight")
	same(sim.get_state_names("walkers")[int(sim.get_values([1], "state")[0])], "fight")
	same(sim.get_summary("walkers").states, {walk = 1, fight = 1, dead = 0, gone = 0, done = 0})
	same(sim.get_state_names("targets"), PackedStringArray(["idle"]))
	same(sim.get_values([], "health"), PackedFloat64Array())
	take(sim, 3)
	var shots := sim.get_shots()
	same(shots.ids, PackedInt32Array([1]))
	near(shots.to[0], Vector2(65, 85), 0.1)
	check(shots.from[0].y < shots.points[0].y and shots.points[0].y < 85)


func test_the_world():
	var sim := start(YARD, {origin = Vector3(-100, 50, 0)})
	same(sim.get_bounds(), Rect2(-100, 50, 320, 240))
	sim.set_blocked(Rect2(0.5, 100, 14, 10), true)
	same([-5, 5, 15, 25].map(func(x): return sim.is_blocked(Vector2(x, 105))), [false, true, true, false])
	check(sim.is_blocked(Vector2(-101, 60)) and sim.is_blocked(Vector2(NAN, INF)))
	sim.set_cost("gate", INF, ["walkers"])
	same([sim.get_cost(Vector2(5, 255), "walkers"), sim.get_cost(Vector2(5, 255))], [INF, 1.0])
	sim.write_layer("scent", Rect2i(1, 1, 2, 1), [0.5, 2])
	sim.set_layer("scent", Rect2i(2, 2, 1, 1), [9])
	same(sim.read_layer("scent", Rect2i(1, 1, 2, 2)), PackedFloat64Array([0.5, 2, 0, 9]))
	sim.set_global("score", sim.get_global("score") + 0.5)
	same(sim.get_global("score"), 3.5)
	sim.set_raised("leave", true)
	same([sim.is_raised("leave"), sim.is_raised("finish")], [true, false])


func test_rays():
	var sim := start()
	var from := [Vector2(25, 35), Vector2(25, 15), Vector2(25, 35)]
	var to := [Vector2(310, 35), Vector2(310, 15), Vector2(25, 60)]
	var hits := sim.cast_rays(from, to)
	same([hits.types, hits.ids], [PackedInt32Array([2, 1, 0]), PackedInt32Array([1, -1, -1])])
	near(hits.points[0], Vector2(62, 35))
	near(hits.normals[1], Vector2.LEFT)
	same(sim.cast_rays(from, to, {groups = ["targets"]}).types, PackedInt32Array([1, 1, 0]))
	same(sim.cast_rays(from, to, {walls = false}).types, PackedInt32Array([2, 0, 0]))


func test_a_flat_world_lies_on_the_ground_in_3d():
	var sim := start(YARD, {space = 1, cell_size = 2, origin = Vector3(10, 1, 20)})
	same(sim.get_positions([0]), PackedVector3Array([Vector3(15, 1, 27)]))
	sim.drive(0, Vector3(0, 0, 4))
	take(sim, 5)
	near(sim.get_npc(0).position, Vector3(15, 1, 29), 0.1)
	var id := sim.spawn("targets", 1, AABB(Vector3(30, 0, 50), Vector3(4, 3, 4)))[0]
	near(sim.get_npc(id).position, Vector3(32, 1, 52), 2.9)
	sim.set_blocked(AABB(Vector3(50, 0, 30), Vector3(2, 0, 2)), true)
	check(sim.is_blocked(Vector3(51, 9, 31)))
	refused("`space` is 3D, so this takes Vector3, and not Vector2", sim.place.bind(0, Vector2.ONE))


func test_refusals_name_their_cause_and_change_nothing():
	var sim := start()
	var before := sim.get_hash()
	refused("no group 'walker'; the scenario has: walkers, targets", sim.spawn.bind("walker", 1))
	refused("`count` must be from 0", sim.spawn.bind("walkers", -1))
	refused("`id` must be from 0", sim.damage.bind(1 << 32, 1))
	same(refused("99", sim.remove.bind([0, 99])), ERR_DOES_NOT_EXIST)
	refused("no option 'qeue'; use queue,", sim.order.bind([0], "pen", {qeue = true}))
	refused("'facing' takes float, and not String", sim.order.bind([0], "pen", {facing = "up"}))
	refused("no formation 'line'", sim.order.bind([0], "pen", {formation = "line"}))
	refused("takes Vector2, and not int", sim.order.bind([0, 1], [Vector2.ONE, 3]))
	refused("`velocities` must have 2 items, and has 1", sim.push.bind([0, 1], [Vector2.ONE]))
	refused("`values` must have 1 items", sim.set_variable.bind([0], "ammo", []))
	refused("`to` must have 1 items", sim.cast_rays.bind([Vector2.ONE], []))
	refused("no field 'helth'", sim.get_values.bind([0], "helth"))
	refused("no zone 'pan'", sim.set_blocked.bind("pan", true))
	refused("the world is 32 by 24", sim.read_layer.bind("scent", Rect2i(0, 0, 1 << 30, 1 << 30)))
	refused("ThrongSim.place: ", sim.place.bind(0, Vector2(NAN, 0)))
	same(sim.get_hash(), before)
