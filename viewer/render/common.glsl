// Positions arrive relative to the camera's target, so float32 is enough however far the scene is from the origin.
uniform mat3 turn;       // world directions to the camera's
uniform float distance_; // from the eye to the target
uniform float focal;     // in pixels
uniform vec2 middle;     // where the target lands, in pixels from the viewport's lower left
uniform vec2 viewport;
uniform vec3 shift;      // of a level's chunk, whose positions are relative to its own middle
uniform float ceiling;   // a level is cut away above this height
uniform vec2 depths;     // near and far

vec3 to_view(vec3 point) { return turn * (point + shift) - vec3(0.0, 0.0, distance_); }

float headroom(vec3 point) { return ceiling - point.y - shift.y; }

vec4 to_clip(vec3 view) {
    vec2 xy = (view.xy * focal - view.z * middle) * 2.0 / viewport + view.z;
    return vec4(xy, (view.z * (depths.y + depths.x) + 2.0 * depths.y * depths.x) / (depths.x - depths.y), -view.z);
}

vec3 lit(vec3 color, vec3 normal) {
    float sun = max(dot(normal, normalize(vec3(-0.3, 0.8, 0.52))), 0.0);
    return color * (0.46 + 0.62 * sun + 0.1 * normal.z);
}
