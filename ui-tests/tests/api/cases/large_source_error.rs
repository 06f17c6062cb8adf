use wgsl_const::{Shader, Source, include_source, shader};

const BLANK: Source = Source::new("blank", unsafe { str::from_utf8_unchecked(&[b' '; 40_000]) });
static SHADER: Shader = shader!(sources = &[BLANK, include_source!("broken.wgsl")], spirv, msl);

fn main() {}
