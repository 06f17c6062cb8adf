// `pow` for an exponent that is not negative, defined where the builtin is not: a base
// below zero counts as zero, and anything to the power of zero is one.
fn power(base: f32, exponent: f32) -> f32 {
    if base > 0.0 {
        return pow(base, exponent);
    }
    return f32(exponent == 0.0);
}
