extends SceneTree
## Runs each `test_` method of each script in cases/, or those whose names contain the argument.

const Case := preload("case.gd")


func _initialize() -> void:
	var wanted := "".join(OS.get_cmdline_user_args())
	var errors := Case.Errors.new()
	OS.add_logger(errors)
	await process_frame
	var count := 0
	var failed := 0
	for file in ResourceLoader.list_directory("res://cases"):
		var script: GDScript = load("res://cases/" + file)
		if not script.can_instantiate():
			print("FAILED  ", file, " does not compile")
			failed += 1
			continue
		for method in script.get_script_method_list():
			var title := "%s %s" % [file.get_basename(), method.name]
			if method.name.begins_with("test_") and (wanted.is_empty() or wanted in title):
				var has_passed := await _passes(script, method.name, errors)
				print("ok      " if has_passed else "FAILED  ", title)
				for message in errors.messages.slice(0, 5):
					print("        ", message)
				count += 1
				failed += int(not has_passed)
	OS.remove_logger(errors)
	print("%d tests, %d failed" % [count, failed])
	quit(1 if failed > 0 or count == 0 else 0)


## A test fails by any error that it did not expect, or by checking nothing.
func _passes(script: GDScript, method: String, errors: Case.Errors) -> bool:
	var case: Case = script.new()
	case.errors = errors
	errors.messages.clear()
	root.add_child(case)
	await case.call(method)
	var checks := case.checks
	case.free()
	return checks > 0 and errors.messages.is_empty()
