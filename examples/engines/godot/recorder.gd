## Writes what your character does as a trace, for `hitbench judge` and `hitbench view`.
##
## Add this file under Project Settings > Globals > Autoload, and play. It prints which body it follows, and where the
## trace goes. To choose those, start the game with: -- --hitbench-body=NAME --hitbench-trace=FILE
extends Node

## Solids are recorded this far around the body, in body lengths.
const REACH := 12.0
const ROUND_SIDES := 64

var body: Node
var file: FileAccess
var is_2d: bool
var server: Object
var frames := 0
var warnings := {}

var size: float
var region: AABB
var known := {}  # the static shapes in the region, each with its transform
var one_way := {}
var last_shape := {}
var last_move := []


func _ready() -> void:
	process_physics_priority = 1 << 30  # after the game's own move_and_slide()


func _exit_tree() -> void:
	if not frames:
		push_warning("hitbench: no CharacterBody with one shape called move_and_slide() in _physics_process().")


func _physics_process(dt: float) -> void:
	if not (is_instance_valid(body) and body.is_inside_tree()) and not follow(find_body()):
		return
	var end: Vector3 = lifted(body.global_position)
	var start: Vector3 = end - lifted(body.get_position_delta())
	var slack := 1e-4 * size + 1e-6 * end.length()
	var was_placed: bool = (end - start - lifted(body.get_real_velocity()) * dt).length() > slack
	var has_not_moved: bool = last_move == [start, end] and start != end
	var shapes: Array = Array(body.get_shape_owners()).filter(func(each): return not body.is_shape_owner_disabled(each))
	if was_placed or has_not_moved:
		return
	if shapes.size() != 1 or body.shape_owner_get_shape_count(shapes[0]) != 1:
		return warn_once("frames in which %s has no shape, or several, are not recorded." % body.name)
	var shape: Resource = body.shape_owner_get_shape(shapes[0], 0)
	var place := lifted_transform(body.global_transform * body.shape_owner_get_transform(shapes[0]))
	var form := spelled(shape.get_rid(), Transform3D(place.basis), true)
	if form.is_empty():
		return warn_once("a body that is a %s is not recorded." % shape.get_class())
	var center := place.origin - (end - start)

	var has_changed := write_world(center)
	if form != last_shape or last_move.is_empty() or start.distance_to(last_move[1]) > slack:
		var slope := rad_to_deg(body.floor_max_angle + 0.01)  # Godot adds that much
		write({body = form.merged({position = list(center), max_slope = minf(slope, 90)})})
	last_shape = form
	last_move = [start, end]

	# The referee needs to know which way is down. What the game does beyond this gravity counts as input.
	var gravity: Vector3 = -lifted(body.up_direction) * body.get_gravity().length()
	if body.motion_mode == body.MOTION_MODE_FLOATING:
		gravity = Vector3.ZERO
	var wanted := wanted_move()
	var is_known := not (has_changed or is_steered(wanted) or meets_the_unrecorded(shape, place, end - start))
	var velocity = list(wanted / dt - gravity * dt) if is_known else null
	write({dt = dt, velocity = velocity, gravity = list(gravity), position = list(place.origin), grounded = body.is_on_floor()})
	file.flush()  # a game that is stopped from the editor gets no chance to
	frames += 1


## The one that is named, or else one that is called player or carries a camera, or else the first.
func find_body() -> Node:
	var named := option("body", "*")
	var found := get_tree().root.find_children(named, "CharacterBody2D", true, false)
	found += get_tree().root.find_children(named, "CharacterBody3D", true, false)
	for each in found:
		if each.name.containsn("player") or each.find_children("*", "Camera2D", true, false) + each.find_children("*", "Camera3D", true, false):
			return each
	return found.front() if found else null


func follow(found: Node) -> bool:
	body = found
	if not body:
		return false
	is_2d = body is CharacterBody2D
	server = PhysicsServer2D if is_2d else PhysicsServer3D
	size = 0.0
	for each in body.get_shape_owners():
		for index in body.shape_owner_get_shape_count(each):
			var shape: Resource = body.shape_owner_get_shape(each, index)
			size = maxf(size, (shape.get_rect() if is_2d else shape.get_debug_mesh().get_aabb()).size.length())
	region = AABB()
	last_move = []
	if not file:
		var path := ProjectSettings.globalize_path(option("trace", "user://hitbench.jsonl"))
		file = FileAccess.open(path, FileAccess.WRITE)
		if not file:
			push_error("hitbench: cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())])
			set_physics_process(false)
			return false
		write({format = 2, name = str(body.name), allow = allowance()})
		print("hitbench: the trace goes to ", path)
	print("hitbench: following ", body.get_path())
	return true


func allowance() -> String:
	var margin: float = body.safe_margin
	var skin := margin if is_2d else maxf(margin, minf(20 * margin, 0.1))  # in 3D, a shorter way to a wall is not gone
	var is_jolt: bool = not is_2d and ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics"
	var text := "skin=%s,rounding=%s,short=0.008,snap=%s" % [skin, margin, maxf(body.floor_snap_length, margin)].map(
		func(length): return String.num(length, 8))
	return text + (",corner=0.04" if is_jolt else "")


## move_and_slide() has changed the velocity by now. But its first attempt was the whole move.
func wanted_move() -> Vector3:
	if not body.get_slide_collision_count():
		return lifted(body.get_last_motion())
	var first = body.get_slide_collision(0)
	var travel := lifted(first.get_travel())
	var remainder := lifted(first.get_remainder())
	var is_a_way: bool = remainder.length() > body.safe_margin
	return (travel.project(remainder) if is_a_way else travel) + remainder  # the rest of the travel was depenetration


## Whether one of the body's settings turned or stopped this move on purpose.
func is_steered(wanted: Vector3) -> bool:
	if body.motion_mode == body.MOTION_MODE_FLOATING:
		return body.get_slide_collision_count() > 0
	if body.floor_constant_speed:
		return body.is_on_floor() and body.get_floor_angle(body.up_direction) > 0.001
	if is_2d or not body.is_on_wall():
		return false
	var up: Vector3 = body.up_direction
	var angle := wanted.slide(up).angle_to(-body.get_wall_normal().slide(up))
	return 0.01 < angle and angle < body.wall_min_slide_angle


## Whether the move was near a body that moves, or began inside a one-way shape, which Godot may lift it out of.
func meets_the_unrecorded(shape: Resource, place: Transform3D, moved: Vector3) -> bool:
	var start := place.translated(-moved)
	if body.get_platform_velocity() or moved.length() > size * REACH / 4:
		return true
	var near := shapes_at(shape, start, moved.length() + body.floor_snap_length + size / 4)
	return near.any(func(hit): return not known.has([hit.rid, hit.shape])) or (
		shapes_at(shape, start, 0.0).any(func(hit): return one_way.has([hit.rid, hit.shape])))


## Writes a world line if one is due. Returns whether a solid came, went or moved, perhaps after the body did.
func write_world(center: Vector3) -> bool:
	var reach := size * REACH
	var is_new := not region.has_volume() or center.distance_to(region.get_center()) > reach / 2
	if is_new:
		region = AABB(center, Vector3.ZERO).grow(reach)
	var box: Resource = RectangleShape2D.new() if is_2d else BoxShape3D.new()
	box.size = box.size.sign() * 2 * reach
	var hits := shapes_at(box, Transform3D(Basis(), region.get_center()), 0.0)
	hits = hits.filter(func(hit): return server.body_get_mode(hit.rid) == server.BODY_MODE_STATIC)
	var found := {}
	for hit in hits:
		var place = server.body_get_state(hit.rid, server.BODY_STATE_TRANSFORM)
		found[[hit.rid, hit.shape]] = place * server.body_get_shape_transform(hit.rid, hit.shape)
	if found == known and not is_new:
		return false
	known = found
	one_way.clear()
	var world := {}
	for hit in hits:
		var solid := spelled(server.body_get_shape(hit.rid, hit.shape), lifted_transform(found[[hit.rid, hit.shape]]))
		if solid.is_empty():
			known.erase([hit.rid, hit.shape])
			continue
		if is_2d and is_one_way(hit, solid):
			solid.one_way = true
			one_way[[hit.rid, hit.shape]] = true
		world.get_or_add(solid.shape, []).append(solid)
		solid.erase("shape")
	write({world = world})
	return not is_new


func shapes_at(shape: Resource, place: Transform3D, margin: float) -> Array:
	var query = PhysicsShapeQueryParameters2D.new() if is_2d else PhysicsShapeQueryParameters3D.new()
	var x := place.basis.x
	var y := place.basis.y
	query.transform = Transform2D(Vector2(x.x, -x.y), Vector2(-y.x, y.y), Vector2(place.origin.x, -place.origin.y)) if is_2d else place
	query.shape = shape
	query.margin = margin
	query.collision_mask = body.collision_mask
	query.exclude = [body.get_rid()] + body.get_collision_exceptions().map(func(other): return other.get_rid())
	return (body.get_world_2d() if is_2d else body.get_world_3d()).direct_space_state.intersect_shape(query, 4096)


func is_one_way(hit: Dictionary, solid: Dictionary) -> bool:
	var other: Object = hit.collider
	if other is CollisionObject2D:
		return other.is_shape_owner_one_way_collision_enabled(other.shape_find_owner(hit.shape))
	if other is not TileMapLayer:
		return false
	var points: Array = solid.get("points", [solid.get("center")])
	var middle: Vector2 = points.reduce(func(sum, point): return sum + Vector2(point[0], -point[1]), Vector2()) / points.size()
	var tile: TileData = other.get_cell_tile_data(other.local_to_map(other.to_local(middle)))
	return tile and range(other.tile_set.get_physics_layers_count()).any(func(layer):
		return tile.get_collision_polygons_count(layer) > 0 and tile.is_collision_polygon_one_way(layer, 0))


## A shape with a scene file's keys. Empty if there are none for it.
func spelled(shape: RID, place: Transform3D, is_body := false) -> Dictionary:
	var data = server.shape_get_data(shape)
	var type: int = server.shape_get_type(shape)
	var depth := size if is_body else 2 * size  # 2D shapes are given one
	var reach := 2 * REACH * size
	if is_2d:
		match type:
			PhysicsServer2D.SHAPE_RECTANGLE:
				return box(Vector3(2 * data.x, 2 * data.y, depth), place)
			PhysicsServer2D.SHAPE_CIRCLE:
				return rounded(data, 2 * data, place)
			PhysicsServer2D.SHAPE_CAPSULE:
				return rounded(minf(data.x, data.y), maxf(data.x, data.y), place)
			PhysicsServer2D.SHAPE_CONVEX_POLYGON:
				return hull(extruded(data, depth), place)
			PhysicsServer2D.SHAPE_SEGMENT:
				return hull(extruded([data.position, data.size], depth), place)
			PhysicsServer2D.SHAPE_CONCAVE_POLYGON:
				var ends := extruded(data, depth)
				var corners := []
				for first in range(0, ends.size(), 4):
					corners += [0, 1, 2, 1, 3, 2].map(func(corner): return ends[first + corner])
				return mesh(corners, place)
			PhysicsServer2D.SHAPE_WORLD_BOUNDARY:
				return half_space(place * Plane(lifted(data[0]), data[1]), Vector3(reach, reach, depth))
		return {}
	match type:
		PhysicsServer3D.SHAPE_BOX:
			return box(2 * data, place)
		PhysicsServer3D.SHAPE_SPHERE:
			return rounded(data, 2 * data, place)
		PhysicsServer3D.SHAPE_CAPSULE:
			return rounded(data.radius, data.height, place)
		PhysicsServer3D.SHAPE_CYLINDER:
			var rim := Vector3(data.radius, data.height / 2, 0)
			var top := range(ROUND_SIDES).map(func(side): return rim.rotated(Vector3.UP, TAU * side / ROUND_SIDES))
			return hull(top + top.map(func(point): return point - Vector3.UP * data.height), place)
		PhysicsServer3D.SHAPE_CONVEX_POLYGON:
			return hull(data, place)
		PhysicsServer3D.SHAPE_CONCAVE_POLYGON:
			return mesh(data.faces, place)
		PhysicsServer3D.SHAPE_WORLD_BOUNDARY:
			return half_space(place * data, Vector3.ONE * reach)
	return {}


func box(sides: Vector3, place: Transform3D) -> Dictionary:
	var turn := place.basis.orthonormalized()
	var keys := {shape = "box", center = list(place.origin), size = list(sides * place.basis.get_scale().abs())}
	return keys if turn.is_equal_approx(Basis()) else keys.merged({axes = [turn.x, turn.y, turn.z].map(list)})


func rounded(radius: float, height: float, place: Transform3D) -> Dictionary:
	var half := place.basis.y * (height / 2 - radius)
	var keys := {radius = snappedf(radius * place.basis.x.length(), 1e-6)}
	if half.is_zero_approx():
		return keys.merged({shape = "sphere", center = list(place.origin)})
	return keys.merged({shape = "capsule", start = list(place.origin - half), end = list(place.origin + half)})


func hull(points, place: Transform3D) -> Dictionary:
	var corners := Array(points).map(func(point): return place * point)
	var bounds: AABB = corners.reduce(func(so_far, corner): return so_far.expand(corner), AABB(corners[0], Vector3.ZERO))
	if corners.size() == 8 and range(8).all(func(index): return bounds.get_endpoint(index) in corners):
		return box(bounds.size, Transform3D(Basis(), bounds.get_center()))
	return {shape = "hull", points = corners.map(list)}


## Only the triangles that reach into the region.
func mesh(corners, place: Transform3D) -> Dictionary:
	var placed := place * PackedVector3Array(corners)
	var keys := {shape = "mesh", vertices = [], faces = []}
	for first in range(0, placed.size(), 3):
		if region.intersects(AABB(placed[first], Vector3.ZERO).expand(placed[first + 1]).expand(placed[first + 2])):
			keys.faces.append(range(keys.vertices.size(), keys.vertices.size() + 3))
			keys.vertices.append_array([placed[first], placed[first + 1], placed[first + 2]].map(list))
	return keys


func half_space(plane: Plane, sides: Vector3) -> Dictionary:
	var turn := Basis(Vector3.BACK, Vector3.UP.signed_angle_to(plane.normal, Vector3.BACK)) if is_2d else Basis(Quaternion(Vector3.UP, plane.normal))
	return box(sides, Transform3D(turn, plane.project(region.get_center()) - plane.normal * sides.y / 2))


func extruded(points, depth: float) -> Array:
	var corners := []
	for point in points:
		corners += [lifted(point) + Vector3.BACK * depth / 2, lifted(point) - Vector3.BACK * depth / 2]
	return corners


## A trace is in 3D, with y up.
func lifted(vector) -> Vector3:
	return Vector3(vector.x, -vector.y, 0) if vector is Vector2 else vector


func lifted_transform(place) -> Transform3D:
	return Transform3D(lifted(place.x), -lifted(place.y), Vector3.BACK, lifted(place.origin)) if is_2d else place


func list(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]


func write(line: Dictionary) -> void:
	file.store_line(JSON.stringify(line, "", false, true))


func warn_once(text: String) -> void:
	if not warnings.has(text):
		warnings[text] = true
		push_warning("hitbench: " + text)


func option(key: String, default: String) -> String:
	for word in OS.get_cmdline_user_args():
		if word.begins_with("--hitbench-%s=" % key):
			return word.split("=", true, 1)[1]
	return default
