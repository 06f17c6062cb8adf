import package::{fog::*, sky::*};
const SHADE = TINT;
