// rule: the right side of `&&` and `||` does not run in vain, and a `continue` leaves any `switch`
// input: 0 6 3
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;

// Never returns for 0.
fn steps(start: u32) -> u32 {
    var count = 0u;
    for (var n = start; n != 1; n = select(n / 2, 3 * n + 1, n % 2 == 1)) { count++; }
    return count;
}

@compute @workgroup_size(1)
fn main() {
    output[0] = u32(input[0] != 0 && steps(input[0]) > 3); // expect: 0
    output[1] = u32(input[1] == 0 || steps(input[1]) == 8); // expect: 1
    var n = input[2];
    while n != 0 && steps(n) != 0 { n--; }
    output[2] = n; // expect: 1

    var sum = 0u;
    for (var i = 0u; i < input[1]; i++) {
        switch i % 2 {
            case 0 {
                switch i { default { if i == 2 { continue; } if i == 4 { break; } sum += 1000; } }
                sum += 100;
            }
            default { if i == input[2] { continue; } sum += 10; }
        }
        sum += 1;
    }
    output[3] = sum; // expect: 1224
}
