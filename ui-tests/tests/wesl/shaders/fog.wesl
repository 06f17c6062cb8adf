const TINT = 0.2;
private const SEED = 7;
public import package::sky::LOOPED;
