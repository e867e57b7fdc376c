## CharacterBody2D.move_and_slide(). Godot's 2D has y down.
##   godot --headless --fixed-fps 60 --path examples/engines/godot -s mover_2d.gd
extends "protocol.gd"

var character: CharacterBody2D


func hello() -> Dictionary:
	return {
		name = "Godot 2D",
		bodies = ["box", "capsule", "sphere"],
		solids = ["box", "turned-box", "sphere", "hull", "mesh", "moving", "one-way"],
		allow = "skin=0.08,short=0.008,snap=1",  # safe_margin, its search for the time of impact, floor_snap_length
		flat = true,
		pixels = true,
	}


func make_solid(kind: String, solid: Dictionary) -> Node:
	var body := AnimatableBody2D.new() if solid.has("velocity") else StaticBody2D.new()
	var collision := collision_shape(kind, solid)
	collision.one_way_collision = solid.has("one_way")
	collision.rotation = vector(solid.axes[0]).angle() if solid.has("axes") else 0.0
	body.position = vector(solid.get("center", [0, 0]))
	body.add_child(collision)
	return body


func spawn(body: Dictionary) -> void:
	if character:
		character.free()
	character = CharacterBody2D.new()
	character.position = vector(body.position)
	character.floor_max_angle = deg_to_rad(body.max_slope)
	character.add_child(collision_shape(body.shape, body))
	root.add_child(character)


func place(solid: Node, center: Array) -> void:
	solid.position = vector(center)


func step(velocity: Array, ticks: float) -> Dictionary:
	character.velocity = vector(velocity) * ticks
	character.move_and_slide()
	var contacts := range(character.get_slide_collision_count()).map(func(index):
		var hit := character.get_slide_collision(index)
		return {point = list(hit.get_position()), normal = list(hit.get_normal())})
	return {
		position = list(character.position),
		velocity = list(character.velocity / ticks),
		grounded = character.is_on_floor(),
		contacts = contacts,
	}


func collision_shape(kind: String, keys: Dictionary) -> CollisionShape2D:
	var node := CollisionShape2D.new()
	match kind:
		"box":
			node.shape = RectangleShape2D.new()
			node.shape.size = vector(keys.size).abs()
		"sphere":
			node.shape = CircleShape2D.new()
			node.shape.radius = keys.radius
		"capsule":
			node.shape = CapsuleShape2D.new()
			node.shape.radius = keys.radius
			node.shape.height = keys.height
		"hull":
			node.shape = ConvexPolygonShape2D.new()
			node.shape.set_point_cloud(keys.points.map(vector))
		"mesh":
			node.shape = ConcavePolygonShape2D.new()
			node.shape.segments = outline(keys.vertices, keys.faces)
	return node


## A flat level's mesh is an outline with depth. The diagonals of its walls are the outline again.
func outline(vertices: Array, faces: Array) -> PackedVector2Array:
	var ends := PackedVector2Array()
	for face in faces:
		for corner in 3:
			var a: Array = vertices[int(face[corner - 1])]
			var b: Array = vertices[int(face[corner])]
			if a[2] < b[2] and vector(a) != vector(b):
				ends.append_array([vector(a), vector(b)])
	return ends


func vector(numbers: Array) -> Vector2:
	return Vector2(numbers[0], -numbers[1])


func list(point: Vector2) -> Array:
	return [point.x, -point.y, 0]
