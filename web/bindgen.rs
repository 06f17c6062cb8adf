//! Writes the JavaScript that loads a WebAssembly module: `bindgen MODULE.wasm FOLDER`.
//!
//! The `wasm-bindgen` command does the same, but its version must equal the library's. As a
//! dependency it is held to that by the lock file.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).omit_default_module_path(false);
    Ok(bindgen.web(true)?.generate(folder)?)
}
