import package::fog::LOOPED;
const VALUE = LOOPED;
