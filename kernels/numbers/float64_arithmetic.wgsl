// The arithmetic of f64, which is no part of WGSL and reaches only the GLSL printer.
fn add(left: Number, right: Number) -> Number {
    return bitcast<vec2u>(bitcast<f64>(left) + bitcast<f64>(right));
}

fn multiply(left: Number, right: Number) -> Number {
    return bitcast<vec2u>(bitcast<f64>(left) * bitcast<f64>(right));
}
