import super::super::secrets::KEY;
const VALUE = KEY;
