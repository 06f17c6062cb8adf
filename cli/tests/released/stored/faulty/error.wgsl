const b = colour;
