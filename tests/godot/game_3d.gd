## A walled yard with a ramp, a wedge, a ball, a pillar and a hill of triangles.
## They stand clear of the walls, since Godot does lose motion where a slope meets one.
extends Node3D


func _ready() -> void:
	add(StaticBody3D.new(), WorldBoundaryShape3D.new(), Vector3.ZERO)
	for turn in 4:
		var wall := add(StaticBody3D.new(), box(Vector3(1, 12, 23)), Vector3(11, 5, 0).rotated(Vector3.UP, turn * PI / 2))
		wall.rotation.y = turn * PI / 2
	add(StaticBody3D.new(), box(Vector3(8, 0.5, 5)), Vector3(5, 0.6, -5)).rotation_degrees.z = 20
	var wedge := ConvexPolygonShape3D.new()
	wedge.points = [Vector3(-3, 0, -3), Vector3(3, 0, -3), Vector3(-3, 0, 3), Vector3(3, 0, 3), Vector3(0, 1.5, 0)]
	add(StaticBody3D.new(), wedge, Vector3(-5, 0, -5))
	add(StaticBody3D.new(), SphereShape3D.new(), Vector3(-4, 0, 4))
	add(StaticBody3D.new(), CylinderShape3D.new(), Vector3(-7, 1, 1))
	var faces := PackedVector3Array()
	for x in range(-4, 4):
		for z in range(-4, 4):
			for corner in [Vector2(0, 0), Vector2(1, 0), Vector2(0, 1), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]:
				var at: Vector2 = Vector2(x, z) + corner
				faces.append(Vector3(at.x, 1.2 * cos(at.x * PI / 8) * cos(at.y * PI / 8) - 0.05, at.y))
	var hill := ConcavePolygonShape3D.new()
	hill.set_faces(faces)
	add(StaticBody3D.new(), hill, Vector3(4, 0, 4))

	var player := preload("player.gd").new()
	var shape: Shape3D = CapsuleShape3D.new() if OS.get_environment("BODY") == "capsule" else box(Vector3(0.8, 1.8, 0.8))
	player.body = add(CharacterBody3D.new(), shape, Vector3(0, 1.5, 0))
	player.speed = 5
	player.jump = 4.5
	add_child(player)


func box(size: Vector3) -> Shape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func add(body: Node3D, shape: Shape3D, at: Vector3) -> Node3D:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.add_child(collision)
	body.position = at
	add_child(body)
	return body
