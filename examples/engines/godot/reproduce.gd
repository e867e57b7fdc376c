## The faults of Godot that docs/engines.md lists, shown with no hitbench and none of the movers here.
##   godot --headless --fixed-fps 60 --path examples/engines/godot -s reproduce.gd
extends SceneTree


func _initialize() -> void:
	await physics_frame
	var sides := [[Rect2(-34, 4, 16, 96), -25], [Rect2(18, 4, 16, 96), 25]]
	var wedged := await character_among(sides)
	for frame in 120:
		wedged.velocity.y += 480.0 / 60
		wedged.move_and_slide()
	print("Godot 2D: windup. After two seconds in a narrow crease, its speed down is ", wedged.velocity.y, ", and its real one ", wedged.get_real_velocity().y)

	var tiles := [[Rect2(-30.125, 2.875, 17, 17), 0], [Rect2(-13.125, -48.125, 17, 17), 0]]
	var caught := await character_among(tiles)
	caught.velocity = Vector2(-28, -28) * 60
	caught.move_and_slide()
	print("Godot 2D: gap. Grazing a corner, with a tile 23 px above, a move of (-28, -28) is ", caught.position)
	quit()


## A body of 16 × 16 at the origin, among rectangles that are each turned by some degrees.
func character_among(solids: Array) -> CharacterBody2D:
	for old in root.get_children():
		old.free()
	for solid in solids:
		add(StaticBody2D.new(), solid[0]).rotation_degrees = solid[1]
	var character := add(CharacterBody2D.new(), Rect2(-8, -8, 16, 16))
	await physics_frame
	return character


func add(body: Node2D, rect: Rect2) -> Node2D:
	var collision := CollisionShape2D.new()
	collision.shape = RectangleShape2D.new()
	collision.shape.size = rect.size
	body.position = rect.get_center()
	body.add_child(collision)
	root.add_child(body)
	return body
