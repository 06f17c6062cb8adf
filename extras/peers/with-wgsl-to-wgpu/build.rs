fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo:rerun-if-changed=../sprite.wgsl");
    let options = wgsl_to_wgpu::WriteOptions {
        derive_bytemuck_vertex: true,
        derive_bytemuck_host_shareable: true,
        validate: Some(Default::default()),
        ..Default::default()
    };
    let source = std::fs::read_to_string("../sprite.wgsl")?;
    let text = wgsl_to_wgpu::create_shader_module(&source, "../../sprite.wgsl", options)?;
    Ok(std::fs::write("src/generated.rs", text)?)
}
