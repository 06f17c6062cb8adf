import package::sky::haze;
fn depth() -> f32 { return haze(); }
