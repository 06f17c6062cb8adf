const TINT = 0.8;
public import package::fog::LOOPED;

fn haze() -> f32 {
    return package::fog::TINT > 0;
}
