const AMBIENT = 0.25;
