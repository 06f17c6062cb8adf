//! Runs compute modules with the interface of the cases as GLSL ES 3.10, on the OpenGL ES that EGL
//! gives without a window. Buffers are bound as the GLSL's reflection says.

use crate::cases;
use glow::HasContext;
use khronos_egl as egl;
use wgsl_const::{GlslInterface, GlslRole, GlslVersion, Options, Projection, Source, runtime};

const PLATFORM_SURFACELESS_MESA: egl::Enum = 0x31DD;

thread_local! {
    static CONTEXT: glow::Context = open().expect("Mesa's EGL; see `scripts/install-packages opengl`");
}

/// Makes a context current on this thread, for the rest of the process.
fn open() -> Result<glow::Context, Box<dyn std::error::Error>> {
    // SAFETY: the system's libEGL implements EGL.
    let egl = unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }?;
    let egl = Box::leak(Box::new(egl));
    // SAFETY: this platform takes the default display, and no other.
    let display = unsafe {
        egl.get_platform_display(
            PLATFORM_SURFACELESS_MESA,
            egl::DEFAULT_DISPLAY,
            &[egl::ATTRIB_NONE],
        )
    }?;
    egl.initialize(display)?;
    let wanted = [
        egl::SURFACE_TYPE,
        0,
        egl::RENDERABLE_TYPE,
        egl::OPENGL_ES3_BIT,
        egl::NONE,
    ];
    let config = egl
        .choose_first_config(display, &wanted)?
        .ok_or("no OpenGL ES 3")?;
    let version = [
        egl::CONTEXT_MAJOR_VERSION,
        3,
        egl::CONTEXT_MINOR_VERSION,
        1,
        egl::NONE,
    ];
    let context = egl.create_context(display, config, None, &version)?;
    egl.make_current(display, None, None, Some(context))?;
    let find = |name: &str| {
        egl.get_proc_address(name)
            .map_or(std::ptr::null(), |f| f as *const _)
    };
    // SAFETY: the functions are those of the current context, and the library stays loaded.
    Ok(unsafe { glow::Context::from_loader_function(find) })
}

/// Runs one workgroup of `main` and returns `output_words` words of binding 1, which starts zeroed.
/// The error is our compiler's or the driver's.
pub fn run(source: &str, input: &[u32], output_words: usize) -> Result<Vec<u32>, String> {
    let options = Options::new().glsl_version(GlslVersion::Es310);
    let compiled = runtime::compile_for(
        &[Source::new("case", source)],
        &options,
        &[Projection::Glsl],
    )
    .map_err(|error| error.to_string())?;
    let main = compiled
        .glsl_interface("main")
        .ok_or("there is no `main`")?;
    let uniform = cases::padded_uniform(&input[..input.len().min(4096)]);
    CONTEXT.with(|gl| dispatch(gl, main, [input, &vec![0; output_words], &uniform]))
}

fn dispatch(
    gl: &glow::Context,
    main: GlslInterface,
    contents: [&[u32]; 3],
) -> Result<Vec<u32>, String> {
    const STORAGE: u32 = glow::SHADER_STORAGE_BUFFER;
    // SAFETY: the context is current on this thread, and each object is used only while it lives.
    unsafe {
        let (program, shader) = (
            gl.create_program()?,
            gl.create_shader(glow::COMPUTE_SHADER)?,
        );
        gl.shader_source(shader, main.text());
        gl.compile_shader(shader);
        gl.attach_shader(program, shader);
        gl.link_program(program);
        if !gl.get_program_link_status(program) {
            return Err(gl.get_shader_info_log(shader) + &gl.get_program_info_log(program));
        }
        gl.use_program(Some(program));

        let mut buffers = Vec::new();
        for words in contents {
            buffers.push(gl.create_buffer()?);
            gl.bind_buffer(STORAGE, buffers.last().copied());
            gl.buffer_data_u8_slice(STORAGE, bytemuck::cast_slice(words), glow::DYNAMIC_READ);
        }
        for binding in main.bindings() {
            let buffer = binding
                .resource
                .map(|resource| buffers[resource.binding() as usize]);
            match (binding.role, binding.slot) {
                (GlslRole::StorageBlock, Some(slot)) => gl.bind_buffer_base(STORAGE, slot, buffer),
                (GlslRole::UniformBlock, _) => {
                    let index = gl.get_uniform_block_index(program, binding.name);
                    gl.uniform_block_binding(program, index.ok_or("no such block")?, 0);
                    gl.bind_buffer_base(glow::UNIFORM_BUFFER, 0, buffer);
                }
                _ => return Err(format!("`{}` is not a buffer", binding.name)),
            }
        }
        gl.dispatch_compute(1, 1, 1);
        gl.memory_barrier(glow::BUFFER_UPDATE_BARRIER_BIT);

        gl.bind_buffer(STORAGE, Some(buffers[1]));
        let len = contents[1].len();
        let mapped = gl.map_buffer_range(STORAGE, 0, 4 * len as i32, glow::MAP_READ_BIT);
        if let code @ 1.. = gl.get_error() {
            return Err(format!("OpenGL ES error {code:#x}"));
        }
        let output = std::slice::from_raw_parts(mapped.cast::<u32>(), len).to_vec();
        buffers
            .into_iter()
            .for_each(|buffer| gl.delete_buffer(buffer));
        gl.delete_shader(shader);
        gl.delete_program(program);
        Ok(output)
    }
}
