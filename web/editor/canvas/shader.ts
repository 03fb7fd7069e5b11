import { GlProgram, Shader, Texture } from "pixi.js";

/** What a quad shows, if not a part of the atlas. Lines, dots and handles keep their size on screen. */
export const Ink = { line: 1, dot: 2, handle: 3, solid: 4, rectangle: 5, ellipse: 6, outline: 7, missing: 8 } as const;

const header = `#version 300 es
${Object.entries(Ink)
  .map(([name, value]) => `#define ${name.toUpperCase()} ${value}`)
  .join("\n")}`;

// A frame is a rectangle of the atlas. One without width holds an ink, and a size on screen in quarters of a pixel.
const vertex = `${header}
in vec2 aPosition;
in vec2 aUV;
in vec4 aFrame;
in vec4 aColor;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;
uniform vec4 uColor;
out vec2 vUV;
flat out vec4 vFrame;
flat out vec4 vColor;

void main() {
  vec3 point = uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0);
  if (aFrame.z == 0.0) point.xy += aUV * aFrame.y / 4.0;
  gl_Position = vec4((uProjectionMatrix * point).xy, 0.0, 1.0);
  vUV = aUV;
  vFrame = aFrame;
  vColor = vec4(aColor.bgr * aColor.a, aColor.a) * uColor;
}`;

const fragment = `${header}
uniform sampler2D uAtlas;
in vec2 vUV;
flat in vec4 vFrame;
flat in vec4 vColor;
out vec4 color;

// Keeping to the frame stops the next tile from bleeding in.
vec4 texel(vec2 uv) {
  return texelFetch(uAtlas, ivec2(vFrame.xy + clamp((uv + 1.0) / 2.0 * vFrame.zw, vec2(0.5), vFrame.zw - 0.5)), 0);
}

void main() {
  vec2 dx = dFdx(vUV), dy = dFdy(vUV);
  vec2 pixel = sqrt(dx * dx + dy * dy);
  if (vFrame.z > 0.0) {
    // Magnified art stays crisp. Shrunken art takes four samples, so that it does not sparkle.
    if (max(pixel.x * vFrame.z, pixel.y * vFrame.w) < 2.02) color = texel(vUV) * vColor;
    else {
      vec2 a = (dx + dy) / 4.0, b = (dx - dy) / 4.0;
      color = (texel(vUV + a) + texel(vUV - a) + texel(vUV + b) + texel(vUV - b)) / 4.0 * vColor;
    }
    return;
  }
  int ink = int(vFrame.x);
  float radius = length(vUV);
  vec2 toSides = (1.0 - abs(vUV)) / max(pixel, 1e-9);
  // The distance to the edge, in pixels.
  float inset = min(toSides.x, toSides.y);
  if (ink == DOT || ink == ELLIPSE) inset = (1.0 - radius) * radius / max(length(vec2(dot(vUV, dx), dot(vUV, dy))), 1e-9);
  if (radius < 1e-4) inset = 1e4;
  float edge = clamp(2.0 - inset, 0.0, 1.0);
  if (ink == LINE) color = vColor * clamp((1.0 - radius) * vFrame.y / 4.0, 0.0, 1.0);
  else if (ink == SOLID) color = vColor;
  else if (ink == OUTLINE) color = vColor * edge;
  else if (ink == DOT || ink == HANDLE) color = mix(vec4(vColor.a), vColor, edge);
  else if (ink == MISSING) color = vColor * max(edge, vUV.x * vUV.y > 0.0 ? 0.6 : 0.35);
  else {
    float shadow = clamp(3.0 - inset, 0.0, 1.0) * 0.35 * vColor.a;
    color = mix(vColor * 0.16 + vec4(0.0, 0.0, 0.0, shadow), vColor, edge);
  }
  if (ink != LINE && ink != SOLID) color *= clamp(inset + 0.5, 0.0, 1.0);
}`;

/** The shader of all `Quads`. Its resource `uAtlas` is the texture that tiles are cut from. */
export function quadShader(): Shader {
  const glProgram = GlProgram.from({ name: "quads", vertex, fragment, preferredFragmentPrecision: "highp" });
  return new Shader({ glProgram, resources: { uAtlas: Texture.EMPTY.source } });
}
