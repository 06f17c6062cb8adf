var<private> lights: array<vec4f, constants::MAX_LIGHTS>;
