## Godot's template for a platformer, with seeded keys. It logs each move that it wants, to hold the recorder to.
extends Node

var body: Node
var speed: float
var jump: float
var random := RandomNumberGenerator.new()
var keys := Vector3.ZERO
var frames := 0
var truth := FileAccess.open("res://wanted.jsonl", FileAccess.WRITE)
@onready var home = body.position


func _ready() -> void:
	random.seed = int(OS.get_environment("SEED"))
	body.max_slides = int(OS.get_environment("SLIDES")) if OS.has_environment("SLIDES") else body.max_slides


func _physics_process(dt: float) -> void:
	if random.randf() < 0.02:
		keys = Vector3(random.randi_range(-1, 1), 0, random.randi_range(-1, 1) * random.randf())
	if not body.is_on_floor():
		body.velocity += body.get_gravity() * dt
	elif random.randf() < 0.015:
		body.velocity.y = jump
	body.velocity.x = keys.x * speed
	if body is CharacterBody3D:
		body.velocity.z = keys.z * speed
	var wanted = body.velocity * dt
	body.move_and_slide()
	frames += 1
	if frames % 701 == 0:
		body.position = home  # a respawn, whose frame is not recorded
		body.velocity *= 0
	else:
		truth.store_line(JSON.stringify([wanted.x, wanted.y, wanted.z] if body is CharacterBody3D else [wanted.x, -wanted.y, 0]))
	if frames == 3004:
		get_tree().quit()
