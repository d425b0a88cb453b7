extends Node
## What the tests share.


class Errors:
	extends Logger
	var messages: PackedStringArray

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, traces) -> void:
		var places := PackedStringArray()
		for trace: ScriptBacktrace in traces:
			for i in trace.get_frame_count():
				if "/cases/" in trace.get_frame_file(i):
					places.append("%s:%d" % [trace.get_frame_file(i), trace.get_frame_line(i)])
		messages.append("%s%s [%s]" % [code, rationale, ", ".join(places)])


const YARD := "res://scenarios/yard.yaml"

var errors: Errors
var checks := 0


func check(holds: bool, what := "") -> void:
	checks += 1
	if not holds:
		push_error("A check failed. ", what)


func same(found: Variant, wanted: Variant) -> void:
	check(found == wanted, "Found %s, and wanted %s." % [found, wanted])


func near(found: Variant, wanted: Variant, within := 0.01) -> void:
	var off: float = absf(found - wanted) if found is float else found.distance_to(wanted)
	check(off <= within, "Found %s, and wanted about %s." % [found, wanted])


## The action must report one error, with these words in it.
func refused(words: String, action: Callable) -> Variant:
	var before := errors.messages.size()
	var result: Variant = action.call()
	var reported := errors.messages.slice(before)
	errors.messages.resize(before)
	check(reported.size() == 1 and words in reported[0], "Wanted '%s' in %s." % [words, reported])
	return result


## A node that takes no tick by itself, with ten units to a cell.
func make(scenario := YARD, properties := {}) -> ThrongSim:
	var sim := ThrongSim.new()
	sim.autostart = false
	sim.paused = true
	sim.cell_size = 10
	sim.scenario = scenario
	for key in properties:
		sim.set(key, properties[key])
	add_child(sim)
	return sim


func start(scenario := YARD, properties := {}) -> ThrongSim:
	var sim := make(scenario, properties)
	same(sim.start(), OK)
	return sim


func take(sim: ThrongSim, ticks: int) -> void:
	for i in ticks:
		sim.step()


func frames(count: int) -> void:
	for i in count:
		await get_tree().process_frame


func source(path: String) -> String:
	return OS.get_environment("THRONG_SOURCES").path_join(path)


## The hash that `throng run` gives. A scenario of this project is read from the sources.
func hash_of_program(scenario: String, ticks: int, options := []) -> String:
	var output := []
	var path := scenario.replace("res://", source("bindings/godot/tests/"))
	var arguments := ["run", path, "--backend", "cpu", "--json", "--ticks", ticks] + options
	same(OS.execute(OS.get_environment("THRONG_PROGRAM"), arguments, output), 0)
	return JSON.parse_string(output[0]).hash


func matches_program(sim: ThrongSim, ticks: int, options := []) -> void:
	take(sim, ticks)
	same(sim.get_hash(), hash_of_program(sim.scenario, ticks, options))
