extends Node
## The rules of the game, which are the same in 2D and in 3D.

const PLAYER := 0
const BLAST_RADIUS := 12.0  # In cells, as are the speeds.
const BLAST_DAMAGE := 3.0
const BLAST_PUSH := 30.0
const BLAST_SECONDS := 0.8
const RUN_SPEED := 11.0
const STATUS := "Health %d    Horde %d    Fallen %d\nArrows run    Space blasts    Tab for %s"

@export_file_path("*.tscn") var other_scene: String

var has_taken_over := false
var since_blast := INF
var fallen := 0

@onready var sim: ThrongSim = $ThrongSim


func _ready() -> void:
	sim.stepped.connect(_on_stepped)
	sim.died.connect(_on_died)
	sim.left.connect(func(ids, _points): sim.spawn("horde", ids.size(), "rim"))


func _process(delta: float) -> void:
	since_blast += delta
	$Player.position = sim.get_drawn_position(PLAYER)
	$Player/Wave.visible = since_blast < BLAST_SECONDS / 2
	$Player/Wave.scale = $Player.scale * lerpf(0.1, 1, minf(since_blast / BLAST_SECONDS * 3, 1))


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_focus_next"):
		get_tree().change_scene_to_file(other_scene)


func _on_stepped(tick: int) -> void:
	var way := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var fires := Input.is_action_pressed("ui_select")
	has_taken_over = has_taken_over or fires or way != Vector2.ZERO
	if has_taken_over:
		var velocity := way * RUN_SPEED * sim.cell_size
		sim.drive(PLAYER, Vector3(velocity.x, 0, velocity.y) if sim.space else velocity)
	else:
		fires = sim.get_ids_near(sim.get_npc(PLAYER).position, 2 * sim.cell_size).size() > 3
	if fires and since_blast > BLAST_SECONDS and sim.get_npc(PLAYER).health > BLAST_DAMAGE:
		_blast()
	if tick % 10 == 1:
		_show_status()


func _blast() -> void:
	since_blast = 0
	# A blast spares nobody, so the player is healed at once.
	var centre = sim.get_npc(PLAYER).position
	sim.blast(centre, BLAST_RADIUS * sim.cell_size, BLAST_DAMAGE, BLAST_PUSH * sim.cell_size)
	sim.damage(PLAYER, -BLAST_DAMAGE)


func _on_died(ids: PackedInt32Array, _points: Variant) -> void:
	fallen += ids.size()
	if PLAYER in ids:
		fallen = 0
		sim.start()


func _show_status() -> void:
	$Hud/Status.text = STATUS % [
		ceili(sim.get_npc(PLAYER).health),
		sim.get_summary("horde").present,
		fallen,
		"2D" if sim.space else "3D"
	]
