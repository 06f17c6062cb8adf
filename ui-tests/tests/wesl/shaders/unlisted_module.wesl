import package::pbr::brdf::PI;
const TAU = 2 * PI;
