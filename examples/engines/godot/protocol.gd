## What the two movers share: hitbench's protocol 2, one JSON object to a line. See docs/programs.md.
@abstract
extends SceneTree

const CHUNK := 65536

var level: Node
var solids := {}


@abstract func hello() -> Dictionary
@abstract func make_solid(kind: String, solid: Dictionary) -> Node
@abstract func spawn(body: Dictionary) -> void
@abstract func place(solid: Node, center: Array) -> void
## move_and_slide() always steps by Godot's own tick. So speeds are multiplied by `ticks`, the frame's length in those.
@abstract func step(velocity: Array, ticks: float) -> Dictionary


func _initialize() -> void:
	await physics_frame
	var line := read_line()
	while line:
		var asked: Dictionary = JSON.parse_string(line)
		var said := await answer(asked)
		said.id = int(asked.id)
		print(JSON.stringify(said, "", false, true))
		line = read_line()
	quit()


func answer(asked: Dictionary) -> Dictionary:
	if asked.has("hello"):
		return hello().merged({protocol = 2, keeps_world = true, max_slope = 45})
	if asked.has("world"):
		load_world(asked.world)
	if asked.has("body"):
		spawn(asked.body)
		await physics_frame
		return {}
	for moved in asked.get("moved", []):
		place(solids[[moved.kind, int(moved.index)]], advanced(moved.center, moved.velocity, asked.dt))
	await physics_frame
	var velocity := advanced(asked.velocity, asked.gravity, asked.dt)
	return step(velocity, asked.dt * Engine.physics_ticks_per_second)


func load_world(world: Dictionary) -> void:
	if level:
		level.free()
	level = Node.new()
	solids.clear()
	for kind in world:
		for index in world[kind].size():
			solids[[kind, index]] = make_solid(kind, world[kind][index])
			level.add_child(solids[[kind, index]])
	root.add_child(level)


func advanced(value: Array, rate: Array, dt: float) -> Array:
	return range(3).map(func(axis): return value[axis] + rate[axis] * dt)


## Empty once the input has ended.
func read_line() -> String:
	var chunks := PackedStringArray([OS.read_string_from_stdin(CHUNK)])
	while chunks[-1].length() == CHUNK - 1:
		chunks.append(OS.read_string_from_stdin(CHUNK))
	return "".join(chunks)
