// A shape's footprint, cast straight down on one face. The quad lies in the face's plane.
#ifdef VERTEX
in vec2 corner;
in vec3 anchor;             // the top of the shape. All else is relative to it
in vec4 ab, cd, ef;         // the footprint: a convex polygon in x and z, whose corners may repeat
in vec4 extent;             // the quad's lowest x and z, then its highest
in vec3 origin, u, v;       // the face
in vec4 style;              // the footprint's round margin, the width of its blur, its darkness, and 1 for a triangle
flat out vec4 first, second, third, look;
out vec3 place;
out vec2 on_face;

void main() {
    vec2 here = mix(extent.xy, extent.zw, corner * 0.5 + 0.5);
    on_face = inverse(mat2(u.xz, v.xz)) * (here - origin.xz);
    place = origin + u * on_face.x + v * on_face.y;
    first = ab, second = cd, third = ef, look = style;
    gl_ClipDistance[0] = 1.0;
    gl_Position = to_clip(to_view(anchor + place) * (1.0 - 1.5 / focal));  // a little nearer than the face itself
}
#else
flat in vec4 first, second, third, look;
in vec3 place;
in vec2 on_face;
out vec4 pixel;

// The squared distance to an edge, and which side of it this is.
vec2 to_edge(vec2 from, vec2 to) {
    vec2 way = to - from, here = place.xz - from;
    vec2 off = here - way * clamp(dot(here, way) / max(dot(way, way), 1e-30), 0.0, 1.0);
    return vec2(dot(off, off), way.x * here.y - way.y * here.x);
}

void main() {
    vec2 a = to_edge(first.xy, first.zw), b = to_edge(first.zw, second.xy), c = to_edge(second.xy, second.zw);
    vec2 d = to_edge(second.zw, third.xy), e = to_edge(third.xy, third.zw), f = to_edge(third.zw, first.xy);
    vec2 least = min(min(min(a, b), min(c, d)), min(e, f));
    float outside = least.y >= 0.0 && a.y > 0.0 ? 0.0 : sqrt(least.x);
    float beyond = look.w > 0.5 ? on_face.x + on_face.y : max(on_face.x, on_face.y);
    bool is_lit = min(on_face.x, on_face.y) < 0.0 || beyond > 1.0 || place.y > 0.0;
    pixel = vec4(0.0, 0.0, 0.0, is_lit ? 0.0 : look.z * (1.0 - smoothstep(0.0, look.y, outside - look.x)));
}
#endif
