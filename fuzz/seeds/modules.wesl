// main.wesl
import package::{lib::{Item as Thing, bump, *}, deep::er};
import constants::N;
@if(A) import lights::sun as light;
@else import lights::moon as light;
public import package::lib::other;

struct Params { @if(A) list: array<Thing, N>, @elif(B) one: er::Pair, count: u32 }
@group(0) @binding(0) var<storage, read_write> params: Params;
const step = 2;

fn twice(@if(A && !B) x: i32, @else x: u32) -> u32 { return u32(x) * step; }

@compute @workgroup_size(N) fn main() {
    var total = super::lib::total;
    @if(A) { let gain = light; } @else { let gain = light * 2; }
    for (var i = 0; i < gain; i++) { @if(B || false) continue; bump(); }
    switch total { @if(A) case SEED: { total++; } default {} }
    loop { @if(true) continuing { break if total < package::lib::total + 1; } }
    params.count = twice(1) + u32(total);
}
// lib.wesl
enable f16;
import super::deep::er::Pair;
struct Item { pair: Pair, weight: f16 }
public const SEED = 3;
private const step = 5;
var<private> total: i32;
const_assert step > SEED;
fn bump() { total += max(step, 1); }
@compute @workgroup_size(1) public fn other() { bump(); }
// deep/er.wgsl
alias max = vec2<f32>;
struct Pair { a: max }
@if(B) { const unused = 1; fn also() {} }
// lights:package.wesl
@!wildcardable;
const sun = 1;
public import package::night::moon;
// lights:night.wesl
public const moon = lights::sun + 1;
