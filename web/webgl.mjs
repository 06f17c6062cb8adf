// Draws with WebGL 2 in headless Chromium on SwiftShader, for `tests/src/webgl.rs`, which describes
// the requests. Each line of standard input is one, as JSON, and gets a line of standard output.
//
//   node webgl.mjs CHROMIUM

import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

// The page is blank, so the browser is given no host.
const FLAGS = ["--enable-unsafe-swiftshader", "--use-angle=swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND"];

/**
 * @typedef {{ name: string, words: number[] }} Named
 * @typedef {{ kind: string, format: string, size: number[], levels: number[][], linear: boolean }} Texture
 * @typedef {{ name: string, texture: Texture, compares: boolean }} Unit
 * @typedef {{ vertex: string, fragment: string, blocks: Named[], uniforms: Named[], units: Unit[],
 *   target: Texture, blends: boolean, vertices: number }} Draw
 */

/**
 * Runs in the page. Gives four words for each pixel, or none if it only had to compile.
 * @param {string} line
 * @returns {number[]}
 */
function answer(line) {
  /** @type {{ Draw?: Draw, Compile?: { stage: string, text: string } }} */
  const { Draw: draw, Compile: lone } = JSON.parse(line);
  /** @type {WebGL2RenderingContext} */
  const gl = (globalThis.gl ??= new OffscreenCanvas(1, 1).getContext("webgl2"));
  if (!gl.getExtension("EXT_color_buffer_float")) throw new Error("no float targets");

  /** @type {(stage: string, text: string) => WebGLShader} */
  const compile = (stage, text) => {
    const shader = gl.createShader(stage === "vertex" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    return shader;
  };
  if (lone) {
    gl.deleteShader(compile(lone.stage, lone.text));
    return [];
  }

  /** @type {(texture: Texture) => WebGLTexture} */
  const upload = ({ kind, format, size, levels, linear }) => {
    const [texture, target, isInteger] = [gl.createTexture(), gl[kind], format.endsWith("UI")];
    const channels = { R32UI: gl.RED_INTEGER, RG32UI: gl.RG_INTEGER, DEPTH_COMPONENT32F: gl.DEPTH_COMPONENT };
    const layout = [channels[format] ?? (isInteger ? gl.RGBA_INTEGER : gl.RGBA), isInteger ? gl.UNSIGNED_INT : gl.FLOAT];
    gl.bindTexture(target, texture);
    levels.forEach((words, level) => {
      const [width, height] = size.map((side) => Math.max(side >> level, 1));
      const data = new (isInteger ? Uint32Array : Float32Array)(new Uint32Array(words).buffer);
      if (kind === "TEXTURE_2D") {
        gl.texImage2D(target, level, gl[format], width, height, 0, ...layout, data);
      } else if (kind === "TEXTURE_CUBE_MAP") {
        for (let face = 0; face < 6; face++) {
          const side = gl.TEXTURE_CUBE_MAP_POSITIVE_X + face;
          gl.texImage2D(side, level, gl[format], width, height, 0, ...layout, data, (face * data.length) / 6);
        }
      } else {
        gl.texImage3D(target, level, gl[format], width, height, size[2], 0, ...layout, data);
      }
    });
    gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, levels.length - 1);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, linear ? gl.LINEAR : gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, linear ? gl.LINEAR : gl.NEAREST_MIPMAP_NEAREST);
    return texture;
  };

  const programs = (globalThis.programs ??= new Map());
  const key = draw.vertex + draw.fragment;
  if (!programs.has(key)) {
    const made = gl.createProgram();
    for (const stage of ["vertex", "fragment"]) gl.attachShader(made, compile(stage, draw[stage]));
    gl.linkProgram(made);
    if (!gl.getProgramParameter(made, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(made));
    programs.set(key, made);
  }
  const program = programs.get(key);
  gl.useProgram(program);

  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, upload(draw.target), 0);
  gl.bindTexture(gl.TEXTURE_2D, null);
  draw.blocks.forEach(({ name, words }, point) => {
    gl.bindBufferBase(gl.UNIFORM_BUFFER, point, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, new Uint32Array(words), gl.STATIC_DRAW);
    gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, name), point);
  });
  for (const { name, words } of draw.uniforms) {
    gl[`uniform${words.length}uiv`](gl.getUniformLocation(program, name), words);
  }
  draw.units.forEach(({ name, texture, compares }, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    upload(texture);
    if (compares) gl.texParameteri(gl[texture.kind], gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  });

  const [width, height] = draw.target.size;
  gl.viewport(0, 0, width, height);
  gl[draw.blends ? "enable" : "disable"](gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.frontFace(gl.CW);
  gl.drawArrays(gl.TRIANGLES, 0, draw.vertices);

  const pixels = new Uint32Array(4 * width * height);
  if (draw.target.format.endsWith("UI")) {
    gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, pixels);
  } else {
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, new Float32Array(pixels.buffer));
  }
  const error = gl.getError();
  if (error !== gl.NO_ERROR) throw new Error(`WebGL error 0x${error.toString(16)}`);
  return [...pixels];
}

const browser = await chromium.launch({ executablePath: process.argv[2], args: FLAGS });
try {
  const page = await browser.newPage();
  page.on("console", (message) => console.error(message.text()));
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = await page.evaluate(answer, line).then(
      (words) => ({ Ok: words }),
      (error) => ({ Err: error.message }),
    );
    console.log(JSON.stringify(reply));
  }
} finally {
  await browser.close();
}
