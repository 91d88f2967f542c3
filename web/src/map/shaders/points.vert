#version 300 es
in vec2 position;
in vec4 colour;
uniform vec2 scale;
uniform vec2 shift;
// In device pixels.
uniform float diameter;
// A colour, and how far to replace each point's own with it.
uniform vec4 muting;
out vec3 paint;

void main() {
  gl_Position = vec4(position * scale + shift, 0.0, 1.0);
  gl_PointSize = diameter + 1.0;
  paint = mix(colour.rgb, muting.rgb, muting.a);
}
