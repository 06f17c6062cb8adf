struct Params {
    gain: u32,
    bias: u32,
}

fn apply(params: Params, x: u32) -> u32 {
    return x * params.gain + params.bias;
}
