extends "../case.gd"
## With no window the engine keeps only a MultiMesh's buffer, so these read that.


func mesh_of(sim: ThrongSim, group: String) -> MultiMesh:
	var mesh := MultiMesh.new()
	same(sim.set_multimesh(group, mesh), OK)
	return mesh


func add_drawer(sim: ThrongSim, drawer: Node, group: String) -> Node:
	drawer.name = group
	drawer.multimesh = MultiMesh.new()
	drawer.multimesh.mesh = QuadMesh.new()
	sim.add_child(drawer)
	return drawer


func flat(mesh: MultiMesh, index: int) -> Transform2D:
	var b := mesh.buffer.slice(index * 12)
	return Transform2D(Vector2(b[0], b[4]), Vector2(b[1], b[5]), Vector2(b[3], b[7]))


func deep(mesh: MultiMesh, index: int) -> Transform3D:
	var b := mesh.buffer.slice(index * 20)
	var column := func(i: int) -> Vector3: return Vector3(b[i], b[i + 4], b[i + 8])
	return Transform3D(column.call(0), column.call(1), column.call(2), column.call(3))


func test_children_draw_their_groups_with_custom_data():
	var sim := make(YARD, {custom_data = ["id", "state", "health", "var.ammo"]})
	var first := add_drawer(sim, MultiMeshInstance2D.new(), "walkers")
	var second := add_drawer(sim, MultiMeshInstance2D.new(), "targets")
	second.multimesh = first.multimesh
	var shape: Mesh = first.multimesh.mesh
	sim.start()
	var walkers: MultiMesh = first.multimesh
	var targets: MultiMesh = second.multimesh
	same([walkers.mesh, targets.mesh], [shape, shape])
	same([walkers.visible_instance_count, targets.visible_instance_count], [2, 1])
	same(flat(targets, 0), Transform2D(0, Vector2(65, 85)))
	sim.damage(1, 10)
	sim.advance(0.1)
	same(walkers.buffer.slice(20, 24), PackedFloat32Array([1, 2, 0, 7]))
	sim.stop()
	same(walkers.visible_instance_count, 0)


func test_positions_and_turns_are_interpolated():
	var sim := start(YARD, {origin = Vector3(7, 9, 0)})
	var mesh := mesh_of(sim, "walkers")
	sim.drive(0, Vector2(20, 10))
	sim.advance(0.3)
	var before := sim.get_npc(0)
	sim.drive(0, Vector2(20, -20))
	sim.advance(0.1)
	var after := sim.get_npc(0)
	check(before.heading < 90 and after.heading > 270, "It must turn through 0.")
	for weight in [0.0, 0.25, 1.0]:
		sim.update_meshes(weight)
		var turned := lerp_angle(deg_to_rad(before.heading), deg_to_rad(after.heading), weight)
		near(flat(mesh, 0).origin, before.position.lerp(after.position, weight))
		near(flat(mesh, 0).origin, sim.get_drawn_position(0))
		near(flat(mesh, 0).x, Vector2.from_angle(turned))
		near(flat(mesh, 0).determinant(), 1.0)
	sim.advance(0.05)
	near(flat(mesh, 0).origin, before.position.lerp(after.position, 0.5))
	sim.rotate_meshes = false
	sim.update_meshes(1)
	same(flat(mesh, 0).get_rotation(), 0.0)


func test_models_face_their_way_in_3d():
	var sim := make("res://scenarios/sky.yaml", {space = 1, cell_size = 2, origin = Vector3.ONE})
	var drawer := add_drawer(sim, MultiMeshInstance3D.new(), "birds")
	sim.start()
	var mesh: MultiMesh = drawer.multimesh
	same(mesh.buffer.slice(12), PackedFloat32Array([1, 1, 1, 1, 0, 1, 0, 0]))
	near(deep(mesh, 0).origin, Vector3(4, 7, 12))
	sim.drive(0, Vector3(3, 2, 4))
	take(sim, 10)
	sim.update_meshes(1)
	near(deep(mesh, 0).origin, sim.get_npc(0).position)
	near(deep(mesh, 0).basis * Vector3.MODEL_FRONT, Vector3(0.6, 0, 0.8), 0.02)
	near(deep(mesh, 0).basis.determinant(), 1.0)
	check(mesh.custom_aabb.encloses(sim.get_bounds()))
	sim.rotate_meshes = false
	sim.update_meshes(1)
	same(deep(mesh, 0).basis, Basis.IDENTITY)


func test_a_mesh_follows_its_group_up_and_down():
	var sim := start()
	var mesh := mesh_of(sim, "targets")
	for count in [1, 300, 0, 40]:
		sim.remove(sim.get_ids("targets"))
		var ids := sim.spawn("targets", count, "anywhere")
		sim.step()
		sim.update_meshes(1)
		same(mesh.visible_instance_count, count)
		check(mesh.instance_count <= 2 * count + 1)
		for i in range(0, count, 13):
			near(flat(mesh, i).origin, sim.get_npc(ids[i]).position)
	sim.set_multimesh("targets", null)
	sim.advance(0.1)
	same(mesh.visible_instance_count, 0)


func test_refusals():
	refused("no field 'hp'", make(YARD, {custom_data = ["hp"]}).start)
	refused("no kind has that variable", make(YARD, {custom_data = ["var.hp"]}).start)
	refused("room for 4", make(YARD, {custom_data = ["id", "id", "id", "id", "id"]}).start)
	var sim := start()
	refused("share a MultiMesh", sim.set_multimesh.bind("targets", mesh_of(sim, "walkers")))
	refused("must be a MultiMesh", sim.set_multimesh.bind("targets", QuadMesh.new()))
	refused("0 to 1", sim.update_meshes.bind(2))
	var drawer := add_drawer(sim, MultiMeshInstance2D.new(), "Walkers")
	check("no group 'Walkers'" in sim.check()[0])
	drawer.name = "walkers"
	drawer.multimesh.mesh = null
	refused("needs a MultiMesh that has a mesh", sim.start)
	sim.space = 1
	refused("`space` is 3D, and the child 'walkers' is not", sim.start)
