const NEXT = package::fog::SEED + 1;
