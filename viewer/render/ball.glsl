// A sphere or a capsule, traced on a square that faces the eye.
#ifdef VERTEX
in vec2 corner;
in vec3 center, half_axis;
in float radius;
in vec4 color;
flat out vec4 ball, tint;
flat out vec3 axis;
out vec3 on_square;

void main() {
    vec3 view = to_view(center);
    float far = length(view), whole = radius + length(half_axis);
    vec3 right = normalize(cross(view, vec3(0.0, 1.0, 0.0))), up = cross(right, view / far);
    float reach = whole * far / sqrt(max(far * far - whole * whole, 1e-6 * far * far)) + 2.0 * far / focal;
    on_square = (right * corner.x + up * corner.y) * reach;
    ball = vec4(view, radius);
    axis = turn * half_axis;
    tint = color;
    gl_Position = to_clip(view + on_square);
}
#else
uniform float scale;
flat in vec4 ball, tint;
flat in vec3 axis;
in vec3 on_square;
out vec4 pixel;

void main() {
    vec3 ray = normalize(ball.xyz + on_square);
    // Of a capsule, draw the sphere on its axis that the ray passes nearest.
    vec3 sideways = axis - ray * dot(axis, ray);
    vec3 along = axis * clamp(dot(on_square, sideways) / max(dot(sideways, sideways), 1e-12), -1.0, 1.0);
    vec3 across = on_square - along - ray * dot(on_square - along, ray);
    float inside = (ball.w - length(across)) * focal / length(ball.xyz);  // in pixels
    if (inside < -0.5) discard;
    vec3 outward = across - ray * sqrt(max(ball.w * ball.w - dot(across, across), 0.0));
    vec3 shade = mix(mix(tint.rgb, vec3(1.0), 0.45), lit(tint.rgb, normalize(outward)), clamp(inside - scale, 0.0, 1.0));
    pixel = vec4(shade, tint.a * clamp(inside + 0.5, 0.0, 1.0));
    vec4 clip = to_clip(ball.xyz + along + outward);
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
}
#endif
