#version 300 es
precision highp float;
in vec2 place;
uniform highp sampler2D terrain;
uniform float opacity;
uniform float pixelRatio;
uniform vec4 muting;
out vec4 result;

const float CONTOURS = 5.0;
// Where the lowest contour lies, in steps between contours.
const float COAST = 0.45;

// A cubic B-spline from four linear reads, so that contours stay round at any zoom
// (Sigg and Hadwiger, GPU Gems 2, chapter 20).
vec4 smoothRead(vec2 at) {
  vec2 size = vec2(textureSize(terrain, 0));
  vec2 cell = at * size - 0.5;
  vec2 t = fract(cell);
  vec2 s = 1.0 - t;
  vec2 second = 2.0 / 3.0 - 0.5 * t * t * (2.0 - t);
  vec2 before = s * s * s / 6.0 + second;
  vec2 low = (cell - t - 0.5 + second / before) / size;
  vec2 high = (cell - t + 1.5 + t * t * t / 6.0 / (1.0 - before)) / size;
  return mix(
    mix(texture(terrain, high), texture(terrain, vec2(low.x, high.y)), before.x),
    mix(texture(terrain, vec2(high.x, low.y)), texture(terrain, low), before.x),
    before.y
  );
}

void main() {
  vec4 land = smoothRead(place);
  float level = land.a * CONTOURS + 1.0 - COAST;
  float perPixel = max(length(vec2(dFdx(level), dFdy(level))), 1e-5);
  float nearest = round(level);
  float pixelsAbove = (level - nearest) / perPixel;
  float terrace = min(nearest - 1.0 + smoothstep(-0.5, 0.5, pixelsAbove), CONTOURS + 1.0);
  float line = 1.0 - smoothstep(0.0, 0.5 + 0.45 * pixelRatio, abs(pixelsAbove));

  float shallows = 0.05 * smoothstep(0.0, COAST / CONTOURS, land.a);
  float alpha = shallows + 0.036 * terrace + line * (nearest == 1.0 ? 0.3 : 0.13);
  result = vec4(mix(land.rgb, muting.rgb, muting.a), 1.0) * alpha * opacity;
}
