import package::fog::TIMT;
const SHADE = TIMT;
