## A room of tiles with slopes and one-way platforms, and some static bodies.
extends Node2D

const MAP := [
	"#                                       #",
	"#                                       #",
	"#                                       #",
	"#                                       #",
	"#           ----            ###         #",
	"#                                       #",
	"#                     /#\\               #",
	"#      /##\\          /###\\              #",
	"#########################################",
]
const TILES := {
	"#": [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)],
	"/": [Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)],
	"\\": [Vector2(-8, -8), Vector2(8, 8), Vector2(-8, 8)],
	"-": [Vector2(-8, -8), Vector2(8, -8), Vector2(8, -4), Vector2(-8, -4)],
}


func _ready() -> void:
	add_tiles()
	var ramp := RectangleShape2D.new()
	ramp.size = Vector2(120, 16)
	add(StaticBody2D.new(), ramp, Vector2(590, 122)).rotation_degrees = -20
	add(StaticBody2D.new(), CircleShape2D.new(), Vector2(60, 130))
	var hill := ConcavePolygonShape2D.new()
	hill.segments = [Vector2(-40, 0), Vector2(0, -12), Vector2(0, -12), Vector2(40, 0)]
	add(StaticBody2D.new(), hill, Vector2(260, 128))
	for side in [-1, 1]:
		var wall := WorldBoundaryShape2D.new()
		wall.normal = Vector2(-side, 0)
		add(StaticBody2D.new(), wall, Vector2(328 + 320 * side, 0))

	var shape: Shape2D = CapsuleShape2D.new() if OS.get_environment("BODY") == "capsule" else RectangleShape2D.new()
	shape.set("size", Vector2(12, 24))
	shape.set("radius", 6)
	shape.set("height", 24)
	var player := preload("player.gd").new()
	player.body = add(CharacterBody2D.new(), shape, Vector2(200, 100))
	player.speed = 150
	player.jump = -380
	add_child(player)


func add_tiles() -> void:
	var layer := TileMapLayer.new()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(64, 16, false, Image.FORMAT_L8))
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	layer.tile_set.add_source(atlas, 0)
	for index in TILES.size():
		atlas.create_tile(Vector2i(index, 0))
		var tile := atlas.get_tile_data(Vector2i(index, 0), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, TILES.values()[index])
		tile.set_collision_polygon_one_way(0, 0, TILES.keys()[index] == "-")
	for y in MAP.size():
		for x in MAP[y].length():
			if MAP[y][x] in TILES:
				layer.set_cell(Vector2i(x, y), 0, Vector2i(TILES.keys().find(MAP[y][x]), 0))
	add_child(layer)


func add(body: Node2D, shape: Shape2D, at: Vector2) -> Node2D:
	var collision := CollisionShape2D.new()
	collision.shape = shape
	body.add_child(collision)
	body.position = at
	add_child(body)
	return body
