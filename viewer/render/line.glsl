// A line with round ends, on a quad in screen space. With both ends alike it is a dot.
// Coverage is worked out here, because drivers disagree about multisampling and wide lines.
#ifdef VERTEX
uniform float scale;
in vec2 corner;
in vec3 start, end;
in vec4 color;
in vec2 style;  // width, and whether dashed
flat out vec4 tint, ends;
flat out vec2 pen;

vec3 in_front(vec3 point, vec3 other) {
    float edge = -1.05 * depths.x;
    return point.z > edge ? mix(point, other, (point.z - edge) / (point.z - other.z)) : point;
}

vec3 on_screen(vec3 view) {
    // A few pixels nearer, so that an outline wins against its own faces.
    vec4 clip = to_clip(view * (1.0 - 4.0 * scale / focal));
    return vec3((clip.xy / clip.w * 0.5 + 0.5) * viewport, clip.z / clip.w);
}

void main() {
    vec3 a = to_view(start), b = to_view(end);
    bool behind = min(a.z, b.z) > -1.05 * depths.x;
    vec3 from = on_screen(in_front(a, b)), to = on_screen(in_front(b, a));
    vec2 along = distance(from.xy, to.xy) > 1e-3 ? normalize(to.xy - from.xy) : vec2(1.0, 0.0);
    float width = style.x * scale;
    pen = vec2(max(width, 1.0) / 2.0, style.y * 10.0 * scale);
    tint = vec4(color.rgb, color.a * min(width, 1.0));
    ends = vec4(from.xy, to.xy);
    vec3 place = corner.x < 0.0 ? from : to;
    place.xy += (along * corner.x + vec2(-along.y, along.x) * corner.y) * (pen.x + 0.75);
    gl_ClipDistance[0] = headroom(corner.x < 0.0 ? start : end);
    gl_Position = behind ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(place.xy / viewport * 2.0 - 1.0, place.z, 1.0);
}
#else
uniform vec2 viewport_corner;
flat in vec4 tint, ends;
flat in vec2 pen;  // half the width, and the length of a dash with its gap
out vec4 pixel;

void main() {
    vec2 way = ends.zw - ends.xy, here = gl_FragCoord.xy - viewport_corner - ends.xy;
    vec2 nearest = way * clamp(dot(here, way) / max(dot(way, way), 1e-6), 0.0, 1.0);
    float cover = clamp(pen.x + 0.5 - distance(here, nearest), 0.0, 1.0);
    if (pen.y > 0.0) cover *= clamp((abs(fract(length(nearest) / pen.y) - 0.5) - 0.2) * pen.y + 0.5, 0.0, 1.0);
    pixel = vec4(tint.rgb, tint.a * cover);
}
#endif
