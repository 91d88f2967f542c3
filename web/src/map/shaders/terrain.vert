#version 300 es
in vec2 corner;
uniform vec2 scale;
uniform vec2 shift;
// Left, top, right, bottom.
uniform vec4 bounds;
out vec2 place;

void main() {
  place = corner;
  gl_Position = vec4(mix(bounds.xy, bounds.zw, corner) * scale + shift, 0.0, 1.0);
}
