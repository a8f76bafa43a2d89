#version 300 es
// Places one vertex of the mesh. Each instance is a strip of triangles along x.

uniform highp sampler2D heights;
// How many squares of triangles lie along x and y.
uniform vec2 meshSquares;
// Where four points are drawn: the map's first corner, the far ends of its x and y edges, and 1 mm above the corner.
uniform vec3 corners[4];

// From 0 to 1 along x and y.
out vec2 onMap;
out float height;

void main() {
  vec2 vertex = vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2);
  vec2 lastNode = vec2(textureSize(heights, 0) - 1);
  vec2 node = round(vertex / meshSquares * lastNode);
  onMap = node / lastNode;
  height = texelFetch(heights, ivec2(node), 0).r;
  mat3 edges = mat3(corners[1] - corners[0], corners[2] - corners[0], corners[3] - corners[0]);
  gl_Position = vec4(corners[0] + edges * vec3(onMap, height), 1.0);
}
