// Runs each section of the page, and leaves its verdict in `data-verdict`.

import load, { blur, cubes, subgroups_wgsl } from "./wgsl_const_web.js";

/** @typedef {{ verdict: "passed" | "failed" | "left out", text: string }} Outcome */

/**
 * @param {HTMLElement} section
 * @param {{ width: number, bytes: Uint8Array, wrong: number }} drawn
 * @returns {Outcome}
 */
function show(section, { width, bytes, wrong }) {
  const image = new ImageData(new Uint8ClampedArray(bytes), width);
  const canvas = Object.assign(section.querySelector("canvas"), { width, height: image.height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  const count = width * image.height;
  return wrong === 0
    ? { verdict: "passed", text: `All ${count} pixels match the reference.` }
    : { verdict: "failed", text: `${wrong} of ${count} pixels differ from the reference.` };
}

/**
 * @param {GPUAdapter} adapter
 * @returns {Promise<Outcome>}
 */
async function sumOverSubgroups(adapter) {
  if (!adapter.features.has("subgroups")) {
    return { verdict: "left out", text: "This adapter has no subgroups." };
  }
  const device = await adapter.requestDevice({ requiredFeatures: ["subgroups"] });
  const module = device.createShaderModule({ code: subgroups_wgsl() });
  const pipeline = await device.createComputePipelineAsync({ layout: "auto", compute: { module } });
  const total = device.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
  const staging = device.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const entries = [{ binding: 0, resource: { buffer: total } }];

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  encoder.copyBufferToBuffer(total, 0, staging, 0, total.size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(GPUMapMode.READ);

  const [sum] = new Uint32Array(staging.getMappedRange());
  return { verdict: sum === (64 * 65) / 2 ? "passed" : "failed", text: `1 + 2 + … + 64 = ${sum}` };
}

/** @type {Record<string, (section: HTMLElement, adapter: GPUAdapter) => Promise<Outcome>>} */
const SECTIONS = {
  blur: async (section) => show(section, await blur()),
  cubes: async (section) => show(section, await cubes()),
  subgroups: (_, adapter) => sumOverSubgroups(adapter),
};

/** @returns {Promise<GPUAdapter>} */
async function start() {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) {
    throw new Error("This browser offers no WebGPU adapter. On Linux, start Chromium with --enable-unsafe-webgpu.");
  }
  document.getElementById("adapter").textContent = `Adapter: ${adapter.info.vendor} ${adapter.info.architecture}`;
  await load();
  return adapter;
}

const started = start();
for (const [id, run] of Object.entries(SECTIONS)) {
  const section = document.getElementById(id);
  const { verdict, text } = await started
    .then((adapter) => run(section, adapter))
    .catch((error) => ({ verdict: "failed", text: error.message }));
  const output = section.querySelector("output");
  output.textContent = text;
  output.dataset.verdict = verdict;
}
