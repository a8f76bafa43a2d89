#version 300 es
// Colours and lights one pixel of the surface.
precision highp float;

// Each square's slopes along x and y as shares of slopeLimit, then 1 for rock or 0 for a hole.
uniform mediump sampler2D squares;
uniform float slopeLimit;
uniform float exaggeration;
// Rightward, upward and out of the picture.
uniform vec3 axes[3];
// 1 to colour by the dip against the shear, 0 by height.
uniform float byResistance;
// The shear direction as a unit vector.
uniform vec2 shear;
// The values at the ends of the colour scale, and the colours along it.
uniform vec2 scale;
uniform vec3 stops[7];
uniform vec3 facingAway;

in vec2 onMap;
in float height;
out vec4 pixel;

// The colour of a value on the scale.
vec3 colourOf(float value) {
  float along = 6.0 * clamp((value - scale.x) / (scale.y - scale.x), 0.0, 1.0);
  int below = min(int(along), 5);
  return mix(stops[below], stops[below + 1], along - float(below));
}

// How bright a facet is beside a level one, under a lamp to the viewer's left.
float brightness(vec2 slope) {
  vec3 normal = normalize(vec3(-exaggeration * slope, 1.0));
  vec2 right = axes[0].xy;
  vec2 away = vec2(-right.y, right.x);
  vec3 lamp = normalize(vec3(-0.8 * right + 0.25 * away, 0.9));
  return 0.42 + 0.58 * max(dot(normal, lamp), 0.0) / lamp.z;
}

void main() {
  vec3 square = texture(squares, onMap).xyz;
  if (square.z < 0.5) discard;
  vec2 slope = slopeLimit * square.xy / square.z;
  if (byResistance == 0.0) {
    pixel = vec4(colourOf(height) * brightness(slope), 1.0);
    return;
  }
  // The true dip, whatever the exaggeration. Softer light keeps shade from being read as dip.
  float dip = degrees(atan(dot(slope, shear)));
  vec3 colour = dip > 0.0 ? colourOf(dip) : facingAway;
  float shading = dip > 0.0 ? 0.3 : 0.7;
  pixel = vec4(colour * mix(1.0, brightness(slope), shading), 1.0);
}
