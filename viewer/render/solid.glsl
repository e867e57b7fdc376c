// A cube or a triangle, stretched along three vectors.
#ifdef VERTEX
in vec3 corner, normal;
in vec3 origin, x, y, z;
in vec4 color;
flat out vec4 shade;

void main() {
    vec3 view = to_view(origin + mat3(x, y, z) * corner);
    vec3 facing = turn * normalize(mat3(cross(y, z), cross(z, x), cross(x, y)) * normal);
    shade = vec4(lit(color.rgb, dot(facing, view) > 0.0 ? -facing : facing), color.a);
    gl_ClipDistance[0] = headroom(origin + mat3(x, y, z) * corner);
    gl_Position = to_clip(view);
}
#else
flat in vec4 shade;
out vec4 pixel;

void main() { pixel = shade; }
#endif
