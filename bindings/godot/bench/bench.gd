extends SceneTree
## Times the filling of meshes beside the tick, and Godot's own avoidance with the same crowd.
## The arguments are the number of NPCs and of ticks. Each figure is a median.

const MOST_FILL := 0.25  # Of a tick.
const WARM_UP := 20  # Ticks.
const CELLS_EACH := 2.0
const RADIUS := 0.3  # These two are as in crowd.yaml.
const SPEED := 2.0

var count := 20000
var ticks := 200


func _initialize() -> void:
	var arguments := Array(OS.get_cmdline_user_args())
	if arguments.size() > 2 or not arguments.all(func(one): return one.is_valid_int() and int(one) > 0):
		printerr("The arguments are the number of NPCs and of ticks, each above 0.")
		quit(2)
		return
	count = int(arguments[0]) if arguments.size() > 0 else count
	ticks = int(arguments[1]) if arguments.size() > 1 else ticks
	await process_frame
	var version: String = Engine.get_version_info().string
	print("%d NPCs, %d ticks, %d cores, Godot %s" % [count, ticks, OS.get_processor_count(), version])
	var tick := _compare_meshes(0)
	_compare_meshes(1)
	await _compare_avoidance(tick)
	quit()


func _side() -> int:
	return ceili(sqrt(count * CELLS_EACH))


## Far enough that nobody arrives.
func _goal() -> Vector2:
	return Vector2(2 * _side() + ceili((WARM_UP + ticks) * SPEED / 30), _side() / 2.0)


func _start(space: int) -> ThrongSim:
	var sim := ThrongSim.new()
	sim.scenario = "res://crowd.yaml"
	sim.space = space
	sim.cell_size = 1
	sim.paused = true
	sim.custom_data = ["state", "health", "var.mood"]
	sim.overrides = [
		"world.size=[%d, %d]" % [_goal().x + 1, _side()],
		"groups.crowd.count=%d" % count,
		"groups.crowd.spawn=[0, 0, %d, %d]" % [_side(), _side()],
		"groups.crowd.goal=[%f, %f]" % [_goal().x, _goal().y],
	]
	root.add_child(sim)
	return sim


func _milliseconds(work: Callable) -> float:
	var began := Time.get_ticks_usec()
	work.call()
	return (Time.get_ticks_usec() - began) / 1000.0


func _median(times: Array) -> float:
	var warm := times.slice(WARM_UP)
	warm.sort()
	return warm[warm.size() >> 1]


## Gives the time of a tick.
func _compare_meshes(space: int) -> float:
	var sim := _start(space)
	sim.set_multimesh("crowd", MultiMesh.new())
	var steps := []
	var fills := []
	var refills := []
	for i in WARM_UP + ticks:
		steps.append(_milliseconds(sim.step))
		fills.append(_milliseconds(sim.update_meshes.bind(0.25)))
		refills.append(_milliseconds(sim.update_meshes.bind(0.75)))
	sim.free()
	var tick := _median(steps)
	var share := _median(fills) / tick
	print("%s  tick %.3f ms" % ["3D" if space else "2D", tick])
	print("    meshes after a tick %.3f ms: %.2f of the tick (at most %.2f: %s)" % [
		_median(fills), share, MOST_FILL, "met" if share <= MOST_FILL else "MISSED"
	])
	print("    meshes between ticks %.3f ms: %.2f of the tick" % [
		_median(refills), _median(refills) / tick
	])
	return tick


func _add_agent(map: RID, receiver: Callable) -> RID:
	var agent := NavigationServer2D.agent_create()
	NavigationServer2D.agent_set_map(agent, map)
	NavigationServer2D.agent_set_avoidance_enabled(agent, true)
	NavigationServer2D.agent_set_radius(agent, RADIUS)
	NavigationServer2D.agent_set_max_speed(agent, SPEED)
	# The reach is cut to suit the bodies, which favours it. The others are NavigationAgent2D's.
	NavigationServer2D.agent_set_neighbor_distance(agent, 10 * RADIUS)
	NavigationServer2D.agent_set_max_neighbors(agent, 10)
	NavigationServer2D.agent_set_time_horizon_agents(agent, 1)
	NavigationServer2D.agent_set_avoidance_callback(agent, receiver)
	return agent


## The same starts and goal. The server steps between a physics frame's signal and the next idle
## frame's. That span includes its callback to each agent, the only way to have the result.
func _compare_avoidance(tick: float) -> void:
	var sim := _start(0)
	var starts: PackedVector2Array = sim.get_positions(sim.get_ids())
	sim.free()
	Engine.physics_ticks_per_second = 30
	var positions := Array(starts)
	var map := NavigationServer2D.map_create()
	NavigationServer2D.map_set_active(map, true)
	var agents: Array[RID] = []
	for i in count:
		agents.append(_add_agent(map, func(velocity: Vector2): positions[i] += velocity / 30))
	var steps := []
	var feeds := []
	for i in WARM_UP + ticks:
		await physics_frame
		feeds.append(_milliseconds(_feed.bind(agents, positions)))
		var began := Time.get_ticks_usec()
		await process_frame
		steps.append((Time.get_ticks_usec() - began) / 1000.0)
	var covered := 0.0
	for i in count:
		covered += starts[i].distance_to(positions[i])
		NavigationServer2D.free_rid(agents[i])
	NavigationServer2D.free_rid(map)
	# It lets go of the callbacks in its next steps, and the engine must not quit before that.
	for i in 3:
		await physics_frame
	print("NavigationServer2D avoidance, with no path finding; its agents kept %.2f of their speed" % (
		covered / count / (SPEED * (WARM_UP + ticks) / 30)
	))
	print("    step %.3f ms: %.1f times the 2D tick" % [_median(steps), _median(steps) / tick])
	print("    and %.3f ms of script, to give it positions and velocities" % _median(feeds))


func _feed(agents: Array[RID], positions: Array) -> void:
	var goal := _goal()
	for i in count:
		var at: Vector2 = positions[i]
		NavigationServer2D.agent_set_position(agents[i], at)
		NavigationServer2D.agent_set_velocity(agents[i], at.direction_to(goal) * SPEED)
