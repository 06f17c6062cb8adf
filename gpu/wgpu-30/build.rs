//! Tells the shared source how this version of wgpu differs from 31.

fn main() {
    println!("cargo::rustc-cfg=before_wgpu_31");
    println!("cargo::rustc-cfg=wgsl_only");
}
