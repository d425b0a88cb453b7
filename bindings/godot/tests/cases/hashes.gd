extends "../case.gd"


func test_examples_give_the_hash_of_the_program():
	for example in ["stealth", "tower-defence", "town", "wolves", "ants", "studies/flight"]:
		matches_program(start(source("examples/%s.yaml" % example)), 60)


func test_frames_meshes_and_threads_change_no_bit():
	var sim := start(source("examples/stealth.yaml"), {threads = 3, space = 1, cell_size = 0.7})
	for group in sim.get_group_names():
		sim.set_multimesh(group, MultiMesh.new())
	sim.state_changed.connect(func(ids, _from, _to, _points): sim.get_positions(ids))
	for frame in 60:
		sim.advance(frame % 7 * 0.013)
	same(sim.get_hash(), hash_of_program(sim.scenario, sim.get_tick()))


func test_a_snapshot_goes_on_here_and_in_the_program():
	var sim := start("res://scenarios/crossing.yaml")
	take(sim, 10)
	var bytes := sim.save_bytes()
	take(sim, 10)
	var other := make("")
	same(other.load_bytes(bytes), OK)
	take(other, 10)
	same(other.get_hash(), sim.get_hash())
	FileAccess.open("user://a.throng", FileAccess.WRITE).store_buffer(bytes)
	var path := ProjectSettings.globalize_path("user://a.throng")
	same(hash_of_program(sim.scenario, 20, ["--resume", path]), sim.get_hash())
	for bad in [PackedByteArray(), bytes.slice(0, 100)]:
		refused("snapshot", other.load_bytes.bind(bad))
	same(other.get_tick(), 20)


func test_a_checkpoint_rolls_back():
	var sim := start("res://scenarios/crossing.yaml")
	take(sim, 5)
	same(sim.checkpoint(3), OK)
	sim.remove([0, 1])
	take(sim, 5)
	same(sim.restore(3), OK)
	take(sim, 15)
	same(sim.get_hash(), hash_of_program(sim.scenario, 20))
	refused("0 to 255", sim.checkpoint.bind(256))
	sim.start()
	refused("slot 3 has no checkpoint", sim.restore.bind(3))
