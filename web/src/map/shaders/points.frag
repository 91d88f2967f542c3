#version 300 es
precision highp float;
in vec3 paint;
uniform float diameter;
uniform float opacity;
out vec4 result;

void main() {
  float fromCentre = length(gl_PointCoord - 0.5) * (diameter + 1.0);
  float cover = clamp(diameter * 0.5 + 0.5 - fromCentre, 0.0, 1.0);
  // A point large enough to show one gets a darker rim, which parts it from those below.
  float rim = smoothstep(4.5, 8.0, diameter) * smoothstep(-1.8, -0.6, fromCentre - diameter * 0.5);
  result = vec4(paint * (1.0 - 0.22 * rim), 1.0) * cover * opacity;
}
