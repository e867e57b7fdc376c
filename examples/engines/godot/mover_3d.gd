## CharacterBody3D.move_and_slide(), on Godot Physics.
##   godot --headless --fixed-fps 60 --path examples/engines/godot -s mover_3d.gd
extends "protocol.gd"

var character: CharacterBody3D


func hello() -> Dictionary:
	return {
		name = "Godot 3D",
		bodies = ["capsule", "box", "sphere"],
		solids = ["box", "turned-box", "sphere", "hull", "mesh", "moving"],
		# It stays up to 20 safe margins from a wall, and searches for the time of impact in 8 halvings.
		allow = "skin=0.02,short=0.008,snap=0.1",
	}


func make_solid(kind: String, solid: Dictionary) -> Node:
	var body := AnimatableBody3D.new() if solid.has("velocity") else StaticBody3D.new()
	if solid.has("axes"):
		body.basis = Basis(vector(solid.axes[0]), vector(solid.axes[1]), vector(solid.axes[2]))
	body.position = vector(solid.get("center", [0, 0, 0]))
	body.add_child(collision_shape(kind, solid))
	return body


func spawn(body: Dictionary) -> void:
	if character:
		character.free()
	character = CharacterBody3D.new()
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


func collision_shape(kind: String, keys: Dictionary) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	match kind:
		"box":
			node.shape = BoxShape3D.new()
			node.shape.size = vector(keys.size)
		"sphere":
			node.shape = SphereShape3D.new()
			node.shape.radius = keys.radius
		"capsule":
			node.shape = CapsuleShape3D.new()
			node.shape.radius = keys.radius
			node.shape.height = keys.height
		"hull":
			node.shape = ConvexPolygonShape3D.new()
			node.shape.points = keys.points.map(vector)
		"mesh":
			var corners := PackedVector3Array()
			for face in keys.faces:
				corners.append_array(face.map(func(index): return vector(keys.vertices[int(index)])))
			node.shape = ConcavePolygonShape3D.new()
			node.shape.backface_collision = true  # hitbench's triangles have two sides
			node.shape.set_faces(corners)
	return node


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func list(point: Vector3) -> Array:
	return [point.x, point.y, point.z]
