// Declarations, types and built-ins that the translator covers, in a kernel that must compile.
enable f16, subgroups;
requires readonly_and_readwrite_storage_textures;
diagnostic(off, derivative_uniformity);

@compute @workgroup_size(THREADS, 1,)
fn main(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u,
        @builtin(local_invocation_id) local: vec3u, @builtin(global_invocation_id) id: vec3u,
        @builtin(num_workgroups) groups: vec3u, @builtin(subgroup_invocation_id) lane: u32,
        @builtin(subgroup_size) width: u32, @builtin(subgroup_id) subgroup: u32,
        @builtin(num_subgroups) subgroup_count: u32) {
    let x = thread + group.x + local.y + id.z + groups.x + lane + width + subgroup + subgroup_count;
    out.items[x] = memory(x);
    out.items[x].weight += floats(f32(x)) + wide(x) + f32(bits(x) + lanes(x) + names(x));
}

const THREADS = 1 << LOG_THREADS;
const LOG_THREADS = max(3u, firstLeadingBit(64u));
const TABLE = array(vec2(1, 2.5), vec2(3, 4));
const ORIGIN = Item(vec3f(), 1, mat2x2(1, 0, 0, 1), array<vec2<u32>, 2>());
const UNIT = normalize(vec3(1, 2, 3));
const HUGE = 1 << 40;
const_assert THREADS == 64 && HUGE / (1 << 38) == 4 && TABLE[1].x == 3 && ORIGIN.weight == 1;

alias Pairs = array<vec2<u32>, THREADS / 32>;
struct Item { position: vec3f, weight: f32, turn: mat2x2f, pairs: Pairs, }
struct Items { count: atomic<u32>, signed: atomic<i32>, items: array<Item> }
struct Corner { at: vec4f }
struct Camera { view: mat4x4f, corners: array<Corner, 2>, last: Corner, scale: f32 }
struct Arguments { count: u32, offsets: array<u32, 3> }

@group(0) @binding(0) var<storage> in: array<Item>;
@group(0) @binding(1) var<storage, read_write> out: Items;
@group(0) @binding(2) var<uniform> camera: Camera;
@group(0) @binding(3) var<storage, read> rows: array<array<f32, 4>>;
var<immediate> arguments: Arguments;
var<workgroup> shared_item: Item;
var<workgroup> counters: array<atomic<u32>, THREADS>;
var<private> grid: array<array<Item, 8>, 40>;
var<private> seed = 7;

@must_use fn heavier(a: Item, b: Item) -> Item {
    if a.weight > b.weight { return a; }
    return b;
}

fn first_item() -> Item { return in[0]; }
fn swapped(pairs: Pairs) -> Pairs { return array(pairs[1], pairs[0]); }
fn bump(counter: ptr<private, i32>) { *counter += 1; }
fn corner_of(corners: array<Corner, 2>, i: u32) -> Corner { return corners[i]; }

@diagnostic(off, subgroup_uniformity)
fn memory(x: u32) -> Item {
    bump(&seed);
    _ = &rows;
    _ = atomicAdd(&out.count, arrayLength(&in) + arrayLength(&out.items) + arrayLength(&rows));
    atomicStore(&counters[x], atomicLoad(&out.count) + arguments.offsets[x]);
    atomicSub(&out.signed, -1);
    atomicSub(&out.count, x);
    atomicMin(&counters[0], atomicMax(&counters[1], atomicAnd(&counters[2], 1)));
    atomicOr(&counters[0], atomicXor(&counters[1], atomicExchange(&counters[2], 1)));
    let swap = atomicCompareExchangeWeak(&out.count, x, 2);
    shared_item = heavier(in[x], heavier(first_item(), ORIGIN));
    workgroupBarrier();
    storageBarrier();
    var item = workgroupUniformLoad(&shared_item);
    let items = array(in[1], out.items[2], grid[x][seed]);
    let source = &in[workgroupUniformLoad(&counters[3])];
    item.pairs = swapped(source.pairs);
    item.turn *= Item((*source).position, rows[x][1], items[x].turn, in[x].pairs).turn;
    item.position = (camera.view * corner_of(camera.corners, x).at).xyz * camera.scale + UNIT;
    item.weight = select(TABLE[x].y, f32(swap.old_value), swap.exchanged);
    return item;
}

fn floats(x: f32) -> f32 {
    let v = vec3(x, 1, 0x1.8p1);
    let m = mat3x3(v, v.zyx, vec3f(2)) * 2 - transpose(mat3x3f());
    let narrow = mat2x3f(v, v) * (vec2(x) * mat2x2(x, 1, 2, 3));
    let a = abs(v) + sign(v) + ceil(v) + floor(v) + fract(v) + trunc(v) + round(v) + sqrt(v);
    let b = sin(a) * cosh(a) / exp2(a) % log(a) + pow(a, v) + atan2(a, v) + inverseSqrt(a);
    let c = mix(a, b, 0.5) + mix(a, b, v) + smoothstep(a, b, v) + step(a, b) + fma(a, b, v);
    let d = cross(a, b) + reflect(a, b) + refract(a, b, x) + faceForward(a, b, c) + saturate(c);
    let e = ldexp(d, frexp(d).exp) + modf(d).whole + quantizeToF16(d) + clamp(d, a, vec3(9));
    return dot(e, narrow) + length(e) + distance(a, b) + determinant(m) + quantizeToF16(-x) + 1e-3f;
}

fn wide(x: u32) -> f32 {
    let h = vec4h(f16(x), 1.5h, bitcast<vec2h>(x)) * 2;
    let d = bitcast<f64>(bitcast<vec2u>(h)) * 0.1lf + f64(x);
    let pair = bitcast<vec2<f64>>(bitcast<vec4u>(vec2(d, -d)));
    let halves = subgroupAdd(bitcast<vec4h>(bitcast<vec2u>(floor(pair.y) % 3)));
    return f32(halves.x) + f32(u32(d)) + f32(i32(h.y)) + mat2x2f(mat2x2h(h.xy, h.zw))[x].x +
           f32(select(h.x, 1, d > 0) + dot(h, h)) + f32(dot(pair, pair));
}

fn bits(x: u32) -> u32 {
    let v = vec2i(vec2(x, 3));
    let a = countOneBits(v) + countLeadingZeros(v) + countTrailingZeros(v) + reverseBits(v);
    let b = firstLeadingBit(a) / firstTrailingBit(a) % insertBits(a, extractBits(v, x, 3), 1, x);
    let masks = (vec2u(b) >> vec2(x)) / x % vec2(x) + ~vec2u(b << vec2(3));
    let flags = (!(masks < vec2(4)) & (a == b)) | vec2(true, x != 0);
    let f = unpack4x8snorm(x) + unpack4x8unorm(x) + vec4(unpack2x16float(x), unpack2x16snorm(x));
    return pack4x8snorm(f) + pack4x8unorm(f) + pack2x16float(f.xy) + pack2x16unorm(f.ba) +
           pack4xI8(unpack4xI8(x)) + pack4xU8Clamp(unpack4xU8(x)) + dot4U8Packed(x, 7) +
           u32(dot4I8Packed(x, x)) + u32(all(flags) | any(flags)) + dot(masks, masks);
}

fn lanes(x: u32) -> u32 {
    let v = subgroupShuffle(vec2(x), 1) + subgroupShuffleUp(vec2(x), x) + subgroupBallot(x > 1).xy;
    let a = subgroupShuffleDown(x, 1) + subgroupShuffleXor(x, 1) + subgroupBroadcast(x, 3);
    let b = subgroupInclusiveAdd(a) + subgroupExclusiveMul(a) + subgroupMin(a) + subgroupXor(v).y;
    return subgroupBroadcastFirst(b) + u32(subgroupElect() && subgroupAll(subgroupAny(x == 0)));
}

struct float { length: u32, int: u32, gl_x: u32, a__b: u32, größe: u32, min: u32, float: u32 }
struct a { a: u32 }
fn uint(sampler2D: u32, dvec3: u32) -> u32 { return sampler2D + dvec3; }
fn pfxgl_add(texture: u32) -> u32 { return texture; }
fn findMSB(input: a) -> u32 { return input.a; }

fn names(gl_Position: u32) -> u32 {
    let 变量 = float(1, 2, 3, 4, 5, 6, gl_Position);
    let min = 变量.length / 变量.größe;
    let max = 变量.int % min;
    let names = uint(min, max);
    {
        let names = names + pfxgl_add(findMSB(a(firstLeadingBit(max))));
        var vec2 = names;
        @unroll for (var i = 0u; i < 4; i++) { let i = i * 2; vec2 += i; }
        return vec2;
    }
}
